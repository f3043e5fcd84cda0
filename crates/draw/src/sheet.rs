//! A player's own pictures of the pieces.

use crate::{Colour, Shape, Sprite};

const COLUMNS: u32 = 9;
/// One for minos, one for puyos and one for balls. A sheet may stop after any of them.
const MAX_ROWS: u32 = 3;
/// The ghost's place among the minos.
const GHOST_COLUMN: u8 = 8;
/// Larger cells are scaled down to this side, which keeps a stored sheet below 1 MiB.
const MAX_CELL: u32 = 64;

/// A decoded picture.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Pixels {
    /// How many make a row.
    pub width: u32,
    /// Row by row from the top, four bytes each: red, green, blue and opacity, not premultiplied.
    pub rgba: Vec<u8>,
}

impl Pixels {
    /// No side of a picture that a host decodes is longer.
    pub const MAX_SIDE: u32 = 4096;

    /// Whether a file's name says that it is a picture, in a format that a host may or may not decode.
    pub fn is_file_name(name: &str) -> bool {
        let name = name.to_ascii_lowercase();
        let endings = [".png", ".jpg", ".jpeg", ".gif", ".webp", ".bmp"];
        endings.iter().any(|ending| name.ends_with(ending))
    }

    fn height(&self) -> u32 {
        let row_bytes = 4 * u64::from(self.width);
        (self.rgba.len() as u64).checked_div(row_bytes).unwrap_or(0) as u32
    }

    /// Divides a square into `parts[0]` columns and `parts[1]` rows, and returns the premultiplied
    /// mean of the one at `part`.
    fn mean(&self, square: Square, part: [u32; 2], parts: [u32; 2]) -> [u8; 4] {
        let span = |start: u32, axis: usize| {
            let first = part[axis] * square.side / parts[axis];
            let end = (part[axis] + 1) * square.side / parts[axis];
            start + first..start + end.max(first + 1)
        };
        let mut sums = [0; 4];
        let mut count = 0;
        for y in span(square.y, 1) {
            for x in span(square.x, 0) {
                let pixel = &self.rgba[4 * (y * self.width + x) as usize..][..4];
                let opacity = u64::from(pixel[3]);
                for channel in 0..3 {
                    sums[channel] += u64::from(pixel[channel]) * opacity;
                }
                sums[3] += 255 * opacity;
                count += 1;
            }
        }
        sums.map(|sum| (sum / (255 * count)) as u8)
    }
}

#[derive(Clone, Copy)]
struct Square {
    x: u32,
    y: u32,
    side: u32,
}

/// Why a picture is no sheet.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("a skin is 9 square cells across and 1 to 3 down, and this picture is {width}x{height}")]
pub struct SheetError {
    /// The picture's width.
    pub width: u32,
    /// Its height.
    pub height: u32,
}

/// Square cells, nine across. A cell that is wholly clear leaves its piece as it was.
#[derive(Debug, PartialEq, Eq)]
pub struct Sheet {
    pixels: Pixels,
    /// Each cell's mean colour, row by row. A clear cell has none.
    colours: Vec<Option<Colour>>,
}

impl Sheet {
    /// The sheet that a picture is.
    pub fn new(picture: Pixels) -> Result<Self, SheetError> {
        let width = picture.width;
        let height = picture.height();
        let side = width / COLUMNS;
        let rows = (1..=MAX_ROWS).find(|rows| rows * side == height);
        let is_whole = side > 0 && width.is_multiple_of(COLUMNS);
        let rows = match rows {
            Some(rows) if is_whole => rows,
            _ => return Err(SheetError { width, height }),
        };

        let mut sheet = Self {
            pixels: picture,
            colours: Vec::new(),
        };
        if side > MAX_CELL {
            sheet.pixels = sheet.scaled_down(rows);
        }
        for index in 0..rows * COLUMNS {
            let mean = sheet.pixels.mean(sheet.cell(index), [0, 0], [1, 1]);
            let [r, g, b, a] = unpremultiply(mean);
            let colour = Colour { r, g, b, a: 255 };
            sheet.colours.push((a > 0).then_some(colour));
        }
        Ok(sheet)
    }

