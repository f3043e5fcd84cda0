//! The inputs that bring the piece or pair in play to a place.

use crate::modes::RuleSet;
use crate::{Cell, Input, Rules, Spin, Visible};

impl Rules {
    /// The fewest inputs that lock the piece or pair in play on these cells, if gravity does not
    /// act between them. A piece that is not in play is taken from the hold. With a `spin`, the
    /// route ends in one if it can.
    pub fn route(
        &self,
        visible: &Visible,
        cells: &[Cell],
        spin: Option<Spin>,
    ) -> Option<Vec<Input>> {
        match self.set() {
            RuleSet::Blocks(rules) => {
                let with_spin = spin.and_then(|_| rules.route(visible, cells, |made| made == spin));
                with_spin.or_else(|| rules.route(visible, cells, |_| true))
            }
            RuleSet::Chains(rules) => rules.route(visible, cells),
            RuleSet::Lines(_) => None,
        }
    }
}
