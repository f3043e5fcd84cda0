//! Answers a bot's questions: by our own search, within a time or a count of nodes, or by asking
//! someone else's bot.

use std::cell::Cell;
use std::str::FromStr;
use std::sync::mpsc::{Sender, channel};
use std::time::{Duration, Instant};

use tilefall_app::{Message, Thought};
use tilefall_bots::{Level, Line, Question};

use crate::runner::Post;
use crate::tbp::Outsider;

/// An outside bot's time for a move, unless it is given another.
const OUTSIDE_TIME: Duration = Duration::from_millis(100);
/// Nodes a second that any search is taken to reach.
const LEAST_RATE: f64 = 1e5;

/// A bot as a command names it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Bot {
    /// Ours.
    Ours(Level),
    /// A program, with its arguments, that speaks the Tetris Bot Protocol.
    Outside(Vec<String>),
}

/// Why a text names no bot.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum ParseBotError {
    /// It is neither a level nor `tbp:` and a command.
    #[error("expected easy, normal, hard, max or tbp:COMMAND")]
    UnknownLevel,
    /// The command after `tbp:` is empty, or has a quote that is never closed.
    #[error("expected a command after tbp:, with its quotes closed")]
    BadCommand,
}

impl FromStr for Bot {
    type Err = ParseBotError;

    fn from_str(name: &str) -> Result<Self, Self::Err> {
        const TBP_PREFIX: &str = "tbp:";

        if let Some((prefix, command)) = name.split_at_checked(TBP_PREFIX.len())
            && prefix.eq_ignore_ascii_case(TBP_PREFIX)
        {
            return match shlex::split(command) {
                Some(words) if !words.is_empty() => Ok(Self::Outside(words)),
                _ => Err(ParseBotError::BadCommand),
            };
        }
        let level = name.parse().map_err(|_| ParseBotError::UnknownLevel)?;
        Ok(Self::Ours(level))
    }
}

impl Bot {
    /// The level whose pace it plays at.
    pub fn level(&self) -> Level {
        if let Self::Ours(level) = self {
            *level
        } else {
            Level::Max
        }
    }

    /// Its level's name, or its program's.
    pub fn name(&self) -> &str {
        match self {
            Self::Ours(level) => level.name(),
            Self::Outside(words) => words[0].rsplit(['/', '\\']).next().unwrap_or_default(),
        }
    }
}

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

/// One bot, for one game.
pub struct BotRunner {
    bot: Bot,
    effort: Effort,
    outsider: Option<Outsider>,
    /// Nodes a second in the last search.
    rate: f64,
}

impl BotRunner {
    /// An outside bot's program starts at the first question.
    pub fn new(bot: Bot, effort: Effort) -> Self {
        Self {
            bot,
            effort,
            outsider: None,
            rate: LEAST_RATE,
        }
    }

    /// The moves, the best first; or why there are none, for which the bot forfeits.
    pub fn answer(&mut self, mut question: Question) -> Result<Vec<Line>, String> {
        if let Bot::Outside(command) = &self.bot {
            let time = if let Effort::Time(time) = self.effort {
                time
            } else {
                OUTSIDE_TIME
            };
            let outsider = self
                .outsider
                .take()
                .map_or_else(|| Outsider::start(command), Ok);
            let answer = outsider.and_then(|mut outsider| {
                let line = outsider.suggest(&question, time)?;
                self.outsider = Some(outsider);
                Ok(vec![line])
            });
            return answer.map_err(|cause| format!("the bot `{}` {cause}", self.bot.name()));
        }
        // A weaker level keeps to its own effort, however much it is offered.
        let most = if question.level == Level::Max {
            u64::MAX
        } else {
            question.nodes
        };
        let answer = match self.effort {
            Effort::Usual => question.answer(),
            Effort::Nodes(nodes) => {
                question.nodes = nodes.min(most);
                question.answer()
            }
            Effort::Time(time) => {
                let (start, nodes) = (Instant::now(), Cell::new(0));
                let rate = || nodes.get() as f64 / start.elapsed().as_secs_f64();
                let answer = question.answer_within(|done| {
                    nodes.set(done);
                    // The start of a search is slow, so until then the last search is the better guide.
                    let rate = if start.elapsed() > time / 4 {
                        rate()
                    } else {
                        self.rate
                    };
                    let left = time.saturating_sub(start.elapsed()).as_secs_f64() * rate;
                    (left as u64).min(most.saturating_sub(done))
                });
                self.rate = rate().max(LEAST_RATE);
                answer
            }
        };
        answer.map_err(|unsupported| unsupported.to_string())
    }
}

/// Starts the thread on which the app's bots think.
pub(crate) fn thinker(outside: Option<Bot>, post: Post) -> Sender<Thought> {
    let (sender, thoughts) = channel::<Thought>();
    std::thread::spawn(move || {
        let mut ours = BotRunner::new(Bot::Ours(Level::Max), Effort::Usual);
        let mut outside = outside.map(|bot| BotRunner::new(bot, Effort::Usual));
        for Thought {
            ticket,
            is_outside,
            question,
        } in thoughts
        {
            let brain = outside.as_mut().filter(|_| is_outside).unwrap_or(&mut ours);
            post(Message::Answer(ticket, brain.answer(*question)));
        }
    });
    sender
}
