//! Fumen: pages of a Blocks board, each stored as its difference from the one before.

mod digits;
mod piece;
mod quiz;

use std::sync::Arc;

use self::digits::{Reader, Writer};
use self::quiz::Quiz;
use super::{Page, Position, from_top};
use crate::{Cell, GameKind, Grid, Pos, ReadError, Tile};

const WIDTH: usize = 10;
/// Rows in version 115. Version 110 has 21.
const ROWS: usize = 23;
/// Rows of a standard Blocks board, hidden ones included.
const BOARD_ROWS: u16 = 40;
/// By their numbers, from 1.
const TILES: &str = "ILOZTJS#";
/// A difference of 0 is stored as this.
const SAME: usize = 8;

const RISE: usize = 1;
const MIRROR: usize = 2;
const GUIDELINE_COLOURS: usize = 4;
const COMMENT: usize = 8;
const NO_LOCK: usize = 16;

fn tile(number: usize) -> Option<Tile> {
    TILES
        .chars()
        .nth(number.checked_sub(1)?)
        .and_then(Tile::new)
}

fn number(tile: Option<Tile>) -> usize {
    tile.map_or(0, |tile| {
        TILES
            .find(tile.letter())
            .map_or(TILES.len(), |index| index + 1)
    })
}

/// The board, and the row under its floor that a page can raise.
struct Field {
    board: Grid<Tile>,
    under: [Option<Tile>; WIDTH],
}

impl Field {
    fn new() -> Self {
        Self {
            board: Grid::new(WIDTH as u16, BOARD_ROWS),
            under: [None; WIDTH],
        }
    }

    /// Adds the stored runs of differences. Returns whether there were none.
    fn change(&mut self, reader: &mut Reader<'_>, rows: usize) -> Result<bool, ReadError> {
        let (cells, mut index) = ((rows + 1) * WIDTH, 0);
        let damaged = || ReadError::new("the fumen's field is damaged");
        while index < cells {
            let run = reader.take(2)?;
            let (difference, length) = (run / cells, run % cells + 1);
            if difference == SAME && length == cells && index == 0 {
                return Ok(true);
            }
            if index + length > cells {
                return Err(damaged());
            }
            for pos in (index..index + length).map(|index| from_top(index, WIDTH, rows)) {
                let old = if pos.y < 0 {
                    self.under[pos.x as usize]
                } else {
                    self.board.at(pos)
                };
                let new = (number(old) + difference).checked_sub(SAME);
                let new = tile(new.filter(|&new| new <= TILES.len()).ok_or_else(damaged)?);
                if self.board.set(pos, new).is_err() {
                    self.under[pos.x as usize] = new;
                }
            }
            index += length;
        }
        Ok(false)
    }

    fn lock(&mut self, piece: &[Cell], flags: usize, rows: usize) {
        for &(pos, tile) in piece.iter().filter(|(pos, _)| pos.y < rows as i32) {
            // Editors let a piece hang over the edge, and that part is lost.
            let _ = self.board.set(pos, Some(tile));
        }
        self.board.take_full_rows();
        if flags & RISE != 0 {
            let under = std::mem::take(&mut self.under);
            self.board.push_up(|x| under[x as usize]);
            (0..WIDTH as i32).for_each(|x| _ = self.board.put(Pos::new(x, rows as i32), None));
        }
        if flags & MIRROR != 0 {
            let before = std::mem::replace(&mut self.board, Self::new().board);
            for (pos, tile) in before.filled() {
                self.board
                    .put(Pos::new(WIDTH as i32 - 1 - pos.x, pos.y), Some(tile));
            }
        }
    }
}

