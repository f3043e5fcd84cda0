//! A server's leaderboards. Each can be played for, and each entry opens as a replay.

use std::time::{Duration, UNIX_EPOCH};

use tilefall_client::{OnlineIntent, Plan, ReplayRef};
use tilefall_protocol::{DAILY, Entries, LeaderboardId};
use tilefall_rules::{GameKind, Record, Rules};
use tilefall_stage::view_of;
use tilefall_ui::{
    Element, Gap, Key, Length, Tone, button, column, compact_choice, item, list, row, status,
};

use super::missing_list::missing_list;
use crate::env::Env;
use crate::location::{FormKind, Location};
use crate::outbox::Outbox;
use crate::parts::Page;
use crate::screen::{Screen, ScreenBase};

const SECONDS_A_DAY: u64 = 86_400;

pub(crate) struct Leaderboard {
    /// Either the daily ones or the others.
    boards: Vec<Board>,
    chosen: usize,
}

struct Board {
    id: LeaderboardId,
    record: Record,
}

#[derive(Clone, Hash)]
pub(crate) enum Message {
    Choose(usize),
    Play,
    Watch(String),
    More,
}

fn is_daily(id: &LeaderboardId) -> bool {
    id.mode.starts_with(DAILY)
}

fn is_past(id: &LeaderboardId) -> bool {
    is_daily(id) && id.mode != DAILY
}

fn daily_ids(unix_seconds: u64) -> Vec<LeaderboardId> {
    let yesterday = UNIX_EPOCH + Duration::from_secs(unix_seconds.saturating_sub(SECONDS_A_DAY));
    let date = humantime::format_rfc3339(yesterday).to_string();
    let mut ids = Vec::new();
    for mode in [DAILY.into(), format!("{DAILY}-{date:.10}")] {
        ids.extend(GameKind::ALL.iter().map(|&game| LeaderboardId {
            game,
            mode: mode.clone(),
        }));
    }
    ids
}

fn standing_ids() -> Vec<LeaderboardId> {
    let of_game = |&game: &GameKind| {
        game.modes().map(move |mode| LeaderboardId {
            game,
            mode: mode.into(),
        })
    };
    GameKind::ALL.iter().flat_map(of_game).collect()
}

impl Leaderboard {
    pub(crate) fn new(wanted: &LeaderboardId, unix_seconds: u64) -> Self {
        let ids = if is_daily(wanted) {
            daily_ids(unix_seconds)
        } else {
            standing_ids()
        };
        let ranked = |id: LeaderboardId| {
            let record = Rules::standard(id.game, id.played_mode()).ok()?.record();
            (record != Record::None).then_some(Board { id, record })
        };
        let boards: Vec<Board> = ids.into_iter().filter_map(ranked).collect();
        let chosen = boards
            .iter()
            .position(|board| board.id == *wanted)
            .unwrap_or(0);
        Self { boards, chosen }
    }

    fn id(&self) -> &LeaderboardId {
        &self.boards[self.chosen].id
    }

    fn ask_for_entries(&self, out: &mut Outbox) {
        out.online(OnlineIntent::ShowLeaderboard(self.id().clone()));
    }

    /// Lets Left and Right change the leaderboard from any control.
    fn switching<'a>(&self, control: Element<'a, Message>) -> Element<'a, Message> {
        let count = self.boards.len();
        control
            .shortcut(
                Key::LEFT,
                Message::Choose((self.chosen + count - 1) % count),
            )
            .shortcut(Key::RIGHT, Message::Choose((self.chosen + 1) % count))
    }

    fn entries<'a>(&'a self, found: &'a Entries, env: Env<'a>) -> Element<'a, Message> {
        let board = &self.boards[self.chosen];
        let count = found.entries.len() + usize::from(found.next.is_some());
        list(
            label(&board.id, env),
            count,
            Length::new(2.0, 1),
            move |index| {
                let Some(entry) = found.entries.get(index) else {
                    return button(env.text.get("more"), Message::More).on_focus(Message::More);
                };
                let figure = if board.record.is_a_time() {
                    entry.time_ms.0
                } else {
                    entry.moves.unwrap_or(entry.score)
                };
                let result = env.text.figure(board.record, figure);
                let title = format!("{}. {}", entry.rank, entry.name);
                self.switching(item(
                    title,
                    String::new(),
                    result,
                    Message::Watch(entry.replay.clone()),
                ))
            },
        )
    }
}

fn label(id: &LeaderboardId, env: Env<'_>) -> String {
    if !is_daily(id) {
        return env.text.title(id.game, &id.mode);
    }
    let day = env
        .text
        .get(if is_past(id) { "yesterday" } else { "today" });
    format!("{day} · {}", env.text.game(id.game))
}

impl ScreenBase for Leaderboard {
    fn location(&self, _: Env<'_>) -> Location {
        Location::Leaderboard(self.id().clone())
    }

    fn title(&self, env: Env<'_>) -> String {
        env.text.get(if is_daily(self.id()) {
            "daily"
        } else {
            "ranked"
        })
    }

    fn on_show(&mut self, _: Env<'_>, out: &mut Outbox) {
        self.ask_for_entries(out);
    }
}

impl Screen for Leaderboard {
    type Message = Message;

    fn update(&mut self, message: Message, env: Env<'_>, out: &mut Outbox) {
        match message {
            Message::Choose(index) => {
                self.chosen = index;
                self.ask_for_entries(out);
            }
            Message::Play if env.client.connection().needs_name() => {
                out.go(Location::Form(FormKind::Name, String::new()));
            }
            Message::Play => out.play(Plan::ranked(self.id().clone())),
            Message::Watch(id) => out.go(Location::Watch(ReplayRef::Shared(id), None)),
            Message::More => out.online(OnlineIntent::MoreEntries),
        }
    }

    fn view<'a>(&'a self, env: Env<'a>) -> Element<'a, Message> {
        let id = self.id();
        let note = |words: &str| status(env.text.get(words)).tone(Tone::Muted);
        let labels = self
            .boards
            .iter()
            .map(|board| label(&board.id, env))
            .collect();
        let choice = compact_choice(
            env.text.get("leaderboard"),
            labels,
            self.chosen,
            Message::Choose,
        );
        let play = if is_past(id) {
            note("day-over")
        } else {
            self.switching(button(
                env.text.get(if is_daily(id) {
                    "play-daily"
                } else {
                    "play-ranked"
                }),
                Message::Play,
            ))
        };
        let entries = match env.client.lobby().entries(id) {
            Some(found) if found.entries.is_empty() => note("no-entries"),
            Some(found) => self.entries(found, env),
            None => missing_list(env),
        };
        let head = if env.scene().is_short() {
            row().push(choice.spread()).push(play.spread())
        } else {
            column().push(choice).push(play)
        };
        let body = column()
            .gap(Gap::Medium)
            .push(head.gap(Gap::Medium).rigid())
            .push(entries);
        Page::new(self.title(env), env)
            .accent(view_of(id.game).accent())
            .hint("hint-list")
            .body(body)
    }
}
