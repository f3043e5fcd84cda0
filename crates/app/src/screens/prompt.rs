//! Asks for a line of text, which may be typed or pasted.

use tilefall_draw::{Align, Rect};
use tilefall_rules::limits;

use super::{Go, Screen};
use crate::context::{Context, Device};
use crate::ui::{Button, Font, Nav, Page, Painter};
use crate::{Command, Key, KeyState, Message, Touch};

/// Takes the text, or says what is wrong with it.
type Answer = fn(&str, &mut Context) -> Result<Go, String>;

#[derive(Clone, Copy, PartialEq)]
enum Choice {
    Done,
    Paste,
    Pick,
}

pub(super) struct Prompt {
    title: &'static str,
    about: &'static str,
    text: String,
    answer: Answer,
    fault: String,
    /// Whether what is pasted or picked is the whole answer.
    takes_files: bool,
}

impl Prompt {
    pub(super) fn new(
        title: &'static str,
        about: &'static str,
        text: &str,
        answer: Answer,
    ) -> Box<Self> {
        let (text, fault) = (text.into(), String::new());
        Box::new(Self {
            title,
            about,
            text,
            answer,
            fault,
            takes_files: false,
        })
    }

    pub(super) fn for_files(mut self: Box<Self>, cx: &Context) -> Box<Self> {
        self.takes_files = true;
        self.about = if cx.host.has_dialogs {
            self.about
        } else {
            "about-open-path"
        };
        self
    }

    /// The words, the field, the buttons, and the room for a fault.
    fn layout(&self, cx: &Context) -> (Rect, Rect, Vec<Button<Choice>>, Rect) {
        let (look, mut body) = (&cx.look, Page::new(&cx.look).body);
        let about = body.take_top(look.space(3.6, 4.0));
        let field = body.take_top(look.space(1.8, 3.0));
        body.take_top(look.space(0.5, 1.0));
        let mut choices = vec![(Choice::Done, cx.keyed("Enter", "done"))];
        if cx.host.has_dialogs {
            choices.push((Choice::Paste, look.text.get("type-or-paste")));
            choices.extend(
                self.takes_files
                    .then(|| (Choice::Pick, cx.keyed("Tab", "pick-file"))),
            );
        }
        let buttons = Button::grid(choices, body.take_top(look.space(1.6, 1.0)), 3, look);
        body.take_top(look.space(0.5, 1.0));
        (about, field, buttons, body)
    }

    fn submit(&mut self, cx: &mut Context) -> Go {
        (self.answer)(&self.text, cx).unwrap_or_else(|fault| {
            self.fault = fault;
            Go::Stay
        })
    }
}

impl Screen for Prompt {
    fn update(&mut self, message: &Message, cx: &mut Context) -> Go {
        let (_, field, buttons, _) = self.layout(cx);
        let mut choice = None;
        match *message {
            Message::Typed(letter) if self.text.len() < limits::TEXT_BYTES => {
                self.text.push(letter)
            }
            Message::Pasted(ref text) => {
                self.text.clone_from(text);
                choice = (self.takes_files || cx.device == Device::Touch).then_some(Choice::Done);
            }
            Message::Key(_, KeyState::Release) | Message::Key(Key::SPACE, _) => {}
            // What was pasted goes all at once.
            Message::Key(Key::BACKSPACE, _) if self.text.len() > 200 => self.text.clear(),
            Message::Key(Key::BACKSPACE, _) => _ = self.text.pop(),
            Message::Pointer(pointer)
                if pointer.touch == Touch::Up && field.contains(pointer.at) =>
            {
                choice = Some(Choice::Paste);
            }
            _ if Page::new(&cx.look).goes_back(message) => return Go::Back,
            Message::Pointer(pointer) if pointer.touch == Touch::Up => {
                choice = buttons
                    .iter()
                    .find(|b| b.rect.contains(pointer.at))
                    .map(|b| b.choice);
            }
            _ if Nav::of(message) == Some(Nav::Select) => choice = Some(Choice::Done),
            _ if Nav::of(message) == Some(Nav::Next) && self.takes_files => {
                choice = Some(Choice::Pick);
            }
            _ => {}
        }
        match choice {
            Some(Choice::Done) => return self.submit(cx),
            Some(Choice::Paste) => cx.commands.push(Command::Ask(cx.look.text.get(self.about))),
            Some(Choice::Pick) => cx.commands.push(Command::PickFile),
            None => {}
        }
        Go::Stay
    }

    fn view(&self, cx: &Context, p: &mut Painter<'_>) {
        let (about, field, buttons, fault) = self.layout(cx);
        Page::new(p).view(&p.text.get(self.title), "", p.theme.accent, p);
        p.paragraph(
            &p.text.get(self.about),
            about,
            Font::BODY,
            p.theme.muted,
            Align::Left,
        );
        p.panel(field, p.theme.well);
        p.frame(field, p.theme.accent);
        let inside = field.inset(p.space(0.5, 1.0), 0.0);
        let room = (inside.w / p.text_width("n", Font::BODY)) as usize;
        let start = self
            .text
            .char_indices()
            .nth_back(room.saturating_sub(2))
            .map_or(0, |at| at.0);
        let shown = format!("{}_", self.text[start..].replace(char::is_control, " "));
        p.write(&shown, inside, Font::BODY, p.theme.text, Align::Left);
        for button in buttons {
            button.view(button.choice == Choice::Done, p.theme.accent, p);
        }
        p.paragraph(&self.fault, fault, Font::BODY, p.theme.bad, Align::Left);
    }

    fn announcement(&self, cx: &Context) -> String {
        if self.fault.is_empty() {
            cx.look.text.get(self.about)
        } else {
            self.fault.clone()
        }
    }

    fn takes_text(&self) -> bool {
        true
    }
}
