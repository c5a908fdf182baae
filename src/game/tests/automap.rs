//! The automap: what is on it, that this depends only on the log, and its controls.

use super::*;
use crate::art::rgba;
use crate::data::Files;
use crate::formats::map::EXIT;
use crate::ui::automap::colour;

impl Game {
    /// The zones that are on the map.
    fn found(&mut self) -> Vec<usize> {
        let timeline = &mut self.flow.level_mut().unwrap().level.timeline;
        timeline.update_survey();
        let zones = 0..timeline.world().zones().len();
        zones.filter(|&zone| timeline.survey().unwrap().is_found(zone, timeline.tick())).collect()
    }

    /// How many pixels of some rows have a colour.
    pub(super) fn count_colour(&mut self, colour: u16, rows: std::ops::Range<usize>) -> usize {
        self.draw();
        let (pixels, width) = self.canvas();
        pixels[rows.start * width..rows.end * width].iter().filter(|&&pixel| pixel == rgba(colour)).count()
    }

    fn open_maps(&self) -> [bool; 2] {
        [0, 1].map(|window| self.automap.is_open(window))
    }

    fn press_button(&mut self, pad: usize, button: u32) {
        self.pad(pad, Pad { buttons: 1 << button, ..Pad::default() });
        self.pad(pad, Pad::default());
    }
}

/// A corridor north to a door, which opens on a teleport. That leads to a room with the exit behind a corner.
fn corridor() -> Game {
    const LEVEL: &str = "gloom-map 1\ntextures dock\nwall # 0\npanel D 0 south\nplan\n\
        ### #####\n#t# #..x#\n#.# #.###\n#D# #a#\n#d# ###\n#.#\n#2#\n#1#\n###\nend\n\
        start\nspawn player1 1 north\nspawn player2 2 north\nwhen d\nopen D\nwhenever t\nteleport a north\nexit x\n";
    let mut data = crate::testing::builtin_data();
    data.insert("maps/corridor", &crate::mapkit::build(LEVEL).unwrap());
    let mut game = Game::new(data).unwrap();
    game.start_level("corridor", Mode::Single).unwrap();
    game
}

#[test]
fn it_shows_walls_once_seen_a_teleport_once_used_and_the_exit_once_found() {
    let mut game = corridor();
    let map = game.world().map.clone();
    let has_line = |game: &mut Game, event: usize| {
        let found = game.found();
        map.trigger_lines().any(|(line, its_event)| its_event == event && found.contains(&line))
    };
    let teleport = (1..EXIT).find(|&event| map.teleport(event).is_some()).unwrap();
    let start = game.state().players[0];
    // Nothing behind the player, the door or a wall.
    let at_start = game.found();
    assert!(at_start.len() > 4);
    for zone in at_start.iter().map(|&zone| map.zones[zone]) {
        assert!(zone.left.z.max(zone.right.z) > start.z && zone.left.z.min(zone.right.z) <= start.z + 1024);
        assert!(zone.left.x.abs_diff(start.x) <= 128);
    }
    game.tap("KeyN");
    let above_legend = 0..Game::HEIGHT - 12;
    assert!(game.count_colour(colour::DOOR, above_legend.clone()) > 10);

    game.show_way();
    let mut limit = Limit::new(500);
    while game.player(0).pixelation == 0 {
        limit.count();
        let was_used = has_line(&mut game, teleport);
        assert_eq!(was_used, game.player(0).pixelation_speed > 0);
        assert!(!has_line(&mut game, EXIT));
        game.follow_way();
    }
    assert!(game.count_colour(colour::TELEPORT, above_legend.clone()) > 10);
    assert_eq!(game.count_colour(colour::EXIT, above_legend.clone()), 0);
    while !has_line(&mut game, EXIT) {
        limit.count();
        game.follow_way();
    }
    assert!(!game.world().is_ending());
    assert!(game.count_colour(colour::EXIT, above_legend) > 0);
}

