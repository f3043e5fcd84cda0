//! Who plays a room's next match, and what its result does to the set and the queue.

use tilefall_protocol::v2::{Format, MemberId};
use tilefall_referee::GameRequest;
use tilefall_rules::battle::Terms;
use tilefall_rules::{GameKind, Handling};

use super::Room;
use super::people::{Member, Readiness};
use crate::clock::Now;
use crate::error::ServerError;
use crate::play::live_match::{Contender, Match};
use crate::play::pending_jobs::Stored;
use crate::play::place::{Effects, Place};

impl Room {
    /// Where each chooses, bots play the game of the first person who is ready.
    pub(super) fn bots_game(&self) -> GameKind {
        let chosen = self
            .people
            .members()
            .find_map(|member| Some(member.ready?.game));
        let fixed = self.setup.settings.fixed_game();
        fixed.or(chosen).unwrap_or(GameKind::ALL[0])
    }

    /// Those of some members who would play, if they make a match.
    fn lineup_of(&self, is_eligible: fn(&Member) -> bool) -> Option<Vec<&Member>> {
        let mut lineup: Vec<&Member> = self
            .people
            .members()
            .filter(|member| is_eligible(member))
            .collect();
        let first_person = lineup.iter().position(|member| !member.is_bot())?;
        match self.setup.settings.format {
            Format::Everyone => {}
            Format::Teams if lineup.iter().all(|member| member.team == lineup[0].team) => {
                return None;
            }
            Format::Teams => {}
            Format::WinnerStays => {
                let champion = lineup[0];
                // Two bots never keep the people waiting.
                let challenger = *lineup.get(first_person.max(1))?;
                lineup = vec![champion, challenger];
            }
        }
        (lineup.len() >= 2).then_some(lineup)
    }

    fn contender(&self, member: &Member) -> Result<Contender, ServerError> {
        let settings = &self.setup.settings;
        let ready = member.ready.unwrap_or_else(|| Readiness {
            game: self.bots_game(),
            handling: Handling::default(),
        });
        let rules = settings
            .rules_for(ready.game)
            .ok_or(ServerError::GameHasNoMatches)?;
        let team = (settings.format == Format::Teams).then_some(member.team);
        let attack_percent = if rules.takes_attacks() {
            member.attack_percent
        } else {
            100
        };
        Ok(Contender {
            who: member.who.clone(),
            visitor: member.holder.visitor,
            terms: Terms::new(team, attack_percent),
            request: GameRequest {
                handling: ready.handling,
                seed: self.setup.seed.clone(),
                ..GameRequest::new(rules)
            },
        })
    }

    /// Begins a match with those who are ready.
    pub(super) fn start(&mut self, now: Now, effects: &mut Effects) -> Result<(), ServerError> {
        if self.is_playing() {
            return Err(ServerError::MatchInPlay);
        }
        let lineup = self
            .lineup_of(Member::is_ready)
            .ok_or(ServerError::TooFewReady)?;
        let ids: Vec<MemberId> = lineup.iter().map(|member| member.id).collect();
        let contenders = lineup.into_iter().map(|member| self.contender(member));
        let contenders = contenders.collect::<Result<_, _>>()?;
        let mut dealt = Match::deal(contenders, &mut self.referee, now, effects)?;
        for visitor in self.people.visitors() {
            dealt.greet(visitor, now, effects);
        }
        self.current = Some(dealt);
        for member in self
            .people
            .members_mut()
            .filter(|member| ids.contains(&member.id))
        {
            member.ready = None;
        }
        self.lineup = ids;
        if !self.champions.is_empty() {
            self.champions.clear();
            self.people.clear_wins();
        }
        Ok(())
    }

    /// Begins a match if all who would be in it are ready. Nobody waits for a player who is away.
    pub(super) fn start_if_ready(&mut self, now: Now, effects: &mut Effects) {
        let lineup = self.lineup_of(|member| !member.is_away());
        let are_all_ready = lineup.is_some_and(|lineup| lineup.into_iter().all(Member::is_ready));
        if are_all_ready && !self.is_playing() {
            // The settings and each player's game were checked when they were chosen.
            if let Err(error) = self.start(now, effects) {
                tracing::error!(%error, room = self.code, "a match cannot begin");
            }
        }
    }

    /// Begins a quick match, once both its players have come.
    pub(super) fn start_by_itself(&mut self, now: Now, effects: &mut Effects) {
        let seated = self.people.members().filter(|member| !member.is_away());
        if !self.setup.starts_by_itself || seated.count() < self.setup.reservations.len() {
            return;
        }
        self.setup.starts_by_itself = false;
        self.is_setup_changed = true;
        let game = self.bots_game();
        for kept in &self.setup.reservations {
            if let Some(member) = self.people.member_of(&kept.player) {
                let handling = kept.handling;
                member.ready = Some(Readiness { game, handling });
            }
        }
        self.after_change(now, effects);
    }

    /// Acts on the match in play, if there is one, and stores it if that ends it.
    pub(super) fn in_match(
        &mut self,
        now: Now,
        effects: &mut Effects,
        act: impl FnOnce(&mut Match, &mut Effects),
    ) {
        let Some(live) = self.current.as_mut().filter(|live| !live.is_over()) else {
            return;
        };
        act(live, effects);
        let Some(result) = live.result(self.setup.is_rated, now) else {
            return;
        };
        let has_won: Vec<bool> = (0..self.lineup.len())
            .map(|seat| live.has_won(seat))
            .collect();
        self.jobs.record(result, effects);
        self.score(&has_won);
        self.announce(effects);
    }

    fn score(&mut self, has_won: &[bool]) {
        let settings = &self.setup.settings;
        for (&id, &is_winner) in self.lineup.iter().zip(has_won) {
            if is_winner && let Some(member) = self.people.member(id) {
                member.wins += 1;
                if Some(member.wins) == settings.first_to {
                    self.champions.push(member.who.name());
                }
            } else if settings.format == Format::WinnerStays && has_won.contains(&true) {
                self.people.send_to_back(id);
            }
        }
    }

    pub(super) fn on_match_stored(&mut self, stored: Stored, effects: &mut Effects) {
        let is_current = |current: &&mut Match| current.id() == stored.game_id;
        let Some(current) = self.current.as_mut().filter(is_current) else {
            return;
        };
        let changes = stored.changes.clone();
        current.mark_stored(stored);
        for (&id, change) in self.lineup.iter().zip(&changes) {
            if let Some(rating) = self
                .people
                .member(id)
                .and_then(|member| member.rating.as_mut())
            {
                rating.rating = change.rating;
            }
        }
        if !changes.is_empty() {
            self.announce(effects);
        }
    }
}
