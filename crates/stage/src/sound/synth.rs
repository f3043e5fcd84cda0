//! The synthesiser: a note on an instrument becomes samples.

use std::f32::consts::TAU;

use crate::motion::particles::scatter;

/// Every note fades out over this many seconds at its end. Without that it would click.
const RELEASE: f32 = 0.02;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) enum Instrument {
    /// Struck, with an overtone that dies first.
    Bell,
    /// Struck, round and short, as a marimba is.
    Mallet,
    /// Held, and hollow as a square wave.
    Reed,
    /// Plucked and low.
    Bass,
    /// Swelling and soft.
    Pad,
    /// A thump whose pitch drops.
    Kick,
    /// A tone in a burst of noise.
    Snare,
    /// A tick of high noise.
    Hat,
    /// Noise that swells and fades.
    Wind,
}

impl Instrument {
    /// The seconds in which a note reaches its full level.
    fn attack(self) -> f32 {
        match self {
            Self::Pad => 0.3,
            Self::Wind => 0.06,
            Self::Reed | Self::Bass => 0.008,
            _ => 0.002,
        }
    }

    /// Its wave at a phase, with `remaining` of the note still to come.
    fn wave(self, phase: f32, remaining: f32, noise: &mut Noise) -> f32 {
        let sine = phase.sin();
        let overtone = |number: f32| (number * phase).sin();
        match self {
            Self::Bell => {
                remaining.powi(3) * sine * (1.0 + 0.7 * remaining * remaining * phase.cos())
            }
            Self::Mallet => remaining.powi(2) * (sine + 0.4 * remaining.powi(8) * overtone(4.0)),
            Self::Reed => {
                let edge = 0.3 * overtone(3.0) + 0.15 * overtone(5.0) + 0.18 * overtone(2.0);
                (0.45 + 0.55 * remaining) * (0.8 * sine + remaining.sqrt() * edge)
            }
            Self::Bass => {
                remaining.sqrt()
                    * (0.8 * sine + remaining * (0.4 * overtone(2.0) + 0.2 * overtone(3.0)))
            }
            Self::Pad => (3.0 * remaining).min(1.0) * (0.8 * sine + 0.2 * overtone(2.0)),
            Self::Kick => remaining.powi(2) * sine,
            Self::Snare => remaining.powi(3) * (0.4 * sine + 0.9 * noise.soft()),
            Self::Hat => remaining.powi(3) * noise.sharp(),
            Self::Wind => remaining.powi(2) * 1.5 * noise.soft(),
        }
    }
}

/// White noise through a filter of one pole. It is the same in every note.
#[derive(Default)]
struct Noise {
    index: u32,
    low: f32,
}

impl Noise {
    fn white(&mut self) -> f32 {
        self.index += 1;
        let white = 2.0 * scatter(7, self.index) - 1.0;
        self.low += 0.35 * (white - self.low);
        white
    }

    fn soft(&mut self) -> f32 {
        self.white();
        self.low
    }

    fn sharp(&mut self) -> f32 {
        self.white() - self.low
    }
}

/// Times are in seconds.
#[derive(Clone, Copy)]
pub(super) struct Note {
    instrument: Instrument,
    /// A MIDI number: 69 is A4, at 440 Hz.
    pitch: f32,
    /// The semitones by which the pitch rises while it sounds.
    slide: f32,
    start: f32,
    length: f32,
    /// From 0 to 1.
    level: f32,
}

impl Note {
    /// A note on the bell.
    pub(super) fn new(pitch: f32, length: f32, level: f32) -> Self {
        Self {
            instrument: Instrument::Bell,
            pitch,
            slide: 0.0,
            start: 0.0,
            length,
            level,
        }
    }

    pub(super) fn on(self, instrument: Instrument) -> Self {
        Self { instrument, ..self }
    }

    pub(super) fn sliding(self, slide: f32) -> Self {
        Self { slide, ..self }
    }

    pub(super) fn after(self, start: f32) -> Self {
        Self { start, ..self }
    }

    pub(super) fn mix_into(self, samples: &mut Vec<f32>, rate: f32) {
        let first = (self.start * rate) as usize;
        let count = (self.length * rate) as usize;
        samples.resize(samples.len().max(first + count), 0.0);
        let frequency = 440.0 * ((self.pitch - 69.0) / 12.0).exp2();
        let bend = (self.slide / 12.0 / count as f32).exp2();
        let mut phase: f32 = 0.0;
        let mut phase_step = TAU * frequency / rate;
        let mut noise = Noise::default();
        for (index, sample) in samples[first..first + count].iter_mut().enumerate() {
            let attack = index as f32 / (self.instrument.attack() * rate);
            let release = (count - index) as f32 / (RELEASE * rate);
            let envelope = attack.min(release).min(1.0);
            let remaining = 1.0 - index as f32 / count as f32;
            *sample += self.level * envelope * self.instrument.wave(phase, remaining, &mut noise);
            phase = (phase + phase_step) % TAU;
            phase_step *= bend;
        }
    }
}
