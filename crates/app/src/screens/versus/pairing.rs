//! Who plays a match, at which games and by which rules, and the controls that choose those.

use tilefall_bots::{BotConfig, Level, Pace};
use tilefall_client::{Contestant, Plan, Player, Series};
use tilefall_locale::Text;
use tilefall_referee::GameRequest;
use tilefall_rules::{GameKind, Rules};
use tilefall_ui::{Element, Range, choice, slider};

use crate::env::Env;
use crate::location::{Choices, Location};
use crate::outbox::Outbox;
use crate::parts::{level_label, note};

/// The slider of the pace goes up to this many tenths of a piece a second.
const FASTEST_TENTHS: usize = 50;
/// The wins that a set can be played to.
const SET_LENGTHS: [u8; 6] = [1, 2, 3, 5, 7, 10];

/// Who has the second seat.
#[derive(Clone, Copy, PartialEq, Hash)]
pub(crate) enum Opponent {
    Bot,
    Friend,
    /// A bot whose level follows the player's results.
    Adaptive,
}

impl Opponent {
    pub(super) const ALL: [Self; 3] = [Self::Bot, Self::Friend, Self::Adaptive];

    pub(super) fn label(self) -> &'static str {
        match self {
            Self::Bot => "bot",
            Self::Friend => "level-friend",
            Self::Adaptive => "adaptive-bot",
        }
    }
}

#[derive(Clone, Copy, PartialEq)]
pub(super) struct Pairing {
    pub(super) opponent: Opponent,
    /// For each seat, an index among all games.
    games: [usize; 2],
    /// An index among the modes that a game has for matches. A game with fewer plays its first.
    rule_set: usize,
    level: Level,
    /// The bot's pace in tenths of a piece a second, or 0 for its level's own.
    pace_tenths: usize,
    /// An index into [`SET_LENGTHS`].
    set_length: usize,
}

#[derive(Clone, Hash)]
pub(crate) enum Message {
    StartMatch,
    ToBattle,
    Show(GameKind, &'static str),
    Opponent(Opponent),
    SetLength(usize),
    /// By its number.
    Level(usize),
    PaceTenths(usize),
    RuleSet(usize),
    Game {
        seat: usize,
        game: usize,
    },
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

fn pace_of(tenths: usize) -> Option<Pace> {
    Pace::new(tenths as f64 / 10.0)
}

fn pace_label(tenths: usize, text: &Text) -> String {
    match pace_of(tenths) {
        Some(pace) => format!("{} {}", text.decimal(pace.per_second(), 1), text.get("pps")),
        None => text.get("own-pace"),
    }
}

impl Pairing {
    pub(super) const fn at(level: Level) -> Self {
        Self {
            opponent: Opponent::Bot,
            games: [0; 2],
            rule_set: 0,
            level,
            pace_tenths: 0,
            set_length: 0,
        }
    }

    /// Takes the choices of an address, as far as they make sense.
    pub(super) fn with(mut self, choices: &[usize]) -> Self {
        let choice = |index: usize, count: usize| {
            let choice = *choices.get(index)?;
            (choice < count).then_some(choice)
        };
        self.opponent = Opponent::ALL[choice(0, Opponent::ALL.len()).unwrap_or(0)];
        for seat in 0..2 {
            self.choose_game(seat, choice(1 + seat, GameKind::ALL.len()).unwrap_or(0));
        }
        self.rule_set = choice(3, rule_sets().len()).unwrap_or(0);
        if let Some(&number) = choices.get(4)
            && let Ok(level) = Level::try_from(number)
        {
            self.level = level;
        }
        self.pace_tenths = choice(5, FASTEST_TENTHS + 1).unwrap_or(0);
        self.set_length = choice(6, SET_LENGTHS.len()).unwrap_or(0);
        self
    }

    fn game(self, seat: usize) -> GameKind {
        GameKind::ALL[self.games[seat]]
    }

    /// The other seat changes to the same game, if its own cannot meet that.
    fn choose_game(&mut self, seat: usize, game: usize) {
        self.games[seat] = game;
        if !self.game(0).can_meet(self.game(1)) {
            self.games = [game; 2];
        }
    }

    fn mode(self, seat: usize) -> &'static str {
        let modes = self.game(seat).info().match_modes;
        modes.get(self.rule_set).unwrap_or(&modes[0])
    }

    /// Whether the sides race, in place of attacking each other.
    pub(super) fn is_race(self) -> bool {
        !self.game(0).info().has_attacks
    }

    /// The id of the line that says how the match is won.
    pub(super) fn about_match(self) -> &'static str {
        if self.is_race() {
            "about-race"
        } else {
            "about-versus"
        }
    }

    pub(super) fn choices(self, default: Self) -> Choices {
        if self == default {
            return Vec::new();
        }
        vec![
            self.opponent as usize,
            self.games[0],
            self.games[1],
            self.rule_set,
            self.level.number(),
            self.pace_tenths,
            self.set_length,
        ]
    }

