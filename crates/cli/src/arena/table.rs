//! The results of many games, in words.

use std::fmt::Write;

use tilefall_native::Bot;
use tilefall_rules::{Report, Status};

/// The normal distribution's 95% point.
const Z: f64 = 1.96;

#[derive(Default)]
pub(super) struct Table {
    /// Each figure's bot, its name, and its value in every game.
    figures: Vec<(usize, &'static str, Vec<f64>)>,
    /// The first bot's share of each match: 1, a half or 0.
    shares: Vec<f64>,
}

pub(super) fn line(number: u32, report: &Report, bots: &[Bot]) -> String {
    let ending = match (report.winner(), bots.len()) {
        (Some(winner), _) => format!("bot {} ({}) wins", winner + 1, bots[winner].name()),
        (None, 2) => "a draw".into(),
        _ => format!("{:?}", report.progress.status).to_lowercase(),
    };
    let counts = report
        .counts()
        .into_iter()
        .map(|(name, count)| format!(", {name} {count}"));
    format!(
        "game {number}: {ending}, score {}{}",
        report.progress.score,
        counts.collect::<String>()
    )
}

/// The mean, and the half width of its interval by Student's t.
fn mean(values: &[f64]) -> (f64, Option<f64>) {
    let count = values.len() as f64;
    let mean = values.iter().sum::<f64>() / count;
    let squares = values
        .iter()
        .map(|value| (value - mean).powi(2))
        .sum::<f64>();
    let t = match values.len() {
        2 => 12.706,
        3 => 4.303,
        _ => Z + 2.372 / (count - 1.0) + 3.7 / (count - 1.0).powi(2),
    };
    (
        mean,
        (count > 1.0).then(|| t * (squares / (count - 1.0) / count).sqrt()),
    )
}

/// Wilson's interval, which stays sound when one bot wins every game.
fn interval(share: f64, count: f64) -> (f64, f64) {
    let (centre, scale) = (share + Z * Z / (2.0 * count), 1.0 + Z * Z / count);
    let half = Z * (share * (1.0 - share) / count + (Z / (2.0 * count)).powi(2)).sqrt();
    (((centre - half) / scale).max(0.0), (centre + half) / scale)
}

impl Table {
    pub(super) fn add(&mut self, report: &Report) {
        for (bot, own) in [report].into_iter().chain(report.opponent()).enumerate() {
            let (progress, counts) = (own.progress, own.counts());
            let attack = counts.iter().find(|count| count.0 == "attack");
            let rate = attack.map(|attack| {
                (
                    "attack a piece",
                    attack.1 as f64 / f64::from(progress.moves.max(1)),
                )
            });
            let general = [
                ("score", progress.score as f64),
                ("seconds", progress.time.0 as f64 / 1000.0),
                ("lost", f64::from(progress.status == Status::Lost)),
            ];
            let counts = counts.iter().map(|&(name, count)| (name, count as f64));
            for (name, value) in general.into_iter().chain(counts).chain(rate) {
                match self
                    .figures
                    .iter_mut()
                    .find(|known| (known.0, known.1) == (bot, name))
                {
                    Some(known) => known.2.push(value),
                    None => self.figures.push((bot, name, vec![value])),
                }
            }
        }
        self.shares.extend(
            report
                .opponent()
                .map(|_| report.winner().map_or(0.5, |winner| 1.0 - winner as f64)),
        );
    }

    pub(super) fn text(&self, bots: &[Bot]) -> String {
        let mut text = format!(
            "\n{:16}{:18}{:>14}  95% interval\n",
            "bot", "figure", "mean"
        );
        for (bot, name, values) in &self.figures {
            let (mean, half) = mean(values);
            let half = half
                .map(|half| format!("+/- {half:.3}"))
                .unwrap_or_default();
            let _ = writeln!(
                text,
                "{} {:14.13}{name:18}{mean:14.3}  {half}",
                bot + 1,
                bots[*bot].name()
            );
        }
        if !self.shares.is_empty() {
            let (share, count) = (mean(&self.shares).0, |of| {
                self.shares.iter().filter(|&&own| own == of).count()
            });
            let (low, high) = interval(share, self.shares.len() as f64);
            let _ = writeln!(
                text,
                "bot 1 won {}, drew {} and lost {}: a score of {:.1}% ({:.1}% to {:.1}%)",
                count(1.0),
                count(0.5),
                count(0.0),
                100.0 * share,
                100.0 * low,
                100.0 * high
            );
        }
        text
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn intervals_agree_with_the_tables_of_statistics() {
        // Student's t for 4 degrees of freedom is 2.776, and the standard error here is 0.707.
        assert!((mean(&[1.0, 2.0, 3.0, 4.0, 5.0]).1.unwrap_or(0.0) - 1.963).abs() < 0.01);
        assert!((interval(1.0, 10.0).0 - 0.7225).abs() < 0.001);
    }
}
