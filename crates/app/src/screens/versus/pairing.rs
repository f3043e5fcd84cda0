//! Who plays a match, at which games and by which rules, and the controls that choose those.

use tilefall_bots::{BotConfig, Level, Pace};
use tilefall_client::{Contestant, Plan, Player};
use tilefall_locale::Text;
use tilefall_referee::GameRequest;
use tilefall_rules::{GameKind, Rules};
use tilefall_ui::{Element, Gap, Range, choice, column, hint, slider};

use crate::env::Env;
use crate::location::Choices;
use crate::outbox::Outbox;
use crate::parts::match_games;

/// The slider of the pace goes up to this many tenths of a piece a second.
const FASTEST_TENTHS: usize = 50;

#[derive(Clone, Copy, PartialEq)]
pub(super) struct Pairing {
    pub(super) has_friend: bool,
    /// For each seat, an index among the games that have matches.
    games: [usize; 2],
    /// An index among the modes that a game has for matches. A game with fewer plays its first.
    rule_set: usize,
    level: Level,
    /// The bot's pace in tenths of a piece a second, or 0 for its level's own.
    pace_tenths: usize,
}

#[derive(Clone, Hash)]
pub(crate) enum Message {
    StartMatch,
    Show(GameKind, &'static str),
    Friend(bool),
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

fn level_label(level: Level, text: &Text) -> String {
    match level.name() {
        Some(name) => format!("{} {}", level.number(), text.get(&format!("level-{name}"))),
        None => level.to_string(),
    }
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

pub(super) fn remark<'a>(words: String) -> Element<'a, Message> {
    column().padding(Gap::Large, Gap::None).push(hint(words))
}

impl Pairing {
    pub(super) const fn at(level: Level) -> Self {
        Self {
            has_friend: false,
            games: [0; 2],
            rule_set: 0,
            level,
            pace_tenths: 0,
        }
    }

    /// Takes the choices of an address, as far as they make sense.
    pub(super) fn with(mut self, choices: &[usize]) -> Self {
        let choice = |index: usize, count: usize| {
            let choice = *choices.get(index)?;
            (choice < count).then_some(choice)
        };
        self.has_friend = choice(0, 2) == Some(1);
        for seat in 0..2 {
            self.games[seat] = choice(1 + seat, match_games().len()).unwrap_or(0);
        }
        self.rule_set = choice(3, rule_sets().len()).unwrap_or(0);
        if let Some(&number) = choices.get(4)
            && let Ok(level) = Level::try_from(number)
        {
            self.level = level;
        }
        self.pace_tenths = choice(5, FASTEST_TENTHS + 1).unwrap_or(0);
        self
    }

    pub(super) fn choices(self, default: Self) -> Choices {
        if self == default {
            return Vec::new();
        }
        vec![
            self.has_friend.into(),
            self.games[0],
            self.games[1],
            self.rule_set,
            self.level.number(),
            self.pace_tenths,
        ]
    }

    pub(super) fn bot(self) -> BotConfig {
        BotConfig {
            level: self.level,
            pace: pace_of(self.pace_tenths),
        }
    }

    pub(super) fn update(&mut self, message: &Message, players: [Player; 2], out: &mut Outbox) {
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
            Message::Friend(has_friend) => self.has_friend = has_friend,
            Message::Level(number) => self.level = Level::try_from(number).unwrap_or(self.level),
            Message::PaceTenths(tenths) => self.pace_tenths = tenths,
            Message::RuleSet(rule_set) => self.rule_set = rule_set,
            Message::Game { seat, game } => self.games[seat] = game,
        }
    }

    /// The dials of strength and pace, and a line about the bot that they make.
    pub(super) fn bot_dials<'a>(self, env: Env<'_>) -> [Element<'a, Message>; 3] {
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
        [
            slider(text.get("strength"), levels, widest.clone(), choose_level),
            slider(text.get("bot-pace"), paces, widest, Message::PaceTenths),
            remark(self.about_bot(text)),
        ]
    }

    fn about_bot(self, text: &Text) -> String {
        let reached = Level::NAMED.into_iter().rfind(|&named| named <= self.level);
        let about = text.get(&format!("about-{}", reached.unwrap_or(Level::EASY)));
        let Some(rates) = self.bot().rates_in(match_games()[self.games[1]]) else {
            return about;
        };
        let pps = format!("{} {}", text.decimal(rates.pps, 2), text.get("pps"));
        let apm = format!("{} {}", text.decimal(rates.apm, 0), text.get("apm"));
        [about, pps, apm].join(" · ")
    }

    /// The choice of rules and a line about them, if either side's game has such a choice.
    pub(super) fn rule_set_choice<'a>(self, env: Env<'_>) -> Vec<Element<'a, Message>> {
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
            remark(about),
        ]
    }

    pub(super) fn game_choices<'a>(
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
