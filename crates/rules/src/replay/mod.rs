//! A recorded game: the one form in which games are saved, undone, checked and watched.

mod file;
mod opponent;
mod playback;
mod report;
mod rivals;
mod standing;
mod timeline;

use std::collections::BTreeSet;

use serde::{Deserialize, Serialize};

use self::playback::Moment;
pub use self::playback::Playback;
pub use self::report::Report;
use self::rivals::InBattle;
pub use self::standing::Standing;
pub use self::timeline::Timeline;
use crate::modes::Keys;
use crate::{
    Button, Event, Game, Handling, Input, Millis, ReadError, Record, Setup, Side, Sink, limits,
};

/// Help that a player had. Any of it unranks the game.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum Assist {
    /// A move was taken back.
    Undo,
    /// A bot showed a move.
    Hint,
    /// The player chose the seed.
    Seed,
    /// The game began from a given position.
    Start,
    /// The mode's rules were changed.
    Rules,
    /// The game was played in another program.
    Imported,
}

/// A [`Setup`] and the timed inputs that were played on it.
///
/// ```
/// use tilefall_rules::Replay;
///
/// let replay = Replay::from_json(
///     r####"{"version": 1, "game": "blocks", "mode": "practice", "seed": "42",
///         "start": {"board": ["###....###"], "queue": "IT"},
///         "inputs": [[0, "hard"]], "result": {"lines": 1}}"####,
/// )?;
/// assert!(replay.verify()?.to_json().contains(r#""board":[]"#));
/// # Ok::<(), tilefall_rules::ReadError>(())
/// ```
#[derive(Clone, Debug, PartialEq)]
pub struct Replay {
    setup: Setup,
    inputs: Vec<(Millis, Input)>,
    end: Millis,
    id: Option<String>,
    started_at: Option<String>,
    player: Option<String>,
    assists: BTreeSet<Assist>,
    opponent: Option<Box<Self>>,
    battle: Option<Box<InBattle>>,
    /// Values that the file says `verify` will print.
    claims: Keys,
}

impl Replay {
    /// A game with no inputs yet.
    pub fn new(setup: Setup) -> Self {
        let mut assists = BTreeSet::new();
        if setup.start_position().is_some() {
            assists.insert(Assist::Start);
        }
        if !setup.rules().is_standard() {
            assists.insert(Assist::Rules);
        }
        Self {
            setup,
            inputs: Vec::new(),
            end: Millis::ZERO,
            id: None,
            started_at: None,
            player: None,
            assists,
            opponent: None,
            battle: None,
            claims: Keys::new(),
        }
    }

    /// This replay with an id, and the time of its start as RFC 3339 has it.
    #[must_use]
    pub fn labelled(self, id: Option<String>, started_at: Option<String>) -> Self {
        Self {
            id,
            started_at,
            ..self
        }
    }

    /// This replay with its player's name: at most 24 characters, and no control characters.
    pub fn played_by(self, name: &str) -> Result<Self, ReadError> {
        if name.chars().count() > limits::NAME_CHARS || name.chars().any(char::is_control) {
            let cause = "a name has a limit of 24 characters, and no control characters";
            return Err(ReadError::new(cause).under("player"));
        }
        Ok(Self {
            player: Some(name.into()),
            ..self
        })
    }

    /// The rules, seed, handling and start position.
    pub fn setup(&self) -> &Setup {
        &self.setup
    }

    /// The inputs, never going back in time.
    pub fn inputs(&self) -> &[(Millis, Input)] {
        &self.inputs
    }

    /// The time that the recording runs to.
    pub fn end(&self) -> Millis {
        self.end
    }

    /// The id, which is any text if the file came from elsewhere.
    pub fn id(&self) -> Option<&str> {
        self.id.as_deref()
    }

    /// When the game began, as the file has it.
    pub fn started_at(&self) -> Option<&str> {
        self.started_at.as_deref()
    }

    /// Who played.
    pub fn player(&self) -> Option<&str> {
        self.player.as_deref()
    }

    /// The help that the player had.
    pub fn assists(&self) -> impl Iterator<Item = Assist> {
        self.assists.iter().copied()
    }

