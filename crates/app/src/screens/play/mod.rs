//! A game being played, from its countdown to its result.

mod controls;
mod cursor;
mod gesture;
mod pace;
mod result;
mod session;
mod touch_pad;
mod view;

use tilefall_referee::{Dealt, Denial, Reply, Request};
use tilefall_rules::{Button, Event, Input, Millis, Position, Record, Replay};

pub(super) use self::controls::Controls;
use self::cursor::Cursor;
use self::pace::Pace;
use self::result::Outcome;
use self::session::Session;
use self::view::Layout;
use super::editor::Editor;
use super::help::Help;
use super::settings::SettingsScreen;
use super::{Dealing, Go, Screen, Viewer};
use crate::context::Context;
use crate::settings::Action;
use crate::sound::Cue;
use crate::stage::StageLayout;
use crate::ui::{Card, Nav, Painter};
use crate::{Key, KeyState, Message, Touch, Wake};

/// Three beats of this length come before a race.
const BEAT: Millis = Millis(500);
/// A wake that comes this much too late means that we were suspended or hidden.
const STALL: Millis = Millis(750);
/// In a game without a clock, no more than this of any one wait counts as play.
const LONGEST_THOUGHT: Millis = Millis(5 * 60 * 1000);

fn beats_left(end: Millis, now: Millis) -> u64 {
    (end - now).0.div_ceil(BEAT.0)
}

/// How a game came to be on the screen.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Arrival {
    New,
    Continued,
    /// With the last move that a redo can reach.
    Rewound(u32),
}

#[derive(Clone, Copy, Debug, PartialEq)]
enum Choice {
    Resume,
    Restart,
    Undo,
    Redo,
    Watch,
    Edit,
    Settings,
    Help,
    Menu,
}

enum Phase {
    /// Until then.
    Countdown(Millis),
    Running,
    Paused(Card<Choice>),
    Over(Outcome),
}

pub(super) struct Play {
    /// What a restart asks for.
    again: Request,
    /// The moves made, and the last that a redo can reach while that stays so.
    redo: (u32, u32),
    /// The replay, as the referee last gave it.
    record: Option<Replay>,
    pace: Option<Pace>,
    session: Session,
    phase: Phase,
    controls: Controls,
    cursor: Cursor,
    /// The last message's time, and when the next one was due.
    heard: (Millis, Option<Millis>),
}

impl Play {
    pub(super) fn new(
        dealt: &Dealt,
        again: Request,
        arrival: Arrival,
        cx: &mut Context,
    ) -> Result<Self, String> {
        let session = Session::new(dealt, cx).map_err(|error| error.to_string())?;
        let (rules, now) = (&session.stage.rules, cx.look.now);
        let is_race = rules.record() == Record::Time || rules.time_limit().is_some();
        let counts_down = rules.is_timed() && (is_race || arrival == Arrival::Continued);
        let (beats, furthest) = match arrival {
            Arrival::Rewound(furthest) => (0, furthest),
            _ => (if counts_down { 3 } else { 0 }, 0),
        };
        let (phase, cursor) =
            (Phase::Countdown(now + Millis(beats * BEAT.0)), Cursor::new(&session.stage, cx));
        let mut play = Self {
            again,
            redo: (session.stage.visible.progress.moves, furthest),
            record: None,
            pace: Pace::new(&session.stage.rules, cx),
            session,
            phase,
            controls: Controls::default(),
            cursor,
            heard: (now, None),
        };
        if beats > 0 {
            cx.sound(Cue::Beat);
        }
        play.catch_up(cx);
        play.check_end(cx);
        Ok(play)
    }

    /// Brings the game to the present, unless the present has jumped.
    fn catch_up(&mut self, cx: &mut Context) {
        let (now, (heard, due)) = (cx.look.now, self.heard);
        if let Some(due) =
            due.filter(|&due| now > due + STALL && self.session.stage.rules.is_timed())
        {
            self.session.advance(due, cx);
            return self.pause(cx);
        }
        if let Phase::Countdown(end) = self.phase
            && beats_left(end, now) < beats_left(end, heard)
        {
            cx.sound(if now < end { Cue::Beat } else { Cue::Go });
        }
        match self.phase {
            Phase::Countdown(end) if now >= end => {
                self.phase = Phase::Running;
                self.session.start_clock(end);
                self.controls.charges(end).for_each(|input| self.session.input(input, cx));
            }
            Phase::Running if now > heard + LONGEST_THOUGHT => {
                self.session.start_clock(now - LONGEST_THOUGHT);
            }
            _ => {}
        }
        self.session.advance(now, cx);
    }

