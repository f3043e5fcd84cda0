//! What a server has said of its players, its quick matches and its tournaments.

use tilefall_protocol::v2::{Challenge, ToClient, ToServer};
use tilefall_protocol::{Games, Profile, Ratings, Tournament, TournamentSummary};
use tilefall_rules::{GameKind, Millis};

struct Followed {
    tournament: Box<Tournament>,
    /// When that came, on the host's clock.
    heard_at: Millis,
}

/// A list that comes in pages.
struct Paged<T> {
    /// The request for its first page.
    first: ToServer,
    found: Option<T>,
}

/// The latest of that, for whichever screen wants it.
#[derive(Default)]
pub struct Club {
    /// The game in which the player wants a quick match, until one has begun.
    pub(crate) wanted_pool: Option<GameKind>,
    pub(crate) others_seeking: Option<usize>,
    followed: Option<Followed>,
    tournaments: Option<Vec<TournamentSummary>>,
    profile: Option<Box<Profile>>,
    games: Option<Paged<Games>>,
    ratings: Option<Paged<Ratings>>,
    pub(crate) challenges: Vec<Challenge>,
    pub(crate) challenges_due: Millis,
}

impl Club {
    /// The game in which the player wants a quick match.
    pub fn wanted_pool(&self) -> Option<GameKind> {
        self.wanted_pool
    }

    /// How many others wait for one, while the player does.
    pub fn others_seeking(&self) -> Option<usize> {
        self.others_seeking
    }

    /// The tournament that the player follows.
    pub fn tournament(&self) -> Option<&Tournament> {
        Some(&self.followed.as_ref()?.tournament)
    }

    /// The server's time by that tournament's last word, in seconds since 1970.
    pub fn tournament_time(&self, now: Millis) -> Option<u64> {
        let followed = self.followed.as_ref()?;
        Some(followed.tournament.now + (now - followed.heard_at).0 / 1000)
    }

    /// The latest tournaments, once they have come.
    pub fn tournaments(&self) -> Option<&[TournamentSummary]> {
        self.tournaments.as_deref()
    }

    /// The profile that was last asked for, once it has come.
    pub fn profile(&self) -> Option<&Profile> {
        self.profile.as_deref()
    }

    /// The pages of that player's games that have come.
    pub fn games(&self) -> Option<&Games> {
        self.games.as_ref()?.found.as_ref()
    }

    /// The pages that have come of the ratings that were last asked for.
    pub fn ratings(&self) -> Option<&Ratings> {
        self.ratings.as_ref()?.found.as_ref()
    }

    /// The rooms in which someone waits for the player.
    pub fn challenges(&self) -> &[Challenge] {
        &self.challenges
    }

    pub(crate) fn is_somewhere(&self) -> bool {
        self.others_seeking.is_some() || self.followed.is_some()
    }

    pub(crate) fn follow(&mut self, tournament: Box<Tournament>, now: Millis) {
        self.followed = Some(Followed {
            tournament,
            heard_at: now,
        });
    }

    /// The player is in no pool and no tournament.
    pub(crate) fn leave(&mut self) {
        self.others_seeking = None;
        self.followed = None;
    }

    /// Forgets what an earlier request of the same kind has brought.
    pub(crate) fn on_request(&mut self, request: &ToServer) {
        let first = request.clone();
        match request {
            ToServer::Profile { .. } => self.profile = None,
            ToServer::Games { after: None, .. } => self.games = Some(Paged { first, found: None }),
            ToServer::Ratings { after: None, .. } => {
                self.ratings = Some(Paged { first, found: None });
            }
            _ => {}
        }
    }

    /// The request for the page of games that is to come next, if any is.
    pub(crate) fn next_games(&self) -> Option<ToServer> {
        let list = self.games.as_ref()?;
        let mut request = list.first.clone();
        if let (ToServer::Games { after, .. }, Some(found)) = (&mut request, &list.found) {
            *after = Some(found.next.clone()?);
        }
        Some(request)
    }

    /// The same for the ratings.
    pub(crate) fn next_ratings(&self) -> Option<ToServer> {
        let list = self.ratings.as_ref()?;
        let mut request = list.first.clone();
        if let (ToServer::Ratings { after, .. }, Some(found)) = (&mut request, &list.found) {
            *after = Some(found.next.clone()?);
        }
        Some(request)
    }

    pub(crate) fn on_answer(&mut self, request: &ToServer, answer: &ToClient) {
        match answer {
            ToClient::Profile(profile) => self.profile = Some(profile.clone()),
            ToClient::Tournaments { tournaments } => self.tournaments = Some(tournaments.clone()),
            ToClient::Games(page) if self.next_games().as_ref() == Some(request) => {
                if let Some(list) = &mut self.games {
                    let found = list.found.get_or_insert_default();
                    found.games.extend_from_slice(&page.games);
                    found.next.clone_from(&page.next);
                }
            }
            ToClient::Ratings(page) if self.next_ratings().as_ref() == Some(request) => {
                if let Some(list) = &mut self.ratings {
                    let found = list.found.get_or_insert_default();
                    found.entries.extend_from_slice(&page.entries);
                    found.next.clone_from(&page.next);
                }
            }
            _ => {}
        }
    }
}
