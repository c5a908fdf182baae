//! The mixer as a wasm module for the AudioWorklet.
//!
//! The exports are plain C, because wasm-bindgen's glue needs what a worklet lacks. `mixer.ts` calls them.

#![allow(unsafe_code, reason = "only `no_mangle`, on names that nothing else has")]

use gloom::audio::{Command, Mixer};

/// The most frames that one call renders.
const FRAMES: usize = 1024;
/// In seconds: a 60 Hz frame and a render quantum, by which one tick's commands may be later than another's.
const SLACK: f64 = 0.02;

/// The mixer, and the buffers that it shares with JavaScript.
pub struct Host {
    mixer: Mixer,
    file: Vec<u8>,
    output: [[f32; FRAMES]; 2],
}

/// Makes the host that the other exports take. It lasts as long as the module's instance.
#[unsafe(no_mangle)]
pub extern "C" fn gloom_create(sample_rate: u32) -> Box<Host> {
    let mixer = Mixer::new(sample_rate).with_slack(SLACK);
    Box::new(Host { mixer, file: Vec::new(), output: [[0.0; FRAMES]; 2] })
}

/// Makes room for the file that is to be loaded next.
#[unsafe(no_mangle)]
pub extern "C" fn gloom_file(host: &mut Host, length: usize) -> *mut u8 {
    host.file = vec![0; length];
    host.file.as_mut_ptr()
}

/// Loads that file as a song or a sound effect, and says whether it was good.
#[unsafe(no_mangle)]
pub extern "C" fn gloom_load(host: &mut Host, is_song: bool, id: u8) -> bool {
    let file = std::mem::take(&mut host.file);
    if is_song { host.mixer.load_song(id, &file) } else { host.mixer.load_sample(id, &file) }.is_ok()
}

/// Obeys one encoded [`Command`].
#[unsafe(no_mangle)]
pub extern "C" fn gloom_command(
    host: &mut Host,
    kind: f64,
    first: f64,
    second: f64,
    third: f64,
    fourth: f64,
) {
    if let Some(command) = Command::decode([kind, first, second, third, fourth]) {
        host.mixer.command(command);
    }
}

/// Where [`gloom_render`] puts one side's frames; 0 is left.
#[unsafe(no_mangle)]
pub extern "C" fn gloom_output(host: &Host, side: usize) -> *const f32 {
    host.output[side].as_ptr()
}

/// Renders up to 1,024 frames.
#[unsafe(no_mangle)]
pub extern "C" fn gloom_render(host: &mut Host, frames: usize) {
    let [left, right] = &mut host.output;
    host.mixer.render(&mut left[..frames], &mut right[..frames]);
}

#[cfg(test)]
#[path = "../../tests/music/composer.rs"]
#[allow(dead_code, reason = "shared with the player's tests, which use the rest")]
mod composer;

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn commands_and_rendering_never_allocate() {
        let mut host = gloom_create(48_000);
        host.file = composer::Song::medley(1).to_mmd1();
        assert!(gloom_load(&mut host, true, 0));
        host.file = [&[1, 0, 1, 0][..], &[100; 512]].concat();
        assert!(gloom_load(&mut host, false, 0));

        let mut peak = 0f32;
        let allocations = allocation_counter::measure(|| {
            for round in 0..100 {
                let shot = Command::Effect { sample: 0, volume: 64, priority: round, at: round.into() };
                let levels = Command::Levels { music: 0.5, effects: 1.0, separation: 1.0 };
                let others = [Command::StartSong(0), levels, Command::Pause(true), Command::Pause(false)];
                let stops = [Command::FadeSong, Command::StopEffects, Command::StopSong];
                // More effects than the schedule has room for.
                for command in
                    [shot; 200].into_iter().chain(others.into_iter().chain(stops).nth(round as usize % 20))
                {
                    let [kind, first, second, third, fourth] = command.encode();
                    gloom_command(&mut host, kind, first, second, third, fourth);
                }
                gloom_render(&mut host, FRAMES);
                peak = host.output[0].iter().fold(peak, |peak, value| peak.max(*value));
            }
        });
        assert_eq!(allocations.count_total, 0);
        assert!(peak > 0.1);
    }
}
