//! The bit stream of a Jstris replay.

use tilefall_rules::{Input, Millis, Rise, Side, Turn, limits};

use crate::ImportError;

/// Times are written modulo this, and one more than it ends the stream.
const TIME_WRAP: u64 = 4094;
const END_OF_STREAM: u32 = 4095;
/// The kind of extension that stands for a long wait.
const IDLE: u32 = 0;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Action {
    /// A shift, a turn or the hold.
    Steer(Input),
    Lock,
    ToggleSoftDrop,
    /// One step of gravity or of the soft drop.
    Fall,
    Garbage(Rise),
}

pub(super) struct TimedAction {
    pub(super) time: Millis,
    pub(super) action: Action,
}

/// Reads numbers, high bit first.
struct Bits<'a> {
    bytes: &'a [u8],
    position: usize,
}

impl Bits<'_> {
    fn take(&mut self, count: usize) -> Option<u32> {
        let mut number = 0;
        for position in self.position..self.position + count {
            let byte = self.bytes.get(position / 8)?;
            number = number << 1 | u32::from(byte >> (7 - position % 8) & 1);
        }
        self.position += count;
        Some(number)
    }

    fn payload(&mut self, count: usize) -> Result<u32, ImportError> {
        self.take(count)
            .ok_or_else(|| super::damaged("it ends in the middle of an action"))
    }
}

fn unsupported(what: &str) -> ImportError {
    ImportError::Unsupported(format!("a Jstris game with {what}"))
}

pub(super) fn read(bytes: &[u8]) -> Result<Vec<TimedAction>, ImportError> {
    let mut bits = Bits { bytes, position: 0 };
    let mut actions = Vec::new();
    let mut epoch = 0;
    let mut last_stamp = 0;
    while let Some(stamp) = bits.take(12).filter(|&stamp| stamp != END_OF_STREAM)
        && let Some(code) = bits.take(4)
    {
        if stamp < last_stamp {
            // The stream is padded with zeros to a whole word.
            let is_padding = stamp == 0 && code == 0 && bits.position == 8 * bytes.len();
            if is_padding {
                break;
            }
            epoch += TIME_WRAP;
        }
        last_stamp = stamp;
        let action = match code {
            0..=6 | 10 => Action::Steer(steering(code)),
            7 => Action::Lock,
            8 => Action::ToggleSoftDrop,
            9 => Action::Fall,
            11 => Action::Garbage(Rise {
                rows: bits.payload(5)? as u8,
                hole: bits.payload(4)? as u8,
            }),
            12 => return Err(unsupported("solid rows")),
            // The size of the warning bar changes nothing.
            13 => {
                bits.payload(5)?;
                continue;
            }
            14 => Action::Steer(steering(bits.payload(1)?)),
            _ if bits.payload(4)? == IDLE => {
                epoch += u64::from(bits.payload(16)?);
                continue;
            }
            _ => return Err(unsupported("other pieces, wide garbage or a changed board")),
        };
        if actions.len() == limits::INPUTS {
            return Err(ImportError::TooLong);
        }
        let time = Millis(epoch + u64::from(stamp));
        actions.push(TimedAction { time, action });
    }
    Ok(actions)
}

fn steering(code: u32) -> Input {
    match code {
        0 => Input::Step(Side::Left),
        1 => Input::Step(Side::Right),
        2 => Input::Wall(Side::Left),
        3 => Input::Wall(Side::Right),
        4 => Input::Turn(Turn::Anticlockwise),
        5 => Input::Turn(Turn::Clockwise),
        6 => Input::Turn(Turn::Half),
        _ => Input::Hold,
    }
}
