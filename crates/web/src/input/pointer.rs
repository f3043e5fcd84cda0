//! The mouse, fingers, the wheel, and the clicks that screen readers make.
//!
//! A real press goes to the app by its place, and the `click` that follows it is ignored. Any other
//! `click` activates the control that it is aimed at.

use std::cell::RefCell;
use std::rc::Rc;

use tilefall_app::{ControlAction, Input, Phase, Pointer};
use wasm_bindgen::{JsCast, JsValue};
use web_sys::{Element, Event, MouseEvent, PointerEvent, WheelEvent};

use super::controls;
use crate::dom::{self, document, on, window};
use crate::mirror::TextInput;
use crate::page::{self, Page};

const PIXELS_A_LINE: f64 = 50.0;
/// A press's `click` comes within this time of its end, if it comes at all.
const CLICK_DELAY_MS: f64 = 500.0;
const MAIN_BUTTON: i16 = 0;

struct Presses {
    viewport: Element,
    /// The pointers whose press the app has been told of.
    down: Vec<i32>,
    /// When the last of those presses ended, until its `click` has come.
    ended_at: Option<f64>,
}

pub(super) fn listen() -> Result<(), JsValue> {
    let window = window();
    let viewport: Element = dom::find("#viewport")?;
    let presses = Rc::new(RefCell::new(Presses {
        viewport: viewport.clone(),
        down: Vec::new(),
        ended_at: None,
    }));
    for (name, phase) in [
        ("pointerdown", Phase::Down),
        ("pointermove", Phase::Move),
        ("pointerup", Phase::Up),
        ("pointercancel", Phase::Cancel),
    ] {
        let presses = presses.clone();
        on(&window, name, move |event: PointerEvent| {
            if presses.borrow_mut().admit(&event, phase) {
                page::with(|page| send_pointer(&event, phase, page));
            }
        });
    }
    on(&window, "click", move |event: MouseEvent| {
        let is_echo = presses.borrow_mut().take_click(&event);
        if !is_echo && TextInput::target_of(&event).is_none() {
            controls::send(&event, ControlAction::Activate);
            page::with(Page::refresh_mirror);
        }
    });
    // The app decides where a press puts the focus. Safari zooms on a double tap, and every browser
    // has a menu for a long press.
    for name in ["mousedown", "touchend", "contextmenu", "dblclick"] {
        on(&viewport, name, |event: Event| {
            if event.cancelable() && TextInput::target_of(&event).is_none() {
                event.prevent_default();
            }
        });
    }
    listen_to_wheel(&viewport);
    Ok(())
}

fn is_mouse(event: &PointerEvent) -> bool {
    event.pointer_type() == "mouse"
}

/// Whether the event's target is really at its place. A screen reader's press may have no place,
/// or be aimed at a control that is scrolled out of sight.
fn is_at_its_target(event: &PointerEvent) -> bool {
    let hit = document().element_from_point(event.client_x() as f32, event.client_y() as f32);
    let target = event.target().and_then(|target| target.dyn_into().ok());
    let Some(target): Option<Element> = target else {
        return false;
    };
    if target.contains(hit.as_deref()) {
        return true;
    }
    // A real press on an element's very edge can round to its neighbour.
    let rect = target.get_bounding_client_rect();
    let x = f64::from(event.client_x());
    let y = f64::from(event.client_y());
    let is_near = (rect.left() - 1.0..=rect.right()).contains(&x)
        && (rect.top() - 1.0..=rect.bottom()).contains(&y);
    is_near && rect.width() > 1.0
}

impl Presses {
    /// Follows an event, and says whether it is the app's. A press in a text input is not.
    fn admit(&mut self, event: &PointerEvent, phase: Phase) -> bool {
        let id = event.pointer_id();
        let was_down = self.down.contains(&id);
        match phase {
            Phase::Down => {
                self.down.retain(|&other| other != id);
                let is_ours = event.button() == MAIN_BUTTON
                    && TextInput::target_of(event).is_none()
                    && is_at_its_target(event);
                if is_ours {
                    self.down.push(id);
                    self.capture(event);
                } else {
                    self.ended_at = None;
                }
                is_ours
            }
            Phase::Move => was_down || (is_mouse(event) && event.buttons() == 0),
            Phase::Up | Phase::Cancel => {
                self.down.retain(|&other| other != id);
                if was_down && phase == Phase::Up {
                    self.ended_at = Some(event.time_stamp());
                }
                was_down
            }
        }
    }

    /// A finger is tied to the element that it came down on, which may be a row that scrolls away.
    fn capture(&self, event: &PointerEvent) {
        if !is_mouse(event) && event.is_trusted() {
            dom::log_failure(self.viewport.set_pointer_capture(event.pointer_id()));
        }
    }

    /// Whether a click belongs to a press that the app has already had.
    fn take_click(&mut self, event: &MouseEvent) -> bool {
        let Some(ended_at) = self.ended_at.take() else {
            return false;
        };
        let delay_ms = event.time_stamp() - ended_at;
        // A script's `click()` is untrusted and counts no presses.
        let is_scripted = !event.is_trusted() && event.detail() == 0;
        delay_ms < CLICK_DELAY_MS && !is_scripted
    }
}

fn send_pointer(event: &PointerEvent, phase: Phase, page: &mut Page) {
    let finger = if is_mouse(event) {
        None
    } else {
        Some(event.pointer_id() as u32)
    };
    let at = page
        .viewport
        .point_at(event.client_x().into(), event.client_y().into());
    page.input(
        event.time_stamp(),
        Input::Pointer(Pointer { finger, phase, at }),
    );
    if phase == Phase::Up {
        page.speaker.allow();
        // A phone shows its keyboard only for an input that takes the focus during a tap.
        page.refresh_mirror();
        dom::log_failure(page.mirror.restore_focus());
    }
}

fn listen_to_wheel(viewport: &Element) {
    let mut lines = 0.0;
    on(viewport, "wheel", move |event: WheelEvent| {
        let is_zoom = event.ctrl_key();
        if is_zoom || TextInput::target_of(&event).is_some() {
            return;
        }
        if event.delta_mode() == WheelEvent::DOM_DELTA_PIXEL {
            lines += event.delta_y() / PIXELS_A_LINE;
        } else {
            lines += event.delta_y();
        }
        let whole_lines = lines as i32;
        lines = lines.fract();
        if whole_lines != 0 {
            page::with(|page| page.input(event.time_stamp(), Input::Scroll(whole_lines)));
        }
    });
}
