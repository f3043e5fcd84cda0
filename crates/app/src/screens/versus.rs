//! The setting up of a match, and of a game for the bot to show.

use tilefall_bots::Level;
use tilefall_client::{Contestant, Plan, Player};
use tilefall_locale::Text;
use tilefall_referee::GameRequest;
use tilefall_rules::{GameKind, Rules};
use tilefall_stage::view_of;
use tilefall_ui::{Element, Gap, choice, column, hint, item, scroll};

use crate::env::Env;
use crate::location::{Choices, Location};
use crate::outbox::Outbox;
use crate::parts::{Page, match_games};
use crate::screen::{Screen, ScreenBase};

/// Who plays, and at which games.
#[derive(Clone, Copy, PartialEq)]
struct Pairing {
    /// The index of a level, or past the last of them a friend.
    opponent: usize,
    /// For each seat, an index among the games that have matches.
    games: [usize; 2],
    /// An index among the modes that a game has for matches. A game with fewer plays its first.
    rule_set: usize,
}

#[derive(Clone, Hash)]
pub(crate) enum Message {
    StartMatch,
    Show(GameKind, &'static str),
    Opponent(usize),
    RuleSet(usize),
    Game { seat: usize, game: usize },
}

fn contestant(game: GameKind, mode: &str, player: Player) -> Contestant {
    let rules = Rules::standard(game, mode).expect("a test starts every mode that is offered");
    Contestant {
        request: GameRequest::new(rules),
        player,
    }
}

/// The match modes of the game that has the most.
fn rule_sets() -> &'static [&'static str] {
    let modes = GameKind::ALL.iter().map(|game| game.info().match_modes);
    modes.max_by_key(|modes| modes.len()).unwrap_or_default()
}

fn level_names(text: &Text) -> Vec<String> {
    Level::ALL
        .iter()
        .map(|level| text.get(&format!("level-{}", level.name())))
        .collect()
}

impl Pairing {
    const fn at(level: Level) -> Self {
        Self {
            opponent: level as usize,
            games: [0; 2],
            rule_set: 0,
        }
    }

    /// Takes the choices of an address, as far as they make sense.
    fn with(self, choices: &[usize], opponents: usize) -> Self {
        let games = match_games().len();
        let [opponent, first, second, ref more @ ..] = *choices else {
            return self;
        };
        if opponent >= opponents || first.max(second) >= games {
            return self;
        }
        let rule_set = more.first().filter(|&&index| index < rule_sets().len());
        Self {
            opponent,
            games: [first, second],
            rule_set: rule_set.copied().unwrap_or(0),
        }
    }

    fn choices(self, default: Self) -> Choices {
        if self == default {
            return Vec::new();
        }
        let mut choices = vec![self.opponent, self.games[0], self.games[1]];
        if self.rule_set != 0 {
            choices.push(self.rule_set);
        }
        choices
    }

    fn level(self) -> Option<Level> {
        Level::ALL.get(self.opponent).copied()
    }

    fn update(&mut self, message: &Message, players: [Player; 2], out: &mut Outbox) {
        match *message {
            Message::StartMatch => {
                let games = match_games();
                let mut contestants = Vec::new();
                for (&game, player) in self.games.iter().zip(players) {
                    let modes = games[game].info().match_modes;
                    let mode = modes.get(self.rule_set).unwrap_or(&modes[0]);
                    contestants.push(contestant(games[game], mode, player));
                }
                out.play(Plan::of(contestants));
            }
            Message::Show(game, mode) => {
                out.play(Plan::of(vec![contestant(game, mode, players[0])]));
            }
            Message::Opponent(opponent) => self.opponent = opponent,
            Message::RuleSet(rule_set) => self.rule_set = rule_set,
            Message::Game { seat, game } => self.games[seat] = game,
        }
    }

