//! Warnings and remarks along the bottom of the screen. They never stop play.

use tilefall_client::{BackupError, ImportReport, MergeReport, Notice, Trouble};
use tilefall_locale::Text;
use tilefall_rules::Millis;
use tilefall_ui::{Alignment, Element, Font, Gap, Length, Tone, column, status};

use crate::env::Env;

/// A key that was already on its way must not dismiss a warning unread.
const READING_TIME: Millis = Millis(4000);
const MAX_KEPT: usize = 100;
const MAX_WARNINGS_SHOWN: usize = 2;
/// A longer notice, such as one with a link in it, is shown in part.
const MAX_CHARACTERS_SHOWN: usize = 300;

#[derive(Default)]
pub(crate) struct Notices {
    /// Every warning that there has been, each once.
    all: Vec<String>,
    /// The warnings that have not been dismissed.
    warnings: Vec<String>,
    /// The warnings that something is unsaved, which are withdrawn once it is saved.
    about_saving: Vec<String>,
    /// The last warning that a server's game or room is lost. The next takes its place.
    about_server: Option<String>,
    /// When the last warning came.
    warned_at: Millis,
    /// The answer to what the player has just done. It goes at the next key.
    remark: Option<String>,
}

impl Notices {
    /// A fault that recurs, such as a full disk, is told once.
    pub(crate) fn warn(&mut self, text: String, now: Millis) {
        if self.all.len() < MAX_KEPT {
            self.warn_without_limit(text, now);
        }
    }