    fn scaled_down(&self, rows: u32) -> Pixels {
        let width = COLUMNS * MAX_CELL;
        let mut rgba = Vec::new();
        for y in 0..rows * MAX_CELL {
            for x in 0..width {
                let cell = self.cell(y / MAX_CELL * COLUMNS + x / MAX_CELL);
                let part = [x % MAX_CELL, y % MAX_CELL];
                rgba.extend(unpremultiply(self.pixels.mean(cell, part, [MAX_CELL; 2])));
            }
        }
        Pixels { width, rgba }
    }

    /// Whether every cell is clear.
    pub fn is_clear(&self) -> bool {
        self.colours.iter().all(Option::is_none)
    }

    /// The picture, as it is kept.
    pub fn pixels(&self) -> &Pixels {
        &self.pixels
    }

    fn cell(&self, index: u32) -> Square {
        let side = self.pixels.width / COLUMNS;
        Square {
            x: index % COLUMNS * side,
            y: index / COLUMNS * side,
            side,
        }
    }

    /// The index of a piece's cell, if the sheet has a picture there.
    fn index_of(&self, sprite: Sprite) -> Option<u32> {
        let (row, column) = match sprite.shape {
            Shape::Tile => (0, sprite.kind?),
            Shape::Ghost => (0, GHOST_COLUMN),
            Shape::Puyo | Shape::Startled | Shape::Nuisance => (1, sprite.kind?),
            Shape::Ball => (2, sprite.kind?),
            _ => return None,
        };
        let index = row * COLUMNS + u32::from(column);
        self.colours.get(index as usize)?.map(|_| index)
    }

    /// The mean colour of a piece's picture, for its particles and for a terminal.
    pub fn colour_of(&self, sprite: Sprite) -> Option<Colour> {
        self.colours[self.index_of(sprite)? as usize]
    }

    /// One pixel of a piece's picture at some size, premultiplied. Enlarged pixels stay square.
    pub(crate) fn pixel(&self, sprite: Sprite, at: [u32; 2], size: [u32; 2]) -> Option<[u8; 4]> {
        let cell = self.cell(self.index_of(sprite)?);
        Some(self.pixels.mean(cell, at, size))
    }
}

/// A pixel whose colour is no longer multiplied by its opacity.
pub fn unpremultiply([red, green, blue, alpha]: [u8; 4]) -> [u8; 4] {
    let divide = |channel: u8| (u32::from(channel) * 255 / u32::from(alpha).max(1)).min(255) as u8;
    [divide(red), divide(green), divide(blue), alpha]
}

#[cfg(test)]
mod tests {
    use super::*;

    const RED: [u8; 4] = [255, 0, 0, 255];

    /// One row of cells, of which only the third is painted.
    fn strip(side: u32) -> Pixels {
        let width = 9 * side;
        let pixel = |index: u32| {
            if index % width / side == 2 {
                RED
            } else {
                [0; 4]
            }
        };
        let rgba = (0..width * side).flat_map(pixel).collect();
        Pixels { width, rgba }
    }

    fn piece(shape: Shape, kind: usize) -> Sprite {
        Sprite::new(shape, Colour::WHITE).of_kind(kind)
    }

    #[test]
    fn a_piece_has_the_picture_of_its_column_at_any_size() {
        for side in [1, 30, 100] {
            let sheet = Sheet::new(strip(side)).unwrap();
            let third = piece(Shape::Tile, 2);
            assert_eq!(sheet.colour_of(third), Some(Colour::hex(0xff0000)));
            assert_eq!(sheet.pixel(third, [0, 0], [45, 45]), Some(RED));
            assert_eq!(sheet.pixel(third, [44, 44], [45, 45]), Some(RED));
        }
    }

    #[test]
    fn a_clear_cell_or_a_missing_row_has_no_picture() {
        let sheet = Sheet::new(strip(8)).unwrap();
        assert_eq!(sheet.colour_of(piece(Shape::Tile, 1)), None);
        assert_eq!(sheet.colour_of(piece(Shape::Puyo, 2)), None);
    }

    #[test]
    fn large_cells_are_scaled_down() {
        assert_eq!(Sheet::new(strip(100)).unwrap().pixels().width, 9 * 64);
    }

    #[test]
    fn a_picture_of_another_shape_is_refused_with_its_size() {
        for (width, height) in [(0, 0), (8, 1), (91, 10), (90, 15), (90, 40)] {
            let rgba = vec![255; (4 * width * height) as usize];
            let refusal = Sheet::new(Pixels { width, rgba }).unwrap_err();
            assert_eq!(refusal, SheetError { width, height });
        }
    }
}
