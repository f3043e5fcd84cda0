//! One texture for everything that pixel renderers draw, filled as things are first needed.

use std::collections::HashMap;

use crate::{Colour, Rect, Shape, Size, Sprite, paint};

const FIRST_SIDE: u32 = 1024;
const LARGEST_SIDE: u32 = 4096;
/// Anything larger is painted at this size and stretched.
pub(crate) const LARGEST_IMAGE: f32 = 384.0;
const PIXEL: Size = Size { w: 1.0, h: 1.0 };

/// Some pixels of an atlas.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[expect(missing_docs)]
pub struct Region {
    pub x: u32,
    pub y: u32,
    pub w: u32,
    pub h: u32,
}

impl From<Region> for Rect {
    fn from(region: Region) -> Self {
        Self::new(
            region.x as f32,
            region.y as f32,
            region.w as f32,
            region.h as f32,
        )
    }
}

/// A part of the atlas, stretched onto a part of the surface.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Quad {
    /// In atlas pixels. With none, the quad is plain `tint`.
    pub from: Option<Rect>,
    /// In surface pixels.
    pub to: Rect,
    /// Multiplies the image. For a sprite it is white, at the sprite's opacity.
    pub tint: Colour,
}

impl Quad {
    /// A plain colour, on whole pixels.
    pub fn plain(rect: Rect, colour: Colour) -> Self {
        Self {
            from: None,
            to: rect.snapped(PIXEL),
            tint: colour,
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Key {
    Sprite(Sprite, u32, u32),
    /// A face, a glyph of it, and a size in quarter pixels.
    Glyph(usize, u16, u32),
}

/// Painted sprites and glyphs, packed on shelves.
#[derive(Debug)]
pub struct Atlas {
    side: u32,
    /// Premultiplied RGBA.
    pixels: Vec<[u8; 4]>,
    regions: HashMap<Key, Region>,
    /// Each shelf's free part.
    shelves: Vec<Region>,
    fresh: Vec<Region>,
    overflowed: bool,
}

impl Default for Atlas {
    fn default() -> Self {
        Self::with_side(FIRST_SIDE)
    }
}

impl Atlas {
    fn with_side(side: u32) -> Self {
        let pixels = vec![[0; 4]; (side * side) as usize];
        let (regions, shelves, fresh) = Default::default();
        Self {
            side,
            pixels,
            regions,
            shelves,
            fresh,
            overflowed: false,
        }
    }

    /// Its width, which is also its height.
    pub fn side(&self) -> u32 {
        self.side
    }

    /// Its pixels, row by row, as premultiplied RGBA.
    pub fn pixels(&self) -> &[[u8; 4]] {
        &self.pixels
    }

    /// The regions painted since the last call, with their clear borders, for a renderer's copy.
    pub fn take_fresh(&mut self) -> Vec<Region> {
        std::mem::take(&mut self.fresh)
    }

    /// Call after each `attempt` (from 0) at a frame. If the atlas ran out of room, it is emptied,
    /// and grown if emptying was tried; the answer is then true, and the frame must be redrawn.
    pub fn make_room(&mut self, attempt: u32) -> bool {
        let side = if attempt == 0 {
            self.side
        } else {
            self.side * 2
        };
        let again = self.overflowed && side <= LARGEST_SIDE;
        if again {
            *self = Self::with_side(side);
        }
        again
    }

    /// Finds an image, or stores the pixels that `pixels` gives.
    pub(crate) fn region<P>(
        &mut self,
        key: Key,
        w: u32,
        h: u32,
        pixels: impl FnOnce() -> P,
    ) -> Option<Region>
    where
        P: IntoIterator<Item = [u8; 4]>,
    {
        if let Some(&region) = self.regions.get(&key) {
            return Some(region);
        }
        // A clear border keeps smooth sampling from picking up the next image.
        let Some(slot) = self.allocate(w + 2, h + 2) else {
            self.overflowed = true;
            return None;
        };
        let region = Region {
            x: slot.x + 1,
            y: slot.y + 1,
            w,
            h,
        };
        for (index, pixel) in (0..w * h).zip(pixels()) {
            self.pixels[((region.y + index / w) * self.side + region.x + index % w) as usize] =
                pixel;
        }
        self.fresh.push(slot);
        self.regions.insert(key, region);
        Some(region)
    }

    fn allocate(&mut self, w: u32, h: u32) -> Option<Region> {
        let suits = |shelf: &Region| shelf.w >= w && (h..h + h / 3 + 8).contains(&shelf.h);
        let index = self.shelves.iter().position(suits).or_else(|| {
            let y = self.shelves.last().map_or(0, |shelf| shelf.y + shelf.h);
            (y + h <= self.side && w <= self.side).then(|| {
                self.shelves.push(Region {
                    x: 0,
                    y,
                    w: self.side,
                    h,
                });
                self.shelves.len() - 1
            })
        })?;
        let shelf = &mut self.shelves[index];
        let slot = Region { w, h, ..*shelf };
        (shelf.x, shelf.w) = (shelf.x + w, shelf.w - w);
        Some(slot)
    }

    fn sprite(&mut self, mut sprite: Sprite, size: Size) -> Option<Rect> {
        sprite.colour.a = 255;
        let [w, h] = [size.w, size.h].map(|side| side.round().clamp(1.0, LARGEST_IMAGE) as u32);
        self.region(Key::Sprite(sprite, w, h), w, h, || paint(sprite, w, h))
            .map(Rect::from)
    }

    /// Gives the quads that draw a sprite, as [`Renderer::draw_scaled_image`] describes.
    ///
    /// [`Renderer::draw_scaled_image`]: crate::Renderer::draw_scaled_image
    pub fn quads(&mut self, sprite: Sprite, size: Size, to: Rect, mut out: impl FnMut(Quad)) {
        let tint = Colour {
            a: sprite.colour.a,
            ..Colour::WHITE
        };
        let corner = match sprite.shape {
            _ if to.w <= 0.0 || to.h <= 0.0 || tint.a == 0 => return,
            Shape::Panel(radius) => f32::from(radius),
            Shape::Frame(radius, thickness) => f32::from(radius.max(thickness)),
            Shape::Halo(depth) => (1.5 * f32::from(depth)).ceil(),
            _ => {
                // An image at its own size stays on whole pixels, and so stays sharp.
                let exact = Rect::new(to.x.round(), to.y.round(), to.w.round(), to.h.round());
                let to = if size == to.size() { exact } else { to };
                return self.sprite(sprite, size).into_iter().for_each(|from| {
                    out(Quad {
                        from: Some(from),
                        to,
                        tint,
                    });
                });
            }
        };
        self.nine_slices(sprite, corner, to.snapped(PIXEL), tint, out);
    }

    /// A panel of any size from one small image: its corners, and its middle stretched.
    fn nine_slices(
        &mut self,
        sprite: Sprite,
        corner: f32,
        to: Rect,
        tint: Colour,
        mut out: impl FnMut(Quad),
    ) {
        let side = 2.0 * corner + 3.0;
        let Some(from) = self.sprite(sprite, Size { w: side, h: side }) else {
            return;
        };
        let painted = ((from.w - 3.0) / 2.0).floor();
        let source = [
            (0.0, painted),
            (painted + 1.0, 1.0),
            (from.w - painted, painted),
        ];
        let slices = |start: f32, length: f32| {
            let corner = corner.min((length / 2.0).floor());
            [
                (start, corner),
                (start + corner, length - 2.0 * corner),
                (start + length - corner, corner),
            ]
        };
        for (row, (y, h)) in slices(to.y, to.h).into_iter().enumerate() {
            for (column, (x, w)) in slices(to.x, to.w).into_iter().enumerate() {
                let ((u, across), (v, down)) = (source[column], source[row]);
                let (part, to) = (
                    Rect::new(from.x + u, from.y + v, across, down),
                    Rect::new(x, y, w, h),
                );
                match ((row, column), sprite.shape) {
                    _ if w <= 0.0 || h <= 0.0 => {}
                    ((1, 1), Shape::Frame(..)) => {}
                    ((1, 1), _) => out(Quad::plain(to, sprite.colour)),
                    _ => out(Quad {
                        from: Some(part),
                        to,
                        tint,
                    }),
                }
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_sprite_is_painted_once_whatever_its_opacity_or_stretch() {
        let (mut atlas, size) = (Atlas::default(), Size { w: 20.0, h: 20.0 });
        for step in 1..10_u8 {
            let sprite = Sprite::new(Shape::Ball, Colour::WHITE).faded(f32::from(step) / 10.0);
            atlas.quads(
                sprite,
                size,
                Rect::new(0.0, 0.0, step.into(), step.into()),
                drop,
            );
        }
        assert_eq!(atlas.take_fresh().len(), 1);
    }

    #[test]
    fn a_frame_that_does_not_fit_gets_a_larger_atlas() {
        let (mut atlas, rect) = (Atlas::default(), Rect::new(0.0, 0.0, 300.0, 300.0));
        let mut drawn = 0;
        for attempt in 0.. {
            drawn = 0;
            for shade in 0..12 {
                atlas.quads(
                    Sprite::new(Shape::Dot, Colour::hex(shade)),
                    rect.size(),
                    rect,
                    |_| drawn += 1,
                );
            }
            if !atlas.make_room(attempt) {
                break;
            }
        }
        assert_eq!((drawn, atlas.side()), (12, 2048));
    }
}
