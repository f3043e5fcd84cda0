//! The pictures on the menu: the name in tiles, and a small board of each game.

use tilefall_draw::{GridLayout, Rect};
use tilefall_rules::{GameKind, Rules, Setup, Start, Tile};

use crate::games;
use crate::stage::{Counts, Stage, StageLayout};
use crate::ui::Painter;

#[rustfmt::skip]
const LOGO: [&str; 5] = [
    "ZZZ.L.O...SSS.III.JJJ.T...Z..",
    ".Z..L.O...S...I...J.J.T...Z..",
    ".Z..L.O...SS..II..JJJ.T...Z..",
    ".Z..L.O...S...I...J.J.T...Z..",
    ".Z..L.OOO.SSS.I...J.J.TTT.ZZZ",
];

const COLUMNS: i32 = 8;
const ROWS: i32 = 6;

#[rustfmt::skip]
fn picture(game: GameKind) -> [&'static str; ROWS as usize] {
    match game {
        GameKind::Chains => ["........",
                             ".......B",
                             "Y.....PB",
                             "GYB..RPP",
                             "GGYBBRRG",
                             "RRYYBGGG"],
        GameKind::Lines => [".3....4.",
                            "..1...6.",
                            "5..1....",
                            "....1.2.",
                            ".22..1..",
                            "7..4..13"],
        _ => ["...TTT..",
              "....T..I",
              "L......I",
              "LZZ...SI",
              "LLZZ.SSI",
              "OOJJJSOO"],
    }
}

pub(super) fn view_logo(area: Rect, p: &mut Painter<'_>) {
    let columns = LOGO[0].len() as i32;
    let tile = p.scene.tile(area.size(), columns as f32, 5.0);
    let grid = GridLayout::around(area.centre(), columns, 5, tile, &p.scene);
    for (y, row) in (0..).zip(LOGO.iter().rev()) {
        for (x, tile) in (0..)
            .zip(row.chars())
            .filter_map(|(x, c)| Some((x, Tile::new(c)?)))
        {
            let sprite = games::of(GameKind::Blocks).sprite(tile, p);
            p.sprite(
                tilefall_draw::Sprite {
                    mark: None,
                    ..sprite
                },
                grid.cell((x, y)),
            );
        }
    }
}

/// The height of the largest poster that fits.
pub(super) fn height(area: Rect, p: &Painter<'_>) -> f32 {
    p.scene.tile(area.size(), COLUMNS as f32, ROWS as f32) * ROWS as f32
}

/// A real position, drawn by the game's own view.
pub(super) struct Poster(Stage);

impl Poster {
    pub(super) fn new(game: GameKind) -> Option<Self> {
        let rules = Rules::standard(game, game.default_mode()).ok()?;
        let rules = rules
            .with_toml(&format!("width = {COLUMNS}\nheight = {ROWS}"))
            .ok()?;
        let mut start = Start::default();
        start.board = Some(picture(game).map(String::from).into());
        let mut visible = Setup::new(rules.clone(), "")
            .with_start(start)
            .ok()?
            .start()
            .visible();
        visible.falling = None;
        Some(Self(Stage::new(rules, visible, Counts::default())))
    }

    pub(super) fn view(&self, area: Rect, p: &mut Painter<'_>) {
        let tile = height(area, p) / ROWS as f32;
        let grid = GridLayout::around(area.centre(), COLUMNS, ROWS, tile, &p.scene);
        p.panel(
            grid.rect.inset(-p.space(0.15, 0.0), -p.space(0.15, 0.0)),
            p.theme.well,
        );
        self.0
            .game()
            .view_board(&self.0, &StageLayout::bare(grid), p);
    }
}
