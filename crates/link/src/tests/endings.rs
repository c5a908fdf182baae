//! What is kept when a linked game ends, and how the two players go on from there.

use gloom::data::Files;
use gloom::host::{Hosting, Linking, Saving};
use gloom::mapkit;
use gloom::{Game, GameData, Mode, Replay};

use super::pair::{GUEST, HOST, Network, PORCH, Pair, data};
use crate::linked_game::{Command, Phase};
use crate::session::{SessionEvent, Wait};
use crate::wire::StopReason;

/// The first level is a few steps long and has a weapon on the way. The second is a room full of monsters.
fn deadly_data() -> GameData {
    let source = include_str!("../../../../tests/browser/fixtures/ambush.txt");
    let mut data = data();
    let porch = PORCH.replace("#.#", "#w#").replace("exit X", "spawn weapon3 w\nexit X");
    data.insert("maps/map1_1", &mapkit::build(&porch).unwrap());
    data.insert("maps/map1_2", &mapkit::build(source).unwrap());
    data
}

/// Both a few seconds into the second level, in games that save themselves.
fn in_second_level() -> Pair {
    let mut pair = Pair::with([deadly_data(), deadly_data()], Network::POOR);
    for side in [HOST, GUEST] {
        pair.game(side).start_autosaving("tab");
    }
    pair.start("New game", None);
    pair.until(|pair| pair.read_on() && pair.phases() == [Phase::Playing; 2]);
    pair.game(HOST).key("KeyW", true);
    pair.until(|pair| pair.phases() == [Phase::Between; 2]);
    pair.game(HOST).key("KeyW", false);
    pair.until(|pair| pair.read_on() && pair.ticks().iter().all(|&tick| tick > 30));
    pair
}

fn at_game_over() -> Pair {
    let mut pair = in_second_level();
    pair.until(|pair| {
        for side in [HOST, GUEST] {
            // Fire brings a dead player back.
            if pair.phases()[side] == Phase::Playing && pair.game(side).state().players[side].health <= 0 {
                pair.tap(side, "Space");
            }
        }
        pair.phases() == [Phase::Finished; 2]
    });
    pair.pass(3);
    pair
}

fn last_kept(pair: &mut Pair, side: usize) -> String {
    let progress = std::iter::from_fn(|| pair.game(side).next_progress()).last();
    progress.expect("a game has been kept").game.text
}

fn try_again(pair: &mut Pair, side: usize) {
    let state = pair.game(side).state();
    assert_eq!(state.menu[state.chosen.unwrap()], "TRY AGAIN");
    pair.tap(side, "Enter");
}

#[test]
fn both_keep_the_game_whoever_quits_and_either_save_takes_it_up_again() {
    for quitter in [HOST, GUEST] {
        let mut pair = in_second_level();
        let ticks = pair.ticks();
        pair.game(quitter).show_title();
        pair.pass(1);
        for side in [HOST, GUEST] {
            let save = last_kept(&mut pair, side);
            assert!(Replay::parse(&save).unwrap().ticks() >= ticks[side]);
            let offer = pair.game(HOST).link_offer_of_save(&save).unwrap();
            assert_eq!(offer.name, "Carry on in level 2, with 3 lives");
            pair.sides[HOST].start(&offer.plan).unwrap();
            pair.pass(1);
            pair.until(|pair| pair.read_on() && pair.ticks().iter().all(|&tick| tick > 0));
            let state = pair.game(GUEST).state();
            assert_eq!((state.level.unwrap(), state.players[HOST].weapon), ("map1_2".to_owned(), 2));
        }
    }
}

#[test]
fn a_game_is_kept_while_it_is_played_and_opens_no_level() {
    let mut pair = in_second_level();
    pair.until(|pair| pair.ticks().iter().all(|&tick| tick > 120));
    for side in [HOST, GUEST] {
        assert_eq!(Replay::parse(&last_kept(&mut pair, side)).unwrap().ticks(), 100);
        assert!(pair.game(side).link_offers(None, 2).iter().all(|offer| offer.name != "Level 2"));
    }
}

#[test]
fn at_game_over_both_keep_the_game_and_it_goes_on_once_both_choose_to_try_again() {
    for first in [HOST, GUEST] {
        let (mut pair, second) = (at_game_over(), 1 - first);
        let end = pair.game(HOST).save().unwrap().to_string();
        assert_eq!([HOST, GUEST].map(|side| last_kept(&mut pair, side)), [end.clone(), end]);

        try_again(&mut pair, first);
        pair.pass(5);
        assert_eq!(pair.ticks()[first], 0);
        assert_eq!(pair.sides[first].wait(), Some(Wait::Arriving));
        assert_eq!(pair.sides[second].wait(), Some(Wait::Retrying));
        try_again(&mut pair, second);
        pair.until(|pair| pair.ticks().iter().all(|&tick| tick > 30));
        for side in [HOST, GUEST] {
            assert_eq!(pair.game(side).state().players[side].lives, 3);
            assert_eq!(pair.events[side], [SessionEvent::Greeted, SessionEvent::Started]);
        }
    }
}

#[test]
fn nobody_waits_to_try_again_with_a_friend_who_has_left() {
    for retries_first in [true, false] {
        let mut pair = at_game_over();
        if retries_first {
            try_again(&mut pair, GUEST);
        }
        pair.game(HOST).show_title();
        pair.pass(2);
        if !retries_first {
            assert_eq!(pair.sides[GUEST].wait(), Some(Wait::Left));
            try_again(&mut pair, GUEST);
            pair.frame();
        }
        assert_eq!(
            pair.events[GUEST].last(),
            Some(&SessionEvent::Stopped { why: StopReason::Quit, theirs: true })
        );
        assert_eq!(pair.sides[GUEST].wait(), None);
    }
}

#[test]
fn no_game_starts_or_runs_behind_a_dialog() {
    let mut pair = Pair::with([data(), data()], Network::POOR);
    let is_busy = |pair: &mut Pair, busy| {
        pair.sides[GUEST].busy = busy;
        pair.pass(3);
    };
    is_busy(&mut pair, true);
    pair.start("Series 1", None);
    pair.pass(3);
    assert_eq!((pair.phases(), pair.ticks()), ([Phase::Playing, Phase::Off], [0, 0]));
    assert_eq!(pair.sides[GUEST].wait(), Some(Wait::Busy));

    // A game that the host has given up waiting for does not begin later.
    pair.game(HOST).show_title();
    pair.pass(2);
    is_busy(&mut pair, false);
    assert_eq!(pair.events[GUEST], [SessionEvent::Greeted]);

    is_busy(&mut pair, true);
    pair.start("Series 1", None);
    pair.pass(2);
    is_busy(&mut pair, false);
    assert!(pair.ticks().iter().all(|&tick| tick > 0));
    is_busy(&mut pair, true);
    let held = pair.ticks();
    pair.pass(2);
    assert_eq!((pair.sides[HOST].wait(), pair.ticks()), (Some(Wait::Paused), held));
}

#[test]
fn a_level_stops_before_it_outgrows_a_save() {
    let mut game = Game::new(data()).unwrap();
    let plan = game.link_offers(Some(("range", Mode::Coop)), 2).remove(0).plan;
    game.link_command(Command::Begin(plan, HOST));
    // Each tick has another turn, and so a line of its own.
    let mut turns = (0..1_000_000).map(|tick: u32| Command::Run([tick << 16; 2]));
    assert!(turns.any(|run| game.link_command(run).phase == Phase::Off));
    assert!(Replay::parse(&game.save().unwrap().to_string()).is_ok());
}
