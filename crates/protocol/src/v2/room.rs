//! A room, as its members see it.

use serde::{Deserialize, Serialize};
use tilefall_rules::{GameKind, Rules};

use crate::Rating;

/// Names a member or a spectator within a room.
pub type MemberId = u32;

/// Who plays whom.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Format {
    /// Everyone at once.
    #[default]
    Everyone,
    /// Two teams.
    Teams,
    /// The first two in the queue. The loser goes to its end.
    WinnerStays,
}

/// What a host chooses. The defaults are those of a room of version 1.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct RoomSettings {
    /// With none, each player chooses among the games that have attacks.
    pub game: Option<GameKind>,
    /// One of [`modes_of`] that game.
    pub mode: String,
    /// A rule file's rules, in place of the game and the mode.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub rules: Option<Box<Rules>>,
    /// Who plays whom.
    pub format: Format,
    /// The wins that take the set. With none, the wins count on.
    pub first_to: Option<u32>,
    /// How many seats it has.
    pub size: usize,
    /// Whether only those who are in it can enter.
    pub is_locked: bool,
    /// Whether people may chat.
    pub has_chat: bool,
}

impl Default for RoomSettings {
    fn default() -> Self {
        Self {
            game: None,
            mode: "versus".into(),
            rules: None,
            format: Format::Everyone,
            first_to: None,
            size: 2,
            is_locked: false,
            has_chat: true,
        }
    }
}

/// The modes in which a room or a tournament can play a game: its fights, and then its races.
pub fn modes_of(game: GameKind) -> Vec<&'static str> {
    let mut modes = game.info().match_modes.to_vec();
    modes.extend(game.modes().find(|&mode| mode == "sprint"));
    modes
}

impl RoomSettings {
    /// The game that everyone plays, unless each chooses.
    pub fn fixed_game(&self) -> Option<GameKind> {
        self.rules.as_ref().map(|rules| rules.game()).or(self.game)
    }

    /// The rules of a player who has asked for a game. There are none if it cannot be played here.
    pub fn rules_for(&self, wanted: GameKind) -> Option<Rules> {
        if let Some(rules) = &self.rules {
            return Some((**rules).clone());
        }
        let Some(game) = self.game else {
            // A game that lacks the room's mode is played in its usual one.
            let modes = wanted.info().match_modes;
            let mode = modes.iter().find(|&&mode| mode == self.mode);
            let rules = Rules::standard(wanted, mode.unwrap_or(&modes[0])).ok()?;
            return rules.takes_attacks().then_some(rules);
        };
        let mode = modes_of(game).into_iter().find(|&mode| mode == self.mode)?;
        Rules::standard(game, mode).ok()
    }

    /// Whether its players race, in place of attacking each other.
    pub fn is_race(&self) -> bool {
        let rules = self.fixed_game().and_then(|game| self.rules_for(game));
        rules.is_some_and(|rules| !rules.takes_attacks())
    }
}

/// A room.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Room {
    /// Its code.
    pub code: String,
    /// Its players, in the order of the queue. There are at least two entries, and only of those
    /// can one be empty.
    pub seats: Vec<Option<Member>>,
    /// How many are watching.
    pub watchers: usize,
    /// Those of them who have a name.
    pub spectators: Vec<Spectator>,
    /// Whether a match is in play.
    pub is_playing: bool,
    /// The id of that match.
    pub game_id: Option<String>,
    /// What its host has chosen.
    pub settings: RoomSettings,
    /// The host's name. The room of a quick match has none.
    pub host: Option<String>,
    /// Whether its matches change ratings.
    pub is_rated: bool,
    /// Whether its seats are kept for certain players.
    pub is_reserved: bool,
    /// Who has won the set, until the next begins.
    pub champions: Vec<String>,
}

impl Room {
    /// Those who have a seat.
    pub fn members(&self) -> impl Iterator<Item = &Member> {
        self.seats.iter().flatten()
    }

    /// Whether anyone who comes can sit down.
    pub fn has_free_seat(&self) -> bool {
        !self.is_reserved && self.members().count() < self.settings.size
    }

    /// Whether every match here is one that a client of version 1 can show.
    pub fn fits_version_1(&self) -> bool {
        let settings = &self.settings;
        self.seats.len() == 2
            && settings.rules.is_none()
            && settings.mode == RoomSettings::default().mode
            && settings.format != Format::Teams
            && self.members().all(|member| member.attack_percent == 100)
    }
}

/// A player or a bot who has a seat.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Member {
    /// What the host's requests know them by.
    pub id: MemberId,
    /// Their name. A bot's is as in `bot:12`.
    pub name: String,
    /// Whether the server plays this seat.
    pub is_bot: bool,
    /// The game that they are ready to play.
    pub ready: Option<GameKind>,
    /// Their wins in the set.
    pub wins: u32,
    /// Whether they have no connection. Their seat waits for them.
    pub is_away: bool,
    /// Whether they are in the match that is in play.
    pub is_playing: bool,
    /// Their team, 0 or 1, where there are teams.
    pub team: Option<u8>,
    /// Their handicap: the share of their attack that they send, in percent.
    pub attack_percent: u16,
    /// Their rating, in a rated room.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub rating: Option<Rating>,
}

/// Someone with a name who is watching.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[expect(missing_docs)]
pub struct Spectator {
    pub id: MemberId,
    pub name: String,
}

/// Something that was said in a room.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[expect(missing_docs)]
pub struct ChatLine {
    pub name: String,
    pub text: String,
}

/// A room in which someone waits for the player.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Challenge {
    /// The room's code.
    pub code: String,
    /// Who waits.
    pub from: String,
}
