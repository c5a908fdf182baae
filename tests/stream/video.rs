//! `gloom render` to a video, and the options that it shares with a folder.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use serde_json::Value;
use tempfile::TempDir;

use crate::support::*;

/// Two seconds, with shots in both.
const SHOOTING: &str = "gloom-replay 1\nmap map1_1\n4 U\n1 UF\n20 R\n1 F\n12 L\n1 F\n11 R\n";

/// A home with [`SHOOTING`] in `run.replay`, unless the test must be skipped.
fn home_with_ffmpeg() -> Option<TempDir> {
    if Command::new("ffprobe").arg("-version").output().is_err() {
        crate::testing::skip("it needs ffmpeg and ffprobe on the PATH");
        return None;
    }
    let home = home();
    write(home.path(), "run.replay", SHOOTING);
    Some(home)
}

/// The command, able to find ffmpeg.
fn gloom_with_ffmpeg(home: &TempDir, arguments: &str) -> Command {
    let mut command = gloom(home.path(), arguments);
    command.env("PATH", std::env::var_os("PATH").unwrap());
    command
}

#[track_caller]
fn expect_of(command: &mut Command, code: i32, parts: &[&str]) {
    let output = command.output().unwrap();
    let printed = String::from_utf8_lossy(&output.stderr);
    assert_eq!(output.status.code(), Some(code), "{printed}");
    assert_mentions(&printed, parts);
}

/// What ffmpeg or ffprobe prints of a video, which it must find nothing wrong with.
#[track_caller]
fn read_with(program: &str, video: &Path, options: &str) -> Vec<u8> {
    let output =
        Command::new(program).args(["-v", "error", "-i"]).arg(video).args(options.split(' ')).output();
    let output = output.unwrap();
    assert!(
        output.status.success() && output.stderr.is_empty(),
        "{}",
        String::from_utf8_lossy(&output.stderr)
    );
    output.stdout
}

fn streams(video: &Path) -> Vec<Value> {
    let report: Value =
        serde_json::from_slice(&read_with("ffprobe", video, "-show_streams -of json")).unwrap();
    report["streams"].as_array().unwrap().clone()
}

/// Its frames, as RGBA at the original's size.
fn frames_of(video: &Path) -> Vec<Vec<u8>> {
    let pixels = read_with("ffmpeg", video, "-vf scale=320:240:flags=area -pix_fmt rgba -f rawvideo -");
    pixels.chunks(320 * 240 * 4).map(<[u8]>::to_vec).collect()
}

fn sound_of(video: &Path) -> Vec<i16> {
    samples(&read_with("ffmpeg", video, "-f s16be -"))
}

/// The mean difference between two frames' bytes.
fn difference(ours: &[u8], theirs: &[u8]) -> f64 {
    ours.iter().zip(theirs).map(|(&a, &b)| f64::from(a.abs_diff(b))).sum::<f64>() / ours.len() as f64
}

/// 1 for the same sound at the same time, and about 0 for another.
fn correlation(ours: &[i16], theirs: &[i16]) -> f64 {
    let dot = |a: &[i16], b: &[i16]| a.iter().zip(b).map(|(&a, &b)| f64::from(a) * f64::from(b)).sum::<f64>();
    dot(ours, theirs) / (dot(ours, ours) * dot(theirs, theirs)).sqrt()
}

#[track_caller]
fn assert_shows(video: &Path, frames: &[Vec<u8>], sound: &[i16]) {
    let (their_frames, their_sound) = (frames_of(video), sound_of(video));
    assert_eq!(their_frames.len(), frames.len());
    let worst = frames.iter().zip(&their_frames).map(|(ours, theirs)| difference(ours, theirs));
    let worst = worst.fold(0.0, f64::max);
    assert!(worst < 3.0, "a frame of {} is off by {worst}", video.display());
    // AAC comes in blocks of 1,024 samples, and ffmpeg decodes all of the last.
    assert!((sound.len()..sound.len() + 2 * 1024).contains(&their_sound.len()), "{}", their_sound.len());
    let likeness = correlation(sound, &their_sound);
    assert!(likeness > 0.95, "the sound of {} has a correlation of {likeness}", video.display());
}

