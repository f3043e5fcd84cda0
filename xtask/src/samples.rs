//! A replay of every mode, for screenshots and for comparing builds.

use std::path::Path;

use tilefall_rules::{GameKind, Rules, Setup};

use crate::greedy;

pub(crate) fn write(folder: &Path, moves: u32) -> anyhow::Result<()> {
    std::fs::create_dir_all(folder)?;
    for &game in GameKind::ALL {
        for mode in game.modes() {
            let setup = Setup::new(Rules::standard(game, mode)?, "sample");
            let mut replay = greedy::play(setup, moves)?;
            replay.claim(&replay.verify()?);
            std::fs::write(folder.join(format!("{game}-{mode}.json")), replay.to_json())?;
        }
    }
    Ok(())
}
