//! The files, as the engine's own loaders see them.

use std::collections::BTreeSet;

use gloom::builtin::stand_ins;
use gloom::data::{Check, Files, LOOSE_FILES};
use gloom::formats::font::Font;
use gloom::formats::map::{Action, Map};
use gloom::formats::palette::FilePalette;
use gloom::formats::picture::{Picture, parse_colours};
use gloom::formats::sprite::Sprite;
use gloom::formats::texture::{TEXTURE_BYTES, TEXTURES_PER_FILE, parse_flat, parse_walls};
use gloom::host::{Hosting, Sounding};
use gloom::{Game, GameData};

use crate::{GAME, file, names, testing};

fn colours(palette: &FilePalette) -> impl Iterator<Item = u16> {
    palette.used().map(|(_, colour)| colour)
}

fn shot_names() -> impl Iterator<Item = &'static str> {
    LOOSE_FILES.into_iter().filter(|name| name.ends_with(".bin"))
}

fn shot_colours(data: &GameData) -> BTreeSet<u16> {
    let palettes = shot_names().map(|name| Sprite::parse(&data.read(name).unwrap()).unwrap().palette);
    palettes.flat_map(|palette| colours(&palette).collect::<Vec<_>>()).collect()
}

#[test]
fn its_name_says_that_it_is_not_gloom() {
    let name = String::from_utf8(file("misc/name")).unwrap();
    assert!(name.contains("not Gloom") && name.lines().count() == 1, "{name}");
}

#[test]
fn the_mixer_can_use_every_sound_and_song() {
    let mut game = Game::new(GAME.clone()).unwrap();
    for number in 0..Game::SOUND_FILES {
        assert!(game.sound_file(number).is_some(), "{:?}", game.next_event());
    }
}

#[test]
fn the_fonts_have_every_letter_and_the_small_one_has_the_hud() {
    let [small, big] =
        ["misc/smallfont.bin", "misc/bigfont.bin"].map(|name| Font::parse(&file(name)).unwrap());
    for font in [&small, &big] {
        let letters = ('0'..='9').chain('A'..='Z').chain("!.:'".chars());
        let shapes: BTreeSet<_> = letters.map(|letter| &font.letter(letter).unwrap().pixels).collect();
        assert_eq!(shapes.len(), 40);
    }
    assert!((39..=54).all(|piece| small.glyph(piece).unwrap().pixels.iter().any(Option::is_some)));
}

#[test]
fn pictures_fill_the_screen_and_leave_the_font_its_colours() {
    for name in names("pics/").into_iter().chain(["title"]).filter(|name| !name.ends_with(".pal")) {
        let picture = Picture::parse(&file(name)).unwrap();
        assert_eq!((picture.width, picture.height()), (320, 240), "{name}");
        assert!(picture.pixels.iter().all(|number| (16..128).contains(number)), "{name}");
        parse_colours(&file(&format!("{name}.pal"))).unwrap();
    }
}

#[test]
fn walkers_have_six_frames_from_eight_directions_and_gibs() {
    for name in ["player", "marine", "baldy", "terra", "phantom", "lizard"] {
        let (bytes, gibs) = (file(&format!("objs/{name}")), file(&format!("objs/{name}2")));
        let sprite = Sprite::parse(&bytes).unwrap();
        let different: BTreeSet<_> = sprite.images.iter().map(|image| image.texels).collect();
        assert_eq!((sprite.frames, different.len()), (6, 48), "{name}");
        assert!(Sprite::parse(&gibs).unwrap().frames >= 6, "{name}");
    }
}

#[test]
fn all_the_art_together_fits_one_palette() {
    let mut all = shot_colours(&GAME);
    for name in names("objs/") {
        all.extend(colours(&Sprite::parse(&file(name)).unwrap().palette));
    }
    for name in names("txts/") {
        let is_flat = name.ends_with(|last: char| last.is_ascii_digit());
        all.extend(colours(&if is_flat { parse_flat } else { parse_walls }(&file(name)).unwrap().palette));
    }
    assert!(all.len() < 249, "{} colours", all.len());
}

#[test]
fn maps_use_only_textures_that_their_files_have() {
    for name in names("maps/") {
        let map = Map::parse(&file(name)).unwrap();
        let count = |name| parse_walls(&file(&format!("txts/{name}"))).unwrap().bytes.len() / TEXTURE_BYTES;
        let counts: Vec<_> = map.texture_files.iter().map(count).collect();
        let changes = map.events.iter().flatten().filter_map(|action| match action {
            Action::ChangeTexture(_, texture) => Some(*texture),
            _ => None,
        });
        let walls = map.zones.iter().map(|zone| zone.textures[0]).chain(changes).map(usize::from);
        for texture in walls.chain(map.animations.iter().flat_map(|animation| animation.textures.clone())) {
            assert!(texture % TEXTURES_PER_FILE < counts[texture / TEXTURES_PER_FILE], "{name}: {texture}");
        }
    }
}

#[test]
fn the_stand_ins_are_the_loose_files_and_the_fonts() {
    let data = stand_ins();
    let names: BTreeSet<_> =
        LOOSE_FILES.into_iter().chain(["misc/bigfont.bin", "misc/smallfont.bin"]).collect();
    assert_eq!(data.files().map(|(name, _)| name).collect::<BTreeSet<_>>(), names);
    for name in names {
        data.check_file(name).unwrap();
    }
}

#[test]
fn the_stand_ins_keep_glooms_rules_and_crowd_its_palette_no_more() {
    let Some(gloom) = testing::gloom_data() else { return };
    let ours = stand_ins();
    for name in shot_names() {
        let [ours, theirs] = [&ours, &gloom].map(|data| {
            Sprite::parse(&data.read(name).unwrap()).map(|sprite| (sprite.frames, sprite.radius)).unwrap()
        });
        assert_eq!(ours, theirs, "{name}");
    }
    assert!(shot_colours(&ours).len() <= shot_colours(&gloom).len());
}
