//! Ranked games. The server deals each one, and runs it from its inputs as they come.

use tilefall_referee::online::{LeaderboardId, ToClient};
use tilefall_referee::{Delivery, Denial, GameRequest, Reply, Table};
use tilefall_rules::{Handling, Input, Millis, Replay, Setup};

use super::clock::Clock;
use super::session::Place;
use super::{Hub, MOST_INPUTS, SessionId, request};
use crate::boards::Ladder;
use crate::clerk::{Entrant, Job};
use crate::database::Stored;
use crate::refusal::Refusal;
use crate::unix_seconds;

pub(super) struct Solo {
    player: String,
    ladder: Ladder,
    table: Table,
    /// A game of turns has none, and waits in the database instead.
    clock: Option<Clock>,
    is_saved: bool,
}

impl Solo {
    fn waiting(&mut self) -> Option<Job> {
        let is_due = self.clock.is_none() && !std::mem::replace(&mut self.is_saved, true);
        let replay = (is_due && !self.table.is_over()).then(|| self.table.replay(0).clone().into());
        is_due.then(|| Job::Wait(self.player.clone(), self.ladder.key.clone(), replay))
    }
}

impl Hub {
    /// A player has one ranked game at a time. Two views of one game of Lines would show its future.
    pub(super) fn enter(
        &mut self,
        id: SessionId,
        board: &LeaderboardId,
        handling: Handling,
    ) -> Result<(), Refusal> {
        let (player, ladder) = (self.player(id)?, Ladder::find(board)?);
        if !ladder.is_open() {
            return Err(Refusal::new(409, "only today's daily game can be played"));
        }
        if !self.beginning.insert(player.id.clone()) {
            return Err(Refusal::new(409, "a game of yours is already being dealt"));
        }
        self.leave(id);
        if let Some(&other) = self.soloists.get(&player.id) {
            self.void(other, "you have begun another game elsewhere");
        }
        self.give(Job::Begin(Entrant {
            session: id,
            player,
            ladder,
            handling,
        }));
        Ok(())
    }

    fn deal(&mut self, entrant: &Entrant, waiting: Option<String>) -> Result<Table, String> {
        let Entrant {
            player,
            ladder,
            handling,
            ..
        } = entrant;
        let replay = match waiting {
            Some(text) => Replay::from_json(&text).map_err(|error| error.to_string())?,
            None => {
                let order = GameRequest {
                    handling: *handling,
                    player: Some(player.name.clone()),
                    ..GameRequest::new(ladder.rules.clone())
                };
                let replay = self
                    .referee
                    .deal(vec![order], unix_seconds())
                    .map_err(|denial| denial.to_string())?
                    .remove(0);
                // The day's seed is the server's choice, and so no help to the player.
                let seed = ladder
                    .seed(&self.daily_secret)
                    .unwrap_or_else(|| replay.setup().seed().into());
                let seeded =
                    Replay::new(Setup::new(ladder.rules.clone(), seed).with_handling(*handling));
                let labelled = seeded.labelled(
                    replay.id().map(Into::into),
                    replay.started_at().map(Into::into),
                );
                labelled
                    .played_by(&player.name)
                    .map_err(|error| error.to_string())?
            }
        };
        Table::new(vec![replay]).map_err(|denial| denial.to_string())
    }

    /// Takes the clerk's answer to [`enter`](Self::enter).
    pub(crate) fn begin(&mut self, entrant: Entrant, waiting: Result<Option<String>, Refusal>) {
        let (id, now) = (entrant.session, self.now());
        self.beginning.remove(&entrant.player.id);
        let table = match waiting
            .map_err(|refusal| refusal.1)
            .and_then(|waiting| self.deal(&entrant, waiting))
        {
            Ok(table) => table,
            Err(why) => return self.tell(id, &ToClient::Error(why)),
        };
        self.leave(id);
        self.tell(id, &ToClient::Game(table.dealt(0)));
        let Entrant { player, ladder, .. } = entrant;
        let clock = ladder.rules.game().is_real_time().then(|| Clock::new(now));
        let solo = Solo {
            player: player.id.clone(),
            ladder,
            table,
            clock,
            is_saved: false,
        };
        match self.sessions.get_mut(&id) {
            Some(session) => {
                session.place = Place::Solo(solo.into());
                self.soloists.insert(player.id, id);
            }
            None => self.put_away(solo),
        }
    }

    pub(super) fn put_away(&mut self, mut solo: Solo) {
        self.soloists.remove(&solo.player);
        solo.waiting().into_iter().for_each(|job| self.give(job));
    }

    fn void(&mut self, id: SessionId, why: &str) {
        self.leave(id);
        self.tell(id, &ToClient::Voided(why.into()));
    }

    pub(super) fn play_alone(&mut self, id: SessionId, at: Millis, input: Option<Input>) {
        let now = self.now();
        let Some(Place::Solo(solo)) = self.sessions.get_mut(&id).map(|session| &mut session.place)
        else {
            return;
        };
        if let Some(Err(why)) = solo.clock.as_mut().map(|clock| clock.check(at, now)) {
            return self.void(id, why);
        }
        let is_full = solo.table.replay(0).inputs().len() >= MOST_INPUTS;
        let replies = solo.table.handle(
            0,
            &request(at, if is_full { Some(Input::Resign) } else { input }),
        );
        solo.is_saved &= input.is_none();
        let (is_late, has_copy) = (
            solo.clock.as_ref().is_some_and(Clock::is_late),
            solo.clock.is_some(),
        );
        let (player, ladder) = if replies.is_empty() {
            return;
        } else {
            (solo.player.clone(), solo.ladder.clone())
        };
        for Delivery { reply, .. } in replies {
            match reply {
                Reply::Record(..) if is_late => {
                    self.void(id, "the game's end came too late to be timed")
                }
                Reply::Record(..) if !ladder.is_open() => {
                    self.void(id, "the day ended before the game did")
                }
                Reply::Record(replay, progress) => {
                    let stored = Stored {
                        id: replay.id().unwrap_or_default().into(),
                        player: player.clone(),
                        opponent: None,
                        opens_at: ladder.closes_at.unwrap_or(0),
                        body: replay.to_json(),
                        entry: ladder
                            .standing(progress)
                            .map(|standing| (ladder.key.clone(), standing, progress)),
                    };
                    self.results += 1;
                    self.give(Job::Keep(stored.into(), vec![id]));
                    self.leave(id);
                    // A replay has the seed in it, and others have yet to play the day's.
                    if !has_copy && ladder.closes_at.is_none() {
                        self.tell(id, &ToClient::Game(Reply::Record(replay, progress)));
                    }
                }
                Reply::Denied(denial) if has_copy || denial == Denial::Full => {
                    self.void(id, &denial.to_string())
                }
                reply => self.tell(id, &ToClient::Game(reply)),
            }
        }
    }

    pub(super) fn sweep_solos(&mut self, now: Millis) {
        for id in Vec::from_iter(self.soloists.values().copied()) {
            let Some(Place::Solo(solo)) =
                self.sessions.get_mut(&id).map(|session| &mut session.place)
            else {
                continue;
            };
            if solo
                .clock
                .as_ref()
                .is_some_and(|clock| clock.is_silent(now))
            {
                self.void(id, "nothing was heard of the game for 30 s");
            } else if let Some(job) = solo.waiting() {
                self.give(job);
            }
        }
    }
}
