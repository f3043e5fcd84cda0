//! A beam search through the pieces in sight, run again and wider for as long as there is time.

use tilefall_rules::{GameKind, Record, Rules, Spin, Tally};

use super::batch::{Batch, Board};
use super::features::{self, Measures, Weights};
use super::kit::{Kit, Place};
use super::places::Places;
use crate::chance::{Seen, fingerprint};
use crate::simd::{Isa, LANES, dispatch};
use crate::{Line, Move, Path, Question, Search, Unsupported};

const FIRST_WIDTH: usize = 24;
/// This keeps a search within 40 MB.
const WIDEST: usize = 50_000;
/// The worth of a line that tops out, less this again for each move sooner.
const DEATH: i32 = -4000;

/// The built-in weights of what a mode is played for.
fn aim(rules: &Rules) -> &'static str {
    let blocks = rules.blocks();
    if rules.takes_attacks() || blocks.is_some_and(|blocks| blocks.has_nes_timing()) {
        include_str!("../../weights/blocks-versus.json")
    } else if blocks.is_some_and(|blocks| blocks.dig_rows().is_some()) {
        include_str!("../../weights/blocks-dig.json")
    } else if rules.record() == Record::Time || rules.width() < 10 || rules.previews() < 3 {
        include_str!("../../weights/blocks-clean.json")
    } else {
        include_str!("../../weights/blocks-attack.json")
    }
}

/// All of a position but its board.
#[derive(Clone, Copy, Default)]
struct State {
    /// The piece that can be played in place of the next: the hold's, or with none held the first.
    spare: Option<u8>,
    combo: u8,
    back_to_back: bool,
    incoming: u8,
    /// Garbage that has risen. Its holes are unknown, so it counts only as height.
    risen: u8,
    reward: i32,
    /// Which first move it came from.
    root: u16,
}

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
    root: (Board, State),
    queue: Vec<u8>,
    width: usize,
    /// The nodes of this pass, and for each first move its worth by the last pass that ended.
    nodes: u64,
    best: Vec<Line>,
    /// The chosen children of each move so far; the last layer's boards; how many are expanded.
    layers: Vec<Vec<Child>>,
    boards: Vec<(Board, State)>,
    expanded: usize,
    children: Vec<Child>,
    /// A child must be worth more than this to have a chance.
    cutoff: i32,
    parents: Box<Batch>,
    places: Box<Places>,
    /// Children that wait to be measured, each with its parent, its place and its spare piece.
    offspring: Box<Batch>,
    births: Vec<(u32, Place, Option<u8>)>,
}

impl Beam {
    pub(crate) fn new(question: &Question) -> Result<Self, Unsupported> {
        let (rules, visible, kit) = (
            &question.rules,
            &question.visible,
            Kit::new(&question.rules)?,
        );
        let tally = if let Tally::Blocks(tally) = visible.tally {
            tally
        } else {
            Default::default()
        };
        let in_play = visible
            .falling
            .iter()
            .flat_map(|falling| falling.cells.first());
        let names = in_play
            .map(|cell| cell.1)
            .chain(visible.next.iter().copied());
        let mut queue: Vec<u8> = names.filter_map(|name| kit.index(name)).collect();
        Unsupported::unless(
            visible.falling.is_some(),
            GameKind::Blocks,
            "a piece in play",
        )?;
        let has_hold = rules.blocks().is_some_and(|blocks| blocks.has_hold());
        let held = visible.hold.and_then(|name| kit.index(name));
        let state = State {
            spare: held.or_else(|| (has_hold && queue.len() > 1).then(|| queue.remove(0))),
            combo: tally.clears_in_a_row.min(100) as u8,
            back_to_back: tally.hard_clears_in_a_row > 0,
            incoming: tally.incoming.min(60) as u8,
            ..State::default()
        };
        let root = (Board::of(&visible.board), state);
        Ok(Self {
            question: question.clone(),
            weights: question.weights_or(aim(rules)),
            kit,
            root,
            queue,
            width: FIRST_WIDTH,
            nodes: 0,
            best: Vec::new(),
            layers: Vec::new(),
            boards: vec![root],
            expanded: 0,
            children: Vec::new(),
            cutoff: i32::MIN,
            parents: Batch::new(),
            places: Places::new(),
            offspring: Batch::new(),
            births: Vec::new(),
        })
    }

