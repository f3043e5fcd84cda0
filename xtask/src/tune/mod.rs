//! Makes the bots' weights. Its seeds all begin with `tune`, so any other seed is a fair test.

mod evolve;
mod games;

use std::path::Path;

use tilefall_bots::lines::Learner;

#[derive(Clone, Copy, clap::ValueEnum)]
enum Aim {
    BlocksAttack,
    BlocksVersus,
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
        let (file, fitness): (_, evolve::Fitness) = match self.aim {
            Aim::BlocksAttack => ("blocks-attack.json", games::attack),
            Aim::BlocksVersus => ("blocks-versus.json", games::versus),
            Aim::BlocksDig => ("blocks-dig.json", games::dig),
            Aim::Chains => ("chains.json", games::chain),
            Aim::Lines => return self.learn(&folder.join("lines.txt")),
        };
        evolve::run(&folder.join(file), fitness, self)
    }

    fn learn(&self, file: &Path) -> anyhow::Result<()> {
        let mut learner = Learner::new(self.seed, !self.afresh);
        for round in 1..=self.rounds {
            let games: Vec<_> = (0..1000)
                .map(|_| learner.play(self.spread as f32 / 100.0))
                .collect();
            let (turns, balls) = games
                .iter()
                .fold((0, 0), |sum, game| (sum.0 + game.0, sum.1 + game.1));
            let deaths = games.iter().filter(|game| game.1 == 81).count();
            println!(
                "{round}: {turns} turns, {deaths} deaths, {} balls at the end",
                balls as f32 / 1e3
            );
            std::fs::write(file, learner.text())?;
        }
        Ok(())
    }
}
