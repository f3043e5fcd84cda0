//! Links to puyop, ishikawapuyo and the Puyo Nexus simulator.

use super::packed::{self, PUYOS, WIDTH, digit, digits, puyo, unsupported};
use super::{Page, Placement, Position, Step};
use crate::chains::{Goal, Measure, Puyos};
use crate::{GameKind, Grid, ReadError, Tile};

/// Nothing, if the text is a link to none of them.
pub(super) fn read(text: &str) -> Option<Result<Position, ReadError>> {
    let lower = text.to_ascii_lowercase();
    let after = |mark: &str| Some(&text[lower.find(mark)? + mark.len()..]);
    let data = |rest: &str| {
        rest.split(['#', '&', '?', '/'])
            .next()
            .unwrap_or_default()
            .to_owned()
    };
    if let Some(rest) = after("puyop.com/s/") {
        Some(puyop(&data(rest)))
    } else if let Some(rest) = after("/simu/") {
        Some(ishikawa(&data(
            rest.split_once('?').map_or("", |(_, query)| query),
        )))
    } else {
        after("/chainsim").map(nexus)
    }
}

fn position(board: Grid<Tile>, steps: Vec<Step>, goal: Option<Goal>) -> Position {
    let pairs = steps.iter().filter_map(|step| match step {
        Step::Pair { colours, .. } => Some(*colours),
        Step::Drop(_) => None,
    });
    let page = Page {
        queue: pairs.flatten().collect(),
        ..Page::new(board)
    };
    Position {
        steps,
        goal,
        ..Position::new(GameKind::Chains, page)
    }
}

fn read_steps(text: &str, step: fn(u8, u8) -> Option<Step>) -> Result<Vec<Step>, ReadError> {
    let read = |(index, two): (usize, &[u8])| match *two {
        [first, second] => step(first, second)
            .ok_or_else(|| ReadError::new(format!("move {} is no pair or place", index + 1))),
        _ => Err(ReadError::new(
            "the link is cut short in the middle of a move",
        )),
    };
    digits(text)?.chunks(2).enumerate().map(read).collect()
}

fn pair(axis: u8, child: u8, placement: Option<Placement>) -> Option<Step> {
    let colour = |index| puyo(index).filter(|&tile| tile != Tile::NUISANCE);
    let colours = [colour(axis)?, colour(child)?];
    let is_inside = placement.is_none_or(|at| usize::from(at.column) < WIDTH && at.facing < 4);
    is_inside.then_some(Step::Pair { colours, placement })
}

fn puyop(data: &str) -> Result<Position, ReadError> {
    let (field, moves) = data.split_once('_').unwrap_or((data, ""));
    let steps = read_steps(moves, |colours, place| {
        let column = (place / 8).checked_sub(1);
        pair(
            colours / 5,
            colours % 5,
            column.map(|column| Placement {
                column,
                facing: place / 2 % 4,
            }),
        )
    });
    Ok(position(packed::read_field(field)?, steps?, None))
}

pub(super) fn write_puyop(page: &Page, steps: &[Step]) -> Result<String, ReadError> {
    let mut link = format!(
        "https://www.puyop.com/s/{}",
        packed::write_field(&page.board)?
    );
    if page.queue.len() >= 2 {
        link.push('_');
    }
    for (index, pair) in page.queue.as_chunks::<2>().0.iter().enumerate() {
        let place = match steps.get(index) {
            Some(Step::Drop(_)) => {
                return Err(ReadError::new(
                    "a puyop link cannot hold a drop of nuisance",
                ));
            }
            Some(Step::Pair { colours, placement }) if colours == pair => *placement,
            _ => None,
        };
        let [axis, child] = pair.map(|tile| PUYOS[..5].find(tile.letter()).unwrap_or(0));
        let place = place.map_or(0, |at| 8 * (at.column + 1) + 2 * at.facing);
        link.extend([digit(5 * axis + child), digit(place.into())]);
    }
    Ok(link)
}

fn ishikawa(data: &str) -> Result<Position, ReadError> {
    let mut parts = data.split('_').chain([""; 4]);
    let [field, steps, _, goal] = std::array::from_fn(|_| parts.next().unwrap_or_default());
    let steps = read_steps(steps, |first, second| {
        if first % 12 == 10 {
            let column = |x: usize| first / 12 + (second >> (WIDTH - 1 - x) & 1);
            return Some(Step::Drop((0..WIDTH).map(column).collect()));
        }
        let place = (second % 2 == 0).then_some(Placement {
            column: second % 12 / 2,
            facing: second / 12,
        });
        pair(first % 12 / 2, first / 12, place)
    });
    let goal = (!goal.is_empty()).then(|| {
        read_goal(goal).ok_or_else(|| ReadError::new(format!("`{goal:.9}` is no puzzle's goal")))
    });
    Ok(position(
        packed::read_field(field)?,
        steps?,
        goal.transpose()?,
    ))
}

fn read_goal(text: &str) -> Option<Goal> {
    let [kind, colour, count] = digits(text).ok()?[..] else {
        return None;
    };
    // Each kind's next digit means "or more".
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

fn nexus(rest: &str) -> Result<Position, ReadError> {
    if rest.starts_with("/chain/") {
        return Err(ReadError::new(
            "this short link is only a key in Puyo Nexus's database, and cannot be read offline. \
             Copy the board as text, or use a link with `chain=` in it",
        ));
    }
    let query = rest
        .split('#')
        .next()
        .and_then(|rest| rest.split_once('?'))
        .map_or("", |q| q.1);
    let (size, cells): (Vec<&str>, _) = match query.strip_prefix('?') {
        Some(old) => match old.strip_prefix('(').and_then(|old| old.split_once(')')) {
            Some((size, cells)) => (size.split(',').collect(), Some(cells)),
            None => (Vec::new(), Some(old)),
        },
        None => {
            let value = |key: &str| query.split('&').find_map(|part| part.strip_prefix(key));
            (
                ["w=", "h=", "hr="]
                    .map(|key| value(key).unwrap_or_default())
                    .into(),
                value("chain="),
            )
        }
    };
    let number = |index: usize, range: std::ops::RangeInclusive<u16>, usual| {
        size.get(index)
            .and_then(|n| n.parse().ok())
            .filter(|n| range.contains(n))
            .unwrap_or(usual)
    };
    let (width, height) = (number(0, 3..=16, 6), number(1, 6..=26, 12));
    crate::read::check_range("w", width, crate::limits::BOARD_SIDE)?;
    let cell = |c: char| match "0475681".find(c) {
        Some(number) => Ok(number as u8),
        None => Err(match c.to_ascii_uppercase() {
            '3' => unsupported("iron"),
            '2' => unsupported("block"),
            'A' => unsupported("hard"),
            'B' => unsupported("point"),
            'C' => unsupported("sun"),
            _ => ReadError::new(format!("`{c}` cannot be part of this link")),
        }),
    };
    let cells = cells.ok_or_else(|| ReadError::new("the link has no `chain=`"))?;
    let cells = cells.chars().map(cell).collect::<Result<Vec<_>, _>>()?;
    let read = packed::fill(Grid::new(width, height + number(2, 1..=2, 1) + 1), &cells)?;
    let mut board = Grid::new(width, height + 2);
    read.filled()
        .for_each(|(pos, tile)| _ = board.put(pos, Some(tile)));
    Ok(position(board, Vec::new(), None))
}
