//! A comment such as `#Q=[T](I)SZ`: the hold, the piece in play and those to come.

use std::collections::VecDeque;

use super::Page;
use crate::Tile;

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
        let piece = |c| Tile::new(c).filter(|tile| "IOTSZJL".contains(tile.letter()));
        Some(Self {
            hold: hold.chars().next().and_then(piece),
            queue: queue
                .replacen(')', "", 1)
                .chars()
                .map(piece)
                .collect::<Option<_>>()?,
            rest: rest.into(),
        })
    }

    /// A page's own comment, with its queue and hold in front unless it already tells them.
    pub(super) fn comment_for(page: &Page) -> String {
        let (told, own) = (Self::read(&page.comment), (page.queue.clone(), page.hold));
        if told.as_ref().map(Self::pieces).unwrap_or_default() == own {
            return page.comment.to_string();
        }
        let rest = told.map_or(page.comment.to_string(), |told| told.rest);
        Self {
            hold: page.hold,
            queue: own.0.into(),
            rest,
        }
        .text()
    }

    pub(super) fn pieces(&self) -> (Vec<Tile>, Option<Tile>) {
        (self.queue.clone().into(), self.hold)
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
        self.queue
            .extend(self.hold.take_if(|_| self.queue.is_empty()));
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
