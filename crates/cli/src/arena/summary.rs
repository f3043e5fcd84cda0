//! The results of many games, in words: each game's line, and the means with their intervals.

use std::fmt;

use tilefall_native::Bot;
use tilefall_rules::{Report, Status};

/// 95% of a normal distribution is within this many standard deviations of its mean.
const Z_95: f64 = 1.96;

pub(super) fn game_line(number: u32, report: &Report, bots: &[Bot]) -> String {
    let ending = match report.winner() {
        Some(winner) => format!("bot {} ({}) wins", winner + 1, bots[winner].name()),
        None if report.opponent().is_some() => "a draw".into(),
        None => format!("{:?}", report.progress.status).to_lowercase(),
    };
    let mut line = format!("game {number}: {ending}, score {}", report.progress.score);
    for (name, count) in report.counts() {
        line += &format!(", {name} {count}");
    }
    line
}

fn mean(values: &[f64]) -> f64 {
    values.iter().sum::<f64>() / values.len() as f64
}

/// The two-sided 95% point of Student's t. From 3 degrees of freedom on, it is a series in their
/// inverse.
fn student_t_95(degrees_of_freedom: usize) -> f64 {
    match degrees_of_freedom {
        1 => 12.706,
        2 => 4.303,
        more => Z_95 + 2.372 / more as f64 + 3.7 / (more as f64).powi(2),
    }
}

/// Half the width of the mean's 95% confidence interval. A single value has no interval.
fn margin_of_error(values: &[f64]) -> Option<f64> {
    if values.len() < 2 {
        return None;
    }
    let degrees_of_freedom = values.len() - 1;
    let mean = mean(values);
    let squares: f64 = values.iter().map(|value| (value - mean).powi(2)).sum();
    let variance = squares / degrees_of_freedom as f64;
    let standard_error = (variance / values.len() as f64).sqrt();
    Some(student_t_95(degrees_of_freedom) * standard_error)
}

struct Interval {
    low: f64,
    high: f64,
}

/// Wilson's 95% score interval, which stays sound when one bot wins every game.
fn wilson_interval(share: f64, games: f64) -> Interval {
    let centre = share + Z_95 * Z_95 / (2.0 * games);
    let variance = share * (1.0 - share) / games + (Z_95 / (2.0 * games)).powi(2);
    let margin = Z_95 * variance.sqrt();
    let scale = 1.0 + Z_95 * Z_95 / games;
    Interval {
        low: ((centre - margin) / scale).max(0.0),
        high: (centre + margin) / scale,
    }
}

/// One measure of one bot, with its value in every game.
struct Figure {
    bot: usize,
    name: &'static str,
    values: Vec<f64>,
}

/// How the matches went for the first bot.
#[derive(Default)]
struct MatchScore {
    won: u32,
    drawn: u32,
    lost: u32,
    /// How many of those wins and losses were forfeits.
    won_by_forfeit: u32,
    lost_by_forfeit: u32,
}

impl fmt::Display for MatchScore {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self {
            won, drawn, lost, ..
        } = *self;
        let games = f64::from(won + drawn + lost);
        let share = (f64::from(won) + 0.5 * f64::from(drawn)) / games;
        let Interval { low, high } = wilson_interval(share, games);
        write!(
            formatter,
            "bot 1 won {won}, drew {drawn} and lost {lost}: a score of {:.1}% ({:.1}% to {:.1}%)",
            100.0 * share,
            100.0 * low,
            100.0 * high
        )?;
        let forfeits = self.won_by_forfeit + self.lost_by_forfeit;
        let played_out = Self {
            won: won - self.won_by_forfeit,
            drawn,
            lost: lost - self.lost_by_forfeit,
            ..Self::default()
        };
        if forfeits == won + drawn + lost {
            write!(formatter, "\nevery game was a forfeit")?;
        } else if forfeits > 0 {
            write!(
                formatter,
                "\nwithout the forfeits, of which there were {forfeits}, {played_out}"
            )?;
        }
        Ok(())
    }
}

