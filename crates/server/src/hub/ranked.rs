//! Ranked games. The server deals each one, and runs it from its inputs as they come.

use tilefall_referee::online::{LeaderboardId, ToClient};
use tilefall_referee::{Denial, GameRequest, Reply, SeatId, Table};
use tilefall_rules::{Handling, Millis, Progress, Replay, Setup};

use super::clock::{ClockCheck, ClockError};
use super::session::Place;
use super::{Hub, MAX_INPUTS, Play, SessionId};
use crate::database::{NewEntry, NewReplay};
use crate::error::ServerError;
use crate::leaderboards::{Day, Leaderboard};
use crate::unix_seconds;
use crate::writer::{Entrant, Job, SuspendedGame};

/// A ranked game's table has only this seat.
const SEAT: SeatId = 0;

/// Why a game is no longer being judged.
#[derive(Debug, thiserror::Error)]
enum VoidReason {
    #[error(transparent)]
    Clock(#[from] ClockError),
    #[error("you have begun another game elsewhere")]
    PlayingElsewhere,
    #[error("the game's end came too late to be timed")]
    EndedLate,
    #[error("the day ended before the game did")]
    DayEnded,
    #[error("nothing was heard of the game for 30 s")]
    Silent,
    #[error("{0}")]
    Denied(Denial),
}

enum Pace {
    /// The client runs its own copy of the game, whose clock must keep up with the server's.
    RealTime(ClockCheck),
    /// The client has no copy and no seed. The game is saved as it goes, so that it can be resumed.
    Turns { is_saved: bool },
}

pub(super) struct RankedGame {
    player_id: String,
    leaderboard: Leaderboard,
    table: Table,
    pace: Pace,
}

impl RankedGame {
    fn clock(&self) -> Option<&ClockCheck> {
        match &self.pace {
            Pace::RealTime(clock) => Some(clock),
            Pace::Turns { .. } => None,
        }
    }

    fn is_real_time(&self) -> bool {
        self.clock().is_some()
    }

    /// The job that brings the database up to date with a game of turns, if it has changed.
    fn take_save_job(&mut self) -> Option<Job> {
        let Pace::Turns { is_saved: false } = self.pace else {
            return None;
        };
        self.pace = Pace::Turns { is_saved: true };
        let player = self.player_id.clone();
        let leaderboard = self.leaderboard.key.clone();
        if self.table.is_over() {
            return Some(Job::SpendAttempt {
                player,
                leaderboard,
            });
        }
        Some(Job::SuspendAttempt {
            player,
            leaderboard,
            replay: Box::new(self.table.replay(SEAT).clone()),
        })
    }

    fn play(&mut self, mut play: Play, now: Millis) -> Result<Vec<Reply>, VoidReason> {
        match &mut self.pace {
            Pace::RealTime(clock) => clock.check(play.at, now)?,
            Pace::Turns { is_saved } if play.input.is_some() => *is_saved = false,
            Pace::Turns { .. } => {}
        }
        // A game that fills its replay ends there, and counts with the score that it has.
        if self.table.replay(SEAT).inputs().len() >= MAX_INPUTS {
            play = Play::resign(play.at);
        }
        let deliveries = self.table.handle(SEAT, &play.to_request());
        Ok(deliveries
            .into_iter()
            .map(|delivery| delivery.reply)
            .collect())
    }

    /// What to store of the game now that it has ended, if it counts.
    fn result(&self, replay: &Replay, progress: Progress) -> Result<NewReplay, VoidReason> {
        if self.clock().is_some_and(ClockCheck::is_late) {
            return Err(VoidReason::EndedLate);
        }
        if !self.leaderboard.is_open() {
            return Err(VoidReason::DayEnded);
        }
        let entry = self
            .leaderboard
            .standing(progress)
            .map(|standing| NewEntry {
                leaderboard: self.leaderboard.key.clone(),
                standing,
                progress,
            });
        Ok(NewReplay {
            id: replay
                .id()
                .expect("the referee gives each game an id")
                .into(),
            player: self.player_id.clone(),
            opponent: None,
            opens_at: self.leaderboard.day.map_or(0, Day::end),
            body: replay.to_json(),
            entry,
        })
    }
}

impl Hub {
    fn ranked_game(&mut self, id: SessionId) -> Option<&mut RankedGame> {
        match &mut self.sessions.get_mut(&id)?.place {
            Place::Ranked(game) => Some(game),
            Place::Lobby | Place::Room(_) => None,
        }
    }

