//! Watches a replay: pause, speed, steps, seeking, and playing on from any move.

mod bar;

use tilefall_rules::{Assist, Millis, Position, ReadError, Replay};

use self::bar::{Bar, Control};
use super::coach::Review;
use super::editor::Editor;
use super::help::Help;
use super::{Dealing, Go, Screen, share};
use crate::context::Context;
use crate::settings::Action;
use crate::stage::{AFTERGLOW, Reel};
use crate::ui::{Card, Nav, Painter};
use crate::{Command, Key, KeyState, Message, Touch, Wake};

/// In quarters of real time.
const SPEEDS: [u64; 7] = [1, 2, 4, 8, 16, 32, 64];
const USUAL_SPEED: usize = 2;
const LEAP: Millis = Millis(10_000);

#[derive(Clone, Copy, PartialEq)]
enum Choice {
    PlayOn,
    Review,
    Edit,
    CopyPosition,
    CopyGame,
    SaveFile,
    Share,
    Help,
    Leave,
}

pub(crate) struct Viewer {
    reel: Reel,
    /// The game's clock. It runs a little past the end, for the last effects.
    time: Millis,
    /// While it plays: a time on the host's clock, and the game's time then.
    since: Option<(Millis, Millis)>,
    speed: usize,
    is_dragging: bool,
    card: Option<Card<Choice>>,
    /// Its address, if it came from a server.
    link: Option<String>,
}

impl Viewer {
    pub(crate) fn open(replay: Replay, cx: &mut Context) -> Result<Box<dyn Screen>, ReadError> {
        Ok(Box::new(Self::new(replay, None, cx)?))
    }

    pub(crate) fn new(
        replay: Replay,
        link: Option<String>,
        cx: &mut Context,
    ) -> Result<Self, ReadError> {
        Ok(Self {
            link,
            reel: Reel::new(replay)?,
            time: Millis::ZERO,
            since: Some((cx.look.now, Millis::ZERO)),
            speed: USUAL_SPEED,
            is_dragging: false,
            card: None,
        })
    }

    fn length(&self) -> Millis {
        self.reel.length()
    }

    fn show(&mut self, time: Millis, cx: &Context) {
        self.time = time.min(self.length() + AFTERGLOW);
        self.reel.run_to(self.time, &cx.look);
    }

    fn catch_up(&mut self, cx: &Context) {
        if let Some((host, game)) = self.since {
            self.show(
                game + Millis((cx.look.now - host).0 * SPEEDS[self.speed] / 4),
                cx,
            );
            self.since
                .take_if(|_| self.time >= self.reel.length() + AFTERGLOW);
        }
    }

    fn seek(&mut self, time: Millis, cx: &mut Context) {
        self.show(
            if time >= self.length() {
                time + AFTERGLOW
            } else {
                time
            },
            cx,
        );
        self.since = self.since.map(|_| (cx.look.now, self.time));
        cx.redraw = true;
    }

    fn step(&mut self, forwards: bool) {
        let moves = match self.reel.this_move() {
            (moves, _) if forwards => moves + 1,
            (moves, has_just_begun) => moves.saturating_sub(has_just_begun.into()),
        };
        (self.time, self.since) = (self.reel.go_to_move(moves), None);
    }

    fn change_speed(&mut self, speed: usize, cx: &Context) {
        self.speed = speed.min(SPEEDS.len() - 1);
        self.since = self.since.map(|_| (cx.look.now, self.time));
    }

    fn control(&mut self, control: Control, cx: &mut Context) -> Go {
        match control {
            Control::Back => self.step(false),
            Control::Forward => self.step(true),
            Control::Pause if self.since.take().is_some() => {}
            Control::Pause => {
                if self.time >= self.length() {
                    self.time = self.reel.go_to_move(0);
                }
                self.since = Some((cx.look.now, self.time));
            }
            Control::Speed => self.change_speed((self.speed + 1) % SPEEDS.len(), cx),
            Control::PlayOn => return self.choose(Choice::PlayOn, cx),
            Control::Review => return self.choose(Choice::Review, cx),
            Control::More => (self.card, self.since) = (Some(self.card()), None),
        }
        Go::Stay
    }

    fn card(&self) -> Card<Choice> {
        let mut choices = vec![
            (Choice::PlayOn, "play-from-here"),
            (Choice::Review, "review"),
            (Choice::Edit, "edit-position"),
            (Choice::CopyPosition, "copy-position"),
        ];
        let has_links = self.reel.stage.rules.game().is_real_time();
        choices.extend(has_links.then_some((Choice::CopyGame, "copy-game")));
        choices.push((
            Choice::Share,
            if self.link.is_some() {
                "copy-link"
            } else {
                "share-online"
            },
        ));
        choices.extend([(Choice::SaveFile, "save-file"), (Choice::Help, "help")]);
        choices.push((Choice::Leave, "leave"));
        Card::new("replay", choices)
    }

