//! A beam search through the pairs in sight, and on through each of a few imagined futures. A move
//! is worth the chains that it leads to in all of them.

use tilefall_rules::{GameKind, Pos, Tally, Tile};

use super::field::{COLUMNS, Field, Live, NUISANCE, PUYOS};
use super::judge::{Frame, Heights, Weights};
use crate::chance::{Seen, fingerprint};
use crate::simd::{Isa, dispatch};
use crate::{Level, Line, Move, Path, Question, Search, Unsupported};

/// The built-in weights.
const WEIGHTS: &str = include_str!("../../weights/chains.json");
/// The chain that the strongest level builds when nobody attacks it.
const SOLO_GOAL: u32 = 100_000;
/// A chain of more points has spent the field, and the search goes no further.
const SPENT: u32 = 5_000;
const PARENTS_A_STEP: usize = 16;
/// This keeps a search within 40 MB.
const WIDEST: u64 = 6_000;

/// The axis and the child, each as its column and row.
type Landing = [(u8, u8); 2];

#[derive(Clone, Copy, Default)]
struct Trail {
    /// Which first move it came from.
    root: u8,
    /// The moves with the pairs in sight, as far as they are made.
    landings: [Landing; 3],
    made: u8,
}

#[derive(Clone, Copy)]
struct Node {
    field: Field,
    heights: Heights,
    /// What the moves on the way have cost.
    spent: i32,
    worth: i32,
    trail: Trail,
}

/// What is known of a first move.
#[derive(Clone, Copy, Default)]
struct Root {
    /// Its best in the pairs in sight, in this future, and in all finished ones together.
    sure: i32,
    best: i32,
    total: i64,
    /// The worth of its field, which decides between equals.
    worth: i32,
    /// Its best line, and what that was judged by.
    line: (i32, Trail),
}

pub(crate) struct Beam {
    question: Question,
    weights: Weights,
    frame: Frame,
    /// The pairs in sight, and the colours that others may have.
    pairs: Vec<[usize; 2]>,
    colours: usize,
    /// The points to fire at, and the last move with which that is in time.
    goal: (u32, usize),
    roots: Vec<Root>,
    future: u64,
    width: usize,
    depth: usize,
    /// The beam after the pairs in sight, from which each future starts.
    fork: Vec<Node>,
    layer: Vec<Node>,
    expanded: usize,
    children: Vec<Node>,
    seen: Seen,
}

impl Beam {
    pub(crate) fn new(question: &Question) -> Result<Self, Unsupported> {
        let (rules, visible, game) = (&question.rules, &question.visible, GameKind::Chains);
        let fits = usize::from(rules.width()) <= COLUMNS && rules.height() <= 13;
        Unsupported::unless(fits, game, "a field of at most 8 columns and 13 rows")?;
        let chains = rules.chains().filter(|chains| chains.group_size() == 4);
        Unsupported::unless(chains.is_some(), game, "groups of four")?;
        Unsupported::unless(visible.falling.is_some(), game, "a pair in play")?;
        let in_play = visible
            .falling
            .iter()
            .flat_map(|falling| &falling.cells)
            .map(|cell| cell.1);
        let puyo = |tile: Tile| PUYOS.find(tile.letter()).unwrap_or(NUISANCE);
        let puyos: Vec<usize> = in_play
            .chain(visible.next.iter().copied())
            .map(puyo)
            .collect();
        let (width, rows) = (usize::from(rules.width()), rules.height() as u8);
        let mut heights = [0; COLUMNS];
        visible
            .board
            .filled()
            .for_each(|(pos, _)| heights[pos.x as usize] += 1);
        let field = Field::of(&visible.board);
        Ok(Self {
            question: question.clone(),
            weights: question.weights_or(WEIGHTS),
            frame: Frame {
                width,
                rows,
                entry: (width - 1) / 2,
            },
            pairs: puyos.as_chunks().0.to_vec(),
            colours: chains.map_or(4, |chains| chains.colours().into()),
            goal: goal(question),
            roots: Vec::new(),
            future: 0,
            width: 1,
            depth: 0,
            fork: Vec::new(),
            layer: vec![Node {
                field,
                heights,
                spent: 0,
                worth: 0,
                trail: Trail::default(),
            }],
            expanded: 0,
            children: Vec::new(),
            seen: Seen::default(),
        })
    }

