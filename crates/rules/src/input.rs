//! What a player can do, and how a replay spells it.

use std::fmt;
use std::str::FromStr;

use serde::{Deserialize, Deserializer, Serialize, Serializer, de};

use crate::{Knob, Pos, ReadError};

/// Left or right.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Side {
    /// Towards column 0.
    Left,
    /// Away from column 0.
    Right,
}

impl Side {
    /// One step this way.
    pub fn step(self) -> Pos {
        match self {
            Self::Left => Pos::LEFT,
            Self::Right => Pos::RIGHT,
        }
    }

    /// The opposite side.
    #[must_use]
    pub fn other(self) -> Self {
        match self {
            Self::Left => Self::Right,
            Self::Right => Self::Left,
        }
    }
}

/// A turn of the falling piece. As a number it is quarter turns clockwise.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Turn {
    /// A quarter turn clockwise.
    Clockwise = 1,
    /// A half turn.
    Half = 2,
    /// A quarter turn anticlockwise.
    Anticlockwise = 3,
}

/// A key that acts for as long as it is held.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Button {
    /// Auto-shift.
    Shift(Side),
    /// Soft drop.
    Soft,
}

/// A cell of a Lines board, written as in `e5`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Square {
    x: u8,
    y: u8,
}

impl Square {
    /// The square at a place, if a letter and two digits can name it.
    pub fn new(pos: Pos) -> Option<Self> {
        let has_name = (0..26).contains(&pos.x) && (0..99).contains(&pos.y);
        has_name.then_some(Self {
            x: pos.x as u8,
            y: pos.y as u8,
        })
    }

    /// Its place.
    pub fn pos(self) -> Pos {
        Pos::new(self.x.into(), self.y.into())
    }

    fn parse(text: &str) -> Option<Self> {
        let (letter, number) = text.trim().split_at_checked(1)?;
        let x = i32::from(letter.as_bytes()[0]) - i32::from(b'a');
        let row: u8 = number.parse().ok()?;
        Self::new(Pos::new(x, i32::from(row) - 1))
    }
}

impl fmt::Display for Square {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}{}", char::from(b'a' + self.x), self.y + 1)
    }
}

/// Rows of garbage that rose in another program's game.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Rise {
    /// How many. `rise:0` says that none rose.
    pub rows: u8,
    /// The column of their hole, from 0.
    pub hole: u8,
}

impl Rise {
    fn parse(text: &str) -> Option<Self> {
        if text == "0" {
            return Some(Self::default());
        }
        let (rows, hole) = text.split_once('@')?;
        Some(Self {
            rows: rows.parse().ok()?,
            hole: hole.parse().ok()?,
        })
    }
}

/// One thing that a player does.
///
/// ```
/// use tilefall_rules::{Input, Side};
///
/// assert_eq!("wall-left".parse(), Ok(Input::Wall(Side::Left)));
/// assert_eq!("E5-A1".parse::<Input>().map(|input| input.to_string()).as_deref(), Ok("e5-a1"));
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Input {
    /// `+left`, `+right`, `+soft`: a key goes down.
    Press(Button),
    /// `-left`, `-right`, `-soft`: a key comes up.
    Release(Button),
    /// `+left:120`: a key that had been down for so many milliseconds when the game began.
    Charged(Side, u16),
    /// `left`, `right`: one column.
    Step(Side),
    /// `wall-left`, `wall-right`: as far as it goes.
    Wall(Side),
    /// `down`: one row.
    Down,
    /// `floor`: as far down as it goes, without locking.
    Floor,
    /// `cw`, `ccw`, `flip`.
    Turn(Turn),
    /// `hold`.
    Hold,
    /// `hard`: to the floor, and lock.
    HardDrop,
    /// `das:120`, `arr:0`, `dcd:20`, `sdf:40`: a change of handling.
    Tune(Knob, u16),
    /// `attack:4`: garbage or nuisance is on its way here.
    Attack(u16),
    /// `commit`: the chain behind the nuisance so far has ended, so it may fall.
    Commit,
    /// `rise:2@4`: in an imported game, this garbage rises after the next lock, and no other does.
    Rise(Rise),
    /// `resign`: gives the game up, as lost.
    Resign,
    /// `e5-a1`: moves a ball.
    Move(Square, Square),
}

