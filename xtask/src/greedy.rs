//! A player that looks one move ahead: enough to make long games that look like real ones.

use tilefall_rules::lines::Routes;
use tilefall_rules::{
    Event, Game, GameKind, Grid, Input, Millis, Pos, Replay, Setup, Side, Square, Tile, Turn,
};

/// Plays until the game ends or has had so many moves.
pub(crate) fn play(setup: Setup, moves: u32) -> Replay {
    let (kind, mut game) = (setup.rules().game(), setup.start());
    let has_hard_drop = !setup
        .rules()
        .blocks()
        .is_some_and(|rules| rules.has_nes_timing());
    let mut replay = Replay::new(setup);
    while !game.progress().is_over() && game.progress().moves < moves {
        let plan = match kind {
            GameKind::Lines => best_ball(&game.visible().board).into_iter().collect(),
            _ => best_drop(&*game, kind, has_hard_drop),
        };
        if plan.is_empty() {
            break;
        }
        carry_out(&mut *game, &plan, &mut |at, input| replay.push(at, input));
    }
    replay.run_on(game.progress().time);
    replay
}

/// Plays one move at a brisk human pace, and waits until the next can begin.
fn carry_out(game: &mut dyn Game, plan: &[Input], record: &mut dyn FnMut(Millis, Input)) {
    let (moves, mut ready) = (game.progress().moves, false);
    for &input in plan {
        let pause = match input {
            Input::Move(..) => 1500,
            Input::Down => 10,
            _ => 60,
        };
        let mut listen = |_, event| ready |= matches!(event, Event::Ready(_));
        game.advance(game.progress().time + Millis(pause), &mut listen);
        if game.progress().moves == moves && game.input(input, &mut listen).is_ok() {
            record(game.progress().time, input);
        }
    }
    while let Some(due) = game.next_change().filter(|_| !ready) {
        game.advance(due, &mut |_, event| {
            ready |= matches!(event, Event::Ready(_))
        });
    }
}

fn best_drop(game: &(dyn Game + 'static), kind: GameKind, has_hard_drop: bool) -> Vec<Input> {
    let board = game.visible().board;
    let turns = [
        None,
        Some(Turn::Clockwise),
        Some(Turn::Half),
        Some(Turn::Anticlockwise),
    ];
    let plan = |(turn, columns): (Option<Turn>, i32)| -> Vec<Input> {
        let step = Input::Step(if columns < 0 { Side::Left } else { Side::Right });
        let drop = if has_hard_drop {
            vec![Input::HardDrop]
        } else {
            vec![Input::Down; board.height() as usize]
        };
        let steps = std::iter::repeat_n(step, columns.unsigned_abs() as usize);
        turn.map(Input::Turn)
            .into_iter()
            .chain(steps)
            .chain(drop)
            .collect()
    };
    let reach = board.width() / 2;
    let plans = turns
        .into_iter()
        .flat_map(|turn| (-reach..=reach).map(move |x| (turn, x)))
        .map(plan);
    let cost = |plan: &Vec<Input>| {
        let mut trial = dyn_clone::clone_box(game);
        carry_out(&mut *trial, plan, &mut |_, _| {});
        let board = trial.visible().board;
        let cost = if kind == GameKind::Chains {
            scatter(&board)
        } else {
            roughness(&board)
        };
        (
            trial.progress().status == tilefall_rules::Status::Lost,
            cost,
            plan.len(),
        )
    };
    plans.min_by_key(cost).unwrap_or_default()
}

/// Height, holes and edges, which a Blocks player keeps low.
fn roughness(board: &Grid<Tile>) -> i32 {
    let cost = |(pos, _): (Pos, Tile)| {
        let open = |step| i32::from(board.is_free(pos + step));
        pos.y + 28 * open(Pos::DOWN) + 4 * (open(Pos::LEFT) + open(Pos::RIGHT))
    };
    board.filled().map(cost).sum()
}

/// Height, less a reward for each two puyos that touch their own colour.
fn scatter(board: &Grid<Tile>) -> i32 {
    let cost = |(pos, tile): (Pos, Tile)| {
        let joins = Pos::STEPS
            .iter()
            .filter(|&&step| board.at(pos + step) == Some(tile))
            .count();
        pos.y * pos.y / 3 - 3 * joins as i32
    };
    board.filled().map(cost).sum()
}

/// The move that takes a ball from the least promising lines to the most.
fn best_ball(board: &Grid<Tile>) -> Option<Input> {
    let promise = |at: Pos, ball: Tile, without: Pos| -> i32 {
        let directions = [Pos::RIGHT, Pos::UP, Pos::new(1, 1), Pos::new(1, -1)];
        let window = |direction: Pos, start: i32| {
            let cells = (start..start + 5).map(|step| at + direction * step);
            let mut others = cells.filter(|&pos| pos != at && pos != without);
            others.try_fold(1, |worth, pos| match board.get(pos) {
                Ok(None) => Some(worth),
                Ok(Some(other)) if other == ball => Some(worth * 6),
                _ => None,
            })
        };
        directions
            .iter()
            .flat_map(|&direction| (-4..=0).flat_map(move |start| window(direction, start)))
            .sum()
    };
    let moves = board.filled().flat_map(|(from, ball)| {
        let (routes, loss) = (Routes::from(from, board), promise(from, ball, from));
        let goals = board.places().filter(move |&to| routes.reaches(to));
        goals.map(move |to| (promise(to, ball, from) - loss, from, to))
    });
    let (_, from, to) = moves.max()?;
    Some(Input::Move(Square::new(from)?, Square::new(to)?))
}
