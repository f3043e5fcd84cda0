//! Finds the one link in pasted text, which may be a sentence, Markdown or HTML.

mod extent;
mod text;

use self::text::Pasted;
pub(super) use self::text::percent_decoded;
use super::Position;
use crate::ReadError;
use crate::read::clip;

/// Text with more links than this is refused before any is read.
const MOST_LINKS: usize = 16;
const ELLIPSES: [&str; 2] = ["...", "…"];

/// A kind of link: how it is found, and how its data is read.
pub(super) struct Form {
    /// Finds each mark in lower-case text. It gives the offsets at which the data begins.
    pub(super) find: fn(&str) -> Vec<usize>,
    /// What the data may hold besides ASCII letters and digits.
    pub(super) punctuation: &'static str,
    /// Those of [`Self::punctuation`] that belong to the sentence when they come last.
    pub(super) closers: &'static str,
    /// Whether data that is too short or too long fails to read, as a rule.
    pub(super) checks_its_length: bool,
    pub(super) read: fn(&str) -> Result<Position, ReadError>,
}

const FORMS: [&Form; 6] = [
    &super::fumen::FORM,
    &super::links::PUYOP,
    &super::links::ISHIKAWA,
    &super::links::NEXUS,
    &super::links::PNDSNG,
    &super::code::FORM,
];

/// The offset after each place where a text holds a mark.
pub(super) fn after_each(text: &str, mark: &str) -> Vec<usize> {
    let places = text.match_indices(mark);
    places.map(|(start, _)| start + mark.len()).collect()
}

/// A link that has been found, but not yet read.
struct Link {
    form: &'static Form,
    /// The offset of its data.
    start: usize,
}

enum Outcome {
    Read(Position),
    /// It ends in an ellipsis, as the label of a long link does.
    Shortened,
    Refused(ReadError),
}

/// Returns `None` if the text holds no link of a known form.
pub(super) fn read(text: &str) -> Option<Result<Position, ReadError>> {
    let pasted = Pasted::new(text);
    let links = find_links(&pasted);
    if links.is_empty() {
        return None;
    }
    Some(only_position(&pasted, &links))
}

fn find_links(pasted: &Pasted) -> Vec<Link> {
    let lower_case = pasted.as_str().to_ascii_lowercase();
    let mut links = Vec::new();
    for form in FORMS {
        for start in (form.find)(&lower_case) {
            links.push(Link { form, start });
        }
    }
    links.sort_by_key(|link| link.start);
    links
}

/// Markdown and HTML often give one link twice: as the target and as the label.
fn only_position(pasted: &Pasted, links: &[Link]) -> Result<Position, ReadError> {
    if links.len() > MOST_LINKS {
        return Err(several(links.len()));
    }
    let mut results = Vec::new();
    for (index, link) in links.iter().enumerate() {
        // The word that holds the next link is no part of this one.
        let limit = match links.get(index + 1) {
            Some(next) => pasted.word_start(next.start),
            None => pasted.as_str().len(),
        };
        let result = match read_link(pasted, link, limit) {
            Outcome::Read(position) => Ok(position),
            Outcome::Refused(error) => Err(error),
            Outcome::Shortened => continue,
        };
        if !results.contains(&result) {
            results.push(result);
        }
    }
    if results.len() > 1 {
        return Err(several(results.len()));
    }
    results.pop().unwrap_or_else(|| {
        Err(ReadError::new(
            "the link is cut short, as it ends in `...`. Open it and copy the full address",
        ))
    })
}

fn several(count: usize) -> ReadError {
    let count = match count {
        2 => "two".to_owned(),
        _ => count.to_string(),
    };
    ReadError::new(format!("there are {count} links here; give one at a time"))
}

/// Reads the link as far as it surely goes, and then with each word that may be its wrapped end.
fn read_link(pasted: &Pasted, link: &Link, limit: usize) -> Outcome {
    let form = link.form;
    let extent = extent::of(pasted, form, link.start, limit);
    let is_shortened = ELLIPSES.iter().any(|ellipsis| {
        let ends_data = extent.sure.ends_with(ellipsis);
        ends_data || pasted.as_str()[extent.sure_end..].starts_with(ellipsis)
    });
    let read = |data: &str| (form.read)(data.trim_end_matches(|last| form.closers.contains(last)));

    let mut data = extent.sure;
    let mut result = read(&data);
    for word in extent.doubtful {
        data.push_str(word);
        match (&result, read(&data)) {
            (Ok(shorter), Ok(longer)) if *shorter != longer => {
                return Outcome::Refused(ReadError::new(format!(
                    "there are two readings: `{}` may be the link's end, or a word after it. \
                     Give the link alone, on one line",
                    clip(word)
                )));
            }
            (Err(_), Ok(longer)) => result = Ok(longer),
            _ => {}
        }
    }
    match result {
        // An ellipsis after a link that is known to be whole belongs to the sentence.
        Ok(position) if form.checks_its_length || !is_shortened => Outcome::Read(position),
        Err(error) if !is_shortened => Outcome::Refused(error),
        _ => Outcome::Shortened,
    }
}
