//! A short way to write a replay and look at where it ends.

use proptest::test_runner::{Config, RngSeed};
use serde_json::{Value, json};
use tilefall_rules::{Event, GameKind, Millis, Pos, Replay, Rules, Visible};

/// Every standard mode of every game.
pub(crate) fn standard_modes() -> Vec<Rules> {
    let mut modes = Vec::new();
    for &game in GameKind::ALL {
        for mode in game.modes() {
            modes.push(Rules::standard(game, mode).unwrap());
        }
    }
    modes
}

/// Settings under which a property test tries the same cases on every run.
pub(crate) fn fixed_cases(cases: u32, seed: u64) -> Config {
    Config {
        cases,
        rng_seed: RngSeed::Fixed(seed),
        failure_persistence: None,
        ..Config::default()
    }
}

#[derive(Debug, PartialEq)]
pub(crate) struct TimedEvent {
    pub(crate) at: u64,
    pub(crate) event: Event,
}

impl TimedEvent {
    pub(crate) fn new(Millis(at): Millis, event: Event) -> Self {
        Self { at, event }
    }
}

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
                Err(_) => {
                    let inputs = self.0["inputs"].as_array_mut().unwrap();
                    inputs.push(json!([now, word]));
                }
            }
        }
        self
    }

    /// A copy of this game that plays on.
    pub(crate) fn then(&self, words: &str) -> Self {
        self.clone().play(words)
    }

    pub(crate) fn replay(&self) -> Replay {
        Replay::from_json(&self.0.to_string()).unwrap()
    }

    pub(crate) fn error(&self) -> String {
        Replay::from_json(&self.0.to_string())
            .and_then(|replay| replay.verify())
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

    /// The rows of the board that `verify` prints.
    pub(crate) fn rows(&self) -> Vec<String> {
        self.replay().verify().unwrap().board
    }

    pub(crate) fn timed_events(&self) -> Vec<TimedEvent> {
        let mut events = Vec::new();
        let mut record = |at, event| events.push(TimedEvent::new(at, event));
        self.replay().run(&mut record).unwrap();
        events
    }

    pub(crate) fn events(&self) -> Vec<Event> {
        self.timed_events()
            .into_iter()
            .map(|timed| timed.event)
            .collect()
    }

    /// The leftmost column and the lowest row of what is falling.
    pub(crate) fn corner(&self) -> Pos {
        let cells = self.visible().falling.unwrap().cells;
        let x = cells.iter().map(|(pos, _)| pos.x).min().unwrap();
        let y = cells.iter().map(|(pos, _)| pos.y).min().unwrap();
        Pos::new(x, y)
    }

    pub(crate) fn lock_times(&self) -> Vec<u64> {
        let mut times = Vec::new();
        for TimedEvent { at, event } in self.timed_events() {
            if matches!(event, Event::Locked(_)) {
                times.push(at);
            }
        }
        times
    }
}
