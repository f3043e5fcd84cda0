//! How events add to the [`Counts`]. It is apart from that type because it asks the games' views,
//! which in turn show the counts.

use tilefall_rules::{Cell, Event, Rules};

use crate::counts::Counts;
use crate::games::view_of;

impl Counts {
    /// The counts for a game of which every event will be noted, so that faults can be counted.
    pub fn for_whole_game(rules: &Rules) -> Self {
        Self {
            faults: view_of(rules.game()).has_finesse(rules).then_some(0),
            ..Self::default()
        }
    }

    /// Counts an event. For a finesse fault, returns the key presses that would have done.
    pub fn note(&mut self, event: &Event, rules: &Rules) -> Option<u32> {
        match event {
            Event::Steered(presses) => self.presses = Some(*presses),
            Event::Locked(cells) => return self.judge_finesse(cells, rules),
            Event::Cleared(clear) => {
                self.spins += u32::from(clear.spin.is_some());
                self.quads += u32::from(clear.lines >= 4);
                self.best_combo = self.best_combo.max(clear.combo);
                self.empty_boards += u32::from(clear.perfect);
            }
            Event::AllClear => self.empty_boards += 1,
            _ => {}
        }
        None
    }

    fn judge_finesse(&mut self, cells: &[Cell], rules: &Rules) -> Option<u32> {
        let presses = self.presses.take()?;
        let faults = self.faults.as_mut()?;
        let fewest = view_of(rules.game()).fewest_presses(rules, cells)?;
        if presses <= fewest {
            return None;
        }
        *faults += 1;
        Some(fewest)
    }
}
