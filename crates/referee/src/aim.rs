//! Whom a player attacks in a battle.

use std::cmp::Reverse;

use serde::{Deserialize, Serialize};
use sha2::{Digest, Sha256};
use tilefall_rules::Input;
use tilefall_rules::battle::{self, Battle};

use crate::SeatId;
use crate::seat::Seat;

/// Being aimed at counts as much as two rows of garbage that have been sent already. Without that,
/// everyone who aims evenly would pick the same target.
const AIMER_WORTH: u64 = 800;

/// How a player's target is chosen.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Strategy {
    /// Whoever has been sent the least.
    #[default]
    Even,
    /// Anyone.
    Random,
    /// Whoever last attacked the player. Until someone has, it is as `Even`.
    Payback,
    /// Whoever is nearest to the top.
    Finishing,
}

impl Strategy {
    /// In the order in which a key steps through them.
    pub const ALL: [Self; 4] = [Self::Even, Self::Random, Self::Payback, Self::Finishing];

    /// Its name in messages.
    pub fn name(self) -> &'static str {
        match self {
            Self::Even => "even",
            Self::Random => "random",
            Self::Payback => "payback",
            Self::Finishing => "finishing",
        }
    }

    /// The one after it, and after the last the first.
    #[must_use]
    pub fn next(self) -> Self {
        Self::ALL[(self as usize + 1) % Self::ALL.len()]
    }
}

/// What the choice of targets goes by, for one seat.
#[derive(Clone, Debug, Default)]
pub(crate) struct Aim {
    pub(crate) strategy: Strategy,
    pub(crate) target: Option<SeatId>,
    last_attacker: Option<SeatId>,
    /// The worth of all that it has been sent.
    received: u64,
}

impl Aim {
    pub(crate) fn on_attacked(&mut self, from: SeatId, input: Input, seat: &Seat) {
        if let Input::Attack(amount) = input {
            self.last_attacker = Some(from);
            self.received += battle::worth(seat.kind(), amount.into());
        }
    }
}

/// How much of a board's height its stack and its waiting garbage take, in thousandths.
fn danger(seat: &Seat) -> u64 {
    let visible = seat.game.visible();
    let tops = visible.board.filled().map(|(pos, _)| pos.y as u64 + 1);
    let waiting = visible.packets.iter().map(|packet| u64::from(packet.rows));
    let rows = tops.max().unwrap_or(0) + waiting.sum::<u64>();
    1000 * rows / u64::from(seat.replay.setup().rules().height())
}

/// A number that is the same whenever a battle gets to the same point, so the referee needs no RNG.
fn random_index(from: SeatId, seats: &[Seat], battle: &Battle) -> usize {
    let digest = Sha256::new_with_prefix(seats[from].replay.setup().seed())
        .chain_update([from as u8])
        .chain_update((battle.attacks().len() as u64).to_le_bytes())
        .finalize();
    u16::from_le_bytes([digest[0], digest[1]]).into()
}

/// The rival that a seat's strategy picks now, if any is still playing.
pub(crate) fn choose(
    from: SeatId,
    aims: &[Aim],
    seats: &[Seat],
    battle: &Battle,
) -> Option<SeatId> {
    // Of equals the first is taken, so each player begins with their neighbour.
    let around = (from + 1..seats.len()).chain(0..from);
    let is_open =
        |&to: &SeatId| battle.are_rivals(from, to) && !seats[to].game.progress().is_over();
    let rivals: Vec<SeatId> = around.filter(is_open).collect();
    let last_attacker = aims[from].last_attacker.filter(is_open);
    match aims[from].strategy {
        Strategy::Payback if last_attacker.is_some() => last_attacker,
        Strategy::Even | Strategy::Payback => {
            let mut aimers = vec![0; seats.len()];
            for (seat, aim) in aims.iter().enumerate() {
                if let Some(target) = aim.target
                    && seat != from
                {
                    aimers[target] += 1;
                }
            }
            let burden = |&to: &SeatId| aims[to].received + aimers[to] * AIMER_WORTH;
            rivals.into_iter().min_by_key(burden)
        }
        Strategy::Random => {
            let index = random_index(from, seats, battle).checked_rem(rivals.len())?;
            Some(rivals[index])
        }
        Strategy::Finishing => rivals
            .into_iter()
            .min_by_key(|&to| Reverse(danger(&seats[to]))),
    }
}
