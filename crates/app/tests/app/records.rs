//! The best results, and how a game is held to them.

use tilefall_app::{Entry, HostEvent, Launch};
use tilefall_rules::{GameKind, Replay, Status};

use crate::reading::marathon;
use crate::robot::{Robot, Storage, Stored, request};

/// A ranked marathon's result, which claims a score.
fn result_with_score(name: &str, score: u64) -> Stored {
    let mut stored = marathon()
        .top_out("Space")
        .storage
        .replays
        .pop_first()
        .unwrap()
        .1;
    stored.entry.name = name.into();
    stored.entry.progress.score = score;
    stored
}

#[test]
fn a_finished_game_is_a_record_and_is_found_by_its_mode() {
    let mut robot = Robot::menu();
    robot
        .click("Records")
        .reads("Finish a ranked game")
        .click("Back");
    robot
        .click("Blocks")
        .click("Marathon")
        .top_out("Space")
        .click("Menu");
    robot
        .click("Records")
        .reads("1 game")
        .click("Blocks · Marathon")
        .reads("Play from here");
    robot.keys("Esc Esc").click("Replays");
    robot.choose("Show", "Blocks · Marathon").reads("1 game");
    robot.choose("Show", "Chains").reads("0 games");
}

#[test]
fn a_game_is_held_to_the_record_that_another_copy_has_set_meanwhile() {
    let playing = || {
        let mut storage = Storage::default();
        storage
            .replays
            .insert("old".into(), result_with_score("old", 1));
        Robot::launch(
            Launch::Play(request(GameKind::Blocks, "marathon", &[], "").into()),
            storage,
        )
    };
    playing().top_out("Space").reads("New record! It was 1");

    let mut robot = playing();
    robot
        .storage
        .replays
        .insert("new".into(), result_with_score("new", 616_000));
    robot
        .top_out("Space")
        .does_not_read("New record")
        .reads("Your best: 616,000");
}

#[test]
fn an_open_list_shows_what_another_tab_has_just_stored() {
    let mut robot = Robot::menu();
    robot.click("Replays").reads("0 games");
    robot
        .storage
        .replays
        .insert("new".into(), result_with_score("new", 616));
    robot.send(HostEvent::StorageChanged).reads("1 game");
}

#[test]
fn a_sprint_that_is_launched_directly_shows_its_pace_against_the_best() {
    // The best game is taken to be one that cleared its first row after ten seconds.
    let replay = r#"{"version": 1, "game": "blocks", "mode": "sprint", "seed": 1,
        "start": {"board": ["IIII....LL"], "queue": "I"}, "inputs": [[10000, "right"], [10000, "hard"]]}"#;
    let entry = r#"{"name": "best", "saved_ms": 0, "played": 0, "game": "blocks", "mode": "sprint",
        "progress": {"status": "won", "time": 1, "score": 0, "moves": 1}, "record": "time", "ranked": true}"#;
    let best = Stored {
        entry: serde_json::from_str::<Entry>(entry).unwrap(),
        replay: Replay::from_json(replay).unwrap(),
    };
    let mut storage = Storage::default();
    storage.replays.insert("best".into(), best);

    let sprint = request(GameKind::Blocks, "sprint", &["IIII....LL"], "I");
    let mut robot = Robot::launch(Launch::Play(sprint.into()), storage);
    robot.keys("1500 2500 Right Space").sees("-7.50");
    robot.keys("R 1500 3500 Right Space").sees("-6.50");
}

#[test]
fn records_show_the_recent_mean_its_trend_and_the_finish_rate() {
    let mut storage = Storage::default();
    let result = result_with_score("", 0);
    for index in 0..25 {
        let mut stored = result.clone();
        stored.entry.name = format!("game {index}");
        stored.entry.played = index;
        stored.entry.progress.score = if index < 10 { 1000 } else { 1250 };
        if index >= 20 {
            stored.entry.progress.status = Status::Playing;
        }
        storage.replays.insert(stored.entry.name.clone(), stored);
    }
    Robot::launch(Launch::Menu, storage)
        .click("Records")
        .reads("Mean of the last 10: 1,250 · 25.0% better · 80% finished");
}

#[test]
fn a_won_race_shows_its_splits_and_its_keys() {
    let board = ["######...."; 4];
    let mut race = request(GameKind::Blocks, "sprint", &board, "IIII");
    race.rules = race.rules.with_toml("goal_lines = 4").unwrap();
    let mut robot = Robot::playing(race);
    robot.keys("1500");
    for _ in 0..4 {
        robot.keys("2000 End Space");
    }
    robot.keys("2000").sees("Keys/piece | 2.00");
    robot.sees("Splits | 1 | 2 | 3 | 4 | Time | 0:02.0 | 0:04.0 | 0:06.0 | 0:08.0");
}

#[test]
fn survival_goes_by_time_and_the_combo_well_by_pieces() {
    let mut robot = Robot::menu();
    robot
        .click("Blocks")
        .click("Survival")
        .keys("3000")
        .top_out("Space")
        .click("Menu");
    let lasted = robot.saved().verify().unwrap().progress.time.0;
    robot
        .go("/records")
        .reads(&format!("0:{:02}.{:03}", lasted / 1000, lasted % 1000));

    // An O at the left wall fills no row, so the run ends at its first piece.
    Robot::playing(request(GameKind::Blocks, "combo", &[], "O"))
        .keys("Home Space 2000")
        .reads("Game over Pieces: 1");
}

#[test]
fn the_clock_of_a_lines_race_runs_between_moves() {
    Robot::playing(request(GameKind::Lines, "race", &[], ""))
        .keys("1500 2500")
        .sees("0/200 | TIME | 0:02.5");
}
