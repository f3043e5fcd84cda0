//! NES rules. Frame n falls at n / 60.0988 seconds, rounded up to a millisecond.

use serde_json::json;
use tilefall_rules::{Event, GameKind, Pos, Replay, Rules};

use crate::script::{Script, TimedEvent, script};

fn classic(level: u32) -> Script {
    script("blocks", "classic")
        .set("rules", json!({"start_level": level}))
        .queue("TTT")
}

fn frame(n: u32) -> u64 {
    (f64::from(n) * 1000.0 / 60.0988).ceil() as u64
}

/// The game just before a frame, and in it.
fn around(game: &Script, n: u32) -> [Script; 2] {
    [frame(n) - 1, frame(n)].map(|time| game.then(&time.to_string()))
}

fn rows_around(game: &Script, n: u32) -> [i32; 2] {
    around(game, n).map(|game| game.corner().y)
}

fn columns_around(game: &Script, n: u32) -> [i32; 2] {
    around(game, n).map(|game| game.corner().x)
}

#[test]
fn pieces_spawn_about_the_pivot() {
    let cells = |piece| classic(0).queue(piece).get("falling");
    assert_eq!(cells("T"), json!([[5, 18], [4, 19], [5, 19], [6, 19]]));
    assert_eq!(cells("I"), json!([[3, 19], [4, 19], [5, 19], [6, 19]]));
    assert_eq!(cells("O"), json!([[4, 18], [5, 18], [4, 19], [5, 19]]));
    let upright = |piece| classic(0).queue(piece).play("ccw").get("falling");
    assert_eq!(upright("Z"), json!([[5, 18], [5, 19], [6, 19], [6, 20]]));
    assert_eq!(upright("I"), json!([[5, 18], [5, 19], [5, 20], [5, 21]]));
}

#[test]
fn the_first_piece_waits_96_frames_and_then_falls_by_the_table() {
    assert_eq!(rows_around(&classic(0), 96), [18, 17]);
    assert_eq!(rows_around(&classic(0), 96 + 48), [17, 16]);
    assert_eq!(rows_around(&classic(18), 96 + 3), [17, 16]);
}

#[test]
fn das_is_sixteen_frames_and_then_six_whatever_the_handling() {
    let held = classic(0)
        .set("handling", json!({"das_ms": 1, "arr_ms": 0}))
        .play("+left");
    assert_eq!(columns_around(&held, 16), [3, 2]);
    assert_eq!(columns_around(&held, 22), [2, 1]);
}

#[test]
fn soft_drop_steps_on_the_third_frame_and_then_every_second() {
    let held = classic(0).play("+soft");
    assert_eq!(rows_around(&held, 3), [18, 17]);
    assert_eq!(rows_around(&held, 5), [17, 16]);
    // Eighteen steps reach the floor and the nineteenth locks, after which entry takes 10 frames.
    let landed = held.play(&frame(3 + 2 * 18 + 10).to_string());
    assert_eq!(landed.lock_times(), [frame(39)]);
    assert_eq!(landed.get("score"), 18);
    let entry = TimedEvent {
        at: frame(49),
        event: Event::Ready(1),
    };
    assert_eq!(landed.timed_events().pop(), Some(entry));
}

#[test]
fn modern_inputs_do_nothing() {
    let game = classic(0).play("hard floor wall-left hold flip");
    assert_eq!(game.get("hash"), classic(0).get("hash"));
}

#[test]
fn a_clear_scores_by_the_level_after_it() {
    let game = classic(0).board(&["#####.####"; 12]).queue("III");
    let upright_drop = |time: u32| format!("{time} cw {}", "down ".repeat(19));
    let game = game.play(&[0, 1000, 2000].map(upright_drop).concat());
    assert_eq!(game.get("lines"), 12);
    assert_eq!(game.get("score"), 1200 + 1200 + 2400);
    assert_eq!(game.get("attack"), 0);
}

