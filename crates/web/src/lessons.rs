//! Fetches the lessons and puzzles, which the module is built without so that it starts sooner.

use tilefall_app::HostEvent;
use tilefall_coach::Bundle;
use wasm_bindgen::{JsCast, JsValue};
use wasm_bindgen_futures::{JsFuture, spawn_local};
use web_sys::{Response, Url};

use crate::{dom, mailbox};

/// `sibling` is the address of another file of this build.
pub(crate) fn load(sibling: &str) {
    let sibling = sibling.to_owned();
    spawn_local(async move {
        let bundle = match fetch(&sibling).await {
            Ok(text) => {
                serde_json::from_str::<Box<Bundle>>(&text).map_err(|error| error.to_string())
            }
            Err(error) => Err(dom::cause(&error)),
        };
        mailbox::post_event(HostEvent::Lessons(bundle));
    });
}

async fn fetch(sibling: &str) -> Result<String, JsValue> {
    let address = Url::new_with_base("learn.json", sibling)?.href();
    let response: Response = JsFuture::from(dom::window().fetch_with_str(&address))
        .await?
        .dyn_into()?;
    if !response.ok() {
        return Err(js_sys::Error::new(&format!("HTTP {}", response.status())).into());
    }
    let text = JsFuture::from(response.text()?).await?;
    Ok(text.as_string().unwrap_or_default())
}
