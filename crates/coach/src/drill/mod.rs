//! A position for the player to play, with whatever judges their moves in it.

mod blueprint;
mod form;
mod stacking;

use tilefall_bots::Move;
use tilefall_rules::{Cell, Pos, ReadError, RecordedGame, Replay, Setup, Status};

pub use self::blueprint::Blueprint;
pub(crate) use self::blueprint::{Shape, mirrored_cell};
pub(crate) use self::form::Form;
pub(crate) use self::stacking::Stacking;
use crate::goal::solve_from;
use crate::playing::Situation;
use crate::{Effort, SolveError, play_moves};

/// A drill is judged while the player waits, so a search in one ends after about 0.3 s.
const MOST_NODES: u64 = 400_000;
const NODES_OF_AN_EASY_WAY: u64 = 20_000;

/// One deal of a lesson's step, or a puzzle.
#[derive(Clone, Debug)]
pub struct Drill {
    pub(crate) setup: Setup,
    pub(crate) check: Check,
    /// The cells that the words are about.
    pub(crate) pointers: Vec<Pos>,
    /// A way through from the start, if one is known.
    pub(crate) solution: Option<Vec<Move>>,
}

#[derive(Clone, Debug)]
pub(crate) enum Check {
    Read,
    Goal {
        /// Whether the player is told as soon as the goal is out of reach.
        warns: bool,
    },
    Build {
        /// The shape as it is drawn, and then its mirror image if that is right too.
        shapes: Vec<Shape>,
        may_be_impossible: bool,
    },
    Form(Form),
    Follow {
        moves: Vec<Move>,
        counts_keys: bool,
    },
    Stack(Stacking),
}

/// What a drill asks of the player.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Aim {
    /// Only to look.
    Read,
    /// To reach the goal of its rules.
    Goal,
    /// To build a shape, in any order.
    Build,
    /// The same, or else to say that this bag cannot build it.
    BuildIfPossible,
    /// To build a form, in any colours.
    Form,
    /// To make the moves that are shown.
    Follow,
    /// The same, with the fewest keys.
    Finesse,
    /// To stack so many pieces cleanly.
    Stack(u32),
}

/// How a drill stands.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Outcome {
    /// It goes on.
    Open,
    /// The player has done it.
    Done,
    /// The player has gone wrong.
    Failed(Fault),
}

/// How a player has gone wrong.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Fault {
    /// No moves reach the goal any more.
    GoalLost,
    /// The game is over, short of the goal.
    GoalMissed,
    /// A piece is not where it belongs.
    WrongPlace,
    /// A piece is where it belongs, but the rest of the bag cannot finish the shape.
    WrongOrder,
    /// They have begun on a bag that cannot build the shape.
    Impossible,
    /// They have given up a bag that can.
    Possible,
    /// A piece took more keys than this many, which would have done.
    Finesse(u32),
    /// A piece has covered an empty cell.
    Hole,
    /// A piece is in the column that was to stay open.
    InWell,
    /// Two columns side by side differ too much in height.
    Cliff,
    /// A puyo does not have the colour that its cell needs.
    WrongColour,
    /// Puyos have popped before the form was whole.
    Popped,
}

/// Something that is drawn on the board to lead the player.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Mark {
    /// A cell that is to get this tile.
    Tile(Cell),
    /// A cell of a form, whose colour is still free. Those of one letter get the same.
    Letter(Pos, char),
    /// The next move.
    Move(Move),
}

/// What a drill makes of the moves so far.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Assessment {
    /// How it stands.
    pub outcome: Outcome,
    /// What is left to do.
    pub guide: Vec<Mark>,
    /// Where a shape can be built either way round: whether the player is building its mirror.
    pub is_mirrored: Option<bool>,
}

impl Assessment {
    fn of(outcome: Outcome, guide: Vec<Mark>) -> Self {
        Self {
            outcome,
            guide,
            is_mirrored: None,
        }
    }
}

impl Drill {
    /// The game that it is played in.
    pub fn setup(&self) -> &Setup {
        &self.setup
    }

    /// The cells that the words are about.
    pub fn pointers(&self) -> &[Pos] {
        &self.pointers
    }

    /// What it asks for.
    pub fn aim(&self) -> Aim {
        match &self.check {
            Check::Read => Aim::Read,
            Check::Goal { .. } => Aim::Goal,
            Check::Build {
                may_be_impossible: true,
                ..
            } => Aim::BuildIfPossible,
            Check::Build { .. } => Aim::Build,
            Check::Form(_) => Aim::Form,
            Check::Follow {
                counts_keys: true, ..
            } => Aim::Finesse,
            Check::Follow { .. } => Aim::Follow,
            Check::Stack(stacking) => Aim::Stack(stacking.pieces),
        }
    }

    /// The drill played right, for the player to watch. A bag that cannot build a shape has none.
    pub fn demonstration(&self) -> Option<Replay> {
        let start = RecordedGame::new(self.setup.clone());
        Some(play_moves(start, self.solution.as_ref()?)?.into_replay())
    }

    /// Takes the player's word that this bag cannot build the shape.
    pub fn judge_as_impossible(&self) -> Outcome {
        match self.solution {
            Some(_) => Outcome::Failed(Fault::Possible),
            None => Outcome::Done,
        }
    }