    fn about_opponent<'a>(self, env: Env<'_>) -> Element<'a, Message> {
        let about = env.text.get(&format!(
            "about-{}",
            self.level().map_or("friend", Level::name)
        ));
        column().padding(Gap::Large, Gap::None).push(hint(about))
    }

    /// The choice of rules and a line about them, if either side's game has such a choice.
    fn rule_set_choice<'a>(self, env: Env<'_>) -> Vec<Element<'a, Message>> {
        let games = match_games();
        let has_a_choice = |&game: &usize| games[game].info().match_modes.len() > 1;
        if !self.games.iter().any(has_a_choice) {
            return Vec::new();
        }
        let text = env.text;
        let name_of = |mode| text.get(&format!("rules-{mode}"));
        let names: Vec<String> = rule_sets().iter().map(name_of).collect();
        let about = text.get(&format!("about-rules-{}", rule_sets()[self.rule_set]));
        vec![
            choice(text.get("rules"), names, self.rule_set, Message::RuleSet),
            column().padding(Gap::Large, Gap::None).push(hint(about)),
        ]
    }

    fn game_choices<'a>(
        self,
        labels: [&str; 2],
        env: Env<'_>,
    ) -> impl Iterator<Item = Element<'a, Message>> {
        let names: Vec<String> = match_games()
            .into_iter()
            .map(|game| env.text.game(game))
            .collect();
        labels.into_iter().enumerate().map(move |(seat, label)| {
            choice(
                env.text.get(label),
                names.clone(),
                self.games[seat],
                move |game| Message::Game { seat, game },
            )
        })
    }
}

/// A match against a bot or a friend.
pub(crate) struct Versus(Pairing);

impl Versus {
    const DEFAULT: Pairing = Pairing::at(Level::Normal);

    pub(crate) fn new(choices: &[usize]) -> Self {
        Self(Self::DEFAULT.with(choices, Level::ALL.len() + 1))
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

    fn update(&mut self, message: Message, _: Env<'_>, out: &mut Outbox) {
        let players = match self.0.level() {
            Some(level) => [Player::Person, Player::Bot(level)],
            None => [Player::Left, Player::Right],
        };
        self.0.update(&message, players, out);
    }

    fn view<'a>(&'a self, env: Env<'a>) -> Element<'a, Message> {
        let text = env.text;
        let mut opponents = level_names(text);
        opponents.push(text.get("level-friend"));
        let labels = if self.0.level().is_some() {
            ["your-game", "their-game"]
        } else {
            ["left-game", "right-game"]
        };
        let rows = column()
            .gap(Gap::Medium)
            .push(item(
                text.get("start-match"),
                text.get("about-versus"),
                String::new(),
                Message::StartMatch,
            ))
            .push(choice(
                text.get("opponent"),
                opponents,
                self.0.opponent,
                Message::Opponent,
            ))
            .push(self.0.about_opponent(env))
            .extend(self.0.game_choices(labels, env))
            .extend(self.0.rule_set_choice(env));
        Page::new(self.title(env), env)
            .hint("hint-list")
            .body(scroll(rows))
    }
}

/// The games that the bot can show, alone or against itself.
pub(crate) struct WatchBot(Pairing);

impl WatchBot {
    const DEFAULT: Pairing = Pairing::at(Level::Max);

    pub(crate) fn new(choices: &[usize]) -> Self {
        Self(Self::DEFAULT.with(choices, Level::ALL.len()))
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

    fn update(&mut self, message: Message, _: Env<'_>, out: &mut Outbox) {
        let bot = Player::Bot(self.0.level().unwrap_or(Level::Max));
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
                text.get("about-versus"),
                String::new(),
                Message::StartMatch,
            ))
            .extend(self.0.game_choices(["left-game", "right-game"], env))
            .push(choice(
                text.get("strength"),
                level_names(text),
                self.0.opponent,
                Message::Opponent,
            ))
            .push(self.0.about_opponent(env))
            .extend(self.0.rule_set_choice(env));
        Page::new(self.title(env), env)
            .hint("hint-list")
            .body(scroll(rows))
    }
}
