//! The place of a tournament: those who follow it, and its matches.

mod pairing;

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};
use tilefall_protocol::TournamentStatus;
use tilefall_protocol::v2::{ToClient, ToServer};
use tilefall_referee::Referee;
use tilefall_rules::{Handling, Millis};

use super::ledger::Ledger;
use super::live_match::{Match, MatchHandover};
use super::place::{
    Effect, Effects, Entrance, Event, HANDOVER_LIFETIME, Holder, Job, Place, ToPlace, Visitor,
    VisitorId,
};
use crate::clock::Now;
use crate::error::ServerError;
use crate::store::{Player, TournamentRow};
use crate::tournament::{EntrantId, Game, Tournament};

/// A match that has ended stays this long, for a player who has missed its end.
const ENDED_STAYS: Millis = Millis(60_000);
/// A client is sent this many of the latest results.
const SHOWN_GAMES: usize = 20;
const MAX_FOLLOWERS: u32 = 1000;

/// Someone with a name who follows the tournament.
struct Follower {
    player: Player,
    holder: Holder,
    handling: Handling,
    rating: u32,
}

struct Bout {
    players: [EntrantId; 2],
    live: Match,
    ended_at: Option<Millis>,
}

pub(crate) struct TournamentHall {
    tournament: Tournament,
    referee: Referee,
    /// By their player's id.
    followers: BTreeMap<String, Follower>,
    /// Those who follow it without a name.
    onlookers: Vec<VisitorId>,
    bouts: Vec<Bout>,
    /// Since when each open tie of a knockout has waited for its next match.
    waiting_since: BTreeMap<[EntrantId; 2], Millis>,
    /// The status that the followers were last sent, unless they have yet to be sent a change.
    announced: Option<TournamentStatus>,
    ledger: Ledger,
}

#[derive(Serialize, Deserialize)]
struct Handover {
    at: Millis,
    bouts: Vec<BoutHandover>,
}

#[derive(Serialize, Deserialize)]
struct BoutHandover {
    players: [EntrantId; 2],
    live: MatchHandover,
}

impl TournamentHall {
    pub(crate) fn new(tournament: Tournament, entropy: [u8; 32]) -> Self {
        Self {
            tournament,
            referee: Referee::new(entropy),
            followers: BTreeMap::new(),
            onlookers: Vec::new(),
            bouts: Vec::new(),
            waiting_since: BTreeMap::new(),
            announced: None,
            ledger: Ledger::default(),
        }
    }

    /// Goes on with the matches that [`Place::hand_over`] has left.
    pub(crate) fn take_over(&mut self, state: &str, now: Now) -> anyhow::Result<()> {
        let handover: Handover = serde_json::from_str(state)?;
        if now.steady <= handover.at + HANDOVER_LIFETIME {
            for BoutHandover { players, live } in handover.bouts {
                self.bouts.push(Bout {
                    players,
                    live: Match::take_over(live, now)?,
                    ended_at: None,
                });
            }
        }
        Ok(())
    }

    fn in_play(&self) -> impl Iterator<Item = &Bout> {
        self.bouts.iter().filter(|bout| bout.ended_at.is_none())
    }

    fn follower_at(&self, visitor: VisitorId) -> Option<&Follower> {
        let mut followers = self.followers.values();
        followers.find(|follower| follower.holder.visitor == Some(visitor))
    }

    fn state(&self, now: Now) -> ToClient {
        let mut tournament = self.tournament.view(SHOWN_GAMES, now.unix_seconds());
        for bout in self.in_play() {
            let game = Game {
                players: bout.players,
                winner: None,
                replay: Some(bout.live.id().into()),
            };
            tournament.playing.extend(self.tournament.game_view(&game));
        }
        // A match that began in time still counts.
        if !tournament.playing.is_empty() {
            tournament.summary.status = TournamentStatus::Running;
        }
        let tournament = tournament.into();
        ToClient::Tournament { tournament }
    }

    /// The followers hear of a change at the next tick. Whoever asked for it is answered once it is stored.
    fn save(&mut self, asker: Option<VisitorId>, now: Now, effects: &mut Effects) {
        self.announced = None;
        effects.send(asker, self.state(now));
        let row = TournamentRow::of(&self.tournament);
        self.ledger.save(Job::SaveTournament(row), asker, effects);
    }

