//! Blocks puzzles.

use tilefall_bots::{Chance, Move};
use tilefall_coach::review::after;
use tilefall_coach::{ClearSolver, Effort, Pattern, Steering};
use tilefall_rules::{GameKind, Grid, Position, Rules, Tile, Visible};

use super::collection::{Collection, Quota};
use super::games::positions;
use super::proof::{Candidate, theme};

const GAME: GameKind = GameKind::Blocks;
const QUOTAS: [Quota; 5] = [
    Quota {
        theme: "perfect-clear",
        by_moves: &[0, 25, 70, 85, 60],
    },
    Quota {
        theme: "t-spin",
        by_moves: &[25, 90, 95, 30],
    },
    Quota {
        theme: "downstack",
        by_moves: &[0, 110, 60],
    },
    Quota {
        theme: "combo",
        by_moves: &[0, 0, 110, 80, 40],
    },
    Quota {
        theme: "survive",
        by_moves: &[0, 60, 75, 45],
    },
];
/// A lower stack is in no danger.
const ROWS_IN_DANGER: u32 = 9;
/// Few queues clear with every piece, so this many are tried on a board.
const DRAWS: usize = 6;

pub(super) fn collect(chance: &mut Chance) -> anyhow::Result<Collection> {
    let mut collection = Collection::new(&QUOTAS);
    while collection.wants_any_of(&["perfect-clear"]) {
        offer_perfect_clear(&mut collection, chance)?;
    }
    while collection.wants_any_of(&["t-spin"]) {
        for visible in positions(GAME, "practice", 17, 100, chance)? {
            let mut pieces = Position::of_moment(GAME, &visible).pages()[0].clone();
            pieces.queue.splice(..0, pieces.hold);
            offer_position("t-spin", &visible, &pieces.queue, &mut collection)?;
        }
    }
    let themes = ["combo", "survive", "downstack"];
    while collection.wants_any_of(&themes) {
        let level = 5 + chance.below(8);
        for visible in positions(GAME, "dig", level, 50, chance)? {
            let name = themes[chance.below(themes.len())];
            let draws = if name == "downstack" { 1 } else { DRAWS };
            for _ in 0..draws {
                offer_position(name, &visible, &deal(chance)?, &mut collection)?;
            }
        }
    }
    Ok(collection)
}

/// A bag and four pieces of the next.
fn deal(chance: &mut Chance) -> anyhow::Result<Vec<Tile>> {
    let kinds: Vec<Tile> = "IOTSZJL".chars().filter_map(Tile::new).collect();
    Ok(Pattern::read("*p7,*p4", &kinds)?.queue(chance.word()))
}

fn stack_height(board: &Grid<Tile>) -> u32 {
    board
        .filled()
        .map(|(pos, _)| pos.y as u32 + 1)
        .max()
        .unwrap_or(0)
}

/// Asks for the most that a position from play allows, with as many pieces as the solution has.
fn offer_position(
    name: &str,
    visible: &Visible,
    pieces: &[Tile],
    collection: &mut Collection,
) -> anyhow::Result<()> {
    let height = stack_height(&visible.board);
    if (name == "survive" && height < ROWS_IN_DANGER) || collection.has_twin(&visible.board, GAME) {
        return Ok(());
    }
    for moves in collection.wanted_moves(theme(name)) {
        let candidate = Candidate {
            theme: theme(name),
            board: visible.board.clone(),
            queue: pieces[..moves].to_vec(),
            moves,
        };
        let count = match name {
            "t-spin" => candidate.highest(2..=3)?,
            "combo" => Some(moves as u32),
            // Enough garbage to push the stack two rows past the top of the well, or more.
            "survive" => candidate.highest(22 - height.min(20)..=30)?,
            _ => candidate.highest(2..=8)?,
        };
        if collection.offer(&candidate, count)? {
            break;
        }
    }
    Ok(())
}

/// Solves a random queue from the empty board, and asks for the last pieces of that.
fn offer_perfect_clear(collection: &mut Collection, chance: &mut Chance) -> anyhow::Result<()> {
    let rules = Rules::standard(GAME, "practice")?;
    let queue = deal(chance)?;
    let mut board = rules.empty_board();
    let mut solver = ClearSolver::new(&rules, &board, 4, Steering::Any)?;
    let Ok(Some(solution)) = solver.solution(&queue, &mut Effort::of(100_000)) else {
        return Ok(());
    };
    let lengths = collection.wanted_moves(theme("perfect-clear"));
    let moves = lengths[chance.below(lengths.len())];
    let mut left = queue;
    for made in &solution[..solution.len() - moves] {
        board = after(&rules, &board, made).board;
        if let Move::Place(cells, _) = made
            && let Some(index) = left.iter().position(|&piece| piece == cells[0].1)
        {
            left.remove(index);
        }
    }
    let candidate = Candidate {
        theme: theme("perfect-clear"),
        board,
        queue: left,
        moves,
    };
    collection.offer(&candidate, Some(0))?;
    Ok(())
}
