//! A Blocks shape that is built in any order, such as the first bag of an opener.

use tilefall_bots::Move;
use tilefall_bots::blocks::{PlaceFinder, Resting};
use tilefall_rules::{Cell, Grid, Pos, Rules, Tile};

use super::{Assessment, Fault, Mark, Outcome};
use crate::hand::{Hand, MOST_PIECES};
use crate::memo::Key;
use crate::playing::Situation;
use crate::rows::move_of;
use crate::search::{Child, Model, Next, Search};
use crate::{Effort, Filling, SolveError};

/// Some pieces on a board.
#[derive(Clone, Debug)]
pub(crate) struct Shape {
    pub(crate) base: Grid<Tile>,
    /// Each piece's cells, sorted.
    pieces: Vec<Vec<Cell>>,
}

/// A cell as a mirror shows it, on a board of some width.
pub(crate) fn mirrored_cell((pos, tile): Cell, width: i32) -> Cell {
    let letter = match tile.letter() {
        'S' => 'Z',
        'Z' => 'S',
        'J' => 'L',
        'L' => 'J',
        letter => letter,
    };
    (
        Pos::new(width - 1 - pos.x, pos.y),
        Tile::new(letter).unwrap_or(tile),
    )
}

impl Shape {
    /// The pieces that a picture has where the `base` is empty. Nothing, unless there are 1 to 15,
    /// and each patch of one letter is one piece, or a part of one that a cleared row has cut.
    pub(crate) fn of(base: &Grid<Tile>, picture: &Grid<Tile>) -> Option<Self> {
        let is_new = |&(pos, tile): &Cell| base.is_free(pos) && tile != Tile::GARBAGE;
        let mut loose: Vec<Cell> = picture.filled().filter(is_new).collect();
        let mut pieces: Vec<Vec<Cell>> = Vec::new();
        while let Some(first) = loose.pop() {
            let mut piece = vec![first];
            let mut grown_from = 0;
            while let Some(&(pos, tile)) = piece.get(grown_from) {
                let beside = Pos::STEPS.map(|step| (pos + step, tile));
                piece.extend(loose.extract_if(.., |cell| beside.contains(cell)));
                grown_from += 1;
            }
            let is_its_other_part =
                |part: &Vec<Cell>| part[0].1 == first.1 && part.len() + piece.len() <= 4;
            if let Some(index) = pieces.iter().position(is_its_other_part) {
                piece.extend(pieces.remove(index));
            }
            piece.sort_unstable();
            pieces.push(piece);
        }
        let is_sound =
            (1..MOST_PIECES).contains(&pieces.len()) && pieces.iter().all(|piece| piece.len() == 4);
        is_sound.then(|| Self {
            base: base.clone(),
            pieces,
        })
    }

    pub(crate) fn piece_names(&self) -> Vec<Tile> {
        self.pieces.iter().map(|piece| piece[0].1).collect()
    }

    pub(crate) fn mirrored(&self) -> Self {
        let width = self.base.width();
        let mut base = Grid::new(width as u16, self.base.height() as u16);
        for (pos, tile) in self.base.filled().map(|cell| mirrored_cell(cell, width)) {
            let _always_inside = base.set(pos, Some(tile));
        }
        let mut pieces = self.pieces.clone();
        for piece in &mut pieces {
            for cell in piece.iter_mut() {
                *cell = mirrored_cell(*cell, width);
            }
            piece.sort_unstable();
        }
        Self { base, pieces }
    }

    fn all_built(&self) -> u32 {
        (1 << self.pieces.len()) - 1
    }

    /// A bit for each piece that some moves have placed. Nothing, if one of them is no part of it.
    fn built_by(&self, moves: &[Move]) -> Option<u32> {
        let mut built = 0;
        for placed in Filling::of(&self.base, moves).pieces {
            built |= 1 << self.pieces.iter().position(|piece| *piece == placed)?;
        }
        Some(built)
    }

    fn pieces_where(
        &self,
        built: u32,
        is_built: bool,
    ) -> impl Iterator<Item = (usize, &Vec<Cell>)> {
        let pieces = self.pieces.iter().enumerate();
        pieces.filter(move |(index, _)| ((built >> index) & 1 != 0) == is_built)
    }

    /// The board with some pieces on it, once its full rows are gone.
    fn site(&self, built: u32) -> Site {
        let mut rows = vec![0_u16; self.base.height() as usize];
        let placed = self.pieces_where(built, true).flat_map(|(_, cells)| cells);
        for (pos, _) in self.base.filled().chain(placed.copied()) {
            rows[pos.y as usize] |= 1 << pos.x;
        }
        let full_row = (1 << self.base.width()) - 1;
        let mut site = Site::default();
        for row in rows {
            site.row_now.push(site.stack.len() as i32);
            if row != full_row {
                site.stack.push(row);
            }
        }
        while site.stack.pop_if(|row| *row == 0).is_some() {}
        site
    }

    fn guide(&self, built: u32) -> Vec<Mark> {
        let site = self.site(built);
        let unbuilt = self.pieces_where(built, false).flat_map(|(_, cells)| cells);
        unbuilt
            .map(|&(pos, tile)| Mark::Tile((site.now(pos), tile)))
            .collect()
    }
}

#[derive(Default)]
struct Site {
    stack: Vec<u16>,
    /// Where each row of the first board has sunk to.
    row_now: Vec<i32>,
}

