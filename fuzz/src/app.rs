//! The app under any messages, on any surface, with any stored files.
//!
//! A line is a letter and its text. `S`, `A` and `M` are lines of the settings, the accounts and the
//! mistakes. The others are messages, as in [`Host::obey`].

use std::collections::{BTreeMap, VecDeque};

use tilefall_app::{
    App, Boot, Command, Entry, Key, KeyState, Launch, Message, Now, Pointer, Touch, Wake, Wire,
};
use tilefall_bots::Question;
use tilefall_draw::{Colour, Point, Rect, Renderer, Size, Sprite, Surface, TextStyle};
use tilefall_rules::{Millis, Replay};

/// Checks that all that is drawn has a place.
pub(crate) struct Canvas;

impl Renderer for Canvas {
    fn clear(&mut self, _: Colour) {}

    fn fill_rect(&mut self, rect: Rect, _: Colour) {
        assert!(
            [rect.x, rect.y, rect.w, rect.h]
                .iter()
                .all(|n| n.is_finite()),
            "{rect:?}"
        );
    }

    fn draw_scaled_image(&mut self, sprite: Sprite, _: Size, rect: Rect) {
        self.fill_rect(rect, sprite.colour);
    }

    fn draw_text(&mut self, _: &str, bounds: Rect, style: TextStyle) {
        self.fill_rect(bounds, style.colour);
    }
}

struct Host {
    app: App,
    now: Now,
    replays: BTreeMap<String, (Entry, Replay)>,
    inbox: VecDeque<Message>,
}

/// Keys that have no character of their own are written as small letters.
fn key(letter: char) -> Option<Key> {
    let names =
        "Left Right Up Down Enter Esc Tab Backspace Home End PageUp PageDown Delete PadA PadB";
    let named = "lrudextbhnpqwaz"
        .find(letter)
        .and_then(|index| names.split(' ').nth(index));
    named.map_or_else(|| Key::typing(letter), Key::named)
}

impl Host {
    fn carry_out(&mut self, commands: Vec<Command>) {
        for command in commands {
            self.inbox.extend(match command {
                Command::SaveReplay(entry, replay) => {
                    let saved = Replay::from_json(&replay.to_json()).expect("a saved replay opens");
                    saved.verify().expect("a saved replay passes");
                    self.replays.insert(entry.name.clone(), (entry, saved));
                    None
                }
                Command::ListReplays => Some(Message::Library(
                    self.replays.values().map(|own| own.0.clone()).collect(),
                )),
                Command::LoadReplay(name) => self
                    .replays
                    .get(&name)
                    .map(|own| Message::Loaded(name, own.1.clone().into())),
                Command::Think(thought) => {
                    let answer = Question {
                        nodes: 1,
                        ..*thought.question
                    }
                    .answer();
                    Some(Message::Answer(
                        thought.ticket,
                        answer.map_err(|why| why.to_string()),
                    ))
                }
                Command::Connect(_) => Some(Message::Wire(Wire::Opened)),
                _ => None,
            });
        }
    }

    /// One answer follows each message, so that the rest come late, as they may from a real host.
    fn send(&mut self, message: Message) {
        for message in [message].into_iter().chain(self.inbox.pop_front()) {
            let commands = self.app.update(self.now, message);
            self.carry_out(commands);
        }
        self.app.view(&mut Canvas);
        self.app.announcement();
    }

    fn obey(&mut self, letter: char, text: &str) {
        let mut numbers = text.split(' ').map(|word| word.parse::<u16>().unwrap_or(0));
        let [a, b, c] = [(); 3].map(|()| numbers.next().unwrap_or(0));
        let state = match letter {
            '+' => KeyState::Press,
            '-' => KeyState::Release,
            _ => KeyState::Tap,
        };
        match letter {
            'k' | '+' | '-' => text
                .chars()
                .filter_map(key)
                .for_each(|key| self.send(Message::Key(key, state))),
            'w' => {
                self.now.steady += Millis(a.into());
                self.send(Message::Wake);
                assert!(
                    self.app.wake() == Wake::NextFrame
                        || self.app.wake() >= Wake::At(self.now.steady)
                );
            }
            'p' => {
                let touch =
                    [Touch::Down, Touch::Up, Touch::Move, Touch::Cancel][usize::from(c % 4)];
                let (finger, at) = (
                    (c > 3).then_some(u32::from(c / 4)),
                    Point {
                        x: a.into(),
                        y: b.into(),
                    },
                );
                self.send(Message::Pointer(Pointer { finger, touch, at }));
            }
            's' => self.send(Message::Resized(Surface::pixels(a.into(), b.into()))),
            'c' => self.send(Message::Resized(Surface::characters(a, b))),
            'r' => self.send(Message::Scroll(i32::from(a) - i32::from(b))),
            't' => text
                .chars()
                .for_each(|letter| self.send(Message::Typed(letter))),
            'v' => self.send(Message::Pasted(text.into())),
            'n' => self.send(Message::Wire(Wire::Text(text.into()))),
            'x' => self.send(Message::Wire(Wire::Closed(text.into()))),
            'f' => self.send(Message::FocusLost),
            _ => {}
        }
    }
}

pub(crate) fn drive(text: &str) {
    let kept = ['S', 'A', 'M'].map(|letter| {
        Vec::from_iter(text.lines().filter_map(|line| line.strip_prefix(letter))).join("\n")
    });
    let abilities = tilefall_app::Host {
        home_server: Some("http://127.0.0.1:1".into()),
        has_gamepads: true,
        ..Default::default()
    };
    let boot = Boot {
        host: abilities,
        surface: Surface::pixels(960, 640),
        entropy: [0; 32],
        kept,
        launch: Launch::Menu,
    };
    let (app, commands) = App::new(boot, Now::default());
    let mut host = Host {
        app,
        now: Now::default(),
        replays: BTreeMap::new(),
        inbox: VecDeque::new(),
    };
    host.carry_out(commands);
    for mut line in text.lines().map(str::chars) {
        line.next()
            .into_iter()
            .for_each(|letter| host.obey(letter, line.as_str()));
    }
    host.send(Message::Closing);
}
