//! TETR.IO's DAS and ARR.

use tilefall_rules::Side;

use super::options::Handling;

#[derive(Clone, Copy, Default)]
struct Direction {
    is_held: bool,
    /// The frames of DAS that have passed.
    charge: f64,
    /// The frames that have not yet been spent on repeats.
    store: f64,
}

pub(super) struct AutoShift {
    handling: Handling,
    directions: [Direction; 2],
    /// Only the direction that was pressed last acts.
    latest: Side,
}

impl AutoShift {
    pub(super) fn new(handling: Handling) -> Self {
        Self {
            handling,
            directions: [Direction::default(); 2],
            latest: Side::Left,
        }
    }

    pub(super) fn side(&self) -> Side {
        self.latest
    }

    pub(super) fn press(&mut self, side: Side, is_hoisted: bool) {
        let Handling { das, dcd, arr, .. } = self.handling;
        self.latest = side;
        self.directions[side as usize] = Direction {
            is_held: true,
            charge: if is_hoisted { das - dcd } else { 0.0 },
            store: arr,
        };
    }

    pub(super) fn release(&mut self, side: Side) {
        let released = &mut self.directions[side as usize];
        released.is_held = false;
        released.charge = 0.0;
        let remaining = &mut self.directions[side.other() as usize];
        if remaining.is_held {
            self.latest = side.other();
        }
        if self.handling.cancel {
            remaining.charge = 0.0;
            remaining.store = self.handling.arr;
        }
    }

    /// The DAS cut delay, which follows a turn or a spawn while the piece is against something.
    pub(super) fn cut(&mut self) {
        let Handling { das, dcd, arr, .. } = self.handling;
        if dcd == 0.0 {
            return;
        }
        for direction in &mut self.directions {
            direction.charge = direction.charge.min(das - dcd);
            direction.store = arr;
        }
    }

    /// Lets some frames pass, and returns how many steps are due to [`Self::side`].
    pub(super) fn advance(&mut self, frames: f64) -> u32 {
        let Handling { das, arr, .. } = self.handling;
        let direction = &mut self.directions[self.latest as usize];
        if !direction.is_held {
            return 0;
        }
        let lacking = (das - direction.charge).max(0.0);
        direction.charge = (direction.charge + frames).min(das);
        if direction.charge < das {
            return 0;
        }
        direction.store += (frames - lacking).max(0.0);
        if arr == 0.0 {
            return u32::MAX;
        }
        let steps = (direction.store / arr).floor();
        direction.store -= steps * arr;
        steps as u32
    }
}
