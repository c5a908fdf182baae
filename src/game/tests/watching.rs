//! The controls of a replay, and runs in links.

use super::*;
use crate::Replay;
use crate::data::DataError;
use crate::game::Error;

fn watching(text: &str) -> Game {
    let mut game = builtin();
    game.watch(Replay::parse(&format!("gloom-replay 1\n{text}")).unwrap()).unwrap();
    game
}

const TWO_LEVELS: &str = "map map1_1\n300 L\nnext\nmap map1_2\n400 R\n";
const TWO_PLAYERS: &str = "map map1_1\nmode coop\n30 - -\n10 UF LS\n10 D+300 -\n";

impl Game {
    fn replay_tick(&self) -> u32 {
        self.playback().unwrap().tick
    }

    fn tap_pad(&mut self, button: u32) {
        for buttons in [1 << button, 0] {
            self.pad(0, Pad { buttons, ..Pad::default() });
        }
    }
}

#[test]
fn a_step_is_one_tick_either_way_and_holds_the_replay() {
    let mut game = watching(TWO_LEVELS);
    game.wait(128);
    let digest = game.digest();
    game.tap("Comma");
    game.wait(5);
    assert_eq!((game.replay_tick(), game.is_paused()), (127, true));
    game.tap("Period");
    assert_eq!((game.replay_tick(), game.digest()), (128, digest));
    game.tap_pad(5);
    assert_eq!(game.replay_tick(), 129);
    game.tap_pad(4);
    assert_eq!((game.replay_tick(), game.digest()), (128, digest));
    assert!(game.uses_key("Comma") && !in_level(Mode::Single).uses_key("Comma"));
}

#[test]
fn steps_cross_between_levels_and_stop_at_the_ends() {
    let mut game = watching(TWO_LEVELS);
    for (from, forwards, to, map) in [
        (0, false, 0, "map1_1"),
        (299, true, 300, "map1_2"),
        (300, false, 299, "map1_1"),
        (700, true, 700, "map1_2"),
    ] {
        game.seek_replay(from);
        game.step_replay(forwards);
        assert_eq!((game.replay_tick(), game.state().level.unwrap().as_str()), (to, map));
    }
}

#[test]
fn a_step_passes_over_the_part_of_a_log_that_follows_its_exit() {
    let mut game = watching("map map1_1\n30 -\n1 !X\n900 -\nnext\nmap map1_2\n400 R\n");
    game.seek_replay(930);
    assert!(game.replay_tick() < 930);
    game.step_replay(true);
    assert_eq!(game.replay_tick(), 931);
}

#[test]
fn a_far_seek_is_made_in_parts_and_arrives_at_the_same_state() {
    let text = "map map1_1\n300 L\nnext\nmap com1_1\nmode combat\n30000 L R\n";
    let (mut direct, mut game) = (watching(text), watching(text));
    for tick in [25_000, 12_000, u32::MAX] {
        let parts = (1..10).find(|_| game.seek_replay_towards(tick)).expect("it arrives");
        direct.seek_replay(tick);
        assert!(parts > 1, "{tick}");
        assert_eq!((game.replay_tick(), game.digest()), (direct.replay_tick(), direct.digest()));
    }
}

#[test]
fn the_keys_held_are_those_of_the_tick_that_is_showing() {
    let mut game = watching(TWO_PLAYERS);
    let idle = Input::default();
    for (tick, first, second) in [
        (30, idle, idle),
        (31, Input { forward: 1, fire: true, ..idle }, Input { sidestep: -1, ..idle }),
        (41, Input { forward: -1, turn: 300, ..idle }, idle),
    ] {
        game.seek_replay(tick);
        assert_eq!([0, 1, 2].map(|player| game.held_input(player)), [Some(first), Some(second), None]);
    }
    assert_eq!(watching("map map1_1\n9 U\n").held_input(0), Some(idle));
}

#[test]
fn either_player_can_be_followed_until_the_replay_is_taken_over() {
    let mut game = watching(&format!("{TWO_PLAYERS}next\nmap map1_2\n50 -\n"));
    game.seek_replay(45);
    let mut frames = vec![game.frame().to_vec()];
    for seats in [0..1, 1..2] {
        game.tap("KeyF");
        assert_eq!(game.shown().unwrap().seats, seats);
        assert!(!frames.iter().any(|frame| frame == game.frame()));
        frames.push(game.frame().to_vec());
    }
    game.seek_replay(60);
    assert_eq!(game.shown().unwrap().seats, 0..1, "this level has one player");
    game.seek_replay(45);
    assert_eq!(game.shown().unwrap().seats, 1..2);
    game.tap_pad(2);
    assert_eq!(game.shown().unwrap().seats, 0..2);
    game.follow_player(Some(1));
    game.take_over();
    assert_eq!(game.shown().unwrap().seats, 0..2);
}

