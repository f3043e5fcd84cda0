//! The moves that the coach is measured on. They take long to make, and none depends on the coach,
//! so they are kept in a folder.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

use anyhow::ensure;
use rayon::prelude::*;
use tilefall_bots::{Chance, Level, Question};
use tilefall_coach::review::{Transcript, Turn};
use tilefall_rules::Replay;

use super::planted::plant;
use super::suite::Suite;

/// An opponent has a pace of its own, as two bots that are alike would cancel each other's every attack.
const OPPONENTS_PACE: &str = "1.2";
const GAMES_OF_A_PEER: u32 = 8;

pub(super) struct Corpus<'a> {
    pub(super) suite: &'a Suite,
    pub(super) binary: &'a Path,
    pub(super) seed: &'a str,
    pub(super) folder: PathBuf,
}

impl Corpus<'_> {
    pub(super) fn games_of_level(&self, level: usize) -> anyhow::Result<Vec<Turn>> {
        let level = level.to_string();
        self.arena_turns(&level, &level, self.suite.games, &[])
    }

    pub(super) fn games_of_peer(&self, command: &str) -> anyhow::Result<Vec<Turn>> {
        let bot = format!("tbp:{command}");
        self.arena_turns("peer", &bot, GAMES_OF_A_PEER, &["--think", "30"])
    }

    /// The moves of our bot with a long search, in so many positions.
    pub(super) fn strong_moves(
        &self,
        positions: &[Turn],
        count: usize,
    ) -> anyhow::Result<Vec<Turn>> {
        self.kept("strong", positions, count, |turn, _| {
            let question = Question {
                nodes: self.suite.strong_nodes,
                ..Question::new(&turn.rules, &turn.visible, Level::MAX)
            };
            let best = question.answer()?.swap_remove(0).moves.swap_remove(0);
            Ok(vec![Turn::new(question.rules, turn.visible.clone(), best)])
        })
    }

    pub(super) fn planted_moves(
        &self,
        positions: &[Turn],
        count: usize,
    ) -> anyhow::Result<Vec<Turn>> {
        self.kept("planted", positions, count, |turn, rng| {
            plant(turn, self.suite, rng)
        })
    }

    /// The moves that are made from so many positions, which are spread evenly over all.
    fn kept(
        &self,
        name: &str,
        positions: &[Turn],
        count: usize,
        make: impl Fn(&Turn, &mut Chance) -> anyhow::Result<Vec<Turn>> + Sync,
    ) -> anyhow::Result<Vec<Turn>> {
        ensure!(
            !positions.is_empty(),
            "no game has come to a position of this kind"
        );
        let file = self.folder.join(format!("{name}-{count}.json"));
        if !file.exists() {
            let count = count.min(positions.len());
            let from_draw = |draw: usize| {
                make(
                    &positions[draw * positions.len() / count],
                    &mut Chance(draw as u64),
                )
            };
            let turns: anyhow::Result<Vec<_>> = (0..count).into_par_iter().map(from_draw).collect();
            fs::write(&file, serde_json::to_string(&turns?.concat())?)?;
        }
        Ok(serde_json::from_str(&fs::read_to_string(file)?)?)
    }

    fn arena_turns(
        &self,
        name: &str,
        bot: &str,
        games: u32,
        effort: &[&str],
    ) -> anyhow::Result<Vec<Turn>> {
        let suite = self.suite;
        let folder = self.folder.join(name);
        if !folder.exists() {
            let mut command = Command::new(self.binary);
            command.args(["arena", suite.game.name(), suite.mode, "--bot", bot]);
            if suite.mode == "versus" {
                let level = suite.opponent.unwrap_or(bot);
                command.args(["--bot", &format!("{level}@{OPPONENTS_PACE}")]);
            }
            command
                .args(["--seed", &format!("{}-{name}", self.seed)])
                .args(["--moves", &suite.moves.to_string()])
                .args(["--games", &games.to_string()])
                .args(effort)
                .arg("--save")
                .arg(&folder)
                .stdout(Stdio::null())
                .stderr(Stdio::null());
            ensure!(command.status()?.success(), "{command:?} failed");
        }

        let mut files = Vec::new();
        for entry in fs::read_dir(folder)? {
            files.push(entry?.path());
        }
        files.sort();
        let mut turns = Vec::new();
        for file in files {
            let replay = Replay::from_json(&fs::read_to_string(file)?)?;
            turns.extend(Transcript::new(replay, &mut |_| {})?.turns());
        }
        Ok(turns)
    }
}
