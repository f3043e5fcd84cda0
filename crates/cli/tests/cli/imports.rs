//! `import`, and the other commands on the files that it takes.

use std::fs;

use serde_json::Value;
use tempfile::TempDir;

use crate::{assert_contains, replays, run_line};

const SOLO: &str = include_str!("../../../../fuzz/seeds/import/solo.ttr");
const MATCH: &str = include_str!("../../../../fuzz/seeds/import/match.ttrm");

fn home_with_files() -> TempDir {
    let home = tempfile::tempdir().unwrap();
    let folder = home.path().join("games");
    fs::create_dir(&folder).unwrap();
    fs::write(folder.join("match.TTRM"), MATCH).unwrap();
    fs::write(folder.join("solo.ttr"), SOLO).unwrap();
    fs::write(folder.join("picture.png"), "no game").unwrap();
    home
}

#[test]
fn a_folder_is_imported_in_the_order_of_files_rounds_and_sides() {
    let home = home_with_files();
    let output = run_line(home.path(), "import games -o out --json").succeeded();
    let games = output.json_lines();
    let pieces: Vec<&Value> = games.iter().map(|game| &game["pieces"]).collect();
    assert_eq!(pieces, [1, 2, 3, 4, 3]);
    for game in &games {
        let line = format!("verify --json {}", game["file"].as_str().unwrap());
        assert_eq!(run_line(home.path(), &line).json()["hash"], game["hash"]);
    }
    assert!(replays(home.path()).is_empty());
}

#[test]
fn a_second_import_adds_nothing_to_the_library_and_none_sets_a_record() {
    let home = home_with_files();
    for _ in 0..2 {
        run_line(home.path(), "import games").succeeded();
        assert_eq!(replays(home.path()).len(), 5);
    }
    assert_eq!(run_line(home.path(), "records --json").stdout, "");
}

#[test]
fn a_bad_game_is_named_and_hides_no_other() {
    let home = home_with_files();
    let altered = MATCH.replace(r#""piecesplaced": 3"#, r#""piecesplaced": 9"#);
    fs::write(home.path().join("bad.ttrm"), altered).unwrap();
    let output = run_line(home.path(), "import bad.ttrm");
    assert_eq!(output.status, 1);
    assert_contains(
        &output.stderr,
        "bad.ttrm: round 2, player 1: the game cannot be followed",
    );
    assert_eq!(replays(home.path()).len(), 3);
}

#[test]
fn other_commands_take_a_round_and_a_player() {
    let home = home_with_files();
    let run = |command: &str| {
        let line = format!("{command} games/match.TTRM --round 2 --player 2");
        run_line(home.path(), &line).succeeded()
    };
    assert_eq!(run("verify --json").json()["pieces"], 4);
    assert_eq!(run("review --json").json_lines().len(), 4);
    assert_contains(&run("show").stdout, "LLL");
    run("export -o game.png");
    assert!(home.path().join("game.png").exists());
}

#[test]
fn a_round_or_a_player_that_is_not_there_is_named() {
    let home = home_with_files();
    let error_of =
        |flags| run_line(home.path(), &format!("verify games/match.TTRM {flags}")).stderr;
    assert_contains(&error_of("--round 3"), "there is no round 3: the last is 2");
    assert_contains(&error_of("--player 3"), "there is no player 3");
}

#[test]
fn a_whole_game_as_a_fumen_comes_back_with_its_board() {
    let home = home_with_files();
    let fumen = run_line(home.path(), "show games/solo.ttr --to fumen").succeeded();
    fs::write(home.path().join("game.txt"), fumen.stdout).unwrap();
    let board_of =
        |file| run_line(home.path(), &format!("verify --json {file}")).json()["board"].clone();
    assert_eq!(board_of("game.txt"), board_of("games/solo.ttr"));
}
