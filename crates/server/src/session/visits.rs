//! A session's visits to places, on whichever server they are.

use std::future::pending;
use std::net::IpAddr;
use std::sync::Arc;
use std::time::Duration;

use axum::extract::ws::Utf8Bytes;
use tilefall_protocol::v2::Fault;
use tokio::time::{sleep, timeout};

use crate::Server;
use crate::error::ServerError;
use crate::link::{Broken, FromPlace, Link, PlaceId};
use crate::places::{NewRoom, Places};
use crate::play::{Entrance, Play, RoomSetup, ToPlace, Visitor};
use crate::random::{CODE_ALPHABET, CODE_LENGTH};

/// A place may be waiting for the database, which has a shorter limit of its own.
const ANSWER_TIMEOUT: Duration = Duration::from_secs(20);
/// A place that is just ending, or just being taken by another server, is asked this often.
const TRIES: u32 = 5;
const RETRY_DELAY: Duration = Duration::from_millis(100);

enum Response {
    Given(Result<(), Box<Fault>>),
    Redirect(String),
    /// The place had let the visitor go before it was asked.
    Released,
    Broken,
}

/// What has come of one try to enter a place.
enum Entering {
    Answered(Result<(), Fault>),
    /// The place was just ending, or just being taken by another server.
    TryAgain,
}

/// Sends a request, and keeps what the place says until it answers.
async fn request_over(link: &mut Link, request: ToPlace, texts: &mut Vec<Utf8Bytes>) -> Response {
    // If it cannot be sent, the place may still have left its reason.
    let _ = link.to_place.send(request);
    let waiting = async {
        loop {
            match link.from_place.recv().await {
                Some(FromPlace::Text(text)) => texts.push(text),
                Some(FromPlace::Answer(result)) => return Response::Given(result),
                Some(FromPlace::Redirect(server)) => return Response::Redirect(server),
                Some(FromPlace::Released) => return Response::Released,
                None => return Response::Broken,
            }
        }
    };
    timeout(ANSWER_TIMEOUT, waiting)
        .await
        .unwrap_or(Response::Broken)
}

/// Reads a room's code as people type it.
pub(super) fn room_id(typed: &str) -> Result<PlaceId, ServerError> {
    let code = typed.trim().to_ascii_uppercase();
    if code.len() != CODE_LENGTH || !code.chars().all(|letter| CODE_ALPHABET.contains(letter)) {
        return Err(ServerError::NoSuchRoom);
    }
    Ok(PlaceId::Room(code))
}

/// The one place that a session is in, and what its places have said.
pub(super) struct Visits {
    server: Arc<Server>,
    link: Option<Link>,
    /// Messages for the client.
    pub(super) texts: Vec<Utf8Bytes>,
    /// The client has missed something, or may have, and must start again from a snapshot.
    pub(super) is_broken: bool,
}

impl Visits {
    pub(super) fn new(server: Arc<Server>) -> Self {
        Self {
            server,
            link: None,
            texts: Vec::new(),
            is_broken: false,
        }
    }

    pub(super) fn is_somewhere(&self) -> bool {
        self.link.is_some()
    }

    /// Waits until the place has said something, and takes all that it has. It can be cancelled.
    pub(super) async fn listen(&mut self) {
        let Some(link) = &mut self.link else {
            return pending().await;
        };
        let mut next = link.from_place.recv().await;
        while let Some(FromPlace::Text(text)) = next {
            self.texts.push(text);
            match link.from_place.try_recv() {
                Ok(message) => next = Some(message),
                Err(_) => return,
            }
        }
        self.is_broken |= !matches!(next, Some(FromPlace::Released));
        self.link = None;
    }

    pub(super) fn play(&mut self, play: Play) {
        if let Some(link) = &self.link
            && link.to_place.send(ToPlace::Play(play)).is_err()
        {
            self.is_broken = true;
        }
    }

    /// Asks the place that the session is in. Returns nothing if it is in none.
    pub(super) async fn ask(&mut self, request: ToPlace) -> Option<Result<(), Fault>> {
        match request_over(self.link.as_mut()?, request, &mut self.texts).await {
            Response::Given(result) => Some(result.map_err(|fault| *fault)),
            Response::Released => {
                self.link = None;
                None
            }
            Response::Redirect(_) | Response::Broken => {
                self.link = None;
                self.is_broken = true;
                Some(Err(ServerError::Unreachable.into()))
            }
        }
    }

    pub(super) async fn leave(&mut self) {
        self.ask(ToPlace::Leave).await;
        self.link = None;
    }

    /// The session leaves its last place only once the new one has let it in.
    pub(super) async fn enter(
        &mut self,
        place: PlaceId,
        visitor: Visitor,
        entrance: Entrance,
    ) -> Result<(), Fault> {
        let request = ToPlace::Enter(visitor.into(), entrance.into());
        if self.link.as_ref().is_some_and(|link| link.place == place)
            && let Some(result) = self.ask(request.clone()).await
        {
            return result;
        }
        for _ in 0..TRIES {
            if let Entering::Answered(result) = self.try_to_enter(&place, None, &request).await {
                return result;
            }
            sleep(RETRY_DELAY).await;
        }
        Err(ServerError::Unreachable.into())
    }

    pub(super) async fn open_room(
        &mut self,
        setup: &RoomSetup,
        visitor: Visitor,
        address: IpAddr,
    ) -> Result<(), Fault> {
        let entrance = Entrance::Join {
            game_id: None,
            watch: false,
        };
        let request = ToPlace::Enter(visitor.into(), entrance.into());
        for _ in 0..TRIES {
            let place = PlaceId::Room(self.server.random.code::<CODE_LENGTH>());
            let room = NewRoom {
                setup: setup.clone(),
                permit: self.server.guards.admit_room(address)?,
            };
            if let Entering::Answered(result) =
                self.try_to_enter(&place, Some(room), &request).await
            {
                return result;
            }
        }
        Err(ServerError::Unreachable.into())
    }

    async fn try_to_enter(
        &mut self,
        place: &PlaceId,
        new_room: Option<NewRoom>,
        request: &ToPlace,
    ) -> Entering {
        let server = self.server.clone();
        let here = |to_session| Places::visit(&server, place, new_room, to_session);
        let Ok(mut link) = Link::open(place, here) else {
            return Entering::TryAgain;
        };
        let mut texts = Vec::new();
        let mut answer = request_over(&mut link, request.clone(), &mut texts).await;
        if let Response::Redirect(owner) = &answer {
            let there = |to_session| {
                let relay = server.relay.as_ref().ok_or(Broken)?;
                relay.visit(server.random.number(), owner, place, to_session)
            };
            let Ok(remote) = Link::open(place, there) else {
                return Entering::Answered(Err(ServerError::Unreachable.into()));
            };
            link = remote;
            answer = request_over(&mut link, request.clone(), &mut texts).await;
            if matches!(answer, Response::Broken) {
                return Entering::Answered(Err(ServerError::Unreachable.into()));
            }
        }
        match answer {
            Response::Given(Ok(())) => {
                self.leave().await;
                self.link = Some(link);
                self.texts.append(&mut texts);
                Entering::Answered(Ok(()))
            }
            Response::Given(Err(fault)) => Entering::Answered(Err(*fault)),
            Response::Redirect(_) | Response::Released | Response::Broken => Entering::TryAgain,
        }
    }
}
