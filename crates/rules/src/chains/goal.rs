//! What solves a puzzle.

use std::collections::BTreeSet;

use serde::{Deserialize, Serialize};

use crate::{Grid, Pop, Tile};

/// The `[goal]` table of a rules file. Unless it says otherwise, all puyos count, and the count must
/// be met exactly.
///
/// ```
/// use tilefall_rules::chains::Puyos;
/// use tilefall_rules::{GameKind, Rules};
///
/// let practice = Rules::standard(GameKind::Chains, "practice")?;
/// let rules = practice.with_toml("goal = { measure = 'chain', count = 2 }")?;
/// let goal = rules.chains().unwrap().goal().unwrap();
/// assert_eq!(goal.of, Puyos::All);
/// assert!(!goal.or_more);
/// # Ok::<(), tilefall_rules::ReadError>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub struct Goal {
    /// What is counted.
    pub measure: Measure,
    /// Which puyos count.
    #[serde(default)]
    pub of: Puyos,
    /// The number to reach.
    pub count: u32,
    /// Whether more than that solves it too.
    #[serde(default)]
    pub or_more: bool,
}

/// What a goal counts.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
pub enum Measure {
    /// None of the puyos is left.
    Clear,
    /// Colours popped in the whole game.
    Colours,
    /// Puyos popped in the whole game.
    Puyos,
    /// The steps of one chain.
    Chain,
    /// The steps of a chain that leaves none of the puyos.
    ChainAndClear,
    /// Colours in one step.
    ColoursAtOnce,
    /// Puyos in one step.
    PuyosAtOnce,
    /// Groups in one step.
    GroupsAtOnce,
    /// Puyos in one group.
    GroupSize,
    /// So many nuisance puyos are announced from the start. The points of pops must offset them.
    Counter,
}

/// The puyos that a goal is about.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
pub enum Puyos {
    /// Every one, nuisance included.
    #[default]
    All,
    /// All but nuisance.
    Coloured,
    /// One colour, or nuisance.
    #[serde(untagged)]
    Only(Tile),
}

impl Puyos {
    /// Whether a puyo is one of them.
    pub fn include(self, tile: Tile) -> bool {
        match self {
            Self::All => true,
            Self::Coloured => tile != Tile::NUISANCE,
            Self::Only(only) => tile == only,
        }
    }
}

/// Follows a game's pops on behalf of its goal.
#[derive(Clone, Debug)]
pub(super) struct Attempt {
    goal: Goal,
    /// The colours popped so far.
    colours: BTreeSet<Tile>,
    /// How many of the goal's puyos have popped so far.
    puyos: usize,
    /// Whether some step has met a goal that is about one step.
    step_met: bool,
    /// The points of all pops so far, and those that offset one nuisance puyo.
    points: u64,
    target_points: u16,
}

impl Attempt {
    pub(super) fn new(goal: Goal, target_points: u16) -> Self {
        Self {
            goal,
            colours: BTreeSet::new(),
            puyos: 0,
            step_met: false,
            points: 0,
            target_points,
        }
    }

    fn meets(&self, count: usize) -> bool {
        let wanted = self.goal.count as usize;
        count == wanted || (self.goal.or_more && count > wanted)
    }

    pub(super) fn record(&mut self, pop: &Pop) {
        let counts = |tile: Tile| self.goal.of.include(tile);
        let puyos = pop.cells.iter().filter(|&&(_, tile)| counts(tile)).count();
        let mut groups = pop.groups.iter().filter(|&&(colour, _)| counts(colour));
        let colours: BTreeSet<Tile> = pop.groups.iter().map(|&(colour, _)| colour).collect();
        self.step_met |= match self.goal.measure {
            Measure::ColoursAtOnce => self.meets(colours.len()),
            Measure::PuyosAtOnce => self.meets(puyos),
            Measure::GroupsAtOnce => self.meets(groups.count()),
            Measure::GroupSize => groups.any(|&(_, size)| self.meets(size as usize)),
            Measure::Clear
            | Measure::Colours
            | Measure::Puyos
            | Measure::Chain
            | Measure::ChainAndClear
            | Measure::Counter => false,
        };
        self.puyos += puyos;
        self.points += pop.points;
        self.colours.extend(colours);
    }

    /// Whether a move whose chain had so many steps, and left this field, has solved it.
    pub(super) fn is_solved(&self, chain: u32, field: &Grid<Tile>) -> bool {
        if chain == 0 {
            return false;
        }
        let is_clear = || !field.filled().any(|(_, tile)| self.goal.of.include(tile));
        match self.goal.measure {
            Measure::Clear => is_clear(),
            Measure::Colours => self.meets(self.colours.len()),
            Measure::Puyos => self.meets(self.puyos),
            Measure::Counter => {
                self.points / u64::from(self.target_points) >= self.goal.count.into()
            }
            Measure::Chain => self.meets(chain as usize),
            Measure::ChainAndClear => self.meets(chain as usize) && is_clear(),
            Measure::ColoursAtOnce
            | Measure::PuyosAtOnce
            | Measure::GroupsAtOnce
            | Measure::GroupSize => self.step_met,
        }
    }
}
