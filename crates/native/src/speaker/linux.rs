//! The sound device on Linux: PulseAudio (which PipeWire also speaks), or else ALSA.
//! Both are loaded at run time, so that neither is needed to build or to play.
#![expect(unsafe_code)]

use std::ffi::{c_char, c_int, c_long, c_uint, c_ulong, c_void};
use std::ptr::{null, null_mut};
use std::sync::mpsc::Receiver;

use libloading::Library;
use tilefall_app::Sound;

use super::mixer::Mixer;

const RATE: u32 = 48_000;
const LATENCY_MS: u32 = 40;
/// Five milliseconds.
const CHUNK: usize = 240;
/// Longer than any sound. After this many chunks with no new one, the thread sleeps.
const AWAKE_CHUNKS: u32 = 400;

type Handle = *mut c_void;
/// Takes mono 16-bit samples, waiting for room. Answers whether the device is still there.
type Writer = Box<dyn FnMut(&[i16]) -> bool>;

/// Plays until the queue closes. Returns early if there is no device.
pub(super) fn play(sounds: &Receiver<Sound>) -> Option<()> {
    let (mut write, mut mixer) = (open()?, Mixer::new(RATE));
    for first in sounds {
        mixer.add(first);
        let mut chunks_left = AWAKE_CHUNKS;
        while chunks_left > 0 {
            chunks_left -= 1;
            for sound in sounds.try_iter() {
                mixer.add(sound);
                chunks_left = AWAKE_CHUNKS;
            }
            let chunk: [i16; CHUNK] =
                std::array::from_fn(|_| (mixer.next_sample() * f32::from(i16::MAX)) as i16);
            if !write(&chunk) {
                write = open()?;
            }
        }
    }
    Some(())
}

fn open() -> Option<Writer> {
    pulse().or_else(alsa)
}

/// The library is never unloaded, as it may have threads of its own.
fn load(name: &str) -> Option<&'static Library> {
    // SAFETY: these system libraries do nothing unsound as they load.
    Some(Box::leak(Box::new(unsafe { Library::new(name) }.ok()?)))
}

fn pulse() -> Option<Writer> {
    /// `pa_sample_spec`: the format, the rate and the channels.
    #[repr(C)]
    struct Spec(c_int, u32, u8);
    type Text = *const c_char;
    type New = unsafe extern "C" fn(
        Text,
        Text,
        c_int,
        Text,
        Text,
        *const Spec,
        *const c_void,
        *const [u32; 5],
        *mut c_int,
    ) -> Handle;
    type Write = unsafe extern "C" fn(Handle, *const i16, usize, *mut c_int) -> c_int;
    const PLAYBACK: c_int = 1;
    const S16_NATIVE: c_int = if cfg!(target_endian = "little") { 3 } else { 4 };
    const DEFAULT: u32 = u32::MAX;

    let (library, name) = (load("libpulse-simple.so.0")?, c"tilefall".as_ptr());
    let (spec, buffer) = (
        Spec(S16_NATIVE, RATE, 1),
        [
            DEFAULT,
            2 * RATE * LATENCY_MS / 1000,
            DEFAULT,
            DEFAULT,
            DEFAULT,
        ],
    );
    // SAFETY: the types are those of `pulse/simple.h`, and each pointer is null where that allows
    // it or else outlives the call.
    let (stream, write) = unsafe {
        let (new, write) = (
            library.get::<New>(b"pa_simple_new").ok()?,
            *library.get::<Write>(b"pa_simple_write").ok()?,
        );
        (
            new(
                null(),
                name,
                PLAYBACK,
                null(),
                name,
                &spec,
                null(),
                &buffer,
                null_mut(),
            ),
            write,
        )
    };
    // SAFETY: the stream is open and never freed, and the length is that of the samples in bytes.
    let writer = move |samples: &[i16]| unsafe {
        write(stream, samples.as_ptr(), size_of_val(samples), null_mut()) >= 0
    };
    (!stream.is_null()).then(|| Box::new(writer) as Writer)
}

fn alsa() -> Option<Writer> {
    type Handler =
        extern "C" fn(*const c_char, c_int, *const c_char, c_int, *const c_char, *mut c_void);
    type SetHandler = unsafe extern "C" fn(Handler) -> *const c_void;
    type Open = unsafe extern "C" fn(*mut Handle, *const c_char, c_int, c_int) -> c_int;
    type Configure =
        unsafe extern "C" fn(Handle, c_int, c_int, c_uint, c_uint, c_int, c_uint) -> c_int;
    type Write = unsafe extern "C" fn(Handle, *const i16, c_ulong) -> c_long;
    type Recover = unsafe extern "C" fn(Handle, c_int, c_int) -> c_int;
    const S16_NATIVE: c_int = if cfg!(target_endian = "little") { 2 } else { 3 };
    const INTERLEAVED: c_int = 3;
    /// ALSA's own handler prints, which would garble a terminal.
    extern "C" fn ignore(
        _: *const c_char,
        _: c_int,
        _: *const c_char,
        _: c_int,
        _: *const c_char,
        _: *mut c_void,
    ) {
    }

    let (library, mut pcm) = (load("libasound.so.2")?, null_mut());
    // SAFETY: the types are those of `alsa/pcm.h` and `alsa/error.h`, and `pcm` is used only once
    // it has been opened.
    let (write, recover) = unsafe {
        library.get::<SetHandler>(b"snd_lib_error_set_local").ok()?(ignore);
        let (open, configure) = (
            library.get::<Open>(b"snd_pcm_open").ok()?,
            library.get::<Configure>(b"snd_pcm_set_params").ok()?,
        );
        if open(&mut pcm, c"default".as_ptr(), 0, 0) < 0
            || configure(pcm, S16_NATIVE, INTERLEAVED, 1, RATE, 1, LATENCY_MS * 1000) < 0
        {
            return None;
        }
        (
            *library.get::<Write>(b"snd_pcm_writei").ok()?,
            *library.get::<Recover>(b"snd_pcm_recover").ok()?,
        )
    };
    // SAFETY: the device is open and never closed, and a mono frame is one sample.
    Some(Box::new(move |samples| unsafe {
        // After each sleep the device has run dry, and must be started again.
        let written = write(pcm, samples.as_ptr(), samples.len() as c_ulong);
        written >= 0
            || (recover(pcm, written as c_int, 1) >= 0
                && write(pcm, samples.as_ptr(), samples.len() as c_ulong) >= 0)
    }))
}
