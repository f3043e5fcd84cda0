//! The pieces of a set of rules, as tables for the kernels.

use tilefall_rules::blocks::Mover;
use tilefall_rules::{Cell, GameKind, Pos, Rules, Spin, Tile, Turn};

use super::batch::Board;
use crate::Unsupported;

/// The farthest that a turn may move a piece's corner. A word has this many bits to spare.
pub(super) const FARTHEST_KICK: usize = 5;

/// A turn to another facing: each test moves the corner by columns and rows.
#[derive(Clone, Debug, Default)]
pub(super) struct Turning {
    pub(super) to: usize,
    /// Where there are fewer, the rest repeat the first, and so never apply.
    pub(super) tests: [(i8, i8); 5],
    /// A bit for each row that a test lands on, with [`FARTHEST_KICK`] for the piece's own.
    pub(super) rows: u64,
}

/// A piece at one facing, placed by the bottom left corner of its bounding box.
#[derive(Clone, Debug, Default)]
pub(super) struct Facing {
    pub(super) cells: [(u8, u8); 4],
    pub(super) rows: [u16; 4],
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
    /// Where it starts on an empty board, and whether it has come down a row to get there.
    pub(super) spawn: (u8, u8),
    pub(super) steps_down: bool,
    /// Whether it is a T that can score spins.
    pub(super) spins: bool,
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

#[derive(Clone, Debug)]
pub(super) struct Kit {
    pub(super) pieces: Vec<Piece>,
    /// A full row.
    pub(super) full: u16,
}

fn corner(cells: &[Pos]) -> Pos {
    let least = |of: fn(&Pos) -> i32| cells.iter().map(of).min().unwrap_or(0);
    Pos::new(least(|cell| cell.x), least(|cell| cell.y))
}

impl Piece {
    fn new(rules: &Rules, name: Tile) -> Option<Self> {
        let (blocks, board) = (rules.blocks()?, rules.empty_board());
        let mover = Mover::new(blocks, &board);
        let spawn = corner(&mover.cells(mover.spawn(name)?).collect::<Vec<_>>());
        let mut facings: Vec<Facing> = Vec::new();
        let turns = if blocks.kicks(name, 0, Turn::Clockwise).is_some() {
            4
        } else {
            1
        };
        for index in 0..turns {
            let (cells, mut facing) = (blocks.cells(name, index), Facing::default());
            let own = corner(cells);
            facing.cells = <[Pos; 4]>::try_from(cells)
                .ok()?
                .map(|c| ((c.x - own.x) as u8, (c.y - own.y) as u8));
            for (x, y) in facing.cells {
                *facing.rows.get_mut(usize::from(y)).filter(|_| x < 4)? |= 1 << x;
                facing.height = facing.height.max(y + 1);
            }
            let reach = facing.cells.iter().map(|cell| cell.0).max()?;
            facing.inside = (1 << (rules.width() - u16::from(reach))) - 1;
            facing.alike = facings
                .iter()
                .position(|f| f.rows == facing.rows)
                .unwrap_or(index.into());
            for turn in [Turn::Clockwise, Turn::Anticlockwise]
                .into_iter()
                .filter(|_| turns > 1)
            {
                let to = (index + turn as u8) % 4;
                let (mut turning, shift) =
                    (Turning::default(), corner(blocks.cells(name, to)) - own);
                let kicks = blocks
                    .kicks(name, index, turn)
                    .filter(|kicks| kicks.len() < 5)?;
                for slot in 0..5_usize {
                    let kick = slot
                        .checked_sub(1)
                        .and_then(|kick| kicks.get(kick))
                        .copied()
                        .unwrap_or_default();
                    let test = Some(shift + kick)
                        .filter(|t| t.x.abs().max(t.y.abs()) <= FARTHEST_KICK as i32)?;
                    turning.tests[slot] = (test.x as i8, test.y as i8);
                    turning.rows |= 1 << (test.y + FARTHEST_KICK as i32);
                }
                facing.turns.push(Turning {
                    to: to.into(),
                    ..turning
                });
            }
            facings.push(facing);
        }
        let spins = blocks.has_spins() && facings.len() == 4 && facings[0].rows == [7, 2, 0, 0];
        Some(Self {
            name,
            facings,
            spawn: (spawn.x as u8, spawn.y as u8),
            steps_down: blocks.has_spawn_step(),
            spins,
        })
    }
}

impl Kit {
    pub(super) fn new(rules: &Rules) -> Result<Self, Unsupported> {
        let game = GameKind::Blocks;
        let fits =
            rules.width() <= 10 && rules.height() <= 30 && rules.empty_board().height() <= 50;
        Unsupported::unless(fits, game, "a well of at most 10 columns and 30 rows")?;
        let names = rules.dealt_tiles();
        let pieces: Vec<_> = names
            .iter()
            .filter_map(|&name| Piece::new(rules, name))
            .collect();
        let needs = "pieces of four cells, with at most four kicks of up to three cells";
        Unsupported::unless(pieces.len() == names.len(), game, needs)?;
        Ok(Self {
            pieces,
            full: (1 << rules.width()) - 1,
        })
    }

    pub(super) fn index(&self, name: Tile) -> Option<u8> {
        self.pieces
            .iter()
            .position(|piece| piece.name == name)
            .map(|index| index as u8)
    }

    pub(super) fn facing(&self, place: Place) -> &Facing {
        &self.pieces[usize::from(place.piece)].facings[usize::from(place.facing)]
    }

    pub(super) fn cells(&self, place: Place) -> Vec<Cell> {
        let name = self.pieces[usize::from(place.piece)].name;
        let cell = |(x, y): (u8, u8)| (Pos::new((place.x + x).into(), (place.y + y).into()), name);
        self.facing(place).cells.map(cell).into()
    }
}

/// The three-corner rule, for a T that has turned into its place.
pub(super) fn spin(board: &Board, full: u16, place: Place, by_last_kick: bool) -> Option<Spin> {
    let (x, y) = (
        place.x + u8::from(place.facing != 1),
        place.y + u8::from(place.facing != 0),
    );
    // Bit 0 is the corner to the left of the centre, and bit 2 the one to its right.
    let corners = |row: u16| ((u32::from(row | !full) << 1 | 1) >> x) & 0b101;
    let upper = corners(board.rows[usize::from(y) + 1]);
    let lower = y
        .checked_sub(1)
        .map_or(0b101, |y| corners(board.rows[usize::from(y)]));
    let front = [
        upper == 0b101,
        upper & lower & 4 != 0,
        lower == 0b101,
        upper & lower & 1 != 0,
    ];
    let is_full = front[usize::from(place.facing)] || by_last_kick;
    (upper.count_ones() + lower.count_ones() >= 3).then_some(if is_full {
        Spin::Full
    } else {
        Spin::Mini
    })
}
