//! The notes of each cue.

use super::Cue;
use super::samples::Instrument::{self, *};

/// One note of a part. Starting it cuts off the part's previous note.
#[derive(Clone, Copy)]
pub struct Note {
    /// The start time within the cue, in fiftieths of a second.
    pub start: u32,
    /// The pitch in semitones above the instrument's natural pitch. Paula's shortest period limits it to 21.
    pub pitch: i8,
}

/// The notes that one channel plays, with their instrument and volume.
#[derive(Clone, Copy)]
pub struct Part {
    pub instrument: Instrument,
    /// The volume, from 0 to 64.
    pub volume: u8,
    notes: &'static [(u32, i8)],
}

impl Part {
    pub fn notes(self) -> impl Iterator<Item = Note> {
        self.notes.iter().map(|&(start, pitch)| Note { start, pitch })
    }
}

/// The parts that make up a cue.
pub enum Score {
    /// One part, played on a left and a right channel together so that it sounds centred.
    Effect(Part),
    /// One part for each channel.
    Tune([Part; 4]),
}

const fn part(instrument: Instrument, volume: u8, notes: &'static [(u32, i8)]) -> Part {
    Part { instrument, volume, notes }
}

const ONCE: &[(u32, i8)] = &[(0, 0)];

/// A fanfare in C major: it climbs the chord, passes through F and G, and returns to C.
const WIN: [Part; 4] = [
    part(Horn, 56, &[(0, -5), (6, 0), (12, 4), (18, 7), (30, 4), (36, 9), (48, 5), (54, 7), (66, 11), (72, 12)]),
    part(Horn, 48, &[(0, -8), (6, -5), (12, 0), (18, 4), (30, 0), (36, 5), (48, 0), (54, 2), (66, 5), (72, 4)]),
    part(Bass, 60, &[(0, 0), (18, 0), (36, 5), (54, 7), (72, 0)]),
    part(Bell, 36, &[(18, 12), (36, 12), (54, 14), (72, 7), (76, 12), (80, 16), (84, 19)]),
];

/// Four descending notes that end in C minor.
const LOSS: [Part; 4] = [
    part(Horn, 40, &[(0, -5), (14, -7), (28, -9), (42, -12)]),
    part(Horn, 34, &[(0, -9), (14, -10), (28, -12), (42, -17)]),
    part(Bass, 50, &[(0, 0), (28, -4), (42, -5)]),
    part(Bass, 40, &[(42, 3)]),
];

impl Score {
    pub fn of(cue: Cue) -> Score {
        Score::Effect(match cue {
            Cue::Die => part(Rattle, 48, ONCE),
            Cue::Step => part(Tap, 36, ONCE),
            Cue::Hit => part(Thump, 64, ONCE),
            Cue::Stone => part(Thud, 64, ONCE),
            Cue::Home => part(Bell, 52, &[(0, 0), (4, 4), (8, 7), (12, 12)]),
            Cue::YourTurn => part(Bell, 26, &[(0, 2), (5, 7)]),
            Cue::Shot => part(Zap, 24, ONCE),
            Cue::Blow => part(Blast, 64, ONCE),
            Cue::Coin => part(Bell, 40, &[(0, 14), (3, 19)]),
            Cue::Build => part(Tap, 56, &[(0, -7), (6, -7), (12, -2)]),
            Cue::Win => return Score::Tune(WIN),
            Cue::Loss => return Score::Tune(LOSS),
        })
    }
}
