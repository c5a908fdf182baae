//! Honest players on a poor network.

use std::f32::consts::PI;
use std::time::Duration;

use gloom::data::Files;
use gloom::host::{Devices, Drawing, Hosting, Linking, Saving, Sharing, Sounding};
use gloom::host::{Event as GameEvent, Setting};
use gloom::{Difficulty, Error, Game, Mode, Skill, Speed};
use gloom::{audio::Command, builtin};

use super::pair::{GUEST, HOST, Network, Pair, data};
use crate::linked_game::Phase;
use crate::rollback::WINDOW;
use crate::session::{SessionEvent, Wait};
use crate::wire::StopReason;

fn in_range(network: Network) -> Pair {
    Pair::playing("Start in", Some(("range", Mode::Coop)), network)
}

/// Now and then presses or releases a key, moves the mouse, or takes a shot at the other player.
fn fidget(pair: &mut Pair, side: usize) {
    const KEYS: [&str; 7] = ["KeyW", "KeyW", "KeyA", "KeyD", "ArrowLeft", "ArrowRight", "Space"];
    let (roll, key) = (pair.random.u8(..40), KEYS[pair.random.usize(..KEYS.len())]);
    let (down, turn) = (pair.random.u8(..3) > 0 && !key.starts_with("Arrow"), pair.random.i8(..));
    match roll {
        0 => pair.game(side).key(key, down),
        1 => pair.tap(side, key),
        2 => pair.game(side).mouse(turn.into(), 0.0),
        3 => {
            let players = pair.game(side).state().players;
            let (me, other) = (players[side], players[1 - side]);
            let bearing = f32::from(other.x - me.x).atan2(f32::from(other.z - me.z)) * 128.0 / PI;
            pair.game(side).drag(f32::from((bearing as i32 - i32::from(me.heading)) as i8) * 10.0, 0.0);
            pair.tap(side, "Space");
        }
        _ => {}
    }
}

/// Asserts that the two sides ran the same ticks, up to the last that are still guesses, and counts them.
fn agreed_ticks(pair: &Pair) -> usize {
    let [host, guest] = pair.sides.each_ref().map(|side| &side.game);
    let settled = host.digests.len().min(guest.digests.len()).saturating_sub(WINDOW as usize + 1);
    assert!(host.finished == guest.finished, "a finished level differs");
    assert!(host.digests[..settled] == guest.digests[..settled], "the level in play differs");
    host.finished.iter().map(|(_, digests)| digests.len()).sum::<usize>() + settled
}

#[test]
fn sides_that_draw_at_different_sizes_play_the_same_game() {
    let mut pair = in_range(Network::POOR);
    pair.game(GUEST).set_size("854x360".parse().unwrap());
    for _ in 0..300 {
        for (side, pixels) in [(HOST, 320 * 240), (GUEST, 854 * 360)] {
            fidget(&mut pair, side);
            assert_eq!(pair.game(side).frame().len(), 4 * pixels);
        }
        pair.frame();
    }
    assert!(agreed_ticks(&pair) > 50);
}

