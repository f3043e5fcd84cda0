//! Clears, spins, combos, back-to-back, perfect clears and attack.

use serde_json::json;
use tilefall_rules::{Clear, Event, Spin};

use crate::script::{Script, script};

fn practice(board: &[&str], queue: &str) -> Script {
    script("blocks", "practice").board(board).queue(queue)
}

/// The points and the attack of each clear.
fn earned(game: &Script) -> Vec<(u64, u32)> {
    clears(game)
        .iter()
        .map(|clear| (clear.points, clear.attack))
        .collect()
}

fn clears(game: &Script) -> Vec<Clear> {
    let clear = |(_, event)| {
        if let Event::Cleared(clear) = event {
            Some(clear)
        } else {
            None
        }
    };
    game.events().into_iter().filter_map(clear).collect()
}

#[rustfmt::skip]
const SLOT: [&str; 3] = ["####......",
                         "###...####",
                         "####.#####"];

#[test]
fn a_t_spin_double_scores_1200_and_sends_4() {
    assert_eq!(
        earned(&practice(&SLOT, "T").play("cw floor cw hard")),
        [(1200, 4)]
    );
}

#[test]
fn a_t_spin_single_over_a_hole_is_full() {
    #[rustfmt::skip]
    let game = practice(&["####......",
                          "###...####",
                          "####.####.",
                          "#########."], "T");
    let clear = &clears(&game.play("cw floor cw hard"))[0];
    assert_eq!(
        (clear.spin, clear.lines, clear.points),
        (Some(Spin::Full), 1, 800)
    );
}

#[test]
fn a_spin_with_one_front_corner_is_a_mini() {
    let game = practice(&[".#########"], "T").play("wall-left floor cw hard");
    assert_eq!(
        (clears(&game)[0].spin, earned(&game)),
        (Some(Spin::Mini), vec![(200, 0)])
    );
}

#[test]
fn the_fifth_test_makes_a_triple() {
    #[rustfmt::skip]
    let game = practice(&["##........",
                          "#.........",
                          "#.########",
                          "#..#######",
                          "#.########"], "T");
    assert_eq!(earned(&game.play("floor wall-left cw hard")), [(1600, 6)]);
}

#[test]
fn a_drop_after_the_turn_is_no_spin() {
    let game = practice(&["###...####", "####.#####", "#.########"], "T").play("flip hard");
    assert_eq!(earned(&game), [(300, 1)]);
}

#[test]
fn back_to_back_and_combo_add_up_and_a_plain_clear_ends_the_first() {
    let game = practice(&["#########."; 14], "IIIII").play(&"cw wall-right hard ".repeat(3));
    assert_eq!(
        earned(&game),
        [(800, 4), (1200 + 50, 5), (1200 + 100, 4 + 1 + 1)]
    );
    assert_eq!(
        earned(&game.play("cw wall-right hard"))[3],
        (300 + 150, 1 + 1)
    );
}

#[test]
fn a_lock_without_a_clear_ends_a_combo_but_not_back_to_back() {
    let game = practice(&["#########."; 9], "IOI");
    let game = game.play("cw wall-right hard hard cw wall-right hard");
    assert_eq!(earned(&game), [(800, 4), (1200, 5)]);
}

#[test]
fn a_perfect_clear_adds_its_bonus_and_sends_exactly_ten() {
    let single = practice(&["###....###"], "I").play("hard");
    assert_eq!(
        (single.get("score"), single.get("attack")),
        (json!(100 + 800 + 38), json!(10))
    );
    let double_four = practice(&["#########."; 8], "II").play(&"cw wall-right hard ".repeat(2));
    assert_eq!(earned(&double_four)[1], (1200 + 50 + 3200, 10));
}

#[test]
fn the_level_from_before_a_clear_multiplies_it() {
    let game = script("blocks", "marathon")
        .board(&["#########."; 17])
        .queue("IIII");
    let points = earned(&game.play(&"cw wall-right hard ".repeat(4)));
    assert_eq!((points[2].0, points[3].0), (1200 + 100, (1200 + 150) * 2));
}

#[test]
fn attack_cancels_garbage_and_the_rest_rises_after_a_lock_without_a_clear() {
    let game = practice(&["#########."; 5], "IO").play("attack:7 cw wall-right hard hard");
    assert_eq!(
        game.get("board").as_array().unwrap().len(),
        3,
        "a solo mode takes no attack"
    );
    let game = game.set("rules", json!({"takes_attacks": true}));
    assert_eq!(game.get("board").as_array().unwrap().len(), 3 + (7 - 4));
    assert!(
        !game
            .events()
            .iter()
            .any(|(_, event)| matches!(event, Event::Sent(_)))
    );
}
