//! What a player can ask of a study, besides moves.

use tilefall_coach::review::Purpose;
use tilefall_coach::{Aim, Assessment};

use super::{Study, StudyContext};
use crate::game::GameIntent;
use crate::games::GameState;
use crate::host::BotFailure;
use crate::learn::{Run, Subject, Topic};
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

impl Study {
    pub(crate) fn on_intent(&mut self, intent: StudyIntent, context: &mut StudyContext<'_>) {
        match intent {
            StudyIntent::Next => self.go_on(context),
            StudyIntent::Skip => self.go_to_next_step(context),
            StudyIntent::Practise => self.begin_new_deal(context),
            StudyIntent::Again => {
                if self.assessed_moves > 0 {
                    self.record_first_result(false, context);
                }
                self.begin(context);
            }
            StudyIntent::Undo => {
                if let Some(game) = self.game
                    && self.assessed_moves > 0
                {
                    self.record_first_result(false, context);
                    self.is_over = false;
                    context
                        .games
                        .on_intent(game, GameIntent::Undo, context.services);
                }
            }
            StudyIntent::Hint => self.give_hint(context),
            StudyIntent::Show => {
                self.record_first_result(false, context);
                self.begin(context);
                if !self.start_demonstration(context) {
                    context.services.queue.notify(self.nothing_to_show());
                }
            }
            StudyIntent::StopShowing => self.demonstration = None,
            StudyIntent::Impossible => {
                if let Some(assessment) = self.assessment.clone() {
                    let outcome = self.drill.judge_as_impossible();
                    self.apply_assessment(
                        Assessment {
                            outcome,
                            ..assessment
                        },
                        context,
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

    fn give_hint(&mut self, context: &mut StudyContext<'_>) {
        let Some(GameState::Live(game)) = self.game.map(|id| context.games.get(id)) else {
            return;
        };
        if game.is_over() {
            return;
        }
        let Some(replay) = game.replay_so_far() else {
            return;
        };
        match self.drill.remaining_moves(replay) {
            Ok(Some(moves)) => {
                if game.stage().rules().has_goal() {
                    let moves = moves.len() as u32;
                    context
                        .services
                        .queue
                        .notify(Notice::Hint(Purpose::Goal { moves }));
                }
                self.hint = moves.into_iter().next();
            }
            Ok(None) if self.assessed_moves == 0 => {
                context.services.queue.notify(self.nothing_to_show());
            }
            Ok(None) => context.services.queue.notify(Notice::GoalLost),
            Err(error) => context
                .services
                .queue
                .notify(Notice::BotFailed(BotFailure(error.to_string()))),
        }
        self.record_first_result(false, context);
    }

    fn go_on(&mut self, context: &mut StudyContext<'_>) {
        match &self.subject {
            Subject::Lesson(place) if self.game.is_some() && !place.is_step_done() => {
                self.begin_new_deal(context);
            }
            Subject::Lesson(_) => self.go_to_next_step(context),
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
                match Self::open(&next, context) {
                    Some(next) => std::mem::replace(self, next).close(context),
                    None => self.is_over = true,
                }
            }
        }
    }

    fn go_to_next_step(&mut self, context: &mut StudyContext<'_>) {
        let Subject::Lesson(place) = &mut self.subject else {
            return;
        };
        if place.step + 1 == place.lesson.steps.len() {
            if let Some(game) = self.game {
                context.games.finish(game, context.services);
            }
            self.demonstration = None;
            return self.finish_lesson(context);
        }
        place.step += 1;
        place.rounds_done = 0;
        self.begin_new_deal(context);
        self.show_first(context);
    }
}
