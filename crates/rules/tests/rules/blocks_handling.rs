//! Auto-shift, soft drop, gravity and lock delay.

use serde_json::json;

use crate::script::{Script, script};

fn practice(handling: serde_json::Value) -> Script {
    script("blocks", "practice")
        .queue("TTT")
        .set("handling", handling)
}

fn marathon() -> Script {
    script("blocks", "marathon").queue("TTT")
}

#[test]
fn a_piece_spawns_at_the_centre_and_steps_down_once() {
    assert_eq!(
        marathon().get("falling"),
        json!([[3, 19], [4, 19], [5, 19], [4, 20]])
    );
}

#[test]
fn a_press_moves_at_once_then_after_das_then_every_arr() {
    let held = practice(json!({})).play("+right");
    let columns = ["0", "166", "167", "199", "200"].map(|time| held.then(time).corner().x);
    assert_eq!(columns, [4, 4, 5, 5, 6]);
}

#[test]
fn das_counts_to_the_millisecond() {
    let column = |das| {
        practice(json!({"das_ms": das}))
            .play("+left 92 -left 500")
            .corner()
            .x
    };
    assert_eq!(column(90), 1);
    assert_eq!(column(95), 2);
}

#[test]
fn a_turn_does_not_stop_a_held_key() {
    assert_eq!(practice(json!({})).play("+left 50 cw 1000").corner().x, 0);
}

#[test]
fn a_tap_the_other_way_returns_to_the_wall() {
    let tapped = practice(json!({})).play("+right 1000 +left 1040 -left");
    assert_eq!(tapped.corner().x, 6);
    assert_eq!(tapped.then("1100").corner().x, 7);
}

#[test]
fn inputs_of_one_millisecond_apply_in_their_order() {
    assert_eq!(
        marathon().play("cw hard").get("board"),
        json!(["....T.....", "....TT....", "....T....."])
    );
    let late = marathon().play("hard left");
    assert_eq!(late.get("board")[1], "...TTT....");
    assert_eq!(late.corner().x, 2);
}

#[test]
fn an_instant_soft_drop_needs_no_time() {
    let dropped = practice(json!({"sdf": 0})).play("+soft -soft");
    assert_eq!(dropped.corner().y, 0);
    assert_eq!(dropped.get("score"), 19);
}

#[test]
fn soft_drop_steps_at_once_and_then_twenty_times_as_fast_as_gravity() {
    let held = marathon().play("+soft");
    assert_eq!(
        ["0", "49", "50", "500"].map(|time| held.then(time).corner().y),
        [18, 18, 17, 8]
    );
}

#[test]
fn the_cut_delay_holds_back_a_partly_charged_shift() {
    let dropped = practice(json!({"das_ms": 100, "dcd_ms": 80})).play("+left 60 hard");
    assert_eq!(dropped.then("139").corner().x, 3);
    assert_eq!(dropped.then("140").corner().x, 2);
}

#[test]
fn auto_shift_stays_charged_from_piece_to_piece() {
    let game = practice(json!({"arr_ms": 0})).play("+right 500 hard");
    assert_eq!(game.corner().x, 7);
}

#[test]
fn a_key_held_through_the_countdown_is_charged_but_only_at_the_start() {
    let instant = practice(json!({"arr_ms": 0}));
    assert_eq!(instant.then("+left:500").corner().x, 0);
    assert_eq!(instant.then("+left:100 66").corner().x, 3);
    assert_eq!(instant.then("+left:100 67").corner().x, 0);
    assert_eq!(instant.then("10 +left:500 100").corner().x, 3);
}

#[test]
fn handling_can_change_in_mid_game() {
    assert_eq!(
        practice(json!({})).play("das:10 arr:0 +left 10").corner().x,
        0
    );
}

#[test]
fn gravity_follows_the_table_and_keeps_its_remainder() {
    assert_eq!(marathon().play("999").corner().y, 19);
    assert_eq!(marathon().play("1000").corner().y, 18);
    // At level 20 a row takes 0.455 ms, so 5 ms make ten rows.
    let fast = marathon().set("rules", json!({"start_level": 20}));
    assert_eq!(fast.play("5").corner().y, 9);
}

#[test]
fn a_resting_piece_locks_after_half_a_second_unless_it_moves() {
    assert_eq!(marathon().play("100 floor 700").lock_times(), [600]);
    assert_eq!(
        marathon().play("100 floor 500 left 1500").lock_times(),
        [1000]
    );
}

#[test]
fn fifteen_resets_are_all_that_a_piece_gets() {
    let wiggle = |moves: u64| {
        let step = |n: u64| format!("{} {} ", n * 100, ["left", "right"][n as usize % 2]);
        marathon()
            .play("floor")
            .play(&(1..=moves).map(step).collect::<String>())
            .play("3000")
    };
    assert_eq!(wiggle(15).lock_times(), [2000]);
    assert_eq!(wiggle(16).lock_times(), [1600]);
}

#[test]
fn no_dance_on_the_floor_or_over_a_gap_lasts_for_ever() {
    for piece in ["I", "T", "S", "L"] {
        for dance in ["cw", "cw ccw", "flip", "left right", "cw left ccw right"] {
            let game = script("blocks", "marathon")
                .board(&["####..####"; 3])
                .queue(piece);
            let words: String = (1..400).map(|n| format!("{} {dance} ", n * 50)).collect();
            let locks = game.play("floor").play(&words).lock_times();
            assert!(
                locks.first().is_some_and(|&at| at < 10_000),
                "{piece} {dance}: {locks:?}"
            );
        }
    }
}

#[test]
fn in_practice_only_a_hard_drop_locks() {
    let waiting = practice(json!({})).play("floor +soft 600000");
    assert_eq!(waiting.get("pieces"), 0);
    assert_eq!(waiting.then("hard").get("pieces"), 1);
}
