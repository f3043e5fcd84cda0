//! The way of a play: it is checked, refereed, and shown to the others.

use tilefall_protocol::v2::{Move, ToClient};
use tilefall_referee::{Delivery, Denial, Reply, Request, SeatId, Strategy};
use tilefall_rules::battle::Battle;
use tilefall_rules::{Input, Millis};

use super::Match;
use crate::clock::Now;
use crate::error::ServerError;
use crate::metrics::Incident;
use crate::play::place::{Effect, Effects, MAX_INPUTS, Play};
use crate::play::timing::Timing;

/// A player must timestamp an incoming attack within this much of their active time.
const ATTACK_DEADLINE: Millis = Millis(5000);
/// A game by a rule file may play itself, and is stopped so many locks past its inputs.
const SPARE_LOCKS: usize = 10_000;

impl Match {
    /// Takes a play from a seat's client.
    pub(in crate::play) fn play(
        &mut self,
        seat: SeatId,
        mut play: Play,
        now: Now,
        effects: &mut Effects,
    ) {
        if !self.is_real_time() {
            return self.play_turn(seat, play, now, effects);
        }
        if self.is_out(seat) {
            if self.table.battle().is_some() {
                return;
            }
            // Its client plays on until the match is decided, and none of that is recorded.
            play = Play::tick(play.at);
            self.sides[seat].attacked_after.clear();
        }
        let played = match play.is_repeat(&self.table, seat) {
            Ok(true) => Ok(()),
            Ok(false) => self
                .check(seat, play, now, effects)
                .and_then(|()| self.apply(seat, play, effects).map_err(ServerError::Denied)),
            Err(gap) => Err(gap),
        };
        if let Err(reason) = played {
            self.penalise(seat, reason, effects);
        }
    }

    /// In a race of turns a move counts when it arrives, so no client's clock is believed.
    fn play_turn(&mut self, seat: SeatId, play: Play, now: Now, effects: &mut Effects) {
        if play.input.is_none() || self.is_out(seat) {
            return;
        }
        if let Err(reason) = self.check_length(seat) {
            return self.penalise(seat, reason, effects);
        }
        let at = self.game_time(now).max(self.table.replay(seat).end());
        if let Err(denial) = self.apply(seat, Play { at, ..play }, effects) {
            effects.send(self.sides[seat].visitor, ToClient::Denied { denial });
        }
        if self.is_out(seat) {
            self.run_turns_to(at + Millis(1), effects);
        }
    }

    pub(super) fn run_turns_to(&mut self, at: Millis, effects: &mut Effects) {
        for seat in self.seats() {
            self.force(seat, Play::tick(at), effects);
        }
    }

    fn check_length(&self, seat: SeatId) -> Result<(), ServerError> {
        let inputs = self.table.replay(seat).inputs().len();
        let locks = self.table.game(seat).progress().moves as usize;
        if inputs >= MAX_INPUTS || locks > inputs + SPARE_LOCKS {
            return Err(ServerError::ReplayFull);
        }
        Ok(())
    }

    /// Checks what the referee cannot, as it has no clock and no limit of its own on a replay.
    fn check(
        &mut self,
        seat: SeatId,
        play: Play,
        now: Now,
        effects: &mut Effects,
    ) -> Result<(), ServerError> {
        let side = &mut self.sides[seat];
        side.is_reported_away = false;
        if side.clock.check(play.at, now.steady)? == Timing::NewlyLate {
            let at = side.clock.expected(now.steady);
            effects.send(side.visitor, ToClient::Clock { at });
        }
        if play.input.is_some_and(Input::is_attack) {
            side.attacked_after.pop_front();
        }
        if let Some(&oldest) = side.attacked_after.front()
            && side.clock.active_time() > oldest + ATTACK_DEADLINE
        {
            return Err(ServerError::AttackNotTaken);
        }
        self.check_length(seat)
    }

    pub(in crate::play) fn aim(&mut self, seat: SeatId, strategy: Strategy, effects: &mut Effects) {
        self.sides[seat].strategy = strategy;
        for delivery in self.table.handle(seat, &Request::Aim(strategy)) {
            self.pass_on(delivery, effects);
        }
    }

    /// Makes a play of the server's own. If it is denied, there is nobody to penalise.
    pub(super) fn force(&mut self, seat: SeatId, play: Play, effects: &mut Effects) {
        let _ = self.apply(seat, play, effects);
    }

