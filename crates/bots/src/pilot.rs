//! Turns a bot's choices into timed inputs, and finds a new route when gravity has moved the piece.

use tilefall_rules::{Input, Millis, Rules, Visible};

use crate::level::PerLevel;
use crate::spec::{Pace, Spec};
use crate::{Chance, Level, Line, Move, Question};

/// A piece that falls a row in less time than this gets all its inputs at once.
const HURRIED_ROW_TIME: Millis = Millis(120);
/// The first input comes before a piece has fallen more rows than this.
const MAX_ROWS_WAITED: u64 = 4;
/// The pilot steers at most once a frame.
const FRAME: Millis = Millis(16);
/// How often in a hundred moves a bot slips, and takes one of the next best moves.
const SLIP_PERCENT: PerLevel<usize> = PerLevel([45, 14, 3, 0]);
/// How many of the next best moves a slip chooses among.
const SLIP_CHOICES: usize = 4;

#[derive(Debug)]
enum Phase {
    /// No move can begin.
    Idle,
    /// It looks at the board, as a person would before moving.
    Looking { until: Millis },
    /// It waits for the answer to its question.
    Thinking,
    /// It makes the first of its choices that can still be reached.
    Steering {
        next_input_at: Millis,
        choices: Vec<Move>,
    },
}

/// Plays one game. Call [`act`](Self::act) whenever the game has changed, and when it is due.
#[derive(Debug)]
pub struct Pilot {
    level: Level,
    phase: Phase,
    /// The moves that had been made when this one began.
    moves_made: u32,
}

/// What a pilot wants done now. With neither inputs nor a question, it is waiting.
#[derive(Clone, Debug, Default)]
pub struct PilotStep {
    /// The inputs to give.
    pub inputs: Vec<Input>,
    /// A question whose answer goes to [`Pilot::on_answer`].
    pub question: Option<Question>,
}

impl Pilot {
    /// A pilot with the pace and the slips of a level.
    pub fn new(level: Level) -> Self {
        Self {
            level,
            phase: Phase::Idle,
            moves_made: 0,
        }
    }

    /// The game time at which it next wants to act.
    pub fn due(&self) -> Option<Millis> {
        match self.phase {
            Phase::Looking { until } => Some(until),
            Phase::Steering { next_input_at, .. } => Some(next_input_at),
            Phase::Idle | Phase::Thinking => None,
        }
    }

    /// The level's pace, or a quicker one if gravity calls for it.
    fn pace(&self, rules: &Rules, visible: &Visible) -> Pace {
        let Ok(spec) = Spec::of(rules) else {
            // The question goes out at once, and its answer says that the game has no bot.
            return Pace::INSTANT;
        };
        let usual = spec.pace[self.level];
        let falling = visible.falling.as_ref();
        match falling.and_then(|falling| falling.row_time) {
            Some(row_time) if row_time < HURRIED_ROW_TIME => Pace::INSTANT,
            Some(row_time) => Pace {
                first: usual.first.min(Millis(MAX_ROWS_WAITED * row_time.0)),
                between: usual.between.min(row_time),
            },
            None => usual,
        }
    }

    /// Returns the inputs to give now, or a question whose answer it then waits for.
    pub fn act(&mut self, rules: &Rules, visible: &Visible) -> PilotStep {
        let progress = visible.progress;
        let pace = self.pace(rules, visible);
        let can_move = visible.falling.is_some() || !rules.game().is_real_time();
        if progress.is_over() || !can_move {
            self.phase = Phase::Idle;
        } else if progress.moves != self.moves_made || matches!(self.phase, Phase::Idle) {
            self.moves_made = progress.moves;
            self.phase = Phase::Looking {
                until: progress.time + pace.first,
            };
        }

        let mut step = PilotStep::default();
        match &mut self.phase {
            Phase::Looking { until } if *until <= progress.time => {
                self.phase = Phase::Thinking;
                step.question = Some(Question::new(rules, visible, self.level));
            }
            Phase::Steering {
                next_input_at,
                choices,
            } if *next_input_at <= progress.time => {
                *next_input_at = progress.time + pace.between.max(FRAME);
                step.inputs = next_inputs(choices, rules, visible, pace);
            }
            _ => {}
        }
        step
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
        let mut choices: Vec<Move> = lines.into_iter().filter_map(first_move).collect();
        if choices.len() > SLIP_CHOICES && chance.below(100) < SLIP_PERCENT[self.level] {
            choices.swap(0, 1 + chance.below(SLIP_CHOICES));
        }
        self.phase = Phase::Steering {
            next_input_at: Millis::ZERO,
            choices,
        };
    }
}

/// The inputs to give now, on the way to the first choice that can be reached.
fn next_inputs(choices: &[Move], rules: &Rules, visible: &Visible, pace: Pace) -> Vec<Input> {
    let route = choices
        .iter()
        .find_map(|choice| choice.inputs(rules, visible));
    // With no choice in reach, the piece goes down where it is.
    let mut inputs = route.unwrap_or_else(|| vec![Input::HardDrop, Input::Down]);
    // The last two inputs stay together, because a spin must lock straight after its turn.
    if inputs.len() > 2 && pace.between > Millis::ZERO {
        // So do two presses of one key, which may be a quick turn.
        let is_double_press = inputs[0] == inputs[1];
        inputs.truncate(if is_double_press { 2 } else { 1 });
    }
    inputs
}
