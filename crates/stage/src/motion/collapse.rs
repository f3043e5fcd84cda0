//! The stack's slide down over rows that were cleared.

use tilefall_rules::Millis;

use crate::motion::span::Span;

#[derive(Default)]
pub(crate) struct Collapse {
    /// Where the cleared rows were, from the bottom up.
    pub(crate) rows: Vec<i32>,
    pub(crate) span: Span,
}

impl Collapse {
    /// How far above its place a row of the stack still is, in rows.
    pub(crate) fn lift(&self, row: i32, now: Millis) -> f32 {
        if now >= self.span.end() {
            return 0.0;
        }
        let mut former_row = row;
        for &cleared in &self.rows {
            if cleared <= former_row {
                former_row += 1;
            }
        }
        let way_left = 1.0 - self.span.progress(now).powi(2);
        (former_row - row) as f32 * way_left
    }
}
