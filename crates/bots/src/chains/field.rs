//! A field as planes of bits, and the chain that it sets off.

use tilefall_rules::{Grid, Tile};

use crate::simd::{Isa, LANES, Vector, Words, dispatch};

/// The letters of the puyos, in the order of their planes.
const PUYOS: &str = "RGBYPO";
/// The first vector has four colours, and the second has purple and nuisance.
pub(super) const PLANES_PER_VECTOR: usize = 4;
pub(super) const PURPLE: usize = 4;
const NUISANCE: usize = 5;
pub(super) const COLUMNS: usize = 8;

/// Each plane's words in its vector.
pub(super) const PLANES: [Words; PLANES_PER_VECTOR] = [plane(0), plane(1), plane(2), plane(3)];
pub(super) const PURPLE_PLANE: Words = plane(PURPLE % PLANES_PER_VECTOR);
pub(super) const NUISANCE_PLANE: Words = plane(NUISANCE % PLANES_PER_VECTOR);

const fn plane(index: usize) -> Words {
    let mut words = [0; LANES];
    let mut column = 0;
    while column < COLUMNS {
        words[index * COLUMNS + column] = !0;
        column += 1;
    }
    Words(words)
}

/// The puyos in each column.
pub(super) type Heights = [u8; COLUMNS];

/// The index of a tile's plane, from 0 to 5. Whatever has no colour is nuisance, which is last.
pub fn puyo_of(tile: Tile) -> usize {
    PUYOS.find(tile.letter()).unwrap_or(NUISANCE)
}

/// The tile of a plane.
pub fn tile_of(puyo: usize) -> Option<Tile> {
    Tile::new(PUYOS.chars().nth(puyo)?)
}

/// A settled field of at most 8 columns and 15 rows.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Field([Words; 2]);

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
        let mut field = Self::default();
        let mut heights = [0; COLUMNS];
        for (pos, tile) in board.filled() {
            let x = pos.x as usize;
            field.put(x, heights[x], puyo_of(tile));
            heights[x] += 1;
        }
        field
    }

    pub(super) fn put(&mut self, x: usize, y: u8, puyo: usize) {
        let vector = &mut self.0[puyo / PLANES_PER_VECTOR];
        vector.0[puyo % PLANES_PER_VECTOR * COLUMNS + x] |= 1 << y;
    }

    /// Two words for each of the six planes.
    #[inline(always)]
    pub(super) fn words(&self) -> [u64; 12] {
        let mut words = [0; 12];
        words[..8].copy_from_slice(&self.0[0].fours());
        words[8..].copy_from_slice(&self.0[1].fours()[..4]);
        words
    }
}

/// A field in registers.
#[derive(Clone, Copy)]
pub(super) struct LoadedField<I> {
    /// Red, green, blue and yellow.
    pub(super) four: Vector<I>,
    /// Purple and nuisance.
    pub(super) others: Vector<I>,
    /// The rows in which puyos join.
    pub(super) shown: Vector<I>,
    /// Most fields have no purple, and many no nuisance either, so that work on those is skipped.
    pub(super) has_purple: bool,
    pub(super) has_others: bool,
}

/// The cells next to some cells.
#[inline(always)]
fn around<I: Isa>(cells: Vector<I>) -> Vector<I> {
    (cells << 1) | (cells >> 1) | cells.words_before() | cells.words_after()
}

/// The puyos that have at least so many neighbours of their colour.
pub(super) struct Joints<I> {
    pub(super) two: Vector<I>,
    three: Vector<I>,
}

#[inline(always)]
pub(super) fn joints<I: Isa>(puyos: Vector<I>) -> Joints<I> {
    let left = puyos.words_before();
    let right = puyos.words_after();
    let below = puyos << 1;
    let above = puyos >> 1;
    let both_vertical = below & above;
    let both_horizontal = left & right;
    let either_vertical = below | above;
    let either_horizontal = left | right;
    let two = both_vertical | both_horizontal | (either_vertical & either_horizontal);
    let three = (both_vertical & either_horizontal) | (both_horizontal & either_vertical);
    Joints {
        two: two & puyos,
        three: three & puyos,
    }
}

/// The groups of four or more. Each has a puyo with three neighbours, or two adjacent with two.
#[inline(always)]
pub(super) fn groups<I: Isa>(puyos: Vector<I>) -> Vector<I> {
    let Joints { two, three } = joints(puyos);
    let seeds = three | (two & around(two));
    (seeds | around(seeds)) & puyos
}

#[inline(always)]
pub(super) fn count<I: Isa>(cells: Vector<I>) -> u32 {
    let fours = cells.store().fours();
    fours.iter().map(|four| four.count_ones()).sum()
}

impl<I: Isa> LoadedField<I> {
    #[inline(always)]
    pub(super) fn new(field: &Field, rows: u8) -> Self {
        let others = Vector::load(&field.0[1]);
        Self {
            four: Vector::load(&field.0[0]),
            others,
            shown: Vector::splat((1 << rows) - 1),
            has_purple: (others & Vector::load(&PURPLE_PLANE)).any(),
            has_others: others.any(),
        }
    }

    #[inline(always)]
    pub(super) fn store(self) -> Field {
        Field([self.four.store(), self.others.store()])
    }

    /// The filled cells, in every plane.
    #[inline(always)]
    pub(super) fn filled(self) -> Vector<I> {
        (self.four | self.others).merge_planes()
    }

