//! A beam search through the pieces in sight, run again and wider for as long as there is time.

use tilefall_rules::Tally;

use super::batch::{Batch, Board};
use super::features::{Measures, measure};
use super::kit::{Kit, Place};
use super::places::Places;
use super::scoring::{DEATH, Scorer, State};
use super::weights::Weights;
use crate::seen::{Seen, fingerprint};
use crate::simd::{Isa, LANES, dispatch};
use crate::unsupported::Need;
use crate::{Line, Move, Path, Question, Search, Unsupported};

/// The width of the first pass.
const FIRST_WIDTH: usize = 24;
/// This width keeps a search within 40 MB.
const WIDEST: usize = 50_000;
/// A combo and incoming garbage are cut to these, so that their bytes cannot overflow in a search.
const MAX_COMBO: u32 = 100;
const MAX_INCOMING: u32 = 60;
/// What stands for an empty hold in a fingerprint.
const NO_SPARE: u8 = 9;

/// A position to expand.
#[derive(Clone, Copy)]
struct Node {
    board: Board,
    state: State,
}

impl Node {
    #[inline]
    fn fingerprint(&self) -> u64 {
        let state = u32::from_le_bytes([
            self.state.spare.unwrap_or(NO_SPARE),
            self.state.combo,
            self.state.back_to_back.into(),
            self.state.risen,
        ]);
        let pack = |four: &[u16]| {
            four.iter()
                .fold(0, |all, &row| (all << 16) | u64::from(row))
        };
        let rows = &self.board.rows[..self.board.height.next_multiple_of(4)];
        fingerprint(rows.chunks(4).map(pack).chain([state.into()]))
    }
}

/// A move whose board waits in a batch to be measured.
#[derive(Clone, Copy)]
struct Unmeasured {
    /// The index of the node that it is made in.
    parent: u32,
    place: Place,
    spare: Option<u8>,
}

/// A move that has been measured. Its board is made again only if it stays in the beam.
#[derive(Clone, Copy)]
struct Child {
    worth: i32,
    /// Its parent's index in the layer before.
    parent: u32,
    place: Place,
    state: State,
}

pub(crate) struct Beam {
    question: Question,
    kit: Kit,
    weights: Weights,
    root: Node,
    /// The pieces to place, as indexes into the kit.
    queue: Vec<u8>,
    /// The width of this pass, and the moves that it has measured.
    width: usize,
    nodes_this_pass: u64,
    /// The ranking by the last pass that ended.
    best: Vec<Line>,
    /// For each depth so far, the children that stayed in the beam.
    layers: Vec<Vec<Child>>,
    /// The positions of the last layer. There are none once a pass has ended.
    frontier: Vec<Node>,
    /// How many of the frontier have been expanded.
    expanded: usize,
    /// The candidates for the next layer.
    children: Vec<Child>,
    /// A child must be worth more than this to have a chance.
    cutoff: i32,
    parent_boards: Box<Batch>,
    places: Box<Places>,
    /// The moves that wait to be measured, and their boards in the same order.
    unmeasured: Vec<Unmeasured>,
    unmeasured_boards: Box<Batch>,
}

impl Beam {
    pub(crate) fn new(question: &Question) -> Result<Self, Unsupported> {
        let Question { rules, visible, .. } = question;
        let kit = Kit::new(rules)?;
        let Some(falling) = &visible.falling else {
            return Err(question.lacks(Need::PieceInPlay));
        };
        let in_play = falling.cells.first().map(|&(_, name)| name);
        let names = in_play.into_iter().chain(visible.next.iter().copied());
        let mut queue: Vec<u8> = names.filter_map(|name| kit.index(name)).collect();

        let mut state = State {
            spare: visible.hold.and_then(|name| kit.index(name)),
            ..State::default()
        };
        let has_hold = rules.blocks().is_some_and(|blocks| blocks.has_hold());
        if state.spare.is_none() && has_hold && queue.len() > 1 {
            state.spare = Some(queue.remove(0));
        }
        if let Tally::Blocks(tally) = visible.tally {
            state.combo = tally.clears_in_a_row.min(MAX_COMBO) as u8;
            state.back_to_back = tally.hard_clears_in_a_row > 0;
            state.incoming = tally.incoming.min(MAX_INCOMING) as u8;
        }
        let root = Node {
            board: Board::of(&visible.board),
            state,
        };
        Ok(Self {
            question: question.clone(),
            weights: Weights::of(question)?,
            kit,
            root,
            queue,
            width: FIRST_WIDTH,
            nodes_this_pass: 0,
            best: Vec::new(),
            layers: Vec::new(),
            frontier: vec![root],
            expanded: 0,
            children: Vec::new(),
            cutoff: i32::MIN,
            parent_boards: Batch::new(),
            places: Places::new(),
            unmeasured: Vec::new(),
            unmeasured_boards: Batch::new(),
        })
    }

