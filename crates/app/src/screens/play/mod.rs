//! A game or a match being played, from its countdown to its result.

mod choices;
mod controls;
mod cursor;
mod gesture;
mod pace;
mod result;
mod seat;
mod session;
mod touch_pad;
mod view;

use tilefall_bots::Move;
use tilefall_referee::online::ToClient;
use tilefall_referee::{Denial, GameStart, Reply};
use tilefall_rules::{Millis, ReadError, Record, Replay};

use self::choices::Choice;
pub(super) use self::controls::Controls;
pub(super) use self::cursor::Cursor;
use self::pace::Pace;
use self::result::Outcome;
use self::seat::Seat;
use self::session::Session;
use self::view::Layout;
use super::dealing::{Plan, Source};
use super::{Go, Screen};
use crate::context::{Context, Route};
use crate::settings::Action;
use crate::sound::Cue;
use crate::stage::StageLayout;
use crate::ui::{Card, Painter};
use crate::{Message, Touch, Wake};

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

enum Phase {
    /// Until then.
    Countdown(Millis),
    Running,
    Paused(Card<Choice>),
    Over(Outcome),
}

/// The bot's choice for the move after so many, once it has answered.
struct Hint {
    moves: u32,
    ticket: u64,
    choice: Option<Move>,
}

pub(super) struct Play {
    plan: Plan,
    /// One, or in a match two.
    seats: Vec<Seat>,
    phase: Phase,
    /// The moves made, and the last that a redo can reach while that stays so.
    redo: (u32, u32),
    /// The replay, as the referee last gave it.
    record: Option<Replay>,
    pace: Option<Pace>,
    hint: Option<Hint>,
    /// Whether the server has stored the result.
    is_counted: bool,
    /// The last message's time, and when the next one was due.
    heard: (Millis, Option<Millis>),
}

impl Play {
    pub(super) fn new(
        dealt: &[GameStart],
        plan: Plan,
        arrival: Arrival,
        cx: &mut Context,
    ) -> Result<Self, ReadError> {
        let seats = dealt.iter().zip(&plan.players).enumerate();
        let seats = seats.map(|(id, (dealt, &player))| Seat::new(dealt, id, player, cx));
        let seats = seats.collect::<Result<Vec<_>, _>>()?;
        let (stage, now) = (&seats[0].session.stage, cx.look.now);
        let is_race = stage.rules.record() == Record::Time
            || stage.rules.time_limit().is_some()
            || seats.len() > 1;
        let counts_down = stage.rules.is_timed() && (is_race || arrival == Arrival::Continued);
        let (beats, furthest) = match arrival {
            Arrival::Rewound(furthest) => (0, furthest),
            _ if stage.visible.progress.time > Millis::ZERO && seats.len() > 1 => (0, 0),
            _ => (if counts_down { 3 } else { 0 }, 0),
        };
        let mut play = Self {
            plan,
            phase: Phase::Countdown(now + Millis(beats * BEAT.0)),
            redo: (stage.visible.progress.moves, furthest),
            record: None,
            pace: Pace::new(&stage.rules, cx),
            hint: None,
            is_counted: false,
            heard: (now, None),
            seats,
        };
        if beats > 0 {
            cx.sound(Cue::Beat);
        }
        play.update(&Message::Wake, cx);
        Ok(play)
    }

    /// The first player's.
    fn session(&self) -> &Session {
        &self.seats[0].session
    }

    fn is_online(&self) -> bool {
        !matches!(self.plan.source, Source::Here(_))
    }

    /// Whether its clock runs. On a server it does so under the pause card too.
    fn runs(&self, cx: &Context) -> bool {
        matches!(self.phase, Phase::Running)
            || (matches!(self.phase, Phase::Paused(_)) && self.is_live(cx))
    }

    /// Whether a server is timing it.
    fn is_live(&self, cx: &Context) -> bool {
        self.is_online()
            && cx.route != Route::Here
            && self.session().stage.rules.game().is_real_time()
    }

    /// Brings the game to the present, unless the present has jumped.
    fn catch_up(&mut self, cx: &mut Context) {
        let (now, (heard, due)) = (cx.look.now, self.heard);
        if let Some(due) = due.filter(|&due| {
            now > due + STALL && self.session().stage.rules.is_timed() && !self.is_live(cx)
        }) {
            self.seats.iter_mut().for_each(|seat| seat.advance(due, cx));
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
                for seat in &mut self.seats {
                    seat.start_clock(end);
                    seat.controls
                        .charges(end)
                        .for_each(|input| seat.session.input(input, cx));
                }
            }
            Phase::Running if now > heard + LONGEST_THOUGHT => {
                self.seats
                    .iter_mut()
                    .for_each(|seat| seat.start_clock(now - LONGEST_THOUGHT));
            }
            _ => {}
        }
        self.seats.iter_mut().for_each(|seat| seat.advance(now, cx));
    }

    /// A solo game ends by itself. A match ends when the referee says so.
    fn check_end(&mut self, cx: &mut Context) {
        if self.seats.len() == 1
            && self.session().stage.visible.progress.is_over()
            && (self.is_busy() || self.runs(cx))
        {
            self.seats[0].session.stop(cx);
            self.phase = Phase::Over(Outcome::new(self.session(), None, cx));
        }
        self.heard = (
            cx.look.now,
            if let Phase::Countdown(end) = self.phase {
                Some(end)
            } else {
                self.due(cx)
            },
        );
    }

    fn due(&self, cx: &Context) -> Option<Millis> {
        self.seats.iter().filter_map(|seat| seat.due(cx)).min()
    }

    fn pause(&mut self, cx: &mut Context) {
        let runs = matches!(self.phase, Phase::Running);
        self.seats
            .iter_mut()
            .for_each(|seat| seat.release_keys(runs, cx));
        if self.is_live(cx) {
            if runs {
                self.phase = Phase::Paused(self.pause_card(cx));
            }
        } else if self.is_busy() {
            // The first seat stops last, as its record has both games in it.
            for Seat {
                session, cursor, ..
            } in self.seats.iter_mut().rev()
            {
                session.stop(cx);
                cursor.release(&mut session.stage);
                session.stage.rest();
            }
            self.phase = Phase::Paused(self.pause_card(cx));
        }
    }

    fn resume(&mut self, cx: &mut Context) {
        if matches!(
            std::mem::replace(&mut self.phase, Phase::Running),
            Phase::Paused(_)
        ) {
            for seat in &mut self.seats {
                seat.start_clock(cx.look.now);
                seat.prepare(cx);
            }
            self.steer(&Message::Wake, cx);
        }
    }

    fn steer(&mut self, message: &Message, cx: &mut Context) {
        let layout = Layout::new(self, cx);
        let is_clicked = matches!(message, Message::Pointer(p) if p.touch == Touch::Down && layout.pause.contains(p.at));
        if is_clicked || cx.action(message) == Some(Action::Pause) {
            return self.pause(cx);
        }
        for (seat, layout) in self.seats.iter_mut().zip(&layout.stages) {
            seat.steer(message, layout, matches!(self.phase, Phase::Running), cx);
        }
    }
}

