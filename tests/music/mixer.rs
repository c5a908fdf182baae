//! What comes out of the mixer.

use std::f64::consts::TAU;

use gloom::audio::Command::{self, *};
use gloom::audio::Mixer;
use gloom::audio::paula::CLOCK_HZ;

use crate::composer::{Dice, Instrument, Song};

const HARD: Command = Levels { music: 1.0, effects: 1.0, separation: 1.0 };
const SHOT: Command = Effect { sample: 0, volume: 64, priority: 0, at: 0.0 };

fn sample(period: u16, pcm: &[u8]) -> Vec<u8> {
    [&period.to_be_bytes(), &(pcm.len() as u16 / 2).to_be_bytes(), pcm].concat()
}

/// Four voices that repeat a wave at period 428 for ever.
fn drone(wave: &[u8]) -> Song {
    let repeat = [0, wave.len() as u16 / 2];
    let mut lines = vec![vec![[0; 4]; 4]; 200];
    lines[0].fill([13, 1, 0, 0]);
    Song::new(Instrument { pcm: wave.to_vec(), repeat, volume: 64, ..Instrument::default() }, lines)
}

/// Starts at its peak, and is 130 Hz at period 428.
fn cosine() -> Vec<u8> {
    (0..64).map(|step| (127.0 * (TAU * f64::from(step) / 64.0).cos()).round() as i8 as u8).collect()
}

/// With `wave` as song 0, and many times over as effect 0.
fn mixer(rate: u32, wave: &[u8]) -> Mixer {
    let mut mixer = Mixer::new(rate);
    mixer.load_song(0, &drone(wave).to_mmd1()).unwrap();
    mixer.load_sample(0, &sample(428, &wave.repeat(30_000 / wave.len()))).unwrap();
    mixer.command(HARD);
    mixer
}

fn play(mixer: &mut Mixer, commands: &[Command], frames: usize) -> [Vec<f32>; 2] {
    commands.iter().for_each(|&command| mixer.command(command));
    let (mut left, mut right) = (vec![9.0; frames], vec![9.0; frames]);
    mixer.render(&mut left, &mut right);
    [left, right]
}

fn peak(wave: &[f32]) -> f32 {
    wave.iter().fold(0.0, |peak, value| peak.max(value.abs()))
}

/// The amplitude at a frequency in cycles a frame, through a Blackman-Harris window.
fn amplitude(wave: &[f32], frequency: f64) -> f64 {
    let (mut real, mut imaginary) = (0.0, 0.0);
    for (frame, &value) in wave.iter().enumerate() {
        let turn = TAU * frame as f64 / wave.len() as f64;
        let window =
            0.35875 - 0.48829 * turn.cos() + 0.14128 * (2.0 * turn).cos() - 0.01168 * (3.0 * turn).cos();
        let (sin, cos) = (TAU * frequency * frame as f64).sin_cos();
        real += f64::from(value) * window * cos;
        imaginary += f64::from(value) * window * sin;
    }
    2.0 * real.hypot(imaginary) / (0.35875 * wave.len() as f64)
}

#[test]
fn a_square_wave_has_its_pitch_and_no_alias_above_minus_60_db() {
    let mut worst = f64::MIN;
    for rate in [8000, 22_050, 44_100, 48_000, 96_000] {
        for period in [113, 124, 162, 321, 428, 870] {
            let mut mixer = mixer(rate, &[0; 4]);
            mixer.load_sample(0, &sample(period, &[127, 129].repeat(30_000))).unwrap();
            let [wave, _] = play(&mut mixer, &[SHOT], 6000);
            let pitch = f64::from(CLOCK_HZ) / f64::from(2 * period) / f64::from(rate);
            // The fundamental of a square wave, at the gain of one voice.
            let full = 0.33 * (127.0 / 128.0) * 8.0 / TAU;
            if pitch < 0.35 {
                assert!((amplitude(&wave[2000..], pitch) / full - 1.0).abs() < 0.01, "{rate} {period}");
            }
            let (true_tones, folded): (Vec<_>, Vec<_>) =
                (0..40).map(|n| f64::from(2 * n + 1) * pitch).partition(|&harmonic| harmonic < 0.5);
            for alias in folded.iter().map(|harmonic| (harmonic - harmonic.round()).abs()) {
                if true_tones.iter().all(|tone| (tone - alias).abs() > 0.002) {
                    worst = worst.max(20.0 * (amplitude(&wave[2000..], alias) / full).log10());
                }
            }
        }
    }
    println!("the loudest alias is at {worst:.1} dB");
    assert!((-120.0..-60.0).contains(&worst), "{worst} dB");
}

