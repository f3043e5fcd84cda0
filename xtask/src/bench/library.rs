//! Seeking in a long replay, a folder of many, and how reading grows with its input.

use std::path::Path;
use std::process::{Command, Stdio};
use std::time::{Duration, Instant};

use anyhow::{Context, ensure};
use tilefall_rules::{GameKind, Millis, Position, Replay, Rules, Setup, Timeline};

use super::{median, millis, terminal};
use crate::greedy;

fn time(binary: &Path, home: &Path, arguments: &[&str]) -> anyhow::Result<Duration> {
    let (mut command, start) = (Command::new(binary), Instant::now());
    command
        .args(arguments)
        .current_dir(home)
        .env("TILEFALL_HOME", home)
        .stdout(Stdio::null());
    ensure!(command.status()?.success(), "{arguments:?} failed");
    Ok(start.elapsed())
}

pub(super) fn run(binary: &Path) -> anyhow::Result<()> {
    let home = tempfile::tempdir()?;
    let typical = |arguments: &[&str]| -> anyhow::Result<f64> {
        let times = (0..5).map(|_| time(binary, home.path(), arguments));
        Ok(millis(median(times.collect::<Result<_, _>>()?)))
    };
    let arena = "arena blocks practice --bot max --nodes 3000 --moves 15000 --games 1 --save long";
    time(binary, home.path(), &Vec::from_iter(arena.split(' ')))?;
    let file = std::fs::read_dir(home.path().join("long"))?
        .next()
        .context("no game was saved")??;
    let hour = Timeline::new(
        Replay::from_json(&std::fs::read_to_string(file.path())?)?,
        &mut |_, _| {},
    )?;
    ensure!(hour.moves() == 15_000, "the long game ended early");
    let seek = |n: u64| {
        let start = Instant::now();
        std::hint::black_box(hour.at(Millis(n * 7_919_003 % hour.end().time.0)));
        start.elapsed()
    };
    let slowest = (0..2000).map(seek).max().unwrap_or_default();
    println!(
        "slowest seek in {} min: {:.2} ms",
        hour.end().time.0 / 60_000,
        millis(slowest)
    );

    for moves in [1500, 15_000] {
        let mut replay = hour.replay().clone();
        replay.rewind(moves)?;
        std::fs::write(home.path().join("game.json"), replay.to_json())?;
        let game = Position::of_game(&Timeline::new(replay, &mut |_, _| {})?)?;
        std::fs::write(home.path().join("game.txt"), game.to_fumen()?)?;
        let (write, read) = (
            ["show", "game.json", "--to", "fumen"],
            ["show", "game.txt", "--json"],
        );
        println!(
            "{moves} moves: to fumen {:.1} ms, from it {:.1} ms",
            typical(&write)?,
            typical(&read)?
        );
    }

    let sprint = Setup::new(Rules::standard(GameKind::Blocks, "sprint")?, "bench");
    let sprint = greedy::play(sprint, 200).to_json();
    std::fs::create_dir(home.path().join("replays"))?;
    for count in [1000, 10_000] {
        for name in 0..count {
            std::fs::write(home.path().join(format!("replays/{name}.json")), &sprint)?;
        }
        let menu = || terminal::first_frame(binary, home.path());
        let (unindexed, first) = (menu()?, time(binary, home.path(), &["records"])?);
        let indexed = median((0..5).map(|_| menu()).collect::<Result<_, _>>()?);
        println!(
            "{count} replays: menu {:.1} ms, indexed {:.1} ms; records {:.0} ms, indexed {:.1} ms",
            millis(unindexed),
            millis(indexed),
            millis(first),
            typical(&["records"])?
        );
    }
    Ok(())
}
