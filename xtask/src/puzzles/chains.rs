//! Chains puzzles: a field that a bot has built, and pairs that are drawn until some suit it.

use tilefall_bots::Chance;
use tilefall_rules::{GameKind, Grid, Pos, Rules, Tile};

use super::collection::{Collection, Quota};
use super::games::positions;
use super::proof::{Candidate, theme};

const GAME: GameKind = GameKind::Chains;
const QUOTAS: [Quota; 5] = [
    Quota {
        theme: "n-chain",
        by_moves: &[45, 125, 110],
    },
    Quota {
        theme: "extend",
        by_moves: &[0, 90, 130],
    },
    Quota {
        theme: "colours-at-once",
        by_moves: &[20, 90, 80],
    },
    Quota {
        theme: "counter",
        by_moves: &[0, 90, 90],
    },
    Quota {
        theme: "all-clear",
        by_moves: &[10, 60, 90, 20],
    },
];
/// How many queues are tried on a field.
const DRAWS: usize = 4;
/// A higher field leaves no room to think in.
const MOST_ROWS: i32 = 10;
/// A fuller field is hardly ever cleared by a few pairs.
const MOST_PUYOS_TO_CLEAR: usize = 20;

pub(super) fn collect(chance: &mut Chance) -> anyhow::Result<Collection> {
    let mut collection = Collection::new(&QUOTAS);
    let themes = ["n-chain", "extend", "colours-at-once", "counter"];
    while collection.wants_any_of(&themes) {
        let level = 10 + chance.below(9);
        for visible in positions(GAME, "practice", level, 24, chance)?
            .iter()
            .skip(6)
            .step_by(2)
        {
            offer_field(
                themes[chance.below(themes.len())],
                &visible.board,
                &mut collection,
                chance,
            )?;
        }
    }
    while collection.wants_any_of(&["all-clear"]) {
        for visible in positions(GAME, "practice", 12, MOST_PUYOS_TO_CLEAR / 2, chance)?
            .iter()
            .skip(3)
        {
            offer_field("all-clear", &visible.board, &mut collection, chance)?;
        }
    }
    Ok(collection)
}

fn offer_field(
    name: &str,
    field: &Grid<Tile>,
    collection: &mut Collection,
    chance: &mut Chance,
) -> anyhow::Result<()> {
    let lengths = collection.wanted_moves(theme(name));
    let is_high = field.filled().any(|(pos, _)| pos.y >= MOST_ROWS);
    if lengths.is_empty() || field.is_empty() || is_high || collection.has_twin(field, GAME) {
        return Ok(());
    }
    let mut board = field.clone();
    if name == "counter" {
        drop_nuisance(&mut board, chance)?;
    }
    let colours = Rules::standard(GAME, "practice")?.dealt_tiles();
    for _ in 0..DRAWS {
        let moves = lengths[chance.below(lengths.len())];
        let mut queue = if name == "all-clear" {
            lacking_puyos(&board, &colours)
        } else {
            Vec::new()
        };
        if queue.len() > 2 * moves {
            continue;
        }
        queue.resize_with(2 * moves, || colours[chance.below(4)]);
        for index in 0..queue.len() {
            queue.swap(index, chance.below(index + 1));
        }
        let candidate = Candidate {
            theme: theme(name),
            board: board.clone(),
            queue,
            moves,
        };
        if collection.offer(&candidate, count_for(&candidate)?)? {
            break;
        }
    }
    Ok(())
}

/// The most that a candidate allows, if that is enough for its theme.
fn count_for(candidate: &Candidate) -> anyhow::Result<Option<u32>> {
    let least_chain = 2 + candidate.moves as u32 / 2;
    let first_pair_alone = Candidate {
        queue: candidate.queue[..2].to_vec(),
        ..candidate.clone()
    };
    match candidate.theme.name {
        "all-clear" => Ok(Some(0)),
        "colours-at-once" => candidate.highest((2 + candidate.moves as u32 / 3)..=4),
        "counter" => candidate.highest([12, 18, 30, 48, 60, 90, 120, 180, 240, 360]),
        // The player has to let a chain go by that the first pair could fire.
        "extend" => match first_pair_alone.highest(2..=19)? {
            Some(ready) => candidate.highest(ready + 2..=19),
            None => Ok(None),
        },
        _ if candidate.moves > 1 && first_pair_alone.highest([2])?.is_some() => Ok(None),
        _ => candidate.highest(least_chain..=19),
    }
}

/// What each colour of a field lacks of a group of four.
fn lacking_puyos(field: &Grid<Tile>, colours: &[Tile]) -> Vec<Tile> {
    let mut lacking = Vec::new();
    for &colour in colours {
        let count = field.filled().filter(|&(_, tile)| tile == colour).count();
        if count > 0 {
            lacking.extend(std::iter::repeat_n(colour, 4_usize.saturating_sub(count)));
        }
    }
    lacking
}

/// A small attack has already landed: one nuisance puyo on about half of the columns.
fn drop_nuisance(field: &mut Grid<Tile>, chance: &mut Chance) -> anyhow::Result<()> {
    for x in 0..field.width() {
        let top = (0..field.height())
            .map(|y| Pos::new(x, y))
            .find(|&pos| field.is_free(pos));
        if let Some(top) = top
            && chance.below(2) == 0
        {
            field.set(top, Tile::new('O'))?;
        }
    }
    Ok(())
}