    fn to_move(&self, place: Place) -> Move {
        Move::Place(self.kit.cells(place), place.spin)
    }

    /// Scores the moves whose boards have just been measured, and keeps those that have a chance.
    fn add_children(&mut self, measures: &Measures) {
        let shown_rows = self.question.rules.height();
        let scorer = Scorer {
            rules: &self.question.rules,
            kit: &self.kit,
            weights: &self.weights,
            depth: self.layers.len(),
        };
        for (lane, child) in self.unmeasured.iter().enumerate() {
            let height = measures.height.0[lane];
            let middle_height = measures.middle_height.0[lane];
            let lines = measures.cleared.0[lane].into();
            let before = State {
                spare: child.spare,
                ..self.frontier[child.parent as usize].state
            };
            let locks_out = u16::from(child.place.y + before.risen) >= shown_rows;
            let mut state = scorer.lock(before, child.place, lines, height == 0);
            let standing = scorer.standing(state, height.into(), middle_height.into());
            let worth =
                state.reward + measures.worth[lane] + standing + DEATH * i32::from(locks_out);
            if locks_out || middle_height + u16::from(state.risen) > shown_rows {
                state.reward += DEATH;
            }
            if worth > self.cutoff {
                self.children.push(Child {
                    worth,
                    parent: child.parent,
                    place: child.place,
                    state,
                });
            }
        }
        self.nodes_this_pass += self.unmeasured.len() as u64;
        self.unmeasured_boards.reset();
        self.unmeasured.clear();
        if self.children.len() > 4 * self.width && !self.layers.is_empty() {
            // Twice the width is kept, as some of the children are the same position.
            let kept = 2 * self.width;
            self.children
                .select_nth_unstable_by_key(kept, |child| -child.worth);
            self.cutoff = self.children[kept].worth;
            self.children.truncate(kept);
        }
    }

    fn is_allowed_first(&self, place: Place) -> bool {
        let visible = &self.question.visible;
        let in_play = visible.falling.as_ref().map(|falling| falling.cells[0].1);
        let needs_hold = in_play != Some(self.kit.piece(place.piece).name);
        let is_hold_used = matches!(visible.tally, Tally::Blocks(tally) if tally.hold_used);
        !(needs_hold && is_hold_used) && self.question.allows(&self.to_move(place))
    }

    /// Keeps the best children, each position once, as the next layer. Every first move is kept.
    fn descend(&mut self) {
        let is_first = self.layers.is_empty();
        let is_last = self.layers.len() + 1 == self.queue.len();
        let mut children = std::mem::take(&mut self.children);
        if is_first {
            children.retain(|child| self.is_allowed_first(child.place));
        }
        children.sort_by_key(|child| -child.worth);

        let mut seen = Seen::default();
        seen.reset(children.len());
        let mut layer = Vec::new();
        let mut nodes = Vec::new();
        for mut child in children {
            if is_first {
                child.state.root = layer.len() as u16;
            } else if layer.len() == self.width {
                break;
            }
            if !is_last {
                let parent = &self.frontier[child.parent as usize].board;
                let node = Node {
                    board: parent.after(self.kit.facing(child.place), child.place, self.kit.full),
                    state: child.state,
                };
                let is_new = seen.insert(node.fingerprint());
                if !is_new && !is_first {
                    continue;
                }
                nodes.push(node);
            }
            layer.push(child);
        }

        // Boards with the same spare piece go side by side, to share one search for its places.
        let mut order: Vec<usize> = (0..nodes.len()).collect();
        order.sort_by_key(|&index| nodes[index].state.spare);
        self.frontier = order.iter().map(|&index| nodes[index]).collect();
        if !is_last {
            layer = order.iter().map(|&index| layer[index]).collect();
        }
        self.layers.push(layer);
        self.expanded = 0;
        self.cutoff = i32::MIN;
    }

    /// The moves that lead to a child at some depth, and then its own.
    fn moves_to(&self, end: &Child, depth: usize) -> Vec<Move> {
        let mut moves = vec![self.to_move(end.place)];
        let mut child = end;
        for layer in self.layers[..depth].iter().rev() {
            child = &layer[child.parent as usize];
            moves.push(self.to_move(child.place));
        }
        moves.reverse();
        moves
    }

