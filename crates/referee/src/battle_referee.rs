//! A battle in play: it gives each attack a target, and credits knockouts.

use tilefall_rules::battle::{self, Attack, Battle};
use tilefall_rules::{Event, Input, Millis, Progress, Replay};

use crate::aim::{self, Aim, Strategy};
use crate::seat::{Events, Seat};
use crate::{Delivery, Denial, Reply, SeatId};

#[derive(Clone, Debug, Default)]
struct Attacker {
    /// The worth of what it has made and not sent, which is less than a row.
    unspent: u64,
    /// The seats to which its running chain has announced nuisance.
    uncommitted: Vec<SeatId>,
    /// Whether it has attacked in this move.
    is_in_volley: bool,
}

#[derive(Debug)]
pub(crate) struct BattleReferee {
    pub(crate) battle: Battle,
    attackers: Vec<Attacker>,
    aims: Vec<Aim>,
}

impl BattleReferee {
    /// Seats the players, each at the end of their replay.
    pub(crate) fn seat(
        replays: Vec<Replay>,
        battle: Battle,
        seats: &mut Vec<Seat>,
    ) -> Result<Self, Denial> {
        let mut attackers = Vec::new();
        for (id, (replay, terms)) in replays.into_iter().zip(battle.terms()).enumerate() {
            let game = replay.setup().rules().game();
            let mut attacker = Attacker::default();
            let mut seat = Seat::new(replay, &mut |_, event| {
                if let Event::Sent(amount) = event {
                    attacker.unspent += terms.worth_sent(game, amount);
                }
            })?;
            seat.owe_rest_of(battle.attacks_on(id).map(|attack| attack.input).collect())?;
            seats.push(seat);
            attackers.push(attacker);
        }
        let mut referee = Self {
            aims: vec![Aim::default(); seats.len()],
            attackers,
            battle,
        };
        for attack in referee.battle.attacks().to_vec() {
            referee.account_for(attack, seats);
        }
        for id in 0..seats.len() {
            referee.retarget(id, seats, &mut Vec::new());
        }
        Ok(referee)
    }

    pub(crate) fn target(&self, id: SeatId) -> Option<SeatId> {
        self.aims[id].target
    }

    pub(crate) fn strategy(&self, id: SeatId) -> Strategy {
        self.aims[id].strategy
    }

    pub(crate) fn set_strategy(
        &mut self,
        id: SeatId,
        strategy: Strategy,
        seats: &[Seat],
        deliveries: &mut Vec<Delivery>,
    ) {
        self.aims[id].strategy = strategy;
        // A clear or a chain that is under way keeps its target.
        if !self.attackers[id].is_in_volley {
            self.retarget(id, seats, deliveries);
        }
    }

    fn retarget(&mut self, id: SeatId, seats: &[Seat], deliveries: &mut Vec<Delivery>) {
        let has_target = !self.battle.is_race() && !seats[id].game.progress().is_over();
        let target = has_target
            .then(|| aim::choose(id, &self.aims, seats, &self.battle))
            .flatten();
        let before = std::mem::replace(&mut self.aims[id].target, target);
        if target != before
            && let Some(target) = target
        {
            deliveries.push(Delivery::new(id, Reply::Target(target)));
        }
    }

    fn account_for(&mut self, attack: Attack, seats: &[Seat]) {
        let Attack {
            from, to, input, ..
        } = attack;
        let attacker = &mut self.attackers[from];
        attacker.uncommitted.retain(|&seat| seat != to);
        if let Input::Attack(amount) = input {
            let game = seats[to].kind();
            let cost = battle::worth(game, amount.into());
            attacker.unspent = attacker.unspent.saturating_sub(cost);
            if game.info().attacks_with_nuisance {
                attacker.uncommitted.push(to);
            }
        }
        self.aims[to].on_attacked(from, input, &seats[to]);
    }

    fn deliver(&mut self, attack: Attack, seats: &mut [Seat], deliveries: &mut Vec<Delivery>) {
        let added = self.battle.add_attack(attack);
        added.expect("a target is a rival");
        self.account_for(attack, seats);
        let Attack { to, input, .. } = attack;
        seats[to].owed.push_back(input);
        deliveries.push(Delivery::new(to, Reply::Incoming(input)));
        if self.aims[to].strategy == Strategy::Payback && !self.attackers[to].is_in_volley {
            self.retarget(to, seats, deliveries);
        }
    }

    /// Sends a player's target all that is whole of what they have made.
    fn fire(
        &mut self,
        from: SeatId,
        at: Millis,
        seats: &mut [Seat],
        deliveries: &mut Vec<Delivery>,
    ) {
        let Some(to) = self.aims[from].target else {
            return;
        };
        let whole = self.attackers[from].unspent / battle::worth(seats[to].kind(), 1);
        if whole > 0 {
            let input = Input::Attack(u16::try_from(whole).unwrap_or(u16::MAX));
            let attack = Attack {
                at,
                from,
                to,
                input,
            };
            self.deliver(attack, seats, deliveries);
        }
    }

    /// A whole chain, or all the packets of one clear, have gone to one target. Now their nuisance
    /// may fall, and the next target is chosen.
    fn end_volley(
        &mut self,
        from: SeatId,
        at: Millis,
        seats: &mut [Seat],
        deliveries: &mut Vec<Delivery>,
    ) {
        self.attackers[from].is_in_volley = false;
        for to in self.attackers[from].uncommitted.clone() {
            let input = Input::Commit;
            let commit = Attack {
                at,
                from,
                to,
                input,
            };
            self.deliver(commit, seats, deliveries);
        }
        self.retarget(from, seats, deliveries);
    }

    /// Makes the targets owe the attacks in a player's events.
    pub(crate) fn carry(
        &mut self,
        from: SeatId,
        events: &Events,
        seats: &mut [Seat],
        deliveries: &mut Vec<Delivery>,
    ) {
        if self.battle.is_race() {
            return;
        }
        for &(at, ref event) in events {
            let attacker = &mut self.attackers[from];
            let has_volley = attacker.is_in_volley || !attacker.uncommitted.is_empty();
            match *event {
                Event::Sent(amount) => {
                    let terms = self.battle.terms()[from];
                    attacker.unspent += terms.worth_sent(seats[from].kind(), amount);
                    attacker.is_in_volley = true;
                    self.fire(from, at, seats, deliveries);
                }
                Event::Ready(_) if has_volley => self.end_volley(from, at, seats, deliveries),
                // Whoever is nearest to the top changes with every piece.
                Event::Ready(_) if self.aims[from].strategy == Strategy::Finishing => {
                    self.retarget(from, seats, deliveries);
                }
                Event::Ended(_) => {
                    self.end_volley(from, at, seats, deliveries);
                    for id in 0..seats.len() {
                        if self.aims[id].target == Some(from) {
                            self.retarget(id, seats, deliveries);
                        }
                    }
                }
                _ => {}
            }
        }
    }

    pub(crate) fn placings(&self, seats: &[Seat]) -> Option<Vec<u32>> {
        let progress: Vec<Progress> = seats.iter().map(|seat| seat.game.progress()).collect();
        self.battle.placings(&progress)
    }
}
