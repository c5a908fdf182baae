//! A module that loads also plays, without a panic and within full scale.

#![no_main]

use gloom::audio::med::Sequencer;
use gloom::audio::{Command, Mixer};
use gloom::formats::med::Module;

libfuzzer_sys::fuzz_target!(|file: &[u8]| {
    let Ok(module) = Module::parse(file) else { return };
    let mut player = Sequencer::new(&module);
    for _ in 0..400 {
        player.tick(&module);
    }
    // Mixing is far slower than the rest, so only some inputs get that far.
    if file.len().is_multiple_of(8) {
        let mut mixer = Mixer::new(8000);
        mixer.load_song(0, file).unwrap();
        mixer.command(Command::StartSong(0));
        let (mut left, mut right) = ([0.0; 1000], [0.0; 1000]);
        mixer.render(&mut left, &mut right);
        assert!(left.iter().chain(&right).all(|value| value.abs() <= 1.0));
    }
});