#[test]
fn eight_loud_voices_do_not_clip() {
    let mut mixer = mixer(48_000, &[[127; 40], [128; 40]].concat());
    let [left, right] = play(&mut mixer, &[StartSong(0), SHOT, SHOT, SHOT, SHOT], 48_000);
    assert!((0.9..1.0).contains(&peak(&left).max(peak(&right))));
    // The limiter turns the wave down; it does not flatten its tops.
    assert!(left[4800..].iter().filter(|value| value.abs() > 0.975).count() < 1000);
}

#[test]
fn nothing_clicks() {
    let steepest = |wave: &[f32]| peak(&wave.windows(2).map(|pair| pair[1] - pair[0]).collect::<Vec<_>>());
    let mute = Levels { music: 0.0, effects: 0.0, separation: 1.0 };
    let scripts = [
        [StartSong(0), Pause(true), Pause(false), StopSong],
        [StartSong(0), mute, HARD, StartSong(0)],
        [SHOT, Pause(true), Pause(false), StopEffects],
    ];
    for (script, lasting) in
        scripts.iter().flat_map(|script| [2000, 2100, 2220].map(|frames| (script, frames)))
    {
        let mut mixer = mixer(48_000, &cosine());
        let wave: Vec<f32> =
            script.iter().flat_map(|&step| play(&mut mixer, &[step], lasting)[0].clone()).collect();
        // The wave's own steps are a tenth of its height; a click would be most of it.
        assert!(steepest(&wave) < 0.15 * peak(&wave), "{script:?}: {} of {}", steepest(&wave), peak(&wave));
    }
}

#[test]
fn a_pause_holds_everything_and_loses_nothing() {
    let (mut paused, mut steady) = (mixer(48_000, &cosine()), mixer(48_000, &cosine()));
    // Quiet enough to leave the limiter alone.
    let start = [Levels { music: 0.5, effects: 0.5, separation: 1.0 }, StartSong(0), SHOT];
    let [expected, _] = play(&mut steady, &start, 6000);
    play(&mut paused, &start, 1000);
    let [fading, _] = play(&mut paused, &[Pause(true)], 500_000);
    let ramp = fading.iter().rposition(|&value| value != 0.0).unwrap() + 2;
    assert!((478..484).contains(&ramp), "{ramp}");
    let [resumed, _] = play(&mut paused, &[Pause(false)], 3000);
    let same = |ramp: usize| (500..3000).all(|n| (resumed[n] - expected[1000 + ramp + n]).abs() < 1e-5);
    assert!((ramp - 1..=ramp + 1).any(same));
}

#[test]
fn voices_go_left_right_right_left_and_separation_blends_them() {
    let mut hard = mixer(48_000, &cosine());
    let sides =
        [(); 4].map(|()| play(&mut hard, &[SHOT], 368 * 8).map(|side| amplitude(&side, 129.49 / 48_000.0)));
    assert_eq!(
        sides.map(|sides| sides.map(|side| (side / 0.33).round())),
        [[1., 0.], [1., 1.], [1., 2.], [2., 2.]]
    );
    for (separation, share) in [(0.0, 1.0), (0.5, 1.0 / 3.0), (1.0, 0.0)] {
        let levels = Levels { music: 1.0, effects: 1.0, separation };
        let [left, right] = play(&mut mixer(48_000, &cosine()), &[levels, SHOT], 1000);
        assert!((peak(&right) / peak(&left) - share).abs() < 1e-4);
    }
}

#[test]
fn music_and_effects_have_their_own_volumes_and_mute_is_silent_from_the_first_frame() {
    let heard = |command, music, effects| {
        let levels = Levels { music, effects, separation: 1.0 };
        peak(&play(&mut mixer(48_000, &cosine()), &[levels, command], 1000)[0])
    };
    assert_eq!([heard(SHOT, 1.0, 0.0), heard(StartSong(0), 0.0, 1.0), heard(SHOT, 1.0, f32::NAN)], [0.0; 3]);
    assert_eq!(heard(SHOT, 0.0, 0.5) / heard(SHOT, 0.0, 1.0), 0.5);
    assert_eq!(heard(StartSong(0), 0.5, 0.0) / heard(StartSong(0), 7.0, 0.0), 0.5);
}

