//! The threads on which the app's bots think: one for each [`Lane`], so that no key waits for a
//! search, and no opponent waits for a review.

use std::collections::HashMap;
use std::ops::ControlFlow;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::mpsc::{Sender, channel};
use std::sync::{Arc, Weak};
use std::thread;
use std::time::{Duration, Instant};

use tilefall_app::{BotFailure, BotRequest, HostEvent, Lane, RequestId};
use tilefall_coach::{Finding, Task};

use super::choice::Bot;
use super::runner::{BotRunner, Effort};
use crate::events::EventSender;

/// Each report of progress costs a frame, so they are at least this far apart.
const PROGRESS_INTERVAL: Duration = Duration::from_millis(200);

struct Job {
    request: BotRequest,
    is_cancelled: Arc<AtomicBool>,
}

impl Job {
    fn is_cancelled(&self) -> bool {
        self.is_cancelled.load(Ordering::Relaxed)
    }
}

pub(crate) struct BotThreads {
    /// The bot of [`Lane::Outside`]. Without one, our own bot answers on that lane too.
    outside: Option<Bot>,
    events: EventSender,
    progress_interval: Duration,
    /// The queue of each lane whose thread has started, which it does at its first request.
    queues: HashMap<Lane, Sender<Job>>,
    /// The flag that cancels each request. It lives only as long as the request's job.
    cancel_flags: HashMap<RequestId, Weak<AtomicBool>>,
}

impl BotThreads {
    pub(crate) fn new(outside: Option<Bot>, events: EventSender) -> Self {
        Self {
            outside,
            events,
            progress_interval: PROGRESS_INTERVAL,
            queues: HashMap::new(),
            cancel_flags: HashMap::new(),
        }
    }

    pub(crate) fn ask(&mut self, request: BotRequest) {
        let is_cancelled = Arc::new(AtomicBool::new(false));
        self.cancel_flags.retain(|_, flag| flag.strong_count() > 0);
        self.cancel_flags
            .insert(request.id, Arc::downgrade(&is_cancelled));

        let lane = request.lane;
        if !self.queues.contains_key(&lane) {
            self.queues.insert(lane, self.start_lane(lane));
        }
        // The thread can only be gone after a panic, which has been reported.
        let _ = self.queues[&lane].send(Job {
            request,
            is_cancelled,
        });
    }

    /// A queued request is dropped, and a running search stops after its current step. An outside
    /// bot finishes its move, as its protocol has no way to interrupt it. None of them answers.
    pub(crate) fn cancel(&mut self, id: RequestId) {
        if let Some(flag) = self.cancel_flags.remove(&id)
            && let Some(is_cancelled) = flag.upgrade()
        {
            is_cancelled.store(true, Ordering::Relaxed);
        }
    }

    fn start_lane(&self, lane: Lane) -> Sender<Job> {
        let outside = match &self.outside {
            Some(bot) if lane == Lane::Outside => Some(bot.clone()),
            _ => None,
        };
        let events = self.events.clone();
        let progress_interval = self.progress_interval;
        let (queue, jobs) = channel();
        thread::spawn(move || {
            let mut worker = LaneWorker {
                outside: outside.map(|bot| BotRunner::new(bot, Effort::Usual)),
                events,
                progress_interval,
                reported_at: Instant::now(),
            };
            for job in jobs {
                worker.carry_out(&job);
            }
        });
        queue
    }
}

struct LaneWorker {
    outside: Option<BotRunner>,
    events: EventSender,
    progress_interval: Duration,
    /// This outlasts a job, so that a run of short searches reports no more often than a long one.
    reported_at: Instant,
}

impl LaneWorker {
    fn carry_out(&mut self, job: &Job) {
        if job.is_cancelled() {
            return;
        }
        let answer = match (&mut self.outside, &job.request.task) {
            (Some(runner), Task::Moves(question)) => {
                let lines = runner.answer((**question).clone());
                lines
                    .map(Finding::Lines)
                    .map_err(|error| BotFailure(error.to_string()))
            }
            _ => self.search(job),
        };
        // A search that was cancelled has only part of an answer.
        if !job.is_cancelled() {
            self.events
                .send(HostEvent::of_answer(job.request.id, answer));
        }
    }

    fn search(&mut self, job: &Job) -> Result<Finding, BotFailure> {
        let BotRequest { id, lane, task } = &job.request;
        let finding = task.run(&mut |share_done| {
            if *lane == Lane::Analysis {
                self.report_progress(*id, share_done);
            }
            if job.is_cancelled() {
                ControlFlow::Break(())
            } else {
                ControlFlow::Continue(())
            }
        });
        finding.map_err(|error| BotFailure(error.to_string()))
    }

