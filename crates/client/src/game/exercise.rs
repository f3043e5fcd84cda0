//! One move that the coach judges. Any that it calls good solves the exercise.

use tilefall_bots::Move;
use tilefall_coach::review::{self, Judgement, Turn, Verdict};
use tilefall_rules::{Event, Millis, Visible};

use crate::host::{BotFailure, Command, Lane, RequestId};
use crate::host_queue::HostQueue;
use crate::mistakes::Retry;
use crate::notice::Notice;

/// A mistake that is being retried.
pub struct Exercise {
    key: String,
    retry: Retry,
    state: ExerciseState,
}

/// How far an [`Exercise`] has come.
pub enum ExerciseState {
    /// The player is to move, with the better move in sight if they have asked for it.
    Moving(Option<Move>),
    /// The bot is looking at the move.
    Judging(RequestId),
    /// The bot has judged the move.
    Judged(Judgement),
    /// The bot gave no answer, and the player has been told why.
    Failed,
}

impl Exercise {
    pub(super) fn new(key: String, retry: Retry, answer: Option<Move>) -> Self {
        let state = ExerciseState::Moving(answer);
        Self { key, retry, state }
    }

    /// Its key among the player's mistakes.
    pub(crate) fn key(&self) -> &str {
        &self.key
    }

    /// How far it has come.
    pub fn state(&self) -> &ExerciseState {
        &self.state
    }

    /// Whether the coach has called the move good.
    pub fn is_solved(&self) -> bool {
        matches!(&self.state, ExerciseState::Judged(judgement) if judgement.verdict <= Verdict::Good)
    }

    pub(super) fn before(&self) -> &Visible {
        &self.retry.before
    }

    /// If the events make a move, has it judged, and returns the position that it leaves. What the
    /// game would deal after it is not what the real game dealt, so none of that is in it.
    pub(super) fn on_events(
        &mut self,
        events: &[(Millis, Event)],
        queue: &mut HostQueue,
    ) -> Option<Visible> {
        if !matches!(self.state, ExerciseState::Moving(_)) {
            return None;
        }
        let Retry { rules, before, .. } = &self.retry;
        let mut played = None;
        for (_, event) in events {
            Turn::note(&mut played, event, rules, before);
        }
        let played = played?;

        let mut after = before.clone();
        after.board = review::after(rules, &before.board, &played).board;
        after.falling = None;
        let turn = Turn::new(rules.clone(), before.clone(), played);
        self.state = ExerciseState::Judging(queue.ask_bot(Lane::Analysis, turn));
        Some(after)
    }

    pub(super) fn on_answer(
        &mut self,
        request: RequestId,
        answer: Result<&Judgement, &BotFailure>,
        queue: &mut HostQueue,
    ) {
        if !matches!(self.state, ExerciseState::Judging(awaited) if awaited == request) {
            return;
        }
        self.state = match answer {
            Ok(judgement) => ExerciseState::Judged(judgement.clone()),
            Err(failure) => {
                queue.notify(Notice::BotFailed(failure.clone()));
                ExerciseState::Failed
            }
        };
    }

    pub(super) fn cancel(&self, queue: &mut HostQueue) {
        if let ExerciseState::Judging(request) = self.state {
            queue.push(Command::CancelBot(request));
        }
    }
}
