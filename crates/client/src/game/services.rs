//! The parts of the client that a live game uses.

use tilefall_referee::Referee;
use tilefall_stage::Timing;

use crate::host::Now;
use crate::host_queue::HostQueue;
use crate::library::{Library, Loader};
use crate::online::Connection;
use crate::settings::{SettingId, Settings};

pub(crate) struct Services {
    pub(crate) now: Now,
    pub(crate) settings: Settings,
    pub(crate) library: Library,
    pub(crate) loader: Loader,
    pub(crate) connection: Connection,
    /// Deals the seeds and ids of games that are played here.
    pub(crate) referee: Referee,
    pub(crate) queue: HostQueue,
}

impl Services {
    pub(crate) fn timing(&self) -> Timing {
        Timing {
            now: self.now.steady,
            reduced_motion: self.settings.is_on(SettingId::ReducedMotion),
        }
    }
}
