//! Warnings and remarks along the bottom of the screen. They never stop play.

use tilefall_client::{Notice, Trouble};
use tilefall_rules::Millis;
use tilefall_ui::{Alignment, Element, Font, Gap, Length, Tone, column, status};

use crate::env::Env;

/// A key that was already on its way must not dismiss a warning unread.
const READING_TIME: Millis = Millis(4000);
const MAX_KEPT: usize = 100;
/// A longer notice, such as one with a link in it, is shown in part.
const MAX_CHARACTERS_SHOWN: usize = 300;

#[derive(Default)]
pub(crate) struct Notices {
    /// Every warning that there has been, each once.
    all: Vec<String>,
    /// The warnings that have not been dismissed.
    warnings: Vec<String>,
    /// When the last of those came.
    warned_at: Millis,
    /// The answer to what the player has just done. It goes at the next key.
    remark: Option<String>,
}

impl Notices {
    /// A fault that recurs, such as a full disk, is told once.
    pub(crate) fn warn(&mut self, text: String, now: Millis) {
        if !self.all.contains(&text) && self.all.len() < MAX_KEPT {
            self.all.push(text.clone());
            self.warnings.push(text);
            self.warned_at = now;
        }
    }

    /// Shows an answer to what the player has just done, however often it has been said.
    pub(crate) fn remark(&mut self, text: String) {
        self.remark = Some(text);
    }

    pub(crate) fn add(&mut self, notice: Notice, env: Env<'_>) {
        let is_warning = matches!(notice, Notice::Trouble(_) | Notice::BadSetting(_));
        let text = words(notice, env);
        if is_warning {
            self.warn(text, env.now());
        } else {
            self.remark(text);
        }
    }

    pub(crate) fn dismiss(&mut self, now: Millis) {
        self.remark = None;
        if now >= self.warned_at + READING_TIME {
            self.warnings.clear();
        }
    }

    pub(crate) fn all(&self) -> &[String] {
        &self.all
    }

    pub(crate) fn shown_remark(&self) -> Option<&str> {
        self.remark.as_deref()
    }

    /// A bar for the first warning, and one for the remark.
    pub(crate) fn view<'a>(&self, is_playing: bool, env: Env<'_>) -> Option<Element<'a, ()>> {
        let mut bars = Vec::new();
        if let Some((first, rest)) = self.warnings.split_first() {
            let mut words = shortened(first);
            if !rest.is_empty() {
                words = format!("{words} {}", env.text.count("trouble-more", rest.len()));
            }
            bars.push(bar(words, is_playing, env));
        }
        if let Some(remark) = &self.remark {
            bars.push(bar(shortened(remark), is_playing, env));
        }
        if bars.is_empty() {
            return None;
        }
        let along_the_bottom = column()
            .justify(Alignment::End)
            .align_items(Alignment::Centre)
            .gap(Gap::Small)
            .padding(Gap::None, Gap::Small);
        Some(along_the_bottom.extend(bars))
    }
}

fn shortened(text: &str) -> String {
    let mut start: String = text.chars().take(MAX_CHARACTERS_SHOWN).collect();
    if start.len() < text.len() {
        start.push_str("...");
    }
    start
}

/// During play it keeps to one line, so as not to hide the board.
fn bar<'a>(words: String, is_playing: bool, env: Env<'_>) -> Element<'a, ()> {
    let colour = env.theme().warning;
    let mut line = status(words)
        .font(Font::SMALL)
        .tone(Tone::Custom(colour.ink()));
    if is_playing {
        line = line.one_line();
    }
    column()
        .padding(Gap::Medium, Gap::Small)
        .width_up_to(Length::new(31.0, 100))
        .on_colour(colour)
        .push(line)
}

fn words(notice: Notice, env: Env<'_>) -> String {
    let text = env.text;
    match notice {
        Notice::Trouble(Trouble::Unsaved(cause)) => {
            text.with("trouble-unsaved", [("cause", cause.into())])
        }
        Notice::Trouble(Trouble::NoFont(language)) => text.with(
            "trouble-letters",
            [("language", language.english_name().into())],
        ),
        Notice::Trouble(Trouble::Unplayable(cause)) | Notice::Server(cause) => cause,
        Notice::Trouble(Trouble::UnknownAddress(address)) => text.with(
            "trouble-address",
            [("address", format!("#{address:.80}").into())],
        ),
        Notice::Trouble(Trouble::Unreadable { file, cause }) => text.with(
            "trouble-unreadable",
            [("file", file.into()), ("cause", cause.into())],
        ),
        Notice::BadSetting(cause) => {
            let file = env.client.settings().host().settings_name.as_str();
            text.with(
                "trouble-settings",
                [("file", file.into()), ("cause", cause.into())],
            )
        }
        Notice::Unreadable(error) => error.to_string(),
        Notice::Denied(denial) => denial.to_string(),
        Notice::Unsupported(unsupported) => unsupported.to_string(),
        Notice::BotFailed(failure) => failure.to_string(),
        Notice::BotForfeits(failure) => {
            text.with("forfeits", [("cause", failure.to_string().into())])
        }
        Notice::ReplayMissing => text.get("replay-missing"),
        Notice::CannotContinue => text.get("cannot-continue"),
        Notice::NoMoves => text.get("no-moves"),
        Notice::MistakesFull => text.get("mistakes-full"),
        Notice::TooLargeToKeep => text.get("too-large-to-keep"),
        Notice::KeyTaken(key, action) => text.with(
            "bind-taken",
            [
                ("key", key.to_string().into()),
                ("action", env.action_name(action).into()),
            ],
        ),
        Notice::FileSaved(path) => text.with("file-saved", [("file", path.into())]),
        Notice::Copied(copied) => {
            // Not every terminal has a clipboard, so the text is shown, and printed on the way out.
            let on_one_line = copied.split_whitespace().collect::<Vec<_>>().join(" ");
            text.with("copied", [("text", on_one_line.into())])
        }
        Notice::Voided(cause) => {
            let cause = cause.unwrap_or_else(|| text.get("connection-lost"));
            text.with("voided", [("cause", cause.into())])
        }
        Notice::ConnectionLost => text.get("connection-lost"),
        Notice::ShareNeedsName => text.get("share-needs-name"),
        Notice::ShareTooLarge => text.get("share-too-large"),
    }
}
