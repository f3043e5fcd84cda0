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
        let (amount, commits) = match (event, self.from, self.to) {
            (&Event::Sent(amount), GameKind::Chains, GameKind::Chains) => {
                self.carried = amount;
                (amount, false)
            }
            (Event::Ready(_), GameKind::Chains, GameKind::Chains) => {
                (0, std::mem::take(&mut self.carried) > 0)
            }
            (&Event::Sent(amount), GameKind::Chains, _) => {
                let all = amount.saturating_add(self.carried);
                self.carried = all % NUISANCE_A_ROW;
                (all / NUISANCE_A_ROW, false)
            }
            (&Event::Sent(rows), _, GameKind::Chains) => (rows * NUISANCE_A_ROW, true),
            (&Event::Sent(rows), ..) => (rows, false),
            _ => (0, false),
        };
        let attack = (amount > 0).then(|| Input::Attack(amount.try_into().unwrap_or(u16::MAX)));
        attack.into_iter().chain(commits.then_some(Input::Commit))
    }
}

/// The player, 0 or 1, who was still playing when the other lost. Equal times draw.
pub fn winner(players: [Progress; 2]) -> Option<usize> {
    (0..2).find(|&player| {
        let (own, other) = (players[player], players[1 - player]);
        let outlived =
            own.time > other.time || (own.time == other.time && own.status != Status::Lost);
        other.status == Status::Lost && outlived
    })
}
