//! `gloom music`.

use std::path::Path;
use std::process::{Command, Output};

use crate::composer::Song;
use crate::testing;

fn render(song: &Path, wav: &Path, seconds: &str) -> Output {
    let mut command = Command::new(env!("CARGO_BIN_EXE_gloom"));
    command.arg("music").arg(song).arg("--wav").arg(wav).args(["--seconds", seconds]).output().unwrap()
}

#[test]
fn renders_as_many_seconds_as_asked_at_48_khz() {
    let folder = tempfile::tempdir().unwrap();
    let (song, wav) = (folder.path().join("song"), folder.path().join("out.wav"));
    std::fs::write(&song, Song::medley(1).to_mmd1()).unwrap();
    assert!(render(&song, &wav, "1.5").status.success());
    let mut wav = hound::WavReader::open(wav).unwrap();
    assert_eq!((wav.spec().sample_rate, wav.spec().channels, wav.duration()), (48_000, 2, 72_000));
    assert!(wav.samples::<i16>().any(|value| value.unwrap() > 3000));
}

#[test]
fn a_packed_song_sounds_like_a_plain_one() {
    let Some(deluxe) = testing::other_game_folder("deluxe") else { return };
    let folder = tempfile::tempdir().unwrap();
    let (packed, plain) = (deluxe.join("sfxs/med2"), folder.path().join("plain"));
    let file = std::fs::read(&packed).unwrap();
    assert!(file.starts_with(b"CrM2"));
    std::fs::write(&plain, gloom::formats::crunch::unpack(&file).unwrap()).unwrap();
    let wav = folder.path().join("out.wav");
    let [first, second] = [packed, plain].map(|song| {
        assert!(render(&song, &wav, "1").status.success());
        std::fs::read(&wav).unwrap()
    });
    assert!(first == second);
}

#[test]
fn bad_input_is_explained_and_loses_nothing() {
    let folder = tempfile::tempdir().unwrap();
    let [good, cut, wav] = ["good", "cut", "out.wav"].map(|name| folder.path().join(name));
    let file = Song::medley(1).to_mmd1();
    std::fs::write(&good, &file).unwrap();
    std::fs::write(&cut, &file[..600]).unwrap();
    std::fs::write(&wav, "earlier").unwrap();
    for (song, out, seconds, cause) in [
        (&cut, &wav, "1", "cut: it is cut short in its song"),
        (&good, &wav, "NaN", "a number from 0 to 21600"),
        (&good, &good, "1", "would be overwritten"),
    ] {
        let output = render(song, out, seconds);
        let message = String::from_utf8_lossy(&output.stderr);
        assert!(!output.status.success() && message.contains(cause), "{message}");
    }
    assert_eq!([good, wav].map(|path| std::fs::read(path).unwrap()), [file, b"earlier".to_vec()]);
}
