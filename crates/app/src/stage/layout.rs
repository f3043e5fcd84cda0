//! Where a game's board and the things beside it go. Update and view both ask here.

use tilefall_draw::{Align, GridLayout, Point, Rect};
use tilefall_rules::Rules;

use crate::games;
use crate::ui::{Font, Look, Painter};

/// In units, on a coarse surface: the least that a column beside the board can make do with.
const LEAST_SIDE: i32 = 7;
const COMPACT_SIDE: i32 = 4;

#[derive(Clone, Copy, Debug)]
pub(crate) struct StageLayout {
    pub(crate) grid: GridLayout,
    /// Rows above the board in which things are drawn.
    pub(crate) headroom: i32,
    pub(crate) hold: Rect,
    pub(crate) next: Rect,
    /// The side of a tile in the hold and the previews.
    pub(crate) small_tile: f32,
    /// A column, or in portrait a strip.
    pub(crate) stats: Rect,
    pub(crate) callouts: Rect,
    /// Where a puzzle's goal is told.
    pub(crate) brief: Rect,
    /// Where the player's name goes, in a match.
    pub(crate) name: Option<Rect>,
}

impl StageLayout {
    /// The columns and rows of characters that a game needs, or the two of a match.
    pub(crate) fn needs<'a>(games: impl ExactSizeIterator<Item = &'a Rules>) -> (i32, i32) {
        let sides = if games.len() > 1 {
            2 * COMPACT_SIDE + 1
        } else {
            2 * LEAST_SIDE + 2
        };
        // One row above the board, for a new piece or a frame, and one below.
        games.fold((0, 0), |(columns, rows), rules| {
            (
                columns + 2 * (i32::from(rules.width()) + sides),
                rows.max(i32::from(rules.height()) + 2),
            )
        })
    }

    /// One game, or the two of a match.
    pub(crate) fn all<'a>(
        mut games: impl Iterator<Item = &'a Rules>,
        area: Rect,
        look: &Look,
    ) -> Vec<Self> {
        match (games.next(), games.next()) {
            (Some(own), Some(other)) if look.scene.is_portrait() => {
                // The opponent is small, at the foot of the column under the hold.
                let own = Self::portrait(own, area, 3.0, look);
                let foot = Rect {
                    h: own.grid.rect.h,
                    ..own.hold
                };
                let mut side = foot.inset(look.space(0.1, 0.0), 0.0);
                let mut name = side.take_bottom(look.space(0.9, 0.0));
                name.y += look.space(0.2, 0.0);
                let (grid, headroom) = Self::fit(other, side.take_bottom(side.w * 2.2), 0.0, look);
                vec![
                    Self {
                        name: Some(Rect::default()),
                        ..own
                    },
                    Self {
                        headroom,
                        name: Some(name),
                        ..Self::bare(grid)
                    },
                ]
            }
            (Some(own), Some(other)) => {
                let half = |(index, rules)| {
                    Self::compact(
                        rules,
                        look.scene.snap(area.column(index, 2, look.space(0.5, 0.0))),
                        3.0,
                        look,
                    )
                };
                [own, other].into_iter().enumerate().map(half).collect()
            }
            (own, _) => own
                .map(|rules| Self::new(rules, area, look))
                .into_iter()
                .collect(),
        }
    }

    /// A board with narrow columns beside it, each `side` units wide where there are pixels.
    fn compact(rules: &Rules, mut area: Rect, side: f32, look: &Look) -> Self {
        let (side, gap) = (look.space(side, COMPACT_SIDE as f32), look.space(0.45, 0.5));
        let below = area.take_bottom(look.space(1.0, 0.0));
        let (grid, headroom) = Self::fit(
            rules,
            area.inset(side - look.space(0.0, 0.5), 0.0),
            0.0,
            look,
        );
        let small_tile = if look.scene.is_coarse() {
            look.scene.unit
        } else {
            (side / 4.4).floor()
        };
        let mut left = Rect {
            x: grid.rect.x - gap - side,
            w: side,
            ..grid.rect
        };
        let next = Rect {
            x: grid.rect.right() + gap,
            ..left
        };
        let hold = left.take_top(if rules.blocks().is_some() {
            look.scene.unit + 3.0 * small_tile
        } else {
            0.0
        });
        let callouts = Rect {
            y: grid.rect.y + 2.0 * grid.tile,
            h: 6.0 * look.scene.unit,
            ..grid.rect
        };
        // In a terminal the name is written into the floor.
        let name = Rect {
            y: grid.rect.bottom() + look.space(0.2, 0.0),
            h: below.h.max(look.scene.unit),
            ..grid.rect
        };
        Self {
            grid,
            headroom,
            hold,
            next,
            small_tile,
            stats: left,
            callouts,
            brief: Rect::default(),
            name: Some(name),
        }
    }

    /// A position to be looked at: the board with its hold and previews, and no figures.
    pub(crate) fn study(rules: &Rules, area: Rect, look: &Look) -> Self {
        if rules.game().is_real_time() {
            return Self {
                name: None,
                ..Self::compact(rules, area, 2.8, look)
            };
        }
        let mut area = area;
        let next = area.take_top(look.space(2.6, 3.0));
        Self {
            next,
            small_tile: look.scene.unit,
            ..Self::bare(Self::fit(rules, area.inset(look.space(0.2, 0.0), 0.0), 0.0, look).0)
        }
    }

    pub(crate) fn is_of_a_match(&self) -> bool {
        self.name.is_some()
    }

    pub(crate) fn view_name(&self, name: &str, p: &mut Painter<'_>) {
        let font = if p.scene.is_portrait() {
            Font::SMALL
        } else {
            Font::STRONG
        };
        self.name
            .into_iter()
            .filter(|rect| rect.w > 0.0)
            .for_each(|rect| p.write(name, rect, font, p.theme.text, Align::Centre));
    }

    /// A board with nothing about it.
    pub(crate) fn bare(grid: GridLayout) -> Self {
        let (hold, next, stats, callouts) = Default::default();
        Self {
            grid,
            headroom: 0,
            hold,
            next,
            small_tile: grid.tile,
            stats,
            callouts,
            brief: hold,
            name: None,
        }
    }

    pub(crate) fn new(rules: &Rules, area: Rect, look: &Look) -> Self {
        if look.scene.is_portrait() {
            Self::portrait(rules, area, 2.35, look)
        } else {
            Self::wide(rules, area, look)
        }
    }

    /// The board as large as it goes, with `beside` tiles spare on each side.
    fn fit(rules: &Rules, area: Rect, beside: f32, look: &Look) -> (GridLayout, i32) {
        let (columns, rows) = (i32::from(rules.width()), i32::from(rules.height()));
        let walls = f32::from(u8::from(has_tiled_walls(rules)));
        let edge = if walls > 0.0 {
            0.0
        } else {
            look.space(0.3, 1.0)
        };
        let mut room = Rect {
            h: area.h - edge,
            ..area
        }
        .inset(edge, 0.0);
        room.take_top(if rules.game().is_real_time() {
            0.0
        } else {
            edge
        });
        // A terminal that is one line short gives up a row of headroom.
        let spare = (room.h / look.scene.surface.step.h) as i32 - rows - walls as i32;
        let headroom = games::of(rules.game()).headroom().min(spare.max(0));
        let across = columns as f32 + 2.0 * (walls + beside);
        let tile = look
            .scene
            .tile(room.size(), across, (rows + headroom) as f32 + walls);
        let centre = Point {
            y: room.centre().y + (headroom as f32 - walls) * tile / 2.0,
            ..room.centre()
        };
        (
            GridLayout::around(centre, columns, rows, tile, &look.scene),
            headroom,
        )
    }

    fn wide(rules: &Rules, area: Rect, look: &Look) -> Self {
        let (grid, headroom) = Self::fit(
            rules,
            area.inset(look.space(6.0, LEAST_SIDE as f32), 0.0),
            0.0,
            look,
        );
        let gap = look.space(0.8, 1.0)
            + if has_tiled_walls(rules) {
                grid.tile
            } else {
                0.0
            };
        let small_tile = look
            .scene
            .tile(grid.rect.size(), 1.0, 20.0)
            .max(look.space(0.9, 1.0))
            .floor();
        let width = (grid.rect.x - gap - area.x).min(look.space(7.0, 10.0).max(6.0 * small_tile));
        let has_hold = rules.blocks().is_some_and(|rules| rules.has_hold());
        let least = if has_hold {
            look.space(18.0, 20.0)
        } else {
            look.space(13.0, 12.0)
        };
        let height = grid.rect.h.max(least).min(area.h);
        let top = (grid.rect.centre().y - height / 2.0)
            .min(area.bottom() - height)
            .max(area.y);
        let mut left = look
            .scene
            .snap(Rect::new(grid.rect.x - gap - width, top, width, height));
        let mut right = Rect {
            x: grid.rect.right() + gap,
            ..left
        };
        let box_width = (5.0 * small_tile + look.space(0.2, 0.0)).min(width);
        let hold_height = if has_hold {
            look.space(1.0, 1.0) + 3.0 * small_tile
        } else {
            0.0
        };
        let hold = left.take_top(hold_height).take_right(box_width);
        left.take_top(if has_hold { look.space(0.6, 1.0) } else { 0.0 });
        let is_puzzle = rules.chains().is_some_and(|rules| rules.goal().is_some());
        let brief = left.take_top(if is_puzzle { look.space(3.6, 4.0) } else { 0.0 });
        let callouts = left.take_top(
            (left.h - 10.0 * look.scene.unit).clamp(2.0 * look.scene.unit, 5.0 * look.scene.unit),
        );
        Self {
            grid,
            headroom,
            hold,
            next: right.take_left(box_width),
            small_tile,
            stats: left,
            callouts,
            brief,
            name: None,
        }
    }

    /// Where things fall, each column beside the board is at least `side` units wide.
    fn portrait(rules: &Rules, mut area: Rect, side: f32, look: &Look) -> Self {
        let unit = look.scene.unit;
        area = area.inset(0.2 * unit, 0.0);
        let stats = area.take_top(1.9 * unit);
        if !rules.game().is_real_time() {
            let (grid, headroom) = Self::fit(rules, area.inset(0.0, 3.2 * unit), 0.0, look);
            let next = Rect {
                y: grid.rect.y - 3.1 * unit,
                h: 2.5 * unit,
                ..grid.rect
            };
            let callouts = Rect {
                y: grid.rect.bottom() + 0.7 * unit,
                h: 2.4 * unit,
                ..grid.rect
            };
            let small_tile = (1.35 * unit).floor();
            return Self {
                grid,
                headroom,
                hold: Rect::default(),
                next,
                small_tile,
                stats,
                callouts,
                brief: Rect::default(),
                name: None,
            };
        }
        let (grid, headroom) = Self::fit(rules, area.inset(side * unit, 0.0), 0.0, look);
        let gap = 0.3 * unit
            + if has_tiled_walls(rules) {
                grid.tile
            } else {
                0.0
            };
        let width = (grid.rect.x - gap - area.x).min(3.4 * unit);
        let small_tile = (width / 4.5).floor();
        let hold = Rect::new(
            grid.rect.x - gap - width,
            grid.rect.y,
            width,
            unit + 3.0 * small_tile,
        );
        let next = Rect {
            x: grid.rect.right() + gap,
            w: width,
            ..grid.rect
        };
        let callouts = Rect {
            y: grid.rect.y + 1.5 * unit,
            h: 6.0 * unit,
            ..grid.rect
        };
        let brief = Rect {
            h: 6.0 * unit,
            ..hold
        };
        Self {
            grid,
            headroom,
            hold,
            next,
            small_tile,
            stats,
            callouts,
            brief,
            name: None,
        }
    }
}

fn has_tiled_walls(rules: &Rules) -> bool {
    rules.blocks().is_some_and(|rules| rules.has_tiled_walls())
}
