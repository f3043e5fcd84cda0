//! The renderer's five calls, in the app's own style.

use std::ops::Deref;

use tilefall_draw::{Align, Colour, Icon, Point, Rect, Renderer, Shape, Sprite, TextStyle};

use super::{Font, Look};

pub(crate) struct Painter<'a> {
    renderer: &'a mut dyn Renderer,
    pub(crate) look: &'a Look,
}

impl Deref for Painter<'_> {
    type Target = Look;

    fn deref(&self) -> &Look {
        self.look
    }
}

impl<'a> Painter<'a> {
    /// Starts a frame.
    pub(crate) fn begin(renderer: &'a mut dyn Renderer, look: &'a Look) -> Self {
        renderer.clear(look.theme.background);
        Self { renderer, look }
    }

    pub(crate) fn with_look<'b>(&'b mut self, look: &'b Look) -> Painter<'b> {
        Painter {
            renderer: self.renderer,
            look,
        }
    }

    pub(crate) fn fill(&mut self, rect: Rect, colour: Colour) {
        self.renderer.fill_rect(rect, colour);
    }

    pub(crate) fn sprite(&mut self, sprite: Sprite, rect: Rect) {
        self.renderer.draw_image(sprite, rect);
    }

    /// A sprite whose natural place is `rest`, stretched into `rect`.
    pub(crate) fn stretched(&mut self, sprite: Sprite, rest: Rect, rect: Rect) {
        self.renderer.draw_scaled_image(sprite, rest.size(), rect);
    }

    pub(crate) fn write(
        &mut self,
        text: &str,
        rect: Rect,
        font: Font,
        colour: Colour,
        align: Align,
    ) {
        let style = TextStyle {
            size: font.size * self.scene.unit,
            colour,
            align,
            bold: font.bold,
        };
        self.renderer.draw_text(text, rect, style);
    }

    /// A small heading over a value or a box.
    pub(crate) fn label(&mut self, id: &str, rect: Rect, align: Align) {
        let font = Font {
            size: 0.44,
            bold: !self.scene.is_coarse(),
        };
        self.write(
            &self.text.get(id).to_uppercase(),
            rect,
            font,
            self.theme.muted,
            align,
        );
    }

    /// Wrapped text from the top of a box.
    pub(crate) fn paragraph(
        &mut self,
        text: &str,
        mut rect: Rect,
        font: Font,
        colour: Colour,
        align: Align,
    ) {
        let line = self.space(font.size * 1.45, 1.0);
        for text in self.wrap(text, rect.w, font, (rect.h / line + 0.01) as usize) {
            self.write(&text, rect.take_top(line), font, colour, align);
        }
    }

    fn radius(&self) -> u16 {
        self.space(0.32, 0.0) as u16
    }

    pub(crate) fn panel(&mut self, rect: Rect, colour: Colour) {
        self.sprite(Sprite::new(Shape::Panel(self.radius()), colour), rect);
    }

    /// A line along the inside of a panel.
    pub(crate) fn frame(&mut self, rect: Rect, colour: Colour) {
        self.sprite(
            Sprite::new(Shape::Frame(self.radius(), self.hairline() as u16), colour),
            rect,
        );
    }

    pub(crate) fn hairline(&self) -> f32 {
        (self.scene.unit * 0.07).round().max(1.0)
    }

    /// Light, or shadow, about a panel.
    pub(crate) fn halo(&mut self, rect: Rect, colour: Colour) {
        let depth = self.scene.unit * 1.4;
        let sprite = Sprite::new(Shape::Halo(depth as u16), colour.faded(self.theme.ornament));
        self.sprite(sprite, rect.inset(-0.8 * depth, -0.8 * depth));
    }

    pub(crate) fn glow(&mut self, centre: Point, diameter: f32, colour: Colour) {
        let sprite = Sprite::new(Shape::Glow, colour.faded(self.theme.ornament));
        let painted = Rect::new(0.0, 0.0, 128.0, 128.0);
        self.stretched(sprite, painted, Rect::around(centre, diameter, diameter));
    }

    pub(crate) fn icon(&mut self, icon: Icon, centre: Point, size: f32, colour: Colour) {
        let side = self.space(size, 1.0);
        self.sprite(
            Sprite::new(Shape::Icon(icon), colour),
            Rect::around(centre, side, side),
        );
    }

    /// Dims all that is drawn so far, and lays a card on top.
    pub(crate) fn dialog(&mut self, card: Rect, edge: Colour) {
        self.fill(self.scene.surface.rect(), self.theme.background.faded(0.68));
        self.halo(card, edge.faded(0.4));
        self.panel(card, self.theme.background);
        self.frame(card, edge);
    }
}
