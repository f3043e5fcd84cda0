//! The one loop of play. A game is fed the time and every reply, whatever screen is shown.

use std::mem::take;
use std::rc::Rc;

use tilefall_bots::Line;
use tilefall_coach::review::{self, Judgement};
use tilefall_referee::{Denial, GameStart, Reply, Request, SeatId, Verdict};
use tilefall_rules::{Assist, Event, Millis, Progress, Replay};
use tilefall_stage::{Counts, Cue, Stage};

use super::live::{BEAT, Ending, GamePhase, LiveGame, beats_left};
use super::pace::Pace;
use super::plan::Purpose;
use super::run_figures::RunFigures;
use super::seat::Seat;
use super::services::Services;
use crate::entry::Entry;
use crate::host::{BotFailure, Command, RequestId, Write};
use crate::notice::Notice;
use crate::player::Player;

/// A wake that comes this much too late means that we were suspended or hidden.
const STALL: Millis = Millis(750);
/// A game with a clock asks for a wake at least this often, so that a stall is noticed.
const CLOCK_CHECK: Millis = Millis(1000);
/// In a game without a clock, no more than this of any one wait counts as play.
const LONGEST_COUNTED_WAIT: Millis = Millis(5 * 60 * 1000);
/// A crash loses no more than five seconds, with a second to spare for the disk.
const SAVE_EVERY: Millis = Millis(4000);

impl LiveGame {
    pub(super) fn start_seats(&mut self, at: Millis, services: &mut Services) {
        let mut next_opening = 0;
        for seat in &mut self.seats {
            seat.start(at, next_opening, services);
            if matches!(seat.player(), Player::Bot(_)) {
                next_opening += 1;
            }
        }
    }

    /// Whether its clock runs.
    pub(super) fn is_clock_running(&self) -> bool {
        self.phase == GamePhase::Running
            || (self.phase == GamePhase::Paused && self.is_timed_by_server())
    }

    /// Runs the game up to the present. If the program was suspended, a timed game pauses instead.
    pub(crate) fn update(&mut self, services: &mut Services) {
        let now = services.now.steady;
        let has_stalled = self.due.is_some_and(|due| now > due + STALL);
        if has_stalled
            && self.stage().rules().is_timed()
            && !self.is_timed_by_server()
            && self.exercise.is_none()
        {
            self.pause(services);
        } else if let GamePhase::Countdown(end) = self.phase {
            self.count_down(end, services);
        }

        let has_server = self.authority.has_server();
        let is_timed_by_server = self.is_timed_by_server();
        for seat in &mut self.seats {
            if !is_timed_by_server {
                seat.skip_to(now - LONGEST_COUNTED_WAIT);
            }
            seat.advance(now, has_server, services);
        }
        self.save_if_due();
        self.updated_at = now;
        self.settle(services);
    }

    fn count_down(&mut self, end: Millis, services: &mut Services) {
        let now = services.now.steady;
        if beats_left(end, now) < beats_left(end, self.updated_at) {
            services
                .queue
                .play(if now < end { Cue::Beat } else { Cue::Go });
        }
        if now >= end {
            self.phase = GamePhase::Running;
            self.start_seats(end, services);
            for seat in &mut self.seats {
                for input in seat.keys.charges(end) {
                    seat.input(input, services);
                }
            }
        }
    }

    fn save_if_due(&mut self) {
        let time = self.seats[0].time();
        if self.is_clock_running() && self.stage().rules().is_timed() {
            self.unsaved_since.get_or_insert(time);
        }
        if self.is_clock_running()
            && let Some(since) = self.unsaved_since
            && time >= since + SAVE_EVERY
        {
            self.unsaved_since = None;
            self.seats[0].request(Request::Save(time));
        }
    }

    /// Releases every key and, unless a server is timing the game, stops its clock and saves it.
    pub(crate) fn pause(&mut self, services: &mut Services) {
        self.release_keys(services);
        if self.is_timed_by_server() {
            if self.phase == GamePhase::Running {
                self.phase = GamePhase::Paused;
            }
        } else if self.is_busy() {
            self.phase = GamePhase::Paused;
            self.stop_clocks(services);
            for seat in &mut self.seats {
                seat.stage.rest();
            }
        }
    }

    pub(super) fn release_keys(&mut self, services: &Services) {
        let runs = self.is_clock_running();
        for seat in &mut self.seats {
            let releases = seat.keys.release_all();
            if runs {
                for release in releases {
                    seat.input(release, services);
                }
            }
        }
    }

    /// Stops every seat and tells the referee, whose reply has the replay to save.
    pub(super) fn stop_clocks(&mut self, services: &mut Services) {
        // The first seat stops last, as its record has every game in it.
        for id in (0..self.seats.len()).rev() {
            let seat = &mut self.seats[id];
            if seat.stop(services) {
                seat.request(Request::Pause(seat.time()));
                self.exchange(services);
            }
        }
        self.unsaved_since = None;
    }

