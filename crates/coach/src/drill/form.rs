//! A Chains form, such as GTR, that is built in whatever colours the pairs bring.

use tilefall_bots::Move;
use tilefall_bots::chains::{Dropper, Landing, Pile, puyo_of, tile_of};
use tilefall_rules::{Grid, Pos, Tile};

use super::{Assessment, Fault, Mark, Outcome};
use crate::goal::chains::{Pair, Step, known_pairs};
use crate::memo::Key;
use crate::playing::Situation;
use crate::search::{Child, Model, Next, Search};
use crate::{Effort, SolveError};

/// A form has the letters from A on, and at most so many.
const LETTERS: usize = 8;

/// The plane of each letter's colour, once it has one.
type Colouring = [Option<u8>; LETTERS];

/// Cells of one letter get one colour, and letters that touch get different ones. Any other cell
/// is free for the puyos that are of no use.
#[derive(Clone, Debug)]
pub(crate) struct Form {
    letters: Grid<u8>,
    /// For each letter, a bit for each other that it touches.
    touching: [u8; LETTERS],
}

impl Form {
    /// Reads rows of the letters A to H and full stops, from the top. They must fit the `board`.
    pub(crate) fn read(rows: &[String], board: &Grid<Tile>) -> Option<Self> {
        let mut letters = Grid::new(board.width() as u16, board.height() as u16);
        for (y, row) in (0..).zip(rows.iter().rev()) {
            for (x, letter) in (0..).zip(row.trim().bytes()) {
                if letter != b'.' {
                    let index = letter.to_ascii_uppercase().checked_sub(b'A')?;
                    let index = Some(index).filter(|&index| usize::from(index) < LETTERS)?;
                    letters.set(Pos::new(x, y), Some(index)).ok()?;
                }
            }
        }
        let mut touching = [0; LETTERS];
        for (pos, letter) in letters.filled() {
            let beside = Pos::STEPS.iter().filter_map(|&step| letters.at(pos + step));
            for other in beside.filter(|&other| other != letter) {
                touching[usize::from(letter)] |= 1 << other;
            }
        }
        (!letters.is_empty()).then_some(Self { letters, touching })
    }

    /// Notes a puyo's colour, and returns whether its cell can have that.
    fn admits(&self, colouring: &mut Colouring, pos: Pos, puyo: u8) -> bool {
        let Some(letter) = self.letters.at(pos).map(usize::from) else {
            return true;
        };
        let is_neighbour = |other: &usize| (self.touching[letter] >> other) & 1 != 0;
        let mut neighbours = (0..LETTERS).filter(is_neighbour);
        let clashes = neighbours.any(|other| colouring[other] == Some(puyo));
        !clashes && *colouring[letter].get_or_insert(puyo) == puyo
    }

    /// Nothing, if a puyo of the board is not what its cell needs.
    fn colouring_of(&self, board: &Grid<Tile>) -> Option<Colouring> {
        let mut colouring = Colouring::default();
        let mut puyos = board.filled();
        let fits = puyos.all(|(pos, tile)| self.admits(&mut colouring, pos, puyo_of(tile) as u8));
        fits.then_some(colouring)
    }

    /// Whether every puyo of a board is what its cell needs.
    pub(crate) fn fits(&self, board: &Grid<Tile>) -> bool {
        self.colouring_of(board).is_some()
    }

    /// How many cells it has.
    pub(crate) fn size(&self) -> usize {
        self.letters.filled().count()
    }

    /// Its cells that are still free on a board, with their letters.
    pub(crate) fn lacking<'a>(
        &'a self,
        board: &'a Grid<Tile>,
    ) -> impl Iterator<Item = (Pos, u8)> + 'a {
        self.letters.filled().filter(|&(pos, _)| board.is_free(pos))
    }

    pub(super) fn assess(&self, situation: &Situation) -> Assessment {
        let board = &situation.visible.board;
        let colouring = self.colouring_of(board);
        let mut guide = Vec::new();
        for (pos, letter) in self.lacking(board) {
            let puyo = colouring.and_then(|colouring| colouring[usize::from(letter)]);
            guide.push(match puyo.and_then(|puyo| tile_of(puyo.into())) {
                Some(tile) => Mark::Tile((pos, tile)),
                None => Mark::Letter(pos, char::from(b'A' + letter)),
            });
        }
        let outcome = if !situation.pops.is_empty() {
            Outcome::Failed(Fault::Popped)
        } else if colouring.is_none() {
            Outcome::Failed(Fault::WrongColour)
        } else if guide.is_empty() {
            Outcome::Done
        } else {
            Outcome::Open
        };
        Assessment::of(outcome, guide)
    }

    /// A way to finish it with the pairs that are known, which wastes as few puyos as it can.
    pub(super) fn finish(
        &self,
        situation: &Situation,
        effort: &mut Effort<'_>,
    ) -> Result<Option<Vec<Move>>, SolveError> {
        let board = &situation.visible.board;
        let Some(colouring) = self.colouring_of(board) else {
            return Ok(None);
        };
        let start = State {
            pile: Pile::of(board),
            colouring,
            placed: 0,
            lacking: self.lacking(board).count(),
        };
        let known = known_pairs(situation);
        for pairs in start.lacking.div_ceil(2)..=known.len() {
            let builder = Builder {
                form: self,
                dropper: Dropper::new(situation.game.replay().setup().rules())?,
                pairs: &known[..pairs],
                landings: Vec::new(),
            };
            if let Some(moves) = Search::new(builder).first(&start, effort)? {
                return Ok(Some(moves));
            }
        }
        Ok(None)
    }
}

struct Builder<'a> {
    form: &'a Form,
    dropper: Dropper,
    pairs: &'a [Pair],
    landings: Vec<Landing>,
}

#[derive(Clone, Copy)]
struct State {
    pile: Pile,
    colouring: Colouring,
    placed: usize,
    /// The cells of the form that are still empty.
    lacking: usize,
}

impl Model for Builder<'_> {
    type State = State;
    type Step = Step;

    fn expand(&mut self, state: &State, children: &mut Vec<Child<Self>>) {
        let Some(&pair) = self.pairs.get(state.placed) else {
            return;
        };
        self.dropper
            .landings(&state.pile, pair[0] == pair[1], &mut self.landings);
        for &landing in &self.landings {
            let mut next = *state;
            next.placed += 1;
            let mut fits = true;
            for (spot, puyo) in landing.into_iter().zip(pair) {
                let pos = Pos::new(spot.x.into(), spot.y.into());
                fits &= self.form.admits(&mut next.colouring, pos, puyo as u8);
                next.lacking -= usize::from(self.form.letters.at(pos).is_some());
            }
            if !fits || next.lacking > 2 * (self.pairs.len() - next.placed) {
                continue;
            }
            self.dropper.put(&mut next.pile, landing, pair);
            let has_popped = self.dropper.run_chain(&mut next.pile, |_| {}).steps > 0;
            if !has_popped && !self.dropper.is_blocked(&next.pile) {
                children.push(Child {
                    step: Step { landing, pair },
                    next: Next::of(next.lacking == 0, next),
                });
            }
        }
    }

    fn key(&self, state: &State) -> Option<Key> {
        Some(Key::of(state.pile.words()))
    }

    fn move_of(&self, step: &Step) -> Move {
        step.to_move()
    }
}