    #[inline(always)]
    pub(super) fn heights(self) -> Heights {
        let counts = self.filled().count_ones().store();
        let mut heights = [0; COLUMNS];
        for (height, count) in heights.iter_mut().zip(counts.0) {
            *height = count as u8;
        }
        heights
    }

    /// Takes away each column's lowest cell of `gone`, and lets what is above it come down. Returns
    /// where the rest of `gone` then is.
    #[inline(always)]
    fn sink(&mut self, gone: Vector<I>) -> Vector<I> {
        let from_lowest_up = gone | (Vector::splat(0) - gone);
        self.four = from_lowest_up.select(self.four >> 1, self.four);
        self.others = from_lowest_up.select(self.others >> 1, self.others);
        from_lowest_up & (gone >> 1)
    }

    /// Runs the chain. Its points are counted only if it is `SCORED`.
    #[inline(always)]
    pub(super) fn resolve<const SCORED: bool>(&mut self) -> Chain {
        let mut chain = Chain::default();
        while self.pop::<SCORED>(&mut chain) {}
        chain
    }

    /// Runs one more step of a chain, and returns whether there was one.
    #[inline(always)]
    pub(super) fn pop<const SCORED: bool>(&mut self, chain: &mut Chain) -> bool {
        let popped = groups(self.four & self.shown);
        let mut purple = Vector::splat(0);
        if self.has_purple {
            purple = groups(self.others & self.shown & Vector::load(&PURPLE_PLANE));
        }
        if !(popped | purple).any() {
            return false;
        }
        let mut gone = (popped | purple).merge_planes();
        chain.steps += 1;
        if SCORED {
            chain.points += points(chain.steps, gone, popped, purple);
        }
        if self.has_others {
            let nuisance = self.others & self.shown & Vector::load(&NUISANCE_PLANE);
            gone = gone | (around(gone) & nuisance.merge_planes());
        }
        // A column seldom loses more than three puyos, so a test after every third is seldom
        // mispredicted.
        loop {
            for _ in 0..3 {
                gone = self.sink(gone);
            }
            if !gone.any() {
                return true;
            }
        }
    }
}

/// By the size of a group. The last is also for any larger one.
const GROUP_BONUS: [u32; 12] = [0, 0, 0, 0, 0, 2, 3, 4, 5, 6, 7, 10];
/// By the number of colours that pop at once.
const COLOUR_BONUS: [u32; 6] = [0, 0, 3, 6, 12, 24];
/// Fewer popped puyos than this are a single group.
const TWO_GROUPS: u32 = 8;
const POINTS_PER_PUYO: u32 = 10;
const GREATEST_MULTIPLIER: u32 = 999;

/// The points of one step. `all` has its puyos in every plane; `popped` and `purple` have them by
/// colour.
#[inline(always)]
fn points<I: Isa>(step: u32, all: Vector<I>, popped: Vector<I>, purple: Vector<I>) -> u32 {
    let chain_power = if step < 4 {
        8 * (step - 1)
    } else {
        32 * (step - 3)
    };
    let all = all.store().fours();
    let puyos = all[0].count_ones() + all[1].count_ones();
    let bonus = if puyos < TWO_GROUPS {
        GROUP_BONUS[puyos as usize]
    } else {
        let popped = popped.store().fours();
        let purple = purple.store().fours();
        let planes = [
            [popped[0], popped[1]],
            [popped[2], popped[3]],
            [popped[4], popped[5]],
            [popped[6], popped[7]],
            [purple[0], purple[1]],
        ];
        let mut group_bonus = 0;
        let mut colours = 0;
        for [low, high] in planes {
            let size = low.count_ones() + high.count_ones();
            colours += usize::from(size > 0);
            group_bonus += if size < TWO_GROUPS {
                GROUP_BONUS[size as usize]
            } else {
                split_bonus((u128::from(high) << 64) | u128::from(low))
            };
        }
        group_bonus + COLOUR_BONUS[colours]
    };
    POINTS_PER_PUYO * puyos * (chain_power + bonus).clamp(1, GREATEST_MULTIPLIER)
}

/// The group bonus of one colour's popped puyos, which may be several groups.
#[inline(always)]
fn split_bonus(mut puyos: u128) -> u32 {
    let mut bonus = 0;
    while puyos.count_ones() >= TWO_GROUPS {
        // This is a flood fill from the lowest bit. A column is 16 bits.
        let mut group = puyos & puyos.wrapping_neg();
        let mut before = 0;
        while group != before {
            before = group;
            group = (group | (group << 1) | (group >> 1) | (group << 16) | (group >> 16)) & puyos;
        }
        bonus += GROUP_BONUS[(group.count_ones() as usize).min(GROUP_BONUS.len() - 1)];
        puyos ^= group;
    }
    bonus + GROUP_BONUS[puyos.count_ones() as usize]
}

dispatch! {
    /// Runs the chain of each field, of so many shown rows. `on_result` gets the chain, and the
    /// field that it leaves.
    pub fn resolve_all(fields: &[Field], rows: u8, on_result: impl FnMut(Chain, Field)) = resolve_on;
}

#[inline(always)]
fn resolve_on<I: Isa>(fields: &[Field], rows: u8, mut on_result: impl FnMut(Chain, Field)) {
    for field in fields {
        let mut loaded = LoadedField::<I>::new(field, rows);
        let chain = loaded.resolve::<true>();
        on_result(chain, loaded.store());
    }
}
