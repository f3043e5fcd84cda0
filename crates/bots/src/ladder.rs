//! What each level sees, spends and gets wrong. Each table has levels 1 to 10 on its first line,
//! and 11 to 20 on its second.

use crate::level::PerLevel;

/// The levels of one game.
pub(crate) struct Ladder {
    /// The previewed tiles that the bot looks at.
    pub(crate) sight: PerLevel<usize>,
    /// The nodes that it spends on a move.
    pub(crate) nodes: PerLevel<u64>,
    /// How often in a hundred moves it slips, and takes one of the next best moves.
    pub(crate) slips: PerLevel<usize>,
    /// Its own pace, in hundredths of a move a second.
    pub(crate) pace: PerLevel<u16>,
    /// The most that it reaches of any pace, where the game's own delays hold it back.
    pub(crate) fastest: Option<PerLevel<u16>>,
    /// For each mode of a match.
    pub(crate) attack: &'static [MeasuredAttack],
}

/// The attack that each level makes. docs/performance.md has the method.
pub(crate) struct MeasuredAttack {
    pub(crate) mode: &'static str,
    pub(crate) in_100_moves: PerLevel<u16>,
}

#[rustfmt::skip]
pub(crate) static BLOCKS: Ladder = Ladder {
    sight: PerLevel([
        0, 0, 1, 1, 1, 1, 1, 1, 1, 1,
        2, 2, 2, 2, 3, 3, 4, 4, 5, 7,
    ]),
    nodes: PerLevel([
        100, 100, 1_000, 1_000, 1_000, 1_000, 1_000, 2_000, 2_000, 2_000,
        3_000, 4_000, 6_000, 8_000, 15_000, 25_000, 50_000, 100_000, 220_000, 500_000,
    ]),
    slips: PerLevel([
        10, 6, 22, 17, 13, 10, 7, 6, 5, 3,
        5, 3, 2, 1, 2, 1, 1, 0, 0, 0,
    ]),
    pace: PerLevel([
        30, 40, 50, 60, 70, 80, 90, 100, 110, 125,
        140, 160, 180, 200, 220, 235, 250, 265, 280, 303,
    ]),
    fastest: None,
    attack: &[
        MeasuredAttack { mode: "versus", in_100_moves: PerLevel([
            16, 16, 17, 17, 15, 16, 20, 25, 29, 34,
            38, 46, 53, 53, 63, 62, 72, 84, 87, 88,
        ]) },
        MeasuredAttack { mode: "league", in_100_moves: PerLevel([
            33, 27, 49, 61, 53, 55, 44, 74, 74, 63,
            76, 76, 73, 75, 84, 84, 91, 96, 102, 102,
        ]) },
    ],
};

/// How far a Blocks bot has come from simple stacking to the weights that attack, in percent.
#[rustfmt::skip]
pub(crate) const BLOCKS_TECHNIQUE: PerLevel<i32> = PerLevel([
    0, 20, 0, 20, 40, 50, 62, 66, 70, 80,
    75, 80, 90, 100, 100, 100, 100, 100, 100, 100,
]);

#[rustfmt::skip]
pub(crate) static CHAINS: Ladder = Ladder {
    sight: PerLevel([
        0, 0, 0, 0, 1, 1, 2, 2, 2, 2,
        2, 2, 4, 4, 4, 4, 4, 14, 14, 14,
    ]),
    nodes: PerLevel([
        500, 500, 500, 700, 900, 1_100, 1_400, 1_700, 2_000, 2_700,
        3_600, 5_000, 6_500, 9_000, 12_000, 19_000, 30_000, 48_000, 75_000, 120_000,
    ]),
    slips: PerLevel([
        60, 50, 42, 30, 16, 14, 12, 11, 9, 7,
        6, 5, 4, 3, 2, 2, 1, 1, 0, 0,
    ]),
    // At the last level, landing and popping are all that hold it back.
    pace: PerLevel([
        35, 40, 45, 50, 55, 60, 65, 70, 75, 80,
        90, 100, 110, 120, 130, 140, 155, 170, 190, 500,
    ]),
    fastest: Some(PerLevel([
        91, 86, 87, 89, 91, 91, 92, 90, 88, 91,
        91, 92, 92, 94, 91, 95, 93, 92, 95, 93,
    ])),
    attack: &[
        MeasuredAttack { mode: "versus", in_100_moves: PerLevel([
            196, 120, 153, 257, 322, 421, 371, 448, 466, 616,
            764, 787, 1063, 1066, 1563, 1540, 1991, 2057, 2279, 2655,
        ]) },
    ],
};

/// The points of the chain that a Chains bot builds in a match: from about 2 steps to 11.
#[rustfmt::skip]
pub(crate) const CHAINS_AMBITION: PerLevel<u32> = PerLevel([
    200, 250, 300, 500, 900, 1_100, 1_400, 1_700, 2_200, 3_000,
    4_000, 5_500, 7_500, 10_000, 13_000, 17_000, 22_000, 28_000, 36_000, 45_000,
]);

/// How many pairs ahead a Chains bot searches each imagined future.
#[rustfmt::skip]
pub(crate) const CHAINS_HORIZON: PerLevel<usize> = PerLevel([
    3, 4, 4, 5, 5, 6, 7, 7, 8, 9,
    9, 10, 11, 11, 12, 13, 14, 14, 15, 16,
]);

#[rustfmt::skip]
pub(crate) static LINES: Ladder = Ladder {
    sight: PerLevel([
        0, 0, 0, 0, 1, 1, 1, 2, 2, 2,
        3, 3, 14, 14, 14, 14, 14, 14, 14, 14,
    ]),
    nodes: PerLevel([
        1, 1, 1, 1, 1, 1, 1, 1, 1, 1,
        1, 1, 1, 1, 1, 1, 600, 1_000, 1_800, 4_000,
    ]),
    slips: PerLevel([
        100, 97, 93, 88, 74, 67, 61, 54, 47, 40,
        33, 26, 20, 13, 6, 1, 4, 2, 1, 0,
    ]),
    pace: PerLevel([
        60, 63, 67, 70, 72, 75, 78, 80, 83, 88,
        92, 96, 100, 105, 111, 117, 123, 130, 136, 143,
    ]),
    fastest: None,
    attack: &[],
};
