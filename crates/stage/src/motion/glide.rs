//! The falling piece jumps from cell to cell; its picture follows smoothly.

use tilefall_draw::Rect;
use tilefall_rules::{Falling, Millis};

use crate::motion::span::Span;

/// A glide starts one frame in, so that a key shows in the very next frame.
const HEAD_START: Millis = Millis(16);
const SLIDE: Millis = Millis(56);
const TURN: Millis = Millis(100);

/// How far the picture is behind the piece, dwindling to nothing over a span.
#[derive(Clone, Copy, Debug, Default)]
struct Lag {
    distance: f32,
    span: Span,
}

impl Lag {
    fn at(self, now: Millis) -> f32 {
        self.distance * (1.0 - self.span.progress(now))
    }

    fn add(&mut self, distance: i32, now: Millis, length: Millis) {
        if distance != 0 {
            self.distance = self.at(now) + distance as f32;
            self.span = Span::new(now - HEAD_START, length);
        }
    }
}

#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Glide {
    /// In cells rightwards.
    x: Lag,
    /// In cells upwards.
    y: Lag,
    /// In quarter turns clockwise.
    turn: Lag,
}

impl Glide {
    /// Starts the picture after a piece that has moved. Where the piece `falls_steadily`, a fall of
    /// one row takes the row's whole time; otherwise it is a quick slide.
    pub(crate) fn follow(
        &mut self,
        from: &Falling,
        to: &Falling,
        falls_steadily: bool,
        now: Millis,
    ) {
        let lag = from.anchor - to.anchor;
        self.x.add(lag.x, now, SLIDE);

        let fall_time = match to.row_time {
            Some(row_time) if lag.y == 1 && falls_steadily => row_time + HEAD_START,
            Some(row_time) if lag.y == 1 => SLIDE.min(row_time + HEAD_START),
            _ => SLIDE,
        };
        self.y.add(lag.y, now, fall_time);

        let quarters_behind = match (4 + to.facing - from.facing) % 4 {
            3 => 1,
            clockwise => -i32::from(clockwise),
        };
        self.turn.add(quarters_behind, now, TURN);
    }

    /// Where the picture of one of the piece's cells is.
    pub(crate) fn place(&self, cell: Rect, now: Millis) -> Rect {
        cell.shifted(self.x.at(now) * cell.w, -self.y.at(now) * cell.h)
    }

    /// How far the picture is turned from the piece, in quarter turns clockwise.
    pub(crate) fn turn(&self, now: Millis) -> f32 {
        self.turn.at(now)
    }

    pub(crate) fn end(&self) -> Millis {
        let slide_end = self.x.span.end().max(self.y.span.end());
        slide_end.max(self.turn.span.end())
    }
}
