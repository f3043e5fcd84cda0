//! The games that are open, and those that are on their way. Several can be open at once, as when
//! the handling is tried from a game's pause card.

mod slot;

use std::collections::BTreeMap;

use tilefall_bots::Line;
use tilefall_coach::review::Judgement;
use tilefall_protocol::LeaderboardId;
use tilefall_protocol::v2::Snapshot;
use tilefall_stage::Wake;

use self::slot::{Returning, Slot};
use crate::game::{Arrival, GameIntent, LiveGame, Plan, Services};
use crate::host::{BotFailure, RequestId};
use crate::library::Load;
use crate::online::GameEvent;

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
    /// The server is being asked for a ranked game from before a reload.
    Returning {
        /// Its leaderboard.
        leaderboard: &'a LeaderboardId,
        /// Its id.
        game_id: &'a str,
    },
    /// It is there.
    Live(&'a LiveGame),
    /// It could not begin or go on, and the player has been told why.
    Gone,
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
            Some(Slot::Dealing(_)) => GameState::Dealing,
            Some(Slot::Returning(returning)) => match returning.plan.leaderboard() {
                Some(leaderboard) => GameState::Returning {
                    leaderboard,
                    game_id: &returning.game_id,
                },
                None => GameState::Gone,
            },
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
                Slot::Returning(returning) => returning.ask_server_when_loaded(services),
                Slot::Dealing(_) | Slot::Gone => {}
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

    pub(crate) fn return_to(
        &mut self,
        plan: Plan,
        game_id: &str,
        services: &mut Services,
    ) -> GameId {
        services.loader.evict(game_id);
        let returning = Returning {
            plan,
            game_id: game_id.into(),
            request: Some(services.loader.load_if_saved(game_id, &mut services.queue)),
            saved: None,
        };
        let id = self.insert(Slot::Returning(returning.into()));
        self.update(services);
        id
    }

    pub(crate) fn begin_match(&mut self, snapshot: Snapshot, services: &mut Services) -> GameId {
        // A spectator may not have seen the last match end. Closing it must not leave the room.
        for slot in self.slots.values_mut() {
            if slot.server_id().is_some() {
                *slot = Slot::Gone;
            }
        }
        let game = LiveGame::from_server(Plan::in_room(), snapshot, services);
        self.insert(Slot::of(game, services))
    }

    pub(crate) fn on_dealt(&mut self, snapshot: Snapshot, services: &mut Services) {
        for slot in self.slots.values_mut() {
            if let Slot::Dealing(plan) = slot {
                *slot = Slot::of(
                    LiveGame::from_server(plan.clone(), snapshot, services),
                    services,
                );
                return;
            }
        }
    }

    pub(crate) fn on_deal_refused(&mut self) {
        for slot in self.slots.values_mut() {
            if matches!(slot, Slot::Dealing(_)) {
                *slot = Slot::Gone;
            }
        }
    }

    pub(crate) fn on_game_event(
        &mut self,
        game_id: &str,
        event: GameEvent,
        services: &mut Services,
    ) {
        let is_meant = |slot: &&mut Slot| slot.server_id() == Some(game_id);
        if let Some(slot) = self.slots.values_mut().find(is_meant) {
            *slot = std::mem::replace(slot, Slot::Gone).after(event, services);
        }
    }

    pub(crate) fn wake(&self) -> Wake {
        self.live().map(LiveGame::wake).min().unwrap_or(Wake::Never)
    }
}