/// The inputs that are written as one fixed word. The commonest come first, to be found soonest.
const WORDS: [(&str, Input); 19] = [
    ("hard", Input::HardDrop),
    ("left", Input::Step(Side::Left)),
    ("right", Input::Step(Side::Right)),
    ("cw", Input::Turn(Turn::Clockwise)),
    ("ccw", Input::Turn(Turn::Anticlockwise)),
    ("+left", Input::Press(Button::Shift(Side::Left))),
    ("-left", Input::Release(Button::Shift(Side::Left))),
    ("+right", Input::Press(Button::Shift(Side::Right))),
    ("-right", Input::Release(Button::Shift(Side::Right))),
    ("+soft", Input::Press(Button::Soft)),
    ("-soft", Input::Release(Button::Soft)),
    ("down", Input::Down),
    ("hold", Input::Hold),
    ("flip", Input::Turn(Turn::Half)),
    ("wall-left", Input::Wall(Side::Left)),
    ("wall-right", Input::Wall(Side::Right)),
    ("floor", Input::Floor),
    ("commit", Input::Commit),
    ("resign", Input::Resign),
];

impl Input {
    /// Whether it comes from another player, and not from this one's keys.
    pub fn is_attack(self) -> bool {
        matches!(self, Self::Attack(_) | Self::Commit)
    }

    fn parse(text: &str) -> Option<Self> {
        if let Some((_, input)) = WORDS.iter().find(|(word, _)| *word == text) {
            return Some(*input);
        }
        let Some((name, number)) = text.split_once(':') else {
            let (from, to) = text.split_once('-')?;
            return Some(Self::Move(Square::parse(from)?, Square::parse(to)?));
        };
        if name == "rise" {
            return Rise::parse(number).map(Self::Rise);
        }
        let number = number.parse().ok()?;
        Some(match name {
            "+left" => Self::Charged(Side::Left, number),
            "+right" => Self::Charged(Side::Right, number),
            "attack" => Self::Attack(number),
            _ => {
                let knob = Knob::ALL.iter().find(|knob| knob.name() == name)?;
                Self::Tune(*knob, number)
            }
        })
    }
}

impl FromStr for Input {
    type Err = ReadError;

    fn from_str(text: &str) -> Result<Self, ReadError> {
        // Nearly all inputs are written exactly, and those need no lower-case copy.
        let parsed = Self::parse(text).or_else(|| Self::parse(&text.trim().to_ascii_lowercase()));
        parsed.ok_or_else(|| {
            let words = WORDS.iter().map(|(word, _)| *word);
            let valid = words.chain(["or in Lines a move such as e5-a1"]);
            ReadError::unknown("input", text, valid)
        })
    }
}

impl fmt::Display for Input {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match *self {
            Self::Charged(side, ms) => write!(f, "{}:{ms}", Self::Press(Button::Shift(side))),
            Self::Tune(knob, value) => write!(f, "{}:{value}", knob.name()),
            Self::Attack(amount) => write!(f, "attack:{amount}"),
            Self::Rise(rise) if rise == Rise::default() => f.write_str("rise:0"),
            Self::Rise(Rise { rows, hole }) => write!(f, "rise:{rows}@{hole}"),
            Self::Move(from, to) => write!(f, "{from}-{to}"),
            _ => {
                let (word, _) = WORDS
                    .iter()
                    .find(|(_, input)| input == self)
                    .ok_or(fmt::Error)?;
                f.write_str(word)
            }
        }
    }
}

impl Serialize for Input {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_str(self)
    }
}

impl<'de> Deserialize<'de> for Input {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        struct Word;

        impl de::Visitor<'_> for Word {
            type Value = Input;

            fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
                f.write_str("an input in quotes, such as \"left\"")
            }

            fn visit_str<E: de::Error>(self, text: &str) -> Result<Input, E> {
                text.parse().map_err(E::custom)
            }
        }

        deserializer.deserialize_str(Word)
    }
}
