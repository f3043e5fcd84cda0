//! One mistake as a puzzle. Any move that the coach calls good solves it.

use tilefall_client::{Exercise, ExerciseState, GameId, GameIntent, Intent, LiveGame};
use tilefall_coach::review::Judgement;
use tilefall_draw::Align;
use tilefall_rules::GameKind;
use tilefall_stage::{Cells, StageLayout, Wake};
use tilefall_ui::{
    Alignment, Element, Font, Gap, Input, Key, Length, Painter, Tone, button, button_row, column,
    dialog, layers, row, status,
};

use crate::env::Env;
use crate::location::Location;
use crate::outbox::{Navigation, Outbox};
use crate::parts::{
    Arrange, PlayGuard, Steer, Steering, back_button, game_needs, verdict_colour, waiting,
};
use crate::screen::{MIN_CELLS, Screen, ScreenBase};

pub(crate) struct Retry {
    key: String,
    steering: Steering,
    guard: PlayGuard,
    /// The mistake after this one. It is noted while this one is still in the list.
    next_key: Option<String>,
}

#[derive(Clone, Hash)]
pub(crate) enum Message {
    Steer(Steer),
    Again,
    Reveal,
    Next,
}

impl From<Steer> for Message {
    fn from(steer: Steer) -> Self {
        Self::Steer(steer)
    }
}

impl Retry {
    pub(crate) fn new(key: String, game: GameId) -> Self {
        Self {
            key,
            steering: Steering::new(game),
            guard: PlayGuard::default(),
            next_key: None,
        }
    }
}

impl ScreenBase for Retry {
    fn location(&self, _: Env<'_>) -> Location {
        Location::Mistake(self.key.clone())
    }

    fn title(&self, env: Env<'_>) -> String {
        env.text.get("find-better")
    }

    fn game(&self, env: Env<'_>) -> Option<GameKind> {
        Some(self.steering.live(env)?.stage().rules().game())
    }

    fn intercept(&mut self, input: &Input, env: Env<'_>, out: &mut Outbox) -> bool {
        let Some(game) = self.steering.live(env) else {
            return false;
        };
        self.guard.swallows(input, game, env) || self.steering.intercept(input, game, env, out)
    }

    fn captures(&self, key: Key, env: Env<'_>) -> bool {
        self.steering.captures(key, env)
    }

    fn on_show(&mut self, env: Env<'_>, _: &mut Outbox) {
        let keys = env
            .client
            .mistakes()
            .due_keys(env.client.now().unix_seconds);
        if let Some(here) = keys.iter().position(|&key| key == self.key) {
            let next = keys[(here + 1) % keys.len()];
            self.next_key = (next != self.key).then(|| next.into());
        }
    }

    fn sync(&mut self, env: Env<'_>, out: &mut Outbox) {
        let has_failed = |game: &LiveGame| {
            matches!(
                game.exercise().map(Exercise::state),
                Some(ExerciseState::Failed)
            )
        };
        if self.steering.live(env).is_none_or(has_failed) {
            out.back();
        }
    }

    fn on_hide(&mut self, out: &mut Outbox) {
        out.game(self.steering.game, GameIntent::LoseFocus);
    }

    fn on_close(&mut self, out: &mut Outbox) {
        out.send(Intent::CloseGame(self.steering.game));
    }

    fn wake(&self, env: Env<'_>) -> Wake {
        self.steering
            .live(env)
            .map_or(Wake::Never, |game| game.stage().wake(env.look))
    }

    fn needs(&self, env: Env<'_>) -> Cells {
        self.steering
            .live(env)
            .map_or(MIN_CELLS, |game| game_needs(&[game.stage().rules()], 1))
    }
}

impl Screen for Retry {
    type Message = Message;

    fn update(&mut self, message: Message, env: Env<'_>, out: &mut Outbox) {
        match message {
            Message::Steer(steer) => self.steering.update(steer, env, out),
            Message::Again => out.game(self.steering.game, GameIntent::Restart),
            Message::Reveal => out.game(self.steering.game, GameIntent::ShowAnswer),
            Message::Next => match self.next_key.clone() {
                Some(key) => out.navigate(Navigation::Replace(Location::Mistake(key))),
                None => out.back(),
            },
        }
    }

    fn view<'a>(&'a self, env: Env<'a>) -> Element<'a, Message> {
        let Some(game) = self.steering.live(env) else {
            return waiting(self.title(env), "loading", env);
        };
        let Some(exercise) = game.exercise() else {
            return waiting(self.title(env), "loading", env);
        };
        let stage = game.stage();
        let arrange: Arrange =
            |games, area, env| vec![StageLayout::study(games[0], area, env.look)];
        let paint = move |layouts: &[StageLayout], painter: &mut Painter<'_>| {
            stage.paint(&layouts[0], env.look, painter);
            if let ExerciseState::Moving(Some(answer)) = exercise.state() {
                stage.paint_move(answer, env.theme().good, &layouts[0], env.look, painter);
            }
        };
        let boards = self.steering.boards(game, arrange, paint, env);

        let words = match exercise.state() {
            ExerciseState::Judging(..) => env.text.get("judging"),
            // The verdict's card lies over the header.
            ExerciseState::Judged(_) => String::new(),
            _ => self.title(env),
        };
        let header = row()
            .push(back_button(env))
            .push(status(words).font(Font::STRONG).fill());
        let scene = Steering::under_header(header, boards, game, env);
        match exercise.state() {
            ExerciseState::Judged(judgement) => {
                layers([scene, verdict_card(judgement, exercise.is_solved(), env)])
                    .accent(stage.accent())
            }
            _ => scene,
        }
    }
}

/// The card stands at the top, so that the move stays in sight under it.
fn verdict_card<'a>(judgement: &Judgement, is_solved: bool, env: Env<'_>) -> Element<'a, Message> {
    let text = env.text;
    let commentator = env.commentator();
    let verdict = commentator.verdict(judgement.verdict);
    let mut buttons = Vec::new();
    let mut words = column().gap(Gap::Small);
    let line = |words: String| status(words).text_align(Align::Centre);
    let colour;
    if is_solved {
        colour = env.theme().good;
        words = words.push(line(verdict));
        if !judgement.has_better_move() {
            words = words.extend(
                judgement
                    .purpose
                    .map(|purpose| line(commentator.purpose(purpose))),
            );
        }
    } else {
        colour = verdict_colour(judgement.verdict, env.theme());
        words = words.extend(
            judgement
                .reason()
                .map(|reason| line(commentator.reason(reason))),
        );
        buttons.push(button(text.get("try-again"), Message::Again));
        buttons.push(button(text.get("show-answer"), Message::Reveal));
    }
    buttons.push(button(text.get("next-mistake"), Message::Next));

    let title = if is_solved {
        text.get("solved")
    } else {
        commentator.verdict(judgement.verdict)
    };
    let body = column()
        .gap(Gap::Medium)
        .tone(Tone::Custom(env.theme().text))
        .push(words)
        .push(button_row(buttons));
    dialog(title, Length::new(20.0, 60), body, None)
        .tone(Tone::Custom(colour))
        .justify(Alignment::Start)
        .undimmed()
}