    /// Carries requests, replies and bots' inputs until nobody has more to say.
    pub(super) fn settle(&mut self, services: &mut Services) {
        loop {
            self.exchange(services);
            let mut has_bot_moved = false;
            for seat in &mut self.seats {
                has_bot_moved |= seat.run_bot(services);
            }
            if !has_bot_moved {
                break;
            }
        }
        self.take_events(services);
        self.tend_battle(services.now.steady);

        // A solo game ends by itself. A match ends when the referee says so.
        if !self.is_match() && !self.is_over() && self.stage().visible().progress.is_over() {
            self.end(None, services);
        }
        let moves = self.moves();
        if let Some(hint) = self.hint.take_if(|hint| hint.moves != moves) {
            services.queue.push(Command::CancelBot(hint.request));
        }
        let name = self
            .authority
            .table()
            .and_then(|table| table.replay(0).id());
        let had_splits = !self.pace.best_splits().is_empty();
        let ghost = self.plan.ghost.as_deref();
        self.pace
            .update(&self.seats[0].stage, name, ghost, services);
        if !had_splits && !self.pace.best_splits().is_empty() {
            // After a reload, the run to compare with is read later than the result.
            self.run_figures = None;
        }
        self.ghost.run_to(self.seats[0].time(), services);
        self.update_run_figures();
        self.due = self.next_due(services.now.steady);
    }

    pub(super) fn update_run_figures(&mut self) {
        // An undo can take a game back from its end.
        if !self.is_over() || self.is_match() {
            self.run_figures = None;
        } else if self.run_figures.is_none()
            && let Some(replay) = &self.replay
        {
            let progress = self.stage().visible().progress;
            self.run_figures = RunFigures::of(replay, progress, self.pace.best_splits()).ok();
        }
    }

    fn exchange(&mut self, services: &mut Services) {
        while let Some(id) = self.seats.iter().position(|seat| !seat.requests.is_empty()) {
            for request in take(&mut self.seats[id].requests) {
                if matches!(request, Request::Input(..)) {
                    self.unsaved_since.get_or_insert(self.seats[0].time());
                }
                if id == 0 {
                    self.send_to_server(&request, services);
                }
                for delivery in self.authority.submit(id, &request) {
                    self.on_reply(delivery.seat, delivery.reply, services);
                }
            }
        }
    }

    fn take_events(&mut self, services: &mut Services) {
        let shown = self.shown_seats();
        for (id, seat) in self.seats.iter_mut().enumerate() {
            let events = take(&mut seat.events);
            for (_, event) in &events {
                // Of the board beside the first, only clears and pops make a sound.
                let is_feat = matches!(event, Event::Cleared(_) | Event::Popped(_));
                let is_heard = id == shown[0] || (is_feat && shown.contains(&id));
                if is_heard && let Some(cue) = Cue::of(event) {
                    services.queue.play(cue);
                }
            }
            if seat.player().is_here() && self.phase == GamePhase::Running {
                seat.alarms.follow(&seat.stage, &mut services.queue);
            }
            if let Some(exercise) = &mut self.exercise
                && let Some(after) = exercise.on_events(&events, &mut services.queue)
            {
                seat.stop(services);
                seat.stage = Stage::new(seat.stage.rules().clone(), after, Counts::default());
                self.phase = GamePhase::Over(Ending {
                    at: Some(services.now.steady),
                    verdict: None,
                });
            }
            if id == 0 && !events.is_empty() && !seat.stage.rules().game().is_real_time() {
                self.last_turn = events;
            }
        }
    }

    pub(crate) fn finish(&mut self, services: &mut Services) {
        if !self.is_over() {
            self.release_keys(services);
            self.end(None, services);
            self.settle(services);
        }
    }

    fn end(&mut self, verdict: Option<Verdict>, services: &mut Services) {
        self.phase = GamePhase::Over(Ending {
            at: Some(services.now.steady),
            verdict,
        });
        self.stop_clocks(services);
        if verdict == Some(Verdict::Won) {
            services.queue.play(Cue::Win);
        }
        if self.seats[0].is_ranked() {
            // Another tab or copy may have set the record that this game is about to be held to.
            services.library.refresh(&mut services.queue);
        }
    }

    fn next_due(&self, now: Millis) -> Option<Millis> {
        if let GamePhase::Countdown(end) = self.phase {
            return Some(end - Millis(beats_left(end, now).saturating_sub(1) * BEAT.0));
        }
        let first = &self.seats[0];
        let mut times = vec![
            self.unsaved_since
                .and_then(|since| first.on_host_clock(since + SAVE_EVERY)),
        ];
        if first.stage.rules().is_timed() && self.exercise.is_none() {
            times.push(first.next_multiple_of(CLOCK_CHECK));
        }
        for seat in &self.seats {
            times.push(seat.due(self.authority.has_server()));
            // Nothing in the game changes when a packet arrives, but its meter does.
            let arrival = seat.stage.next_arrival();
            times.push(arrival.and_then(|time| seat.on_host_clock(time)));
        }
        times.into_iter().flatten().min()
    }

