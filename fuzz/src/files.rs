//! Replays, rule files and positions, and all that is done with one that has been read.

use tilefall_app::Language;
use tilefall_bots::{Level, Question};
use tilefall_coach::review::Transcript;
use tilefall_rules::{GameKind, Input, Millis, Position, Replay, Rules, Setup, Timeline, Visible};
use tilefall_stage::ReplayExporter;

use crate::app::Canvas;

/// A longer game is only verified, as drawing and converting it would slow the fuzzer down.
const MAX_MOVES_EXERCISED: u32 = 300;
/// One of these follows each of the bot's moves. Between them they have every kind of input.
const EXTRA_INPUTS: [&str; 5] = [
    "+left cw hold",
    "flip +soft",
    "attack:7 commit -left",
    "wall-right ccw -soft hard",
    "",
];
const TIME_PER_MOVE: Millis = Millis(900);

pub(crate) fn replay(text: &str) {
    if let Ok(replay) = Replay::from_json(text) {
        exercise_replay(replay);
    }
}

pub(crate) fn rules(text: &str) {
    for &game in GameKind::ALL {
        if let Ok(rules) = Rules::from_toml(text, Some(game), None) {
            exercise_replay(play(Setup::new(rules, "fuzz")));
        }
    }
}

pub(crate) fn position(text: &str) {
    let Ok(position) = Position::read(text, None) else {
        return;
    };
    convert(&position);
    let last_page = position.pages().len() - 1;
    if let Ok(rules) = position.rules()
        && let Ok(setup) = Setup::new(rules, "").with_start(position.start(last_page))
    {
        exercise_replay(play(setup));
    }
}

pub(crate) fn import(text: &str) {
    let Ok(games) = tilefall_import::import(text) else {
        return;
    };
    for replay in games.into_iter().filter_map(|game| game.replay.ok()) {
        replay.verify().expect("an imported game verifies");
        exercise_replay(replay);
    }
}

/// Saves, converts, reviews, draws and rewinds a game, if it verifies.
fn exercise_replay(mut replay: Replay) {
    let Ok(report) = replay.verify() else {
        return;
    };
    let saved = Replay::from_json(&replay.to_json()).expect("a saved replay opens");
    let saved_report = saved.verify().expect("a saved replay passes");
    assert_eq!(saved_report.to_json(), report.to_json());

    let timeline = Timeline::new(replay.clone(), &mut |_, _| {}).expect("it has passed");
    if timeline.moves() > MAX_MOVES_EXERCISED {
        return;
    }
    if let Ok(position) = Position::of_game(&timeline) {
        convert(&position);
    }
    let middle_move = timeline.moves() / 2;
    review(replay.clone(), middle_move as usize);
    draw(replay.clone());
    replay.rewind(middle_move).expect("it has passed");
}

fn convert(position: &Position) {
    let links = [position.to_fumen(), position.to_puyop()];
    for link in links.into_iter().flatten() {
        let again = Position::read(&link, None).unwrap_or_else(|error| panic!("{link}: {error}"));
        assert_eq!(again.game(), position.game());
    }
}

fn review(replay: Replay, index: usize) {
    let transcript = Transcript::new(replay, &mut |_| {}).expect("it has passed");
    // A puzzle's solver may take seconds.
    if let Some(turn) = transcript.turn(index).filter(|turn| !turn.rules.has_goal()) {
        let _may_be_unsupported = turn.review();
    }
}

fn draw(replay: Replay) {
    let mut exporter =
        ReplayExporter::new(replay, 960, 640, Language::default()).expect("it has passed");
    for time in [Millis(exporter.length().0 / 2), exporter.length()] {
        exporter.run_to(time);
        exporter.paint(&mut Canvas);
    }
}

/// The inputs of the bot's move. There are none if it has no move, or does not take the rules.
fn bot_inputs(rules: &Rules, visible: &Visible) -> Option<Vec<Input>> {
    let lines = Question::new(rules, visible, Level::EASY).answer().ok()?;
    lines.first()?.moves[0].inputs(rules, visible)
}

/// Plays a few moves, among inputs that the game may refuse.
fn play(setup: Setup) -> Replay {
    let rules = setup.rules().clone();
    let mut game = setup.start();
    let mut replay = Replay::new(setup);
    for words in EXTRA_INPUTS {
        let mut inputs = bot_inputs(&rules, &game.visible()).unwrap_or_default();
        for word in words.split_whitespace() {
            inputs.push(word.parse().expect("it is an input"));
        }
        for input in inputs {
            if game.input(input, &mut |_, _| {}).is_ok() {
                replay.push(game.progress().time, input);
            }
        }
        game.advance(game.progress().time + TIME_PER_MOVE, &mut |_, _| {});
    }
    replay
}
