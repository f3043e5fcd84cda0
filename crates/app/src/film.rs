//! A replay as pictures, for export.

use tilefall_draw::{Align, Renderer, Scene, Surface};
use tilefall_rules::{Millis, Playback, ReadError, Replay, Status};

use crate::Language;
use crate::stage::{Counts, Stage, StageLayout};
use crate::ui::{Font, Look, Painter};

/// Events from longer ago than this have left nothing on the screen.
const AFTERGLOW: Millis = Millis(2000);

/// Plays a replay forwards, and draws it as the game screen would.
pub struct Film {
    replay: Replay,
    playback: Playback,
    stage: Stage,
    look: Look,
}

impl Film {
    /// The replay at its start, on so many pixels.
    pub fn new(replay: Replay, (width, height): (u32, u32), language: Language) -> Self {
        let playback = Playback::new(&replay);
        let stage = Stage::new(
            replay.setup().rules().clone(),
            playback.game().visible(),
            Counts::default(),
        );
        let look = Look::new(Scene::new(Surface::pixels(width, height)), language);
        Self { replay, playback, stage, look }
    }

    /// Plays on to a time. Past the replay's end only the effects move.
    pub fn run_to(&mut self, time: Millis) -> Result<(), ReadError> {
        let (to, mut events) = (time.min(self.replay.end()), Vec::new());
        self.playback.run_to(&self.replay, to, &mut |at, event| {
            if at + AFTERGLOW >= to {
                events.push((at, event));
            }
        })?;
        let visible = self.playback.game().visible();
        self.look.now = visible.progress.time;
        self.stage.show(&events, visible, &self.look);
        self.look.now = time;
        Ok(())
    }

    /// Makes a still of this moment: the board as the rules have it, with nothing half faded.
    /// Only a chain in progress keeps its popping and falling puyos.
    pub fn freeze(&mut self) {
        let visible = &self.stage.visible;
        let between_pieces = self.stage.rules.chains().is_some() && visible.falling.is_none();
        if !between_pieces || visible.progress.is_over() {
            self.stage.rest();
        }
    }

    /// Draws the current moment.
    pub fn view(&self, renderer: &mut dyn Renderer) {
        let p = &mut Painter::begin(renderer, &self.look);
        let mut area = p.scene.content.inset(0.0, p.space(0.3, 0.0));
        let footer = area.take_bottom(p.space(1.1, 1.0));
        self.stage.view(&StageLayout::new(&self.stage.rules, area, p), p);
        let ending = match self.stage.visible.progress.status {
            Status::Won => Some(p.text.get("won")),
            Status::Lost => Some(p.text.get("lost")),
            _ => None,
        };
        let parts = [Some(self.stage.title(&p.text)), self.replay.player().map(Into::into), ending];
        let caption = parts.into_iter().flatten().collect::<Vec<_>>().join(" · ");
        p.write(&caption, footer, Font::SMALL, p.theme.muted, Align::Centre);
    }
}
