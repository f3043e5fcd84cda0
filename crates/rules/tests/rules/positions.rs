//! Positions as people paste them, their round trips, puzzles, and seeking.

use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use tilefall_rules::{
    GameKind, Millis, Page, Playback, Pos, Position, Replay, Report, Rules, Setup, Status, Timeline,
};

fn shown(text: &str) -> String {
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
fn what_cannot_be_read_is_told_why() {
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

fn puzzle(link: &str, inputs: &[&str]) -> Status {
    let position = Position::read(&format!("ishikawapuyo.net/simu/pn.html?{link}"), None).unwrap();
    let setup = Setup::new(position.rules().unwrap(), "").with_start(position.start(0));
    let mut replay = Replay::new(setup.unwrap());
    for input in inputs {
        replay.push(replay.end(), input.parse().unwrap());
        replay.run_on(replay.end() + Millis(20_000));
    }
    Replay::from_json(&replay.to_json())
        .unwrap()
        .verify()
        .unwrap()
        .progress
        .status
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

#[test]
fn finesse_needs_at_most_two_presses_for_an_o_and_one_to_reach_a_wall() {
    let rules = Rules::standard(GameKind::Blocks, "sprint").unwrap();
    let presses = |x| {
        let cells =
            [(x, 3), (x + 1, 3), (x, 4), (x + 1, 4)].map(|c| (c.into(), 'O'.try_into().unwrap()));
        rules.blocks().unwrap().fewest_presses(&cells).unwrap()
    };
    assert_eq!(
        [0, 1, 2, 3, 4, 5, 6, 7, 8].map(presses),
        [1, 2, 2, 1, 0, 1, 2, 2, 1]
    );
}

fn recording(game: GameKind, steps: &[(u64, usize)]) -> Replay {
    let words = [
        "hard",
        "left",
        "right",
        "cw",
        "wall-left",
        "wall-right",
        "hold",
        "+soft",
        "-soft",
    ];
    let rules = Rules::standard(game, "endless").unwrap();
    let mut replay = Replay::new(Setup::new(rules.with_toml("height = 64").unwrap(), "seek"));
    for &(wait, word) in steps {
        replay.push(
            replay.end() + Millis(wait / 3 * 40),
            words[word % words.len()].parse().unwrap(),
        );
    }
    replay
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 48, rng_seed: RngSeed::Fixed(4), failure_persistence: None, ..ProptestConfig::default() })]

    #[test]
    fn a_position_comes_back_from_its_link_and_from_its_text(
        chains: bool,
        cells in prop::collection::vec((0..60, 0..13, 0..48_usize), 0..90),
        queue in prop::collection::vec(0..35_usize, 0..6),
    ) {
        let game = if chains { GameKind::Chains } else { GameKind::Blocks };
        let rules = Rules::standard(game, "practice").unwrap();
        let (tiles, dealt, mut page) = (rules.board_tiles(), rules.dealt_tiles(), Page::new(rules.empty_board()));
        for (x, y, tile) in cells {
            page.board.set(Pos::new(x % page.board.width(), y), Some(tiles[tile % tiles.len()])).unwrap();
        }
        page.queue = queue.iter().flat_map(|n| [dealt[n % dealt.len()], dealt[n / 7]]).collect();
        page.hold = queue.first().filter(|_| !chains).map(|n| dealt[n / 5]);
        let (text, position) = (page.to_text(game), Position::new(game, page));
        let link = if chains { position.to_puyop() } else { position.to_fumen() }.unwrap();
        for written in [&link, &text] {
            let mut read = Position::read(written, None).unwrap();
            read.pages_mut()[0].comment = "".into();
            prop_assert_eq!(read.pages(), position.pages());
        }
    }

    #[test]
    fn damaged_links_never_panic(start in 0..4_usize, data in "[A-Za-z0-9+/_=~.%(),]{0,60}") {
        let start = ["v115@vh", "puyop.com/s/", "/simu/pn.html?", "/chainsim/??"][start];
        if let Ok(position) = Position::read(&format!("{start}{data}"), None) {
            prop_assert!(position.rules().is_ok());
        }
    }

    #[test]
    fn seeking_gives_the_hash_that_playing_straight_through_does(
        chains: bool,
        steps in prop::collection::vec((0..9_u64, 0..9_usize), 0..1500),
        shares in prop::collection::vec(0..=100_u64, 5),
    ) {
        let replay = recording(if chains { GameKind::Chains } else { GameKind::Blocks }, &steps);
        let timeline = Timeline::new(replay.clone(), &mut |_, _| {}).unwrap();
        let hash = |place: &Playback| Report::new(replay.setup().rules(), &place.game().visible()).hash;
        for share in shares {
            let (time, mut straight) = (Millis(replay.end().0 * share / 100), Playback::new(&replay));
            straight.run_to(&replay, time, &mut |_, _| {}).unwrap();
            prop_assert_eq!(hash(&timeline.at(time)), hash(&straight));
            let (moves, mut cut) = (timeline.moves() * share as u32 / 100, replay.clone());
            cut.rewind(moves).unwrap();
            prop_assert_eq!(hash(&timeline.at_move(moves)), cut.verify().unwrap().hash);
        }
    }
}
