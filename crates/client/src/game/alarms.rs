//! The sounds that warn a player: garbage is on its way, or the game is close to being lost.

use tilefall_rules::Millis;
use tilefall_stage::{Cue, Stage};

use crate::host_queue::HostQueue;

/// A stack that hovers at the line of danger does not sound the alarm with every piece.
const QUIET_AFTER_DANGER: Millis = Millis(4000);

/// What the player has been warned of.
#[derive(Clone, Copy, Default)]
pub(super) struct Alarms {
    incoming: u32,
    /// When the game was last seen to be in danger.
    danger_at: Option<Millis>,
}

impl Alarms {
    pub(super) fn follow(&mut self, stage: &Stage, queue: &mut HostQueue) {
        if stage.incoming() > self.incoming {
            queue.play(Cue::Incoming);
        }
        self.incoming = stage.incoming();

        let now = stage.visible().progress.time;
        if stage.is_in_danger() {
            if self.danger_at.is_none() {
                queue.play(Cue::Danger);
            }
            self.danger_at = Some(now);
        } else if let Some(danger_at) = self.danger_at {
            // An undo may have gone back to before the danger.
            let quiet = danger_at..danger_at + QUIET_AFTER_DANGER;
            if !quiet.contains(&now) {
                self.danger_at = None;
            }
        }
    }
}