#[test]
fn digests_stay_equal_for_100_000_ticks() {
    const GAME_TICKS: usize = 5000;
    let mut game = builtin::game();
    // In this arena, rounds end quickly.
    game.insert("maps/com2_1", &data().read("maps/range").unwrap());
    let mut pair = Pair::with([game.clone(), game], Network::POOR);
    pair.frames[GUEST] += Duration::from_micros(100);
    pair.game(HOST).set_reached(3);
    pair.game(GUEST).settings_mut().step(Setting::Gore, true);
    let (mut ticks, mut levels) = (0, 0);
    for offer in
        ["New game", "Series 1", "Series 2", "Level 2", "Series 2", "Level 3", "Series 2"].into_iter().cycle()
    {
        pair.start(offer, None);
        pair.pass(2);
        for frame in 0..2 * GAME_TICKS {
            // Once a minute, nothing gets through for a second.
            pair.network.loss = if frame % 3000 >= 2950 { 1.0 } else { Network::POOR.loss };
            pair.read_on();
            for side in [HOST, GUEST] {
                if pair.phases()[side] == Phase::Playing {
                    fidget(&mut pair, side);
                }
            }
            pair.frame();
            if pair.phases() == [Phase::Finished; 2] {
                break;
            }
        }
        pair.network = Network::POOR;
        pair.until(|pair| pair.sides[HOST].game.finished.len() == pair.sides[GUEST].game.finished.len());
        ticks += agreed_ticks(&pair);
        levels += pair.sides[HOST].game.finished.len();
        pair.sides.iter_mut().for_each(|side| side.game.finished.clear());
        if ticks >= 100_000 {
            break;
        }
    }
    let rollbacks = pair.sides.each_ref().map(|side| side.game.rollbacks);
    println!("{ticks} ticks, {levels} levels ended, {rollbacks:?} rollbacks, {} reordered", pair.reordered);
    assert!(levels >= 10 && rollbacks.iter().all(|&count| count > 5000) && pair.reordered > 5000);
    for events in &pair.events {
        assert!(
            events.iter().all(|event| matches!(event, SessionEvent::Greeted | SessionEvent::Started)),
            "{events:?}"
        );
    }
}

#[test]
fn both_sides_play_at_the_hosts_difficulty_and_keep_it_in_their_saves() {
    let gentle =
        Difficulty { skill: Skill::Easiest, speed: Speed::Half, aim_help: true, endless_lives: true };
    let mut pair = Pair::with([data(), data()], Network::POOR);
    pair.game(HOST).set_difficulty(gentle);
    pair.game(GUEST).settings_mut().choose(Setting::Skill, "hard");
    pair.start("Start in", Some(("range", Mode::Coop)));
    pair.until(|pair| pair.ticks().iter().all(|&tick| tick > 0));
    // Neither side's options change a game that has begun.
    pair.game(HOST).settings_mut().choose(Setting::AimHelp, "off");
    for _ in 0..60 * 50 {
        for side in [HOST, GUEST] {
            fidget(&mut pair, side);
        }
        pair.frame();
    }
    assert!((700..=760).contains(&agreed_ticks(&pair)), "a minute at half speed is 750 ticks");
    for side in [HOST, GUEST] {
        assert_eq!(pair.events[side], [SessionEvent::Greeted, SessionEvent::Started]);
        let (save, mut alone) = (pair.game(side).save().unwrap(), Game::new(data()).unwrap());
        alone.load(&save).unwrap();
        assert_eq!((alone.state().difficulty, alone.state().tick), (gentle, save.ticks()));
    }
}

#[test]
fn ones_own_movement_is_immediate_at_150_ms_with_5_percent_loss() {
    let mut pair = in_range(Network::POOR);
    let (began, first) = (pair.now, pair.ticks());
    for press in 0..1000 {
        let side = press % 2;
        let heading = |pair: &mut Pair| pair.game(side).state().players[side].heading;
        let before = heading(&mut pair);
        pair.game(side).mouse(100.0, 0.0);
        let pressed = pair.now;
        pair.until(|pair| heading(pair) != before);
        assert!(
            pair.now - pressed <= Game::TICK + Pair::FRAME,
            "press {press} took {:?}",
            pair.now - pressed
        );
    }
    let due = (pair.now - began).div_duration_f32(Game::TICK);
    for (last, first) in pair.ticks().into_iter().zip(first) {
        assert!((last - first) as f32 > 0.99 * due, "{} ticks ran of {due}", last - first);
    }
}

#[test]
fn the_side_with_the_faster_clock_lets_the_other_keep_up() {
    let mut pair = in_range(Network::POOR);
    pair.frames[HOST] = Pair::FRAME * 103 / 100;
    pair.pass(60);
    let [host, guest] = pair.ticks();
    assert!(host.abs_diff(guest) <= 3, "{host} and {guest}");
}

