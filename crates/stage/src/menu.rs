//! The pictures on the menu: the name in tiles, and a small board of each game.

use tilefall_draw::{GridLayout, Rect, Scene};
use tilefall_rules::{GameKind, ReadError, Rules, Setup, Start, Tile};
use tilefall_ui::Painter;

use crate::canvas::{Canvas, is_within};
use crate::counts::Counts;
use crate::games::view_of;
use crate::layout::StageLayout;
use crate::look::Look;
use crate::state::StageState;

#[rustfmt::skip]
const LOGO: &[&str] = &[
    "ZZZ.L.O...SSS.III.JJJ.T...Z..",
    ".Z..L.O...S...I...J.J.T...Z..",
    ".Z..L.O...SS..II..JJJ.T...Z..",
    ".Z..L.O...S...I...J.J.T...Z..",
    ".Z..L.OOO.SSS.I...J.J.TTT.ZZZ",
];

/// The largest grid for some rows of letters that fits an area, if any does.
fn centred_grid(picture: &[&str], area: Rect, scene: &Scene) -> Option<GridLayout> {
    let columns = picture.first()?.len() as i32;
    let rows = picture.len() as i32;
    let tile = scene.tile(area.size(), columns as f32, rows as f32);
    let grid = GridLayout::around(area.centre(), columns, rows, tile, scene);
    is_within(grid.rect, area).then_some(grid)
}

/// Paints the program's name in minos, as large as fits, centred.
pub fn paint_logo(area: Rect, painter: &mut Painter<'_>) {
    let Some(grid) = centred_grid(LOGO, area, &painter.style.scene) else {
        return;
    };
    let minos = view_of(GameKind::Blocks);
    for (y, row) in (0..).zip(LOGO.iter().rev()) {
        for (x, letter) in (0..).zip(row.chars()) {
            if let Some(tile) = Tile::new(letter) {
                painter.sprite(minos.sprite(tile, false), grid.cell((x, y)));
            }
        }
    }
}

/// A small position that stands for a game, drawn by the game's own view.
pub struct MenuPreview {
    state: StageState,
}

impl MenuPreview {
    /// A game's preview. It is a real position, so the rules check it.
    pub fn new(game: GameKind) -> Result<Self, ReadError> {
        let position = view_of(game).menu_position();
        let size = format!("width = {}\nheight = {}", position[0].len(), position.len());
        let rules = Rules::standard(game, game.default_mode())?.with_toml(&size)?;
        let mut start = Start::default();
        start.board = Some(position.iter().map(|&row| row.into()).collect());
        let setup = Setup::new(rules.clone(), "").with_start(start)?;
        let mut visible = setup.start().visible();
        visible.falling = None;
        let state = StageState::at_rest(rules, visible, Counts::default());
        Ok(Self { state })
    }

    /// Paints it as large as fits, centred.
    pub fn paint(&self, area: Rect, look: &Look, painter: &mut Painter<'_>) {
        let game = view_of(self.state.rules.game());
        let rim = look.style.space(0.15, 0.0);
        let room = area.inset(rim, rim);
        let Some(grid) = centred_grid(game.menu_position(), room, &look.style.scene) else {
            return;
        };
        let mut canvas = Canvas::new(area, look, painter);
        canvas.panel(grid.rect.inset(-rim, -rim), look.style.theme.well);
        let layout = StageLayout::bare(grid, self.state.height(), area);
        game.paint_board(&self.state, &layout, &mut canvas);
    }
}
