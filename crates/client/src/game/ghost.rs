//! A replay that plays beside a live game, on that game's clock.

use tilefall_rules::{Millis, Progress};
use tilefall_stage::{Look, ReplayPlayer, Stage, Wake};

use super::seat::Seat;
use super::services::Services;
use crate::host::RequestId;
use crate::library::Load;
use crate::notice::Notice;

/// The replay that the player races.
pub struct Ghost {
    player: ReplayPlayer,
    /// The live game's time.
    time: Millis,
}

impl Ghost {
    /// Its game, as it stood at this time.
    pub fn stage(&self) -> &Stage {
        self.player.stage()
    }

    /// The time that its effects run by.
    pub fn time(&self) -> Millis {
        self.time
    }

    /// How far it comes in the end.
    pub fn result(&self) -> Progress {
        self.player.timeline().end()
    }

    /// When its picture next changes, on the host's clock. It stands still whenever the seat does.
    pub fn wake(&self, seat: &Seat, look: &Look) -> Wake {
        if seat.on_host_clock(self.time).is_none() {
            return Wake::Never;
        }
        match self.player.wake(&look.at(self.time)) {
            Wake::At(time) => seat.on_host_clock(time).map_or(Wake::Never, Wake::At),
            wake => wake,
        }
    }
}

/// A live game's ghost, as far as it has come.
pub(super) enum GhostSlot {
    Empty,
    Loading(RequestId),
    Ready(Box<Ghost>),
}

impl GhostSlot {
    /// Asks for the saved or held replay of a name.
    pub(super) fn load(name: Option<&str>, services: &mut Services) -> Self {
        match name {
            Some(name) => Self::Loading(services.loader.load_saved(name, &mut services.queue)),
            None => Self::Empty,
        }
    }

    pub(super) fn get(&self) -> Option<&Ghost> {
        match self {
            Self::Ready(ghost) => Some(ghost),
            Self::Empty | Self::Loading(_) => None,
        }
    }

    /// Stops waiting for its replay.
    pub(super) fn cancel(&mut self, services: &mut Services) {
        if let Self::Loading(request) = *self {
            services.loader.forget(request);
            *self = Self::Empty;
        }
    }

    /// Without its replay, the player is told why and the game goes on alone.
    pub(super) fn run_to(&mut self, time: Millis, services: &mut Services) {
        if let Self::Loading(request) = *self {
            *self = match services.loader.get(request).clone() {
                Load::Waiting(_) => return,
                Load::Failed => Self::Empty,
                Load::Ready(replay) => match ReplayPlayer::new((*replay).clone()) {
                    Ok(player) => Self::Ready(Ghost { player, time }.into()),
                    Err(error) => {
                        services.queue.notify(Notice::Unreadable(error));
                        Self::Empty
                    }
                },
            };
            services.loader.forget(request);
        }
        if let Self::Ready(ghost) = self {
            ghost.time = time;
            ghost.player.run_to(time, services.timing().reduced_motion);
        }
    }
}
