//! An evolution strategy: try mirrored changes to the weights on the same games, and move towards
//! the better of each two.

use std::path::Path;

use serde_json::Value;
use tilefall_bots::Chance;

use super::Tune;

/// Says how well some weights, given as JSON, play the games of a seed. Higher is better.
pub(super) type Fitness = fn(weights: &str, seed: &str) -> anyhow::Result<f64>;

const PAIRS_PER_ROUND: usize = 10;
/// These keys set the size of a search and not how it values a board, so they are not tuned.
const FIXED_KEYS: [&str; 3] = ["futures", "depth", "delay"];
/// A change is in proportion to its weight plus this, so that a weight of 0 can move too.
const WEIGHT_FLOOR: f64 = 8.0;
/// The step shrinks from round to round, so that the last rounds average the noise out.
const FIRST_STEP: f64 = 0.42;
const STEP_DECAY: f64 = 0.3;

/// One change to the weights, and how much better it did added than subtracted.
struct Trial {
    change: Vec<f64>,
    gain: f64,
}

fn tuned_numbers(weights: &mut Value) -> Vec<&mut Value> {
    let mut numbers = Vec::new();
    for (key, value) in weights.as_object_mut().into_iter().flatten() {
        if FIXED_KEYS.contains(&key.as_str()) {
            continue;
        }
        match value {
            Value::Array(list) => numbers.extend(list),
            number => numbers.push(number),
        }
    }
    numbers
}

/// The text of a weights file that has these values, rounded, in place of the template's.
fn weights_json(template: &Value, values: &[f64]) -> String {
    let mut weights = template.clone();
    for (number, value) in tuned_numbers(&mut weights).into_iter().zip(values) {
        *number = Value::from(value.round() as i64);
    }
    // One key to a line makes a readable diff.
    weights.to_string().replace(",\"", ",\n \"") + "\n"
}

fn random_change(weights: &[f64], spread: f64, rng: &mut Chance) -> Vec<f64> {
    let mut change = Vec::new();
    for weight in weights {
        let sign = [-1.0, 1.0][rng.below(2)];
        change.push((weight.abs() + WEIGHT_FLOOR) * spread * sign);
    }
    change
}

fn add_scaled(weights: &[f64], change: &[f64], factor: f64) -> Vec<f64> {
    let pairs = weights.iter().zip(change);
    pairs
        .map(|(weight, change)| weight + factor * change)
        .collect()
}

pub(super) fn run(file: &Path, fitness: Fitness, tune: &Tune) -> anyhow::Result<()> {
    let mut template: Value = serde_json::from_str(&std::fs::read_to_string(file)?)?;
    let numbers = tuned_numbers(&mut template);
    let mut weights: Vec<f64> = numbers
        .iter()
        .filter_map(|number| number.as_f64())
        .collect();
    let mut rng = Chance(tune.seed);
    for round in 1..=tune.rounds {
        let seed = format!("tune {} {round}", tune.seed);
        let fitness_of = |values: &[f64]| fitness(&weights_json(&template, values), &seed);
        let mut trials = Vec::new();
        let mut total_fitness = 0.0;
        for _ in 0..PAIRS_PER_ROUND {
            let change = random_change(&weights, tune.spread, &mut rng);
            let added = fitness_of(&add_scaled(&weights, &change, 1.0))?;
            let subtracted = fitness_of(&add_scaled(&weights, &change, -1.0))?;
            total_fitness += added + subtracted;
            let gain = added - subtracted;
            trials.push(Trial { change, gain });
        }

        let squared_gains: f64 = trials.iter().map(|trial| trial.gain * trial.gain).sum();
        let gain_norm = squared_gains.sqrt().max(1e-9);
        let step = FIRST_STEP - STEP_DECAY * round as f64 / tune.rounds as f64;
        for trial in &trials {
            weights = add_scaled(&weights, &trial.change, step * trial.gain / gain_norm);
        }
        let mean_fitness = total_fitness / (2 * PAIRS_PER_ROUND) as f64;
        println!("{round}: {mean_fitness:.3}");
        std::fs::write(file, weights_json(&template, &weights))?;
    }
    Ok(())
}
