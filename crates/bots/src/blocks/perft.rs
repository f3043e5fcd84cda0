//! Counts sequences of placements, which checks and times the generator.

use tilefall_rules::{GameKind, Grid, Rules, Tile};

use super::batch::{Batch, Board};
use super::kit::{Kit, Place};
use super::places::Places;
use crate::simd::{Isa, dispatch};
use crate::{Path, Unsupported};

/// The boards that wait for one piece of the queue.
struct Ply {
    piece: u8,
    batch: Box<Batch>,
    places: Box<Places>,
    list: Vec<Place>,
}

/// The ways to place all of a queue in order, with no hold and no half turns.
pub fn perft(
    path: Path,
    rules: &Rules,
    board: &Grid<Tile>,
    queue: &[Tile],
) -> Result<u64, Unsupported> {
    let kit = Kit::new(rules)?;
    let pieces = queue.iter().filter_map(|&name| kit.index(name));
    let ply = |piece| Ply {
        piece,
        batch: Batch::new(),
        places: Places::new(),
        list: Vec::new(),
    };
    let mut plies: Vec<Ply> = pieces.take(64).map(ply).collect();
    let needs = "a queue of at most 64 of the pieces I, O, T, S, Z, J and L";
    Unsupported::unless(plies.len() == queue.len(), GameKind::Blocks, needs)?;
    let Some(first) = plies.first_mut() else {
        return Ok(1);
    };
    first.batch.push(&Board::of(board));
    Ok((0..queue.len())
        .map(|depth| drain(path, path, &kit, &mut plies[depth..], depth > 0))
        .sum())
}

dispatch! {
    /// Plays on from the boards of the first ply, which full rows leave first if it `clears`.
    fn drain(own: Path, kit: &Kit, plies: &mut [Ply], clears: bool) -> u64 = drain_on;
}

#[inline(always)]
fn drain_on<I: Isa>(path: Path, kit: &Kit, plies: &mut [Ply], clears: bool) -> u64 {
    let Some((ply, deeper)) = plies.split_first_mut() else {
        return 0;
    };
    let piece = &kit.pieces[usize::from(ply.piece)];
    if clears {
        ply.batch.clear::<I>(kit.full);
    }
    ply.places.find::<I>(&ply.batch, piece, false);
    let mut nodes = 0;
    if deeper.is_empty() {
        nodes = ply.places.count::<I>(piece, ply.batch.len);
    }
    for lane in 0..if deeper.is_empty() { 0 } else { ply.batch.len } {
        let board = ply.batch.board(lane);
        ply.places.list(lane, piece, ply.piece, &mut ply.list);
        for &place in &ply.list {
            deeper[0]
                .batch
                .push_with(&board, &piece.facings[usize::from(place.facing)], place);
            if deeper[0].batch.is_full() {
                nodes += drain(path, path, kit, deeper, true);
            }
        }
    }
    ply.batch.reset();
    nodes
}
