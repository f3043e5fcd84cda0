//! Takes the lease on a place and makes the place, or finds out why it does not run here.

use tilefall_protocol::v2::Fault;
use tokio::sync::mpsc::Receiver;

use super::mail::Mail;
use crate::error::ServerError;
use crate::link::{FromPlace, PlaceId};
use crate::play::{Place, Pool, RankedPlace, Room, RoomSetup, TournamentHall};
use crate::store::{Claim, ClaimRequest, Lease};
use crate::{Server, Stage};

/// Why a place does not run here.
pub(super) enum NotHere {
    Elsewhere(String),
    Refused(Fault),
    /// The visitors should ask again.
    Contested,
}

impl From<ServerError> for NotHere {
    fn from(error: ServerError) -> Self {
        match error {
            ServerError::LeaseLost => Self::Contested,
            error => Self::Refused(error.into()),
        }
    }
}

pub(super) struct Claimed {
    pub(super) lease: Lease,
    pub(super) place: Box<dyn Place>,
}

async fn make_place(
    server: &Server,
    id: &PlaceId,
    setup: &str,
    handover: Option<&str>,
) -> anyhow::Result<Box<dyn Place>> {
    let now = server.clock.now();
    let entropy = server.random.bytes();
    Ok(match id {
        PlaceId::Room(code) => {
            let setup = serde_json::from_str(setup)?;
            let mut room = Room::new(
                code.clone(),
                setup,
                server.limits.max_watchers,
                entropy,
                now,
            );
            if let Some(state) = handover {
                room.take_over(state, now)?;
            }
            Box::new(room)
        }
        PlaceId::Ranked(_) => {
            let mut place = RankedPlace::new(server.daily_secret.clone(), entropy, now);
            if let Some(state) = handover {
                place.take_over(state, now)?;
            }
            Box::new(place)
        }
        PlaceId::Pool(game) => Box::new(Pool::new(*game)),
        PlaceId::Tournament(id) => {
            let mut hall = TournamentHall::new(server.store.tournament(id).await?, entropy);
            if let Some(state) = handover {
                hall.take_over(state, now)?;
            }
            Box::new(hall)
        }
    })
}

pub(super) async fn claim(
    server: &Server,
    id: &PlaceId,
    new_room: Option<&RoomSetup>,
) -> Result<Claimed, NotHere> {
    if server.stage() != Stage::Running {
        return Err(ServerError::Draining.into());
    }
    let setup = match id {
        PlaceId::Room(_) => new_room.map(RoomSetup::to_json),
        PlaceId::Ranked(_) | PlaceId::Pool(_) => Some(String::new()),
        PlaceId::Tournament(id) => {
            server.store.check_tournament_exists(id).await?;
            Some(String::new())
        }
    };
    let request = ClaimRequest {
        place: &id.key(),
        server: &server.id,
        setup: setup.as_deref(),
        now: server.clock.now().calendar,
        may_take_over: server.trusts_leases(),
    };
    let record = match server.store.claim(&request).await? {
        Claim::Granted(record) => record,
        Claim::Elsewhere(_) if new_room.is_some() => return Err(NotHere::Contested),
        Claim::Elsewhere(owner) => return Err(NotHere::Elsewhere(owner)),
        Claim::Missing => return Err(ServerError::NoSuchRoom.into()),
    };
    let lease = record.lease;
    match make_place(server, id, &record.setup, record.handover.as_deref()).await {
        Ok(place) => Ok(Claimed { lease, place }),
        // The lease keeps what was handed over, for the next try.
        Err(error) if matches!(error.downcast_ref(), Some(ServerError::Database)) => {
            Err(ServerError::Database.into())
        }
        Err(error) => {
            // Another version of the server may have left it so.
            tracing::warn!(%error, place = id.key(), "cannot take a place over");
            server.store.release(&lease).await?;
            Err(NotHere::Contested)
        }
    }
}

pub(super) fn turn_away(mut mailbox: Receiver<Mail>, why: &NotHere) {
    mailbox.close();
    while let Ok(mail) = mailbox.try_recv() {
        let Mail::Arrive(_, to_session) = mail else {
            continue;
        };
        let answer = match why {
            NotHere::Elsewhere(owner) => FromPlace::Redirect(owner.clone()),
            NotHere::Refused(fault) => FromPlace::Answer(Err(fault.clone().into())),
            NotHere::Contested => continue,
        };
        // A visitor who has gone needs no answer.
        let _ = to_session.send(answer);
    }
}
