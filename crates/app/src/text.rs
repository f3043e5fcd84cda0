//! Every word that the player reads, from Fluent files, and numbers in their local form.

use std::str::FromStr;

use fluent_bundle::{FluentArgs, FluentBundle, FluentResource, FluentValue};
use tilefall_rules::{GameKind, Millis};

/// A language that the game speaks.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[expect(missing_docs)]
pub enum Language {
    #[default]
    English,
}

impl Language {
    /// All of them.
    pub const ALL: [Self; 1] = [Self::English];

    /// Its two letters, as in `--lang`.
    pub fn code(self) -> &'static str {
        self.parts().0
    }

    fn parts(self) -> (&'static str, &'static str) {
        match self {
            Self::English => ("en", include_str!("../locales/en.ftl")),
        }
    }
}

impl FromStr for Language {
    type Err = String;

    /// Takes a code or a whole locale, such as `es_MX.UTF-8`.
    fn from_str(locale: &str) -> Result<Self, String> {
        let code = locale.split(['-', '_', '.']).next().unwrap_or_default();
        let known = Self::ALL.into_iter().find(|known| known.code().eq_ignore_ascii_case(code));
        known.ok_or_else(|| format!("expected one of: {}", Self::ALL.map(Self::code).join(", ")))
    }
}

pub(crate) struct Text {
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
        Self { bundle }
    }

    pub(crate) fn get(&self, id: &str) -> String {
        self.with(id, [])
    }

    pub(crate) fn with<const N: usize>(
        &self,
        id: &str,
        args: [(&str, FluentValue<'_>); N],
    ) -> String {
        let pattern = self.bundle.get_message(id).and_then(|message| message.value());
        debug_assert!(pattern.is_some(), "there is no message `{id}`");
        let Some(pattern) = pattern else { return id.into() };
        let (args, mut errors) = (FluentArgs::from_iter(args), Vec::new());
        let text = self.bundle.format_pattern(pattern, Some(&args), &mut errors).into_owned();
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

    pub(crate) fn list(&self, items: impl IntoIterator<Item = String>) -> String {
        items.into_iter().collect::<Vec<_>>().join(&self.get("list-separator"))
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
    use super::*;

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