#[test]
fn every_shot_sounds_once() {
    let mut pair = in_range(Network::POOR);
    for _ in 0..3000 {
        for side in [HOST, GUEST] {
            if pair.random.u8(..25) == 0 {
                pair.tap(side, "Space");
            }
        }
        pair.frame();
    }
    pair.pass(3);

    let mut witness = Game::new(data()).unwrap();
    witness.watch(pair.game(HOST).replay().unwrap()).unwrap();
    let mut truth = Vec::new();
    for tick in 0.. {
        if witness.is_paused() {
            break;
        }
        assert!(tick < 100_000, "the replay never ends");
        witness.advance(Game::TICK);
        truth.extend(witness.audio_commands().filter_map(|command| {
            if let Command::Effect { sample, .. } = command { Some(sample) } else { None }
        }));
    }
    truth.sort_unstable();
    assert!(truth.len() > 100 && pair.sides.iter().all(|side| side.game.rollbacks > 100));
    for mut sounds in pair.sounds {
        sounds.sort_unstable();
        assert_eq!(sounds, truth);
    }
}

#[test]
fn a_level_ends_once_and_leads_both_to_the_next_and_the_campaign_is_left_alone() {
    let mut pair = Pair::playing("New game", None, Network::POOR);
    pair.game(HOST).key("KeyW", true);
    pair.until(|pair| pair.phases() == [Phase::Between; 2]);
    pair.until(|pair| {
        pair.tap(HOST, "Enter");
        pair.sides[HOST].wait() == Some(Wait::Arriving)
    });
    pair.pass(5);
    assert_eq!(pair.ticks(), [0, 0]);
    pair.until(|pair| pair.read_on() && pair.ticks()[GUEST] > 250);

    assert!(agreed_ticks(&pair) > 250);
    for side in [HOST, GUEST] {
        pair.game(side).pause();
        let mut events: Vec<_> = std::iter::from_fn(|| pair.game(side).next_event()).collect();
        // A hint that has been seen is kept with the options.
        events.retain(|event| *event != GameEvent::Settings);
        let [first, second] = ["map1_1", "map1_2"].map(str::to_owned);
        let game = pair.game(side);
        let verdict = game.verify(&game.replay().unwrap()).unwrap();
        let gloom::LevelReport { ticks, kills, monsters, deaths, .. } = verdict.levels[0];
        assert!(verdict.is_honest(), "{verdict}");
        assert_eq!(
            events,
            [
                GameEvent::LevelStart { level: first.clone() },
                GameEvent::LevelEnd { level: first, ticks, kills, monsters, deaths },
                GameEvent::Best { key: "1995/coop/original/level/map1_1".to_owned() },
                GameEvent::LevelStart { level: second },
            ]
        );
        assert_eq!(pair.game(side).shown().unwrap().seats, side..side + 1);
    }
}

#[test]
fn a_mismatch_is_reported_and_repaired() {
    let mut pair = in_range(Network::POOR);
    pair.sides[GUEST].game.fault = Some((104, 1));
    pair.until(|pair| {
        [HOST, GUEST].into_iter().for_each(|side| fidget(pair, side));
        pair.ticks()[HOST] > 300
    });
    assert!(agreed_ticks(&pair) > 250);
    for events in pair.events {
        assert_eq!(
            events,
            [SessionEvent::Greeted, SessionEvent::Started, SessionEvent::Repaired { tick: 110 }]
        );
    }
}

#[test]
fn a_mismatch_that_comes_back_stops_the_game() {
    let mut pair = in_range(Network::POOR);
    pair.sides[HOST].game.fault = Some((50, u32::MAX));
    pair.pass(20);
    for events in &pair.events {
        assert!(
            matches!(events.last(), Some(SessionEvent::Stopped { why: StopReason::Diverged, .. })),
            "{events:?}"
        );
    }
}

