//! Makes the puzzles that we ship: positions from the bots' games, each proved by the solver.

mod blocks;
mod chains;
mod collection;
mod games;
mod lines;
mod proof;

use std::path::Path;

use tilefall_bots::Chance;
use tilefall_rules::GameKind;

#[derive(clap::Args)]
pub(crate) struct Puzzles {
    /// The game [default: all three]
    game: Option<GameKind>,
    /// The seed of the bots' games
    #[arg(long, default_value_t = 1)]
    seed: u64,
}

impl Puzzles {
    pub(crate) fn write(&self, folder: &Path) -> anyhow::Result<()> {
        for &game in GameKind::ALL {
            if self.game.is_some_and(|wanted| wanted != game) {
                continue;
            }
            let chance = &mut Chance(self.seed);
            let collection = match game {
                GameKind::Blocks => blocks::collect(chance)?,
                GameKind::Chains => chains::collect(chance)?,
                _ => lines::collect(chance)?,
            };
            let path = folder.join(format!("{game}.tsv"));
            std::fs::write(&path, collection.into_text())?;
            println!("wrote {}", path.display());
        }
        Ok(())
    }
}
