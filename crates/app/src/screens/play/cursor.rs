//! Turns clicks and keys into the moves of Lines.

use tilefall_draw::{GridLayout, Shape, Sprite};
use tilefall_rules::lines::Routes;
use tilefall_rules::{Input, Pos, Square};

use crate::context::{Context, Device};
use crate::sound::Cue;
use crate::stage::Stage;
use crate::stage::effects::{Effect, Span};
use crate::ui::{Nav, Painter};
use crate::{Message, Touch};

pub(in crate::screens) struct Cursor {
    at: Pos,
    /// A finger needs no cursor.
    shown: bool,
    selected: Option<Pos>,
}

impl Cursor {
    pub(in crate::screens) fn new(stage: &Stage, cx: &Context) -> Self {
        let board = &stage.visible.board;
        Self {
            at: Pos::new(board.width() / 2, board.height() / 2),
            shown: cx.device != Device::Touch,
            selected: None,
        }
    }

    /// Returns the move that a message asks for. The ball stays selected until it has moved.
    pub(in crate::screens) fn update(
        &mut self,
        message: &Message,
        stage: &mut Stage,
        grid: &GridLayout,
        cx: &mut Context,
    ) -> Option<Input> {
        match (message, Nav::of(message)) {
            (Message::Pointer(pointer), _) => {
                let under = Pos::from(grid.cell_at(pointer.at)?);
                cx.redraw |= under != self.at;
                (self.at, self.shown) = (under, pointer.finger.is_none());
                if pointer.touch != Touch::Down {
                    return None;
                }
            }
            (_, Some(Nav::Step(dx, dy))) => {
                let (to, board) = (self.at + Pos::new(dx, -dy), &stage.visible.board);
                self.at = Pos::new(
                    to.x.clamp(0, board.width() - 1),
                    to.y.clamp(0, board.height() - 1),
                );
                self.shown = true;
                return None;
            }
            (_, Some(Nav::Select)) => {}
            _ => return None,
        }
        if stage.visible.board.is_free(self.at) {
            return Some(Input::Move(
                Square::new(self.selected?)?,
                Square::new(self.at)?,
            ));
        }
        if self.release(stage) != Some(self.at) {
            self.selected = Some(self.at);
            stage.effects.calm = cx.look.calm;
            cx.sound(Cue::Tick);
            stage
                .effects
                .start(self.at, Effect::Bounce, Span::new(cx.look.now, 480));
        }
        None
    }

    /// Lets go of the selected ball, and says which it was.
    pub(in crate::screens) fn release(&mut self, stage: &mut Stage) -> Option<Pos> {
        self.selected
            .take()
            .inspect(|&pos| stage.effects.clear(pos))
    }

    pub(in crate::screens) fn view(&self, stage: &Stage, grid: &GridLayout, p: &mut Painter<'_>) {
        if let Some(pos) = self.selected {
            let (board, routes) = (
                &stage.visible.board,
                Routes::from(pos, &stage.visible.board),
            );
            for place in board.places().filter(|&place| routes.reaches(place)) {
                let cell = grid
                    .cell(place.into())
                    .inset(p.space(0.08, 0.0), p.space(0.08, 0.0));
                p.fill(cell, p.theme.accent.faded(0.2));
            }
            let path = routes
                .to(self.at)
                .filter(|_| self.shown)
                .unwrap_or_default();
            for &step in path.iter().skip(1) {
                p.sprite(
                    Sprite::new(Shape::Dot, stage.accent()),
                    grid.cell(step.into()),
                );
            }
            let cell = grid.cell(pos.into());
            p.fill(
                cell.inset(p.space(0.08, 0.0), p.space(0.08, 0.0)),
                stage.accent().faded(0.28),
            );
            p.sprite(Sprite::new(Shape::Cursor, stage.accent()), cell);
        }
        if self.shown && self.selected != Some(self.at) {
            p.sprite(
                Sprite::new(Shape::Cursor, p.theme.text),
                grid.cell(self.at.into()),
            );
        }
    }
}
