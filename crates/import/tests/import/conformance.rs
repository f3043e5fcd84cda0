//! Real TETR.IO replays, read from the folder named by `TILEFALL_CASES`.

use std::path::Path;

use serde_json::Value;
use tilefall_import::{ImportError, import};
use tilefall_rules::Replay;

fn read_case(file: &str) -> String {
    let folder = std::env::var("TILEFALL_CASES").expect("TILEFALL_CASES names the cases' folder");
    std::fs::read_to_string(Path::new(&folder).join("tetrio").join(file)).unwrap()
}

/// A board without its letters, which the two programs choose differently.
fn outline<'a>(rows: impl IntoIterator<Item = &'a str>) -> Vec<String> {
    let plain = |row: &str| row.replace(|letter| letter != '.', "X");
    rows.into_iter().map(plain).collect()
}

fn check(replay: &Replay, recorded: &Value, label: &str) {
    let stored = Replay::from_json(&replay.to_json()).unwrap();
    assert!(stored.is_imported(), "{label}");
    let report = stored.verify().unwrap();
    for (figure, count) in report.counts() {
        // A game without an opponent records no attack.
        if figure != "attack" || stored.opponent().is_some() {
            assert_eq!(recorded[figure], count, "{label}: {figure}");
        }
    }
    if let Some(rows) = recorded["board"].as_array() {
        let expected = outline(rows.iter().map(|row| row.as_str().unwrap()));
        let board = outline(report.board.iter().map(String::as_str));
        assert_eq!(board, expected, "{label}");
    }
}

#[test]
#[ignore = "needs TILEFALL_CASES"]
fn every_game_comes_to_the_figures_that_tetrio_recorded() {
    let expected: Value = serde_json::from_str(&read_case("expected.json")).unwrap();
    let files = expected["files"].as_object().unwrap();
    assert!(!files.is_empty());
    for (file, about) in files {
        let games = import(&read_case(file)).unwrap();
        let cases = about["games"].as_array().unwrap();
        assert_eq!(games.len(), cases.len(), "{file}");
        for (game, case) in games.iter().zip(cases) {
            let label = format!("{file} {}", case["round_and_side"]);
            if case["reproduced"] == true {
                check(game.replay.as_ref().unwrap(), &case["recorded"], &label);
            } else {
                let is_refused = matches!(game.replay, Err(ImportError::Unsupported(_)));
                assert!(is_refused, "{label}");
            }
        }
    }
}
