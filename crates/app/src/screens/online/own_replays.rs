//! The player's games on a server, which can be watched, and deleted to make room.

use tilefall_client::{OnlineIntent, ReplayRef};
use tilefall_protocol::v2::{self, OwnReplay, ReplayKind};
use tilefall_ui::{Element, Gap, Length, Tone, button, column, item, layers, list, status};

use super::missing_list::missing_list;
use crate::env::Env;
use crate::location::Location;
use crate::outbox::Outbox;
use crate::parts::{Page, menu_dialog};
use crate::screen::{Screen, ScreenBase};

const MIB: f64 = 1024.0 * 1024.0;

#[derive(Default)]
pub(crate) struct OwnReplays {
    /// The replay whose card is open.
    chosen: Option<OwnReplay>,
    /// Whether that card asks if it should really be deleted.
    is_asking: bool,
}

#[derive(Clone, Hash)]
pub(crate) enum Message {
    Choose(usize),
    Watch,
    AskToDelete,
    Delete,
    CloseCard,
    More,
}

/// A shared replay may be of a mode that only another version knows.
fn title_of(replay: &OwnReplay, env: Env<'_>) -> String {
    if replay.game.modes().any(|mode| mode == replay.mode) {
        env.text.title(replay.game, &replay.mode)
    } else {
        env.text.game(replay.game)
    }
}

fn row_of<'a>(index: usize, replay: &OwnReplay, env: Env<'_>) -> Element<'a, Message> {
    let mut detail = env.text.get(match replay.kind {
        ReplayKind::Ranked => "kind-ranked",
        ReplayKind::Daily => "kind-daily",
        ReplayKind::Match => "kind-match",
        ReplayKind::Shared => "kind-shared",
    });
    if replay.stored_at > 0 {
        let age = env
            .text
            .age(replay.stored_at, env.client.now().unix_seconds);
        detail += &format!(" · {age}");
    }
    let mark = if replay.is_best {
        env.text.get("is-best")
    } else {
        String::new()
    };
    item(title_of(replay, env), detail, mark, Message::Choose(index))
}

fn listing<'a>(found: &'a v2::OwnReplays, env: Env<'a>) -> Element<'a, Message> {
    if found.replays.is_empty() {
        return status(env.text.get("no-own-replays")).tone(Tone::Muted);
    }
    let amounts = [
        (
            "used",
            env.text.decimal(found.used_bytes as f64 / MIB, 1).into(),
        ),
        (
            "limit",
            env.text.decimal(found.limit_bytes as f64 / MIB, 0).into(),
        ),
    ];
    let count = found.replays.len() + usize::from(found.next.is_some());
    let row = move |index: usize| match found.replays.get(index) {
        Some(replay) => row_of(index, replay, env),
        None => button(env.text.get("more"), Message::More).on_focus(Message::More),
    };
    column()
        .gap(Gap::Small)
        .push(
            status(env.text.with("storage-used", amounts))
                .tone(Tone::Muted)
                .rigid(),
        )
        .push(list(
            env.text.get("own-replays"),
            count,
            Length::new(2.6, 2),
            row,
        ))
}

impl OwnReplays {
    fn card<'a>(&self, replay: &OwnReplay, env: Env<'_>) -> Element<'a, Message> {
        let choice = |label, message| button(env.text.get(label), message);
        if self.is_asking {
            let question = match replay.kind {
                ReplayKind::Daily => "ask-delete-daily",
                _ => "ask-delete-online",
            };
            let buttons = vec![
                choice("cancel", Message::CloseCard),
                choice("delete", Message::Delete),
            ];
            return menu_dialog(
                env.text.get(question),
                buttons,
                Some(Message::CloseCard),
                env,
            );
        }
        let mut buttons = vec![choice("watch", Message::Watch)];
        if replay.kind != ReplayKind::Match {
            buttons.push(choice("delete", Message::AskToDelete));
        }
        buttons.push(choice("leave", Message::CloseCard));
        menu_dialog(
            title_of(replay, env),
            buttons,
            Some(Message::CloseCard),
            env,
        )
    }
}

impl ScreenBase for OwnReplays {
    fn location(&self, _: Env<'_>) -> Location {
        Location::OwnReplays
    }

    fn title(&self, env: Env<'_>) -> String {
        env.text.get("own-replays")
    }

    fn on_show(&mut self, _: Env<'_>, out: &mut Outbox) {
        out.online(OnlineIntent::ListOwnReplays);
    }
}

impl Screen for OwnReplays {
    type Message = Message;

    fn update(&mut self, message: Message, env: Env<'_>, out: &mut Outbox) {
        match message {
            Message::Choose(index) => {
                let found = env.client.lobby().own_replays();
                self.chosen = found.and_then(|found| found.replays.get(index)).cloned();
                self.is_asking = false;
            }
            Message::Watch => {
                if let Some(chosen) = self.chosen.take() {
                    out.go(Location::Watch(ReplayRef::Shared(chosen.replay), None));
                }
            }
            Message::AskToDelete => self.is_asking = true,
            Message::Delete => {
                if let Some(chosen) = self.chosen.take() {
                    out.online(OnlineIntent::DeleteReplay(chosen.replay));
                }
            }
            Message::CloseCard => self.chosen = None,
            Message::More => out.online(OnlineIntent::MoreOwnReplays),
        }
    }

    fn view<'a>(&'a self, env: Env<'a>) -> Element<'a, Message> {
        let body = match env.client.lobby().own_replays() {
            Some(found) => listing(found, env),
            None => column().push(missing_list(env)),
        };
        let page = Page::new(self.title(env), env).hint("hint-list").body(body);
        let card = self.chosen.as_ref().map(|replay| self.card(replay, env));
        layers([page].into_iter().chain(card))
    }
}
