//! The running app: gives it messages, carries out its commands, and draws it when it has changed.

use std::cell::RefCell;

use js_sys::Function;
use tilefall_app::{App, Boot, Command, Host, Kept, Language, Message, Now, Trouble, Wake};
use tilefall_draw::Surface;
use tilefall_rules::Millis;
use wasm_bindgen::JsValue;
use web_sys::Element;

use crate::canvas::Canvas;
use crate::dom::{self, document, window};
use crate::socket::Socket;
use crate::speaker::Speaker;
use crate::store::Store;
use crate::thinker::Thinker;
use crate::{address, exchange};

thread_local! {
    static PAGE: RefCell<Option<Page>> = const { RefCell::new(None) };
}

pub(crate) struct Page {
    app: App,
    store: Store,
    socket: Option<Socket>,
    pub(crate) canvas: Canvas,
    pub(crate) speaker: Speaker,
    pub(crate) thinker: Thinker,
    surface: Surface,
    live_region: Element,
    /// What the document was last told: the announcement, the language and the game in progress.
    told: (String, Option<Language>, Option<String>),
    is_stale: bool,
    /// Each callback, with its request if one is out.
    frame: (Function, Option<i32>),
    timer: (Function, Option<i32>),
}

pub(crate) fn with(act: impl FnOnce(&mut Page)) {
    PAGE.with_borrow_mut(|page| page.as_mut().map(act));
}

pub(crate) fn send(message: Message) {
    with(|page| page.send(dom::clock(), message));
}

fn now(clock: f64) -> Now {
    Now {
        steady: Millis(clock as u64),
        unix_seconds: js_sys::Date::now() as u64 / 1000,
    }
}

pub(crate) async fn open(worker: String) -> Result<(), JsValue> {
    let ((store, kept), canvas) = (Store::open().await, Canvas::find()?);
    let mut entropy = [0; 32];
    window()
        .crypto()?
        .get_random_values_with_u8_array(&mut entropy)?;
    let host = Host {
        settings_name: Kept::Settings.name().into(),
        prefers_calm: dom::matches_media("(prefers-reduced-motion: reduce)"),
        has_touch: dom::matches_media("(pointer: coarse)"),
        has_gamepads: true,
        has_dialogs: true,
        home_server: address::here().map(|here| here.site),
        has_full_screen: document().fullscreen_enabled(),
        system_language: Language::first_of(
            window()
                .navigator()
                .languages()
                .iter()
                .filter_map(|tag| tag.as_string()),
        ),
        language: address::language(),
        ..Host::default()
    };
    let (launch, surface) = (address::launch(), canvas.surface());
    let trouble = launch.as_ref().err().cloned().map(Trouble::Unplayable);
    let (app, commands) = App::new(
        Boot {
            host,
            surface,
            entropy,
            kept,
            launch: launch.unwrap_or_default(),
        },
        now(dom::clock()),
    );
    let mut page = Page {
        app,
        store,
        socket: None,
        canvas,
        speaker: Speaker::default(),
        thinker: Thinker::new(worker),
        surface,
        live_region: dom::find("[aria-live]")?,
        told: (String::new(), None, Some(String::new())),
        is_stale: true,
        frame: (dom::callback(|_| with(Page::draw)), None),
        timer: (dom::callback(|_| send(Message::Wake)), None),
    };
    page.carry_out(commands);
    PAGE.set(Some(page));
    send(trouble.map_or(Message::Wake, Message::Trouble));
    Ok(())
}

impl Page {
    /// `clock` is when it happened, which for a key may be a little before now.
    pub(crate) fn send(&mut self, clock: f64, message: Message) {
        self.update(clock, message);
        self.schedule();
    }

    fn update(&mut self, clock: f64, message: Message) {
        let commands = self.app.update(now(clock), message);
        self.carry_out(commands);
        self.is_stale |= self.app.take_redraw();
    }

    fn carry_out(&mut self, commands: Vec<Command>) {
        for command in commands {
            match command {
                Command::SaveReplay(entry, replay) => self.store.save(entry, &replay),
                Command::ListReplays => self.store.list(),
                Command::LoadReplay(name) => self.store.load(name),
                Command::EditSettings(edit) => self.store.edit_settings(edit),
                // No device means silence.
                Command::Play(sound) => self.speaker.play(sound).unwrap_or_default(),
                Command::ToggleFullScreen if document().fullscreen_element().is_some() => {
                    document().exit_fullscreen()
                }
                Command::ToggleFullScreen => drop(
                    document()
                        .document_element()
                        .map(|root| root.request_fullscreen()),
                ),
                Command::Think(thought) => self.thinker.ask(&thought).unwrap_or_default(),
                Command::Connect(url) => self.socket = Socket::open(&url),
                Command::Send(text) => self.socket.iter().for_each(|socket| socket.send(&text)),
                Command::Disconnect => self.socket = None,
                Command::Copy(text) => exchange::copy(&text),
                Command::SaveFile(name, text) => {
                    exchange::download(&name, &text).unwrap_or_default()
                }
                Command::PickFile => exchange::pick().unwrap_or_default(),
                Command::Ask(question) => exchange::ask(question),
                Command::ReadFile(_) | Command::Quit => {}
            }
        }
        let playing = self.app.game_in_progress().map(|name| self.store.key(name));
        if playing != self.told.2 {
            address::note_playing(playing.as_deref());
            self.told.2 = playing;
        }
    }

    pub(crate) fn refit(&mut self) {
        self.surface = self.canvas.surface();
        self.send(dom::clock(), Message::Resized(self.surface));
    }

    fn schedule(&mut self) {
        let (window, wake) = (window(), self.app.wake());
        if (self.is_stale || wake == Wake::NextFrame) && self.frame.1.is_none() {
            self.frame.1 = window.request_animation_frame(&self.frame.0).ok();
        }
        if let Some(timer) = self.timer.1.take() {
            window.clear_timeout_with_handle(timer);
        }
        if let Wake::At(time) = wake {
            let delay = (time.0 as f64 - dom::clock()).ceil() as i32;
            self.timer.1 = window
                .set_timeout_with_callback_and_timeout_and_arguments_0(&self.timer.0, delay)
                .ok();
        }
    }

    fn draw(&mut self) {
        self.frame.1 = None;
        if self.app.wake() == Wake::NextFrame {
            self.update(dom::clock(), Message::Wake);
        }
        if std::mem::take(&mut self.is_stale) {
            self.describe();
            // A frame that the browser refuses is made up for by the next.
            let _ = self
                .canvas
                .draw(self.surface, |renderer| self.app.view(renderer));
        }
        self.schedule();
    }

    /// Tells screen readers what is shown, and the browser which forms of Chinese characters to use.
    fn describe(&mut self) {
        let (announcement, language) = (self.app.announcement(), self.app.language());
        if self.told.1.replace(language) != Some(language) {
            let tag = if language == Language::Chinese {
                "zh-Hans"
            } else {
                language.code()
            };
            let _ = document()
                .document_element()
                .map(|root| root.set_attribute("lang", tag));
            self.canvas.forget();
        }
        if announcement != self.told.0 {
            self.live_region.set_text_content(Some(&announcement));
            self.told.0 = announcement;
        }
    }
}
