//! The Canvas 2D renderer: sprites from our atlas, and text in the browser's fonts.

use std::collections::HashMap;

use js_sys::{Object, Reflect};
use tilefall_draw::{
    Atlas, Colour, Quad, Rect, Region, Renderer, Size, Sprite, Surface, TextStyle, fit_text,
};
use wasm_bindgen::Clamped;
use wasm_bindgen::prelude::{JsCast, JsValue};
use web_sys::{CanvasRenderingContext2d as Context, HtmlCanvasElement, ImageData};

use crate::dom;

const FAMILIES: &str = "system-ui, 'Segoe UI', Roboto, 'Noto Sans', sans-serif";
/// Text is measured once at this size, and scaled.
const MEASURED_SIZE: f32 = 64.0;
const MOST_MEASURED: usize = 2000;

enum Stroke {
    Quad(Quad),
    Text(String, Rect, TextStyle),
}

/// A frame is noted first and drawn afterwards: changing the atlas between two uses of it would
/// make the browser copy it.
#[derive(Default)]
struct Frame {
    atlas: Atlas,
    strokes: Vec<Stroke>,
    background: Colour,
}

impl Renderer for Frame {
    fn clear(&mut self, colour: Colour) {
        self.background = colour;
        self.strokes.clear();
    }

    fn fill_rect(&mut self, rect: Rect, colour: Colour) {
        self.strokes.push(Stroke::Quad(Quad::plain(rect, colour)));
    }

    fn draw_scaled_image(&mut self, sprite: Sprite, size: Size, rect: Rect) {
        self.atlas.quads(sprite, size, rect, |quad| {
            self.strokes.push(Stroke::Quad(quad))
        });
    }

    fn draw_text(&mut self, text: &str, bounds: Rect, style: TextStyle) {
        self.strokes
            .extend((!text.is_empty()).then(|| Stroke::Text(text.into(), bounds, style)));
    }
}

/// A context, which is told only of the settings that change.
struct Pen {
    context: Context,
    colour: Option<Colour>,
    opacity: Option<u8>,
    font: Option<(f32, bool)>,
    widths: [HashMap<String, f32>; 2],
}

impl Pen {
    fn new(context: Context) -> Self {
        Self {
            context,
            colour: None,
            opacity: None,
            font: None,
            widths: Default::default(),
        }
    }

    fn take_opacity(&mut self, opacity: u8) {
        if self.opacity.replace(opacity) != Some(opacity) {
            self.context.set_global_alpha(f64::from(opacity) / 255.0);
        }
    }

    fn take_colour(&mut self, colour: Colour) {
        self.take_opacity(colour.a);
        let opaque = Colour { a: 255, ..colour };
        if self.colour.replace(opaque) != Some(opaque) {
            self.context.set_fill_style_str(&format!(
                "#{:02x}{:02x}{:02x}",
                colour.r, colour.g, colour.b
            ));
        }
    }

    fn take_font(&mut self, size: f32, bold: bool) {
        if self.font.replace((size, bold)) != Some((size, bold)) {
            self.context.set_font(&format!(
                "{} {size}px {FAMILIES}",
                if bold { 700 } else { 400 }
            ));
        }
    }

    /// The width at a size of 1.
    fn measure(&mut self, text: &str, bold: bool) -> f32 {
        if let Some(&width) = self.widths[usize::from(bold)].get(text) {
            return width;
        }
        self.take_font(MEASURED_SIZE, bold);
        let width = self
            .context
            .measure_text(text)
            .map_or(0.0, |metrics| metrics.width() as f32 / MEASURED_SIZE);
        let widths = &mut self.widths[usize::from(bold)];
        if widths.len() >= MOST_MEASURED {
            widths.clear();
        }
        widths.insert(text.into(), width);
        width
    }

    fn text(&mut self, text: &str, bounds: Rect, style: TextStyle) -> Result<(), JsValue> {
        let (text, scale) = fit_text(text, bounds.w, 0.7, "…", |text| {
            self.measure(text, style.bold) * style.size
        });
        let size = (style.size * scale * 2.0).floor() / 2.0;
        let x = style
            .align
            .start(bounds, self.measure(&text, style.bold) * size);
        self.take_font(size, style.bold);
        self.take_colour(style.colour);
        self.context.fill_text(
            &text,
            x.round().into(),
            (bounds.centre().y + 0.36 * size).round().into(),
        )
    }

