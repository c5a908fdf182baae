//! `--size` and `Config::size`.

use std::fs::File;
use std::io::{BufReader, Read};

use gloom::Size;

use crate::support::*;

#[test]
fn render_and_stream_give_a_sessions_frames_at_the_size_asked_for() {
    let home = home();
    let (frames, _) = played(replaying(REPLAY).size(Size::new(641, 360).unwrap()));
    expect(&home, "render run.replay --size 641x360 --no-sound", 0, &["20 frames"]);
    let mut stream = Running(
        gloom(home.path(), "stream --stdout --replay run.replay --size 641x360 --no-sound").spawn().unwrap(),
    );
    let mut packets = stream.0.stdout.take().unwrap();
    for (number, frame) in (0u32..).zip(frames) {
        let file = File::open(home.path().join(format!("run/{:06}.png", number + 1))).unwrap();
        let mut pixels = vec![0; frame.len()];
        let info =
            png::Decoder::new(BufReader::new(file)).read_info().unwrap().next_frame(&mut pixels).unwrap();
        assert_eq!((info.width, info.height), (641, 360));
        assert!(pixels == frame, "picture {number} differs");

        let header = [*b"DOOM", number.to_le_bytes(), 641u32.to_le_bytes(), 360u32.to_le_bytes()];
        let expected = [header.as_flattened(), &frame].concat();
        let mut packet = vec![0; expected.len()];
        packets.read_exact(&mut packet).unwrap();
        assert!(packet == expected, "packet {number} differs");
    }
}

#[test]
fn a_wrong_size_is_refused_before_anything_is_written() {
    let home = home();
    for command in ["render run.replay", "timedemo run.replay", "stream --stdout"] {
        for (size, reason) in
            [("7680x4320", "3840x2160"), ("100x100", "320x240"), ("big", "such as 1920x1080")]
        {
            expect(&home, &format!("{command} --size {size}"), 2, &["--size", size, reason]);
        }
    }
    assert!(!home.path().join("run").exists());
}

#[test]
fn a_view_that_the_size_overrides_is_reported() {
    expect(&home(), "timedemo run.replay --size 640x480 --view amiga", 0, &["no effect", "20 frames"]);
}
