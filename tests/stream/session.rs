//! Stepping by hand.

use std::sync::mpsc;

use gloom::data::Files;
use gloom::{Config, GameData, Input, Mode, Replay, Session, View};

use crate::support::*;

/// The audio of this many frames.
fn listen(config: Config, frames: usize) -> Vec<i16> {
    let mut session = Session::new(config).unwrap();
    (0..frames).flat_map(|_| session.advance().audio.to_vec()).collect()
}

#[test]
fn a_replay_shows_every_tick_as_it_was_played() {
    let mut session = Session::new(config().level("map1_1")).unwrap();
    let (mut frames, mut audio) = (Vec::new(), Vec::<i16>::new());
    for tick in 0..30 {
        let mut input = Input::default();
        (input.forward, input.steer, input.fire) = (1, i8::from(tick > 10), tick % 8 == 0);
        let output = session.step([input, Input::default()]);
        assert_eq!(output.state.tick, tick + 1);
        frames.push(output.frame.to_vec());
        audio.extend(output.audio);
    }
    assert!(is_audible(&audio) && frames[0] != frames[29]);
    assert!(played(config().replay(session.game().replay().unwrap())) == (frames, audio));
}

#[test]
fn a_replay_of_several_levels_has_one_frame_a_tick() {
    let text = "gloom-replay 2\nmap map1_1\n3 U\nnext\nmap map1_3\nnext\nmap map1_2\n2 U\nend\n";
    let mut session = Session::new(replaying(text)).unwrap();
    let mut next = || Some(session.advance()).filter(|output| !output.replay_over).map(|output| output.state);
    let seen: Vec<_> = std::iter::from_fn(&mut next)
        .map(|state| format!("{} {}", state.level.unwrap(), state.tick))
        .collect();
    assert_eq!(seen, ["map1_1 1", "map1_1 2", "map1_1 3", "map1_2 1", "map1_2 2"]);
}

#[test]
fn each_level_ends_in_one_step_with_the_counts_of_its_verdict() {
    let replay = Replay::parse(include_str!("../builtin/campaign.replay")).unwrap();
    let config = Config::new(GameData::builtin()).replay(replay.clone()).fps(1).sound(false);
    let mut session = Session::new(config).unwrap();
    let seconds = replay.duration().as_secs() + 3;
    let ends: Vec<_> = (0..seconds)
        .filter_map(|_| session.advance().level_end)
        .map(|end| (end.level, [end.ticks, end.kills, end.monsters, end.deaths]))
        .collect();
    let reports = session.game().verify(&replay).unwrap().levels.into_iter();
    let expected: Vec<_> =
        reports.map(|level| (level.map, [level.ticks, level.kills, level.monsters, level.deaths])).collect();
    assert_eq!((ends.len(), ends), (3, expected));
}

#[test]
fn picture_and_sound_keep_time_at_any_frame_rate() {
    for fps in [1, 7, 25, 30, 60, Config::MAX_FPS] {
        let mut session = Session::new(config().level("map1_1").view(View::Amiga).fps(fps)).unwrap();
        let samples: usize = (0..fps).map(|_| session.advance().audio.len()).sum();
        assert_eq!((session.game().state().tick, samples), (25, 2 * 22_050), "at {fps} fps");
    }
    assert_eq!(listen(config().sample_rate(48_000), 1).len(), 2 * 48_000 / 25);
}

#[test]
fn frames_between_ticks_are_not_repeats() {
    let (frames, _) = played(replaying(REPLAY).fps(50));
    assert!(frames[4..36].windows(2).all(|pair| pair[0] != pair[1]));
}

#[test]
fn music_and_effects_are_turned_off_apart() {
    let title = |config| is_audible(&listen(config, 75));
    assert_eq!([config(), config().effects(false), config().music(false)].map(title), [true, true, false]);
    let shot = |change: fn(Config, bool) -> Config| is_audible(&played(change(replaying(REPLAY), false)).1);
    assert_eq!([shot(Config::music), shot(Config::effects)], [true, false]);
    assert!(listen(config().sound(false), 2).is_empty());
}

#[test]
fn a_replays_own_view_holds_unless_another_is_chosen() {
    let text = REPLAY.replace("map ", "view amiga\nmap ");
    let view = |config| Session::new(config).unwrap().game().state().view;
    assert_eq!(
        [replaying(&text), replaying(&text).view(View::Wide), config()].map(view),
        ["amiga", "wide", "deluxe"]
    );
}

#[test]
fn two_players_move_apart() {
    let mut session = Session::new(config().level("map1_1").mode(Mode::Coop)).unwrap();
    let before = session.game().state().players;
    let mut walk = Input::default();
    walk.forward = 1;
    let after = (0..5).map(|_| session.step([Input::default(), walk]).state.players).last().unwrap();
    assert!(after[0] == before[0] && after[1].z > before[1].z);
}

#[test]
fn a_damaged_sound_is_a_warning_and_a_missing_level_an_error() {
    let mut data = GameData::builtin();
    data.insert("sfxs/med1", b"no song");
    let (warn, warnings) = mpsc::channel();
    let damaged = Config::new(data).on_warning(move |warning| warn.send(warning.to_owned()).unwrap());
    assert!(Session::new(damaged).is_ok());
    assert_mentions(&warnings.try_recv().unwrap(), &["sfxs/med1"]);
    assert_mentions(&Session::new(config().level("nowhere")).err().unwrap().to_string(), &["maps/nowhere"]);
}
