//! `tilefall play`.

use std::path::PathBuf;
use std::process::ExitCode;

use tilefall_app::{Contestant, GameRequest, Launch, Player, Series};
use tilefall_bots::Level;
use tilefall_native::{Bot, FileError, ParseBotError, read_library, read_text};
use tilefall_rules::{GameKind, Rules, Setup, limits};

use crate::{arena, position, wrong_usage};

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

    /// Change the mode's rules by the keys of a TOML file. The game is unranked, unless the file has
    /// a name: then it joins the menu, and keeps records of its own
    #[arg(long, value_name = "FILE")]
    rules: Option<PathBuf>,

    /// Start from a fumen, a link, or a file with one or with a board as text. Without a MODE this
    /// is practice, or the puzzle that the link sets. The game is unranked
    #[arg(long, value_name = "POSITION", allow_hyphen_values = true)]
    from: Option<String>,
    /// Play a match against 1 to 20, easy, normal, hard, max, adaptive, tbp:COMMAND, or a friend at
    /// this keyboard. 12@1.5 sets the pieces a second
    #[arg(long, value_name = "BOT", value_parser = parse_opponent)]
    vs: Option<Opponent>,
    /// The opponent's game, if it is not the same: blocks or chains
    #[arg(long, value_name = "GAME", requires = "vs")]
    vs_game: Option<GameKind>,
    /// Play a set, until one side has won so many matches
    #[arg(long, value_name = "N", requires = "vs", value_parser = clap::value_parser!(u8).range(1..=99))]
    first_to: Option<u8>,
    #[command(flatten)]
    host: crate::host::Arguments,
}

#[derive(Clone)]
enum Opponent {
    Bot(Bot),
    /// Our bot, at the level that the player's results call for.
    Adaptive,
    /// A second person at the same keyboard.
    Friend,
}

impl Opponent {
    /// An adaptive bot is given as `normal`, where it begins.
    fn bot(&self) -> Option<Bot> {
        match self {
            Self::Bot(bot) => Some(bot.clone()),
            Self::Adaptive => Some(Bot::Ours(Level::NORMAL.into())),
            Self::Friend => None,
        }
    }
}

fn parse_opponent(name: &str) -> Result<Opponent, ParseBotError> {
    if name.eq_ignore_ascii_case("friend") {
        return Ok(Opponent::Friend);
    }
    if name.eq_ignore_ascii_case("adaptive") {
        return Ok(Opponent::Adaptive);
    }
    name.parse().map(Opponent::Bot)
}

fn modes_help() -> String {
    let mut help = String::from("Modes, the default first:\n");
    for game in GameKind::ALL {
        let modes: Vec<_> = game.modes().collect();
        help += &format!("  {:8}{}\n", game.name(), modes.join(", "));
    }
    help + "\nExample: tilefall play blocks sprint"
}

impl Arguments {
    /// The mode that was named, or that `--vs` implies in a game.
    fn mode(&self, game: GameKind) -> Option<&str> {
        if let Some(mode) = &self.mode {
            return Some(mode);
        }
        self.vs.is_some().then(|| game.match_mode())
    }

    /// The rules that GAME, MODE and `--rules` ask for, if they ask for any.
    fn rules(&self) -> Result<Option<Rules>, FileError> {
        // An unknown mode is wrong usage even with a rules file, so it is looked up first.
        let standard = self.game.map(|game| {
            let mode = self.mode(game).unwrap_or(game.default_mode());
            Rules::standard(game, mode).unwrap_or_else(|error| wrong_usage("play", error))
        });
        let Some(path) = &self.rules else {
            return Ok(standard);
        };
        let text = read_text(path, limits::TEXT_BYTES)?;
        let read = |mode| Rules::from_toml(&text, self.game, mode);
        // Without GAME, the file says which game it is. One that needs a match's mode to be read
        // at all has attacks.
        let named_game = || read(None).map_or(GameKind::ALL[0], |rules| rules.game());
        let game = self.game.unwrap_or_else(named_game);
        let rules = read(self.mode(game)).map_err(|error| FileError::new(path, error))?;
        Ok(Some(rules))
    }

    /// The game that the arguments ask for. Without one, the menu opens.
    fn game_request(&self) -> anyhow::Result<Option<GameRequest>> {
        let rules = self.rules()?;
        let Some(source) = &self.from else {
            return Ok(rules.map(GameRequest::new));
        };
        let position = position::read(source, rules.as_ref().map(Rules::game))?;
        // A GAME alone only says how to read the position, which then picks its own mode.
        let has_chosen_rules = self.mode.is_some() || self.vs.is_some() || self.rules.is_some();
        let rules = if has_chosen_rules { rules } else { None };
        let request = GameRequest::at(&position, 0, rules.as_ref())
            .map_err(|error| position::error_in(source, error))?;
        Ok(Some(request))
    }

    fn versus(&self, request: Option<GameRequest>, opponent: &Opponent) -> anyhow::Result<Launch> {
        let Some(mut first) = request else {
            wrong_usage("play", "--vs needs a GAME");
        };
        let game = first.rules.game();
        if let Some(other) = self.vs_game
            && !game.can_meet(other)
        {
            wrong_usage(
                "play",
                format!("{game} cannot play a match against {other}"),
            );
        }
        first.rules = first.rules.for_match()?;
        first.seed = self.seed.clone();
        let second = match self.vs_game {
            Some(other) if other != game => {
                GameRequest::new(Rules::standard(other, other.match_mode())?)
            }
            _ => first.clone(),
        };
        if let Some(bot) = opponent.bot() {
            arena::check_bot_can_play(&bot, &Setup::new(second.rules.clone(), ""))?;
        }
        let [first_player, second_player] = match opponent {
            Opponent::Bot(Bot::Ours(config)) => [Player::Person, Player::Bot(*config)],
            Opponent::Bot(Bot::Outside(_, pace)) => [Player::Person, Player::Outside(*pace)],
            Opponent::Adaptive => {
                let level = read_library().library.even_level(game, None);
                [Player::Person, Player::Bot(level.into())]
            }
            Opponent::Friend => [Player::Left, Player::Right],
        };
        let series = Series {
            adapts: matches!(opponent, Opponent::Adaptive),
            ..Series::first_to(self.first_to.unwrap_or(1))
        };
        let contestants = vec![
            Contestant {
                request: first,
                player: first_player,
            },
            Contestant {
                request: second,
                player: second_player,
            },
        ];
        Ok(Launch::Series(contestants, series))
    }
}

pub(crate) fn run(arguments: Arguments) -> anyhow::Result<ExitCode> {
    let request = arguments.game_request()?;
    if let Some(opponent) = &arguments.vs {
        let launch = arguments.versus(request, opponent)?;
        return arguments.host.run_with(launch, opponent.bot());
    }
    let launch = match request {
        Some(mut request) => {
            request.seed = arguments.seed;
            Launch::Play(request.into())
        }
        None if arguments.seed.is_some() => wrong_usage("play", "--seed needs a GAME to deal"),
        None => Launch::Menu,
    };
    arguments.host.run(launch)
}
