//! Replays as image files, drawn by the software renderer.

mod gif;
mod palette;

use std::io::{self, Write};
use std::path::Path;

use tilefall_app::Language;
use tilefall_draw::{Batch, Picture};
use tilefall_stage::ReplayExporter;

use crate::fonts;
use crate::storage::{FileError, write_atomically};

/// Draws a replay's frames, and writes them as a PNG or a GIF.
pub struct ImageWriter {
    batch: Batch,
    picture: Picture,
}

impl ImageWriter {
    /// A writer of images that are so many pixels wide and high.
    pub fn new(width: u32, height: u32) -> Self {
        Self {
            batch: Batch::default(),
            picture: Picture::new(width, height),
        }
    }

    /// Looks for a font for a language, and returns whether its text can be drawn.
    pub fn load_font(&mut self, language: Language) -> bool {
        fonts::load_font(&mut self.batch, language)
    }

    /// Writes the replay's current moment as a PNG.
    pub fn png(&mut self, exporter: &ReplayExporter, path: &Path) -> Result<(), FileError> {
        png(self.render(exporter), path)
    }

    fn render(&mut self, exporter: &ReplayExporter) -> &Picture {
        self.batch.record(|renderer| exporter.paint(renderer));
        self.picture.show(&self.batch);
        &self.picture
    }
}

/// Writes a picture as a PNG.
pub fn png(picture: &Picture, path: &Path) -> Result<(), FileError> {
    write_atomically(path, |out| write_png(picture, out))
        .map_err(|error| FileError::new(path, error))
}

fn write_png(picture: &Picture, out: &mut dyn Write) -> io::Result<()> {
    let (width, height) = picture.size();
    let mut encoder = png::Encoder::new(out, width, height);
    encoder.set_color(png::ColorType::Rgb);
    let mut writer = encoder.write_header()?;
    writer.write_image_data(picture.pixels().as_flattened())?;
    Ok(writer.finish()?)
}
