//! Who of a pool plays whom: the nearest in rating, within a gap that widens as they wait. The
//! constants are Lichess's.

use tilefall_protocol::Rating;

use crate::rating::PROVISIONAL_DEVIATION;

/// Each wave that both players have missed excuses this much of the gap between them.
const MISS_BONUS: u32 = 12;
const GREATEST_MISS_BONUS: u32 = 400;

#[derive(Clone, Copy)]
pub(super) struct Candidate {
    pub(super) rating: Rating,
    /// The waves that have not paired them.
    pub(super) misses: u32,
}

/// How bad a pair is, if it is allowed at all.
fn cost(first: Candidate, second: Candidate) -> Option<u32> {
    let waited = (first.misses.min(second.misses) * MISS_BONUS).min(GREATEST_MISS_BONUS);
    // One match puts two newcomers 500 points apart, and in a small club they must still meet.
    let doubt = |player: Candidate| {
        player
            .rating
            .deviation
            .saturating_sub(PROVISIONAL_DEVIATION)
    };
    let gap = first.rating.rating.abs_diff(second.rating.rating);
    let cost = gap.saturating_sub(waited);
    let most = match first.rating.rating.min(second.rating.rating) {
        ..1000 => 130,
        1000..1500 => 100,
        rating => rating / 15,
    };
    (cost <= most + doubt(first) + doubt(second)).then_some(cost)
}

/// The best pairing of the players up to some place in the order of ratings.
#[derive(Clone, Copy, Default)]
struct Pairing {
    pairs: usize,
    cost: u32,
    ends_in_pair: bool,
}

/// As many pairs as are allowed, at the least cost, as indexes. Ratings lie on a line, so only
/// neighbours are tried.
pub(super) fn pair(candidates: &[Candidate]) -> Vec<[usize; 2]> {
    let mut order: Vec<usize> = (0..candidates.len()).collect();
    order.sort_by_key(|&index| candidates[index].rating.rating);

    // `best[n]` is of the first n in that order.
    let mut best = vec![Pairing::default(); order.len() + 1];
    for count in 2..=order.len() {
        best[count] = Pairing {
            ends_in_pair: false,
            ..best[count - 1]
        };
        let Some(cost) = cost(candidates[order[count - 2]], candidates[order[count - 1]]) else {
            continue;
        };
        let paired = Pairing {
            pairs: best[count - 2].pairs + 1,
            cost: best[count - 2].cost + cost,
            ends_in_pair: true,
        };
        if paired.pairs > best[count].pairs
            || (paired.pairs == best[count].pairs && paired.cost < best[count].cost)
        {
            best[count] = paired;
        }
    }

    let mut pairs = Vec::new();
    let mut count = order.len();
    while count >= 2 {
        if best[count].ends_in_pair {
            pairs.push([order[count - 2], order[count - 1]]);
            count -= 1;
        }
        count -= 1;
    }
    pairs
}

#[cfg(test)]
mod tests {
    use skillratings::Outcomes;
    use tilefall_bots::Chance;

    use super::*;
    use crate::rating::Skill;

    fn settled(rating: u32, misses: u32) -> Candidate {
        let rating = Rating {
            rating,
            deviation: 60,
            games: 100,
            is_provisional: false,
        };
        Candidate { rating, misses }
    }

    #[test]
    fn the_nearest_in_rating_are_paired() {
        let pool = [1500, 1210, 1590, 1200, 1520].map(|rating| settled(rating, 0));
        assert_eq!(pair(&pool), [[0, 4], [3, 1]]);
    }

    #[test]
    fn a_gap_of_160_is_allowed_once_both_have_missed_five_waves() {
        assert!(pair(&[settled(1200, 4), settled(1360, 30)]).is_empty());
        assert_eq!(pair(&[settled(1200, 5), settled(1360, 30)]).len(), 1);
    }

    #[test]
    fn two_newcomers_are_paired_again_after_their_first_match() {
        let after = |outcome| Candidate {
            rating: Skill::NEW.after(outcome, Skill::NEW, 0).shown(0),
            misses: 0,
        };
        assert_eq!(
            pair(&[after(Outcomes::WIN), after(Outcomes::LOSS)]).len(),
            1
        );
    }

    struct Simulated {
        strength: f64,
        skill: Skill,
        misses: u32,
    }

    fn fraction(chance: &mut Chance) -> f64 {
        chance.below(1 << 20) as f64 / f64::from(1 << 20)
    }

    /// Each wave has about a third of those who still have matches to play.
    fn play_30_matches_each(players: &mut [Simulated], chance: &mut Chance) {
        for _ in 0..400 {
            let is_there = |&index: &usize| {
                let player = &players[index];
                player.skill.games < 30 && (player.misses > 0 || chance.below(3) == 0)
            };
            let waiting: Vec<usize> = (0..players.len()).filter(is_there).collect();
            let mut pool = Vec::new();
            for &index in &waiting {
                let player = &mut players[index];
                pool.push(Candidate {
                    rating: player.skill.shown(0),
                    misses: player.misses,
                });
                player.misses += 1;
            }
            for pair in pair(&pool) {
                let [mut winner, mut loser] = pair.map(|index| waiting[index]);
                let lead = players[winner].strength - players[loser].strength;
                if fraction(chance) > 1.0 / (1.0 + 10_f64.powf(-lead / 400.0)) {
                    std::mem::swap(&mut winner, &mut loser);
                }
                let before = players[winner].skill;
                players[winner].skill = before.after(Outcomes::WIN, players[loser].skill, 0);
                players[loser].skill = players[loser].skill.after(Outcomes::LOSS, before, 0);
                players[winner].misses = 0;
                players[loser].misses = 0;
            }
        }
    }

    #[test]
    fn thirty_matches_each_rank_200_players_by_their_strength() {
        for seed in 0..10 {
            let mut chance = Chance(seed);
            let mut players = Vec::new();
            for _ in 0..200 {
                // The sum of twelve fractions is nearly normal, with a deviation of 1.
                let normal = (0..12).map(|_| fraction(&mut chance)).sum::<f64>() - 6.0;
                players.push(Simulated {
                    strength: 1500.0 + 300.0 * normal,
                    skill: Skill::NEW,
                    misses: 0,
                });
            }
            play_30_matches_each(&mut players, &mut chance);

            let rank_by = |figure: fn(&Simulated) -> f64, of: &Simulated| {
                let below = players.iter().filter(|other| figure(other) < figure(of));
                below.count() as f64
            };
            let squared_gap = |player| {
                let by_rating = rank_by(|player| player.skill.glicko.rating, player);
                (by_rating - rank_by(|player| player.strength, player)).powi(2)
            };
            let squares: f64 = players.iter().map(squared_gap).sum();
            let spearman = 1.0 - 6.0 * squares / (200.0 * (200.0 * 200.0 - 1.0));
            println!("seed {seed}: {spearman:.3}");
            assert!(spearman >= 0.9, "seed {seed}: {spearman}");
        }
    }
}
