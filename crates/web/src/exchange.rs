//! Text on its way in and out: the clipboard, files and the browser's dialogs.

use js_sys::Array;
use tilefall_app::{Message, Trouble};
use tilefall_rules::limits;
use wasm_bindgen::JsValue;
use wasm_bindgen_futures::{JsFuture, spawn_local};
use web_sys::{
    Blob, ClipboardEvent, DragEvent, Event, FileList, HtmlAnchorElement, HtmlInputElement, Url,
};

use crate::dom::{self, on, window};
use crate::page;

pub(crate) fn listen() {
    on(&window(), "paste", |event: ClipboardEvent| {
        let text = event
            .clipboard_data()
            .and_then(|data| data.get_data("text").ok());
        text.into_iter().map(Message::Pasted).for_each(page::send);
    });
    on(&window(), "dragover", |event: Event| {
        event.prevent_default()
    });
    on(&window(), "drop", |event: DragEvent| {
        event.prevent_default();
        read(event.data_transfer().and_then(|data| data.files()));
    });
}

fn read(files: Option<FileList>) {
    let Some(file) = files.and_then(|files| files.get(0)) else {
        return;
    };
    spawn_local(async move {
        let text = if file.size() > limits::REPLAY_BYTES as f64 {
            Err("the file is larger than the limit of 64 MiB".into())
        } else {
            JsFuture::from(file.text()).await
        };
        page::send(match text {
            Ok(text) => Message::Pasted(text.as_string().unwrap_or_default()),
            Err(error) => Message::Trouble(Trouble::Unreadable {
                file: file.name(),
                cause: dom::cause(&error),
            }),
        });
    });
}

pub(crate) fn pick() -> Result<(), JsValue> {
    let input: HtmlInputElement = dom::create("input")?;
    input.set_type("file");
    let picked = input.clone();
    on(&input, "change", move |_: Event| read(picked.files()));
    input.click();
    Ok(())
}

pub(crate) fn download(name: &str, text: &str) -> Result<(), JsValue> {
    let link: HtmlAnchorElement = dom::create("a")?;
    let blob = Blob::new_with_str_sequence(&Array::of1(&text.into()))?;
    link.set_href(&Url::create_object_url_with_blob(&blob)?);
    link.set_download(name);
    link.click();
    Ok(())
}

/// The dialog blocks, so it waits until the app is free to hear what happens meanwhile.
pub(crate) fn ask(question: String) {
    spawn_local(async move {
        let answer = window().prompt_with_message(&question).ok().flatten();
        answer.into_iter().map(Message::Pasted).for_each(page::send);
    });
}

/// Where the page may not use the clipboard, as on plain HTTP, a dialog has the text to copy.
pub(crate) fn copy(text: &str) {
    let text = text.to_owned();
    spawn_local(async move {
        let clipboard = window()
            .is_secure_context()
            .then(|| window().navigator().clipboard());
        let Some(clipboard) = clipboard else {
            return show(&text);
        };
        JsFuture::from(clipboard.write_text(&text))
            .await
            .map_or_else(|_| show(&text), drop);
    });
}

fn show(text: &str) {
    let _ = window().prompt_with_message_and_default("", text);
}
