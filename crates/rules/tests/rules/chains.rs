//! Tsu rules.

use serde_json::json;
use tilefall_rules::{Event, Pos, Tally, Tile};

use crate::script::{Script, TimedEvent, script};

fn practice(board: &[&str], queue: &str) -> Script {
    script("chains", "practice").board(board).queue(queue)
}

/// The column and the row of the axis, and then of the child.
fn pair(game: &Script) -> Vec<(i32, i32)> {
    let cells = game.visible().falling.unwrap().cells;
    cells.iter().map(|&(pos, _)| pos.into()).collect()
}

/// The amount of each attack.
fn sent(game: &Script) -> Vec<u32> {
    let mut amounts = Vec::new();
    for event in game.events() {
        if let Event::Sent(amount) = event {
            amounts.push(amount);
        }
    }
    amounts
}

#[test]
fn seed_one_deals_the_published_sequence() {
    let game = script("chains", "endless")
        .set("seed", json!(1))
        .set("rules", json!({"previews": 7}));
    let visible = game.visible();
    let in_play = visible.falling.unwrap().cells;
    let first = in_play.into_iter().map(|(_, tile)| tile);
    let digit = |tile: Tile| "RGBY".find(tile.letter()).unwrap().to_string();
    assert_eq!(
        first.chain(visible.next).map(digit).collect::<String>(),
        "0121112331032222"
    );
}

#[test]
fn players_at_different_speeds_get_the_same_pairs() {
    let next = |words| script("chains", "endless").play(words).visible().next;
    assert_eq!(
        next("hard 1000 left hard 2000"),
        next("2000 cw 2500 hard 6000 hard 7000")
    );
}

#[test]
fn a_turn_kicks_off_a_wall_and_off_the_floor() {
    assert_eq!(
        pair(&practice(&[], "RG").play("wall-right cw")),
        [(4, 11), (5, 11)]
    );
    assert_eq!(
        pair(&practice(&[], "RG").play("cw floor cw")),
        [(2, 1), (2, 0)]
    );
}

#[test]
fn in_a_shaft_a_second_press_within_twenty_frames_swaps_the_two() {
    let shaft = practice(&[".O.O.."; 4], "RG").play("floor cw");
    assert_eq!(pair(&shaft), [(2, 0), (2, 1)]);
    assert_eq!(pair(&shaft.then("333 cw")), [(2, 1), (2, 0)]);
    assert_eq!(pair(&shaft.then("334 cw")), [(2, 0), (2, 1)]);
}

#[test]
fn a_flat_pair_splits() {
    let game = practice(&["..O...", "..O..."], "RG").play("cw hard 2000");
    assert_eq!(game.get("board"), json!(["..R...", "..O...", "..OG.."]));
}

#[test]
fn a_puyo_in_the_hidden_row_joins_no_group() {
    let mut rows = vec!["R....."; 4];
    rows.extend(["O....."; 9]);
    let game = practice(&rows, "GB").play("hard 5000");
    assert_eq!(game.get("max_chain"), 0);
}

#[test]
fn a_puyo_left_in_row_fourteen_vanishes() {
    let mut rows = vec!["O....."];
    rows.extend(["OO...."; 11]);
    let game = practice(&rows, "RG").play("left cw cw cw cw left hard 3000");
    let rows = game.rows();
    assert_eq!(rows.len(), 13);
    assert_eq!(rows[0], "R.....");
}

#[test]
fn a_large_pop_takes_all_the_nuisance_at_its_edge() {
    let mut rows = vec![".OOOO."];
    rows.extend(["ORRRRO"; 10]);
    let game = practice(&rows, "GB").play("wall-left hard 5000");
    assert_eq!(game.get("board"), json!(["B.....", "G....."]));
    assert_eq!(game.get("best_chain_score"), 10 * 40 * 10);
}

