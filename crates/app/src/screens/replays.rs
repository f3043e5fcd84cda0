//! The saved games, by game and mode, the newest first.

use tilefall_rules::{GameKind, Record, Status};

use super::loading::{Loading, Purpose};
use super::{Go, Screen, share};
use crate::context::Context;
use crate::ui::{List, Page, Painter, Picked, Row, cycled};
use crate::{Entry, Message};

/// The rows above the games.
const OPEN: usize = 0;
const FILTER: usize = 1;
const HEAD: usize = 2;

/// A game or all of them, and one of its modes or all of them.
type Filter = (Option<GameKind>, Option<&'static str>);

pub(super) struct Replays {
    filter: Filter,
    list: List,
}

impl Replays {
    pub(super) fn new(cx: &Context) -> Self {
        let mut list = List::new(true);
        list.index = if cx.library.latest().is_some() {
            HEAD
        } else {
            OPEN
        };
        Self {
            filter: (None, None),
            list,
        }
    }

    fn entries(filter: Filter, cx: &Context) -> impl Iterator<Item = &Entry> {
        cx.library.entries().iter().filter(move |entry| {
            filter.0.is_none_or(|game| game == entry.game)
                && filter.1.is_none_or(|mode| mode == entry.mode)
        })
    }

    /// Steps through all games, each game, and each mode that has been played.
    fn refilter(&mut self, way: i32, cx: &Context) {
        let games = GameKind::ALL.iter().flat_map(|&game| {
            let modes = game.modes().map(move |mode| (Some(game), Some(mode)));
            let played = modes.filter(|&filter| Self::entries(filter, cx).next().is_some());
            [(Some(game), None)].into_iter().chain(played)
        });
        let filters: Vec<Filter> = [(None, None)].into_iter().chain(games).collect();
        let here = filters
            .iter()
            .position(|&filter| filter == self.filter)
            .unwrap_or(0);
        self.filter = filters[cycled(here, filters.len(), way)];
    }

    fn row(&self, index: usize, entries: &[&Entry], cx: &Context) -> Row {
        let text = &cx.look.text;
        let Some(entry) = index.checked_sub(HEAD).and_then(|index| entries.get(index)) else {
            let value = match self.filter {
                _ if index == OPEN => {
                    let (label, detail) = (text.get("open"), text.get("about-open-short"));
                    return Row {
                        label,
                        detail,
                        ..Row::default()
                    };
                }
                (Some(game), Some(mode)) => text.title(game, mode),
                (Some(game), None) => text.game(game),
                (None, _) => text.get("all-games"),
            };
            let (label, detail) = (text.get("show"), text.count("games-count", entries.len()));
            return Row {
                label,
                detail,
                value,
                adjustable: true,
                alarming: false,
            };
        };
        let is_race = entry.record == Record::Time && entry.progress.status == Status::Won;
        let parts = [
            Some(text.age(entry.played, cx.unix_seconds)),
            (!is_race).then(|| text.time(entry.progress.time, 0)),
            (!entry.progress.is_over()).then(|| text.get("unfinished")),
            (!entry.ranked).then(|| text.get("unranked")),
        ];
        Row {
            label: text.title(entry.game, &entry.mode),
            detail: parts.into_iter().flatten().collect::<Vec<_>>().join(" · "),
            value: text.result(
                if is_race { Record::Time } else { Record::Score },
                &entry.progress,
            ),
            ..Row::default()
        }
    }
}

impl Screen for Replays {
    fn update(&mut self, message: &Message, cx: &mut Context) -> Go {
        let (page, count) = (Page::new(&cx.look), Self::entries(self.filter, cx).count());
        // Left and Right filter from any row.
        let by_keys = matches!(message, Message::Key(..));
        match self.list.update(
            message,
            (page.body, HEAD + count),
            |i| by_keys || i == FILTER,
            cx,
        ) {
            Some(Picked::Select(OPEN)) => return share::ask(cx),
            Some(Picked::Select(FILTER)) => self.refilter(1, cx),
            Some(Picked::Adjust(_, way)) => {
                self.refilter(way, cx);
                self.list.index = FILTER;
            }
            Some(Picked::Select(index)) => {
                let entry = Self::entries(self.filter, cx).nth(index - HEAD);
                if let Some(name) = entry.map(|entry| entry.name.clone()) {
                    return Go::Push(Loading::new(name, Purpose::Watch, cx));
                }
            }
            None if page.goes_back(message) => return Go::Back,
            None => {}
        }
        Go::Stay
    }

    fn view(&self, cx: &Context, p: &mut Painter<'_>) {
        let (page, entries) = (Page::new(p), Vec::from_iter(Self::entries(self.filter, cx)));
        page.view(
            &p.text.get("replays"),
            &cx.hint("hint-list"),
            p.theme.accent,
            p,
        );
        let row = |index| self.row(index, &entries, cx);
        self.list
            .view((page.body, HEAD + entries.len()), row, p.theme.accent, p);
    }

    fn announcement(&self, cx: &Context) -> String {
        self.row(
            self.list.index,
            &Vec::from_iter(Self::entries(self.filter, cx)),
            cx,
        )
        .spoken()
    }
}
