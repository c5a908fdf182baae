//! The labels and the depths agree with the picture, whichever renderer draws it.

use super::*;
use crate::render::labels::{FIRST_OBJECT, FIRST_WALL};
use crate::scene::{Scene, Style};
use crate::{Replay, Sight, Size, View};

/// Of the pixels that changed when something was altered.
#[derive(Debug, Default)]
struct Agreement {
    /// Those that were labelled as it.
    right: usize,
    /// Those that were labelled as something else.
    wrong: usize,
    /// All that were labelled as it, changed or not.
    labelled: usize,
}

#[derive(Debug, Default)]
struct Findings {
    objects: Agreement,
    walls: Agreement,
    monsters: usize,
    /// Where a wall stands on the floor, and how often their depths differ there.
    feet: [usize; 2],
}

impl Game {
    /// The frame, with the scene altered and no blood in flight.
    fn frame_with(&mut self, alter: impl FnOnce(&mut Scene)) -> Vec<u32> {
        let overlay = self.overlay_size();
        let screen = self.flow.level_mut().unwrap();
        let (scene, seats) = (screen.level.shown.clone(), screen.seats());
        screen.level.shown.drops.clear();
        alter(&mut screen.level.shown);
        match overlay {
            Some(size) => {
                screen.level.draw_overlay(&mut self.painter, &self.assets, &self.settings, seats, size)
            }
            None => screen.level.draw_classic(&mut self.painter, &self.assets, &self.settings, seats),
        }
        screen.level.shown = scene;
        self.painter.sharp.level().map_or(&self.painter.canvas.pixels[..], |(pixels, _)| pixels).to_vec()
    }
}

impl Agreement {
    fn add(&mut self, label: u16, sight: &Sight, scene: &Scene, [before, after]: [&[u32]; 2]) {
        let lets_through = |label: u16| {
            let thing =
                label.checked_sub(FIRST_OBJECT).and_then(|place| scene.objects.get(usize::from(place)));
            thing.is_some_and(|thing| thing.style != Style::Solid)
        };
        for ((&shown, before), after) in sight.labels.iter().zip(before).zip(after) {
            self.labelled += usize::from(shown == label);
            self.right += usize::from(before != after && shown == label);
            self.wrong += usize::from(before != after && shown != label && !lets_through(shown));
        }
    }
}

impl Findings {
    fn look(&mut self, game: &mut Game) {
        let sight = game.sight().unwrap();
        let scene = game.flow.level().unwrap().level.shown.clone();
        if scene.cameras.iter().any(|camera| camera.pixelation != 0) {
            return;
        }
        let whole = game.frame_with(|_| {});
        assert_eq!([sight.labels.len(), sight.depths.len()], [whole.len(); 2]);
        // Those that are not listed too, which must then change nothing.
        for (label, place) in (FIRST_OBJECT..).zip(0..scene.objects.len()) {
            if scene.objects[place].role == crate::world::Role::Monster || sight.labels.contains(&label) {
                let without = game.frame_with(|scene| _ = scene.objects.remove(place));
                self.objects.add(label, &sight, &scene, [&whole, &without]);
            }
        }
        for wall in sight.walls.iter().step_by(5) {
            let stretched = game.frame_with(|scene| scene.zones[usize::from(wall.wall)].repeats += 3);
            self.walls.add(wall.patch.label, &sight, &scene, [&whole, &stretched]);
        }
        self.monsters += sight.monsters.len();
        self.check_depths(&sight, &scene);
    }

