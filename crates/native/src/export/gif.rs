//! A game as an animated GIF, written frame by frame with only what has changed.

use std::io::{self, Write};
use std::path::Path;

use color_quant::NeuQuant;
use gif::{Encoder, Frame, Repeat};
use tilefall_app::{Film, Wake};
use tilefall_rules::Millis;

use super::ImageWriter;
use crate::FileError;
use crate::storage::write_atomically;

/// A GIF counts hundredths of a second, and its frames keep to this many milliseconds.
const FRAME: u64 = 40;
/// The last effects play out in this time, and then the last picture rests as long again.
const ENDING: Millis = Millis(1600);
/// The palette's last entry lets the frame before show through.
const UNCHANGED: u8 = 255;
const SAMPLES: u64 = 12;

struct Palette {
    colours: NeuQuant,
    /// The entry for each colour of six bits a channel, once it has been looked for.
    known: Vec<u8>,
}

impl Palette {
    fn entry(&mut self, [r, g, b]: [u8; 3]) -> u8 {
        let known = &mut self.known[cube([r, g, b])];
        if *known == UNCHANGED {
            *known = self.colours.index_of(&[r, g, b, 255]) as u8;
        }
        *known
    }
}

fn cube(colour: [u8; 3]) -> usize {
    colour
        .into_iter()
        .fold(0, |index, channel| index << 6 | usize::from(channel >> 2))
}

impl ImageWriter {
    /// Writes a film up to a time as a GIF, and tells `progress` how far it has come.
    pub fn gif(
        &mut self,
        film: &mut Film,
        end: Millis,
        path: &Path,
        progress: impl Fn(Millis),
    ) -> Result<(), FileError> {
        film.flatten();
        let palette = self.palette(film, end);
        write_atomically(path, |out| {
            self.write_gif(film, end, palette, out, progress)
        })
        .map_err(|error| FileError::new(path, error))
    }

    /// From moments all through the game. No colour counts often, or the background would take
    /// most of the entries.
    fn palette(&mut self, film: &mut Film, end: Millis) -> Palette {
        let (mut counts, mut samples) = (vec![0_u8; 1 << 18], Vec::new());
        for sample in 0..=SAMPLES {
            film.run_to(Millis(end.0 * sample / SAMPLES));
            for &[r, g, b] in self.shoot(film).pixels() {
                let count = &mut counts[cube([r, g, b])];
                if *count < 100 {
                    *count += 1;
                    samples.extend([r, g, b, 255]);
                }
            }
        }
        let colours = NeuQuant::new(1, UNCHANGED.into(), &samples);
        Palette {
            colours,
            known: vec![UNCHANGED; 1 << 18],
        }
    }

    fn write_gif(
        &mut self,
        film: &mut Film,
        end: Millis,
        mut palette: Palette,
        out: &mut dyn Write,
        progress: impl Fn(Millis),
    ) -> io::Result<()> {
        let (width, height) = self.picture.size();
        let colours = palette.colours.color_map_rgb();
        let encoder = Encoder::new(out, width as u16, height as u16, &colours);
        let mut encoder = encoder.map_err(io::Error::other)?;
        encoder
            .set_repeat(Repeat::Infinite)
            .map_err(io::Error::other)?;
        let last = if end < film.length() {
            end
        } else {
            end + ENDING
        };
        let (mut shown, mut time) = (Vec::new(), Millis::ZERO);
        loop {
            film.run_to(time);
            let next = match film.wake() {
                Wake::NextFrame => time,
                Wake::At(next) => next,
                Wake::Never => last,
            };
            let next = Millis(next.0.max(time.0 + 1).next_multiple_of(FRAME)).min(last);
            let mut frame = changes(self.shoot(film).pixels(), &mut shown, width, &mut palette);
            let delay = if time < last { next - time } else { ENDING };
            frame.delay = u16::try_from(delay.0 / 10).unwrap_or(u16::MAX).max(2);
            encoder.write_frame(&frame).map_err(io::Error::other)?;
            progress(time.min(end));
            if std::mem::replace(&mut time, next) == last {
                return encoder.into_inner().map(drop).map_err(io::Error::other);
            }
        }
    }
}

/// The rows that differ from those `shown`, which then become the same.
fn changes(
    pixels: &[[u8; 3]],
    shown: &mut Vec<[u8; 3]>,
    width: u32,
    palette: &mut Palette,
) -> Frame<'static> {
    let width = width as usize;
    let differs = |row: &usize| {
        shown.get(row * width..(row + 1) * width) != Some(&pixels[row * width..][..width])
    };
    let top = (0..pixels.len() / width).find(differs).unwrap_or(0);
    let bottom = (0..pixels.len() / width).rfind(differs).unwrap_or(0) + 1;
    let entry = |index: usize| match shown.get(index) == Some(&pixels[index]) {
        true => UNCHANGED,
        false => palette.entry(pixels[index]),
    };
    let buffer = (top * width..bottom * width).map(entry).collect();
    pixels.clone_into(shown);
    let (top, width, height) = (top as u16, width as u16, (bottom - top) as u16);
    Frame {
        top,
        width,
        height,
        buffer,
        transparent: Some(UNCHANGED),
        ..Frame::default()
    }
}
