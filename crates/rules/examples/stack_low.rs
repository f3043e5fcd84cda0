//! A small Blocks player that uses only this crate. It prints its game as a replay.
//!
//! ```sh
//! cargo run --package tilefall-rules --example stack_low | tilefall verify -
//! ```

use std::error::Error;

use tilefall_rules::{GameKind, Grid, Millis, Placement, Pos, RecordedGame, Rules, Setup, Tile};

const PIECES: u32 = 40;
const TIME_PER_PIECE: Millis = Millis(500);
/// A cell over a hole is as bad as one that is this many rows higher.
const HOLE_COST: i32 = 20;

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

fn best_placement(game: &RecordedGame) -> Option<Placement> {
    game.placements().into_iter().min_by_key(|placement| {
        match game.after(placement, &mut |_, _| {}) {
            Ok(trial) => cost(&trial.visible().board),
            Err(_) => i32::MAX,
        }
    })
}

fn main() -> Result<(), Box<dyn Error>> {
    let rules = Rules::standard(GameKind::Blocks, "practice")?;
    let mut game = RecordedGame::new(Setup::new(rules, "42"));
    for _ in 0..PIECES {
        game.wait(TIME_PER_PIECE, &mut |_, _| {});
        let placement = best_placement(&game).ok_or("the game is over")?;
        game.play(&placement, &mut |_, _| {})?;
    }
    println!("{}", game.into_replay().to_json());
    Ok(())
}
