//! What holds for any inputs in any mode.

use proptest::prelude::*;
use tilefall_rules::{
    Event, GameKind, Grid, Input, Millis, Playback, Replay, Report, Rules, Setup, Square, Tile,
};

use crate::script::{TimedEvent, fixed_cases, standard_modes};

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

/// A wait, and two numbers that choose the input after it.
#[derive(Clone, Copy, Debug)]
struct Step {
    wait: Millis,
    /// This picks the key, or in Lines the ball.
    choice: usize,
    /// In Lines, this picks the cell that the ball goes to.
    destination: usize,
}

prop_compose! {
    fn steps()(wait in 0..400_u64, choice: u16, destination: u16) -> Step {
        Step {
            wait: Millis(wait),
            choice: choice.into(),
            destination: destination.into(),
        }
    }
}

/// The same rules, changed so that clears are common.
fn crowded(rules: &Rules) -> Rules {
    let changes = if rules.game().is_real_time() {
        "width = 4"
    } else {
        "line_length = 3\ncolours = 3"
    };
    rules.with_toml(changes).unwrap()
}

prop_compose! {
    /// A game of any mode.
    fn games()(
        rules in prop::sample::select(standard_modes()),
        is_crowded in any::<bool>(),
        seed in any::<u32>(),
        steps in prop::collection::vec(steps(), 0..250),
    ) -> Replay {
        let rules = if is_crowded { crowded(&rules) } else { rules };
        play(Setup::new(rules, seed.to_string()), &steps)
    }
}

/// A move from some ball to some free cell, unless the board is empty or full.
fn ball_move(board: &Grid<Tile>, step: Step) -> Option<Input> {
    let (free, taken): (Vec<_>, Vec<_>) = board.places().partition(|&pos| board.is_free(pos));
    let from = taken[step.choice.checked_rem(taken.len())?];
    let to = free[step.destination.checked_rem(free.len())?];
    Some(Input::Move(Square::new(from)?, Square::new(to)?))
}

fn play(setup: Setup, steps: &[Step]) -> Replay {
    let is_real_time = setup.rules().game().is_real_time();
    let mut game = setup.start();
    let mut replay = Replay::new(setup);
    for &step in steps {
        let at = replay.end() + step.wait;
        game.advance(at, &mut |_, _| {});
        replay.run_on(at);
        let input = if is_real_time {
            KEYS[step.choice % KEYS.len()].parse().unwrap()
        } else if let Some(input) = ball_move(&game.visible().board, step) {
            input
        } else {
            break;
        };
        if game.input(input, &mut |_, _| {}).is_ok() {
            replay.push(at, input);
        }
    }
    replay
}

proptest! {
    #![proptest_config(fixed_cases(200, 1))]

    #[test]
    fn cells_are_conserved(replay in games()) {
        let rules = replay.setup().rules();
        // Falling nuisance has no event of its own.
        prop_assume!(!rules.chains().is_some_and(|chains| chains.has_barrage()));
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
        let mut playback = Playback::new(&replay);
        let mut sliced = Vec::new();
        for time in (0..replay.end().0).step_by(frame).chain([replay.end().0]) {
            let mut record = |at, event| sliced.push(TimedEvent::new(at, event));
            playback.run_to(&replay, Millis(time), &mut record).unwrap();
        }
        let mut whole = Vec::new();
        replay.run(&mut |at, event| whole.push(TimedEvent::new(at, event))).unwrap();
        let report = Report::new(replay.setup().rules(), &playback.game().visible());
        prop_assert_eq!(report, replay.verify().unwrap());
        prop_assert_eq!(sliced, whole);
    }

    #[test]
    fn nothing_changes_before_the_announced_deadline(replay in games()) {
        let mut game = replay.run(&mut |_, _| {}).unwrap();
        let before = game.visible();
        let quiet_until = game.next_change().map_or(Millis(9_999_999), |at| at - Millis(1));
        game.advance(quiet_until, &mut |_, event| panic!("{event:?} came early"));
        let after = game.visible();
        prop_assert_eq!(after.board, before.board);
        prop_assert_eq!(after.falling, before.falling);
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
