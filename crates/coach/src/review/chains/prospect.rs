//! The chain that a field has ready, and the longest that the pairs in sight can make of it.

use tilefall_bots::Move;
use tilefall_bots::chains::{Dropper, Pile, Spot, puyo_of, tile_of};
use tilefall_rules::{Grid, Pos, Rules, Tile, Visible};

use crate::goal::chains::{Pair, Step};

/// A chain is ready if up to this many puyos of one colour, in one column, fire it.
const MOST_LACKING: u8 = 3;
/// The previewed pairs that an outlook places. Each one more is 22 times the work.
const PAIRS_AHEAD: usize = 2;

/// The longest chain that is ready, and the fewest puyos that fire it.
#[derive(Clone, Copy, Default)]
pub(super) struct Ready {
    pub(super) steps: u32,
    lowest: Spot,
    puyo: usize,
    lacking: u8,
}

/// The longest chain that can follow a move.
pub(super) struct Outlook {
    pub(super) steps: u32,
    /// That move, some pairs in sight, and then the puyos that fire the chain if none of those has.
    pub(super) line: Vec<Move>,
}

pub(super) struct Prospector {
    dropper: Dropper,
    colours: Vec<usize>,
    width: u8,
    rows: u8,
}

impl Ready {
    /// The puyos that fire it, as if they were a move.
    pub(super) fn trigger(self) -> Move {
        let spots =
            (0..self.lacking).map(|up| Pos::new(self.lowest.x.into(), (self.lowest.y + up).into()));
        let cells = spots.filter_map(|pos| Some((pos, tile_of(self.puyo)?)));
        Move::Place(cells.collect(), None)
    }
}

/// A way from some field to a chain.
#[derive(Default)]
struct Way {
    steps: u32,
    /// The last is the first to be made.
    pairs: Vec<Step>,
    /// Nothing, if the last pair fires the chain.
    ready: Option<Ready>,
}

impl Way {
    /// Of two chains of one length, the better lacks fewer puyos, and then takes fewer pairs.
    fn is_better_than(&self, other: &Self) -> bool {
        let effort = |way: &Self| (way.ready.map_or(0, |ready| ready.lacking), way.pairs.len());
        self.steps > other.steps || (self.steps == other.steps && effort(self) < effort(other))
    }
}

impl Prospector {
    /// Nothing, if the kernel does not take the rules.
    pub(super) fn new(rules: &Rules) -> Option<Self> {
        Some(Self {
            dropper: Dropper::new(rules).ok()?,
            colours: rules.dealt_tiles().into_iter().map(puyo_of).collect(),
            width: rules.width() as u8,
            rows: rules.height() as u8,
        })
    }

    pub(super) fn ready(&self, board: &Grid<Tile>) -> Ready {
        self.ready_in(&Pile::of(board))
    }

    fn ready_in(&self, pile: &Pile) -> Ready {
        let mut best = Ready::default();
        for (x, &height) in (0..self.width).zip(pile.heights()) {
            let room = self.rows.saturating_sub(height);
            for &puyo in &self.colours {
                let mut trial = *pile;
                for lacking in 1..=MOST_LACKING.min(room) {
                    let y = height + lacking - 1;
                    self.dropper.put_one(&mut trial, Spot { x, y }, puyo);
                    let steps = self.dropper.run_chain(&mut trial, |_| {}).steps;
                    if steps > best.steps || (steps == best.steps && lacking < best.lacking) {
                        let lowest = Spot { x, y: height };
                        best = Ready {
                            steps,
                            lowest,
                            puyo,
                            lacking,
                        };
                    }
                    if steps > 0 {
                        break;
                    }
                }
            }
        }
        best
    }

    /// Tries every way to place the next pairs, after a move that has fired so many steps and left
    /// this board.
    pub(super) fn outlook(
        &self,
        visible: &Visible,
        first: &Move,
        fired: u32,
        board: &Grid<Tile>,
    ) -> Outlook {
        let puyos: Vec<usize> = visible.next.iter().copied().map(puyo_of).collect();
        let pairs: &[Pair] = puyos.as_chunks().0;
        let way = self.best_way(&Pile::of(board), &pairs[..pairs.len().min(PAIRS_AHEAD)]);
        let mut line = vec![first.clone()];
        if way.steps > fired {
            line.extend(way.pairs.iter().rev().map(|step| step.to_move()));
            line.extend(way.ready.map(Ready::trigger));
        }
        let steps = way.steps.max(fired);
        Outlook { steps, line }
    }

    fn best_way(&self, pile: &Pile, pairs: &[Pair]) -> Way {
        if self.dropper.is_blocked(pile) {
            return Way::default();
        }
        let ready = self.ready_in(pile);
        let mut best = Way {
            steps: ready.steps,
            pairs: Vec::new(),
            ready: Some(ready),
        };
        let Some((&pair, later)) = pairs.split_first() else {
            return best;
        };
        let mut landings = Vec::new();
        self.dropper
            .landings(pile, pair[0] == pair[1], &mut landings);
        for landing in landings {
            let mut next = *pile;
            self.dropper.put(&mut next, landing, pair);
            let fired = self.dropper.run_chain(&mut next, |_| {}).steps;
            let mut way = self.best_way(&next, later);
            if fired >= way.steps {
                way = Way {
                    steps: fired,
                    ..Way::default()
                };
            }
            way.pairs.push(Step { landing, pair });
            if way.is_better_than(&best) {
                best = way;
            }
        }
        best
    }
}