    fn warn_without_limit(&mut self, text: String, now: Millis) {
        if !self.all.contains(&text) {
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
        match notice {
            Notice::Trouble(
                Trouble::Unsaved(_)
                | Trouble::StorageStuck
                | Trouble::Rescued(_)
                | Trouble::Lost(_),
            ) => {
                self.warn_about_saving(words(notice, env), env.now());
            }
            Notice::ResultUnsaved(_) => {
                let text = words(notice, env);
                self.withdraw(&text);
                self.warn_about_saving(text, env.now());
            }
            Notice::SavedAtLast => {
                for text in std::mem::take(&mut self.about_saving) {
                    self.withdraw(&text);
                }
                self.remark(words(notice, env));
            }
            // What a restore has left out must not go at the next key.
            Notice::Restored(ref report) if !report.is_whole() => {
                self.warn(words(notice, env), env.now());
            }
            Notice::Imported(ref report) if !report.refused.is_empty() => {
                self.warn(words(notice, env), env.now());
            }
            // It is a warning, so that the next of several files does not take its place.
            Notice::NotImported(_) | Notice::Trouble(Trouble::Unreadable { .. }) => {
                let text = words(notice, env);
                self.withdraw(&text);
                self.warn(text, env.now());
            }
            // These come while keys are being pressed, and may come again.
            Notice::Voided(_)
            | Notice::BrokenOff(_)
            | Notice::OutOfRoom(_)
            | Notice::EndedUnseen => {
                let text = words(notice, env);
                if let Some(earlier) = self.about_server.replace(text.clone()) {
                    self.withdraw(&earlier);
                }
                self.warn_without_limit(text, env.now());
            }
            Notice::Trouble(_) | Notice::BadSetting(_) => self.warn(words(notice, env), env.now()),
            _ => self.remark(words(notice, env)),
        }
    }

    fn warn_about_saving(&mut self, text: String, now: Millis) {
        if !self.about_saving.contains(&text) {
            self.about_saving.push(text.clone());
        }
        self.warn_without_limit(text, now);
    }

    /// Takes a warning back, so that it can be given anew.
    fn withdraw(&mut self, text: &str) {
        self.all.retain(|warning| warning != text);
        self.warnings.retain(|warning| warning != text);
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

    /// A bar for each of the first warnings, and one for the remark.
    pub(crate) fn view<'a>(&self, is_playing: bool, env: Env<'_>) -> Option<Element<'a, ()>> {
        let room = if is_playing { 1 } else { MAX_WARNINGS_SHOWN };
        let first_warnings = self.warnings.iter().take(room);
        let mut lines: Vec<String> = first_warnings.map(|text| shortened(text)).collect();
        let unshown = self.warnings.len() - lines.len();
        if unshown > 0
            && let Some(last) = lines.last_mut()
        {
            *last = format!("{last} {}", env.text.count("trouble-more", unshown));
        }
        lines.extend(self.remark.as_deref().map(shortened));
        if lines.is_empty() {
            return None;
        }
        let bars = lines.into_iter().map(|words| bar(words, is_playing, env));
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

fn restored(report: &MergeReport, text: &Text) -> String {
    let counts = [
        ("added", report.added.into()),
        ("present", report.present.into()),
    ];
    let mut sentences = vec![text.with("restored", counts)];
    if !report.files.is_empty() {
        let files = report.files.join(", ");
        sentences.push(text.with("restored-files", [("files", files.into())]));
    }
    if !report.other_accounts.is_empty() {
        let servers = report.other_accounts.join(", ");
        sentences.push(text.with("restored-other-account", [("servers", servers.into())]));
    }
    if !report.damaged.is_empty() {
        let names = report.damaged.join(", ");
        sentences.push(text.with("restored-damaged", [("names", names.into())]));
    }
    sentences.join(" ")
}

fn imported(report: &ImportReport, text: &Text) -> String {
    let counts = [
        ("added", report.added.into()),
        ("present", report.present.into()),
    ];
    let mut sentences = vec![text.with("import-done", counts)];
    if let Some(first) = report.refused.first() {
        let details = [
            ("n", report.refused.len().into()),
            ("round", first.name.round.into()),
            ("cause", first.error.to_string().into()),
        ];
        sentences.push(text.with("import-refused", details));
    }
    sentences.join(" ")
}

fn words(notice: Notice, env: Env<'_>) -> String {
    let text = env.text;
    match notice {
        Notice::Trouble(Trouble::Unsaved(cause)) | Notice::ResultUnsaved(cause) => {
            text.with("trouble-unsaved", [("cause", cause.into())])
        }
        Notice::Trouble(Trouble::StorageUnreadable(cause)) => {
            text.with("trouble-storage-unreadable", [("cause", cause.into())])
        }
        Notice::Trouble(Trouble::StorageStuck) => text.get("trouble-storage-stuck"),
        Notice::Trouble(Trouble::LockHeld(file)) => {
            text.with("trouble-lock-held", [("file", file.into())])
        }
        Notice::Trouble(Trouble::Rescued(file)) => {
            text.with("trouble-rescued", [("file", file.into())])
        }
        Notice::Trouble(Trouble::Lost(cause)) => {
            text.with("trouble-lost", [("cause", cause.into())])
        }
        Notice::SavedAtLast => text.get("saved-at-last"),
        Notice::Backup(BackupError::NotABackup) => text.get("not-a-backup"),
        Notice::Backup(error) => text.with("bad-backup", [("cause", error.to_string().into())]),
        Notice::Restored(report) => restored(&report, text),
        Notice::Imported(report) => imported(&report, text),
        Notice::Trouble(Trouble::NoFont(language)) => text.with(
            "trouble-letters",
            [("language", language.english_name().into())],
        ),
        Notice::Trouble(Trouble::Unplayable(cause)) => cause,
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
        Notice::NotImported(error) => error.to_string(),
        Notice::SkinOpened => text.get("skin-opened"),
        Notice::ClearSheet => text.get("clear-sheet"),
        Notice::NoSheet(error) => {
            let size = format!("{}x{}", error.width, error.height);
            text.with("no-sheet", [("size", size.into())])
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
        Notice::Hint(purpose) => env.commentator().purpose(purpose),
        Notice::GoalLost => text.get("fault-goal-lost"),
        Notice::NoWayFound => text.get("no-way-found"),
        Notice::BagCannotBuild => text.get("fault-impossible"),
        Notice::NothingToStudy => text.get("nothing-to-study"),
        Notice::NoPuzzleDue => text.get("no-puzzle-due"),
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
            // Not every terminal has a clipboard, so the text is shown too.
            let on_one_line = copied.split_whitespace().collect::<Vec<_>>().join(" ");
            text.with("copied", [("text", on_one_line.into())])
        }
        Notice::Server(fault) => env.refusal(&fault),
        Notice::Voided(fault) => text.with("voided", [("cause", env.cause(&fault).into())]),
        Notice::BrokenOff(fault) => text.with("broken-off", [("cause", env.cause(&fault).into())]),
        Notice::OutOfRoom(fault) => text.with("out-of-room", [("cause", env.cause(&fault).into())]),
        Notice::EndedUnseen => text.get("ended-unseen"),
        Notice::Challenged(name) => text.with("challenged", [("name", name.into())]),
        Notice::Sharing => text.get("sharing"),
        Notice::ShareNeedsName => text.get("share-needs-name"),
        Notice::ShareTooLarge => text.get("share-too-large"),
    }
}
