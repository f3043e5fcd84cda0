//! The wait between asking the referee for a game and getting it.

use tilefall_referee::online::{LeaderboardId, ToClient, ToServer};
use tilefall_referee::{GameRequest, GameStart, Reply, Request};
use tilefall_rules::{Assist, Replay};

use super::play::{Arrival, Play};
use super::{Go, Screen};
use crate::context::{Context, Route};
use crate::ui::{Nav, Painter};
use crate::{Message, Player};

#[derive(Clone, Debug)]
pub(crate) enum Source {
    Here(Request),
    Ranked(LeaderboardId),
    Room,
}

/// What a game is made from, and so what a restart asks for.
#[derive(Clone, Debug)]
pub(crate) struct Plan {
    pub(crate) source: Source,
    /// One for each seat.
    pub(crate) players: Vec<Player>,
}

pub(crate) struct Dealing {
    plan: Plan,
    arrival: Arrival,
    dealt: Vec<GameStart>,
}

impl Dealing {
    fn new(plan: Plan, arrival: Arrival) -> Box<Self> {
        Box::new(Self {
            plan,
            arrival,
            dealt: Vec::new(),
        })
    }

    pub(crate) fn start(order: GameRequest, cx: &mut Context) -> Box<Self> {
        Self::solo(order, Player::Person, cx)
    }

    pub(crate) fn solo(order: GameRequest, player: Player, cx: &mut Context) -> Box<Self> {
        let request = Request::Start(
            GameRequest {
                player: player.name(),
                ..order
            }
            .into(),
        );
        Self::restart(
            Plan {
                source: Source::Here(request),
                players: vec![player],
            },
            cx,
        )
    }

    pub(crate) fn versus(
        mut orders: [GameRequest; 2],
        players: [Player; 2],
        cx: &mut Context,
    ) -> Box<Self> {
        orders
            .iter_mut()
            .zip(players)
            .for_each(|(order, player)| order.player = player.name());
        Self::restart(
            Plan {
                source: Source::Here(Request::Match(orders.into())),
                players: players.into(),
            },
            cx,
        )
    }

    /// Plays on from the end of a replay, and comes back to there at each restart.
    pub(crate) fn retry(replay: Replay, cx: &mut Context) -> Box<Self> {
        Self::restart(
            Plan {
                source: Source::Here(Request::Resume(replay.into())),
                players: vec![Player::Person],
            },
            cx,
        )
    }

    pub(crate) fn ranked(board: LeaderboardId, cx: &mut Context) -> Box<Self> {
        Self::restart(
            Plan {
                source: Source::Ranked(board),
                players: vec![Player::Person],
            },
            cx,
        )
    }

    /// For the match that a server has begun.
    pub(crate) fn in_room(plays: bool, cx: &mut Context) -> Box<Self> {
        let players = vec![
            if plays {
                Player::Person
            } else {
                Player::Remote
            },
            Player::Remote,
        ];
        Self::restart(
            Plan {
                source: Source::Room,
                players,
            },
            cx,
        )
    }

    pub(crate) fn restart(mut plan: Plan, cx: &mut Context) -> Box<Self> {
        let (handling, mut arrival) = (cx.settings.handling, Arrival::New);
        cx.route = if matches!(plan.source, Source::Here(_)) {
            Route::Here
        } else {
            Route::Server
        };
        match &mut plan.source {
            Source::Here(request) => {
                match request {
                    Request::Start(order) => order.handling = handling,
                    Request::Match(orders) => orders
                        .iter_mut()
                        .for_each(|order| order.handling = handling),
                    _ => arrival = Arrival::Continued,
                }
                cx.send(request.clone());
            }
            Source::Ranked(board) => cx.net.send(ToServer::Ranked(board.clone(), handling)),
            Source::Room => {}
        }
        Self::new(plan, arrival)
    }

    pub(crate) fn resume(replay: Replay, cx: &mut Context) -> Box<Self> {
        let setup = replay.setup();
        let order = GameRequest {
            seed: replay
                .assists()
                .any(|assist| assist == Assist::Seed)
                .then(|| setup.seed().into()),
            start: setup.start_position().cloned().unwrap_or_default(),
            ..GameRequest::new(setup.rules().clone())
        };
        cx.route = Route::Here;
        cx.send(Request::Resume(replay.into()));
        let plan = Plan {
            source: Source::Here(Request::Start(order.into())),
            players: vec![Player::Person],
        };
        Self::new(plan, Arrival::Continued)
    }

    /// `furthest` is the last move that a redo can reach.
    pub(crate) fn rewind(plan: Plan, moves: u32, furthest: u32, cx: &mut Context) -> Box<Self> {
        cx.send(Request::Rewind(moves));
        Self::new(plan, Arrival::Rewound(furthest))
    }
}

impl Screen for Dealing {
    fn update(&mut self, message: &Message, _: &mut Context) -> Go {
        if Nav::of(message) == Some(Nav::Back) {
            Go::Back
        } else {
            Go::Stay
        }
    }

    fn hear(&mut self, reply: &Reply, cx: &mut Context) -> Go {
        match reply {
            Reply::Rival(reply) => return self.hear(reply, cx),
            Reply::Dealt(dealt) => self.dealt.push(dealt.clone()),
            Reply::Denied(denial) => {
                cx.tell(denial.to_string());
                return Go::Back;
            }
            _ => {}
        }
        if self.dealt.len() < self.plan.players.len() {
            return Go::Stay;
        }
        let play = Play::new(&self.dealt, self.plan.clone(), self.arrival, cx);
        cx.or_tell(play)
            .map_or(Go::Back, |play| Go::Replace(Box::new(play)))
    }

    fn news(&mut self, news: &ToClient, _: &mut Context) -> Go {
        if matches!(news, ToClient::Error(_) | ToClient::Voided(_)) {
            Go::Back
        } else {
            Go::Stay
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
