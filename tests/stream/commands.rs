//! `timedemo`, `render`, and what all the commands share.

use std::fs;
use std::io::Cursor;

use gloom::GameData;
use gloom::data::Files;

use crate::support::*;

#[test]
fn timedemo_reports_the_speed_of_every_tick() {
    expect(&home(), "timedemo run.replay", 0, &["20 frames in", "frames a second", "times real time"]);
}

#[test]
fn the_built_in_campaign_passes_its_own_checks() {
    let home = home();
    write(home.path(), "campaign.replay", include_str!("../builtin/campaign.replay"));
    expect(&home, "timedemo campaign.replay --data builtin --fps 1 --no-sound", 0, &["frames in"]);
}

#[test]
fn text_is_read_as_windows_saves_it() {
    let home = home();
    let made_from = |replay: &[u8], level: &[u8]| {
        write(home.path(), "run.replay", replay);
        write(home.path(), "level.txt", level);
        expect(&home, "map build level.txt -o level", 0, &[]);
        expect(&home, "timedemo run.replay --no-sound", 0, &["20 frames"]);
        (run(&home, "trace run.replay"), fs::read(home.path().join("level")).unwrap())
    };
    let clean = made_from(REPLAY.as_bytes(), LEVEL.as_bytes());
    // The comment brings the level's text near its limit, which as UTF-16 it would pass.
    let level = format!("{LEVEL}; café{}\n", ".".repeat(60_000));
    let [replay, level] = [REPLAY, &level].map(|text| format!("\u{feff}{}", text.replace('\n', "\r\n")));
    assert!(made_from(replay.as_bytes(), level.as_bytes()) == clean);
    for order in [u16::to_le_bytes, u16::to_be_bytes] {
        let utf16 = |text: &str| text.encode_utf16().flat_map(order).collect::<Vec<u8>>();
        assert!(made_from(&utf16(&replay), &utf16(&level)) == clean);
    }
}

#[test]
fn a_replay_that_goes_astray_is_a_failure() {
    let home = home();
    write(home.path(), "altered.replay", format!("{REPLAY}check 12345678\n5 U\n"));
    expect(&home, "timedemo altered.replay", 1, &["no longer plays", "tick 20"]);
    write(home.path(), "longer.replay", "gloom-replay 2\nmap map1_1\n3 U\nnext\nmap lost\n1 U\nend\n");
    expect(&home, "render longer.replay", 1, &["maps/lost is missing"]);
    expect(&home, "stream --stdout --replay longer.replay", 1, &["maps/lost is missing"]);
}

#[test]
fn a_later_games_replay_says_which_game_it_needs() {
    let home = home();
    for (game, title) in [("gloom3", "Gloom 3"), ("massacre-1995", "Zombie Massacre")] {
        write(home.path(), "later.replay", format!("{REPLAY}game {game}\n"));
        expect(&home, "trace later.replay", 1, &[title, "--games"]);
    }
    expect(&home, "timedemo later.replay --games .", 1, &["has no massacre"]);
    expect(&home, "render later.replay --games run.replay", 1, &["is not a folder"]);
    expect(&home, "timedemo run.replay --games .", 0, &["20 frames"]);
}

#[test]
fn render_writes_each_tick_and_its_sound_and_overwrites_nothing() {
    let home = home();
    expect(&home, "render run.replay", 0, &["20 frames"]);
    expect(&home, "render run.replay --view amiga", 1, &["run is not empty", "--output"]);

    let (folder, (frames, audio)) = (home.path().join("run"), played(replaying(REPLAY).sample_rate(44_100)));
    assert_eq!(folder.read_dir().unwrap().count(), 21);
    for (number, frame) in (1..).zip(frames) {
        let file = fs::read(folder.join(format!("{number:06}.png"))).unwrap();
        let mut pixels = vec![0; frame.len()];
        png::Decoder::new(Cursor::new(file)).read_info().unwrap().next_frame(&mut pixels).unwrap();
        assert!(pixels == frame, "frame {number} differs");
    }
    let mut wav = hound::WavReader::open(folder.join("sound.wav")).unwrap();
    assert_eq!((wav.spec().sample_rate, wav.spec().channels, wav.duration()), (44_100, 2, 20 * 44_100 / 25));
    assert!(wav.samples::<i16>().map(Result::unwrap).eq(audio));
}

#[test]
fn a_replays_map_may_lie_anywhere_in_the_data_but_not_outside() {
    let (home, data) = (home(), GameData::builtin());
    data.files().for_each(|(name, bytes)| write(&home.path().join("game"), name, bytes));
    for place in ["game/Old/Levels/First", "private/first"] {
        write(home.path(), place, data.read("maps/map1_1").unwrap());
    }
    let play = |map: &str, code, parts: &[&str]| {
        write(home.path(), "run.replay", REPLAY.replace("map1_1", map));
        expect(&home, "timedemo run.replay --data game --no-sound", code, parts);
    };
    play("old/levels/first", 0, &["20 frames"]);
    play("old/levels/second", 1, &["old/levels/second is missing"]);
    play("../private/first", 1, &["outside the game's data"]);
    play(home.path().join("private/first").to_str().unwrap(), 1, &["outside the game's data"]);
    #[cfg(unix)]
    {
        std::os::unix::fs::symlink(home.path().join("private"), home.path().join("game/link")).unwrap();
        play("link/first", 1, &["outside the game's data"]);
    }
}

#[test]
fn errors_say_what_to_do() {
    let home = home();
    write(home.path(), "notes.txt", "Dear diary");
    expect(&home, "stream", 2, &["--stdout", "--websocket <PORT>"]);
    expect(&home, "stream --stdout --websocket 0", 2, &["cannot be used with"]);
    expect(&home, "stream --stdout --fps 0", 2, &["1..=100"]);
    expect(&home, "stream --stdout --view tall", 2, &["deluxe, wide, amiga, amiga-full"]);
    expect(&home, "stream --stdout --level e1m1", 1, &["e1m1", "map1_1, map1_2"]);
    expect(&home, "stream --websocket 0 --allow-origin a.test", 1, &["not an origin", "https://"]);
    expect(&home, "timedemo lost.replay", 1, &["lost.replay"]);
    expect(&home, "render notes.txt", 1, &["notes.txt", "not a Gloom save or replay"]);
    assert!(!home.path().join("notes").exists());
    expect(&home, "stream --stdout --mode coop", 1, &["--level"]);
    expect(&home, "trace run.replay --png run.replay", 1, &["would be overwritten"]);
    write(home.path(), "other.replay", format!("{REPLAY}\ndata 1234 Doom"));
    expect(&home, "trace other.replay", 1, &["other game data: Doom"]);
}

#[test]
fn every_command_is_in_the_manual() {
    let (home, manual) = (home(), include_str!("../../docs/cli.md"));
    let (_, help) = run(&home, "--help");
    let listed = help.lines().skip_while(|line| *line != "Commands:").skip(1);
    let names = listed.map_while(|line| line.split_whitespace().next()).filter(|name| *name != "help");
    let check = |name: &&str| {
        assert_mentions(manual, &[&format!("`gloom {name}")]);
        expect(&home, &format!("{name} --help"), 0, &["Examples:"]);
    };
    assert!(names.inspect(check).count() >= 9);
}