    /// Has the referee carry out a play, and shows it to the audience.
    fn apply(&mut self, seat: SeatId, mut play: Play, effects: &mut Effects) -> Result<(), Denial> {
        if self.is_over() {
            return Ok(());
        }
        let was_out = self.is_out(seat);
        let deliveries = self.table.handle(seat, &play.to_request());
        let mut denial = None;
        for delivery in &deliveries {
            if let Reply::Denied(denied) = &delivery.reply {
                // The referee has run the game up to the input, which the others must be shown.
                play = Play::tick(play.at);
                denial = Some(denied.clone());
            }
        }
        let Play { at, input, .. } = play;
        self.inputs += usize::from(input.is_some());
        let mover = self.sides[seat].visitor;
        if self.is_real_time() {
            self.audience.show(Move { seat, at, input }, mover, effects);
        }
        for delivery in deliveries {
            self.pass_on(delivery, effects);
        }
        if !was_out && self.is_out(seat) {
            self.announce_out(seat, effects);
        }
        if let Some(placings) = self.table.placings() {
            let placings = placings.to_vec();
            self.audience
                .notify(None, ToClient::Ended { placings }, effects);
            self.send_records(&Vec::from_iter(self.seats()), effects);
            return Ok(());
        }
        denial.map_or(Ok(()), Err)
    }

    fn pass_on(&mut self, Delivery { seat, reply }: Delivery, effects: &mut Effects) {
        let side = &mut self.sides[seat];
        match reply {
            Reply::Incoming(input) => {
                if side.who.player().is_some() {
                    side.attacked_after.push_back(side.clock.active_time());
                }
                effects.send(side.visitor, ToClient::Attack { input });
            }
            Reply::Target(target) => effects.send(side.visitor, ToClient::Target { seat: target }),
            Reply::Seen(events, visible) => {
                let shown = ToClient::Shown {
                    seat,
                    events: events.clone(),
                    visible: visible.clone(),
                };
                effects.send(side.visitor, ToClient::Seen { events, visible });
                self.audience.notify(side.visitor, shown, effects);
            }
            _ => {}
        }
    }

    /// In a match of two only the opponent needs it. In a battle everyone counts the knockouts.
    fn announce_out(&mut self, seat: SeatId, effects: &mut Effects) {
        let out = ToClient::Out {
            seat,
            at: self.table.game(seat).progress().time,
            by: self.table.knocked_out_by(seat),
        };
        if self.table.battle().is_some() {
            return self.audience.notify(None, out, effects);
        }
        let others = self.seats().filter(|&other| other != seat);
        effects.send_to_each(others.filter_map(|other| self.sides[other].visitor), out);
    }

    pub(super) fn penalise(&mut self, seat: SeatId, reason: ServerError, effects: &mut Effects) {
        effects.push(Effect::Report(Incident::Forfeited {
            player: self.sides[seat].who.name(),
            code: reason.code(),
        }));
        let fault = reason.into();
        let forfeit = ToClient::Forfeited { seat, fault };
        self.audience.notify(None, forfeit.clone(), effects);
        self.forfeits.push(forfeit);
        self.resign(seat, effects);
    }

    /// A player has walked out. One who has been knocked out of a battle is free to.
    pub(in crate::play) fn on_leave(&mut self, seat: SeatId, effects: &mut Effects) {
        if self.is_over() || (self.is_out(seat) && self.table.battle().is_some()) {
            return;
        }
        effects.push(Effect::Report(Incident::Forfeited {
            player: self.sides[seat].who.name(),
            code: "left",
        }));
        self.resign(seat, effects);
    }

    /// Makes a seat lose now. If that leaves only one side in a fight, it is decided at once.
    pub(super) fn resign(&mut self, seat: SeatId, effects: &mut Effects) {
        let at = self.table.replay(seat).end();
        self.force(seat, Play::resign(at), effects);

        let playing: Vec<SeatId> = self.seats().filter(|&seat| !self.is_out(seat)).collect();
        let has_rivals = |battle: &Battle| {
            playing
                .iter()
                .any(|&other| battle.are_rivals(playing[0], other))
        };
        if self.is_race() || self.table.battle().is_some_and(has_rivals) {
            return;
        }
        // The referee decides only once the other games have run past the moment of the last loss.
        let ends = self.seats().filter(|&seat| self.is_out(seat));
        let last_loss = ends
            .map(|seat| self.table.replay(seat).end())
            .fold(at, Millis::max);
        for other in playing {
            self.force(other, Play::tick(last_loss + Millis(1)), effects);
        }
    }
}
