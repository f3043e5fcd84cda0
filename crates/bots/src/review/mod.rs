//! The coach: how a move compares with the bot's, and why.

mod explain;
mod turn;
mod verdict;

pub use self::turn::Turn;
pub use self::verdict::{Judgement, Verdict, accuracy};
pub use crate::moves::AfterMove;
pub use crate::reason::Reason;
