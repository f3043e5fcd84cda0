//! Replays as image files, drawn by the software renderer.

use std::io::{self, Write};
use std::path::Path;

use tilefall_app::Film;
use tilefall_draw::{Batch, Picture};

use crate::FileError;
use crate::storage::write_atomically;

/// Writes the film's current moment as a PNG.
pub fn png(film: &Film, (width, height): (u32, u32), path: &Path) -> Result<(), FileError> {
    let (mut batch, mut picture) = (Batch::default(), Picture::new(width, height));
    batch.record(|renderer| film.view(renderer));
    picture.show(&batch);
    write_atomically(path, |out| write_png(&picture, out))
        .map_err(|error| FileError::new(path, error))
}

fn write_png(picture: &Picture, out: &mut dyn Write) -> io::Result<()> {
    let mut encoder = png::Encoder::new(out, picture.size().0, picture.size().1);
    encoder.set_color(png::ColorType::Rgb);
    let mut writer = encoder.write_header()?;
    writer.write_image_data(picture.pixels().as_flattened())?;
    Ok(writer.finish()?)
}
