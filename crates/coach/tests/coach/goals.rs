//! The fast solvers, against trying every move by the rules themselves.

use tilefall_bots::{Chance, Move};
use tilefall_coach::review::{Reason, Verdict};
use tilefall_coach::{play_moves, solve, solve_all};
use tilefall_rules::{GameKind, Pos, RecordedGame, Replay, Rules, Setup, Status};

use crate::support::{setup, turns_of, unlimited, wins};

fn puzzle(game: GameKind, keys: &str) -> Rules {
    Rules::standard(game, "puzzle")
        .unwrap()
        .with_toml(keys)
        .unwrap()
}

fn can_win_by_the_rules(game: &RecordedGame) -> bool {
    let placements = game.placements();
    placements.iter().any(|placement| {
        let mut after = game.clone();
        after.play(placement, &mut |_, _| {}).unwrap();
        after.game().progress().status == Status::Won || can_win_by_the_rules(&after)
    })
}

/// Checks the solver on seeded positions, of which some must have a solution and some none.
fn agrees_with_the_rules(count: usize, mut deal: impl FnMut(&mut Chance, usize) -> Setup) {
    let mut chance = Chance(14);
    let mut solved = 0;
    for index in 0..count {
        let setup = deal(&mut chance, index);
        let solution = solve(&Replay::new(setup.clone()), &mut unlimited()).unwrap();
        let is_sound = match &solution {
            Some(moves) => wins(&setup, moves),
            None => !can_win_by_the_rules(&RecordedGame::new(setup.clone())),
        };
        assert!(is_sound, "case {index}: {solution:?} for {setup:?}");
        solved += usize::from(solution.is_some());
    }
    assert!(
        (count / 10..count * 9 / 10).contains(&solved),
        "{solved} of {count}"
    );
}

fn letters(chance: &mut Chance, count: usize, from: &str) -> String {
    (0..count)
        .map(|_| char::from(from.as_bytes()[chance.below(from.len())]))
        .collect()
}

#[test]
fn the_blocks_solver_agrees_with_the_rules() {
    let goals = [
        "'perfect-clear'",
        "'t-spin', count = 1",
        "'lines', count = 3",
        "'lines-at-once', count = 2",
        "'garbage', count = 2",
        "'combo', count = 2",
        "'survive', count = 7",
    ];
    agrees_with_the_rules(140, |chance, index| {
        let goal = goals[index % goals.len()];
        let rules = puzzle(
            GameKind::Blocks,
            &format!("width = 5\nheight = 8\ngoal = {{ measure = {goal} }}"),
        );
        let mut row = |filler: &str| {
            let gap = 1 + chance.below(3);
            let left = 1 + chance.below(2);
            filler.repeat(left) + &".".repeat(gap) + &filler.repeat(5 - left - gap)
        };
        let rows = [row("L"), row("#"), row("#")];
        setup(&rules, &rows, &letters(chance, 2, "IOTTSZJL"))
    });
}

#[test]
fn the_chains_solver_agrees_with_the_rules() {
    let goals = [
        "'chain', count = 2",
        "'clear', of = 'R'",
        "'colours', count = 2",
        "'puyos', count = 9, or_more = true",
        "'colours-at-once', count = 2",
        "'puyos-at-once', count = 6",
        "'chain-and-clear', count = 2, of = 'O'",
        "'counter', count = 5",
        "'group-size', count = 5",
    ];
    agrees_with_the_rules(135, |chance, index| {
        let goal = goals[index % goals.len()];
        // In so low a field, the hidden rows and the climbs play a part.
        let rules = puzzle(
            GameKind::Chains,
            &format!("width = 4\nheight = 5\ngoal = {{ measure = {goal} }}"),
        );
        let mut rows: Vec<String> = (0..3).map(|_| letters(chance, 4, "RRRGGGBBO")).collect();
        rows.splice(
            ..0,
            (0..2).map(|_| {
                format!(
                    "{}.{}",
                    letters(chance, 1, "RB.."),
                    letters(chance, 2, "GB..")
                )
            }),
        );
        setup(&rules, &rows, &letters(chance, 4, "RGB"))
    });
}

#[test]
fn the_lines_solver_agrees_with_the_rules() {
    let goals = [
        "count = 3",
        "count = 6",
        "measure = 'balls-at-once', count = 4",
    ];
    agrees_with_the_rules(150, |chance, index| {
        let goal = goals[index % goals.len()];
        let rules = puzzle(
            GameKind::Lines,
            &format!(
                "width = 4\nheight = 4\nstart_balls = 1\nline_length = 3\ngoal = {{ {goal}, moves = 2 }}"
            ),
        );
        let rows: Vec<String> = (0..4).map(|_| letters(chance, 4, "11234..")).collect();
        setup(&rules, &rows, "")
    });
}

#[test]
fn the_same_pieces_in_another_order_are_one_solution() {
    let rules = puzzle(GameKind::Blocks, "goal = { measure = 'lines', count = 2 }");
    let two_boxes = setup(&rules, &["..######..", "..######.."], "OO");
    let solutions = solve_all(&Replay::new(two_boxes), 10, &mut unlimited());
    assert_eq!(solutions.unwrap().len(), 1);
}

/// The red must go on the left, where it pops the three others.
fn two_chain() -> Setup {
    let rules = puzzle(GameKind::Chains, "goal = { measure = 'chain', count = 2 }");
    setup(&rules, &[".G....", ".RG...", ".RG...", ".RG..."], "RB")
}

fn verdict_on(played: Move) -> (Verdict, Option<Reason>) {
    let replay = play_moves(RecordedGame::new(two_chain()), &[played])
        .unwrap()
        .into_replay();
    let judgement = turns_of(replay)[0].review().unwrap();
    (judgement.verdict, judgement.reason())
}

#[test]
fn the_coach_judges_a_puzzle_by_its_goal() {
    let standing_in = |x| {
        let tiles = crate::support::tiles("RB");
        Move::Place(
            vec![(Pos::new(x, 0), tiles[0]), (Pos::new(x, 1), tiles[1])],
            None,
        )
    };
    assert_eq!(verdict_on(standing_in(0)), (Verdict::Best, None));
    assert_eq!(
        verdict_on(standing_in(5)),
        (Verdict::Blunder, Some(Reason::LosesGoal))
    );
}
