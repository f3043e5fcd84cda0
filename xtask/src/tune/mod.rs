//! Makes the bots' weights. Its seeds all begin with `tune`, so any other seed is a fair test.

mod evolve;
mod games;

use std::path::Path;

use tilefall_bots::lines::Learner;

use self::evolve::Fitness;

const LINES_GAMES_PER_ROUND: u32 = 1000;
/// A game of Lines that ends with this many balls has filled its board.
const LINES_CELLS: u32 = 81;

#[derive(Clone, Copy, clap::ValueEnum)]
enum Aim {
    BlocksAttack,
    BlocksVersus,
    BlocksLeague,
    BlocksDig,
    Chains,
    Lines,
}

#[derive(clap::Args)]
pub(crate) struct Tune {
    /// The file in crates/bots/weights to improve
    aim: Aim,
    /// Generations, or in Lines thousands of games
    #[arg(long, default_value_t = 40)]
    rounds: u64,
    #[arg(long, default_value_t = 1)]
    seed: u64,
    /// How far a step goes, as a share of each weight. For Lines, a hundredth of it is the rate
    #[arg(long, default_value_t = 0.3)]
    spread: f64,
    /// Learn Lines from nothing
    #[arg(long)]
    afresh: bool,
}

impl Tune {
    /// The file is written after every round, so a run can be stopped at any time.
    pub(crate) fn run(&self, folder: &Path) -> anyhow::Result<()> {
        let evolve = |file: &str, fitness: Fitness| evolve::run(&folder.join(file), fitness, self);
        match self.aim {
            Aim::BlocksAttack => evolve("blocks-attack.json", games::attack),
            Aim::BlocksVersus => evolve("blocks-versus.json", games::versus),
            Aim::BlocksLeague => evolve("blocks-league.json", games::league),
            Aim::BlocksDig => evolve("blocks-dig.json", games::dig),
            Aim::Chains => evolve("chains.json", games::chain),
            Aim::Lines => self.learn_lines(&folder.join("lines.txt")),
        }
    }

    fn learn_lines(&self, file: &Path) -> anyhow::Result<()> {
        let mut learner = Learner::new(self.seed, !self.afresh);
        let learning_rate = self.spread as f32 / 100.0;
        for round in 1..=self.rounds {
            let mut turns = 0;
            let mut balls = 0;
            let mut deaths = 0;
            for _ in 0..LINES_GAMES_PER_ROUND {
                let (game_turns, balls_left) = learner.play(learning_rate);
                turns += game_turns;
                balls += balls_left;
                if balls_left == LINES_CELLS {
                    deaths += 1;
                }
            }
            let mean_balls = balls as f32 / LINES_GAMES_PER_ROUND as f32;
            println!("{round}: {turns} turns, {deaths} deaths, {mean_balls} balls at the end");
            std::fs::write(file, learner.text())?;
        }
        Ok(())
    }
}
