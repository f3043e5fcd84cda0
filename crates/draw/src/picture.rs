//! The software renderer: blends a batch of quads into pixels, as a GPU would.

use std::ops::Range;

use crate::{Atlas, Batch, Colour, Quad, Rect};

/// An opaque image in memory.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Picture {
    width: u32,
    height: u32,
    pixels: Vec<[u8; 3]>,
}

impl Picture {
    /// A black picture.
    pub fn new(width: u32, height: u32) -> Self {
        Self {
            width,
            height,
            pixels: vec![[0; 3]; width as usize * height as usize],
        }
    }

    /// Its width and height.
    pub fn size(&self) -> (u32, u32) {
        (self.width, self.height)
    }

    /// Its RGB pixels, row by row from the top.
    pub fn pixels(&self) -> &[[u8; 3]] {
        &self.pixels
    }

    /// Replaces the picture with a frame.
    pub fn show(&mut self, batch: &Batch) {
        let Colour { r, g, b, .. } = batch.background();
        self.pixels.fill([r, g, b]);
        for quad in batch.quads() {
            self.blend(quad, &batch.atlas);
        }
    }

    fn blend(&mut self, quad: &Quad, atlas: &Atlas) {
        let Quad { from, to, tint } = *quad;
        let columns = covered(to.x, to.w, self.width);
        let rows = covered(to.y, to.h, self.height);
        let width = self.width as usize;
        let tint = [tint.r, tint.g, tint.b, 255].map(|channel| scale(channel, tint.a));
        let Some(from) = from else {
            for y in rows {
                for pixel in &mut self.pixels[y * width..][columns.clone()] {
                    over(pixel, tint);
                }
            }
            return;
        };

        let across = Stretch::across(from, to);
        let down = Stretch::down(from, to);
        let column_taps: Vec<Tap> = columns.clone().map(|x| across.tap(x)).collect();
        let side = atlas.side() as usize;
        for y in rows {
            let row = &mut self.pixels[y * width..][columns.clone()];
            let row_tap = down.tap(y);
            let (upper, lower) = atlas.pixels()[row_tap.first * side..].split_at(side);
            for (pixel, column_tap) in row.iter_mut().zip(&column_taps) {
                let texel = row_tap.between(|which| {
                    let texels = [upper, lower][which];
                    column_tap.between(|which| texels[column_tap.first + which])
                });
                if texel[3] > 0 {
                    over(pixel, std::array::from_fn(|i| scale(texel[i], tint[i])));
                }
            }
        }
    }
}

/// The pixels whose middles lie in a span.
fn covered(start: f32, length: f32, limit: u32) -> Range<usize> {
    let edge = |at: f32| ((at - 0.5).ceil() as usize).min(limit as usize);
    edge(start)..edge(start + length.max(0.0))
}

/// How one axis of a quad's image is laid onto the picture.
#[derive(Clone, Copy)]
struct Stretch {
    first_texel: f32,
    texels: f32,
    first_pixel: f32,
    pixels: f32,
}

impl Stretch {
    fn across(from: Rect, to: Rect) -> Self {
        Self {
            first_texel: from.x,
            texels: from.w,
            first_pixel: to.x,
            pixels: to.w,
        }
    }

    fn down(from: Rect, to: Rect) -> Self {
        Self {
            first_texel: from.y,
            texels: from.h,
            first_pixel: to.y,
            pixels: to.h,
        }
    }

    fn tap(self, pixel: usize) -> Tap {
        let into_quad = pixel as f32 + 0.5 - self.first_pixel;
        let texel = self.first_texel + into_quad * self.texels / self.pixels - 0.5;
        let fixed_point = (texel * 256.0).round() as usize;
        Tap {
            first: fixed_point / 256,
            weight: (fixed_point % 256) as u16,
        }
    }
}

/// Where a pixel's middle falls between two texels, along one axis.
#[derive(Clone, Copy)]
struct Tap {
    first: usize,
    /// The second texel's weight, in 256ths.
    weight: u16,
}

impl Tap {
    /// Interpolates linearly between `texel(0)` and `texel(1)`.
    #[inline]
    fn between(self, texel: impl Fn(usize) -> [u8; 4]) -> [u8; 4] {
        if self.weight == 0 {
            return texel(0);
        }
        let first = texel(0).map(u16::from);
        let second = texel(1).map(u16::from);
        std::array::from_fn(|i| {
            ((first[i] * (256 - self.weight) + second[i] * self.weight + 128) >> 8) as u8
        })
    }
}

/// `value * share / 255`, rounded, without a division.
#[inline]
fn scale(value: u8, share: u8) -> u8 {
    let product = u16::from(value) * u16::from(share) + 128;
    ((product + (product >> 8)) >> 8) as u8
}

/// Blends a premultiplied colour over an opaque one.
#[inline]
fn over(below: &mut [u8; 3], above: [u8; 4]) {
    *below = std::array::from_fn(|i| above[i].saturating_add(scale(below[i], 255 - above[3])));
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{Align, Renderer, Shape, Sprite, TextStyle};

    fn picture(view: impl Fn(&mut dyn Renderer)) -> Picture {
        let mut batch = Batch::default();
        let mut picture = Picture::new(40, 20);
        batch.record(|renderer| {
            renderer.clear(Colour::BLACK);
            view(renderer);
        });
        picture.show(&batch);
        picture
    }

    #[test]
    fn a_translucent_rectangle_blends_and_is_clipped_to_the_picture() {
        let grey = Colour::WHITE.faded(0.2);
        let shown = picture(|r| r.fill_rect(Rect::new(-9.0, -9.0, 11.0, 99.0), grey));
        assert_eq!(shown.pixels()[..3], [[51; 3], [51; 3], [0; 3]]);
    }

    #[test]
    fn a_panel_is_solid_but_for_its_corners() {
        let panel = Sprite::new(Shape::Panel(4), Colour::WHITE);
        let shown = picture(|r| r.draw_image(panel, Rect::new(0.0, 0.0, 40.0, 20.0)));
        assert_eq!(shown.pixels()[0], [0; 3]);
        assert!(
            shown.pixels()[4 * 40..16 * 40]
                .iter()
                .all(|pixel| *pixel == [255; 3])
        );
    }

    #[test]
    fn long_text_stays_in_its_box() {
        let style = TextStyle {
            size: 12.0,
            colour: Colour::WHITE,
            align: Align::Centre,
            bold: true,
        };
        let shown =
            picture(|r| r.draw_text("Back-to-back", Rect::new(10.0, 0.0, 20.0, 20.0), style));
        let inked = (0..800)
            .filter(|&i| shown.pixels()[i] != [0; 3])
            .map(|i| i % 40);
        let inked: Vec<usize> = inked.collect();
        assert!(!inked.is_empty());
        assert!(inked.iter().all(|x| (9..=30).contains(x)));
    }
}
