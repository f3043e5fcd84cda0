//! What holds for any inputs in any mode.

use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use tilefall_rules::{
    Event, GameKind, Input, Millis, Playback, Replay, Report, Rules, Setup, Square,
};

const KEYS: [&str; 20] = [
    "+left",
    "-left",
    "+right",
    "-right",
    "+soft",
    "-soft",
    "left",
    "right",
    "down",
    "wall-left",
    "wall-right",
    "floor",
    "cw",
    "ccw",
    "flip",
    "hold",
    "hard",
    "arr:0",
    "sdf:0",
    "dcd:40",
];

/// A game of any mode. Small boards make clears common.
fn games() -> impl Strategy<Value = Replay> {
    let modes = GameKind::ALL
        .iter()
        .flat_map(|&game| game.modes().map(move |mode| (game, mode)));
    let steps = prop::collection::vec((0..400_u64, any::<u16>(), any::<u16>()), 0..250);
    (
        prop::sample::select(modes.collect::<Vec<_>>()),
        any::<bool>(),
        any::<u32>(),
        steps,
    )
        .prop_map(|((game, mode), small, seed, steps)| {
            let changes = match game {
                _ if !small => "",
                GameKind::Lines => "line_length = 3\ncolours = 3",
                _ => "width = 4",
            };
            let rules = Rules::standard(game, mode)
                .unwrap()
                .with_toml(changes)
                .unwrap();
            play(Setup::new(rules, seed.to_string()), &steps)
        })
}

fn play(setup: Setup, steps: &[(u64, u16, u16)]) -> Replay {
    let (mut game, mut replay) = (setup.start(), Replay::new(setup));
    for &(wait, a, b) in steps {
        let (at, a, b) = (replay.end() + Millis(wait), usize::from(a), usize::from(b));
        game.advance(at, &mut |_, _| {});
        replay.run_on(at);
        let input = if replay.setup().rules().game().is_real_time() {
            KEYS[a % KEYS.len()].parse().unwrap()
        } else {
            let board = game.visible().board;
            let square = |n: usize, free: bool| {
                let cells: Vec<_> = board
                    .places()
                    .filter(|&p| board.is_free(p) == free)
                    .collect();
                Square::new(*cells.get(n % cells.len().max(1))?)
            };
            let Some((from, to)) = square(a, false).zip(square(b, true)) else {
                break;
            };
            Input::Move(from, to)
        };
        if game.input(input, &mut |_, _| {}).is_ok() {
            replay.push(at, input);
        }
    }
    replay
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 200,
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn cells_are_conserved(replay in games()) {
        let rules = replay.setup().rules();
        let mut cells = replay.setup().start().visible().board.filled().count();
        let mut in_top_row = 0;
        let top = rules.empty_board().height() - 1;
        let game = replay.run(&mut |_, event| match event {
            Event::Locked(locked) => {
                cells += locked.len();
                in_top_row += locked.iter().filter(|(pos, _)| pos.y == top).count();
            }
            Event::Appeared(_) => cells += 1,
            Event::Rose(rows) => cells += rows as usize * usize::from(rules.width() - 1),
            Event::Cleared(clear) => cells -= clear.cells.len(),
            Event::Popped(pop) => cells -= pop.cells.len(),
            _ => {}
        });
        let vanished = if rules.game() == GameKind::Chains { in_top_row } else { 0 };
        prop_assert_eq!(game.unwrap().visible().board.filled().count(), cells - vanished);
    }

    #[test]
    fn any_slicing_of_time_gives_the_same_game(replay in games(), frame in 1..40_usize) {
        let (mut playback, mut sliced, mut whole) = (Playback::new(&replay), vec![], vec![]);
        for time in (0..replay.end().0).step_by(frame).chain([replay.end().0]) {
            playback.run_to(&replay, Millis(time), &mut |at, e| sliced.push((at, e))).unwrap();
        }
        replay.run(&mut |at, event| whole.push((at, event))).unwrap();
        let report = Report::new(replay.setup().rules(), &playback.game().visible());
        prop_assert_eq!((report, sliced), (replay.verify().unwrap(), whole));
    }

    #[test]
    fn nothing_changes_before_the_announced_deadline(replay in games()) {
        let mut game = replay.run(&mut |_, _| {}).unwrap();
        let before = game.visible();
        let quiet_until = game.next_change().map_or(Millis(9_999_999), |at| at - Millis(1));
        game.advance(quiet_until, &mut |_, event| panic!("{event:?} came early"));
        prop_assert_eq!((game.visible().board, game.visible().falling), (before.board, before.falling));
    }

    #[test]
    fn rewinding_and_playing_the_same_inputs_gives_the_same_hash(replay in games(), to in 0..12_u32) {
        let mut again = replay.clone();
        again.rewind(to).unwrap();
        let moves = |replay: &Replay| replay.run(&mut |_, _| {}).unwrap().progress().moves;
        prop_assert_eq!(moves(&again), to.min(moves(&replay)));
        for &(at, input) in &replay.inputs()[again.inputs().len()..] {
            again.push(at, input);
        }
        again.run_on(replay.end());
        prop_assert_eq!(again.verify().unwrap().hash, replay.verify().unwrap().hash);
    }

    #[test]
    fn a_saved_game_reads_back_the_same(mut replay in games()) {
        replay.claim(&replay.verify().unwrap());
        let read = Replay::from_json(&replay.to_json()).unwrap();
        prop_assert!(read.verify().is_ok());
        prop_assert_eq!(read, replay);
    }
}