#[test]
fn it_is_the_same_after_a_load_a_rewind_a_seek_or_never_being_opened() {
    let mut game = Game::new(crate::testing::any_data()).unwrap();
    game.start_level("map1_2", Mode::Coop).unwrap();
    let mut seen = vec![game.found()];
    for stretch in 0..4 {
        (0..2).for_each(|player| game.set(player, "hitpoints", 1000));
        wander(&mut game, stretch, 150);
        seen.push(game.found());
    }
    assert!(seen[0].len() < seen[1].len() && seen[1].len() < seen[4].len());
    let (save, digest) = (game.save().unwrap(), game.digest());

    let mut other = Game::new(crate::testing::any_data()).unwrap();
    other.load(&save).unwrap();
    assert_eq!((other.found(), other.digest()), (seen[4].clone(), digest));
    other.watch(save).unwrap();
    other.seek_replay(600);
    for stretch in [1, 4, 0, 3, 2] {
        other.seek_replay(150 * stretch as u32);
        assert_eq!(other.found(), seen[stretch]);
    }

    // Another course from the same moment, as after a rewind or a rollback, forgets the first.
    game.rewind(450);
    assert_eq!(game.found(), seen[1]);
    wander(&mut game, 9, 450);
    other.load(&game.save().unwrap()).unwrap();
    assert_eq!(game.found(), other.found());
    assert_ne!(game.found(), seen[4]);
}

#[test]
fn nothing_is_worked_out_until_it_is_opened_and_then_the_game_is_the_same() {
    let [mut plain, mut mapped] = [(); 2].map(|()| in_level(Mode::Single));
    for stretch in 0..3 {
        for game in [&mut plain, &mut mapped] {
            wander(game, stretch, 70);
        }
        mapped.tap("KeyN");
        assert_eq!(plain.frame() == mapped.frame(), stretch == 1);
        assert_eq!((plain.state().map, mapped.state().map), (false, stretch != 1));
    }
    assert!(plain.flow.level().unwrap().timeline().survey().is_none());
    assert_eq!(plain.save(), mapped.save());
}

#[test]
fn it_zooms_turns_and_goes_in_a_corner_over_any_view() {
    for is_rebirth in [false, true] {
        let mut game = corridor();
        (game.abilities.rebirth, game.abilities.overlay_width) = (is_rebirth, 426);
        game.settings.choose(Setting::Renderer, "rebirth");
        game.set(0, "rot", 20);
        game.wait(20);
        game.press_button(0, 1);
        let walls = |game: &mut Game| game.count_colour(colour::WALL, 0..Game::HEIGHT);
        let at_first = walls(&mut game);
        game.tap("Equal");
        assert!(walls(&mut game) > at_first);
        game.press_button(4, 10);
        assert_eq!(walls(&mut game), at_first);
        let mut frames = vec![game.frame().to_vec()];
        for (setting, value) in [(Setting::MapTurns, "off"), (Setting::MapSize, "corner")] {
            game.settings.choose(setting, value);
            assert!(!frames.iter().any(|frame| frame == game.frame()));
            frames.push(game.frame().to_vec());
        }
        assert!(walls(&mut game) > 20);
        assert_eq!(game.count_colour(colour::WALL, Game::HEIGHT / 2..Game::HEIGHT), 0);
    }
}

#[test]
fn each_of_two_players_has_their_own_which_shows_the_other() {
    let mut game = in_level(Mode::Coop);
    for (key, open) in [("KeyL", [false, true]), ("KeyN", [false; 2]), ("KeyC", [true, false])] {
        game.tap(key);
        assert_eq!(game.open_maps(), open);
    }
    game.settings.choose(Setting::PlayerTwo, "gamepad-1");
    game.press_button(0, 1);
    assert_eq!(game.open_maps(), [true; 2]);
    for rows in [0..105, 120..225] {
        assert!(game.count_colour(colour::OTHER_PLAYER, rows) > 0);
    }
    game.show_title();
    assert_eq!(game.open_maps(), [false; 2]);
}

#[test]
fn a_key_that_was_stored_for_something_else_keeps_its_meaning() {
    let mut game = in_level(Mode::Single);
    game.settings.restore("gloom-settings 1\nkey mute KeyN\n");
    game.tap("KeyN");
    assert!(game.settings.is_on(Setting::Mute) && !game.state().map);
    assert_eq!(game.key_labels(0, Action::Map), [""; 0]);
}

#[test]
fn the_map_the_way_and_the_ghost_allocate_nothing_for_a_frame() {
    let mut game = in_level(Mode::Single);
    wander(&mut game, 1, 100);
    game.race(game.save().unwrap()).unwrap();
    game.tap("KeyN");
    game.show_way();
    game.wait(1);
    game.frame();
    let allocations = allocation_counter::measure(|| {
        for _ in 0..60 {
            game.step([Input { forward: 1, ..Input::default() }; 2]);
            game.frame();
        }
    });
    assert_eq!(allocations.count_total, 0);
}