    pub(super) fn bot(self, env: Env<'_>) -> BotConfig {
        let pace = pace_of(self.pace_tenths);
        let level = match self.opponent {
            Opponent::Adaptive => env.client.library().even_level(self.game(0), pace),
            Opponent::Bot | Opponent::Friend => self.level,
        };
        BotConfig { level, pace }
    }

    pub(super) fn update(&mut self, message: &Message, players: [Player; 2], out: &mut Outbox) {
        match *message {
            Message::StartMatch => {
                let mut contestants = Vec::new();
                for (seat, player) in players.into_iter().enumerate() {
                    contestants.push(contestant(self.game(seat), self.mode(seat), player));
                }
                let series = Series {
                    adapts: self.opponent == Opponent::Adaptive,
                    ..Series::first_to(SET_LENGTHS[self.set_length])
                };
                out.play(Plan::of(contestants).in_series(series));
            }
            Message::Show(game, mode) => {
                out.play(Plan::of(vec![contestant(game, mode, players[0])]));
            }
            Message::ToBattle => out.go(Location::Battle(Vec::new())),
            Message::Opponent(opponent) => self.opponent = opponent,
            Message::SetLength(index) => self.set_length = index,
            Message::Level(number) => self.level = Level::try_from(number).unwrap_or(self.level),
            Message::PaceTenths(tenths) => self.pace_tenths = tenths,
            Message::RuleSet(rule_set) => self.rule_set = rule_set,
            Message::Game { seat, game } => self.choose_game(seat, game),
        }
    }

    /// The dials of strength and pace, and a line about the bot that they make.
    pub(super) fn bot_dials<'a>(self, env: Env<'_>) -> Vec<Element<'a, Message>> {
        let text = env.text;
        let mut widest = Level::NAMED.map(|level| level_label(level, text)).to_vec();
        widest.extend([0, FASTEST_TENTHS].map(|tenths| pace_label(tenths, text)));
        let weakest = Level::WEAKEST.number();
        let levels = Range {
            step: self.level.number() - weakest,
            last: Level::MAX.number() - weakest,
            text: level_label(self.level, text),
        };
        let paces = Range {
            step: self.pace_tenths,
            last: FASTEST_TENTHS,
            text: pace_label(self.pace_tenths, text),
        };
        let choose_level = move |step| Message::Level(weakest + step);
        let bot = self.bot(env);
        let strength = if self.opponent == Opponent::Adaptive {
            let level = level_label(bot.level, text);
            note(text.with("about-adaptive", [("level", level.into())]))
        } else {
            slider(text.get("strength"), levels, widest.clone(), choose_level)
        };
        vec![
            strength,
            slider(text.get("bot-pace"), paces, widest, Message::PaceTenths),
            note(self.about_bot(bot, text)),
        ]
    }

    fn about_bot(self, bot: BotConfig, text: &Text) -> String {
        let reached = Level::NAMED.into_iter().rfind(|&named| named <= bot.level);
        let mut parts = vec![text.get(&format!("about-{}", reached.unwrap_or(Level::EASY)))];
        if let Some(rates) = bot.rates_in(self.game(1), self.mode(1)) {
            parts.push(format!(
                "{} {}",
                text.decimal(rates.pps, 2),
                text.get("pps")
            ));
            let apm = |apm| format!("{} {}", text.decimal(apm, 0), text.get("apm"));
            parts.extend(rates.apm.map(apm));
        }
        parts.join(" · ")
    }

    pub(super) fn set_length_choice<'a>(self, text: &Text) -> Element<'a, Message> {
        let name_of = |wins: u8| match wins {
            1 => text.get("single-match"),
            _ => text.count("first-to", u32::from(wins)),
        };
        let names = SET_LENGTHS.map(name_of).to_vec();
        choice(
            text.get("set-length"),
            names,
            self.set_length,
            Message::SetLength,
        )
    }

    /// The choice of rules and a line about them, if either side's game has such a choice.
    pub(super) fn rule_set_choice<'a>(self, env: Env<'_>) -> Vec<Element<'a, Message>> {
        let has_a_choice = |&game: &usize| GameKind::ALL[game].info().match_modes.len() > 1;
        if !self.games.iter().any(has_a_choice) {
            return Vec::new();
        }
        let text = env.text;
        let name_of = |mode| text.get(&format!("rules-{mode}"));
        let names: Vec<String> = rule_sets().iter().map(name_of).collect();
        let about = text.get(&format!("about-rules-{}", rule_sets()[self.rule_set]));
        vec![
            choice(text.get("rules"), names, self.rule_set, Message::RuleSet),
            note(about),
        ]
    }

    pub(super) fn game_choices<'a>(
        self,
        labels: [&str; 2],
        env: Env<'_>,
    ) -> impl Iterator<Item = Element<'a, Message>> {
        let names: Vec<String> = GameKind::ALL
            .iter()
            .map(|&game| env.text.game(game))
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
