//! Keeps the browser's history in step with the app's trail: one entry for each place on it.
//!
//! The browser goes back asynchronously and limits how often the history may change. So the app
//! never waits for it: [`History::catch_up`] takes the steps that it can, and is called again.

use serde::{Deserialize, Serialize};
use tilefall_app::{Location, Trouble};
use wasm_bindgen::JsValue;

use super::current_hash;
use crate::dom::{self, window};
use crate::mailbox::Alarm;
use crate::tab_storage;
use crate::timer::Timer;

/// Safari throws at more than 100 changes in 30 s. A burst and 30 s of refills stay below that.
const BURST: f64 = 24.0;
const REFILL_MS: f64 = 400.0;
/// The part of a burst that a changing address, such as the viewer's time, leaves for other steps.
const RESERVE: f64 = 12.0;
/// `history.go` does nothing, in silence, if the browser has dropped the entry that it aims at.
const TRAVERSAL_PATIENCE_MS: f64 = 2000.0;
/// A reload may have raced a step back that was made as long ago as this.
const RACE_MS: f64 = 5000.0;
const UNWRITTEN_KEY: &str = "tilefall-unwritten-trail";

/// The state of one entry of the browser's history.
#[derive(Clone)]
struct Entry {
    trail: Vec<Location>,
    /// Shared by the entries that were pushed on one another. A bookmark or an edited address
    /// begins a new stack.
    stack: u32,
    /// The length of the trail in the stack's lowest entry. What lies below that is not ours.
    floor: usize,
}

#[derive(Serialize, Deserialize)]
struct StoredEntry {
    trail: Vec<String>,
    stack: u32,
    floor: usize,
}

/// The trail of a page that closed before the history had caught up with it.
#[derive(Serialize, Deserialize)]
struct Unwritten {
    /// The JSON of the entry that the page closed on.
    state: String,
    /// What followed `#` in the entry that the page had just stepped back from, if it had.
    departed_hash: Option<String>,
    trail: Vec<String>,
}

impl Unwritten {
    /// Whether the browser is still on the entry that the page closed on.
    fn is_current(&self) -> bool {
        match current_state() {
            Some(state) => state == self.state,
            // A reload that races `history.go` lands, in Chromium, on the address that was being
            // left, and has no state.
            None => self.departed_hash.is_some() && self.departed_hash == current_hash(),
        }
    }
}

/// A `history.go` that the browser has yet to carry out.
struct Traversal {
    target_length: usize,
    deadline: f64,
}

/// The last step back.
struct Departure {
    /// What followed `#` before it.
    hash: Option<String>,
    at: f64,
}

/// A token bucket for changes of the history.
struct Allowance {
    changes: f64,
    counted_at: f64,
}

pub(crate) struct History {
    /// The entry that the browser is on. Its trail is empty until it is first written.
    entry: Entry,
    /// The app's trail.
    wanted: Vec<Location>,
    traversal: Option<Traversal>,
    departure: Option<Departure>,
    allowance: Allowance,
    timer: Timer,
    /// Whether the address has a link's parameters, which must not act again.
    has_link: bool,
    /// Whether the player may be on the way to another page, which going back would cancel.
    is_leaving: bool,
}

fn to_texts(trail: &[Location]) -> Vec<String> {
    trail.iter().map(Location::to_string).collect()
}

fn from_texts(texts: &[String]) -> Option<Vec<Location>> {
    texts.iter().map(|text| text.parse().ok()).collect()
}

fn current_state() -> Option<String> {
    window().history().ok()?.state().ok()?.as_string()
}

impl Entry {
    fn unwritten() -> Self {
        Self {
            trail: Vec::new(),
            stack: dom::random_id(),
            floor: 1,
        }
    }

    /// The entry that the browser is on, if this site has written it.
    fn current() -> Option<Self> {
        let stored: StoredEntry = serde_json::from_str(&current_state()?).ok()?;
        Some(Self {
            trail: from_texts(&stored.trail)?,
            stack: stored.stack,
            floor: stored.floor.max(1),
        })
    }

    fn to_state(&self) -> JsValue {
        let stored = StoredEntry {
            trail: to_texts(&self.trail),
            stack: self.stack,
            floor: self.floor,
        };
        dom::to_json(&stored).into()
    }
}

impl Allowance {
    /// Takes one change if more than `reserve` are left.
    fn take(&mut self, reserve: f64) -> bool {
        let now = dom::clock();
        self.changes = (self.changes + (now - self.counted_at) / REFILL_MS).min(BURST);
        self.counted_at = now;
        if self.changes < reserve + 1.0 {
            return false;
        }
        self.changes -= 1.0;
        true
    }
}

impl History {
    pub(super) fn new(has_link: bool) -> Self {
        let entry = if has_link { None } else { Entry::current() };
        Self {
            entry: entry.unwrap_or_else(Entry::unwritten),
            wanted: Vec::new(),
            traversal: None,
            departure: None,
            allowance: Allowance {
                changes: BURST,
                counted_at: dom::clock(),
            },
            timer: Timer::new(Alarm::History),
            has_link,
            is_leaving: false,
        }
    }

    /// Where the player was, if this page is a reload or a return by Back or Forward.
    pub(super) fn take_reloaded_trail(&mut self) -> Option<Vec<Location>> {
        let unwritten = tab_storage::read::<Unwritten>(UNWRITTEN_KEY);
        tab_storage::remove(UNWRITTEN_KEY);
        if let Some(unwritten) = unwritten
            && !self.has_link
            && unwritten.is_current()
            && let Some(trail) = from_texts(&unwritten.trail)
        {
            return Some(trail);
        }
        let is_written = !self.entry.trail.is_empty();
        is_written.then(|| self.entry.trail.clone())
    }

