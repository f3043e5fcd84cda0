//! Positions from a few lines of text.

use tilefall_bots::Move;
use tilefall_coach::review::{Transcript, Turn};
use tilefall_coach::{Effort, play_moves};
use tilefall_rules::{
    GameKind, Grid, Pos, RecordedGame, Replay, Rules, Setup, Spin, Start, Status, Tile,
};

pub(crate) fn unlimited() -> Effort<'static> {
    Effort::of(u64::MAX)
}

pub(crate) fn practice(changes: &str) -> Rules {
    let standard = Rules::standard(GameKind::Blocks, "practice").unwrap();
    standard.with_toml(changes).unwrap()
}

pub(crate) fn setup(rules: &Rules, rows: &[impl AsRef<str>], queue: &str) -> Setup {
    let mut start = Start::default();
    start.board = Some(rows.iter().map(|row| row.as_ref().into()).collect());
    start.queue = queue.into();
    Setup::new(rules.clone(), "").with_start(start).unwrap()
}

pub(crate) fn board(rows: &[impl AsRef<str>]) -> Grid<Tile> {
    setup(&practice(""), rows, "").start().visible().board
}

pub(crate) fn tiles(letters: &str) -> Vec<Tile> {
    letters.chars().filter_map(Tile::new).collect()
}

/// Whether some moves win a game, by a replay that has been written and read back.
pub(crate) fn wins(setup: &Setup, moves: &[Move]) -> bool {
    let Some(game) = play_moves(RecordedGame::new(setup.clone()), moves) else {
        return false;
    };
    let replay = Replay::from_json(&game.into_replay().to_json()).unwrap();
    replay.verify().unwrap().progress.status == Status::Won
}

pub(crate) fn pos_of(square: &str) -> Pos {
    let column = square.as_bytes()[0] - b'a';
    let row: i32 = square[1..].parse().unwrap();
    Pos::new(column.into(), row - 1)
}

/// Reads a move as a review prints it, with `spin` after a T-spin. A cell that names no tile has
/// the tile of the cell before it.
pub(crate) fn read_move(text: &str) -> Move {
    if let Some((from, to)) = text.split_once('-') {
        return Move::Ball(pos_of(from), pos_of(to));
    }
    let mut cells = Vec::new();
    let mut spin = None;
    let mut tile = None;
    for word in text.split(' ') {
        if word == "spin" {
            spin = Some(Spin::Full);
        } else if let Some((name, square)) = word.split_once(':') {
            tile = Tile::new(name.parse().unwrap());
            cells.push((pos_of(square), tile.unwrap()));
        } else {
            cells.push((pos_of(word), tile.unwrap()));
        }
    }
    Move::Place(cells, spin)
}

pub(crate) fn turns_of(replay: Replay) -> Vec<Turn> {
    let transcript = Transcript::new(replay, &mut |_| {}).unwrap();
    transcript.turns().collect()
}

/// The turns of a game in which these moves are made.
pub(crate) fn play(setup: Setup, moves: &[&str]) -> Vec<Turn> {
    let moves: Vec<Move> = moves.iter().map(|text| read_move(text)).collect();
    let game = play_moves(RecordedGame::new(setup), &moves).unwrap();
    turns_of(game.into_replay())
}
