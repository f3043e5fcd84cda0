//! The coach's findings, in words.

use std::rc::Rc;

use tilefall_bots::review::{Reason, Verdict};
use tilefall_locale::{Language, Text};

/// Puts verdicts and reasons into a language, for a screen or for a command.
pub struct Commentator(pub(crate) Rc<Text>);

impl Commentator {
    /// A commentator who speaks a language.
    pub fn new(language: Language) -> Self {
        Self(Rc::new(Text::new(language)))
    }

    /// A verdict's name.
    pub fn verdict(&self, verdict: Verdict) -> String {
        self.0.get(&format!("verdict-{}", verdict.name()))
    }

    /// A sentence that says what is wrong with a move.
    pub fn reason(&self, reason: Reason) -> String {
        let text = &self.0;
        match reason {
            Reason::BlocksEntry => text.get("reason-blocks-entry"),
            Reason::CoversWell => text.get("reason-covers-well"),
            Reason::LeavesHoles(holes) => text.count("reason-leaves-holes", holes),
            Reason::BuriesHole => text.get("reason-buries-hole"),
            Reason::MissesSpin(lines) => text.count("reason-misses-spin", lines),
            Reason::MissesQuad => text.get("reason-misses-quad"),
            Reason::MissesPerfectClear => text.get("reason-misses-perfect-clear"),
            Reason::PerfectClearAhead(piece) => text.count("reason-perfect-clear-ahead", piece),
            Reason::SpinAhead(piece) => text.count("reason-spin-ahead", piece),
            Reason::BreaksBackToBack => text.get("reason-breaks-back-to-back"),
            Reason::FiresShort(fired, possible) => text.with(
                "reason-fires-short",
                [("n", fired.into()), ("m", possible.into())],
            ),
            Reason::BuriesTrigger(steps) => text.count("reason-buries-trigger", steps),
            Reason::MissesCounter(steps) => text.count("reason-misses-counter", steps),
            Reason::CutsOffFour => text.get("reason-cuts-off-four"),
            Reason::MissesLine => text.get("reason-misses-line"),
            Reason::LosesGoal => text.get("fault-goal-lost"),
            Reason::WallsIn(cells) => text.count("reason-walls-in", cells),
        }
    }

    /// A game's accuracy, from 0 to 100, with its name.
    pub fn accuracy(&self, accuracy: f64) -> String {
        self.0.count("accuracy", self.0.decimal(accuracy, 1))
    }
}
