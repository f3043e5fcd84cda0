//! The part of the window that the canvas and its mirror cover.

use tilefall_draw::{Point, Surface};
use wasm_bindgen::JsValue;
use web_sys::{Element, HtmlElement};

use crate::dom::{self, window};

/// Some browsers refuse a canvas with a longer side.
const LONGEST_SIDE: f64 = 8192.0;

/// In CSS pixels.
#[derive(Clone, Copy)]
struct Extent {
    width: f64,
    height: f64,
    pixel_ratio: f64,
}

pub(crate) struct Viewport {
    /// The element that holds the canvas and the mirror.
    element: HtmlElement,
    extent: Extent,
}

impl Extent {
    fn of_window() -> Result<Self, JsValue> {
        let rect = dom::find::<Element>("html")?.get_bounding_client_rect();
        let longest = rect.width().max(rect.height()).max(1.0);
        Ok(Self {
            width: rect.width(),
            height: rect.height(),
            pixel_ratio: window().device_pixel_ratio().min(LONGEST_SIDE / longest),
        })
    }
}

impl Viewport {
    pub(crate) fn find() -> Result<Self, JsValue> {
        let mut viewport = Self {
            element: dom::find("#viewport")?,
            extent: Extent::of_window()?,
        };
        viewport.refit(false)?;
        Ok(viewport)
    }

    /// Follows the window. Some phones shrink it for their keyboard, which could then pass for a
    /// turn to landscape; so while `is_typing`, the size stays and the browser scrolls instead.
    pub(crate) fn refit(&mut self, is_typing: bool) -> Result<(), JsValue> {
        let extent = Extent::of_window()?;
        let is_only_lower = extent.width == self.extent.width && extent.height < self.extent.height;
        if is_typing && is_only_lower && dom::has_touch() {
            return Ok(());
        }
        self.extent = extent;
        window().scroll_to_with_x_and_y(0.0, 0.0);
        let style = self.element.style();
        style.set_property("width", &format!("{}px", extent.width))?;
        style.set_property("height", &format!("{}px", extent.height))
    }

    /// The device pixels that are covered.
    pub(crate) fn surface(&self) -> Surface {
        let ratio = self.extent.pixel_ratio;
        let width = (self.extent.width * ratio).round() as u32;
        let height = (self.extent.height * ratio).round() as u32;
        Surface::pixels(width, height).with_scale(ratio as f32)
    }

    /// The place on the surface of an event's `clientX` and `clientY`.
    pub(crate) fn point_at(&self, client_x: f64, client_y: f64) -> Point {
        let corner = self.element.get_bounding_client_rect();
        Point {
            x: ((client_x - corner.x()) * self.extent.pixel_ratio) as f32,
            y: ((client_y - corner.y()) * self.extent.pixel_ratio) as f32,
        }
    }
}
