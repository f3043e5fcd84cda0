//! Finds the gamepads among Linux's input devices, and reads each on a thread.

use std::collections::HashSet;
use std::fs;
use std::mem::MaybeUninit;
use std::path::{Path, PathBuf};
use std::sync::mpsc::Sender;
use std::sync::{Arc, Mutex, PoisonError};
use std::thread;
use std::time::Instant;

use evdev::{Device, KeyCode};
use rustix::fs::inotify::{self, CreateFlags, WatchFlags};
use tilefall_rules::Millis;

use super::PadEvent;
use super::evdev_mapping::{Axis, Mapping};

const DEVICES: &str = "/dev/input";

/// The devices that are being read.
type Known = Arc<Mutex<HashSet<PathBuf>>>;

/// Returns only if the devices cannot be watched. Those that were found are still read.
pub(super) fn watch_system(pad_events: &Sender<PadEvent>) {
    let mut finder = Finder {
        pad_events,
        known: Known::default(),
        found: 0,
    };
    // A device is made for root, and only then given to the player: hence `ATTRIB`.
    let changes = WatchFlags::CREATE | WatchFlags::ATTRIB;
    let watcher = inotify::init(CreateFlags::CLOEXEC).and_then(|watcher| {
        inotify::add_watch(&watcher, DEVICES, changes)?;
        Ok(watcher)
    });
    finder.look();
    let Ok(watcher) = watcher else {
        return;
    };
    let mut buffer = [MaybeUninit::uninit(); 1024];
    let mut changes = inotify::Reader::new(watcher, &mut buffer);
    while let Ok(_) | Err(rustix::io::Errno::INTR) = changes.next() {
        finder.look();
    }
}

struct Finder<'a> {
    pad_events: &'a Sender<PadEvent>,
    known: Known,
    found: usize,
}

impl Finder<'_> {
    fn look(&mut self) {
        for entry in fs::read_dir(DEVICES).into_iter().flatten().flatten() {
            if entry.file_name().to_string_lossy().starts_with("event") {
                self.try_device(&entry.path());
            }
        }
    }

    fn try_device(&mut self, path: &Path) {
        let mut known = self.known.lock().unwrap_or_else(PoisonError::into_inner);
        if known.contains(path) {
            return;
        }
        // Keyboards and mice cannot be opened, as a rule, and are of no interest.
        let Ok(device) = Device::open(path) else {
            return;
        };
        if !is_pad(&device) {
            return;
        }
        known.insert(path.into());
        self.found += 1;
        let number = self.found;
        let pad_events = self.pad_events.clone();
        let known = self.known.clone();
        let path = path.to_owned();
        thread::spawn(move || {
            read_until_unplugged(device, number, &pad_events);
            let mut known = known.lock().unwrap_or_else(PoisonError::into_inner);
            known.remove(&path);
            // Nobody listens once the program is ending.
            let _ = pad_events.send(PadEvent::Unplugged { pad: number });
        });
    }
}

fn is_pad(device: &Device) -> bool {
    let has = |key| {
        device
            .supported_keys()
            .is_some_and(|keys| keys.contains(key))
    };
    has(KeyCode::BTN_SOUTH) || has(KeyCode::BTN_TRIGGER)
}

fn read_until_unplugged(mut device: Device, number: usize, pad_events: &Sender<PadEvent>) {
    let started = Instant::now();
    let mut axes = Vec::new();
    for (code, info) in device.get_absinfo().into_iter().flatten() {
        axes.push(Axis {
            code,
            range: info.minimum()..=info.maximum(),
            rest: info.value(),
        });
    }
    let mut mapping = Mapping::new(device.input_id().vendor(), axes);
    loop {
        let events = match device.fetch_events() {
            Ok(events) => events,
            Err(error) if error.kind() == std::io::ErrorKind::Interrupted => continue,
            Err(_) => return,
        };
        let now = Millis(started.elapsed().as_millis() as u64);
        for event in events {
            if let Some(state) = mapping.on_event(now, event)
                && pad_events
                    .send(PadEvent::Changed { pad: number, state })
                    .is_err()
            {
                return;
            }
        }
    }
}
