//! `tilefall arena`.

mod game;
mod summary;

use std::collections::BTreeMap;
use std::io::{self, Write};
use std::num::NonZero;
use std::path::PathBuf;
use std::process::ExitCode;
use std::sync::atomic::{AtomicU32, Ordering};
use std::sync::mpsc::{Sender, channel};
use std::time::Duration;

use anyhow::ensure;
use tilefall_bots::Question;
use tilefall_native::{Bot, Effort, FileError, write_replay};
use tilefall_rules::{GameKind, Rules, Setup};

use self::game::{GamePlan, PlayedGame};
use self::summary::Summary;
use crate::output::{print_error, progress_bar};
use crate::wrong_usage;

const MAX_THREADS: usize = 1024;

/// Let a bot play alone, or two play each other, with no display
///
/// Each game has a seed of its own. A line for each game goes to standard output,
/// and the means with their 95% confidence intervals go to standard error.
#[derive(clap::Args)]
#[command(after_help = "Example: tilefall arena blocks --bot max --bot hard --games 20")]
pub(crate) struct Arguments {
    /// blocks, chains or lines
    game: GameKind,
    /// One of the game's modes [default: the game's first, or for two bots versus or race]
    mode: Option<String>,
    /// 1 to 20, easy, normal, hard, max, or tbp:COMMAND. 12@1.5 sets the pieces a second. Give it
    /// twice for a match
    #[arg(long = "bot", value_name = "BOT", required = true)]
    bots: Vec<Bot>,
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
pub(crate) fn check_bot_can_play(bot: &Bot, setup: &Setup) -> anyhow::Result<()> {
    let rules = setup.rules();
    match bot {
        Bot::Ours(config) => {
            Question::new(rules, &setup.start().visible(), config.level).search()?;
        }
        Bot::Outside(..) => {
            let has_hold = rules.blocks().is_some_and(|blocks| blocks.has_hold());
            ensure!(
                has_hold && rules.width() == 10 && rules.dealt_tiles().len() == 7,
                "a tbp: bot needs blocks with 10 columns, the seven pieces and a hold"
            );
        }
    }
    Ok(())
}

/// What a worker thread sends when it has played a game.
struct Finished {
    /// The first game has index 0.
    index: u32,
    played: anyhow::Result<PlayedGame>,
}

impl Arguments {
    fn rules(&self) -> anyhow::Result<Rules> {
        let is_match = self.bots.len() == 2;
        if self.bots.len() > 2 {
            wrong_usage("arena", "give one --bot, or two for a match");
        }
        let mode = match &self.mode {
            Some(mode) => mode,
            None if is_match => self.game.match_mode(),
            None => self.game.default_mode(),
        };
        let rules =
            Rules::standard(self.game, mode).unwrap_or_else(|error| wrong_usage("arena", error));
        if is_match {
            return Ok(rules.for_match()?);
        }
        Ok(rules)
    }

    fn effort(&self) -> Effort {
        if let Some(millis) = self.think {
            Effort::Time(Duration::from_millis(millis.into()))
        } else if let Some(nodes) = self.nodes {
            Effort::Nodes(nodes)
        } else {
            Effort::Usual
        }
    }

    fn threads(&self) -> usize {
        let wanted = match self.jobs {
            Some(jobs) => jobs.get().into(),
            None => std::thread::available_parallelism().map_or(1, NonZero::get),
        };
        wanted.min(self.games.get() as usize).min(MAX_THREADS)
    }

    /// A seed that is a number counts up, and any other gets a suffix: `x`, `x-2`, `x-3`.
    fn seed_of_game(&self, index: u32) -> String {
        if index == 0 {
            return self.seed.clone();
        }
        match self.seed.parse::<u64>() {
            Ok(first) => first.wrapping_add(index.into()).to_string(),
            Err(_) => format!("{}-{}", self.seed, index + 1),
        }
    }

    /// No two games share a seed, as at equal pace they would be the same game.
    fn plan(&self, rules: &Rules, index: u32) -> GamePlan<'_> {
        GamePlan {
            setup: Setup::new(rules.clone(), self.seed_of_game(index)),
            bots: &self.bots,
            first: index as usize % self.bots.len(),
            effort: self.effort(),
            move_limit: self.moves,
        }
    }

    /// A worker thread's job: it plays the next game until there are none left.
    fn play_games(&self, rules: &Rules, next_index: &AtomicU32, finished: &Sender<Finished>) {
        loop {
            let index = next_index.fetch_add(1, Ordering::Relaxed);
            if index >= self.games.get() {
                return;
            }
            let played = self.plan(rules, index).play();
            if finished.send(Finished { index, played }).is_err() {
                // The main thread has stopped at an error.
                return;
            }
        }
    }

    fn print_and_save(&self, number: u32, played: &PlayedGame) -> anyhow::Result<()> {
        for error in &played.forfeits {
            print_error(&format!("game {number}: {error}, and forfeits"));
        }
        if let Some(folder) = &self.save {
            let name = format!("{}-{}-{number:04}.json", self.game, played.report.mode);
            write_replay(&played.replay, &folder.join(name))?;
        }
        let line = if self.json {
            played.report.to_json()
        } else {
            summary::game_line(number, &played.report, &self.bots)
        };
        writeln!(io::stdout(), "{line}")?;
        Ok(())
    }

    /// Prints the games in their order, so that a run is the same on any number of cores.
    fn print_in_order(&self, games: impl Iterator<Item = Finished>) -> anyhow::Result<Summary<'_>> {
        let bar = progress_bar(self.games.get().into());
        let mut summary = Summary::new(&self.bots);
        let mut early = BTreeMap::new();
        let mut printed = 0;
        for game in games {
            bar.inc(1);
            early.insert(game.index, game.played);
            while let Some(played) = early.remove(&printed) {
                let played = played?;
                printed += 1;
                bar.suspend(|| self.print_and_save(printed, &played))?;
                summary.add_game(&played.report, !played.forfeits.is_empty());
            }
        }
        bar.finish_and_clear();
        Ok(summary)
    }
}

pub(crate) fn run(arguments: &Arguments) -> anyhow::Result<ExitCode> {
    let rules = &arguments.rules()?;
    for bot in &arguments.bots {
        check_bot_can_play(bot, &Setup::new(rules.clone(), ""))?;
    }
    if let Some(folder) = &arguments.save {
        std::fs::create_dir_all(folder).map_err(|error| FileError::new(folder, error))?;
    }
    let next_index = &AtomicU32::new(0);
    let summary = std::thread::scope(|scope| {
        let (sender, receiver) = channel();
        // Every sender goes to a worker, so the receiver ends when the last of them does.
        for sender in std::iter::repeat_n(sender, arguments.threads()) {
            scope.spawn(move || arguments.play_games(rules, next_index, &sender));
        }
        arguments.print_in_order(receiver.into_iter())
    })?;
    // The games themselves are printed, so a closed standard error is no failure.
    let _ = write!(io::stderr(), "\n{summary}");
    Ok(ExitCode::SUCCESS)
}
