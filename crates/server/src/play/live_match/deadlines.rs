//! What keeps a match from going on for ever: silent players forfeit, and time is called.

use tilefall_protocol::v2::ToClient;
use tilefall_referee::SeatId;
use tilefall_rules::Millis;

use super::Match;
use crate::clock::Now;
use crate::error::ServerError;
use crate::play::place::{Effects, Play};

/// The others are told of a player who has been silent for this long.
const AWAY_AFTER: Millis = Millis(3000);
const LONGEST_RACE: Millis = Millis(20 * 60 * 1000);
/// A race goes on this long after the first game in it has ended.
const STRAGGLERS_HAVE: Millis = Millis(3 * 60 * 1000);
/// Bots play on this long after the last person is out.
const BOTS_PLAY_ON: Millis = Millis(20_000);
/// With many more inputs than this in all, a battle would not fit in a replay of 4 MiB.
const MAX_INPUTS_IN_ALL: usize = 190_000;

impl Match {
    /// It comes about once a second.
    pub(in crate::play) fn tick(&mut self, now: Now, effects: &mut Effects) {
        self.pulse(now, effects);
        if self.is_real_time() {
            self.watch_for_silence(now, effects);
        } else {
            self.run_turns_to(self.game_time(now), effects);
        }
        let time = self.game_time(now);
        let limits = [self.time_limit, self.limit_from(time)];
        self.time_limit = limits.into_iter().flatten().min();
        if self.time_limit.is_some_and(|limit| time >= limit) {
            self.call_time(effects);
        }
    }

    /// Whether a seat's client has to keep reporting.
    fn is_awaited(&self, seat: SeatId) -> bool {
        let is_done = self.is_out(seat) && self.table.battle().is_some();
        self.sides[seat].who.player().is_some() && !is_done
    }

    /// Reports who is away. Whoever has been silent the longest forfeits, once their time is up.
    fn watch_for_silence(&mut self, now: Now, effects: &mut Effects) {
        let mut awaited: Vec<SeatId> = self.seats().filter(|&seat| self.is_awaited(seat)).collect();
        for &seat in &awaited {
            let side = &mut self.sides[seat];
            if side.clock.silence(now.steady) >= AWAY_AFTER && !side.is_reported_away {
                side.is_reported_away = true;
                let time_left = side.clock.time_left(now.steady);
                let away = ToClient::Away { seat, time_left };
                self.audience.notify(side.visitor, away, effects);
            }
        }
        awaited.retain(|&seat| self.sides[seat].clock.time_left(now.steady) == Millis::ZERO);
        awaited.sort_by_key(|&seat| self.sides[seat].clock.silence(now.steady));
        while !self.is_over()
            && let Some(seat) = awaited.pop()
        {
            self.penalise(seat, ServerError::Silent, effects);
        }
    }

    /// The time limit that the state of the match calls for.
    fn limit_from(&self, time: Millis) -> Option<Millis> {
        let is_person_playing =
            |seat: SeatId| self.sides[seat].who.player().is_some() && !self.is_out(seat);
        if self.inputs >= MAX_INPUTS_IN_ALL {
            Some(time)
        } else if !self.seats().any(is_person_playing) {
            Some(time + BOTS_PLAY_ON)
        } else if !self.is_race() {
            None
        } else if self.seats().any(|seat| self.is_out(seat)) {
            Some(time + STRAGGLERS_HAVE)
        } else {
            Some(LONGEST_RACE)
        }
    }

    /// Ends the games that are still going, so that they are placed by their points.
    fn call_time(&mut self, effects: &mut Effects) {
        let mut playing: Vec<SeatId> = self.seats().filter(|&seat| !self.is_out(seat)).collect();
        playing.sort_by_key(|&seat| self.table.game(seat).progress().score);
        let ends = self.seats().map(|seat| self.table.replay(seat).end());
        let mut at = ends.fold(Millis::ZERO, Millis::max);
        for seat in playing {
            // A fight is placed by time, so whoever has more points is made to last longer.
            if !self.is_race() {
                at += Millis(1);
                self.force(seat, Play::tick(at), effects);
            }
            self.resign(seat, effects);
        }
    }
}