    fn enter(
        &mut self,
        from: VisitorId,
        visitor: &Visitor,
        entrance: Entrance,
        now: Now,
        effects: &mut Effects,
    ) -> Result<(), ServerError> {
        let Entrance::Follow {
            game_id,
            handling,
            ratings,
        } = entrance
        else {
            return Err(ServerError::UnknownRequest);
        };
        let player = visitor.player.as_ref();
        let is_entrant = player.is_some_and(|player| self.tournament.entrant_of(player).is_some());
        if !is_entrant && self.followers.len() + self.onlookers.len() >= MAX_FOLLOWERS as usize {
            return Err(ServerError::TooManyWatchers {
                limit: MAX_FOLLOWERS,
            });
        }
        self.onlookers.retain(|&onlooker| onlooker != from);
        if let Some(player) = player {
            let rating = ratings.get(&self.tournament.plan.game);
            let follower = self
                .followers
                .entry(player.id.clone())
                .or_insert_with(|| Follower {
                    player: player.clone(),
                    holder: Holder::default(),
                    handling,
                    rating: rating.map_or(0, |rating| rating.rating),
                });
            follower.holder.check_claim(from, visitor)?;
            follower
                .holder
                .pass_to(from, visitor, ServerError::TakenOver, effects);
            follower.handling = handling;
            for bout in &mut self.bouts {
                bout.live.on_return(player, from, now);
            }
        } else {
            self.onlookers.push(from);
        }
        effects.send(from, self.state(now));

        let played = self
            .bouts
            .iter()
            .position(|bout| bout.live.is_played_by(from));
        let asked = self
            .bouts
            .iter()
            .position(|bout| Some(bout.live.id()) == game_id.as_deref());
        if let Some(index) = played.or(asked) {
            self.show(index, from, now, effects);
        } else if let Some(game_id) = game_id {
            self.ledger.look_up(from, None, game_id, effects);
        }
        Ok(())
    }

    fn stop_showing(&mut self, visitor: VisitorId) {
        for bout in &mut self.bouts {
            bout.live.dismiss(visitor);
        }
    }

    /// A visitor is shown one match at a time.
    fn show(&mut self, bout: usize, visitor: VisitorId, now: Now, effects: &mut Effects) {
        self.stop_showing(visitor);
        self.bouts[bout].live.greet(visitor, now, effects);
    }

    fn on_gone(&mut self, visitor: VisitorId) {
        self.followers
            .retain(|_, follower| follower.holder.visitor != Some(visitor));
        self.onlookers.retain(|&onlooker| onlooker != visitor);
        self.stop_showing(visitor);
    }

    fn spectate(
        &mut self,
        from: VisitorId,
        game_id: Option<&str>,
        now: Now,
        effects: &mut Effects,
    ) -> Result<(), ServerError> {
        if self.bouts.iter().any(|bout| bout.live.is_played_by(from)) {
            return Err(ServerError::MatchInPlay);
        }
        let Some(game_id) = game_id else {
            self.stop_showing(from);
            return Ok(());
        };
        let index = self.bouts.iter().position(|bout| bout.live.id() == game_id);
        self.show(index.ok_or(ServerError::GameLost)?, from, now, effects);
        Ok(())
    }

    /// Carries out a request that changes the tournament.
    fn change(&mut self, from: VisitorId, request: &ToServer, now: Now) -> Result<(), ServerError> {
        let follower = self.follower_at(from).ok_or(ServerError::NotSignedIn)?;
        let player = follower.player.clone();
        let rating = follower.rating;
        let seconds = now.unix_seconds();
        match request {
            ToServer::Enrol { plays: true } => {
                let playing: Vec<EntrantId> =
                    self.in_play().flat_map(|bout| bout.players).collect();
                self.tournament
                    .enter(&player, rating, seconds, |id| playing.contains(&id))?;
            }
            ToServer::Enrol { plays: false } => self.tournament.withdraw(&player, seconds),
            ToServer::Start if player.id != self.tournament.host.id => {
                return Err(ServerError::NotHost);
            }
            ToServer::Start => {
                if self.tournament.status(seconds) == TournamentStatus::Waiting {
                    self.tournament.start_at(seconds);
                }
            }
            _ => return Err(ServerError::NoSeat),
        }
        Ok(())
    }

    fn on_request(&mut self, from: VisitorId, request: &ToServer, now: Now, effects: &mut Effects) {
        let result = match request {
            ToServer::Spectate { game_id } => self.spectate(from, game_id.as_deref(), now, effects),
            // A match of two has one target.
            ToServer::Aim { .. } => Ok(()),
            _ => match self.change(from, request, now) {
                Ok(()) => return self.save(Some(from), now, effects),
                refused => refused,
            },
        };
        effects.answer(from, result);
    }