    /// Judges the moves of a game that began from its setup.
    pub fn assess(&self, replay: &Replay) -> Result<Assessment, ReadError> {
        let situation = Situation::of(replay)?;
        let mut assessment = match &self.check {
            Check::Read => Assessment::of(Outcome::Done, Vec::new()),
            Check::Goal { warns } => self.assess_goal(&situation, *warns),
            Check::Build { shapes, .. } => blueprint::assess(shapes, &situation),
            Check::Form(form) => form.assess(&situation),
            Check::Follow { moves, counts_keys } => {
                assess_following(moves, *counts_keys, &situation)
            }
            Check::Stack(stacking) => Assessment::of(stacking.outcome(&situation), Vec::new()),
        };
        if assessment.outcome == Outcome::Open && situation.visible.progress.is_over() {
            assessment.outcome = Outcome::Failed(Fault::GoalMissed);
        }
        if assessment.outcome == Outcome::Failed(Fault::WrongOrder) && self.solution.is_none() {
            assessment.outcome = Outcome::Failed(Fault::Impossible);
        }
        Ok(assessment)
    }

    fn assess_goal(&self, situation: &Situation, warns: bool) -> Assessment {
        let is_lost = || !situation.moves.is_empty() && self.way_on(situation) == Ok(None);
        let outcome = match situation.visible.progress.status {
            Status::Won => Outcome::Done,
            Status::Playing if warns && is_lost() => Outcome::Failed(Fault::GoalLost),
            _ => Outcome::Open,
        };
        Assessment::of(outcome, Vec::new())
    }

    /// The moves that finish it from the end of a replay, or nothing if none do.
    pub fn remaining_moves(&self, replay: &Replay) -> Result<Option<Vec<Move>>, SolveError> {
        self.way_on(&Situation::of(replay)?)
    }

    fn way_on(&self, situation: &Situation) -> Result<Option<Vec<Move>>, SolveError> {
        self.way_within(MOST_NODES, situation)
    }

    /// A way from its start, if a short search finds one. A form has one if few pairs must be wasted.
    pub(crate) fn easy_way(&self) -> Result<Option<Vec<Move>>, SolveError> {
        let start = Situation::of(&Replay::new(self.setup.clone()))?;
        self.way_within(NODES_OF_AN_EASY_WAY, &start)
    }

    /// Whether a short search proves that nothing finishes it from its start.
    pub(crate) fn is_hopeless(&self) -> bool {
        match &self.check {
            Check::Read
            | Check::Build {
                may_be_impossible: true,
                ..
            } => false,
            Check::Follow { moves, .. } => {
                let game = play_moves(RecordedGame::new(self.setup.clone()), moves);
                game.is_none_or(|game| (game.game().progress().moves as usize) < moves.len())
            }
            _ => self.easy_way() == Ok(None),
        }
    }

    fn way_within(
        &self,
        nodes: u64,
        situation: &Situation,
    ) -> Result<Option<Vec<Move>>, SolveError> {
        if let Some(rest) = self.rest_of_solution(situation) {
            return Ok(Some(rest));
        }
        let effort = &mut Effort::of(nodes);
        match &self.check {
            Check::Read => Ok(None),
            Check::Goal { .. } => solve_from(situation, effort),
            Check::Build { shapes, .. } => Ok(blueprint::finish_any(shapes, situation)),
            Check::Form(form) => form.finish(situation, effort),
            Check::Follow { moves, .. } => {
                Ok(moves.get(situation.moves.len()..).map(<[_]>::to_vec))
            }
            Check::Stack(stacking) => stacking.finish(situation, effort),
        }
    }

    /// The rest of the known solution, while the player has kept to it and still can.
    fn rest_of_solution(&self, situation: &Situation) -> Option<Vec<Move>> {
        let (made, rest) = self
            .solution
            .as_ref()?
            .split_at_checked(situation.moves.len())?;
        let is_same = |(made, played): (&Move, &Move)| made.is_alike(played);
        if !made.iter().zip(&situation.moves).all(is_same) {
            return None;
        }
        // The same cells without their spin, or a hold that is spent, may have lost it.
        let finished = play_moves(situation.game.clone(), rest)?;
        let is_won = finished.game().progress().status == Status::Won;
        (is_won || !self.setup.rules().has_goal()).then(|| rest.to_vec())
    }
}

fn assess_following(moves: &[Move], counts_keys: bool, situation: &Situation) -> Assessment {
    let guide_to = |index: usize| Vec::from_iter(moves.get(index).cloned().map(Mark::Move));
    let mut pairs = moves.iter().zip(&situation.moves);
    if let Some(index) = pairs.position(|(wanted, played)| !wanted.is_alike(played)) {
        return Assessment::of(Outcome::Failed(Fault::WrongPlace), guide_to(index));
    }
    let rules = situation.game.replay().setup().rules();
    if counts_keys
        && let Some(presses) = situation.presses
        && let Some(Move::Place(cells, _)) = situation.moves.last()
        && let Some(fewest) = rules
            .blocks()
            .and_then(|blocks| blocks.fewest_presses(cells))
        && presses > fewest
    {
        return Assessment::of(Outcome::Failed(Fault::Finesse(fewest)), Vec::new());
    }
    let made = situation.moves.len();
    let outcome = if made < moves.len() {
        Outcome::Open
    } else {
        Outcome::Done
    };
    Assessment::of(outcome, guide_to(made))
}
