//! How fast a piece falls in TETR.IO: by the clock, or by the level.

use super::options::Options;

pub(super) struct Gravity<'a> {
    options: &'a Options,
    pub(super) rows_a_frame: f64,
    level: u32,
    /// The lines that had been cleared when this level began.
    level_start: u32,
}

impl<'a> Gravity<'a> {
    pub(super) fn new(options: &'a Options) -> Self {
        let mut gravity = Self {
            options,
            rows_a_frame: options.g,
            level: options.startinglevel,
            level_start: 0,
        };
        if options.levels {
            gravity.rows_a_frame = gravity.of_level();
        }
        gravity
    }

    fn of_level(&self) -> f64 {
        let risen = f64::from(self.level) - 1.0;
        let base = self.options.levelgbase - risen * self.options.levelgspeed;
        1.0 / (60.0 * base.max(f64::EPSILON).powf(risen))
    }

    fn lines_of_level(&self) -> u32 {
        let lines = if self.options.levelstatic {
            self.options.levelstaticspeed
        } else {
            5.0 * f64::from(self.level) * self.options.levelspeed
        };
        (lines.ceil() as u32).max(1)
    }

    pub(super) fn on_frame(&mut self, frame: u32) {
        if f64::from(frame) > self.options.gmargin {
            self.rows_a_frame += self.options.gincrease / 60.0;
        }
    }

    /// Takes the lines of the whole game so far.
    pub(super) fn on_lines(&mut self, lines: u32) {
        while self.options.levels && lines - self.level_start >= self.lines_of_level() {
            self.level_start += self.lines_of_level();
            self.level = self.level.saturating_add(1);
            self.rows_a_frame = self.of_level();
        }
    }
}
