//! The plays of many seats in one message. They are nearly all that a battle sends, so they are
//! packed into a text: `"3 0 hard,17 42 +left,5 48"`.

use std::fmt::Write;

use serde::{Deserialize, Serialize};
use tilefall_rules::{Input, Millis};

/// A seat's game has run to a time, and has taken an input there.
#[derive(Clone, Copy, Debug, PartialEq)]
#[expect(missing_docs)]
pub struct Move {
    pub seat: usize,
    pub at: Millis,
    pub input: Option<Input>,
}

/// Some plays, each seat's in their order.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(try_from = "Packed", into = "Packed")]
pub struct Moves(pub Vec<Move>);

#[derive(Serialize, Deserialize)]
struct Packed {
    /// The times in `moves` count from this.
    at: Millis,
    moves: String,
}

impl From<Moves> for Packed {
    fn from(Moves(moves): Moves) -> Self {
        let earliest = moves.iter().map(|made| made.at).min();
        let earliest = earliest.unwrap_or(Millis::ZERO);
        let mut text = String::new();
        for Move { seat, at, input } in moves {
            let comma = if text.is_empty() { "" } else { "," };
            let offset = (at - earliest).0;
            let written = match input {
                Some(input) => write!(text, "{comma}{seat} {offset} {input}"),
                None => write!(text, "{comma}{seat} {offset}"),
            };
            written.expect("a string has room");
        }
        Self {
            at: earliest,
            moves: text,
        }
    }
}

fn unpack(text: &str, earliest: Millis) -> Option<Move> {
    let mut words = text.split(' ');
    Some(Move {
        seat: words.next()?.parse().ok()?,
        at: earliest + Millis(words.next()?.parse().ok()?),
        input: words.next().map(str::parse).transpose().ok()?,
    })
}

impl TryFrom<Packed> for Moves {
    type Error = String;

    fn try_from(packed: Packed) -> Result<Self, String> {
        let mut moves = Vec::new();
        for text in packed.moves.split_terminator(',') {
            let made = unpack(text, packed.at);
            moves.push(made.ok_or_else(|| format!("`{text:.40}` is no move"))?);
        }
        Ok(Self(moves))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn moves_are_written_as_the_docs_have_them_and_read_back() {
        let text = r#"{"at":5000,"moves":"3 0 hard,17 42 +left,5 48"}"#;
        let moves: Moves = serde_json::from_str(text).unwrap();
        let tick = Move {
            seat: 5,
            at: Millis(5048),
            input: None,
        };
        assert_eq!(moves.0[0].input, Some(Input::HardDrop));
        assert_eq!(moves.0[2], tick);
        assert_eq!(serde_json::to_string(&moves).unwrap(), text);
    }
}
