//! Sound through Web Audio.

use std::collections::HashMap;
use std::collections::hash_map::Entry;

use tilefall_app::Sound;
use wasm_bindgen::JsValue;
use web_sys::{AudioBuffer, AudioContext, AudioContextState};

use crate::dom;

#[derive(Default)]
pub(crate) struct Speaker {
    /// A browser allows sound only once the player has done something.
    is_allowed: bool,
    context: Option<AudioContext>,
    buffers: HashMap<Sound, AudioBuffer>,
}

fn synthesise(sound: Sound, context: &AudioContext) -> Result<AudioBuffer, JsValue> {
    let samples = sound.samples(context.sample_rate() as u32);
    let buffer = context.create_buffer(1, samples.len() as u32, context.sample_rate())?;
    buffer.copy_to_channel(&samples, 0)?;
    Ok(buffer)
}

impl Speaker {
    /// Call when a key or a pad's button goes down, or a press ends.
    pub(crate) fn allow(&mut self) {
        self.is_allowed = true;
        if let Some(context) = &self.context
            && context.state() != AudioContextState::Running
        {
            dom::log_failure(context.resume());
        }
    }

    pub(crate) fn play(&mut self, sound: Sound) -> Result<(), JsValue> {
        let context = match &self.context {
            Some(context) if context.state() == AudioContextState::Running => context,
            None if self.is_allowed => self.context.insert(AudioContext::new()?),
            // Sounds given to a sleeping context would all come at once when it wakes.
            _ => return Ok(()),
        };
        if let Entry::Vacant(place) = self.buffers.entry(sound) {
            place.insert(synthesise(sound, context)?);
        }
        let source = context.create_buffer_source()?;
        source.set_buffer(self.buffers.get(&sound));
        source.connect_with_audio_node(&context.destination())?;
        source.start()
    }
}
