//! The searches behind a verdict: the best move and the played one, with the same effort for each.

use tilefall_rules::GameKind;

use crate::{Line, Move, Question, Unsupported};

impl Question {
    /// The best move's line and then the `only` move's, or just one if they are the same.
    pub(crate) fn compare(&self) -> Result<Vec<Line>, Unsupported> {
        let is_played = |best: &Move| {
            self.only
                .as_ref()
                .is_some_and(|only| only.is_alike(best) && only.spin() == best.spin())
        };
        let first = self
            .line_from(None)?
            .map(|mut line| line.moves.swap_remove(0));
        let best = match first.filter(|first| !is_played(first)) {
            Some(first) => self.line_from(Some(first))?,
            None => None,
        };
        let mut played = self.line_from(self.only.clone())?;
        if let (Some(best), Some(played)) = (&best, &mut played)
            && best.value > played.value
            && self.rules.game() == GameKind::Blocks
        {
            played.value = played
                .value
                .max(best.value - self.steady_lead(best, played)?);
        }
        Ok(best.into_iter().chain(played).collect())
    }

    /// The best line that begins with a move, or with any.
    fn line_from(&self, only: Option<Move>) -> Result<Option<Line>, Unsupported> {
        Ok(Self {
            only,
            compares: false,
            ..self.clone()
        }
        .answer()?
        .into_iter()
        .next())
    }

    /// The mean lead of one move over another, with all of the queue and with up to three pieces
    /// fewer. A spin that just fits before the queue ends looks like a large lead, although the
    /// other line would often get it a piece later. A real lead shows at every length.
    fn steady_lead(&self, best: &Line, played: &Line) -> Result<i32, Unsupported> {
        let mut leads = vec![best.value - played.value];
        let mut shorter = Self {
            nodes: self.nodes / 4,
            ..self.clone()
        };
        for previews in (2..self.visible.next.len()).rev().take(3) {
            shorter.visible.next.truncate(previews);
            let [best, played] =
                [best, played].map(|line| shorter.line_from(Some(line.moves[0].clone())));
            leads.extend(
                best?
                    .zip(played?)
                    .map(|(best, played)| best.value - played.value),
            );
        }
        Ok(leads.iter().sum::<i32>() / leads.len() as i32)
    }
}