fn entries(folder: &Path) -> Vec<PathBuf> {
    let entries = walkdir::WalkDir::new(folder).sort_by_file_name().into_iter();
    entries.flatten().map(walkdir::DirEntry::into_path).collect()
}

#[test]
fn each_kind_of_video_has_the_games_picture_and_sound() {
    let Some(home) = home_with_ffmpeg() else { return };
    let (frames, sound) = played(replaying(SHOOTING).sample_rate(48_000));
    assert!(is_audible(&sound) && difference(&frames[20], &frames[21]) > 3.0);
    for (name, picture_codec, sound_codec) in [
        ("a.mp4", "h264", "aac"),
        ("a.WebM", "vp9", "opus"),
        ("a.MKV", "h264", "flac"),
        ("a.mov", "h264", "aac"),
    ] {
        expect_of(&mut gloom_with_ffmpeg(&home, &format!("render run.replay -o {name}")), 0, &["50 frames"]);
        let video = home.path().join(name);
        let [picture, voice] = &streams(&video)[..] else { panic!("{name} should have two streams") };
        assert_eq!([&picture["codec_name"], &voice["codec_name"]], [picture_codec, sound_codec]);
        assert_eq!([&picture["width"], &picture["height"]], [960, 720]);
        assert_eq!([&picture["pix_fmt"], &picture["color_space"]], ["yuv420p", "bt709"]);
        if sound_codec == "aac" {
            assert_eq!([&picture["duration"], &voice["duration"]], ["2.000000"; 2]);
        }
        assert_shows(&video, &frames, &sound);
    }
    let names = [".", "run.replay", "level.txt"].len() + 4;
    assert_eq!(entries(home.path()).len(), names);
}

#[test]
fn a_part_is_cut_from_the_whole() {
    let home = home();
    write(home.path(), "run.replay", SHOOTING);
    expect(&home, "render run.replay -o whole", 0, &["50 frames"]);
    expect(&home, "render run.replay -o part --from 0:01.04 --to 40t", 0, &["14 frames"]);
    let read = |name: String| fs::read(home.path().join(name)).unwrap();
    for number in 1..=14 {
        assert!(read(format!("part/{number:06}.png")) == read(format!("whole/{:06}.png", number + 26)));
    }
    // The part starts in the middle of a shot's sound.
    let [whole, part] = ["whole", "part"].map(|name| {
        let mut wav = hound::WavReader::open(home.path().join(name).join("sound.wav")).unwrap();
        wav.samples().map(Result::unwrap).collect::<Vec<i16>>()
    });
    const TICK: usize = 2 * 44_100 / 25;
    assert!(part == whole[26 * TICK..40 * TICK] && is_audible(&part[..TICK]));

    expect(&home, "render run.replay -o end --from 1.8 --to 10:00", 0, &["5 frames"]);
    expect(&home, "render run.replay -o smooth --to 0.2 --fps 50", 0, &["10 frames"]);
}

#[test]
fn a_part_of_a_video_has_its_own_picture_and_sound() {
    let Some(home) = home_with_ffmpeg() else { return };
    let (frames, sound) = played(replaying(SHOOTING).sample_rate(48_000).fps(50));
    let arguments = "render run.replay -o part.mp4 --from 1 --to 1.6 --fps 50";
    expect_of(&mut gloom_with_ffmpeg(&home, arguments), 0, &["30 frames (0.60 s"]);
    assert_shows(&home.path().join("part.mp4"), &frames[51..81], &sound[51 * 1920..81 * 1920]);
}

