//! One player's game, and whoever steers it.

use tilefall_bots::{Level, Pilot, PilotStep};
use tilefall_referee::{GameStart, Reply};
use tilefall_rules::{Button, Event, Input, Millis, ReadError};

use super::controls::Controls;
use super::cursor::Cursor;
use super::session::Session;
use crate::context::Context;
use crate::settings::Action;
use crate::stage::StageLayout;
use crate::{Message, Player};

pub(super) struct Seat {
    pub(super) session: Session,
    pub(super) player: Player,
    pub(super) controls: Controls,
    pub(super) cursor: Cursor,
    /// A bot's hands, and the ticket of the question that it waits on.
    pilot: Option<(Pilot, u64)>,
}

impl Seat {
    pub(super) fn new(
        dealt: &GameStart,
        id: usize,
        player: Player,
        cx: &mut Context,
    ) -> Result<Self, ReadError> {
        let session = Session::new(dealt, id)?;
        let (controls, cursor) = (Controls::of(player), Cursor::new(&session.stage, cx));
        let mut seat = Self {
            session,
            player,
            controls,
            cursor,
            pilot: None,
        };
        seat.prepare(cx);
        Ok(seat)
    }

    pub(super) fn start_clock(&mut self, at: Millis) {
        if self.player != Player::Remote {
            self.session.start_clock(at);
        }
    }

    /// Takes up the settings, and starts a bot on its move afresh: an answer in a pause is lost.
    pub(super) fn prepare(&mut self, cx: &mut Context) {
        if self.player.is_here() {
            self.session.retune(cx);
        }
        self.pilot = match self.player {
            Player::Bot(level) => Some((Pilot::new(level), 0)),
            Player::Outside => Some((Pilot::new(Level::Max), 0)),
            _ => None,
        };
    }

    pub(super) fn advance(&mut self, to: Millis, cx: &mut Context) {
        let moves = self.session.stage.visible.progress.moves;
        self.session.advance(to, cx);
        let stage = &self.session.stage;
        let is_nes = stage
            .rules
            .blocks()
            .is_some_and(|rules| rules.has_nes_timing());
        if is_nes && stage.visible.progress.moves > moves && self.controls.holds(Action::Soft) {
            // As on the console, each piece needs a fresh press of Down.
            self.session.input(Input::Release(Button::Soft), cx);
        }
    }

    /// A person's inputs count only while the game `runs`, but held keys are noted before that.
    pub(super) fn steer(
        &mut self,
        message: &Message,
        layout: &StageLayout,
        runs: bool,
        cx: &mut Context,
    ) {
        let stage = &mut self.session.stage;
        let inputs = match self.player.is_here() {
            false => Vec::new(),
            true if stage.rules.game().is_real_time() => {
                self.controls
                    .update(message, &stage.rules, layout.grid.tile, cx)
            }
            true => Vec::from_iter(self.cursor.update(message, stage, &layout.grid, cx)),
        };
        for input in inputs.into_iter().filter(|_| runs) {
            // The player meant this drop for the piece that the timer has just taken from them.
            let guard = self.session.timed_out.map(|at| at + cx.settings.drop_guard);
            if input != Input::HardDrop || guard.is_none_or(|until| self.session.time() >= until) {
                self.session.input(input, cx);
            }
        }
        if runs {
            self.fly(message, cx);
        }
    }

    fn fly(&mut self, message: &Message, cx: &mut Context) {
        let Some((pilot, ticket)) = &mut self.pilot else {
            return;
        };
        match message {
            Message::Answer(own, Ok(lines)) if own == ticket => pilot.on_answer(lines.clone()),
            Message::Answer(own, Err(why)) if own == ticket => {
                cx.tell(cx.look.text.with("forfeits", [("cause", why.into())]));
                return self.session.input(Input::Resign, cx);
            }
            _ => {}
        }
        loop {
            // A game of turns has no copy here to keep its clock.
            let mut visible = self.session.stage.visible.clone();
            visible.progress.time = self.session.time();
            let PilotStep { inputs, question } = pilot.act(&self.session.stage.rules, &visible);
            if let Some(question) = question {
                *ticket = cx.think(question, self.player == Player::Outside);
            }
            if inputs.is_empty() {
                return;
            }
            inputs
                .into_iter()
                .for_each(|input| self.session.input(input, cx));
        }
    }

    pub(super) fn hear(&mut self, reply: &Reply, cx: &mut Context) {
        match reply {
            Reply::Seen(events, visible) => {
                if events
                    .iter()
                    .any(|(_, event)| matches!(event, Event::Moved(..)))
                {
                    self.cursor.release(&mut self.session.stage);
                }
                cx.sound_events(events);
                self.session
                    .stage
                    .show(events, (**visible).clone(), &cx.look);
                self.fly(&Message::Wake, cx);
            }
            Reply::Incoming(attack) => self.session.input(*attack, cx),
            Reply::Moved(at, input) => self.session.follow(*at, *input, cx),
            Reply::Down(at) => self.session.report_after(*at),
            _ => {}
        }
    }

    pub(super) fn release_keys(&mut self, runs: bool, cx: &mut Context) {
        let releases = self.controls.release_all().into_iter();
        releases
            .filter(|_| runs)
            .for_each(|input| self.session.input(input, cx));
    }

    /// On the host's clock.
    pub(super) fn due(&self, cx: &Context) -> Option<Millis> {
        self.session
            .due(self.pilot.as_ref().and_then(|(pilot, _)| pilot.due()), cx)
    }
}
