//! Sound through Web Audio.

use std::collections::HashMap;
use std::collections::hash_map::Entry;

use tilefall_app::Sound;
use wasm_bindgen::JsValue;
use web_sys::{AudioBuffer, AudioContext, AudioContextState};

#[derive(Default)]
pub(crate) struct Speaker {
    /// A browser allows sound only once the player has done something.
    allowed: bool,
    context: Option<AudioContext>,
    made: HashMap<Sound, AudioBuffer>,
}

impl Speaker {
    /// Call when a key goes down, or a press ends.
    pub(crate) fn allow(&mut self) {
        self.allowed = true;
        if let Some(context) = self
            .context
            .as_ref()
            .filter(|context| context.state() != AudioContextState::Running)
        {
            let _ = context.resume();
        }
    }

    pub(crate) fn play(&mut self, sound: Sound) -> Result<(), JsValue> {
        let context = match &self.context {
            // Sounds given to a sleeping context would all come at once when it wakes.
            Some(context) if context.state() == AudioContextState::Running => context,
            None if self.allowed => self.context.insert(AudioContext::new()?),
            _ => return Ok(()),
        };
        if let Entry::Vacant(place) = self.made.entry(sound) {
            let samples = sound.samples(context.sample_rate() as u32);
            let buffer = context.create_buffer(1, samples.len() as u32, context.sample_rate())?;
            buffer.copy_to_channel(&samples, 0)?;
            place.insert(buffer);
        }
        let source = context.create_buffer_source()?;
        source.set_buffer(self.made.get(&sound));
        source.connect_with_audio_node(&context.destination())?;
        source.start()
    }
}