    /// What a lock earns, and the state after it.
    fn lock(&self, mut state: State, place: Place, lines: usize, is_empty: bool) -> State {
        let (weights, mut reward) = (&self.weights, 0);
        if self.kit.pieces[usize::from(place.piece)].spins
            && (lines == 0 || place.spin != Some(Spin::Full))
        {
            reward += weights.wasted_t;
        }
        if lines == 0 {
            let rows = state.incoming.min(10);
            (state.combo, state.incoming, state.risen) =
                (0, state.incoming - rows, state.risen + rows);
        } else if let Some(blocks) = self.question.rules.blocks() {
            let is_hard = lines >= 4 || place.spin.is_some();
            let (bonus, is_perfect) = (is_hard && state.back_to_back, is_empty && state.risen == 0);
            let attack = blocks.attack(
                lines as u32,
                place.spin,
                state.combo.into(),
                bonus,
                is_perfect,
            );
            reward += weights.attack * attack as i32
                + match place.spin {
                    None => weights.plain[lines.min(4) - 1],
                    Some(Spin::Full) => weights.spin[lines.min(3) - 1],
                    Some(_) => weights.mini,
                };
            state.incoming = state.incoming.saturating_sub(attack as u8);
            (state.combo, state.back_to_back) = (state.combo + 1, is_hard);
        }
        state.reward += reward * (100 - weights.delay * self.layers.len() as i32) / 100;
        state
    }

    /// What a position is worth besides the shape of its stack.
    fn standing(&self, state: State, height: i32, middle_height: i32) -> i32 {
        let (weights, rows) = (&self.weights, i32::from(self.question.rules.height()));
        let (risen, spare) = (
            i32::from(state.risen),
            state.spare.map(|p| &self.kit.pieces[usize::from(p)]),
        );
        let height = height + risen + i32::from(state.incoming);
        let held = spare.map_or(0, |piece| match piece.name.letter() {
            'T' => weights.held_t,
            'I' => weights.held_i,
            _ => 0,
        });
        held + weights.height[0] * height
            + weights.height[1] * (height - rows / 2).max(0)
            + weights.height[2] * (height - rows * 3 / 4).max(0)
            + weights.back_to_back * i32::from(state.back_to_back)
            + weights.combo * i32::from(state.combo.min(6))
            + if middle_height + risen > rows {
                DEATH
            } else {
                0
            }
    }

    fn adopt(&mut self, measures: &Measures) {
        let shown = self.question.rules.height();
        for (lane, &(parent, place, spare)) in self.births.iter().enumerate() {
            let (height, middle) = (measures.height.0[lane], measures.middle_height.0[lane]);
            let state = State {
                spare,
                ..self.boards[parent as usize].1
            };
            let locks_out = u16::from(place.y + state.risen) >= shown;
            let mut state = self.lock(state, place, measures.cleared.0[lane].into(), height == 0);
            let standing = self.standing(state, height.into(), middle.into());
            let worth =
                state.reward + measures.worth[lane] + standing + DEATH * i32::from(locks_out);
            if locks_out || middle + u16::from(state.risen) > shown {
                state.reward += DEATH;
            }
            if worth > self.cutoff {
                self.children.push(Child {
                    worth,
                    parent,
                    place,
                    state,
                });
            }
        }
        self.nodes += self.births.len() as u64;
        self.offspring.reset();
        self.births.clear();
        if self.children.len() > 4 * self.width && !self.layers.is_empty() {
            // Twice the width is kept, as some of them are the same position.
            let kept = 2 * self.width;
            self.cutoff = self
                .children
                .select_nth_unstable_by_key(kept, |child| -child.worth)
                .1
                .worth;
            self.children.truncate(kept);
        }
    }

    fn is_allowed_first(&self, place: Place) -> bool {
        let visible = &self.question.visible;
        let in_play = visible.falling.as_ref().map(|falling| falling.cells[0].1);
        let is_stuck = matches!(visible.tally, Tally::Blocks(tally) if tally.hold_used);
        let first = Move::Place(self.kit.cells(place), place.spin);
        (!is_stuck || in_play == Some(self.kit.pieces[usize::from(place.piece)].name))
            && self.question.allows(&first)
    }

    /// Keeps the best children, each position once, as the next layer.
    fn descend(&mut self) {
        let (mut children, mut seen) = (std::mem::take(&mut self.children), Seen::default());
        let is_first = self.layers.is_empty();
        children.retain(|child| !is_first || self.is_allowed_first(child.place));
        children.sort_by_key(|child| -child.worth);
        seen.reset(children.len());
        let (mut layer, mut boards) = (Vec::new(), Vec::new());
        let is_last = self.layers.len() + 1 == self.queue.len();
        for mut child in children {
            if is_first {
                child.state.root = layer.len() as u16;
            } else if layer.len() == self.width {
                break;
            }
            let (parent, state) = (&self.boards[child.parent as usize].0, child.state);
            if !is_last {
                let board = parent.after(self.kit.facing(child.place), child.place, self.kit.full);
                let rest = [
                    state.spare.unwrap_or(9),
                    state.combo,
                    state.back_to_back.into(),
                    state.risen,
                ];
                let rows = board.rows[..board.height.next_multiple_of(4)].chunks(4);
                let rows =
                    rows.map(|four| four.iter().fold(0, |all, &row| all << 16 | u64::from(row)));
                if !seen.is_new(fingerprint(rows.chain([u32::from_le_bytes(rest).into()])))
                    && !is_first
                {
                    continue;
                }
                boards.push((board, state));
            }
            layer.push(child);
        }
        // Boards with one spare piece share a search for its places.
        let mut order: Vec<usize> = (0..boards.len()).collect();
        order.sort_by_key(|&index| boards[index].1.spare);
        self.boards = order.iter().map(|&index| boards[index]).collect();
        self.layers.push(if is_last {
            layer
        } else {
            order.iter().map(|&index| layer[index]).collect()
        });
        (self.expanded, self.cutoff) = (0, i32::MIN);
    }

