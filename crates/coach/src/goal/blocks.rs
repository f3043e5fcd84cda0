//! The goals of Blocks, on the bot's move generator.

use tilefall_bots::Move;
use tilefall_bots::blocks::{PlaceFinder, Resting};
use tilefall_rules::blocks::{Clearing, Goal, Measure};
use tilefall_rules::{Pos, Rules, Spin, Tally, Tile, blocks};

use super::Wanted;
use crate::clears::{ClearSolver, Steering, clearable_lines};
use crate::hand::Hand;
use crate::memo::Key;
use crate::playing::Situation;
use crate::rows::{Cleared, Rows, move_of};
use crate::search::{Child, Model, Next, OnSolution, Search};
use crate::{Effort, Pattern, SolveError};

struct BlocksModel<'a> {
    rules: &'a blocks::Rules,
    well_rows: u32,
    width: u32,
    goal: Goal,
    kinds: Vec<Tile>,
    /// A bit for each piece that can be a T-spin, by its index.
    spinners: u16,
    finder: PlaceFinder,
    places: Vec<Resting>,
}

#[derive(Clone, Copy)]
struct State {
    rows: Rows,
    hand: Hand,
    can_hold: bool,
    /// The rows or the garbage rows that have been cleared, as the goal counts them.
    counted: u32,
    combo: u32,
    /// The difficult clears in a row, and the garbage that waits. Only survival counts them.
    back_to_back: u32,
    incoming: u32,
}

/// Nothing, if the puzzle has a rule that this search does not know.
pub(super) fn search(
    situation: &Situation,
    wanted: Wanted,
    effort: &mut Effort<'_>,
    on_solution: &mut OnSolution<'_>,
) -> Option<Result<(), SolveError>> {
    let rules = situation.game.replay().setup().rules();
    let puzzle = BlocksModel::new(rules)?;
    let Tally::Blocks(tally) = situation.visible.tally else {
        return None;
    };
    let measure = puzzle.goal.measure;
    let is_survival = measure == Measure::Survive;
    if tally.incoming > 0 && !is_survival {
        return None;
    }
    if measure == Measure::PerfectClear
        && let Some(solvers) = clear_solvers(situation)
    {
        let queue = situation.known_tiles();
        return Some(search_clears(solvers, &queue, wanted, effort, on_solution));
    }
    let start = State {
        rows: Rows::of(&situation.visible.board, rules.height())?,
        hand: Hand::new(&situation.known_tiles(), &puzzle.kinds).ok()?,
        can_hold: puzzle.rules.has_hold() && !tally.hold_used,
        counted: match measure {
            Measure::Lines => tally.lines,
            Measure::Garbage => tally.garbage_cleared,
            _ => 0,
        },
        combo: tally.clears_in_a_row,
        back_to_back: tally.hard_clears_in_a_row,
        incoming: tally.incoming,
    };
    Some(Search::new(puzzle).run(&start, effort, on_solution))
}

/// A solver for each number of lines that could be cleared, if that faster search takes them all.
fn clear_solvers(situation: &Situation) -> Option<Vec<ClearSolver>> {
    let rules = situation.game.replay().setup().rules();
    let board = &situation.visible.board;
    let has_full_row = !board.clone().take_full_rows().is_empty();
    if has_full_row || situation.has_used_hold() {
        return None;
    }
    let heights = clearable_lines(board, situation.known_tiles().len());
    let solver = |lines| ClearSolver::new(rules, board, lines, Steering::Any).ok();
    heights.into_iter().map(solver).collect()
}

fn search_clears(
    solvers: Vec<ClearSolver>,
    queue: &[Tile],
    wanted: Wanted,
    effort: &mut Effort<'_>,
    on_solution: &mut OnSolution<'_>,
) -> Result<(), SolveError> {
    for mut solver in solvers {
        let mut solutions = Vec::new();
        if wanted == Wanted::AnySolution {
            solutions.extend(solver.solution(queue, effort)?);
        } else if let Ok(pattern) = Pattern::of_queue(queue) {
            solver.fillings(&pattern, usize::MAX, effort, &mut |moves| {
                solutions.push(moves);
            })?;
        }
        for moves in solutions {
            if on_solution(moves).is_break() {
                return Ok(());
            }
        }
    }
    Ok(())
}

/// Of the tetrominoes, only the T has a cell that touches the three others.
fn is_t(cells: &[Pos]) -> bool {
    let neighbours = |&cell: &Pos| {
        Pos::STEPS
            .iter()
            .filter(move |&&step| cells.contains(&(cell + step)))
            .count()
    };
    cells.iter().any(|cell| neighbours(cell) == 3)
}

impl<'a> BlocksModel<'a> {
    fn new(rules: &'a Rules) -> Option<Self> {
        let blocks = rules.blocks()?;
        let has_other_ends = blocks.goal_lines().is_some() || blocks.dig_rows().is_some();
        let has_other_rules =
            blocks.must_combo() || blocks.has_clutch() || blocks.has_opener_phase();
        if has_other_ends || has_other_rules || rules.is_timed() || blocks.has_barrage() {
            return None;
        }
        let kinds = rules.dealt_tiles();
        let mut spinners = 0;
        for (index, &kind) in kinds.iter().enumerate().take(16) {
            spinners |= u16::from(is_t(blocks.cells(kind, 0))) << index;
        }
        Some(Self {
            rules: blocks,
            well_rows: rules.height().into(),
            width: rules.width().into(),
            goal: blocks.goal()?,
            kinds,
            spinners,
            finder: PlaceFinder::new(rules).ok()?,
            places: Vec::new(),
        })
    }

