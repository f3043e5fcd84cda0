//! Replays as image files, drawn by the software renderer.

mod gif;

use std::io::{self, Write};
use std::path::Path;

use tilefall_app::{Film, Language};
use tilefall_draw::{Batch, Picture};

use crate::FileError;
use crate::storage::write_atomically;

/// Takes pictures of films.
pub struct ImageWriter {
    batch: Batch,
    picture: Picture,
}

impl ImageWriter {
    /// A writer of so many pixels.
    pub fn new((width, height): (u32, u32)) -> Self {
        Self {
            batch: Batch::default(),
            picture: Picture::new(width, height),
        }
    }

    /// Looks for the letters of a language, and answers whether the system has them.
    pub fn load_font(&mut self, language: Language) -> bool {
        crate::letters::provide(&mut self.batch, language)
    }

    fn shoot(&mut self, film: &Film) -> &Picture {
        self.batch.record(|renderer| film.view(renderer));
        self.picture.show(&self.batch);
        &self.picture
    }

    /// Writes the film's current moment as a PNG.
    pub fn png(&mut self, film: &Film, path: &Path) -> Result<(), FileError> {
        png(self.shoot(film), path)
    }
}

/// Writes a picture as a PNG.
pub fn png(picture: &Picture, path: &Path) -> Result<(), FileError> {
    write_atomically(path, |out| write_png(picture, out))
        .map_err(|error| FileError::new(path, error))
}

fn write_png(picture: &Picture, out: &mut dyn Write) -> io::Result<()> {
    let mut encoder = png::Encoder::new(out, picture.size().0, picture.size().1);
    encoder.set_color(png::ColorType::Rgb);
    let mut writer = encoder.write_header()?;
    writer.write_image_data(picture.pixels().as_flattened())?;
    Ok(writer.finish()?)
}
