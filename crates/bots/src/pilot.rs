//! A bot's hands: they turn its choices into timed inputs, and plan again when a piece has moved.

use tilefall_rules::{Input, Millis, Rules, Square, Visible};

use crate::{Chance, Level, Line, Move, Question};

/// A piece that falls faster than this gets all its inputs at once.
const HURRIED: Millis = Millis(120);

#[derive(Debug)]
enum Phase {
    /// No move can begin.
    Idle,
    /// It looks at the board until then.
    Looking(Millis),
    Thinking,
    /// The next input is due then. The moves are in order of liking.
    Steering(Millis, Vec<Move>),
}

/// Plays one game. Call [`act`](Self::act) whenever the game has changed, and when it is due.
#[derive(Debug)]
pub struct Pilot {
    level: Level,
    phase: Phase,
    /// The moves that had been made when this one began.
    moves: u32,
}

/// What a pilot wants done now. With neither inputs nor a question, it is waiting.
#[derive(Clone, Debug, Default)]
pub struct PilotStep {
    /// The inputs to give.
    pub inputs: Vec<Input>,
    /// A question whose answer goes to [`Pilot::on_answer`].
    pub question: Option<Question>,
}

impl Move {
    /// The inputs that make this move from where things are, if any do.
    pub fn inputs(&self, rules: &Rules, visible: &Visible) -> Option<Vec<Input>> {
        match self {
            Self::Place(cells, spin) => rules.route(visible, cells, *spin),
            Self::Ball(from, to) => Some(vec![Input::Move(Square::new(*from)?, Square::new(*to)?)]),
        }
    }
}

impl Pilot {
    /// A pilot with the pace and the slips of a level.
    pub fn new(level: Level) -> Self {
        Self {
            level,
            phase: Phase::Idle,
            moves: 0,
        }
    }

    /// The game time at which it next wants to act.
    pub fn due(&self) -> Option<Millis> {
        match self.phase {
            Phase::Looking(at) | Phase::Steering(at, _) => Some(at),
            Phase::Idle | Phase::Thinking => None,
        }
    }

    fn pace(&self, rules: &Rules, visible: &Visible) -> (Millis, Millis) {
        let (first, between) = self.level.pace(rules.game());
        match visible
            .falling
            .as_ref()
            .and_then(|falling| falling.row_time)
        {
            Some(row) if row < HURRIED => (Millis::ZERO, Millis::ZERO),
            Some(row) => (first.min(Millis(4 * row.0)), between.min(row)),
            None => (first, between),
        }
    }

    /// Returns the inputs to give now, or a question whose answer it then waits for.
    pub fn act(&mut self, rules: &Rules, visible: &Visible) -> PilotStep {
        let (progress, (first, between)) = (visible.progress, self.pace(rules, visible));
        let can_move = visible.falling.is_some() || !rules.game().is_real_time();
        if progress.is_over() || !can_move {
            self.phase = Phase::Idle;
        } else if progress.moves != self.moves || matches!(self.phase, Phase::Idle) {
            (self.phase, self.moves) = (Phase::Looking(progress.time + first), progress.moves);
        }
        match &mut self.phase {
            Phase::Looking(at) if *at <= progress.time => {
                self.phase = Phase::Thinking;
                PilotStep {
                    inputs: Vec::new(),
                    question: Some(Question::new(rules, visible, self.level)),
                }
            }
            Phase::Steering(at, moves) if *at <= progress.time => {
                let route = moves
                    .iter()
                    .find_map(|choice| choice.inputs(rules, visible));
                let mut inputs = route.unwrap_or_else(|| vec![Input::HardDrop, Input::Down]);
                // A spin must lock straight after its turn, and a quick turn is two presses.
                if inputs.len() > 2 && between > Millis::ZERO {
                    inputs.truncate(if inputs[0] == inputs[1] { 2 } else { 1 });
                }
                *at = progress.time + between.max(Millis(16));
                PilotStep {
                    inputs,
                    question: None,
                }
            }
            _ => PilotStep::default(),
        }
    }

    /// Takes the answer to its last question.
    pub fn on_answer(&mut self, lines: Vec<Line>) {
        let mut chance = Chance(lines.first().map_or(0, |best| best.value as u64) << 32);
        chance.0 |= u64::from(self.moves);
        let mut moves: Vec<Move> = lines
            .into_iter()
            .flat_map(|l| l.moves.into_iter().next())
            .collect();
        if moves.len() > 4 && chance.below(100) < self.level.slips() {
            moves.swap(0, 1 + chance.below(4));
        }
        if matches!(self.phase, Phase::Thinking) {
            self.phase = Phase::Steering(Millis::ZERO, moves);
        }
    }
}
