//! Turns the browser's events into the app's messages.

use std::cell::Cell;
use std::rc::Rc;

use tilefall_app::{Gamepad, Key, KeyState, Message, Pointer, Touch};
use tilefall_draw::Point;
use tilefall_rules::Millis;
use wasm_bindgen::prelude::{JsCast, JsValue};
use web_sys::{Element, Event, GamepadButton, KeyboardEvent, PointerEvent, WheelEvent};

use crate::dom::{self, document, on, window};
use crate::page::{self, Page};

const PIXELS_A_LINE: f64 = 50.0;
const GAMEPAD_POLL_MS: i32 = 4;

pub(crate) fn listen() -> Result<(), JsValue> {
    let (window, canvas) = (window(), dom::find::<Element>("canvas")?);
    on(&window, "keydown", |event| key(&event, true));
    on(&window, "keyup", |event| key(&event, false));
    for (name, touch) in [
        ("pointerdown", Touch::Down),
        ("pointermove", Touch::Move),
        ("pointerup", Touch::Up),
        ("pointercancel", Touch::Cancel),
    ] {
        on(&window, name, move |event| pointer(&event, touch));
    }
    // Safari zooms on a double tap, and every browser has a menu for a long press.
    for name in ["touchend", "contextmenu", "dblclick"] {
        on(&canvas, name, |event: Event| {
            if event.cancelable() {
                event.prevent_default();
            }
        });
    }
    let mut scrolled = 0.0;
    on(&canvas, "wheel", move |event: WheelEvent| {
        scrolled += event.delta_y()
            / if event.delta_mode() == WheelEvent::DOM_DELTA_PIXEL {
                PIXELS_A_LINE
            } else {
                1.0
            };
        page::send(Message::Scroll(scrolled as i32));
        scrolled = scrolled.fract();
    });
    for name in ["blur", "pagehide"] {
        on(&window, name, |_: Event| page::send(Message::FocusLost));
    }
    on(&document(), "visibilitychange", |_: Event| {
        page::send(if document().hidden() {
            Message::FocusLost
        } else {
            Message::Wake
        })
    });
    on(&window, "resize", |_: Event| page::with(Page::refit));
    on(&canvas, "contextrestored", |_: Event| {
        page::with(|page| {
            page.canvas.forget();
            page.refit();
        });
    });
    watch_pixel_ratio();
    watch_gamepads();
    Ok(())
}

fn key(event: &KeyboardEvent, is_down: bool) {
    // Help stays on the question mark, wherever a layout has it.
    let key = if event.key() == "?" {
        Key::typing('?')
    } else {
        Key::at_code(&event.code())
    };
    let is_shortcut = event.meta_key()
        || event.alt_key()
        || (event.ctrl_key() && !event.code().starts_with("Control"));
    let is_browsers =
        matches!(event.code().as_str(), "F5" | "F6" | "F12") || (is_shortcut && is_down);
    let typed = event
        .key()
        .parse()
        .ok()
        .filter(|_| is_down && (!is_shortcut || event.get_modifier_state("AltGraph")));
    let key = key.filter(|_| !is_browsers);
    if key.is_some() {
        event.prevent_default();
    }
    let state = match is_down {
        false => KeyState::Release,
        true if event.repeat() => KeyState::Repeat,
        true => KeyState::Press,
    };
    page::with(|page| {
        if is_down && key != Some(Key::ESC) {
            page.speaker.allow();
        }
        let messages = [
            key.map(|key| Message::Key(key, state)),
            typed.map(Message::Typed),
        ];
        messages
            .into_iter()
            .flatten()
            .for_each(|message| page.send(event.time_stamp(), message));
    });
}

fn pointer(event: &PointerEvent, touch: Touch) {
    let Some(canvas) = dom::find::<Element>("canvas")
        .ok()
        .filter(|_| event.button() <= 0)
    else {
        return;
    };
    let (corner, ratio) = (
        canvas.get_bounding_client_rect(),
        window().device_pixel_ratio(),
    );
    let (x, y) = (
        f64::from(event.client_x()) - corner.x(),
        f64::from(event.client_y()) - corner.y(),
    );
    let finger = (event.pointer_type() != "mouse").then(|| event.pointer_id() as u32);
    page::with(|page| {
        if touch == Touch::Up {
            page.speaker.allow();
        }
        let at = Point {
            x: (x * ratio) as f32,
            y: (y * ratio) as f32,
        };
        page.send(
            event.time_stamp(),
            Message::Pointer(Pointer { finger, touch, at }),
        );
    });
}

/// Moving to another display changes the ratio, and sends no resize.
fn watch_pixel_ratio() {
    let query = format!("(resolution: {}dppx)", window().device_pixel_ratio());
    let Ok(Some(list)) = window().match_media(&query) else {
        return;
    };
    let spent = list.clone();
    list.set_onchange(Some(&dom::callback(move |_| {
        spent.set_onchange(None);
        page::with(Page::refit);
        watch_pixel_ratio();
    })));
}

/// Gamepads have no events for their buttons, so they are read for as long as one is connected.
fn watch_gamepads() {
    let (mut pad, timer) = (Gamepad::default(), Rc::new(Cell::new(None)));
    let own_timer = timer.clone();
    let poll = dom::callback(move |_| {
        let pads = window().navigator().get_gamepads().unwrap_or_default();
        let pads: Vec<web_sys::Gamepad> = pads
            .iter()
            .filter(JsValue::is_object)
            .map(JsCast::unchecked_into)
            .collect();
        let is_pressed = |pad: &web_sys::Gamepad, index| {
            let button = pad.buttons().get(index as u32);
            button.is_object() && button.unchecked_into::<GamepadButton>().pressed()
        };
        let pressed = std::array::from_fn(|index| pads.iter().any(|pad| is_pressed(pad, index)));
        let lean = |axis| {
            pads.iter()
                .filter_map(|pad| pad.axes().get(axis).as_f64())
                .sum()
        };
        pad.read(Millis(dom::clock() as u64), pressed, (lean(0), lean(1)))
            .into_iter()
            .for_each(page::send);
        if let Some(timer) = pads.is_empty().then(|| own_timer.take()).flatten() {
            window().clear_interval_with_handle(timer);
        }
    });
    let start = move || {
        let running = timer.take();
        timer.set(running.or_else(|| {
            window()
                .set_interval_with_callback_and_timeout_and_arguments_0(&poll, GAMEPAD_POLL_MS)
                .ok()
        }));
    };
    start();
    on(&window(), "gamepadconnected", move |_: Event| start());
    on(&window(), "gamepaddisconnected", |_: Event| {
        page::send(Message::FocusLost)
    });
}
