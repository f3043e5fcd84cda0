//! The editor's tools, and what they do to the draft.

use tilefall_client::{Draft, DraftEdit, Intent};
use tilefall_rules::{GameKind, Page, Pos, Tile};
use tilefall_stage::view_of;

use crate::outbox::Outbox;

pub(crate) struct Editor {
    pub(super) game: GameKind,
    pub(super) page_index: usize,
    pub(super) part: Part,
    /// Until one is picked, it is the game's first tile.
    picked: Option<Brush>,
    pub(super) cursor: Pos,
    stroke: Option<Stroke>,
    pub(super) card: Option<Card>,
}

/// A tile, or with none the eraser.
pub(super) type Brush = Option<Tile>;

/// Where a chosen tile goes.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) enum Part {
    Board,
    Queue,
    Hold,
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) enum Card {
    More,
    Comment,
}

/// A drag across the board.
struct Stroke {
    /// The brush, or the eraser if it began on a cell that had the brush's tile.
    tile: Brush,
    last: Pos,
    has_painted: bool,
}

#[derive(Clone, Copy, Hash)]
pub(crate) enum Message {
    Part(Part),
    Tile(Brush),
    MoveCursor(Pos),
    /// Paints one cell, or erases it if it has the brush's tile.
    Toggle(Pos),
    BeginStroke(Pos),
    /// The pointer is over this cell now, which may lie outside the board.
    ExtendStroke(Pos),
    EndStroke,
    PreviousPage,
    NextPage,
    Game(usize),
    Undo,
    Redo,
    Clear,
    Play,
    FindClears,
    Drill,
    Import,
    Copy,
    Open,
    Help,
    Card(Option<Card>),
}

/// The cells of a straight line, so that a fast drag leaves no gaps.
fn line_between(from: Pos, to: Pos) -> impl Iterator<Item = Pos> {
    let steps = (to.x - from.x).abs().max((to.y - from.y).abs()).max(1);
    (0..=steps).map(move |step| {
        let along = |start: i32, end: i32| {
            start + ((end - start) as f32 * step as f32 / steps as f32).round() as i32
        };
        Pos::new(along(from.x, to.x), along(from.y, to.y))
    })
}

impl Editor {
    pub(crate) fn new(game: GameKind, page_index: usize) -> Self {
        Self {
            game,
            page_index,
            part: Part::Board,
            picked: None,
            cursor: Pos::default(),
            stroke: None,
            card: None,
        }
    }

    pub(super) fn page<'a>(&self, draft: &'a Draft) -> &'a Page {
        let pages = draft.position().pages();
        &pages[self.page_index.min(pages.len() - 1)]
    }

    pub(super) fn brush(&self, draft: &Draft) -> Brush {
        self.picked
            .unwrap_or_else(|| draft.rules().board_tiles().first().copied())
    }

    pub(super) fn is_stroking(&self) -> bool {
        self.stroke.is_some()
    }

    pub(super) fn parts(&self, draft: &Draft) -> &'static [Part] {
        if view_of(self.game).has_hold(draft.rules()) {
            &[Part::Board, Part::Queue, Part::Hold]
        } else {
            &[Part::Board, Part::Queue]
        }
    }

    pub(super) fn edit(&self, edit: DraftEdit, out: &mut Outbox) {
        out.send(Intent::EditDraft(self.game, edit));
    }

    /// Picks the brush, or puts a tile in the queue or the hold.
    pub(super) fn put(&mut self, tile: Brush, draft: &Draft, out: &mut Outbox) {
        let can_be_dealt = tile.is_none_or(|tile| draft.rules().dealt_tiles().contains(&tile));
        match self.part {
            Part::Board => self.picked = Some(tile),
            Part::Queue if can_be_dealt => self.edit(DraftEdit::Queue(self.page_index, tile), out),
            Part::Hold if can_be_dealt => self.edit(DraftEdit::Hold(self.page_index, tile), out),
            Part::Queue | Part::Hold => {}
        }
    }

    pub(super) fn paint_cursor(&self, tile: Brush, out: &mut Outbox) {
        let edit = DraftEdit::Paint {
            page: self.page_index,
            cells: vec![self.cursor],
            tile,
            continues_stroke: false,
        };
        self.edit(edit, out);
    }

    pub(super) fn begin_stroke(&mut self, cell: Pos, draft: &Draft, out: &mut Outbox) {
        let brush = self.brush(draft);
        let tile = if self.page(draft).board.at(cell) == brush {
            None
        } else {
            brush
        };
        self.part = Part::Board;
        self.stroke = Some(Stroke {
            tile,
            last: cell,
            has_painted: false,
        });
        self.extend_stroke(cell, draft, out);
    }

    pub(super) fn extend_stroke(&mut self, to: Pos, draft: &Draft, out: &mut Outbox) {
        let board = &self.page(draft).board;
        let rows = view_of(self.game).editable_rows(draft.rules());
        let is_inside =
            |cell: Pos| (0..board.width()).contains(&cell.x) && (0..rows).contains(&cell.y);
        let Some(stroke) = &mut self.stroke else {
            return;
        };
        let changes = |&cell: &Pos| is_inside(cell) && board.at(cell) != stroke.tile;
        let cells: Vec<Pos> = line_between(stroke.last, to).filter(changes).collect();
        stroke.last = to;
        if is_inside(to) {
            self.cursor = to;
        }
        if !cells.is_empty() {
            let edit = DraftEdit::Paint {
                page: self.page_index,
                cells,
                tile: stroke.tile,
                continues_stroke: std::mem::replace(&mut stroke.has_painted, true),
            };
            self.edit(edit, out);
        }
    }

    pub(super) fn end_stroke(&mut self) {
        self.stroke = None;
    }
}
