//! The model, joined to the referee that runs beside it.

use std::collections::VecDeque;

use tilefall_draw::Renderer;
use tilefall_referee::Referee;

use crate::model::Model;
use crate::{Boot, Command, Language, Message, Now, Wake};

/// The whole program, short of its host.
pub struct App {
    model: Model,
    referee: Referee,
}

impl App {
    /// The app and its first commands.
    pub fn new(boot: Boot, now: Now) -> (Self, Vec<Command>) {
        let mut app = Self {
            referee: Referee::new(boot.entropy),
            model: Model::new(boot, now),
        };
        let commands = app.exchange(now);
        (app, commands)
    }

    /// Takes a message, and returns what the host should do.
    #[must_use]
    pub fn update(&mut self, now: Now, message: Message) -> Vec<Command> {
        let closing = matches!(message, Message::Closing);
        self.model.update(now, message);
        let mut commands = self.exchange(now);
        commands.extend(closing.then_some(Command::Quit));
        commands
    }

    /// Carries messages between the model and the referee until neither has more to say.
    fn exchange(&mut self, now: Now) -> Vec<Command> {
        let mut requests = VecDeque::from(self.model.take_requests());
        while let Some(request) = requests.pop_front() {
            for reply in self.referee.handle(request, now.unix_seconds) {
                self.model.hear(reply);
            }
            requests.extend(self.model.take_requests());
        }
        self.model.take_commands()
    }

    /// Whether the picture may have changed since this was last asked.
    pub fn take_redraw(&mut self) -> bool {
        self.model.take_redraw()
    }

    /// Draws a whole frame.
    pub fn view(&self, renderer: &mut dyn Renderer) {
        self.model.view(renderer);
    }

    /// When to send the next [`Message::Wake`].
    pub fn wake(&self) -> Wake {
        self.model.wake()
    }

    /// What a screen reader should say now: the focused item, or the result.
    pub fn announcement(&self) -> String {
        self.model.announcement()
    }

    /// The language that the view is in.
    pub fn language(&self) -> Language {
        self.model.language()
    }

    /// The name of the saved, unfinished game on the screen, for [`Launch::Continue`](crate::Launch).
    pub fn game_in_progress(&self) -> Option<&str> {
        self.model.in_progress()
    }

    /// Every warning so far, for a host that can repeat them after the screen is gone.
    pub fn warnings(&self) -> &[String] {
        self.model.warnings()
    }
}
