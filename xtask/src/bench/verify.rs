//! Times the whole `tilefall verify` command on long games that are alive at their end.

use std::path::Path;
use std::process::{Command, Stdio};
use std::time::Instant;

use anyhow::ensure;
use tilefall_rules::{GameKind, Rules, Setup};

use super::median;
use crate::greedy;

/// The game, the mode, changes that let a greedy player survive, and the moves to play.
const GAMES: [(GameKind, &str, &str, u32); 5] = [
    (GameKind::Blocks, "practice", "", 5000),
    (GameKind::Blocks, "endless", "lines_per_level = 0", 5000),
    (GameKind::Blocks, "classic", "lines_per_level = 0", 1000),
    (GameKind::Chains, "endless", "pairs_per_level = 0", 5000),
    (GameKind::Lines, "classic", "colours = 4", 5000),
];

/// Each game is given so many times that the command reads about this many inputs.
const INPUTS: usize = 2_000_000;

pub(super) fn run(binary: &Path) -> anyhow::Result<()> {
    let folder = tempfile::tempdir()?;
    for (game, mode, changes, moves) in GAMES {
        let mut replay = greedy::play(
            Setup::new(Rules::standard(game, mode)?.with_toml(changes)?, "bench"),
            moves,
        );
        let progress = replay.verify()?.progress;
        if progress.is_over() {
            replay.rewind(progress.moves - 1)?;
        }
        let (path, inputs) = (folder.path().join("game.json"), replay.inputs().len());
        std::fs::write(&path, replay.to_json())?;
        let time = || {
            let (mut command, start) = (Command::new(binary), Instant::now());
            command
                .args(["verify", "--json"])
                .args(vec![&path; INPUTS / inputs])
                .stdout(Stdio::null());
            ensure!(command.status()?.success(), "verify failed");
            Ok(start.elapsed())
        };
        let seconds = median((0..5).map(|_| time()).collect::<Result<_, _>>()?).as_secs_f64();
        let rate = (INPUTS / inputs * inputs) as f64 / seconds / 1e6;
        println!(
            "{game} {mode}: {rate:.2} million inputs a second ({inputs} inputs, {} moves a game)",
            progress.moves
        );
    }
    Ok(())
}
