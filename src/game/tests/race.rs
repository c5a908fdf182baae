//! Racing a ghost.

use super::*;
use crate::replay::{Context, Replay};
use crate::scene::Style;
use crate::ui::automap::colour;

const WALK: [Input; 2] = [Input { forward: 1, steer: 0, sidestep: 0, fire: false, turn: 0, cheat: None }; 2];

impl Game {
    /// Where the view shows see-through players.
    fn ghosts(&mut self) -> Vec<[i16; 2]> {
        self.settings.choose(Setting::SmoothFrames, "off");
        self.draw();
        let things = self.shown().unwrap().scene.objects.iter();
        let ghosts =
            things.filter(|thing| thing.role == crate::scene::Role::Player && thing.player.is_none());
        ghosts
            .inspect(|ghost| assert_eq!(ghost.style, Style::Translucent))
            .map(|ghost| [ghost.x, ghost.z].map(|part| part.whole().get()))
            .collect()
    }

    fn walk(&mut self, ticks: u32) {
        (0..ticks).for_each(|_| self.step(WALK));
    }

    fn place(&self) -> [i16; 2] {
        [self.state().players[0].x, self.state().players[0].z]
    }
}

/// A run that waits for ten ticks and walks for twenty, with its place at each tick.
fn short_run() -> (Replay, Vec<[i16; 2]>) {
    let mut game = in_level(Mode::Single);
    let mut places = vec![game.place()];
    for tick in 0..30 {
        game.step(if tick < 10 { Default::default() } else { WALK });
        places.push(game.place());
    }
    (game.replay().unwrap(), places)
}

#[test]
fn a_watched_replay_is_raced_and_its_ghost_follows_rewind_and_restart() {
    let (run, places) = short_run();
    let mut game = builtin();
    game.watch(run).unwrap();
    game.wait(5);
    game.tap("Escape");
    game.pick("RACE");
    assert_eq!((game.state().tick, game.state().replay), (0, None));
    assert!(game.ghosts().is_empty(), "it would fill the view");
    game.wait(28);
    assert_eq!(game.ghosts(), [places[28]]);
    game.tap("KeyN");
    assert!(game.count_colour(colour::GHOST, 0..Game::HEIGHT - 12) > 0);
    game.rewind(6);
    assert_eq!(game.ghosts(), [places[22]]);

    game.restart();
    game.wait(25);
    assert_eq!(game.ghosts(), [places[25]]);
    game.undo_restart();
    assert_eq!(game.ghosts(), [places[22]]);
    game.resume();
    game.wait(20);
    assert!(game.ghosts().is_empty());

    game.start_level("map1_1", Mode::Single).unwrap();
    game.wait(25);
    assert_eq!((game.ghosts().len(), game.state().race), (0, None));
}

#[test]
fn the_lead_is_how_much_sooner_the_player_came_to_the_same_place() {
    let mut game = builtin();
    for (wait, words) in
        [(0, "0.4 AHEAD OF THE GHOST"), (10, "LEVEL WITH THE GHOST"), (60, "2.0 BEHIND THE GHOST")]
    {
        game.race(short_run().0).unwrap();
        game.wait(wait);
        game.walk(15);
        assert_eq!(game.state().race.unwrap(), words);
    }
}

#[test]
fn a_ghost_that_fights_and_opens_doors_changes_nothing() {
    let [mut rival, mut plain, mut racing] = [(); 3].map(|()| in_level(Mode::Single));
    rival.show_way();
    (0..150).for_each(|_| rival.follow_way());
    wander(&mut rival, 1, 200);
    assert!(rival.world().fired_events().count() > 1);
    racing.race(rival.replay().unwrap()).unwrap();
    let mut has_been_seen = false;
    for stretch in 0..35 {
        wander(&mut plain, stretch, 10);
        wander(&mut racing, stretch, 10);
        has_been_seen |= !racing.ghosts().is_empty();
        assert_eq!(racing.digest(), plain.digest());
    }
    assert!(has_been_seen);
    assert_eq!(racing.save(), plain.save());
}

#[test]
fn it_goes_on_into_later_levels_and_leaves_the_campaign_alone() {
    let mut rival = builtin();
    rival.start_campaign(Mode::Single, 0);
    rival.skip_story();
    rival.finish_level();
    rival.skip_story();
    rival.walk(20);
    let run = rival.replay().unwrap();
    assert_eq!(run.recordings[1].context, Context::Campaign(1));

    let mut game = builtin();
    game.race(run).unwrap();
    game.finish_level();
    game.skip_story();
    game.wait(20);
    assert_eq!(game.ghosts(), [rival.place()]);
    assert_eq!(game.unlocked.levels(), 0);
    game.finish_level();
    game.skip_story();
    assert_eq!((game.state().screen, game.state().race), ("level", None));
}

#[test]
fn combat_is_not_raced() {
    let mut game = duel();
    game.wait(5);
    game.watch(game.replay().unwrap()).unwrap();
    game.tap("Escape");
    assert!(!game.state().menu.concat().contains("RACE"));
}