#[test]
fn a_chain_resolves_step_by_step_on_the_clock() {
    #[rustfmt::skip]
    let game = practice(&["..G...",
                          "..RG..",
                          "..RG..",
                          "..RG.."], "RB").play("left hard 5000");
    let mut pop_times = Vec::new();
    let mut pop_points = Vec::new();
    for TimedEvent { at, event } in game.timed_events() {
        if let Event::Popped(pop) = event {
            pop_times.push(at);
            pop_points.push(pop.points);
        }
    }
    // A bounce of 20 frames; then a pop of 50, a fall of three rows at 2 each, and a bounce.
    assert_eq!(pop_times, [334, 1600]);
    assert_eq!(pop_points, [40, 320]);
    assert_eq!(game.get("best_chain_score"), 360);
    assert_eq!(game.get("score"), 360 + 11);
    assert_eq!(sent(&game), [(360 + 11) / 70]);
}

#[test]
fn between_pairs_inputs_only_change_what_is_held() {
    let game = practice(&["..RRR."], "RB GG").play("left hard 100 hard cw right +left 5000");
    assert_eq!(game.get("pairs"), 1);
    assert_eq!(pair(&game), [(0, 11), (0, 12)]);
}

#[test]
fn an_all_clear_adds_to_the_next_attack_and_not_to_the_score() {
    let game = practice(&["RR...."], "RR GG GG").play("hard 3000 hard 4000 hard 7000");
    assert_eq!(game.get("score"), 11 + 40 + 11 + 9 + 40);
    assert_eq!(sent(&game), [30 + 1]);
}

#[test]
fn a_row_takes_sixteen_frames_and_the_grace_thirty_two() {
    let game = script("chains", "endless");
    let millis = |frames: u64| (frames * 1000).div_ceil(60);
    assert_eq!(game.then("266").corner().y, 11);
    assert_eq!(game.then("267").corner().y, 10);
    assert_eq!(game.then("4000").lock_times(), [millis(11 * 16 + 32)]);
    assert_eq!(game.then("+soft 400").lock_times(), [millis(10 * 2)]);
}

#[test]
fn no_dance_on_the_floor_lasts_for_ever() {
    for dance in [
        "cw",
        "cw cw",
        "flip",
        "left right",
        "cw ccw",
        "left cw right",
    ] {
        let words: String = (1..400).map(|n| format!("{} {dance} ", n * 50)).collect();
        let locks = script("chains", "endless")
            .play("floor")
            .play(&words)
            .lock_times();
        assert!(
            locks.first().is_some_and(|&at| at < 8000),
            "{dance}: {locks:?}"
        );
    }
}

#[test]
fn the_game_is_lost_when_the_death_cell_is_filled() {
    let status_on = |rows| {
        practice(&vec!["..O..."; rows], "RG")
            .play("hard 1000")
            .get("status")
    };
    assert_eq!(status_on(10), "lost");
    assert_eq!(status_on(9), "playing");
}

#[test]
fn on_a_wide_field_the_pair_spawns_left_of_the_centre() {
    assert_eq!(
        script("chains", "wide").visible().falling.unwrap().anchor,
        Pos::new(3, 9)
    );
}

#[test]
fn floating_puyos_settle_at_the_start() {
    assert_eq!(
        practice(&["R.....", "......"], "").get("board"),
        json!(["R....."])
    );
}

#[test]
fn committed_nuisance_falls_thirty_at_a_time_and_never_above_row_thirteen() {
    let game = practice(&["O....."; 13], "RG").set("rules", json!({"takes_attacks": true}));
    let nuisance = |game: Script| game.get("board").to_string().matches('O').count();
    assert_eq!(nuisance(game.then("attack:40 hard 3000")), 13);
    assert_eq!(nuisance(game.then("attack:40 commit hard 3000")), 13 + 25);
}

#[test]
fn after_margin_time_the_same_points_make_more_nuisance() {
    // Four puyos score 40 and the drop 11. A puyo costs 70, then 52, 35, later 17, and in the end 1.
    let attack = |at: u64| {
        let game = script("chains", "versus")
            .set("rules", json!({"gravity": false}))
            .board(&["RR...G"])
            .queue("RR")
            .play(&format!("{at} hard {}", at + 1000));
        let Tally::Chains(tally) = game.visible().tally else {
            panic!("the game is Chains")
        };
        tally.attack
    };
    assert_eq!(
        [90_000, 96_000, 112_000, 144_000, 256_000].map(attack),
        [0, 0, 1, 3, 51]
    );
}
