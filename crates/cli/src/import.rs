//! `tilefall import`.

use std::fs;
use std::io::{self, Write as _};
use std::path::{Path, PathBuf};
use std::process::ExitCode;
use std::time::UNIX_EPOCH;

use tilefall_app::{StoredReplay, Write};
use tilefall_import::{GameName, ImportedGame, import};
use tilefall_native::{Disk, FileError, printable, read_text, write_replay};
use tilefall_rules::{Replay, Report, limits};

use crate::output::{
    ignore_closed_pipe, leave_no_half_file, print_error, printable_path, progress_bar, stopwatch,
};

/// The files of a folder that are imported.
const EXTENSIONS: [&str; 5] = ["ttr", "ttrm", "json", "txt", "gz"];

/// Turn TETR.IO and Jstris replays, and whole games as fumen or puyop, into replays of ours
///
/// Each player's game becomes one replay, which is marked as imported and sets no record. It is
/// checked against the file's own statistics. If a game cannot be followed exactly it is left out,
/// the others are imported, and the exit status is 1. To import a file again adds nothing.
#[derive(clap::Args)]
pub(crate) struct Arguments {
    /// Files, or folders of .ttr, .ttrm, .json, .txt and .gz files; - is standard input
    #[arg(value_name = "FILE", required = true)]
    sources: Vec<PathBuf>,
    /// Write the replays in this folder [default: your library]
    #[arg(short, long, value_name = "DIR")]
    output: Option<PathBuf>,
    /// Print one JSON object for each game
    #[arg(long)]
    json: bool,
}

/// Where the replays go.
enum Destination {
    Library(Box<Disk>),
    Folder(PathBuf),
}

/// A game that has been stored.
struct Stored {
    name: GameName,
    player: Option<String>,
    report: Report,
    file: PathBuf,
}

impl Destination {
    /// Returns the replay's file.
    fn store(&mut self, name: GameName, replay: &Replay) -> anyhow::Result<PathBuf> {
        let name = name.to_string();
        match self {
            Self::Folder(folder) => {
                let file = folder.join(format!("{name}.json"));
                write_replay(replay, &file)?;
                Ok(file)
            }
            Self::Library(disk) => {
                let file = disk.replay_file(&name);
                if !file.exists() {
                    let saved_ms = UNIX_EPOCH.elapsed()?.as_millis() as u64;
                    let text = replay.to_json();
                    disk.write(&Write::Add(vec![StoredReplay {
                        name,
                        saved_ms,
                        text,
                    }]))?;
                }
                Ok(file)
            }
        }
    }

    fn store_game(&mut self, game: ImportedGame) -> anyhow::Result<Stored> {
        let replay = game.replay?;
        Ok(Stored {
            name: game.name,
            player: replay.player().map(String::from),
            report: replay.verify()?,
            file: self.store(game.name, &replay)?,
        })
    }

    /// What has come of each game of a file, or else why none can be read.
    fn import_file(&mut self, path: &Path) -> Vec<Result<Stored, FileError>> {
        let games = match read_games(path) {
            Ok(games) => games,
            Err(error) => return vec![Err(error)],
        };
        let has_several = games.len() > 1;
        let mut results = Vec::new();
        for game in games {
            let place = if has_several {
                format!("round {}, player {}: ", game.name.round, game.name.player)
            } else {
                String::new()
            };
            let stored = self.store_game(game);
            results.push(stored.map_err(|error| FileError::new(path, format!("{place}{error}"))));
        }
        results
    }
}

impl Stored {
    fn to_json(&self) -> serde_json::Result<String> {
        let mut line = serde_json::to_value(&self.report)?;
        line["file"] = self.file.to_string_lossy().into();
        Ok(line.to_string())
    }

    fn to_text(&self, source: &Path) -> String {
        let GameName { round, player, .. } = self.name;
        let report = &self.report;
        let mut line = format!("{}: round {round}, player {player}", printable_path(source));
        if let Some(name) = &self.player {
            line += &format!(" ({})", printable(name));
        }
        let time = stopwatch(report.progress.time);
        let moves = report.progress.moves;
        let file = printable_path(&self.file);
        format!(
            "{line}: {} {}, {moves} moves in {time}\n  {file}",
            report.game, report.mode
        )
    }
}

fn read_games(path: &Path) -> Result<Vec<ImportedGame>, FileError> {
    let text = read_text(path, limits::REPLAY_BYTES)?;
    import(&text).map_err(|error| FileError::new(path, error))
}

/// A file, or those of a folder in the order of their names.
fn files_of(source: &Path) -> Result<Vec<PathBuf>, FileError> {
    if !source.is_dir() {
        return Ok(vec![source.into()]);
    }
    let in_folder = |error| FileError::new(source, error);
    let mut files = Vec::new();
    for entry in fs::read_dir(source).map_err(in_folder)? {
        let path = entry.map_err(in_folder)?.path();
        let extension = path.extension().unwrap_or_default().to_ascii_lowercase();
        if path.is_file() && EXTENSIONS.iter().any(|&known| extension == known) {
            files.push(path);
        }
    }
    if files.is_empty() {
        return Err(FileError::new(source, "this folder has no file to import"));
    }
    files.sort();
    Ok(files)
}

pub(crate) fn run(arguments: &Arguments) -> anyhow::Result<ExitCode> {
    let mut files = Vec::new();
    for source in &arguments.sources {
        files.extend(files_of(source)?);
    }
    let mut destination = match &arguments.output {
        Some(folder) => {
            fs::create_dir_all(folder).map_err(|error| FileError::new(folder, error))?;
            Destination::Folder(folder.clone())
        }
        None => Destination::Library(Disk::find().into()),
    };
    leave_no_half_file()?;

    let mut status = ExitCode::SUCCESS;
    let bar = progress_bar(files.len() as u64);
    for path in &files {
        for result in destination.import_file(path) {
            let line = match result {
                Ok(stored) if arguments.json => stored.to_json()?,
                Ok(stored) => stored.to_text(path),
                Err(error) => {
                    bar.suspend(|| print_error(&error));
                    status = ExitCode::FAILURE;
                    continue;
                }
            };
            ignore_closed_pipe(bar.suspend(|| writeln!(io::stdout(), "{line}")))?;
        }
        bar.inc(1);
    }
    bar.finish_and_clear();
    Ok(status)
}
