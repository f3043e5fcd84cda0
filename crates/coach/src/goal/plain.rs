//! The search of last resort, by the rules themselves. It is slow, and takes any puzzle.

use tilefall_bots::Move;
use tilefall_rules::{Placement, RecordedGame, Status};

use crate::memo::Key;
use crate::playing::Situation;
use crate::search::{Child, Model, Next, OnSolution, Search};
use crate::{Effort, SolveError};

struct Plain {
    /// No move is made once the game has had this many, as its pieces are not known.
    last_move: u32,
}

pub(super) fn search(
    situation: &Situation,
    effort: &mut Effort<'_>,
    on_solution: &mut OnSolution<'_>,
) -> Result<(), SolveError> {
    let game = situation.game.replay().setup().rules().game();
    let known_moves = situation.known_tiles().len() / game.info().tiles_per_move;
    let last_move = if game.is_real_time() {
        situation.visible.progress.moves + known_moves as u32
    } else {
        u32::MAX
    };
    Search::new(Plain { last_move }).run(&situation.game, effort, on_solution)
}

impl Model for Plain {
    type State = RecordedGame;
    type Step = Move;

    const COST: u64 = 1000;

    fn expand(&mut self, game: &RecordedGame, children: &mut Vec<Child<Self>>) {
        for placement in game.placements() {
            let mut after = game.clone();
            if after.play(&placement, &mut |_, _| {}).is_err() {
                continue;
            }
            let step = match placement {
                Placement::Lock { cells, spin } => Move::Place(cells, spin),
                Placement::Ball { from, to } => Move::Ball(from, to),
                _ => continue,
            };
            let progress = after.game().progress();
            match progress.status {
                Status::Won => children.push(Child {
                    step,
                    next: Next::Won,
                }),
                Status::Playing if progress.moves < self.last_move => children.push(Child {
                    step,
                    next: Next::State(after),
                }),
                _ => {}
            }
        }
    }

    fn key(&self, _: &RecordedGame) -> Option<Key> {
        None
    }

    fn move_of(&self, step: &Move) -> Move {
        step.clone()
    }
}
