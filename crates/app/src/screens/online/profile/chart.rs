//! A rating, and its course over the latest matches.

use tilefall_draw::{Colour, Rect};
use tilefall_protocol::{PastRating, Profile};
use tilefall_rules::GameKind;
use tilefall_stage::view_of;
use tilefall_ui::{
    Alignment, Element, Font, Gap, Length, Painter, Tone, column, hint, picture, row, text,
};

use super::Message;
use crate::env::Env;
use crate::parts::rating_text;

/// A column for each match, as high as the rating after it.
fn paint(
    history: &[PastRating],
    range: [u32; 2],
    colour: Colour,
    area: Rect,
    painter: &mut Painter<'_>,
) {
    let step = painter.style.scene.surface.step;
    let [lowest, highest] = range;
    let shown = &history[history.len().saturating_sub((area.w / step.w) as usize)..];
    for (index, past) in shown.iter().enumerate() {
        let share = (past.rating - lowest) as f32 / (highest - lowest).max(1) as f32;
        let mut bar = area.column(index, shown.len(), 0.0).snapped(step);
        let mut bar = bar
            .take_bottom(step.h + share * (area.h - step.h))
            .snapped(step);
        painter.fill(bar, colour.faded(0.25));
        painter.fill(bar.take_top(step.h.max(painter.hairline())), colour);
    }
}

pub(super) fn panel<'a>(
    profile: &'a Profile,
    pool: GameKind,
    env: Env<'_>,
) -> Element<'a, Message> {
    let rating = profile.ratings[&pool];
    let colour = view_of(pool).accent();
    let figures = format!(
        "±{} · {}",
        2 * rating.deviation,
        env.text.count("rated-games", rating.games)
    );
    let head = row()
        .gap(Gap::Medium)
        .align_items(Alignment::Centre)
        .push(
            text(env.text.game(pool))
                .font(Font::STRONG)
                .tone(Tone::Custom(colour))
                .rigid(),
        )
        .push(text(rating_text(rating)).font(Font::HEADING).rigid())
        .push(hint(figures).fill());
    let panel = column()
        .gap(Gap::Small)
        .padding(Gap::Large, Gap::Medium)
        .on_panel()
        .push(head);

    let history = profile.history.get(&pool).map_or(&[][..], Vec::as_slice);
    let [first, .., last] = history else {
        return panel;
    };
    let ratings = history.iter().map(|past| past.rating);
    let range = [
        ratings.clone().fold(u32::MAX, u32::min),
        ratings.fold(0, u32::max),
    ];
    let name = env.text.with(
        "rating-chart",
        [
            ("from", first.rating.to_string().into()),
            ("to", last.rating.to_string().into()),
        ],
    );
    let chart = picture(name, move |area, painter| {
        paint(history, range, colour, area, painter);
    });
    let scale = column()
        .push(hint(range[1].to_string()).fill())
        .push(hint(range[0].to_string()).rigid());
    let times = row()
        .push(hint(env.age(first.at)).fill())
        .push(hint(env.age(last.at)).rigid());
    let plot = row()
        .gap(Gap::Small)
        .height(Length::new(3.2, 4))
        .push(chart.fill())
        .push(scale.rigid());
    panel.push(plot).push(times)
}
