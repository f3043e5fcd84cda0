//! Sound effects, made from a few notes each. Hosts only play the samples.

use std::f32::consts::TAU;

use tilefall_rules::{Event, Status};

/// Semitones up a major scale, which a combo or a chain climbs.
const MAJOR_SCALE: [u8; 7] = [0, 2, 4, 5, 7, 9, 11];
/// The MIDI number of the scale's first note, C5.
const TONIC: u8 = 72;
/// The scale stops rising after two octaves.
const HIGHEST_STEP: u32 = 14;
/// The time in which a note reaches its full level, in seconds. Without it the note would click.
const ATTACK: f32 = 0.002;

/// What a sound effect is for.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Cue {
    /// A piece shifts, a ball is selected, or the focus moves.
    Tick,
    /// A piece turns.
    Turn,
    /// A piece goes into the hold.
    Hold,
    /// A piece locks, or garbage rises.
    Lock,
    /// Rows are cleared, at this step of a combo, from 0.
    Clear(u8),
    /// A quad, a T-spin or a perfect clear, at this step of a combo, from 0.
    BigClear(u8),
    /// Puyos or balls pop, at this step of a chain, from 0.
    Pop(u8),
    /// A ball moves.
    Travel,
    /// A move cannot be made.
    Refuse,
    /// A new level, or an all clear.
    LevelUp,
    /// A beat of the countdown.
    Beat,
    /// The end of the countdown.
    Go,
    /// The game is won.
    Win,
    /// The game is over, and not won.
    Lose,
}

impl Cue {
    /// The sound of an event that has one.
    pub fn of(event: &Event) -> Option<Self> {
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
            Event::Popped(pop) => Self::Pop(step(pop.chain.saturating_sub(1))),
            Event::Moved(..) => Self::Travel,
            Event::Refused(_) => Self::Refuse,
            Event::LevelUp(_) | Event::AllClear => Self::LevelUp,
            Event::Ended(Status::Won) => Self::Win,
            Event::Ended(_) => Self::Lose,
            _ => return None,
        })
    }

    fn notes(self) -> Vec<Note> {
        match self {
            Self::Tick => vec![Note::new(86.0, 0.03, 0.13)],
            Self::Turn => vec![Note::new(77.0, 0.06, 0.17).sliding(5.0)],
            Self::Hold => vec![Note::new(62.0, 0.12, 0.22).sliding(12.0)],
            Self::Lock => vec![
                Note::new(52.0, 0.13, 0.6).sliding(-16.0),
                Note::new(79.0, 0.03, 0.18).sliding(-20.0),
            ],
            Self::Clear(step) => arpeggio(pitch_of(step), &[0.0, 7.0], 0.05, 0.3),
            Self::BigClear(step) => {
                arpeggio(pitch_of(step), &[-12.0, 0.0, 4.0, 7.0, 12.0], 0.04, 0.5)
            }
            Self::Pop(step) => {
                let mut notes = arpeggio(pitch_of(step), &[0.0, 4.0, 7.0], 0.045, 0.4);
                notes.push(Note::new(pitch_of(step) - 17.0, 0.1, 0.4).sliding(17.0));
                notes
            }
            Self::Travel => vec![Note::new(64.0, 0.16, 0.26).sliding(9.0)],
            Self::Refuse => arpeggio(48.0, &[0.0, -2.0], 0.1, 0.14),
            Self::LevelUp => arpeggio(79.0, &[0.0, 5.0, 9.0, 12.0], 0.07, 0.35),
            Self::Beat => vec![Note::new(69.0, 0.16, 0.35)],
            Self::Go => vec![Note::new(81.0, 0.4, 0.35)],
            Self::Win => arpeggio(72.0, &[0.0, 4.0, 7.0, 12.0, 7.0, 12.0, 16.0], 0.1, 0.6),
            Self::Lose => arpeggio(67.0, &[0.0, -4.0, -7.0, -12.0], 0.16, 0.6),
        }
    }
}

/// The pitch of a step of the scale.
fn pitch_of(step: u8) -> f32 {
    let step = step.min(HIGHEST_STEP as u8);
    let octaves = step / 7;
    f32::from(TONIC + 12 * octaves + MAJOR_SCALE[usize::from(step % 7)])
}

/// Notes at some intervals from a root, which start `gap` seconds apart and each last `length`.
fn arpeggio(root: f32, intervals: &[f32], gap: f32, length: f32) -> Vec<Note> {
    let note = |(index, interval): (usize, &f32)| Note {
        start: index as f32 * gap,
        ..Note::new(root + interval, length, 0.3)
    };
    intervals.iter().enumerate().map(note).collect()
}

/// A plucked tone. Times are in seconds.
#[derive(Clone, Copy)]
struct Note {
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
    fn new(pitch: f32, length: f32, level: f32) -> Self {
        Self {
            pitch,
            slide: 0.0,
            start: 0.0,
            length,
            level,
        }
    }

    fn sliding(self, slide: f32) -> Self {
        Self { slide, ..self }
    }

    fn mix_into(self, samples: &mut Vec<f32>, rate: f32) {
        let first = (self.start * rate) as usize;
        let count = (self.length * rate) as usize;
        samples.resize(samples.len().max(first + count), 0.0);
        let frequency = 440.0 * ((self.pitch - 69.0) / 12.0).exp2();
        let bend = (self.slide / 12.0 / count as f32).exp2();
        let mut phase: f32 = 0.0;
        let mut phase_step = TAU * frequency / rate;
        for (index, sample) in samples[first..first + count].iter_mut().enumerate() {
            let attack = (index as f32 / (ATTACK * rate)).min(1.0);
            let left = 1.0 - index as f32 / count as f32;
            // The overtone dies first, as a bell's does.
            let tone = phase.sin() * (1.0 + 0.7 * left * left * phase.cos());
            *sample += self.level * attack * left.powi(3) * tone;
            phase = (phase + phase_step) % TAU;
            phase_step *= bend;
        }
    }
}

/// An effect at a volume. Equal sounds have equal samples, so hosts may keep them.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Sound {
    /// Which effect it is.
    pub cue: Cue,
    /// From 0 to 100.
    pub volume: u8,
}

impl Sound {
    /// One channel, from -1 to 1, at so many samples a second.
    pub fn samples(self, rate: u32) -> Vec<f32> {
        let mut samples = Vec::new();
        for note in self.cue.notes() {
            note.mix_into(&mut samples, rate as f32);
        }
        // Ears hear ratios, so the volume is squared.
        let gain = (f32::from(self.volume) / 100.0).powi(2);
        for sample in &mut samples {
            *sample = (*sample * gain).clamp(-1.0, 1.0);
        }
        samples
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn rising_zero_crossings(cue: Cue) -> usize {
        let samples = Sound { cue, volume: 100 }.samples(48_000);
        let rises = |pair: &&[f32]| pair[0] < 0.0 && pair[1] >= 0.0;
        samples.windows(2).filter(rises).count()
    }

    #[test]
    fn each_step_of_a_combo_or_a_chain_is_higher_than_the_last() {
        for cue in [Cue::Clear, Cue::BigClear, Cue::Pop] {
            let pitches: Vec<usize> = (0..=14).map(cue).map(rising_zero_crossings).collect();
            assert!(pitches.is_sorted_by(|a, b| a < b), "{pitches:?}");
        }
    }
}
