//! The limits that a host can set.

use crate::store::Quotas;

/// The server's settings.
#[derive(Clone, Debug, clap::Args)]
#[command(next_help_heading = "Limits")]
pub struct Limits {
    /// Open connections, and sessions that wait to be resumed
    #[arg(long, value_name = "N", default_value_t = 10_000)]
    pub(crate) max_connections: u32,
    /// WebSockets from one address
    #[arg(long, value_name = "N", default_value_t = 256)]
    pub(crate) max_per_address: u32,
    /// Rooms
    #[arg(long, value_name = "N", default_value_t = 5_000)]
    pub(crate) max_rooms: u32,
    /// Spectators in one room
    #[arg(long, value_name = "N", default_value_t = 100)]
    pub(crate) max_watchers: u32,
    /// Requests a second from one address. A new name, a device's code or an upload counts as five
    #[arg(long, value_name = "N", default_value_t = 120)]
    pub(crate) request_rate: u32,
    /// Messages a second on one WebSocket. Each KiB of one counts as another
    #[arg(long, value_name = "N", default_value_t = 200)]
    pub(crate) message_rate: u32,
    /// Replays on their way in at once
    #[arg(long, value_name = "N", default_value_t = 32)]
    pub(crate) max_uploads: u16,
    /// All that is stored, in MiB
    #[arg(long, value_name = "N", default_value_t = 10_240)]
    pub(crate) max_storage_mb: u32,
    /// One player's replays, in MiB
    #[arg(long, value_name = "N", default_value_t = 200)]
    pub(crate) max_player_storage_mb: u32,
    /// Seconds that a stopping server gives to games that it cannot hand over
    #[arg(long, value_name = "N", default_value_t = 25)]
    pub(crate) drain_seconds: u32,
    /// Take each client's address from the last X-Forwarded-For. Only behind a proxy that sets it
    #[arg(long)]
    pub(crate) behind_proxy: bool,
}

impl Limits {
    pub(crate) fn quotas(&self) -> Quotas {
        Quotas {
            site_mb: self.max_storage_mb,
            player_mb: self.max_player_storage_mb,
        }
    }
}
