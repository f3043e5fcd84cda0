//! The labelled figures of a game, and how they are painted beside its board.

use tilefall_draw::{Align, Colour, Rect};
use tilefall_locale::Text;
use tilefall_rules::Millis;
use tilefall_ui::Font;

use crate::canvas::Canvas;
use crate::layout::StatsPlace;

/// How many figures stand side by side in a strip.
const STRIP_LENGTH: usize = 3;
/// The height of a figure and its label in a column, in units.
pub(crate) const STAT_HEIGHT: f32 = 1.95;

/// A figure and its name.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Stat {
    /// The id of the message that names it.
    pub label: &'static str,
    /// The figure, in the player's language.
    pub value: String,
}

impl Stat {
    pub(crate) fn new(label: &'static str, value: String) -> Self {
        Self { label, value }
    }

    pub(crate) fn number(label: &'static str, number: impl Into<u64>, text: &Text) -> Self {
        Self::new(label, text.number(number))
    }

    pub(crate) fn per_second(label: &'static str, count: u32, time: Millis, text: &Text) -> Self {
        Self::new(label, text.decimal(rate(count, time, Millis(1000)), 2))
    }

    pub(crate) fn per_minute(label: &'static str, count: u32, time: Millis, text: &Text) -> Self {
        Self::new(label, text.decimal(rate(count, time, Millis(60_000)), 1))
    }

    /// VS: the rows sent and the rows of garbage cleared, in 100 seconds.
    pub(crate) fn versus_score(attack: u32, dug: u32, time: Millis, text: &Text) -> Self {
        let score = rate(attack.saturating_add(dug), time, Millis(100_000));
        Self::new("vs", text.decimal(score, 1))
    }
}

/// How many there are in each `period`, if there are `count` in `time`.
fn rate(count: u32, time: Millis, period: Millis) -> f64 {
    if time == Millis::ZERO {
        return 0.0;
    }
    f64::from(count) * period.0 as f64 / time.0 as f64
}

/// Paints as many figures, from the first, as there is room for.
pub(crate) fn paint_stats(
    stats: &[Stat],
    place: StatsPlace,
    colour: Colour,
    canvas: &mut Canvas<'_, '_>,
) {
    match place {
        StatsPlace::Strip(strip) => {
            let gap = 0.2 * canvas.scene().unit;
            for (index, stat) in stats.iter().take(STRIP_LENGTH).enumerate() {
                let slot = strip.column(index, STRIP_LENGTH, gap);
                paint_in_slot(stat, slot, colour, Align::Centre, canvas);
            }
        }
        StatsPlace::Column(mut column) => {
            let units = if canvas.scene().is_short() {
                1.7
            } else {
                STAT_HEIGHT
            };
            let height = canvas.space(units, 2.0);
            // The small addition keeps a rounding error from costing a whole figure.
            let shown = stats.len().min((column.h / height + 0.01) as usize);
            let mut slots = column.take_bottom(shown as f32 * height);
            for stat in &stats[..shown] {
                paint_in_slot(stat, slots.take_top(height), colour, Align::Right, canvas);
            }
        }
    }
}

fn paint_in_slot(
    stat: &Stat,
    mut slot: Rect,
    colour: Colour,
    align: Align,
    canvas: &mut Canvas<'_, '_>,
) {
    slot.take_top(canvas.space(0.2, 0.0));
    paint_stat(stat, slot, colour, align, canvas);
}

/// Paints a label with its figure under it.
pub(crate) fn paint_stat(
    stat: &Stat,
    mut rect: Rect,
    colour: Colour,
    align: Align,
    canvas: &mut Canvas<'_, '_>,
) {
    canvas.label(stat.label, rect.take_top(canvas.space(0.6, 1.0)), align);
    let size = if canvas.scene().is_short() { 0.8 } else { 0.92 };
    canvas.figure(&stat.value, rect, Font::bold(size), colour, align);
}
