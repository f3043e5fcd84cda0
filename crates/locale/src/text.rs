//! Messages, numbers and times in one language.

use std::time::{Duration, UNIX_EPOCH};

use fluent_bundle::{FluentArgs, FluentBundle, FluentResource, FluentValue};
use tilefall_rules::{GameKind, Millis, Progress, Record, Rules};

use crate::language::{ENGLISH, Language};

/// The levels of the built-in bot, as replays name them. Each has a message `level-NAME`.
const BOT_LEVELS: [&str; 4] = ["easy", "normal", "hard", "max"];
/// An age of more days than this says less than a date.
const DAYS_COUNTED: u64 = 90;
const MINUTES_IN_AN_HOUR: u64 = 60;
const MINUTES_IN_A_DAY: u64 = 24 * MINUTES_IN_AN_HOUR;

/// Everything that the game says, in one language.
pub struct Text {
    language: Language,
    bundle: FluentBundle<FluentResource>,
}

impl Text {
    /// Parses a language's messages. A program that calls this has every language built in.
    pub fn new(language: Language) -> Self {
        Self::parse(language, language.source()).expect("a test parses every language")
    }

    /// The same for English, without building in the others.
    pub fn english() -> Self {
        Self::parse(Language::English, ENGLISH).expect("a test parses every language")
    }

    /// Parses what [`Language::source`] gives. There is nothing if it is not Fluent.
    pub fn parse(language: Language, source: &str) -> Option<Self> {
        let locale = language.code().parse().expect("a code is a locale");
        let mut bundle = FluentBundle::new(vec![locale]);
        // Terminals draw the marks that isolate text direction as boxes.
        bundle.set_use_isolating(false);
        bundle.add_resource_overriding(FluentResource::try_new(source.into()).ok()?);
        Some(Self { language, bundle })
    }

    /// The language that it is in.
    pub fn language(&self) -> Language {
        self.language
    }

    /// A message that has no variables.
    pub fn get(&self, id: &str) -> String {
        self.with(id, [])
    }

    /// Whether there is a message with an id that has come from outside.
    pub fn has(&self, id: &str) -> bool {
        self.bundle.has_message(id)
    }

