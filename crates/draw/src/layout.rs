//! From a surface's size and smallest step to the places of things, and back again.

use crate::{Point, Rect, Size};

const DESIGN: Size = Size { w: 960.0, h: 640.0 };
const CONTENT_WIDTH: f32 = 856.0;
/// The design area is this many lines high, as a standard terminal is.
const LINES: f32 = 24.0;
/// A surface whose width is less than this share of its height is laid out in portrait.
const PORTRAIT_ASPECT: f32 = 0.9;
/// Up to this aspect ratio the design area is scaled to the width, and beyond it to the height.
const SQUARE_ASPECT: f32 = 1.34;
/// A surface lower than this many CSS pixels is taken for a phone on its side.
const SHORT_HEIGHT: f32 = 500.0;
/// The unit of such a surface, in CSS pixels: the least at which its labels can be read.
const SHORT_UNIT: f32 = 24.0;
/// The room that a game needs on such a surface, in units.
const SHORT_ROOM: Size = Size { w: 20.0, h: 12.0 };
/// The room that a game needs in portrait, in units.
const PORTRAIT_ROOM: Size = Size { w: 15.0, h: 28.0 };
/// The greatest width of the content in portrait, in units.
const PORTRAIT_WIDTH: f32 = 21.0;

/// What a view knows of the screen. Units are square: a character cell is 1 wide and 2 high.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Surface {
    /// Its whole size.
    pub size: Size,
    /// The smallest distance by which anything can move.
    pub step: Size,
    /// Device pixels per CSS pixel.
    pub scale: f32,
}

impl Surface {
    /// A surface of pixels. It has at least one, so that a scene's unit is never zero.
    pub fn pixels(width: u32, height: u32) -> Self {
        Self {
            size: Size {
                w: width.max(1) as f32,
                h: height.max(1) as f32,
            },
            step: Size { w: 1.0, h: 1.0 },
            scale: 1.0,
        }
    }

    /// A surface of character cells.
    pub fn characters(columns: u16, rows: u16) -> Self {
        let size = Size {
            w: columns.into(),
            h: 2.0 * f32::from(rows),
        };
        Self {
            size,
            step: Size { w: 1.0, h: 2.0 },
            scale: 1.0,
        }
    }

    /// The same surface with so many device pixels per CSS pixel. A scale that is not a finite,
    /// positive number counts as 1.
    pub fn with_scale(self, scale: f32) -> Self {
        let is_usable = scale.is_finite() && scale > 0.0;
        Self {
            scale: if is_usable { scale } else { 1.0 },
            ..self
        }
    }

    /// All of it.
    pub fn rect(self) -> Rect {
        Rect::new(0.0, 0.0, self.size.w, self.size.h)
    }
}

/// How the parts of a screen are put together.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Arrangement {
    /// Side by side, on the design area.
    Wide,
    /// One above another.
    Portrait,
    /// Side by side, on all of a surface that is too low for the design area to be legible.
    Short,
    /// Side by side, on steps too large for anything but whole lines.
    Coarse,
}

/// The part of a surface that holds content, and the unit that it is measured in.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Scene {
    /// The surface.
    pub surface: Surface,
    /// Chosen from its size and step.
    arrangement: Arrangement,
    /// Never cropped.
    pub content: Rect,
    /// The height of a line of text, and the side of the smallest tile.
    pub unit: f32,
}

impl Scene {
    /// Lays a scene on a screen.
    pub fn new(surface: Surface) -> Self {
        let scene = Self::picture(surface);
        let is_low = surface.size.h < SHORT_HEIGHT * surface.scale;
        if scene.arrangement == Arrangement::Wide && is_low {
            Self::short(surface)
        } else {
            scene
        }
    }

    /// Lays a scene on an exported picture or an icon. A small one is the large one scaled down, so
    /// it is never [short](Self::is_short).
    pub fn picture(surface: Surface) -> Self {
        if surface.step.h > surface.step.w {
            Self::arranged(surface, Arrangement::Coarse, surface.rect(), surface.step.h)
        } else if surface.size.w < PORTRAIT_ASPECT * surface.size.h {
            Self::portrait(surface)
        } else {
            Self::wide(surface)
        }
    }

    fn portrait(surface: Surface) -> Self {
        let Size { w, h } = surface.size;
        let unit = (w / PORTRAIT_ROOM.w).min(h / PORTRAIT_ROOM.h);
        let content = surface.rect().centred(w.min(PORTRAIT_WIDTH * unit), h);
        Self::arranged(surface, Arrangement::Portrait, content, unit)
    }

    fn wide(surface: Surface) -> Self {
        let Size { w, h } = surface.size;
        let zoom = if w <= SQUARE_ASPECT * h {
            w / DESIGN.w
        } else {
            h / DESIGN.h
        };
        let content = surface
            .rect()
            .centred(CONTENT_WIDTH * zoom, DESIGN.h * zoom);
        Self::arranged(surface, Arrangement::Wide, content, content.h / LINES)
    }

    fn short(surface: Surface) -> Self {
        let Size { w, h } = surface.size;
        let largest_that_fits = (w / SHORT_ROOM.w).min(h / SHORT_ROOM.h);
        let unit = (SHORT_UNIT * surface.scale).min(largest_that_fits);
        Self::arranged(surface, Arrangement::Short, surface.rect(), unit)
    }

