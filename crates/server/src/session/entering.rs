//! The requests that take a session to a place, or are for the place that it is in.

use std::collections::BTreeMap;

use tilefall_protocol::v2::{Fault, RoomSettings, ToServer};

use super::requests::Session;
use super::visits::room_id;
use crate::error::ServerError;
use crate::link::PlaceId;
use crate::play::{Entrance, RoomSetup, ToPlace};
use crate::tournaments::tournament_id;

/// No game's id is longer.
const LONGEST_ID_BYTES: usize = 128;
const LONGEST_SEED_CHARS: usize = 64;

fn check_game_id(request: &ToServer) -> Result<(), ServerError> {
    let game_id = match request {
        ToServer::Resume { game_id } => Some(game_id),
        ToServer::Join { game_id, .. } | ToServer::Follow { game_id, .. } => game_id.as_ref(),
        _ => None,
    };
    if game_id.is_some_and(|id| id.len() > LONGEST_ID_BYTES) {
        return Err(ServerError::GameLost);
    }
    Ok(())
}

fn leads_to_match(request: &ToServer) -> bool {
    matches!(
        request,
        ToServer::Ready { game: Some(_), .. }
            | ToServer::Seek { .. }
            | ToServer::Enrol { plays: true }
    )
}

impl Session {
    pub(super) async fn ask_place(&mut self, request: ToServer) -> Result<(), Fault> {
        check_game_id(&request)?;
        if leads_to_match(&request) {
            self.server.check_room_for_matches()?;
        }
        if request.is_for_place() {
            let answer = self.visits.ask(ToPlace::Request(request.into())).await;
            return answer.unwrap_or_else(|| Err(ServerError::NoSeat.into()));
        }
        match request {
            ToServer::Ranked {
                leaderboard,
                handling,
            } => {
                self.enter(
                    self.ranked_place()?,
                    Entrance::Ranked {
                        leaderboard,
                        handling,
                    },
                )
                .await
            }
            ToServer::Resume { game_id } => {
                self.enter(self.ranked_place()?, Entrance::Resume { game_id })
                    .await
            }
            ToServer::Join {
                code,
                game_id,
                watch,
            } => {
                self.enter(room_id(&code)?, Entrance::Join { game_id, watch })
                    .await
            }
            ToServer::Seek { pool, handling } => {
                let rating = self.server.rating(&self.owner()?.player, pool).await?;
                self.enter(PlaceId::Pool(pool), Entrance::Seek { rating, handling })
                    .await
            }
            ToServer::Follow {
                tournament,
                game_id,
                handling,
            } => {
                let place = PlaceId::Tournament(tournament_id(&tournament)?);
                let ratings = match self.visitor().player {
                    Some(player) => self.server.ratings_of(&player).await?,
                    None => BTreeMap::new(),
                };
                self.enter(
                    place,
                    Entrance::Follow {
                        game_id,
                        handling,
                        ratings,
                    },
                )
                .await
            }
            ToServer::Open {
                listed,
                seed,
                settings,
                challenge,
            } => self.open_room(listed, seed, settings, challenge).await,
            ToServer::Leave => {
                self.visits.leave().await;
                Ok(())
            }
            _ => Err(ServerError::UnknownRequest.into()),
        }
    }

    fn ranked_place(&self) -> Result<PlaceId, ServerError> {
        Ok(PlaceId::Ranked(self.owner()?.player.id.clone()))
    }

    async fn enter(&mut self, place: PlaceId, entrance: Entrance) -> Result<(), Fault> {
        let visitor = self.visitor();
        self.visits.enter(place, visitor, entrance).await
    }

    async fn open_room(
        &mut self,
        is_listed: bool,
        seed: Option<String>,
        settings: RoomSettings,
        challenged: Option<String>,
    ) -> Result<(), Fault> {
        let host = self.owner()?.player.clone();
        let seed = seed.map(|seed| seed.chars().take(LONGEST_SEED_CHARS).collect());
        let mut setup = RoomSetup::hosted(host, is_listed, seed, settings)?;
        if let Some(name) = challenged {
            setup = setup.challenging(self.server.find_player(&name).await?)?;
        }
        let visitor = self.visitor();
        self.visits.open_room(&setup, visitor, self.address).await
    }
}
