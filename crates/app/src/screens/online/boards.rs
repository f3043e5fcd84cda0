//! A server's leaderboards. Each can be played for, and each entry opens as a replay.

use std::time::{Duration, UNIX_EPOCH};

use tilefall_referee::online::{DAILY, Entries, LeaderboardId, ToClient, ToServer};
use tilefall_rules::{GameKind, Record, Rules};

use crate::context::Context;
use crate::screens::{Dealing, Go, Screen};
use crate::ui::{List, Page, Painter, Picked, Row, cycled};
use crate::{Message, games};

/// The rows above the entries.
const BOARD: usize = 0;
const PLAY: usize = 1;
const HEAD: usize = 2;

pub(super) struct Boards {
    boards: Vec<(LeaderboardId, Record)>,
    chosen: usize,
    /// Nothing until the first page has come.
    found: Option<Entries>,
    /// Whether the entries may have changed since they were asked for.
    is_stale: bool,
    list: List,
}

impl Boards {
    pub(super) fn new(is_daily: bool, cx: &mut Context) -> Self {
        let yesterday = humantime::format_rfc3339(
            UNIX_EPOCH + Duration::from_secs(cx.unix_seconds.saturating_sub(86_400)),
        );
        let days = [
            DAILY.into(),
            format!("{DAILY}-{:.10}", yesterday.to_string()),
        ];
        let daily = days.iter().flat_map(|day| {
            GameKind::ALL.iter().map(|&game| LeaderboardId {
                game,
                mode: day.clone(),
            })
        });
        let usual = GameKind::ALL.iter().flat_map(|&game| {
            game.modes().map(move |mode| LeaderboardId {
                game,
                mode: mode.into(),
            })
        });
        let boards: Vec<LeaderboardId> = if is_daily {
            daily.collect()
        } else {
            usual.collect()
        };
        let ranked = |board: LeaderboardId| {
            let record = Rules::standard(board.game, board.played_mode())
                .ok()?
                .record();
            (record != Record::None).then_some((board, record))
        };
        let boards = boards.into_iter().filter_map(ranked).collect();
        let mut screen = Self {
            boards,
            chosen: 0,
            found: None,
            is_stale: false,
            list: List::new(false),
        };
        screen.refresh(cx);
        screen
    }

    fn board(&self) -> &LeaderboardId {
        &self.boards[self.chosen].0
    }

    fn refresh(&mut self, cx: &mut Context) {
        (self.found, self.is_stale) = (None, false);
        cx.net.send(ToServer::Entries(self.board().clone(), None));
    }

    fn count(&self) -> usize {
        HEAD + self
            .found
            .as_ref()
            .map_or(0, |found| found.entries.len().max(1))
    }

    fn is_past(&self) -> bool {
        self.board().mode.starts_with(DAILY) && self.board().mode != DAILY
    }

    fn row(&self, index: usize, cx: &Context) -> Row {
        let (text, board) = (&cx.look.text, self.board());
        let entry = index
            .checked_sub(HEAD)
            .and_then(|index| self.found.as_ref()?.entries.get(index));
        let (label, value) = match (index, entry) {
            (BOARD, _) => {
                let day = if self.is_past() {
                    "yesterday"
                } else if board.mode == DAILY {
                    "today"
                } else {
                    "leaderboard"
                };
                (text.get(day), text.title(board.game, board.played_mode()))
            }
            (PLAY, _) if self.is_past() => (text.get("day-over"), String::new()),
            (PLAY, _) => (
                text.get(if board.mode == DAILY {
                    "play-daily"
                } else {
                    "play-ranked"
                }),
                String::new(),
            ),
            (_, None) => (text.get("no-entries"), String::new()),
            (_, Some(entry)) => {
                let is_race = self.boards[self.chosen].1 == Record::Time;
                let result = if is_race {
                    text.time(entry.time_ms, 3)
                } else {
                    text.number(entry.score)
                };
                (format!("{}. {}", entry.rank, entry.name), result)
            }
        };
        Row {
            label,
            value,
            adjustable: index == BOARD,
            ..Row::default()
        }
    }
}

impl Screen for Boards {
    fn update(&mut self, message: &Message, cx: &mut Context) -> Go {
        if self.is_stale {
            self.refresh(cx);
        }
        let (page, by_keys) = (Page::new(&cx.look), matches!(message, Message::Key(..)));
        let way = match self.list.update(
            message,
            (page.body, self.count()),
            |i| by_keys || i == BOARD,
            cx,
        ) {
            Some(Picked::Select(BOARD)) => 1,
            Some(Picked::Adjust(_, way)) => way,
            Some(Picked::Select(PLAY)) if self.is_past() => 0,
            Some(Picked::Select(PLAY)) if cx.net.name.is_none() => return super::ask_name(),
            Some(Picked::Select(PLAY)) => {
                self.is_stale = true;
                return Go::Push(Dealing::ranked(self.board().clone(), cx));
            }
            Some(Picked::Select(index)) => {
                let entry = self
                    .found
                    .as_ref()
                    .and_then(|found| found.entries.get(index - HEAD));
                entry
                    .into_iter()
                    .for_each(|entry| cx.net.send(ToServer::Fetch(entry.replay.clone())));
                0
            }
            None if page.goes_back(message) => return Go::Back,
            None => 0,
        };
        if way != 0 {
            (self.chosen, self.list.index) = (
                cycled(self.chosen, self.boards.len(), way),
                self.list.index.min(PLAY),
            );
            self.refresh(cx);
        }
        let is_near_end = self.list.index + 20 >= self.count();
        if let Some(next) = self
            .found
            .as_mut()
            .and_then(|found| found.next.take_if(|_| is_near_end))
        {
            cx.net
                .send(ToServer::Entries(self.board().clone(), Some(next)));
        }
        Go::Stay
    }

    fn news(&mut self, news: &ToClient, _: &mut Context) -> Go {
        if let ToClient::Entries(board, page) = news
            && board == self.board()
        {
            let found = self.found.get_or_insert_default();
            found.entries.truncate(
                page.entries
                    .first()
                    .map_or(0, |first| first.rank.saturating_sub(1) as usize),
            );
            found.entries.extend(page.entries.iter().cloned());
            found.next.clone_from(&page.next);
        }
        Go::Stay
    }

    fn view(&self, cx: &Context, p: &mut Painter<'_>) {
        let (page, accent) = (Page::new(p), games::of(self.board().game).accent());
        let title = p.text.get(if self.board().mode.starts_with(DAILY) {
            "daily"
        } else {
            "ranked"
        });
        page.view(&title, &cx.hint("hint-list"), accent, p);
        self.list.view(
            (page.body, self.count()),
            |index| self.row(index, cx),
            accent,
            p,
        );
    }

    fn announcement(&self, cx: &Context) -> String {
        self.row(self.list.index, cx).spoken()
    }
}
