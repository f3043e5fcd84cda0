//! The client's side of a game: its clock, its own copy if it has one, and its word to the referee.

use std::mem::replace;

use tilefall_referee::online::HEARTBEAT;
use tilefall_referee::{GameStart, Request};
use tilefall_rules::{Assist, Event, Game, Handling, Input, Knob, Millis, ReadError, Record};

use crate::context::{Context, Route};
use crate::player::{Player, shown_name};
use crate::stage::{Counts, Stage};
use crate::text::Text;

/// A crash loses no more than five seconds, with a second to spare for the disk.
const SAVE_EVERY: Millis = Millis(4000);

pub(super) struct Session {
    pub(super) stage: Stage,
    pub(super) assists: Vec<Assist>,
    copy: Option<Box<dyn Game>>,
    /// The second seat of a match speaks through the first's connection, and makes less noise.
    is_rival: bool,
    name: Option<String>,
    /// The referee wants to hear that the game has run to this time.
    report_at: Option<Millis>,
    /// The game time of the last word to the referee.
    told_at: Millis,
    /// What the game is played with, if it has held keys.
    handling: Option<Handling>,
    /// Game time, as of `ticking_since` on the host's clock.
    time: Millis,
    ticking_since: Option<Millis>,
    /// When the oldest change that has not been saved was made.
    unsaved_since: Option<Millis>,
    /// When the timer last locked a piece.
    pub(super) timed_out: Option<Millis>,
}

impl Session {
    pub(super) fn new(dealt: &GameStart, seat: usize) -> Result<Self, ReadError> {
        let (stage, assists, copy) = match dealt {
            GameStart::View {
                rules,
                assists,
                visible,
            } => (
                Stage::new(rules.clone(), (**visible).clone(), Counts::default()),
                assists.clone(),
                None,
            ),
            GameStart::Copy(replay) => {
                let mut counts = Counts {
                    faults: Some(0),
                    ..Counts::default()
                };
                let game =
                    replay.run(&mut |_, event| _ = counts.note(&event, replay.setup().rules()))?;
                let stage = Stage::new(replay.setup().rules().clone(), game.visible(), counts);
                (stage, replay.assists().collect(), Some(game))
            }
        };
        let time = stage.visible.progress.time;
        let handling = if let GameStart::Copy(replay) = dealt {
            Some(replay.handling_at_end())
        } else {
            None
        };
        Ok(Self {
            handling,
            stage,
            assists,
            copy,
            is_rival: seat > 0,
            name: if let GameStart::Copy(replay) = dealt {
                replay.player().map(Into::into)
            } else {
                None
            },
            report_at: None,
            time,
            ticking_since: None,
            unsaved_since: None,
            timed_out: None,
            told_at: time,
        })
    }

    /// Records, as inputs, whatever the settings have changed of the handling.
    pub(super) fn retune(&mut self, cx: &mut Context) {
        let Some(before) = self
            .handling
            .as_mut()
            .map(|own| replace(own, cx.settings.handling))
        else {
            return;
        };
        for &knob in Knob::ALL {
            let [old, new] = [before, cx.settings.handling]
                .map(|handling| handling.get(knob, self.stage.rules.game()));
            if old != new {
                self.input(Input::Tune(knob, new), cx);
            }
        }
    }

    fn send(&mut self, cx: &mut Context, request: Request) {
        self.told_at = self.time;
        cx.send(if self.is_rival {
            Request::Rival(request.into())
        } else {
            request
        });
    }

    pub(super) fn name(&self, player: Player, text: &Text) -> String {
        let unnamed = match player {
            Player::Left => "left-player",
            Player::Right => "right-player",
            _ => "you",
        };
        self.name
            .as_ref()
            .map_or_else(|| text.get(unnamed), |name| shown_name(name, text))
    }

    pub(super) fn report_after(&mut self, time: Millis) {
        self.report_at = Some(time.max(self.time) + Millis(1));
    }

    /// When a server must next be told the time.
    fn heartbeat(&self, cx: &Context) -> Option<Millis> {
        (cx.route != Route::Here && self.copy.is_some()).then_some(self.told_at + HEARTBEAT)
    }

