//! The link between a session and a place. It loses nothing and keeps the order, or else it breaks.

use axum::extract::ws::Utf8Bytes;
use serde::{Deserialize, Serialize};
use tilefall_protocol::v2::Fault;
use tilefall_rules::GameKind;
use tokio::sync::mpsc;

use crate::play::ToPlace;

/// This many messages may wait for a slow client before its link breaks.
const WAITING_MESSAGES: usize = 8192;

/// Names a place among all the servers.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub(crate) enum PlaceId {
    /// The room with this code.
    Room(String),
    /// The ranked play of the player with this id.
    Ranked(String),
    /// Those who wait for a quick match in this game.
    Pool(GameKind),
    /// The tournament with this id.
    Tournament(String),
}

impl PlaceId {
    /// Its name in the database.
    pub(crate) fn key(&self) -> String {
        match self {
            Self::Room(code) => format!("room/{code}"),
            Self::Ranked(player) => format!("ranked/{player}"),
            Self::Pool(game) => format!("pool/{game}"),
            Self::Tournament(id) => format!("tournament/{id}"),
        }
    }
}

#[derive(Debug)]
pub(crate) enum FromPlace {
    /// A message of protocol version 2, for the client.
    Text(Utf8Bytes),
    Answer(Result<(), Box<Fault>>),
    /// The place is on the server with this id.
    Redirect(String),
    /// The visit is over. A link that ends without this has broken.
    Released,
}

/// The other end has gone, or is too far behind.
pub(crate) struct Broken;

/// The sending end of one direction of a link. Dropping it ends the link.
pub(crate) trait Pipe<T>: Send + Sync {
    fn send(&self, message: T) -> Result<(), Broken>;
}

/// A place's end of a link. The usual kind is not boxed, which saves each input a cache miss.
pub(crate) enum ToSession {
    Local(mpsc::Sender<FromPlace>),
    Remote(Box<dyn Pipe<FromPlace>>),
}

impl ToSession {
    pub(crate) fn send(&self, message: FromPlace) -> Result<(), Broken> {
        match self {
            Self::Local(sender) => sender.try_send(message).map_err(|_| Broken),
            Self::Remote(pipe) => pipe.send(message),
        }
    }
}

/// A session's end of a link.
pub(crate) struct Link {
    pub(crate) place: PlaceId,
    pub(crate) to_place: Box<dyn Pipe<ToPlace>>,
    pub(crate) from_place: mpsc::Receiver<FromPlace>,
}

impl Link {
    /// `connect` is given the pipe to this end, and returns the pipe to the other.
    pub(crate) fn open(
        place: &PlaceId,
        connect: impl FnOnce(ToSession) -> Result<Box<dyn Pipe<ToPlace>>, Broken>,
    ) -> Result<Self, Broken> {
        let (to_session, from_place) = mpsc::channel(WAITING_MESSAGES);
        Ok(Self {
            place: place.clone(),
            to_place: connect(ToSession::Local(to_session))?,
            from_place,
        })
    }
}
