//! The player's files: picking, reading and downloading them.

use js_sys::Array;
use tilefall_app::{Backup, HostEvent, Trouble};
use tilefall_draw::Pixels;
use wasm_bindgen::{JsCast, JsValue};
use wasm_bindgen_futures::{JsFuture, spawn_local};
use web_sys::{
    Blob, Event, File, FileList, HtmlAnchorElement, HtmlCanvasElement, HtmlInputElement,
    ImageBitmap, Url,
};

use crate::{canvas, dom, mailbox};

const MEBIBYTE: usize = 1 << 20;

#[derive(Debug, thiserror::Error)]
enum FileError {
    #[error("the file is larger than the limit of {} MiB", Backup::MAX_BYTES / MEBIBYTE)]
    TooLarge,
    #[error(
        "the picture is larger than the limit of {0}x{0} pixels",
        Pixels::MAX_SIDE
    )]
    PictureTooLarge,
    #[error("{}", dom::cause(.0))]
    Browser(JsValue),
}

impl From<JsValue> for FileError {
    fn from(error: JsValue) -> Self {
        Self::Browser(error)
    }
}

async fn open(file: &File) -> Result<HostEvent, FileError> {
    if file.size() > Backup::MAX_BYTES as f64 {
        return Err(FileError::TooLarge);
    }
    if Pixels::is_file_name(&file.name()) {
        return Ok(HostEvent::PictureOpened(picture_of(file).await?));
    }
    let text = JsFuture::from(file.text()).await?;
    Ok(HostEvent::FileOpened(text.as_string().ok_or(text)?))
}

async fn picture_of(file: &File) -> Result<Pixels, FileError> {
    let decoding = dom::window().create_image_bitmap_with_blob(file)?;
    let bitmap: ImageBitmap = JsFuture::from(decoding).await?.unchecked_into();
    let width = bitmap.width();
    let height = bitmap.height();
    if width.max(height) > Pixels::MAX_SIDE {
        return Err(FileError::PictureTooLarge);
    }
    let element: HtmlCanvasElement = dom::create("canvas")?;
    element.set_width(width);
    element.set_height(height);
    let context = canvas::context_of(&element, true)?;
    context.draw_image_with_image_bitmap(&bitmap, 0.0, 0.0)?;
    let image = context.get_image_data(0.0, 0.0, width.into(), height.into())?;
    let rgba = image.data().0;
    Ok(Pixels { width, rgba })
}

/// Gives the app the text or the picture of each file, one after another.
pub(crate) fn read(list: &FileList) {
    let files: Vec<File> = (0..list.length())
        .filter_map(|index| list.get(index))
        .collect();
    spawn_local(async move {
        for file in files {
            match open(&file).await {
                Ok(event) => mailbox::post_event(event),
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
