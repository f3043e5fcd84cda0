//! A short way to write a replay and look at where it ends.

use serde_json::{Value, json};
use tilefall_rules::{Event, Replay, Visible};

#[derive(Clone)]
pub(crate) struct Script(Value);

pub(crate) fn script(game: &str, mode: &str) -> Script {
    Script(json!({"version": 1, "game": game, "mode": mode, "seed": "test", "inputs": []}))
}

impl Script {
    pub(crate) fn set(mut self, key: &str, value: Value) -> Self {
        self.0[key] = value;
        self
    }

    pub(crate) fn board(mut self, rows: &[&str]) -> Self {
        self.0["start"]["board"] = json!(rows);
        self
    }

    pub(crate) fn queue(mut self, queue: &str) -> Self {
        self.0["start"]["queue"] = json!(queue);
        self
    }

    /// Words are inputs; a number sets the time of those that follow, and of the end.
    pub(crate) fn play(mut self, words: &str) -> Self {
        for word in words.split_whitespace() {
            let now = self.0["end_ms"].as_u64().unwrap_or(0);
            match word.parse::<u64>() {
                Ok(time) => self.0["end_ms"] = json!(time),
                Err(_) => self.0["inputs"]
                    .as_array_mut()
                    .unwrap()
                    .push(json!([now, word])),
            }
        }
        self
    }

    pub(crate) fn then(&self, words: &str) -> Self {
        self.clone().play(words)
    }

    pub(crate) fn replay(&self) -> Replay {
        Replay::from_json(&self.0.to_string()).unwrap()
    }

    pub(crate) fn error(&self) -> String {
        Replay::from_json(&self.0.to_string())
            .and_then(|r| r.verify())
            .unwrap_err()
            .to_string()
    }

    /// A field of what `verify` prints.
    pub(crate) fn get(&self, field: &str) -> Value {
        let report = self.replay().verify().unwrap().to_json();
        serde_json::from_str::<Value>(&report).unwrap()[field].take()
    }

    pub(crate) fn visible(&self) -> Visible {
        self.replay().run(&mut |_, _| {}).unwrap().visible()
    }

    pub(crate) fn events(&self) -> Vec<(u64, Event)> {
        let mut events = Vec::new();
        self.replay()
            .run(&mut |at, event| events.push((at.0, event)))
            .unwrap();
        events
    }

    /// The leftmost column and the lowest row of what is falling.
    pub(crate) fn corner(&self) -> (i32, i32) {
        let cells = self.visible().falling.unwrap().cells;
        let least = |of: fn(&tilefall_rules::Cell) -> i32| cells.iter().map(of).min().unwrap();
        (least(|cell| cell.0.x), least(|cell| cell.0.y))
    }

    pub(crate) fn lock_times(&self) -> Vec<u64> {
        let locks = self
            .events()
            .into_iter()
            .filter(|(_, e)| matches!(e, Event::Locked(_)));
        locks.map(|(at, _)| at).collect()
    }
}
