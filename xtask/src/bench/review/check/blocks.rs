//! The reasons of Blocks. Where a T can be spun, the rules' own search for a route says.

use anyhow::{Context, bail, ensure};
use tilefall_bots::Move;
use tilefall_coach::review::{Explanation, Judgement, Reason, Turn};
use tilefall_rules::blocks::Clearing;
use tilefall_rules::{
    Cell, Event, Grid, Millis, Pos, RecordedGame, Setup, Spin, Start, Tally, Tile,
};

use super::height;

/// One move of a line.
struct Lock {
    board: Grid<Tile>,
    lines: u32,
    spin: Option<Spin>,
    garbage_lines: u32,
    attack: u32,
}

fn play(turn: &Turn, line: &[Move]) -> anyhow::Result<Vec<Lock>> {
    let rules = turn.rules.blocks().context("the game is not Blocks")?;
    let Tally::Blocks(tally) = turn.visible.tally else {
        bail!("the tally is not of Blocks");
    };
    let mut board = turn.visible.board.clone();
    let mut combo = tally.clears_in_a_row;
    let mut chain = tally.hard_clears_in_a_row;
    let mut locks = Vec::new();
    for made in line {
        let rests = made
            .cells()
            .iter()
            .any(|&(pos, _)| !board.is_free(pos + Pos::UP * -1));
        ensure!(rests, "{made} floats");
        for &(pos, tile) in made.cells() {
            ensure!(
                board.set(pos, Some(tile))?.is_none(),
                "{made} overlaps the stack"
            );
        }
        let cleared = board.take_full_rows();
        let rows = cleared.chunks(board.width() as usize);
        let has_garbage = |row: &&[(Pos, Tile)]| row.iter().any(|&(_, tile)| tile == Tile::GARBAGE);
        let mut lock = Lock {
            board: board.clone(),
            lines: rows.len() as u32,
            spin: made.spin(),
            garbage_lines: rows.filter(has_garbage).count() as u32,
            attack: 0,
        };
        if lock.lines > 0 {
            let mut clearing = Clearing::of(lock.lines);
            clearing.spin = lock.spin;
            clearing.combo = combo;
            clearing.chain = chain;
            clearing.is_perfect = board.is_empty();
            clearing.clears_garbage = lock.garbage_lines > 0;
            clearing.time = turn.visible.progress.time;
            let attack = rules.attack_of(&clearing);
            lock.attack = attack.total();
            chain = attack.chain;
            combo += 1;
        } else {
            combo = 0;
        }
        locks.push(lock);
    }
    Ok(locks)
}

fn holes(board: &Grid<Tile>) -> u32 {
    let is_hole = |&pos: &Pos| board.is_free(pos) && pos.y < height(board, pos.x);
    board.places().filter(is_hole).count() as u32
}

fn depth(board: &Grid<Tile>, x: i32) -> i32 {
    height(board, x - 1).min(height(board, x + 1)) - height(board, x)
}

fn heights(board: &Grid<Tile>) -> impl Iterator<Item = i32> {
    (0..board.width()).map(|x| height(board, x))
}

fn roughness(board: &Grid<Tile>) -> u32 {
    let mut heights: Vec<i32> = heights(board).collect();
    let lowest = heights.iter().min().copied();
    if let Some(well) = heights.iter().position(|&height| Some(height) == lowest) {
        heights.remove(well);
    }
    (1..heights.len())
        .map(|x| heights[x].abs_diff(heights[x - 1]))
        .sum()
}

/// The most lines that a full T-spin clears on a board.
fn spin_lines(turn: &Turn, board: &Grid<Tile>) -> anyhow::Result<u32> {
    let t = Tile::new('T').context("T is a tile")?;
    let rules = turn.rules.unhurried()?;
    let mut start = Start::default();
    start.board = Some(board.to_text());
    start.queue = "T".into();
    let setup = Setup::new(rules, "").with_start(start)?;
    let mut most = 0;
    for centre in board.places() {
        for back in Pos::STEPS {
            let arms = Pos::STEPS.into_iter().filter(|&step| step != back);
            let cells: Vec<_> = arms
                .map(|step| (centre + step, t))
                .chain([(centre, t)])
                .collect();
            let mut trial = board.clone();
            if cells
                .iter()
                .all(|&(pos, _)| trial.set(pos, Some(t)) == Ok(None))
            {
                let lines = trial.take_full_rows().len() as u32 / board.width() as u32;
                if lines > most && is_full_spin(&setup, &cells)? {
                    most = lines;
                }
            }
        }
    }
    Ok(most)
}

/// Whether the first piece of a game can be steered into some cells, and is then counted as a spin.
fn is_full_spin(setup: &Setup, cells: &[Cell]) -> anyhow::Result<bool> {
    let mut game = RecordedGame::new(setup.clone());
    let Some(inputs) = setup
        .rules()
        .route(&game.game().visible(), cells, Some(Spin::Full))
    else {
        return Ok(false);
    };
    let mut is_spin = false;
    game.play_inputs(&inputs, Millis::ZERO, &mut |_, event| {
        is_spin |= matches!(event, Event::Cleared(clear) if clear.spin == Some(Spin::Full));
    })?;
    Ok(is_spin)
}

fn is_spin_of(lock: &Lock, lines: u32) -> bool {
    lock.spin == Some(Spin::Full) && lock.lines >= lines
}

