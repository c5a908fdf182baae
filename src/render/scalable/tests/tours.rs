//! The games' own maps: the picture is like the exact one, and has no cracks.

use std::path::Path;

use super::*;
use crate::formats::script;
use crate::machine::Mem;
use crate::replay::Timeline;
use crate::testing::{builtin_data, gloom_data, other_game_folder, random_input};
use crate::trace::games::folder_of;
use crate::trace::likeness::{Likeness, MOST_DIFFERENCE};
use crate::ui::campaign::Campaign;
use crate::world::{Setup, World};
use crate::{GameData, Replay, Size};

const TICKS_APART: u32 = 20;
const FULL_HD: [usize; 2] = [1920, 1080];

/// The sums of a tour's differences from the exact picture: of ours, and of three ways of getting it wrong.
#[derive(Debug, Default)]
struct Tour {
    frames: f64,
    ours: f64,
    mirrored: f64,
    of_another_moment: f64,
    missing: f64,
    cracks: Vec<String>,
    last_frame: Vec<u32>,
}

impl Tour {
    fn look(&mut self, world: &World, likeness: &mut Likeness) {
        likeness.draw(world);
        self.frames += 1.0;
        self.ours += likeness.difference(world);
        let frame = likeness.pixels.clone();
        for row in likeness.pixels.chunks_mut(320) {
            row.reverse();
        }
        self.mirrored += likeness.difference(world);
        likeness.pixels.fill(rgba(0));
        self.missing += likeness.difference(world);
        let last_frame = std::mem::replace(&mut self.last_frame, frame);
        likeness.pixels[..last_frame.len()].copy_from_slice(&last_frame);
        self.of_another_moment += likeness.difference(world);
        self.cracks.extend(cracks(world));
    }

    fn is_alike(&self, sum: f64) -> bool {
        sum < MOST_DIFFERENCE * self.frames
    }

    fn check(&mut self, name: &str) {
        self.last_frame.clear();
        assert!(self.is_alike(self.ours) && self.cracks.is_empty(), "{name}: {self:?}");
        assert!(!self.is_alike(self.of_another_moment) && !self.is_alike(self.missing), "{name}: {self:?}");
    }
}

/// Where something far away shows between two walls that all but meet.
fn cracks(world: &World) -> Vec<String> {
    let (scene, mut walls) = (Scene::new(world, Precision::Fine), Walls::default());
    let lens = Lens::new(&scene.cameras[0], FULL_HD, 576.0);
    walls.cast(&scene, &world.art, &lens);
    let is_glazed = |column: usize| walls.see_through.iter().any(|hit| usize::from(hit.column) == column);
    let depths: Vec<f64> = walls.solid.iter().map(|hit| 1.0 / hit.nearness).collect();
    let is_crack_after = |&left: &usize| {
        // A unit's width.
        let widest = (lens.focal_length / depths[left]) as usize;
        let gap = depths[left + 1..].iter().take(widest + 1).position(|depth| *depth < depths[left] + 32.0);
        gap.is_some_and(|gap| {
            gap > 0 && (depths[left + 1 + gap] - depths[left]).abs() < 2.0 && !is_glazed(left + 1)
        })
    };
    let describe = |left: usize| {
        let around =
            walls.solid[left..].iter().zip(&depths[left..]).take(8).map(|(hit, depth)| (hit.zone, depth));
        format!("tick {}, zones and depths {:.1?}", scene.tick, around.collect::<Vec<_>>())
    };
    (0..depths.len()).filter(is_crack_after).map(describe).collect()
}

fn data_of(game: Option<&str>) -> Option<GameData> {
    let gloom = gloom_data()?;
    game.map_or(Some(gloom.clone()), |game| {
        Some(GameData::open(other_game_folder(game)?).unwrap().over(&gloom))
    })
}

/// Those whose names start with `map`, and those with the power-ups.
fn reference_tours(folder: &str, game: Option<&str>) -> usize {
    let Some(data) = data_of(game) else { return usize::MAX };
    let mut count = 0;
    for file in Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/reference").join(folder).read_dir().unwrap()
    {
        let (name, path) = file.map(|file| (file.file_name().into_string().unwrap(), file.path())).unwrap();
        let is_tour =
            ["map", "powerups", "coop-map", "coop-powers"].iter().any(|start| name.starts_with(start));
        if !is_tour || !name.ends_with(".replay") {
            continue;
        }
        let replay = Replay::parse(&std::fs::read_to_string(path).unwrap()).unwrap();
        assert_eq!(folder_of(replay.edition()), game);
        let mut timeline = Timeline::new(Mem::new(), &data, replay.recordings[0].clone()).unwrap();
        let (mut tour, mut likeness) = (Tour::default(), Likeness::new(timeline.world(), Size::ORIGINAL));
        for tick in (1..replay.ticks()).step_by(TICKS_APART as usize) {
            timeline.seek(tick);
            tour.look(timeline.world(), &mut likeness);
        }
        tour.check(&name);
        // A walk about one room can be too symmetrical for this.
        assert!(!tour.is_alike(tour.mirrored), "{name}: {tour:?}");
        count += 1;
    }
    count
}

#[test]
fn every_tour_of_glooms_campaign_is_like_the_exact_one() {
    assert!(reference_tours("replays", None) > 21);
}

#[test]
fn every_tour_of_zombie_massacre_is_like_the_exact_one() {
    assert!(reference_tours("later", Some("massacre")) > 14);
}

/// A seeded walk from the start of each of a campaign's maps.
fn walk_each_map(data: &GameData) {
    let (edition, mut random) = (data.edition(), fastrand::Rng::with_seed(4));
    for level in Campaign::new(data.load(edition.files.script, script::parse).unwrap()).levels {
        let setup = Setup { edition, map: level.map, tile: level.tile, ..Setup::default() };
        let mut world = World::load(Mem::new(), data, &setup).unwrap();
        let (mut tour, mut likeness) = (Tour::default(), Likeness::new(&world, Size::ORIGINAL));
        for _ in 0..12 {
            let input = crate::Input { steer: 1, turn: 0, ..random_input(&mut random) };
            for _ in 0..TICKS_APART {
                world.tick([input; 2]);
            }
            tour.look(&world, &mut likeness);
        }
        tour.check(&format!("{} of {}", setup.map, edition.name));
    }
}

#[test]
fn every_map_of_the_built_in_game_is_like_the_exact_one() {
    walk_each_map(&builtin_data());
}

#[test]
fn every_map_of_the_later_games_is_like_the_exact_one() {
    for game in ["deluxe", "gloom3", "massacre"] {
        let Some(folder) = other_game_folder(game) else { return };
        let Some(gloom) = gloom_data() else { return };
        walk_each_map(&GameData::open(folder).unwrap().over(&gloom));
    }
}
