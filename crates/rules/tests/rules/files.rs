//! Replay and rules files: what is accepted, and what a refusal says.

use serde_json::json;
use tilefall_rules::{Assist, GameKind, Replay, Rules, Setup};

use crate::script::script;

#[test]
fn every_mode_is_written_with_its_full_rules_and_read_back() {
    for &game in GameKind::ALL {
        for mode in game.modes() {
            let replay = Replay::new(Setup::new(Rules::standard(game, mode).unwrap(), "x"));
            let text = replay.to_json();
            assert!(text.contains("\"width\":"), "{text}");
            assert_eq!(Replay::from_json(&text).unwrap(), replay);
            assert_eq!(
                replay.is_ranked(),
                !["practice", "puzzle", "versus", "league"].contains(&mode)
            );
        }
    }
}

#[test]
fn a_replay_works_as_people_save_it() {
    let plain = script("blocks", "practice")
        .set("seed", json!("42"))
        .board(&["T###..####"]);
    let text = "\u{feff}\r\n{\"version\": 1, \"game\": \"TETRIS\", \"mode\": \"Practice\",\r\n\r\n\
        \"seed\": 42, \"start\": {\"board\": [\"tXx#__#### \"]}, \"inputs\": [[5.0, \"HARD\"]]}\r\n";
    let report = Replay::from_json(text).unwrap().verify().unwrap();
    assert_eq!(json!(report.hash), plain.play("5 hard").get("hash"));
}

#[test]
fn a_rules_file_works_as_people_save_it() {
    let text = "\u{feff}game = 'Lines'\r\n\r\nmode = 98\r\nwidth = 7\r\n";
    let rules = Rules::from_toml(text, None, None).unwrap();
    assert_eq!(rules.mode(), "98");
    assert_eq!(rules.width(), 7);
}

#[test]
fn a_number_of_any_length_is_a_seed() {
    let digits = "123456789012345678901234567890";
    let replay = Replay::from_json(&format!(
        r#"{{"version":1,"game":"lines","seed":{digits}}}"#
    ));
    assert_eq!(replay.unwrap().setup().seed(), digits);
}

#[test]
fn a_bad_replay_names_the_place_and_the_cause() {
    let good = script("blocks", "sprint");
    for (key, value, expected) in [
        (
            "mode",
            json!("sprnt"),
            "mode: unknown blocks mode `sprnt`, expected one of: marathon, ",
        ),
        (
            "game",
            json!("chess"),
            "unknown game `chess`, expected one of: blocks, chains, lines",
        ),
        (
            "imputs",
            json!([]),
            "unknown key `imputs` (did you mean `inputs`?), expected one of `version`",
        ),
        (
            "inputs",
            json!([[0, "jump"]]),
            "inputs[0][1]: unknown input `jump`",
        ),
        (
            "inputs",
            json!([[9, "cw"], [8, "cw"]]),
            "`cw` at 8 ms goes back in time",
        ),
        (
            "inputs",
            json!([[-1, "cw"]]),
            "a whole number of milliseconds",
        ),
        (
            "start",
            json!({"board": vec!["."; 1 << 20]}),
            "start: this is larger than the limit of 4 MiB",
        ),
        ("end_ms", json!(604_800_001), "past the limit of 7 days"),
        (
            "rules",
            json!({"widht": 5}),
            "rules.widht: unknown key `widht` (did you mean `width`?), expected one of `width`",
        ),
        (
            "rules",
            json!({"width": 65}),
            "rules.width: 65 is outside the limit of 4 to 64",
        ),
        (
            "handling",
            json!({"das": 5}),
            "unknown key `das`, expected one of `das_ms`",
        ),
        (
            "start",
            json!({"board": ["##"]}),
            "start.board[0]: `##` has 2 cells, but the board is 10",
        ),
        (
            "start",
            json!({"queue": "IQ"}),
            "start.queue: unknown piece `Q`",
        ),
        ("player", json!("\u{1b}[2J"), "no control characters"),
        (
            "result",
            json!({"score": 7}),
            "result.score: claims 7, but the game gives 0",
        ),
        ("result", json!({"scor": 0}), "unknown key `scor`"),
        (
            "version",
            json!(99),
            "version 99 comes from a newer tilefall",
        ),
    ] {
        let error = good.clone().set(key, value).error();
        assert!(error.contains(expected), "{error}");
    }
}

#[test]
fn a_newer_replay_is_told_from_a_damaged_one() {
    let error = |text| Replay::from_json(text).unwrap_err();
    assert!(error(r#"{"hologram": true, "version": 99}"#).is_newer_version());
    assert!(!error(r#"{"version": 1, "game": "blo"#).is_newer_version());
}

#[test]
fn a_message_never_carries_control_characters_or_a_whole_file() {
    let error = script("blocks", "sprint")
        .set("mode", json!("\u{1b}[2J".repeat(999)))
        .error();
    assert!(!error.contains('\u{1b}'), "{error}");
    assert!(error.len() < 1000, "{error}");
}

#[test]
fn a_bad_rules_file_names_the_line() {
    for (text, expected) in [
        (
            "\n\nwidth = 3",
            "line 3: width: 3 is outside the limit of 4 to 64",
        ),
        (
            "hold = 'yes'",
            "line 1: hold: invalid type: string \"yes\", expected true or false",
        ),
        (
            "[points]\ncombos = 1",
            "line 2: points.combos: unknown key `combos`",
        ),
        ("width = ", "line 1: not valid TOML"),
        ("mode = 'fast'", "line 1: mode: unknown blocks mode `fast`"),
        (
            "game = 'lines'",
            "line 1: game: these rules are for lines, not blocks",
        ),
        ("pieces = []", "at least one piece"),
        (
            "[[pieces]]\nname = 'A'\npicture = ['.']",
            "line 3: pieces[0].picture: a picture needs",
        ),
        (
            "width = 4\n[[pieces]]\nname = 'A'\npicture = ['#####']",
            "`A` would spawn outside",
        ),
    ] {
        let error = Rules::from_toml(text, Some(GameKind::Blocks), None)
            .unwrap_err()
            .to_string();
        assert!(error.contains(expected), "{error}");
    }
}

#[test]
fn a_start_position_or_changed_rules_unrank_a_game_whatever_the_file_says() {
    let game = script("blocks", "sprint")
        .queue("I")
        .set("rules", json!({"width": 4}));
    assert_eq!(
        game.replay().assists().collect::<Vec<_>>(),
        [Assist::Start, Assist::Rules]
    );
}

#[test]
fn the_hash_covers_the_queue_and_the_hold() {
    let hash = |game: &str, start| script(game, "practice").set("start", start).get("hash");
    assert_ne!(
        hash("blocks", json!({"queue": "TI"})),
        hash("blocks", json!({"queue": "TO"}))
    );
    assert_ne!(
        hash("blocks", json!({"hold": "I"})),
        hash("blocks", json!({}))
    );
    assert_ne!(
        hash("chains", json!({"queue": "RG"})),
        hash("chains", json!({"queue": "GR"}))
    );
}

#[test]
fn what_a_seed_deals_is_pinned() {
    let hash = |game, mode, words| script(game, mode).play(words).get("hash");
    assert_eq!(
        hash("blocks", "dig", "hard hold hard 60000"),
        "be55ac3f7c214ff3"
    );
    assert_eq!(hash("blocks", "classic", "200000"), "980373c15ba8b099");
    assert_eq!(hash("chains", "wide", "60000"), "4f6a086872ad158e");
    assert_eq!(hash("lines", "98", "0"), "7bf8a11506055bb7");
}
