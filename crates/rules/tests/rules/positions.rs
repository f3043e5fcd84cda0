//! Positions as people paste them, their round trips, and puzzles.

use proptest::prelude::*;
use tilefall_rules::{GameKind, Millis, Page, Pos, Position, Replay, Rules, Setup, Status};

use crate::script::fixed_cases;

/// The first page on one line, or the error.
pub(crate) fn shown(text: &str) -> String {
    match Position::read(text, None) {
        Ok(position) => position.pages()[0]
            .to_text(position.game())
            .replace('\n', " "),
        Err(error) => error.to_string(),
    }
}

#[test]
fn pasted_text_works_as_it_comes() {
    for fumen in [
        "v115@bhI8KeAgH",
        "\u{feff} v115@bhI8\r\nKe?AgH \n",
        "https://fumen.zui.jp/?m115%40bhI8Ke%3FAgH#english.js",
        "<https://example.org/#?d=D115@bhI8KeAgH&page=1>",
        "xxxxxxxxx_",
        "\r\n# # # # # # # # # .\r\n\r\n",
    ] {
        assert_eq!(shown(fumen), "#########.", "{fumen}");
    }
    assert_eq!(
        shown("r_____\nrrgg.o\nQueue: rg by"),
        "R..... RRGG.O queue: RG BY"
    );
    assert_eq!(shown("WWW.PUYOP.COM/s/1_0a#top"), ".....R queue: RR");
}

#[test]
fn what_cannot_be_read_is_refused_with_the_cause() {
    for (text, why) in [
        ("https://tinyurl.com/abc", "short link"),
        ("https://puyonexus.com/chainsim/?chain=443", "iron"),
        ("v115@bhI8Ke", "cut short"),
        ("v105@bhI8Ke", "not v105"),
        ("..Q.......", "unknown cell `Q`"),
        ("RRGGBB\nRRG", "3 cells"),
        ("1234567", "name the game"),
        (" \n", "empty"),
        (&"#".repeat(1 << 21), "1 MiB"),
    ] {
        assert!(shown(text).contains(why), "{}", shown(text));
    }
}

/// How a puzzle stands after some inputs, each of which has time for its chain to end.
fn puzzle(link: &str, inputs: &[&str]) -> Status {
    let position = Position::read(&format!("ishikawapuyo.net/simu/pn.html?{link}"), None).unwrap();
    let setup = Setup::new(position.rules().unwrap(), "").with_start(position.start(0));
    let mut replay = Replay::new(setup.unwrap());
    for input in inputs {
        replay.push(replay.end(), input.parse().unwrap());
        replay.run_on(replay.end() + Millis(20_000));
    }
    let saved = Replay::from_json(&replay.to_json()).unwrap();
    saved.verify().unwrap().progress.status
}

#[test]
fn a_puzzle_is_won_by_its_goal_and_lost_when_its_pairs_run_out() {
    // Three reds on the floor from the left, and a pair of reds: five can pop, in one step.
    let with_goal = |goal: &str| puzzle(&format!("980_01__{goal}"), &["hard"]);
    assert_eq!(
        ["200", "c05", "d04", "u01", "Q15"].map(with_goal),
        [Status::Won; 5]
    );
    assert_eq!(
        ["c04", "d06", "u02", "Q25", "E02"].map(with_goal),
        [Status::Lost; 5]
    );
    assert_eq!(
        puzzle("980_0101__200", &["wall-right", "hard"]),
        Status::Playing
    );
    // A nuisance puyo falls on the third column between two pairs, and goes with the four reds.
    assert_eq!(
        puzzle("0_01a801__c05", &["hard", "left", "hard"]),
        Status::Won
    );
}

prop_compose! {
    /// A Blocks or Chains position of one page, which fits in a link.
    pub(crate) fn positions()(
        game in prop::sample::select(&[GameKind::Blocks, GameKind::Chains][..]),
        cells in prop::collection::vec((0..60, 0..13, any::<prop::sample::Index>()), 0..90),
        pairs in prop::collection::vec(any::<[prop::sample::Index; 2]>(), 0..6),
        hold in any::<Option<prop::sample::Index>>(),
    ) -> Position {
        let rules = Rules::standard(game, "practice").unwrap();
        let board_tiles = rules.board_tiles();
        let dealt_tiles = rules.dealt_tiles();
        let mut page = Page::new(rules.empty_board());
        for (x, y, tile) in cells {
            let pos = Pos::new(x % page.board.width(), y);
            page.board.set(pos, Some(*tile.get(&board_tiles))).unwrap();
        }
        for tile in pairs.into_iter().flatten() {
            page.queue.push(*tile.get(&dealt_tiles));
        }
        if rules.blocks().is_some() {
            page.hold = hold.map(|tile| *tile.get(&dealt_tiles));
        }
        Position::new(game, page)
    }
}

proptest! {
    #![proptest_config(fixed_cases(48, 4))]

    #[test]
    fn a_position_comes_back_from_its_link(position in positions()) {
        let mut read = Position::read(&position.to_link().unwrap(), None).unwrap();
        // A fumen keeps the queue and the hold in the comment.
        read.pages_mut()[0].comment = "".into();
        prop_assert_eq!(read.pages(), position.pages());
    }

    #[test]
    fn a_position_comes_back_from_its_text(position in positions()) {
        let text = position.pages()[0].to_text(position.game());
        prop_assert_eq!(Position::read(&text, None), Ok(position));
    }

    #[test]
    fn damaged_links_never_panic(start in 0..4_usize, data in "[A-Za-z0-9+/_=~.%(),]{0,60}") {
        let start = ["v115@vh", "puyop.com/s/", "/simu/pn.html?", "/chainsim/??"][start];
        if let Ok(position) = Position::read(&format!("{start}{data}"), None) {
            prop_assert!(position.moves_as_pages().rules().is_ok());
        }
    }
}
