//! Learn's front page: each game's lessons, and the ways to its puzzles.

use tilefall_client::{LearnIntent, OPENED_LESSON, Run, Topic};
use tilefall_coach::{Catalogue, Theme};
use tilefall_rules::GameKind;
use tilefall_stage::view_of;
use tilefall_ui::{Element, Font, Gap, TabItem, Tone, column, heading, item, row, scroll, tabs};

use crate::env::Env;
use crate::location::{FormKind, LearnTab, Location};
use crate::outbox::Outbox;
use crate::parts::{Page, catalogue, game_tabs, waiting_for_catalogue};
use crate::screen::{Screen, ScreenBase};

pub(crate) struct Learn {
    game: GameKind,
    tab: LearnTab,
}

#[derive(Clone, Hash)]
pub(crate) enum Message {
    Game(GameKind),
    Tab(LearnTab),
    Study(Topic),
    Mistakes,
    OpenLesson,
    Load,
}

fn group_heading<'a>(words: String) -> Element<'a, Message> {
    heading(words).font(Font::STRONG).tone(Tone::Accent)
}

/// A count as the value of a row, which is left empty for none.
fn count_if_any(count: usize) -> String {
    if count == 0 {
        String::new()
    } else {
        count.to_string()
    }
}

impl Learn {
    pub(crate) fn new(game: GameKind, tab: LearnTab) -> Self {
        Self { game, tab }
    }

    fn tab_bars<'a>(&self, env: Env<'_>) -> Element<'a, Message> {
        let part_tab = |label, tab| TabItem {
            label: env.text.get(label),
            is_selected: tab == self.tab,
            message: Message::Tab(tab),
        };
        let games = game_tabs(self.game, Message::Game, env);
        let parts = [
            part_tab("lessons", LearnTab::Lessons),
            part_tab("puzzles", LearnTab::Puzzles),
        ];
        let parts = tabs(env.text.get("learn"), parts);
        if env.scene().is_portrait() {
            return column().gap(Gap::Small).rigid().push(games).push(parts);
        }
        row()
            .gap(Gap::Large)
            .wrapping()
            .rigid()
            .push(games.spread())
            .push(parts.spread())
    }

    fn lessons<'a>(&self, catalogue: &Catalogue, env: Env<'_>) -> Vec<Element<'a, Message>> {
        let text = env.text;
        let progress = env.client.progress();
        let next = catalogue
            .lessons(self.game)
            .find(|listed| !progress.has_finished(&listed.id));
        let mut rows = Vec::new();
        let mut group = "";
        for listed in catalogue.lessons(self.game) {
            if listed.group != group {
                group = &listed.group;
                rows.push(group_heading(text.get(&format!("lessons-{group}"))));
            }
            let state = if progress.has_finished(&listed.id) {
                text.get("lesson-done")
            } else {
                String::new()
            };
            let lesson = item(
                env.words(&listed.lesson.title).into(),
                env.words(&listed.lesson.about).into(),
                state,
                Message::Study(Topic::lesson(&listed.id)),
            );
            let is_next = next.is_some_and(|next| next.id == listed.id);
            rows.push(if is_next { lesson.autofocus() } else { lesson });
        }

        rows.push(group_heading(text.get("lessons-yours")));
        if progress.opened_lesson().is_some() {
            let reopen = Message::Study(Topic::lesson(OPENED_LESSON));
            rows.push(item(
                text.get("opened-lesson"),
                text.get("about-opened-lesson"),
                String::new(),
                reopen,
            ));
        }
        let about = text.get("about-open-lesson-short");
        rows.push(item(
            text.get("open-lesson"),
            about,
            String::new(),
            Message::OpenLesson,
        ));
        rows
    }

    fn puzzles<'a>(&self, catalogue: &Catalogue, env: Env<'_>) -> Vec<Element<'a, Message>> {
        let text = env.text;
        let game = self.game;
        let progress = env.client.progress();
        let now = env.client.now().unix_seconds;
        let run_row = |run: Run, value: String| {
            let name = run.name();
            let study = Message::Study(Topic::Puzzle {
                game,
                run,
                id: None,
            });
            item(
                text.get(&format!("run-{name}")),
                text.get(&format!("about-run-{name}")),
                value,
                study,
            )
        };
        let daily = if progress.has_solved_daily(game, now) {
            text.get("lesson-done")
        } else {
            String::new()
        };
        let due = catalogue
            .puzzles(game)
            .filter(|puzzle| progress.is_due(puzzle, now))
            .count();
        let mistakes = env.client.mistakes().due_keys(now).len();
        let mut rows = vec![
            run_row(Run::Rated, progress.rating(game).to_string()).autofocus(),
            run_row(Run::Daily, daily),
            run_row(
                Run::Streak,
                count_if_any(progress.best_streak(game) as usize),
            ),
            run_row(Run::Due, count_if_any(due)),
            item(
                text.get("mistakes"),
                text.get("about-mistakes-short"),
                count_if_any(mistakes),
                Message::Mistakes,
            ),
            group_heading(text.get("puzzle-themes")),
        ];
        for theme in Theme::all_of(game) {
            let of_theme = || {
                catalogue
                    .puzzles(game)
                    .filter(|puzzle| puzzle.theme == theme)
            };
            let tried = of_theme()
                .filter(|puzzle| progress.has_tried(puzzle))
                .count();
            rows.push(run_row(
                Run::Theme(theme),
                format!("{tried}/{}", of_theme().count()),
            ));
        }
        rows
    }
}

impl ScreenBase for Learn {
    fn location(&self, _: Env<'_>) -> Location {
        Location::Learn(self.game, self.tab)
    }

    fn title(&self, env: Env<'_>) -> String {
        env.text.get("learn")
    }

    fn on_show(&mut self, _: Env<'_>, out: &mut Outbox) {
        out.learn(LearnIntent::Load);
    }
}

impl Screen for Learn {
    type Message = Message;

    fn update(&mut self, message: Message, _: Env<'_>, out: &mut Outbox) {
        match message {
            Message::Game(game) => self.game = game,
            Message::Tab(tab) => self.tab = tab,
            Message::Study(topic) => out.go(Location::Study(topic)),
            Message::Mistakes => out.go(Location::Mistakes),
            Message::OpenLesson => out.go(Location::Form(FormKind::Lesson, String::new())),
            Message::Load => out.learn(LearnIntent::Load),
        }
    }

    fn view<'a>(&'a self, env: Env<'a>) -> Element<'a, Message> {
        let Some(catalogue) = catalogue(env) else {
            return waiting_for_catalogue(self.title(env), Message::Load, env);
        };
        let rows = match self.tab {
            LearnTab::Lessons => self.lessons(catalogue, env),
            LearnTab::Puzzles => self.puzzles(catalogue, env),
        };
        let body = column()
            .gap(Gap::Medium)
            .push(self.tab_bars(env))
            .push(scroll(column().gap(Gap::Small).extend(rows)));
        Page::new(self.title(env), env)
            .accent(view_of(self.game).accent())
            .hint("hint-menu")
            .body(body)
    }
}
