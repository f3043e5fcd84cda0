//! The client's part in Learn.

use tilefall_bots::Chance;
use tilefall_coach::{Bundle, Catalogue};

use super::Client;
use crate::host::{Command, RequestId};
use crate::host_queue::HostQueue;
use crate::intent::LearnIntent;
use crate::learn::{ClearSearch, ClearState, Progress, Study, StudyContext};

/// How far the lessons and puzzles have come from the host.
#[derive(Debug, Default)]
pub enum CatalogueState {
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
    catalogue: CatalogueState,
    pub(super) progress: Progress,
    study: Option<Study>,
    clears: Option<ClearSearch>,
    /// Draws the puzzles, and the queues of drills.
    chance: Chance,
}

impl Learning {
    pub(super) fn new(progress: &str, seed: u64, queue: &mut HostQueue) -> Self {
        Self {
            catalogue: CatalogueState::Unasked,
            progress: Progress::read(progress, queue),
            study: None,
            clears: None,
            chance: Chance(seed),
        }
    }

    pub(super) fn on_bundle(&mut self, bundle: Result<Box<Bundle>, String>) {
        let read =
            |bundle: Box<Bundle>| Catalogue::read(*bundle).map_err(|error| error.to_string());
        self.catalogue = match bundle.and_then(read) {
            Ok(catalogue) => CatalogueState::Ready(catalogue),
            Err(cause) => CatalogueState::Failed(cause),
        };
    }

    pub(super) fn on_clears(&mut self, request: RequestId, state: ClearState) {
        if let Some(clears) = &mut self.clears {
            clears.on_progress(request, state);
        }
    }
}

impl Client {
    /// The lessons and puzzles, once [`LearnIntent::Load`] has brought them.
    pub fn catalogue(&self) -> &CatalogueState {
        &self.learning.catalogue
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
                if matches!(
                    learning.catalogue,
                    CatalogueState::Unasked | CatalogueState::Failed(_)
                ) {
                    learning.catalogue = CatalogueState::Loading;
                    queue.push(Command::LoadLessons);
                }
            }
            LearnIntent::KeepLesson(text) => learning.progress.keep_opened_lesson(text, queue),
            LearnIntent::Open(topic) => self.with_study(|study, context| {
                close(study, context);
                *study = Study::open(&topic, context);
            }),
            LearnIntent::Close => self.with_study(close),
            LearnIntent::Study(intent) => self.with_study(|study, context| {
                if let Some(study) = study {
                    study.on_intent(intent, context);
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
        self.with_study(|study, context| {
            if let Some(study) = study {
                study.follow(context);
            }
        });
    }

    fn with_study(&mut self, act: impl FnOnce(&mut Option<Study>, &mut StudyContext<'_>)) {
        let CatalogueState::Ready(catalogue) = &self.learning.catalogue else {
            return;
        };
        let mut context = StudyContext {
            catalogue,
            progress: &mut self.learning.progress,
            chance: &mut self.learning.chance,
            games: &mut self.games,
            services: &mut self.services,
        };
        act(&mut self.learning.study, &mut context);
    }
}

fn close(study: &mut Option<Study>, context: &mut StudyContext<'_>) {
    if let Some(study) = study.take() {
        study.close(context);
    }
}
