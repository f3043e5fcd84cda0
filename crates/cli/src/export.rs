//! `tilefall export`.

use std::path::PathBuf;
use std::process::ExitCode;

use anyhow::ensure;
use tilefall_app::{Film, Language};
use tilefall_native::export::ImageWriter;
use tilefall_native::{FileError, read_replay, system_language};
use tilefall_rules::Millis;

const LARGEST_SIDE: u64 = 8192;

/// Draw a moment of a replay as a PNG, or the whole game as a GIF
#[derive(clap::Args)]
#[command(
    after_help = "Example: tilefall export game.json -o game.png --at 30000 --size 1920x1080"
)]
pub(crate) struct Arguments {
    /// A replay file; - is standard input
    replay: PathBuf,

    /// The .png or .gif file to write
    #[arg(short, long, value_name = "FILE")]
    output: PathBuf,

    /// A PNG's moment, or where a GIF stops, in milliseconds of game time [default: the end]
    #[arg(long, value_name = "MS")]
    at: Option<u64>,

    /// Width and height in pixels, at most 8192 each
    #[arg(long, value_name = "WxH", default_value = "960x640", value_parser = size)]
    size: (u64, u64),

    /// The language of the picture's text: en, es, ru, ja or zh [default: the system's]
    #[arg(long, value_name = "L")]
    lang: Option<Language>,
}

fn size(text: &str) -> Result<(u64, u64), &'static str> {
    let side = |text: &str| text.trim().parse().ok().filter(|&side| side > 0);
    let sides = text
        .split_once(['x', 'X', '×'])
        .and_then(|(w, h)| side(w).zip(side(h)));
    sides.ok_or("expected a width and a height above 0, as in 960x640")
}

pub(crate) fn run(arguments: &Arguments) -> anyhow::Result<ExitCode> {
    let Arguments {
        replay: path,
        output,
        size: (width, height),
        ..
    } = arguments;
    ensure!(
        *width.max(height) <= LARGEST_SIDE,
        "{width}x{height} is past the limit of 8192 pixels a side"
    );
    let is = |kind: &str| {
        output
            .extension()
            .is_some_and(|own| own.eq_ignore_ascii_case(kind))
    };
    if !is("png") && !is("gif") {
        return Err(FileError::new(output, "the name must end in .png or .gif").into());
    }
    let size = (*width as u32, *height as u32);
    let replay = read_replay(path)?;
    let end = replay
        .verify()
        .map_err(|error| FileError::new(path, error))?
        .progress
        .time;
    let (mut writer, mut language) = (
        ImageWriter::new(size),
        arguments.lang.unwrap_or_else(system_language),
    );
    if !writer.load_font(language) {
        crate::complain(&format!(
            "no font for {language:?} was found, so the text is in English; install one such as Noto Sans CJK"
        ));
        language = Language::English;
    }
    let mut film =
        Film::new(replay, size, language).map_err(|error| FileError::new(path, error))?;
    let end = arguments.at.map_or(end, Millis).min(end);
    if is("gif") {
        let bar = crate::progress_bar(end.0);
        writer.gif(&mut film, end, output, |time| bar.set_position(time.0))?;
        bar.finish_and_clear();
    } else {
        film.run_to(end);
        film.freeze();
        writer.png(&film, output)?;
    }
    Ok(ExitCode::SUCCESS)
}
