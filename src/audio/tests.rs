//! Tests of the cues, the mixer and the recording of a script's sound.

use std::f32::consts::TAU;

use super::Cue::*;
use super::paula::Frame;
use super::score::Score;
use super::*;
use crate::game::Random;

const CUES: [Cue; 12] = [Die, Step, Hit, Stone, Home, YourTurn, Shot, Blow, Coin, Build, Win, Loss];

fn heard(cue: Cue, volume: u8) -> Vec<Frame> {
    let mut paula = Paula::new(RATE);
    paula.play(Sound { cue, volume });
    std::iter::from_fn(|| (!paula.is_silent()).then(|| paula.next_frame())).take(10 * RATE as usize).collect()
}

fn peak(frames: &[Frame]) -> u16 {
    frames.iter().flatten().map(|level| level.unsigned_abs()).max().unwrap()
}

/// Returns the magnitude of the frequency `hertz` in the left side of `frames`.
fn strength(frames: &[Frame], hertz: f32) -> f32 {
    let along = |wave: fn(f32) -> f32| -> f32 {
        frames
            .iter()
            .zip(0..)
            .map(|(frame, nth)| f32::from(frame[0]) * wave(TAU * hertz * nth as f32 / RATE as f32))
            .sum()
    };
    along(f32::sin).hypot(along(f32::cos))
}

#[test]
fn every_cue_is_heard_within_five_milliseconds_on_both_sides_and_dies_away() {
    for cue in CUES {
        let frames = heard(cue, FULL_VOLUME);
        for side in 0..2 {
            assert!(frames[..RATE as usize / 200].iter().any(|frame| frame[side].abs() > 1000), "{cue:?}");
        }
        assert!(frames.len() < 4 * RATE as usize && frames.last() == Some(&[0, 0]), "{cue:?}");
    }
}

#[test]
fn effects_are_in_the_middle_and_tunes_have_two_sides() {
    for cue in CUES {
        let is_centred = heard(cue, FULL_VOLUME).iter().all(|[left, right]| left == right);
        assert_eq!(is_centred, !matches!(cue, Win | Loss), "{cue:?}");
    }
}

#[test]
fn no_note_is_higher_than_paula_can_play() {
    for cue in CUES {
        let parts = match Score::of(cue) {
            Score::Effect(part) => vec![part],
            Score::Tune(parts) => parts.into(),
        };
        assert!(parts.iter().all(|part| part.volume <= 64 && part.notes().all(|note| note.pitch <= 21)), "{cue:?}");
    }
}

#[test]
fn volume_is_linear() {
    let [full, quarter, none] = [64, 16, 0].map(|volume| peak(&heard(Hit, volume)));
    assert!(full.abs_diff(4 * quarter) <= 4 && none == 0, "{full} {quarter} {none}");
}

#[test]
fn a_bell_is_in_tune_and_has_the_overtone_of_a_held_sample() {
    let first_note = &heard(Home, FULL_VOLUME)[..RATE as usize * 4 / 50];
    let [flat, c, sharp, image, between] =
        [494.0, 523.25, 554.0, 8287.1 - 523.25, 6500.0].map(|hz| strength(first_note, hz));
    assert!(c > 3.0 * flat.max(sharp) && image > 10.0 * between, "{flat} {c} {sharp} {image} {between}");
}

#[test]
fn a_storm_of_cues_does_not_clip() {
    let (mut paula, mut dice, mut frames) = (Paula::new(RATE), Random::new(1), Vec::new());
    for _ in 0..600 {
        (0..dice.below(3)).for_each(|_| paula.play(Sound { cue: CUES[dice.below(CUES.len())], volume: u8::MAX }));
        frames.extend((0..dice.below(900)).map(|_| paula.next_frame()));
    }
    assert!((10_000..i16::MAX as u16).contains(&peak(&frames)), "{}", peak(&frames));
}

#[test]
fn a_take_is_as_long_as_its_ticks_and_what_still_rings_goes_into_the_next() {
    let mut recording = Recording::default();
    let mut take = |ticks, sound: Option<Sound>| {
        (0..ticks).for_each(|_| recording.tick());
        sound.into_iter().for_each(|sound| recording.note(sound));
        let wav = recording.take()?;
        let levels: Vec<i16> = hound::WavReader::new(&wav[..]).unwrap().samples().map(Result::unwrap).collect();
        Ok::<_, String>((levels.len(), levels.iter().any(|&level| level != 0)))
    };
    assert_eq!(take(5, Some(Sound { cue: Hit, volume: 64 })), Ok((8820, false)));
    assert_eq!(take(1, None), Ok((1764, true)));
    assert!(take(180_001, None).unwrap_err().contains("60 minutes"));
}
