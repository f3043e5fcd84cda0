//! A renderer that only takes notes.

use tilefall_draw::{Colour, Rect, Renderer, Shape, Size, Sprite, TextStyle};

/// What a frame drew.
#[derive(Default)]
pub(crate) struct Drawing {
    pub(crate) texts: Vec<DrawnText>,
    pub(crate) sprites: Vec<DrawnSprite>,
}

pub(crate) struct DrawnText {
    pub(crate) words: String,
    pub(crate) bounds: Rect,
    pub(crate) style: TextStyle,
    /// How many sprites were drawn before it.
    pub(crate) sprites_below: usize,
}

pub(crate) struct DrawnSprite {
    pub(crate) sprite: Sprite,
    pub(crate) rect: Rect,
}

impl Renderer for Drawing {
    fn clear(&mut self, _: Colour) {}

    fn fill_rect(&mut self, _: Rect, _: Colour) {}

    fn draw_scaled_image(&mut self, sprite: Sprite, _: Size, rect: Rect) {
        self.sprites.push(DrawnSprite { sprite, rect });
    }

    fn draw_text(&mut self, text: &str, bounds: Rect, style: TextStyle) {
        self.texts.push(DrawnText {
            words: text.into(),
            bounds,
            style,
            sprites_below: self.sprites.len(),
        });
    }
}

impl Drawing {
    pub(crate) fn rects(&self, shape: Shape) -> Vec<Rect> {
        let of_shape = self
            .sprites
            .iter()
            .filter(|drawn| drawn.sprite.shape == shape);
        of_shape.map(|drawn| drawn.rect).collect()
    }
}
