//! What a study does with the result of a deal.

use tilefall_coach::{Assessment, Outcome};
use tilefall_stage::Cue;

use super::{Study, StudyContext};
use crate::learn::{OPENED_LESSON, Run, Subject};

impl Study {
    pub(super) fn apply_assessment(
        &mut self,
        assessment: Assessment,
        context: &mut StudyContext<'_>,
    ) {
        let outcome = assessment.outcome;
        let is_mirrored = assessment.is_mirrored;
        self.assessment = Some(assessment);
        if outcome == Outcome::Open {
            return;
        }
        if let Some(game) = self.game {
            context.games.finish(game, context.services);
        }
        self.record_first_result(outcome == Outcome::Done, context);
        if outcome != Outcome::Done {
            return;
        }
        context.services.queue.play(Cue::Win);
        let is_new_round = !std::mem::replace(&mut self.is_round_done, true);
        match &mut self.subject {
            Subject::Lesson(place) => {
                place.rounds_done = place.rounds_done.saturating_add(is_new_round.into());
                place.is_mirrored = is_mirrored.unwrap_or(place.is_mirrored);
                if place.is_step_done() && place.step + 1 == place.lesson.steps.len() {
                    self.finish_lesson(context);
                }
            }
            Subject::Puzzle(place) if place.run == Run::Daily => {
                let now = context.services.now.unix_seconds;
                context.progress.record_daily(
                    place.puzzle.theme.game,
                    now,
                    &mut context.services.queue,
                );
                self.is_over = true;
            }
            Subject::Puzzle(_) => {}
        }
    }

    pub(super) fn finish_lesson(&mut self, context: &mut StudyContext<'_>) {
        self.is_over = true;
        if let Subject::Lesson(place) = &self.subject
            && place.id != OPENED_LESSON
        {
            context
                .progress
                .finish_lesson(&place.id, &mut context.services.queue);
        }
    }

    /// Records the first result of a deal. Taking help before it is a failure.
    pub(super) fn record_first_result(&mut self, is_success: bool, context: &mut StudyContext<'_>) {
        if std::mem::replace(&mut self.is_counted, true) {
            return;
        }
        let queue = &mut context.services.queue;
        match &self.subject {
            Subject::Lesson(place) if place.current_step().is_random() => {
                context
                    .progress
                    .record_drill(&place.skill_key(), is_success, queue);
            }
            Subject::Lesson(_) => {}
            Subject::Puzzle(place) => {
                let now = context.services.now.unix_seconds;
                context
                    .progress
                    .record_puzzle(&place.puzzle, is_success, now, queue);
                if place.run == Run::Streak {
                    context
                        .progress
                        .record_streak(self.subject.game(), is_success, queue);
                }
            }
        }
    }
}
