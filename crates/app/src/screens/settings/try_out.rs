//! A well in which to feel the handling. It is no game: nothing is judged or saved.

use tilefall_draw::Rect;
use tilefall_rules::{Game, GameKind, Millis, Rules, Setup};

use super::{Go, Screen};
use crate::context::Context;
use crate::screens::play::Controls;
use crate::stage::{Counts, Stage, StageLayout};
use crate::ui::{Page, Painter};
use crate::{Message, Wake};

pub(super) struct TryOut {
    game: Box<dyn Game>,
    stage: Stage,
    controls: Controls,
    started: Millis,
}

impl TryOut {
    pub(super) fn new(cx: &Context) -> Option<Self> {
        let rules = Rules::standard(GameKind::Blocks, "practice")
            .ok()?
            .with_toml("height = 12\npreviews = 3")
            .ok()?;
        let game = Setup::new(rules.clone(), cx.look.now.to_string())
            .with_handling(cx.settings.handling)
            .start();
        let stage = Stage::new(rules, game.visible(), Counts::default());
        Some(Self {
            game,
            stage,
            controls: Controls::default(),
            started: cx.look.now,
        })
    }

    fn layout(&self, body: Rect, cx: &Context) -> StageLayout {
        StageLayout::new(&self.stage.rules, Controls::room(body, cx), &cx.look)
    }
}

impl Screen for TryOut {
    fn update(&mut self, message: &Message, cx: &mut Context) -> Go {
        let (page, mut events) = (Page::new(&cx.look), Vec::new());
        if matches!(message, Message::FocusLost)
            || (page.goes_back(message) && !self.controls.steers(message, cx))
        {
            return Go::Back;
        }
        let listen = &mut |at, event| events.push((at, event));
        self.game.advance(cx.look.now - self.started, listen);
        for input in self.controls.update(
            message,
            &self.stage.rules,
            self.layout(page.body, cx).grid.tile,
            cx,
        ) {
            self.game.input(input, listen).unwrap_or_default();
        }
        cx.sound_events(&events);
        self.stage.show(&events, self.game.visible(), &cx.look);
        if let Some(fresh) = self
            .game
            .progress()
            .is_over()
            .then(|| Self::new(cx))
            .flatten()
        {
            *self = fresh;
        }
        Go::Stay
    }

    fn view(&self, cx: &Context, p: &mut Painter<'_>) {
        let page = Page::new(p);
        page.view(&p.text.get("setting-try-out"), "", p.theme.accent, p);
        self.stage.view(&self.layout(page.body, cx), p);
        self.controls.view(&self.stage.rules, cx, p);
    }

    fn wake(&self, cx: &Context) -> Wake {
        let rules = self
            .game
            .next_change()
            .map_or(Wake::Never, |at| Wake::At(self.started + at));
        rules.min(self.stage.wake(&cx.look))
    }

    fn announcement(&self, cx: &Context) -> String {
        cx.look.text.get("setting-try-out")
    }
}
