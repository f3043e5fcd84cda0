//! Finds a bot's moves: by our own search, within a time or a count of nodes, or by asking a
//! program that speaks the Tetris Bot Protocol (TBP).

use std::cell::Cell;
use std::time::{Duration, Instant};

use tilefall_bots::{Level, Line, Question, Unsupported};

use super::choice::Bot;
use crate::tbp::{TbpError, TbpProcess};

/// An outside bot's time for a move, unless it is given another.
const DEFAULT_OUTSIDE_TIME: Duration = Duration::from_millis(100);
/// Every search is assumed to be at least this fast.
const MIN_NODES_PER_SECOND: f64 = 1e5;

/// How much work a move gets.
#[derive(Clone, Copy, Debug)]
pub enum Effort {
    /// What the level asks for.
    Usual,
    /// So many nodes, which makes a game repeatable.
    Nodes(u64),
    /// So long on one thread.
    Time(Duration),
}

/// Why a bot has no move, for which it forfeits.
#[derive(Debug, thiserror::Error)]
pub enum BotError {
    /// Our bot cannot play by these rules.
    #[error(transparent)]
    Unsupported(#[from] Unsupported),
    /// An outside bot's program failed.
    #[error("the bot `{name}` {cause}")]
    Outside {
        /// The program's file name.
        name: String,
        /// What it did wrong.
        cause: TbpError,
    },
}

/// One bot, for one game.
pub struct BotRunner {
    bot: Bot,
    effort: Effort,
    /// An outside bot's program, from its first question until it fails.
    process: Option<TbpProcess>,
    /// The speed of the last timed search.
    nodes_per_second: f64,
}

impl BotRunner {
    /// An outside bot's program starts at the first question.
    pub fn new(bot: Bot, effort: Effort) -> Self {
        Self {
            bot,
            effort,
            process: None,
            nodes_per_second: MIN_NODES_PER_SECOND,
        }
    }

    /// The bot's moves, the best first.
    pub fn answer(&mut self, question: Question) -> Result<Vec<Line>, BotError> {
        let Bot::Outside(command, _) = &self.bot else {
            return Ok(self.search(question)?);
        };
        let time = match self.effort {
            Effort::Time(time) => time,
            Effort::Usual | Effort::Nodes(_) => DEFAULT_OUTSIDE_TIME,
        };
        let blame = |cause| BotError::Outside {
            name: self.bot.name(),
            cause,
        };
        // A process that fails is not put back, so the next question starts a new one.
        let mut process = match self.process.take() {
            Some(process) => process,
            None => TbpProcess::start(command, &question.rules).map_err(blame)?,
        };
        match process.suggest(&question, time) {
            Ok(line) => {
                self.process = Some(process);
                Ok(vec![line])
            }
            Err(error) => Err(blame(process.fail(error))),
        }
    }

    fn search(&mut self, mut question: Question) -> Result<Vec<Line>, Unsupported> {
        // A weaker level keeps to its own effort, however much it is offered.
        let max_nodes = if question.level == Level::MAX {
            u64::MAX
        } else {
            question.nodes
        };
        match self.effort {
            Effort::Usual => question.answer(),
            Effort::Nodes(nodes) => {
                question.nodes = nodes.min(max_nodes);
                question.answer()
            }
            Effort::Time(time) => self.search_for(&question, time, max_nodes),
        }
    }

    /// Searches for about `time`, by turning the time that is left into nodes after each step.
    fn search_for(
        &mut self,
        question: &Question,
        time: Duration,
        max_nodes: u64,
    ) -> Result<Vec<Line>, Unsupported> {
        let start = Instant::now();
        let nodes_done = Cell::new(0);
        let measured_speed = || nodes_done.get() as f64 / start.elapsed().as_secs_f64();
        let answer = question.answer_within(|done| {
            nodes_done.set(done);
            // The start of a search is slow, so at first the last search is the better guide.
            let speed = if start.elapsed() > time / 4 {
                measured_speed()
            } else {
                self.nodes_per_second
            };
            let seconds_left = time.saturating_sub(start.elapsed()).as_secs_f64();
            let nodes_left = (seconds_left * speed) as u64;
            nodes_left.min(max_nodes.saturating_sub(done))
        });
        self.nodes_per_second = measured_speed().max(MIN_NODES_PER_SECOND);
        answer
    }
}
