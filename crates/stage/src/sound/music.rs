//! Plays a [score](super::tunes) a sixteenth at a time.

use super::synth::{Instrument, Note};
use super::tunes::{Score, Section, Tune};
use super::{Sound, Source};

const STEPS_IN_A_BAR: usize = 16;
const STEPS_IN_A_BEAT: f32 = 4.0;
/// In danger, music is so many times faster.
const HURRY: f32 = 1.2;
/// The MIDI numbers of the lowest roots of the bass, and of the chords over it.
const BASS_FLOOR: u8 = 36;
const CHORD_FLOOR: u8 = 53;

/// What a host is to play, round and round.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Music {
    /// The tune.
    pub tune: Tune,
    /// Whether the game is close to being lost.
    pub is_urgent: bool,
    /// From 0 to 100.
    pub volume: u8,
}

/// One note of a tune.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) struct Stroke {
    instrument: Instrument,
    pitch: u8,
    milliseconds: u16,
    /// In thousandths of full level.
    level: u16,
}

impl Stroke {
    pub(super) fn note(self) -> Note {
        let length = f32::from(self.milliseconds) / 1000.0;
        let level = f32::from(self.level) / 1000.0;
        let note = Note::new(self.pitch.into(), length, level).on(self.instrument);
        match self.instrument {
            Instrument::Kick => note.sliding(-26.0),
            _ => note,
        }
    }
}

/// A note's name, such as `Bb4`, or a chord's, such as `F#m`: its semitones above C, and what follows.
fn split_name(name: &str) -> (u8, &str) {
    /// A letter's index is its semitones above C. The spaces are the black keys.
    const OCTAVE: &str = "C D EF G A B";
    let (letter, rest) = name.split_at(1);
    let natural = OCTAVE.find(letter).expect("a test plays every score") as u8;
    if let Some(rest) = rest.strip_prefix('#') {
        (natural + 1, rest)
    } else if let Some(rest) = rest.strip_prefix('b') {
        (natural - 1, rest)
    } else {
        (natural, rest)
    }
}

fn pitch_of(name: &str) -> u8 {
    let (semitones, octave) = split_name(name);
    let octave: u8 = octave.parse().expect("a test plays every score");
    12 * (octave + 1) + semitones
}

/// The pitch of a chord's tone: 1 is its root, the lowest from `floor` up, 2 its third, 3 its fifth,
/// 4 its root an octave higher, and so on.
fn chord_tone(chord: &str, tone: u8, floor: u8) -> u8 {
    let (semitones, quality) = split_name(chord);
    let root = floor + (semitones + 12 - floor % 12) % 12;
    let third = if quality == "m" { 3 } else { 4 };
    let octaves = (tone - 1) / 3;
    root + 12 * octaves + [0, third, 7][usize::from((tone - 1) % 3)]
}

/// One sixteenth of a tune.
#[derive(Debug)]
pub struct Step {
    /// What begins with it.
    pub sounds: Vec<Sound>,
    /// How long it is until the next.
    pub seconds: f32,
}

/// Keeps the place in a tune. It begins silent.
#[derive(Debug, Default)]
pub struct Sequencer {
    music: Option<Music>,
    /// The tune that was last played.
    tune: Option<Tune>,
    /// The next step, counted from the start of its score.
    position: usize,
}

impl Sequencer {
    /// Goes on from the same place, after a silence too, unless the tune is another.
    pub fn follow(&mut self, music: Option<Music>) {
        if let Some(Music { tune, .. }) = music
            && self.tune != Some(tune)
        {
            self.tune = Some(tune);
            self.position = 0;
        }
        self.music = music;
    }

    /// Whether it has music to play.
    pub fn is_playing(&self) -> bool {
        self.music.is_some()
    }

    /// Whether the next step is the first of the tune.
    pub fn is_at_start(&self) -> bool {
        self.position == 0
    }

    /// Takes the next step, unless it is silent. After the last comes the first.
    pub fn next_step(&mut self) -> Option<Step> {
        let music = self.music?;
        let score = music.tune.score();
        let mut bars = score
            .form
            .iter()
            .flat_map(|section| (0..section.melody.len()).map(move |bar| (*section, bar)));
        let (section, bar) = bars
            .nth(self.position / STEPS_IN_A_BAR)
            .expect("the position wraps");
        let beat_seconds = 60.0 / f32::from(score.beats_a_minute);
        let mut seconds = beat_seconds / STEPS_IN_A_BEAT;
        if music.is_urgent {
            seconds /= HURRY;
        }
        let mut builder = StepBuilder {
            score,
            section,
            bar,
            step: self.position % STEPS_IN_A_BAR,
            step_seconds: seconds,
            strokes: Vec::new(),
        };
        builder.play_melody();
        builder.play_harmony();
        builder.play_drums(music.is_urgent);

        self.position += 1;
        if self.position.is_multiple_of(STEPS_IN_A_BAR) && bars.next().is_none() {
            self.position = 0;
        }
        let sound = |stroke| Sound {
            source: Source::Music(stroke),
            volume: music.volume,
        };
        let sounds = builder.strokes.into_iter().map(sound).collect();
        Some(Step { sounds, seconds })
    }
}

