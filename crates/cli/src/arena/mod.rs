//! `tilefall arena`.

mod game;
mod table;

use std::collections::BTreeMap;
use std::io::{self, Write};
use std::num::NonZero;
use std::path::PathBuf;
use std::process::ExitCode;
use std::sync::atomic::{AtomicU32, Ordering};
use std::sync::mpsc::channel;
use std::time::Duration;

use anyhow::ensure;
use tilefall_bots::Question;
use tilefall_native::{Bot, Effort, FileError, write_replay};
use tilefall_rules::{GameKind, Rules, Setup};

use self::game::{Fixture, Played};

/// Let a bot play alone, or two play each other, with no display
///
/// Two bots play each seed twice, changing seats. A line for each game goes to standard output,
/// and the means with their 95% confidence intervals go to standard error.
#[derive(clap::Args)]
#[command(after_help = "Example: tilefall arena blocks --bot max --bot hard --games 20")]
pub(crate) struct Arguments {
    /// blocks, chains or lines
    game: GameKind,
    /// One of the game's modes [default: the game's first, or versus for two bots]
    mode: Option<String>,
    /// easy, normal, hard, max, or tbp:COMMAND. Give it twice for a match
    #[arg(long, required = true)]
    bot: Vec<Bot>,
    /// How many games
    #[arg(long, value_name = "N", default_value = "10")]
    games: NonZero<u32>,
    /// The first game's seed, from which the others follow
    #[arg(
        long,
        value_name = "S",
        default_value = "1",
        allow_hyphen_values = true
    )]
    seed: String,
    /// The time for one move, on one thread
    #[arg(long, value_name = "MS", conflicts_with = "nodes")]
    think: Option<u32>,
    /// The work for one move, which makes a run repeatable [default: the level's own]
    #[arg(long, value_name = "N")]
    nodes: Option<u64>,
    /// End a game after so many moves, and a match in a draw
    #[arg(long, value_name = "N", default_value_t = 2000)]
    moves: u32,
    /// Games at once [default: one for each core]
    #[arg(long, value_name = "N")]
    jobs: Option<NonZero<u16>>,
    /// Write each game's replay in this folder
    #[arg(long, value_name = "DIR")]
    save: Option<PathBuf>,
    /// Print one JSON object for each game
    #[arg(long)]
    json: bool,
}

/// Refuses a board that a bot cannot play, before any game begins.
pub(crate) fn check(bot: &Bot, setup: &Setup) -> anyhow::Result<()> {
    let rules = setup.rules();
    if let Bot::Outside(_) = bot {
        let is_standard = rules.width() == 10 && rules.dealt_tiles().len() == 7;
        let fits = rules
            .blocks()
            .is_some_and(|blocks| is_standard && blocks.has_hold());
        ensure!(
            fits,
            "a tbp: bot needs blocks with 10 columns, the seven pieces and a hold"
        );
    } else {
        Question::new(rules, &setup.start().visible(), bot.level()).search()?;
    }
    Ok(())
}

impl Arguments {
    fn rules(&self) -> anyhow::Result<Rules> {
        let is_match = self.bot.len() == 2;
        if self.bot.len() > 2 || (is_match && !self.game.is_real_time()) {
            crate::wrong_usage("arena", "give one --bot, or in blocks or chains two");
        }
        let usual = if is_match {
            "versus"
        } else {
            self.game.default_mode()
        };
        let rules = Rules::standard(self.game, self.mode.as_deref().unwrap_or(usual));
        let rules = rules.unwrap_or_else(|error| crate::wrong_usage("arena", error));
        Ok(if is_match {
            rules.with_toml("takes_attacks = true")?
        } else {
            rules
        })
    }

    fn fixture(&self, rules: &Rules, game: u32) -> Fixture<'_> {
        let round = game / self.bot.len() as u32;
        let seed = match self.seed.parse::<u64>() {
            _ if round == 0 => self.seed.clone(),
            Ok(first) => first.wrapping_add(round.into()).to_string(),
            Err(_) => format!("{}-{}", self.seed, round + 1),
        };
        let time = self
            .think
            .map(|ms| Effort::Time(Duration::from_millis(ms.into())));
        Fixture {
            setup: Setup::new(rules.clone(), seed),
            bots: &self.bot,
            first: game as usize % self.bot.len(),
            effort: time
                .or(self.nodes.map(Effort::Nodes))
                .unwrap_or(Effort::Usual),
            moves: self.moves,
        }
    }

    fn tell(&self, number: u32, played: &Played) -> anyhow::Result<()> {
        played
            .forfeits
            .iter()
            .for_each(|why| crate::complain(&format!("game {number}: {why}, and forfeits")));
        if let Some(folder) = &self.save {
            let name = format!("{}-{}-{number:04}.json", self.game, played.report.mode);
            write_replay(&played.replay, &folder.join(name))?;
        }
        let line = if self.json {
            played.report.to_json()
        } else {
            table::line(number, &played.report, &self.bot)
        };
        Ok(writeln!(io::stdout(), "{line}")?)
    }
}

pub(crate) fn run(arguments: &Arguments) -> anyhow::Result<ExitCode> {
    let (rules, games) = (arguments.rules()?, arguments.games.get());
    arguments
        .bot
        .iter()
        .try_for_each(|bot| check(bot, &Setup::new(rules.clone(), "")))?;
    if let Some(folder) = &arguments.save {
        std::fs::create_dir_all(folder).map_err(|error| FileError::new(folder, error))?;
    }
    let cores = std::thread::available_parallelism().map_or(1, NonZero::get);
    let jobs = arguments
        .jobs
        .map_or(cores, |jobs| jobs.get().into())
        .min(games as usize)
        .min(1024);
    let (next, bar, mut table) = (
        AtomicU32::new(0),
        crate::progress_bar(games.into()),
        table::Table::default(),
    );
    std::thread::scope(|scope| {
        let (sender, finished) = channel();
        for sender in vec![sender; jobs] {
            let (next, rules) = (&next, &rules);
            scope.spawn(move || {
                let numbers = std::iter::repeat_with(|| next.fetch_add(1, Ordering::Relaxed));
                let mut numbers = numbers.take_while(|&game| game < games);
                numbers.try_for_each(|game| {
                    sender
                        .send((game, arguments.fixture(rules, game).play()))
                        .ok()
                })
            });
        }
        // Games are told in their order, so that a run is the same on any number of cores.
        let (mut waiting, mut told) = (BTreeMap::new(), 0);
        for (game, played) in finished {
            bar.inc(1);
            waiting.insert(game, played);
            while let Some(played) = waiting.remove(&told).transpose()? {
                told += 1;
                bar.suspend(|| arguments.tell(told, &played))?;
                table.add(&played.report);
            }
        }
        anyhow::Ok(())
    })?;
    bar.finish_and_clear();
    let _ = write!(io::stderr(), "{}", table.text(&arguments.bot));
    Ok(ExitCode::SUCCESS)
}
