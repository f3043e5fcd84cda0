//! `tilefall review`.

use std::io::{self, Write};
use std::num::NonZeroU8;
use std::path::{Path, PathBuf};
use std::process::ExitCode;

use rayon::prelude::*;
use serde_json::json;
use tilefall_app::{Commentator, Language};
use tilefall_coach::SolveError;
use tilefall_coach::review::{Judgement, Transcript, Turn, accuracy};
use tilefall_native::{FileError, system_language};
use tilefall_rules::Square;

use crate::game_choice::GameChoice;
use crate::output::progress_bar;

/// The moves that are shared among the cores at a time. Their verdicts then come in order.
const BATCH: usize = 64;

/// Print the coach's verdict on each move of a replay
///
/// A loss of 100 makes a mistake. Cells are lettered from the left and numbered from the floor.
#[derive(clap::Args)]
pub(crate) struct Arguments {
    /// A replay, or a file that `import` takes; - is standard input
    replay: PathBuf,
    #[command(flatten)]
    choice: GameChoice,
    /// The language of the reasons: en, es, ru, ja or zh [default: the system's]
    #[arg(long, value_name = "L")]
    lang: Option<Language>,
    /// Moves to judge at once [default: one for each core]
    #[arg(long, value_name = "N")]
    jobs: Option<NonZeroU8>,
    /// Print one JSON object for each move
    #[arg(long)]
    json: bool,
}

/// One move of the replay, with what the coach makes of it.
pub(crate) struct ReviewedMove {
    turn: Turn,
    pub(crate) judgement: Judgement,
}

impl ReviewedMove {
    /// From 1.
    fn number(&self) -> u32 {
        self.turn.visible.progress.moves + 1
    }

    fn book(&self, is_followed: bool, commentator: &Commentator) -> Option<String> {
        let book = self.turn.book.as_ref()?;
        (book.is_followed == is_followed).then(|| commentator.book(book))
    }

    fn to_json(&self, commentator: &Commentator) -> String {
        let Self { turn, judgement } = self;
        let reason = judgement.reason();
        let mut marked = Vec::new();
        if let Some(explanation) = &judgement.explanation {
            marked.clone_from(&explanation.cells);
        }
        marked.sort_by_key(|pos| (pos.y, pos.x));
        let squares = marked.into_iter().filter_map(Square::new);
        let line = json!({
            "move": self.number(),
            "played": turn.played.to_string(),
            "best": judgement.best.moves[0].to_string(),
            "loss": judgement.loss,
            "verdict": judgement.verdict,
            "reason": reason.map(|reason| commentator.reason(reason)),
            "reason_code": reason.map(|reason| reason.kind().code()),
            "cells": squares.map(|square| square.to_string()).collect::<Vec<_>>(),
            "line": judgement.best.moves.iter().map(ToString::to_string).collect::<Vec<_>>(),
            "book": self.book(true, commentator),
            "left_book": self.book(false, commentator),
            "only_move": judgement.is_only_move,
        });
        line.to_string()
    }

    fn to_text(&self, commentator: &Commentator) -> String {
        let Self { turn, judgement } = self;
        let played = turn.played.to_string();
        let verdict = commentator.verdict(judgement.verdict);
        let mut parts = vec![format!("{:4}  {played:23}  {verdict:10}", self.number())];
        if judgement.loss > 0 {
            parts.push(format!("-{:<3}", judgement.loss));
        }
        if judgement.has_better_move() {
            parts.push(format!("> {}", judgement.best.moves[0]));
        }
        parts.extend(self.book(true, commentator));
        parts.extend(commentator.remarks(turn, judgement));
        parts.join("  ").trim_end().to_owned()
    }
}

/// Every move's verdict, in order. Each batch is judged on all of the pool's threads.
pub(crate) fn review_moves(
    transcript: &Transcript,
) -> impl Iterator<Item = Result<ReviewedMove, SolveError>> {
    let review = |turn: Turn| {
        let judgement = turn.review()?;
        Ok(ReviewedMove { turn, judgement })
    };
    (0..transcript.moves())
        .step_by(BATCH)
        .flat_map(move |first| {
            let turns = (first..first + BATCH).filter_map(|index| transcript.turn(index));
            let turns: Vec<Turn> = turns.collect();
            turns.into_par_iter().map(review).collect::<Vec<_>>()
        })
}

pub(crate) fn read_transcript(path: &Path, choice: GameChoice) -> Result<Transcript, FileError> {
    let in_file = |error| FileError::new(path, error);
    let replay = choice.read_file(path)?;
    replay.verify().map_err(in_file)?;
    Transcript::new(replay, &mut |_| {}).map_err(in_file)
}

pub(crate) fn run(arguments: &Arguments) -> anyhow::Result<ExitCode> {
    let path = &arguments.replay;
    let transcript = read_transcript(path, arguments.choice)?;
    if let Some(jobs) = arguments.jobs {
        let pool = rayon::ThreadPoolBuilder::new().num_threads(jobs.get().into());
        pool.build_global()?;
    }
    let commentator = Commentator::new(arguments.lang.unwrap_or_else(system_language));
    let mut out = io::stdout().lock();
    let bar = progress_bar(transcript.moves() as u64);
    let mut judgements = Vec::new();
    for reviewed in review_moves(&transcript) {
        let reviewed = reviewed.map_err(|error| FileError::new(path, error))?;
        let line = if arguments.json {
            reviewed.to_json(&commentator)
        } else {
            reviewed.to_text(&commentator)
        };
        bar.suspend(|| writeln!(out, "{line}"))?;
        bar.inc(1);
        judgements.push(reviewed.judgement);
    }
    bar.finish_and_clear();
    if !arguments.json {
        if let Some(race) = transcript.race() {
            writeln!(out, "{}", commentator.race(race))?;
        }
        if let Some(accuracy) = accuracy(judgements.iter()) {
            writeln!(out, "{}", commentator.accuracy(accuracy))?;
        }
    }
    Ok(ExitCode::SUCCESS)
}
