//! Checks a game's clock against the server's, so that nobody can play in slow motion.

use tilefall_referee::online::GRACE;
use tilefall_rules::Millis;

/// A game may trail its deal by at most this, for the countdown and a slow network both ways.
const LONGEST_LAG: Millis = Millis(7000);
/// A message is on time if its lag is within this of the least lag that the game has had.
const JITTER: Millis = Millis(2500);
/// After a stall, the backlog must have arrived within this.
const CATCH_UP: Millis = Millis(3000);
/// A game's clock may lead the server's by this, on top of the drift.
const LONGEST_LEAD: Millis = Millis(1000);
/// Two honest clocks may drift apart by one millisecond in this many.
const MILLIS_PER_DRIFT: u64 = 1000;

#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub(super) enum ClockError {
    #[error("the game's clock ran ahead of the server's")]
    RanAhead,
    #[error("the game's clock fell behind the server's")]
    FellBehind,
}

/// All the times that are stored here are on the server's clock.
pub(super) struct ClockCheck {
    dealt_at: Millis,
    least_lag: Millis,
    last_message_at: Millis,
    late_since: Option<Millis>,
}

impl ClockCheck {
    pub(super) fn new(now: Millis) -> Self {
        Self {
            dealt_at: now,
            least_lag: LONGEST_LAG - JITTER,
            last_message_at: now,
            late_since: None,
        }
    }

    /// Checks a game time that arrives now. A stall is forgiven if the game then catches up, which
    /// one with a slowed clock never does.
    pub(super) fn check(&mut self, game_time: Millis, now: Millis) -> Result<(), ClockError> {
        let elapsed = now - self.dealt_at;
        let drift = Millis(elapsed.0 / MILLIS_PER_DRIFT);
        if game_time > elapsed + LONGEST_LEAD + drift {
            return Err(ClockError::RanAhead);
        }
        let lag = elapsed - game_time;
        self.least_lag = self.least_lag.min(lag);
        self.last_message_at = now;
        if lag <= self.least_lag + JITTER + drift {
            self.late_since = None;
            return Ok(());
        }
        let late_since = *self.late_since.get_or_insert(now);
        if now > late_since + CATCH_UP {
            return Err(ClockError::FellBehind);
        }
        Ok(())
    }

    pub(super) fn is_late(&self) -> bool {
        self.late_since.is_some()
    }

    /// Whether the player has sent nothing for longer than a dropped player has to come back.
    pub(super) fn is_silent(&self, now: Millis) -> bool {
        now > self.last_message_at + GRACE + JITTER
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[derive(Debug, PartialEq)]
    struct Refusal {
        error: ClockError,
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
                return Some(Refusal { error, server_time });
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
        assert_eq!(refusal.error, ClockError::FellBehind);
        assert!(refusal.server_time < 30_000);
    }

    #[test]
    fn a_clock_that_is_a_tenth_fast_is_refused_within_eleven_seconds() {
        let refusal = first_refusal(|now| Some(now * 11 / 10)).unwrap();
        assert_eq!(refusal.error, ClockError::RanAhead);
        assert!(refusal.server_time < 11_000);
    }
}
