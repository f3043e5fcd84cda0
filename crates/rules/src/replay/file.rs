//! The JSON form of a replay.

use std::collections::BTreeSet;
use std::fmt::{self, Write};

use serde::de::{self, DeserializeOwned, SeqAccess, Visitor};
use serde::{Deserialize, Deserializer, Serialize, Serializer};
use serde_json::value::RawValue;

use super::rivals::WrittenBattle;
use super::{Assist, Replay};
use crate::modes::Keys;
use crate::read::without_bom;
use crate::{GameKind, Handling, Input, Millis, ReadError, Rules, Setup, Start, limits};

/// The latest version. A file takes the first that can say all that is in it.
const VERSION: u64 = 2;

/// Bytes in `rules`, `start` or `result`. Read into values, they take many times their size.
const PART_BYTES: usize = 4 << 20;

/// A replay as it is written. `rules`, `result` (both `K`) and `start` (`S`) stay raw text at
/// first, and are read once they are known to be within [`PART_BYTES`].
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
    battle: Option<WrittenBattle<&'a RawValue>>,
}

impl File<'_> {
    fn check_part_sizes(&self) -> Result<(), ReadError> {
        for (key, part) in [
            ("rules", self.rules),
            ("start", self.start),
            ("result", self.result),
        ] {
            if part.is_some_and(|part| part.get().len() > PART_BYTES) {
                return Err(ReadError::new("this is larger than the limit of 4 MiB").under(key));
            }
        }
        Ok(())
    }

    /// The setup, without its start position. `text` is the whole file, in which an error is located.
    fn setup(&self, text: &str) -> Result<Setup, ReadError> {
        let mode = text_of("mode", self.mode)?;
        let mode = mode.as_deref().unwrap_or(self.game.default_mode());
        let standard = Rules::standard(self.game, mode).map_err(|error| error.under("mode"))?;
        let changes = read_part(self.rules, text)?;
        let Some(seed) = text_of("seed", self.seed)? else {
            return Err(ReadError::new("missing key `seed`"));
        };
        let base = if self.version == 1 {
            standard.in_version_1()
        } else {
            standard
        };
        let rules = base
            .with_keys(&changes)
            .map_err(|error| error.under("rules"))?;
        Ok(Setup::new(rules, seed).with_handling(self.handling.unwrap_or_default()))
    }

    fn end(&self) -> Result<Millis, ReadError> {
        let last_input = self.inputs.last().map_or(Millis::ZERO, |&(at, _)| at);
        let Some(Time(end)) = self.end_ms else {
            return Ok(last_input);
        };
        if end < last_input {
            let cause = format!("{end} is before the last input, at {last_input}");
            return Err(ReadError::new(cause).under("end_ms"));
        }
        Ok(end)
    }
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
        file.check_part_sizes()?;

        let setup = file.setup(text)?;
        let start = read_part(file.start, text)?;
        let mut replay = Self {
            end: file.end()?,
            inputs: file.inputs,
            id: text_of("id", file.id)?,
            started_at: text_of("started_at", file.started_at)?,
            claims: read_part(file.result, text)?,
            ..Self::new(
                setup
                    .with_start(start)
                    .map_err(|error| error.under("start"))?,
            )
        };
        if let Some(other) = file.opponent {
            let other = if may_be_match {
                Self::read(other.get(), false)
            } else {
                Err(ReadError::new("a match has two players"))
            };
            replay.opponent = Some(other.map_err(|error| error.under("opponent"))?.into());
        }
        if let Some(battle) = file.battle {
            let joined = if may_be_match && !replay.is_match() {
                battle.around(replay, |other| Self::read(other.get(), false))
            } else {
                Err(ReadError::new("a game is in one match or one battle"))
            };
            replay = joined.map_err(|error| error.under("battle"))?;
        }
        if let Some(assists) = file.assists {
            replay.assists.extend(assists);
        }
        match file.player {
            Some(name) => replay.played_by(&name),
            None => Ok(replay),
        }
    }

    /// The file, with the full rules and one field to a line.
    pub fn to_json(&self) -> String {
        let setup = &self.setup;
        let mut file = Writer::new(self.version());
        file.field("game", setup.rules().game());
        file.field("mode", setup.rules().mode());
        file.field("seed", setup.seed());
        file.optional_field("id", self.id());
        file.optional_field("started_at", self.started_at());
        file.optional_field("player", self.player());
        if !self.assists.is_empty() {
            file.field("assists", &self.assists);
        }
        if !self.claims.is_empty() {
            file.field("result", &self.claims);
        }
        if setup.handling() != Handling::default() {
            file.field("handling", setup.handling());
        }
        file.optional_field("start", setup.start_position());
        file.field("rules", setup.rules().written_keys());
        file.field("end_ms", self.end);
        file.field("inputs", &self.inputs);
        file.optional_field("opponent", self.opponent());
        file.optional_field(
            "battle",
            self.battle.as_ref().map(|battle| battle.written()),
        );
        file.finish()
    }

    /// The first version of the format that can hold this player's game.
    fn version(&self) -> u64 {
        let has_bag = !self.setup.opening.bag.is_empty();
        let rules = self.setup.rules();
        if rules.fit_version_1() && !has_bag && !self.is_imported() && self.battle.is_none() {
            1
        } else {
            2
        }
    }
}

/// Writes a JSON object with one field to a line, the version first.
struct Writer(String);

impl Writer {
    fn new(version: u64) -> Self {
        Self(format!("{{\"version\": {version}"))
    }

    fn field(&mut self, key: &str, value: impl Serialize) {
        let value = serde_json::to_string(&value).expect("a replay is plain values");
        write!(self.0, ",\n \"{key}\": {value}").expect("a string has room");
    }

    fn optional_field(&mut self, key: &str, value: Option<impl Serialize>) {
        if let Some(value) = value {
            self.field(key, value);
        }
    }

    fn finish(self) -> String {
        self.0 + "}\n"
    }
}

/// Reads `rules`, `start` or `result`. A part that is left out is empty.
fn read_part<T: DeserializeOwned + Default>(
    part: Option<&RawValue>,
    file: &str,
) -> Result<T, ReadError> {
    let Some(part) = part else {
        return Ok(T::default());
    };
    serde_json::from_str(part.get()).map_err(|error| explain::<File<'_, Keys, Start>>(file, error))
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
    // A newer file may have keys that are unknown here, so its version is the better explanation.
    if let Ok(Versioned { version }) = serde_json::from_str(text)
        && let Err(error) = check_version(version)
    {
        return error;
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
        1..=VERSION => Ok(()),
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
                if Millis(ms) > limits::GAME_TIME {
                    return Err(E::custom(format!("{ms} ms is past the limit of 7 days")));
                }
                Ok(Time(Millis(ms)))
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
            let mut inputs = Vec::new();
            let mut latest = Millis::ZERO;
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
