//! Text as quads, for the renderers that have no fonts of their own.

use std::fmt;

use ab_glyph::{Font, FontArc, FontVec, GlyphId, PxScale};

use crate::atlas::{Key, LARGEST_IMAGE};
use crate::{Atlas, Quad, Rect, TextStyle, fit_text};

/// The glyph that a face gives for a character which it lacks.
const MISSING: GlyphId = GlyphId(0);

/// A regular and a bold face for Latin and Cyrillic, and any others that the host adds.
#[derive(Clone)]
pub(crate) struct Fonts {
    /// Regular, bold, and then the fallbacks.
    faces: Vec<FontArc>,
}

impl Default for Fonts {
    fn default() -> Self {
        let face = |bytes| FontArc::try_from_slice(bytes).expect("the built-in fonts are sound");
        Self {
            faces: vec![face(dejavu::sans::regular()), face(dejavu::sans::bold())],
        }
    }
}

impl Fonts {
    /// Makes a face of a font file the one for whatever the built-in faces lack. Returns whether it
    /// has `letter`; if not, nothing changes.
    pub(crate) fn set_fallback(&mut self, file: Vec<u8>, index: u32, letter: char) -> bool {
        let face = FontVec::try_from_vec_and_index(file, index)
            .ok()
            .filter(|face| face.glyph_id(letter).0 != 0);
        face.map(|face| drop(self.faces.splice(2.., [face.into()])))
            .is_some()
    }

    /// Each character's face and glyph, and its advance at a size of 1.
    fn glyphs(&self, text: &str, bold: bool) -> impl Iterator<Item = (usize, GlyphId, f32)> {
        text.chars().filter(|c| !c.is_control()).map(move |c| {
            let mut order = [usize::from(bold)].into_iter().chain(2..self.faces.len());
            let index = order
                .find(|&face| self.faces[face].glyph_id(c).0 != 0)
                .unwrap_or(0);
            let (face, glyph) = (&self.faces[index], self.faces[index].glyph_id(c));
            (index, glyph, face.h_advance_unscaled(glyph) / em(face))
        })
    }

    /// The advance of a character in the built-in faces at a size of 1, if they have it.
    pub(crate) fn built_in_advance(&self, letter: char, bold: bool) -> Option<f32> {
        let face = &self.faces[usize::from(bold)];
        let glyph = face.glyph_id(letter);
        (glyph != MISSING).then(|| face.h_advance_unscaled(glyph) / em(face))
    }

    /// The advance of the box that stands for a character which no face has, at a size of 1.
    pub(crate) fn missing_advance(&self) -> f32 {
        let regular = &self.faces[0];
        regular.h_advance_unscaled(MISSING) / em(regular)
    }

    /// The width of a line of text.
    fn measure(&self, text: &str, style: TextStyle) -> f32 {
        self.glyphs(text, style.bold)
            .map(|(_, _, advance)| advance)
            .sum::<f32>()
            * style.size
    }

    pub(crate) fn quads(
        &self,
        atlas: &mut Atlas,
        text: &str,
        bounds: Rect,
        style: TextStyle,
        out: &mut Vec<Quad>,
    ) {
        let (text, scale) = fit_text(text, bounds.w, 0.7, "…", |text| self.measure(text, style));
        let size = (style.size * scale * 4.0).floor() / 4.0;
        let mut pen = style
            .align
            .start(bounds, self.measure(&text, TextStyle { size, ..style }));
        let baseline = (bounds.centre().y + 0.36 * size).round();
        let painted = size.min(LARGEST_IMAGE);
        let stretch = size / painted;
        for (index, glyph, advance) in self.glyphs(&text, style.bold).filter(|_| size >= 1.0) {
            let face = &self.faces[index];
            let scale = PxScale::from(painted * face.height_unscaled() / em(face));
            if let Some(outline) = face.outline_glyph(glyph.with_scale(scale)) {
                let ink = outline.px_bounds();
                let (w, h) = (ink.width() as u32, ink.height() as u32);
                let key = Key::Glyph(index, glyph.0, (painted * 4.0) as u32);
                let region = atlas.region(key, w, h, || {
                    let mut pixels = vec![[0; 4]; (w * h) as usize];
                    outline.draw(|x, y, cover| {
                        pixels[(y * w + x) as usize] = [(cover * 255.0) as u8; 4]
                    });
                    pixels
                });
                let (x, y) = (
                    pen.round() + ink.min.x * stretch,
                    baseline + ink.min.y * stretch,
                );
                let to = Rect::new(x, y, ink.width() * stretch, ink.height() * stretch);
                out.extend(region.map(|from| Quad {
                    from: Some(from.into()),
                    to,
                    tint: style.colour,
                }));
            }
            pen += advance * size;
        }
    }
}

fn em(face: &FontArc) -> f32 {
    face.units_per_em().unwrap_or(1000.0)
}

impl fmt::Debug for Fonts {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Fonts({} faces)", self.faces.len())
    }
}
