//! The Lines bot: a worth for each board that it has learned by playing, and a short look ahead.

pub(crate) mod coach;

mod board;
mod geometry;
mod learn;
mod lookahead;
mod moves;
mod patterns;
mod window_search;
mod worth;

use self::geometry::LINE_LENGTH;
pub use self::learn::Learner;
use self::lookahead::Lookahead;
use self::window_search::WindowSearch;
use crate::unsupported::Need;
use crate::{Question, Search, Unsupported};

/// The learned search where it takes the board, and the plain one elsewhere.
pub(crate) fn start_search(question: &Question) -> Result<Box<dyn Search>, Unsupported> {
    let lines = question.rules.lines();
    let Some(lines) = lines.filter(|lines| usize::from(lines.line_length()) == LINE_LENGTH) else {
        return Err(question.lacks(Need::LinesOfFive));
    };
    Ok(match Lookahead::new(question, lines) {
        Some(lookahead) => Box::new(lookahead),
        None => Box::new(WindowSearch::new(question, lines.new_balls())),
    })
}
