//! League rules: spins, attacks, packets and margins.

use serde_json::{Value, json};
use tilefall_rules::blocks::Clearing;
use tilefall_rules::{Event, GameKind, Millis, Replay, Rules, Spin, Tally};

use crate::cases::{list, whole};
use crate::script::{Script, script};

/// Stands an I up and drops it at the right wall.
const QUAD: &str = "cw wall-right hard";

fn league() -> Script {
    script("blocks", "league")
}

/// A well for so many quads, of rows that are not garbage, over a row that never clears.
fn with_quads(count: usize) -> Script {
    let mut rows = vec!["LLLLLLLLL."; 4 * count];
    rows.push(".LLLLLLLLL");
    league().board(&rows).queue(&"I".repeat(count + 2))
}

fn sent(game: &Script) -> Vec<u32> {
    let amount = |event| match event {
        Event::Sent(rows) => Some(rows),
        _ => None,
    };
    game.events().into_iter().filter_map(amount).collect()
}

fn waiting(game: &Script) -> Vec<u32> {
    let packets = game.visible().packets;
    packets.iter().map(|packet| packet.rows).collect()
}

fn garbage_rows(game: &Script) -> Vec<String> {
    let mut rows = game.rows();
    rows.retain(|row| row.contains('#'));
    rows
}

#[test]
#[ignore = "needs TILEFALL_CASES"]
fn every_clear_sends_the_packets_that_triangle_sends() {
    let rules = Rules::standard(GameKind::Blocks, "league").unwrap();
    let cases = whole("league-attack.json");
    let rows = list(&cases["season2"]);
    assert_eq!(rows.len(), 3000);
    for row in rows {
        let name = row[0].as_str().unwrap();
        let sizes = ["single", "double", "triple", "quad"];
        let size = sizes.iter().position(|size| name.ends_with(size)).unwrap();
        let mut clearing = Clearing::of(size as u32 + 1);
        clearing.spin = match name.split('_').next() {
            Some("mini") => Some(Spin::Mini),
            Some("spin") => Some(Spin::Full),
            _ => None,
        };
        clearing.combo = row[1].as_u64().unwrap() as u32;
        clearing.chain = row[2].as_u64().unwrap() as u32;
        clearing.is_perfect = row[3] == true;
        clearing.clears_garbage = row[4] == true;

        let attack = rules.blocks().unwrap().attack_of(&clearing);
        let packets: Vec<u32> = attack.packets().collect();
        let found = [json!(packets), json!(attack.total()), json!(attack.chain)];
        assert_eq!(found, list(row)[5..], "{row}");
    }
}

#[test]
fn a_combo_multiplies_the_attack_with_its_b2b_bonus() {
    // 4, then 5 x 1.25, then 5 x 1.5.
    assert_eq!(sent(&with_quads(3).play(&[QUAD; 3].join(" "))), [4, 6, 7]);
}

#[test]
fn breaking_a_b2b_of_four_releases_a_surge_in_thirds_before_the_clear() {
    let mut rows = vec!["LLLLLLLLL."; 19];
    rows.extend(["LLLLLLLLL.", "LLLLLLLLL.", "LLLLLLLL.L"]);
    let tall = json!({"height": 30});
    let game = league().set("rules", tall).board(&rows).queue("IIIIII");
    // The sixth I clears one row, in a combo of 5: ln(1 + 1.25 x 5) is 1.98.
    assert_eq!(sent(&game.play(&[QUAD; 6].join(" ")))[5..], [1, 1, 2, 1]);
}

#[test]
fn a_quad_through_garbage_sends_one_more_and_a_perfect_clear_five_more() {
    let game = league().board(&["#########."; 4]).queue("I").play(QUAD);
    assert_eq!(sent(&game), [5, 5]);
}

#[test]
fn any_piece_that_is_turned_into_a_place_where_it_cannot_move_is_a_mini() {
    let board = ["LLLL..LLLL", "LLL..LLLLL", ".LLLLLLLLL"];
    let spin_in = |mode| {
        let game = script("blocks", mode).board(&board).queue("S");
        let spin = |event| match event {
            Event::Cleared(clear) => Some(clear.spin),
            _ => None,
        };
        game.play("cw left floor cw hard")
            .events()
            .into_iter()
            .find_map(spin)
    };
    assert_eq!(spin_in("league"), Some(Some(Spin::Mini)));
    assert_eq!(spin_in("versus"), Some(None));
}

#[test]
fn a_packet_rises_only_once_it_has_travelled() {
    let attacked = league().play("attack:3");
    assert_eq!(attacked.visible().packets[0].ready_at, Millis(333));
    assert_eq!(garbage_rows(&attacked.then("332 hard")).len(), 0);
    assert_eq!(garbage_rows(&attacked.then("333 hard")).len(), 3);
}

