//! A small Blocks player that uses only this crate. It prints its game as a replay.
//!
//! ```sh
//! cargo run --package tilefall-rules --example stack_low | tilefall verify -
//! ```

use std::error::Error;

use tilefall_rules::{GameKind, Grid, Input, Millis, Pos, Replay, Rules, Setup, Side, Tile, Turn};

/// Every way to turn a piece, slide it from the left wall and drop it.
fn plans() -> impl Iterator<Item = Vec<Input>> {
    (0..4).flat_map(|turns| {
        (0..10).map(move |steps| {
            let mut plan = vec![Input::Turn(Turn::Clockwise); turns];
            plan.extend([Input::Step(Side::Left); 5]);
            plan.extend(vec![Input::Step(Side::Right); steps]);
            plan.push(Input::HardDrop);
            plan
        })
    })
}

/// High cells are bad, and those over a hole are worse.
fn cost(board: &Grid<Tile>) -> i32 {
    board
        .filled()
        .map(|(pos, _)| pos.y + 20 * i32::from(board.is_free(pos + Pos::DOWN)))
        .sum()
}

fn main() -> Result<(), Box<dyn Error>> {
    let mut replay = Replay::new(Setup::new(
        Rules::standard(GameKind::Blocks, "practice")?,
        "42",
    ));
    for piece in 0..40 {
        let mut trials = Vec::new();
        for plan in plans() {
            let mut trial = replay.clone();
            plan.into_iter()
                .for_each(|input| trial.push(Millis(500 * piece), input));
            trials.push((cost(&trial.run(&mut |_, _| {})?.visible().board), trial));
        }
        replay = trials
            .into_iter()
            .min_by_key(|(cost, _)| *cost)
            .ok_or("no plan")?
            .1;
    }
    replay.claim(&replay.verify()?);
    println!("{}", replay.to_json());
    Ok(())
}
