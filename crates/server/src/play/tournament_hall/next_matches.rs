//! Which matches of a tournament begin now.

use std::cmp::Reverse;

use tilefall_protocol::TournamentKind;
use tilefall_referee::GameRequest;
use tilefall_rules::Millis;
use tilefall_rules::battle::Terms;

use super::{Bout, Follower, TournamentHall};
use crate::clock::Now;
use crate::error::ServerError;
use crate::play::live_match::{Contender, Match, Who};
use crate::play::place::Effects;
use crate::tournament::{EntrantId, TournamentResult};

/// A player has this long to look at a result before their next match.
const BREATHER: Millis = Millis(6000);
/// In an arena, two who have just met meet again only if nobody else has come free in this time.
const REMATCH_AFTER: Millis = Millis(20_000);
/// In a knockout, a player who keeps their opponent waiting this long has lost the tie.
const NO_SHOW_AFTER: Millis = Millis(90_000);

impl TournamentHall {
    /// The entrant's connection, if they are there and want to play.
    fn willing(&self, id: EntrantId) -> Option<&Follower> {
        let entrant = &self.tournament.entrants[id];
        if entrant.is_paused {
            return None;
        }
        self.followers.get(&entrant.player.id)
    }

    /// Whether an entrant has been in no match for so long.
    fn has_rested(&self, id: EntrantId, rest: Millis, now: Now) -> bool {
        let mut theirs = self.bouts.iter().filter(|bout| bout.players.contains(&id));
        theirs.all(|bout| bout.ended_at.is_some_and(|at| now.steady >= at + rest))
    }

    fn is_free(&self, id: EntrantId, now: Now) -> bool {
        self.willing(id).is_some() && self.has_rested(id, BREATHER, now)
    }

    pub(super) fn pair(&mut self, now: Now, effects: &mut Effects) {
        let pairs = match self.tournament.plan.kind {
            TournamentKind::Arena => self.arena_pairs(now),
            TournamentKind::Knockout => self.knockout_pairs(now, effects),
        };
        for players in pairs {
            if let Err(error) = self.begin(players, now, effects) {
                tracing::error!(%error, tournament = self.tournament.id, "a match cannot begin");
            }
        }
    }

    /// Whoever has played the least is paired first, with the nearest in points.
    fn arena_pairs(&self, now: Now) -> Vec<[EntrantId; 2]> {
        let everyone = 0..self.tournament.entrants.len();
        let mut free: Vec<EntrantId> = everyone
            .clone()
            .filter(|&id| self.is_free(id, now))
            .collect();
        if free.len() < 2 {
            return Vec::new();
        }
        let has_choice = everyone.filter(|&id| self.willing(id).is_some()).count() > 2;
        let scores = self.tournament.scores();
        let last_game = |id| {
            self.tournament
                .games
                .iter()
                .rfind(|game| game.players.contains(&id))
        };
        free.sort_by_key(|&id| Reverse(scores[id].wins + scores[id].draws + scores[id].losses));

        let mut pairs = Vec::new();
        while let Some(first) = free.pop() {
            let has_just_met =
                |other| last_game(first).is_some_and(|game| game.players.contains(&other));
            let may_meet_again = !has_choice || self.has_rested(first, REMATCH_AFTER, now);
            let distance = |&other: &EntrantId| {
                (
                    has_just_met(other),
                    scores[first].points.abs_diff(scores[other].points),
                )
            };
            let allowed = free
                .iter()
                .copied()
                .filter(|&other| may_meet_again || !has_just_met(other));
            if let Some(second) = allowed.min_by_key(distance) {
                free.retain(|&id| id != second);
                pairs.push([first, second]);
            }
        }
        pairs
    }

    fn knockout_pairs(&mut self, now: Now, effects: &mut Effects) -> Vec<[EntrantId; 2]> {
        if self.tournament.draw_if_due(now.unix_seconds()) {
            self.save(None, now, effects);
        }
        let open = self
            .tournament
            .bracket()
            .map_or_else(Vec::new, |bracket| bracket.open_ties());
        self.waiting_since
            .retain(|players, _| open.contains(players));
        let mut pairs = Vec::new();
        for players in open {
            if self.in_play().any(|bout| bout.players == players) {
                continue;
            }
            let since = *self.waiting_since.entry(players).or_insert(now.steady);
            if players.iter().all(|&id| self.is_free(id, now)) && now.steady >= since + BREATHER {
                pairs.push(players);
            } else if now.steady >= since + NO_SHOW_AFTER {
                // If neither has come, the first goes on, so that the bracket does not wait for ever.
                let present = players.into_iter().find(|&id| self.willing(id).is_some());
                let walkover = TournamentResult {
                    players,
                    winner: present.or(Some(players[0])),
                    replay: None,
                };
                self.tournament.add_game(walkover, now.unix_seconds());
                self.save(None, now, effects);
            }
        }
        pairs
    }

    fn begin(
        &mut self,
        players: [EntrantId; 2],
        now: Now,
        effects: &mut Effects,
    ) -> Result<(), ServerError> {
        let rules = self.tournament.rules()?;
        let mut contenders = Vec::new();
        for follower in players.into_iter().filter_map(|id| self.willing(id)) {
            contenders.push(Contender {
                who: Who::Person(follower.player.clone()),
                visitor: follower.holder.visitor,
                request: GameRequest {
                    handling: follower.handling,
                    ..GameRequest::new(rules.clone())
                },
                terms: Terms::default(),
            });
        }
        let visitors: Vec<_> = contenders
            .iter()
            .filter_map(|contender| contender.visitor)
            .collect();
        self.bouts.push(Bout {
            players,
            live: Match::deal(contenders, &mut self.referee, now, effects)?,
            ended_at: None,
        });
        for visitor in visitors {
            self.show(self.bouts.len() - 1, visitor, now, effects);
        }
        self.announced = None;
        Ok(())
    }
}
