//! Why a move was worse than another: a fact that is true of it or of its line, and not of the
//! better one.

use std::ops::RangeInclusive;

use serde::{Deserialize, Serialize};
use strum::{EnumDiscriminants, EnumIter, IntoStaticStr};
use tilefall_rules::{GameKind, Pos, Tile};

use super::Verdict;

/// A reason, with the cells that it is about.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Explanation {
    /// The reason.
    pub reason: Reason,
    /// On the board as it was before the move.
    pub cells: Vec<Pos>,
}

/// Why a move was worse than another. The fields are the variables of its sentence.
///
/// A `piece` is a move's number in the better line, from 1. `better` and `played` are one measure
/// of the two lines. A chain is *ready* if up to three puyos of one colour in one column fire it.
/// A *row* is five cells in a line that hold balls of one colour and no other.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, EnumDiscriminants)]
#[serde(tag = "code", rename_all = "kebab-case")]
#[strum_discriminants(
    name(ReasonKind),
    doc = "A [`Reason`] without its numbers.",
    derive(Hash, PartialOrd, Ord, EnumIter, strum::EnumString, IntoStaticStr),
    strum(serialize_all = "kebab-case")
)]
#[expect(missing_docs, reason = "each variant's comment names its fields")]
pub enum Reason {
    /// It fills the place where the next piece or pair enters.
    BlocksEntry,
    /// A puzzle could be solved before it, and cannot be after.
    LosesGoal,
    /// In a race, it took much longer than the player's usual time.
    Hesitates { took_ms: u64, usual_ms: u64 },
    /// In a race, it took more keys than the fewest.
    ExtraKeys { pressed: u32, fewest: u32 },

    /// It roofs over a well that is so many rows deep.
    CoversWell { depth: u32 },
    /// It covers so many empty cells, and not for a spin.
    LeavesHoles { holes: u32 },
    /// It adds cells over the highest hole.
    BuriesHole,
    /// A T could clear so many lines with a spin before it, and cannot after.
    SpoilsSlot { lines: u32 },
    /// The better line has a T-spin of so many lines, and this one has none so large, nor a slot.
    MissesSpin { lines: u32, piece: u32 },
    /// The better line has a quad, and this one has none.
    MissesQuad { piece: u32 },
    /// The better line has a perfect clear, and this one has none.
    MissesPerfectClear { piece: u32 },
    /// In a race, the better move clears so many rows, and this one none.
    DelaysClear { lines: u32 },
    /// It clears rows plainly, and so ends a B2B.
    BreaksBackToBack,
    /// It clears nothing, where that ends the game.
    BreaksCombo,
    /// It lets garbage rise, of which the better move cancels so many rows.
    TakesGarbage { rows: u32 },
    /// The rows of attack in so many pieces.
    LessAttack {
        pieces: u32,
        better: u32,
        played: u32,
    },
    /// The garbage rows that so many pieces clear.
    DigsLess {
        pieces: u32,
        better: u32,
        played: u32,
    },
    /// The holes after so many pieces.
    HolesAhead {
        pieces: u32,
        better: u32,
        played: u32,
    },
    /// The stack's height after so many pieces.
    StacksHigher {
        pieces: u32,
        better: u32,
        played: u32,
    },
    /// The better line ends with a slot for a T-spin of so many lines, and this one with none.
    NoSlot { pieces: u32, lines: u32 },
    /// It makes a second well, so many rows deep.
    MakesShaft { depth: u32 },
    /// The sum of the steps between neighbouring columns, after one move.
    RoughSurface { better: u32, played: u32 },

    /// It pops so many puyos that the better line's chain is made of. The pairs in sight then lead
    /// to a shorter one.
    PopsNeeded {
        colour: Tile,
        puyos: u32,
        better: u32,
        played: u32,
    },
    /// It fires a chain of so many steps, where a longer one was ready.
    FiresShort { fired: u32, had: u32 },
    /// It covers the place where the chain was to be fired, and leaves a shorter one.
    BuriesTrigger { had: u32, left: u32 },
    /// It gets between two steps of the chain, and leaves a shorter one.
    CutsChain { had: u32, left: u32 },
    /// Nuisance is coming, and the better move answers with a chain of so many steps.
    MissesCounter { steps: u32 },
    /// It builds on in a nearly full field, where the better line fires a chain of so many steps.
    FiresLate { steps: u32 },
    /// The longest chain that the pairs in sight can fire or get ready.
    ShorterChain { better: u32, played: u32 },
    /// It pops so many puyos in one or two steps, and the better move pops none.
    PopsEarly { puyos: u32 },
    /// It covers the last open side of a group that is no part of the chain.
    SealsGroup { colour: Tile, puyos: u32 },
    /// It leaves a column so many rows above its neighbour.
    BuildsTower { rows: u32 },
    /// How many puyos of their own colour the two halves touch.
    FewerLinks { better: u32, played: u32 },

    /// The better move clears so many balls, and this one fewer or none.
    MissesLine { balls: u32 },
    /// It takes a ball out of its colour's longest row, which had so many.
    BreaksRow { balls: u32 },
    /// It puts a ball into another colour's longest row, which has so many.
    BlocksRow { balls: u32 },
    /// A row lacked one ball, which could get there before it and cannot after.
    CutsOffFour,
    /// It parts so many free cells from the largest free area.
    WallsIn { cells: u32 },
    /// The balls in the row that the moved ball joins.
    ShorterRow { better: u32, played: u32 },
    /// The better move takes a stray ball out of a line of so many others.
    LeavesBlocker { balls: u32 },
    /// It leaves so many free cells walled in, which the better move joins to the rest.
    MissesOpening { cells: u32 },
}

