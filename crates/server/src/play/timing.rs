//! Checks a game's clock against the server's, so that nobody can play in slow motion.
//!
//! A message's lag is the time since the deal, less its game time. Say that a game's least lag is
//! 2 s, and its line drops for 10 s. The first message to arrive then has a lag of 12 s, and is 10 s
//! late. The backlog follows at once, and its last message is on time again. A slowed game stays late.

use serde::{Deserialize, Serialize};
use tilefall_protocol::GRACE;
use tilefall_rules::Millis;

use crate::error::ServerError;

/// A game may trail its deal by at most this, for the countdown and a slow network both ways.
const LONGEST_LAG: Millis = Millis(7000);
/// A message is on time if its lag is within this of the least lag that the game has had.
const JITTER: Millis = Millis(2500);
/// A game that is late must catch up within this much active time.
const CATCH_UP: Millis = Millis(4000);
/// However it came about, a game may be no later than this.
const MAX_LATENESS: Millis = Millis(45_000);
/// A game's clock may lead the server's by this, on top of the drift.
const LONGEST_LEAD: Millis = Millis(1000);
/// Two honest clocks may drift apart by one millisecond in this many.
const MILLIS_PER_DRIFT: u64 = 1000;
/// No more than this of a gap between two messages counts as active time.
const LONGEST_ACTIVE_GAP: Millis = Millis(500);

#[derive(Debug, PartialEq, Eq)]
pub(super) enum Timing {
    OnTime,
    /// The first late message. The client may not know that it is behind, as after a sleep.
    NewlyLate,
    StillLate,
}

#[derive(Clone, Serialize, Deserialize)]
pub(super) struct ClockCheck {
    /// These two are on the server's clock.
    dealt_at: Millis,
    last_message_at: Millis,
    least_lag: Millis,
    last_game_time: Millis,
    /// How long the client has been getting through. It nearly stops in a stall, and deadlines go by it.
    active_time: Millis,
    /// What `active_time` was when the game fell behind.
    late_since: Option<Millis>,
    /// How long no server had the game, since it was last on time.
    downtime: Millis,
}

impl ClockCheck {
    pub(super) fn new(now: Millis) -> Self {
        Self {
            dealt_at: now,
            least_lag: LONGEST_LAG - JITTER,
            last_message_at: now,
            last_game_time: Millis::ZERO,
            active_time: Millis::ZERO,
            late_since: None,
            downtime: Millis::ZERO,
        }
    }

    /// Checks a game time that arrives now. A stall is forgiven if the game then catches up, which
    /// one with a slowed clock never does.
    pub(super) fn check(&mut self, game_time: Millis, now: Millis) -> Result<Timing, ServerError> {
        let elapsed = now - self.dealt_at;
        let drift = Millis(elapsed.0 / MILLIS_PER_DRIFT);
        if game_time > elapsed + LONGEST_LEAD + drift {
            return Err(ServerError::ClockAhead);
        }
        let lag = elapsed - game_time;
        self.least_lag = self.least_lag.min(lag);
        self.active_time += self.silence(now).min(LONGEST_ACTIVE_GAP);
        self.last_message_at = now;
        self.last_game_time = self.last_game_time.max(game_time);
        let lateness = lag - self.least_lag - drift;
        if lateness <= JITTER {
            self.late_since = None;
            self.downtime = Millis::ZERO;
            return Ok(Timing::OnTime);
        }
        let late_since = self.late_since.unwrap_or(self.active_time);
        if self.active_time > late_since + CATCH_UP || lateness > MAX_LATENESS + self.downtime {
            return Err(ServerError::ClockBehind);
        }
        Ok(match self.late_since.replace(late_since) {
            None => Timing::NewlyLate,
            Some(_) => Timing::StillLate,
        })
    }

    /// The game time that a punctual message would have now.
    pub(super) fn expected(&self, now: Millis) -> Millis {
        now - self.dealt_at - self.least_lag
    }

    pub(super) fn active_time(&self) -> Millis {
        self.active_time
    }

    /// The player has come back, and has time to send their backlog.
    pub(super) fn on_return(&mut self, now: Millis) {
        self.last_message_at = now;
    }

    /// Another server has taken the game over. The time between the two is not the player's fault.
    pub(super) fn on_handover(&mut self, now: Millis) {
        self.downtime += self.silence(now);
        self.last_message_at = now;
    }

    pub(super) fn silence(&self, now: Millis) -> Millis {
        now - self.last_message_at
    }

    /// How much longer the game may stand still. Coming back again and again does not make it more.
    pub(super) fn time_left(&self, now: Millis) -> Millis {
        let until_silent = GRACE + JITTER - self.silence(now);
        let lateness = self.expected(now) - self.last_game_time;
        until_silent.min(MAX_LATENESS + self.downtime - lateness)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[derive(Debug, PartialEq)]
    struct Refusal {
        code: &'static str,
        server_time: u64,
    }

    /// Runs a minute's game that reports four times a second. `game_time` says what arrives at each
    /// time on the server's clock, if anything does.
    fn first_refusal(game_time: impl Fn(u64) -> Option<u64>) -> Option<Refusal> {
        let mut clock = ClockCheck::new(Millis::ZERO);
        for server_time in (0..60_000).step_by(250) {
            if let Some(at) = game_time(server_time)
                && let Err(error) = clock.check(Millis(at), Millis(server_time))
            {
                return Some(Refusal {
                    code: error.code(),
                    server_time,
                });
            }
        }
        None
    }

    #[test]
    fn a_steady_lag_passes() {
        assert_eq!(first_refusal(|now| now.checked_sub(5500)), None);
    }

    #[test]
    fn a_stall_passes_if_the_game_then_catches_up() {
        let stalled = |now: u64| match now {
            10_000..39_000 => None,
            39_000..40_000 => Some(8500 + (now - 39_000) * 30),
            _ => now.checked_sub(1500),
        };
        assert_eq!(first_refusal(stalled), None);
    }

    #[test]
    fn a_clock_that_is_a_tenth_slow_is_refused_within_half_a_minute() {
        let refusal = first_refusal(|now| Some(now * 9 / 10)).unwrap();
        assert_eq!(refusal.code, "clock_behind");
        assert!(refusal.server_time < 30_000);
    }

    #[test]
    fn a_clock_that_is_a_tenth_fast_is_refused_within_eleven_seconds() {
        let refusal = first_refusal(|now| Some(now * 11 / 10)).unwrap();
        assert_eq!(refusal.code, "clock_ahead");
        assert!(refusal.server_time < 11_000);
    }

    #[test]
    fn a_game_cannot_stall_again_and_again_without_catching_up() {
        let now_and_then = |now: u64| now.is_multiple_of(25_000).then_some(now / 25);
        assert_eq!(first_refusal(now_and_then).unwrap().code, "clock_behind");
    }

    #[test]
    fn coming_back_without_playing_does_not_keep_a_game_alive() {
        let mut clock = ClockCheck::new(Millis::ZERO);
        for now in [20_000, 40_000, 60_000] {
            clock.on_return(Millis(now));
        }
        assert_eq!(clock.time_left(Millis(60_000)), Millis::ZERO);
    }
}