    pub(super) fn sessions_in_ranked_games(&self) -> Vec<SessionId> {
        self.ranked_sessions.values().copied().collect()
    }

    /// Asks the database writer whether a player may play. It answers by [`Self::begin_ranked`].
    pub(super) fn enter_ranked(
        &mut self,
        id: SessionId,
        leaderboard: &LeaderboardId,
        handling: Handling,
    ) -> Result<(), ServerError> {
        let player = self.player(id)?;
        let leaderboard = Leaderboard::find(leaderboard)?;
        if !leaderboard.is_open() {
            return Err(ServerError::DailyNotToday);
        }
        if !self.awaiting_deal.insert(player.id.clone()) {
            return Err(ServerError::AlreadyDealing);
        }
        self.leave(id);
        // A player has one ranked game at a time: a second view of a game of Lines would let them
        // try a move and see its future.
        if let Some(&other_session) = self.ranked_sessions.get(&player.id) {
            self.void(other_session, &VoidReason::PlayingElsewhere);
        }
        self.queue_job(Job::BeginAttempt(Entrant {
            session: id,
            player,
            leaderboard,
            handling,
        }));
        Ok(())
    }

    fn deal_ranked(&mut self, entrant: &Entrant) -> Result<Replay, ServerError> {
        let rules = &entrant.leaderboard.rules;
        let request = GameRequest {
            handling: entrant.handling,
            player: Some(entrant.player.name.clone()),
            ..GameRequest::new(rules.clone())
        };
        let mut replays = self
            .referee
            .deal(vec![request], unix_seconds())
            .map_err(ServerError::Denied)?;
        let dealt = replays.remove(SEAT);
        // The referee marks a seed in a request as an assist. The day's seed is the server's choice
        // and no help to the player, so it is put in afterwards.
        let daily_seed = entrant.leaderboard.daily_seed(&self.daily_secret);
        let seed = daily_seed.unwrap_or_else(|| dealt.setup().seed().into());
        let setup = Setup::new(rules.clone(), seed).with_handling(entrant.handling);
        let id = dealt.id().map(Into::into);
        let started_at = dealt.started_at().map(Into::into);
        Replay::new(setup)
            .labelled(id, started_at)
            .played_by(&entrant.player.name)
            .map_err(ServerError::BadReplay)
    }

    fn ranked_table(
        &mut self,
        entrant: &Entrant,
        suspended: Option<SuspendedGame>,
    ) -> Result<Table, ServerError> {
        let replay = match suspended {
            Some(game) => Replay::from_json(&game.replay_json).map_err(ServerError::BadReplay)?,
            None => self.deal_ranked(entrant)?,
        };
        Table::new(vec![replay]).map_err(ServerError::Denied)
    }

    /// Takes the database writer's answer to [`Self::enter_ranked`], and starts the game.
    pub(crate) fn begin_ranked(
        &mut self,
        entrant: Entrant,
        answer: Result<Option<SuspendedGame>, ServerError>,
    ) {
        let id = entrant.session;
        let now = self.now();
        self.awaiting_deal.remove(&entrant.player.id);
        let table = match answer.and_then(|suspended| self.ranked_table(&entrant, suspended)) {
            Ok(table) => table,
            Err(error) => return self.notify(id, &error.into()),
        };
        self.leave(id);
        self.notify(id, &ToClient::Game(table.dealt(SEAT)));
        let pace = if entrant.leaderboard.rules.game().is_real_time() {
            Pace::RealTime(ClockCheck::new(now))
        } else {
            Pace::Turns { is_saved: false }
        };
        let game = RankedGame {
            player_id: entrant.player.id,
            leaderboard: entrant.leaderboard,
            table,
            pace,
        };
        match self.sessions.get_mut(&id) {
            Some(session) => {
                self.ranked_sessions.insert(game.player_id.clone(), id);
                session.place = Place::Ranked(Box::new(game));
            }
            // The session ended while the database was at work.
            None => self.close_ranked(game),
        }
    }

