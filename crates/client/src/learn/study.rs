//! A lesson or a puzzle in the playing: its drill, its game, and what the player's moves come to.

use tilefall_bots::{Chance, Move};
use tilefall_coach::{Aim, Assessment, Catalogue, Drill, Mark, Outcome};
use tilefall_stage::{Counts, Cue, Stage};

use super::demonstration::Demonstration;
use super::progress::{MOST_SKILL, Progress};
use super::subject::Subject;
use super::topic::{OPENED_LESSON, Run, Topic};
use crate::game::{GameIntent, Plan, Services};
use crate::games::{GameId, GameState, Games};
use crate::host::BotFailure;
use crate::notice::Notice;

/// What a player does in a study.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum StudyIntent {
    /// Goes on: to the next deal, step or puzzle.
    Next,
    /// Goes on to the next step, without having done this one.
    Skip,
    /// Begins this deal again.
    Again,
    /// Deals this step afresh, for as long as the player wants to practise.
    Practise,
    /// Takes back a move.
    Undo,
    /// Marks the next move.
    Hint,
    /// Plays the drill for the player to watch.
    Show,
    /// Ends that early.
    StopShowing,
    /// Says that this bag cannot build the shape.
    Impossible,
}

/// The parts of the client that a study uses.
pub(crate) struct Classroom<'a> {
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

    /// Whether the lesson or the run has come to its end.
    pub fn is_over(&self) -> bool {
        self.is_over
    }
}

impl Study {
    /// Nothing, if the player has been told why there is nothing to study.
    pub(crate) fn open(topic: &Topic, room: &mut Classroom<'_>) -> Option<Self> {
        let now = room.services.now.unix_seconds;
        let Some(subject) = Subject::of(topic, room.catalogue, room.progress, now, room.chance)
        else {
            let is_caught_up = matches!(topic, Topic::Puzzle { id: None, .. });
            let notice = if is_caught_up {
                Notice::NoPuzzleDue
            } else {
                Notice::NothingToStudy
            };
            room.services.queue.notify(notice);
            return None;
        };
        let drill = deal(&subject, room)?;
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
        study.begin(room);
        study.show_first(room);
        Some(study)
    }

    pub(crate) fn close(&mut self, room: &mut Classroom<'_>) {
        if let Some(game) = self.game.take() {
            room.games.close(game, room.services);
        }
    }

