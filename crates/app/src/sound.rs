//! Sound effects, made from a few notes each. Hosts only play the samples.

use std::f32::consts::TAU;

use tilefall_rules::{Event, Status};

/// Semitones up a major scale, which a combo or a chain climbs.
const SCALE: [u8; 7] = [0, 2, 4, 5, 7, 9, 11];
const HIGHEST_STEP: u32 = 14;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Cue {
    Tick,
    Turn,
    Hold,
    Lock,
    /// With the step of its combo or chain, from 0.
    Clear(u8),
    BigClear(u8),
    Pop(u8),
    Travel,
    Refuse,
    LevelUp,
    Beat,
    Go,
    Win,
    Lose,
}

impl Cue {
    pub(crate) fn of(event: &Event) -> Option<Self> {
        let step = |step: u32| step.min(HIGHEST_STEP) as u8;
        Some(match event {
            Event::Shifted => Self::Tick,
            Event::Turned => Self::Turn,
            Event::Held => Self::Hold,
            Event::Locked(_) | Event::Rose(_) => Self::Lock,
            Event::Cleared(clear) if clear.lines >= 4 || clear.spin.is_some() || clear.perfect => {
                Self::BigClear(step(clear.combo))
            }
            Event::Cleared(clear) => Self::Clear(step(clear.combo)),
            Event::Popped(pop) => Self::Pop(step(pop.chain - 1)),
            Event::Moved(..) => Self::Travel,
            Event::Refused(_) => Self::Refuse,
            Event::LevelUp(_) | Event::AllClear => Self::LevelUp,
            Event::Ended(Status::Won) => Self::Win,
            Event::Ended(_) => Self::Lose,
            _ => return None,
        })
    }

    fn notes(self) -> Vec<Note> {
        let root = |step: u8| f32::from(72 + step / 7 * 12 + SCALE[usize::from(step % 7)]);
        let run = |root: f32, intervals: &[f32], gap: f32, length: f32| -> Vec<Note> {
            let note = |(n, up): (u8, &f32)| Note {
                start: f32::from(n) * gap,
                ..Note::new(root + up, length, 0.3)
            };
            (0..).zip(intervals).map(note).collect()
        };
        let slide = |pitch, slide, length, level| Note {
            slide,
            ..Note::new(pitch, length, level)
        };
        match self {
            Self::Tick => vec![Note::new(86.0, 0.03, 0.13)],
            Self::Turn => vec![slide(77.0, 5.0, 0.06, 0.17)],
            Self::Hold => vec![slide(62.0, 12.0, 0.12, 0.22)],
            Self::Lock => vec![
                slide(52.0, -16.0, 0.13, 0.6),
                slide(79.0, -20.0, 0.03, 0.18),
            ],
            Self::Clear(step) => run(root(step), &[0.0, 7.0], 0.05, 0.3),
            Self::BigClear(step) => run(root(step), &[-12.0, 0.0, 4.0, 7.0, 12.0], 0.04, 0.5),
            Self::Pop(step) => [
                run(root(step), &[0.0, 4.0, 7.0], 0.045, 0.4),
                vec![slide(root(step) - 17.0, 17.0, 0.1, 0.4)],
            ]
            .concat(),
            Self::Travel => vec![slide(64.0, 9.0, 0.16, 0.26)],
            Self::Refuse => run(48.0, &[0.0, -2.0], 0.1, 0.14),
            Self::LevelUp => run(79.0, &[0.0, 5.0, 9.0, 12.0], 0.07, 0.35),
            Self::Beat => vec![Note::new(69.0, 0.16, 0.35)],
            Self::Go => vec![Note::new(81.0, 0.4, 0.35)],
            Self::Win => run(72.0, &[0.0, 4.0, 7.0, 12.0, 7.0, 12.0, 16.0], 0.1, 0.6),
            Self::Lose => run(67.0, &[0.0, -4.0, -7.0, -12.0], 0.16, 0.6),
        }
    }
}

/// A plucked tone. Pitches are MIDI numbers, and times are seconds.
#[derive(Clone, Copy)]
struct Note {
    pitch: f32,
    slide: f32,
    start: f32,
    length: f32,
    level: f32,
}

impl Note {
    fn new(pitch: f32, length: f32, level: f32) -> Self {
        Self {
            pitch,
            slide: 0.0,
            start: 0.0,
            length,
            level,
        }
    }

    fn add_to(self, samples: &mut Vec<f32>, rate: f32) {
        let (first, count) = ((self.start * rate) as usize, (self.length * rate) as usize);
        samples.resize(samples.len().max(first + count), 0.0);
        let frequency = 440.0 * ((self.pitch - 69.0) / 12.0).exp2();
        let (mut phase, mut step) = (0.0, TAU * frequency / rate);
        let bend = (self.slide / 12.0 / count as f32).exp2();
        for (index, sample) in samples[first..first + count].iter_mut().enumerate() {
            // Two milliseconds of attack keep it from clicking. The overtone dies first, as a bell's.
            let (attack, left) = (
                (index as f32 / (0.002 * rate)).min(1.0),
                1.0 - index as f32 / count as f32,
            );
            let tone = f32::sin(phase) * (1.0 + 0.7 * left * left * f32::cos(phase));
            *sample += self.level * attack * left.powi(3) * tone;
            (phase, step) = ((phase + step) % TAU, step * bend);
        }
    }
}

/// An effect at a volume. Equal sounds have equal samples, so hosts may keep them.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Sound {
    pub(crate) cue: Cue,
    /// From 0 to 100.
    pub(crate) volume: u8,
}

impl Sound {
    /// One channel, from -1 to 1, at so many samples a second.
    pub fn samples(self, rate: u32) -> Vec<f32> {
        let mut samples = Vec::new();
        self.cue
            .notes()
            .into_iter()
            .for_each(|note| note.add_to(&mut samples, rate as f32));
        // Ears hear ratios, so the volume is squared.
        let gain = (f32::from(self.volume) / 100.0).powi(2);
        samples
            .into_iter()
            .map(|sample| (sample * gain).clamp(-1.0, 1.0))
            .collect()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_step_of_a_combo_or_a_chain_is_higher_than_the_last() {
        let crossings = |cue| {
            let samples = Sound { cue, volume: 100 }.samples(48_000);
            samples
                .windows(2)
                .filter(|pair| pair[0] < 0.0 && pair[1] >= 0.0)
                .count()
        };
        for cue in [Cue::Clear, Cue::BigClear, Cue::Pop] {
            let pitches: Vec<usize> = (0..=14).map(|step| crossings(cue(step))).collect();
            assert!(pitches.is_sorted_by(|a, b| a < b), "{pitches:?}");
        }
    }
}
