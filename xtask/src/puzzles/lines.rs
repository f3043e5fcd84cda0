//! Lines puzzles, from the games of bots that are weak enough to get a crowded board.

use tilefall_bots::Chance;
use tilefall_rules::GameKind;

use super::collection::{Collection, Quota};
use super::games::positions;
use super::proof::{Candidate, theme};

const GAME: GameKind = GameKind::Lines;
const QUOTAS: [Quota; 3] = [
    Quota {
        theme: "line",
        by_moves: &[20, 70, 8],
    },
    Quota {
        theme: "long-line",
        by_moves: &[5, 55, 12],
    },
    Quota {
        theme: "two-lines",
        by_moves: &[0, 50],
    },
];
/// On an emptier board, too many balls can go anywhere.
const LEAST_BALLS: usize = 28;

pub(super) fn collect(chance: &mut Chance) -> anyhow::Result<Collection> {
    let mut collection = Collection::new(&QUOTAS);
    let themes = ["two-lines", "long-line", "line"];
    while collection.wants_any_of(&themes) {
        let level = 4 + chance.below(8);
        for visible in positions(GAME, "classic", level, 150, chance)? {
            if visible.board.filled().count() < LEAST_BALLS {
                continue;
            }
            for name in themes {
                for moves in collection.wanted_moves(theme(name)) {
                    let candidate = Candidate {
                        theme: theme(name),
                        board: visible.board.clone(),
                        queue: Vec::new(),
                        moves,
                    };
                    let count = match name {
                        "line" => 5,
                        "long-line" => 6,
                        _ => 10,
                    };
                    collection.offer(&candidate, Some(count))?;
                }
            }
        }
    }
    Ok(collection)
}