#[test]
fn the_fade_takes_128_pal_frames() {
    let mut mixer = mixer(8000, &cosine());
    let full = peak(&play(&mut mixer, &[StartSong(0)], 4000)[0][3000..]);
    let [wave, _] = play(&mut mixer, &[FadeSong], 32_000);
    let at = |frame: usize| peak(&wave[frame * 160..][..160]) / full;
    assert!((at(64) - 0.5).abs() < 0.02 && at(120) > 0.04 && at(132) < 0.001, "{} {}", at(64), at(120));
    assert_eq!(at(190), 0.0);
    assert!(peak(&play(&mut mixer, &[StartSong(0)], 4000)[0][3000..]) > 0.99 * full);
}

#[test]
fn the_timer_runs_at_49_805_hz() {
    let instrument = Instrument { pcm: vec![127; 20], volume: 64, ..Instrument::default() };
    let mut mixer = Mixer::new(8000);
    let song = Song { ticks_per_line: 50, ..Song::new(instrument, vec![vec![[13, 1, 0, 0]]]) };
    mixer.load_song(0, &song.to_mmd1()).unwrap();
    let [wave, _] = play(&mut mixer, &[StartSong(0)], 8000 * 101);
    let onset = |from: usize| from + wave[from..].iter().position(|&value| value > 0.05).unwrap();
    let hz = 5000.0 * 8000.0 / (onset(8000 * 100) - onset(0)) as f64;
    assert!((hz - 49.805_448).abs() < 0.0002, "{hz}");
}

#[test]
fn the_amigas_filter_cuts_the_highs() {
    let tone = |flags| {
        let mut mixer = Mixer::new(48_000);
        let song = Song { flags: [flags, 0], transpose: 12, ..drone(&[127, 129, 127, 129]) };
        mixer.load_song(0, &song.to_mmd1()).unwrap();
        amplitude(&play(&mut mixer, &[StartSong(0)], 4000)[0], f64::from(CLOCK_HZ) / 428.0 / 48_000.0)
    };
    assert!((0.11..0.17).contains(&(tone(1) / tone(0))));
}

#[test]
fn a_song_starts_when_it_arrives_and_a_bad_file_changes_nothing() {
    let mut mixer = mixer(8000, &cosine());
    assert_eq!(peak(&play(&mut mixer, &[StartSong(9), StartSong(1)], 500)[0]), 0.0);
    mixer.load_song(1, &drone(&cosine()).to_mmd1()).unwrap();
    assert!(mixer.load_song(1, b"MMD1").is_err() && mixer.load_song(2, b"").is_err());
    assert!(mixer.load_sample(32, &sample(428, &[1; 2])).is_err());
    assert!(peak(&play(&mut mixer, &[], 500)[0]) > 0.5);
}

#[test]
fn a_game_stepped_by_hand_hears_each_shot_at_the_same_place_in_its_tick() {
    let mut mixer = mixer(22_050, &[0; 4]);
    mixer.load_sample(0, &sample(321, &[127, 129].repeat(20))).unwrap();
    for tick in 0..200 {
        let shot = Effect { sample: 0, volume: 64, priority: 0, at: 1234.5678 + f64::from(tick) * 0.04 };
        let shots = &[shot][..usize::from(tick % 3 == 0)];
        let onset = play(&mut mixer, shots, 882)[0].iter().position(|&value| value > 0.015);
        assert_eq!(onset, (tick % 3 == 0).then_some(16), "tick {tick}");
    }
}

#[test]
fn the_output_does_not_depend_on_how_it_is_cut_up() {
    let start = || {
        let mut mixer = mixer(44_100, &cosine());
        mixer.load_song(0, &Song::medley(2).to_mmd1()).unwrap();
        play(&mut mixer, &[StartSong(0), SHOT, Effect { sample: 0, volume: 9, priority: 0, at: 0.1 }], 0);
        mixer
    };
    let (mut mixer, mut dice, mut pieces) = (start(), Dice(1), Vec::new());
    for _ in 0..800 {
        pieces.extend(&play(&mut mixer, &[], dice.roll(0..=255).into())[1]);
    }
    let [_, whole] = std::thread::scope(|scope| {
        let (mut mixer, frames) = (start(), pieces.len());
        scope.spawn(move || play(&mut mixer, &[], frames)).join().unwrap()
    });
    assert!(peak(&whole) > 0.1 && whole.iter().zip(&pieces).all(|(a, b): (&f32, &f32)| (a - b).abs() < 1e-4));
}
