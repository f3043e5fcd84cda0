//! The sound device on Windows and macOS.

use std::sync::mpsc::Receiver;
use std::sync::{Arc, Mutex};

use cpal::traits::{DeviceTrait, HostTrait, StreamTrait};
use tilefall_app::Sound;

use super::mixer::Mixer;

/// Plays until the queue closes. Returns early if there is no device.
pub(super) fn play(sounds: &Receiver<Sound>) -> Option<()> {
    let device = cpal::default_host().default_output_device()?;
    let config = device.default_output_config().ok()?.config();
    let (mixer, channels) = (
        Arc::new(Mutex::new(Mixer::new(config.sample_rate))),
        usize::from(config.channels),
    );
    let shared = mixer.clone();
    let fill = move |samples: &mut [f32], _: &cpal::OutputCallbackInfo| {
        if let Ok(mut mixer) = shared.lock() {
            samples
                .chunks_mut(channels)
                .for_each(|frame| frame.fill(mixer.next_sample()));
        }
    };
    let stream = device.build_output_stream(config, fill, drop, None).ok()?;
    stream.play().ok()?;
    sounds
        .iter()
        .try_for_each(|sound| mixer.lock().ok().map(|mut mixer| mixer.add(sound)))
}
