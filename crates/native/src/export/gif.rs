//! A game as an animated GIF, written frame by frame with only what has changed.

use std::io::{self, Write};
use std::path::Path;

use gif::{Encoder, EncodingError, Frame, Repeat};
use tilefall_rules::Millis;
use tilefall_stage::{ReplayExporter, Wake};

use super::ImageWriter;
use super::palette::{Palette, PaletteBuilder, Rgb, TRANSPARENT};
use crate::storage::{FileError, write_atomically};

/// Frames begin at multiples of this many milliseconds, which makes at most 25 a second.
const FRAME_MS: u64 = 40;
/// A GIF counts its delays in hundredths of a second.
const DELAY_UNIT_MS: u64 = 10;
/// Browsers slow down a frame whose delay is shorter than this.
const MIN_DELAY: u16 = 2;
/// The last effects play out in this time, and then the last picture rests as long again.
const ENDING: Millis = Millis(1600);
/// The palette is made from the moments that divide the game into this many equal parts.
const PALETTE_INTERVALS: u64 = 12;

impl ImageWriter {
    /// Writes a replay up to a time as a GIF, and tells `progress` how far it has come.
    pub fn gif(
        &mut self,
        exporter: &mut ReplayExporter,
        end: Millis,
        path: &Path,
        progress: impl Fn(Millis),
    ) -> Result<(), FileError> {
        exporter.flatten();
        let palette = self.choose_palette(exporter, end);
        let write = |out: &mut dyn Write| {
            self.write_gif(exporter, end, palette, out, progress)
                .map_err(io::Error::other)
        };
        write_atomically(path, write).map_err(|error| FileError::new(path, error))
    }

    fn choose_palette(&mut self, exporter: &mut ReplayExporter, end: Millis) -> Palette {
        let mut builder = PaletteBuilder::new();
        for interval in 0..=PALETTE_INTERVALS {
            exporter.run_to(Millis(end.0 * interval / PALETTE_INTERVALS));
            builder.add(self.render(exporter).pixels());
        }
        builder.build()
    }

    fn write_gif(
        &mut self,
        exporter: &mut ReplayExporter,
        end: Millis,
        palette: Palette,
        out: &mut dyn Write,
        progress: impl Fn(Millis),
    ) -> Result<(), EncodingError> {
        let (width, height) = self.picture.size();
        let mut encoder = Encoder::new(out, width as u16, height as u16, &palette.colours())?;
        encoder.set_repeat(Repeat::Infinite)?;
        let mut differ = FrameDiffer {
            palette,
            width: width as usize,
            shown: Vec::new(),
        };
        let last = if end < exporter.length() {
            end
        } else {
            end + ENDING
        };

        let mut time = Millis::ZERO;
        loop {
            exporter.run_to(time);
            let next = next_frame_time(exporter.wake(), time, last);
            let is_last = time == last;
            let mut frame = differ.next_frame(self.render(exporter).pixels());
            frame.delay = delay(if is_last { ENDING } else { next - time });
            encoder.write_frame(&frame)?;
            progress(time.min(end));
            if is_last {
                break;
            }
            time = next;
        }
        encoder.into_inner()?;
        Ok(())
    }
}

/// A still picture is one long frame, which lasts until the replay next changes.
fn next_frame_time(wake: Wake, now: Millis, last: Millis) -> Millis {
    let next_change = match wake {
        Wake::NextFrame => now,
        Wake::At(time) => time,
        Wake::Never => last,
    };
    let earliest = next_change.0.max(now.0 + 1);
    Millis(earliest.next_multiple_of(FRAME_MS)).min(last)
}

fn delay(duration: Millis) -> u16 {
    let units = u16::try_from(duration.0 / DELAY_UNIT_MS).unwrap_or(u16::MAX);
    units.max(MIN_DELAY)
}

/// Makes each picture into a frame that holds only its differences from the one before.
struct FrameDiffer {
    palette: Palette,
    width: usize,
    /// The last picture, which is empty before the first frame.
    shown: Vec<Rgb>,
}

impl FrameDiffer {
    /// The frame spans the rows that have changed, or the top row if none has.
    fn next_frame(&mut self, pixels: &[Rgb]) -> Frame<'static> {
        let width = self.width;
        let height = pixels.len() / width;
        let has_changed = |row: &usize| {
            let span = row * width..(row + 1) * width;
            self.shown.get(span.clone()) != Some(&pixels[span])
        };
        let top = (0..height).find(has_changed).unwrap_or(0);
        let bottom = (0..height).rfind(has_changed).unwrap_or(0) + 1;

        let palette_index = |offset: usize| {
            if self.shown.get(offset) == Some(&pixels[offset]) {
                TRANSPARENT
            } else {
                self.palette.index_of(pixels[offset])
            }
        };
        let buffer = (top * width..bottom * width).map(palette_index).collect();
        pixels.clone_into(&mut self.shown);
        Frame {
            top: top as u16,
            width: width as u16,
            height: (bottom - top) as u16,
            buffer,
            transparent: Some(TRANSPARENT),
            ..Frame::default()
        }
    }
}
