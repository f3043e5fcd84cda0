//! `tilefall export`.

use std::path::{Path, PathBuf};
use std::process::ExitCode;

use anyhow::ensure;
use tilefall_app::Language;
use tilefall_native::export::ImageWriter;
use tilefall_native::{FileError, system_language};
use tilefall_rules::Millis;
use tilefall_stage::ReplayExporter;

use crate::game_choice::GameChoice;
use crate::output::{leave_no_half_file, print_error, progress_bar};

const LARGEST_SIDE: u64 = 8192;

/// Draw a moment of a replay as a PNG, or the whole game as a GIF
#[derive(clap::Args)]
#[command(
    after_help = "Example: tilefall export game.json -o game.png --at 30000 --size 1920x1080"
)]
pub(crate) struct Arguments {
    /// A replay, or a file that `import` takes; - is standard input
    replay: PathBuf,

    #[command(flatten)]
    choice: GameChoice,

    /// The .png or .gif file to write
    #[arg(short, long, value_name = "FILE")]
    output: PathBuf,

    /// A PNG's moment, or where a GIF stops, in milliseconds of game time [default: the end]
    #[arg(long, value_name = "MS")]
    at: Option<u64>,

    /// Width and height in pixels, at most 8192 each
    #[arg(long, value_name = "WxH", default_value = "960x640", value_parser = parse_size)]
    size: Size,

    /// The language of the picture's text: en, es, ru, ja or zh [default: the system's]
    #[arg(long, value_name = "L")]
    lang: Option<Language>,
}

/// A picture's size in pixels, as it was typed.
#[derive(Clone, Copy)]
struct Size {
    width: u64,
    height: u64,
}

#[derive(Debug, thiserror::Error)]
#[error("expected a width and a height above 0, as in 960x640")]
struct ParseSizeError;

fn parse_size(text: &str) -> Result<Size, ParseSizeError> {
    let parse_side = |text: &str| match text.trim().parse() {
        Ok(0) | Err(_) => Err(ParseSizeError),
        Ok(side) => Ok(side),
    };
    let (width, height) = text.split_once(['x', 'X', '×']).ok_or(ParseSizeError)?;
    Ok(Size {
        width: parse_side(width)?,
        height: parse_side(height)?,
    })
}

enum Format {
    Png,
    Gif,
}

impl Format {
    fn of(file: &Path) -> Result<Self, FileError> {
        match file.extension() {
            Some(extension) if extension.eq_ignore_ascii_case("png") => Ok(Self::Png),
            Some(extension) if extension.eq_ignore_ascii_case("gif") => Ok(Self::Gif),
            _ => Err(FileError::new(file, "the name must end in .png or .gif")),
        }
    }
}

pub(crate) fn run(arguments: &Arguments) -> anyhow::Result<ExitCode> {
    let Size { width, height } = arguments.size;
    ensure!(
        width.max(height) <= LARGEST_SIDE,
        "{width}x{height} is past the limit of {LARGEST_SIDE} pixels a side"
    );
    let width = width as u32;
    let height = height as u32;
    let output = &arguments.output;
    let format = Format::of(output)?;

    let path = &arguments.replay;
    let replay = arguments.choice.read_file(path)?;
    let report = replay
        .verify()
        .map_err(|error| FileError::new(path, error))?;
    let game_end = report.progress.time;
    let end = arguments.at.map_or(game_end, Millis).min(game_end);

    leave_no_half_file()?;
    let mut writer = ImageWriter::new(width, height);
    let mut language = arguments.lang.unwrap_or_else(system_language);
    if !writer.load_font(language) {
        print_error(&format!(
            "no font for {language:?} was found, so the text is in English; \
             install one such as Noto Sans CJK"
        ));
        language = Language::English;
    }
    let mut exporter = ReplayExporter::new(replay, width, height, language)
        .map_err(|error| FileError::new(path, error))?;
    match format {
        Format::Gif => {
            let bar = progress_bar(end.0);
            writer.gif(&mut exporter, end, output, |time| bar.set_position(time.0))?;
            bar.finish_and_clear();
        }
        Format::Png => {
            exporter.run_to(end);
            exporter.freeze();
            writer.png(&exporter, output)?;
        }
    }
    Ok(ExitCode::SUCCESS)
}
