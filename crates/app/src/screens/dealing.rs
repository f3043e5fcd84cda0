//! The wait between asking the referee for a game and getting it.

use tilefall_referee::{Order, Reply, Request};
use tilefall_rules::{Assist, Replay};

use super::play::{Arrival, Play};
use super::{Go, Screen};
use crate::Message;
use crate::context::Context;
use crate::ui::{Nav, Painter};

pub(crate) struct Dealing {
    /// What a restart asks for.
    again: Request,
    arrival: Arrival,
}

impl Dealing {
    pub(crate) fn start(order: Order, cx: &mut Context) -> Box<Self> {
        Self::restart(Request::Start(order.into()), cx)
    }

    /// Plays on from the end of a replay, and comes back to there at each restart.
    pub(crate) fn retry(replay: Replay, cx: &mut Context) -> Box<Self> {
        Self::restart(Request::Resume(replay.into()), cx)
    }

    pub(crate) fn restart(mut again: Request, cx: &mut Context) -> Box<Self> {
        let mut arrival = Arrival::Continued;
        if let Request::Start(order) = &mut again {
            (order.handling, arrival) = (cx.settings.handling, Arrival::New);
        }
        cx.send(again.clone());
        Box::new(Self { again, arrival })
    }

    pub(crate) fn resume(replay: Replay, cx: &mut Context) -> Box<Self> {
        let setup = replay.setup();
        let order = Order {
            seed: replay
                .assists()
                .any(|assist| assist == Assist::Seed)
                .then(|| setup.seed().into()),
            start: setup.start_position().cloned().unwrap_or_default(),
            ..Order::new(setup.rules().clone())
        };
        cx.send(Request::Resume(replay.into()));
        Box::new(Self { again: Request::Start(order.into()), arrival: Arrival::Continued })
    }

    /// `furthest` is the last move that a redo can reach.
    pub(crate) fn rewind(again: Request, moves: u32, furthest: u32, cx: &mut Context) -> Box<Self> {
        cx.send(Request::Rewind(moves));
        Box::new(Self { again, arrival: Arrival::Rewound(furthest) })
    }
}

impl Screen for Dealing {
    fn update(&mut self, message: &Message, _: &mut Context) -> Go {
        if Nav::of(message) == Some(Nav::Back) { Go::Back } else { Go::Stay }
    }

    fn hear(&mut self, reply: &Reply, cx: &mut Context) -> Go {
        let play = match reply {
            Reply::Dealt(dealt) => Play::new(dealt, self.again.clone(), self.arrival, cx),
            Reply::Denied(denial) => Err(denial.to_string()),
            _ => return Go::Stay,
        };
        match play {
            Ok(play) => Go::Replace(Box::new(play)),
            Err(cause) => {
                cx.warn(cause);
                Go::Back
            }
        }
    }

    fn view(&self, _: &Context, _: &mut Painter<'_>) {}

    fn announcement(&self, _: &Context) -> String {
        String::new()
    }

    fn needs(&self) -> (i32, i32) {
        (0, 0)
    }
}
