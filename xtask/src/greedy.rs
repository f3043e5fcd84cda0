//! A player that looks one move ahead: enough to make long games that look like real ones.

use anyhow::bail;
use tilefall_rules::lines::Routes;
use tilefall_rules::{
    Event, Game, GameKind, Grid, Input, Millis, Pos, Replay, Rules, Setup, Side, Square, Status,
    Tile, Turn,
};

/// This many balls in a row make a line.
const LINE_LENGTH: i32 = 5;
/// Each ball of its colour multiplies the worth of a possible line by this.
const WORTH_PER_BALL: i32 = 6;

/// Says how bad a board is. Lower is better.
type BoardCost = fn(&Grid<Tile>) -> i32;

/// How the player chooses its moves in one game.
#[derive(Clone, Copy)]
enum Strategy {
    /// Try every turn and column, and keep the board that costs least.
    Drop(BoardCost),
    MoveBall,
}

impl Strategy {
    fn of(game: GameKind) -> anyhow::Result<Self> {
        Ok(match game {
            GameKind::Blocks => Self::Drop(roughness),
            GameKind::Chains => Self::Drop(scatter),
            GameKind::Lines => Self::MoveBall,
            other => bail!("the greedy player has no strategy for {other}"),
        })
    }

    /// The inputs of the next move, if there is one to make.
    fn plan(self, game: &(dyn Game + 'static), rules: &Rules) -> Option<Vec<Input>> {
        match self {
            Self::Drop(board_cost) => best_drop(game, rules, board_cost),
            Self::MoveBall => best_ball_move(&game.visible().board).map(|input| vec![input]),
        }
    }
}

/// Plays until the game ends or has had so many moves.
pub(crate) fn play(setup: Setup, moves: u32) -> anyhow::Result<Replay> {
    let rules = setup.rules().clone();
    let strategy = Strategy::of(rules.game())?;
    let mut game = setup.start();
    let mut replay = Replay::new(setup);
    while !game.progress().is_over() && game.progress().moves < moves {
        let Some(plan) = strategy.plan(&*game, &rules) else {
            break;
        };
        carry_out(&mut *game, &plan, &mut |at, input| replay.push(at, input));
    }
    replay.run_on(game.progress().time);
    Ok(replay)
}

/// How long a brisk human takes over an input.
fn pause_before(input: Input) -> Millis {
    match input {
        Input::Move(..) => Millis(1500),
        Input::Down => Millis(10),
        _ => Millis(60),
    }
}

/// Plays one move, and waits until the next can begin.
fn carry_out(game: &mut dyn Game, plan: &[Input], record: &mut dyn FnMut(Millis, Input)) {
    let moves_before = game.progress().moves;
    let mut is_next_ready = false;
    for &input in plan {
        let mut on_event = |_, event| is_next_ready |= matches!(event, Event::Ready(_));
        game.advance(game.progress().time + pause_before(input), &mut on_event);
        // Once the piece has locked, the rest of the plan must not move the next one.
        let is_same_move = game.progress().moves == moves_before;
        if is_same_move && game.input(input, &mut on_event).is_ok() {
            record(game.progress().time, input);
        }
    }
    while !is_next_ready && let Some(due) = game.next_change() {
        game.advance(due, &mut |_, event| {
            is_next_ready |= matches!(event, Event::Ready(_));
        });
    }
}

/// How bad a drop is. The fields are compared in their order.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct DropCost {
    loses: bool,
    board: i32,
    inputs: usize,
}

