//! The task of one place: it feeds the place its events, and carries out its effects.

use std::collections::{BTreeMap, VecDeque};
use std::future::pending;
use std::pin::pin;
use std::time::Duration;

use axum::extract::ws::Utf8Bytes;
use futures_util::StreamExt;
use futures_util::future::BoxFuture;
use futures_util::stream::FuturesUnordered;
use tilefall_protocol::v2;
use tokio::sync::mpsc::Receiver;
use tokio::time::{sleep, sleep_until};

use super::claim::{Claimed, claim, turn_away};
use super::jobs;
use super::mail::Mail;
use crate::clock::Now;
use crate::error::ServerError;
use crate::guards::{CounterGuard, Permit};
use crate::link::{FromPlace, PlaceId, ToSession};
use crate::metrics::Gauged;
use crate::play::{Effect, Effects, Event, Job, JobResult, Place, RoomSetup, ToPlace, VisitorId};
use crate::store::Lease;
use crate::{Server, Stage};

const PULSE: Duration = Duration::from_millis(50);

/// A room that is to be made.
pub(crate) struct NewRoom {
    pub(crate) setup: RoomSetup,
    pub(crate) permit: Permit<CounterGuard>,
}

pub(super) async fn run(
    server: &Server,
    id: &PlaceId,
    new_room: Option<NewRoom>,
    mailbox: Receiver<Mail>,
) {
    // The futures that are seldom used are boxed, which keeps the task of every place small.
    let setup = new_room.as_ref().map(|room| &room.setup);
    let Claimed { lease, place } = match Box::pin(claim(server, id, setup)).await {
        Ok(claimed) => claimed,
        Err(why) => return turn_away(mailbox, &why),
    };
    let is_room = matches!(id, PlaceId::Room(_));
    let mut task = Task {
        server,
        id,
        lease: &lease,
        place,
        visits: BTreeMap::new(),
        effects: Effects::default(),
        jobs: VecDeque::new(),
        coming: None,
        is_pulse_coming: false,
        room_permit: new_room.map(|room| room.permit),
        _room_gauge: is_room.then(|| Gauged::new(&server.metrics.rooms)),
        playing_gauge: None,
    };
    let ending = task.serve(mailbox).await;
    Box::pin(task.end(ending)).await;
}

struct Visit {
    to_session: ToSession,
    is_let_in: bool,
}

enum Ending {
    Finished,
    /// The server is stopping.
    Drained,
    LeaseLost,
}

struct Task<'a> {
    server: &'a Server,
    id: &'a PlaceId,
    lease: &'a Lease,
    place: Box<dyn Place>,
    visits: BTreeMap<VisitorId, Visit>,
    effects: Effects,
    /// The store's work, in order. Only the first is polled.
    jobs: VecDeque<BoxFuture<'a, JobDone>>,
    /// Pulses and bots' answers. A match of two people has neither, and so makes no room for them.
    coming: Option<FuturesUnordered<BoxFuture<'a, Event>>>,
    is_pulse_coming: bool,
    room_permit: Option<Permit<CounterGuard>>,
    _room_gauge: Option<Gauged>,
    playing_gauge: Option<Gauged>,
}

enum JobDone {
    ForPlace(Result<JobResult, ServerError>),
    LeaseChecked(Result<(), ServerError>),
}

async fn first_of(jobs: &mut VecDeque<BoxFuture<'_, JobDone>>) -> JobDone {
    let Some(job) = jobs.front_mut() else {
        return pending().await;
    };
    let done = job.await;
    jobs.pop_front();
    done
}

async fn next_of(coming: &mut Option<FuturesUnordered<BoxFuture<'_, Event>>>) -> Option<Event> {
    coming.as_mut()?.next().await
}

