//! The pieces of a set of rules, as tables for the kernels.

use std::collections::BTreeSet;

use tilefall_rules::blocks::{self, Mover};
use tilefall_rules::{Cell, GameKind, Pos, Rules, Spin, Tile, Turn};

use crate::Unsupported;
use crate::unsupported::Need;

/// The farthest that a turn may move a piece's corner. A word has this many bits to spare.
pub(super) const FARTHEST_KICK: usize = 5;
/// The index of SRS's fifth test, which makes any T-spin by a quarter turn a full one.
const FIFTH_TEST: usize = 4;

/// The largest well that the kernels take: its columns, its shown rows, and all its rows.
const MAX_COLUMNS: u16 = 10;
const MAX_SHOWN_ROWS: u16 = 30;
const MAX_ROWS: i32 = 50;

/// The rows of a T as it spawns, from the bottom.
const T_ROWS: [u16; 4] = [0b111, 0b010, 0, 0];

/// Columns from the left and rows from the bottom.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Offset {
    pub(super) x: u8,
    pub(super) y: u8,
}

impl Offset {
    fn of(pos: Pos) -> Self {
        Self {
            x: pos.x as u8,
            y: pos.y as u8,
        }
    }
}

/// How far one test of a turn moves the piece's corner.
#[derive(Clone, Copy, Debug)]
pub(super) struct Kick {
    /// [`FARTHEST_KICK`] less the columns that it moves right, which is never negative.
    pub(super) shift: u32,
    pub(super) up: isize,
    pub(super) makes_full_spin: bool,
}

/// A turn to another facing.
#[derive(Clone, Debug)]
pub(super) struct Turning {
    pub(super) to: usize,
    /// The first is the turn in place.
    pub(super) tests: Vec<Kick>,
    /// The rows by which its tests raise the corner, each number once.
    rises: Vec<isize>,
}

/// A piece at one facing, placed by the bottom left corner of its bounding box.
#[derive(Clone, Debug, Default)]
pub(super) struct Facing {
    pub(super) cells: [Offset; 4],
    pub(super) rows: [u16; 4],
    /// The same rows in one word, with the bottom one in its lowest bits.
    pub(super) packed_rows: u64,
    pub(super) height: u8,
    /// The columns where it is between the walls.
    pub(super) inside: u16,
    /// The first facing that has the same cells.
    pub(super) alike: usize,
    pub(super) turns: Vec<Turning>,
}

#[derive(Clone, Debug)]
pub(super) struct Piece {
    pub(super) name: Tile,
    pub(super) facings: Vec<Facing>,
    /// Where its corner starts on an empty board.
    pub(super) spawn: Offset,
    /// Whether it has come down a row to get there.
    pub(super) steps_down: bool,
    /// The most rows by which a turn lowers its corner.
    pub(super) deepest_kick: usize,
    /// Whether it is a T that can score spins.
    pub(super) has_t_spins: bool,
    /// Whether it scores a mini spin in any place where it cannot move.
    pub(super) has_all_spins: bool,
}

/// A piece at rest.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Place {
    pub(super) piece: u8,
    pub(super) facing: u8,
    pub(super) x: u8,
    pub(super) y: u8,
    pub(super) spin: Option<Spin>,
}

/// How much of the rules' turning a search takes.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Turns {
    /// Quarter turns alone, and no spins, as published perft counts have it.
    Plain,
    /// Half turns and spins too, where the rules have them.
    All,
}

#[derive(Clone, Debug)]
pub(super) struct Kit {
    pub(super) pieces: Vec<Piece>,
    /// A full row.
    pub(super) full: u16,
}

/// The bottom left corner of some cells' bounding box.
fn corner(cells: &[Pos]) -> Pos {
    let left = cells.iter().map(|cell| cell.x).min().unwrap_or(0);
    let bottom = cells.iter().map(|cell| cell.y).min().unwrap_or(0);
    Pos::new(left, bottom)
}

impl Turning {
    /// Nothing, if the rules have a kick that goes too far.
    fn new(rules: &blocks::Rules, name: Tile, from: u8, turn: Turn) -> Option<Self> {
        let to = (from + turn as u8) % 4;
        let in_place = corner(rules.cells(name, to)) - corner(rules.cells(name, from));
        let kicks = rules.kicks(name, from, turn)?;
        let kicked = kicks.iter().map(|&kick| in_place + kick);
        let mut tests = Vec::new();
        for (index, step) in std::iter::once(in_place).chain(kicked).enumerate() {
            if step.x.abs().max(step.y.abs()) > FARTHEST_KICK as i32 {
                return None;
            }
            tests.push(Kick {
                shift: (FARTHEST_KICK as i32 - step.x) as u32,
                up: step.y as isize,
                makes_full_spin: index == FIFTH_TEST && turn != Turn::Half,
            });
        }
        let rises: BTreeSet<isize> = tests.iter().map(|kick| kick.up).collect();
        Some(Self {
            to: to.into(),
            tests,
            rises: rises.into_iter().collect(),
        })
    }