#[test]
fn a_menu_a_hidden_page_or_silence_holds_both_sides() {
    type Change = fn(&mut Pair, bool);
    let causes: [(Wait, Change); 3] = [
        (Wait::Paused, |pair, on| if on { pair.game(GUEST).pause() } else { pair.game(GUEST).resume() }),
        (Wait::Hidden, |pair, on| pair.sides[GUEST].hidden = on),
        (Wait::Silent, |pair, on| pair.network.loss = f32::from(on)),
    ];
    let mut pair = in_range(Network::POOR);
    for (wait, change) in causes {
        change(&mut pair, true);
        pair.pass(2);
        let held = pair.ticks();
        pair.pass(60);
        assert_eq!((pair.sides[HOST].wait(), pair.ticks()), (Some(wait), held));
        change(&mut pair, false);
        pair.pass(3);
        assert!(pair.sides[HOST].wait().is_none() && pair.ticks()[HOST] > held[HOST] + 50);
    }
    assert!(agreed_ticks(&pair) > 150);
}

#[test]
fn the_one_who_remains_has_a_paused_game_that_can_be_saved_and_linked_again() {
    let mut pair = in_range(Network::POOR);
    pair.game(GUEST).key("KeyW", true);
    pair.pass(4);
    pair.game(HOST).show_title();
    pair.pass(1);
    assert_eq!(
        pair.events[GUEST].last(),
        Some(&SessionEvent::Stopped { why: StopReason::Quit, theirs: true })
    );
    let left = pair.game(GUEST).state();
    assert!(left.paused && left.tick > 100);

    let save = pair.game(GUEST).save().unwrap();
    pair.game(HOST).load(&save).unwrap();
    assert_eq!(pair.game(HOST).state().players, left.players);
    pair.start("This game", None);
    pair.until(|pair| pair.ticks().iter().all(|tick| (20..50).contains(tick)));
}

#[test]
fn nothing_changes_the_game_on_one_side_only() {
    let mut pair = in_range(Network::default());
    let game = pair.game(GUEST);
    let save = game.save().unwrap();
    assert_eq!(game.load(&save), Err(Error::Linked));
    assert_eq!(game.watch_link(save.clone()), Err(Error::Linked));
    assert_eq!(game.race(save.clone()), Err(Error::Linked));
    assert_eq!(game.watch(save), Err(Error::Linked));
    assert_eq!(game.start_level("map1_2", Mode::Single), Err(Error::Linked));
    game.pause();
    assert_eq!(game.state().menu, ["CONTINUE", "SHOW THE WAY", "OPTIONS", "GUIDE", "QUIT GAME"]);
    game.resume();
    game.settings_mut().step(Setting::Gore, true);
    game.key("Backspace", true);
    pair.pass(4);
    assert!(agreed_ticks(&pair) > 80);
}

#[test]
fn other_data_is_found_before_the_start_and_another_map_before_its_first_tick() {
    let with_range_as = |name| {
        let mut changed = data();
        changed.insert(name, &data().read("maps/map1_1").unwrap());
        [data(), changed]
    };
    for name in ["maps/map1_2", "maps/com1_1"] {
        let mut pair = Pair::with(with_range_as(name), Network::POOR);
        assert!(pair.events.iter().all(|events| matches!(events[..], [SessionEvent::OtherData { .. }])));
        let plan = pair.game(HOST).link_offers(None, 2).remove(0).plan;
        assert!(pair.sides[HOST].start(&plan).is_err());
    }

    let mut only_the_hosts = data();
    only_the_hosts.insert("maps/mine", &data().read("maps/range").unwrap());
    let cases = [
        (with_range_as("maps/range"), "range", StopReason::OtherMap),
        ([only_the_hosts, data()], "mine", StopReason::Unplayable),
    ];
    for (data, map, expected) in cases {
        let mut pair = Pair::with(data, Network::POOR);
        pair.start("Start in", Some((map, Mode::Coop)));
        pair.pass(2);
        assert_eq!(pair.ticks(), [0, 0]);
        for events in &pair.events {
            assert!(
                matches!(events.last(), Some(&SessionEvent::Stopped { why, .. }) if why == expected),
                "{events:?}"
            );
        }
    }
}
