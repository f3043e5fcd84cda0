//! A player that looks one move ahead: enough to make long games that look like real ones.

use anyhow::bail;
use tilefall_rules::lines::Routes;
use tilefall_rules::{
    GameKind, Grid, Input, Millis, Pos, RecordedGame, Replay, Rules, Setup, Side, Square, Status,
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
    fn plan(self, game: &RecordedGame, rules: &Rules) -> Option<Vec<Input>> {
        match self {
            Self::Drop(board_cost) => best_drop(game, rules, board_cost),
            Self::MoveBall => Some(vec![best_ball_move(&game.game().visible().board)?]),
        }
    }
}

/// Plays until the game ends or has had so many moves.
pub(crate) fn play(setup: Setup, moves: u32) -> anyhow::Result<Replay> {
    let rules = setup.rules().clone();
    let strategy = Strategy::of(rules.game())?;
    let mut recorded = RecordedGame::new(setup);
    loop {
        let progress = recorded.game().progress();
        if progress.is_over() || progress.moves >= moves {
            break;
        }
        let Some(plan) = strategy.plan(&recorded, &rules) else {
            break;
        };
        recorded.play_inputs(&plan, pause_of(&rules), &mut |_, _| {})?;
    }
    Ok(recorded.replay().clone())
}

/// How long a brisk human takes over an input.
fn pause_of(rules: &Rules) -> Millis {
    if rules.lines().is_some() {
        Millis(1500)
    } else if has_no_hard_drop(rules) {
        // Most inputs are then the rows of a soft drop.
        Millis(20)
    } else {
        Millis(60)
    }
}

fn has_no_hard_drop(rules: &Rules) -> bool {
    rules.blocks().is_some_and(|rules| rules.has_nes_timing())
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
    let drop = if has_no_hard_drop(rules) {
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

fn best_drop(game: &RecordedGame, rules: &Rules, board_cost: BoardCost) -> Option<Vec<Input>> {
    let cost_of = |plan: &[Input]| {
        let trial = game.after_inputs(plan, pause_of(rules), &mut |_, _| {});
        let visible = trial.ok()?.visible();
        Some(DropCost {
            loses: visible.progress.status == Status::Lost,
            board: board_cost(&visible.board),
            inputs: plan.len(),
        })
    };
    let plans = drop_plans(&game.game().visible().board, rules);
    let costed = plans
        .into_iter()
        .filter_map(|plan| Some((cost_of(&plan)?, plan)));
    let cheapest = costed.min_by(|(first, _), (second, _)| first.cmp(second));
    cheapest.map(|(_, plan)| plan)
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
