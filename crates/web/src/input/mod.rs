//! Turns the browser's events into the app's messages.

mod controls;
mod gamepad;
mod keyboard;
mod lifecycle;
mod pointer;
mod transfer;

use wasm_bindgen::JsValue;

pub(crate) fn listen() -> Result<(), JsValue> {
    controls::listen();
    gamepad::listen();
    keyboard::listen();
    transfer::listen();
    pointer::listen()?;
    lifecycle::listen()
}
