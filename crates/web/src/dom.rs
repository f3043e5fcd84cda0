//! Short ways to the parts of the browser that every module needs.

use js_sys::{Function, Reflect};
use wasm_bindgen::prelude::{Closure, JsCast, JsValue, UnwrapThrowExt};
use web_sys::{AddEventListenerOptions, Document, Event, EventTarget, Performance, Window};

thread_local! {
    // Every frame needs these, and each lookup is a call out of WebAssembly.
    static WINDOW: Window = web_sys::window().unwrap_throw();
    static PERFORMANCE: Performance = window().performance().unwrap_throw();
}

pub(crate) fn window() -> Window {
    WINDOW.with(Window::clone)
}

pub(crate) fn document() -> Document {
    window().document().unwrap_throw()
}

/// Milliseconds on the clock that events are stamped by.
pub(crate) fn clock() -> f64 {
    PERFORMANCE.with(Performance::now)
}

/// A number that another tab is unlikely to pick. It is no secret.
pub(crate) fn random_id() -> u32 {
    (js_sys::Math::random() * f64::from(u32::MAX)) as u32
}

pub(crate) fn matches_media(query: &str) -> bool {
    matches!(window().match_media(query), Ok(Some(list)) if list.matches())
}

/// Whether a finger is the main way of pointing.
pub(crate) fn has_touch() -> bool {
    matches_media("(pointer: coarse)")
}

pub(crate) fn find<T: JsCast>(selector: &str) -> Result<T, JsValue> {
    let element = document().query_selector(selector)?.ok_or(selector)?;
    Ok(element.unchecked_into())
}

pub(crate) fn create<T: JsCast>(tag: &str) -> Result<T, JsValue> {
    Ok(document().create_element(tag)?.unchecked_into())
}

/// Listens for as long as the target lives. The handler may prevent the default.
pub(crate) fn on<E: JsCast>(target: &EventTarget, name: &str, mut handle: impl FnMut(E) + 'static) {
    let handler = callback(move |event| handle(event.unchecked_into()));
    let options = AddEventListenerOptions::new();
    options.set_passive(false);
    target
        .add_event_listener_with_callback_and_add_event_listener_options(name, &handler, &options)
        .unwrap_throw();
}

pub(crate) fn callback(handle: impl FnMut(Event) + 'static) -> Function {
    Closure::<dyn FnMut(Event)>::new(handle)
        .into_js_value()
        .unchecked_into()
}

/// A thrown value, in words.
pub(crate) fn cause(error: &JsValue) -> String {
    if let Some(text) = error.as_string() {
        return text;
    }
    for field in ["message", "name"] {
        if let Ok(value) = Reflect::get(error, &field.into())
            && let Some(text) = value.as_string()
            && !text.is_empty()
        {
            return text;
        }
    }
    "the browser refused".into()
}

/// Logs a refusal that the player can do nothing about, and that play can go on without.
pub(crate) fn log_failure<T>(result: Result<T, JsValue>) {
    if let Err(error) = result {
        web_sys::console::warn_1(&error);
    }
}

/// The JSON of one of this crate's types. None has a map with keys that JSON cannot hold.
pub(crate) fn to_json(value: &impl serde::Serialize) -> String {
    serde_json::to_string(value).unwrap_throw()
}

/// A promise that is kept, with no value, after so many milliseconds.
pub(crate) fn delay(ms: i32) -> js_sys::Promise {
    js_sys::Promise::new(&mut |resolve, _| {
        log_failure(window().set_timeout_with_callback_and_timeout_and_arguments_0(&resolve, ms));
    })
}
