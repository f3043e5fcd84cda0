//! The games that are open, and those that are on their way. Several can be open at once, as when
//! the handling is tried from a game's pause card.

use std::collections::BTreeMap;

use tilefall_bots::Line;
use tilefall_coach::review::Judgement;
use tilefall_referee::online::{ToClient, ToServer};
use tilefall_referee::{GameStart, Reply};
use tilefall_stage::Wake;

use crate::game::{Arrival, GameIntent, LiveGame, Plan, Services, Source};
use crate::host::{BotFailure, RequestId};
use crate::library::Load;
use crate::notice::Notice;

/// Names an open game. It stays the same through a restart.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct GameId(u64);

/// What a screen finds under a [`GameId`].
pub enum GameState<'a> {
    /// The host is fetching a saved game.
    Loading {
        /// Its name.
        name: &'a str,
        /// The name of the replay that it races.
        ghost: Option<&'a str>,
    },
    /// The server is dealing it.
    Dealing,
    /// It is there.
    Live(&'a LiveGame),
    /// It could not begin or go on, and the player has been told why.
    Gone,
}

enum Slot {
    Loading {
        name: String,
        request: RequestId,
        arrival: Arrival,
        ghost: Option<String>,
    },
    Dealing {
        plan: Plan,
        /// One for each seat, as they come.
        starts: Vec<GameStart>,
    },
    Live(Box<LiveGame>),
    Gone,
}

impl Slot {
    fn of(game: Result<LiveGame, Notice>, services: &mut Services) -> Self {
        match game {
            Ok(game) => Self::Live(game.into()),
            Err(notice) => {
                services.queue.notify(notice);
                Self::Gone
            }
        }
    }

    fn start(plan: Plan, services: &mut Services) -> Self {
        match &plan.source {
            Source::New(_) | Source::Branch(..) => {
                return Self::of(LiveGame::deal(plan, services), services);
            }
            Source::Ranked(leaderboard) => {
                // The last game may have been played to its end after the connection was lost.
                services
                    .connection
                    .reconnect(services.now.steady, &mut services.queue);
                let handling = services.settings.handling();
                services
                    .connection
                    .send(ToServer::Ranked(leaderboard.clone(), handling));
            }
            Source::Room => {}
        }
        Self::Dealing {
            plan,
            starts: Vec::new(),
        }
    }

    fn has_server(&self) -> bool {
        match self {
            Self::Dealing { .. } => true,
            Self::Live(game) => game.has_server(),
            Self::Loading { .. } | Self::Gone => false,
        }
    }

    /// Returns whether the server must be told that the player has left.
    fn close(&mut self, services: &mut Services) -> bool {
        match self {
            Self::Loading { request, .. } => {
                services.loader.forget(*request);
                false
            }
            Self::Dealing { .. } => true,
            Self::Live(game) => game.close(services),
            Self::Gone => false,
        }
    }

    fn on_server_message(&mut self, message: ToClient, services: &mut Services) {
        match (&mut *self, message) {
            (Self::Live(game), message) => game.on_server_message(message, services),
            (Self::Dealing { .. }, ToClient::Error(_)) => *self = Self::Gone,
            (Self::Dealing { plan, starts }, ToClient::Game(reply)) => {
                let reply = match reply {
                    Reply::Rival(reply) => *reply,
                    reply => reply,
                };
                match reply {
                    Reply::Dealt(start) => starts.push(start),
                    Reply::Denied(denial) => {
                        *self = Self::of(Err(Notice::Denied(denial)), services);
                        return;
                    }
                    _ => {}
                }
                if starts.len() == plan.players.len() {
                    *self = Self::of(
                        LiveGame::from_server(plan.clone(), starts, services),
                        services,
                    );
                }
            }
            _ => {}
        }
    }
}

#[derive(Default)]
pub(crate) struct Games {
    slots: BTreeMap<GameId, Slot>,
    last_id: u64,
}

