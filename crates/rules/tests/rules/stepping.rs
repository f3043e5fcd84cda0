//! Listing the legal moves, playing them one at a time, and what is left in the bag.

use proptest::prelude::*;
use serde_json::json;
use tilefall_rules::{Event, Placement, Pos, RecordedGame, Setup, Spin, StepError, Tile};

use crate::script::{Script, fixed_cases, script, standard_modes};

fn stepped(game: &Script) -> RecordedGame {
    RecordedGame::resume(game.replay()).unwrap()
}

fn letters(tiles: &[Tile]) -> String {
    tiles.iter().map(|tile| tile.letter()).collect()
}

#[test]
fn the_placements_on_an_empty_board_are_those_that_can_be_counted_by_hand() {
    let count = |game: Script| stepped(&game).placements().len();
    // A T lies flat in 8 places and upright in 9, each way round. An O has 9 places, and an I 17.
    assert_eq!(count(script("blocks", "practice").queue("TT")), 34);
    assert_eq!(count(script("blocks", "practice").queue("OI")), 9 + 17);
    assert_eq!(count(script("chains", "practice").queue("RG")), 22);
    assert_eq!(count(script("chains", "practice").queue("RR")), 11);
    let one_ball = script("lines", "practice").board(&["1........"]);
    assert_eq!(count(one_ball), 80);
}

#[test]
fn a_t_spin_is_listed_and_played_as_one() {
    let board = ["####......", "###...####", "####.#####"];
    let mut game = stepped(&script("blocks", "practice").board(&board).queue("TT"));
    let tee = Tile::new('T').unwrap();
    let cells = [(3, 1), (4, 1), (5, 1), (4, 0)].map(|pos| (Pos::from(pos), tee));
    let spin = Placement::of_cells(cells.into(), Some(Spin::Full));
    assert!(game.placements().contains(&spin));
    game.play(&spin, &mut |_, _| {}).unwrap();
    assert_eq!(game.game().visible().board.filled().count(), 4);
}

#[test]
fn a_move_that_is_not_legal_changes_nothing() {
    let mut game = stepped(&script("blocks", "practice").queue("OO"));
    let square = Tile::new('O').unwrap();
    let cells = [(0, 5), (1, 5), (0, 6), (1, 6)].map(|pos| (Pos::from(pos), square));
    let floating = Placement::of_cells(cells.into(), None);
    assert_eq!(
        game.play(&floating, &mut |_, _| {}),
        Err(StepError::Unreachable)
    );
    assert_eq!(game.replay().inputs(), []);
}

#[test]
fn the_bag_shows_what_can_come_after_the_previews() {
    let first = script("blocks", "practice").visible();
    let mut seen = first.next.clone();
    seen.push(first.falling.unwrap().cells[0].1);
    let unseen: String = "IOTSZJL"
        .chars()
        .filter(|&piece| !letters(&seen).contains(piece))
        .collect();
    assert_eq!(letters(&first.bag), unseen);
    assert_eq!(
        letters(&script("blocks", "practice").play("hard").visible().bag),
        "IOTSZJL"
    );
    assert_eq!(script("blocks", "classic").visible().bag, []);
}

#[test]
fn a_start_sets_what_is_left_in_the_bag() {
    let start = json!({"queue": "TTTTTT", "bag": "LI"});
    let game = script("blocks", "practice").set("start", start);
    assert_eq!(letters(&game.visible().bag), "IL");
    let dealt = letters(&game.then("hard hard").visible().next);
    assert!(["TTTIL", "TTTLI"].contains(&dealt.as_str()), "{dealt}");
    assert!(game.replay().to_json().starts_with("{\"version\": 2"));
}

#[test]
fn a_bag_with_a_piece_twice_is_refused() {
    let game = script("blocks", "practice").set("start", json!({"bag": "II"}));
    assert_eq!(game.error(), "start.bag: a bag has only one `I`");
}

proptest! {
    #![proptest_config(fixed_cases(60, 13))]

    #[test]
    fn any_listed_placement_is_played_as_listed_and_recorded(
        rules in prop::sample::select(standard_modes()),
        choices in prop::collection::vec(any::<prop::sample::Index>(), 12),
    ) {
        let is_blocks = rules.blocks().is_some();
        let mut game = RecordedGame::new(Setup::new(rules, "stepping"));
        for choice in choices {
            let placements = game.placements();
            if placements.is_empty() {
                prop_assert!(game.game().progress().is_over());
                break;
            }
            let placement = choice.get(&placements);
            let trial = game.after(placement, &mut |_, _| {}).unwrap();
            let moves = game.game().progress().moves;
            let mut locked = Vec::new();
            let mut spin = None;
            game.play(placement, &mut |_, event| match event {
                Event::Locked(cells) => locked = cells,
                Event::Cleared(clear) => spin = clear.spin,
                _ => {}
            }).unwrap();
            prop_assert_eq!(game.game().progress().moves, moves + 1);
            prop_assert_eq!(trial.visible(), game.game().visible());
            if is_blocks {
                prop_assert_eq!(&Placement::of_cells(locked, spin), placement);
            }
        }
        let replayed = game.replay().run(&mut |_, _| {}).unwrap();
        prop_assert_eq!(replayed.visible(), game.game().visible());
    }
}
