//! The client's part in quick matches, challenges, profiles and tournaments.

use tilefall_protocol::v2::{Challenge, RoomSettings, ToServer};
use tilefall_rules::Millis;

use super::Client;
use crate::game::LiveGame;
use crate::intent::ClubIntent;
use crate::notice::Notice;
use crate::online::{Club, ConnectionStatus};

const CHALLENGES_EVERY: Millis = Millis(5000);

impl Client {
    /// What the server has said of its players, its quick matches and its tournaments.
    pub fn club(&self) -> &Club {
        &self.club
    }

    pub(super) fn on_club_intent(&mut self, intent: ClubIntent) {
        let handling = self.services.settings.handling();
        let request = match intent {
            ClubIntent::Seek(pool) => {
                self.connect_patiently();
                self.club.wanted_pool = Some(pool);
                ToServer::Seek { pool, handling }
            }
            ClubIntent::StopSeeking => {
                if self.club.wanted_pool.take().is_some() {
                    self.leave();
                }
                return;
            }
            ClubIntent::Challenge(name) => ToServer::Open {
                listed: false,
                seed: None,
                settings: RoomSettings::default(),
                challenge: Some(name),
            },
            ClubIntent::ShowProfile(name) => {
                self.ask_server(ToServer::Profile { name: name.clone() });
                ToServer::Games { name, after: None }
            }
            ClubIntent::MoreGames => return self.ask_for_page(self.club.next_games()),
            ClubIntent::ShowRatings { pool, all } => ToServer::Ratings {
                pool,
                all,
                after: None,
            },
            ClubIntent::MoreRatings => return self.ask_for_page(self.club.next_ratings()),
            ClubIntent::ListTournaments => ToServer::Tournaments,
            ClubIntent::NewTournament {
                plan,
                starts_in_minutes,
            } => ToServer::NewTournament {
                plan,
                starts_in_minutes,
            },
            ClubIntent::Follow(tournament) => {
                self.connect_patiently();
                ToServer::Follow {
                    tournament,
                    game_id: None,
                    handling,
                }
            }
            // A challenge may have taken the player to a room since.
            ClubIntent::Unfollow if self.lobby.membership().is_some() => return,
            ClubIntent::Unfollow => return self.leave(),
        };
        self.ask_server(request);
    }

    /// The connection's pings wake the client often enough for this.
    pub(super) fn look_for_challenges(&mut self) {
        let now = self.services.now.steady;
        let connection = &mut self.services.connection;
        if now >= self.club.challenges_due
            && *connection.status() == ConnectionStatus::Up
            && connection.name().is_some()
            && !self.games.live().any(LiveGame::is_busy)
        {
            self.club.challenges_due = now + CHALLENGES_EVERY;
            connection.request(ToServer::Challenges);
        }
    }

    pub(super) fn on_challenges(&mut self, challenges: Vec<Challenge>) {
        let known = std::mem::replace(&mut self.club.challenges, challenges);
        if let Some(new) = self
            .club
            .challenges
            .iter()
            .find(|challenge| !known.contains(challenge))
        {
            self.services
                .queue
                .notify(Notice::Challenged(new.from.clone()));
        }
    }
}
