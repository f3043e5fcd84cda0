//! Links to puyop, ishikawapuyo, pndsng and the Puyo Nexus simulator.

use super::packed::{self, PUYOS, WIDTH, digit, digits, puyo};
use super::pasted::{Form, after_each};
use super::{Page, Placement, Position, Step, nexus, pndsng, queue_of};
use crate::chains::{Goal, Measure, Puyos};
use crate::{GameKind, Grid, ReadError, Tile};

/// puyop writes a pair as two colours in this base.
const PUYOP_COLOURS: u8 = 5;
/// puyop writes a placement as this times the column, from 1, plus twice the facing.
const PUYOP_COLUMN: u8 = 8;
/// ishikawapuyo packs two values in a digit: this times one, plus twice the other.
const ISHIKAWA_BASE: u8 = 12;
/// In place of an axis's colour, this says that nuisance falls.
const ISHIKAWA_DROP: u8 = 10;

pub(super) const PUYOP: Form = Form {
    find: |text| after_each(text, "puyop.com/s/"),
    punctuation: "_=[].-~",
    closers: "_[].-~",
    checks_its_length: false,
    read: read_puyop,
};

pub(super) const ISHIKAWA: Form = Form {
    find: |text| after_each(text, "/simu/p"),
    punctuation: "?_=[].-~",
    closers: "?_[].-~",
    checks_its_length: false,
    read: |page| read_ishikawa(query_of(page)),
};

pub(super) const NEXUS: Form = Form {
    find: |text| after_each(text, "/chainsim"),
    punctuation: "/?&=(),._",
    closers: "?(),._",
    checks_its_length: false,
    read: |page| Ok(position(nexus::read(page)?, Vec::new(), None)),
};

pub(super) const PNDSNG: Form = Form {
    find: |text| after_each(text, "pndsng.com/puyo/"),
    punctuation: "?.",
    closers: "?.",
    checks_its_length: true,
    read: |page| Ok(position(pndsng::read(query_of(page))?, Vec::new(), None)),
};

/// The query of a page such as `pn.html?QUERY`.
fn query_of(page: &str) -> &str {
    page.split('?').nth(1).unwrap_or("")
}

fn position(board: Grid<Tile>, steps: Vec<Step>, goal: Option<Goal>) -> Position {
    let mut page = Page::new(board);
    page.queue = queue_of(&steps);
    Position {
        steps,
        goal,
        ..Position::new(GameKind::Chains, page)
    }
}

/// Reads two digits for each step.
fn read_steps(text: &str, read_step: fn(u8, u8) -> Option<Step>) -> Result<Vec<Step>, ReadError> {
    let mut steps = Vec::new();
    for chunk in digits(text)?.chunks(2) {
        let [first, second] = *chunk else {
            return Err(ReadError::new(
                "the link is cut short in the middle of a move",
            ));
        };
        let Some(step) = read_step(first, second) else {
            let number = steps.len() + 1;
            return Err(ReadError::new(format!("move {number} is no pair or place")));
        };
        steps.push(step);
    }
    Ok(steps)
}

fn pair(axis: u8, child: u8, placement: Option<Placement>) -> Option<Step> {
    let colour = |index| puyo(index).filter(|&tile| tile != Tile::NUISANCE);
    let colours = [colour(axis)?, colour(child)?];
    let is_inside = placement.is_none_or(|at| usize::from(at.column) < WIDTH && at.facing < 4);
    is_inside.then_some(Step::Pair { colours, placement })
}

fn read_puyop(data: &str) -> Result<Position, ReadError> {
    let (field, moves) = data.split_once('_').unwrap_or((data, ""));
    let board = packed::read_field(field)?;
    let steps = read_steps(moves, read_puyop_step)?;
    Ok(position(board, steps, None))
}

fn read_puyop_step(colours: u8, place: u8) -> Option<Step> {
    let column = (place / PUYOP_COLUMN).checked_sub(1);
    let facing = place % PUYOP_COLUMN / 2;
    let placement = column.map(|column| Placement { column, facing });
    pair(colours / PUYOP_COLOURS, colours % PUYOP_COLOURS, placement)
}

pub(super) fn write_puyop(page: &Page, steps: &[Step]) -> Result<String, ReadError> {
    let field = packed::write_field(&page.board)?;
    let mut link = format!("https://www.puyop.com/s/{field}");
    let (pairs, _odd_puyo) = page.queue.as_chunks::<2>();
    if !pairs.is_empty() {
        link.push('_');
    }
    let colour_count = usize::from(PUYOP_COLOURS);
    for (index, pair) in pairs.iter().enumerate() {
        let placement = match steps.get(index) {
            Some(Step::Drop(_)) => {
                return Err(ReadError::new(
                    "a puyop link cannot hold a drop of nuisance",
                ));
            }
            Some(Step::Pair { colours, placement }) if colours == pair => *placement,
            _ => None,
        };
        let [axis, child] = pair.map(|tile| PUYOS[..colour_count].find(tile.letter()).unwrap_or(0));
        let place = placement.map_or(0, |at| PUYOP_COLUMN * (at.column + 1) + 2 * at.facing);
        link.push(digit(colour_count * axis + child));
        link.push(digit(place.into()));
    }
    Ok(link)
}

fn read_ishikawa(data: &str) -> Result<Position, ReadError> {
    let mut parts = data.split('_');
    let [field, moves, _, goal] = std::array::from_fn(|_| parts.next().unwrap_or(""));
    let board = packed::read_field(field)?;
    let steps = read_steps(moves, read_ishikawa_step)?;
    if goal.is_empty() {
        return Ok(position(board, steps, None));
    }
    let Some(goal) = read_goal(goal) else {
        return Err(ReadError::new(format!("`{goal:.9}` is no puzzle's goal")));
    };
    Ok(position(board, steps, Some(goal)))
}

fn read_ishikawa_step(first: u8, second: u8) -> Option<Step> {
    if first % ISHIKAWA_BASE == ISHIKAWA_DROP {
        // So many full rows fall, and one puyo more on each column whose bit is set.
        let full_rows = first / ISHIKAWA_BASE;
        let count = |x: usize| full_rows + ((second >> (WIDTH - 1 - x)) & 1);
        return Some(Step::Drop((0..WIDTH).map(count).collect()));
    }
    let is_placed = second.is_multiple_of(2);
    let placement = is_placed.then_some(Placement {
        column: second % ISHIKAWA_BASE / 2,
        facing: second / ISHIKAWA_BASE,
    });
    pair(first % ISHIKAWA_BASE / 2, first / ISHIKAWA_BASE, placement)
}

fn read_goal(text: &str) -> Option<Goal> {
    // Some links have a fourth digit, which is no part of the goal.
    let ([kind, colour, count] | [kind, colour, count, _]) = digits(text).ok()?[..] else {
        return None;
    };
    // Each measure has an even digit, and the odd one after it means "or more".
    let measure = match digit((kind / 2 * 2).into()) {
        '2' => Measure::Clear,
        'a' => Measure::Colours,
        'c' => Measure::Puyos,
        'u' => Measure::Chain,
        'w' => Measure::ChainAndClear,
        'E' => Measure::ColoursAtOnce,
        'G' => Measure::PuyosAtOnce,
        'I' => Measure::GroupsAtOnce,
        'Q' => Measure::GroupSize,
        _ => return None,
    };
    let of = match colour {
        0 => Puyos::All,
        7 => Puyos::Coloured,
        _ => Puyos::Only(puyo(colour - 1)?),
    };
    Some(Goal {
        measure,
        of,
        count: count.into(),
        or_more: kind % 2 == 1,
    })
}
