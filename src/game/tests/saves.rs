//! Saves, rewinding and replays.

use super::*;
use crate::ui::settings::Setting;
use crate::{Error, Replay, ReplayError};

fn reread(replay: Option<Replay>) -> Replay {
    Replay::parse(&replay.unwrap().to_string()).unwrap()
}

#[test]
fn a_save_carries_on_exactly_for_one_player_or_two() {
    for mode in [Mode::Single, Mode::Coop] {
        let (mut game, mut other) = (in_level(mode), builtin());
        wander(&mut game, 1, 300);
        game.settings_mut().choose(Setting::Gore, "messy");
        other.settings_mut().choose(Setting::Gore, "messy");
        wander(&mut game, 2, 300);
        other.load(&reread(game.save())).unwrap();
        for game in [&mut game, &mut other] {
            wander(game, 3, 100);
        }
        assert_eq!((other.state(), other.digest()), (game.state(), game.digest()));
    }
}

#[test]
fn holding_rewind_goes_back_as_far_as_the_levels_start() {
    let mut game = in_level(Mode::Single);
    let mut digests = vec![game.digest()];
    for tick in 0..2000 {
        game.set(0, "hitpoints", 25);
        wander(&mut game, tick, 1);
        digests.push(game.digest());
    }
    game.key("KeyR", true);
    for tick in (100..2000).step_by(2).rev() {
        game.wait(1);
        assert_eq!((game.state().tick, game.digest()), (tick as u32, digests[tick]));
    }
    game.key("KeyR", false);
    wander(&mut game, 9, 300);
    let mut other = builtin();
    other.load(&reread(game.save())).unwrap();
    assert_eq!((other.state().tick, other.digest()), (400, game.digest()));
}

#[test]
fn a_replay_is_watched_with_pause_speed_and_seek() {
    let mut game = in_level(Mode::Single);
    wander(&mut game, 1, 200);
    let at_200 = game.digest();
    wander(&mut game, 2, 300);
    game.watch(reread(game.replay())).unwrap();
    game.tap("ArrowUp");
    game.wait(10);
    game.tap("Space");
    game.wait(10);
    assert_eq!((game.state().tick, game.is_paused()), (20, true));
    game.seek_replay(450);
    game.seek_replay(200);
    assert_eq!(game.digest(), at_200);
    game.tap("Escape");
    game.pick("PLAY FROM HERE");
    assert_eq!((game.state().replay, game.digest()), (None, at_200));
}

#[test]
fn a_save_from_other_data_is_refused_and_changes_nothing() {
    let mut game = in_level(Mode::Single);
    game.wait(7);
    let mut save = game.save().unwrap();
    save.data.as_mut().unwrap().digest ^= 1;
    assert!(matches!(game.load(&save), Err(Error::Replay(ReplayError::OtherData { .. }))));
    assert!(matches!(game.watch(save), Err(Error::Replay(ReplayError::OtherData { .. }))));
    assert_eq!(game.state().tick, 7);
}

#[test]
fn a_save_that_no_longer_reproduces_offers_its_levels_start() {
    // It goes elsewhere, or it ends before its first check.
    for astray in ["\n7 U\n", "\n1 !X\n200 -\n"] {
        let mut game = in_level(Mode::Single);
        game.wait(7);
        let text = game.save().unwrap().to_string().replace("\n7 -\n", astray);
        game.load(&Replay::parse(&format!("{}end", &text[..text.rfind("end").unwrap()])).unwrap()).unwrap();
        assert!(game.state().text.starts_with("THIS SAVE CANNOT BE CONTINUED"));
        game.pick("PLAY ITS LEVEL");
        assert!(game.is_in_level() && game.state().tick == 0);
    }
}

#[test]
fn a_version_2_save_still_carries_on() {
    let Some(data) = crate::testing::gloom_data() else { return };
    let mut game = Game::new(data).unwrap();
    game.load(&Replay::parse(include_str!("../../../tests/fixtures/version-2.save")).unwrap()).unwrap();
    assert!(
        game.is_in_level()
            && game.save().unwrap().recordings[0].context == crate::replay::Context::Campaign(1)
    );
    assert_eq!((game.state().level.unwrap(), game.state().tick), ("map1_2".to_owned(), 300));
}