    /// The pair for the next move. An imagined future has every colour as often as any other, in
    /// an order of its own: chance would mostly add noise.
    fn pair(&self) -> [usize; 2] {
        const ORDERS: [[usize; 5]; 6] = [
            [0, 1, 2, 3, 4],
            [2, 3, 0, 1, 4],
            [0, 2, 4, 1, 3],
            [1, 3, 4, 0, 2],
            [4, 0, 3, 1, 2],
            [4, 1, 2, 0, 3],
        ];
        let Some(beyond) = self.depth.checked_sub(self.pairs.len()) else {
            return self.pairs[self.depth];
        };
        let order = ORDERS[self.future as usize % 6]
            .into_iter()
            .filter(|&colour| colour < self.colours);
        [0, 1].map(|half| {
            order
                .clone()
                .nth((2 * beyond + half) % self.colours)
                .unwrap_or(0)
        })
    }

    fn horizon(&self) -> usize {
        self.weights
            .depth
            .min(4 + 4 * self.question.level as usize)
            .max(self.pairs.len())
    }

    fn to_move(&self, landing: Landing, pair: [usize; 2]) -> Move {
        let cell = |half: usize| {
            let (x, y) = landing[half];
            Some((
                Pos::new(x.into(), y.into()),
                Tile::new(PUYOS.chars().nth(pair[half])?)?,
            ))
        };
        Move::Place([0, 1].into_iter().filter_map(cell).collect(), None)
    }

    /// Credits a first move with a chain that is fired now. Past the goal, only sooner is better.
    fn credit(&mut self, trail: Trail, points: u32) {
        let (goal, last_move) = self.goal;
        let value = match points >= goal {
            true => (goal + goal / 4 - goal / 100 * self.depth as u32 + points / 1000) as i32,
            false => (points - points / 400 * self.depth as u32) as i32,
        };
        let value = if self.depth > last_move {
            value / 8
        } else {
            value
        };
        let root = &mut self.roots[usize::from(trail.root)];
        root.best = root.best.max(value);
        if self.depth < self.pairs.len() {
            root.sure = root.best;
        }
        if value > root.line.0 {
            root.line = (value, trail);
        }
    }

    fn descend(&mut self) {
        self.depth += 1;
        // The order is by worth and then by index, so that the fields themselves need not move.
        let mut order: Vec<(i32, usize)> = self
            .children
            .iter()
            .map(|child| -child.worth)
            .zip(0..)
            .collect();
        let kept = if self.depth < self.pairs.len() {
            self.width.max(22)
        } else {
            self.width
        };
        if order.len() > kept {
            order.select_nth_unstable(kept);
            order.truncate(kept);
        }
        order.sort_unstable();
        self.layer = order
            .into_iter()
            .map(|(_, index)| self.children[index])
            .collect();
        self.children.clear();
        self.expanded = 0;
        if self.depth == self.pairs.len() {
            self.fork = self.layer.clone();
        }
        if self.depth == self.horizon() || self.layer.is_empty() {
            for root in &mut self.roots {
                root.total += i64::from(std::mem::replace(&mut root.best, root.sure));
            }
            self.future += 1;
            (self.layer, self.depth) = (self.fork.clone(), self.pairs.len());
        }
    }
}

/// In a match the goal is the level's, unless more nuisance is coming than the field can take.
/// Then it is whatever offsets that, before it falls.
fn goal(question: &Question) -> (u32, usize) {
    let tally = if let Tally::Chains(tally) = question.visible.tally {
        tally
    } else {
        Default::default()
    };
    let is_solo = !question.rules.takes_attacks() && question.level == Level::Max;
    let ambition = if is_solo {
        SOLO_GOAL
    } else {
        question.level.ambition()
    };
    let threat = (tally.incoming + tally.announced).min(5000);
    let bearable = question.visible.board.free_count() as u32 / 10;
    match threat > bearable && question.level > Level::Easy {
        true if tally.incoming > bearable => (70 * threat + 2100, 0),
        true => (
            (70 * threat + 2100).max(ambition),
            if tally.announced > 100 { 1 } else { 3 },
        ),
        false => (ambition, usize::MAX),
    }
}

/// Every way for a pair to come to rest.
fn landings(frame: Frame, heights: &Heights, is_double: bool, list: &mut Vec<Landing>) {
    list.clear();
    let reach = frame.reach(heights);
    for x in reach.clone() {
        let (here, above) = ((x as u8, heights[x]), (x as u8, heights[x] + 1));
        list.push([here, above]);
        list.extend((!is_double && heights[x] < frame.rows).then_some([above, here]));
        if x < *reach.end() {
            let beside = (x as u8 + 1, heights[x + 1]);
            list.push([here, beside]);
            list.extend((!is_double).then_some([beside, here]));
        }
    }
}

