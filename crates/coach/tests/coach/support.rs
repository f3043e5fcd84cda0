//! Positions from a few lines of text.

use tilefall_bots::Move;
use tilefall_coach::{Effort, play_moves};
use tilefall_rules::{GameKind, Grid, RecordedGame, Replay, Rules, Setup, Start, Status, Tile};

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