/// What to practise against a fault.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Training {
    /// The id of a lesson.
    pub lesson: &'static str,
    /// The name of a puzzle theme, if one fits.
    pub theme: Option<&'static str>,
}

/// Faults that a game has in common with Blocks, and trains in its own way.
struct TrainingOverride {
    game: GameKind,
    kinds: &'static [ReasonKind],
    training: Training,
}

const TRAINING_OVERRIDES: [TrainingOverride; 3] = [
    TrainingOverride {
        game: GameKind::Chains,
        kinds: &[ReasonKind::BlocksEntry],
        training: Training {
            lesson: "chains-first",
            theme: Some("n-chain"),
        },
    },
    TrainingOverride {
        game: GameKind::Chains,
        kinds: &[ReasonKind::LosesGoal, ReasonKind::Hesitates],
        training: Training {
            lesson: "stairs",
            theme: Some("n-chain"),
        },
    },
    TrainingOverride {
        game: GameKind::Lines,
        kinds: &[ReasonKind::LosesGoal],
        training: Training {
            lesson: "lines-first",
            theme: Some("line"),
        },
    },
];

impl Reason {
    /// It without its numbers.
    pub fn kind(self) -> ReasonKind {
        self.into()
    }

    pub(super) fn at(self, cells: impl IntoIterator<Item = Pos>) -> Explanation {
        Explanation {
            reason: self,
            cells: cells.into_iter().collect(),
        }
    }

    /// The bot's loss, as it counts for a move with this reason. The bot mends a hole or a slot far
    /// more easily than a person.
    pub(super) fn weigh(self, loss: u32) -> u32 {
        match self {
            Self::LeavesHoles { .. } | Self::SpoilsSlot { .. } => loss * 3 / 2,
            _ => loss,
        }
    }

    /// The verdicts that a move with this reason can have. A gain that is still some
    /// moves away, or a matter of shape, makes no blunder.
    pub(super) fn verdicts(self) -> RangeInclusive<Verdict> {
        use ReasonKind::*;
        use Verdict::*;
        match self.kind() {
            BlocksEntry | BreaksCombo | LosesGoal => Blunder..=Blunder,
            CoversWell | PopsNeeded | FiresShort => Mistake..=Blunder,
            BreaksRow if self == (Self::BreaksRow { balls: 2 }) => Best..=Mistake,
            BreaksRow | MissesLine => Inaccuracy..=Blunder,
            LeavesHoles | SpoilsSlot | TakesGarbage | BuriesTrigger | CutsChain | MissesCounter
            | FiresLate | BlocksRow | CutsOffFour | WallsIn | Hesitates => Best..=Blunder,
            MissesPerfectClear if self == (Self::MissesPerfectClear { piece: 1 }) => Best..=Blunder,
            _ => Best..=Mistake,
        }
    }
}

impl ReasonKind {
    /// Its id, which stays the same from one release to the next.
    pub fn code(self) -> &'static str {
        self.into()
    }

    /// Whether it is about how a move was made, and not about which.
    pub fn is_about_pace(self) -> bool {
        matches!(self, Self::Hesitates | Self::ExtraKeys)
    }

    /// What trains a player of a game out of it.
    pub fn training(self, game: GameKind) -> Training {
        use ReasonKind::*;
        let is_here = |row: &&TrainingOverride| row.game == game && row.kinds.contains(&self);
        if let Some(row) = TRAINING_OVERRIDES.iter().find(is_here) {
            return row.training;
        }
        let train = |lesson, theme| Training { lesson, theme };
        match self {
            BlocksEntry | TakesGarbage | StacksHigher => train("downstacking", Some("survive")),
            BuriesHole | DigsLess => train("downstacking", Some("downstack")),
            ExtraKeys => train("finesse", None),
            Hesitates | LeavesHoles | HolesAhead | RoughSurface | MakesShaft => {
                train("flat-stacking", None)
            }
            CoversWell | MissesQuad | DelaysClear | BreaksBackToBack => train("stacking-9-0", None),
            SpoilsSlot | MissesSpin | NoSlot | LessAttack => train("t-spin-double", Some("t-spin")),
            MissesPerfectClear | LosesGoal => train("perfect-clear", Some("perfect-clear")),
            BreaksCombo => train("4-wide", Some("combo")),
            PopsNeeded | PopsEarly | FiresShort | FiresLate => train("stairs", Some("n-chain")),
            BuriesTrigger => train("second-floor", Some("extend")),
            CutsChain | ShorterChain => train("tails", Some("extend")),
            SealsGroup | BuildsTower | FewerLinks => train("gtr", None),
            MissesCounter => train("countering", Some("counter")),
            MissesLine => train("free-moves", Some("line")),
            BreaksRow | BlocksRow | ShorterRow => train("lines-first", Some("line")),
            CutsOffFour | WallsIn | LeavesBlocker | MissesOpening => train("open-paths", None),
        }
    }
}