    /// Each first move with its best line. One that left the beam sooner ranks lower.
    fn ranking(&self) -> Vec<Line> {
        let (mut lines, mut is_listed) = (
            Vec::new(),
            vec![false; self.layers.first().map_or(0, Vec::len)],
        );
        let died = if self.boards.is_empty() {
            self.queue.len() - self.layers.iter().filter(|l| !l.is_empty()).count()
        } else {
            0
        };
        for (depth, layer) in self.layers.iter().enumerate().rev() {
            let mut ends: Vec<&Child> = layer
                .iter()
                .filter(|c| !is_listed[usize::from(c.state.root)])
                .collect();
            ends.sort_by_key(|child| -child.worth);
            for end in ends {
                if !std::mem::replace(&mut is_listed[usize::from(end.state.root)], true) {
                    let (mut moves, mut child) = (Vec::new(), end);
                    for above in (0..=depth).rev() {
                        moves.insert(
                            0,
                            Move::Place(self.kit.cells(child.place), child.place.spin),
                        );
                        child = above
                            .checked_sub(1)
                            .map_or(child, |up| &self.layers[up][child.parent as usize]);
                    }
                    lines.push(Line {
                        moves,
                        value: end.worth + DEATH * died as i32,
                    });
                }
            }
        }
        lines
    }
}

dispatch! {
    fn expand(beam: &mut Beam) = expand_on;
}

/// Measures every child of the next 32 boards.
#[inline(always)]
fn expand_on<I: Isa>(beam: &mut Beam) {
    let (first, next) = (beam.expanded, beam.queue[beam.layers.len()]);
    beam.expanded = beam.boards.len().min(first + LANES);
    beam.parents.reset();
    let mut pieces = 1_u64 << next;
    for (board, state) in &beam.boards[first..beam.expanded] {
        beam.parents.push(board);
        pieces |= 1 << state.spare.unwrap_or(next);
    }
    let (mut list, full) = (Vec::with_capacity(64), beam.kit.full);
    let has_spins = beam.kit.pieces.iter().any(|piece| piece.spins);
    for index in (0..beam.kit.pieces.len() as u8).filter(|index| pieces >> index & 1 != 0) {
        let spins = beam.kit.pieces[usize::from(index)].spins;
        beam.places
            .find::<I>(&beam.parents, &beam.kit.pieces[usize::from(index)], spins);
        for (lane, parent) in (first..beam.expanded).enumerate() {
            let (board, state) = beam.boards[parent];
            let spare = match state.spare {
                spare if index == next => spare,
                Some(spare) if spare == index => Some(next),
                _ => continue,
            };
            beam.places
                .list(lane, &beam.kit.pieces[usize::from(index)], index, &mut list);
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
                beam.offspring
                    .push_with(&board, beam.kit.facing(place), place);
                beam.births.push((parent as u32, place, spare));
                if beam.offspring.is_full() {
                    let measures =
                        features::measure::<I>(&mut beam.offspring, full, has_spins, &beam.weights);
                    beam.adopt(&measures);
                }
            }
        }
    }
    if beam.expanded == beam.boards.len() {
        let measures = features::measure::<I>(&mut beam.offspring, full, has_spins, &beam.weights);
        beam.adopt(&measures);
    }
}

impl Search for Beam {
    fn step(&mut self, nodes_left: u64) -> Option<u64> {
        if self.boards.is_empty() {
            // The next pass is as wide as the nodes allow, if that is enough to be worth making.
            let affordable =
                (nodes_left / 10 * 9).saturating_mul(self.width as u64) / self.nodes.max(1);
            let width = affordable.min(WIDEST as u64) as usize;
            let was_whole = self.layers.iter().all(|layer| layer.len() < self.width);
            if width < self.width * 3 / 2 || was_whole {
                return None;
            }
            (self.width, self.nodes, self.boards) = (width, 0, vec![self.root]);
            self.layers.clear();
        }
        let before = self.nodes;
        expand(Path::best(), self);
        if self.expanded == self.boards.len() {
            self.descend();
        }
        if self.boards.is_empty() {
            self.best = self.ranking();
        }
        Some(self.nodes - before)
    }

    fn lines(&self) -> Vec<Line> {
        let is_nearly_done = self.layers.len() + 1 >= self.queue.len() && !self.layers.is_empty();
        if self.best.is_empty() || (is_nearly_done && !self.boards.is_empty()) {
            self.ranking()
        } else {
            self.best.clone()
        }
    }
}