    /// Acts on a match in play. If that ends it, it is stored together with the new standings.
    fn in_bout(
        &mut self,
        index: usize,
        now: Now,
        effects: &mut Effects,
        act: impl FnOnce(&mut Match, &mut Effects),
    ) {
        let bout = &mut self.bouts[index];
        if bout.ended_at.is_some() {
            return;
        }
        act(&mut bout.live, effects);
        let Some(mut result) = bout.live.result(self.tournament.plan.is_rated, now) else {
            return;
        };
        bout.ended_at = Some(now.steady);
        let mut game = Game {
            players: bout.players,
            winner: None,
            replay: Some(bout.live.id().into()),
        };
        for (seat, id) in bout.players.into_iter().enumerate() {
            if bout.live.has_won(seat) {
                game.winner = Some(id);
            } else if !bout.live.has_moved(seat) {
                // They have left their screen, and would give away points for the rest of the evening.
                self.tournament.entrants[id].is_paused = true;
            }
        }
        self.waiting_since.remove(&game.players);
        self.tournament.add_game(game, now.unix_seconds());
        self.announced = None;
        result.tournament = Some(TournamentRow::of(&self.tournament));
        self.ledger.record(result, effects);
    }

    /// Acts on the match in play that a visitor has a seat in.
    fn in_bout_of(
        &mut self,
        visitor: VisitorId,
        now: Now,
        effects: &mut Effects,
        act: impl FnOnce(&mut Match, usize, &mut Effects),
    ) {
        for (index, bout) in self.bouts.iter().enumerate() {
            if bout.ended_at.is_none()
                && let Some(seat) = bout.live.seat_of(visitor)
            {
                return self.in_bout(index, now, effects, |live, effects| {
                    act(live, seat, effects);
                });
            }
        }
    }

    fn tick(&mut self, now: Now, effects: &mut Effects) {
        for index in 0..self.bouts.len() {
            self.in_bout(index, now, effects, |live, effects| live.tick(now, effects));
        }
        self.bouts
            .retain(|bout| bout.ended_at.is_none_or(|at| now.steady < at + ENDED_STAYS));
        let status = self.tournament.status(now.unix_seconds());
        if status == TournamentStatus::Running {
            self.pair(now, effects);
        }
        if self.announced.replace(status) != Some(status) {
            effects.broadcast(self.state(now));
        }
    }
}

impl Place for TournamentHall {
    fn handle(&mut self, now: Now, event: Event, effects: &mut Effects) {
        match event {
            Event::Message(from, ToPlace::Play(play)) => {
                self.in_bout_of(from, now, effects, |live, seat, effects| {
                    live.play(seat, play, now, effects);
                });
            }
            Event::Message(from, ToPlace::Enter(visitor, entrance)) => {
                let result = self.enter(from, &visitor, *entrance, now, effects);
                effects.answer(from, result);
            }
            Event::Message(from, ToPlace::Request(request)) => {
                self.on_request(from, &request, now, effects);
            }
            Event::Message(from, ToPlace::Leave) => {
                self.in_bout_of(from, now, effects, Match::on_leave);
                self.on_gone(from);
                effects.answer(from, Ok(()));
                effects.push(Effect::Release(from));
            }
            Event::Gone(from) => self.on_gone(from),
            Event::Stored(result) => {
                if let Some(stored) = self.ledger.on_stored(result, effects)
                    && let Some(bout) = self
                        .bouts
                        .iter_mut()
                        .find(|bout| bout.live.id() == stored.game_id)
                {
                    bout.live.mark_stored(stored);
                }
            }
            Event::Tick => self.tick(now, effects),
            Event::Pulse | Event::BotAnswer(_) => {}
        }
    }

    fn is_playing(&self) -> bool {
        self.in_play().next().is_some()
    }

    fn is_finished(&self, _: Now) -> bool {
        self.followers.is_empty() && self.onlookers.is_empty() && !self.is_playing()
    }

    fn hand_over(&self, now: Now) -> Option<String> {
        let bout_handover = |bout: &Bout| BoutHandover {
            players: bout.players,
            live: bout.live.hand_over(),
        };
        let handover = Handover {
            at: now.steady,
            bouts: self.in_play().map(bout_handover).collect(),
        };
        Some(serde_json::to_string(&handover).expect("matches are plain values"))
    }
}
