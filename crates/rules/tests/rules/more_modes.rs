//! Survival, the combo well, the race, SRS+ as a ranked choice, and rule files with a name.

use serde_json::json;
use tilefall_rules::{GameKind, Millis, Replay, Rules, Tally};

use crate::script::script;

#[test]
fn a_barrage_comes_by_the_clock_and_ever_faster() {
    let game = script("blocks", "survival").set("rules", json!({"gravity": false}));
    let packets = |time: u64| {
        let packets = game.then(&time.to_string()).visible().packets;
        packets.iter().map(|packet| packet.rows).collect::<Vec<_>>()
    };
    assert_eq!(packets(7999), [0; 0]);
    assert_eq!(packets(8000), [1]);
    // The second wait is 2.5% shorter.
    assert_eq!(packets(15_799), [1]);
    assert_eq!(packets(15_800), [1, 2]);
}

#[test]
fn nuisance_comes_by_the_clock_in_chains() {
    let game = script("chains", "survival").set("rules", json!({"gravity": false}));
    let Tally::Chains(tally) = game.then("15000").visible().tally else {
        panic!("this is Chains");
    };
    assert_eq!(tally.incoming, 3);
    let landed = game.play("15000 hard 18000").rows().concat();
    assert_eq!(landed.matches('O').count(), 3);
}

#[test]
fn no_input_can_add_to_a_barrage() {
    let game = script("blocks", "survival").play("attack:5");
    assert_eq!(game.visible().packets, []);
}

#[test]
fn the_combo_well_ends_at_the_first_piece_that_clears_nothing() {
    let game = script("blocks", "combo").queue("IO");
    assert_eq!(game.rows(), ["##..", "#..."]);
    assert_eq!(game.then("hard").get("status"), "playing");
    assert_eq!(game.then("hard wall-left hard").get("status"), "lost");
}

#[test]
fn a_longer_survival_and_a_longer_combo_are_better() {
    for (mode, shorter, longer) in [
        ("survival", "1000 resign", "2000 resign"),
        ("combo", "resign", "hard resign"),
    ] {
        let record = Rules::standard(GameKind::Blocks, mode).unwrap().record();
        let merit = |inputs| record.merit(&script("blocks", mode).play(inputs).visible().progress);
        assert!(merit(shorter).unwrap() < merit(longer).unwrap(), "{mode}");
    }
}

#[test]
fn srs_plus_is_ranked_and_no_other_change_with_it() {
    let is_ranked = |rules| {
        script("blocks", "sprint")
            .set("rules", rules)
            .replay()
            .is_ranked()
    };
    assert!(is_ranked(json!({"rotation": "srs+"})));
    assert!(!is_ranked(json!({"rotation": "srs+", "goal_lines": 39})));
    assert!(!is_ranked(
        json!({"rotation": "srs+", "kicks": {"I+": {"NE": []}}})
    ));
    assert!(!is_ranked(json!({"rotation": "plain"})));
}

#[test]
fn a_new_mode_is_written_as_version_2_and_an_old_one_as_version_1() {
    for (mode, version) in [("sprint", 1), ("sprint-20", 2)] {
        let text = script("blocks", mode).replay().to_json();
        assert!(
            text.starts_with(&format!("{{\"version\": {version}")),
            "{mode}"
        );
    }
}

#[test]
fn a_rule_file_keeps_its_name_in_a_replay() {
    let rules = Rules::from_toml("game = 'blocks'\nname = 'Wide'\nwidth = 12", None, None).unwrap();
    let replay = Replay::new(tilefall_rules::Setup::new(rules, ""));
    let read = Replay::from_json(&replay.to_json()).unwrap();
    assert_eq!(read.setup().rules().name(), Some("Wide"));
}

#[test]
fn a_name_with_a_control_character_is_refused() {
    let error = Rules::from_toml("game = 'blocks'\nname = \"a\\u001b\"", None, None).unwrap_err();
    assert!(error.to_string().starts_with("line 2: name: "), "{error}");
}

#[test]
fn whoever_first_reaches_the_goal_wins_a_race() {
    let mut board = vec!["........."; 7];
    board.extend(["....1...2", "1111....."]);
    let racer = |time: u64| {
        let game = script("lines", "race").set("rules", json!({"goal_score": 10}));
        game.board(&board).play(&format!("{time} e2-e1")).replay()
    };
    let winner = |first, second| {
        racer(first)
            .against(racer(second))
            .verify()
            .unwrap()
            .winner()
    };
    assert_eq!(winner(1000, 2000), Some(0));
    assert_eq!(winner(2000, 1000), Some(1));
    assert_eq!(winner(1000, 1000), None);
    assert_eq!(racer(1000).end(), Millis(1000));
}
