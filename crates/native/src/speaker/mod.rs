//! Sound, mixed on a thread of its own. Where there is no device, there is silence.

#[cfg(target_os = "linux")]
#[path = "linux.rs"]
mod device;
#[cfg(any(windows, target_os = "macos"))]
#[path = "cpal.rs"]
mod device;
#[cfg(any(target_os = "linux", windows, target_os = "macos"))]
mod mixer;

use std::sync::mpsc::{Sender, channel};

use tilefall_app::Sound;

/// Opens the device at the first sound, so that a silent game never touches it.
#[derive(Default)]
pub(crate) struct Speaker {
    queue: Option<Sender<Sound>>,
}

impl Speaker {
    pub(crate) fn play(&mut self, sound: Sound) {
        let queue = self.queue.get_or_insert_with(|| {
            let (queue, _sounds) = channel();
            #[cfg(any(target_os = "linux", windows, target_os = "macos"))]
            std::thread::spawn(move || device::play(&_sounds));
            queue
        });
        // Nobody is listening if the thread found no device.
        let _ = queue.send(sound);
    }
}
