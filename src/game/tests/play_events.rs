//! The events for programs tell the same story as the counts and the players' health.

use super::*;
use crate::{Counts, ObjectKind, Outcome, PlayEvent, Replay};

/// The events of a replay's first level, and its last counts.
fn watch(data: &crate::GameData, text: &str) -> (Vec<PlayEvent>, crate::LevelCounts) {
    let (mut game, mut replay) = (Game::new(data.clone()).unwrap(), Replay::parse(text).unwrap());
    replay.recordings.truncate(1);
    let (ticks, mut events) = (replay.ticks(), Vec::new());
    game.watch(replay).unwrap();
    for _ in 0..ticks {
        game.advance(Game::TICK);
        events.extend(game.take_events());
    }
    (events, game.counts().unwrap())
}

fn check_against_counts(events: &[PlayEvent], counts: &crate::LevelCounts) {
    let mut told = [Counts::default(); 2];
    for (place, event) in events.iter().enumerate() {
        match *event {
            PlayEvent::Shot { player } => told[usize::from(player)].shots += 1,
            PlayEvent::Hit { player, .. } => told[usize::from(player)].hits += 1,
            PlayEvent::Pickup { player, .. } => told[usize::from(player)].pickups += 1,
            PlayEvent::Kill { player, id, kind } => {
                told[usize::from(player)].kills += 1;
                let is_its_hit = matches!(events[place - 1], PlayEvent::Hit { id: hit, kind: of, .. } if (hit, of) == (id, kind));
                assert!(is_its_hit, "{:?}", &events[place - 1..=place]);
            }
            PlayEvent::Death { player } => {
                told[usize::from(player)].deaths += 1;
                assert!(matches!(events[place - 1], PlayEvent::Hurt { player: hurt, .. } if hurt == player));
            }
            PlayEvent::Outcome { outcome } => {
                assert_eq!((Some(outcome), place + 1), (counts.outcome, events.len()))
            }
            PlayEvent::Hurt { .. } | PlayEvent::Door { .. } => {}
        }
    }
    for (told, counted) in told.into_iter().zip(&counts.players) {
        // A bullet that flies on through several is counted once.
        assert!(told.hits >= counted.hits);
        assert_eq!(Counts { hits: counted.hits, ..told }, *counted);
    }
    assert_eq!(counts.outcome.is_some(), matches!(events.last(), Some(PlayEvent::Outcome { .. })));
}

#[test]
fn a_level_of_the_built_in_game_has_every_kind_but_a_death() {
    let campaign = include_str!("../../../tests/builtin/campaign.replay");
    let (events, counts) = watch(&crate::testing::builtin_data(), campaign);
    check_against_counts(&events, &counts);
    assert_eq!(counts.outcome, Some(Outcome::LevelDone));
    assert!(counts.players[0].kills > 0 && counts.players[0].pickups > 0, "{counts:?}");
    assert!(events.iter().any(|event| matches!(event, PlayEvent::Door { .. })));
    assert!(events.iter().any(|event| matches!(event, PlayEvent::Kill { kind: ObjectKind::Marine, .. })));
}

#[test]
fn they_match_the_counts_in_every_mode() {
    let Some(data) = crate::testing::gloom_data() else { return };
    let mut deaths = 0;
    for text in [
        include_str!("../../../tests/reference/replays/powerups.replay"),
        include_str!("../../../tests/reference/replays/coop-game-over.replay"),
        include_str!("../../../tests/reference/replays/combat-com1_2.replay"),
        include_str!("../../../tests/reference/replays/map4_7.replay"),
    ] {
        let (events, counts) = watch(&data, text);
        check_against_counts(&events, &counts);
        deaths += counts.players[0].deaths;
    }
    assert!(deaths > 0);
}

#[test]
fn a_duel_is_told_blow_by_blow_and_outlasts_its_level() {
    let mut game = duel();
    game.step([Input { fire: true, ..Input::default() }, Input::default()]);
    let (mut limit, loser) = (Limit::new(1000), game.player(1).id());
    while game.is_in_level() {
        limit.count();
        game.step(Default::default());
    }
    let expected = [
        PlayEvent::Shot { player: 0 },
        PlayEvent::Hit { player: 0, id: loser, kind: ObjectKind::Player, damage: 1 },
        PlayEvent::Hurt { player: 1, damage: 1 },
        PlayEvent::Death { player: 1 },
        PlayEvent::Outcome { outcome: Outcome::RoundOver },
    ];
    assert_eq!(game.take_events().collect::<Vec<_>>(), expected);
}

#[test]
fn rewinding_and_loading_tell_nothing_again_and_few_wait() {
    let mut game = in_level(Mode::Single);
    let shoot = |game: &mut Game, ticks: u32| {
        for tick in 0..ticks {
            game.set(0, "hitpoints", 25);
            game.step([Input { fire: tick % 2 == 0, ..Input::default() }, Input::default()]);
        }
    };
    shoot(&mut game, 100);
    assert!(game.take_events().count() > 10);
    game.rewind(10);
    game.load(&game.save().unwrap()).unwrap();
    assert_eq!(game.take_events().count(), 0);
    shoot(&mut game, 8000);
    assert_eq!(game.take_events().count(), 1024);
}
