//! The faults that cost most in the player's recent games, each with the way to its cure.

use tilefall_client::{Insight, Intent, ReplayRef, ReviewIntent, Run, Topic};
use tilefall_coach::Theme;
use tilefall_rules::GameKind;
use tilefall_stage::view_of;
use tilefall_ui::{
    Element, Font, Gap, Input, Tone, button, button_row, column, heading, scroll, status, text,
};

use crate::env::Env;
use crate::location::Location;
use crate::outbox::Outbox;
use crate::parts::{Page, game_tabs};
use crate::screen::{Screen, ScreenBase};

pub(crate) struct InsightsScreen {
    game: GameKind,
}

/// A number is a fault's place in the list, from 0.
#[derive(Clone, Copy, Hash)]
pub(crate) enum Message {
    Game(GameKind),
    Example(usize),
    Lesson(usize),
    Puzzles(usize),
}

impl InsightsScreen {
    pub(crate) fn new(game: GameKind) -> Self {
        Self { game }
    }

    fn destination(&self, message: Message, env: Env<'_>) -> Option<Location> {
        let found = env.client.insights().found();
        let training = |place: usize| Some(found.get(place)?.weakness.kind.training(self.game));
        Some(match message {
            Message::Game(_) => return None,
            Message::Example(place) => {
                let insight = found.get(place)?;
                let game = ReplayRef::Saved(insight.example_game.into());
                Location::Review(game, insight.weakness.example.index)
            }
            Message::Lesson(place) => Location::Study(Topic::lesson(training(place)?.lesson)),
            Message::Puzzles(place) => Location::Study(Topic::Puzzle {
                game: self.game,
                run: Run::Theme(Theme::named(training(place)?.theme?)?),
                id: None,
            }),
        })
    }

    fn fault<'a>(&self, place: usize, insight: &Insight<'_>, env: Env<'_>) -> Element<'a, Message> {
        let weakness = insight.weakness;
        let commentator = env.commentator();
        let name = commentator.weakness(weakness.kind);
        let way = |label, message| button(env.text.get(label), message).described(name.clone());
        let mut ways = vec![
            way("to-example", Message::Example(place)),
            way("to-lesson", Message::Lesson(place)),
        ];
        if weakness.kind.training(self.game).theme.is_some() {
            ways.push(way("puzzles", Message::Puzzles(place)));
        }
        column()
            .gap(Gap::Small)
            .rigid()
            .push(
                heading(format!("{}. {name}", place + 1))
                    .font(Font::STRONG)
                    .tone(Tone::Accent),
            )
            .push(text(commentator.frequency(weakness.count, weakness.trend)))
            .push(button_row(ways))
    }
}

/// What the list stands on, or why it is empty.
fn basis(has_faults: bool, env: Env<'_>) -> String {
    let insights = env.client.insights();
    let games = insights.games();
    if !env.client.library().is_listed() {
        env.text.get("loading")
    } else if insights.games_left() > 0 {
        let number = games - insights.games_left() + 1;
        env.text.with(
            "insights-reviewing",
            [("n", number.into()), ("m", games.into())],
        )
    } else {
        env.commentator()
            .basis(insights.games_reviewed(), has_faults)
    }
}

impl ScreenBase for InsightsScreen {
    fn location(&self, _: Env<'_>) -> Location {
        Location::Insights(self.game)
    }

    fn title(&self, env: Env<'_>) -> String {
        env.text.get("insights")
    }

    fn intercept(&mut self, input: &Input, env: Env<'_>, out: &mut Outbox) -> bool {
        if let Input::Key(key, state) = *input
            && state.is_press()
            && let Some(number @ 1..) = key.character().and_then(|digit| digit.to_digit(10))
        {
            self.update(Message::Lesson(number as usize - 1), env, out);
            return true;
        }
        false
    }

    fn on_show(&mut self, _: Env<'_>, out: &mut Outbox) {
        out.send(Intent::Review(ReviewIntent::Insights(Some(self.game))));
    }

    fn on_hide(&mut self, out: &mut Outbox) {
        out.send(Intent::Review(ReviewIntent::Insights(None)));
    }

    fn on_close(&mut self, out: &mut Outbox) {
        self.on_hide(out);
    }
}

impl Screen for InsightsScreen {
    type Message = Message;

    fn update(&mut self, message: Message, env: Env<'_>, out: &mut Outbox) {
        if let Message::Game(game) = message {
            self.game = game;
            self.on_show(env, out);
        } else if let Some(location) = self.destination(message, env) {
            out.go(location);
        }
    }

    fn view<'a>(&'a self, env: Env<'a>) -> Element<'a, Message> {
        let games = game_tabs(self.game, Message::Game, env);
        let found = env.client.insights().found();
        let mut list = column().gap(Gap::Medium);
        for (place, insight) in found.iter().enumerate() {
            list = list.push(self.fault(place, insight, env));
        }
        let body = column()
            .gap(Gap::Medium)
            .push(games.rigid())
            .push(
                status(basis(!found.is_empty(), env))
                    .tone(Tone::Muted)
                    .rigid(),
            )
            .push(scroll(list));
        Page::new(self.title(env), env)
            .accent(view_of(self.game).accent())
            .hint("hint-insights")
            .body(body)
    }
}
