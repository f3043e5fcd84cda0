//! The move generator for one board at a time, as a depth-first solver needs it.

use tilefall_rules::{Rules, Spin};

use super::batch::{Batch, Board};
use super::kit::{Kit, Place, Turns};
use super::places::Places;
use crate::simd::{Isa, dispatch};
use crate::{Path, Unsupported};

/// A piece at rest.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Resting {
    /// The row of its lowest cell.
    pub bottom: u8,
    /// Its cells in that row and the three above it. Bit 0 is the leftmost column.
    pub rows: [u16; 4],
    /// The best spin that it can be.
    pub spin: Option<Spin>,
}

/// Finds every place that a piece can get to, by all the turns and kicks of some rules.
pub struct PlaceFinder {
    path: Path,
    kit: Kit,
    batch: Box<Batch>,
    places: Box<Places>,
    list: Vec<Place>,
    found: Vec<Resting>,
}

impl PlaceFinder {
    /// A finder for these rules, if the kernel takes them.
    pub fn new(rules: &Rules) -> Result<Self, Unsupported> {
        let kit = Kit::new(rules, Turns::All)?;
        Ok(Self {
            path: Path::best(),
            batch: Batch::new(),
            places: Places::new(kit.full),
            list: Vec::new(),
            found: Vec::new(),
            kit,
        })
    }

    /// The places of a piece on a board whose `rows` go from the floor to the top of the stack.
    /// `piece` is an index into [`Rules::dealt_tiles`].
    pub fn find(&mut self, rows: &[u16], piece: u8) -> &[Resting] {
        let mut board = Board::EMPTY;
        board.rows[..rows.len()].copy_from_slice(rows);
        board.height = rows.len();
        self.batch.reset();
        self.batch.push(&board);
        find_places(self.path, self, piece);
        &self.found
    }
}

dispatch! {
    fn find_places(finder: &mut PlaceFinder, index: u8) = find_places_on;
}

#[inline(always)]
fn find_places_on<I: Isa>(finder: &mut PlaceFinder, index: u8) {
    let piece = finder.kit.piece(index);
    finder.places.load::<I>(&finder.batch);
    finder.places.find::<I>(piece);
    finder.places.list(0, piece, index, &mut finder.list);
    finder.found.clear();
    for &place in &finder.list {
        finder.found.push(Resting {
            bottom: place.y,
            rows: finder.kit.facing(place).rows.map(|row| row << place.x),
            spin: finder.places.spin(0, piece, place),
        });
    }
}
