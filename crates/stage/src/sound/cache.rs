//! Keeps what a host has made of each sound, so that it is synthesised only once.

use std::collections::HashMap;
use std::collections::hash_map::Entry;

use super::Sound;

/// Each volume makes every note anew, so the cache is emptied when it has this many sounds.
const MAX_CACHED: usize = 400;

/// Sounds, in the form that a host plays them from.
pub struct SoundCache<T>(HashMap<Sound, T>);

impl<T> Default for SoundCache<T> {
    fn default() -> Self {
        Self(HashMap::new())
    }
}

impl<T> SoundCache<T> {
    /// Calls `make` only if the sound is not kept. A failure is not kept.
    pub fn get_or_make<E>(
        &mut self,
        sound: Sound,
        make: impl FnOnce() -> Result<T, E>,
    ) -> Result<&T, E> {
        if self.0.len() >= MAX_CACHED && !self.0.contains_key(&sound) {
            self.0.clear();
        }
        Ok(match self.0.entry(sound) {
            Entry::Occupied(kept) => kept.into_mut(),
            Entry::Vacant(place) => place.insert(make()?),
        })
    }
}
