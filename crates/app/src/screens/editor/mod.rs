//! Edits a board, its queue and its hold, to play from or to share.

mod view;

use tilefall_referee::GameRequest;
use tilefall_rules::{GameKind, Page, Pos, Position, Rules, Tile};

use self::view::Layout;
use super::help::Help;
use super::{Dealing, Go, Screen, share};
use crate::context::Context;
use crate::settings::Action;
use crate::ui::{self, Card, Nav, Painter};
use crate::{Key, KeyState, Message, Pointer, Touch};

/// Where a chosen tile goes.
#[derive(Clone, Copy, PartialEq)]
enum Part {
    Board,
    Queue,
    Hold,
}

#[derive(Clone, Copy, PartialEq)]
enum Choice {
    Part(Part),
    /// A tile, or the eraser.
    Tile(Option<Tile>),
    Turn(i32),
    Menu,
    Play,
    Copy,
    Open,
    Clear,
    Game,
    Help,
    Leave,
}

pub(super) struct Editor {
    position: Position,
    page: usize,
    rules: Rules,
    part: Part,
    brush: Option<Tile>,
    cursor: Pos,
    /// What a drag paints: the brush, or nothing if it began on a cell that had the brush's tile.
    stroke: Option<Option<Tile>>,
    card: Option<Card<Choice>>,
}

fn practice(game: GameKind) -> Rules {
    Rules::standard(game, "practice").expect("every game has a practice mode")
}

impl Editor {
    pub(super) fn open(position: Position, cx: &mut Context) -> Box<Self> {
        let rules = cx
            .or_tell(position.rules())
            .unwrap_or_else(|| practice(position.game()));
        let (brush, cursor) = (rules.board_tiles().first().copied(), Pos::default());
        let (part, stroke, card) = (Part::Board, None, None);
        Box::new(Self {
            position,
            page: 0,
            rules,
            part,
            brush,
            cursor,
            stroke,
            card,
        })
    }

    /// On the position that was last edited in this game, or else an empty one.
    pub(super) fn resume(game: GameKind, cx: &mut Context) -> Box<Self> {
        let empty = || Position::new(game, Page::new(practice(game).empty_board()));
        Self::open(cx.drafts.remove(&game).unwrap_or_else(empty), cx)
    }

    fn page(&self) -> &Page {
        &self.position.pages()[self.page]
    }

    fn page_mut(&mut self) -> &mut Page {
        &mut self.position.pages_mut()[self.page]
    }

