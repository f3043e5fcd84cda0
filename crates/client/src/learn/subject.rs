//! What a study is of, and how far it has come.

use tilefall_bots::Chance;
use tilefall_coach::{Catalogue, Drill, Lesson, Puzzle, Step};
use tilefall_rules::{GameKind, ReadError};

use super::progress::Progress;
use super::topic::{OPENED_LESSON, Run, Topic};
use crate::fingerprint::fingerprint;

/// A lesson or a puzzle that is open.
pub enum Subject {
    /// A lesson.
    Lesson(LessonPlace),
    /// A puzzle.
    Puzzle(PuzzlePlace),
}

/// Where a player is in a lesson.
pub struct LessonPlace {
    /// The lesson's id.
    pub id: String,
    /// The lesson.
    pub lesson: Lesson,
    /// The step, counted from 0.
    pub step: usize,
    /// The deals of that step that have been got right.
    pub rounds_done: u8,
    /// Whether the last shape was built as its mirror image, which the steps after it then follow.
    pub(super) is_mirrored: bool,
    /// What the player's skill in its drills is stored under.
    skill_name: String,
}

/// Where a player is in a run of puzzles.
pub struct PuzzlePlace {
    /// The puzzle.
    pub puzzle: Puzzle,
    /// How the next is chosen.
    pub run: Run,
    /// The player's rating before it.
    pub rating_before: u32,
    /// Their streak before it.
    pub streak_before: u32,
}

impl LessonPlace {
    /// The step that the player is at.
    pub fn current_step(&self) -> &Step {
        &self.lesson.steps[self.step]
    }

    pub(super) fn skill_key(&self) -> String {
        format!("{}/{}", self.skill_name, self.step + 1)
    }

    /// Whether the step has had all its rounds, so that the next comes now.
    pub fn is_step_done(&self) -> bool {
        self.rounds_done >= self.current_step().rounds
    }
}

impl Subject {
    /// Nothing, if there is no such lesson or puzzle, or the run has none now.
    pub(super) fn of(
        topic: &Topic,
        catalogue: &Catalogue,
        progress: &Progress,
        now: u64,
        chance: &mut Chance,
    ) -> Option<Self> {
        match *topic {
            Topic::Lesson { ref id, step } => {
                let mut skill_name = id.clone();
                let lesson = if id == OPENED_LESSON {
                    let text = progress.opened_lesson()?;
                    skill_name = fingerprint(text);
                    Lesson::read(text).ok()?
                } else {
                    catalogue
                        .lesson(id)
                        .filter(|listed| listed.id == *id)?
                        .lesson
                        .clone()
                };
                Some(Self::Lesson(LessonPlace {
                    id: id.clone(),
                    step: step.min(lesson.steps.len() - 1),
                    lesson,
                    rounds_done: 0,
                    is_mirrored: false,
                    skill_name,
                }))
            }
            Topic::Puzzle { game, run, ref id } => {
                let named = match id {
                    // Yesterday's address leads to today's puzzle.
                    Some(id) if run != Run::Daily => Some(catalogue.puzzle(id)?),
                    _ => None,
                };
                let puzzle = match named {
                    // A streak does not grow by one puzzle solved over and over.
                    Some(puzzle) if run != Run::Streak || !progress.has_tried(puzzle) => puzzle,
                    _ => run.choose(game, catalogue, progress, now, chance)?,
                };
                let game = puzzle.theme.game;
                Some(Self::Puzzle(PuzzlePlace {
                    puzzle: puzzle.clone(),
                    run,
                    rating_before: progress.rating(game),
                    streak_before: progress.streak(game),
                }))
            }
        }
    }

    /// Its game.
    pub fn game(&self) -> GameKind {
        match self {
            Self::Lesson(place) => place.lesson.game,
            Self::Puzzle(place) => place.puzzle.theme.game,
        }
    }

    /// The name by which it opens again where it is.
    pub fn topic(&self) -> Topic {
        match self {
            Self::Lesson(place) => Topic::Lesson {
                id: place.id.clone(),
                step: place.step,
            },
            Self::Puzzle(place) => Topic::Puzzle {
                game: self.game(),
                run: place.run,
                id: Some(place.puzzle.id.clone()),
            },
        }
    }

    pub(super) fn deal(&self, chance: &mut Chance) -> Result<Drill, ReadError> {
        match self {
            Self::Lesson(place) => place.current_step().deal(chance.word(), place.is_mirrored),
            Self::Puzzle(place) => place.puzzle.drill(),
        }
    }
}
