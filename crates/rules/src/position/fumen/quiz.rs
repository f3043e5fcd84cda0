//! A comment such as `#Q=[T](I)SZ`: the hold, the piece in play and those to come.

use std::collections::VecDeque;

use crate::{Page, Tile};

#[derive(Default)]
pub(super) struct Quiz {
    hold: Option<Tile>,
    queue: VecDeque<Tile>,
    /// What follows a `;`: words, or the next quiz.
    rest: String,
}

impl Quiz {
    pub(super) fn read(comment: &str) -> Option<Self> {
        let (quiz, rest) = comment.split_once(';').unwrap_or((comment, ""));
        let quiz: String = quiz.strip_prefix("#Q=")?.split_whitespace().collect();
        let (hold, queue) = quiz.strip_prefix('[')?.split_once("](")?;
        let letters = queue.replacen(')', "", 1);
        Some(Self {
            hold: hold.chars().next().and_then(piece),
            queue: letters.chars().map(piece).collect::<Option<_>>()?,
            rest: rest.into(),
        })
    }

    /// A page's comment, with its queue and hold in front unless it already gives them.
    pub(super) fn comment_for(page: &Page) -> String {
        let written = Self::read(&page.comment).unwrap_or_else(|| Self {
            rest: page.comment.to_string(),
            ..Self::default()
        });
        if written.queue == page.queue && written.hold == page.hold {
            return page.comment.to_string();
        }
        let quiz = Self {
            hold: page.hold,
            queue: page.queue.clone().into(),
            rest: written.rest,
        };
        quiz.text()
    }

    pub(super) fn queue(&self) -> Vec<Tile> {
        self.queue.clone().into()
    }

    pub(super) fn hold(&self) -> Option<Tile> {
        self.hold
    }

    /// Uses a piece, through the hold if need be, and returns the next page's comment.
    pub(super) fn play(&mut self, used: Tile) -> String {
        if self.queue.front() == Some(&used) {
            self.queue.pop_front();
        } else if self.hold == Some(used) {
            self.hold = self.queue.pop_front();
        } else if self.hold.is_none() && self.queue.get(1) == Some(&used) {
            self.hold = self.queue.pop_front();
            self.queue.pop_front();
        }
        if self.queue.is_empty()
            && let Some(held) = self.hold.take()
        {
            self.queue.push_back(held);
        }
        self.text()
    }

    fn text(&self) -> String {
        if self.queue.is_empty() && self.hold.is_none() {
            return self.rest.clone();
        }
        let queue: String = self.queue.iter().map(|tile| tile.letter()).collect();
        let (first, others) = queue.split_at(queue.len().min(1));
        let hold = self.hold.map(|tile| tile.to_string()).unwrap_or_default();
        let gap = if self.rest.is_empty() { "" } else { ";" };
        format!("#Q=[{hold}]({first}){others}{gap}{}", self.rest)
    }
}

fn piece(letter: char) -> Option<Tile> {
    Tile::new(letter).filter(|tile| "IOTSZJL".contains(tile.letter()))
}
