//! The program's icon.

use tilefall_draw::{Batch, Rect, Scene, Surface};
use tilefall_rules::{GameKind, Tile};

use crate::ui::{Look, Painter};
use crate::{Language, games};

/// A T of four pieces from the three games, on a square of this side. The margin allows for a
/// round mask.
pub fn emblem(side: u32) -> Batch {
    let (mut batch, look) = (
        Batch::default(),
        Look::new(Scene::new(Surface::pixels(side, side)), Language::English),
    );
    let tile = (side as f32 * 0.235).round();
    let area = look
        .scene
        .surface
        .rect()
        .centred(3.0 * tile, 2.0 * tile)
        .shifted(0.0, 0.15 * tile);
    let pieces = [
        (GameKind::Chains, 'R', 0.0, 0.0),
        (GameKind::Blocks, 'I', 1.0, 0.0),
        (GameKind::Lines, '4', 2.0, 0.0),
        (GameKind::Blocks, 'T', 1.0, 1.0),
    ];
    batch.record(|renderer| {
        let p = &mut Painter::begin(renderer, &look);
        p.glow(area.centre(), 1.5 * side as f32, p.theme.accent.faded(0.45));
        for (game, letter, column, row) in pieces {
            let sprite = games::of(game).sprite(Tile::new(letter).unwrap_or(Tile::GARBAGE), p);
            p.sprite(
                sprite,
                Rect::new(area.x + column * tile, area.y + row * tile, tile, tile),
            );
        }
    });
    batch
}
