//! Simulations, their snapshots, and the example bot.

use gloom::data::Files;
use gloom::{Config, Difficulty, Game, Input, Mode, Outcome, Replay, Session, Simulation, Size, Skill};
use tempfile::TempDir;

use crate::support::*;
use crate::{GameData, bot, testing};

fn random_inputs(random: &mut fastrand::Rng) -> [Input; 2] {
    [(); 2].map(|()| {
        let mut input = Input::default();
        [input.forward, input.sidestep] = [random.i8(-1..=4).signum(), random.i8(-1..=1)];
        (input.fire, input.turn) = (random.bool(), random.i16(-1500..1500));
        input
    })
}

fn later_data() -> Option<GameData> {
    Some(GameData::open(testing::other_game_folder("deluxe")?).unwrap().over(&testing::gloom_data()?))
}

/// A copy's log has a check at the tick where it was made, and so has that of a game that is loaded there.
fn reload(game: &mut Game) {
    game.load(&game.save().unwrap()).unwrap();
}

fn check_plays_as_a_session(config: impl Fn() -> Config) {
    let mut simulation = Simulation::new(config()).unwrap();
    let (mut session, mut random) = (Session::new(config()).unwrap(), fastrand::Rng::with_seed(1));
    reload(session.game());
    for tick in 0..120 {
        let inputs = random_inputs(&mut random);
        let output = session.step(inputs);
        assert_eq!(simulation.step(inputs), output.events);
        assert_eq!(simulation.state().players, output.state.players);
        assert!(simulation.frame() == output.frame, "the frames differ at {tick}");
    }
    assert_eq!(Some(simulation.counts()), session.game().counts());
    assert!(Some(simulation.sight()) == session.game().sight());
    assert!(simulation.replay() == session.game().replay());
}

#[test]
fn it_plays_and_draws_as_a_session_does() {
    check_plays_as_a_session(|| config().level("map1_1"));
    let easy = Difficulty { skill: Skill::Easy, ..Difficulty::default() };
    check_plays_as_a_session(|| {
        config().level("map1_2").mode(Mode::Coop).difficulty(easy).size(Size::new(400, 300).unwrap())
    });
}

/// Jumps about among its snapshots, and at each must be where a simulation that never jumped would be.
fn check_search(config: impl Fn() -> Config) {
    let (mut simulation, mut random) = (Simulation::new(config()).unwrap(), fastrand::Rng::with_seed(2));
    let mut kept = vec![(simulation.snapshot(), Vec::new())];
    for _ in 0..150 {
        let (snapshot, course) = &kept[random.usize(kept.len().saturating_sub(8)..kept.len())];
        let mut course = course.clone();
        simulation.restore(snapshot).unwrap();
        let held = random_inputs(&mut random);
        for _ in 0..random.u32(..60) {
            course.push(if random.bool() { held } else { random_inputs(&mut random) });
            simulation.step(*course.last().unwrap());
        }
        kept.push((simulation.snapshot(), course));
    }
    assert!(kept.iter().any(|(snapshot, _)| snapshot.tick() > 500), "no course has checks in it");
    random.shuffle(&mut kept);
    for (snapshot, course) in &kept[..12] {
        let mut straight = Simulation::new(config()).unwrap();
        course.iter().for_each(|&inputs| _ = straight.step(inputs));
        simulation.restore(snapshot).unwrap();
        let text = simulation.replay().unwrap().to_string();
        assert_eq!(text, straight.replay().unwrap().to_string());
        assert!(simulation.sight() == straight.sight());

        let mut session = Session::new(config()).unwrap();
        session.game().load(&Replay::parse(&text).unwrap()).unwrap();
        assert_eq!(session.game().counts(), Some(simulation.counts()));
    }
}

#[test]
fn a_search_records_the_course_that_it_ends_on() {
    check_search(|| config().level("map1_1"));
}

#[test]
fn the_later_rules_work_alike() {
    let Some(data) = later_data() else { return };
    let config = || Config::new(data.clone()).level("map1_1").mode(Mode::Coop).sound(false);
    check_plays_as_a_session(config);
    check_search(config);
}