#[test]
fn at_most_eight_rows_rise_and_a_split_packet_keeps_its_hole() {
    let game = league().play("attack:12 400 hard");
    assert_eq!(waiting(&game), [4]);
    let mut rows = garbage_rows(&game.then("wall-left hard"));
    assert_eq!(rows.len(), 12);
    rows.dedup();
    assert_eq!(rows.len(), 1);
}

#[test]
fn each_packet_has_a_hole_of_its_own() {
    let mut rows = garbage_rows(&league().play(&format!("{} 400 hard", "attack:1 ".repeat(8))));
    rows.dedup();
    assert!(rows.len() > 4, "{rows:?}");
}

#[test]
fn an_attack_cancels_the_oldest_first_even_while_it_travels() {
    let past_the_opener = json!({"policies": {"opener_pieces": 0}});
    let game = with_quads(1).set("rules", past_the_opener);
    let game = game.play(&format!("attack:3 attack:5 {QUAD}"));
    assert_eq!(waiting(&game), [4]);
    assert_eq!(sent(&game), [0; 0]);
}

#[test]
fn in_the_opener_an_attack_cancels_double_and_sends_no_more() {
    assert_eq!(
        waiting(&with_quads(1).play(&format!("attack:9 {QUAD}"))),
        [1]
    );
    assert_eq!(sent(&with_quads(1).play(&format!("attack:1 {QUAD}"))), [3]);
}

#[test]
fn in_the_opener_a_player_who_has_sent_more_than_is_queued_cancels_as_usual() {
    let game = with_quads(3).play(&format!("{QUAD} {QUAD} attack:9 {QUAD}"));
    assert_eq!(waiting(&game), [2]);
}

#[test]
fn a_blocked_piece_is_raised_after_a_clear_and_only_then() {
    // The I clears the top four rows, and leaves the tower in the way of the next piece.
    let mut rows = vec!["LLLLLLLLL."; 4];
    rows.extend([".LLLLLLLLL"; 22]);
    let blocked = |clutch: bool| {
        let rules = json!({"height": 26, "spawn_row": -5, "policies": {"clutch": clutch},
            "pieces": [{"name": "L", "turns": [["#"]]},
                       {"name": "I", "turns": [["#", "#", "#", "#"]], "offset": [5, 8]}]});
        league()
            .set("rules", rules)
            .board(&rows)
            .queue("IL")
            .play("hard")
    };
    assert_eq!(blocked(true).get("status"), "playing");
    assert_eq!(blocked(true).corner().y, 22);
    assert_eq!(blocked(false).get("status"), "lost");
}

#[test]
fn gravity_rises_after_two_minutes() {
    let rules = Rules::standard(GameKind::Blocks, "league").unwrap();
    let soon = rules
        .with_toml("policies.gravity_margin_ms = 1000\nheight = 64")
        .unwrap();
    let mut game = tilefall_rules::Setup::new(soon, "").start();
    let mut row_time_at = |time| {
        game.advance(Millis(time), &mut |_, _| {});
        game.visible().falling.unwrap().row_time.unwrap()
    };
    // 0.02 rows a frame, and ten seconds on 0.055.
    assert_eq!(row_time_at(1000), Millis(833));
    assert_eq!(row_time_at(11_000), Millis(303));
}

#[test]
fn attacks_grow_after_three_minutes() {
    let still = |time: u64| {
        let game = with_quads(1).set("rules", json!({"gravity": false}));
        sent(&game.play(&format!("{time} {QUAD}")))
    };
    // The multiplier is 1.25 after 31.25 s.
    assert_eq!(still(211_249), [4]);
    assert_eq!(still(211_250), [5]);
}

#[test]
fn garbage_that_is_cleared_is_counted() {
    let game = league().board(&["#########.", "LLLLLLLLL."]).queue("I");
    let Tally::Blocks(tally) = game.play(QUAD).visible().tally else {
        panic!("this is Blocks");
    };
    assert_eq!((tally.lines, tally.garbage_cleared), (2, 1));
}

#[test]
fn policies_mix_and_are_written_as_version_2_and_read_back() {
    for (mode, policies) in [
        ("versus", json!({"policies": {"combo": "multiplier"}})),
        ("league", json!({"policies": {"clutch": false}})),
        ("league", json!({"policies": null})),
    ] {
        let replay = script("blocks", mode).set("rules", policies).replay();
        let text = replay.to_json();
        assert_eq!(serde_json::from_str::<Value>(&text).unwrap()["version"], 2);
        assert_eq!(Replay::from_json(&text).unwrap(), replay);
    }
}
