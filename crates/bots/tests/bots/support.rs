//! Games that start from a picture of a board.

use tilefall_bots::{Level, Move, Question};
use tilefall_rules::{GameKind, Input, Millis, RecordedGame, Rules, Setup, Start};

pub(crate) struct TestGame {
    pub(crate) rules: Rules,
    pub(crate) game: RecordedGame,
}

impl TestGame {
    /// The board's rows are from the top.
    pub(crate) fn new(kind: GameKind, mode: &str, board: &[&str], queue: &str) -> Self {
        let rules = Rules::standard(kind, mode).unwrap();
        let mut start = Start::default();
        start.board = Some(board.iter().map(|&row| row.into()).collect());
        start.queue = queue.into();
        let setup = Setup::new(rules.clone(), "test").with_start(start).unwrap();
        Self {
            rules,
            game: RecordedGame::new(setup),
        }
    }

    pub(crate) fn input(&mut self, input: Input) {
        self.game.input(input, &mut |_, _| {}).unwrap();
    }

    /// Makes the bot's move, waits until the next can begin, and returns the move.
    pub(crate) fn play_best(&mut self) -> Move {
        let visible = self.game.game().visible();
        let question = Question {
            nodes: 20_000,
            ..Question::new(&self.rules, &visible, Level::MAX)
        };
        let best = question.answer().unwrap()[0].moves[0].clone();
        let inputs = best.inputs(&self.rules, &visible).unwrap();
        self.game
            .play_inputs(&inputs, Millis::ZERO, &mut |_, _| {})
            .unwrap();
        best
    }
}
