//! `tilefall backup` and `tilefall restore`.

use std::io::{self, Write};
use std::path::PathBuf;
use std::process::ExitCode;
use std::time::UNIX_EPOCH;

use serde_json::json;
use tilefall_app::{Backup, Merge, MergeReport};
use tilefall_native::{Disk, FileError, printable, read_text, write_backup};

use crate::output::{leave_no_half_file, print_error, printable_path};

/// Put your games, settings, mistakes, drafts and accounts in one file
///
/// Any tilefall can restore it, in a terminal, a window or a browser. It holds your tokens, so keep
/// it private. If a file cannot be read, the rest is backed up and the exit status is 1.
#[derive(clap::Args)]
pub(crate) struct BackUpArguments {
    /// The file to make, such as tilefall-backup.json
    file: PathBuf,
}

/// Add what a backup has to what is here. Nothing here is replaced
///
/// If a part of the backup is damaged, the rest is restored and the exit status is 1.
#[derive(clap::Args)]
pub(crate) struct RestoreArguments {
    /// The backup; - is standard input
    file: PathBuf,

    /// Print the counts as one JSON object
    #[arg(long)]
    json: bool,
}

pub(crate) fn back_up(arguments: &BackUpArguments) -> anyhow::Result<ExitCode> {
    let path = &arguments.file;
    if path.exists() {
        return Err(FileError::new(path, "the file is already there").into());
    }
    leave_no_half_file()?;
    let everything = Disk::find().read_everything();
    for error in &everything.errors {
        print_error(error);
    }
    let games = everything.backup.replays.len();
    write_backup(&everything.backup.into_json()?, path)?;
    writeln!(io::stdout(), "{}: games: {games}", printable_path(path))?;
    Ok(status(everything.errors.is_empty()))
}

pub(crate) fn restore(arguments: &RestoreArguments) -> anyhow::Result<ExitCode> {
    let path = &arguments.file;
    let text = read_text(path, Backup::MAX_BYTES)?;
    let backup = Backup::from_json(&text).map_err(|error| FileError::new(path, error))?;
    leave_no_half_file()?;
    let mut disk = Disk::find();
    let here = disk.read_everything();
    for error in &here.errors {
        print_error(error);
    }
    let unix_seconds = UNIX_EPOCH.elapsed().map_or(0, |elapsed| elapsed.as_secs());
    let merge = Merge::new(&here.backup, backup, unix_seconds);
    let mut has_failed = false;
    for write in &merge.writes {
        if let Err(error) = disk.write(write) {
            print_error(&error);
            has_failed = true;
        }
    }
    if let Some(lock) = disk.stuck_lock() {
        print_error(&FileError::new(lock, "another tilefall holds this lock"));
    }
    anyhow::ensure!(
        !has_failed,
        "the backup is restored only in part. Mend the cause and restore it again"
    );
    print_report(&merge.report, arguments.json)?;
    Ok(status(merge.report.damaged.is_empty()))
}

fn print_report(report: &MergeReport, as_json: bool) -> io::Result<()> {
    let MergeReport {
        added,
        present,
        files,
        damaged,
        other_accounts,
    } = report;
    for name in damaged {
        print_error(&format!(
            "{name:.80}: left out, whole or in part, as damaged"
        ));
    }
    let mut out = io::stdout();
    if as_json {
        let line = json!({
            "added": added,
            "present": present,
            "files": files,
            "damaged": damaged,
            "other_accounts": other_accounts,
        });
        return writeln!(out, "{line}");
    }
    writeln!(out, "new games: {added}, already here: {present}")?;
    if !files.is_empty() {
        writeln!(out, "also added to: {}", files.join(", "))?;
    }
    for site in other_accounts {
        let site = printable(site);
        writeln!(
            out,
            "the backup has another account on {site}; the one here stays"
        )?;
    }
    Ok(())
}

fn status(is_whole: bool) -> ExitCode {
    if is_whole {
        ExitCode::SUCCESS
    } else {
        ExitCode::FAILURE
    }
}
