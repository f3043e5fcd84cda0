//! An `input` or a `textarea`, whichever stands for one of the app's text inputs.

use wasm_bindgen::{JsCast, JsValue};
use web_sys::{Event, HtmlInputElement, HtmlTextAreaElement};

pub(crate) enum TextInput {
    Line(HtmlInputElement),
    Area(HtmlTextAreaElement),
}

impl TextInput {
    pub(crate) fn of(element: &JsValue) -> Option<Self> {
        if let Some(line) = element.dyn_ref::<HtmlInputElement>() {
            return Some(Self::Line(line.clone()));
        }
        element.dyn_ref().cloned().map(Self::Area)
    }

    /// The text input that an event happened in.
    pub(crate) fn target_of(event: &Event) -> Option<Self> {
        Self::of(event.target()?.as_ref())
    }

    pub(crate) fn is_multiline(&self) -> bool {
        matches!(self, Self::Area(_))
    }

    pub(crate) fn text(&self) -> String {
        match self {
            Self::Line(line) => line.value(),
            Self::Area(area) => area.value(),
        }
    }

    /// Shows the app's text. Setting a value loses the selection and the undo history, so it is
    /// set only if it differs: the app has then refused or changed what was typed.
    pub(super) fn show(&self, text: &str) {
        if self.text() == text {
            return;
        }
        match self {
            Self::Line(line) => line.set_value(text),
            Self::Area(area) => area.set_value(text),
        }
    }

    /// A text that is only there to be copied is ready for Ctrl+C.
    pub(crate) fn select_if_read_only(&self) {
        match self {
            Self::Line(line) if line.read_only() => line.select(),
            Self::Area(area) if area.read_only() => area.select(),
            _ => {}
        }
    }
}