    /// A message with its variables filled in. A missing message or variable is a bug: a debug
    /// build panics, and a release shows the id.
    pub fn with<'a>(
        &self,
        id: &str,
        args: impl IntoIterator<Item = (&'a str, FluentValue<'a>)>,
    ) -> String {
        let message = self.bundle.get_message(id);
        let pattern = message.and_then(|message| message.value());
        debug_assert!(pattern.is_some(), "there is no message `{id}`");
        let Some(pattern) = pattern else {
            return id.into();
        };
        let args = FluentArgs::from_iter(args);
        let mut errors = Vec::new();
        let text = self
            .bundle
            .format_pattern(pattern, Some(&args), &mut errors);
        debug_assert!(errors.is_empty(), "`{id}`: {errors:?}");
        text.into_owned()
    }

    /// A message about `$n` of something.
    pub fn count<'a>(&self, id: &str, n: impl Into<FluentValue<'a>>) -> String {
        self.with(id, [("n", n.into())])
    }

    /// A game's name.
    pub fn game(&self, game: GameKind) -> String {
        self.get(&format!("game-{game}"))
    }

    /// A mode's name. A file or a later server may have a mode that this release lacks, which is
    /// shown as it is written there.
    pub fn mode(&self, mode: &str) -> String {
        let id = format!("mode-{mode}");
        if self.has(&id) {
            self.get(&id)
        } else {
            mode.into()
        }
    }

    /// A game's name and a mode's, together.
    pub fn title(&self, game: GameKind, mode: &str) -> String {
        format!("{} · {}", self.game(game), self.mode(mode))
    }

    /// The same, with a rule file's own name in place of its mode's if it has one.
    pub fn named_title(&self, game: GameKind, mode: &str, name: Option<&str>) -> String {
        match name {
            Some(name) => format!("{} · {name}", self.game(game)),
            None => self.title(game, mode),
        }
    }

    /// The title of a game by some rules.
    pub fn rules_title(&self, rules: &Rules) -> String {
        self.named_title(rules.game(), rules.mode(), rules.name())
    }

    /// A replay's name for a player, as it is shown: `bot:hard` is "Bot · Hard".
    pub fn player_name(&self, name: &str) -> String {
        let Some(bot) = name.strip_prefix("bot:") else {
            return name.into();
        };
        let (level, pace) = match bot.split_once('@') {
            Some((level, pace)) => (level, format!("@{pace}")),
            None => (bot, String::new()),
        };
        let mut named = BOT_LEVELS.iter();
        let kind = match named.find(|name| name.eq_ignore_ascii_case(level)) {
            Some(name) => self.get(&format!("level-{name}")),
            None => level.into(),
        };
        format!("{} · {kind}{pace}", self.get("bot"))
    }

    /// How long ago something was, which needs no time zone. What is long past has its date in UTC.
    /// Both are Unix times, in seconds.
    pub fn age(&self, then: u64, now: u64) -> String {
        let minutes = now.saturating_sub(then) / 60;
        if minutes == 0 {
            self.get("just-now")
        } else if minutes < 2 * MINUTES_IN_AN_HOUR {
            self.count("minutes-ago", minutes)
        } else if minutes < 2 * MINUTES_IN_A_DAY {
            self.count("hours-ago", minutes / MINUTES_IN_AN_HOUR)
        } else if minutes < DAYS_COUNTED * MINUTES_IN_A_DAY {
            self.count("days-ago", minutes / MINUTES_IN_A_DAY)
        } else {
            let time = humantime::format_rfc3339_seconds(UNIX_EPOCH + Duration::from_secs(then));
            time.to_string()[.."YYYY-MM-DD".len()].to_owned()
        }
    }

    /// The figure that a mode's records go by.
    pub fn result(&self, record: Record, progress: &Progress) -> String {
        self.figure(record, record.figure(progress))
    }

    /// A figure of a kind of record: a time, or a number.
    pub fn figure(&self, record: Record, figure: u64) -> String {
        if record.is_a_time() {
            self.time(Millis(figure), 3)
        } else {
            self.number(figure)
        }
    }

    /// Items with the language's comma between them.
    pub fn list(&self, items: impl IntoIterator<Item = String>) -> String {
        let items: Vec<String> = items.into_iter().collect();
        items.join(&self.get("list-separator"))
    }

    /// A whole number, with its digits in groups of three.
    pub fn number(&self, number: impl Into<u64>) -> String {
        let mut digits = number.into().to_string();
        if digits.len() > 3 {
            let separator = self.get("digit-group");
            for at in (1..digits.len() - 2).rev().step_by(3) {
                digits.insert_str(at, &separator);
            }
        }
        digits
    }

    /// A number with so many digits after the language's decimal point.
    pub fn decimal(&self, number: f64, places: usize) -> String {
        format!("{number:.places$}").replace('.', &self.get("decimal-point"))
    }

    /// A time as a stopwatch shows it, with up to three digits after the seconds.
    pub fn time(&self, Millis(ms): Millis, places: usize) -> String {
        let hours = ms / 3_600_000;
        let minutes = ms / 60_000 % 60;
        let seconds = ms / 1000 % 60;
        let mut time = match hours {
            0 => format!("{minutes}:{seconds:02}"),
            _ => format!("{hours}:{minutes:02}:{seconds:02}"),
        };
        if places > 0 {
            let thousandths = format!("{:03}", ms % 1000);
            time += &self.get("decimal-point");
            time += &thousandths[..places.min(thousandths.len())];
        }
        time
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_language_is_valid_fluent() {
        for language in Language::ALL {
            assert_eq!(Text::new(language).language(), language);
        }
    }

    #[test]
    fn an_age_of_months_is_a_date() {
        let day = 24 * 60 * 60;
        let text = Text::new(Language::English);
        assert_eq!(text.age(31 * day, 34 * day), "3 days ago");
        assert_eq!(text.age(31 * day, 400 * day), "1970-02-01");
    }

    #[test]
    fn a_bot_is_named_by_its_level_and_a_person_as_they_chose() {
        let text = Text::new(Language::English);
        assert_eq!(text.player_name("bot:hard"), "Bot · Hard");
        assert_eq!(text.player_name("bot:tbp"), "Bot · tbp");
        assert_eq!(text.player_name("{ $n }"), "{ $n }");
    }

    #[test]
    fn an_unknown_mode_is_named_as_it_is_written() {
        let text = Text::new(Language::Spanish);
        assert_eq!(text.title(GameKind::Blocks, "zen"), "Bloques · zen");
    }

    #[test]
    fn plurals_follow_the_language() {
        let colours = |language, n| Text::new(language).count("option-colours", n);
        assert_eq!(
            [1, 3, 5, 21].map(|n| colours(Language::Russian, n)),
            ["1 цвет", "3 цвета", "5 цветов", "21 цвет"]
        );
        assert_eq!(
            [1, 3].map(|n| colours(Language::Spanish, n)),
            ["1 color", "3 colores"]
        );
    }

    #[test]
    fn numbers_and_times_read_as_players_expect() {
        let text = Text::new(Language::English);
        assert_eq!(
            [999_u32, 1000, 175_080, 1_234_567].map(|n| text.number(n)),
            ["999", "1,000", "175,080", "1,234,567"]
        );
        assert_eq!(text.time(Millis(61_059), 3), "1:01.059");
        assert_eq!(text.time(Millis(3_661_999), 0), "1:01:01");
    }
}