impl Games {
    pub(crate) fn get(&self, id: GameId) -> GameState<'_> {
        match self.slots.get(&id) {
            Some(Slot::Loading { name, ghost, .. }) => GameState::Loading {
                name,
                ghost: ghost.as_deref(),
            },
            Some(Slot::Dealing { .. }) => GameState::Dealing,
            Some(Slot::Live(game)) => GameState::Live(game),
            Some(Slot::Gone) | None => GameState::Gone,
        }
    }

    pub(crate) fn live(&self) -> impl Iterator<Item = &LiveGame> {
        self.slots.values().filter_map(|slot| match slot {
            Slot::Live(game) => Some(&**game),
            _ => None,
        })
    }

    pub(crate) fn ids(&self) -> Vec<GameId> {
        self.slots.keys().copied().collect()
    }

    fn insert(&mut self, slot: Slot) -> GameId {
        self.last_id += 1;
        let id = GameId(self.last_id);
        self.slots.insert(id, slot);
        id
    }

    pub(crate) fn start(&mut self, plan: Plan, services: &mut Services) -> GameId {
        self.insert(Slot::start(plan, services))
    }

    pub(crate) fn resume(
        &mut self,
        name: &str,
        arrival: Arrival,
        ghost: Option<String>,
        services: &mut Services,
    ) -> GameId {
        if services.library.entry(name).is_some() {
            // Another tab may have played on in it, so no copy from memory will do.
            services.loader.evict(name);
        }
        let request = services.loader.load_saved(name, &mut services.queue);
        let id = self.insert(Slot::Loading {
            name: name.into(),
            request,
            arrival,
            ghost,
        });
        self.update(services);
        id
    }

    /// Returns whether the server must be told that the player has left.
    pub(crate) fn close(&mut self, id: GameId, services: &mut Services) -> bool {
        self.slots
            .remove(&id)
            .is_some_and(|mut slot| slot.close(services))
    }

    /// Brings every game to the present, and takes up those that have loaded.
    pub(crate) fn update(&mut self, services: &mut Services) {
        for slot in self.slots.values_mut() {
            match slot {
                Slot::Live(game) => game.update(services),
                Slot::Loading {
                    name,
                    request,
                    arrival,
                    ghost,
                } => {
                    let request = *request;
                    *slot = match services.loader.get(request).clone() {
                        Load::Waiting(_) => continue,
                        Load::Ready(replay) => Slot::of(
                            LiveGame::resume(name, &replay, *arrival, ghost.take(), services),
                            services,
                        ),
                        Load::Failed => Slot::Gone,
                    };
                    services.loader.forget(request);
                }
                Slot::Dealing { .. } | Slot::Gone => {}
            }
        }
    }

    pub(crate) fn on_intent(&mut self, id: GameId, intent: GameIntent, services: &mut Services) {
        let Some(slot) = self.slots.get_mut(&id) else {
            return;
        };
        if let Slot::Live(game) = slot
            && let Some(plan) = game.on_intent(intent, services)
        {
            game.close(services);
            *slot = Slot::start(plan, services);
        }
    }

    /// Ends a drill's game, which the rules would let go on.
    pub(crate) fn finish(&mut self, id: GameId, services: &mut Services) {
        if let Some(Slot::Live(game)) = self.slots.get_mut(&id) {
            game.finish(services);
        }
    }

    pub(crate) fn on_bot_answer(
        &mut self,
        request: RequestId,
        answer: &Result<Vec<Line>, BotFailure>,
        services: &mut Services,
    ) {
        for slot in self.slots.values_mut() {
            if let Slot::Live(game) = slot {
                game.on_bot_answer(request, answer, services);
            }
        }
    }

    pub(crate) fn on_judgement(
        &mut self,
        request: RequestId,
        answer: Result<&Judgement, &BotFailure>,
        services: &mut Services,
    ) {
        for slot in self.slots.values_mut() {
            if let Slot::Live(game) = slot {
                game.on_judgement(request, answer, services);
            }
        }
    }

    /// A session has one game at a time, which is the last that was asked for.
    fn server_slot(&mut self) -> Option<&mut Slot> {
        self.slots.values_mut().rfind(|slot| slot.has_server())
    }

    pub(crate) fn on_server_message(&mut self, message: ToClient, services: &mut Services) {
        if let Some(slot) = self.server_slot() {
            slot.on_server_message(message, services);
        }
    }

    /// The server no longer judges its game. It has said why, or else the connection is lost.
    pub(crate) fn on_voided(&mut self, cause: Option<String>, services: &mut Services) {
        let Some(slot) = self.server_slot() else {
            return;
        };
        let mut is_over = false;
        if let Slot::Live(game) = slot {
            is_over = game.is_over();
            let is_counted = game.is_counted();
            let can_go_on = game.lose_server(services);
            if is_counted {
                // The server has stored the result, so nothing is lost.
                return;
            }
            if can_go_on {
                services.queue.notify(Notice::Voided(cause));
                return;
            }
        }
        services
            .queue
            .notify(cause.map_or(Notice::ConnectionLost, Notice::Server));
        if !is_over {
            *slot = Slot::Gone;
        }
    }

    pub(crate) fn wake(&self) -> Wake {
        self.live().map(LiveGame::wake).min().unwrap_or(Wake::Never)
    }
}
