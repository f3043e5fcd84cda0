//! Glicko-2 ratings, with Lichess's constants.

use skillratings::Outcomes;
use skillratings::glicko2::{Glicko2Config, Glicko2Rating, glicko2};
use tilefall_protocol::Rating;

const TAU: f64 = 0.75;
const LEAST_RATING: f64 = 400.0;
const LARGEST_CHANGE: f64 = 700.0;
const LEAST_DEVIATION: f64 = 45.0;
const GREATEST_DEVIATION: f64 = 500.0;
const GREATEST_VOLATILITY: f64 = 0.1;
/// A rating with this deviation or more is provisional.
pub(crate) const PROVISIONAL_DEVIATION: u32 = 110;
/// At this rate, a deviation of 60 grows to 110 in a year.
const PERIODS_A_DAY: f64 = 0.21436;
/// Rating points in one unit of Glicko-2's own scale, in which the volatility is given.
const SCALE: f64 = 173.7178;
const DAY_SECONDS: f64 = 86_400.0;

/// What is known of a player's strength in one pool.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Skill {
    pub(crate) glicko: Glicko2Rating,
    pub(crate) games: u32,
    /// When it last changed, in seconds since 1970.
    pub(crate) rated_at: u64,
}

impl Skill {
    pub(crate) const NEW: Self = Self {
        glicko: Glicko2Rating {
            rating: 1500.0,
            deviation: GREATEST_DEVIATION,
            volatility: 0.09,
        },
        games: 0,
        rated_at: 0,
    };

    /// What a rating period without a match adds to the square of the deviation.
    fn variance_a_period(self) -> f64 {
        (self.glicko.volatility * SCALE).powi(2)
    }

    /// With the deviation that the time since the last match has given it.
    fn at(self, now: u64) -> Glicko2Rating {
        let days = now.saturating_sub(self.rated_at) as f64 / DAY_SECONDS;
        let growth = days * PERIODS_A_DAY * self.variance_a_period();
        let deviation = (self.glicko.deviation.powi(2) + growth).sqrt();
        Glicko2Rating {
            deviation: deviation.min(GREATEST_DEVIATION),
            ..self.glicko
        }
    }

    pub(crate) fn shown(self, now: u64) -> Rating {
        let deviation = self.at(now).deviation.round() as u32;
        Rating {
            rating: self.glicko.rating.round() as u32,
            deviation,
            games: self.games,
            is_provisional: deviation >= PROVISIONAL_DEVIATION,
        }
    }

    /// The skill after a match that has ended so for this player.
    pub(crate) fn after(self, outcome: Outcomes, opponent: Self, now: u64) -> Self {
        let before = self.at(now);
        // The crate takes each match for a whole rating period, and adds that period's growth. Here
        // only time adds any, or an evening of matches would keep a deviation above 70 for ever.
        let without_a_period = Glicko2Rating {
            deviation: (before.deviation.powi(2) - self.variance_a_period()).sqrt(),
            ..before
        };
        let config = Glicko2Config {
            tau: TAU,
            ..Glicko2Config::new()
        };
        let (after, _) = glicko2(&without_a_period, &opponent.at(now), &outcome, &config);
        let change = (after.rating - before.rating).clamp(-LARGEST_CHANGE, LARGEST_CHANGE);
        Self {
            glicko: Glicko2Rating {
                rating: (before.rating + change).max(LEAST_RATING),
                deviation: after.deviation.clamp(LEAST_DEVIATION, GREATEST_DEVIATION),
                volatility: after.volatility.min(GREATEST_VOLATILITY),
            },
            games: self.games + 1,
            rated_at: now,
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn skill([rating, deviation, volatility]: [f64; 3]) -> Skill {
        let glicko = Glicko2Rating {
            rating,
            deviation,
            volatility,
        };
        Skill {
            glicko,
            ..Skill::NEW
        }
    }

    /// The expected values are from the tests of Lichess's scalachess.
    #[test]
    fn a_win_moves_two_ratings_as_on_lichess() {
        for (winner, loser, expected) in [
            (
                [1500.0, 350.0, 0.06],
                [1500.0, 350.0, 0.06],
                [[1662.21, 290.23], [1337.79, 290.23]],
            ),
            (
                [1400.0, 79.0, 0.06],
                [1550.0, 110.0, 0.065],
                [[1422.63, 77.50], [1506.32, 105.87]],
            ),
            (
                [1200.0, 60.0, 0.053],
                [1850.0, 200.0, 0.062],
                [[1216.73, 59.90], [1635.99, 196.99]],
            ),
        ] {
            let found = [
                skill(winner).after(Outcomes::WIN, skill(loser), 0),
                skill(loser).after(Outcomes::LOSS, skill(winner), 0),
            ];
            for (Skill { glicko, .. }, [rating, deviation]) in found.into_iter().zip(expected) {
                assert!((glicko.rating - rating).abs() < 0.02, "{glicko:?}");
                assert!((glicko.deviation - deviation).abs() < 0.02, "{glicko:?}");
            }
        }
    }

    #[test]
    fn a_year_without_a_match_makes_a_rating_provisional() {
        let rating = skill([1500.0, 60.0, 0.06]).shown(365 * 86_400);
        assert_eq!(rating.deviation, 110);
        assert!(rating.is_provisional);
    }

    #[test]
    fn no_match_moves_a_rating_by_more_than_700_or_below_400() {
        let giant = skill([3000.0, 45.0, 0.06]);
        assert_eq!(
            Skill::NEW.after(Outcomes::WIN, giant, 0).shown(0).rating,
            2200
        );
        let weak = skill([450.0, 300.0, 0.06]);
        assert_eq!(weak.after(Outcomes::LOSS, weak, 0).shown(0).rating, 400);
    }
}
