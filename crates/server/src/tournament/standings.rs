//! A tournament as its players and the public see it.

use std::cmp::Reverse;

use tilefall_protocol::{self as protocol, Competitor, TournamentGame, TournamentSummary};

use super::bracket::{Bracket, Tie};
use super::{EntrantId, Tournament, TournamentResult};

const WIN_POINTS: u32 = 2;
const DRAW_POINTS: u32 = 1;

impl Tournament {
    fn name_of(&self, id: EntrantId) -> String {
        self.entrants[id].player.name.clone()
    }

    /// A line for each entrant, in the order in which they entered, with no ranks yet.
    pub(crate) fn scores(&self) -> Vec<Competitor> {
        let mut scores = Vec::new();
        for entrant in &self.entrants {
            scores.push(Competitor {
                rank: 0,
                name: entrant.player.name.clone(),
                points: 0,
                wins: 0,
                draws: 0,
                losses: 0,
                is_paused: entrant.is_paused,
                is_out: false,
            });
        }
        for game in self.games.iter().filter(|game| game.replay.is_some()) {
            for id in game.players {
                match game.winner {
                    None => scores[id].draws += 1,
                    Some(winner) if winner == id => scores[id].wins += 1,
                    Some(_) => scores[id].losses += 1,
                }
            }
        }
        let Some(bracket) = self.bracket() else {
            for score in &mut scores {
                score.points = WIN_POINTS * score.wins + DRAW_POINTS * score.draws;
            }
            return scores;
        };
        for tie in bracket.ties().filter(|tie| tie.winner.is_some()) {
            for id in tie.players.into_iter().flatten() {
                let goes_on = tie.winner == Some(id);
                scores[id].points += u32::from(goes_on);
                scores[id].is_out = !goes_on;
            }
        }
        scores
    }

    /// Of those who are level on points in an arena, whoever has lost less is ahead.
    fn standings(&self) -> Vec<Competitor> {
        let is_knockout = !self.slots.is_empty();
        let merit = |line: &Competitor| {
            let setbacks = if is_knockout {
                u32::from(line.is_out)
            } else {
                line.losses
            };
            (Reverse(line.points), setbacks)
        };
        let mut standings = self.scores();
        standings.sort_by_key(merit);
        for index in 0..standings.len() {
            let ahead = standings.partition_point(|line| merit(line) < merit(&standings[index]));
            standings[index].rank = ahead + 1;
        }
        standings
    }

    pub(crate) fn summary(&self, now: u64) -> TournamentSummary {
        let mut leaders = self.standings().into_iter();
        let leader = leaders.find(|line| line.points > 0 && !self.games.is_empty());
        TournamentSummary {
            id: self.id.clone(),
            plan: self.plan.clone(),
            host: self.host.name.clone(),
            status: self.status(now),
            starts_at: self.starts_at,
            ends_at: self.ends_at,
            players: self.entrants.len(),
            leader: leader.map(|leader| leader.name),
        }
    }

    fn tie_view(&self, tie: &Tie) -> protocol::Tie {
        let has_won = |player: &Option<EntrantId>| player.is_some() && *player == tie.winner;
        protocol::Tie {
            players: tie.players.map(|player| Some(self.name_of(player?))),
            wins: tie.wins,
            winner: tie.players.iter().position(has_won),
            is_walkover: tie.is_walkover,
        }
    }

    pub(crate) fn game_view(&self, game: &TournamentResult) -> Option<TournamentGame> {
        Some(TournamentGame {
            replay: game.replay.clone()?,
            players: game.players.map(|id| self.name_of(id)),
            winner: game.players.iter().position(|&id| Some(id) == game.winner),
        })
    }

    /// All of it, with no more than so many of the latest matches.
    pub(crate) fn view(&self, most_games: usize, now: u64) -> protocol::Tournament {
        let round_view = |round: &Vec<Tie>| round.iter().map(|tie| self.tie_view(tie)).collect();
        let rounds = |bracket: Bracket| bracket.rounds.iter().map(round_view).collect();
        let games = self
            .games
            .iter()
            .rev()
            .filter_map(|game| self.game_view(game));
        protocol::Tournament {
            summary: self.summary(now),
            now,
            standings: self.standings(),
            bracket: self.bracket().map_or_else(Vec::new, rounds),
            games: games.take(most_games).collect(),
            playing: Vec::new(),
        }
    }
}
