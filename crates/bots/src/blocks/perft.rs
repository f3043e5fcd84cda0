//! Counts sequences of placements, which checks and times the move generator.

use tilefall_rules::{GameKind, Grid, Rules, Tile};

use super::batch::{Batch, Board};
use super::kit::{Kit, Place, Turns};
use super::places::Places;
use crate::simd::{Isa, dispatch};
use crate::unsupported::Need;
use crate::{Path, Unsupported};

const LONGEST_QUEUE: usize = 64;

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
    let kit = Kit::new(rules, Turns::Plain)?;
    let bad_queue = || Unsupported::new(GameKind::Blocks, Need::PerftQueue);
    if queue.len() > LONGEST_QUEUE {
        return Err(bad_queue());
    }
    let mut plies = Vec::new();
    for &name in queue {
        plies.push(Ply {
            piece: kit.index(name).ok_or_else(bad_queue)?,
            batch: Batch::new(),
            places: Places::new(kit.full),
            list: Vec::new(),
        });
    }
    let Some(first) = plies.first_mut() else {
        return Ok(1);
    };
    first.batch.push(&Board::of(board));
    // A ply drains itself whenever its batch fills. These calls drain what is left over in each.
    let mut nodes = 0;
    for depth in 0..plies.len() {
        nodes += drain(path, path, &kit, &mut plies[depth..], depth > 0);
    }
    Ok(nodes)
}

dispatch! {
    /// Plays on from the boards of the first ply. If it `clears`, their full rows go first. The
    /// path is given twice, because the kernel needs it to call this function again.
    fn drain(deeper_path: Path, kit: &Kit, plies: &mut [Ply], clears: bool) -> u64 = drain_on;
}

#[inline(always)]
fn drain_on<I: Isa>(path: Path, kit: &Kit, plies: &mut [Ply], clears: bool) -> u64 {
    let Some((ply, deeper)) = plies.split_first_mut() else {
        return 0;
    };
    let piece = kit.piece(ply.piece);
    if clears {
        ply.batch.clear::<I>(kit.full);
    }
    ply.places.load::<I>(&ply.batch);
    ply.places.find::<I>(piece);
    let mut nodes = 0;
    if deeper.is_empty() {
        nodes = ply.places.count::<I>(piece, ply.batch.len);
    } else {
        for lane in 0..ply.batch.len {
            let board = ply.batch.board(lane);
            ply.places.list(lane, piece, ply.piece, &mut ply.list);
            let mut places = &ply.list[..];
            while !places.is_empty() {
                let taken = deeper[0].batch.push_children::<I>(&board, piece, places);
                places = &places[taken..];
                if deeper[0].batch.is_full() {
                    nodes += drain(path, path, kit, deeper, true);
                }
            }
        }
    }
    ply.batch.reset();
    nodes
}
