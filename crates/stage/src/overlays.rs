//! What screens lay over a stage: moves, the cursor, a ghost, the pace and the countdown.

use tilefall_bots::Move;
use tilefall_draw::{Align, Colour, GridLayout, Shape};
use tilefall_rules::lines::Routes;
use tilefall_rules::{Cell, Pos, Tile};
use tilefall_ui::{Font, Painter};

use crate::canvas::Canvas;
use crate::layout::{Purpose, StageLayout};
use crate::look::Look;
use crate::stage::Stage;
use crate::stats::{Stat, paint_stat};

impl Stage {
    /// Picks out, in a colour, a move that has not been made.
    pub fn paint_move(
        &self,
        choice: &Move,
        colour: Colour,
        layout: &StageLayout,
        look: &Look,
        painter: &mut Painter<'_>,
    ) {
        let mut canvas = Canvas::new(layout.area, look, painter);
        match choice {
            Move::Place(cells, _) => self.paint_suggested_piece(cells, colour, layout, &mut canvas),
            Move::Ball(from, to) => {
                let routes = Routes::from(*from, &self.visible().board);
                paint_path(&routes, *to, colour, &layout.grid, &mut canvas);
                for &end in [from, to] {
                    canvas.shape(Shape::Cursor, colour, layout.grid.cell(end.into()));
                }
            }
        }
        if let Some(hold) = layout.hold
            && choice.needs_hold(self.visible())
        {
            canvas.frame(hold.inset(-canvas.space(0.0, 0.5), 0.0), colour);
        }
    }

    fn paint_suggested_piece(
        &self,
        cells: &[Cell],
        colour: Colour,
        layout: &StageLayout,
        canvas: &mut Canvas<'_, '_>,
    ) {
        for &(pos, tile) in shown(cells, layout) {
            let sprite = self.game().sprite(tile, canvas.marks());
            let cell = layout.grid.cell(pos.into());
            if canvas.scene().is_coarse() {
                canvas.fill(cell, sprite.colour.mix(canvas.theme().well, 0.35));
                canvas.shape(Shape::Cross, colour.mix(Colour::WHITE, 0.6), cell);
            } else {
                canvas.fill(cell, colour.faded(0.75));
                canvas.sprite(sprite, cell.scaled(0.56));
                canvas.shape(Shape::Cursor, colour, cell);
            }
        }
    }

    /// Paints the move that a player made, edged in the colour of its verdict.
    pub fn paint_played(
        &self,
        choice: &Move,
        colour: Colour,
        layout: &StageLayout,
        look: &Look,
        painter: &mut Painter<'_>,
    ) {
        let Move::Place(cells, _) = choice else {
            self.paint_move(choice, colour, layout, look, painter);
            return;
        };
        let mut canvas = Canvas::new(layout.area, look, painter);
        for &(pos, tile) in shown(cells, layout) {
            let cell = layout.grid.cell(pos.into());
            let sprite = self.game().sprite(tile, look.style.marks);
            if canvas.scene().is_coarse() {
                canvas.sprite(sprite, cell);
            } else {
                // Without the rim, a green piece would pass for the better move.
                canvas.fill(cell, colour);
                canvas.sprite(sprite, cell.scaled(0.74));
            }
            canvas.shape(Shape::Cursor, colour, cell);
        }
    }

    /// Paints the cursor, if there is one; and for the selected ball, the cells that it can reach
    /// and its path to the cursor.
    pub fn paint_cursor(
        &self,
        cursor: Option<Pos>,
        layout: &StageLayout,
        look: &Look,
        painter: &mut Painter<'_>,
    ) {
        let mut canvas = Canvas::new(layout.area, look, painter);
        let grid = &layout.grid;
        let theme = canvas.theme();
        if let Some(ball) = self.selected() {
            let board = &self.visible().board;
            let routes = Routes::from(ball, board);
            let rim = canvas.space(0.08, 0.0);
            let face = |pos: Pos| grid.cell(pos.into()).inset(rim, rim);
            for pos in board.places().filter(|&pos| routes.reaches(pos)) {
                canvas.fill(face(pos), theme.accent.faded(0.2));
            }
            if let Some(cursor) = cursor {
                paint_path(&routes, cursor, self.accent(), grid, &mut canvas);
            }
            canvas.fill(face(ball), self.accent().faded(0.28));
            canvas.shape(Shape::Cursor, self.accent(), grid.cell(ball.into()));
        }
        if let Some(pos) = cursor
            && cursor != self.selected()
        {
            canvas.shape(Shape::Cursor, theme.text, grid.cell(pos.into()));
        }
    }

    /// Paints the outline of a piece, as the editor shows the one in play.
    pub fn paint_ghost(
        &self,
        cells: &[Cell],
        layout: &StageLayout,
        look: &Look,
        painter: &mut Painter<'_>,
    ) {
        let mut canvas = Canvas::new(layout.area, look, painter);
        for &(pos, tile) in shown(cells, layout) {
            let colour = self.game().sprite(tile, false).colour;
            canvas.shape(Shape::Ghost, colour, layout.grid.cell(pos.into()));
        }
    }

    /// Paints a cell that is still to get a tile, as clearly as `strength` says, from 0 to 1. It is
    /// unlike the ghost of the piece in play, which is an outline.
    pub fn paint_target(
        &self,
        (pos, tile): Cell,
        strength: f32,
        layout: &StageLayout,
        look: &Look,
        painter: &mut Painter<'_>,
    ) {
        let mut canvas = Canvas::new(layout.area, look, painter);
        let sprite = self.game().sprite(tile, canvas.marks());
        let cell = layout.grid.cell(pos.into());
        if !canvas.scene().is_coarse() {
            canvas.sprite(sprite.faded(0.55 * strength), cell.scaled(0.62));
        } else if strength > 0.5 {
            let letter = tile.letter().to_ascii_lowercase().to_string();
            canvas.line(&letter, cell, Font::BODY, sprite.colour, Align::Left);
        } else {
            canvas.shape(Shape::Dot, canvas.theme().text, cell);
        }
    }

