//! Results from other people's engines, read from the folder named by `TILEFALL_CASES`.

use std::path::Path;

use serde_json::Value;

pub(crate) fn whole(file: &str) -> Value {
    let folder = std::env::var("TILEFALL_CASES").expect("TILEFALL_CASES names the cases' folder");
    let text = std::fs::read_to_string(Path::new(&folder).join(file)).unwrap();
    serde_json::from_str(&text).unwrap()
}

/// The cases in one file, of which there is at least one.
pub(crate) fn cases(file: &str) -> Vec<Value> {
    let cases = list(&whole(file)["cases"]).to_vec();
    assert!(!cases.is_empty(), "{file} has no cases");
    cases
}

pub(crate) fn list(value: &Value) -> &[Value] {
    value.as_array().unwrap()
}

/// The letters of the pairs among some moves: each axis, and then its child.
pub(crate) fn pair_letters(moves: &Value) -> String {
    let mut letters = String::new();
    for step in list(moves) {
        if let Some(axis) = step["axis"].as_str() {
            letters.push_str(axis);
            letters.push_str(step["child"].as_str().unwrap());
        }
    }
    letters
}
