//! A lesson file. docs/learning.md describes its keys.

use std::error::Error;

use serde::Deserialize;
use serde_json::{Map, Value, json};
use tilefall_bots::Move;
use tilefall_bots::blocks::PlaceFinder;
use tilefall_rules::{GameKind, Rules, Setup, Start};

use super::{Lesson, LessonError, MOST_STEPS, Queues, Step, Words};
use crate::Pattern;
use crate::drill::{Check, Form, Shape, Stacking};
use crate::notation::{read_move, read_square};
use crate::rows::Rows;

/// The pairs that a form has to be possible with, unless it is given a queue.
const PAIRS_FOR_A_FORM: usize = 14;

type Keys = Map<String, Value>;
/// Whatever is wrong with a step is only ever told, after the step's number.
type StepResult<T> = Result<T, Box<dyn Error>>;

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct LessonFile {
    game: GameKind,
    title: Words,
    #[serde(default)]
    about: Words,
    #[serde(default)]
    mirror: bool,
    #[serde(default)]
    rules: Keys,
    #[serde(default, rename = "step")]
    steps: Vec<StepTable>,
}

#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
struct StepTable {
    say: Words,
    controls: Vec<String>,
    point: String,
    show: bool,
    rounds: Option<u8>,
    board: Option<Vec<String>>,
    queue: String,
    hold: Option<String>,
    goal: Option<Keys>,
    build: Option<Vec<String>>,
    any_bag: bool,
    form: Option<Vec<String>>,
    moves: Option<Vec<String>>,
    finesse: bool,
    stack: Option<Stacking>,
}

pub(super) fn read(text: &str) -> Result<Lesson, LessonError> {
    let file: LessonFile = toml::from_str(text).map_err(|error| {
        let before = error.span().and_then(|span| text.get(..span.start));
        LessonError::Toml {
            line: before.unwrap_or("").matches('\n').count() + 1,
            cause: error.message().chars().take(200).collect(),
        }
    })?;
    if file.steps.is_empty() {
        return Err(LessonError::NoSteps);
    }
    if file.steps.len() > MOST_STEPS {
        return Err(LessonError::TooLarge);
    }
    let mut steps = Vec::new();
    for (number, table) in (1..).zip(&file.steps) {
        steps.push(table.step(&file).map_err(|error| LessonError::Step {
            number,
            cause: error.to_string(),
        })?);
    }
    Ok(Lesson {
        game: file.game,
        title: file.title,
        about: file.about,
        steps,
    })
}

impl StepTable {
    fn step(&self, file: &LessonFile) -> StepResult<Step> {
        let rules = self.rules(file)?;
        let mut start = Start::default();
        start.board.clone_from(&self.board);
        start.hold.clone_from(&self.hold);
        let bare = Setup::new(rules.clone(), "").with_start(start.clone())?;
        let check = self.check(file, &bare)?;
        let queues = self.queues(&rules, &check)?;
        if matches!(queues, Queues::Given) {
            start.queue = match &check {
                Check::Follow { moves, .. } if self.queue.is_empty() => queue_of(moves, file.game),
                _ => self.queue.clone(),
            };
        }
        let mut pointers = Vec::new();
        for square in self.point.split_whitespace() {
            let pos = read_square(square).filter(|&pos| rules.empty_board().is_free(pos));
            pointers
                .push(pos.ok_or_else(|| format!("point: {square:.20?} is no cell of the board"))?);
        }
        Ok(Step {
            words: self.say.clone(),
            controls: self.controls.clone(),
            shows_first: self.show,
            rounds: self.rounds.unwrap_or(1).max(1),
            queues,
            pointers,
            ..Step::new(bare.with_start(start)?, check)
        })
    }

    fn rules(&self, file: &LessonFile) -> StepResult<Rules> {
        let mut keys = file.rules.clone();
        let mut mode = "practice";
        if let Some(goal) = &self.goal {
            keys.insert("goal".into(), goal.clone().into());
            mode = "puzzle";
        }
        Ok(serde_json::from_value(
            json!({"game": file.game, "mode": mode, "rules": keys}),
        )?)
    }