impl Site {
    fn now(&self, pos: Pos) -> Pos {
        Pos::new(pos.x, self.row_now[pos.y as usize])
    }

    fn is_piece(&self, place: &Resting, cells: &[Cell]) -> bool {
        cells.iter().all(|&(pos, _)| {
            let pos = self.now(pos);
            let row = usize::try_from(pos.y - i32::from(place.bottom)).map(|up| place.rows.get(up));
            matches!(row, Ok(Some(row)) if (row >> pos.x) & 1 != 0)
        })
    }
}

struct Builder {
    shape: Shape,
    kinds: Vec<Tile>,
    has_hold: bool,
    finder: PlaceFinder,
}

struct State {
    built: u32,
    hand: Hand,
    can_hold: bool,
}

impl Model for Builder {
    type State = State;
    type Step = Move;

    fn expand(&mut self, state: &State, children: &mut Vec<Child<Self>>) {
        let site = self.shape.site(state.built);
        for choice in state.hand.choices(state.can_hold) {
            let name = self.kinds[usize::from(choice.piece)];
            let places = self.finder.find(&site.stack, choice.piece);
            for (index, cells) in self.shape.pieces_where(state.built, false) {
                let is_here = |place: &&Resting| cells[0].1 == name && site.is_piece(place, cells);
                let Some(&place) = places.iter().find(is_here) else {
                    continue;
                };
                let built = state.built | 1 << index;
                let next = State {
                    built,
                    hand: choice.rest,
                    can_hold: self.has_hold,
                };
                children.push(Child {
                    step: move_of(place, name),
                    next: Next::of(built == self.shape.all_built(), next),
                });
            }
        }
    }

    fn key(&self, state: &State) -> Option<Key> {
        Some(Key::of([
            state.built.into(),
            state.hand.word(state.can_hold),
        ]))
    }

    fn move_of(&self, step: &Move) -> Move {
        step.clone()
    }
}

/// Tells which queues can build a shape.
pub struct Blueprint(Search<Builder>);

impl Blueprint {
    /// The pieces of a picture, on an empty board. Nothing, if they are not whole pieces, or the
    /// kernel does not take the rules.
    pub fn new(rules: &Rules, picture: &Grid<Tile>, is_mirrored: bool) -> Option<Self> {
        let shape = Shape::of(&rules.empty_board(), picture)?;
        Self::of(rules, if is_mirrored { shape.mirrored() } else { shape })
    }

    fn of(rules: &Rules, shape: Shape) -> Option<Self> {
        Some(Self(Search::new(Builder {
            shape,
            kinds: rules.dealt_tiles(),
            has_hold: rules.blocks()?.has_hold(),
            finder: PlaceFinder::new(rules).ok()?,
        })))
    }

    /// Whether a queue can build it.
    pub fn can_build(&mut self, queue: &[Tile]) -> bool {
        matches!(self.finish(0, queue, false), Ok(Some(_)))
    }

    fn finish(
        &mut self,
        built: u32,
        queue: &[Tile],
        has_used_hold: bool,
    ) -> Result<Option<Vec<Move>>, SolveError> {
        let builder = &self.0.model;
        let start = State {
            built,
            hand: Hand::new(&queue[..queue.len().min(MOST_PIECES)], &builder.kinds)?,
            can_hold: builder.has_hold && !has_used_hold,
        };
        // Each set of pieces has only a few hands, so this search is always small.
        self.0.first(&start, &mut Effort::of(u64::MAX))
    }
}

fn finish(shape: &Shape, situation: &Situation) -> Option<Vec<Move>> {
    let built = shape.built_by(&situation.moves)?;
    let rules = situation.game.replay().setup().rules();
    let mut blueprint = Blueprint::of(rules, shape.clone())?;
    blueprint
        .finish(built, &situation.known_tiles(), situation.has_used_hold())
        .ok()?
}

pub(super) fn finish_any(shapes: &[Shape], situation: &Situation) -> Option<Vec<Move>> {
    shapes.iter().find_map(|shape| finish(shape, situation))
}

/// `shapes` are the one that is drawn, and then its mirror image if that is right too.
pub(super) fn assess(shapes: &[Shape], situation: &Situation) -> Assessment {
    let about = |index: usize, built, outcome| Assessment {
        outcome,
        guide: shapes[index].guide(built),
        is_mirrored: (shapes.len() > 1).then_some(index > 0),
    };
    let mut dead_end = None;
    for (index, shape) in shapes.iter().enumerate() {
        let Some(built) = shape.built_by(&situation.moves) else {
            continue;
        };
        if built == shape.all_built() {
            return about(index, built, Outcome::Done);
        }
        if finish(shape, situation).is_some() {
            return about(index, built, Outcome::Open);
        }
        // Whether the bag can build it at all is for the player to say.
        let outcome = match built {
            0 => Outcome::Open,
            _ => Outcome::Failed(Fault::WrongOrder),
        };
        dead_end.get_or_insert_with(|| about(index, built, outcome));
    }
    dead_end.unwrap_or_else(|| {
        let before = &situation.moves[..situation.moves.len().saturating_sub(1)];
        let built_before = |(index, shape): (usize, &Shape)| Some((index, shape.built_by(before)?));
        let (index, built) = shapes
            .iter()
            .enumerate()
            .find_map(built_before)
            .unwrap_or((0, 0));
        about(index, built, Outcome::Failed(Fault::WrongPlace))
    })
}
