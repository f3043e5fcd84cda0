//! What every native host does for the app: tell the time, and carry out its commands.

use std::cell::LazyCell;
use std::io;
use std::sync::Arc;
use std::sync::mpsc::{Receiver, Sender, channel};
use std::time::{Duration, Instant, SystemTime, UNIX_EPOCH};

use tilefall_app::{App, Boot, Command, Host, Kept, Language, Launch, Message, Now, Thought, Wake};
use tilefall_draw::Surface;
use tilefall_rules::{Millis, limits};

use crate::bots::{self, Bot};
use crate::socket::Socket;
use crate::speaker::Speaker;
use crate::storage::{Home, Store, read_text};

/// Sends the app a message from any thread, and wakes the host to deliver it.
pub(crate) type Post = Arc<dyn Fn(Message) + Send + Sync>;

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

pub(crate) struct Runner {
    pub(crate) app: App,
    started: Instant,
    mail: Receiver<Message>,
    /// Gone once the app has quit.
    store: Option<Store>,
    speaker: Speaker,
    socket: Option<Socket>,
    post: Post,
    /// Its thread starts at the first question.
    thinker: LazyCell<Sender<Thought>, Box<dyn FnOnce() -> Sender<Thought>>>,
    /// Commands that each host carries out in its own way.
    for_host: Vec<Command>,
}

impl Runner {
    /// `wake` must make the host call [`Runner::deliver_mail`] soon.
    pub(crate) fn start(
        options: Options,
        host: Host,
        surface: Surface,
        wake: impl Fn() + Send + Sync + 'static,
    ) -> io::Result<Self> {
        let (sender, mail) = channel();
        let post: Post = Arc::new(move |message| {
            if sender.send(message).is_ok() {
                wake();
            }
        });
        let (home, started) = (Home::find(), Instant::now());
        let kept = Kept::ALL.map(|file| {
            let path = home.kept(file);
            let text = path
                .exists()
                .then(|| read_text(&path, limits::TEXT_BYTES))
                .transpose();
            text.map_err(|error| post(Message::Trouble(error.into())))
                .ok()
                .flatten()
                .unwrap_or_default()
        });
        let mut entropy = [0; 32];
        getrandom::fill(&mut entropy)
            .map_err(|error| io::Error::other(format!("no randomness: {error}")))?;
        let settings_name = home.kept(Kept::Settings).display().to_string();
        let host = Host {
            settings_name,
            can_quit: true,
            language: options.language,
            system_language: system_language(),
            ..host
        };

        let boot = Boot {
            host,
            surface,
            entropy,
            kept,
            launch: options.launch,
        };
        let (app, commands) = App::new(boot, now(started));
        let (speaker, for_host) = Default::default();
        let for_thinker = post.clone();
        let thinker =
            LazyCell::new(Box::new(|| bots::thinker(options.outside, for_thinker)) as Box<_>);
        let mut runner = Self {
            app,
            store: Some(Store::open(home, post.clone())),
            socket: None,
            post,
            started,
            mail,
            speaker,
            thinker,
            for_host,
        };
        runner.carry_out(commands);
        Ok(runner)
    }

    pub(crate) fn send(&mut self, message: Message) {
        let commands = self.app.update(now(self.started), message);
        self.carry_out(commands);
    }

    fn carry_out(&mut self, commands: Vec<Command>) {
        for command in commands {
            match (command, &self.store) {
                (Command::Quit, _) => {
                    self.store = None;
                    self.socket.take().into_iter().for_each(Socket::finish);
                }
                (Command::Connect(url), _) => {
                    self.socket = Some(Socket::open(url, self.post.clone()))
                }
                (Command::Send(text), _) => self
                    .socket
                    .iter()
                    .for_each(|socket| socket.send(text.clone())),
                (Command::Disconnect, _) => self.socket = None,
                (Command::Play(sound), _) => self.speaker.play(sound),
                (Command::Think(thought), _) => drop(self.thinker.send(thought)),
                (command @ (Command::ToggleFullScreen | Command::Copy(_)), _) => {
                    self.for_host.push(command)
                }
                (job, Some(store)) => store.give(job),
                (_, None) => {}
            }
        }
    }

    pub(crate) fn take_for_host(&mut self) -> Vec<Command> {
        std::mem::take(&mut self.for_host)
    }

    pub(crate) fn deliver_mail(&mut self) {
        while let Ok(message) = self.mail.try_recv() {
            self.send(message);
        }
    }

    /// By now everything has been saved.
    pub(crate) fn has_quit(&self) -> bool {
        self.store.is_none()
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
        self.deliver_mail();
        self.app
            .warnings()
            .iter()
            .map(|text| text.replace(char::is_control, "?"))
            .collect()
    }
}

/// The first of the system's languages that the game speaks.
pub fn system_language() -> Language {
    Language::first_of(sys_locale::get_locales())
}

fn now(started: Instant) -> Now {
    let unix_seconds = SystemTime::now()
        .duration_since(UNIX_EPOCH)
        .unwrap_or_default()
        .as_secs();
    Now {
        steady: Millis(started.elapsed().as_millis() as u64),
        unix_seconds,
    }
}
