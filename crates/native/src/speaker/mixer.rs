//! Adds up the sounds that are playing.

use std::collections::HashMap;
use std::sync::Arc;

use tilefall_app::Sound;

/// A sound that would make more than this cuts off the oldest.
const MAX_VOICES: usize = 12;

/// A sound that is playing.
struct Voice {
    samples: Arc<[f32]>,
    /// The index of the next sample to play.
    position: usize,
}

pub(super) struct Mixer {
    sample_rate: u32,
    /// Each sound is synthesised once, when it is first played.
    cache: HashMap<Sound, Arc<[f32]>>,
    voices: Vec<Voice>,
}

impl Mixer {
    pub(super) fn new(sample_rate: u32) -> Self {
        Self {
            sample_rate,
            cache: HashMap::new(),
            voices: Vec::new(),
        }
    }

    pub(super) fn add(&mut self, sound: Sound) {
        let synthesise = || sound.samples(self.sample_rate).into();
        let samples = self.cache.entry(sound).or_insert_with(synthesise).clone();
        if self.voices.len() == MAX_VOICES {
            self.voices.remove(0);
        }
        self.voices.push(Voice {
            samples,
            position: 0,
        });
    }

    pub(super) fn next_sample(&mut self) -> f32 {
        self.voices
            .retain(|voice| voice.position < voice.samples.len());
        let mut sum = 0.0;
        for voice in &mut self.voices {
            sum += voice.samples[voice.position];
            voice.position += 1;
        }
        // Several loud sounds at once are rounded off, not clipped.
        f32::tanh(sum)
    }
}
