//! The client's part in training: the review, and the mistakes that come of it.

use tilefall_bots::review::Verdict;

use super::Client;
use crate::intent::ReviewIntent;
use crate::mistakes::{Mistake, NotKept};
use crate::notice::Notice;
use crate::review::Review;

impl Client {
    pub(super) fn on_review_intent(&mut self, intent: ReviewIntent) {
        let queue = &mut self.services.queue;
        if let ReviewIntent::Open(replay) = &intent
            && self
                .review
                .as_ref()
                .is_none_or(|review| review.replay() != &**replay)
        {
            if let Some(mut earlier) = self.review.take() {
                earlier.stop(queue);
            }
            match Review::new((**replay).clone()) {
                Ok(review) => self.review = Some(review),
                Err(notice) => queue.notify(notice),
            }
        }
        let Some(review) = &mut self.review else {
            return;
        };
        match intent {
            ReviewIntent::Open(_) | ReviewIntent::Resume => review.run(queue),
            ReviewIntent::Stop => review.stop(queue),
            ReviewIntent::KeepMistakes => {
                for turn in review
                    .at_least(Verdict::Mistake)
                    .filter_map(|index| review.turn(index))
                {
                    let mistake = Mistake::new(&turn, self.services.now.unix_seconds);
                    match self.mistakes.add(mistake, queue) {
                        Ok(()) => {}
                        Err(NotKept::TooLarge) => queue.notify(Notice::TooLargeToKeep),
                        Err(NotKept::ListFull) => return queue.notify(Notice::MistakesFull),
                    }
                }
            }
        }
    }

    pub(super) fn rest_solved_mistakes(&mut self) {
        for exercise in self.games.live().filter_map(|game| game.exercise()) {
            if exercise.is_solved() {
                let now = self.services.now.unix_seconds;
                self.mistakes
                    .solve(exercise.key(), now, &mut self.services.queue);
            }
        }
    }
}