pub(super) struct Summary<'a> {
    bots: &'a [Bot],
    figures: Vec<Figure>,
    /// A bot that plays alone has no match score.
    match_score: Option<MatchScore>,
}

impl<'a> Summary<'a> {
    pub(super) fn new(bots: &'a [Bot]) -> Self {
        Self {
            bots,
            figures: Vec::new(),
            match_score: None,
        }
    }

    pub(super) fn add_game(&mut self, report: &Report, is_forfeit: bool) {
        self.add_figures(0, report);
        let Some(opponent) = report.opponent() else {
            return;
        };
        self.add_figures(1, opponent);
        let score = self.match_score.get_or_insert_default();
        match report.winner() {
            Some(0) => {
                score.won += 1;
                score.won_by_forfeit += u32::from(is_forfeit);
            }
            Some(_) => {
                score.lost += 1;
                score.lost_by_forfeit += u32::from(is_forfeit);
            }
            None => score.drawn += 1,
        }
    }

    fn add_figures(&mut self, bot: usize, report: &Report) {
        let progress = report.progress;
        self.add_value(bot, "score", progress.score as f64);
        self.add_value(bot, "seconds", progress.time.0 as f64 / 1000.0);
        self.add_value(bot, "lost", f64::from(progress.status == Status::Lost));
        let mut attack = None;
        for (name, count) in report.counts() {
            self.add_value(bot, name, count as f64);
            if name == "attack" {
                attack = Some(count as f64);
            }
        }
        if let Some(attack) = attack {
            let pieces = f64::from(progress.moves.max(1));
            self.add_value(bot, "attack a piece", attack / pieces);
        }
    }

    fn add_value(&mut self, bot: usize, name: &'static str, value: f64) {
        let mut figures = self.figures.iter_mut();
        match figures.find(|figure| figure.bot == bot && figure.name == name) {
            Some(figure) => figure.values.push(value),
            None => self.figures.push(Figure {
                bot,
                name,
                values: vec![value],
            }),
        }
    }
}

impl fmt::Display for Summary<'_> {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        writeln!(
            formatter,
            "{:16}{:18}{:>14}  95% interval",
            "bot", "figure", "mean"
        )?;
        for Figure { bot, name, values } in &self.figures {
            let number = bot + 1;
            let bot_name = self.bots[*bot].name();
            let mean = mean(values);
            write!(formatter, "{number} {bot_name:14.13}{name:18}{mean:14.3}  ")?;
            if let Some(margin) = margin_of_error(values) {
                write!(formatter, "+/- {margin:.3}")?;
            }
            writeln!(formatter)?;
        }
        if let Some(score) = &self.match_score {
            writeln!(formatter, "{score}")?;
        }
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_margin_of_error_agrees_with_the_table_of_student_s_t() {
        // Student's t for 4 degrees of freedom is 2.776, and the standard error here is 0.707.
        let margin = margin_of_error(&[1.0, 2.0, 3.0, 4.0, 5.0]).unwrap();
        assert!((margin - 2.776 * 0.707).abs() < 0.01, "{margin}");
    }

    #[test]
    fn forfeits_are_counted_apart() {
        let score = MatchScore {
            won: 5,
            lost: 1,
            won_by_forfeit: 2,
            ..MatchScore::default()
        };
        let played_out = "there were 2, bot 1 won 3, drew 0 and lost 1: a score of 75.0%";
        assert!(score.to_string().contains(played_out), "{score}");
    }

    #[test]
    fn one_game_has_no_margin_of_error() {
        assert_eq!(margin_of_error(&[1.0]), None);
    }

    #[test]
    fn ten_wins_in_ten_leave_room_for_doubt() {
        // When every game is won, Wilson's lower bound is n / (n + z²).
        let low = wilson_interval(1.0, 10.0).low;
        assert!((low - 0.7225).abs() < 0.001, "{low}");
    }
}