    fn check_end(&mut self, cx: &mut Context) {
        if self.session.stage.visible.progress.is_over() && self.is_busy() {
            self.session.stop(cx);
            self.phase = Phase::Over(Outcome::new(&self.session, cx));
        }
        let due =
            if let Phase::Countdown(end) = self.phase { Some(end) } else { self.session.due(cx) };
        self.heard = (cx.look.now, due);
    }

    fn pause(&mut self, cx: &mut Context) {
        let releases = self.controls.release_all();
        if matches!(self.phase, Phase::Running) {
            releases.into_iter().for_each(|input| self.session.input(input, cx));
            self.session.stop(cx);
        }
        if matches!(self.phase, Phase::Running | Phase::Countdown(_)) {
            self.cursor.release(&mut self.session.stage);
            self.session.stage.rest();
            self.phase = Phase::Paused(self.pause_card());
        }
    }

    fn furthest(&self) -> u32 {
        let moves = self.session.stage.visible.progress.moves;
        if moves == self.redo.0 { self.redo.1.max(moves) } else { moves }
    }

    fn pause_card(&self) -> Card<Choice> {
        let moves = self.session.stage.visible.progress.moves;
        let mut choices = vec![(Choice::Resume, "resume"), (Choice::Restart, "restart")];
        choices.extend((moves > 0).then_some((Choice::Undo, "undo")));
        choices.extend((self.furthest() > moves).then_some((Choice::Redo, "redo")));
        choices.extend((!self.session.is_ranked()).then_some((Choice::Edit, "edit-position")));
        choices.extend([
            (Choice::Settings, "settings"),
            (Choice::Help, "help"),
            (Choice::Menu, "to-menu"),
        ]);
        Card::new("paused", choices)
    }

    fn choose(&mut self, choice: Choice, cx: &mut Context) -> Go {
        let asked = matches!(&self.phase, Phase::Paused(card) if card.is("ask-unrank"));
        let (moves, furthest) = (self.session.stage.visible.progress.moves, self.furthest());
        match (choice, moves.checked_sub(1)) {
            (Choice::Resume, _) => {
                self.phase = Phase::Running;
                self.session.start_clock(cx.look.now);
                self.session.retune(cx);
            }
            (Choice::Undo, None) => {}
            (Choice::Undo, Some(_)) if self.session.is_ranked() && !asked => {
                self.pause(cx);
                let choices = vec![(Choice::Undo, "undo"), (Choice::Resume, "keep-ranked")];
                self.phase = Phase::Paused(Card::new("ask-unrank", choices));
            }
            (Choice::Undo, Some(moves)) => {
                return Go::Replace(Dealing::rewind(self.again.clone(), moves, furthest, cx));
            }
            (Choice::Redo, _) if moves < furthest => {
                return Go::Replace(Dealing::rewind(self.again.clone(), moves + 1, furthest, cx));
            }
            (Choice::Redo, _) => {}
            (Choice::Watch, _) => {
                let viewer = self.record.clone().and_then(|replay| Viewer::open(replay, cx).ok());
                return viewer.map_or(Go::Stay, Go::Push);
            }
            (Choice::Edit, _) => {
                let stage = &self.session.stage;
                return Go::Replace(Editor::open(
                    Position::of_moment(stage.rules.game(), &stage.visible),
                    cx,
                ));
            }
            (Choice::Restart, _) => {
                self.pause(cx);
                return Go::Replace(Dealing::restart(self.again.clone(), cx));
            }
            (Choice::Help, _) => {
                self.pause(cx);
                return Go::Push(Box::new(Help::Games));
            }
            (Choice::Settings, _) => return Go::Push(Box::new(SettingsScreen::new())),
            (Choice::Menu, _) => return Go::Home,
        }
        Go::Stay
    }

    /// The choice that a message makes, by a key of its own or on a card.
    fn choice(&mut self, message: &Message, cx: &mut Context) -> Option<Choice> {
        let action = cx.action(message);
        let back = action == Some(Action::Pause) || Nav::of(message) == Some(Nav::Back);
        match (action, &mut self.phase) {
            (Some(Action::Restart), _) => Some(Choice::Restart),
            (Some(Action::Undo), _) => Some(Choice::Undo),
            (Some(Action::Redo), _) => Some(Choice::Redo),
            (Some(Action::Help), _) => Some(Choice::Help),
            (_, Phase::Paused(_)) if back => Some(Choice::Resume),
            (_, Phase::Over(_)) if back && !Controls::steers(message, cx) => Some(Choice::Menu),
            (_, Phase::Paused(card)) => card.update(message, cx),
            // The drop key is often still being hammered when a game ends.
            (_, Phase::Over(_)) if matches!(message, Message::Key(Key::SPACE, _)) => None,
            (_, Phase::Over(outcome)) if cx.look.now >= outcome.shown_from => {
                let (.., buttons) = Outcome::layout(&self.session, &cx.look);
                outcome.focus.update(message, &buttons, cx)
            }
            _ => None,
        }
    }

