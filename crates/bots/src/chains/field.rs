//! A field as planes of bits, and the chain that it sets off.

use tilefall_rules::{Grid, Tile};

use crate::simd::{Isa, Vector, Words, dispatch};

/// By their planes. The first vector has four, and the second has purple and nuisance.
pub(super) const PUYOS: &str = "RGBYPO";
pub(super) const NUISANCE: usize = 5;
pub(super) const COLUMNS: usize = 8;

/// The words of one plane.
pub(super) const fn plane(index: usize) -> Words {
    let (mut words, mut column) = ([0; 32], 0);
    while column < COLUMNS {
        words[index * COLUMNS + column] = !0;
        column += 1;
    }
    Words(words)
}

/// A settled field of at most 8 columns and 15 rows.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Field(pub(super) [Words; 2]);

/// What a field set off, by Tsu's tables.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Chain {
    /// Its steps.
    pub steps: u32,
    /// Its points.
    pub points: u32,
}

impl Field {
    /// A board's puyos, fallen as far as they go.
    pub fn of(board: &Grid<Tile>) -> Self {
        let (mut field, mut heights) = (Self::default(), [0; COLUMNS]);
        for (pos, tile) in board.filled() {
            let x = pos.x as usize;
            field.put(x, heights[x], PUYOS.find(tile.letter()).unwrap_or(NUISANCE));
            heights[x] += 1;
        }
        field
    }

    pub(super) fn put(&mut self, x: usize, y: u8, puyo: usize) {
        self.0[puyo / 4].0[puyo % 4 * COLUMNS + x] |= 1 << y;
    }
}

/// A field in registers.
#[derive(Clone, Copy)]
pub(super) struct Live<I> {
    pub(super) four: Vector<I>,
    pub(super) others: Vector<I>,
    /// The rows in which puyos join.
    pub(super) shown: Vector<I>,
    /// Most fields have no purple, and many no nuisance either.
    pub(super) has_purple: bool,
    pub(super) has_others: bool,
}

#[inline(always)]
fn around<I: Isa>(cells: Vector<I>) -> Vector<I> {
    let (left, right) = cells.beside();
    (cells << 1) | (cells >> 1) | left | right
}

/// The puyos with two neighbours of their colour or more, and those with three or more.
#[inline(always)]
pub(super) fn joints<I: Isa>(puyos: Vector<I>) -> (Vector<I>, Vector<I>) {
    let ((left, right), below, above) = (puyos.beside(), puyos << 1, puyos >> 1);
    let (upright, level) = (below & above, left & right);
    let (either_up, either_side) = (below | above, left | right);
    let two = upright | level | (either_up & either_side);
    (
        two & puyos,
        ((upright & either_side) | (level & either_up)) & puyos,
    )
}

/// The groups of four or more. Each has a puyo with three neighbours, or two adjacent with two.
#[inline(always)]
pub(super) fn groups<I: Isa>(puyos: Vector<I>) -> Vector<I> {
    let (two, three) = joints(puyos);
    let seeds = three | (two & around(two));
    (seeds | around(seeds)) & puyos
}

#[inline(always)]
pub(super) fn count<I: Isa>(cells: Vector<I>) -> u32 {
    cells
        .store()
        .fours()
        .iter()
        .map(|four| four.count_ones())
        .sum()
}

impl<I: Isa> Live<I> {
    #[inline(always)]
    pub(super) fn new(field: &Field, rows: u8) -> Self {
        let (four, others) = (Vector::load(&field.0[0]), Vector::load(&field.0[1]));
        let has_purple = (others & Vector::load(&plane(0))).any();
        Self {
            four,
            others,
            shown: Vector::splat((1 << rows) - 1),
            has_purple,
            has_others: others.any(),
        }
    }

    #[inline(always)]
    pub(super) fn field(self) -> Field {
        Field([self.four.store(), self.others.store()])
    }

