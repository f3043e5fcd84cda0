//! A match: one player's replay with the other's inside it.

use super::{Replay, Report};
use crate::versus::Courier;
use crate::{Input, ReadError};

impl Replay {
    /// The other player's game, if this is a match.
    pub fn opponent(&self) -> Option<&Self> {
        self.opponent.as_deref()
    }

    /// The match of this game and another.
    #[must_use]
    pub fn against(mut self, mut other: Self) -> Self {
        (other.opponent, other.id, other.started_at) = (None, None, None);
        self.claims.clear();
        Self {
            opponent: Some(other.into()),
            ..self
        }
    }

    /// Plays both games, and checks that each took no attack but those that the other made.
    pub(super) fn report_against(&self, other: &Self) -> Result<Report, ReadError> {
        let (own, theirs) = (self.report_attacking(other), other.report_attacking(self));
        Ok(own?.against(theirs.map_err(|error| error.under("opponent"))?))
    }

    fn report_attacking(&self, target: &Self) -> Result<Report, ReadError> {
        let rules = self.setup.rules();
        let (mut courier, mut sent) = (
            Courier::new(rules.game(), target.setup.rules().game()),
            Vec::new(),
        );
        let game = self.run(&mut |_, event| sent.extend(courier.carry(&event)))?;
        let mut taken = target
            .inputs
            .iter()
            .filter(|(_, i)| matches!(i, Input::Attack(_) | Input::Commit));
        let mut sent = sent.into_iter();
        match taken.find(|&&(_, input)| sent.next() != Some(input)) {
            Some((at, input)) => Err(ReadError::new(format!(
                "this game never sent the other's `{input}` at {at}"
            ))),
            None => Ok(Report::new(rules, &game.visible())),
        }
    }
}
