//! The language that the system asks for.

use tilefall_app::Language;

/// The first of these that is set decides the language of messages, as POSIX has it.
const LOCALE_VARIABLES: [&str; 3] = ["LC_ALL", "LC_MESSAGES", "LANG"];

/// The first of the system's languages that the game speaks.
pub fn system_language() -> Language {
    if cfg!(all(unix, not(target_os = "macos"))) {
        posix_language(|name| std::env::var(name).ok())
    } else {
        Language::first_of(sys_locale::get_locales())
    }
}

/// GNU's `LANGUAGE` is a list that comes before the locale.
fn posix_language(read_variable: impl Fn(&str) -> Option<String>) -> Language {
    let read = |name: &str| read_variable(name).filter(|value| !value.is_empty());
    let listed = read("LANGUAGE");
    let locale = LOCALE_VARIABLES.into_iter().find_map(read);
    let is_plain = matches!(locale.as_deref(), Some("C" | "POSIX"));
    if is_plain {
        return Language::English;
    }
    let preferred = listed.iter().flat_map(|list| list.split(':'));
    Language::first_of(preferred.chain(locale.as_deref()))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_the_strongest_locale_variable_counts() {
        for (environment, language) in [
            ("LANG=ru_RU.UTF-8", Language::Russian),
            ("LC_ALL=C LANG=ru_RU.UTF-8", Language::English),
            ("LC_ALL=de_DE.UTF-8 LANG=ru_RU.UTF-8", Language::English),
            ("LC_ALL= LC_MESSAGES=es_ES LANG=ru_RU", Language::Spanish),
            ("LANGUAGE=de:ja LANG=ru_RU.UTF-8", Language::Japanese),
            ("LANGUAGE=ja LC_ALL=C", Language::English),
        ] {
            let read = |name: &str| {
                let mut variables = environment.split(' ').filter_map(|v| v.split_once('='));
                let (_, value) = variables.find(|(known, _)| *known == name)?;
                Some(value.to_owned())
            };
            assert_eq!(posix_language(read), language, "{environment}");
        }
    }
}
