//! The best result in each mode, and a chart of all results in the chosen one.

use tilefall_client::{Entry, Form, Intent, ReplayRef, Standing};
use tilefall_draw::{Align, Rect};
use tilefall_locale::Text;
use tilefall_stage::view_of;
use tilefall_ui::{
    Element, Gap, Length, Painter, Tone, column, hint, item, picture, row, scroll, text,
};

use crate::env::Env;
use crate::location::Location;
use crate::outbox::Outbox;
use crate::parts::{Page, entry_title, has_room_for_pane, preview};
use crate::screen::{Screen, ScreenBase};

#[derive(Default)]
pub(crate) struct Records {
    /// The row whose chart is shown.
    chosen: usize,
    /// The standings, kept because they take too long to work out in every frame.
    modes: Vec<ModeRecord>,
    /// The revision of the library that they are from.
    library_revision: Option<u64>,
}

/// What the screen keeps of a [`Standing`].
struct ModeRecord {
    best: Entry,
    /// The oldest first. Never empty.
    results: Vec<Entry>,
    form: Form,
    tries: usize,
}

impl From<Standing<'_>> for ModeRecord {
    fn from(standing: Standing<'_>) -> Self {
        Self {
            best: standing.best.clone(),
            form: standing.form(),
            tries: standing.tries,
            results: standing.results.into_iter().cloned().collect(),
        }
    }
}

#[derive(Clone, Hash)]
pub(crate) enum Message {
    Choose(usize),
    Watch(usize),
}

impl ScreenBase for Records {
    fn location(&self, _: Env<'_>) -> Location {
        Location::Records
    }

    fn title(&self, env: Env<'_>) -> String {
        env.text.get("records")
    }

    fn on_show(&mut self, _: Env<'_>, out: &mut Outbox) {
        out.send(Intent::Refresh);
    }

    fn sync(&mut self, env: Env<'_>, out: &mut Outbox) {
        let library = env.client.library();
        if self.library_revision != Some(library.revision()) {
            self.library_revision = Some(library.revision());
            self.modes = library.standings().into_iter().map(Into::into).collect();
            self.chosen = self.chosen.min(self.modes.len().saturating_sub(1));
        }
        let best = self.modes.get(self.chosen).map(|mode| &mode.best);
        preview::follow(best, env, out);
    }
}

impl Screen for Records {
    type Message = Message;

    fn update(&mut self, message: Message, _: Env<'_>, out: &mut Outbox) {
        match message {
            Message::Choose(index) => self.chosen = index,
            Message::Watch(index) => {
                if let Some(mode) = self.modes.get(index) {
                    out.go(Location::Watch(
                        ReplayRef::Saved(mode.best.name.clone()),
                        None,
                    ));
                }
            }
        }
    }

    fn view<'a>(&'a self, env: Env<'a>) -> Element<'a, Message> {
        let page = Page::new(self.title(env), env);
        let Some(chosen) = self.modes.get(self.chosen) else {
            let words = if env.client.library().is_listed() {
                "no-records"
            } else {
                "loading"
            };
            return page.body(column().push(text(env.text.get(words)).tone(Tone::Muted)));
        };

        let mut rows = column().gap(Gap::Small);
        for (index, mode) in self.modes.iter().enumerate() {
            let best = &mode.best;
            let games = env.text.count("games-count", mode.results.len());
            let line = item(
                entry_title(best, env.text),
                format!("{} · {games}", env.age(best.played)),
                env.text.result(best.record, &best.progress),
                Message::Watch(index),
            );
            rows = rows.push(
                line.on_focus(Message::Choose(index))
                    .accent(view_of(best.game).accent()),
            );
        }
        let page = page.hint("hint-records");
        let chart = chart(chosen, env);
        if has_room_for_pane(env) {
            let pane = column()
                .gap(Gap::Medium)
                .push(preview::board(&chosen.best, env).fill())
                .push(chart.height(Length::new(8.5, 11)).rigid());
            return page.body_with_pane(scroll(rows), pane);
        }
        let body = if env.scene().is_short() {
            row().push(scroll(rows)).push(chart.fill())
        } else {
            column()
                .push(scroll(rows))
                .push(chart.height(Length::new(9.0, 10)).rigid())
        };
        page.body(body.gap(Gap::Medium))
    }
}

fn chart<'a>(mode: &'a ModeRecord, env: Env<'a>) -> Element<'a, Message> {
    let form = hint(form_in_words(mode, env.text)).rigid();
    let best = &mode.best;
    let results = &mode.results;
    let name = entry_title(best, env.text);
    let tallest = results
        .iter()
        .max_by_key(|entry| height_of(entry))
        .unwrap_or(best);
    let ends = |left: String, right: String| {
        row()
            .gap(Gap::Medium)
            .rigid()
            .push(hint(left).spread())
            .push(hint(right).text_align(Align::Right))
    };
    let head = ends(
        env.text.result(best.record, &tallest.progress),
        env.text.get("chart-key"),
    );
    let foot = ends(
        env.age(results[0].played),
        env.age(results[results.len() - 1].played),
    );
    let bars = picture(name, move |area, painter| {
        paint_bars(results, height_of(tallest), area, painter);
    });
    column()
        .gap(Gap::Small)
        .padding(Gap::Medium, Gap::Small)
        .on_colour(env.theme().well)
        .push(head)
        .push(bars.fill())
        .push(foot)
        .push(form)
}

/// The recent mean, its trend, and the finish rate.
fn form_in_words(mode: &ModeRecord, text: &Text) -> String {
    let form = mode.form;
    let mean = text.figure(mode.best.record, form.recent_mean);
    let mut parts = vec![text.with(
        "recent-mean",
        [("n", form.recent_games.into()), ("mean", mean.into())],
    )];
    if let Some(improvement) = form.improvement {
        let message = if improvement < 0.0 {
            "trend-worse"
        } else {
            "trend-better"
        };
        parts.push(text.count(message, text.decimal(100.0 * improvement.abs(), 1)));
    }
    let percent_finished = 100 * mode.results.len() / mode.tries;
    parts.push(text.count("finish-rate", percent_finished));
    parts.join(" · ")
}

fn height_of(entry: &Entry) -> u64 {
    entry.record.figure(&entry.progress)
}

/// A bar for each game, or for the best of several. Gold ones were records in their day.
fn paint_bars(results: &[Entry], tallest: u64, mut plot: Rect, painter: &mut Painter<'_>) {
    let style = painter.style;
    let step = style.scene.surface.step;
    let most_bars = (plot.w / style.width(Length::new(0.25, 1))) as usize;
    let games_a_bar = results.len().div_ceil(most_bars.max(1));
    let bars: Vec<&Entry> = results
        .chunks(games_a_bar)
        .filter_map(|games| games.iter().max_by_key(|entry| entry.merit()))
        .collect();
    let pitch = (plot.w / bars.len() as f32).min(style.width(Length::new(3.0, 6)));
    let pitch = (pitch / step.w).floor() * step.w;

    let mut best_so_far = None;
    for bar in bars {
        let is_record = bar.merit() > best_so_far;
        best_so_far = best_so_far.max(bar.merit());
        let share = height_of(bar) as f32 / tallest.max(1) as f32;
        let mut rect = plot
            .take_left(pitch)
            .take_bottom((plot.h * share).max(step.h));
        if pitch > step.w {
            rect.take_right((pitch * 0.2).max(step.w));
        }
        let colour = if is_record {
            style.theme.warning
        } else {
            style.theme.line
        };
        painter.fill(style.scene.snap(rect), colour);
    }
}