    /// Paints a letter in an empty cell, as clearly as `strength` says.
    pub fn paint_letter(
        &self,
        pos: Pos,
        letter: char,
        strength: f32,
        layout: &StageLayout,
        look: &Look,
        painter: &mut Painter<'_>,
    ) {
        let mut canvas = Canvas::new(layout.area, look, painter);
        let theme = canvas.theme();
        let ink = theme.well.mix(theme.text, 0.25 + 0.6 * strength);
        let cell = layout.grid.cell(pos.into());
        canvas.line(&letter.to_string(), cell, Font::STRONG, ink, Align::Centre);
    }

    /// Dims the board, so that what is painted over it stands out in any colours, or in none.
    pub fn paint_veil(&self, layout: &StageLayout, look: &Look, painter: &mut Painter<'_>) {
        let mut canvas = Canvas::new(layout.area, look, painter);
        let well = canvas.theme().well;
        let tiles = self.visible().board.filled();
        for (pos, _) in tiles.filter(|(pos, _)| pos.y < layout.shown_rows) {
            canvas.fill(layout.grid.cell(pos.into()), well.faded(0.5));
        }
    }

    /// Paints a character or two on a cell, over its tile if it has one.
    pub fn paint_label(
        &self,
        pos: Pos,
        tile: Option<Tile>,
        label: &str,
        layout: &StageLayout,
        look: &Look,
        painter: &mut Painter<'_>,
    ) {
        if pos.y >= layout.shown_rows {
            return;
        }
        let mut canvas = Canvas::new(layout.area, look, painter);
        let cell = layout.grid.cell(pos.into());
        let theme = canvas.theme();
        let sprite = tile.map(|tile| self.game().sprite(tile, false));
        let mut badge = cell;
        if canvas.scene().is_coarse() {
            canvas.fill(cell, sprite.map_or(theme.text, |sprite| sprite.colour));
        } else {
            if let Some(sprite) = sprite {
                canvas.sprite(sprite, cell);
            }
            badge = cell.scaled(0.56);
            canvas.shape(Shape::Panel(badge.h as u16 / 2), theme.text, badge);
        }
        let font = Font::bold(0.85 * badge.h / canvas.scene().unit);
        canvas.figure(label, badge, font, theme.well, Align::Centre);
    }

    /// Paints brackets about the cells that some words are about.
    pub fn paint_pointers(
        &self,
        cells: &[Pos],
        layout: &StageLayout,
        look: &Look,
        painter: &mut Painter<'_>,
    ) {
        let mut canvas = Canvas::new(layout.area, look, painter);
        for &pos in cells.iter().filter(|pos| pos.y < layout.shown_rows) {
            canvas.shape(
                Shape::Cursor,
                canvas.theme().warning,
                layout.grid.cell(pos.into()),
            );
        }
    }

    /// Paints, under the previews, how far a race is behind the player's best. Ahead is negative.
    pub fn paint_pace(
        &self,
        behind_ms: i64,
        layout: &StageLayout,
        look: &Look,
        painter: &mut Painter<'_>,
    ) {
        let Some(mut column) = layout.next else {
            return;
        };
        let mut canvas = Canvas::new(layout.area, look, painter);
        let theme = canvas.theme();
        let is_behind = behind_ms > 0;
        let sign = if is_behind { '+' } else { '-' };
        let colour = if is_behind { theme.bad } else { theme.good };
        let seconds = look
            .text
            .decimal(behind_ms.unsigned_abs() as f64 / 1000.0, 2);
        let pace = Stat::new("pace", format!("{sign}{seconds}"));
        let rect = column.take_bottom(canvas.space(1.7, 2.0));
        paint_stat(&pace, rect, colour, Align::Centre, &mut canvas);
    }

    /// Paints the beats that are left before a game starts. An opponent's small board has none.
    pub fn paint_countdown(
        &self,
        beats: u64,
        layout: &StageLayout,
        look: &Look,
        painter: &mut Painter<'_>,
    ) {
        if layout.purpose == Purpose::Opponent {
            return;
        }
        let mut canvas = Canvas::new(layout.area, look, painter);
        let board = layout.grid.rect;
        let badge = board.centred(canvas.space(3.6, 3.5), canvas.space(3.6, 3.0));
        let badge = canvas.scene().snap(badge);
        canvas.halo(badge, self.accent().faded(0.5));
        canvas.panel(badge, self.accent());
        let ink = self.accent().ink();
        canvas.figure(
            &beats.to_string(),
            badge,
            Font::bold(2.4),
            ink,
            Align::Centre,
        );
    }
}

/// Those of some cells that are in the rows which a layout shows.
fn shown<'c>(cells: &'c [Cell], layout: &StageLayout) -> impl Iterator<Item = &'c Cell> + use<'c> {
    let rows = layout.shown_rows;
    cells.iter().filter(move |(pos, _)| pos.y < rows)
}

/// Paints a dot on each step of a ball's way to a cell, if it has one.
fn paint_path(
    routes: &Routes,
    goal: Pos,
    colour: Colour,
    grid: &GridLayout,
    canvas: &mut Canvas<'_, '_>,
) {
    let Some(path) = routes.to(goal) else {
        return;
    };
    for &step in path.iter().skip(1) {
        canvas.shape(Shape::Dot, colour, grid.cell(step.into()));
    }
}
