//! Holds a game's clock against the server's.

use tilefall_referee::online::GRACE;
use tilefall_rules::Millis;

/// The most by which a game may trail its deal: the countdown and a slow network, both ways.
const LONGEST_LAG: Millis = Millis(7000);
/// How much later than its own best a message may come, and still be on time.
const JITTER: Millis = Millis(2500);
/// After a stall, the backlog must have arrived within this.
const CATCH_UP: Millis = Millis(3000);
/// Two honest clocks can drift this far apart in a game, with a thousandth of its length.
const LEAD: Millis = Millis(1000);

pub(super) struct Clock {
    /// On the server's clock, as are all but the game's times here.
    began: Millis,
    least_lag: Millis,
    heard_at: Millis,
    late_since: Option<Millis>,
}

impl Clock {
    pub(super) fn new(now: Millis) -> Self {
        Self {
            began: now,
            least_lag: LONGEST_LAG - JITTER,
            heard_at: now,
            late_since: None,
        }
    }

    /// Takes a game time that arrives now. A stall is forgiven if the game then catches up, which
    /// one with a slowed clock never does.
    pub(super) fn check(&mut self, at: Millis, now: Millis) -> Result<(), &'static str> {
        let elapsed = now - self.began;
        let drift = Millis(elapsed.0 / 1000);
        if at > elapsed + LEAD + drift {
            return Err("the game's clock ran ahead of the server's");
        }
        (self.least_lag, self.heard_at) = (self.least_lag.min(elapsed - at), now);
        let is_late = elapsed - at > self.least_lag + JITTER + drift;
        self.late_since = is_late.then(|| self.late_since.unwrap_or(now));
        match self.late_since {
            Some(since) if now > since + CATCH_UP => {
                Err("the game's clock fell behind the server's")
            }
            _ => Ok(()),
        }
    }

    pub(super) fn is_late(&self) -> bool {
        self.late_since.is_some()
    }

    pub(super) fn is_silent(&self, now: Millis) -> bool {
        now > self.heard_at + GRACE + JITTER
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// When a minute's game is refused, if its time at each of the server's is as given.
    fn refused_at(time: impl Fn(u64) -> Option<u64>) -> Option<u64> {
        let mut clock = Clock::new(Millis::ZERO);
        let mut times = (0..60_000)
            .step_by(250)
            .filter_map(|now| Some((time(now)?, now)));
        times
            .find(|&(at, now)| clock.check(Millis(at), Millis(now)).is_err())
            .map(|(_, now)| now)
    }

    #[test]
    fn a_steady_lag_and_a_stall_pass_but_a_slow_or_a_fast_clock_does_not() {
        assert_eq!(refused_at(|now| now.checked_sub(1500 + 4000)), None);
        let stalled = |now: u64| match now {
            10_000..39_000 => None,
            39_000..40_000 => Some(8500 + (now - 39_000) * 30),
            _ => now.checked_sub(1500),
        };
        assert_eq!(refused_at(stalled), None);
        assert!(refused_at(|now| Some(now * 9 / 10)).is_some_and(|now| now < 30_000));
        assert!(refused_at(|now| Some(now * 11 / 10)).is_some_and(|now| now < 11_000));
    }
}