#[test]
fn a_video_has_the_size_that_is_asked_for_or_the_next_even_one() {
    let Some(home) = home_with_ffmpeg() else { return };
    for (name, size, even) in [
        ("a.mp4", "427x241", [428, 242]),
        ("a.webm", "321x320", [322, 320]),
        ("a.mkv", "320x240", [320, 240]),
    ] {
        let arguments = format!("render run.replay -o {name} --from 1.8 --size {size}");
        expect_of(&mut gloom_with_ffmpeg(&home, &arguments), 0, &["5 frames"]);
        let video = home.path().join(name);
        let picture = &streams(&video)[0];
        assert_eq!([&picture["width"], &picture["height"]], even);
        let (frames, _) = played(replaying(SHOOTING).size(size.parse().unwrap()));
        let crop = format!("-vf format=rgba,crop={}:0:0 -f rawvideo -", size.replace('x', ":"));
        let (ours, theirs) = (frames[45..].concat(), read_with("ffmpeg", &video, &crop));
        assert!(ours.len() == theirs.len() && difference(&ours, &theirs) < 4.0, "{name}");
    }
}

#[test]
fn the_hud_can_be_left_out() {
    let home = home();
    expect(&home, "render run.replay --from 19t --no-hud", 0, &["1 frames"]);
    let file = std::io::Cursor::new(fs::read(home.path().join("run/000001.png")).unwrap());
    let mut pixels = vec![0; 320 * 240 * 4];
    png::Decoder::new(file).read_info().unwrap().next_frame(&mut pixels).unwrap();
    let [with, without] = [true, false].map(|hud| played(replaying(REPLAY).hud(hud)).0.pop().unwrap());
    assert!(pixels == without && pixels != with);
}

#[test]
fn a_part_with_nothing_in_it_is_refused() {
    let home = home();
    let before = entries(home.path());
    expect(&home, "render run.replay --from 5", 1, &["--from 0:05", "end, 0:00.80"]);
    expect(&home, "render run.replay -o run.mp4 --from 0.4 --to 10t", 1, &["must be later"]);
    expect(&home, "render run.replay --to 0", 1, &["must be later"]);
    expect(&home, "render run.replay --to 5t --fps 1", 1, &["no frame"]);
    expect(&home, "render run.replay --from soon", 2, &["1:30"]);
    assert_eq!(entries(home.path()), before);
}

#[test]
fn without_ffmpeg_it_says_so() {
    let home = home();
    let before = entries(home.path());
    expect_of(
        gloom(home.path(), "render run.replay -o run.mp4").env("PATH", home.path()),
        1,
        &["needs ffmpeg"],
    );
    assert_eq!(entries(home.path()), before);
}

#[test]
fn a_folder_may_have_a_videos_name() {
    let home = home();
    fs::create_dir(home.path().join("there.mp4")).unwrap();
    expect(&home, "render run.replay --to 1t -o there.mp4", 0, &["sound.wav"]);
    expect(&home, "render run.replay --to 1t -o new.mp4/", 0, &["sound.wav"]);
    expect(&home, "render run.replay --to 1t -o run.avi", 0, &["will be a folder", ".mp4"]);
}

#[cfg(unix)]
mod unix {
    use std::os::unix::fs::{PermissionsExt, symlink};
    use std::os::unix::process::ExitStatusExt;

    use super::*;

    #[test]
    fn any_name_is_only_a_name() {
        let Some(home) = home_with_ffmpeg() else { return };
        fs::create_dir(home.path().join("a:b %d")).unwrap();
        for name in ["-y.mp4", "pipe:1.mp4", "100%03d.mp4", "a:b %d/'$(x)' é|;.mp4"] {
            let mut command = gloom_with_ffmpeg(&home, "render run.replay --to 2t --no-sound");
            expect_of(command.arg(format!("--output={name}")), 0, &[name]);
            assert_eq!(streams(&home.path().join(name)).len(), 1);
        }
    }

