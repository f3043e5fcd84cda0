//! The terminal game's latency, output, idle cost and memory.

use std::path::Path;
use std::time::Duration;

use tempfile::TempDir;

use super::pty::{QUIET, RunningGame};
use super::{median, median_time, millis};

/// A hard drop's effects draw frame after frame, so it is over only after this long a silence.
const QUIET_AFTER_DROP: Duration = Duration::from_millis(300);
const STARTS: usize = 21;
const PIECES: usize = 7;

const LEFT: &str = "\x1b[D";
const RIGHT: &str = "\x1b[C";

pub(super) fn time_to_menu(binary: &Path, home: &Path) -> anyhow::Result<Duration> {
    RunningGame::start(binary, &[], home)?.wait_for_first_frame()
}

fn measure_start(binary: &Path, arguments: &[&str]) -> anyhow::Result<()> {
    let time = median_time(STARTS, || {
        let home = tempfile::tempdir()?;
        let game = RunningGame::start(binary, arguments, home.path())?;
        game.wait_for_first_frame()
    })?;
    let arguments = arguments.join(" ");
    println!(
        "first frame of `tilefall {arguments}`: {:.2} ms",
        millis(time)
    );
    Ok(())
}

fn measure_still_menu(binary: &Path) -> anyhow::Result<()> {
    let home = tempfile::tempdir()?;
    let menu = RunningGame::start(binary, &[], home.path())?;
    menu.wait_for_first_frame()?;
    println!("still menu, 3 s (bytes, CPU): {}", menu.idle_cost()?);
    Ok(())
}

/// A game of Blocks, and what each of its sideways moves has cost.
struct TimedPractice {
    game: RunningGame,
    times: Vec<Duration>,
    sizes: Vec<usize>,
    _home: TempDir,
}

impl TimedPractice {
    fn start(binary: &Path) -> anyhow::Result<Self> {
        let home = tempfile::tempdir()?;
        let arguments = ["play", "blocks", "practice", "--seed", "bench"];
        let game = RunningGame::start(binary, &arguments, home.path())?;
        game.wait_for_first_frame()?;
        Ok(Self {
            game,
            times: Vec::new(),
            sizes: Vec::new(),
            _home: home,
        })
    }

    fn move_sideways(&mut self, key: &str) -> anyhow::Result<()> {
        let response = self.game.press(key, QUIET)?;
        self.times.push(response.time_to_first_byte);
        self.sizes.push(response.bytes);
        Ok(())
    }

    fn median_ms(&self) -> f64 {
        millis(median(self.times.clone()))
    }
}

/// Each key goes to one game after the other. A virtual machine's time to wake a thread drifts from
/// second to second, by more than two builds differ.
fn play_in_turns(mut games: Vec<&mut TimedPractice>) -> anyhow::Result<()> {
    for _ in 0..PIECES {
        for key in [LEFT, LEFT, RIGHT, RIGHT].repeat(10) {
            for practice in &mut games {
                practice.move_sideways(key)?;
            }
        }
        for practice in &mut games {
            practice.game.press(" ", QUIET_AFTER_DROP)?;
        }
    }
    Ok(())
}

fn measure_play(binary: &Path, beside: Option<&Path>) -> anyhow::Result<()> {
    let mut ours = TimedPractice::start(binary)?;
    let mut other = beside.map(TimedPractice::start).transpose()?;
    let mut games = vec![&mut ours];
    games.extend(other.as_mut());
    play_in_turns(games)?;

    println!("key to output, median: {:.3} ms", ours.median_ms());
    if let Some(other) = other {
        let ratio = ours.median_ms() / other.median_ms();
        println!(
            "key to output, against the other build's {:.3} ms: {ratio:.2}x",
            other.median_ms()
        );
    }
    let most = ours.sizes.iter().copied().max().unwrap_or(0);
    println!(
        "bytes for a sideways move: median {}, most {most}",
        median(ours.sizes)
    );
    ours.game.press("p", QUIET)?;
    println!("pause, 3 s (bytes, CPU): {}", ours.game.idle_cost()?);
    println!("peak memory: {}", ours.game.peak_memory()?);
    Ok(())
}

pub(super) fn run(binary: &Path, beside: Option<&Path>) -> anyhow::Result<()> {
    measure_start(binary, &[])?;
    measure_start(binary, &["play", "blocks"])?;
    measure_still_menu(binary)?;
    measure_play(binary, beside)
}
