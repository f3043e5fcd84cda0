//! A game of ours that follows another program's, move by move.

use serde_json::{Value, json};
use tilefall_rules::{
    Event, Falling, GameKind, Input, Millis, Pos, ReadError, RecordedGame, Replay, Rise, Rules,
    Setup, Start, Tally, Visible, blocks,
};

use crate::ImportError;

/// No file has more play in it than this, over all of its games.
pub(crate) const MOST_TIME: Millis = Millis(24 * 60 * 60 * 1000);

/// A Blocks game in which nothing moves by itself.
pub(crate) struct ReplayBuilder {
    game: RecordedGame,
    /// What the game has shown since its last input.
    visible: Visible,
    holds: u32,
    has_failed: bool,
}

/// A Blocks mode with some keys changed, and without its own timing.
pub(crate) fn imported_rules(mode: &str, mut keys: Value) -> Result<Rules, ImportError> {
    keys["imported"] = true.into();
    keys["gravity"] = false.into();
    keys["lock_out"] = false.into();
    let rules = json!({"game": GameKind::Blocks, "mode": mode, "rules": keys});
    serde_json::from_value(rules)
        .map_err(|error| ImportError::Unsupported(format!("a game with such rules ({error})")))
}

impl ReplayBuilder {
    pub(crate) fn new(rules: Rules, start: Start) -> Result<Self, ReadError> {
        let game = RecordedGame::new(Setup::new(rules, "").with_start(start)?);
        Ok(Self {
            visible: game.game().visible(),
            game,
            holds: 0,
            has_failed: false,
        })
    }

    pub(crate) fn visible(&self) -> &Visible {
        &self.visible
    }

    pub(crate) fn tally(&self) -> blocks::Tally {
        match self.visible.tally {
            Tally::Blocks(tally) => tally,
            _ => blocks::Tally::default(),
        }
    }

    pub(crate) fn holds(&self) -> u32 {
        self.holds
    }

    pub(crate) fn is_over(&self) -> bool {
        self.has_failed || self.game.game().progress().is_over()
    }

    pub(crate) fn piece(&self) -> Option<&Falling> {
        self.visible.falling.as_ref()
    }

    /// Whether the piece has room for a step.
    pub(crate) fn can_shift(&self, step: Pos) -> bool {
        let is_free = |&(pos, _): &(Pos, _)| self.visible.board.is_free(pos + step);
        !self.is_over()
            && self
                .piece()
                .is_some_and(|piece| piece.cells.iter().all(is_free))
    }

    /// Whether a drop of the piece would fill a row.
    pub(crate) fn would_clear(&self) -> bool {
        let Some(piece) = self.piece() else {
            return false;
        };
        let board = &self.visible.board;
        let is_filled = |pos| !board.is_free(pos) || piece.landing.iter().any(|cell| cell.0 == pos);
        let is_full = |y| (0..board.width()).all(|x| is_filled(Pos::new(x, y)));
        piece.landing.iter().any(|(pos, _)| is_full(pos.y))
    }

    pub(crate) fn run_to(&mut self, time: Millis) {
        let now = self.game.game().progress().time;
        self.game.wait(time - now, &mut |_, _| {});
    }

    /// Returns what the input has led to.
    pub(crate) fn input(&mut self, input: Input) -> Vec<Event> {
        let mut events = Vec::new();
        let result = self.game.input(input, &mut |_, event| events.push(event));
        self.has_failed |= result.is_err();
        self.holds += u32::from(events.contains(&Event::Held));
        self.visible = self.game.game().visible();
        events
    }

    /// Drops and locks the piece. Exactly this garbage rises after it.
    pub(crate) fn lock(&mut self, rises: &[Rise]) -> Vec<Event> {
        for &rise in rises {
            self.input(Input::Rise(rise));
        }
        let tally = self.tally();
        let could_rise = tally.incoming > 0 || tally.rows_to_dig > 0;
        if rises.is_empty() && could_rise {
            self.input(Input::Rise(Rise::default()));
        }
        self.input(Input::HardDrop)
    }

    pub(crate) fn into_replay(self) -> Result<Replay, ImportError> {
        // A game refuses an input only past the limits of a replay.
        if self.has_failed {
            return Err(ImportError::TooLong);
        }
        Ok(self.game.into_replay())
    }
}

/// Adds one row to some rises.
pub(crate) fn add_row(rises: &mut Vec<Rise>, hole: u8) {
    match rises.last_mut() {
        Some(last) if last.hole == hole && last.rows < u8::MAX => last.rows += 1,
        _ => rises.push(Rise { rows: 1, hole }),
    }
}
