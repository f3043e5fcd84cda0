//! Every word that the player reads, from Fluent files, and numbers in their local form.

use std::str::FromStr;

use fluent_bundle::{FluentArgs, FluentBundle, FluentResource, FluentValue};
use tilefall_rules::{GameKind, Millis, Progress, Record};

/// A language that the game speaks.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[expect(missing_docs)]
pub enum Language {
    #[default]
    English,
    Spanish,
    Russian,
    Japanese,
    Chinese,
}

impl Language {
    /// All of them.
    pub const ALL: [Self; 5] = [
        Self::English,
        Self::Spanish,
        Self::Russian,
        Self::Japanese,
        Self::Chinese,
    ];

    /// Its two letters, as in `--lang`.
    pub fn code(self) -> &'static str {
        self.parts().0
    }

    /// The first of some locales, in order of preference, that the game speaks.
    pub fn first_of(locales: impl IntoIterator<Item: AsRef<str>>) -> Self {
        locales
            .into_iter()
            .find_map(|locale| locale.as_ref().parse().ok())
            .unwrap_or_default()
    }

    fn parts(self) -> (&'static str, &'static str) {
        match self {
            Self::English => ("en", include_str!("../locales/en.ftl")),
            Self::Spanish => ("es", include_str!("../locales/es.ftl")),
            Self::Russian => ("ru", include_str!("../locales/ru.ftl")),
            Self::Japanese => ("ja", include_str!("../locales/ja.ftl")),
            Self::Chinese => ("zh", include_str!("../locales/zh.ftl")),
        }
    }
}

impl FromStr for Language {
    type Err = String;

    /// Takes a code or a whole locale, such as `es_MX.UTF-8`.
    fn from_str(locale: &str) -> Result<Self, String> {
        let code = locale.split(['-', '_', '.']).next().unwrap_or_default();
        let known = Self::ALL
            .into_iter()
            .find(|known| known.code().eq_ignore_ascii_case(code));
        known.ok_or_else(|| format!("expected one of: {}", Self::ALL.map(Self::code).join(", ")))
    }
}

pub(crate) struct Text {
    pub(crate) language: Language,
    bundle: FluentBundle<FluentResource>,
}

impl Text {
    pub(crate) fn new(language: Language) -> Self {
        let (code, source) = language.parts();
        let mut bundle = FluentBundle::new(code.parse().into_iter().collect());
        // Terminals draw the marks that isolate text direction as boxes.
        bundle.set_use_isolating(false);
        let resource = FluentResource::try_new(source.into()).expect("a test reads every language");
        bundle.add_resource_overriding(resource);
        Self { language, bundle }
    }

    pub(crate) fn get(&self, id: &str) -> String {
        self.with(id, [])
    }

    pub(crate) fn with<const N: usize>(
        &self,
        id: &str,
        args: [(&str, FluentValue<'_>); N],
    ) -> String {
        let pattern = self
            .bundle
            .get_message(id)
            .and_then(|message| message.value());
        debug_assert!(pattern.is_some(), "there is no message `{id}`");
        let Some(pattern) = pattern else {
            return id.into();
        };
        let (args, mut errors) = (FluentArgs::from_iter(args), Vec::new());
        let text = self
            .bundle
            .format_pattern(pattern, Some(&args), &mut errors)
            .into_owned();
        debug_assert!(errors.is_empty(), "`{id}`: {errors:?}");
        text
    }

    /// A message about `$n` of something.
    pub(crate) fn count<'a>(&self, id: &str, n: impl Into<FluentValue<'a>>) -> String {
        self.with(id, [("n", n.into())])
    }

    pub(crate) fn game(&self, game: GameKind) -> String {
        self.get(&format!("game-{game}"))
    }

    pub(crate) fn mode(&self, mode: &str) -> String {
        self.get(&format!("mode-{mode}"))
    }

    pub(crate) fn title(&self, game: GameKind, mode: &str) -> String {
        format!("{} · {}", self.game(game), self.mode(mode))
    }

    /// How long ago, which needs no time zone. Both times are in seconds since 1970 began.
    pub(crate) fn age(&self, then: u64, now: u64) -> String {
        match now.saturating_sub(then) / 60 {
            0 => self.get("just-now"),
            minutes @ ..120 => self.count("minutes-ago", minutes),
            minutes @ ..2880 => self.count("hours-ago", minutes / 60),
            minutes => self.count("days-ago", minutes / 1440),
        }
    }

    /// The figure that a mode's records go by.
    pub(crate) fn result(&self, record: Record, progress: &Progress) -> String {
        if record == Record::Time {
            self.time(progress.time, 3)
        } else {
            self.number(progress.score)
        }
    }

    pub(crate) fn list(&self, items: impl IntoIterator<Item = String>) -> String {
        items
            .into_iter()
            .collect::<Vec<_>>()
            .join(&self.get("list-separator"))
    }

    pub(crate) fn number(&self, number: impl Into<u64>) -> String {
        let mut digits = number.into().to_string();
        if digits.len() > 3 {
            let separator = self.get("digit-group");
            for at in (1..digits.len() - 2).rev().step_by(3) {
                digits.insert_str(at, &separator);
            }
        }
        digits
    }

    pub(crate) fn decimal(&self, number: f64, places: usize) -> String {
        format!("{number:.places$}").replace('.', &self.get("decimal-point"))
    }

    /// As a stopwatch shows it, with up to three digits after the seconds.
    pub(crate) fn time(&self, Millis(ms): Millis, places: usize) -> String {
        let (hours, minutes, seconds) = (ms / 3_600_000, ms / 60_000 % 60, ms / 1000 % 60);
        let whole = match hours {
            0 => format!("{minutes}:{seconds:02}"),
            _ => format!("{hours}:{minutes:02}:{seconds:02}"),
        };
        match places {
            0 => whole,
            _ => whole + &self.get("decimal-point") + &format!("{:03}", ms % 1000)[..places],
        }
    }
}

#[cfg(test)]
mod tests {
    use std::collections::{BTreeMap, BTreeSet};

    use super::*;

    /// Each message's name, with the variables that it uses.
    fn messages(language: Language) -> BTreeMap<&'static str, BTreeSet<&'static str>> {
        let (mut messages, mut name) = (BTreeMap::<_, BTreeSet<_>>::new(), "");
        for line in language
            .parts()
            .1
            .lines()
            .filter(|line| !line.starts_with('#') && !line.is_empty())
        {
            name = line
                .split_once(" =")
                .filter(|_| !line.starts_with(' '))
                .map_or(name, |(name, _)| name);
            let variables = line
                .split('$')
                .skip(1)
                .filter_map(|rest| rest.split(' ').next());
            messages.entry(name).or_default().extend(variables);
        }
        messages
    }

    #[test]
    fn every_language_has_every_message_with_the_same_variables() {
        for language in Language::ALL {
            assert_eq!(
                messages(language),
                messages(Language::English),
                "{language:?}"
            );
            assert_eq!(Text::new(language).language, language);
        }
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
    fn the_first_known_locale_is_chosen() {
        assert_eq!(
            Language::first_of(["de-DE", "zh_CN.UTF-8", "en"]),
            Language::Chinese
        );
        assert_eq!(Language::first_of(["C"]), Language::English);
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