    /// Follows the app's trail.
    pub(crate) fn show(&mut self, trail: Vec<Location>) {
        if trail != self.wanted {
            self.wanted = trail;
            self.catch_up();
        }
    }

    /// Call when the page loses the focus or closes, and again when the player is back.
    pub(crate) fn set_leaving(&mut self, is_leaving: bool) {
        let has_returned = self.is_leaving && !is_leaving;
        self.is_leaving = is_leaving;
        if has_returned {
            self.catch_up();
        }
    }

    /// Lets a reload find a trail that the history has not been given yet.
    pub(crate) fn on_closing(&self) {
        let departed_hash = match &self.departure {
            Some(departure) if dom::clock() < departure.at + RACE_MS => departure.hash.clone(),
            _ => None,
        };
        if (self.entry.trail != self.wanted || departed_hash.is_some())
            && let Some(state) = current_state()
        {
            let unwritten = Unwritten {
                state,
                departed_hash,
                trail: to_texts(&self.wanted),
            };
            tab_storage::write(UNWRITTEN_KEY, &unwritten);
        }
    }

    /// Takes note of a `popstate`, and returns the trail that the player asks for by it. There is
    /// none if it was this module that went back.
    pub(crate) fn on_popstate(&mut self) -> Result<Option<Vec<Location>>, Trouble> {
        let traversal = self.traversal.take();
        let Some(landed) = Entry::current() else {
            self.entry = Entry::unwritten();
            return super::bookmarked_trail().map(Some);
        };
        let length = landed.trail.len();
        let is_below = landed.stack == self.entry.stack && length < self.entry.trail.len();
        self.entry = landed;
        if is_below && traversal.is_some_and(|traversal| traversal.target_length == length) {
            return Ok(None);
        }
        // An entry cannot be rewritten while it is covered, so the app's trail is the fresher:
        // after a restart, it has the new game's name.
        match self.wanted.get(..length) {
            Some(trail) if is_below => Ok(Some(trail.to_vec())),
            _ => Ok(Some(self.entry.trail.clone())),
        }
    }

    /// Changes the history until it shows the app's trail, or must wait.
    pub(crate) fn catch_up(&mut self) {
        if let Some(traversal) = &self.traversal {
            let patience_ms = traversal.deadline - dom::clock();
            if patience_ms > 0.0 {
                self.timer.set(patience_ms);
                return;
            }
            self.traversal = None;
            self.entry.floor = self.entry.trail.len();
        }
        while self.traversal.is_none() && self.entry.trail != self.wanted {
            let length = self.entry.trail.len();
            let must_go_back = self.wanted.len() < length && self.entry.floor < length;
            if must_go_back && self.is_leaving {
                return;
            }
            let is_in_place = self.wanted.len() == length;
            if !self.allowance.take(if is_in_place { RESERVE } else { 0.0 }) {
                self.timer.set(REFILL_MS);
                return;
            }
            let step = if must_go_back {
                self.go_back()
            } else {
                self.write_next_entry()
            };
            if step.is_err() {
                // The next change of the trail tries again.
                dom::log_failure(step);
                return;
            }
        }
    }

    fn go_back(&mut self) -> Result<(), JsValue> {
        let target_length = self.wanted.len().max(self.entry.floor);
        let steps = self.entry.trail.len() - target_length;
        self.departure = Some(Departure {
            hash: current_hash(),
            at: dom::clock(),
        });
        window().history()?.go_with_delta(-(steps as i32))?;
        self.traversal = Some(Traversal {
            target_length,
            deadline: dom::clock() + TRAVERSAL_PATIENCE_MS,
        });
        self.timer.set(TRAVERSAL_PATIENCE_MS);
        Ok(())
    }

    /// Mends the current entry if it is off the app's trail, and otherwise pushes one place.
    fn write_next_entry(&mut self) -> Result<(), JsValue> {
        let is_first = self.entry.trail.is_empty();
        let is_push = !is_first && self.wanted.starts_with(&self.entry.trail);
        let length = if is_first {
            self.first_entry_length()
        } else if is_push {
            self.entry.trail.len() + 1
        } else {
            self.entry.trail.len().min(self.wanted.len())
        };
        let entry = Entry {
            trail: self.wanted[..length].to_vec(),
            stack: self.entry.stack,
            floor: if is_first {
                length
            } else {
                self.entry.floor.min(length)
            },
        };
        let url = self.url_of(&entry)?;
        let history = window().history()?;
        if is_push {
            history.push_state_with_url(&entry.to_state(), "", Some(&url))?;
        } else {
            history.replace_state_with_url(&entry.to_state(), "", Some(&url))?;
        }
        self.entry = entry;
        self.has_link = false;
        Ok(())
    }

    /// Back leaves a page that was opened by a link or a bookmark, as on any site. But a running
    /// game gets its pause card beneath it.
    fn first_entry_length(&self) -> usize {
        match self.wanted.last() {
            Some(Location::Running(_)) => self.wanted.len() - 1,
            _ => self.wanted.len(),
        }
    }

    fn url_of(&self, entry: &Entry) -> Result<String, JsValue> {
        let place = entry.trail.last().ok_or("the trail is empty")?;
        if !self.has_link {
            return Ok(format!("#{place}"));
        }
        let location = window().location();
        let origin = location.origin()?;
        let path = location.pathname()?;
        Ok(format!("{origin}{path}#{place}"))
    }
}
