//! Seeking in a long replay, a folder of many, and how reading grows with its input.

use std::fs;
use std::path::Path;
use std::process::{Command, Stdio};
use std::time::{Duration, Instant};

use anyhow::{Context, ensure};
use tilefall_rules::{GameKind, Millis, Position, Rules, Setup, Timeline};

use super::{median_time, millis, read_timeline, terminal};
use crate::greedy;

/// At a bot's pace, this is about an hour.
const LONG_GAME_MOVES: u32 = 15_000;
const SEEKS: u64 = 2000;
/// Multiples of this large number scatter the seeks over the whole game.
const SEEK_STRIDE: u64 = 7_919_003;
const RUNS: usize = 5;

/// The binary, and the folder that it runs in and keeps its files in.
struct Installation<'a> {
    binary: &'a Path,
    home: &'a Path,
}

impl Installation<'_> {
    fn time(&self, arguments: &str) -> anyhow::Result<Duration> {
        let start = Instant::now();
        let status = Command::new(self.binary)
            .args(arguments.split(' '))
            .current_dir(self.home)
            .env("TILEFALL_HOME", self.home)
            .stdout(Stdio::null())
            .status()?;
        ensure!(status.success(), "`tilefall {arguments}` failed");
        Ok(start.elapsed())
    }

    fn median_millis(&self, arguments: &str) -> anyhow::Result<f64> {
        median_time(RUNS, || self.time(arguments)).map(millis)
    }

    fn play_long_game(&self) -> anyhow::Result<Timeline> {
        self.time(&format!(
            "arena blocks practice --bot max --nodes 3000 --moves {LONG_GAME_MOVES} --games 1 \
             --save long"
        ))?;
        let mut saved = fs::read_dir(self.home.join("long"))?;
        let file = saved.next().context("no game was saved")??;
        let game = read_timeline(&file.path())?;
        ensure!(game.moves() == LONG_GAME_MOVES, "the long game ended early");
        Ok(game)
    }

    fn time_fumens(&self, long_game: &Timeline) -> anyhow::Result<()> {
        for moves in [LONG_GAME_MOVES / 10, LONG_GAME_MOVES] {
            let mut replay = long_game.replay().clone();
            replay.rewind(moves)?;
            fs::write(self.home.join("game.json"), replay.to_json())?;
            let timeline = Timeline::new(replay, &mut |_, _| {})?;
            let fumen = Position::of_game(&timeline)?.to_fumen()?;
            fs::write(self.home.join("game.txt"), fumen)?;

            let writing = self.median_millis("show game.json --to fumen")?;
            let reading = self.median_millis("show game.txt --json")?;
            println!("{moves} moves: to fumen {writing:.1} ms, from it {reading:.1} ms");
        }
        Ok(())
    }

    fn time_large_libraries(&self) -> anyhow::Result<()> {
        let setup = Setup::new(Rules::standard(GameKind::Blocks, "sprint")?, "bench");
        let sprint = greedy::play(setup, 200)?.to_json();
        let folder = self.home.join("replays");
        fs::create_dir(&folder)?;
        let time_menu = || terminal::time_to_menu(self.binary, self.home);
        for count in [1000, 10_000] {
            for name in 0..count {
                fs::write(folder.join(format!("{name}.json")), &sprint)?;
            }
            let menu = millis(time_menu()?);
            // This first run of `records` builds the index.
            let records = millis(self.time("records")?);
            let indexed_menu = millis(median_time(RUNS, time_menu)?);
            let indexed_records = self.median_millis("records")?;
            println!(
                "{count} replays: menu {menu:.1} ms, indexed {indexed_menu:.1} ms; \
                 records {records:.0} ms, indexed {indexed_records:.1} ms"
            );
        }
        Ok(())
    }
}

fn time_seeks(game: &Timeline) {
    let Millis(length) = game.end().time;
    let mut slowest = Duration::ZERO;
    for seek in 0..SEEKS {
        let start = Instant::now();
        std::hint::black_box(game.at(Millis(seek * SEEK_STRIDE % length)));
        slowest = slowest.max(start.elapsed());
    }
    let minutes = length / 60_000;
    println!("slowest seek in {minutes} min: {:.2} ms", millis(slowest));
}

pub(super) fn run(binary: &Path) -> anyhow::Result<()> {
    let home = tempfile::tempdir()?;
    let installation = Installation {
        binary,
        home: home.path(),
    };
    let long_game = installation.play_long_game()?;
    time_seeks(&long_game);
    installation.time_fumens(&long_game)?;
    installation.time_large_libraries()
}
