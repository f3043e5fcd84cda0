//! An evolution strategy: try mirrored changes to the weights on the same games, and move towards
//! the better of each two.

use std::path::Path;

use serde_json::Value;
use tilefall_bots::Chance;

use super::Tune;

/// How well some weights play the games of a seed.
pub(super) type Fitness = fn(weights: &str, seed: &str) -> f64;

const PAIRS: usize = 10;
/// These set a search's shape, and not its taste.
const FIXED: [&str; 3] = ["futures", "depth", "delay"];

fn numbers(weights: &mut Value) -> Vec<&mut Value> {
    let fields = weights.as_object_mut().into_iter().flatten();
    let tuned = fields.filter(|(name, _)| !FIXED.contains(&name.as_str()));
    tuned
        .flat_map(|(_, value)| match value {
            Value::Array(list) => list.iter_mut().collect(),
            one => vec![one],
        })
        .collect()
}

pub(super) fn run(file: &Path, fitness: Fitness, tune: &Tune) -> anyhow::Result<()> {
    let mut start: Value = serde_json::from_str(&std::fs::read_to_string(file)?)?;
    let mut mean: Vec<f64> = numbers(&mut start)
        .iter()
        .filter_map(|n| n.as_f64())
        .collect();
    let text = |values: &[f64]| {
        let mut weights = start.clone();
        numbers(&mut weights)
            .into_iter()
            .zip(values)
            .for_each(|(n, v)| *n = (v.round() as i64).into());
        weights.to_string().replace(",\"", ",\n \"") + "\n"
    };
    let mut chance = Chance(tune.seed);
    for round in 1..=tune.rounds {
        let seed = format!("tune {} {round}", tune.seed);
        let (mut tried, mut total) = (Vec::new(), 0.0);
        for _ in 0..PAIRS {
            let sign =
                |weight: &f64| (weight.abs() + 8.0) * tune.spread * [-1.0, 1.0][chance.below(2)];
            let change: Vec<f64> = mean.iter().map(sign).collect();
            let [plus, minus] = [1.0, -1.0].map(|way| {
                let weights: Vec<f64> =
                    mean.iter().zip(&change).map(|(w, c)| w + way * c).collect();
                fitness(&text(&weights), &seed)
            });
            total += plus + minus;
            tried.push((plus - minus, change));
        }
        let scale = tried
            .iter()
            .map(|(gain, _)| gain * gain)
            .sum::<f64>()
            .sqrt()
            .max(1e-9);
        // The steps shrink, so that the last rounds average the noise out.
        let pace = 0.42 - 0.3 * round as f64 / tune.rounds as f64;
        for (gain, change) in tried {
            mean.iter_mut()
                .zip(change)
                .for_each(|(weight, change)| *weight += pace * gain / scale * change);
        }
        println!("{round}: {:.3}", total / (2 * PAIRS) as f64);
        std::fs::write(file, text(&mean))?;
    }
    Ok(())
}
