//! Those who follow a tournament: their coming and going, and what they ask for.

use tilefall_protocol::TournamentStatus;
use tilefall_protocol::v2::ToServer;

use super::{Follower, TournamentHall};
use crate::clock::Now;
use crate::error::ServerError;
use crate::play::place::{Effects, Entrance, Holder, Visitor, VisitorId};
use crate::tournament::EntrantId;

const MAX_FOLLOWERS: u32 = 1000;

impl TournamentHall {
    pub(super) fn enter(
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
            self.jobs.look_up(from, None, game_id, effects);
        }
        Ok(())
    }

    pub(super) fn stop_showing(&mut self, visitor: VisitorId) {
        for bout in &mut self.bouts {
            bout.live.dismiss(visitor);
        }
    }

    /// A visitor is shown one match at a time.
    pub(super) fn show(
        &mut self,
        bout: usize,
        visitor: VisitorId,
        now: Now,
        effects: &mut Effects,
    ) {
        self.stop_showing(visitor);
        self.bouts[bout].live.greet(visitor, now, effects);
    }

    pub(super) fn on_gone(&mut self, visitor: VisitorId) {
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
            ToServer::Ready { .. } => return Err(ServerError::NoSeat),
            _ => return Err(ServerError::UnknownRequest),
        }
        Ok(())
    }

    pub(super) fn on_request(
        &mut self,
        from: VisitorId,
        request: &ToServer,
        now: Now,
        effects: &mut Effects,
    ) {
        let result = match request {
            ToServer::Spectate { game_id } => self.spectate(from, game_id.as_deref(), now, effects),
            // A match of two has one target.
            ToServer::Aim { .. } => Ok(()),
            _ => {
                let before = self.tournament.clone();
                let result = self.change(from, request, now);
                // A repeat is not answered before the first is stored.
                if result.is_ok() && (self.tournament != before || !self.jobs.is_idle()) {
                    return self.save(Some(from), now, effects);
                }
                result
            }
        };
        effects.answer(from, result);
    }
}