    fn quad(&mut self, quad: Quad, sheet: &HtmlCanvasElement) -> Result<(), JsValue> {
        let numbers = |rect: Rect| [rect.x, rect.y, rect.w, rect.h].map(f64::from);
        let [x, y, w, h] = numbers(quad.to);
        let Some([u, v, across, down]) = quad.from.map(numbers) else {
            self.take_colour(quad.tint);
            self.context.fill_rect(x, y, w, h);
            return Ok(());
        };
        self.take_opacity(quad.tint.a);
        self.context
            .draw_image_with_html_canvas_element_and_sw_and_sh_and_dx_and_dy_and_dw_and_dh(
                sheet, u, v, across, down, x, y, w, h,
            )
    }
}

pub(crate) struct Canvas {
    element: HtmlCanvasElement,
    pen: Pen,
    frame: Frame,
    /// The browser's copy of the atlas, and the way to write on it.
    sheet: (HtmlCanvasElement, Context),
}

fn context(element: &HtmlCanvasElement, has_alpha: bool) -> Result<Context, JsValue> {
    let options = Object::new();
    Reflect::set(&options, &"alpha".into(), &has_alpha.into())?;
    Ok(element
        .get_context_with_context_options("2d", &options)?
        .ok_or("no canvas")?
        .unchecked_into())
}

impl Canvas {
    pub(crate) fn find() -> Result<Self, JsValue> {
        let (element, sheet) = (dom::find("canvas")?, dom::create("canvas")?);
        let (pen, writer) = (Pen::new(context(&element, false)?), context(&sheet, true)?);
        Ok(Self {
            element,
            pen,
            frame: Frame::default(),
            sheet: (sheet, writer),
        })
    }

    /// The device pixels that the canvas covers.
    pub(crate) fn surface(&self) -> Surface {
        let (rect, ratio) = (
            self.element.get_bounding_client_rect(),
            dom::window().device_pixel_ratio(),
        );
        let pixels = |length: f64| (length * ratio).round().clamp(1.0, 8192.0) as u32;
        Surface::pixels(pixels(rect.width()), pixels(rect.height()))
    }

    /// Drops all that was kept, after a change of language or the loss of the GPU's memory.
    pub(crate) fn forget(&mut self) {
        (self.pen, self.frame) = (Pen::new(self.pen.context.clone()), Frame::default());
    }

    pub(crate) fn draw(
        &mut self,
        surface: Surface,
        view: impl Fn(&mut dyn Renderer),
    ) -> Result<(), JsValue> {
        let (width, height) = (surface.size.w as u32, surface.size.h as u32);
        if (self.element.width(), self.element.height()) != (width, height) {
            self.element.set_width(width);
            self.element.set_height(height);
            self.forget();
        }
        for attempt in 0.. {
            view(&mut self.frame);
            if !self.frame.atlas.make_room(attempt) {
                break;
            }
        }
        self.frame
            .atlas
            .take_fresh()
            .into_iter()
            .try_for_each(|region| self.upload(region))?;
        self.pen.quad(
            Quad::plain(surface.rect(), self.frame.background),
            &self.sheet.0,
        )?;
        self.frame
            .strokes
            .iter()
            .try_for_each(|stroke| match stroke {
                Stroke::Quad(quad) => self.pen.quad(*quad, &self.sheet.0),
                Stroke::Text(text, bounds, style) => self.pen.text(text, *bounds, *style),
            })
    }

    fn upload(&self, Region { x, y, w, h }: Region) -> Result<(), JsValue> {
        let (atlas, (sheet, writer)) = (&self.frame.atlas, &self.sheet);
        if sheet.width() != atlas.side() {
            sheet.set_width(atlas.side());
            sheet.set_height(atlas.side());
        }
        // A canvas takes colours that are not premultiplied.
        let straight = |&[r, g, b, a]: &[u8; 4]| {
            let [r, g, b] =
                [r, g, b].map(|c| (u32::from(c) * 255 / u32::from(a).max(1)).min(255) as u8);
            [r, g, b, a]
        };
        let rows = (y..y + h)
            .flat_map(|row| &atlas.pixels()[(row * atlas.side() + x) as usize..][..w as usize]);
        let bytes: Vec<u8> = rows.flat_map(straight).collect();
        writer.put_image_data(
            &ImageData::new_with_u8_clamped_array(Clamped(&bytes), w)?,
            x.into(),
            y.into(),
        )
    }
}