impl Screen for Play {
    fn update(&mut self, message: &Message, cx: &mut Context) -> Go {
        self.catch_up(cx);
        self.check_end(cx);
        let mut go = Go::Stay;
        if matches!(message, Message::Closing) && self.is_online() {
            self.give_up(cx);
        } else if matches!(message, Message::FocusLost) && self.is_live(cx) {
            let runs = self.runs(cx);
            self.seats[0].release_keys(runs, cx);
        } else if matches!(message, Message::FocusLost | Message::Closing) {
            self.pause(cx);
        } else if let Some(choice) = self.choice(message, cx) {
            go = self.choose(choice, cx);
        } else if self.is_busy() {
            self.steer(message, cx);
        }
        self.check_end(cx);
        let stage = &self.seats[0].session.stage;
        if let Some(pace) = &mut self.pace {
            pace.update(message, &stage.rules, &stage.visible);
        }
        if let (Some(hint), Message::Answer(ticket, answer)) = (&mut self.hint, message)
            && hint.ticket == *ticket
        {
            let mut moves = answer.iter().flatten().map(|line| &line.moves[0]);
            hint.choice = moves
                .find(|own| own.inputs(&stage.rules, &stage.visible).is_some())
                .cloned();
        }
        go
    }

    fn hear(&mut self, reply: &Reply, cx: &mut Context) -> Go {
        match reply {
            Reply::Rival(reply) => self
                .seats
                .iter_mut()
                .skip(1)
                .for_each(|seat| seat.hear(reply, cx)),
            Reply::Decided(verdict) => {
                self.seats.iter_mut().for_each(|seat| seat.session.stop(cx));
                self.phase = Phase::Over(Outcome::new(self.session(), Some(*verdict), cx));
            }
            Reply::Record(replay, _) if !self.is_busy() => self.record = Some((**replay).clone()),
            Reply::Denied(denial @ Denial::Full) => {
                cx.warn(denial.to_string());
                self.pause(cx);
            }
            _ => self.seats[0].hear(reply, cx),
        }
        self.check_end(cx);
        Go::Stay
    }

    fn news(&mut self, news: &ToClient, cx: &mut Context) -> Go {
        self.is_counted |= matches!(news, ToClient::Counted(_));
        // Only a game that also runs here can go on without the server.
        let is_stranded = matches!(news, ToClient::Voided(_)) && cx.route == Route::Server;
        if is_stranded && !matches!(self.phase, Phase::Over(_)) {
            Go::Back
        } else {
            Go::Stay
        }
    }

    fn view(&self, cx: &Context, p: &mut Painter<'_>) {
        view::view(self, cx, p);
    }

    fn announcement(&self, cx: &Context) -> String {
        match &self.phase {
            Phase::Paused(card) => card.spoken(&cx.look),
            Phase::Over(outcome) => outcome.spoken(self, &cx.look),
            _ => self.session().stage.title(&cx.look.text),
        }
    }

    fn wake(&self, cx: &Context) -> Wake {
        let stages = self
            .seats
            .iter()
            .map(|seat| seat.session.stage.wake(&cx.look));
        let (stage, now) = (stages.min().unwrap_or(Wake::Never), cx.look.now);
        match &self.phase {
            Phase::Countdown(end) => {
                Wake::At(now + Millis(((*end - now).0.max(1) - 1) % BEAT.0 + 1))
            }
            Phase::Running => self.due(cx).map_or(Wake::Never, Wake::At).min(stage),
            Phase::Over(outcome) if now < outcome.shown_from => {
                Wake::At(outcome.shown_from).min(stage)
            }
            Phase::Over(_) => stage,
            Phase::Paused(_) => self
                .due(cx)
                .map_or(Wake::Never, |due| Wake::At(due).min(stage)),
        }
    }

    fn needs(&self) -> (i32, i32) {
        let (columns, rows) =
            StageLayout::needs(self.seats.iter().map(|seat| &seat.session.stage.rules));
        (columns.max(60), rows.max(18))
    }

    fn is_busy(&self) -> bool {
        matches!(self.phase, Phase::Running | Phase::Countdown(_))
    }
}
