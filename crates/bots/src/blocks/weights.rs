//! The weights of the evaluation, and which of the built-in sets a mode is played with.

use serde::Deserialize;
use serde_json::Value;
use tilefall_rules::{Record, Rules};

use crate::ladder::BLOCKS_TECHNIQUE;
use crate::unsupported::Need;
use crate::{Question, Unsupported};

/// A flat stack and any clear: how a beginner plays, and a race is run.
const CLEAN: &str = include_str!("../../weights/blocks-clean.json");

/// The JSON of the built-in weights that suit what a mode is played for.
fn built_in(rules: &Rules) -> &'static str {
    let blocks = rules.blocks();
    let has_nes_timing = blocks.is_some_and(|blocks| blocks.has_nes_timing());
    let is_dig = blocks.is_some_and(|blocks| blocks.dig_rows().is_some());
    let is_race = rules.record() == Record::Time;
    let has_room_for_spins = rules.width() >= 10 && rules.previews() >= 3;
    if blocks.is_some_and(|blocks| blocks.has_all_spins()) && !is_race && !is_dig {
        include_str!("../../weights/blocks-league.json")
    } else if rules.takes_attacks() || has_nes_timing {
        include_str!("../../weights/blocks-versus.json")
    } else if is_dig {
        include_str!("../../weights/blocks-dig.json")
    } else if is_race || !has_room_for_spins {
        CLEAN
    } else {
        include_str!("../../weights/blocks-attack.json")
    }
}

/// What each feature is worth. A hundred is about one row of attack.
#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct Weights {
    /// A slot for a T, by the rows that it would clear; and each row of a second slot.
    pub(super) slot: [i32; 4],
    pub(super) second_slot: i32,
    /// Covered cells that are walled in, and those that are open to one side.
    pub(super) cavity: i32,
    pub(super) overhang: i32,
    pub(super) row_with_holes: i32,
    /// Cells anywhere above a hole, and within two rows of one.
    pub(super) cover: i32,
    pub(super) close_cover: i32,
    pub(super) transition: i32,
    /// Each row of a step between two columns beside the well; its second rows; its third.
    pub(super) step: [i32; 3],
    /// Rows of a shaft, besides the well, that only an I fits.
    pub(super) shaft: i32,
    /// Rows that lack only the well, up to four.
    pub(super) ready_row: i32,
    /// The well at a wall, next to one, and one further in.
    pub(super) well_at: [i32; 3],
    pub(super) cell: i32,
    /// The stack's height; its rows above the middle; and above three quarters.
    pub(super) height: [i32; 3],
    /// Clears by their rows, from 1: plain ones, minis and T-spins.
    pub(super) plain: [i32; 4],
    pub(super) mini: i32,
    pub(super) spin: [i32; 3],
    pub(super) attack: i32,
    pub(super) back_to_back: i32,
    /// Where a B2B can charge a surge: each clear on the way to one, and each row that it holds.
    #[serde(default)]
    pub(super) charging: i32,
    #[serde(default)]
    pub(super) surge: i32,
    pub(super) combo: i32,
    pub(super) wasted_t: i32,
    pub(super) held_t: i32,
    pub(super) held_i: i32,
    /// Hundredths of a reward that are lost for each move that it is put off.
    pub(super) delay: i32,
}

impl Weights {
    /// The weights that a question brings, or else those of its mode at its level.
    pub(super) fn of(question: &Question) -> Result<Self, Unsupported> {
        let best = built_in(&question.rules);
        let technique = BLOCKS_TECHNIQUE[question.level];
        if technique == 100 {
            return question.weights_or(best);
        }
        let mut weights: Value = question.weights_or(best)?;
        let clean = serde_json::from_str(CLEAN).expect("built-in weights are JSON");
        blend(&mut weights, &clean, technique);
        serde_json::from_value(weights).map_err(|_| question.lacks(Need::ReadableWeights))
    }
}

/// Keeps so many percent of each weight, and takes the rest from `other`.
fn blend(weights: &mut Value, other: &Value, percent: i32) {
    match weights {
        Value::Object(table) => {
            for (name, weight) in table {
                blend(weight, &other[name], percent);
            }
        }
        Value::Array(list) => {
            for (index, weight) in list.iter_mut().enumerate() {
                blend(weight, &other[index], percent);
            }
        }
        _ => {
            if let Some(kept) = weights.as_i64()
                && let Some(other) = other.as_i64()
            {
                *weights = (other + (kept - other) * i64::from(percent) / 100).into();
            }
        }
    }
}