    fn check_depths(&mut self, sight: &Sight, scene: &Scene) {
        let depth_of = |player: u8, [x, z]: [i16; 2]| {
            let camera = &scene.cameras[usize::from(player)];
            let (sin, cos) = (camera.heading.to_f32() / 256.0 * std::f32::consts::TAU).sin_cos();
            (f32::from(x) - camera.x.to_f32()) * sin + (f32::from(z) - camera.z.to_f32()) * cos
        };
        for object in sight.monsters.iter().chain(&sight.others) {
            let (patch, depth) = (object.patch, depth_of(object.patch.player, [object.x, object.z]));
            assert!((depth - f32::from(patch.depth)).abs() < 3.0, "{object:?} is {depth} away");
            let pixels =
                (patch.top..patch.bottom).flat_map(|y| (patch.left..patch.right).map(move |x| (x, y)));
            let shown = pixels.filter(|&(x, y)| sight.object_at(x.into(), y.into()) == Some(object));
            assert_eq!(shown.count(), patch.pixels as usize, "{object:?}");
        }
        for wall in &sight.walls {
            let [left, right] = [wall.left, wall.right].map(|end| depth_of(wall.patch.player, end));
            let reach = left.min(right) - 16.0..left.max(right) + 16.0;
            assert!(reach.contains(&wall.patch.depth.into()), "{wall:?} is not within {reach:?}");
        }
        let width = sight.size.width();
        for (above, below) in (0..).zip(width..sight.labels.len()) {
            if sight.labels[above] >= FIRST_WALL && sight.labels[below] == Sight::FLOOR {
                let [wall, floor] = [above, below].map(|pixel| sight.depths[pixel]);
                self.feet[0] += 1;
                self.feet[1] += usize::from(wall.abs_diff(floor) > wall / 4);
            }
        }
    }

    #[track_caller]
    fn check(self) {
        let Self { objects, walls, monsters, feet: [feet, apart] } = &self;
        assert!(*monsters > 0 && objects.wrong == 0 && objects.right > objects.labelled * 3 / 4, "{self:?}");
        // A see-through wall tints what shows through it, and the 1995 floor shows where a wall is black.
        assert!(walls.wrong < walls.right / 10 && walls.right > walls.labelled / 4, "{self:?}");
        assert!(*apart < feet / 10, "{self:?}");
    }
}

/// Looks at each moment that `go_on` leads to, with each renderer and lens.
fn check_moments(mut game: Game, mut go_on: impl FnMut(&mut Game) -> bool) {
    let sizes =
        [(500, 281), (330, 600)].map(|(width, height)| (View::Deluxe, Size::new(width, height).unwrap()));
    let views = [View::Deluxe, View::Wide, View::Amiga].map(|view| (view, Size::ORIGINAL));
    let mut findings: [Findings; 5] = Default::default();
    game.settings.hides_hud = true;
    while go_on(&mut game) {
        for (&(view, size), findings) in views.iter().chain(&sizes).zip(&mut findings) {
            game.set_view(view);
            game.set_size(size);
            findings.look(&mut game);
        }
    }
    findings.into_iter().for_each(Findings::check);
}

fn check_walk(data: crate::GameData, mode: Mode) {
    let mut game = Game::new(data).unwrap();
    game.start_level("map1_1", mode).unwrap();
    game.show_way();
    check_moments(game, |game| {
        for _ in 0..40 {
            if game.is_in_level() {
                game.follow_way();
            }
        }
        game.is_in_level() && game.state().tick < 500
    });
}

#[test]
fn they_agree_in_the_built_in_game() {
    check_walk(crate::testing::builtin_data(), Mode::Single);
}

#[test]
fn they_agree_under_the_later_rules_for_two_players() {
    let (Some(folder), Some(gloom)) =
        (crate::testing::other_game_folder("deluxe"), crate::testing::gloom_data())
    else {
        return;
    };
    check_walk(crate::GameData::open(folder).unwrap().over(&gloom), Mode::Coop);
}

#[test]
fn they_agree_among_powers_ghouls_and_two_players() {
    let Some(data) = crate::testing::gloom_data() else { return };
    for text in [
        include_str!("../../../tests/reference/replays/powerups.replay"),
        include_str!("../../../tests/reference/replays/coop-map3_1.replay"),
    ] {
        let (mut game, replay) = (Game::new(data.clone()).unwrap(), Replay::parse(text).unwrap());
        let mut ticks = (1..8).map(|part| replay.ticks() * part / 8);
        game.watch(replay.clone()).unwrap();
        check_moments(game, |game| ticks.next().map(|tick| game.seek_replay(tick)).is_some());
    }
}

#[test]
fn there_is_none_outside_a_level() {
    let mut game = builtin();
    assert_eq!((game.sight(), game.counts()), (None, None));
}
