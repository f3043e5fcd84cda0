//! The pages of a link's moves and of a replay, and the remark on a page.

use serde_json::json;
use tilefall_rules::{GameKind, Grid, Page, Pos, Position, Timeline};

use crate::script::{Script, script};

fn puyop(data: &str) -> Position {
    Position::read(&format!("https://www.puyop.com/s/{data}"), None).unwrap()
}

/// Each page as text, on one line.
fn page_texts(position: &Position) -> Vec<String> {
    let text = |page: &Page| page.to_text(position.game()).replace('\n', " ");
    position.pages().iter().map(text).collect()
}

fn piece_places(page: &Page) -> Vec<Pos> {
    page.piece.iter().map(|&(pos, _)| pos).collect()
}

#[test]
fn each_move_has_a_page_on_which_earlier_chains_have_resolved() {
    // Two pairs of reds stand in the first column and pop, and then a green and a blue go there.
    assert_eq!(
        page_texts(&puyop("_080878").moves_as_pages()),
        [
            "...... queue: RR RR GB",
            "R..... R..... queue: RR GB",
            "...... queue: GB",
            "B..... G.....",
        ]
    );
}

#[test]
fn a_move_shows_its_pair_where_it_lands() {
    // An upright pair; one that lies across it and splits; and one with its child below.
    let position = puyop("_181a1c").moves_as_pages();
    let pages = position.pages();
    assert_eq!(piece_places(&pages[0]), [Pos::new(0, 0), Pos::new(0, 1)]);
    assert_eq!(piece_places(&pages[1]), [Pos::new(0, 2), Pos::new(1, 0)]);
    assert_eq!(piece_places(&pages[2]), [Pos::new(0, 4), Pos::new(0, 3)]);
    assert_eq!(piece_places(&pages[3]), []);
}

#[test]
fn pairs_with_no_place_stay_in_the_queue_of_the_last_page() {
    assert_eq!(
        page_texts(&puyop("_187070").moves_as_pages()),
        ["...... queue: RG GB GB", "G..... R..... queue: GB GB"]
    );
}

#[test]
fn a_pair_with_no_place_is_skipped_if_a_later_one_has_a_place() {
    assert_eq!(
        page_texts(&puyop("_7018").moves_as_pages()),
        ["...... queue: RG", "G..... R....."]
    );
}

#[test]
fn the_pages_stop_at_a_pair_that_would_lie_in_the_wall() {
    assert_eq!(puyop("_181e18").moves_as_pages().pages().len(), 2);
}

#[test]
fn the_pages_stop_at_a_full_column() {
    // Seven pairs reach row 14, where the last child vanishes and an eighth pair has no room.
    let position = puyop(&format!("_{}", "18".repeat(9))).moves_as_pages();
    assert_eq!(position.pages().len(), 7 + 1);
}

#[test]
fn nuisance_falls_between_the_moves_of_a_link() {
    let link = "https://ishikawapuyo.net/simu/ps.html?_00a804";
    let position = Position::read(link, None).unwrap().moves_as_pages();
    assert_eq!(page_texts(&position)[1], "R..... R.O... queue: RR");
}

#[test]
fn a_position_with_no_placed_move_comes_back_as_it_is() {
    for text in ["v115@bhI8KeAgH", "www.puyop.com/s/1_1070", "lines@4x4-p"] {
        let position = Position::read(text, None).unwrap();
        assert_eq!(position.moves_as_pages(), position, "{text}");
    }
}

#[test]
fn the_pages_of_a_link_give_the_same_link() {
    let position = puyop("_181a1c");
    assert_eq!(position.moves_as_pages().to_link(), position.to_link());
}

#[test]
fn a_remark_leaves_out_the_quiz_header() {
    for (comment, remark) in [
        ("#Q=[T](I)SZ;Go for the TSD", "Go for the TSD"),
        ("#Q=[](I)SZ", ""),
        ("#Q=[](I);#Q=[](O)T; this; then that", "this; then that"),
        ("No quiz; only words", "No quiz; only words"),
    ] {
        let mut page = Page::new(Grid::new(10, 40));
        page.comment = comment.into();
        assert_eq!(page.remark(), remark);
    }
}

fn position_of(game: &Script) -> Position {
    let timeline = Timeline::new(game.replay(), &mut |_, _| {}).unwrap();
    Position::of_game(&timeline).unwrap()
}

fn blocks_with_hold(queue: &str) -> Script {
    script("blocks", "practice").set("start", json!({"queue": queue, "hold": "O"}))
}

#[test]
fn a_replay_before_its_first_lock_keeps_its_queue_and_hold() {
    let start = position_of(&blocks_with_hold("TTTIIISSS").play("hold left")).start(0);
    assert_eq!(start.queue, "TTTIIISSS");
    assert_eq!(start.hold.as_deref(), Some("O"));
}

#[test]
fn a_replay_before_its_first_move_keeps_what_its_seed_has_shown() {
    for &game in GameKind::ALL {
        let unplayed = script(game.name(), "practice");
        let start = position_of(&unplayed).start(0);
        let again = unplayed.clone().set("seed", json!("another"));
        let again = again.set("start", json!(start));
        // No format of positions has a bag, so a fresh one follows the pieces that were shown.
        let mut shown = again.visible();
        shown.bag = unplayed.visible().bag;
        assert_eq!(shown, unplayed.visible(), "{game}");
    }
}

#[test]
fn a_replay_with_moves_keeps_its_queue_and_hold() {
    let start = position_of(&blocks_with_hold("TISZ").play("hold hard")).start(0);
    assert_eq!(start.queue, "TISZ");
    assert_eq!(start.hold.as_deref(), Some("O"));
}

#[test]
fn a_chains_replay_keeps_the_pairs_that_were_not_played() {
    let game = script("chains", "practice").queue("RG BY PP").play("hard");
    assert_eq!(position_of(&game).start(0).queue, "RG BY PP");
}

#[test]
fn a_replay_that_outlasts_its_queue_goes_on_in_the_order_of_dealing() {
    let game = script("blocks", "practice").queue("TI");
    let from_seed = game.visible().next[1];
    let start = position_of(&game.play("hold hard hard")).start(0);
    assert_eq!(start.queue, format!("TI{from_seed}"));
}

#[test]
fn the_fumen_of_a_game_with_moves_has_no_quiz() {
    let position = position_of(&blocks_with_hold("TISZ").play("hard"));
    let read = Position::read(&position.to_fumen().unwrap(), None).unwrap();
    assert_eq!(&*read.pages()[0].comment, "");
}
