//! A lesson or a puzzle in the playing: its drill, its game, and what the player's moves come to.

mod intents;
mod results;

use tilefall_bots::{Chance, Move};
use tilefall_coach::{Aim, Assessment, Catalogue, Drill, Mark, Outcome};
use tilefall_stage::{Counts, Stage};

pub use self::intents::StudyIntent;
use super::demonstration::Demonstration;
use super::progress::{MOST_SKILL, Progress};
use super::subject::Subject;
use super::topic::Topic;
use crate::game::{Plan, Services};
use crate::games::{GameId, GameState, Games};
use crate::notice::Notice;

/// The parts of the client that a study uses.
pub(crate) struct StudyContext<'a> {
    pub(crate) catalogue: &'a Catalogue,
    pub(crate) progress: &'a mut Progress,
    pub(crate) chance: &'a mut Chance,
    pub(crate) games: &'a mut Games,
    pub(crate) services: &'a mut Services,
}

/// The lesson or puzzle that is open.
pub struct Study {
    subject: Subject,
    drill: Drill,
    /// A step that is only read has no game, but a still picture.
    game: Option<GameId>,
    still: Option<Stage>,
    demonstration: Option<Demonstration>,
    assessment: Option<Assessment>,
    /// The moves that had been made at that assessment.
    assessed_moves: u32,
    hint: Option<Move>,
    /// Whether this deal has been counted, as its first result or any help makes it.
    is_counted: bool,
    is_round_done: bool,
    /// Whether the lesson or the run has come to its end.
    is_over: bool,
}

/// What screens read.
impl Study {
    /// The lesson or the puzzle.
    pub fn subject(&self) -> &Subject {
        &self.subject
    }

    /// The present deal.
    pub fn drill(&self) -> &Drill {
        &self.drill
    }

    /// The game that it is played in, unless it is only read.
    pub fn game(&self) -> Option<GameId> {
        self.game
    }

    /// The picture of a step that is only read.
    pub fn still(&self) -> Option<&Stage> {
        self.still.as_ref()
    }

    /// The drill, while it is being played for the player.
    pub fn demonstration(&self) -> Option<&Demonstration> {
        self.demonstration.as_ref()
    }

    /// How the deal stands.
    pub fn outcome(&self) -> Outcome {
        self.assessment
            .as_ref()
            .map_or(Outcome::Open, |assessment| assessment.outcome)
    }

    /// The moves that have been made in it.
    pub fn moves(&self) -> u32 {
        self.assessed_moves
    }

    /// What is left to do, to be drawn on the board.
    pub fn guide(&self) -> &[Mark] {
        self.assessment
            .as_ref()
            .map_or(&[], |assessment| &assessment.guide)
    }

    /// How clearly that is drawn, from 0 to 1. It fades as the player gets a drill right.
    pub fn guide_strength(&self, progress: &Progress) -> f32 {
        match &self.subject {
            Subject::Lesson(place)
                if place.current_step().is_random() && self.outcome() == Outcome::Open =>
            {
                1.0 - progress.skill(&place.skill_key()) as f32 / MOST_SKILL as f32
            }
            _ => 1.0,
        }
    }

    /// The next move, if the player has asked for it.
    pub fn hint(&self) -> Option<&Move> {
        self.hint.as_ref()
    }

    /// Whether the deal has had the first result, which is the only one that counts.
    pub fn is_counted(&self) -> bool {
        self.is_counted
    }

    /// Whether the lesson or the run has come to its end.
    pub fn is_over(&self) -> bool {
        self.is_over
    }
}

