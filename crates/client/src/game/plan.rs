//! What a game is made from, and so what a restart makes again.

use tilefall_bots::Move;
use tilefall_protocol::{DAILY, LeaderboardId};
use tilefall_referee::GameRequest;
use tilefall_rules::battle::Terms;
use tilefall_rules::{Assist, GameKind, ReadError, Replay, Rules, Setup};

use super::series::Series;
use crate::library::Library;
use crate::mistakes::{Mistake, Retry};
use crate::player::Player;

/// The id of a game that was played on from a replay ends in this and the moves that were made by
/// then. It is the one place where a replay can keep that, for a restart to come back to.
const BRANCH_MARK: &str = "-from-";

/// One side of a match that is to be played.
#[derive(Clone, Debug)]
pub struct Contestant {
    /// Their game.
    pub request: GameRequest,
    /// Who they are.
    pub player: Player,
}

/// A game to play, and who plays it.
#[derive(Clone, Debug)]
pub struct Plan {
    pub(crate) source: Source,
    /// One for each seat.
    pub(crate) players: Vec<Player>,
    /// One for each seat, too.
    pub(crate) terms: Vec<Terms>,
    pub(crate) purpose: Purpose,
    pub(crate) series: Series,
    /// The name of the saved or held replay that is raced.
    pub(crate) ghost: Option<String>,
}

#[derive(Clone, Debug)]
pub(crate) enum Source {
    /// A new game here, with one request for each seat.
    New(Vec<GameRequest>),
    /// A new game here that begins as a replay does, after so many of its moves.
    Branch(Box<Replay>, u32),
    /// A game for a server's leaderboard.
    Ranked(LeaderboardId),
    /// A match in the player's room or tournament.
    Room,
}

#[derive(Clone, Debug)]
pub(crate) enum Purpose {
    /// It is saved in the library.
    Play,
    /// A well in which to feel the handling. It begins again when it fills.
    TryOut,
    /// A step of a lesson, or a puzzle. Its study judges it, and it is not saved.
    Drill,
    /// One move, which the coach judges.
    Mistake {
        key: String,
        retry: Box<Retry>,
        /// The better move, if the player has asked to see it.
        answer: Option<Move>,
    },
}

/// The pieces on which a ghost is raced.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum GhostDeal {
    /// Those that it had.
    Same,
    /// Those of a new seed.
    Fresh,
}

/// How a game came to be on the screen.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Arrival {
    /// It has just been dealt.
    New,
    /// The player chose to play on in it.
    Continued,
    /// A reload or the browser's history brought it back, so it waits, paused.
    Restored,
}

impl Plan {
    /// A game for the person here.
    pub fn solo(request: GameRequest) -> Self {
        Self::of(vec![Contestant {
            request,
            player: Player::Person,
        }])
    }

    /// A game or a match for anyone.
    pub fn of(contestants: Vec<Contestant>) -> Self {
        let mut requests = Vec::new();
        let mut players = Vec::new();
        for Contestant { request, player } in contestants {
            requests.push(GameRequest {
                player: player.name(),
                ..request
            });
            players.push(player);
        }
        Self::for_play(Source::New(requests), players)
    }

    /// Gives each seat a team and a handicap.
    #[must_use]
    pub fn on_terms(self, terms: Vec<Terms>) -> Self {
        Self { terms, ..self }
    }

    /// Makes this match the first of a series.
    #[must_use]
    pub fn in_series(self, series: Series) -> Self {
        Self { series, ..self }
    }

    /// A game by a replay's rules, beside that replay, which is saved or held under a name. On the
    /// same pieces it is unranked.
    pub fn against_ghost(replay: &Replay, name: &str, deal: GhostDeal) -> Self {
        let seed = match deal {
            GhostDeal::Same => Some(replay.setup().seed().into()),
            GhostDeal::Fresh => None,
        };
        let request = GameRequest {
            seed,
            ..request_from_replay(replay)
        };
        Self {
            ghost: Some(name.into()),
            ..Self::solo(request)
        }
    }

    /// Plays on from a move of a replay, as a new and unranked game.
    pub fn branch(replay: &Replay, moves: u32) -> Self {
        Self::for_play(
            Source::Branch(replay.clone().into(), moves),
            vec![Player::Person],
        )
    }

    /// A game for a server's leaderboard.
    pub fn ranked(leaderboard: LeaderboardId) -> Self {
        Self::for_play(Source::Ranked(leaderboard), vec![Player::Person])
    }