    fn choose(&mut self, choice: Choice, cx: &mut Context) -> Go {
        (self.card, self.since) = (None, None);
        let (stage, timeline) = (&self.reel.stage, &self.reel.timeline);
        let moment = Position::of_moment(stage.rules.game(), &stage.visible);
        match choice {
            Choice::PlayOn => {
                let mut replay = timeline.replay().clone().labelled(None, None);
                replay.add_assist(Assist::Start);
                if replay.rewind(self.reel.this_move().0).is_ok() {
                    return Go::Push(Dealing::retry(replay, cx));
                }
            }
            Choice::Review => return Review::open(timeline.replay().clone(), cx),
            Choice::Edit => return Go::Push(Editor::open(moment, cx)),
            Choice::CopyPosition => share::copy(Ok(share::text(&moment)), cx),
            Choice::CopyGame => {
                share::copy(
                    Position::of_game(timeline).and_then(|game| share::link(&game)),
                    cx,
                );
            }
            Choice::SaveFile => {
                let replay = timeline.replay();
                let is_plain = |c: &char| c.is_ascii_alphanumeric() || *c == '-';
                let name: String = replay
                    .id()
                    .unwrap_or("replay")
                    .chars()
                    .filter(is_plain)
                    .collect();
                cx.commands.push(Command::SaveFile(
                    format!("{name:.80}.json"),
                    replay.to_json(),
                ));
            }
            Choice::Share => match &self.link {
                Some(link) => share::copy(Ok(link.clone()), cx),
                None => share::upload(timeline.replay(), cx),
            },
            Choice::Help => return Go::Push(Box::new(Help::Viewer)),
            Choice::Leave => return Go::Back,
        }
        Go::Stay
    }

    fn key(&mut self, message: &Message, cx: &mut Context) -> Go {
        let (key, action) = match *message {
            Message::Key(key, KeyState::Press | KeyState::Tap) => {
                (Some(key), cx.settings.keys.action(key))
            }
            _ => (None, None),
        };
        let is_pad = key.is_some_and(Key::is_pad);
        match (Nav::of(message), action) {
            (Some(Nav::Select), _) if key == Some(Key::SPACE) || is_pad => {
                return self.control(Control::Pause, cx);
            }
            (Some(Nav::Select), _) => return self.control(Control::PlayOn, cx),
            (Some(Nav::Step(way, 0)), _) => self.step(way > 0),
            (Some(Nav::Step(_, way)), _) => {
                self.change_speed(self.speed.saturating_add_signed(-way as isize), cx);
            }
            (Some(Nav::Page(-1)), _) => self.seek(self.time.min(self.length()) - LEAP, cx),
            (Some(Nav::Page(_)), _) => self.seek(self.time + LEAP, cx),
            (Some(Nav::First), _) => (self.time, self.since) = (self.reel.go_to_move(0), None),
            (Some(Nav::Last), _) => self.seek(self.length(), cx),
            (Some(Nav::Back), _) => return Go::Back,
            (Some(Nav::Next), _) => return self.control(Control::More, cx),
            (_, Some(Action::Pause)) => {
                return self.control(
                    if is_pad {
                        Control::More
                    } else {
                        Control::Pause
                    },
                    cx,
                );
            }
            (_, Some(Action::Review)) => return self.choose(Choice::Review, cx),
            (_, Some(Action::Help)) => return self.choose(Choice::Help, cx),
            _ => {}
        }
        Go::Stay
    }
}

impl Screen for Viewer {
    fn update(&mut self, message: &Message, cx: &mut Context) -> Go {
        self.catch_up(cx);
        if let Some(card) = &mut self.card {
            if let Some(choice) = card.update(message, cx) {
                return self.choose(choice, cx);
            }
            self.card
                .take_if(|card| card.is_dismissed(message, &cx.look));
            return Go::Stay;
        }
        let bar = Bar::new(&cx.look);
        match *message {
            Message::Pointer(pointer) => {
                let was_dragging = self.is_dragging;
                self.is_dragging = match pointer.touch {
                    Touch::Down => bar.track.contains(pointer.at),
                    touch => was_dragging && touch == Touch::Move,
                };
                if self.is_dragging {
                    self.seek(bar.time_at(pointer.at, self.length()), cx);
                } else if pointer.touch == Touch::Up && !was_dragging {
                    if bar.leave.contains(pointer.at) {
                        return Go::Back;
                    }
                    return bar
                        .control_at(pointer.at)
                        .map_or(Go::Stay, |c| self.control(c, cx));
                }
            }
            Message::Scroll(lines) if lines != 0 => self.step(lines > 0),
            Message::FocusLost => self.since = None,
            _ => return self.key(message, cx),
        }
        Go::Stay
    }

    fn view(&self, cx: &Context, p: &mut Painter<'_>) {
        let (bar, stage, look) = (Bar::new(p), &self.reel.stage, p.at(self.time));
        self.reel.view(bar.above, &mut p.with_look(&look));
        bar.view(self, cx, p);
        if let Some(card) = &self.card {
            card.view(stage.accent(), p);
        }
    }

    fn announcement(&self, cx: &Context) -> String {
        match (&self.card, self.since) {
            (Some(card), _) => card.spoken(&cx.look),
            (_, Some(_)) => self.reel.stage.title(&cx.look.text),
            _ => bar::place(self, &cx.look.text),
        }
    }

    fn wake(&self, cx: &Context) -> Wake {
        let Some((host, game)) = self.since else {
            return Wake::Never;
        };
        let next_second = Wake::At(Millis((self.time.0 / 1000 + 1) * 1000));
        match self.reel.wake(&cx.look.at(self.time)).min(next_second) {
            Wake::At(at) => {
                let at = host + Millis(((at - game).0 * 4).div_ceil(SPEEDS[self.speed]));
                Wake::At(at.max(cx.look.now + Millis(8)))
            }
            other => other,
        }
    }

    fn needs(&self) -> (i32, i32) {
        let (columns, rows) = self.reel.needs();
        (columns.max(60), rows.max(17) + 1)
    }
}