impl Study {
    /// Nothing, if the player has been told why there is nothing to study.
    pub(crate) fn open(topic: &Topic, context: &mut StudyContext<'_>) -> Option<Self> {
        let now = context.services.now.unix_seconds;
        let Some(subject) = Subject::of(
            topic,
            context.catalogue,
            context.progress,
            now,
            context.chance,
        ) else {
            let is_caught_up = matches!(topic, Topic::Puzzle { id: None, .. });
            let notice = if is_caught_up {
                Notice::NoPuzzleDue
            } else {
                Notice::NothingToStudy
            };
            context.services.queue.notify(notice);
            return None;
        };
        let drill = deal(&subject, context)?;
        let mut study = Self {
            subject,
            drill,
            game: None,
            still: None,
            demonstration: None,
            assessment: None,
            assessed_moves: 0,
            hint: None,
            is_counted: false,
            is_round_done: false,
            is_over: false,
        };
        study.begin(context);
        study.show_first(context);
        Some(study)
    }

    /// To leave a puzzle after a move is to fail it.
    pub(crate) fn close(mut self, context: &mut StudyContext<'_>) {
        if matches!(self.subject, Subject::Puzzle(_)) && self.assessed_moves > 0 {
            self.record_first_result(false, context);
        }
        self.close_game(context);
    }

    fn close_game(&mut self, context: &mut StudyContext<'_>) {
        if let Some(game) = self.game.take() {
            context.games.close(game, context.services);
        }
    }

    /// Sets the present deal up from its start.
    fn begin(&mut self, context: &mut StudyContext<'_>) {
        self.close_game(context);
        self.still = None;
        self.demonstration = None;
        self.assessment = None;
        self.is_over = false;
        let setup = self.drill.setup();
        if self.drill.aim() == Aim::Read {
            let mut visible = setup.start().visible();
            visible.falling = None;
            visible.next.clear();
            self.still = Some(Stage::new(
                setup.rules().clone(),
                visible,
                Counts::default(),
            ));
        } else {
            self.game = Some(context.games.start(Plan::drill(setup), context.services));
        }
        self.follow(context);
    }

    fn begin_new_deal(&mut self, context: &mut StudyContext<'_>) {
        if let Some(drill) = deal(&self.subject, context) {
            self.drill = drill;
            self.is_counted = false;
            self.is_round_done = false;
            self.begin(context);
        }
    }

    fn show_first(&mut self, context: &mut StudyContext<'_>) {
        if let Subject::Lesson(place) = &self.subject
            && place.current_step().shows_first
            && context.progress.skill(&place.skill_key()) == 0
        {
            // A bag that cannot build the shape has nothing to show.
            self.start_demonstration(context);
        }
    }

    /// Returns whether there is anything to show.
    fn start_demonstration(&mut self, context: &mut StudyContext<'_>) -> bool {
        let replay = self.drill.demonstration();
        let now = context.services.now.steady;
        self.demonstration = replay.and_then(|replay| Demonstration::new(replay, now));
        self.demonstration.is_some()
    }

    /// Follows the time and the game. It comes after every message.
    pub(crate) fn follow(&mut self, context: &mut StudyContext<'_>) {
        let timing = context.services.timing();
        if let Some(demonstration) = &mut self.demonstration
            && !demonstration.advance(timing)
        {
            self.demonstration = None;
        }
        let Some(GameState::Live(game)) = self.game.map(|id| context.games.get(id)) else {
            return;
        };
        let visible = game.stage().visible();
        let is_resolving =
            game.is_real_time() && visible.falling.is_none() && !visible.progress.is_over();
        let is_known = self.assessment.is_some() && game.moves() == self.assessed_moves;
        if is_resolving || is_known {
            return;
        }
        let Some(replay) = game.replay_so_far() else {
            return;
        };
        self.assessed_moves = game.moves();
        self.hint = None;
        match self.drill.assess(replay) {
            Ok(assessment) => self.apply_assessment(assessment, context),
            Err(error) => context.services.queue.notify(Notice::Unreadable(error)),
        }
    }
}

fn deal(subject: &Subject, context: &mut StudyContext<'_>) -> Option<Drill> {
    match subject.deal(context.chance) {
        Ok(drill) => Some(drill),
        Err(error) => {
            context.services.queue.notify(Notice::Unreadable(error));
            None
        }
    }
}