    /// Shows what someone else has done in this game.
    pub(super) fn follow(&mut self, at: Millis, input: Option<Input>, cx: &mut Context) {
        self.step(cx, |game, events| {
            game.advance(at, events);
            input
                .into_iter()
                .for_each(|input| game.input(input, events).unwrap_or_default());
        });
    }

    pub(super) fn is_ranked(&self) -> bool {
        self.assists.is_empty() && self.stage.rules.record() != Record::None
    }

    pub(super) fn time(&self) -> Millis {
        self.time
    }

    pub(super) fn start_clock(&mut self, at: Millis) {
        self.ticking_since = Some(at);
    }

    /// Runs the game to `to` on the host's clock.
    pub(super) fn advance(&mut self, to: Millis, cx: &mut Context) {
        let Some(since) = self.ticking_since else {
            return;
        };
        self.time += to - since;
        self.ticking_since = Some(to.max(since));
        let time = self.time;
        let concerns_opponent = self.step(cx, |game, events| game.advance(time, events));
        if self.report_at.take_if(|at| time >= *at).is_some()
            || concerns_opponent
            || self.heartbeat(cx).is_some_and(|due| time >= due)
        {
            self.send(cx, Request::Tick(time));
        }
        if self.is_rival {
            return;
        }
        if self.stage.rules.is_timed() {
            self.unsaved_since.get_or_insert(time);
        }
        if self
            .unsaved_since
            .is_some_and(|since| time >= since + SAVE_EVERY)
        {
            self.unsaved_since = self.stage.rules.is_timed().then_some(time);
            self.send(cx, Request::Save(time));
        }
    }

    pub(super) fn input(&mut self, input: Input, cx: &mut Context) {
        self.send(cx, Request::Input(self.time, input));
        self.unsaved_since = self.unsaved_since.or((!self.is_rival).then_some(self.time));
        // A copy is only ever given keys, which no game refuses.
        self.step(cx, |game, events| {
            game.input(input, events).unwrap_or_default()
        });
    }

    /// Returns whether anything happened that an opponent must hear of.
    fn step(
        &mut self,
        cx: &mut Context,
        act: impl FnOnce(&mut dyn Game, &mut tilefall_rules::Sink<'_>),
    ) -> bool {
        let Some(game) = &mut self.copy else {
            return false;
        };
        let mut events = Vec::new();
        act(&mut **game, &mut |at, event| events.push((at, event)));
        let timed_out = events.iter().rfind(|(_, event)| *event == Event::TimedOut);
        self.timed_out = timed_out.map(|&(at, _)| at).or(self.timed_out);
        self.stage.show(&events, game.visible(), &cx.look);
        let matters = events
            .iter()
            .any(|(_, event)| matches!(event, Event::Sent(_) | Event::Ready(_) | Event::Ended(_)));
        events.retain(|(_, event)| {
            !self.is_rival || matches!(event, Event::Cleared(_) | Event::Popped(_))
        });
        cx.sound_events(&events);
        matters && self.stage.rules.takes_attacks()
    }

    /// Stops the clock. The referee answers with the replay so far.
    pub(super) fn stop(&mut self, cx: &mut Context) {
        if self.ticking_since.take().is_some() {
            self.unsaved_since = None;
            self.send(cx, Request::Pause(self.time));
        }
    }

    /// On the host's clock: the next rule deadline, change of the shown clock or save, or a time in
    /// the game that is `wanted`.
    pub(super) fn due(&self, wanted: Option<Millis>, cx: &Context) -> Option<Millis> {
        let rules = self.copy.as_ref().and_then(|game| game.next_change());
        let clock = self
            .stage
            .clock_step(&cx.look)
            .map(|step| Millis((self.time.0 / step.0 + 1) * step.0));
        let save = self.unsaved_since.map(|since| since + SAVE_EVERY);
        let next = [
            rules,
            clock,
            save,
            self.report_at,
            self.heartbeat(cx),
            wanted,
        ]
        .into_iter()
        .flatten()
        .min()?;
        Some(self.ticking_since? + (next - self.time))
    }
}
