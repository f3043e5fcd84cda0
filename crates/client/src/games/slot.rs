//! One open game, from the request for it until it is closed.

use std::rc::Rc;

use tilefall_protocol::v2::{Fault, ToClient, ToServer};
use tilefall_rules::Replay;

use crate::game::{Arrival, LiveGame, Plan, ResultStatus, Services, Source};
use crate::host::RequestId;
use crate::library::Load;
use crate::notice::Notice;
use crate::online::GameEvent;

pub(super) enum Slot {
    Loading {
        name: String,
        request: RequestId,
        arrival: Arrival,
        ghost: Option<String>,
    },
    Dealing(Plan),
    Returning(Box<Returning>),
    Live(Box<LiveGame>),
    Gone,
}

/// A ranked game from before a reload. The library is asked for it first, and then the server.
pub(super) struct Returning {
    pub(super) plan: Plan,
    pub(super) game_id: String,
    /// The request to the library, until that is answered.
    pub(super) request: Option<RequestId>,
    pub(super) saved: Option<Rc<Replay>>,
}

impl Returning {
    pub(super) fn ask_server_when_loaded(&mut self, services: &mut Services) {
        let Some(request) = self.request else { return };
        self.saved = match services.loader.get(request) {
            Load::Waiting(_) => return,
            Load::Ready(replay) => Some(replay.clone()),
            Load::Failed => None,
        };
        self.request = None;
        let Services {
            loader,
            connection,
            queue,
            now,
            ..
        } = services;
        loader.forget(request);
        let saved = self.saved.as_deref().cloned();
        connection.return_to_game(self.game_id.clone(), saved, now.steady, queue);
    }

    fn as_saved(&self, services: &mut Services) -> Option<LiveGame> {
        let saved = self.saved.as_ref()?;
        LiveGame::resume(&self.game_id, saved, Arrival::Restored, None, services).ok()
    }

    /// The server has stored the game, and no longer runs it.
    fn into_counted(self, services: &mut Services) -> Slot {
        match self.as_saved(services).filter(LiveGame::is_over) {
            Some(mut game) => {
                game.mark_judged(self.plan, ResultStatus::Counted);
                Slot::Live(game.into())
            }
            None => Slot::of(Err(Notice::EndedUnseen), services),
        }
    }

    fn into_lost(self, fault: Fault, services: &mut Services) -> Slot {
        let Some(mut game) = self.as_saved(services) else {
            return Slot::of(Err(Notice::BrokenOff(fault)), services);
        };
        if game.is_over() {
            game.mark_judged(self.plan, ResultStatus::after_loss(fault, true));
        } else {
            services.queue.notify(Notice::Voided(fault));
        }
        Slot::Live(game.into())
    }
}

impl Slot {
    pub(super) fn of(game: Result<LiveGame, Notice>, services: &mut Services) -> Self {
        match game {
            Ok(game) => Self::Live(game.into()),
            Err(notice) => {
                services.queue.notify(notice);
                Self::Gone
            }
        }
    }

    pub(super) fn start(plan: Plan, services: &mut Services) -> Self {
        match &plan.source {
            Source::New(_) | Source::Branch(..) => {
                Self::of(LiveGame::deal(plan, services), services)
            }
            Source::Ranked(leaderboard) => {
                let Services {
                    connection,
                    settings,
                    queue,
                    now,
                    ..
                } = services;
                // The last game may have been played to its end after the connection was lost.
                connection.reconnect(now.steady, queue);
                connection.request(ToServer::Ranked {
                    leaderboard: leaderboard.clone(),
                    handling: settings.handling(),
                });
                Self::Dealing(plan)
            }
            // Only the server begins a match.
            Source::Room => Self::Gone,
        }
    }

    pub(super) fn server_id(&self) -> Option<&str> {
        match self {
            Self::Returning(returning) => Some(&returning.game_id),
            Self::Live(game) => game.server_id(),
            Self::Loading { .. } | Self::Dealing(_) | Self::Gone => None,
        }
    }

    /// Returns whether the server must be told that the player has left.
    pub(super) fn close(&mut self, services: &mut Services) -> bool {
        match self {
            Self::Loading { request, .. } => {
                services.loader.forget(*request);
                false
            }
            Self::Returning(returning) => {
                if let Some(request) = returning.request {
                    services.loader.forget(request);
                }
                true
            }
            Self::Dealing(_) => true,
            Self::Live(game) => game.close(services),
            Self::Gone => false,
        }
    }

    /// What becomes of it by the server's word.
    pub(super) fn after(self, event: GameEvent, services: &mut Services) -> Self {
        match (self, event) {
            (Self::Returning(returning), event) => match event {
                GameEvent::Returned { snapshot, .. } => Self::of(
                    LiveGame::from_server(returning.plan, snapshot, services),
                    services,
                ),
                GameEvent::Lost { fault, .. } => returning.into_lost(fault, services),
                GameEvent::Message(ToClient::Counted { .. }) => returning.into_counted(services),
                GameEvent::Message(_) => Self::Returning(returning),
            },
            (Self::Live(game), event) => Self::live_after(game, event, services),
            (slot, _) => slot,
        }
    }

    fn live_after(mut game: Box<LiveGame>, event: GameEvent, services: &mut Services) -> Self {
        match event {
            GameEvent::Returned {
                snapshot,
                is_unbroken: true,
            } => game.on_return(&snapshot, services),
            GameEvent::Returned { snapshot, .. } => {
                return Self::of(
                    LiveGame::from_server(game.plan().clone(), snapshot, services),
                    services,
                );
            }
            // Whoever has it now saves it, under the same name.
            GameEvent::Lost { fault, .. } if fault.code == Fault::TAKEN_OVER && !game.is_over() => {
                return Self::of(Err(Notice::Server(fault)), services);
            }
            GameEvent::Lost { fault, record } => {
                if !game.on_lost(fault, record, services) {
                    return Self::Gone;
                }
            }
            GameEvent::Message(ToClient::Counted { .. }) if !game.is_over() => {
                return Self::of(Err(Notice::EndedUnseen), services);
            }
            GameEvent::Message(message) => game.on_server_message(message, services),
        }
        Self::Live(game)
    }
}
