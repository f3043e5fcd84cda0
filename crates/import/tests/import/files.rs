//! Small files that were written by hand. TETR.IO's seed 1 deals O, J, I and L first.

use tilefall_import::{ImportError, import};
use tilefall_rules::{Millis, Replay};

const SOLO: &str = include_str!("../../../../fuzz/seeds/import/solo.ttr");
const MATCH: &str = include_str!("../../../../fuzz/seeds/import/match.ttrm");
const JSTRIS: &str = include_str!("../../../../fuzz/seeds/import/jstris.json");

fn first_game(text: &str) -> Result<Replay, ImportError> {
    import(text)?.remove(0).replay
}

#[test]
fn keys_become_placements() {
    let report = first_game(SOLO).unwrap().verify().unwrap();
    let board = [
        "...IIII...",
        "...J......",
        "...JJJ....",
        "...OO.....",
        "...OO.....",
    ];
    assert_eq!(report.board, board);
}

#[test]
fn an_import_keeps_its_player_and_date_and_sets_no_record() {
    let replay = first_game(SOLO).unwrap();
    assert_eq!(replay.player(), Some("first"));
    assert_eq!(replay.started_at(), Some("2026-01-02T03:04:05Z"));
    assert!(!replay.is_ranked());
}

#[test]
fn each_side_of_each_round_is_a_match_against_the_other() {
    let mut winners = Vec::new();
    for game in import(MATCH).unwrap() {
        winners.push(game.replay.unwrap().verify().unwrap().winner());
    }
    assert_eq!(winners, [Some(0), Some(1), Some(1), Some(0)]);
}

#[test]
fn the_garbage_that_came_rises() {
    let second = import(MATCH).unwrap().remove(1).replay.unwrap();
    let board = second.verify().unwrap().board;
    assert_eq!(board.iter().filter(|row| row.contains('#')).count(), 2);
}

#[test]
fn a_game_that_belies_its_statistics_is_refused() {
    let altered = SOLO.replace(r#""lines": 0"#, r#""lines": 4"#);
    let mismatch = ImportError::Mismatch {
        figure: "lines",
        recorded: 4,
        simulated: 0,
    };
    assert_eq!(first_game(&altered), Err(mismatch));
}

#[test]
fn quick_play_is_refused_by_name() {
    let zenith = SOLO.replace(r#""gamemode": null"#, r#""gamemode": "zenith""#);
    let error = first_game(&zenith).unwrap_err();
    assert_eq!(error.to_string(), "TETR.IO's Quick Play cannot be imported");
}

#[test]
fn a_file_that_is_cut_short_is_called_damaged() {
    let error = first_game(&SOLO[..SOLO.len() / 2]).unwrap_err();
    assert!(matches!(error, ImportError::Damaged { .. }), "{error}");
}

#[test]
fn a_file_is_the_same_with_a_byte_order_mark_and_other_line_ends() {
    let resaved = format!("\u{feff}{}", SOLO.replace(", ", ",\r\n"));
    assert_eq!(first_game(&resaved).unwrap(), first_game(SOLO).unwrap());
}

/// It has a shift to the left wall and a lock, and then the same to the right.
#[test]
fn a_jstris_replay_is_read_packed_or_not() {
    let packed = lz_str::compress_to_encoded_uri_component(JSTRIS);
    for text in [JSTRIS, &packed] {
        let report = first_game(text).unwrap().verify().unwrap();
        assert_eq!(report.progress.moves, 2);
        assert_eq!(report.progress.time, Millis(200));
    }
}
