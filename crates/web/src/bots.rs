//! The bots think in workers, one to a lane, each of which runs a copy of this module.
//!
//! A busy worker reads no messages. So requests wait here, where they can be cancelled, and a
//! worker that stays busy with a cancelled one is ended.

use std::collections::VecDeque;
use std::ops::ControlFlow;

use js_sys::{Date, Function};
use serde::{Deserialize, Serialize};
use tilefall_app::{BotFailure, BotRequest, HostEvent, Lane, RequestId};
use tilefall_coach::{Finding, Task};
use wasm_bindgen::prelude::{JsCast, JsError, JsValue, wasm_bindgen};
use web_sys::{MessageEvent, Worker, WorkerOptions, WorkerType};

use crate::dom;
use crate::mailbox::{self, Alarm, Mail};
use crate::timer::Timer;

/// How long a cancelled request may run on. Starting a new worker takes about as long.
const CANCEL_GRACE_MS: f64 = 80.0;
const PROGRESS_INTERVAL_MS: f64 = 100.0;

/// From the page to a worker.
#[derive(Serialize, Deserialize)]
struct Job {
    task: Task,
    reports_progress: bool,
}

/// From a worker to the page.
#[derive(Serialize, Deserialize)]
enum Report {
    Progress(f32),
    Answer(Result<Finding, BotFailure>),
}

/// Carries out a task, in a worker. `post` sends a text to the page.
#[wasm_bindgen]
pub fn think(job: &str, post: &Function) -> Result<(), JsError> {
    let job: Job = serde_json::from_str(job)?;
    let send = |report: Report| {
        dom::log_failure(post.call1(&JsValue::NULL, &dom::to_json(&report).into()));
    };
    let mut reported_at = Date::now();
    let answer = job.task.run(&mut |share| {
        if job.reports_progress && Date::now() - reported_at >= PROGRESS_INTERVAL_MS {
            reported_at = Date::now();
            send(Report::Progress(share));
        }
        ControlFlow::Continue(())
    });
    let answer = answer.map_err(|error| BotFailure(error.to_string()));
    send(Report::Answer(answer));
    Ok(())
}

/// Dropping it ends the worker, and nothing more is heard from it.
struct BotWorker(Worker);

impl BotWorker {
    fn start(script: &str, lane: Lane) -> Result<Self, JsValue> {
        let options = WorkerOptions::new();
        options.set_type(WorkerType::Module);
        let worker = Worker::new_with_options(script, &options)?;
        worker.set_onmessage(Some(&dom::callback(move |event| {
            let message: MessageEvent = event.unchecked_into();
            mailbox::post(match message.data().as_string() {
                Some(text) => Mail::WorkerMessage(lane, text),
                None => Mail::WorkerFailed(lane),
            });
        })));
        worker.set_onerror(Some(&dom::callback(move |_| {
            mailbox::post(Mail::WorkerFailed(lane));
        })));
        // With the compiled module, the worker need not fetch and compile it again.
        worker.post_message(&wasm_bindgen::module())?;
        Ok(Self(worker))
    }
}

impl Drop for BotWorker {
    fn drop(&mut self) {
        self.0.set_onmessage(None);
        self.0.set_onerror(None);
        self.0.terminate();
    }
}

#[derive(Clone, Copy, PartialEq)]
enum Activity {
    Idle,
    Answering(RequestId),
    /// The worker is busy with a request whose answer nobody wants.
    Cancelled,
}

/// One lane's worker, and the requests that wait for it.
pub(crate) struct LaneRunner {
    lane: Lane,
    script: String,
    /// Started at the first request.
    worker: Option<BotWorker>,
    activity: Activity,
    queue: VecDeque<BotRequest>,
    grace: Timer,
}

impl LaneRunner {
    fn cancel(&mut self, id: RequestId) {
        self.queue.retain(|request| request.id != id);
        if self.activity == Activity::Answering(id) {
            self.activity = Activity::Cancelled;
            self.grace.set(CANCEL_GRACE_MS);
        }
    }

    pub(crate) fn on_grace_over(&mut self) {
        if self.activity == Activity::Cancelled {
            self.worker = None;
            self.activity = Activity::Idle;
            self.start_next();
        }
    }

    pub(crate) fn on_message(&mut self, text: &str) {
        match serde_json::from_str(text) {
            Ok(Report::Progress(share)) => {
                if let Activity::Answering(id) = self.activity {
                    mailbox::post_event(HostEvent::BotProgress(id, share));
                }
            }
            Ok(Report::Answer(answer)) => self.finish(answer),
            Err(error) => self.finish(Err(BotFailure(error.to_string()))),
        }
    }

    pub(crate) fn on_failure(&mut self) {
        self.worker = None;
        self.finish(Err(BotFailure("the browser would not run the bot".into())));
    }

    fn finish(&mut self, answer: Result<Finding, BotFailure>) {
        if let Activity::Answering(id) = self.activity {
            mailbox::post_event(HostEvent::of_answer(id, answer));
        }
        self.grace.cancel();
        self.activity = Activity::Idle;
        self.start_next();
    }

    fn start_next(&mut self) {
        while self.activity == Activity::Idle
            && let Some(request) = self.queue.pop_front()
        {
            match self.post(request.task) {
                Ok(()) => self.activity = Activity::Answering(request.id),
                Err(error) => {
                    let failure = BotFailure(dom::cause(&error));
                    mailbox::post_event(HostEvent::BotAnswer(request.id, Err(failure)));
                }
            }
        }
    }

    fn post(&mut self, task: Task) -> Result<(), JsValue> {
        let worker = match &self.worker {
            Some(worker) => worker,
            None => self
                .worker
                .insert(BotWorker::start(&self.script, self.lane)?),
        };
        let job = Job {
            task,
            reports_progress: self.lane == Lane::Analysis,
        };
        worker.0.post_message(&dom::to_json(&job).into())
    }
}

pub(crate) struct Bots {
    script: String,
    runners: Vec<LaneRunner>,
}

impl Bots {
    /// `script` is the address of the workers' script.
    pub(crate) fn new(script: String) -> Self {
        Self {
            script,
            runners: Vec::new(),
        }
    }

    /// The address of the workers' script.
    pub(crate) fn script(&self) -> &str {
        &self.script
    }

    pub(crate) fn runner(&mut self, lane: Lane) -> &mut LaneRunner {
        let known = self.runners.iter().position(|runner| runner.lane == lane);
        match known {
            Some(index) => &mut self.runners[index],
            None => self.runners.push_mut(LaneRunner {
                lane,
                script: self.script.clone(),
                worker: None,
                activity: Activity::Idle,
                queue: VecDeque::new(),
                grace: Timer::new(Alarm::CancelledBot(lane)),
            }),
        }
    }

    pub(crate) fn ask(&mut self, request: BotRequest) {
        let runner = self.runner(request.lane);
        runner.queue.push_back(request);
        runner.start_next();
    }

    pub(crate) fn cancel(&mut self, id: RequestId) {
        for runner in &mut self.runners {
            runner.cancel(id);
        }
    }
}
