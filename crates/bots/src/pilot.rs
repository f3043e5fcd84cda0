//! Turns a bot's choices into timed inputs, and finds a new route when gravity has moved the piece.
//!
//! Each move has a time at which it is to end, which the pace sets. The pilot looks at the board for
//! the first half of that time, and spreads its inputs over the second.

use tilefall_rules::{Input, Millis, Rules, Visible};

use crate::spec::Spec;
use crate::{BotConfig, Chance, Level, Line, Move, Pace, Question};

/// A piece that falls a row in less time than this is steered at once.
const HURRIED_ROW_TIME: Millis = Millis(120);
/// The first input comes before a piece has fallen more rows than this.
const MAX_ROWS_WAITED: u64 = 4;
/// The pilot steers at most once a frame.
const FRAME: Millis = Millis(16);
/// Inputs are no further apart than this, so that a resting piece does not lock between two.
const LONGEST_GAP: Millis = Millis(300);
/// How many of the next best moves a slip chooses among.
const SLIP_CHOICES: usize = 4;
/// How many of the best moves each of the first few is chosen among. Three moves then part 64 bots.
const OPENING_CHOICES: usize = 4;

#[derive(Debug)]
enum Phase {
    /// No move can begin.
    Idle,
    /// It looks at the board, as a person would before moving.
    Looking { until: Millis },
    /// It waits for the answer to its question.
    Thinking,
    /// It makes its way to the first of its choices that can still be reached.
    Steering { next_input_at: Millis },
    /// Only this input is left, and it waits for the move's end.
    Finishing(Input),
}

/// Plays one game. Call [`act`](Self::act) whenever the game has changed, and when it is due.
#[derive(Debug)]
pub struct Pilot {
    config: BotConfig,
    phase: Phase,
    /// The moves that had been made when this one began.
    moves_made: u32,
    /// The game time at which this move is to end.
    ends_at: Millis,
    /// The chance of a slip in this move.
    slip_percent: usize,
    /// The moves that it would make, the most wanted first.
    choices: Vec<Move>,
    /// Its digits, in base [`OPENING_CHOICES`], say which of the best moves to begin with.
    opening: usize,
}

/// What a pilot wants done now. With neither inputs nor a question, it is waiting.
#[derive(Clone, Debug, Default)]
pub struct PilotStep {
    /// The inputs to give.
    pub inputs: Vec<Input>,
    /// A question whose answer goes to [`Pilot::on_answer`].
    pub question: Option<Question>,
}

fn row_time(visible: &Visible) -> Option<Millis> {
    visible.falling.as_ref()?.row_time
}

/// Whether a wait could let the piece fall past its way, or onto the stack.
fn is_hurried(rules: &Rules, visible: &Visible) -> bool {
    let is_heavy = row_time(visible).is_some_and(|time| time < HURRIED_ROW_TIME);
    is_heavy || is_careful(rules, visible)
}

/// The rows that the stack of a falling game reaches.
fn stack_height(rules: &Rules, visible: &Visible) -> i32 {
    if !rules.game().is_real_time() {
        return 0;
    }
    let tops = visible.board.filled().map(|(pos, _)| pos.y + 1);
    tops.max().unwrap_or(0)
}

/// A bot does not slip once its stack is over half as high as the well.
fn is_careful(rules: &Rules, visible: &Visible) -> bool {
    2 * stack_height(rules, visible) > i32::from(rules.height())
}

/// Whether the stack is near the top with no garbage in it. A weak bot then plays better, as only
/// an attack is to top it out.
fn is_burying_itself(rules: &Rules, visible: &Visible) -> bool {
    let dealt = rules.dealt_tiles();
    let is_high = 3 * stack_height(rules, visible) > 2 * i32::from(rules.height());
    is_high
        && visible
            .board
            .filled()
            .all(|(_, tile)| dealt.contains(&tile))
}

impl Pilot {
    /// A pilot with a bot's pace and slips.
    pub fn new(config: BotConfig) -> Self {
        Self {
            config,
            phase: Phase::Idle,
            moves_made: 0,
            ends_at: Millis::ZERO,
            slip_percent: 0,
            choices: Vec::new(),
            opening: 0,
        }
    }

    /// Makes it begin its game unlike the pilots with other numbers. The seats of a match are dealt
    /// the same pieces, so bots of one level would otherwise all play the same game. A match's bots
    /// are numbered from 0, which opens with its best moves.
    pub fn with_opening(mut self, number: usize) -> Self {
        self.opening = number;
        self
    }

    /// Has it ask again at once, if it is waiting for an answer. The move keeps its time.
    pub fn ask_again(&mut self) {
        if matches!(self.phase, Phase::Thinking) {
            self.phase = Phase::Looking {
                until: Millis::ZERO,
            };
        }
    }

    /// The game time at which it next wants to act.
    pub fn due(&self) -> Option<Millis> {
        match self.phase {
            Phase::Looking { until } => Some(until),
            Phase::Steering { next_input_at } => Some(next_input_at),
            Phase::Finishing(_) => Some(self.ends_at),
            Phase::Idle | Phase::Thinking => None,
        }
    }

