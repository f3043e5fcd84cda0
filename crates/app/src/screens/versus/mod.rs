//! The setting up of a match, of a battle, and of a game for the bot to show.

mod battle;
mod pairing;

use tilefall_bots::Level;
use tilefall_client::{Intent, Player};
use tilefall_rules::GameKind;
use tilefall_stage::view_of;
use tilefall_ui::{Element, Gap, choice, column, item, scroll};

pub(crate) use self::battle::BattleSetup;
use self::pairing::{Message, Opponent, Pairing};
use crate::env::Env;
use crate::location::Location;
use crate::outbox::Outbox;
use crate::parts::{Page, note};
use crate::screen::{Screen, ScreenBase};

/// A match against a bot or a friend.
pub(crate) struct Versus(Pairing);

impl Versus {
    const DEFAULT: Pairing = Pairing::at(Level::NORMAL);

    pub(crate) fn new(choices: &[usize]) -> Self {
        Self(Self::DEFAULT.with(choices))
    }
}

impl ScreenBase for Versus {
    fn location(&self, _: Env<'_>) -> Location {
        Location::Versus(self.0.choices(Self::DEFAULT))
    }

    fn title(&self, env: Env<'_>) -> String {
        env.text.get("mode-versus")
    }
}

impl Screen for Versus {
    type Message = Message;

    fn update(&mut self, message: Message, env: Env<'_>, out: &mut Outbox) {
        let players = if self.0.opponent == Opponent::Friend {
            [Player::Left, Player::Right]
        } else {
            [Player::Person, Player::Bot(self.0.bot(env))]
        };
        if matches!(message, Message::StartMatch) {
            out.send(Intent::KeepMatchChoices(self.0.choices(Self::DEFAULT)));
        }
        self.0.update(&message, players, out);
    }

    fn view<'a>(&'a self, env: Env<'a>) -> Element<'a, Message> {
        let text = env.text;
        let pairing = self.0;
        let start = item(
            text.get("start-match"),
            text.get(pairing.about_match()),
            String::new(),
            Message::StartMatch,
        );
        let opponent = choice(
            text.get("opponent"),
            Opponent::ALL
                .map(|opponent| text.get(opponent.label()))
                .to_vec(),
            pairing.opponent as usize,
            |index| Message::Opponent(Opponent::ALL[index]),
        );
        let mut rows = column().gap(Gap::Small).push(start).push(opponent);
        rows = if pairing.opponent == Opponent::Friend {
            let keys = if pairing.is_race() {
                "about-friend-race"
            } else {
                "about-friend"
            };
            rows.push(note(text.get(keys)))
                .extend(pairing.game_choices(["left-game", "right-game"], env))
        } else {
            rows.extend(pairing.bot_dials(env))
                .extend(pairing.game_choices(["your-game", "their-game"], env))
        };
        rows = rows
            .push(pairing.set_length_choice(text))
            .extend(pairing.rule_set_choice(env))
            .push(item(
                text.get("battle"),
                text.get("about-battle"),
                String::new(),
                Message::ToBattle,
            ));
        Page::new(self.title(env), env)
            .hint("hint-list")
            .body(scroll(rows))
    }
}

/// The games that the bot can show, alone or against itself.
pub(crate) struct WatchBot(Pairing);

impl WatchBot {
    const DEFAULT: Pairing = Pairing::at(Level::MAX);

    pub(crate) fn new(choices: &[usize]) -> Self {
        Self(Self::DEFAULT.with(choices))
    }
}

impl ScreenBase for WatchBot {
    fn location(&self, _: Env<'_>) -> Location {
        Location::WatchBot(self.0.choices(Self::DEFAULT))
    }

    fn title(&self, env: Env<'_>) -> String {
        env.text.get("watch-bot")
    }
}

impl Screen for WatchBot {
    type Message = Message;

    fn update(&mut self, message: Message, env: Env<'_>, out: &mut Outbox) {
        let bot = Player::Bot(self.0.bot(env));
        self.0.update(&message, [bot; 2], out);
    }

    fn view<'a>(&'a self, env: Env<'a>) -> Element<'a, Message> {
        let text = env.text;
        let mut rows = column().gap(Gap::Small);
        for &game in GameKind::ALL {
            for &mode in view_of(game).shown_modes() {
                let about = text.get(&format!("show-{game}-{mode}"));
                rows = rows.push(item(
                    text.title(game, mode),
                    about,
                    String::new(),
                    Message::Show(game, mode),
                ));
            }
        }
        rows = rows
            .push(item(
                text.get("two-bots"),
                text.get(self.0.about_match()),
                String::new(),
                Message::StartMatch,
            ))
            .extend(self.0.game_choices(["left-game", "right-game"], env))
            .extend(self.0.bot_dials(env))
            .extend(self.0.rule_set_choice(env));
        Page::new(self.title(env), env)
            .hint("hint-list")
            .body(scroll(rows))
    }
}
