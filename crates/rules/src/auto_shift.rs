//! The repeat of a held Left or Right (DAS and ARR), shared by Blocks and Chains.

use crate::{Button, GameKind, Handling, Input, Knob, Millis, Side};

#[derive(Clone, Debug)]
pub(crate) struct AutoShift {
    /// The DAS: the time from a press to its first repeat.
    delay: Millis,
    /// The ARR: the time between repeats.
    repeat: Millis,
    /// For each side that is held, when it starts to repeat.
    charged_at: [Option<Millis>; 2],
    pressed_last: Side,
    /// The earliest time of the next repeat, by the ARR.
    next_repeat: Millis,
    /// The DAS cut delay holds every repeat back until this time.
    cut_until: Millis,
}

impl AutoShift {
    pub(crate) fn new(handling: Handling, game: GameKind) -> Self {
        Self {
            delay: handling.get(Knob::Das, game).into(),
            repeat: handling.get(Knob::Arr, game).into(),
            charged_at: [None; 2],
            pressed_last: Side::Left,
            next_repeat: Millis::ZERO,
            cut_until: Millis::ZERO,
        }
    }

    /// Notes an input that concerns auto-shift, and ignores any other.
    pub(crate) fn input(&mut self, input: Input, now: Millis) {
        match input {
            Input::Press(Button::Shift(side)) => self.press(side, now + self.delay),
            Input::Charged(side, held) => {
                // Later in the game a head start would be a way round the delay.
                let head_start = if now == Millis::ZERO {
                    held.into()
                } else {
                    Millis::ZERO
                };
                self.press(side, now + self.delay - head_start);
            }
            Input::Release(Button::Shift(side)) => {
                if self.side() == Some(side) {
                    self.shifted(now);
                }
                self.charged_at[side as usize] = None;
            }
            Input::Tune(Knob::Das, ms) => self.delay = ms.into(),
            Input::Tune(Knob::Arr, ms) => self.repeat = ms.into(),
            _ => {}
        }
    }

    fn press(&mut self, side: Side, charged_at: Millis) {
        self.charged_at[side as usize] = Some(charged_at);
        self.pressed_last = side;
        self.next_repeat = Millis::ZERO;
    }

    /// The held side. With both held, the one pressed last.
    pub(crate) fn side(&self) -> Option<Side> {
        let sides = [self.pressed_last, self.pressed_last.other()];
        sides
            .into_iter()
            .find(|&side| self.charged_at[side as usize].is_some())
    }

    /// When the next repeat is due. Against a wall none is, and the charge is kept.
    pub(crate) fn due(&self, can_move: impl FnOnce(Side) -> bool) -> Option<Millis> {
        let side = self.side().filter(|&side| can_move(side))?;
        let charged_at = self.charged_at[side as usize]?;
        Some(charged_at.max(self.next_repeat).max(self.cut_until))
    }

    pub(crate) fn shifted(&mut self, now: Millis) {
        self.next_repeat = now + self.repeat;
    }

    pub(crate) fn cut(&mut self, until: Millis) {
        self.cut_until = until;
    }

    pub(crate) fn is_instant(&self) -> bool {
        self.repeat == Millis::ZERO
    }
}