    /// Takes away each column's lowest cell of `gone`, and lets the rest come down.
    #[inline(always)]
    fn sink(&mut self, gone: Vector<I>) -> Vector<I> {
        let moves = gone | (Vector::splat(0) - gone);
        self.four = moves.select(self.four >> 1, self.four);
        self.others = moves.select(self.others >> 1, self.others);
        moves & (gone >> 1)
    }

    /// Runs the chain. Its points are counted only if it is `SCORED`.
    #[inline(always)]
    pub(super) fn resolve<const SCORED: bool>(&mut self) -> Chain {
        let mut chain = Chain::default();
        loop {
            let (popped, mut purple) = (groups(self.four & self.shown), Vector::splat(0));
            if self.has_purple {
                purple = groups(self.others & self.shown & Vector::load(&plane(0)));
            }
            if !(popped | purple).any() {
                return chain;
            }
            let mut gone = (popped | purple).fold();
            chain.steps += 1;
            if SCORED {
                chain.points += points(chain.steps, gone, popped, purple);
            }
            if self.has_others {
                let nuisance = (self.others & self.shown & Vector::load(&plane(1))).fold();
                gone = gone | (around(gone) & nuisance);
            }
            // A column seldom loses more than three, and so the test is seldom guessed wrongly.
            while {
                for _ in 0..3 {
                    gone = self.sink(gone);
                }
                gone.any()
            } {}
        }
    }
}

const GROUP_BONUS: [u32; 12] = [0, 0, 0, 0, 0, 2, 3, 4, 5, 6, 7, 10];
const COLOUR_BONUS: [u32; 6] = [0, 0, 3, 6, 12, 24];

#[inline(always)]
fn points<I: Isa>(step: u32, all: Vector<I>, popped: Vector<I>, purple: Vector<I>) -> u32 {
    let power = if step < 4 {
        8 * (step - 1)
    } else {
        32 * (step - 3)
    };
    let all = all.store().fours();
    let puyos = all[0].count_ones() + all[1].count_ones();
    let bonus = if puyos < 8 {
        GROUP_BONUS[puyos as usize]
    } else {
        let ([a, b, c, d, e, f, g, h], purple) = (popped.store().fours(), purple.store().fours());
        let (mut bonus, mut colours) = (0, 0);
        for (low, high) in [(a, b), (c, d), (e, f), (g, h), (purple[0], purple[1])] {
            let size = (low.count_ones() + high.count_ones()) as usize;
            colours += usize::from(size > 0);
            let plane = u128::from(high) << 64 | u128::from(low);
            bonus += if size < 8 {
                GROUP_BONUS[size]
            } else {
                split_bonus(plane)
            };
        }
        bonus + COLOUR_BONUS[colours]
    };
    10 * puyos * (power + bonus).clamp(1, 999)
}

/// The bonus of one colour's popped puyos, which may be several groups.
#[inline(always)]
fn split_bonus(mut puyos: u128) -> u32 {
    let mut bonus = 0;
    while puyos.count_ones() >= 8 {
        let (mut group, mut before) = (puyos & puyos.wrapping_neg(), 0);
        while group != before {
            before = group;
            group = (group | group << 1 | group >> 1 | group << 16 | group >> 16) & puyos;
        }
        bonus += GROUP_BONUS[group.count_ones().min(11) as usize];
        puyos ^= group;
    }
    bonus + GROUP_BONUS[puyos.count_ones() as usize]
}

dispatch! {
    /// Runs the chain of each field, of so many shown rows, and tells what it made and left.
    pub fn resolve_all(fields: &[Field], rows: u8, tell: impl FnMut(Chain, Field)) = resolve_on;
}

#[inline(always)]
fn resolve_on<I: Isa>(fields: &[Field], rows: u8, mut tell: impl FnMut(Chain, Field)) {
    for field in fields {
        let mut live = Live::<I>::new(field, rows);
        tell(live.resolve::<true>(), live.field());
    }
}