    fn steer(&mut self, message: &Message, cx: &mut Context) {
        let layout = Layout::new(&self.session.stage.rules, cx);
        let bound = |key| cx.settings.keys.action(key);
        let inputs = match *message {
            Message::Key(key, KeyState::Press | KeyState::Tap)
                if bound(key) == Some(Action::Pause) =>
            {
                return self.pause(cx);
            }
            Message::Pointer(p) if p.touch == Touch::Down && layout.pause.contains(p.at) => {
                return self.pause(cx);
            }
            _ if !self.session.stage.rules.game().is_real_time() => Vec::from_iter(
                self.cursor.update(message, &mut self.session.stage, &layout.stage.grid, cx),
            ),
            _ => {
                self.controls.update(message, &self.session.stage.rules, layout.stage.grid.tile, cx)
            }
        };
        if matches!(self.phase, Phase::Running) {
            inputs.into_iter().for_each(|input| self.give(input, cx));
        }
    }

    fn give(&mut self, input: Input, cx: &mut Context) {
        // The player meant this drop for the piece that the timer has just taken from them.
        let guard = self.session.timed_out.map(|at| at + cx.settings.drop_guard);
        if input != Input::HardDrop || guard.is_none_or(|until| self.session.time() >= until) {
            self.session.input(input, cx);
        }
    }
}

impl Screen for Play {
    fn update(&mut self, message: &Message, cx: &mut Context) -> Go {
        let moves = self.session.stage.visible.progress.moves;
        self.catch_up(cx);
        self.check_end(cx);
        let stage = &self.session.stage;
        let is_nes = stage.rules.blocks().is_some_and(|rules| rules.has_nes_timing());
        if is_nes && stage.visible.progress.moves > moves && self.controls.holds(Action::Soft) {
            // As on the console, each piece needs a fresh press of Down.
            self.session.input(Input::Release(Button::Soft), cx);
        }
        let mut go = Go::Stay;
        if matches!(message, Message::FocusLost | Message::Closing) {
            self.pause(cx);
        } else if let Some(choice) = self.choice(message, cx) {
            go = self.choose(choice, cx);
        } else if self.is_busy() {
            self.steer(message, cx);
        }
        self.check_end(cx);
        if let Some(pace) = &mut self.pace {
            pace.update(message, &self.session.stage.rules, &self.session.stage.visible);
        }
        go
    }

    fn hear(&mut self, reply: &Reply, cx: &mut Context) -> Go {
        match reply {
            Reply::Seen(events, visible) => {
                if events.iter().any(|(_, event)| matches!(event, Event::Moved(..))) {
                    self.cursor.release(&mut self.session.stage);
                }
                cx.sound_events(events);
                self.session.stage.show(events, (**visible).clone(), &cx.look);
                self.check_end(cx);
            }
            Reply::Record(replay, _) if !self.is_busy() => self.record = Some((**replay).clone()),
            Reply::Denied(denial @ Denial::Full) => {
                cx.warn(denial.to_string());
                self.pause(cx);
            }
            _ => {}
        }
        Go::Stay
    }

    fn view(&self, cx: &Context, p: &mut Painter<'_>) {
        view::view(self, cx, p);
    }

    fn announcement(&self, cx: &Context) -> String {
        let (session, text) = (&self.session, &cx.look.text);
        match &self.phase {
            Phase::Paused(card) => card.spoken(&cx.look),
            Phase::Over(outcome) => outcome.spoken(session, &cx.look),
            _ => session.stage.title(text),
        }
    }

    fn wake(&self, cx: &Context) -> Wake {
        let (stage, now) = (self.session.stage.wake(&cx.look), cx.look.now);
        match &self.phase {
            Phase::Countdown(end) => {
                Wake::At(now + Millis(((*end - now).0.max(1) - 1) % BEAT.0 + 1))
            }
            Phase::Running => self.session.due(cx).map_or(Wake::Never, Wake::At).min(stage),
            Phase::Over(outcome) if now < outcome.shown_from => {
                Wake::At(outcome.shown_from).min(stage)
            }
            Phase::Over(_) => stage,
            Phase::Paused(_) => Wake::Never,
        }
    }

    fn needs(&self) -> (i32, i32) {
        let (columns, rows) = StageLayout::needs(&self.session.stage.rules);
        (columns.max(60), rows.max(18))
    }

    fn is_busy(&self) -> bool {
        matches!(self.phase, Phase::Running | Phase::Countdown(_))
    }
}
