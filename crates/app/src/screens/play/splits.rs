//! The splits of a race, against the best one.

use tilefall_client::{RaceSection, RunFigures};
use tilefall_draw::Align;
use tilefall_locale::Text;
use tilefall_ui::{Element, Gap, TableRow, column, hint, table};

use super::message::Message;

fn seconds(ms: i64, text: &Text) -> String {
    text.decimal(ms.unsigned_abs() as f64 / 1000.0, 1)
}

fn signed_seconds(ms: i64, text: &Text) -> String {
    let sign = if ms > 0 { '+' } else { '-' };
    format!("{sign}{}", seconds(ms, text))
}

/// A column for each section, and a line on where time was lost. A game that is no race has none.
pub(super) fn splits<'a>(run: &RunFigures, text: &Text) -> Option<Element<'a, Message>> {
    let has_best = run.sections.first()?.behind.is_some();
    let line = |label: &str, value: &dyn Fn(&RaceSection) -> String| TableRow {
        label: text.get(label),
        values: run.sections.iter().map(value).collect(),
    };
    let header = line("splits", &|section| text.number(section.to));
    let mut rows = vec![line("time", &|section| text.time(section.time, 1))];
    if has_best {
        rows.push(line("pace", &|section| match section.behind {
            Some(behind) => signed_seconds(behind, text),
            None => String::new(),
        }));
    }

    let mut whole = column()
        .gap(Gap::Small)
        .push(table(text.get("splits"), Some(header), rows));
    if let Some(worst) = run.worst_section()
        && let Some(lost) = worst.lost
    {
        let words = text.with(
            "time-lost",
            [
                ("from", worst.from.into()),
                ("to", worst.to.into()),
                ("seconds", seconds(lost, text).into()),
            ],
        );
        whole = whole.push(hint(words).text_align(Align::Centre));
    }
    Some(whole)
}
