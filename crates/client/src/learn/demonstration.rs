//! A drill that is being played for the player to watch.

use tilefall_rules::{Millis, Replay};
use tilefall_stage::{Look, ReplayPlayer, Stage, Timing, Wake};

/// The first board and the last stay for so long, to be taken in.
const LINGER: Millis = Millis(1200);

/// A replay that runs once, by the host's clock.
pub struct Demonstration {
    player: ReplayPlayer,
    /// When its game time is 0, on the host's clock.
    starts_at: Millis,
}

impl Demonstration {
    pub(super) fn new(replay: Replay, now: Millis) -> Option<Self> {
        Some(Self {
            player: ReplayPlayer::new(replay).ok()?,
            starts_at: now + LINGER,
        })
    }

    fn ends_at(&self) -> Millis {
        self.starts_at + self.player.length() + LINGER
    }

    /// Returns whether it goes on.
    pub(super) fn advance(&mut self, timing: Timing) -> bool {
        self.player
            .run_to(timing.now - self.starts_at, timing.reduced_motion);
        timing.now < self.ends_at()
    }

    /// Its game, which is painted with [`Demonstration::look`].
    pub fn stage(&self) -> &Stage {
        self.player.stage()
    }

    /// A look on the replay's clock.
    pub fn look(&self, look: &Look) -> Look {
        look.at(look.timing.now - self.starts_at)
    }

    /// When its picture next changes, or it ends.
    pub fn wake(&self, look: &Look) -> Wake {
        let wake = match self.player.wake(&self.look(look)) {
            Wake::At(time) => Wake::At(self.starts_at + time),
            wake => wake,
        };
        wake.min(Wake::At(self.ends_at()))
    }
}
