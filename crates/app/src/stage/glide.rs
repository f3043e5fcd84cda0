//! The falling piece jumps from cell to cell; its picture follows smoothly.

use tilefall_rules::{Falling, Millis};

use super::effects::Span;

/// The picture is a frame ahead from the start, so that a key shows in the very next frame.
const HEAD_START: Millis = Millis(16);
const SLIDE_MS: u64 = 56;
const TURN_MS: u64 = 100;

/// How far the picture lags, dwindling to nothing over a span.
#[derive(Clone, Copy, Debug, Default)]
struct Lag(f32, Span);

impl Lag {
    fn at(self, now: Millis) -> f32 {
        self.0 * (1.0 - self.1.progress(now))
    }

    fn add(&mut self, amount: i32, now: Millis, length: u64) {
        if amount != 0 {
            *self = Self(
                self.at(now) + amount as f32,
                Span::new(now - HEAD_START, length),
            );
        }
    }
}

#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Glide {
    x: Lag,
    y: Lag,
    turn: Lag,
}

impl Glide {
    /// With `steady`, a fall of one row takes the row's whole time, as in Tsu.
    pub(crate) fn follow(&mut self, from: &Falling, to: &Falling, steady: bool, now: Millis) {
        let lag = from.anchor - to.anchor;
        let row_time = to
            .row_time
            .filter(|_| lag.y == 1)
            .map(|time| (time + HEAD_START).0);
        self.x.add(lag.x, now, SLIDE_MS);
        self.y.add(
            lag.y,
            now,
            row_time
                .filter(|&time| steady || time < SLIDE_MS)
                .unwrap_or(SLIDE_MS),
        );
        let quarters = [0, -1, -2, 1][usize::from((4 + to.facing - from.facing) % 4)];
        self.turn.add(quarters, now, TURN_MS);
    }

    /// In cells, rightwards and upwards.
    pub(crate) fn offset(&self, now: Millis) -> (f32, f32) {
        (self.x.at(now), self.y.at(now))
    }

    /// In quarter turns clockwise.
    pub(crate) fn turn(&self, now: Millis) -> f32 {
        self.turn.at(now)
    }

    pub(crate) fn end(&self) -> Millis {
        self.x.1.end().max(self.y.1.end()).max(self.turn.1.end())
    }
}
