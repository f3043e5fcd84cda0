//! How a race stands against the player's best one.

use tilefall_rules::{Event, Millis, Record, Replay, Rules, Tally, Visible};

use crate::context::Context;
use crate::{Command, Message};

pub(super) struct Pace {
    /// The best game's name.
    name: String,
    /// The time of each of its clears, with the rows that were done by then.
    splits: Vec<(u32, Millis)>,
    done: u32,
    /// Milliseconds behind it at the last clear; negative if ahead.
    pub(super) behind: Option<i64>,
}

impl Pace {
    /// Asks the host for the best game, if this is a race that has one.
    pub(super) fn new(rules: &Rules, cx: &mut Context) -> Option<Self> {
        let is_race = rules.record() == Record::Time && rules.is_standard();
        let name = cx.library.best(rules).filter(|_| is_race)?.name.clone();
        cx.commands.push(Command::LoadReplay(name.clone()));
        Some(Self {
            name,
            splits: Vec::new(),
            done: 0,
            behind: None,
        })
    }

    pub(super) fn update(&mut self, message: &Message, rules: &Rules, visible: &Visible) {
        let to_dig = rules.blocks().and_then(|rules| rules.dig_rows());
        if let Message::Loaded(name, replay) = message
            && *name == self.name
        {
            self.splits = splits(replay, to_dig.is_some());
        }
        let Tally::Blocks(tally) = visible.tally else {
            return;
        };
        let done = to_dig.map_or(tally.lines, |rows| rows - tally.rows_to_dig);
        if std::mem::replace(&mut self.done, done) < done {
            self.behind = self
                .time_for(done)
                .map(|best| visible.progress.time.0 as i64 - best);
        }
    }

    /// Between two clears, the best game is taken to have gone on evenly.
    fn time_for(&self, rows: u32) -> Option<i64> {
        let after = self.splits.iter().position(|&(done, _)| done >= rows);
        let Some(after) = after else {
            return self.splits.last().map(|last| last.1.0 as i64);
        };
        let (from, to) = (
            after
                .checked_sub(1)
                .map(|i| self.splits[i])
                .unwrap_or_default(),
            self.splits[after],
        );
        let share = (to.1 - from.1).0 * u64::from(rows - from.0) / u64::from(to.0 - from.0);
        Some((from.1.0 + share) as i64)
    }
}

fn splits(replay: &Replay, digs: bool) -> Vec<(u32, Millis)> {
    let (mut splits, mut done) = (Vec::new(), 0);
    let width = replay.setup().rules().width().into();
    // A replay that stops being sound has fewer splits, and no worse.
    let _ = replay.run(&mut |at, event| {
        if let Event::Cleared(clear) = event {
            let is_garbage = |cell: &tilefall_rules::Cell| cell.1 == tilefall_rules::Tile::GARBAGE;
            done += clear
                .cells
                .chunks(width)
                .filter(|row| !digs || row.iter().any(is_garbage))
                .count();
            splits.push((done as u32, at));
        }
    });
    splits
}