    /// Returns the inputs to give now, or a question whose answer it then waits for.
    pub fn act(&mut self, rules: &Rules, visible: &Visible) -> PilotStep {
        let progress = visible.progress;
        let can_move = visible.falling.is_some() || !rules.game().is_real_time();
        if progress.is_over() || !can_move {
            self.phase = Phase::Idle;
        } else if progress.moves != self.moves_made || matches!(self.phase, Phase::Idle) {
            self.begin_move(rules, visible);
        }

        let mut step = PilotStep::default();
        if self.due().is_none_or(|due| due > progress.time) {
            return step;
        }
        match self.phase {
            Phase::Looking { .. } => {
                self.phase = Phase::Thinking;
                let mut level = self.config.level;
                if is_burying_itself(rules, visible) {
                    level = level.max(Level::NORMAL);
                }
                step.question = Some(Question::new(rules, visible, level));
            }
            Phase::Steering { .. } => step.inputs = self.steer(rules, visible),
            Phase::Finishing(input) => {
                // If that does not end the move, the pilot finds a new route.
                self.phase = Phase::Steering {
                    next_input_at: progress.time + FRAME,
                };
                step.inputs = vec![input];
            }
            Phase::Idle | Phase::Thinking => {}
        }
        step
    }

    fn begin_move(&mut self, rules: &Rules, visible: &Visible) {
        let now = visible.progress.time;
        self.moves_made = visible.progress.moves;
        // A game with no bot has no pace. Its question goes out at once, and the answer says so.
        let pace = self.config.pace_in(rules.game());
        let period = pace.map_or(Millis::ZERO, Pace::period);
        // Delays, and locks that came early, are made up for by at most half a period.
        let slack = Millis(period.0 / 2);
        self.ends_at = (self.ends_at + period).clamp(now + slack, now + period + slack);

        let mut look = Millis((self.ends_at - now).0 / 2);
        if is_hurried(rules, visible) {
            look = Millis::ZERO;
        } else if let Some(row_time) = row_time(visible) {
            look = look.min(Millis(MAX_ROWS_WAITED * row_time.0));
        }
        self.phase = Phase::Looking { until: now + look };

        self.slip_percent = match Spec::of(rules) {
            Ok(spec) if !is_careful(rules, visible) => spec.ladder.slips[self.config.level],
            _ => 0,
        };
    }

    /// The inputs to give now, on the way to the first choice that can be reached.
    fn steer(&mut self, rules: &Rules, visible: &Visible) -> Vec<Input> {
        let now = visible.progress.time;
        let mut choices = self.choices.iter();
        let route = choices.find_map(|choice| choice.inputs(rules, visible));
        // With no choice in reach, the piece goes down where it is.
        let mut inputs = route.unwrap_or_else(|| vec![Input::HardDrop, Input::Down]);

        let time_left = self.ends_at - now;
        let mut gap = Millis(time_left.0 / inputs.len().max(1) as u64).min(LONGEST_GAP);
        if let Some(row_time) = row_time(visible) {
            gap = gap.min(row_time);
        }
        // Two presses of one key stay together, as they may be a quick turn.
        let is_double_press = matches!(inputs[..], [first, second, ..] if first == second);
        let step_length = if is_double_press { 2 } else { 1 };
        // No route is sought after the last turn, as it would undo a spin.
        let is_last_step = inputs.len() <= step_length + 1;
        if is_last_step || gap < FRAME || is_hurried(rules, visible) {
            self.phase = match inputs.pop() {
                Some(last) => Phase::Finishing(last),
                None => Phase::Steering {
                    next_input_at: now + FRAME,
                },
            };
            return inputs;
        }
        inputs.truncate(step_length);
        self.phase = Phase::Steering {
            next_input_at: now + gap,
        };
        inputs
    }

    /// Takes the answer to its last question.
    pub fn on_answer(&mut self, lines: Vec<Line>) {
        if !matches!(self.phase, Phase::Thinking) {
            return;
        }
        // The RNG is seeded from the position, so that the same game always has the same slips.
        let best_value = lines.first().map_or(0, |best| best.value as u64);
        let mut chance = Chance((best_value << 32) | u64::from(self.moves_made));
        let first_move = |line: Line| line.moves.into_iter().next();
        self.choices = lines.into_iter().filter_map(first_move).collect();
        let place_value = OPENING_CHOICES.saturating_pow(self.moves_made);
        let opening_choice = self.opening / place_value % OPENING_CHOICES;
        if opening_choice < self.choices.len() {
            self.choices.swap(0, opening_choice);
        }
        if self.choices.len() > SLIP_CHOICES && chance.below(100) < self.slip_percent {
            self.choices.swap(0, 1 + chance.below(SLIP_CHOICES));
        }
        self.phase = Phase::Steering {
            next_input_at: Millis::ZERO,
        };
    }
}
