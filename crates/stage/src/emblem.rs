//! The program's icon.

use std::rc::Rc;

use tilefall_draw::{Batch, BuiltInFonts, Rect, Scene, Surface};
use tilefall_rules::{GameKind, Tile};
use tilefall_ui::{Painter, Style};

use crate::games::view_of;

/// One of the emblem's pieces. Its column and row count from the top left.
struct Piece {
    game: GameKind,
    letter: char,
    column: f32,
    row: f32,
}

#[rustfmt::skip]
const PIECES: [Piece; 4] = [
    Piece { game: GameKind::Chains, letter: 'R', column: 0.0, row: 0.0 },
    Piece { game: GameKind::Blocks, letter: 'I', column: 1.0, row: 0.0 },
    Piece { game: GameKind::Lines, letter: '4', column: 2.0, row: 0.0 },
    Piece { game: GameKind::Blocks, letter: 'T', column: 1.0, row: 1.0 },
];

/// A T of four pieces from the three games, on a square of this side. The margin allows for a
/// round mask.
pub fn emblem(side: u32) -> Batch {
    let surface = Surface::pixels(side, side);
    let style = Style::new(Scene::picture(surface), Rc::new(BuiltInFonts::default()));
    let tile = (side as f32 * 0.235).round();
    let centred = surface.rect().centred(3.0 * tile, 2.0 * tile);
    // A T is top-heavy, and looks centred when it is a little low.
    let area = centred.shifted(0.0, 0.15 * tile);

    let mut batch = Batch::default();
    batch.record(|renderer| {
        let mut painter = Painter::begin(renderer, &style);
        let light = style.theme.accent.faded(0.45);
        painter.glow(area.centre(), 1.5 * side as f32, light);
        for piece in PIECES {
            let letter = Tile::new(piece.letter).expect("letters and digits are tiles");
            let x = area.x + piece.column * tile;
            let y = area.y + piece.row * tile;
            let sprite = view_of(piece.game).sprite(letter, false);
            painter.sprite(sprite, Rect::new(x, y, tile, tile));
        }
    });
    batch
}
