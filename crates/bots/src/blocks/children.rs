//! Every move from some positions, scored 32 at a time.

use super::batch::{Batch, Board};
use super::features::{Measures, measure};
use super::kit::{Kit, Place};
use super::places::Places;
use super::scoring::{Clear, DEATH, Scorer, State};
use crate::Move;
use crate::simd::{Isa, LANES, dispatch};

/// A position to expand.
#[derive(Clone, Copy)]
pub(super) struct Node {
    pub(super) board: Board,
    pub(super) state: State,
}

/// A move that has been scored. Its board is made again only if it stays in the beam.
#[derive(Clone, Copy)]
pub(super) struct Child {
    pub(super) worth: i32,
    /// Its parent's index in the layer before.
    pub(super) parent: u32,
    pub(super) place: Place,
    pub(super) state: State,
}

/// What all the moves of one piece in one position have in common.
#[derive(Clone, Copy, Default)]
struct Family {
    parent: u32,
    /// The piece that is then spare.
    spare: Option<u8>,
    /// The standing after such a move, if it clears nothing.
    standing: i32,
    /// The garbage that has risen or is to rise.
    sunk_rows: i32,
}

/// The positions of one layer of a search, and what can be played in them.
pub(super) struct Layer<'a> {
    pub(super) nodes: &'a [Node],
    /// The first of the next 32 nodes to expand.
    pub(super) first: usize,
    pub(super) piece: u8,
    /// A move under review, which is a spin only if it was played as one.
    pub(super) reviewed: Option<&'a Move>,
}

/// Makes the children of one layer after another, and keeps those that have a chance.
pub(super) struct Children {
    pub(super) kit: Kit,
    pub(super) scorer: Scorer,
    /// How many moves have been scored.
    pub(super) scored: u64,
    kept: Vec<Child>,
    /// No more than the best so many are wanted.
    wanted: usize,
    /// A child must be worth more than this to be among them.
    cutoff: i32,
    parents: Box<Batch>,
    places: Box<Places>,
    /// The moves that wait to be scored: their boards, and lane by lane the rest.
    boards: Box<Batch>,
    families: [Family; LANES],
    moves: [Place; LANES],
}

impl Children {
    pub(super) fn new(kit: Kit, scorer: Scorer) -> Self {
        Self {
            places: Places::new(kit.full),
            kit,
            scorer,
            scored: 0,
            kept: Vec::new(),
            wanted: usize::MAX,
            cutoff: i32::MIN,
            parents: Batch::new(),
            boards: Batch::new(),
            families: [Family::default(); LANES],
            moves: [Place::default(); LANES],
        }
    }

    /// Begins a layer that comes after so many moves, of which the best so many are wanted.
    pub(super) fn begin(&mut self, depth: usize, wanted: usize) {
        self.scorer.depth = depth;
        self.wanted = wanted;
        self.cutoff = i32::MIN;
    }

    /// Ends the layer, and returns its children, the best first.
    pub(super) fn take(&mut self) -> Vec<Child> {
        self.drop_unwanted();
        let mut children = std::mem::take(&mut self.kept);
        children.sort_unstable_by_key(|child| -child.worth);
        children
    }

    fn drop_unwanted(&mut self) {
        if self.kept.len() > self.wanted {
            self.kept
                .select_nth_unstable_by_key(self.wanted, |child| -child.worth);
            self.cutoff = self.kept[self.wanted].worth;
            self.kept.truncate(self.wanted);
        }
    }

    /// Puts every place of one piece on one parent among the moves to be scored.
    #[inline(always)]
    fn add_family<I: Isa>(&mut self, layer: &Layer<'_>, family: Family, mut places: &[Place]) {
        let board = &layer.nodes[family.parent as usize].board;
        let parent_lane = family.parent as usize - layer.first;
        while !places.is_empty() {
            let first = self.boards.len;
            let piece = self.kit.piece(places[0].piece);
            let taken = self.boards.push_children::<I>(board, piece, places);
            let (now, later) = places.split_at(taken);
            self.families[first..][..now.len()].fill(family);
            for (waiting, &place) in self.moves[first..].iter_mut().zip(now) {
                let spin = match layer.reviewed {
                    Some(reviewed) => reviewed.spin(),
                    None => self.places.spin(parent_lane, piece, place),
                };
                *waiting = Place { spin, ..place };
            }
            if self.boards.is_full() {
                self.score_waiting::<I>(layer.nodes);
            }
            places = later;
        }
    }

