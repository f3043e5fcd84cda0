//! Which names a player may have, and when two are the same.

use tilefall_rules::limits;
use unicode_normalization::UnicodeNormalization;
use unicode_normalization::char::is_combining_mark;
use unicode_security::skeleton;

use crate::error::ServerError;

/// The names of bots in replays start with this, so no player's name may.
pub(crate) const BOT_PREFIX: &str = "bot:";
/// It stands in a stored replay for a name that must not be there.
pub(crate) const NAMELESS: &str = "?";

/// A name that a player may have.
#[derive(Debug)]
pub(crate) struct Name {
    pub(crate) shown: String,
    /// Two names with the same folded form, or the same look, are one name.
    pub(crate) folded: String,
    pub(crate) look: String,
}

impl Name {
    pub(crate) fn new(typed: &str) -> Result<Self, ServerError> {
        let shown: String = typed.trim().nfc().collect();
        let letters: Vec<char> = shown.chars().collect();
        let is_allowed = |index: usize| !is_hidden(letters[index]) || joins(&letters, index);
        let has_ink = |&letter: &char| !is_combining_mark(letter) && !is_hidden(letter);
        if letters.len() > limits::NAME_CHARS
            || !(0..letters.len()).all(is_allowed)
            || !letters.first().is_some_and(has_ink)
        {
            return Err(ServerError::BadName);
        }
        let look = look_of(&shown);
        if look.starts_with(BOT_PREFIX) || look == NAMELESS {
            return Err(ServerError::NameTaken);
        }
        Ok(Self {
            folded: fold(&shown),
            look,
            shown,
        })
    }
}

/// Takes out the differences of letter case and of spacing.
pub(crate) fn fold(name: &str) -> String {
    let words: Vec<&str> = name.split_whitespace().collect();
    words.join(" ").to_lowercase()
}

/// Typed text as others may be shown it: on one line, with nothing that is invisible or that turns
/// the text around it.
pub(crate) fn plain_text(typed: &str) -> String {
    let words: Vec<&str> = typed.split_whitespace().collect();
    let letters: Vec<char> = words.join(" ").nfc().collect();
    let is_allowed = |&index: &usize| !is_hidden(letters[index]) || joins(&letters, index);
    let text: String = (0..letters.len())
        .filter(is_allowed)
        .map(|index| letters[index])
        .collect();
    text.trim().into()
}

/// What a name looks like, by the confusables of Unicode's UTS #39.
pub(crate) fn look_of(name: &str) -> String {
    let is_seen = |&letter: &char| !is_hidden(letter) && !is_variation_selector(letter);
    let seen: String = name.nfkc().filter(is_seen).collect();
    // A capital may look like another letter than its small form does, so both are looked up.
    let by_capitals: String = skeleton(&seen).collect();
    let by_small_letters: String = skeleton(&by_capitals.to_lowercase()).collect();
    fold(&by_small_letters)
}

fn is_variation_selector(letter: char) -> bool {
    matches!(letter, '\u{fe00}'..='\u{fe0f}' | '\u{e0100}'..='\u{e01ef}')
}

/// Persian, Indic scripts and emoji need a joiner or a non-joiner between some of their characters.
fn joins(letters: &[char], index: usize) -> bool {
    let is_joinable = |letter: &char| !letter.is_ascii() && !is_hidden(*letter);
    matches!(letters[index], '\u{200c}' | '\u{200d}')
        && letters[..index].last().is_some_and(is_joinable)
        && letters.get(index + 1).is_some_and(is_joinable)
}

/// With a character that is invisible, or that reverses the text, one player could pass for another.
pub(crate) fn is_hidden(letter: char) -> bool {
    let is_invisible = matches!(
        letter,
        '\u{ad}' // soft hyphen
        | '\u{34f}' // grapheme joiner
        | '\u{61c}' // Arabic letter mark
        | '\u{115f}' | '\u{1160}' | '\u{3164}' | '\u{ffa0}' // Hangul fillers
        | '\u{17b4}' | '\u{17b5}' // Khmer inherent vowels
        | '\u{180b}'..='\u{180f}' // Mongolian selectors
        | '\u{200b}'..='\u{200f}' // zero-width spaces and joiners, direction marks
        | '\u{2028}'..='\u{202e}' // line separators, bidirectional overrides
        | '\u{2060}'..='\u{206f}' // invisible operators, bidirectional isolates
        | '\u{2800}' // blank Braille pattern
        | '\u{feff}' // byte order mark
        | '\u{fff0}'..='\u{fffc}' // annotations
        | '\u{1bca0}'..='\u{1bca3}' // shorthand controls
        | '\u{1d159}' | '\u{1d173}'..='\u{1d17a}' // musical blanks and controls
        | '\u{e0000}'..='\u{e00ff}' // tags
    );
    is_invisible || letter.is_control()
}

#[cfg(test)]
mod tests {
    use super::*;

    fn look(name: &str) -> String {
        Name::new(name).unwrap().look
    }

    #[test]
    fn names_that_look_alike_have_one_look() {
        for [name, twin] in [
            ["Jos\u{e9}", "Jose\u{301}"],
            ["Ana", "\u{410}na"],
            ["Bo", "\u{412}\u{43e}"],
            ["Ana", "Ａｎａ"],
            ["Ana Li", "Ana\u{a0} Li"],
            ["Ana", "Ana\u{fe0f}"],
            ["Pal", "Pa1"],
        ] {
            assert_eq!(look(name), look(twin), "{name}");
        }
    }

    #[test]
    fn an_accent_makes_another_name() {
        assert_ne!(look("Jose"), look("Jos\u{e9}"));
    }

    #[test]
    fn a_blank_is_no_name() {
        for name in [
            "", " ", "\u{2800}", "\u{3164}", "\u{301}", "\u{fe0f}", "\u{200c}",
        ] {
            assert!(
                matches!(Name::new(name), Err(ServerError::BadName)),
                "{name:?}"
            );
        }
    }

    #[test]
    fn a_persian_name_keeps_its_non_joiner() {
        let name = "علی\u{200c}رضا";
        assert_eq!(Name::new(name).unwrap().shown, name);
    }

    #[test]
    fn a_joiner_between_latin_letters_is_refused() {
        assert!(matches!(
            Name::new("A\u{200c}na"),
            Err(ServerError::BadName)
        ));
    }
}
