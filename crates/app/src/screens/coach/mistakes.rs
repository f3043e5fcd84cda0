//! The mistakes that have not yet been put right.

use tilefall_draw::Align;

use super::retry::Retry;
use crate::Message;
use crate::context::Context;
use crate::puzzles::Puzzle;
use crate::screens::{Go, Screen};
use crate::ui::{Font, List, Page, Painter, Picked, Row};

pub(in crate::screens) struct Mistakes {
    list: List,
}

impl Mistakes {
    pub(in crate::screens) fn new() -> Self {
        Self {
            list: List::new(false),
        }
    }
}

fn row(puzzle: &Puzzle, cx: &Context) -> Row {
    let text = &cx.look.text;
    let label = format!(
        "{} · #{}",
        text.title(puzzle.game, &puzzle.mode),
        puzzle.number
    );
    Row {
        label,
        value: text.age(puzzle.added, cx.unix_seconds),
        ..Row::default()
    }
}

impl Screen for Mistakes {
    fn update(&mut self, message: &Message, cx: &mut Context) -> Go {
        let page = Page::new(&cx.look);
        match self
            .list
            .update(message, (page.body, cx.puzzles.list().len()), |_| false, cx)
        {
            Some(Picked::Select(index)) => Retry::open(index, cx).map_or(Go::Stay, Go::Push),
            _ if page.goes_back(message) => Go::Back,
            _ => Go::Stay,
        }
    }

    fn view(&self, cx: &Context, p: &mut Painter<'_>) {
        let (page, list) = (Page::new(p), cx.puzzles.list());
        page.view(
            &p.text.get("mistakes"),
            &cx.hint("hint-menu"),
            p.theme.accent,
            p,
        );
        if list.is_empty() {
            return p.paragraph(
                &p.text.get("about-mistakes"),
                page.body,
                Font::BODY,
                p.theme.muted,
                Align::Left,
            );
        }
        self.list.view(
            (page.body, list.len()),
            |index| row(list[index].1, cx),
            p.theme.accent,
            p,
        );
    }

    fn announcement(&self, cx: &Context) -> String {
        let chosen = cx
            .puzzles
            .list()
            .get(self.list.index)
            .map(|(_, puzzle)| row(puzzle, cx).spoken());
        chosen.unwrap_or_else(|| cx.look.text.get("about-mistakes"))
    }
}
