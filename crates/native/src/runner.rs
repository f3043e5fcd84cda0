//! What every native host does for the app: tell the time, and carry out its commands.

use std::rc::Rc;
use std::sync::mpsc::Receiver;
use std::time::{Duration, Instant, SystemTime, UNIX_EPOCH};

use tilefall_app::{
    App, Boot, Command, Host, HostEvent, Language, Launch, Message, Now, UserFile, UserFiles, Wake,
};
use tilefall_draw::{Measure, Surface};
use tilefall_rules::Millis;

use crate::bots::{Bot, BotThreads};
use crate::error::HostError;
use crate::events::EventSender;
use crate::socket::Socket;
use crate::speaker::Speaker;
use crate::storage::{Home, Storage};

/// What the command line asks of a host.
#[derive(Debug, Default)]
pub struct Options {
    /// The first screen.
    pub launch: Launch,
    /// A language to use whatever the settings say.
    pub language: Option<Language>,
    /// The bot that a match may have as its outside player.
    pub outside: Option<Bot>,
}

/// A command that the terminal and the window each carry out in their own way.
pub(crate) enum DisplayCommand {
    Copy(String),
    ToggleFullScreen,
}

/// The app, and the threads that work for it.
pub(crate) struct Runner {
    pub(crate) app: App,
    started: Instant,
    events: EventSender,
    pending_events: Receiver<HostEvent>,
    /// The storage is dropped, which waits for its writes, when the app quits.
    storage: Option<Storage>,
    socket: Option<Socket>,
    speaker: Speaker,
    bots: BotThreads,
    display_commands: Vec<DisplayCommand>,
}

impl Runner {
    /// `wake` must make the host call [`Runner::deliver_events`] soon.
    pub(crate) fn start(
        options: Options,
        host: Host,
        surface: Surface,
        measure: Rc<dyn Measure>,
        wake: impl Fn() + Send + Sync + 'static,
    ) -> Result<Self, HostError> {
        let (events, pending_events) = EventSender::new(wake);
        let home = Home::find();
        let started = Instant::now();
        let mut files = UserFiles::default();
        for file in UserFile::ALL {
            match home.read_user_file(file) {
                Ok(text) => files.set(file, text),
                Err(error) => events.send(HostEvent::Trouble(error.into())),
            }
        }
        let mut entropy = [0; 32];
        getrandom::fill(&mut entropy).map_err(HostError::NoRandomness)?;
        let host = Host {
            settings_name: home.user_file(UserFile::Settings).display().to_string(),
            can_quit: true,
            language: options.language,
            system_language: system_language(),
            ..host
        };
        let boot = Boot {
            host,
            surface,
            entropy,
            measure,
            files,
            launch: options.launch,
        };
        let mut runner = Self {
            app: App::new(boot, now(started)),
            started,
            storage: Some(Storage::open(home, events.clone())),
            socket: None,
            speaker: Speaker::default(),
            bots: BotThreads::new(options.outside, events.clone()),
            display_commands: Vec::new(),
            events,
            pending_events,
        };
        runner.carry_out_commands();
        Ok(runner)
    }

    pub(crate) fn send(&mut self, message: impl Into<Message>) {
        self.app.update(now(self.started), message.into());
        self.carry_out_commands();
    }

    fn carry_out_commands(&mut self) {
        for command in self.app.take_commands() {
            self.carry_out(command);
        }
    }

    fn carry_out(&mut self, command: Command) {
        match command {
            Command::Quit => {
                self.storage = None;
                if let Some(socket) = self.socket.take() {
                    socket.finish();
                }
            }
            Command::Connect(url) => self.socket = Some(Socket::open(url, self.events.clone())),
            Command::Send(text) => {
                if let Some(socket) = &self.socket {
                    socket.send(text);
                }
            }
            Command::Disconnect => self.socket = None,
            Command::Play(sound) => self.speaker.play(sound),
            Command::AskBot(request) => self.bots.ask(request),
            Command::CancelBot(id) => self.bots.cancel(id),
            Command::Copy(text) => self.display_commands.push(DisplayCommand::Copy(text)),
            Command::ToggleFullScreen => {
                self.display_commands.push(DisplayCommand::ToggleFullScreen);
            }
            // A native host is never reloaded, and has told the app that it has no file picker.
            Command::StashReplay(..) | Command::PickFile => {}
            Command::SaveReplay(..)
            | Command::LoadReplay(..)
            | Command::DeleteReplays(_)
            | Command::RestoreReplays(_)
            | Command::Refresh(_)
            | Command::EditFile(_)
            | Command::ReadFile(_)
            | Command::SaveFile { .. } => {
                if let Some(storage) = &self.storage {
                    storage.submit(command);
                }
            }
        }
    }

    pub(crate) fn take_display_commands(&mut self) -> Vec<DisplayCommand> {
        std::mem::take(&mut self.display_commands)
    }

    /// Hands the app whatever the background threads have sent.
    pub(crate) fn deliver_events(&mut self) {
        while let Ok(event) = self.pending_events.try_recv() {
            self.send(event);
        }
    }

    /// Once this is true, everything has been saved.
    pub(crate) fn has_quit(&self) -> bool {
        self.storage.is_none()
    }

    /// When the app wants waking, given when the host could show its next frame.
    pub(crate) fn wake_at(&self, next_frame: Instant) -> Option<Instant> {
        match self.app.wake() {
            Wake::NextFrame => Some(next_frame),
            Wake::At(time) => Some(self.started + Duration::from_millis(time.0)),
            Wake::Never => None,
        }
    }

    /// Saves, and returns the warnings that the player may not have had time to read.
    pub(crate) fn finish(mut self) -> Vec<String> {
        self.send(Message::Closing);
        self.deliver_events();
        let printable = |text: &String| text.replace(char::is_control, "?");
        self.app.warnings().iter().map(printable).collect()
    }
}

/// The first of the system's languages that the game speaks.
pub fn system_language() -> Language {
    Language::first_of(sys_locale::get_locales())
}

fn now(started: Instant) -> Now {
    // A clock that is set before 1970 only gives games a wrong date.
    let unix_seconds = SystemTime::now()
        .duration_since(UNIX_EPOCH)
        .map_or(0, |elapsed| elapsed.as_secs());
    Now {
        steady: Millis(started.elapsed().as_millis() as u64),
        unix_seconds,
    }
}