pub(super) fn check(
    turn: &Turn,
    judgement: &Judgement,
    explanation: &Explanation,
) -> anyhow::Result<()> {
    let length = judgement.best.moves.len().min(judgement.played.len());
    let good = play(turn, &judgement.best.moves[..length])?;
    let bad = play(turn, &judgement.played[..length])?;
    match explanation.reason {
        Reason::MissesSpin { lines, piece } => {
            ensure!(is_spin_of(&good[piece as usize - 1], lines));
            ensure!(!bad.iter().any(|lock| is_spin_of(lock, lines)));
            ensure!(spin_lines(turn, &bad[0].board)? < lines);
        }
        Reason::SpoilsSlot { lines } => {
            ensure!(spin_lines(turn, &turn.visible.board)? == lines);
            ensure!(spin_lines(turn, &bad[0].board)? < lines && !is_spin_of(&bad[0], lines));
            ensure!(good.iter().any(|lock| is_spin_of(lock, lines)));
        }
        Reason::MissesQuad { piece } => {
            ensure!(good[piece as usize - 1].lines == 4);
            ensure!(bad.iter().all(|lock| lock.lines < 4));
        }
        Reason::MissesPerfectClear { piece } => {
            ensure!(good[piece as usize - 1].board.is_empty());
            ensure!(bad.iter().all(|lock| !lock.board.is_empty()));
        }
        Reason::NoSlot { pieces, lines } => {
            ensure!(pieces as usize == length);
            ensure!(spin_lines(turn, &good[length - 1].board)? == lines);
            ensure!(spin_lines(turn, &bad[length - 1].board)? == 0);
        }
        Reason::LessAttack {
            pieces,
            better,
            played,
        } => {
            let attack = |line: &[Lock]| {
                line[..pieces as usize]
                    .iter()
                    .map(|lock| lock.attack)
                    .sum::<u32>()
            };
            ensure!(attack(&good) == better && attack(&bad) == played && better > played);
        }
        Reason::DigsLess {
            pieces,
            better,
            played,
        } => {
            let dug = |line: &[Lock]| {
                line[..pieces as usize]
                    .iter()
                    .map(|lock| lock.garbage_lines)
                    .sum::<u32>()
            };
            ensure!(dug(&good) == better && dug(&bad) == played && better > played);
        }
        Reason::HolesAhead {
            pieces,
            better,
            played,
        } => {
            let left = |line: &[Lock]| holes(&line[pieces as usize - 1].board);
            ensure!(left(&good) == better && left(&bad) == played && better < played);
        }
        Reason::StacksHigher {
            pieces,
            better,
            played,
        } => {
            let top = |line: &[Lock]| heights(&line[pieces as usize - 1].board).max();
            ensure!(top(&good) == Some(better as i32) && top(&bad) == Some(played as i32));
            ensure!(better < played);
        }
        _ => check_one_move(turn, explanation, &good[0], &bad[0])?,
    }
    Ok(())
}

fn check_one_move(
    turn: &Turn,
    explanation: &Explanation,
    good: &Lock,
    bad: &Lock,
) -> anyhow::Result<()> {
    let Tally::Blocks(tally) = turn.visible.tally else {
        bail!("the tally is not of Blocks");
    };
    let before = &turn.visible.board;
    let marked = &explanation.cells;
    let is_under_piece = |pos: &Pos| {
        let mut cells = turn.played.cells().iter();
        cells.any(|(cell, _)| cell.x == pos.x && cell.y > pos.y)
    };
    let is_newly_covered = |pos: &Pos| {
        let is_filled = turn.played.cells().iter().any(|(cell, _)| cell == pos);
        pos.y >= height(before, pos.x) && is_under_piece(pos) && !is_filled
    };
    match explanation.reason {
        Reason::BlocksEntry => {
            let is_blocked =
                |lock: &Lock| (3..7).any(|x| height(&lock.board, x) > turn.rules.height().into());
            ensure!(is_blocked(bad) && !is_blocked(good));
        }
        Reason::DelaysClear { lines } => ensure!(bad.lines == 0 && good.lines == lines),
        Reason::BreaksCombo => ensure!(bad.lines == 0 && good.lines > 0),
        Reason::CoversWell { depth: rows } => {
            let floor = marked.first().context("no cell is marked")?;
            ensure!(depth(before, floor.x) == rows as i32 && rows >= 3);
            ensure!(is_newly_covered(floor));
        }
        Reason::LeavesHoles { holes } => {
            ensure!(marked.len() == holes as usize && holes > 0);
            ensure!(marked.iter().all(is_newly_covered));
        }
        Reason::BuriesHole => {
            let hole = marked.first().context("no cell is marked")?;
            ensure!(before.is_free(*hole) && hole.y < height(before, hole.x));
            ensure!(is_under_piece(hole) && bad.lines == 0);
        }
        Reason::BreaksBackToBack => {
            let is_plain = |lock: &Lock| (1..4).contains(&lock.lines) && lock.spin.is_none();
            ensure!(tally.hard_clears_in_a_row > 0 && is_plain(bad));
            ensure!(!is_plain(good) || good.board.is_empty());
        }
        Reason::TakesGarbage { rows } => {
            ensure!(bad.lines == 0 && rows == good.attack.min(tally.incoming) && rows > 0);
        }
        Reason::MakesShaft { depth: rows } => {
            let x = marked.first().context("no cell is marked")?.x;
            let wells = |lock: &Lock| {
                (0..before.width())
                    .filter(|&x| depth(&lock.board, x) >= 3)
                    .count()
            };
            ensure!(depth(before, x) < 3 && depth(&bad.board, x) == rows as i32);
            ensure!(wells(bad) > wells(good).max(1));
        }
        Reason::RoughSurface { better, played } => {
            ensure!(roughness(&good.board) == better && roughness(&bad.board) == played);
            ensure!(better < played);
        }
        _ => bail!("it is no reason of Blocks"),
    }
    Ok(())
}
