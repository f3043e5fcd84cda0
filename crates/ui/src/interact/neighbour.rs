//! Finds the control that an arrow key goes to.

use tilefall_draw::{Point, Rect};

use crate::layout::Layout;

/// The nearest control that lies a given way, or else the farthest that lies the other way. Those
/// in the same scrolling area come first, as only there do places out of sight mean anything.
pub(super) fn neighbour(layout: &Layout<'_>, from: usize, way: Point) -> Option<usize> {
    let origin = &layout.nodes[from];
    let mut best: Option<Candidate> = None;
    for index in layout.controls() {
        let node = &layout.nodes[index];
        let is_alongside = node.scroller == origin.scroller;
        let is_reachable = is_alongside || layout.shows(index, node.rect);
        if index == from || node.widget.focus.skips_arrows || !is_reachable {
            continue;
        }
        let Some(offset) = Offset::between(origin.rect, node.rect, way) else {
            continue;
        };
        let rank = if offset.along < 0.0 {
            Rank::WrapsAround
        } else if is_alongside && origin.scroller.is_some() {
            Rank::InSameArea
        } else {
            Rank::Ahead
        };
        let candidate = Candidate {
            rank,
            distance: offset.along + offset.across,
            is_out_of_line: offset.is_out_of_line,
            index,
        };
        if best.as_ref().is_none_or(|best| candidate < *best) {
            best = Some(candidate);
        }
    }
    Some(best?.index)
}

#[derive(PartialEq, PartialOrd)]
struct Candidate {
    rank: Rank,
    distance: f32,
    /// Settles a tie with a control that only touches the line of the step.
    is_out_of_line: bool,
    index: usize,
}

#[derive(PartialEq, PartialOrd)]
enum Rank {
    InSameArea,
    Ahead,
    WrapsAround,
}

/// From one rectangle to another, measured in the direction of a step and across it.
struct Offset {
    /// Between their middles. It is negative if the other lies behind.
    along: f32,
    /// The gap between their edges, which is 0 if they are in line.
    across: f32,
    is_out_of_line: bool,
}

impl Offset {
    fn between(from: Rect, to: Rect, way: Point) -> Option<Self> {
        let dx = to.centre().x - from.centre().x;
        let dy = to.centre().y - from.centre().y;
        let length = |rect: Rect| (rect.w * way.x + rect.h * way.y).abs();
        let breadth = |rect: Rect| (rect.w * way.y + rect.h * way.x).abs();

        let along = dx * way.x + dy * way.y;
        let off_line = (dx * way.y + dy * way.x).abs();
        let gap = off_line - (breadth(from) + breadth(to)) / 2.0;
        let is_apart = along.abs() >= length(from).max(length(to)) / 2.0;
        // Sideways, the focus keeps to its row.
        let keeps_to_row = way.x == 0.0 || gap < 0.0;
        let offset = Self {
            along: along - length(to) / 2.0 * along.signum(),
            across: gap.max(0.0),
            is_out_of_line: gap >= 0.0,
        };
        (is_apart && keeps_to_row).then_some(offset)
    }
}
