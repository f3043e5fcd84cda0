//! A host made of plain values, with a clock that the test winds.

use std::collections::BTreeMap;

use tilefall_app::{
    App, Boot, Command, Entry, GameRequest, Host, Key, KeyState, Launch, Message, Now, Pointer,
    Touch, Wake,
};
use tilefall_draw::{Colour, Point, Rect, Renderer, Shape, Size, Sprite, Surface, TextStyle};
use tilefall_rules::{GameKind, Millis, Replay, Rules, Visible};

/// What a view drew.
#[derive(Default)]
pub(crate) struct Frame {
    pub(crate) texts: Vec<(String, Rect)>,
    pub(crate) sprites: Vec<(Sprite, Rect)>,
}

impl Renderer for Frame {
    fn clear(&mut self, _: Colour) {}

    fn fill_rect(&mut self, _: Rect, _: Colour) {}

    fn draw_scaled_image(&mut self, sprite: Sprite, _: Size, rect: Rect) {
        self.sprites.push((sprite, rect));
    }

    fn draw_text(&mut self, text: &str, bounds: Rect, _: TextStyle) {
        self.texts.push((text.into(), bounds));
    }
}

impl Frame {
    pub(crate) fn rects(&self, shape: Shape) -> Vec<Rect> {
        self.sprites
            .iter()
            .filter(|(sprite, _)| sprite.shape == shape)
            .map(|&(_, rect)| rect)
            .collect()
    }
}

pub(crate) struct Player {
    pub(crate) app: App,
    pub(crate) now: Now,
    pub(crate) files: BTreeMap<String, Replay>,
    pub(crate) saves: usize,
    pub(crate) kept: [String; 3],
    pub(crate) sounds: usize,
    /// What was last copied, or saved as a file.
    pub(crate) given: String,
}

pub(crate) fn order(game: GameKind, mode: &str, board: &[&str], queue: &str) -> GameRequest {
    let mut order = GameRequest::new(Rules::standard(game, mode).unwrap());
    order.start.board = (!board.is_empty()).then(|| board.iter().map(|&row| row.into()).collect());
    order.start.queue = queue.into();
    order
}

impl Player {
    pub(crate) fn boot(launch: Launch, settings: &str, files: BTreeMap<String, Replay>) -> Self {
        Self::boot_with(launch, [settings, "", ""].map(String::from), files)
    }

    pub(crate) fn boot_with(
        launch: Launch,
        kept: [String; 3],
        files: BTreeMap<String, Replay>,
    ) -> Self {
        let surface = Surface::pixels(960, 640);
        let boot = Boot {
            host: Host::default(),
            surface,
            entropy: [files.len() as u8; 32],
            kept: kept.clone(),
            launch,
        };
        let (app, commands) = App::new(boot, Now::default());
        let mut player = Self {
            app,
            now: Now::default(),
            files,
            saves: 0,
            kept,
            sounds: 0,
            given: String::new(),
        };
        player.carry_out(commands);
        player
    }

    pub(crate) fn menu() -> Self {
        Self::boot(Launch::Menu, "", BTreeMap::new())
    }

    pub(crate) fn playing(order: GameRequest) -> Self {
        Self::boot(Launch::Play(order.into()), "", BTreeMap::new())
    }

    pub(crate) fn blocks(mode: &str) -> Self {
        Self::playing(order(GameKind::Blocks, mode, &[], "TTTT"))
    }

    pub(crate) fn send(&mut self, message: Message) -> &mut Self {
        let commands = self.app.update(self.now, message);
        self.carry_out(commands);
        self
    }

