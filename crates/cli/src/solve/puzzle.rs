//! The solutions of a position that has a goal.

use std::ops::ControlFlow;

use anyhow::bail;
use tilefall_coach::{Effort, solve_all};
use tilefall_rules::{Replay, Setup};

use super::{Arguments, Example, Findings};
use crate::output::progress_bar;

/// A search gives up after so many nodes, which take about a minute.
const MOST_NODES: u64 = 60_000_000;
/// Solutions are held in memory to be told apart.
const MOST_SOLUTIONS: usize = 100_000;
const BAR_STEPS: u16 = 1000;

pub(super) fn solve(setup: &Setup, arguments: &Arguments) -> anyhow::Result<Findings> {
    if arguments.queue.is_some() || arguments.lines.is_some() || arguments.hard_drop {
        bail!(
            "--queue, --lines and --hard-drop are for perfect clears, and this position is a puzzle"
        );
    }
    let bar = progress_bar(BAR_STEPS.into());
    let mut watch = |share: f32| {
        bar.set_position((share * f32::from(BAR_STEPS)) as u64);
        ControlFlow::Continue(())
    };
    let effort = &mut Effort::watched(MOST_NODES, &mut watch);
    let replay = Replay::new(setup.clone());
    let solutions = if arguments.all {
        solve_all(&replay, MOST_SOLUTIONS + 1, effort)
    } else {
        tilefall_coach::solve(&replay, effort).map(Vec::from_iter)
    };
    bar.finish_and_clear();
    let solutions = solutions?;
    if solutions.len() > MOST_SOLUTIONS {
        bail!("the puzzle has more solutions than the limit of 100,000 for --all");
    }
    let example = solutions.first().map(|moves| Example {
        setup: setup.clone(),
        moves: moves.clone(),
    });
    Ok(Findings {
        queues: 1,
        solved: example.is_some().into(),
        lines: None,
        obstacle: None,
        example,
        all: arguments.all.then_some(solutions),
    })
}
