//! The stack of screens, and the messages that concern them all.

mod online;

use std::mem::take;

use tilefall_draw::{Renderer, Scene};
use tilefall_referee::{Reply, Request};
use tilefall_rules::Assist;

use crate::context::{Context, Device, Route};
use crate::library::can_continue;
use crate::screens::{
    Dealing, Go, Loading, Menu, Online, Purpose, Screen, Viewer, share, too_small,
};
use crate::ui::Painter;
use crate::{Boot, Command, Entry, KeyState, Language, Launch, Message, Now, Touch, Trouble, Wake};

pub(crate) struct Model {
    cx: Context,
    /// The menu is at the bottom, and never leaves.
    menu: Menu,
    above: Vec<Box<dyn Screen>>,

    /// The name of the saved game that is on the screen, while it is unfinished.
    in_progress: Option<String>,
}

impl Model {
    pub(crate) fn new(boot: Boot, now: Now) -> Self {
        let mut cx = Context::new(&boot, now);
        let above: Vec<Box<dyn Screen>> = match boot.launch {
            Launch::Menu => Vec::new(),
            Launch::Continue(name) => vec![Loading::new(name, Purpose::Continue, &mut cx)],
            Launch::Watch(replay) => {
                let viewer = Viewer::open(*replay, &mut cx);
                cx.or_tell(viewer).into_iter().collect()
            }
            Launch::Match(orders, players) => vec![Dealing::versus(*orders, players, &mut cx)],
            Launch::Visit(visit) => vec![Online::open(Some(visit), &mut cx)],
            Launch::Play(order) => vec![Dealing::start(*order, &mut cx)],
        };
        Self {
            cx,
            menu: Menu::default(),
            above,
            in_progress: None,
        }
    }

    fn top(&self) -> &dyn Screen {
        self.above.last().map_or(&self.menu, |screen| &**screen)
    }

    fn with_top(&mut self, act: impl FnOnce(&mut dyn Screen, &mut Context) -> Go) {
        let top = self
            .above
            .last_mut()
            .map_or(&mut self.menu as &mut dyn Screen, |top| &mut **top);
        match act(top, &mut self.cx) {
            Go::Stay => {}
            Go::Push(screen) => self.above.push(screen),
            Go::Replace(screen) => drop(
                self.above
                    .splice(self.above.len().saturating_sub(1).., [screen]),
            ),
            Go::Back => {
                self.above.pop();
                // What is uncovered may have to catch up.
                self.tell_top(&Message::Wake);
            }
            Go::Home => (self.above, self.in_progress) = Default::default(),
        }
    }

    fn tell_top(&mut self, message: &Message) {
        self.with_top(|screen, cx| screen.update(message, cx));
    }

    fn is_cramped(&self) -> bool {
        !too_small::fits(self.top().needs(), &self.cx.look.scene)
    }

    pub(crate) fn update(&mut self, now: Now, message: Message) {
        let cx = &mut self.cx;
        (cx.look.now, cx.unix_seconds) = (now.steady.max(cx.look.now), now.unix_seconds);
        cx.redraw |= !matches!(&message, Message::Pointer(pointer) if pointer.touch == Touch::Move);
        match &message {
            Message::Key(key, state @ (KeyState::Press | KeyState::Tap)) => {
                let keys = if *state == KeyState::Tap {
                    Device::Taps
                } else {
                    Device::Keys
                };
                cx.device = if key.is_pad() { Device::Pad } else { keys };
                cx.notices.dismiss(cx.look.now);
            }
            Message::Pointer(pointer) if pointer.touch == Touch::Down => {
                cx.notices.dismiss(cx.look.now);
            }
            Message::FileSaved(path) => {
                cx.tell(cx.look.text.with("file-saved", [("file", path.into())]))
            }
            Message::Resized(surface) => cx.look.scene = Scene::new(*surface),
            Message::Trouble(trouble) => {
                if let Trouble::Unwritable(language) = trouble {
                    cx.give_up_language(*language);
                }
                cx.warn(describe(trouble, cx));
            }
            _ => {}
        }
        let is_finger = matches!(&message, Message::Pointer(pointer) if pointer.finger.is_some());
        match message {
            Message::Library(entries) => self.cx.library.merge(entries),
            Message::Wire(wire) => {
                // The game comes up to the present first, so that an attack is stamped with it.
                self.tell_top(&Message::Wake);
                self.cx
                    .net
                    .hear(wire, self.cx.look.now)
                    .into_iter()
                    .for_each(|news| self.hear_server(news));
                self.tell_top(&Message::Wake);
            }
            Message::Pasted(text) if !self.top().takes_text() => self.open(&text),
            Message::Key(..) | Message::Pointer(_) | Message::Scroll(_) if self.is_cramped() => {}
            _ => self.tell_top(&message),
        }
        self.cx
            .net
            .tick(self.cx.look.now)
            .into_iter()
            .for_each(|news| self.hear_server(news));
        // Only now, as the buttons that this brings must not move what the finger was aimed at.
        if is_finger {
            self.cx.device = Device::Touch;
        }
        self.pause_if_cramped();
    }

