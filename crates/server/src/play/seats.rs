//! The seats of a room. A player keeps theirs for a while with no connection.

use serde::{Deserialize, Serialize};
use tilefall_protocol::v2;
use tilefall_referee::{GameRequest, SeatId};
use tilefall_rules::Millis;

use super::place::{Holder, VisitorId};
use super::room_match::Contender;
use crate::store::Player;

/// A seat waits this long for a player who has no connection.
const SEAT_WAITS: Millis = Millis(5 * 60 * 1000);

/// A player who has a seat.
#[derive(Serialize, Deserialize)]
pub(super) struct Member {
    pub(super) player: Player,
    pub(super) wins: u32,
    #[serde(skip)]
    pub(super) holder: Holder,
    #[serde(skip)]
    pub(super) last_seen_at: Millis,
    /// The game that they are ready to be dealt.
    #[serde(skip)]
    pub(super) ready: Option<Box<GameRequest>>,
}

#[derive(Serialize, Deserialize)]
pub(super) struct Seats(Vec<Option<Member>>);

impl Seats {
    pub(super) fn new(count: usize) -> Self {
        Self((0..count).map(|_| None).collect())
    }

    pub(super) fn members(&self) -> impl Iterator<Item = &Member> {
        self.0.iter().flatten()
    }

    pub(super) fn members_mut(&mut self) -> impl Iterator<Item = &mut Member> {
        self.0.iter_mut().flatten()
    }

    pub(super) fn seat_of(&self, visitor: VisitorId) -> Option<SeatId> {
        let is_theirs = |member: &Member| member.holder.visitor == Some(visitor);
        self.0
            .iter()
            .position(|seat| seat.as_ref().is_some_and(is_theirs))
    }

    pub(super) fn member_at(&mut self, visitor: VisitorId) -> Option<&mut Member> {
        let seat = self.seat_of(visitor)?;
        self.0[seat].as_mut()
    }

    /// The player's own seat, or else a free one if there is any.
    pub(super) fn find_or_take(&mut self, player: &Player, now: Millis) -> Option<&mut Member> {
        if self.members().all(|member| member.player != *player) {
            let free_seat = self.0.iter_mut().find(|seat| seat.is_none())?;
            *free_seat = Some(Member {
                player: player.clone(),
                wins: 0,
                holder: Holder::default(),
                last_seen_at: now,
                ready: None,
            });
            // The wins were against someone else.
            for member in self.members_mut() {
                member.wins = 0;
            }
        }
        self.members_mut().find(|member| member.player == *player)
    }

    pub(super) fn vacate(&mut self, visitor: VisitorId) {
        if let Some(seat) = self.seat_of(visitor) {
            self.0[seat] = None;
        }
    }

    /// Frees the seats that have waited in vain, and returns whether there were any.
    pub(super) fn free_abandoned(&mut self, now: Millis) -> bool {
        let has_gone = |member: &mut Member| {
            member.holder.visitor.is_none() && now > member.last_seen_at + SEAT_WAITS
        };
        let mut has_changed = false;
        for seat in &mut self.0 {
            has_changed |= seat.take_if(has_gone).is_some();
        }
        has_changed
    }

    /// The players of the next match, if every seat is taken and ready.
    pub(super) fn contenders(&self) -> Option<Vec<Contender>> {
        let contender = |seat: &Option<Member>| {
            let member = seat.as_ref()?;
            Some(Contender {
                request: member.ready.as_deref()?.clone(),
                player: member.player.clone(),
                visitor: member.holder.visitor,
            })
        };
        self.0.iter().map(contender).collect()
    }

    pub(super) fn view(&self) -> Vec<Option<v2::Member>> {
        let member_view = |member: &Member| v2::Member {
            name: member.player.name.clone(),
            ready: member.ready.as_ref().map(|request| request.rules.game()),
            wins: member.wins,
            is_away: member.holder.visitor.is_none(),
        };
        self.0
            .iter()
            .map(|seat| seat.as_ref().map(member_view))
            .collect()
    }
}
