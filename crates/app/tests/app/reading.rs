//! What a robot can learn and do through the semantic tree, as a screen reader would.

use tilefall_app::{ControlAction, Input, Launch, Role};
use tilefall_rules::{GameKind, Replay};

use crate::robot::{Robot, Storage, request};

/// A ranked game that begins with no countdown.
pub(crate) fn marathon() -> Robot {
    Robot::playing(request(GameKind::Blocks, "marathon", &[], ""))
}

impl Robot {
    pub(crate) fn with_settings(settings: &str, game: GameKind, mode: &str, queue: &str) -> Self {
        let launch = Launch::Play(request(game, mode, &[], queue).into());
        Self::launch(launch, Storage::with_settings(settings))
    }

    pub(crate) fn watching(replay: &str) -> Self {
        Self::launch(
            Launch::Watch(Replay::from_json(replay).unwrap().into()),
            Storage::default(),
        )
    }

    /// Another run of the app, on what this one has stored.
    pub(crate) fn later(&self) -> Self {
        Self::launch(Launch::Menu, self.storage.clone())
    }

    /// All the words of the screen. Unlike those that are drawn, they are not broken into lines.
    pub(crate) fn words(&self) -> String {
        let mut words = Vec::new();
        for node in self.nodes() {
            words.push(node.name);
            words.push(node.description);
        }
        words.retain(|words| !words.is_empty());
        words.join(" | ")
    }

    #[track_caller]
    pub(crate) fn reads(&mut self, words: &str) -> &mut Self {
        assert!(
            self.words().contains(words),
            "no `{words}` in {}",
            self.words()
        );
        self
    }

    #[track_caller]
    pub(crate) fn does_not_read(&mut self, words: &str) -> &mut Self {
        assert!(
            !self.words().contains(words),
            "`{words}` is in {}",
            self.words()
        );
        self
    }

    /// The cells that follow the head of a table's row.
    #[track_caller]
    pub(crate) fn figures(&self, label: &str) -> Vec<String> {
        let rows = self
            .nodes()
            .into_iter()
            .filter(|node| node.role == Role::Row);
        let mut rows = rows.map(|row| row.children);
        let Some(cells) = rows.find(|cells| cells[0].name == label) else {
            panic!("no row `{label}` in {}", self.words());
        };
        cells.into_iter().skip(1).map(|cell| cell.name).collect()
    }

    /// The value and the detail of a row that can be pressed.
    #[track_caller]
    pub(crate) fn detail(&self, label: &str) -> String {
        self.control(label).description
    }

    /// Presses a control wherever it is, as a screen reader can.
    #[track_caller]
    pub(crate) fn press(&mut self, label: &str) -> &mut Self {
        self.act(label, ControlAction::Activate)
    }

    /// What a choice, a slider, a switch or a text input stands at.
    #[track_caller]
    pub(crate) fn value(&self, label: &str) -> String {
        match self.control(label).role {
            Role::Choice(range) | Role::Slider(range) => range.text,
            Role::Switch { is_on } => is_on.to_string(),
            Role::TextInput(field) => field.text,
            role => panic!("`{label}` is a {role:?}, which has no value"),
        }
    }

    #[track_caller]
    pub(crate) fn act(&mut self, label: &str, action: ControlAction) -> &mut Self {
        let id = self.control(label).id;
        self.send(Input::Control(id, action))
    }

    /// Steps a choice until it shows a value.
    #[track_caller]
    pub(crate) fn choose(&mut self, label: &str, value: &str) -> &mut Self {
        for _ in 0..50 {
            if self.value(label) == value {
                return self;
            }
            self.act(label, ControlAction::Step(1));
        }
        panic!("`{label}` never shows `{value}`");
    }

    pub(crate) fn types(&mut self, text: &str) -> &mut Self {
        self.send(Input::Typed(text.into()))
    }

    /// The label of a board's cell, such as `e5, red`.
    #[track_caller]
    pub(crate) fn cell(&self, square: &str) -> String {
        let prefix = format!("{square}, ");
        let mut labels = self.controls().into_iter().map(|control| control.name);
        let found = labels.find(|label| label.starts_with(&prefix));
        found.unwrap_or_else(|| panic!("no cell {square} in {}", self.words()))
    }

    #[track_caller]
    pub(crate) fn click_cell(&mut self, square: &str) -> &mut Self {
        let label = self.cell(square);
        self.click(&label)
    }

    /// Presses a drop key until the game has ended, and waits for its result.
    #[track_caller]
    pub(crate) fn top_out(&mut self, key: &str) -> &mut Self {
        for _ in 0..100 {
            if self.has_control("Watch") {
                return self;
            }
            self.keys(key).wait_with_frames(1000, 500);
        }
        panic!("the game does not end: {}", self.words());
    }
}
