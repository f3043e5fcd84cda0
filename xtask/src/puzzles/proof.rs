//! Proves a position to be a puzzle, and estimates how hard it is.

use tilefall_coach::{Effort, Puzzle, Theme, solve, solve_all};
use tilefall_rules::{GameKind, Grid, RecordedGame, Replay, Setup, Start, Status, Tile};

use super::games::make_move;

/// A position with more solutions than this asks nothing of the player.
const MOST_SOLUTIONS: usize = 4;
/// A position whose search is larger is passed over.
const MOST_NODES: u64 = 100_000;
/// The bots that try each puzzle. They do not know its goal, so one that solves it shows that the
/// natural moves do.
const BOT_LEVELS: [usize; 3] = [4, 10, 16];

/// A position that may make a puzzle.
#[derive(Clone)]
pub(super) struct Candidate {
    pub(super) theme: &'static Theme,
    pub(super) board: Grid<Tile>,
    pub(super) queue: Vec<Tile>,
    /// The moves that its shortest solution is to have.
    pub(super) moves: usize,
}

pub(super) fn theme(name: &str) -> &'static Theme {
    Theme::named(name).expect("the generator names only themes that exist")
}

impl Candidate {
    fn queue_text(&self) -> String {
        self.queue.iter().map(|tile| tile.letter()).collect()
    }

    fn setup(&self, count: u32) -> anyhow::Result<Setup> {
        let mut start = Start::default();
        start.board = Some(self.theme.game.board_text(&self.board));
        start.queue = self.queue_text();
        Ok(Setup::new(self.theme.rules(count, self.moves)?, "").with_start(start)?)
    }

    /// The highest of some rising counts that its goal can be solved with.
    pub(super) fn highest(
        &self,
        counts: impl IntoIterator<Item = u32>,
    ) -> anyhow::Result<Option<u32>> {
        let mut highest = None;
        for count in counts {
            let solution = solve(
                &Replay::new(self.setup(count)?),
                &mut Effort::of(MOST_NODES),
            );
            if !matches!(solution, Ok(Some(_))) {
                break;
            }
            highest = Some(count);
        }
        Ok(highest)
    }

    /// The puzzle that asks for a count, if that has few solutions and none with fewer moves.
    pub(super) fn prove(&self, count: u32) -> anyhow::Result<Option<Puzzle>> {
        let setup = self.setup(count)?;
        let mut effort = Effort::of(MOST_NODES);
        let Ok(solutions) = solve_all(&Replay::new(setup.clone()), MOST_SOLUTIONS + 1, &mut effort)
        else {
            return Ok(None);
        };
        let shortest = solutions.iter().min_by_key(|moves| moves.len());
        let Some(solution) = shortest.filter(|moves| moves.len() == self.moves) else {
            return Ok(None);
        };
        if solutions.len() > MOST_SOLUTIONS {
            return Ok(None);
        }
        let board = self.theme.game.board_text(&self.board);
        let queue = self.queue_text();
        Ok(Some(Puzzle {
            id: id_of(self.theme, count, &board, &queue),
            theme: self.theme,
            rating: self.rating(&setup, count, effort.spent() / solutions.len() as u64)?,
            count,
            board,
            queue,
            solution: solution.clone(),
        }))
    }

    /// No player's results went into these weights. docs/learning.md says so.
    fn rating(&self, setup: &Setup, count: u32, nodes_a_solution: u64) -> anyhow::Result<u16> {
        let mut rating =
            450.0 + 170.0 * self.moves as f64 + 50.0 * (1.0 + nodes_a_solution as f64).log2();
        // A long chain is harder to read.
        if matches!(self.theme.name, "n-chain" | "extend") {
            rating += 25.0 * f64::from(count);
        }
        for level in BOT_LEVELS {
            let mut game = RecordedGame::new(setup.clone());
            while make_move(&mut game, level)? {}
            if game.game().progress().status == Status::Won {
                rating -= 100.0;
            }
        }
        Ok((rating / 10.0).round() as u16 * 10)
    }
}

/// The game's initial and a hash (FNV-1a), so that a player's progress outlasts a new collection.
fn id_of(theme: &Theme, count: u32, board: &[String], queue: &str) -> String {
    let text = format!("{} {count} {} {queue}", theme.name, board.join("/"));
    let mut hash: u32 = 0x811c_9dc5;
    for byte in text.bytes() {
        hash = (hash ^ u32::from(byte)).wrapping_mul(0x0100_0193);
    }
    let initial = GameKind::name(theme.game).chars().next().unwrap_or('p');
    format!("{initial}{:07x}", hash >> 4)
}
