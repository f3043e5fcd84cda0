//! The player's files: picking, reading and downloading them.

use js_sys::Array;
use tilefall_app::{Backup, HostEvent, Trouble};
use wasm_bindgen::JsValue;
use wasm_bindgen_futures::{JsFuture, spawn_local};
use web_sys::{Blob, Event, File, FileList, HtmlAnchorElement, HtmlInputElement, Url};

use crate::{dom, mailbox};

const MEBIBYTE: usize = 1 << 20;

#[derive(Debug, thiserror::Error)]
enum FileError {
    #[error("the file is larger than the limit of {} MiB", Backup::MAX_BYTES / MEBIBYTE)]
    TooLarge,
    #[error("{}", dom::cause(.0))]
    Browser(JsValue),
}

async fn text_of(file: &File) -> Result<String, FileError> {
    if file.size() > Backup::MAX_BYTES as f64 {
        return Err(FileError::TooLarge);
    }
    let read = JsFuture::from(file.text()).await;
    let value = read.map_err(FileError::Browser)?;
    value.as_string().ok_or(FileError::Browser(value))
}

/// Gives the app the text of each file, one after another.
pub(crate) fn read(list: &FileList) {
    let files: Vec<File> = (0..list.length())
        .filter_map(|index| list.get(index))
        .collect();
    spawn_local(async move {
        for file in files {
            match text_of(&file).await {
                Ok(text) => mailbox::post_event(HostEvent::FileOpened(text)),
                Err(error) => mailbox::post_trouble(Trouble::Unreadable {
                    file: file.name(),
                    cause: error.to_string(),
                }),
            }
        }
    });
}

pub(crate) fn pick() -> Result<(), JsValue> {
    let input: HtmlInputElement = dom::create("input")?;
    input.set_type("file");
    input.set_multiple(true);
    let picker = input.clone();
    dom::on(&input, "change", move |_: Event| {
        if let Some(files) = picker.files() {
            read(&files);
        }
    });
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