    fn count(&self, state: &mut State, cleared: Cleared, spin: Option<Spin>) {
        match self.goal.measure {
            Measure::Lines => state.counted += cleared.lines,
            Measure::Garbage => state.counted += cleared.garbage_lines,
            Measure::Survive if cleared.lines > 0 => {
                let mut clearing = Clearing::of(cleared.lines);
                clearing.spin = spin;
                clearing.combo = state.combo;
                clearing.chain = state.back_to_back;
                clearing.is_perfect = state.rows.stack().is_empty();
                clearing.clears_garbage = cleared.garbage_lines > 0;
                let attack = self.rules.attack_of(&clearing);
                state.back_to_back = attack.chain;
                state.incoming = state.incoming.saturating_sub(attack.total());
            }
            _ => {}
        }
        state.combo = if cleared.lines > 0 {
            state.combo + 1
        } else {
            0
        };
    }

    /// Whether a lock that cleared so many lines, and led to this state, has won.
    fn is_won(&self, state: &State, lines: u32, spin: Option<Spin>) -> bool {
        let count = self.goal.count;
        let height = state.rows.stack().len() as u32;
        lines > 0
            && match self.goal.measure {
                Measure::PerfectClear => height == 0,
                Measure::TSpin => spin == Some(Spin::Full) && lines >= count,
                Measure::LinesAtOnce => lines >= count,
                Measure::Combo => state.combo >= count,
                Measure::Survive => height + state.incoming <= self.well_rows,
                _ => state.counted >= count,
            }
    }

    /// Whether the pieces that are left are enough, by counts alone.
    fn may_be_won(&self, state: &State) -> bool {
        let pieces = state.hand.len();
        let count = self.goal.count;
        let rows = match self.goal.measure {
            _ if pieces == 0 => return false,
            Measure::PerfectClear => state.rows.stack().len() as u32,
            Measure::TSpin if !state.hand.pieces().any(|piece| self.can_spin(piece)) => {
                return false;
            }
            Measure::Combo if state.combo + pieces < count => return false,
            Measure::Combo => count - state.combo.min(count),
            Measure::Survive => return state.combo > 0,
            _ => count.saturating_sub(state.counted),
        };
        self.fewest_cells_for(rows, &state.rows) <= 4 * pieces
    }

    fn can_spin(&self, piece: u8) -> bool {
        (self.spinners >> piece) & 1 != 0
    }

    /// The cells that the fullest so many rows lack, of those that the goal counts.
    fn fewest_cells_for(&self, mut wanted: u32, rows: &Rows) -> u32 {
        let needs_garbage = self.goal.measure == Measure::Garbage;
        let mut rows_that_lack = [0; 16];
        for (y, &row) in rows.stack().iter().enumerate() {
            if !needs_garbage || rows.has_garbage(y) {
                rows_that_lack[rows.lacking(row) as usize % 16] += 1;
            }
        }
        let mut cells = 0;
        for (lacking, count) in (0..).zip(rows_that_lack) {
            let taken = wanted.min(count);
            cells += taken * lacking;
            wanted -= taken;
        }
        if needs_garbage && wanted > 0 {
            return u32::MAX;
        }
        cells + wanted * self.width
    }
}

/// A piece, by its index, in its place.
#[derive(Clone, Copy)]
struct Step {
    piece: u8,
    place: Resting,
}

impl Model for BlocksModel<'_> {
    type State = State;
    type Step = Step;

    const COST: u64 = 2;

    fn expand(&mut self, state: &State, children: &mut Vec<Child<Self>>) {
        // A blocked spawn ends the game before the hold can be used.
        for (index, choice) in state.hand.choices(state.can_hold).enumerate() {
            self.places.clear();
            self.places
                .extend(self.finder.find(state.rows.stack(), choice.piece));
            if index == 0 && self.places.is_empty() {
                return;
            }
            for &place in &self.places {
                let mut next = State {
                    hand: choice.rest,
                    can_hold: self.rules.has_hold(),
                    ..*state
                };
                let Some(cleared) = next.rows.lock(place) else {
                    continue;
                };
                self.count(&mut next, cleared, place.spin);
                let step = Step {
                    piece: choice.piece,
                    place,
                };
                let is_locked_out =
                    self.rules.has_lock_out() && u32::from(place.bottom) >= self.well_rows;
                if self.is_won(&next, cleared.lines, place.spin) {
                    children.push(Child {
                        step,
                        next: Next::Won,
                    });
                } else if !is_locked_out && self.may_be_won(&next) {
                    children.push(Child {
                        step,
                        next: Next::State(next),
                    });
                }
            }
        }
    }

    fn key(&self, state: &State) -> Option<Key> {
        let counts = [
            state.counted,
            state.combo,
            state.back_to_back,
            state.incoming,
        ];
        let counts = counts
            .iter()
            .fold(0, |word, &count| word << 16 | u64::from(count));
        let hand = state.hand.word(state.can_hold);
        Some(Key::of(state.rows.words().chain([counts, hand])))
    }

    fn move_of(&self, step: &Step) -> Move {
        move_of(step.place, self.kinds[usize::from(step.piece)])
    }
}