/// Every way to turn the piece, step it sideways and drop it.
fn drop_plans(board: &Grid<Tile>, rules: &Rules) -> Vec<Vec<Input>> {
    let has_no_hard_drop = rules.blocks().is_some_and(|rules| rules.has_nes_timing());
    let drop = if has_no_hard_drop {
        vec![Input::Down; board.height() as usize]
    } else {
        vec![Input::HardDrop]
    };
    let turns = [
        None,
        Some(Turn::Clockwise),
        Some(Turn::Half),
        Some(Turn::Anticlockwise),
    ];
    let reach = board.width() / 2;
    let mut plans = Vec::new();
    for turn in turns {
        for columns in -reach..=reach {
            let mut plan = Vec::new();
            if let Some(turn) = turn {
                plan.push(Input::Turn(turn));
            }
            let side = if columns < 0 { Side::Left } else { Side::Right };
            for _ in 0..columns.abs() {
                plan.push(Input::Step(side));
            }
            plan.extend(&drop);
            plans.push(plan);
        }
    }
    plans
}

fn best_drop(
    game: &(dyn Game + 'static),
    rules: &Rules,
    board_cost: BoardCost,
) -> Option<Vec<Input>> {
    let plans = drop_plans(&game.visible().board, rules);
    plans.into_iter().min_by_key(|plan| {
        let mut trial = dyn_clone::clone_box(game);
        carry_out(&mut *trial, plan, &mut |_, _| {});
        DropCost {
            loses: trial.progress().status == Status::Lost,
            board: board_cost(&trial.visible().board),
            inputs: plan.len(),
        }
    })
}

/// Counts height, holes and exposed edges, which a Blocks player keeps low.
fn roughness(board: &Grid<Tile>) -> i32 {
    const HOLE_COST: i32 = 28;
    const EDGE_COST: i32 = 4;
    let mut cost = 0;
    for (pos, _) in board.filled() {
        cost += pos.y;
        if board.is_free(pos + Pos::DOWN) {
            cost += HOLE_COST;
        }
        for side in [Pos::LEFT, Pos::RIGHT] {
            if board.is_free(pos + side) {
                cost += EDGE_COST;
            }
        }
    }
    cost
}

/// Counts height, less a reward for each puyo that touches one of its colour.
fn scatter(board: &Grid<Tile>) -> i32 {
    const TOUCH_REWARD: i32 = 3;
    let mut cost = 0;
    for (pos, tile) in board.filled() {
        cost += pos.y * pos.y / 3;
        for step in Pos::STEPS {
            if board.at(pos + step) == Some(tile) {
                cost -= TOUCH_REWARD;
            }
        }
    }
    cost
}

/// What a ball at `at` is worth, over all the lines that could run through there. The cell
/// `vacated` counts as empty.
fn promise(board: &Grid<Tile>, ball: Tile, at: Pos, vacated: Pos) -> i32 {
    let line_worth = |first: Pos, direction: Pos| {
        let mut worth = 1;
        for step in 0..LINE_LENGTH {
            let pos = first + direction * step;
            if pos == at || pos == vacated {
                continue;
            }
            match board.get(pos) {
                Ok(None) => {}
                Ok(Some(other)) if other == ball => worth *= WORTH_PER_BALL,
                // Another colour or the edge of the board is in the way.
                Ok(Some(_)) | Err(_) => return 0,
            }
        }
        worth
    };
    let mut total = 0;
    for direction in [Pos::RIGHT, Pos::UP, Pos::new(1, 1), Pos::new(1, -1)] {
        for steps_back in 0..LINE_LENGTH {
            total += line_worth(at + direction * -steps_back, direction);
        }
    }
    total
}

/// The fields are compared in their order, so the cells only break ties.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct BallMove {
    gain: i32,
    from: Pos,
    to: Pos,
}

/// The move that takes a ball from the least promising lines to the most.
fn best_ball_move(board: &Grid<Tile>) -> Option<Input> {
    let mut moves = Vec::new();
    for (from, ball) in board.filled() {
        let routes = Routes::from(from, board);
        let given_up = promise(board, ball, from, from);
        for to in board.places().filter(|&to| routes.reaches(to)) {
            let gain = promise(board, ball, to, from) - given_up;
            moves.push(BallMove { gain, from, to });
        }
    }
    let best = moves.into_iter().max()?;
    Some(Input::Move(Square::new(best.from)?, Square::new(best.to)?))
}
