//! A match: one player's replay with the other's inside it.

use super::{Replay, Report};
use crate::versus::Courier;
use crate::{Input, ReadError};

impl Replay {
    /// The other player's game, if this is a match of two. A battle has [`rivals`](Self::rivals).
    pub fn opponent(&self) -> Option<&Self> {
        self.opponent.as_deref()
    }

    /// The match of this game and another.
    #[must_use]
    pub fn against(mut self, mut other: Self) -> Self {
        self.battle = None;
        other.battle = None;
        other.opponent = None;
        other.id = None;
        other.started_at = None;
        self.claims.clear();
        Self {
            opponent: Some(other.into()),
            ..self
        }
    }

    /// The same match from the other side, if this is a match.
    pub fn swapped(&self) -> Option<Self> {
        let other = self.opponent()?.clone();
        let labelled = other.labelled(self.id.clone(), self.started_at.clone());
        Some(labelled.against(self.clone()))
    }

    /// Plays both games, and checks that each took no attack but those that the other made.
    pub(super) fn report_against(&self, other: &Self) -> Result<Report, ReadError> {
        let report = self.report_attacking(other)?;
        let other_report = other
            .report_attacking(self)
            .map_err(|error| error.under("opponent"))?;
        Ok(report.against(other_report))
    }

    /// Plays this game, and checks that it sent each attack that `target` took, in that order.
    fn report_attacking(&self, target: &Self) -> Result<Report, ReadError> {
        let rules = self.setup.rules();
        let mut courier = Courier::new(rules.game(), target.setup.rules().game());
        let mut sent = Vec::new();
        let game = self.run(&mut |_, event| sent.extend(courier.carry(&event)))?;

        // In other programs, attacks that cross on the network cancel, and so arrive smaller.
        if !(self.is_imported() && target.is_imported()) {
            target.check_attacks_against(sent)?;
        }
        Ok(Report::new(rules, &game.visible()))
    }

    fn check_attacks_against(&self, sent: Vec<Input>) -> Result<(), ReadError> {
        let mut sent = sent.into_iter();
        for &(at, input) in &self.inputs {
            if input.is_attack() && sent.next() != Some(input) {
                return Err(ReadError::new(format!(
                    "this game never sent the other's `{input}` at {at}"
                )));
            }
        }
        Ok(())
    }
}