#[test]
fn a_link_has_the_run_or_one_level_and_a_moment_in_it() {
    let mut game = watching(TWO_LEVELS);
    let shared = |game: &Game, only_this_level| {
        let SharedRun { text, moment } = game.shared_run(only_this_level).unwrap();
        (Replay::parse(&text).unwrap().ticks(), moment)
    };
    game.seek_replay(100);
    assert_eq!([shared(&game, false), shared(&game, true)], [(700, 100), (300, 100)]);
    game.seek_replay(320);
    assert_eq!([shared(&game, false), shared(&game, true)], [(700, 320), (400, 20)]);
    game.seek_replay(700);
    assert_eq!(shared(&game, false), (700, 450));
    game.take_over();
    assert_eq!([shared(&game, false), shared(&game, true)], [(700, 450), (400, 150)]);
    assert_eq!(builtin().shared_run(false), None);
}

#[test]
fn a_link_that_is_taken_over_is_no_part_of_the_visitors_campaign() {
    let run = Replay::parse("gloom-replay 1\nmap map1_1\ncampaign 0\n50 -\n").unwrap();
    for is_link in [true, false] {
        let mut game = builtin();
        game.start_autosaving("visitor");
        if is_link { game.watch_link(run.clone()) } else { game.watch(run.clone()) }.unwrap();
        game.watch_stored(&game.replay().unwrap().to_string(), None).unwrap();
        game.wait(40);
        game.pause();
        assert_eq!(game.next_progress(), None);
        game.pick("PLAY FROM HERE");
        game.finish_level();
        let mut limit = Limit::new(10);
        while game.state().screen == "level" {
            limit.count();
            game.wait(25);
            game.tap("Enter");
        }
        assert_eq!(game.events().iter().any(|event| matches!(event, Event::Reached { .. })), !is_link);
        assert_eq!(game.unlocked.carry_on().unwrap().level.is_some(), !is_link);
    }
}

#[test]
fn a_link_is_refused_at_once_if_a_later_level_lacks_its_map() {
    let mut game = in_level(Mode::Single);
    let run = Replay::parse("gloom-replay 1\nmap map1_1\n5 -\nnext\nmap theirs\n5 -\n").unwrap();
    let missing = DataError::Missing { file: "maps/theirs".to_owned() };
    assert_eq!(game.watch_link(run), Err(Error::Data(missing)));
    assert_eq!(game.phase(), Phase::Steering);
}

#[test]
fn a_review_marks_the_ticks_on_which_watching_shows_a_level_a_death_or_a_kill() {
    let mut fight = duel();
    for tick in 0..100 {
        fight.step([Input { fire: tick % 2 == 0, ..Input::default() }; 2]);
    }
    let runs = [include_str!("../../../tests/builtin/campaign.replay"), &fight.replay().unwrap().to_string()];
    let mut kinds = Vec::new();
    for run in runs.map(|text| Replay::parse(text).unwrap()) {
        let mut game = builtin();
        game.watch(run.clone()).unwrap();
        let mut review = game.review_replay().unwrap();
        let mut limit = Limit::new(1000);
        while game.advance_review(&mut review, 100) {
            limit.count();
        }
        assert_eq!((game.replay_tick(), review.verdict()), (0, &game.verify(&run).unwrap()));
        let marks = review.take_marks();
        let count = |kind| marks.iter().filter(|mark| mark.kind == kind).count() as u32;
        let levels = &review.verdict().levels;
        assert_eq!(count(MarkKind::Level), levels.len() as u32);
        assert_eq!(count(MarkKind::Kill), levels.iter().map(|level| level.kills).sum::<u32>());
        assert_eq!(count(MarkKind::Death), levels.iter().map(|level| level.deaths).sum::<u32>());
        for &Mark { kind, tick } in &marks {
            let [before, after] = [tick.saturating_sub(1), tick].map(|tick| {
                game.seek_replay(tick);
                game.world().state.tally.together()
            });
            match kind {
                MarkKind::Level => assert_eq!(game.state().tick, 0),
                MarkKind::Death => assert!(after.deaths > before.deaths),
                MarkKind::Kill => assert!(after.kills > before.kills),
            }
            kinds.push(kind);
        }
    }
    assert!(kinds.contains(&MarkKind::Death) && kinds.contains(&MarkKind::Kill));
}