    /// Each first move with its best line. One that left the beam sooner ranks lower.
    fn ranking(&self) -> Vec<Line> {
        let mut unplaced_pieces = 0;
        if self.frontier.is_empty() {
            let placed = self.layers.iter().filter(|layer| !layer.is_empty()).count();
            unplaced_pieces = self.queue.len() - placed;
        }
        let mut lines = Vec::new();
        let mut is_listed = vec![false; self.layers.first().map_or(0, Vec::len)];
        for (depth, layer) in self.layers.iter().enumerate().rev() {
            let is_unlisted = |child: &&Child| !is_listed[usize::from(child.state.root)];
            let mut ends: Vec<&Child> = layer.iter().filter(is_unlisted).collect();
            ends.sort_by_key(|child| -child.worth);
            for end in ends {
                let root = usize::from(end.state.root);
                if !is_listed[root] {
                    is_listed[root] = true;
                    lines.push(Line {
                        moves: self.moves_to(end, depth),
                        value: end.worth + DEATH * unplaced_pieces as i32,
                    });
                }
            }
        }
        lines
    }

    /// The width that the nodes allow for another pass, if that is enough to be worth making.
    fn next_width(&self, nodes_left: u64) -> Option<usize> {
        // A tenth of the nodes are kept in reserve, so that the pass can end.
        let budget = nodes_left / 10 * 9;
        let affordable = budget.saturating_mul(self.width as u64) / self.nodes_this_pass.max(1);
        let width = affordable.min(WIDEST as u64) as usize;
        let was_exhaustive = self.layers.iter().all(|layer| layer.len() < self.width);
        (width >= self.width * 3 / 2 && !was_exhaustive).then_some(width)
    }
}

dispatch! {
    fn expand(beam: &mut Beam) = expand_on;
}

/// Measures every child of the next 32 nodes of the frontier.
#[inline(always)]
fn expand_on<I: Isa>(beam: &mut Beam) {
    let first = beam.expanded;
    let next = beam.queue[beam.layers.len()];
    beam.expanded = beam.frontier.len().min(first + LANES);
    beam.parent_boards.reset();
    // A bit for each piece that any of these nodes can play.
    let mut playable = 1_u64 << next;
    for node in &beam.frontier[first..beam.expanded] {
        beam.parent_boards.push(&node.board);
        playable |= 1 << node.state.spare.unwrap_or(next);
    }
    let full = beam.kit.full;
    let has_spins = beam.kit.pieces.iter().any(|piece| piece.spins);
    let mut list = Vec::with_capacity(64);
    for piece in 0..beam.kit.pieces.len() as u8 {
        if (playable >> piece) & 1 == 0 {
            continue;
        }
        let spins = beam.kit.piece(piece).spins;
        beam.places
            .find::<I>(&beam.parent_boards, beam.kit.piece(piece), spins);
        for (lane, parent) in (first..beam.expanded).enumerate() {
            let Node { board, state } = beam.frontier[parent];
            let spare = match state.spare {
                spare if piece == next => spare,
                Some(spare) if spare == piece => Some(next),
                _ => continue,
            };
            beam.places
                .list(lane, beam.kit.piece(piece), piece, &mut list);
            for &place in &list {
                let place = match &beam.question.only {
                    // A move under review is a spin only if it was played as one.
                    Some(only) if beam.layers.is_empty() => Place {
                        spin: only.spin(),
                        ..place
                    },
                    _ if spins => beam.places.with_spin(lane, &board, full, place),
                    _ => place,
                };
                beam.unmeasured_boards
                    .push_with(&board, beam.kit.facing(place), place);
                beam.unmeasured.push(Unmeasured {
                    parent: parent as u32,
                    place,
                    spare,
                });
                if beam.unmeasured_boards.is_full() {
                    measure_children::<I>(beam, full, has_spins);
                }
            }
        }
    }
    if beam.expanded == beam.frontier.len() {
        measure_children::<I>(beam, full, has_spins);
    }
}

#[inline(always)]
fn measure_children<I: Isa>(beam: &mut Beam, full: u16, has_spins: bool) {
    let measures = measure::<I>(&mut beam.unmeasured_boards, full, has_spins, &beam.weights);
    beam.add_children(&measures);
}

impl Search for Beam {
    fn step(&mut self, nodes_left: u64) -> Option<u64> {
        if self.frontier.is_empty() {
            self.width = self.next_width(nodes_left)?;
            self.nodes_this_pass = 0;
            self.frontier = vec![self.root];
            self.layers.clear();
        }
        let nodes_before = self.nodes_this_pass;
        expand(Path::best(), self);
        if self.expanded == self.frontier.len() {
            self.descend();
        }
        if self.frontier.is_empty() {
            self.best = self.ranking();
        }
        Some(self.nodes_this_pass - nodes_before)
    }

    fn lines(&self) -> Vec<Line> {
        // A wider pass that lacks only its last layer is trusted over the last one that ended.
        let is_in_pass = !self.frontier.is_empty() && !self.layers.is_empty();
        let is_nearly_done = is_in_pass && self.layers.len() + 1 >= self.queue.len();
        if self.best.is_empty() || is_nearly_done {
            self.ranking()
        } else {
            self.best.clone()
        }
    }
}