#[test]
fn a_high_start_waits_for_its_first_rise() {
    for (start, lines) in [(5, 60), (12, 100), (18, 130), (29, 200)] {
        let mut game = classic(start).queue(&"I".repeat(lines));
        game = game.set(
            "rules",
            json!({"start_level": start, "width": 4, "nes": {"row_frames": [1]}}),
        );
        let mut cleared = 0;
        for event in game.play("200000").events() {
            match event {
                Event::Cleared(_) => cleared += 1,
                Event::LevelUp(_) => break,
                _ => {}
            }
        }
        assert_eq!(cleared, lines, "from level {start}");
    }
}

#[test]
fn any_start_level_is_ranked_but_only_in_classic() {
    let is_ranked = |mode| {
        let game = script("blocks", mode).set("rules", json!({"start_level": 18}));
        game.replay().is_ranked()
    };
    assert!(is_ranked("classic"));
    assert!(!is_ranked("marathon"));
}

#[test]
fn a_piece_seldom_repeats() {
    let mut repeats = 0;
    let mut pairs = 0;
    for seed in 0..600 {
        let game = script("blocks", "classic").set("seed", json!(seed));
        let next = game.set("rules", json!({"previews": 7})).visible().next;
        repeats += next.windows(2).filter(|pair| pair[0] == pair[1]).count();
        pairs += 6;
    }
    // The table gives about 2.6 in 64, where an even draw would give 9.1.
    let repeats_in_64 = 64.0 * repeats as f64 / f64::from(pairs);
    assert!((1.8..3.4).contains(&repeats_in_64), "{repeats_in_64}");
}

fn classic_in_version_2() -> Script {
    classic(0).set("version", json!(2))
}

#[test]
fn a_side_key_ends_a_soft_drop_and_shifts() {
    // The soft drop has made one step when Left comes, and gravity makes none within 48 frames.
    let game = classic_in_version_2().play(&format!("+soft {} +left -left", frame(3)));
    let later = game.play(&frame(20).to_string());
    assert_eq!(later.corner(), Pos::new(3, 17));
}

#[test]
fn a_soft_drop_cannot_start_while_a_side_key_is_held() {
    let game = classic_in_version_2().play(&format!("+left +soft -left {}", frame(20)));
    assert_eq!(game.corner(), Pos::new(3, 18));
}

#[test]
fn in_version_1_a_soft_drop_goes_on_under_a_side_key() {
    // Steps come in the frames 3, 5 and so on to 19.
    let game = classic(0).play(&format!("+soft {} +left -left {}", frame(3), frame(20)));
    assert_eq!(game.corner(), Pos::new(4, 18 - 9));
}

#[test]
fn a_game_is_written_in_the_version_that_it_was_played_by_and_is_ranked_in_both() {
    for version in [1, 2] {
        let replay = classic(0).set("version", json!(version));
        let replay = replay.set("start", json!({})).replay();
        let text = replay.to_json();
        assert!(text.starts_with(&format!("{{\"version\": {version},")));
        assert_eq!(text.contains("soft_drop\":"), version == 2);
        assert_eq!(Replay::from_json(&text).unwrap(), replay);
        assert!(replay.is_ranked());
    }
}

#[test]
fn rules_of_either_version_come_back_from_serde() {
    let classic = Rules::standard(GameKind::Blocks, "classic").unwrap();
    for rules in [classic.in_version_1(), classic] {
        let text = serde_json::to_string(&rules).unwrap();
        assert_eq!(serde_json::from_str::<Rules>(&text).unwrap(), rules);
    }
}

#[test]
fn a_game_that_needs_nothing_newer_is_written_in_version_1() {
    let sprint = script("blocks", "sprint").set("version", json!(2));
    assert!(sprint.replay().to_json().starts_with("{\"version\": 1,"));
}

#[test]
fn a_table_that_was_taken_out_of_the_mode_stays_out_when_the_game_is_saved() {
    let rules = json!({"nes": null, "start_level": 1});
    let replay = classic(0).set("rules", rules).replay();
    assert_eq!(Replay::from_json(&replay.to_json()).unwrap(), replay);
}