    fn check(&self, file: &LessonFile, bare: &Setup) -> StepResult<Check> {
        let tasks = [
            self.goal.is_some(),
            self.build.is_some(),
            self.form.is_some(),
            self.moves.is_some(),
            self.stack.is_some(),
        ];
        if tasks.into_iter().filter(|&is_given| is_given).count() > 1 {
            return Err("give only one of goal, build, form, moves and stack".into());
        }
        let rules = bare.rules();
        if self.build.is_some() || self.stack.is_some() {
            require_searchable(rules)?;
        }
        if let Some(rows) = &self.build {
            return self.build_check(rows, file, bare);
        }
        if let Some(rows) = &self.form {
            return match Form::read(rows, &rules.empty_board()) {
                Some(form) if file.game == GameKind::Chains => Ok(Check::Form(form)),
                _ => {
                    Err("form: it is for chains, and has rows of A to H that fit the field".into())
                }
            };
        }
        if let Some(written) = &self.moves {
            let mut moves = Vec::new();
            for text in written {
                let unknown = || {
                    format!("moves: {text:.40?} is not written as \"T d1 e1 f1 e2\" or \"e5-a1\"")
                };
                moves.push(read_move(text).ok_or_else(unknown)?);
            }
            return Ok(Check::Follow {
                moves,
                counts_keys: self.finesse,
            });
        }
        match self.stack {
            Some(stacking) if stacking.fits(rules.width()) => Ok(Check::Stack(stacking)),
            Some(_) => Err("stack: it has 1 to 15 pieces, and a well that is on the board".into()),
            None if self.goal.is_some() => Ok(Check::Goal { warns: true }),
            None => Ok(Check::Read),
        }
    }

    fn build_check(&self, rows: &[String], file: &LessonFile, bare: &Setup) -> StepResult<Check> {
        let mut start = Start::default();
        start.board = Some(rows.to_vec());
        let drawn = Setup::new(bare.rules().clone(), "").with_start(start)?;
        let base = bare.start().visible().board;
        let shape = Shape::of(&base, &drawn.start().visible().board)
            .ok_or("build: it has 1 to 15 whole pieces, no two of a kind touching")?;
        let mirror = (file.mirror && base.is_empty()).then(|| shape.mirrored());
        Ok(Check::Build {
            shapes: [shape].into_iter().chain(mirror).collect(),
            may_be_impossible: self.any_bag,
        })
    }

    fn queues(&self, rules: &Rules, check: &Check) -> StepResult<Queues> {
        if rules.game() == GameKind::Blocks && self.queue.contains(['*', '[']) {
            return Ok(Queues::OneOf(Pattern::read(
                &self.queue,
                &rules.dealt_tiles(),
            )?));
        }
        Ok(match check {
            _ if !self.queue.is_empty() => Queues::Given,
            Check::Build { shapes, .. } => Queues::of_shape(&shapes[0]),
            Check::Form(_) => Queues::Dealt(PAIRS_FOR_A_FORM),
            Check::Stack(stacking) => Queues::Dealt(stacking.pieces as usize + 1),
            Check::Read | Check::Goal { .. } | Check::Follow { .. } => Queues::Given,
        })
    }
}

/// Shapes and stacking are judged on the Blocks kernel, which does not take every board.
fn require_searchable(rules: &Rules) -> StepResult<()> {
    if rules.game() != GameKind::Blocks {
        return Err("build and stack are for blocks".into());
    }
    PlaceFinder::new(rules)?;
    if Rows::of(&rules.empty_board(), rules.height()).is_none() {
        return Err("build and stack need a well of at most 15 columns and 24 rows".into());
    }
    Ok(())
}

/// The pieces or pairs of some moves, as a start has them.
pub(super) fn queue_of(moves: &[Move], game: GameKind) -> String {
    let mut queue = String::new();
    for made in moves {
        if let Move::Place(cells, _) = made {
            let dealt = cells.iter().take(game.info().tiles_per_move);
            queue.extend(dealt.map(|(_, tile)| tile.letter()));
        }
    }
    queue
}
