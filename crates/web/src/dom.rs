//! Short ways to the parts of the browser that every module needs.

use wasm_bindgen::prelude::{Closure, JsCast, JsValue, UnwrapThrowExt};
use web_sys::{AddEventListenerOptions, Document, Event, EventTarget, Window};

pub(crate) fn window() -> Window {
    web_sys::window().unwrap_throw()
}

pub(crate) fn document() -> Document {
    window().document().unwrap_throw()
}

/// Milliseconds on the clock that events are stamped by.
pub(crate) fn clock() -> f64 {
    window().performance().unwrap_throw().now()
}

pub(crate) fn matches_media(query: &str) -> bool {
    window()
        .match_media(query)
        .ok()
        .flatten()
        .is_some_and(|list| list.matches())
}

pub(crate) fn find<T: JsCast>(selector: &str) -> Result<T, JsValue> {
    Ok(document()
        .query_selector(selector)?
        .ok_or(selector)?
        .unchecked_into())
}

pub(crate) fn create<T: JsCast>(tag: &str) -> Result<T, JsValue> {
    Ok(document().create_element(tag)?.unchecked_into())
}

/// Listens for as long as the target lives. The handler may prevent the default.
pub(crate) fn on<E: JsCast>(target: &EventTarget, name: &str, mut handle: impl FnMut(E) + 'static) {
    let (handler, options) = (
        callback(move |event: Event| handle(event.unchecked_into())),
        AddEventListenerOptions::new(),
    );
    options.set_passive(false);
    target
        .add_event_listener_with_callback_and_add_event_listener_options(name, &handler, &options)
        .unwrap_throw();
}

pub(crate) fn callback(handle: impl FnMut(Event) + 'static) -> js_sys::Function {
    Closure::<dyn FnMut(Event)>::new(handle)
        .into_js_value()
        .unchecked_into()
}

/// A thrown value, in words.
pub(crate) fn cause(error: &JsValue) -> String {
    let field = |name: &str| {
        js_sys::Reflect::get(error, &name.into())
            .ok()?
            .as_string()
            .filter(|text| !text.is_empty())
    };
    error
        .as_string()
        .or_else(|| field("message"))
        .or_else(|| field("name"))
        .unwrap_or_else(|| "the browser refused".into())
}

/// Storage that is this tab's own, and outlives a reload.
pub(crate) fn tab_notes() -> Option<web_sys::Storage> {
    window().session_storage().ok()?
}
