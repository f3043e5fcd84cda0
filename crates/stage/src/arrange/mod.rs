//! Works out a [`StageLayout`] for each kind of scene and each use of a board.

mod battle;
mod board;
mod compact;
mod portrait;
mod short;
mod wide;

use tilefall_draw::{GridLayout, Rect};
use tilefall_rules::Rules;

use crate::games::view_of;
use crate::layout::{Purpose, StageLayout};
use crate::look::Look;

/// A size in a terminal.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Cells {
    /// Characters across.
    pub columns: u16,
    /// Lines down.
    pub rows: u16,
}

impl StageLayout {
    /// A layout for each seat, in order: a game by itself, or the games of a match. Of more than
    /// two, only the first two get one, and the first has a place for the [crowd](Self::paint_crowd).
    pub fn all(games: &[&Rules], area: Rect, look: &Look) -> Vec<Self> {
        let style = &look.style;
        let scene = &style.scene;
        match *games {
            [rules] if scene.is_portrait() => vec![portrait::solo(rules, area, style)],
            [rules] if scene.is_short() => vec![short::solo(rules, area, style)],
            [rules] => vec![wide::solo(rules, area, style)],
            [first, second] if scene.is_portrait() => portrait::duel(first, second, area, style),
            [first, second] if scene.is_short() => short::duel(first, second, area, style),
            [first, second, _, ..] => battle::seats(first, second, area, style),
            _ => compact::columns(games, area, style),
        }
    }

    /// A position to be looked at: the board with its hold and previews, and no figures.
    pub fn study(rules: &Rules, area: Rect, look: &Look) -> Self {
        Self {
            shows_faults: false,
            ..compact::study(rules, area, &look.style)
        }
    }

    /// The framed board alone, as large as fits.
    pub fn board_only(rules: &Rules, area: Rect, look: &Look) -> Self {
        board::fit(rules, area, &look.style)
    }

    /// The framed board alone, with every row that can be edited inside [`grid`](Self::grid).
    pub fn editor(rules: &Rules, area: Rect, look: &Look) -> Self {
        let scene = &look.style.scene;
        let columns = i32::from(rules.width());
        let rows = view_of(rules.game()).editable_rows(rules);
        let margin = look.style.space(0.4, 1.0);
        let room = area.inset(margin, margin);
        let tile = scene.tile(room.size(), columns as f32, rows as f32);
        let grid = GridLayout::around(area.centre(), columns, rows, tile, scene);
        Self {
            purpose: Purpose::Editor,
            ..Self::bare(grid, rows, area)
        }
    }

    /// The least that a terminal must have to show a game, or the games of a match.
    pub fn needs(games: &[&Rules]) -> Cells {
        let tiles_beside = if games.len() > 1 {
            2 * compact::TERMINAL_SIDE + 1
        } else {
            2 * wide::TERMINAL_SIDE + 2
        };
        let mut needs = Cells::default();
        for (index, rules) in games.iter().enumerate().take(2) {
            // A battle's second board has only its walls beside it.
            let tiles_beside = if index == 1 && games.len() > 2 {
                1
            } else {
                tiles_beside
            };
            // A tile is two characters wide.
            let columns = 2 * (rules.width() + tiles_beside);
            // One row is above the board, for a new piece or a frame, and one is below.
            let rows = rules.height() + 2;
            needs.columns = needs.columns.saturating_add(columns);
            needs.rows = needs.rows.max(rows);
        }
        needs
    }
}