impl Task<'_> {
    async fn serve(&mut self, mut mailbox: Receiver<Mail>) -> Ending {
        let mut tick = pin!(sleep_until(self.server.clock.next_second()));
        loop {
            let is_listening = self.jobs.is_empty() || !self.place.waits_for_store();
            tokio::select! {
                biased;
                done = first_of(&mut self.jobs) => match done {
                    JobDone::ForPlace(Err(ServerError::LeaseLost))
                    | JobDone::LeaseChecked(Err(ServerError::LeaseLost)) => return Ending::LeaseLost,
                    JobDone::ForPlace(result) => self.handle(Event::Stored(result)),
                    JobDone::LeaseChecked(_) => {}
                },
                Some(event) = next_of(&mut self.coming) => {
                    self.is_pulse_coming &= !matches!(event, Event::Pulse);
                    self.handle(event);
                }
                Some(mail) = mailbox.recv(), if is_listening => self.on_mail(mail),
                () = &mut tick, if is_listening => {
                    tick.as_mut().reset(self.server.clock.next_second());
                    self.handle(Event::Tick);
                    if self.is_finished() && self.jobs.is_empty() {
                        return Ending::Finished;
                    }
                }
            }
            if self.jobs.is_empty() && self.must_drain() {
                return Ending::Drained;
            }
        }
    }

    fn is_finished(&self) -> bool {
        self.visits.is_empty() && self.place.is_finished(self.server.clock.now())
    }

    fn must_drain(&self) -> bool {
        match self.server.stage() {
            Stage::Running => false,
            Stage::Draining => !self.place.holds_up_drain(),
            Stage::Overdue => true,
        }
    }

    /// The visitors' links break only after this, so that their clients find the place free.
    async fn end(self, ending: Ending) {
        let Self { server, lease, .. } = self;
        let now = server.clock.now();
        let state = match ending {
            Ending::LeaseLost => {
                tracing::warn!(
                    place = self.id.key(),
                    "another server has taken a place over"
                );
                return;
            }
            Ending::Drained if !self.is_finished() => self.place.hand_over(now),
            Ending::Drained | Ending::Finished => None,
        };
        // The only refusal is of a lease that is lost already.
        let _ = match &state {
            Some(state) => {
                jobs::persist(server, || {
                    server.store.hand_over(lease, state, now.calendar)
                })
                .await
            }
            None => jobs::persist(server, || server.store.release(lease)).await,
        };
    }

    fn on_mail(&mut self, mail: Mail) {
        match mail {
            Mail::Arrive(visitor, to_session) => {
                let is_let_in = false;
                self.visits.insert(
                    visitor,
                    Visit {
                        to_session,
                        is_let_in,
                    },
                );
            }
            Mail::Message {
                from,
                message,
                sent_at,
            } => {
                // A place ignores the play of a visitor who has no seat.
                if matches!(message, ToPlace::Play(_)) || self.visits.contains_key(&from) {
                    self.handle(Event::Message(from, message));
                }
                if let Some(sent_at) = sent_at {
                    let seconds = sent_at.elapsed().as_secs_f64();
                    self.server.metrics.input_seconds.observe(seconds);
                }
            }
            Mail::Gone(visitor) => {
                self.visits.remove(&visitor);
                self.handle(Event::Gone(visitor));
            }
            Mail::Drain => {}
            Mail::CheckLease => {
                let Self { server, lease, .. } = *self;
                self.jobs.push_back(Box::pin(async move {
                    let checked = jobs::persist(server, || server.store.check_lease(lease));
                    JobDone::LeaseChecked(checked.await)
                }));
            }
        }
    }

    fn handle(&mut self, event: Event) {
        let now = self.server.clock.now();
        // What a play changes of the counts can wait for the next tick.
        let is_play = matches!(event, Event::Message(_, ToPlace::Play(_)));
        self.place.handle(now, event, &mut self.effects);
        if !is_play {
            self.update_counts(now);
        }
        let mut effects = std::mem::take(&mut self.effects.0);
        for effect in effects.drain(..) {
            self.carry_out(effect);
        }
        // The vector is used again, so that an input allocates none.
        effects.shrink_to(2);
        self.effects.0 = effects;
    }

    fn update_counts(&mut self, now: Now) {
        if self.place.is_finished(now) {
            // Whoever has left may open another room as soon as they are answered.
            self.room_permit = None;
        }
        if self.place.is_playing() != self.playing_gauge.is_some() {
            let gauge = match self.id {
                PlaceId::Room(_) | PlaceId::Pool(_) | PlaceId::Tournament(_) => {
                    &self.server.metrics.matches
                }
                PlaceId::Ranked(_) => &self.server.metrics.ranked_games,
            };
            self.playing_gauge = self.place.is_playing().then(|| Gauged::new(gauge));
        }
    }

    /// A visitor who cannot be reached is dropped. Their session then ends, and sends [`Mail::Gone`].
    fn send(&mut self, to: VisitorId, message: FromPlace) {
        if let Some(visit) = self.visits.get(&to)
            && visit.to_session.send(message).is_err()
        {
            self.visits.remove(&to);
        }
    }

    fn carry_out(&mut self, effect: Effect) {
        match effect {
            Effect::Send(to, message) => {
                self.send(to, FromPlace::Text(v2::encode(None, &message).into()));
            }
            Effect::SendToEach(visitors, message) => {
                let text = Utf8Bytes::from(v2::encode(None, &message));
                for visitor in visitors {
                    self.send(visitor, FromPlace::Text(text.clone()));
                }
            }
            Effect::Broadcast(message) => {
                let text = Utf8Bytes::from(v2::encode(None, &message));
                self.visits.retain(|_, visit| {
                    !visit.is_let_in || visit.to_session.send(FromPlace::Text(text.clone())).is_ok()
                });
            }
            Effect::Answer(to, result) => {
                if let Some(visit) = self.visits.get_mut(&to) {
                    visit.is_let_in |= result.is_ok();
                }
                let result = result.map_err(|error| Box::new(error.into()));
                self.send(to, FromPlace::Answer(result));
            }
            Effect::Release(visitor) => {
                self.send(visitor, FromPlace::Released);
                self.visits.remove(&visitor);
            }
            Effect::Cut(visitor) => {
                self.visits.remove(&visitor);
            }
            Effect::Store(job) => self.queue(job),
            Effect::Pulse if self.is_pulse_coming => {}
            Effect::Pulse => {
                self.is_pulse_coming = true;
                self.coming.get_or_insert_default().push(Box::pin(async {
                    sleep(PULSE).await;
                    Event::Pulse
                }));
            }
            Effect::AskBot(question) => {
                let server = self.server;
                self.coming
                    .get_or_insert_default()
                    .push(Box::pin(async move {
                        Event::BotAnswer(jobs::think(server, question).await.into())
                    }));
            }
            Effect::List(listing) => {
                if let PlaceId::Room(code) = self.id {
                    self.server
                        .directory
                        .set(code, listing.map(|listing| *listing));
                }
            }
            Effect::Report(incident) => self.server.metrics.report(incident),
        }
    }

    fn queue(&mut self, job: Box<Job>) {
        let Self { server, lease, .. } = *self;
        self.jobs.push_back(Box::pin(async move {
            JobDone::ForPlace(jobs::carry_out(server, lease, job).await)
        }));
    }
}
