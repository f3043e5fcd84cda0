//! Replays, rule files and positions, and all that is done with one that has been read.

use tilefall_app::{Film, Language};
use tilefall_bots::review::Turn;
use tilefall_bots::{Level, Question};
use tilefall_rules::{GameKind, Input, Millis, Position, Replay, Rules, Setup, Timeline};

use crate::app::Canvas;

pub(crate) fn replay(text: &str) {
    Replay::from_json(text).into_iter().for_each(follow);
}

/// Saves, seeks, draws, converts and reviews a game.
fn follow(replay: Replay) {
    let Ok(report) = replay.verify() else { return };
    let saved = Replay::from_json(&replay.to_json()).expect("a saved replay opens");
    assert_eq!(
        saved.verify().expect("a saved replay passes").to_json(),
        report.to_json()
    );
    let timeline = Timeline::new(replay.clone(), &mut |_, _| {}).expect("it has passed");
    if timeline.moves() > 300 {
        return;
    }
    if let Ok(position) = Position::of_game(&timeline) {
        convert(&position);
    }
    if let Some(turn) = Turn::of(&timeline, timeline.moves() / 2) {
        let _ = Question {
            nodes: 1,
            ..turn.question()
        }
        .answer()
        .map(|lines| turn.judge(&lines));
    }
    let mut film =
        Film::new(replay.clone(), (960, 640), Language::default()).expect("it has passed");
    for time in [Millis(film.length().0 / 2), film.length()] {
        film.run_to(time);
        film.view(&mut Canvas);
    }
    let mut undone = replay;
    undone.rewind(timeline.moves() / 2).expect("it has passed");
}

/// A few moves by the bot if it takes the rules, among every kind of input.
fn play(setup: Setup) {
    let (rules, mut game) = (setup.rules().clone(), setup.start());
    let mut replay = Replay::new(setup);
    for words in [
        "+left cw hold",
        "flip +soft",
        "attack:7 commit -left",
        "wall-right ccw -soft hard",
        "",
    ] {
        let visible = game.visible();
        let lines = Question::new(&rules, &visible, Level::Easy)
            .answer()
            .unwrap_or_default();
        let plan = lines
            .first()
            .and_then(|line| line.moves[0].inputs(&rules, &visible));
        let others = words.split(' ').flat_map(str::parse::<Input>);
        for input in plan.into_iter().flatten().chain(others) {
            if game.input(input, &mut |_, _| {}).is_ok() {
                replay.push(game.progress().time, input);
            }
        }
        game.advance(game.progress().time + Millis(900), &mut |_, _| {});
    }
    follow(replay);
}

pub(crate) fn rules(text: &str) {
    for &game in GameKind::ALL {
        if let Ok(rules) = Rules::from_toml(text, Some(game), None) {
            play(Setup::new(rules, "fuzz"));
        }
    }
}

fn convert(position: &Position) {
    for text in [position.to_fumen(), position.to_puyop()]
        .into_iter()
        .flatten()
    {
        let again = Position::read(&text, None).unwrap_or_else(|error| panic!("{text}: {error}"));
        assert_eq!(again.game(), position.game());
    }
}

pub(crate) fn position(text: &str) {
    let Ok(position) = Position::read(text, None) else {
        return;
    };
    convert(&position);
    let start = position.start(position.pages().len() - 1);
    if let Ok(setup) = position
        .rules()
        .and_then(|rules| Setup::new(rules, "").with_start(start))
    {
        play(setup);
    }
}
