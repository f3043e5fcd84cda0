//! A small Blocks player that uses only this crate. It prints its game as a replay.
//!
//! ```sh
//! cargo run --package tilefall-rules --example stack_low | tilefall verify -
//! ```

use std::error::Error;

use tilefall_rules::{GameKind, Grid, Input, Millis, Pos, Replay, Rules, Setup, Side, Tile, Turn};

const PIECES: u64 = 40;
const MILLIS_PER_PIECE: u64 = 500;
/// A cell over a hole is as bad as one that is this many rows higher.
const HOLE_COST: i32 = 20;

/// A game with one more piece played, and how bad that left its board.
struct Trial {
    replay: Replay,
    cost: i32,
}

/// Every way to turn a piece, slide it from the left wall and drop it.
fn plans() -> Vec<Vec<Input>> {
    let mut plans = Vec::new();
    for turns in 0..4 {
        for steps in 0..10 {
            let mut plan = vec![Input::Turn(Turn::Clockwise); turns];
            plan.extend([Input::Step(Side::Left); 5]);
            plan.extend(vec![Input::Step(Side::Right); steps]);
            plan.push(Input::HardDrop);
            plans.push(plan);
        }
    }
    plans
}

/// High cells are bad, and those over a hole are worse.
fn cost(board: &Grid<Tile>) -> i32 {
    let mut cost = 0;
    for (pos, _) in board.filled() {
        cost += pos.y;
        if board.is_free(pos + Pos::DOWN) {
            cost += HOLE_COST;
        }
    }
    cost
}

fn try_plan(mut replay: Replay, plan: &[Input], at: Millis) -> Result<Trial, Box<dyn Error>> {
    for &input in plan {
        replay.push(at, input);
    }
    let game = replay.run(&mut |_, _| {})?;
    let cost = cost(&game.visible().board);
    Ok(Trial { replay, cost })
}

fn main() -> Result<(), Box<dyn Error>> {
    let rules = Rules::standard(GameKind::Blocks, "practice")?;
    let mut replay = Replay::new(Setup::new(rules, "42"));
    for piece in 0..PIECES {
        let now = Millis(MILLIS_PER_PIECE * piece);
        let mut trials = Vec::new();
        for plan in plans() {
            trials.push(try_plan(replay.clone(), &plan, now)?);
        }
        let best = trials.into_iter().min_by_key(|trial| trial.cost);
        replay = best.ok_or("there is no plan")?.replay;
    }
    replay.claim(&replay.verify()?);
    println!("{}", replay.to_json());
    Ok(())
}
