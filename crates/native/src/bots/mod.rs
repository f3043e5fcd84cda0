//! Running bots: ours and other people's, for the arena and for the app.

mod choice;
mod runner;
mod threads;

pub use self::choice::{Bot, ParseBotError};
pub use self::runner::{BotError, BotRunner, Effort};
pub(crate) use self::threads::BotThreads;