    #[inline(always)]
    fn score_waiting<I: Isa>(&mut self, nodes: &[Node]) {
        let has_slots = self.kit.pieces.iter().any(|piece| piece.has_t_spins);
        let weights = &self.scorer.weights;
        let measures = measure::<I>(&mut self.boards, self.kit.full, has_slots, weights);
        // Most moves clear nothing and have no chance, which this finds with no branch.
        let mut hopeful = 0_u32;
        for (lane, family) in self.families.iter().enumerate() {
            let height = i32::from(measures.height.0[lane]) + family.sunk_rows;
            let worth = family.standing + measures.worth[lane] + self.scorer.height_worth(height);
            let has_cleared = measures.cleared.0[lane] > 0;
            hopeful |= u32::from(has_cleared | (worth > self.cutoff)) << lane;
        }
        while (hopeful.trailing_zeros() as usize) < self.boards.len {
            let lane = hopeful.trailing_zeros() as usize;
            hopeful &= hopeful - 1;
            let child = self.child(nodes, &measures, lane);
            if child.worth > self.cutoff {
                self.kept.push(child);
            }
        }
        self.scored += self.boards.len as u64;
        self.boards.reset();
        if self.kept.len() / 2 > self.wanted {
            self.drop_unwanted();
        }
    }

    /// Scores one waiting move in full.
    fn child(&self, nodes: &[Node], measures: &Measures, lane: usize) -> Child {
        let Family { parent, spare, .. } = self.families[lane];
        let place = self.moves[lane];
        let node = &nodes[parent as usize];
        let before = State {
            spare,
            ..node.state
        };
        let height = measures.height.0[lane];
        let lines = measures.cleared.0[lane] as u8;
        let mut state = if lines == 0 {
            self.scorer.after_stacking(before, place.piece)
        } else {
            let facing = self.kit.facing(place);
            let filled = node.board.rows_filled_by(facing, place, self.kit.full);
            let clear = Clear {
                piece: place.piece,
                spin: place.spin,
                lines,
                garbage_lines: filled.filter(|&y| y < before.garbage).count() as u8,
                leaves_empty: height == 0,
            };
            self.scorer.after_clear(before, &clear)
        };
        let middle_height = measures.middle_height.0[lane];
        if self.scorer.locks_out(before, place.y) || self.scorer.blocks_out(state, middle_height) {
            state.reward += DEATH;
        }
        let height = i32::from(height) + i32::from(state.risen + state.incoming);
        let board_worth = measures.worth[lane] + self.scorer.height_worth(height);
        Child {
            worth: self.scorer.standing(state) + board_worth,
            parent,
            place,
            state,
        }
    }
}

dispatch! {
    /// Makes the children of the layer's next 32 nodes.
    pub(super) fn expand(children: &mut Children, layer: &Layer<'_>) = expand_on;
}

#[inline(always)]
fn expand_on<I: Isa>(children: &mut Children, layer: &Layer<'_>) {
    let parents = layer.first..layer.nodes.len().min(layer.first + LANES);
    children.parents.reset();
    // A bit for each piece that any of these nodes can play.
    let mut playable = 1_u64 << layer.piece;
    for node in &layer.nodes[parents.clone()] {
        children.parents.push(&node.board);
        playable |= 1 << node.state.spare.unwrap_or(layer.piece);
    }
    children.places.load::<I>(&children.parents);

    let mut places = Vec::with_capacity(64);
    for piece in 0..children.kit.pieces.len() as u8 {
        if (playable >> piece) & 1 == 0 {
            continue;
        }
        children.places.find::<I>(children.kit.piece(piece));
        for (lane, parent) in parents.clone().enumerate() {
            let state = layer.nodes[parent].state;
            let spare = match state.spare {
                spare if piece == layer.piece => spare,
                Some(spare) if spare == piece => Some(layer.piece),
                _ => continue,
            };
            let stacked = children
                .scorer
                .after_stacking(State { spare, ..state }, piece);
            let family = Family {
                parent: parent as u32,
                spare,
                standing: children.scorer.standing(stacked),
                sunk_rows: (stacked.risen + stacked.incoming).into(),
            };
            let shape = children.kit.piece(piece);
            children.places.list(lane, shape, piece, &mut places);
            children.add_family::<I>(layer, family, &places);
        }
    }
    if parents.end == layer.nodes.len() {
        children.score_waiting::<I>(layer.nodes);
    }
}
