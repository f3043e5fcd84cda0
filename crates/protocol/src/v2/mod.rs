//! The messages of `/api/v2/ws`: JSON objects with a `type`, and named fields.
//!
//! A connection has no memory. After a drop or a reload a client signs in again, asks for its room
//! or its game, and is sent a [`Snapshot`] from which it can go on.

mod moves;
mod room;
mod to_client;
mod to_server;

use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};
use tilefall_rules::{Input, Millis};

pub use self::moves::{Move, Moves};
pub use self::room::{
    Challenge, ChatLine, Format, Member, MemberId, Room, RoomSettings, Spectator, modes_of,
};
pub use self::to_client::{
    BattleState, Board, Device, Fault, OwnReplay, OwnReplays, ReplayKind, Snapshot, ToClient,
};
pub use self::to_server::ToServer;

/// A number of the client's choice, which the answer to its request repeats.
pub type RequestId = u64;

/// A message, and the request that it makes or answers.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Envelope<M> {
    /// Whatever the server says unasked has none.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub id: Option<RequestId>,
    /// The message.
    #[serde(flatten)]
    pub message: M,
}

/// A text that is no message.
#[derive(Debug)]
pub struct Unreadable {
    /// The request that it was meant as, if that much can be read.
    pub id: Option<RequestId>,
    /// What is wrong.
    pub cause: serde_json::Error,
}

/// The text of a message.
pub fn encode(id: Option<RequestId>, message: &impl Serialize) -> String {
    serde_json::to_string(&Envelope { id, message }).expect("messages are plain values")
}

/// The message in a text. One of a type that this version lacks reads as `Unknown`.
pub fn decode<M: DeserializeOwned>(text: &str) -> Result<Envelope<M>, Unreadable> {
    #[derive(Deserialize)]
    struct Head {
        id: Option<RequestId>,
    }

    // Two passes give an error its id, and cost less than the copy that `flatten` would make.
    let head: Head = serde_json::from_str(text).map_err(|cause| Unreadable { id: None, cause })?;
    let id = head.id;
    let message = serde_json::from_str(text).map_err(|cause| Unreadable { id, cause })?;
    Ok(Envelope { id, message })
}

/// As [`decode`], and quicker for an input or a tick, which nearly all of a client's messages are.
pub fn decode_from_client(text: &str) -> Result<Envelope<ToServer>, Unreadable> {
    #[derive(Deserialize)]
    struct Play<'a> {
        r#type: &'a str,
        at: Millis,
        input: Option<Input>,
        n: Option<usize>,
    }

    let message = match serde_json::from_str(text) {
        Ok(Play {
            r#type: "input",
            at,
            input: Some(input),
            n,
        }) => ToServer::Input { at, input, n },
        Ok(Play {
            r#type: "tick", at, ..
        }) => ToServer::Tick { at },
        _ => return decode(text),
    };
    Ok(Envelope { id: None, message })
}

#[cfg(test)]
mod tests {
    use tilefall_rules::{GameKind, Replay, Rules, Setup};

    use super::*;

    #[test]
    fn an_unknown_field_is_ignored() {
        let read = decode(r#"{"type": "tick", "at": 5, "id": 7, "mood": [1]}"#).unwrap();
        let message = ToServer::Tick { at: Millis(5) };
        let id = Some(7);
        assert_eq!(read, Envelope { id, message });
    }

    #[test]
    fn an_unknown_message_is_no_error() {
        let read = decode::<ToClient>(r#"{"type": "confetti", "colour": 3}"#).unwrap();
        assert_eq!(read.message, ToClient::Unknown);
    }

    #[test]
    fn a_malformed_request_keeps_its_id() {
        let error = decode::<ToServer>(r#"{"id": 3, "type": "join"}"#).unwrap_err();
        assert_eq!(error.id, Some(3));
        assert!(error.cause.to_string().contains("`code`"));
    }

    #[test]
    fn a_board_of_each_game_reads_back_as_it_was_written() {
        for &game in GameKind::ALL {
            let rules = Rules::standard(game, game.default_mode()).unwrap();
            let setup = Setup::new(rules.clone(), "seed");
            let visible = setup.start().visible().into();
            let replay = Replay::new(setup).into();
            let message = ToClient::Game(Snapshot {
                game_id: "id".into(),
                seat: Some(0),
                boards: vec![
                    Board::View {
                        rules,
                        visible,
                        player: None,
                    },
                    Board::Copy { replay },
                ],
                owed: Vec::new(),
                clock: Millis::ZERO,
                battle: None,
            });
            let text = encode(None, &message);
            let read = decode::<ToClient>(&text).unwrap();
            assert_eq!(encode(None, &read.message), text);
        }
    }
}