    fn carry_out(&mut self, commands: Vec<Command>) {
        for command in commands {
            match command {
                Command::SaveReplay(entry, replay) => {
                    self.saves += 1;
                    self.files
                        .insert(entry.name, Replay::from_json(&replay.to_json()).unwrap());
                }
                Command::EditSettings(edit) => {
                    let text = &mut self.kept[edit.file as usize];
                    *text = edit.apply(text).unwrap();
                }
                Command::Play(_) => self.sounds += 1,
                Command::Think(thought) => {
                    let answer = thought.question.answer().map_err(|error| error.to_string());
                    self.send(Message::Answer(thought.ticket, answer));
                }
                Command::Copy(text) | Command::SaveFile(_, text) => self.given = text,
                Command::ListReplays => {
                    let entry = |(name, replay): (&String, &Replay)| {
                        Entry::read(name, &replay.to_json(), 0).unwrap()
                    };
                    self.send(Message::Library(self.files.iter().map(entry).collect()));
                }
                Command::LoadReplay(name) => {
                    let replay = self.files[&name].clone();
                    self.send(Message::Loaded(name, replay.into()));
                }
                _ => {}
            }
        }
    }

    /// Lets time pass, waking the app when it asks, with frames this far apart.
    pub(crate) fn wait_with_frames(&mut self, ms: u64, frame: u64) -> &mut Self {
        let end = self.now.steady + Millis(ms);
        loop {
            let due = match self.app.wake() {
                Wake::NextFrame => self.now.steady + Millis(frame),
                Wake::At(due) => due,
                Wake::Never => end + Millis(1),
            };
            assert!(
                due > self.now.steady,
                "a wake in the past would spin the host"
            );
            self.now.steady = due.min(end);
            if due > end {
                return self;
            }
            self.send(Message::Wake);
        }
    }

    /// `+Key` presses, `-Key` releases, `*Key` repeats, `Key` does all of a tap, and a number waits.
    pub(crate) fn keys(&mut self, words: &str) -> &mut Self {
        for word in words.split_whitespace() {
            let (states, name): (&[_], _) = match word.split_at(1) {
                ("+", name) => (&[KeyState::Press], name),
                ("-", name) => (&[KeyState::Release], name),
                ("*", name) => (&[KeyState::Repeat], name),
                _ => (&[KeyState::Press, KeyState::Release], word),
            };
            if let Ok(ms) = word.parse() {
                self.wait_with_frames(ms, 16);
                continue;
            }
            for &state in states {
                self.send(Message::Key(Key::named(name).unwrap(), state));
            }
        }
        self
    }

    pub(crate) fn click(&mut self, at: Point) -> &mut Self {
        self.send(Message::Pointer(Pointer {
            finger: None,
            touch: Touch::Down,
            at,
        }));
        self.send(Message::Pointer(Pointer {
            finger: None,
            touch: Touch::Up,
            at,
        }))
    }

    pub(crate) fn click_on(&mut self, text: &str) -> &mut Self {
        let found = self
            .frame()
            .texts
            .into_iter()
            .rfind(|(shown, _)| shown == text);
        self.click(
            found
                .unwrap_or_else(|| panic!("no `{text}` in {}", self.text()))
                .1
                .centre(),
        )
    }

    pub(crate) fn frame(&self) -> Frame {
        let mut frame = Frame::default();
        self.app.view(&mut frame);
        frame
    }

    pub(crate) fn text(&self) -> String {
        self.frame()
            .texts
            .into_iter()
            .map(|(text, _)| text)
            .collect::<Vec<_>>()
            .join(" | ")
    }

    #[track_caller]
    pub(crate) fn sees(&mut self, words: &str) -> &mut Self {
        assert!(
            self.text().contains(words),
            "no `{words}` in {}",
            self.text()
        );
        self
    }

    /// The only saved game, as of now.
    pub(crate) fn saved(&mut self) -> Replay {
        self.send(Message::FocusLost);
        assert_eq!(self.files.len(), 1);
        self.files.values().next().unwrap().clone()
    }

    pub(crate) fn inputs(&mut self) -> String {
        self.saved()
            .inputs()
            .iter()
            .map(|(at, input)| format!("{}:{input}", at.0))
            .collect::<Vec<_>>()
            .join(" ")
    }

    pub(crate) fn game(&mut self) -> Visible {
        self.saved().run(&mut |_, _| {}).unwrap().visible()
    }
}
