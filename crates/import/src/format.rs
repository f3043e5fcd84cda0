//! Tells the formats apart by their shape, as a pasted text has no file name.

use std::fmt;

use serde::Deserializer;
use serde::de::{IgnoredAny, MapAccess, Visitor};
use tilefall_rules::Position;

/// What `{"` is packed into by lz-string.
pub(crate) const PACKED_JSON: &str = "N4Ig";

/// A kind of file that can be imported.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Format {
    /// A `.ttr` or `.ttrm` file, in either container.
    Tetrio,
    /// A Jstris replay, packed or as JSON.
    Jstris,
    /// A fumen or a link, which may be a whole game.
    Pages,
}

impl Format {
    /// The format that a text is meant to have, even if it is cut short.
    pub fn of(text: &str) -> Option<Self> {
        let text = content(text);
        if text.starts_with(PACKED_JSON) || text.starts_with('{') {
            return Self::of_replay(text);
        }
        let is_link = text.contains("115@") || Position::read(text, None).is_ok();
        is_link.then_some(Self::Pages)
    }

    /// As [`of`](Self::of), but only for what can be nothing else than another program's replay.
    pub fn of_replay(text: &str) -> Option<Self> {
        let text = content(text);
        if text.starts_with(PACKED_JSON) {
            return Some(Self::Jstris);
        }
        let mut format = None;
        // The first telling key settles it, and whatever is wrong after that is for its reader.
        let _unfinished =
            serde_json::Deserializer::from_str(text).deserialize_map(FirstKey(&mut format));
        format
    }
}

/// A text without its byte order mark and the blanks around it.
pub(crate) fn content(text: &str) -> &str {
    text.trim_start_matches('\u{feff}').trim()
}

/// Reads an object up to the first key that only one format has.
struct FirstKey<'a>(&'a mut Option<Format>);

impl<'de> Visitor<'de> for FirstKey<'_> {
    type Value = ();

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("an object")
    }

    fn visit_map<A: MapAccess<'de>>(self, mut object: A) -> Result<(), A::Error> {
        while let Some(key) = object.next_key::<String>()? {
            *self.0 = match key.as_str() {
                "replay" | "data" | "gamemode" | "gametype" | "endcontext" => Some(Format::Tetrio),
                "c" | "d" => Some(Format::Jstris),
                "game" | "tilefall_backup" => None,
                _ => {
                    object.next_value::<IgnoredAny>()?;
                    continue;
                }
            };
            break;
        }
        Ok(())
    }
}