/// Nothing, if the text has no fumen's mark in it.
pub(super) fn read(text: &str) -> Option<Result<Position, ReadError>> {
    let (at, _) = text.match_indices('@').find(|&(at, _)| {
        let version = text.as_bytes()[..at].last_chunk::<3>();
        version.is_some_and(|version| version.iter().all(u8::is_ascii_digit))
    })?;
    let data = text[at + 1..]
        .split(['#', '&'])
        .next()?
        .trim_end_matches('.')
        .replace('?', "");
    let pages = match &text[at - 3..at] {
        "115" => read_pages(&data, ROWS),
        "110" => read_pages(&data, 21),
        other => Err(ReadError::new(format!(
            "only fumen v115 and v110 can be read, not v{other}"
        ))),
    };
    Some(pages.map(|pages| Position::of_pages(GameKind::Blocks, pages)))
}

fn read_pages(data: &str, rows: usize) -> Result<Vec<Page>, ReadError> {
    let (mut reader, mut field, mut pages) = (Reader::new(data), Field::new(), Vec::new());
    let (mut unchanged, mut comment, mut quiz) = (0, Arc::from(""), None);
    let cells = (rows + 1) * WIDTH;
    while pages.is_empty() || !reader.is_done() {
        if unchanged > 0 {
            unchanged -= 1;
        } else if field.change(&mut reader, rows)? {
            unchanged = reader.take(1)?;
        }
        let action = reader.take(3)?;
        let (piece, flags) = (
            piece::read(action % (32 * cells), rows),
            action / (32 * cells),
        );
        if flags & COMMENT != 0 {
            comment = reader.comment()?.into();
            quiz = Quiz::read(&comment);
        }
        let (queue, hold) = quiz.as_ref().map(Quiz::pieces).unwrap_or_default();
        pages.push(Page {
            board: field.board.clone(),
            queue,
            hold,
            piece,
            comment: comment.clone(),
        });
        if flags & NO_LOCK == 0 {
            let piece = &pages[pages.len() - 1].piece;
            field.lock(piece, flags, rows);
            if let Some((playing, &(_, used))) = quiz.as_mut().zip(piece.first()) {
                comment = playing.play(used).into();
                quiz = Quiz::read(&comment);
            }
        }
    }
    Ok(pages)
}

pub(super) fn write(pages: &[Page]) -> Result<String, ReadError> {
    let (mut writer, mut field, cells) = (Writer::default(), Field::new(), (ROWS + 1) * WIDTH);
    // Where the count of unchanged pages stands, while it can grow; and the comment that carries on.
    let (mut counter, mut inherited) = (None, String::new());
    for (index, page) in pages.iter().enumerate() {
        if page.board.filled().any(|(pos, _)| pos.y >= ROWS as i32) {
            return Err(ReadError::new("a fumen holds only 23 rows"));
        }
        let places = (0..cells).map(|index| from_top(index, WIDTH, ROWS));
        let difference = |pos| SAME + number(page.board.at(pos)) - number(field.board.at(pos));
        let differences: Vec<usize> = places.map(difference).collect();
        let is_same = differences.iter().all(|&difference| difference == SAME);
        if !(is_same && counter.is_some_and(|at| writer.count_up(at))) {
            for run in differences.chunk_by(|a, b| a == b) {
                writer.put(run[0] * cells + run.len() - 1, 2);
            }
            counter = is_same.then(|| writer.put(0, 1));
        }
        let comment = Quiz::comment_for(page);
        let piece = piece::write(&page.piece);
        let flags = if index == 0 { GUIDELINE_COLOURS } else { 0 }
            + if comment == inherited { 0 } else { COMMENT };
        writer.put(flags * 32 * cells + piece.unwrap_or(0), 3);
        if flags & COMMENT != 0 {
            writer.comment(&comment)?;
        }
        let piece = piece.map_or(&[][..], |_| &page.piece);
        field = Field::new();
        page.board
            .filled()
            .for_each(|(pos, tile)| _ = field.board.put(pos, Some(tile)));
        field.lock(piece, 0, ROWS);
        let played = Quiz::read(&comment).zip(piece.first());
        inherited = played.map_or(comment, |(mut quiz, &(_, used))| quiz.play(used));
    }
    Ok(writer.finish())
}
