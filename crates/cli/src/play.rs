//! `tilefall play`.

use std::path::PathBuf;
use std::process::ExitCode;

use tilefall_app::{GameRequest, Launch, Player};
use tilefall_native::{Bot, FileError, read_text};
use tilefall_rules::{GameKind, Rules, Setup, limits};

use crate::show;

/// Start a game at once, or open the menu
#[derive(Default, clap::Args)]
#[command(after_help = modes_help())]
pub(crate) struct Arguments {
    /// blocks, chains or lines
    game: Option<GameKind>,

    /// One of the game's modes, listed below
    mode: Option<String>,

    /// Deal from this seed, which may be any text. The game is unranked
    #[arg(long, value_name = "S", allow_hyphen_values = true)]
    seed: Option<String>,

    /// Change the mode's rules by the keys of a TOML file. The game is unranked
    #[arg(long, value_name = "FILE")]
    rules: Option<PathBuf>,

    /// Start from a fumen, a link, or a file with one or with a board as text. Without a MODE this
    /// is practice, or the puzzle that the link sets. The game is unranked
    #[arg(long, value_name = "POSITION", allow_hyphen_values = true)]
    from: Option<String>,
    /// Play a match against easy, normal, hard, max, tbp:COMMAND, or a friend at this keyboard
    #[arg(long, value_name = "BOT", value_parser = rival)]
    vs: Option<Rival>,
    /// The opponent's game, if it is not the same: blocks or chains
    #[arg(long, value_name = "GAME", requires = "vs")]
    vs_game: Option<GameKind>,
    #[command(flatten)]
    host: crate::host::Arguments,
}

/// A bot, or else a friend.
#[derive(Clone)]
struct Rival(Option<Bot>);

fn rival(name: &str) -> Result<Rival, tilefall_native::ParseBotError> {
    (!name.eq_ignore_ascii_case("friend"))
        .then(|| name.parse())
        .transpose()
        .map(Rival)
}

fn modes_help() -> String {
    let line = |game: &GameKind| {
        format!(
            "\n  {:8}{}",
            game.name(),
            game.modes().collect::<Vec<_>>().join(", ")
        )
    };
    let modes: String = GameKind::ALL.iter().map(line).collect();
    format!("Modes, the default first:{modes}\n\nExample: tilefall play blocks sprint")
}

impl Arguments {
    fn mode(&self) -> Option<&str> {
        let has_matches = self.game.is_none_or(GameKind::is_real_time);
        self.mode
            .as_deref()
            .or(self.vs.as_ref().filter(|_| has_matches).and(Some("versus")))
    }

    fn versus(&self, order: Option<GameRequest>, bot: Option<&Bot>) -> anyhow::Result<Launch> {
        let Some(mut own) = order.filter(|own| {
            own.rules.game().is_real_time() && self.vs_game.is_none_or(GameKind::is_real_time)
        }) else {
            crate::wrong_usage(
                "play",
                "--vs needs a GAME, and only blocks and chains have matches",
            )
        };
        (own.rules, own.seed) = (
            own.rules.with_toml("takes_attacks = true")?,
            self.seed.clone(),
        );
        let other = match self.vs_game.filter(|&game| game != own.rules.game()) {
            Some(game) => GameRequest::new(Rules::standard(game, "versus")?),
            None => own.clone(),
        };
        bot.into_iter()
            .try_for_each(|bot| crate::arena::check(bot, &Setup::new(other.rules.clone(), "")))?;
        let players = match bot {
            Some(Bot::Ours(level)) => [Player::Person, Player::Bot(*level)],
            Some(Bot::Outside(_)) => [Player::Person, Player::Outside],
            None => [Player::Left, Player::Right],
        };
        Ok(Launch::Match([own, other].into(), players))
    }

    fn rules(&self) -> Result<Option<Rules>, FileError> {
        let standard = self.game.map(|game| {
            Rules::standard(game, self.mode().unwrap_or(game.default_mode()))
                .unwrap_or_else(|error| crate::wrong_usage("play", error))
        });
        let Some(path) = &self.rules else {
            return Ok(standard);
        };
        let rules = Rules::from_toml(
            &read_text(path, limits::TEXT_BYTES)?,
            self.game,
            self.mode(),
        );
        rules.map(Some).map_err(|error| FileError::new(path, error))
    }
}

pub(crate) fn run(arguments: Arguments) -> anyhow::Result<ExitCode> {
    let rules = arguments.rules()?;
    let order = match &arguments.from {
        Some(source) => {
            let position = show::read(source, rules.as_ref().map(Rules::game))?;
            let rules = rules.filter(|_| arguments.mode().is_some() || arguments.rules.is_some());
            Some(
                GameRequest::at(&position, 0, rules.as_ref())
                    .map_err(|error| show::fault(source, error))?,
            )
        }
        None => rules.map(GameRequest::new),
    };
    if let Some(Rival(bot)) = &arguments.vs {
        return arguments
            .host
            .run_with(arguments.versus(order, bot.as_ref())?, bot.clone());
    }
    let launch = match (order, arguments.seed) {
        (Some(order), seed) => Launch::Play(GameRequest { seed, ..order }.into()),
        (None, Some(_)) => crate::wrong_usage("play", "--seed needs a GAME to deal"),
        (None, None) => Launch::Menu,
    };
    arguments.host.run(launch)
}