    fn report_progress(&mut self, id: RequestId, share_done: f32) {
        if self.reported_at.elapsed() >= self.progress_interval {
            self.reported_at = Instant::now();
            self.events.send(HostEvent::BotProgress(id, share_done));
        }
    }
}

#[cfg(test)]
mod tests {
    use std::sync::Mutex;
    use std::sync::mpsc::Receiver;

    use tilefall_bots::{Level, Question};
    use tilefall_rules::{GameKind, Rules, Setup};

    use super::*;

    /// Only a failing test ever waits this long.
    const TIMEOUT: Duration = Duration::from_secs(60);

    #[derive(Debug, PartialEq)]
    enum Report {
        Progress(u64),
        Answer(u64),
    }

    /// Bots that report after every step. The thread that sends the first event is held inside
    /// that call until the test releases it, which makes its search as long as the test likes.
    struct Bench {
        bots: BotThreads,
        events: Receiver<HostEvent>,
        release: Sender<()>,
    }

    impl Bench {
        fn new() -> Self {
            let (release, gate) = channel();
            let gate = Mutex::new(Some(gate));
            let (held, is_held) = channel();
            let (sender, events) = EventSender::new(move || {
                let first_gate = gate.lock().unwrap().take();
                if let Some(gate) = first_gate {
                    held.send(()).unwrap();
                    // The gate also opens when the test ends.
                    let _ = gate.recv();
                }
            });
            let mut bots = BotThreads::new(None, sender);
            bots.progress_interval = Duration::ZERO;
            bots.ask(request(1, Lane::Analysis));
            is_held.recv_timeout(TIMEOUT).unwrap();
            assert_eq!(next_report(&events), Report::Progress(1));
            Self {
                bots,
                events,
                release,
            }
        }
    }

    fn request(id: u64, lane: Lane) -> BotRequest {
        let rules = Rules::standard(GameKind::Blocks, "practice").unwrap();
        let visible = Setup::new(rules.clone(), "seed").start().visible();
        BotRequest {
            id: RequestId(id),
            lane,
            task: Question::new(&rules, &visible, Level::HARD).into(),
        }
    }

    fn next_report(events: &Receiver<HostEvent>) -> Report {
        match events.recv_timeout(TIMEOUT).unwrap() {
            HostEvent::BotProgress(id, _) => Report::Progress(id.0),
            HostEvent::BotAnswer(id, Ok(lines)) if !lines.is_empty() => Report::Answer(id.0),
            other => panic!("{other:?}"),
        }
    }

    /// Every report that comes before the answer to a request.
    fn reports_before_answer(events: &Receiver<HostEvent>, id: u64) -> Vec<Report> {
        let reports = std::iter::repeat_with(|| next_report(events));
        reports
            .take_while(|report| *report != Report::Answer(id))
            .collect()
    }

    #[test]
    fn a_long_analysis_does_not_hold_up_an_opponent_which_reports_no_progress() {
        let mut bench = Bench::new();
        bench.bots.ask(request(2, Lane::Play));
        assert_eq!(next_report(&bench.events), Report::Answer(2));
    }

    #[test]
    fn a_search_that_is_left_alone_goes_on_to_its_answer() {
        let bench = Bench::new();
        bench.release.send(()).unwrap();
        let reports = reports_before_answer(&bench.events, 1);
        assert!(reports.contains(&Report::Progress(1)));
    }

    #[test]
    fn a_cancelled_search_takes_no_more_steps_and_does_not_answer() {
        let mut bench = Bench::new();
        bench.bots.cancel(RequestId(1));
        bench.bots.ask(request(2, Lane::Analysis));
        bench.release.send(()).unwrap();
        let reports = reports_before_answer(&bench.events, 2);
        assert!(!reports.contains(&Report::Progress(1)));
        assert!(!reports.contains(&Report::Answer(1)));
    }

    #[test]
    fn a_request_that_is_cancelled_in_the_queue_never_starts() {
        let mut bench = Bench::new();
        bench.bots.ask(request(2, Lane::Analysis));
        bench.bots.ask(request(3, Lane::Analysis));
        bench.bots.cancel(RequestId(2));
        bench.release.send(()).unwrap();
        let reports = reports_before_answer(&bench.events, 3);
        assert!(reports.contains(&Report::Answer(1)));
        assert!(!reports.contains(&Report::Progress(2)));
        assert!(!reports.contains(&Report::Answer(2)));
    }

    #[test]
    fn no_progress_is_reported_before_the_interval_has_passed() {
        let (sender, events) = EventSender::new(|| {});
        let mut bots = BotThreads::new(None, sender);
        bots.progress_interval = Duration::MAX;
        bots.ask(request(1, Lane::Analysis));
        assert_eq!(next_report(&events), Report::Answer(1));
    }
}