/// A tone of the chord, and how long it is held.
struct HeldTone {
    tone: u8,
    seconds: f32,
}

/// Collects what each part of a score strikes at one step of one bar.
struct StepBuilder {
    score: &'static Score,
    section: &'static Section,
    bar: usize,
    step: usize,
    step_seconds: f32,
    strokes: Vec<Stroke>,
}

impl StepBuilder {
    fn strike(&mut self, instrument: Instrument, pitch: u8, seconds: f32, level: f32) {
        self.strokes.push(Stroke {
            instrument,
            pitch,
            milliseconds: (1000.0 * seconds) as u16,
            level: (1000.0 * level * self.score.level) as u16,
        });
    }

    fn play_melody(&mut self) {
        let symbols: Vec<&str> = self.section.melody[self.bar].split_whitespace().collect();
        let steps_each = STEPS_IN_A_BAR / symbols.len();
        let rest_of_bar = &symbols[self.step / steps_each..];
        if !self.step.is_multiple_of(steps_each) || matches!(rest_of_bar[0], "." | "-") {
            return;
        }
        let holds = rest_of_bar[1..].iter().take_while(|&&symbol| symbol == "-");
        let steps = (1 + holds.count()) * steps_each;
        let seconds = steps as f32 * self.step_seconds + self.score.ring;
        self.strike(self.score.lead, pitch_of(rest_of_bar[0]), seconds, 0.2);
    }

    /// What a pattern begins at this step.
    fn tone_of(&self, pattern: &str) -> Option<HeldTone> {
        let mut rest_of_bar = pattern.chars().skip(self.step);
        let tone = rest_of_bar.next()?.to_digit(10)? as u8;
        let steps = 1 + rest_of_bar.take_while(|&symbol| symbol == '-').count();
        let seconds = steps as f32 * self.step_seconds;
        Some(HeldTone { tone, seconds })
    }

    fn play_harmony(&mut self) {
        let chord = self.section.chords[self.bar];
        if let Some(HeldTone { tone, seconds }) = self.tone_of(self.section.bass) {
            let pitch = chord_tone(chord, tone, BASS_FLOOR);
            self.strike(Instrument::Bass, pitch, seconds, 0.22);
        }
        if let Some(HeldTone { tone, seconds }) = self.tone_of(self.section.figure) {
            let pitch = chord_tone(chord, tone, CHORD_FLOOR);
            self.strike(Instrument::Mallet, pitch, seconds + 0.15, 0.1);
        }
        if self.step == 0 {
            let seconds = (STEPS_IN_A_BAR + 1) as f32 * self.step_seconds;
            for tone in 1..=3 {
                let pitch = chord_tone(chord, tone, CHORD_FLOOR);
                self.strike(Instrument::Pad, pitch, seconds, 0.035);
            }
        }
    }

    /// In danger, a hat fills every gap.
    fn play_drums(&mut self, is_urgent: bool) {
        match self.section.drums.chars().nth(self.step) {
            Some('K') => self.strike(Instrument::Kick, 52, 0.16, 0.32),
            Some('S') => self.strike(Instrument::Snare, 55, 0.14, 0.22),
            Some('h') => self.strike(Instrument::Hat, 0, 0.05, 0.08),
            _ if is_urgent => self.strike(Instrument::Hat, 0, 0.04, 0.06),
            _ => {}
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn notes_have_their_midi_numbers() {
        assert_eq!(["C4", "A4", "Bb4", "F#5"].map(pitch_of), [60, 69, 70, 78]);
    }

    #[test]
    fn a_chord_is_its_root_third_and_fifth() {
        let tones = |chord| [1, 2, 3, 4].map(|tone| chord_tone(chord, tone, 60));
        assert_eq!(tones("C"), ["C4", "E4", "G4", "C5"].map(pitch_of));
        assert_eq!(tones("F#m"), ["F#4", "A4", "C#5", "F#5"].map(pitch_of));
    }

    #[test]
    fn every_bar_is_whole() {
        for tune in Tune::ALL {
            for section in tune.score().form {
                for pattern in [section.bass, section.figure, section.drums] {
                    assert_eq!(pattern.len(), STEPS_IN_A_BAR, "{pattern}");
                }
                for bar in section.melody {
                    assert!(
                        matches!(bar.split_whitespace().count(), 1 | 8 | 16),
                        "{bar}"
                    );
                }
            }
        }
    }
}
