//! Drafts against the maps of the real games, the stored format, and campaigns.

#[path = "../../../src/testing/folders.rs"]
#[allow(dead_code, reason = "shared with the gloom crate's tests")]
mod folders;

use gloom::data::Files;
use gloom::editing::{Situation, check};
use gloom::formats::map::{Action, Map, Motion};
use gloom::formats::picture::{self, Picture};
use gloom::formats::script::{self, Step};
use gloom::{Game, GameData, builtin};

use crate::campaign::{Campaign, Chapter, PICTURE_WIDTH, Story, to_zip};
use crate::catalogue::{Catalogue, is_original, read_map};
use crate::draft::Draft;
use crate::from_map::{from_map, read, texture_of};
use crate::to_map::to_map;

/// A level with one of everything, as the editor stored it.
const VERSION_1: &str = include_str!("../../../tests/fixtures/version-1.level.json");

fn stored_draft() -> Draft {
    serde_json::from_value(serde_json::from_str::<serde_json::Value>(VERSION_1).unwrap()["draft"].take())
        .unwrap()
}

/// All that decides how a map plays and looks, by places and names instead of numbers.
fn meaning(map: &Map) -> Vec<String> {
    let ends = |zone: u16| [map.zones[usize::from(zone)].left, map.zones[usize::from(zone)].right];
    let mut facts = Vec::new();
    for &wall in map.walls.listed() {
        let zone = &map.zones[usize::from(wall)];
        let textures: Vec<_> =
            zone.shown_textures().iter().map(|&number| texture_of(map, number.into())).collect();
        facts.push(format!("wall {:?} {textures:?} {}", ends(wall), zone.repeats));
    }
    facts.extend(map.trigger_lines().map(|(zone, event)| format!("trigger {:?} {event}", ends(zone as u16))));
    for (event, actions) in map.events.iter().enumerate() {
        facts.extend(actions.iter().filter_map(|action| match *action {
            Action::Load(_) | Action::Spawn(1, _) => None,
            Action::OpenDoor(wall) => Some(format!("{event} open {:?}", ends(wall))),
            Action::ChangeTexture(wall, to) => {
                Some(format!("{event} {:?} {}", ends(wall), texture_of(map, to.into())))
            }
            Action::Move(Motion { first, count, speed, flags }) => {
                let morphs = flags & Motion::MORPHS != 0;
                let lines: Vec<_> = (first..first + (count << u8::from(morphs))).map(ends).collect();
                Some(format!("{event} move {lines:?} {speed} {}", if morphs { flags } else { 0 }))
            }
            ref other => Some(format!("{event} {other:?}")),
        }));
    }
    for animation in &map.animations {
        let textures: Vec<_> = animation.textures.clone().map(|number| texture_of(map, number)).collect();
        if facts.iter().any(|fact| textures.iter().any(|texture| fact.contains(&format!("{texture:?}")))) {
            facts.push(format!("animate {} {} {}", textures[0], textures.len(), animation.period));
        }
    }
    facts.sort();
    facts.dedup();
    facts
}

fn assert_every_map_survives(data: &GameData, fewest: usize) {
    let catalogue = Catalogue::of(data);
    assert!(catalogue.maps.len() >= fewest && catalogue.wall != catalogue.door, "{catalogue:?}");
    assert!(!catalogue.tiles.is_empty() && !catalogue.pictures.is_empty(), "{catalogue:?}");
    for name in catalogue.maps.iter().map(|listed| &listed.name) {
        let map = read_map(data, name).unwrap();
        let rebuilt = Map::parse(&to_map(&from_map(&map)).unwrap().to_bytes().unwrap()).unwrap();
        let (before, after) = (meaning(&map), meaning(&rebuilt));
        let differing = before.iter().zip(&after).find(|(before, after)| before != after);
        assert!(before == after, "{name}: {differing:?}");
    }
}

