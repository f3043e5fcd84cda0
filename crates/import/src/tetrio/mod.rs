//! TETR.IO's `.ttr` and `.ttrm` files.

mod file;
mod garbage;
mod gravity;
mod options;
mod random;
mod shift;
mod simulator;

use std::time::{Duration, UNIX_EPOCH};

use tilefall_rules::{Input, Millis, Pos, Replay, Start, limits};

use self::file::{Board, End, Event, File, Game, Key, Side};
use self::garbage::GarbageQueue;
use self::options::millis;
use self::simulator::Simulator;
use crate::builder::{MOST_TIME, ReplayBuilder};
use crate::{ImportError, Round};

/// From 2025-05-06 19:00 UTC, to cancel a whole packet changes the hole. Only a file's date tells.
const HOLES_CHANGED_AT: Duration = Duration::from_secs(1_746_558_000);
/// The queue runs on for so many bags past the last piece, for the previews and for playing on.
const SPARE_BAGS: usize = 3;
/// A file with more games than this is no match that people have played.
const MOST_GAMES: usize = 1000;

fn damaged(cause: impl ToString) -> ImportError {
    ImportError::damaged("TETR.IO", cause)
}

pub(crate) fn read(text: &str) -> Result<Vec<Round>, ImportError> {
    let file = File::read(text)?;
    if file.mode.starts_with("zenith") {
        return Err(ImportError::Unsupported("TETR.IO's Quick Play".into()));
    }
    if file.rounds.iter().map(Vec::len).sum::<usize>() > MOST_GAMES {
        return Err(ImportError::Unsupported(
            "a file of more than 1,000 games".into(),
        ));
    }
    let mut time_left = MOST_TIME;
    let mut rounds = Vec::new();
    for sides in &file.rounds {
        let games = sides
            .iter()
            .map(|side| replay_of(side, &file, &mut time_left));
        rounds.push(games.collect());
    }
    Ok(rounds)
}

fn replay_of(
    side: &Side<'_>,
    file: &File<'_>,
    time_left: &mut Millis,
) -> Result<Replay, ImportError> {
    let game = side.read_game()?;
    let length = Millis(millis(game.end.frame.into()));
    if length > *time_left || game.end.stats.pieces > limits::MOVES {
        return Err(ImportError::TooLong);
    }
    *time_left = *time_left - length;

    let played_at = file
        .time
        .as_deref()
        .and_then(|time| humantime::parse_rfc3339_weak(time).ok());
    let has_new_holes = played_at.is_none_or(|time| time >= UNIX_EPOCH + HOLES_CHANGED_AT);
    let mut builder = simulate(&game, has_new_holes && game.options.version > 15)?;
    check(&builder, &game)?;
    if is_loss(&game.end) {
        builder.input(Input::Resign);
    }

    let started_at = played_at.map(|time| humantime::format_rfc3339_seconds(time).to_string());
    let replay = builder.into_replay()?.labelled(None, started_at);
    let Some(name) = side.name.as_ref().or(game.options.username.as_ref()) else {
        return Ok(replay);
    };
    // A colon would let a player pass for one of our bots.
    let letters = name
        .chars()
        .filter(|&letter| !letter.is_control() && letter != ':');
    Ok(replay.played_by(&letters.take(limits::NAME_CHARS).collect::<String>())?)
}

fn simulate(game: &Game, has_new_holes: bool) -> Result<ReplayBuilder, ImportError> {
    let options = &game.options;
    let is_undo = |event: &Event| matches!(event, Event::KeyDown(down) if down.key == Key::Undo);
    if game.events.iter().any(|timed| is_undo(&timed.event)) {
        return Err(ImportError::Unsupported("a TETR.IO game with undo".into()));
    }
    let mut start = Start::default();
    let bags = game.end.stats.pieces as usize / 7 + SPARE_BAGS;
    start.queue = random::queue(options.seed, bags, options.no_szo);
    let mut builder = ReplayBuilder::new(options.rules()?, start)?;
    let garbage = GarbageQueue::new(options, has_new_holes);
    Simulator::new(options, &mut builder, garbage).run(&game.events, game.end.frame);
    // The frame of the end is played too, and only with it is the time of a Blitz up.
    builder.run_to(Millis(millis(f64::from(game.end.frame) + 1.0)));
    Ok(builder)
}

fn is_loss(end: &End) -> bool {
    !matches!(end.reason.as_str(), "winner" | "clear")
}

/// Holds a simulated game to all that the file says of its end.
fn check(builder: &ReplayBuilder, game: &Game) -> Result<(), ImportError> {
    let stats = &game.end.stats;
    let tally = builder.tally();
    ImportError::unless_equal("pieces", stats.pieces, builder.visible().progress.moves)?;
    ImportError::unless_equal("lines", stats.lines, tally.lines)?;
    if let Some(holds) = stats.holds {
        ImportError::unless_equal("holds", holds, builder.holds())?;
    }
    if let Some(attack) = stats.garbage.attack
        && game.options.hasgarbage
    {
        ImportError::unless_equal("attack", attack, tally.attack)?;
    }
    match &game.end.board {
        Some(board) if !has_board(builder, board) => Err(ImportError::OtherBoard),
        _ => Ok(()),
    }
}

fn has_board(builder: &ReplayBuilder, recorded: &Board) -> bool {
    let board = &builder.visible().board;
    let is_recorded_free = |pos: Pos| {
        let row = recorded.iter().rev().nth(pos.y as usize);
        let cell = row.and_then(|row| row.get(pos.x as usize));
        cell.is_none_or(Option::is_none)
    };
    board
        .places()
        .all(|pos| board.is_free(pos) == is_recorded_free(pos))
}