    pub(super) fn on_reply(&mut self, id: SeatId, reply: Reply, services: &mut Services) {
        if matches!(reply, Reply::Down(_)) {
            self.credit_knockouts();
        }
        match reply {
            Reply::Decided(verdict) if id == 0 => {
                self.tend_battle(services.now.steady);
                self.end(Some(verdict), services);
            }
            Reply::Record(replay, progress) if id == 0 => self.save(replay, progress, services),
            Reply::Dealt(start) => self.reseat(id, &start, services),
            Reply::Denied(Denial::Full) => {
                services.queue.notify(Notice::Denied(Denial::Full));
                self.seats[id].keys.release_all();
                self.pause(services);
            }
            reply => {
                if let Some(seat) = self.seats.get_mut(id) {
                    seat.on_reply(reply, services);
                }
            }
        }
    }

    /// Takes up the game as it is after an undo or a redo.
    fn reseat(&mut self, id: SeatId, start: &GameStart, services: &mut Services) {
        let Some(old) = self.seats.get(id) else {
            return;
        };
        match Seat::new(start, old.player()) {
            Ok(mut seat) => {
                seat.start(services.now.steady, 0, services);
                seat.alarms = old.alarms;
                self.seats[id] = seat;
                self.phase = GamePhase::Running;
                self.last_turn.clear();
                self.pace = Pace::default();
                self.redo.from = self.moves();
                self.unsaved_since = Some(self.seats[0].time());
            }
            Err(error) => services.queue.notify(Notice::Unreadable(error)),
        }
    }

    fn save(&mut self, replay: Box<Replay>, progress: Progress, services: &mut Services) {
        self.replay = Some(Rc::new((*replay).clone()));
        if !matches!(self.plan.purpose, Purpose::Play) {
            return;
        }
        let has_friend_played = self.plan.players.contains(&Player::Right)
            && replay
                .opponent()
                .is_some_and(|friend| !friend.inputs().is_empty());
        let was_played = !replay.inputs().is_empty()
            || has_friend_played
            || replay.assists().any(|assist| assist == Assist::Undo);
        if !was_played {
            return self.stash(services);
        }
        let Some(name) = replay.id() else { return };
        let verdict = match self.phase {
            GamePhase::Over(ending) => ending.verdict,
            _ => None,
        };
        let entry = Entry::new(
            name,
            &replay,
            progress,
            verdict,
            services.library.next_saved_ms(services.now.unix_seconds),
        )
        .placed(self.placing());
        services.loader.evict(name);
        services.library.put(entry.clone());
        services.queue.write(Write::Replay(entry, replay));
    }

    /// Keeps a game that is not yet in the library, so that a reload comes back to it.
    pub(super) fn stash(&self, services: &mut Services) {
        if matches!(self.plan.purpose, Purpose::Play)
            && let Some(replay) = &self.replay
            && let Some(name) = replay.id()
        {
            services.queue.push(Command::StashReplay(
                name.into(),
                Box::new((**replay).clone()),
            ));
        }
    }

    pub(crate) fn on_bot_answer(
        &mut self,
        request: RequestId,
        answer: &Result<Vec<Line>, BotFailure>,
        services: &mut Services,
    ) {
        for seat in &mut self.seats {
            seat.on_bot_answer(request, answer, services);
        }
        if let Some(hint) = self.hint.as_mut().filter(|hint| hint.request == request) {
            let stage = &self.seats[0].stage;
            let is_reachable = |line: &&Line| {
                line.moves[0]
                    .inputs(stage.rules(), stage.visible())
                    .is_some()
            };
            match answer {
                Ok(lines) if lines.is_empty() && stage.rules().has_goal() => {
                    services.queue.notify(Notice::GoalLost);
                }
                Ok(lines) => {
                    if let Some(line) = lines.iter().find(is_reachable) {
                        hint.choice = Some(line.moves[0].clone());
                        let purpose =
                            review::Purpose::of(stage.rules(), stage.visible(), &line.moves);
                        services.queue.notices.extend(purpose.map(Notice::Hint));
                    }
                }
                Err(failure) => services.queue.notify(Notice::BotFailed(failure.clone())),
            }
        }
        self.settle(services);
    }

    pub(crate) fn on_judgement(
        &mut self,
        request: RequestId,
        answer: Result<&Judgement, &BotFailure>,
        services: &mut Services,
    ) {
        if let Some(exercise) = &mut self.exercise {
            exercise.on_answer(request, answer, &mut services.queue);
        }
    }
}