    fn parts(&self) -> &'static [Part] {
        let all = &[Part::Board, Part::Queue, Part::Hold];
        if self.rules.blocks().is_some() {
            all
        } else {
            &all[..2]
        }
    }

    /// The rows that can be painted. In Chains that includes the hidden thirteenth.
    fn rows(&self) -> i32 {
        i32::from(self.rules.height()) + i32::from(self.rules.chains().is_some())
    }

    fn paint(&mut self, tile: Option<Tile>) {
        let cursor = self.cursor;
        // The cursor keeps to the board.
        let _ = self.page_mut().board.set(cursor, tile);
    }

    fn toggled(&self) -> Option<Tile> {
        self.brush
            .filter(|&brush| self.page().board.at(self.cursor) != Some(brush))
    }

    fn put(&mut self, tile: Option<Tile>) {
        let is_dealt = tile.is_none_or(|tile| self.rules.dealt_tiles().contains(&tile));
        match (self.part, tile) {
            (Part::Board, _) => self.brush = tile,
            _ if !is_dealt => {}
            (Part::Queue, Some(tile)) => self.page_mut().queue.push(tile),
            (Part::Queue, None) => _ = self.page_mut().queue.pop(),
            (Part::Hold, _) => self.page_mut().hold = tile,
        }
    }

    fn choose(&mut self, choice: Choice, cx: &mut Context) -> Go {
        let game = self.position.game();
        self.card = None;
        cx.drafts.insert(game, self.position.clone());
        match choice {
            Choice::Part(part) => self.part = part,
            Choice::Tile(tile) => self.put(tile),
            Choice::Turn(way) => {
                self.page = ui::cycled(self.page, self.position.pages().len(), way)
            }
            Choice::Menu => {
                let choices = vec![
                    (Choice::Play, "play-from-here"),
                    (Choice::Copy, "copy-position"),
                    (Choice::Open, "open"),
                    (Choice::Clear, "clear-board"),
                    (Choice::Game, "next-game"),
                    (Choice::Help, "help"),
                    (Choice::Leave, "leave"),
                ];
                self.card = Some(Card::new("editor", choices));
            }
            Choice::Play => {
                if let Some(order) = cx.or_tell(GameRequest::at(&self.position, self.page, None)) {
                    return Go::Push(Dealing::start(order, cx));
                }
            }
            Choice::Copy => share::copy(Ok(share::text(&self.position)), cx),
            Choice::Open => return share::ask(cx),
            Choice::Clear => *self.page_mut() = Page::new(self.rules.empty_board()),
            Choice::Game => {
                let here = GameKind::ALL
                    .iter()
                    .position(|&own| own == game)
                    .unwrap_or(0);
                *self = *Self::resume(GameKind::ALL[ui::cycled(here, GameKind::ALL.len(), 1)], cx);
            }
            Choice::Help => return Go::Push(Box::new(Help::Editor)),
            Choice::Leave => return Go::Back,
        }
        Go::Stay
    }

    fn point(&mut self, pointer: Pointer, cx: &mut Context) -> Option<Choice> {
        let layout = Layout::new(self, cx);
        let stroke = self.stroke.take();
        let Some(cell) = layout.grid.cell_at(pointer.at) else {
            self.stroke = stroke.filter(|_| pointer.touch == Touch::Move);
            let under = layout
                .buttons
                .iter()
                .find(|button| button.rect.contains(pointer.at));
            return under
                .filter(|_| pointer.touch == Touch::Up && stroke.is_none())
                .map(|b| b.choice);
        };
        cx.redraw |= std::mem::replace(&mut self.cursor, cell.into()) != cell.into();
        self.stroke = match pointer.touch {
            Touch::Down => Some(self.toggled()),
            touch => stroke.filter(|_| touch == Touch::Move),
        };
        if let Some(tile) = self.stroke {
            self.part = Part::Board;
            self.paint(tile);
        }
        None
    }

    fn key(&mut self, key: Key, message: &Message, cx: &Context) -> Option<Choice> {
        let letter = key
            .to_string()
            .parse()
            .ok()
            .map(|c| if c == 'X' { '#' } else { c });
        let tile = letter
            .and_then(Tile::new)
            .filter(|t| self.rules.board_tiles().contains(t));
        let on_board = self.part == Part::Board;
        match (key, Nav::of(message)) {
            _ if tile.is_some() && on_board => {
                self.brush = tile;
                self.paint(tile);
            }
            _ if tile.is_some() => self.put(tile),
            (Key::BACKSPACE | Key::DELETE, _) if on_board => self.paint(None),
            (Key::BACKSPACE | Key::DELETE, _) => self.put(None),
            (Key::SPACE, _) => self.paint(self.toggled()),
            (_, Some(Nav::Step(dx, dy))) => {
                let to = self.cursor + Pos::new(dx, -dy);
                let right = i32::from(self.rules.width()) - 1;
                self.cursor = Pos::new(to.x.clamp(0, right), to.y.clamp(0, self.rows() - 1));
                self.part = Part::Board;
            }
            (_, Some(Nav::Next)) => {
                self.part = self.parts()[(self.part as usize + 1) % self.parts().len()];
            }
            (_, Some(Nav::Page(way))) => return Some(Choice::Turn(way)),
            (_, Some(Nav::Select)) => return Some(Choice::Menu),
            (_, Some(Nav::Back)) => return Some(Choice::Leave),
            _ if cx.settings.keys.action(key) == Some(Action::Help) => return Some(Choice::Help),
            _ => {}
        }
        None
    }
}

impl Screen for Editor {
    fn update(&mut self, message: &Message, cx: &mut Context) -> Go {
        let choice = match (&mut self.card, message) {
            (Some(card), _) => {
                let choice = card.update(message, cx);
                self.card
                    .take_if(|card| card.is_dismissed(message, &cx.look));
                choice
            }
            (_, &Message::Pointer(pointer)) => self.point(pointer, cx),
            (_, &Message::Key(key, state)) if state != KeyState::Release => {
                self.key(key, message, cx)
            }
            _ => None,
        };
        choice.map_or(Go::Stay, |choice| self.choose(choice, cx))
    }

    fn view(&self, cx: &Context, p: &mut Painter<'_>) {
        view::view(self, cx, p);
    }

    fn announcement(&self, cx: &Context) -> String {
        let title = || format!("{}. {}", cx.look.text.get("editor"), self.page().comment);
        self.card
            .as_ref()
            .map_or_else(title, |card| card.spoken(&cx.look))
    }

    fn needs(&self) -> (i32, i32) {
        (
            2 * i32::from(self.rules.width()) + 44,
            self.rows().max(18) + 2,
        )
    }
}
