//! What every screen shares, and where it leaves its requests and commands.

use std::collections::BTreeMap;

use tilefall_bots::Question;
use tilefall_draw::Scene;
use tilefall_referee::Request;
use tilefall_referee::online::ToServer;
use tilefall_rules::{Event, GameKind, Millis, Position};

use crate::library::Library;
use crate::net::Net;
use crate::notices::Notices;
use crate::puzzles::Puzzles;
use crate::settings::{Action, Settings, SettingsEdit};
use crate::sound::{Cue, Sound};
use crate::text::Text;
use crate::theme::Theme;
use crate::ui::Look;
use crate::{Boot, Command, Host, KeyState, Language, Message, Now, Thought};

/// What the player last used, which decides the hints and the on-screen buttons.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Device {
    Keys,
    /// Keys whose releases are not reported.
    Taps,
    Touch,
    Pad,
}

/// Which referee the game in progress is played at.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Route {
    Here,
    Server,
    /// The server judges it, and the referee here keeps a replay.
    Both,
}

pub(crate) struct Context {
    pub(crate) host: Host,
    pub(crate) look: Look,
    pub(crate) settings: Settings,
    pub(crate) library: Library,
    pub(crate) notices: Notices,
    pub(crate) net: Net,
    pub(crate) puzzles: Puzzles,
    pub(crate) route: Route,
    pub(crate) device: Device,
    pub(crate) unix_seconds: u64,
    /// The position that was last in the editor, for each game.
    pub(crate) drafts: BTreeMap<GameKind, Position>,
    /// Languages whose letters the host has turned out not to have.
    unwritable: Vec<Language>,
    /// Set by any message but a mere move of the pointer, and by a move that changes something.
    pub(crate) redraw: bool,
    /// The last that was given to a question.
    ticket: u64,
    pub(crate) requests: Vec<Request>,
    pub(crate) commands: Vec<Command>,
}

impl Context {
    pub(crate) fn new(boot: &Boot, now: Now) -> Self {
        let [settings, accounts, mistakes] = &boot.kept;
        let ((settings, problems), host) = (Settings::read(settings), boot.host.clone());
        let language = host
            .language
            .or(settings.language)
            .unwrap_or(host.system_language);
        let mut cx = Self {
            look: Look {
                now: now.steady,
                ..Look::new(Scene::new(boot.surface), language)
            },
            device: if host.has_touch {
                Device::Touch
            } else {
                Device::Keys
            },
            puzzles: Puzzles::read(mistakes),
            net: Net::new(accounts, host.home_server.as_deref()),
            route: Route::Here,
            host,
            settings,
            library: Library::default(),
            notices: Notices::default(),
            unwritable: Vec::new(),
            unix_seconds: now.unix_seconds,
            drafts: BTreeMap::new(),
            redraw: true,
            ticket: 0,
            requests: Vec::new(),
            commands: vec![Command::ListReplays],
        };
        cx.follow_settings();
        for problem in problems {
            let args = [
                ("file", cx.host.settings_name.as_str().into()),
                ("cause", problem.into()),
            ];
            cx.warn(cx.look.text.with("trouble-settings", args));
        }
        cx
    }

    /// Brings the look into line with the settings.
    fn follow_settings(&mut self) {
        let language =
            Some(self.wanted_language()).filter(|wanted| !self.unwritable.contains(wanted));
        if language.unwrap_or_default() != self.look.text.language {
            self.look.text = Text::new(language.unwrap_or_default()).into();
        }
        self.look.theme = Theme::ALL[self.settings.theme].1;
        self.look.marks = self.settings.marks.unwrap_or(self.host.colourless);
        self.look.calm = self
            .settings
            .reduced_motion
            .unwrap_or(self.host.prefers_calm);
    }

    /// Changes a setting here, and has the host change it in the file.
    pub(crate) fn change(&mut self, edit: SettingsEdit) {
        self.settings.apply(&edit);
        self.follow_settings();
        self.commands.push(Command::EditSettings(edit));
    }

    pub(crate) fn wanted_language(&self) -> Language {
        self.host
            .language
            .or(self.settings.language)
            .unwrap_or(self.host.system_language)
    }

    /// In its own letters, if the host has them.
    pub(crate) fn language_name(&self) -> String {
        let wanted = self.wanted_language();
        if self.unwritable.contains(&wanted) {
            format!("{wanted:?}")
        } else {
            self.look.text.get("language")
        }
    }

    pub(crate) fn give_up_language(&mut self, language: Language) {
        self.unwritable.push(language);
        self.follow_settings();
    }

    /// The action of a key that has just gone down.
    pub(crate) fn action(&self, message: &Message) -> Option<Action> {
        match *message {
            Message::Key(key, KeyState::Press | KeyState::Tap) => self.settings.keys.action(key),
            _ => None,
        }
    }

    /// A line about the keys, unless the player has none.
    pub(crate) fn hint(&self, id: &str) -> String {
        if matches!(self.device, Device::Keys | Device::Taps) {
            self.look.text.get(id)
        } else {
            String::new()
        }
    }

    /// A button's words, with its key in front for a player who has keys.
    pub(crate) fn keyed(&self, key: &str, id: &str) -> String {
        let shows_key =
            matches!(self.device, Device::Keys | Device::Taps) && !self.look.scene.is_portrait();
        if shows_key {
            format!("{key}: {}", self.look.text.get(id))
        } else {
            self.look.text.get(id)
        }
    }

    pub(crate) fn is_audible(&self) -> bool {
        if self.host.quiet {
            self.settings.terminal_sound
        } else {
            self.settings.sound
        }
    }

    pub(crate) fn sound(&mut self, cue: Cue) {
        let sound = Sound {
            cue,
            volume: self.settings.volume,
        };
        let is_due = |command: &Command| matches!(command, Command::Play(due) if *due == sound);
        if self.is_audible() && sound.volume > 0 && !self.commands.iter().any(is_due) {
            self.commands.push(Command::Play(sound));
        }
    }

    pub(crate) fn sound_events(&mut self, events: &[(Millis, Event)]) {
        events
            .iter()
            .filter_map(|(_, event)| Cue::of(event))
            .for_each(|cue| self.sound(cue));
    }

    /// Returns the ticket that the answer will have.
    pub(crate) fn think(&mut self, question: Question, is_outside: bool) -> u64 {
        self.ticket += 1;
        self.commands.push(Command::Think(Thought {
            ticket: self.ticket,
            is_outside,
            question: question.into(),
        }));
        self.ticket
    }

    pub(crate) fn send(&mut self, request: Request) {
        if self.route != Route::Here {
            // The server's clock never stops, so to it a pause or a save only tells the time.
            let remote = match request {
                Request::Pause(at) | Request::Save(at) => Request::Tick(at),
                _ => request.clone(),
            };
            self.net.send(ToServer::Game(remote));
        }
        self.requests
            .extend((self.route != Route::Server).then_some(request));
    }

    /// An answer to something that the player has just done.
    pub(crate) fn tell(&mut self, text: String) {
        self.notices.tell(text);
    }

    pub(crate) fn or_tell<T>(&mut self, result: Result<T, impl ToString>) -> Option<T> {
        result.map_err(|error| self.tell(error.to_string())).ok()
    }

    pub(crate) fn warn(&mut self, text: String) {
        self.notices.warn(text, self.look.now);
    }
}