    /// A short well in which to feel the handling. Nothing is judged or saved.
    pub fn try_out() -> Result<Self, ReadError> {
        let rules = Rules::standard(GameKind::Blocks, "practice")?
            .with_toml("height = 12\npreviews = 3")?;
        Ok(Self {
            purpose: Purpose::TryOut,
            ..Self::solo(GameRequest::new(rules))
        })
    }

    /// The position before a mistake, for one move.
    pub fn mistake(key: &str, mistake: &Mistake) -> Result<Self, ReadError> {
        let retry = mistake.retry()?;
        let plan = Self::solo(retry.request.clone());
        let purpose = Purpose::Mistake {
            key: key.into(),
            retry: retry.into(),
            answer: None,
        };
        Ok(Self { purpose, ..plan })
    }

    pub(crate) fn drill(setup: &Setup) -> Self {
        let request = GameRequest {
            seed: Some(setup.seed().into()),
            start: setup.start_position().cloned().unwrap_or_default(),
            ..GameRequest::new(setup.rules().clone())
        };
        Self {
            purpose: Purpose::Drill,
            ..Self::solo(request)
        }
    }

    /// The server says who plays.
    pub(crate) fn in_room() -> Self {
        Self::for_play(Source::Room, Vec::new())
    }

    fn for_play(source: Source, players: Vec<Player>) -> Self {
        let purpose = Purpose::Play;
        Self {
            source,
            terms: vec![Terms::default(); players.len()],
            players,
            purpose,
            series: Series::SINGLE,
            ghost: None,
        }
    }

    /// What a saved game was made from. There is none if one of its players is out of reach.
    pub(crate) fn from_replay(replay: &Replay) -> Option<Self> {
        let players = Player::all_of(replay)?;
        if let Some(moves) = replay.id().and_then(branch_point) {
            return Some(Self::branch(replay, moves));
        }
        let sides = replay.seats().into_iter();
        let contestant = |(side, player)| Contestant {
            request: request_from_replay(side),
            player,
        };
        let series = replay.id().map_or(Series::SINGLE, Series::marked_in);
        let plan = Self::of(sides.zip(players).map(contestant).collect()).in_series(series);
        Some(match replay.battle() {
            Some(battle) => plan.on_terms(battle.terms().to_vec()),
            None => plan,
        })
    }

    /// Gives a bot that adapts the level that the player's results call for.
    pub(crate) fn adapt(&mut self, library: &Library) {
        if self.series.adapts
            && library.is_listed()
            && let Source::New(requests) = &mut self.source
            && let [first, second] = &mut requests[..]
            && let Player::Bot(bot) = &mut self.players[1]
        {
            bot.level = library.even_level(first.rules.game(), bot.pace);
            second.player = self.players[1].name();
        }
    }

    /// The rules of a new game that is played alone.
    pub(crate) fn solo_rules(&self) -> Option<&Rules> {
        match &self.source {
            Source::New(requests) if requests.len() == 1 => Some(&requests[0].rules),
            _ => None,
        }
    }

    pub(crate) fn is_online(&self) -> bool {
        matches!(self.source, Source::Ranked(_) | Source::Room)
    }

    pub(crate) fn leaderboard(&self) -> Option<&LeaderboardId> {
        match &self.source {
            Source::Ranked(leaderboard) => Some(leaderboard),
            _ => None,
        }
    }

    pub(crate) fn is_daily(&self) -> bool {
        self.leaderboard()
            .is_some_and(|leaderboard| leaderboard.mode == DAILY)
    }
}

fn request_from_replay(replay: &Replay) -> GameRequest {
    let setup = replay.setup();
    let has_chosen_seed = replay.assists().any(|assist| assist == Assist::Seed);
    GameRequest {
        seed: has_chosen_seed.then(|| setup.seed().into()),
        start: setup.start_position().cloned().unwrap_or_default(),
        ..GameRequest::new(setup.rules().clone())
    }
}

pub(super) fn branch_id(id: &str, moves: u32) -> String {
    format!("{id}{BRANCH_MARK}{moves}")
}

/// A host may have added to the name, to keep two copies of a game apart.
fn branch_point(id: &str) -> Option<u32> {
    let (_, rest) = id.rsplit_once(BRANCH_MARK)?;
    rest.split(|letter: char| !letter.is_ascii_digit())
        .next()?
        .parse()
        .ok()
}