    fn arranged(surface: Surface, arrangement: Arrangement, content: Rect, unit: f32) -> Self {
        Self {
            surface,
            arrangement,
            content: content.snapped(surface.step),
            unit,
        }
    }

    /// Whether this is a phone on its side, or a window as low as one.
    pub fn is_short(&self) -> bool {
        self.arrangement == Arrangement::Short
    }

    /// Whether it is shaped like a phone, upright or on its side.
    pub fn is_phone(&self) -> bool {
        self.is_portrait() || self.is_short()
    }

    /// Whether things move by whole lines and characters, too far to glide.
    pub fn is_coarse(&self) -> bool {
        self.arrangement == Arrangement::Coarse
    }

    /// Whether parts stand one above another.
    pub fn is_portrait(&self) -> bool {
        self.arrangement == Arrangement::Portrait
    }

    /// The largest square tile of which so many fit in a size: a whole number of steps.
    pub fn tile(&self, room: Size, columns: f32, rows: f32) -> f32 {
        let step = self.surface.step.h;
        let largest = (room.w / columns).min(room.h / rows);
        (largest / step).floor().max(1.0) * step
    }

    /// A rectangle with its edges on the surface's steps.
    pub fn snap(&self, rect: Rect) -> Rect {
        rect.snapped(self.surface.step)
    }
}

/// Where a grid lies on the surface. Its cells count from the bottom left, with y upwards.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct GridLayout {
    /// The rows that are shown.
    pub rect: Rect,
    /// The side of a cell.
    pub tile: f32,
}

impl GridLayout {
    /// A grid as near to centred on a point as the steps allow.
    pub fn around(centre: Point, columns: i32, rows: i32, tile: f32, scene: &Scene) -> Self {
        let rect = Rect::around(centre, columns as f32 * tile, rows as f32 * tile);
        let corner = scene.snap(rect);
        Self {
            rect: Rect {
                x: corner.x,
                y: corner.y,
                ..rect
            },
            tile,
        }
    }

    /// A cell's rectangle. Cells outside the grid continue its pattern.
    pub fn cell(&self, (x, y): (i32, i32)) -> Rect {
        let top = self.rect.bottom() - (y + 1) as f32 * self.tile;
        Rect::new(
            self.rect.x + x as f32 * self.tile,
            top,
            self.tile,
            self.tile,
        )
    }

    /// The cell under a pointer.
    pub fn cell_at(&self, point: Point) -> Option<(i32, i32)> {
        let x = ((point.x - self.rect.x) / self.tile).floor();
        let y = ((self.rect.bottom() - point.y) / self.tile).ceil() - 1.0;
        self.rect.contains(point).then_some((x as i32, y as i32))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_scene_scales_to_the_height_or_on_a_squarer_surface_to_the_width() {
        let content = |w, h| Scene::new(Surface::pixels(w, h)).content;
        assert_eq!(content(2560, 1280), Rect::new(424.0, 0.0, 1712.0, 1280.0));
        assert_eq!(content(960, 800), Rect::new(52.0, 80.0, 856.0, 640.0));
    }

    #[test]
    fn a_phone_on_its_side_has_a_legible_unit_and_all_of_the_surface() {
        let surface = Surface::pixels(1688, 780).with_scale(2.0);
        let scene = Scene::new(surface);
        assert!(scene.is_short());
        assert_eq!(scene.unit, 48.0);
        assert_eq!(scene.content, surface.rect());
    }

    #[test]
    fn a_small_picture_is_not_taken_for_a_phone() {
        assert!(!Scene::picture(Surface::pixels(480, 320)).is_short());
    }

    #[test]
    fn a_scale_that_makes_no_sense_counts_as_one() {
        for scale in [0.0, -2.0, f32::NAN, f32::INFINITY] {
            assert_eq!(Surface::pixels(1, 1).with_scale(scale).scale, 1.0);
        }
    }

    #[test]
    fn content_is_never_cropped() {
        for w in (100..2000).step_by(37) {
            for h in [300, 844, 1080] {
                let content = Scene::new(Surface::pixels(w, h)).content;
                assert!(content.x >= 0.0 && content.right() <= w as f32, "{w}x{h}");
                assert!(content.y >= 0.0 && content.bottom() <= h as f32, "{w}x{h}");
            }
        }
    }

    #[test]
    fn a_terminal_tile_is_a_whole_multiple_of_two_characters_by_one() {
        let scene = Scene::new(Surface::characters(80, 24));
        assert_eq!(scene.tile(scene.content.size(), 10.0, 22.0), 2.0);
        assert_eq!(scene.tile(scene.content.size(), 9.0, 9.0), 4.0);
    }

    #[test]
    fn a_pointer_anywhere_in_a_cell_finds_that_cell() {
        let scene = Scene::new(Surface::pixels(800, 600));
        let grid = GridLayout::around(scene.content.centre(), 9, 7, 31.0, &scene);
        for cell in (0..9).flat_map(|x| (0..7).map(move |y| (x, y))) {
            let rect = grid.cell(cell);
            assert_eq!(
                grid.cell_at(Point {
                    x: rect.x,
                    y: rect.y
                }),
                Some(cell)
            );
            assert_eq!(grid.cell_at(rect.shifted(15.0, 15.0).centre()), Some(cell));
        }
        assert_eq!(grid.cell_at(grid.cell((9, 0)).centre()), None);
    }
}
