//! Whole `tilefall solve` commands, on one thread.

use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::time::{Duration, Instant};

use anyhow::{Context, ensure};
use serde::Deserialize;
use tilefall_bots::Chance;
use tilefall_coach::Pattern;
use tilefall_rules::{GameKind, Rules};

use super::millis;

const BAGS: usize = 1000;
const JSTRIS_HALF_TURNS: &str = "NS = [[0, 1]]\nSN = [[0, -1]]\nEW = [[1, 0]]\nWE = [[-1, 0]]";

#[derive(clap::Args)]
pub(crate) struct Solvers {
    /// The folder with perfect-clears.json and nazo.json
    cases: PathBuf,
}

#[derive(Deserialize)]
struct Cases<T> {
    cases: Vec<T>,
}

#[derive(Deserialize)]
struct Chances {
    board: Vec<String>,
    lines: u8,
    pattern: String,
    hold: bool,
    drop: String,
    kicks: String,
}

#[derive(Deserialize)]
struct Nazo {
    link: String,
}

struct Run {
    time: Duration,
    has_finished: bool,
}

fn solve(binary: &Path, arguments: &[&str]) -> anyhow::Result<Run> {
    let mut command = Command::new(binary);
    command
        .args(["solve", "--jobs", "1", "--json"])
        .args(arguments);
    let start = Instant::now();
    let status = command
        .stdout(Stdio::null())
        .stderr(Stdio::null())
        .status()?;
    Ok(Run {
        time: start.elapsed(),
        has_finished: status.success(),
    })
}

fn print_spread(name: &str, mut times: Vec<Duration>) {
    times.sort_unstable();
    let at = |percent: usize| millis(times[(times.len() - 1) * percent / 100]);
    println!(
        "{name}: median {:.1} ms, p99 {:.1} ms, slowest {:.1} ms",
        at(50),
        at(99),
        at(100)
    );
}

impl Solvers {
    pub(super) fn run(&self, binary: &Path) -> anyhow::Result<()> {
        self.time_chances(binary)?;
        time_bags(binary)?;
        self.time_nazo(binary)
    }

    fn read<T: for<'a> Deserialize<'a>>(&self, name: &str) -> anyhow::Result<Vec<T>> {
        let text = std::fs::read_to_string(self.cases.join(name)).context(name.to_owned())?;
        Ok(serde_json::from_str::<Cases<T>>(&text)?.cases)
    }

    fn time_chances(&self, binary: &Path) -> anyhow::Result<()> {
        let folder = tempfile::tempdir()?;
        let rules_file = folder
            .path()
            .join("rules.toml")
            .to_string_lossy()
            .into_owned();
        let mut total = Duration::ZERO;
        for case in self.read::<Chances>("perfect-clears.json")? {
            let kicks = match case.kicks.as_str() {
                "srs" => String::new(),
                "nokicks" => "rotation = 'plain'".into(),
                _ => {
                    format!("[kicks.default]\n{JSTRIS_HALF_TURNS}\n[kicks.I]\n{JSTRIS_HALF_TURNS}")
                }
            };
            let half_turn = case.drop == "180";
            std::fs::write(
                &rules_file,
                format!("hold = {}\nhalf_turn = {half_turn}\n{kicks}", case.hold),
            )?;
            let board = format!("..........\n{}", case.board.join("\n"));
            let lines = case.lines.to_string();
            let mut arguments = vec![
                &board,
                "--queue",
                &case.pattern,
                "--lines",
                &lines,
                "--rules",
                &rules_file,
            ];
            arguments.extend((case.drop == "hard").then_some("--hard-drop"));
            let run = solve(binary, &arguments)?;
            ensure!(run.has_finished, "the case of {} has failed", case.pattern);
            total += run.time;
        }
        println!("perfect-clear chances: {:.0} ms in all", millis(total));
        Ok(())
    }

    fn time_nazo(&self, binary: &Path) -> anyhow::Result<()> {
        let mut times = Vec::new();
        for case in self.read::<Nazo>("nazo.json")? {
            let run = solve(binary, &[&case.link])?;
            if !run.has_finished || run.time > Duration::from_secs(1) {
                let end = if run.has_finished {
                    "finished"
                } else {
                    "too large"
                };
                println!("  {:.1} s, {end}: {}", run.time.as_secs_f64(), case.link);
            }
            times.push(run.time);
        }
        print_spread("nazo puzzles", times);
        Ok(())
    }
}

fn time_bags(binary: &Path) -> anyhow::Result<()> {
    let kinds = Rules::standard(GameKind::Blocks, "practice")?.dealt_tiles();
    let bags = Pattern::read("*p7,*p4", &kinds)?;
    let mut chance = Chance(0);
    let mut times = Vec::new();
    for _ in 0..BAGS {
        let queue: String = bags
            .queue(chance.word())
            .iter()
            .map(|piece| piece.letter())
            .collect();
        let run = solve(binary, &["..........", "--queue", &queue, "--lines", "4"])?;
        ensure!(run.has_finished, "the queue {queue} has failed");
        times.push(run.time);
    }
    print_spread("four lines from 11 pieces", times);
    Ok(())
}
