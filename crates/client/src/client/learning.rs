//! The client's part in Learn.

use tilefall_bots::Chance;
use tilefall_coach::{Bundle, Catalogue};

use super::Client;
use crate::host::{Command, RequestId};
use crate::host_queue::HostQueue;
use crate::intent::LearnIntent;
use crate::learn::{Classroom, ClearSearch, ClearState, Progress, Study};

/// How far the lessons and puzzles have come from the host.
#[derive(Debug, Default)]
pub enum Shelf {
    /// Nothing has needed them yet.
    #[default]
    Unasked,
    /// They are on their way.
    Loading,
    /// They are here.
    Ready(Catalogue),
    /// They could not be had, for this reason. They are asked for again when next needed.
    Failed(String),
}

pub(super) struct Learning {
    shelf: Shelf,
    pub(super) progress: Progress,
    study: Option<Study>,
    clears: Option<ClearSearch>,
    /// Draws the puzzles, and the queues of drills.
    chance: Chance,
}

impl Learning {
    pub(super) fn new(progress: &str, seed: u64, queue: &mut HostQueue) -> Self {
        Self {
            shelf: Shelf::Unasked,
            progress: Progress::read(progress, queue),
            study: None,
            clears: None,
            chance: Chance(seed),
        }
    }

    pub(super) fn on_bundle(&mut self, bundle: Result<Box<Bundle>, String>) {
        let read =
            |bundle: Box<Bundle>| Catalogue::read(*bundle).map_err(|error| error.to_string());
        self.shelf = match bundle.and_then(read) {
            Ok(catalogue) => Shelf::Ready(catalogue),
            Err(cause) => Shelf::Failed(cause),
        };
    }

    pub(super) fn on_clears(&mut self, request: RequestId, state: ClearState) {
        if let Some(clears) = &mut self.clears {
            clears.on_news(request, state);
        }
    }
}

impl Client {
    /// The lessons and puzzles, once [`LearnIntent::Load`] has brought them.
    pub fn shelf(&self) -> &Shelf {
        &self.learning.shelf
    }

    /// What the player has learnt.
    pub fn progress(&self) -> &Progress {
        &self.learning.progress
    }

    /// The lesson or puzzle that is open.
    pub fn study(&self) -> Option<&Study> {
        self.learning.study.as_ref()
    }

    /// The perfect clears that were last asked for.
    pub fn clears(&self) -> Option<&ClearSearch> {
        self.learning.clears.as_ref()
    }

    pub(super) fn on_learn_intent(&mut self, intent: LearnIntent) {
        let learning = &mut self.learning;
        let queue = &mut self.services.queue;
        match intent {
            LearnIntent::Load => {
                if matches!(learning.shelf, Shelf::Unasked | Shelf::Failed(_)) {
                    learning.shelf = Shelf::Loading;
                    queue.push(Command::LoadLessons);
                }
            }
            LearnIntent::KeepLesson(text) => learning.progress.keep_opened_lesson(text, queue),
            LearnIntent::Open(topic) => self.in_classroom(|study, room| {
                close(study, room);
                *study = Study::open(&topic, room);
            }),
            LearnIntent::Close => self.in_classroom(close),
            LearnIntent::Study(intent) => self.in_classroom(|study, room| {
                if let Some(study) = study {
                    study.on_intent(intent, room);
                }
            }),
            LearnIntent::FindClears(question) => {
                if let Some(earlier) = learning.clears.take() {
                    earlier.cancel(queue);
                }
                learning.clears = question.map(|question| ClearSearch::start(*question, queue));
            }
        }
    }

    /// Has the study judge any move that has been made in its game.
    pub(super) fn follow_study(&mut self) {
        self.in_classroom(|study, room| {
            if let Some(study) = study {
                study.follow(room);
            }
        });
    }

    fn in_classroom(&mut self, act: impl FnOnce(&mut Option<Study>, &mut Classroom<'_>)) {
        let Shelf::Ready(catalogue) = &self.learning.shelf else {
            return;
        };
        let mut room = Classroom {
            catalogue,
            progress: &mut self.learning.progress,
            chance: &mut self.learning.chance,
            games: &mut self.games,
            services: &mut self.services,
        };
        act(&mut self.learning.study, &mut room);
    }
}

fn close(study: &mut Option<Study>, room: &mut Classroom<'_>) {
    if let Some(mut study) = study.take() {
        study.close(room);
    }
}
