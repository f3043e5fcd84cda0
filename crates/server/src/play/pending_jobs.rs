//! What a place of matches has asked of the store, and what it does with each answer.

use std::collections::VecDeque;

use tilefall_protocol::RatingChange;
use tilefall_protocol::v2::ToClient;

use super::place::{Effect, Effects, Job, JobResult, VisitorId};
use crate::error::ServerError;
use crate::metrics::Incident;
use crate::store::{Fate, MatchResult};

/// A visitor's question for the store waits behind no more than this many jobs.
const MAX_PENDING: usize = 256;

enum Pending {
    /// The match with this id is being stored.
    Record(String),
    /// A visitor has come back for a match that is no longer here.
    Find {
        visitor: VisitorId,
        player: Option<String>,
        game_id: String,
    },
    /// A change is being stored. A visitor who has asked for it is answered then.
    Save(Option<VisitorId>),
}

/// A match that is safely stored.
pub(super) struct Stored {
    pub(super) game_id: String,
    pub(super) changes: Vec<RatingChange>,
}

impl Stored {
    /// What its players and spectators are told.
    pub(super) fn messages(&self) -> Vec<ToClient> {
        let mut messages = Vec::new();
        if !self.changes.is_empty() {
            messages.push(ToClient::Rated {
                game_id: self.game_id.clone(),
                changes: self.changes.clone(),
            });
        }
        let game_id = self.game_id.clone();
        messages.push(ToClient::Counted { game_id });
        messages
    }
}

#[derive(Default)]
pub(super) struct PendingJobs(VecDeque<Pending>);

impl PendingJobs {
    pub(super) fn is_idle(&self) -> bool {
        self.0.is_empty()
    }

    pub(super) fn record(&mut self, result: MatchResult, effects: &mut Effects) {
        self.0.push_back(Pending::Record(result.replay.id.clone()));
        effects.store(Job::RecordMatch(result));
        effects.push(Effect::Report(Incident::Result));
    }

    pub(super) fn save(&mut self, job: Job, asker: Option<VisitorId>, effects: &mut Effects) {
        self.0.push_back(Pending::Save(asker));
        effects.store(job);
    }

    /// Asks whether a match that is no longer here has counted. `player` is the name of a visitor
    /// who may have been playing in it.
    pub(super) fn look_up(
        &mut self,
        visitor: VisitorId,
        player: Option<String>,
        game_id: String,
        effects: &mut Effects,
    ) {
        if self.0.len() >= MAX_PENDING {
            return effects.push(Effect::Cut(visitor));
        }
        self.0.push_back(Pending::Find {
            visitor,
            player,
            game_id: game_id.clone(),
        });
        effects.store(Job::FindGame {
            player: None,
            game_id,
        });
    }

    /// Takes the store's next answer, and returns the match if it was the storing of one.
    pub(super) fn on_stored(
        &mut self,
        result: Result<JobResult, ServerError>,
        effects: &mut Effects,
    ) -> Option<Stored> {
        match (self.0.pop_front()?, result) {
            (Pending::Record(game_id), Ok(JobResult::Recorded(changes))) => {
                let stored = Stored { game_id, changes };
                for message in stored.messages() {
                    effects.broadcast(message);
                }
                return Some(stored);
            }
            // A match is refused only if all its players have been removed.
            (Pending::Record(_) | Pending::Save(None), Err(error)) => {
                tracing::warn!(%error, "the store has refused a change");
            }
            (Pending::Record(_) | Pending::Save(None), Ok(_)) => {}
            (Pending::Save(Some(asker)), result) => effects.answer(asker, result.map(drop)),
            (
                Pending::Find {
                    visitor, game_id, ..
                },
                Ok(JobResult::Found(Fate::Counted)),
            ) => {
                effects.send(visitor, ToClient::Counted { game_id });
            }
            (
                Pending::Find {
                    visitor, player, ..
                },
                Ok(_),
            ) => {
                let message = match player {
                    Some(player) => effects.voided(&player, ServerError::GameLost),
                    None => ToClient::Voided(ServerError::GameLost.into()),
                };
                effects.send(visitor, message);
            }
            (Pending::Find { visitor, .. }, Err(_)) => effects.push(Effect::Cut(visitor)),
        }
        None
    }
}
