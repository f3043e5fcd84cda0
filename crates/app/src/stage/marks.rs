//! What is laid over a board: the attack on its way, and a move that is suggested.

use tilefall_bots::Move;
use tilefall_draw::{Colour, GridLayout, Rect, Shape, Sprite};
use tilefall_rules::Tally;
use tilefall_rules::lines::Routes;

use super::{Stage, StageLayout};
use crate::ui::Painter;

impl Stage {
    pub(super) fn attack(&self) -> u32 {
        match self.visible.tally {
            Tally::Blocks(tally) => tally.attack,
            Tally::Chains(tally) => tally.attack,
            _ => 0,
        }
    }

    /// The attack that lands after this move, and that of a chain which is still running.
    pub(super) fn incoming(&self) -> (u32, u32) {
        match self.visible.tally {
            Tally::Blocks(tally) => (tally.incoming, 0),
            Tally::Chains(tally) => (tally.incoming, tally.announced),
            _ => (0, 0),
        }
    }

    /// A bar up the left wall, as high as the rows that are coming.
    pub(crate) fn view_meter(&self, grid: &GridLayout, p: &mut Painter<'_>) {
        let (waiting, announced) = self.incoming();
        let in_a_row = if self.rules.chains().is_some() {
            self.rules.width().into()
        } else {
            1
        };
        let width = p.space(0.3, 0.5);
        for (amount, colour) in [
            (waiting + announced, p.theme.warning),
            (waiting, p.theme.bad),
        ] {
            let height = amount.div_ceil(in_a_row) as f32 * grid.tile;
            if height > 0.0 {
                p.fill(
                    Rect {
                        x: grid.rect.x - width,
                        w: width,
                        ..grid.rect
                    }
                    .take_bottom(height),
                    colour,
                );
            }
        }
    }

    /// A move that has not been made, picked out in a colour.
    pub(crate) fn view_move(
        &self,
        choice: &Move,
        colour: Colour,
        layout: &StageLayout,
        p: &mut Painter<'_>,
    ) {
        let (grid, brackets) = (&layout.grid, Sprite::new(Shape::Cursor, colour));
        match *choice {
            Move::Place(ref cells, _) => {
                for &(pos, tile) in cells
                    .iter()
                    .filter(|(pos, _)| pos.y < i32::from(self.rules.height()) + layout.headroom)
                {
                    let (sprite, cell) = (self.game().sprite(tile, p), grid.cell(pos.into()));
                    if p.scene.is_coarse() {
                        p.fill(cell, sprite.colour.mix(p.theme.well, 0.35));
                        p.sprite(
                            Sprite::new(Shape::Cross, colour.mix(Colour::WHITE, 0.6)),
                            cell,
                        );
                    } else {
                        p.sprite(sprite.faded(0.6), cell.scaled(0.8));
                        p.sprite(brackets, cell);
                    }
                }
                let in_play = self
                    .visible
                    .falling
                    .as_ref()
                    .map(|falling| falling.cells[0].1);
                if self.rules.blocks().is_some()
                    && in_play.is_some_and(|own| own != cells[0].1)
                    && layout.hold.w > 0.0
                {
                    p.frame(layout.hold.inset(-p.space(0.0, 0.5), 0.0), colour);
                }
            }
            Move::Ball(from, to) => {
                let path = Routes::from(from, &self.visible.board)
                    .to(to)
                    .unwrap_or_default();
                path.iter().skip(1).for_each(|&step| {
                    p.sprite(Sprite::new(Shape::Dot, colour), grid.cell(step.into()))
                });
                [from, to]
                    .into_iter()
                    .for_each(|end| p.sprite(brackets, grid.cell(end.into())));
            }
        }
    }
}
