//! The JSON form of a replay.

use std::collections::BTreeSet;
use std::fmt::{self, Write};

use serde::de::{self, DeserializeOwned, SeqAccess, Visitor};
use serde::{Deserialize, Deserializer, Serialize, Serializer};
use serde_json::value::RawValue;

use super::{Assist, Replay};
use crate::modes::Keys;
use crate::read::without_bom;
use crate::{GameKind, Handling, Input, Millis, ReadError, Rules, Setup, Start, limits};

const VERSION: u64 = 1;

/// Bytes in `rules`, `start` or `result`. Read into values, they take many times their size.
const PART_BYTES: usize = 4 << 20;

/// Those parts are text at first, and are read once they are known to be small.
#[derive(Deserialize)]
#[serde(
    deny_unknown_fields,
    expecting = "a replay: a JSON object with `version` and `game`"
)]
struct File<'a, K = &'a RawValue, S = &'a RawValue> {
    version: u64,
    game: GameKind,
    #[serde(borrow)]
    mode: Option<&'a RawValue>,
    seed: Option<&'a RawValue>,
    rules: Option<K>,
    handling: Option<Handling>,
    start: Option<S>,
    #[serde(default, deserialize_with = "read_inputs")]
    inputs: Vec<(Millis, Input)>,
    end_ms: Option<Time>,
    id: Option<&'a RawValue>,
    started_at: Option<&'a RawValue>,
    player: Option<String>,
    assists: Option<BTreeSet<Assist>>,
    result: Option<K>,
    opponent: Option<&'a RawValue>,
}

impl Replay {
    /// Reads a replay file. This checks its form; [`verify`](Self::verify) checks its moves.
    pub fn from_json(text: &str) -> Result<Self, ReadError> {
        Self::read(text, true)
    }

