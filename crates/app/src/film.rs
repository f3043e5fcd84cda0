//! A replay as pictures, for export.

use tilefall_draw::{Align, Renderer, Scene, Surface};
use tilefall_rules::{Millis, ReadError, Replay, Status};

use crate::stage::Reel;
use crate::ui::{Font, Look, Painter};
use crate::{Language, Wake};

/// Plays a replay, and draws it as the game screen would.
pub struct Film {
    reel: Reel,
    look: Look,
}

impl Film {
    /// The replay at its start, on so many pixels.
    pub fn new(
        replay: Replay,
        (width, height): (u32, u32),
        language: Language,
    ) -> Result<Self, ReadError> {
        let look = Look::new(Scene::new(Surface::pixels(width, height)), language);
        Ok(Self {
            reel: Reel::new(replay)?,
            look,
        })
    }

    /// Leaves out the glows, which a picture of few colours would show as bands.
    pub fn flatten(&mut self) {
        self.look.theme.ornament = 0.0;
    }

    /// Goes to a time. Past the replay's end only the effects move.
    pub fn run_to(&mut self, time: Millis) {
        self.reel.run_to(time, &self.look);
        self.look.now = time;
    }

    /// The time of the game's end.
    pub fn length(&self) -> Millis {
        self.reel.length()
    }

    /// When the picture next changes.
    pub fn wake(&self) -> Wake {
        self.reel.wake(&self.look)
    }

    /// Makes a still of this moment: the board as the rules have it, with nothing half faded.
    /// Only a chain in progress keeps its popping and falling puyos.
    pub fn freeze(&mut self) {
        let visible = &self.reel.stage.visible;
        let between_pieces = self.reel.stage.rules.chains().is_some() && visible.falling.is_none();
        if !between_pieces || visible.progress.is_over() {
            self.reel.stage.rest();
        }
    }

    /// Draws the current moment.
    pub fn view(&self, renderer: &mut dyn Renderer) {
        let p = &mut Painter::begin(renderer, &self.look);
        let mut area = p.scene.content.inset(0.0, p.space(0.3, 0.0));
        let footer = area.take_bottom(p.space(1.1, 1.0));
        self.reel.view(area, p);
        let ending = match self.reel.stage.visible.progress.status {
            Status::Won => Some(p.text.get("won")),
            Status::Lost => Some(p.text.get("lost")),
            _ => None,
        };
        let parts = [
            Some(self.reel.stage.title(&p.text)),
            self.reel.timeline.replay().player().map(Into::into),
            ending,
        ];
        let caption = parts.into_iter().flatten().collect::<Vec<_>>().join(" · ");
        p.write(&caption, footer, Font::SMALL, p.theme.muted, Align::Centre);
    }
}
