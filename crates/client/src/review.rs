//! The review of a game: each move beside the bot's, filled in as the bot gets to it.

use tilefall_bots::Line;
use tilefall_bots::review::{Judgement, Turn, Verdict};
use tilefall_coach::judge;
use tilefall_rules::{Replay, Timeline};
use tilefall_stage::Counts;

use crate::host::{BotFailure, Command, Lane, RequestId};
use crate::host_queue::HostQueue;
use crate::notice::Notice;

/// A game with at least one move, and the coach's verdicts on it so far.
pub struct Review {
    timeline: Timeline,
    /// One for each move so far.
    judgements: Vec<Judgement>,
    task: Option<Task>,
    finesse_faults: Option<u32>,
}

/// The move that the bot is working on.
struct Task {
    turn: Turn,
    request: RequestId,
    share_done: f32,
}

impl Review {
    /// The error is what to tell the player.
    pub(crate) fn new(replay: Replay) -> Result<Self, Notice> {
        let rules = replay.setup().rules().clone();
        let mut counts = Counts::for_whole_game(&rules);
        let timeline = Timeline::new(replay, &mut |_, event| {
            counts.note(&event, &rules);
        });
        let timeline = timeline.map_err(Notice::Unreadable)?;
        let first = Turn::of(&timeline, 0).ok_or(Notice::NoMoves)?;
        if !rules.has_goal() {
            first.question().check().map_err(Notice::Unsupported)?;
        }
        Ok(Self {
            timeline,
            judgements: Vec::new(),
            task: None,
            finesse_faults: counts.faults,
        })
    }

    /// The game.
    pub fn replay(&self) -> &Replay {
        self.timeline.replay()
    }

    /// How many moves it has.
    pub fn moves(&self) -> usize {
        self.timeline.moves() as usize
    }

    /// A move, counted from 0, and what its player could see.
    pub fn turn(&self, index: usize) -> Option<Turn> {
        Turn::of(&self.timeline, index as u32)
    }

    /// The verdicts so far, from the first move on.
    pub fn judgements(&self) -> &[Judgement] {
        &self.judgements
    }

    /// The pieces that took more key presses than they needed, in a game that counts them.
    pub fn finesse_faults(&self) -> Option<u32> {
        self.finesse_faults
    }

    /// Whether the bot is at work.
    pub fn is_running(&self) -> bool {
        self.task.is_some()
    }

    /// How much of the game has been judged, from 0 to 1.
    pub fn share_done(&self) -> f32 {
        let in_hand = self.task.as_ref().map_or(0.0, |task| task.share_done);
        (self.judgements.len() as f32 + in_hand) / self.moves() as f32
    }

    /// The indices of the moves whose verdict is this or worse.
    pub fn at_least(&self, verdict: Verdict) -> impl DoubleEndedIterator<Item = usize> {
        (0..self.judgements.len()).filter(move |&index| self.judgements[index].verdict >= verdict)
    }

    /// Has the bot go on to the next move, if there is one.
    pub(crate) fn run(&mut self, queue: &mut HostQueue) {
        if self.task.is_none()
            && self.judgements.len() < self.moves()
            && let Some(turn) = self.turn(self.judgements.len())
        {
            let question = tilefall_coach::Task::review(self.replay(), &turn);
            self.task = Some(Task {
                request: queue.ask_bot(Lane::Analysis, question),
                turn,
                share_done: 0.0,
            });
        }
    }

    pub(crate) fn stop(&mut self, queue: &mut HostQueue) {
        if let Some(task) = self.task.take() {
            queue.push(Command::CancelBot(task.request));
        }
    }

    pub(crate) fn on_progress(&mut self, request: RequestId, share: f32) {
        if let Some(task) = &mut self.task
            && task.request == request
        {
            task.share_done = share.clamp(0.0, 1.0);
        }
    }

    pub(crate) fn on_answer(
        &mut self,
        request: RequestId,
        answer: &Result<Vec<Line>, BotFailure>,
        queue: &mut HostQueue,
    ) {
        let Some(task) = self.task.take_if(|task| task.request == request) else {
            return;
        };
        match answer {
            Ok(lines) => {
                self.judgements.push(judge(&task.turn, lines));
                self.run(queue);
            }
            Err(failure) => queue.notify(Notice::BotFailed(failure.clone())),
        }
    }
}
