//! The best result in each mode, and a chart of all results in the chosen one.

use tilefall_draw::{Align, Rect};
use tilefall_rules::{Progress, Record};

use super::loading::{Loading, Purpose};
use super::{Go, Screen};
use crate::context::Context;
use crate::library::{Standing, merit};
use crate::ui::{Font, List, Look, Page, Painter, Picked, Row};
use crate::{Message, games};

pub(super) struct Records {
    list: List,
}

impl Records {
    pub(super) fn new() -> Self {
        Self {
            list: List::new(true),
        }
    }
}

/// The list and the chart.
fn layout(look: &Look) -> (Rect, Rect) {
    let mut list = Page::new(look).body;
    let chart = list.take_bottom(look.space(7.6, 10.0).min(list.h / 2.0));
    (look.scene.snap(list), look.scene.snap(chart))
}

fn row(standing: &Standing<'_>, cx: &Context) -> Row {
    let (text, best) = (&cx.look.text, standing.best);
    let games = text.count("games-count", standing.results.len());
    Row {
        label: text.title(best.game, &best.mode),
        detail: format!("{} · {games}", text.age(best.played, cx.unix_seconds)),
        value: text.result(best.record, &best.progress),
        ..Row::default()
    }
}

impl Screen for Records {
    fn update(&mut self, message: &Message, cx: &mut Context) -> Go {
        let names = Vec::from_iter(cx.library.standings().iter().map(|s| s.best.name.clone()));
        match self
            .list
            .update(message, (layout(&cx.look).0, names.len()), |_| false, cx)
        {
            Some(Picked::Select(index)) => {
                Go::Push(Loading::new(names[index].clone(), Purpose::Watch, cx))
            }
            _ if Page::new(&cx.look).goes_back(message) => Go::Back,
            _ => Go::Stay,
        }
    }

    fn view(&self, cx: &Context, p: &mut Painter<'_>) {
        let ((list, chart), standings) = (layout(p), cx.library.standings());
        Page::new(p).view(
            &p.text.get("records"),
            &cx.hint("hint-records"),
            p.theme.accent,
            p,
        );
        let Some(chosen) = standings.get(self.list.index) else {
            let words = p.text.get("no-records");
            return p.paragraph(&words, list, Font::BODY, p.theme.muted, Align::Left);
        };
        let accent = games::of(chosen.best.game).accent();
        self.list.view(
            (list, standings.len()),
            |index| row(&standings[index], cx),
            accent,
            p,
        );
        view_chart(chosen, chart, cx, p);
    }

    fn announcement(&self, cx: &Context) -> String {
        let standings = cx.library.standings();
        let chosen = standings.get(self.list.index);
        chosen.map_or_else(
            || cx.look.text.get("no-records"),
            |chosen| row(chosen, cx).spoken(),
        )
    }
}

/// A bar for each game, or for the best of several. Gold ones were records in their day.
fn view_chart(standing: &Standing<'_>, area: Rect, cx: &Context, p: &mut Painter<'_>) {
    let (results, record) = (&standing.results, standing.best.record);
    let figure = |progress: &Progress| match record {
        Record::Time => progress.time.0,
        _ => progress.score,
    };
    p.panel(area.inset(0.0, p.space(0.1, 0.0)), p.theme.well);
    let mut plot = area.inset(p.space(0.5, 0.5), p.space(0.4, 0.0));
    let (head, foot) = (
        plot.take_top(p.space(0.9, 1.0)),
        plot.take_bottom(p.space(0.8, 1.0)),
    );
    let most = (plot.w / p.space(0.25, 0.5)) as usize;
    let bars = results
        .chunks(results.len().div_ceil(most.max(1)))
        .filter_map(|games| {
            games
                .iter()
                .map(|game| game.progress)
                .max_by_key(|progress| merit(record, progress))
        });
    let bars: Vec<Progress> = bars.collect();
    let Some(tallest) = bars.iter().max_by_key(|bar| figure(bar)) else {
        return;
    };
    let step = p.scene.surface.step;
    let pitch = ((plot.w / bars.len() as f32).min(p.space(1.5, 2.0)) / step.w).floor() * step.w;
    let (mut best, used) = (
        None,
        Rect {
            w: (pitch * bars.len() as f32).max(plot.w / 2.0),
            ..foot
        },
    );
    for bar in &bars {
        let is_record = merit(record, bar) > best;
        best = best.max(merit(record, bar));
        let share = figure(bar) as f32 / figure(tallest).max(1) as f32;
        let mut rect = plot
            .take_left(pitch)
            .take_bottom((plot.h * share).max(step.h));
        rect.take_right(if pitch > step.w {
            (pitch * 0.2).max(step.w)
        } else {
            0.0
        });
        p.fill(
            p.scene.snap(rect),
            if is_record {
                p.theme.warning
            } else {
                p.theme.line
            },
        );
    }
    let (text, muted) = (&cx.look.text, p.theme.muted);
    p.write(
        &text.result(record, tallest),
        head,
        Font::SMALL,
        muted,
        Align::Left,
    );
    p.write(
        &text.get("chart-key"),
        head,
        Font::SMALL,
        muted,
        Align::Right,
    );
    p.write(
        &text.age(results[0].played, cx.unix_seconds),
        used,
        Font::SMALL,
        muted,
        Align::Left,
    );
    if let [_, .., last] = results[..] {
        p.write(
            &text.age(last.played, cx.unix_seconds),
            used,
            Font::SMALL,
            muted,
            Align::Right,
        );
    }
}