    /// Sets the present deal up from its start.
    fn begin(&mut self, room: &mut Classroom<'_>) {
        self.close(room);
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
            self.game = Some(room.games.start(Plan::drill(setup), room.services));
        }
        self.follow(room);
    }

    fn begin_new_deal(&mut self, room: &mut Classroom<'_>) {
        if let Some(drill) = deal(&self.subject, room) {
            self.drill = drill;
            self.is_counted = false;
            self.is_round_done = false;
            self.begin(room);
        }
    }

    fn show_first(&mut self, room: &mut Classroom<'_>) {
        if let Subject::Lesson(place) = &self.subject
            && place.current_step().shows_first
            && room.progress.skill(&place.skill_key()) == 0
        {
            // A bag that cannot build the shape has nothing to show.
            self.start_demonstration(room);
        }
    }

    /// Returns whether there is anything to show.
    fn start_demonstration(&mut self, room: &mut Classroom<'_>) -> bool {
        let replay = self.drill.demonstration();
        let now = room.services.now.steady;
        self.demonstration = replay.and_then(|replay| Demonstration::new(replay, now));
        self.demonstration.is_some()
    }

    /// Follows the time and the game. It comes after every message.
    pub(crate) fn follow(&mut self, room: &mut Classroom<'_>) {
        let timing = room.services.timing();
        self.demonstration
            .take_if(|demonstration| !demonstration.advance(timing));
        let Some(GameState::Live(game)) = self.game.map(|id| room.games.get(id)) else {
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
            Ok(assessment) => self.take(assessment, room),
            Err(error) => room.services.queue.notify(Notice::Unreadable(error)),
        }
    }

    fn take(&mut self, assessment: Assessment, room: &mut Classroom<'_>) {
        let outcome = assessment.outcome;
        let is_mirrored = assessment.is_mirrored;
        self.assessment = Some(assessment);
        if outcome == Outcome::Open {
            return;
        }
        if let Some(game) = self.game {
            room.games.finish(game, room.services);
        }
        self.count(outcome == Outcome::Done, room);
        if outcome != Outcome::Done {
            return;
        }
        room.services.queue.play(Cue::Win);
        let is_new_round = !std::mem::replace(&mut self.is_round_done, true);
        match &mut self.subject {
            Subject::Lesson(place) => {
                place.rounds_done = place.rounds_done.saturating_add(is_new_round.into());
                place.is_mirrored = is_mirrored.unwrap_or(place.is_mirrored);
                if place.is_step_done() && place.step + 1 == place.lesson.steps.len() {
                    self.finish_lesson(room);
                }
            }
            Subject::Puzzle(place) if place.run == Run::Daily => {
                let now = room.services.now.unix_seconds;
                room.progress
                    .record_daily(place.puzzle.theme.game, now, &mut room.services.queue);
                self.is_over = true;
            }
            Subject::Puzzle(_) => {}
        }
    }

    fn finish_lesson(&mut self, room: &mut Classroom<'_>) {
        self.is_over = true;
        if let Subject::Lesson(place) = &self.subject
            && place.id != OPENED_LESSON
        {
            room.progress
                .finish_lesson(&place.id, &mut room.services.queue);
        }
    }

    /// Records the first result of a deal. Taking help before it is a failure.
    fn count(&mut self, is_success: bool, room: &mut Classroom<'_>) {
        if std::mem::replace(&mut self.is_counted, true) {
            return;
        }
        let queue = &mut room.services.queue;
        match &self.subject {
            Subject::Lesson(place) if place.current_step().is_random() => {
                room.progress
                    .record_drill(&place.skill_key(), is_success, queue);
            }
            Subject::Lesson(_) => {}
            Subject::Puzzle(place) => {
                let now = room.services.now.unix_seconds;
                room.progress
                    .record_puzzle(&place.puzzle, is_success, now, queue);
                if place.run == Run::Streak {
                    room.progress
                        .record_streak(self.subject.game(), is_success, queue);
                }
            }
        }
    }

    pub(crate) fn on_intent(&mut self, intent: StudyIntent, room: &mut Classroom<'_>) {
        match intent {
            StudyIntent::Next => self.go_on(room),
            StudyIntent::Skip => self.go_to_next_step(room),
            StudyIntent::Practise => self.begin_new_deal(room),
            StudyIntent::Again => {
                if self.assessed_moves > 0 {
                    self.count(false, room);
                }
                self.begin(room);
            }
            StudyIntent::Undo => {
                if let Some(game) = self.game.filter(|_| self.assessed_moves > 0) {
                    self.count(false, room);
                    self.is_over = false;
                    room.games.on_intent(game, GameIntent::Undo, room.services);
                }
            }
            StudyIntent::Hint => self.give_hint(room),
            StudyIntent::Show => {
                self.count(false, room);
                self.begin(room);
                if !self.start_demonstration(room) {
                    room.services.queue.notify(self.nothing_to_show());
                }
            }
            StudyIntent::StopShowing => self.demonstration = None,
            StudyIntent::Impossible => {
                if let Some(assessment) = self.assessment.clone() {
                    let outcome = self.drill.judge_as_impossible();
                    self.take(
                        Assessment {
                            outcome,
                            ..assessment
                        },
                        room,
                    );
                }
            }
        }
    }

    fn nothing_to_show(&self) -> Notice {
        match self.drill.aim() {
            Aim::Build | Aim::BuildIfPossible => Notice::BagCannotBuild,
            _ => Notice::NoWayFound,
        }
    }

    fn give_hint(&mut self, room: &mut Classroom<'_>) {
        let Some(GameState::Live(game)) = self.game.map(|id| room.games.get(id)) else {
            return;
        };
        let Some(replay) = game.replay_so_far().filter(|_| !game.is_over()) else {
            return;
        };
        match self.drill.finish(replay) {
            Ok(Some(moves)) => self.hint = moves.into_iter().next(),
            Ok(None) if self.assessed_moves == 0 => {
                room.services.queue.notify(self.nothing_to_show())
            }
            Ok(None) => room.services.queue.notify(Notice::GoalLost),
            Err(error) => room
                .services
                .queue
                .notify(Notice::BotFailed(BotFailure(error.to_string()))),
        }
        self.count(false, room);
    }

    fn go_on(&mut self, room: &mut Classroom<'_>) {
        match &self.subject {
            Subject::Lesson(place) if self.game.is_some() && !place.is_step_done() => {
                self.begin_new_deal(room)
            }
            Subject::Lesson(_) => self.go_to_next_step(room),
            Subject::Puzzle(place) => {
                let next = Topic::Puzzle {
                    game: self.subject.game(),
                    run: if place.run == Run::Daily {
                        Run::Rated
                    } else {
                        place.run
                    },
                    id: None,
                };
                match Self::open(&next, room) {
                    Some(next) => std::mem::replace(self, next).close(room),
                    None => self.is_over = true,
                }
            }
        }
    }

    fn go_to_next_step(&mut self, room: &mut Classroom<'_>) {
        let Subject::Lesson(place) = &mut self.subject else {
            return;
        };
        if place.step + 1 == place.lesson.steps.len() {
            if let Some(game) = self.game {
                room.games.finish(game, room.services);
            }
            self.demonstration = None;
            return self.finish_lesson(room);
        }
        place.step += 1;
        place.rounds_done = 0;
        self.begin_new_deal(room);
        self.show_first(room);
    }
}

fn deal(subject: &Subject, room: &mut Classroom<'_>) -> Option<Drill> {
    let drill = subject.deal(room.chance);
    let notify = |error| room.services.queue.notify(Notice::Unreadable(error));
    drill.map_err(notify).ok()
}
