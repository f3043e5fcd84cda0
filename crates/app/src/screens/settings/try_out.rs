//! A well in which to feel the handling. Nothing is judged or saved.

use tilefall_client::{GameId, GameIntent, Intent};
use tilefall_stage::{StageLayout, Wake};
use tilefall_ui::{Element, Font, Input, Key, Painter, Tone, heading, row};

use crate::env::Env;
use crate::location::Location;
use crate::outbox::Outbox;
use crate::parts::{Arrange, Steer, Steering, back_button, waiting};
use crate::screen::{Screen, ScreenBase};

pub(crate) struct TryOut(Steering);

impl TryOut {
    pub(crate) fn new(game: GameId) -> Self {
        Self(Steering::new(game))
    }
}

impl ScreenBase for TryOut {
    fn location(&self, _: Env<'_>) -> Location {
        Location::TryOut
    }

    fn title(&self, env: Env<'_>) -> String {
        env.text.get("setting-try-out")
    }

    fn intercept(&mut self, input: &Input, env: Env<'_>, out: &mut Outbox) -> bool {
        self.0
            .live(env)
            .is_some_and(|game| self.0.intercept(input, game, env, out))
    }

    fn captures(&self, key: Key, env: Env<'_>) -> bool {
        self.0.captures(key, env)
    }

    fn on_hide(&mut self, out: &mut Outbox) {
        out.game(self.0.game, GameIntent::LoseFocus);
    }

    fn on_close(&mut self, out: &mut Outbox) {
        out.send(Intent::CloseGame(self.0.game));
    }

    fn wake(&self, env: Env<'_>) -> Wake {
        self.0
            .live(env)
            .map_or(Wake::Never, |game| Steering::wake(game, env))
    }
}

impl Screen for TryOut {
    type Message = Steer;

    fn update(&mut self, steer: Steer, env: Env<'_>, out: &mut Outbox) {
        self.0.update(steer, env, out);
    }

    fn view<'a>(&'a self, env: Env<'a>) -> Element<'a, Steer> {
        let Some(game) = self.0.live(env) else {
            return waiting(self.title(env), "loading", env);
        };
        let arrange: Arrange =
            |games, area, env| vec![StageLayout::study(games[0], area, env.look)];
        let paint = move |layouts: &[StageLayout], painter: &mut Painter<'_>| {
            game.stage().paint(&layouts[0], env.look, painter);
        };
        let title = heading(self.title(env))
            .font(Font::STRONG)
            .tone(Tone::Accent);
        let header = row().push(back_button(env)).push(title.fill());
        Steering::under_header(header, self.0.boards(game, arrange, paint, env), game, env)
    }
}
