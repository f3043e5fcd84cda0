//! The perfect clears of a Blocks position, over the queues of a pattern.

use std::num::NonZeroUsize;
use std::ops::Range;
use std::thread;

use anyhow::{Context, bail};
use indicatif::ProgressBar;
use tilefall_coach::{ClearSolver, Effort, Pattern, SolveError, Steering, clearable_lines};
use tilefall_rules::{Grid, Setup, Start, Tile};

use super::{Arguments, Example, Findings};
use crate::output::progress_bar;

/// The queues between two moves of the progress bar.
const BATCH: u64 = 256;
/// A batch gives up after so many nodes, which take a few minutes.
const MOST_NODES: u64 = 300_000_000;
/// Solutions are held in memory to be told apart.
const MOST_SOLUTIONS: usize = 200_000;
const MOST_JOBS: usize = 256;

struct Question<'a> {
    setup: &'a Setup,
    board: Grid<Tile>,
    pattern: Pattern,
    steering: Steering,
}

pub(super) fn solve(setup: &Setup, arguments: &Arguments) -> anyhow::Result<Findings> {
    let mut board = setup.start().visible().board;
    board.take_full_rows();
    let question = Question {
        setup,
        board,
        pattern: pattern(setup, arguments)?,
        steering: if arguments.hard_drop {
            Steering::HardDrop
        } else {
            Steering::Any
        },
    };
    let heights = match arguments.lines {
        Some(lines) => vec![lines],
        None => clearable_lines(&question.board, question.pattern.queue_length()),
    };
    let cores = || thread::available_parallelism().unwrap_or(NonZeroUsize::MIN);
    let jobs = arguments.jobs.unwrap_or_else(cores).get().min(MOST_JOBS) as u64;
    let mut findings = Findings {
        queues: question.pattern.queue_count(),
        solved: 0,
        lines: arguments.lines,
        obstacle: question.obstacle(arguments.lines),
        example: None,
        all: arguments.all.then(Vec::new),
    };
    for lines in heights {
        findings.solved = question.count_solved(lines, jobs)?;
        if findings.solved > 0 {
            findings.lines = Some(lines);
            question.list_solutions(lines, &mut findings)?;
            break;
        }
    }
    Ok(findings)
}

/// The queues to try. A held piece comes first in each.
fn pattern(setup: &Setup, arguments: &Arguments) -> anyhow::Result<Pattern> {
    let start = setup.start_position().cloned().unwrap_or_default();
    let queue = arguments.queue.as_ref().unwrap_or(&start.queue);
    if queue.is_empty() {
        bail!("the position has no queue: give one with --queue, such as TIOL or '*p4'");
    }
    let pattern = Pattern::read(queue, &setup.rules().dealt_tiles()).context("--queue")?;
    Ok(
        match start.hold.and_then(|hold| hold.chars().find_map(Tile::new)) {
            Some(held) => pattern.with_first(held),
            None => pattern,
        },
    )
}

impl Question<'_> {
    fn solver(&self, lines: u8) -> Result<ClearSolver, SolveError> {
        ClearSolver::new(self.setup.rules(), &self.board, lines, self.steering)
    }

    /// Why the board cannot be cleared with so few pieces or in so many lines, whatever comes.
    fn obstacle(&self, lines: Option<u8>) -> Option<String> {
        let pieces = self.pattern.queue_length();
        let possible = clearable_lines(&self.board, pieces);
        match lines {
            Some(lines) if !possible.contains(&lines) => Some(format!(
                "the board cannot become exactly --lines {lines} full rows with a queue of {pieces}"
            )),
            None if possible.is_empty() => Some(format!(
                "the empty cells of this board cannot be filled exactly with a queue of {pieces}"
            )),
            _ => None,
        }
    }

    /// Each thread takes one stretch of the queues, as neighbours share most of their work.
    fn count_solved(&self, lines: u8, jobs: u64) -> Result<u64, SolveError> {
        let queues = self.pattern.queue_count();
        let jobs = jobs.min(queues.div_ceil(BATCH));
        let bar = &progress_bar(queues);
        let solved = thread::scope(|scope| {
            let mut threads = Vec::new();
            for job in 0..jobs {
                let stretch = queues * job / jobs..queues * (job + 1) / jobs;
                threads.push(scope.spawn(move || self.count_stretch(lines, stretch, bar)));
            }
            let join = |thread: thread::ScopedJoinHandle<'_, _>| {
                thread.join().expect("a solver does not panic")
            };
            threads.into_iter().map(join).sum()
        });
        bar.finish_and_clear();
        solved
    }

    fn count_stretch(
        &self,
        lines: u8,
        stretch: Range<u64>,
        bar: &ProgressBar,
    ) -> Result<u64, SolveError> {
        let mut solver = self.solver(lines)?;
        let mut solved = 0;
        for first in stretch.clone().step_by(BATCH as usize) {
            let end = stretch.end.min(first + BATCH);
            solved +=
                solver.count_solved(&self.pattern, first..end, &mut Effort::of(MOST_NODES))?;
            bar.inc(end - first);
        }
        Ok(solved)
    }

    fn list_solutions(&self, lines: u8, findings: &mut Findings) -> anyhow::Result<()> {
        let mut solver = self.solver(lines)?;
        for index in 0..self.pattern.queue_count() {
            let queue = self.pattern.queue(index);
            if let Some(moves) = solver.solution(&queue, &mut Effort::of(MOST_NODES))? {
                let mut start = Start::default();
                start.board = Some(self.setup.rules().game().board_text(&self.board));
                start.queue = queue.into_iter().map(Tile::letter).collect();
                let setup = Setup::new(self.setup.rules().clone(), "").with_start(start)?;
                findings.example = Some(Example { setup, moves });
                break;
            }
        }
        if let Some(all) = &mut findings.all {
            let effort = &mut Effort::of(MOST_NODES);
            let count =
                solver.fillings(&self.pattern, MOST_SOLUTIONS + 1, effort, &mut |moves| {
                    all.push(moves);
                })?;
            if count > MOST_SOLUTIONS {
                bail!("there are more solutions than the limit of 200,000 for --all");
            }
        }
        Ok(())
    }
}
