//! Clears, spins, combos, back-to-back, perfect clears and attack.

use serde_json::json;
use tilefall_rules::{Clear, Event, Spin};

use crate::script::{Script, script};

fn practice(board: &[&str], queue: &str) -> Script {
    script("blocks", "practice").board(board).queue(queue)
}

fn clears(game: &Script) -> Vec<Clear> {
    let mut clears = Vec::new();
    for event in game.events() {
        if let Event::Cleared(clear) = event {
            clears.push(clear);
        }
    }
    clears
}

/// The points of each clear.
fn points(game: &Script) -> Vec<u64> {
    clears(game).iter().map(|clear| clear.points).collect()
}

/// The attack of each clear.
fn attacks(game: &Script) -> Vec<u32> {
    clears(game).iter().map(|clear| clear.attack).collect()
}

#[rustfmt::skip]
const SLOT: [&str; 3] = ["####......",
                         "###...####",
                         "####.#####"];

#[test]
fn a_t_spin_double_scores_1200_and_sends_4() {
    let game = practice(&SLOT, "T").play("cw floor cw hard");
    assert_eq!(points(&game), [1200]);
    assert_eq!(attacks(&game), [4]);
}

#[test]
fn a_t_spin_single_over_a_hole_is_full() {
    #[rustfmt::skip]
    let game = practice(&["####......",
                          "###...####",
                          "####.####.",
                          "#########."], "T");
    let clear = &clears(&game.play("cw floor cw hard"))[0];
    assert_eq!(clear.spin, Some(Spin::Full));
    assert_eq!(clear.lines, 1);
    assert_eq!(clear.points, 800);
}

#[test]
fn a_spin_with_one_front_corner_is_a_mini() {
    let game = practice(&[".#########"], "T").play("wall-left floor cw hard");
    assert_eq!(clears(&game)[0].spin, Some(Spin::Mini));
    assert_eq!(points(&game), [200]);
    assert_eq!(attacks(&game), [0]);
}

#[test]
fn the_fifth_test_makes_a_triple() {
    #[rustfmt::skip]
    let game = practice(&["##........",
                          "#.........",
                          "#.########",
                          "#..#######",
                          "#.########"], "T");
    let game = game.play("floor wall-left cw hard");
    assert_eq!(points(&game), [1600]);
    assert_eq!(attacks(&game), [6]);
}

#[test]
fn a_drop_after_the_turn_is_no_spin() {
    let game = practice(&["###...####", "####.#####", "#.########"], "T").play("flip hard");
    assert_eq!(points(&game), [300]);
    assert_eq!(attacks(&game), [1]);
}

#[test]
fn back_to_back_and_combo_add_up_and_a_plain_clear_ends_the_first() {
    let game = practice(&["#########."; 14], "IIIII").play(&"cw wall-right hard ".repeat(3));
    assert_eq!(points(&game), [800, 1200 + 50, 1200 + 100]);
    assert_eq!(attacks(&game), [4, 5, 4 + 1 + 1]);
    let with_double = game.play("cw wall-right hard");
    assert_eq!(points(&with_double)[3], 300 + 150);
    assert_eq!(attacks(&with_double)[3], 1 + 1);
}

#[test]
fn a_lock_without_a_clear_ends_a_combo_but_not_back_to_back() {
    let game = practice(&["#########."; 9], "IOI");
    let game = game.play("cw wall-right hard hard cw wall-right hard");
    assert_eq!(points(&game), [800, 1200]);
    assert_eq!(attacks(&game), [4, 5]);
}

#[test]
fn a_perfect_clear_adds_its_bonus_and_sends_exactly_ten() {
    let single = practice(&["###....###"], "I").play("hard");
    assert_eq!(single.get("score"), 100 + 800 + 38);
    assert_eq!(single.get("attack"), 10);
    let double_four = practice(&["#########."; 8], "II").play(&"cw wall-right hard ".repeat(2));
    assert_eq!(points(&double_four)[1], 1200 + 50 + 3200);
    assert_eq!(attacks(&double_four)[1], 10);
}

#[test]
fn the_level_from_before_a_clear_multiplies_it() {
    let game = script("blocks", "marathon")
        .board(&["#########."; 17])
        .queue("IIII");
    let points = points(&game.play(&"cw wall-right hard ".repeat(4)));
    assert_eq!(points[2], 1200 + 100);
    assert_eq!(points[3], (1200 + 150) * 2);
}

#[test]
fn attack_cancels_garbage_and_the_rest_rises_after_a_lock_without_a_clear() {
    let game = practice(&["#########."; 5], "IO").play("attack:7 cw wall-right hard hard");
    assert_eq!(game.rows().len(), 3, "a solo mode takes no attack");
    let game = game.set("rules", json!({"takes_attacks": true}));
    assert_eq!(game.rows().len(), 3 + (7 - 4));
    let is_sent = |event: &Event| matches!(event, Event::Sent(_));
    assert!(!game.events().iter().any(is_sent));
}
