//! The keys of a rules file, before they are checked.

use serde_json::{Map, Value};

use crate::{GameKind, ReadError, limits};

/// A table of keys and their values, as a rules file has them.
pub(crate) type Keys = Map<String, Value>;

/// Removes the key `game`, and returns the game that it or the caller names. They must agree.
pub(super) fn take_game(keys: &mut Keys, wanted: Option<GameKind>) -> Result<GameKind, ReadError> {
    let Some(name) = take_name(keys, "game")? else {
        return wanted.ok_or_else(|| {
            ReadError::new("name the game, in the command or as in `game = \"blocks\"`")
        });
    };
    let named = name
        .parse::<GameKind>()
        .map_err(|error| error.under("game"))?;
    if let Some(wanted) = wanted
        && wanted != named
    {
        let cause = format!("these rules are for {named}, not {wanted}");
        return Err(ReadError::new(cause).under("game"));
    }
    Ok(named)
}

/// Removes a key that holds a name. The mode `98` may be written as a number.
pub(super) fn take_name(keys: &mut Keys, key: &str) -> Result<Option<String>, ReadError> {
    match keys.remove(key) {
        None => Ok(None),
        Some(Value::String(name)) => Ok(Some(name)),
        Some(Value::Number(number)) => Ok(Some(number.to_string())),
        Some(_) => Err(ReadError::new("expected a name in quotes").under(key)),
    }
}

/// Tables merge, any other value replaces the old one, and null removes it.
pub(super) fn merge(keys: &mut Keys, changes: &Keys) {
    for (key, change) in changes {
        if let Value::Object(inner_changes) = change
            && let Some(Value::Object(table)) = keys.get_mut(key)
        {
            merge(table, inner_changes);
        } else if change.is_null() {
            keys.remove(key);
        } else {
            keys.insert(key.clone(), change.clone());
        }
    }
}

/// Removes the key `name`, which is a rules file's title.
pub(super) fn take_title(keys: &mut Keys) -> Result<Option<String>, ReadError> {
    let Some(name) = take_name(keys, "name")? else {
        return Ok(None);
    };
    let name = name.trim();
    let length = name.chars().count();
    if !(1..=limits::NAME_CHARS).contains(&length) || name.contains(char::is_control) {
        let cause = "a name has 1 to 24 characters, and no control characters";
        return Err(ReadError::new(cause).under("name"));
    }
    Ok(Some(name.into()))
}