    /// Whether the game was played in another program.
    pub fn is_imported(&self) -> bool {
        self.assists.contains(&Assist::Imported)
    }

    /// Notes some help. It never leaves the list.
    pub fn add_assist(&mut self, assist: Assist) {
        self.assists.insert(assist);
    }

    /// Whether the game counts for records.
    pub fn is_ranked(&self) -> bool {
        self.assists.is_empty() && !self.is_match() && self.setup.rules().record() != Record::None
    }

    /// Whether a limit leaves no room for an input at this time.
    pub fn is_full(&self, at: Millis) -> bool {
        self.inputs.len() >= limits::INPUTS || at > limits::GAME_TIME
    }

    /// Appends an input. One from before the end counts as made at the end.
    pub fn push(&mut self, at: Millis, input: Input) {
        self.run_on(at);
        self.inputs.push((self.end, input));
    }

    /// Lets the recording run on to a time.
    pub fn run_on(&mut self, to: Millis) {
        self.end = self.end.max(to.min(limits::GAME_TIME));
        self.claims.clear();
    }

    /// Writes a result into the file, for [`verify`](Self::verify) to check.
    pub fn claim(&mut self, report: &Report) {
        self.claims = report.claims();
    }

    /// The keys that are down at the end.
    pub fn held_buttons(&self) -> Vec<Button> {
        let buttons = [
            Button::Shift(Side::Left),
            Button::Shift(Side::Right),
            Button::Soft,
        ];
        buttons
            .into_iter()
            .filter(|&button| self.is_held(button))
            .collect()
    }

    fn is_held(&self, button: Button) -> bool {
        for &(_, input) in self.inputs.iter().rev() {
            match input {
                Input::Press(pressed) if pressed == button => return true,
                Input::Charged(side, _) if Button::Shift(side) == button => return true,
                Input::Release(released) if released == button => return false,
                _ => {}
            }
        }
        false
    }

    /// The handling at the end, after any changes in mid-game.
    pub fn handling_at_end(&self) -> Handling {
        let mut handling = self.setup.handling();
        for &(_, input) in &self.inputs {
            if let Input::Tune(knob, value) = input {
                handling = handling.with(knob, value);
            }
        }
        handling
    }

    /// Plays the whole recording and returns the game as it then is.
    pub fn run(&self, events: &mut Sink<'_>) -> Result<Box<dyn Game>, ReadError> {
        let mut playback = Playback::new(self);
        playback.run_to(self, self.end, events)?;
        Ok(playback.into_game())
    }

    /// Plays the whole recording and checks each value that it claims.
    pub fn verify(&self) -> Result<Report, ReadError> {
        let report = match (self.battle(), self.opponent()) {
            (Some(battle), _) => self.report_in(battle)?,
            (None, Some(other)) => self.report_against(other)?,
            (None, None) => {
                let game = self.run(&mut |_, _| {})?;
                Report::new(self.setup.rules(), &game.visible())
            }
        };
        report.check(&self.claims)?;
        Ok(report)
    }

    /// Cuts the recording back to the moment when `moves` moves were made and the next could begin.
    /// If it never got so far, it stays whole. Of a match, only this player's game is left.
    pub fn rewind(&mut self, moves: u32) -> Result<(), ReadError> {
        if self.is_match() {
            self.opponent = None;
            self.battle = None;
            self.claims.clear();
        }
        if let Some(moment) = self.beginning_of(moves)? {
            self.inputs.truncate(moment.inputs);
            self.end = moment.time;
            self.claims.clear();
        }
        Ok(())
    }

    /// The moment when so many moves were made and the next could begin, if it ever came.
    fn beginning_of(&self, moves: u32) -> Result<Option<Moment>, ReadError> {
        if moves == 0 {
            return Ok(Some(Moment::default()));
        }
        let mut playback = Playback::new(self);
        loop {
            let mut ready_at = None;
            let has_more = playback.step(self, self.end, &mut |at, event| {
                if event == Event::Ready(moves) {
                    ready_at = Some(at);
                }
            })?;
            if let Some(time) = ready_at {
                let inputs = playback.inputs_played();
                return Ok(Some(Moment { time, inputs }));
            }
            if !has_more {
                return Ok(None);
            }
        }
    }
}
