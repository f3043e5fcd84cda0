//! What joins two games into a match: the attacks between them, and who has won.

use crate::{Event, GameKind, Input, Progress, Status};

/// The nuisance puyos that are worth one row of garbage, either way.
pub const NUISANCE_A_ROW: u32 = 4;

/// Turns one player's events into the inputs that the opponent owes.
#[derive(Clone, Debug)]
pub struct Courier {
    from: GameKind,
    to: GameKind,
    /// Nuisance that has not yet made a whole row, or that is announced and not yet committed.
    carried: u32,
}

impl Courier {
    /// From one game to another.
    pub fn new(from: GameKind, to: GameKind) -> Self {
        Self {
            from,
            to,
            carried: 0,
        }
    }

    /// Nuisance is announced step by step, and committed when the attacker's next pair is ready.
    /// Garbage is committed as it is sent.
    pub fn carry(&mut self, event: &Event) -> impl Iterator<Item = Input> + use<> {
        let delivery = match *event {
            Event::Sent(amount) => self.send(amount),
            Event::Ready(_) => self.commit(),
            _ => Delivery::default(),
        };
        let amount = u16::try_from(delivery.amount).unwrap_or(u16::MAX);
        let attack = (amount > 0).then_some(Input::Attack(amount));
        let commit = delivery.commits.then_some(Input::Commit);
        [attack, commit].into_iter().flatten()
    }

    fn send(&mut self, amount: u32) -> Delivery {
        let sends_nuisance = self.from.info().attacks_with_nuisance;
        let takes_nuisance = self.to.info().attacks_with_nuisance;
        if sends_nuisance && takes_nuisance {
            self.carried = amount;
            Delivery::of(amount)
        } else if sends_nuisance {
            let nuisance = amount.saturating_add(self.carried);
            self.carried = nuisance % NUISANCE_A_ROW;
            Delivery::of(nuisance / NUISANCE_A_ROW)
        } else if takes_nuisance {
            Delivery {
                amount: amount * NUISANCE_A_ROW,
                commits: true,
            }
        } else {
            Delivery::of(amount)
        }
    }

    /// Commits the nuisance that has been announced, now that its chain has ended.
    fn commit(&mut self) -> Delivery {
        let mut delivery = Delivery::default();
        if self.from.info().attacks_with_nuisance && self.to.info().attacks_with_nuisance {
            delivery.commits = self.carried > 0;
            self.carried = 0;
        }
        delivery
    }
}

/// What one event does to the opponent.
#[derive(Default)]
struct Delivery {
    /// The attack, in the receiver's unit: rows or nuisance puyos.
    amount: u32,
    commits: bool,
}

impl Delivery {
    fn of(amount: u32) -> Self {
        Self {
            amount,
            commits: false,
        }
    }
}

/// The player, 0 or 1, who was still playing when the other lost. Equal times draw.
pub fn winner(players: [Progress; 2]) -> Option<usize> {
    let [first, second] = players;
    if has_beaten(first, second) {
        Some(0)
    } else if has_beaten(second, first) {
        Some(1)
    } else {
        None
    }
}

/// Who has won a [race](crate::Rules::is_race): the first to reach the goal, or whoever has more
/// points than an opponent whose board is full. So nobody wins by waiting.
pub fn race_winner(players: [Progress; 2]) -> Option<usize> {
    let [first, second] = players;
    if has_outraced(first, second) {
        Some(0)
    } else if has_outraced(second, first) {
        Some(1)
    } else {
        None
    }
}

fn has_outraced(player: Progress, opponent: Progress) -> bool {
    let has_finished = player.status == Status::Won;
    match opponent.status {
        Status::Lost => has_finished || player.score > opponent.score,
        Status::Won => has_finished && player.time < opponent.time,
        _ => has_finished && player.time <= opponent.time,
    }
}

fn has_beaten(player: Progress, opponent: Progress) -> bool {
    let outlived = if player.time == opponent.time {
        player.status != Status::Lost
    } else {
        player.time > opponent.time
    };
    opponent.status == Status::Lost && outlived
}