    fn read(text: &str, may_be_match: bool) -> Result<Self, ReadError> {
        if text.len() > limits::REPLAY_BYTES {
            return Err(ReadError::new(
                "the file is larger than the limit of 64 MiB",
            ));
        }
        let text = without_bom(text);
        let file: File<'_> =
            serde_json::from_str(text).map_err(|error| explain::<File<'_>>(text, error))?;
        check_version(file.version)?;
        for (key, part) in [
            ("rules", file.rules),
            ("start", file.start),
            ("result", file.result),
        ] {
            if part.is_some_and(|part| part.get().len() > PART_BYTES) {
                return Err(ReadError::new("this is larger than the limit of 4 MiB").under(key));
            }
        }

        let mode = text_of("mode", file.mode)?;
        let rules = Rules::standard(
            file.game,
            mode.as_deref().unwrap_or(file.game.default_mode()),
        );
        let rules = rules.map_err(|error| error.under("mode"))?;
        let rules = rules.with_keys(&part(file.rules, text)?);
        let seed =
            text_of("seed", file.seed)?.ok_or_else(|| ReadError::new("missing key `seed`"))?;
        let setup = Setup::new(rules.map_err(|error| error.under("rules"))?, seed)
            .with_handling(file.handling.unwrap_or_default())
            .with_start(part(file.start, text)?);

        let last_input = file.inputs.last().map_or(Millis::ZERO, |&(at, _)| at);
        let end = file.end_ms.map_or(last_input, |Time(end)| end);
        if end < last_input {
            let error = ReadError::new(format!("{end} is before the last input, at {last_input}"));
            return Err(error.under("end_ms"));
        }
        let mut replay = Self {
            inputs: file.inputs,
            end,
            id: text_of("id", file.id)?,
            started_at: text_of("started_at", file.started_at)?,
            claims: part(file.result, text)?,
            ..Self::new(setup.map_err(|error| error.under("start"))?)
        };
        if let Some(other) = file.opponent {
            let other = if may_be_match {
                Self::read(other.get(), false)
            } else {
                Err(ReadError::new("a match has two players"))
            };
            replay.opponent = Some(other.map_err(|error| error.under("opponent"))?.into());
        }
        replay.assists.extend(file.assists.into_iter().flatten());
        match file.player {
            Some(name) => replay.played_by(&name),
            None => Ok(replay),
        }
    }

    /// The file, with the full rules and one field to a line.
    pub fn to_json(&self) -> String {
        let (setup, mut text) = (&self.setup, format!("{{\"version\": {VERSION}"));
        field(&mut text, "game", Some(setup.rules().game()));
        field(&mut text, "mode", Some(setup.rules().mode()));
        field(&mut text, "seed", Some(setup.seed()));
        field(&mut text, "id", self.id());
        field(&mut text, "started_at", self.started_at());
        field(&mut text, "player", self.player());
        field(
            &mut text,
            "assists",
            Some(&self.assists).filter(|assists| !assists.is_empty()),
        );
        field(
            &mut text,
            "result",
            Some(&self.claims).filter(|claims| !claims.is_empty()),
        );
        field(
            &mut text,
            "handling",
            Some(setup.handling()).filter(|h| *h != Handling::default()),
        );
        field(&mut text, "start", setup.start_position());
        field(&mut text, "rules", Some(setup.rules().set()));
        field(&mut text, "end_ms", Some(self.end));
        field(&mut text, "inputs", Some(&self.inputs));
        field(&mut text, "opponent", self.opponent());
        text + "}\n"
    }
}

fn field(text: &mut String, key: &str, value: Option<impl Serialize>) {
    if let Some(value) = value {
        let value = serde_json::to_string(&value).expect("a replay is plain values");
        write!(text, ",\n \"{key}\": {value}").expect("a string has room");
    }
}

fn part<T: DeserializeOwned + Default>(
    part: Option<&RawValue>,
    file: &str,
) -> Result<T, ReadError> {
    let read = part.map_or_else(|| Ok(T::default()), |part| serde_json::from_str(part.get()));
    read.map_err(|error| explain::<File<'_, Keys, Start>>(file, error))
}

/// Reads the text again as an `F`, more slowly, to say where it went wrong.
fn explain<'a, F: Deserialize<'a>>(text: &'a str, first: serde_json::Error) -> ReadError {
    #[derive(Deserialize)]
    struct Versioned {
        version: u64,
    }

    if text.trim().is_empty() {
        return ReadError::new("the file is empty");
    }
    if let Ok(Err(newer)) = serde_json::from_str(text).map(|v: Versioned| check_version(v.version))
    {
        return newer;
    }
    let mut json = serde_json::Deserializer::from_str(text);
    match serde_path_to_error::deserialize::<_, F>(&mut json) {
        Err(error) => ReadError::from_serde(&error),
        Ok(_) => ReadError::new(format!("not valid JSON: {first}")),
    }
}

fn check_version(version: u64) -> Result<(), ReadError> {
    match version {
        0 => Err(ReadError::new("there is no version 0; the first is 1").under("version")),
        VERSION => Ok(()),
        _ => Err(ReadError::newer_version(version, VERSION)),
    }
}

/// A string, or a number as it was written.
fn text_of(key: &str, value: Option<&RawValue>) -> Result<Option<String>, ReadError> {
    let Some(json) = value.map(RawValue::get) else {
        return Ok(None);
    };
    if json.starts_with(|c: char| c.is_ascii_digit() || c == '-') {
        return Ok(Some(json.into()));
    }
    serde_json::from_str(json).map_err(|_| ReadError::new("expected text or a number").under(key))
}

/// A time within the limit of a game.
struct Time(Millis);

impl<'de> Deserialize<'de> for Time {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        struct Whole;

        impl Visitor<'_> for Whole {
            type Value = Time;

            fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
                f.write_str("a whole number of milliseconds from 0")
            }

            fn visit_u64<E: de::Error>(self, ms: u64) -> Result<Time, E> {
                let too_late = || E::custom(format!("{ms} ms is past the limit of 7 days"));
                (ms <= limits::GAME_TIME.0)
                    .then_some(Time(Millis(ms)))
                    .ok_or_else(too_late)
            }

            fn visit_f64<E: de::Error>(self, ms: f64) -> Result<Time, E> {
                if ms >= 0.0 && ms.fract() == 0.0 {
                    return self.visit_u64(ms as u64);
                }
                Err(E::invalid_value(de::Unexpected::Float(ms), &self))
            }
        }

        deserializer.deserialize_u64(Whole)
    }
}

fn read_inputs<'de, D: Deserializer<'de>>(json: D) -> Result<Vec<(Millis, Input)>, D::Error> {
    #[derive(Deserialize)]
    #[serde(expecting = "a time and an input, as in [100, \"left\"]")]
    struct Timed(Time, Input);

    struct List;

    impl<'de> Visitor<'de> for List {
        type Value = Vec<(Millis, Input)>;

        fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
            f.write_str("a list of inputs")
        }

        fn visit_seq<A: SeqAccess<'de>>(self, mut list: A) -> Result<Self::Value, A::Error> {
            let (mut inputs, mut latest) = (Vec::new(), Millis::ZERO);
            while let Some(Timed(Time(at), input)) = list.next_element()? {
                if at < latest {
                    let cause = format!("`{input}` at {at} goes back in time from {latest}");
                    return Err(de::Error::custom(cause));
                }
                if inputs.len() == limits::INPUTS {
                    return Err(de::Error::custom("more than the limit of 2,000,000 inputs"));
                }
                inputs.push((at, input));
                latest = at;
            }
            Ok(inputs)
        }
    }

    json.deserialize_seq(List)
}

impl Serialize for Replay {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        RawValue::from_string(self.to_json())
            .map_err(serde::ser::Error::custom)?
            .serialize(serializer)
    }
}

impl<'de> Deserialize<'de> for Replay {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let json = Box::<RawValue>::deserialize(deserializer)?;
        Self::from_json(json.get()).map_err(de::Error::custom)
    }
}
