//! What a bot is asked, and what it answers.

use std::ops::ControlFlow;

use serde::{Deserialize, Serialize};
use tilefall_rules::{Cell, GameKind, Pos, Rules, Spin, Visible};

use crate::watch::Watcher;
use crate::{Level, blocks, chains, lines};

/// One move of any game.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Move {
    /// Where a piece or a pair comes to rest. A piece that is not in play comes through the hold.
    Place(Vec<Cell>, Option<Spin>),
    /// A ball, from and to.
    Ball(Pos, Pos),
}

/// A move, and what the bot expects to follow it.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Line {
    /// Never empty.
    pub moves: Vec<Move>,
    /// More is better. Each game has its own scale.
    pub value: i32,
}

/// Why a bot cannot play a board.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, thiserror::Error)]
#[error("the {game} bot needs {needs}")]
pub struct Unsupported {
    game: GameKind,
    needs: String,
}

impl Unsupported {
    pub(crate) fn unless(fits: bool, game: GameKind, needs: &str) -> Result<(), Self> {
        if fits {
            Ok(())
        } else {
            Err(Self {
                game,
                needs: needs.into(),
            })
        }
    }
}

/// A search in progress.
pub trait Search {
    /// Does a little work, planned so that about `nodes_left` more will finish it. Returns the
    /// nodes that this took, or nothing if there is no more to do.
    fn step(&mut self, nodes_left: u64) -> Option<u64>;

    /// Every move that has been found so far, the best first.
    fn lines(&self) -> Vec<Line>;
}

/// A position to find a move in.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Question {
    /// The rules, which also set the bot's aim.
    pub rules: Rules,
    /// What the player can see.
    pub visible: Visible,
    /// How well to play.
    pub level: Level,
    /// The work to put in.
    pub nodes: u64,
    /// A move to search in place of all.
    pub only: Option<Move>,
    /// Whether the answer is the best move and then the `only` one, for a review.
    pub compares: bool,
    /// Weights as JSON, in place of the built-in ones, for tuning.
    pub weights: Option<String>,
}

impl Question {
    /// A question with the level's usual effort.
    pub fn new(rules: &Rules, visible: &Visible, level: Level) -> Self {
        let (rules, mut visible) = (rules.clone(), visible.clone());
        visible.next.truncate(level.sight(rules.game()));
        Self {
            nodes: level.nodes(rules.game()),
            rules,
            visible,
            level,
            only: None,
            compares: false,
            weights: None,
        }
    }

    /// Begins the search.
    pub fn search(&self) -> Result<Box<dyn Search>, Unsupported> {
        Ok(match self.rules.game() {
            GameKind::Chains => Box::new(chains::Beam::new(self)?),
            GameKind::Lines => Box::new(lines::Lookahead::new(self)?),
            _ => Box::new(blocks::Beam::new(self)?),
        })
    }

    /// Whether the bot can play this position, without searching it. It fails exactly when
    /// [`answer`](Self::answer) would, so a real-time game must have a piece or pair in play.
    pub fn check(&self) -> Result<(), Unsupported> {
        self.search()?;
        Ok(())
    }

    /// Searches for as many nodes as were asked. The same question always gets the same answer.
    pub fn answer(&self) -> Result<Vec<Line>, Unsupported> {
        self.answer_watched(&mut |_| ControlFlow::Continue(()))
    }

    /// As [`answer`](Self::answer), but calls `watch` between steps with the share that is done,
    /// which rises from 0 to 1. After a `Break` it is not called again, and the answer is partial.
    pub fn answer_watched(
        &self,
        watch: &mut dyn FnMut(f32) -> ControlFlow<()>,
    ) -> Result<Vec<Line>, Unsupported> {
        let planned_nodes = if self.compares {
            self.comparison_nodes()
        } else {
            self.nodes
        };
        let mut watcher = Watcher::new(watch, planned_nodes);
        let lines = if self.compares {
            self.compare(&mut watcher)?
        } else {
            watcher.search(self)?
        };
        watcher.finish();
        Ok(lines)
    }

    /// Searches until `nodes_left`, which is given the nodes done so far, returns 0.
    pub fn answer_within(
        &self,
        mut nodes_left: impl FnMut(u64) -> u64,
    ) -> Result<Vec<Line>, Unsupported> {
        let mut search = self.search()?;
        let mut done = 0;
        let mut left = nodes_left(0);
        while let Some(nodes) = search.step(left) {
            done += nodes;
            left = nodes_left(done);
            if left == 0 {
                break;
            }
        }
        Ok(search.lines())
    }

    pub(crate) fn weights_or<T: serde::de::DeserializeOwned>(&self, built_in: &str) -> T {
        serde_json::from_str(self.weights.as_deref().unwrap_or(built_in)).expect("sound weights")
    }

    /// Whether a first move is one to search.
    pub(crate) fn allows(&self, first: &Move) -> bool {
        self.only.as_ref().is_none_or(|only| only.is_alike(first))
    }
}
