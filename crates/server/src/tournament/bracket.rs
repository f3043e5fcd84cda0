//! The bracket of a knockout, as its first round and its results make it.

use super::{EntrantId, TournamentResult};

/// The first round for some entrants, the best first. The best two can meet only in the final, and
/// the byes go to the best.
pub(super) fn draw(seeds: &[EntrantId]) -> Vec<Option<EntrantId>> {
    let mut order = vec![0];
    while order.len() < seeds.len() {
        let last = 2 * order.len() - 1;
        order = order
            .into_iter()
            .flat_map(|seed| [seed, last - seed])
            .collect();
    }
    order
        .into_iter()
        .map(|seed| seeds.get(seed).copied())
        .collect()
}

/// Who has one side of a tie.
#[derive(Clone, Copy, PartialEq)]
enum Side {
    /// It is a bye.
    Nobody,
    Undecided,
    Entrant(EntrantId),
}

pub(crate) struct Tie {
    pub(crate) players: [Option<EntrantId>; 2],
    pub(crate) wins: [u32; 2],
    pub(crate) winner: Option<EntrantId>,
    pub(crate) is_walkover: bool,
}

impl Tie {
    /// Two players meet only once in a knockout, so all their games are this tie's.
    fn between(sides: [Side; 2], games: &[TournamentResult], first_to: u32) -> Self {
        let players = sides.map(|side| match side {
            Side::Entrant(id) => Some(id),
            Side::Nobody | Side::Undecided => None,
        });
        let mut tie = Self {
            players,
            wins: [0; 2],
            winner: None,
            is_walkover: false,
        };
        if sides.contains(&Side::Nobody) {
            tie.winner = players[0].or(players[1]);
        }
        let is_theirs =
            |game: &&TournamentResult| game.players.iter().all(|&id| players.contains(&Some(id)));
        for game in games.iter().filter(is_theirs) {
            let Some(side) = players.iter().position(|&player| player == game.winner) else {
                continue;
            };
            tie.is_walkover = game.replay.is_none();
            tie.wins[side] += u32::from(!tie.is_walkover);
            if tie.is_walkover || tie.wins[side] >= first_to {
                tie.winner = game.winner;
            }
        }
        tie
    }
}

pub(crate) struct Bracket {
    /// The first round first.
    pub(crate) rounds: Vec<Vec<Tie>>,
}

impl Bracket {
    pub(super) fn new(
        slots: &[Option<EntrantId>],
        games: &[TournamentResult],
        first_to: u32,
    ) -> Self {
        let mut sides: Vec<Side> = slots
            .iter()
            .map(|slot| slot.map_or(Side::Nobody, Side::Entrant))
            .collect();
        let mut rounds = Vec::new();
        while sides.len() > 1 {
            let (pairs, _) = sides.as_chunks();
            let round: Vec<Tie> = pairs
                .iter()
                .map(|&pair| Tie::between(pair, games, first_to))
                .collect();
            // More than half the slots are filled, so no tie is of two byes.
            sides = round
                .iter()
                .map(|tie| tie.winner.map_or(Side::Undecided, Side::Entrant))
                .collect();
            rounds.push(round);
        }
        Self { rounds }
    }

    pub(super) fn ties(&self) -> impl Iterator<Item = &Tie> {
        self.rounds.iter().flatten()
    }

    /// The players of each tie that is waiting for a match.
    pub(crate) fn open_ties(&self) -> Vec<[EntrantId; 2]> {
        let open = self.ties().filter(|tie| tie.winner.is_none());
        open.filter_map(|tie| Some([tie.players[0]?, tie.players[1]?]))
            .collect()
    }

    pub(super) fn champion(&self) -> Option<EntrantId> {
        self.rounds.last()?.first()?.winner
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn win(winner: EntrantId, loser: EntrantId) -> TournamentResult {
        TournamentResult {
            players: [loser, winner],
            winner: Some(winner),
            replay: Some(String::new()),
        }
    }

    #[test]
    fn the_best_seeds_have_the_byes_and_meet_last() {
        let slots = draw(&[1, 2, 3, 4, 5, 6]);
        let seeds: Vec<usize> = slots.iter().map(|slot| slot.unwrap_or(0)).collect();
        assert_eq!(seeds, [1, 0, 4, 5, 2, 0, 3, 6]);
    }

    #[test]
    fn a_tie_is_open_until_one_side_has_won_enough() {
        let slots = draw(&[0, 1, 2]);
        let mut games = vec![win(2, 1), win(1, 2)];
        assert_eq!(Bracket::new(&slots, &games, 2).open_ties(), [[1, 2]]);
        games.push(win(2, 1));
        assert_eq!(Bracket::new(&slots, &games, 2).open_ties(), [[0, 2]]);
        games.extend([win(2, 0), win(2, 0)]);
        assert_eq!(Bracket::new(&slots, &games, 2).champion(), Some(2));
    }
}