    /// A game that is being played is saved first, as the referee runs only one.
    fn open(&mut self, text: &str) {
        if self.cx.net.room.is_some() || (self.cx.route != Route::Here && self.top().is_busy()) {
            return;
        }

        self.tell_top(&Message::FocusLost);
        let screen = share::open(text, &mut self.cx);
        if let Some(screen) = self.cx.or_tell(screen).flatten() {
            (self.above, self.in_progress) = (vec![screen], None);
        }
    }

    fn pause_if_cramped(&mut self) {
        if self.is_cramped() {
            self.tell_top(&Message::FocusLost);
        }
    }

    pub(crate) fn hear(&mut self, reply: Reply) {
        self.cx.redraw = true;
        self.with_top(|screen, cx| screen.hear(&reply, cx));
        if let Reply::Record(replay, progress) = reply {
            let had_input =
                !replay.inputs().is_empty() || replay.assists().any(|a| a == Assist::Undo);
            self.in_progress = replay
                .id()
                .filter(|_| had_input && !progress.is_over() && can_continue(&replay))
                .map(Into::into);
            if let Some(name) = replay.id().filter(|_| had_input) {
                let entry = Entry::new(name, &replay, progress, self.cx.unix_seconds * 1000);
                let entry = self.cx.library.put(entry);
                self.cx.commands.push(Command::SaveReplay(entry, replay));
            }
        }
        self.pause_if_cramped();
    }

    pub(crate) fn view(&self, renderer: &mut dyn Renderer) {
        let painter = &mut Painter::begin(renderer, &self.cx.look);
        if self.is_cramped() {
            return too_small::view(self.top().needs(), painter);
        }
        self.top().view(&self.cx, painter);
        self.cx
            .notices
            .view(if self.top().is_busy() { 1 } else { 4 }, painter);
    }

    pub(crate) fn wake(&self) -> Wake {
        self.top().wake(&self.cx).min(self.cx.net.wake())
    }

    pub(crate) fn announcement(&self) -> String {
        let warning = self
            .cx
            .notices
            .current()
            .map(|warning| format!(". {warning}"));
        self.top().announcement(&self.cx) + &warning.unwrap_or_default()
    }

    pub(crate) fn language(&self) -> Language {
        self.cx.look.text.language
    }

    pub(crate) fn in_progress(&self) -> Option<&str> {
        self.in_progress.as_deref()
    }

    pub(crate) fn warnings(&self) -> &[String] {
        self.cx.notices.all()
    }

    pub(crate) fn take_requests(&mut self) -> Vec<Request> {
        take(&mut self.cx.requests)
    }

    pub(crate) fn take_commands(&mut self) -> Vec<Command> {
        self.cx
            .net
            .take_commands()
            .into_iter()
            .chain(take(&mut self.cx.commands))
            .collect()
    }

    pub(crate) fn take_redraw(&mut self) -> bool {
        take(&mut self.cx.redraw)
    }
}

fn describe(trouble: &Trouble, cx: &Context) -> String {
    let text = &cx.look.text;
    match trouble {
        Trouble::Unsaved(cause) => text.with("trouble-unsaved", [("cause", cause.into())]),
        Trouble::Unwritable(language) => text.with(
            "trouble-letters",
            [("language", format!("{language:?}").into())],
        ),
        Trouble::Unplayable(cause) => cause.clone(),
        Trouble::Unreadable { file, cause } => text.with(
            "trouble-unreadable",
            [("file", file.into()), ("cause", cause.into())],
        ),
    }
}