#[test]
fn every_map_of_every_game_opens_and_is_built_again_with_nothing_lost() {
    assert_every_map_survives(&builtin::game(), 6);
    let Some(gloom) = folders::gloom_data() else { return };
    assert_every_map_survives(&gloom, 42);
    for game in ["deluxe", "gloom3", "massacre"] {
        let Some(folder) = folders::other_game_folder(game) else { return };
        assert_every_map_survives(&GameData::open(folder).unwrap().over(&gloom), 42);
    }
}

#[test]
fn a_stored_level_builds_the_map_that_the_executable_has_played() {
    let map = to_map(&stored_draft()).unwrap();
    assert!(map.to_bytes().unwrap() == include_bytes!("../../../tests/reference/own/everything.map"));
    assert_eq!(check(&map, &Situation::default()).problems, []);
}

#[test]
fn an_edited_original_is_known_and_the_built_in_levels_are_free() {
    let built_in = builtin::game();
    assert!(!is_original(&built_in, &read_map(&built_in, "map1_1").unwrap()));
    let Some(gloom) = folders::gloom_data() else { return };
    let mut map = read_map(&gloom, "map1_3").unwrap();
    map.zones.truncate(100);
    assert!(is_original(&gloom, &map));
    assert!(!is_original(&gloom, &to_map(&stored_draft()).unwrap()));
}

fn story(text: &str, pixels: Option<Vec<u8>>) -> Story {
    Story { text: text.to_owned(), picture: None, pixels }
}

fn chapter(story: Story) -> Chapter {
    let draft = from_map(&read(include_bytes!("../../../src/builtin/sources/map1_1.txt")).unwrap());
    Chapter { story, name: "The dock".to_owned(), draft, tile: "2".to_owned() }
}

#[test]
fn a_campaign_is_a_zip_that_the_game_takes_and_whose_text_an_amiga_can_show() {
    let halves = (0..PICTURE_WIDTH * 240)
        .flat_map(|at| [if at % PICTURE_WIDTH < 160 { 200 } else { 20 }, 90, 33, 255]);
    let text =
        "Über café, where?\r\nplay_x and then a line that is a good deal wider than any Amiga's screen";
    let chapters = vec![chapter(story(text, None)), chapter(story("", Some(halves.collect())))];
    let zip = to_zip(&builtin::game(), &Campaign { chapters, ending: story("Fin", None) }).unwrap();

    let mut collector = gloom::data::collect::Collector::default();
    assert!(collector.wants("mine.zip", zip.len() as u64).unwrap());
    collector.add("mine.zip", zip).unwrap();
    let data = collector.finish("mine.zip").unwrap().review().unwrap().data;
    let steps = script::parse(&data.read("misc/script").unwrap()).unwrap();
    let words = steps.iter().filter_map(|step| match step {
        Step::Text(word) | Step::Play(word) | Step::Picture(word) | Step::Tile(word) => Some(&**word),
        _ => None,
    });
    #[rustfmt::skip]
    assert_eq!(words.collect::<Vec<_>>(), [
        "2g", "dockg", "uber cafe where", "play x and then a line that is a good deal wider", "than any amiga's screen",
        "own1", "2g", "own2", "own2", "fin",
    ]);
    let Picture { pixels, .. } = Picture::parse(&data.read("pics/own2").unwrap()).unwrap();
    assert!(pixels.iter().all(|&number| number >= 16), "the font would repaint some");
    let colours = picture::parse_colours(&data.read("pics/own2.pal").unwrap()).unwrap();
    assert_eq!([0, 319].map(|at| colours[usize::from(pixels[at])]), [[200, 90, 33], [20, 90, 33]]);

    // It brings all the built-in art that it needs.
    let below = if folders::has_gloom() { folders::gloom_data().unwrap() } else { builtin::game() };
    Game::new(data.over(&below)).unwrap().start_level("own2", gloom::Mode::Coop).unwrap();
}

#[test]
fn a_campaign_with_a_level_that_cannot_be_finished_is_refused() {
    let mut shut = chapter(story("", None));
    shut.draft.effects.clear();
    let refusal = to_zip(&builtin::game(), &Campaign { chapters: vec![shut], ending: story("", None) });
    assert_eq!(refusal.unwrap_err().to_string(), "“The dock”: There is no way from the start to this exit.");
}