dispatch! {
    fn expand(beam: &mut Beam) -> u64 = expand_on;
}

#[inline(always)]
fn expand_on<I: Isa>(beam: &mut Beam) -> u64 {
    let (frame, pair, first) = (beam.frame, beam.pair(), beam.expanded);
    let (mut list, mut nodes) = (Vec::with_capacity(32), 0);
    let is_last = beam.depth + 1 == beam.horizon();
    beam.expanded = beam.layer.len().min(first + PARENTS_A_STEP);
    for index in first..beam.expanded {
        landings(
            frame,
            &beam.layer[index].heights,
            pair[0] == pair[1],
            &mut list,
        );
        for &landing in &list {
            let mut node = beam.layer[index];
            for ((x, y), puyo) in landing
                .into_iter()
                .zip(pair)
                .filter(|((_, y), _)| *y <= frame.rows)
            {
                node.field.put(x.into(), y, puyo);
            }
            if beam.depth < beam.pairs.len().min(3) {
                (node.trail.landings[beam.depth], node.trail.made) =
                    (landing, beam.depth as u8 + 1);
            }
            if beam.depth == 0 {
                if !beam.question.allows(&beam.to_move(landing, pair)) {
                    continue;
                }
                node.trail.root = beam.roots.len() as u8;
                beam.roots.push(Root {
                    worth: i32::MIN,
                    line: (0, node.trail),
                    ..Root::default()
                });
            }
            let mut live = Live::<I>::new(&node.field, frame.rows);
            let (chain, puyos) = (live.resolve::<true>(), node.heights.iter().sum::<u8>() + 2);
            (node.field, node.heights) = (live.field(), live.heights());
            nodes += 1;
            if node.heights[frame.entry] >= frame.rows {
                continue;
            }
            beam.credit(node.trail, chain.points);
            let hash = fingerprint((live.four ^ (live.others << 1)).store().fours());
            if beam.depth > 0 && (is_last || chain.points >= SPENT || !beam.seen.is_new(hash)) {
                continue;
            }
            let wasted = i32::from(puyos - node.heights.iter().sum::<u8>());
            let splits = landing[0].0 != landing[1].0 && landing[0].1 != landing[1].1;
            node.spent += beam.weights.waste * wasted + beam.weights.split * i32::from(splits);
            node.worth = node.spent + live.judge(frame, &node.heights, &beam.weights).0;
            if beam.depth == 0 {
                beam.roots[usize::from(node.trail.root)].worth = node.worth;
            }
            beam.children.extend((chain.points < SPENT).then_some(node));
        }
    }
    nodes
}

impl Search for Beam {
    fn step(&mut self, nodes_left: u64) -> Option<u64> {
        let futures_left = self
            .weights
            .futures
            .checked_sub(self.future)
            .filter(|&left| left > 0)?;
        if self.expanded == 0 {
            let beyond = (self.horizon() - self.pairs.len()) as u64;
            let layers = (self.horizon() - self.depth) as u64 + (futures_left - 1) * beyond;
            self.width = (nodes_left / (21 * layers.max(1))).clamp(1, WIDEST) as usize;
            self.seen.reset(22 * self.layer.len());
        }
        let nodes = expand(Path::best(), self);
        if self.expanded == self.layer.len() {
            self.descend();
        }
        Some(nodes)
    }

    fn lines(&self) -> Vec<Line> {
        let value = |root: &Root| match (root.worth, self.future) {
            (i32::MIN, _) => -(SOLO_GOAL as i32),
            (_, 0) => root.best,
            _ => (root.total / self.future as i64) as i32,
        };
        let mut roots = self.roots.clone();
        roots.sort_by_key(|root| std::cmp::Reverse((value(root), root.worth)));
        let line = |root: &Root| {
            let made = root
                .line
                .1
                .landings
                .into_iter()
                .take(root.line.1.made.into());
            let moves = made
                .zip(&self.pairs)
                .map(|(landing, &pair)| self.to_move(landing, pair));
            Line {
                moves: moves.collect(),
                value: value(root),
            }
        };
        roots.iter().map(line).collect()
    }
}
