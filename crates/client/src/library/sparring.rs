//! The level of bot that would give the player an even match.

use tilefall_bots::{BotConfig, Level, Pace};
use tilefall_referee::Verdict;
use tilefall_rules::GameKind;

use super::Library;
use crate::entry::Entry;
use crate::player::Player;

/// Older matches than so many count for nothing.
const RECENT_MATCHES: usize = 50;
/// The levels by which a result moves the estimate, if it was a complete surprise.
const LARGEST_STEP: f64 = 2.5;
/// Whoever is so many levels stronger wins nine matches in ten.
const LEVELS_FOR_NINE_TO_ONE: f64 = 4.0;

/// A decided match of the player's against one of our bots.
struct Bout {
    bot: BotConfig,
    /// 1 for a win, a half for a draw, and 0 for a loss.
    score: f64,
}

impl Bout {
    fn of(entry: &Entry) -> Option<Self> {
        let opponent = entry.opponent.as_ref()?;
        let bot = Player::bot_named(opponent.name.as_deref()?)?;
        let score = match opponent.verdict? {
            Verdict::Won => 1.0,
            Verdict::Draw => 0.5,
            Verdict::Lost => 0.0,
        };
        entry.is_playable().then_some(Self { bot, score })
    }
}

impl Library {
    /// This is an Elo rating on the scale of the levels, from the matches against bots at one pace.
    /// So a loss to a far stronger bot changes nothing.
    pub fn even_level(&self, game: GameKind, pace: Option<Pace>) -> Level {
        let of_game = self.entries().iter().filter(|entry| entry.game == game);
        let bouts = of_game.filter_map(Bout::of);
        let at_pace = bouts.filter(|bout| bout.bot.pace == pace);
        let newest_first: Vec<Bout> = at_pace.take(RECENT_MATCHES).collect();

        let number = |level: Level| level.number() as f64;
        let mut rating = number(Level::NORMAL);
        for bout in newest_first.iter().rev() {
            let lead = rating - number(bout.bot.level);
            let odds = 9_f64.powf(lead / LEVELS_FOR_NINE_TO_ONE);
            let expected = odds / (1.0 + odds);
            rating += LARGEST_STEP * (bout.score - expected);
            rating = rating.clamp(number(Level::WEAKEST), number(Level::MAX));
        }
        Level::try_from(rating.round() as usize).unwrap_or(Level::NORMAL)
    }
}
