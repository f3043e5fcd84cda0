//! Times the whole `tilefall verify` command on long games that are alive at their end.

use std::path::Path;
use std::process::{Command, Stdio};
use std::time::{Duration, Instant};

use anyhow::ensure;
use tilefall_rules::{GameKind, Rules, Setup};

use super::median_time;
use crate::greedy;

struct Case {
    game: GameKind,
    mode: &'static str,
    /// These let a greedy player survive.
    rule_changes: &'static str,
    moves: u32,
}

const CASES: [Case; 5] = [
    Case {
        game: GameKind::Blocks,
        mode: "practice",
        rule_changes: "",
        moves: 5000,
    },
    Case {
        game: GameKind::Blocks,
        mode: "endless",
        rule_changes: "lines_per_level = 0",
        moves: 5000,
    },
    Case {
        game: GameKind::Blocks,
        mode: "classic",
        rule_changes: "lines_per_level = 0",
        moves: 1000,
    },
    Case {
        game: GameKind::Chains,
        mode: "endless",
        rule_changes: "pairs_per_level = 0",
        moves: 5000,
    },
    Case {
        game: GameKind::Lines,
        mode: "classic",
        rule_changes: "colours = 4",
        moves: 5000,
    },
];

/// Each game is given to the command so many times that it reads about this many inputs.
const INPUTS_PER_RUN: usize = 2_000_000;
const RUNS: usize = 5;

fn time_verify(binary: &Path, replay: &Path, copies: usize) -> anyhow::Result<Duration> {
    let start = Instant::now();
    let status = Command::new(binary)
        .args(["verify", "--json"])
        .args(vec![replay; copies])
        .stdout(Stdio::null())
        .status()?;
    ensure!(status.success(), "verify failed");
    Ok(start.elapsed())
}

pub(super) fn run(binary: &Path) -> anyhow::Result<()> {
    let folder = tempfile::tempdir()?;
    let path = folder.path().join("game.json");
    for case in CASES {
        let rules = Rules::standard(case.game, case.mode)?.with_toml(case.rule_changes)?;
        let mut replay = greedy::play(Setup::new(rules, "bench"), case.moves)?;
        let progress = replay.verify()?.progress;
        if progress.is_over() {
            replay.rewind(progress.moves - 1)?;
        }
        std::fs::write(&path, replay.to_json())?;

        let inputs = replay.inputs().len();
        let copies = INPUTS_PER_RUN / inputs;
        let time = median_time(RUNS, || time_verify(binary, &path, copies))?;
        let rate = (copies * inputs) as f64 / time.as_secs_f64() / 1e6;
        println!(
            "{} {}: {rate:.2} million inputs a second ({inputs} inputs, {} moves a game)",
            case.game, case.mode, progress.moves
        );
    }
    Ok(())
}