    #[test]
    fn a_failure_keeps_the_old_video_and_leaves_nothing() {
        let Some(home) = home_with_ffmpeg() else { return };
        write(home.path(), "old.mp4", "earlier");
        write(home.path(), "altered.replay", format!("{REPLAY}check 12345678\n5 U\n"));
        write(home.path(), "empty.replay", "gloom-replay 1\nmap map1_1\n");
        symlink("run.replay", home.path().join("input.mp4")).unwrap();
        for (folder, script) in [("broken", "echo Unknown encoder >&2; exit 1"), ("quiet", "exit 0")] {
            write(&home.path().join(folder), "ffmpeg", format!("#!/bin/sh\n{script}\n"));
            fs::set_permissions(home.path().join(folder).join("ffmpeg"), fs::Permissions::from_mode(0o755))
                .unwrap();
        }
        let before = entries(home.path());

        let rendering = |arguments: &str| gloom_with_ffmpeg(&home, &format!("render {arguments}"));
        expect_of(&mut rendering("altered.replay -o old.mp4"), 1, &["no longer plays"]);
        expect_of(&mut rendering("empty.replay -o old.mp4"), 1, &["no frame"]);
        expect_of(&mut rendering("run.replay -o input.mp4"), 1, &["would be overwritten"]);
        expect_of(&mut rendering("run.replay -o lost/run.mp4"), 1, &["cannot write lost/run.mp4"]);
        for (folder, reason) in [("broken", "Unknown encoder"), ("quiet", "before the last frame")] {
            expect_of(rendering("run.replay -o old.mp4").env("PATH", home.path().join(folder)), 1, &[reason]);
        }
        // A limit on the size of a file stands in for a full disk.
        let mut shell = Command::new("/bin/sh");
        let script = "ulimit -f 16; exec \"$0\" render run.replay --data builtin --no-sound -o old.mp4";
        shell.args(["-c", script, env!("CARGO_BIN_EXE_gloom")]).current_dir(&home);
        expect_of(&mut shell, 1, &["cannot write old.mp4", "ffmpeg failed"]);

        assert_eq!(entries(home.path()), before);
        assert_eq!(fs::read(home.path().join("old.mp4")).unwrap(), b"earlier");
        expect_of(&mut rendering("run.replay --to 2t -o old.mp4"), 0, &[]);
        assert_eq!(frames_of(&home.path().join("old.mp4")).len(), 2);
    }

    #[test]
    fn an_interruption_keeps_the_old_video_and_leaves_nothing() {
        let Some(home) = home_with_ffmpeg() else { return };
        write(home.path(), "old.mp4", "earlier");
        write(home.path(), "hour.replay", "gloom-replay 1\nmap map1_1\n90000 R\n");
        let before = entries(home.path());
        let Running(child) =
            &mut Running(gloom_with_ffmpeg(&home, "render hour.replay -o old.mp4").spawn().unwrap());
        until(|| entries(home.path()).iter().any(|path| path.ends_with("picture")));
        assert!(
            Command::new("sh").args(["-c", &format!("kill -INT {}", child.id())]).status().unwrap().success()
        );
        assert_eq!(child.wait().unwrap().signal(), Some(signal_hook::consts::SIGINT));
        assert_eq!(entries(home.path()), before);
        assert_eq!(fs::read(home.path().join("old.mp4")).unwrap(), b"earlier");
    }
}

#[test]
fn a_wav_files_limit_is_of_the_time_that_a_slowed_game_takes() {
    let home = home();
    // An hour at full speed, and then three that take six.
    write(home.path(), "run.replay", "gloom-replay 1\nmap map1_1\n90000 -\nchange speed half\n270000 -\n");
    // The folder is looked at after the length, so nothing is rendered.
    write(home.path(), "run/kept.txt", "");
    for (part, reason) in [
        ("", "at most 6 hours"),
        ("--from 59:59", "at most 6 hours"),
        ("--from 1:00:00", "is not empty"),
        ("--to 3:30:01", "at most 6 hours"),
        ("--to 3:30:00", "is not empty"),
    ] {
        expect(&home, format!("render run.replay {part}").trim_end(), 1, &[reason]);
    }
}
