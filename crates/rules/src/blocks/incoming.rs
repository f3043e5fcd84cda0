//! The garbage that waits to rise.

use std::collections::VecDeque;

use serde::{Deserialize, Serialize};

use super::policies::{GarbageRule, Policies};
use crate::Millis;

/// Further attacks join the last packet. So many are more than any board has rows.
const MAX_PACKETS: usize = 128;

/// One attack that waits to rise.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Packet {
    /// The rows that are left of it.
    pub rows: u32,
    /// The game time from which it can rise. Until then it travels, and can only be cancelled.
    pub ready_at: Millis,
}

/// Rows of one packet that rise now.
pub(super) struct Rising {
    pub(super) rows: u32,
    /// Whether these are its first. If not, they keep the hole of those before.
    pub(super) is_new_packet: bool,
}

#[derive(Clone, Debug, Default)]
pub(super) struct Incoming {
    /// The oldest first.
    packets: VecDeque<Packet>,
    /// Whether some rows of the oldest have risen.
    is_oldest_split: bool,
}

impl Incoming {
    pub(super) fn packets(&self) -> Vec<Packet> {
        self.packets.iter().copied().collect()
    }

    pub(super) fn rows(&self) -> u32 {
        let rows = self.packets.iter().map(|packet| packet.rows);
        rows.fold(0, u32::saturating_add)
    }

    pub(super) fn receive(&mut self, rows: u32, now: Millis, policies: &Policies) {
        let ready_at = now + policies.travel_ms.into();
        let is_full = self.packets.len() >= MAX_PACKETS;
        let makes_a_heap = policies.garbage == GarbageRule::Messy && policies.travel_ms == 0;
        match self.packets.back_mut() {
            Some(last) if is_full || makes_a_heap => last.rows = last.rows.saturating_add(rows),
            _ if rows > 0 => self.packets.push_back(Packet { rows, ready_at }),
            _ => {}
        }
    }

    /// Cancels up to so many rows, the oldest first, and returns how many of them are left over.
    pub(super) fn cancel(&mut self, mut rows: u32) -> u32 {
        while rows > 0 && !self.packets.is_empty() {
            rows -= self.take_from_oldest(rows);
        }
        rows
    }

    /// Takes up to so many rows of the oldest packet, if that has arrived.
    pub(super) fn rise(&mut self, most: u32, now: Millis) -> Option<Rising> {
        if most == 0 || self.packets.front()?.ready_at > now {
            return None;
        }
        let is_new_packet = !self.is_oldest_split;
        self.is_oldest_split = true;
        Some(Rising {
            rows: self.take_from_oldest(most),
            is_new_packet,
        })
    }

    fn take_from_oldest(&mut self, most: u32) -> u32 {
        let Some(oldest) = self.packets.front_mut() else {
            return 0;
        };
        let taken = oldest.rows.min(most);
        oldest.rows -= taken;
        if oldest.rows == 0 {
            self.packets.pop_front();
            self.is_oldest_split = false;
        }
        taken
    }
}