#[test]
fn a_copy_goes_on_from_the_same_tick_and_leaves_its_game_alone() {
    let (mut game, mut random) = (Game::new(GameData::builtin()).unwrap(), fastrand::Rng::with_seed(3));
    assert_eq!(game.simulation().unwrap().state().level.as_deref(), Some("map1_1"));
    assert!(game.simulation_of("nowhere", Mode::Single).is_err());
    game.start_level("map1_2", Mode::Single).unwrap();
    (0..50).for_each(|_| game.step(random_inputs(&mut random)));
    // No tick has had it yet, so it waits in the log.
    game.set_difficulty(Difficulty { skill: Skill::Hard, ..Difficulty::default() });
    let (mut copy, before) = (game.simulation().unwrap(), game.replay());
    let start = copy.snapshot();
    (0..50).for_each(|_| _ = copy.step(random_inputs(&mut random)));
    assert_eq!(game.replay(), before);

    copy.restore(&start).unwrap();
    reload(&mut game);
    copy.step(Default::default());
    game.step(Default::default());
    assert!(copy.replay() == game.replay());
}

#[test]
fn snapshots_outlast_their_level_and_their_simulation_but_not_their_data() {
    let mut skip = Input::default();
    skip.cheat = Some(gloom::Cheat::SkipLevel);
    let mut first = Simulation::new(config().level("map1_1")).unwrap();
    let start = first.snapshot();
    assert_eq!(first.next_level(), Ok(false));
    first.step([skip; 2]);
    assert!(first.outcome() == Some(Outcome::LevelDone) && first.step([skip; 2]).is_empty());
    assert_eq!((first.counts().ticks, first.next_level()), (1, Ok(true)));
    first.step(Default::default());
    let (later, run) = (first.snapshot(), first.replay());
    first.restore(&start).unwrap();
    assert_eq!((first.state().level.as_deref(), first.replay().unwrap().ticks()), (Some("map1_1"), 0));
    drop(first);

    let mut second = Simulation::new(config().level("com1_1").mode(Mode::Combat)).unwrap();
    std::thread::scope(|scope| scope.spawn(|| second.restore(&later)).join()).unwrap().unwrap();
    assert_eq!(second.replay(), run);

    let mut other_data = GameData::builtin();
    other_data.insert("maps/map1_1", &gloom::mapkit::build(LEVEL).unwrap());
    let refusal = Simulation::new(Config::new(other_data)).unwrap().restore(&start).unwrap_err();
    assert_mentions(&refusal.to_string(), &["other game data"]);
}

#[test]
fn a_snapshot_of_every_tick_of_a_long_course_can_be_dropped() {
    let mut simulation = Simulation::new(config().level("com1_1").mode(Mode::Combat)).unwrap();
    for _ in 0..50_000 {
        simulation.step(Default::default());
        simulation.snapshot();
    }
    assert_eq!(simulation.snapshot().tick(), 50_000);
}

fn check_bot(data: GameData, name: &std::ffi::OsStr) {
    let run = bot::play(Simulation::new(Config::new(data).level("map1_1")).unwrap()).unwrap();
    let home = TempDir::new().unwrap();
    write(home.path(), "bot.replay", run.to_string());
    let output = gloom(home.path(), "verify bot.replay --data").arg(name).output().unwrap();
    let printed = String::from_utf8_lossy(&output.stdout);
    assert!(output.status.success(), "{printed}");
    assert_mentions(&printed, &["map1_1", "map1_2"]);
}

#[test]
fn the_example_bot_finishes_two_levels_of_the_built_in_game() {
    check_bot(GameData::builtin(), "builtin".as_ref());
}

#[test]
fn the_example_bot_finishes_two_levels_of_gloom() {
    let Some(folder) = testing::gloom_folder() else { return };
    check_bot(GameData::open(&folder).unwrap(), folder.canonicalize().unwrap().as_os_str());
}
