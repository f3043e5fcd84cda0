//! The thread on which the app's bots think, so that no key waits for a search.

use std::sync::mpsc::{Receiver, Sender, channel};
use std::thread;

use tilefall_app::{Message, Thought};
use tilefall_bots::Level;

use super::choice::Bot;
use super::runner::{BotRunner, Effort};
use crate::events::EventSender;

pub(crate) struct BotThreads {
    outside: Option<Bot>,
    events: EventSender,
    /// The thread starts at the first request.
    queue: Option<Sender<Thought>>,
}

impl BotThreads {
    pub(crate) fn new(outside: Option<Bot>, events: EventSender) -> Self {
        Self {
            outside,
            events,
            queue: None,
        }
    }

    pub(crate) fn ask(&mut self, request: Thought) {
        let queue = self.queue.get_or_insert_with(|| {
            let (queue, requests) = channel();
            let outside = self.outside.take();
            let events = self.events.clone();
            thread::spawn(move || answer_all(requests, outside, &events));
            queue
        });
        // The thread can only be gone after a panic, which has been reported.
        let _ = queue.send(request);
    }
}

fn answer_all(requests: Receiver<Thought>, outside: Option<Bot>, events: &EventSender) {
    let mut ours = BotRunner::new(Bot::Ours(Level::Max), Effort::Usual);
    let mut outside = outside.map(|bot| BotRunner::new(bot, Effort::Usual));
    for request in requests {
        let runner = match &mut outside {
            Some(outside) if request.is_outside => outside,
            _ => &mut ours,
        };
        let answer = runner.answer(*request.question);
        let answer = answer.map_err(|error| error.to_string());
        events.send(Message::Answer(request.ticket, answer));
    }
}
