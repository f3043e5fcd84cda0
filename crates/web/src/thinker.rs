//! The bots think in a worker, which runs a second copy of this module.

use tilefall_app::{Message, Thought};
use tilefall_bots::{Line, Question};
use wasm_bindgen::prelude::{JsError, JsValue, wasm_bindgen};
use web_sys::{Event, MessageEvent, Worker, WorkerOptions, WorkerType};

use crate::{dom, page};

type Answer = (u64, Result<Vec<Line>, String>);

/// Answers a question, in the worker.
#[wasm_bindgen]
pub fn think(text: &str) -> Result<String, JsError> {
    let (ticket, question): (u64, Question) = serde_json::from_str(text)?;
    let answer: Answer = (ticket, question.answer().map_err(|error| error.to_string()));
    Ok(serde_json::to_string(&answer)?)
}

pub(crate) struct Thinker {
    script: String,
    /// Started at the first question.
    worker: Option<Worker>,
}

impl Thinker {
    pub(crate) fn new(script: String) -> Self {
        Self {
            script,
            worker: None,
        }
    }

    fn start(&self, ticket: u64) -> Result<Worker, JsValue> {
        let options = WorkerOptions::new();
        options.set_type(WorkerType::Module);
        let worker = Worker::new_with_options(&self.script, &options)?;
        dom::on(&worker, "message", |event: MessageEvent| {
            let answer =
                serde_json::from_str::<Answer>(&event.data().as_string().unwrap_or_default());
            answer
                .into_iter()
                .for_each(|(ticket, lines)| page::send(Message::Answer(ticket, lines)));
        });
        dom::on(&worker, "error", move |_: Event| {
            page::with(|page| page.thinker.worker = None);
            page::send(Message::Answer(
                ticket,
                Err("the browser would not start the bot".into()),
            ));
        });
        Ok(worker)
    }

    pub(crate) fn ask(&mut self, thought: &Thought) -> Result<(), JsValue> {
        let worker = self
            .worker
            .take()
            .map_or_else(|| self.start(thought.ticket), Ok)?;
        let text = serde_json::to_string(&(thought.ticket, &thought.question)).unwrap_or_default();
        self.worker.insert(worker).post_message(&text.into())
    }
}
