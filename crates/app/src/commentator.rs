//! The coach's findings, in words.

use tilefall_bots::review::{Reason, Verdict};

use crate::Language;
use crate::text::Text;

impl Text {
    pub(crate) fn verdict(&self, verdict: Verdict) -> String {
        self.get(&format!("verdict-{}", verdict.name()))
    }

    pub(crate) fn reason(&self, reason: Reason) -> String {
        let (id, n, m) = match reason {
            Reason::BlocksEntry => ("blocks-entry", 0, 0),
            Reason::CoversWell => ("covers-well", 0, 0),
            Reason::LeavesHoles(n) => ("leaves-holes", n, 0),
            Reason::BuriesHole => ("buries-hole", 0, 0),
            Reason::MissesSpin(n) => ("misses-spin", n, 0),
            Reason::MissesQuad => ("misses-quad", 0, 0),
            Reason::MissesPerfectClear => ("misses-perfect-clear", 0, 0),
            Reason::PerfectClearAhead(n) => ("perfect-clear-ahead", n, 0),
            Reason::SpinAhead(n) => ("spin-ahead", n, 0),
            Reason::BreaksBackToBack => ("breaks-back-to-back", 0, 0),
            Reason::FiresShort(n, m) => ("fires-short", n, m),
            Reason::BuriesTrigger(n) => ("buries-trigger", n, 0),
            Reason::MissesCounter(n) => ("misses-counter", n, 0),
            Reason::CutsOffFour => ("cuts-off-four", 0, 0),
            Reason::MissesLine => ("misses-line", 0, 0),
            Reason::WallsIn(n) => ("walls-in", n, 0),
        };
        self.with(&format!("reason-{id}"), [("n", n.into()), ("m", m.into())])
    }

    pub(crate) fn accuracy(&self, accuracy: f64) -> String {
        self.count("accuracy", self.decimal(accuracy, 1))
    }
}

/// The same words, for a host that has no screen.
pub struct Commentator(Text);

#[expect(missing_docs)]
impl Commentator {
    pub fn new(language: Language) -> Self {
        Self(Text::new(language))
    }

    pub fn verdict(&self, verdict: Verdict) -> String {
        self.0.verdict(verdict)
    }

    pub fn reason(&self, reason: Reason) -> String {
        self.0.reason(reason)
    }

    pub fn accuracy(&self, accuracy: f64) -> String {
        self.0.accuracy(accuracy)
    }
}