    /// Lets go of a game that its session has left. A game of turns is saved first.
    pub(super) fn close_ranked(&mut self, mut game: RankedGame) {
        self.ranked_sessions.remove(&game.player_id);
        if let Some(job) = game.take_save_job() {
            self.queue_job(job);
        }
    }

    fn void(&mut self, id: SessionId, reason: &VoidReason) {
        self.leave(id);
        self.notify(id, &ToClient::Voided(reason.to_string()));
    }

    pub(super) fn play_ranked(&mut self, id: SessionId, play: Play) {
        let now = self.now();
        let Some(game) = self.ranked_game(id) else {
            return;
        };
        let is_real_time = game.is_real_time();
        let replies = match game.play(play, now) {
            Ok(replies) => replies,
            Err(reason) => return self.void(id, &reason),
        };
        for reply in replies {
            match reply {
                Reply::Record(replay, progress) => self.finish_ranked(id, replay, progress),
                // A client with its own copy never sends an illegal input by mistake. One without
                // a copy may, and can then try another.
                Reply::Denied(denial) if is_real_time || denial == Denial::Full => {
                    self.void(id, &VoidReason::Denied(denial));
                }
                reply => self.notify(id, &ToClient::Game(reply)),
            }
        }
    }

    fn finish_ranked(&mut self, id: SessionId, replay: Box<Replay>, progress: Progress) {
        let Some(game) = self.ranked_game(id) else {
            return;
        };
        let result = match game.result(&replay, progress) {
            Ok(result) => result,
            Err(reason) => return self.void(id, &reason),
        };
        // A client with no copy of its game needs the replay in order to save it. But a replay has
        // the seed in it, and others have yet to play the day's.
        let gets_replay = !game.is_real_time() && !game.leaderboard.is_daily();
        self.results_total += 1;
        self.queue_job(Job::StoreResult {
            replay: Box::new(result),
            sessions: vec![id],
        });
        self.leave(id);
        if gets_replay {
            self.notify(id, &ToClient::Game(Reply::Record(replay, progress)));
        }
    }

    pub(super) fn sweep_ranked(&mut self, now: Millis) {
        for id in self.sessions_in_ranked_games() {
            let Some(game) = self.ranked_game(id) else {
                continue;
            };
            if game.clock().is_some_and(|clock| clock.is_silent(now)) {
                self.void(id, &VoidReason::Silent);
            } else if let Some(job) = game.take_save_job() {
                self.queue_job(job);
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use tilefall_rules::{GameKind, Input, Turn};

    use super::*;

    #[test]
    fn a_game_ends_after_80_000_inputs_with_a_replay_that_the_server_can_keep() {
        let id = LeaderboardId {
            game: GameKind::Blocks,
            mode: "marathon".into(),
        };
        let leaderboard = Leaderboard::find(&id).unwrap();
        let replay = Replay::new(Setup::new(leaderboard.rules.clone(), "seed"));
        let mut game = RankedGame {
            player_id: "player".into(),
            leaderboard,
            table: Table::new(vec![replay]).unwrap(),
            pace: Pace::RealTime(ClockCheck::new(Millis::ZERO)),
        };
        let turn = Play {
            at: Millis::ZERO,
            input: Some(Input::Turn(Turn::Clockwise)),
        };
        for _ in 0..80_000 {
            assert_eq!(game.play(turn, Millis::ZERO).unwrap(), []);
        }
        let replies = game.play(turn, Millis::ZERO).unwrap();
        let [Reply::Record(replay, _)] = &replies[..] else {
            panic!("the game went on: {replies:?}");
        };
        assert!(replay.to_json().len() <= tilefall_referee::online::REPLAY_BYTES);
    }
}
