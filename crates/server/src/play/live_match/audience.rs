//! Those who are shown a match, players and spectators alike.

use tilefall_protocol::v2::{Move, Moves, ToClient};

use crate::play::place::{Effect, Effects, VisitorId};

pub(super) struct Audience {
    visitors: Vec<VisitorId>,
    /// With more than two seats, a message for each play would be most of what a client reads. So
    /// the plays wait here for the next pulse.
    gathers: bool,
    gathered: Vec<Move>,
}

impl Audience {
    pub(super) fn new(seats: usize) -> Self {
        Self {
            visitors: Vec::new(),
            gathers: seats > 2,
            gathered: Vec::new(),
        }
    }

    pub(super) fn has(&self, visitor: VisitorId) -> bool {
        self.visitors.contains(&visitor)
    }

    /// The plays so far are in the newcomer's snapshot, and must not come again.
    pub(super) fn add(&mut self, visitor: VisitorId, effects: &mut Effects) {
        self.flush(effects);
        if !self.has(visitor) {
            self.visitors.push(visitor);
        }
    }

    pub(super) fn remove(&mut self, visitor: VisitorId) {
        self.visitors.retain(|&known| known != visitor);
    }

    /// Shows a play to everyone but the visitor who has made it.
    pub(super) fn show(&mut self, made: Move, mover: Option<VisitorId>, effects: &mut Effects) {
        let Move { seat, at, input } = made;
        if !self.gathers {
            return self.notify(mover, ToClient::Moved { seat, at, input }, effects);
        }
        if self.gathered.is_empty() {
            effects.push(Effect::Pulse);
        }
        self.gathered.push(made);
    }

    pub(super) fn flush(&mut self, effects: &mut Effects) {
        if !self.gathered.is_empty() {
            let moves = Moves(std::mem::take(&mut self.gathered));
            effects.send_to_each(self.visitors.iter().copied(), ToClient::Moves(moves));
        }
    }

    /// Sends a message to all but one visitor, after the plays that came before it.
    pub(super) fn notify(
        &mut self,
        except: Option<VisitorId>,
        message: ToClient,
        effects: &mut Effects,
    ) {
        self.flush(effects);
        let visitors = self.visitors.iter().copied();
        effects.send_to_each(visitors.filter(|&visitor| Some(visitor) != except), message);
    }
}