    /// The rows from which one of its tests lands in one of some rows. Each row is a bit.
    #[inline(always)]
    pub(super) fn sources(&self, rows: u64) -> u64 {
        let mut sources = 0;
        for &up in &self.rises {
            sources |= rows.rotate_right(up as u32);
        }
        sources
    }
}

impl Facing {
    /// The shape alone, with no turns yet. Nothing, unless it is four cells within four by four.
    fn new(cells: &[Pos], well_width: u16) -> Option<Self> {
        let corner = corner(cells);
        let cells = <[Pos; 4]>::try_from(cells).ok()?;
        let mut facing = Self {
            cells: cells.map(|cell| Offset::of(cell - corner)),
            ..Self::default()
        };
        let mut last_column = 0;
        for cell in facing.cells {
            if cell.x >= 4 || cell.y >= 4 {
                return None;
            }
            facing.rows[usize::from(cell.y)] |= 1 << cell.x;
            facing.packed_rows |= 1 << (16 * cell.y + cell.x);
            facing.height = facing.height.max(cell.y + 1);
            last_column = last_column.max(cell.x);
        }
        facing.inside = (1 << (well_width - u16::from(last_column))) - 1;
        Some(facing)
    }
}

impl Piece {
    /// Nothing, if the kernels cannot move such a piece.
    fn new(rules: &Rules, name: Tile, turns: Turns) -> Option<Self> {
        let blocks = rules.blocks()?;
        let board = rules.empty_board();
        let mover = Mover::new(blocks, &board);
        let spawn_cells: Vec<Pos> = mover.cells(mover.spawn(name)?).collect();
        let can_turn = blocks.kicks(name, 0, Turn::Clockwise).is_some();
        let facing_count = if can_turn { 4 } else { 1 };

        let mut facings: Vec<Facing> = Vec::new();
        for index in 0..facing_count {
            let mut facing = Facing::new(blocks.cells(name, index), rules.width())?;
            let earlier_alike = facings.iter().position(|other| other.rows == facing.rows);
            facing.alike = earlier_alike.unwrap_or(index.into());
            if can_turn {
                for turn in [Turn::Clockwise, Turn::Anticlockwise] {
                    facing.turns.push(Turning::new(blocks, name, index, turn)?);
                }
            }
            // The bot can do without a half turn that the kernels cannot make.
            if turns == Turns::All && blocks.has_half_turn() {
                let half_turn = Turning::new(blocks, name, index, Turn::Half);
                facing.turns.extend(half_turn);
            }
            facings.push(facing);
        }
        let turnings = facings.iter().flat_map(|facing| &facing.turns);
        let kicks = turnings.flat_map(|turning| &turning.tests);
        let lowest = kicks.map(|kick| kick.up).fold(0, isize::min);
        let has_spins = turns == Turns::All && blocks.has_spins() && can_turn;
        Some(Self {
            name,
            spawn: Offset::of(corner(&spawn_cells)),
            steps_down: blocks.has_spawn_step(),
            deepest_kick: lowest.unsigned_abs(),
            has_t_spins: has_spins && facings[0].rows == T_ROWS,
            has_all_spins: has_spins && blocks.has_all_spins(),
            facings,
        })
    }
}

impl Kit {
    pub(super) fn new(rules: &Rules, turns: Turns) -> Result<Self, Unsupported> {
        let lacks = |need| Unsupported::new(GameKind::Blocks, need);
        if rules.width() > MAX_COLUMNS
            || rules.height() > MAX_SHOWN_ROWS
            || rules.empty_board().height() > MAX_ROWS
        {
            return Err(lacks(Need::SmallerWell));
        }
        let mut pieces = Vec::new();
        for name in rules.dealt_tiles() {
            pieces.push(Piece::new(rules, name, turns).ok_or(lacks(Need::Tetrominoes))?);
        }
        Ok(Self {
            pieces,
            full: (1 << rules.width()) - 1,
        })
    }

    pub(super) fn index(&self, name: Tile) -> Option<u8> {
        let index = self.pieces.iter().position(|piece| piece.name == name)?;
        Some(index as u8)
    }

    #[inline(always)]
    pub(super) fn piece(&self, index: u8) -> &Piece {
        &self.pieces[usize::from(index)]
    }

    #[inline(always)]
    pub(super) fn facing(&self, place: Place) -> &Facing {
        &self.piece(place.piece).facings[usize::from(place.facing)]
    }

    pub(super) fn cells(&self, place: Place) -> Vec<Cell> {
        let name = self.piece(place.piece).name;
        let cell = |offset: Offset| {
            let pos = Pos::new((place.x + offset.x).into(), (place.y + offset.y).into());
            (pos, name)
        };
        self.facing(place).cells.map(cell).into()
    }
}
