//! Adds up the sounds that are playing.

use std::collections::HashMap;
use std::sync::Arc;

use tilefall_app::Sound;

const MOST_VOICES: usize = 12;

pub(super) struct Mixer {
    rate: u32,
    made: HashMap<Sound, Arc<[f32]>>,
    /// Samples, and how many of them have been played.
    voices: Vec<(Arc<[f32]>, usize)>,
}

impl Mixer {
    pub(super) fn new(rate: u32) -> Self {
        Self {
            rate,
            made: HashMap::new(),
            voices: Vec::new(),
        }
    }

    pub(super) fn add(&mut self, sound: Sound) {
        let samples = self
            .made
            .entry(sound)
            .or_insert_with(|| sound.samples(self.rate).into());
        if self.voices.len() == MOST_VOICES {
            self.voices.remove(0);
        }
        self.voices.push((samples.clone(), 0));
    }

    pub(super) fn next_sample(&mut self) -> f32 {
        let mut sum = 0.0;
        self.voices.retain_mut(|(samples, played)| {
            *played += 1;
            samples
                .get(*played - 1)
                .map(|sample| sum += sample)
                .is_some()
        });
        // Several loud sounds at once are rounded off, not clipped.
        f32::tanh(sum)
    }
}
