//! What an edition calls its files. Every name is a path from the data's root, in lower case.

use strum::{IntoStaticStr, VariantArray};

use super::ScreenStyle;

/// The files that levels are made of.
#[derive(Clone, Copy)]
pub struct FileNames {
    /// The campaign's script.
    pub script: &'static str,
    /// A text file with which data may name itself, as the built-in game does.
    pub own_name: &'static str,
    /// The folder of maps, with its `/`.
    pub maps: &'static str,
    /// The folder of wall textures, floors and ceilings, with its `/`.
    pub textures: &'static str,
    /// The folder of sprites, with its `/`.
    pub sprites: &'static str,
    /// A figure's file in that folder. Its gibs, if it has any, are in a file with a 2 after this name.
    pub sprite: fn(Figure) -> &'static str,
    /// The folder of sound effects and songs, with its `/`.
    pub sounds: &'static str,
    /// An effect's file in that folder, less its `.bin`.
    pub sound: fn(Sound) -> &'static str,
    /// The title's song and the story's, in that folder.
    pub songs: [&'static str; 2],
}

impl FileNames {
    /// The file of a map. A name with a `/` in it is a path already.
    pub fn map_file(&self, map: &str) -> String {
        if map.contains('/') { map.to_owned() } else { [self.maps, map].concat() }
    }

    /// The file of wall textures that a map names.
    pub fn texture_file(&self, name: &str) -> String {
        [self.textures, name].concat()
    }

    /// The files of the floor and the ceiling that a script's `tile_` line names.
    pub fn flat_files(&self, tile: &str) -> [String; 2] {
        ["floor", "roof"].map(|flat| [self.textures, flat, tile].concat())
    }

    /// The files of a figure and of its gibs.
    pub fn sprite_files(&self, figure: Figure) -> [String; 2] {
        ["", "2"].map(|suffix| [self.sprites, (self.sprite)(figure), suffix].concat())
    }

    /// The file of a sound effect.
    pub fn sound_file(&self, sound: Sound) -> String {
        [self.sounds, (self.sound)(sound), ".bin"].concat()
    }

    /// The file of song 0 or 1.
    pub fn song_file(&self, song: usize) -> String {
        [self.sounds, self.songs[song]].concat()
    }
}

/// The pictures and fonts of an edition's screens. A picture's colours are in a file with `.pal` after its name.
#[derive(Clone, Copy)]
pub struct ArtNames {
    /// The publisher's logo, which is the first screen.
    pub logo: &'static str,
    /// The title picture.
    pub title: &'static str,
    /// The game's name, which lies over the title picture and has its colours.
    pub title_brush: &'static str,
    /// The picture before a round of combat.
    pub combat: &'static str,
    /// The folder of the pictures that the script names, with its `/`.
    pub pictures: &'static str,
    /// How those pictures and the text on them are laid out.
    pub style: ScreenStyle,
    /// The font of the 1995 HUD, and of the hints under a menu.
    pub small_font: FontFile,
    /// The font of the menus.
    pub big_font: FontFile,
    /// The files of a weapon's bullet and of its sparks, for weapons 0 to 4.
    pub shots: [[&'static str; 2]; 5],
}

/// A font's file, and the spacing that the executable gave it.
#[derive(Clone, Copy)]
pub struct FontFile {
    /// The file.
    pub file: &'static str,
    /// How its glyphs are stored.
    pub format: FontFormat,
    /// Pixels from one letter to the next.
    pub width: i32,
    /// Pixels from one line to the next.
    pub height: i32,
    /// Whether its letters are yellow, so that gold would not set a menu's chosen item apart.
    pub is_yellow: bool,
}

/// How a font's glyphs are stored.
#[derive(Clone, Copy)]
pub enum FontFormat {
    /// Row by row, each with seven planes, as in 1995.
    Interleaved,
    /// Plane by plane, as in `bigfont2.bin`.
    Planar,
}

/// A file of sprites, by the part that it plays in the rules. Each has its name from 1995.
#[derive(Debug, Clone, Copy, PartialEq, Eq, IntoStaticStr, VariantArray)]
#[strum(serialize_all = "lowercase")]
pub enum Figure {
    /// Both players.
    Player,
    /// Every pick-up but the weapons.
    Tokens,
    /// The soldier who stops to shoot.
    Marine,
    /// The brawler.
    Baldy,
    /// The robot that fires bursts.
    Terra,
    /// The ghost that floats through walls.
    Ghoul,
    /// The quick gunner.
    Phantom,
    /// The large gunner.
    Demon,
    /// The quick brawler.
    Lizard,
    /// The head that sucks a player towards it.
    Deathhead,
    /// The last monster, whose death ends the level.
    Dragon,
    /// The strong brawler.
    Troll,
}

/// A sound effect. Each has its name from 1995, which traces use for every edition.
#[derive(Debug, Clone, Copy, PartialEq, Eq, IntoStaticStr, VariantArray)]
#[strum(serialize_all = "lowercase")]
pub enum Sound {
    /// The third weapon.
    Shoot,
    /// A terra is hurt.
    Shoot2,
    /// The first weapon.
    Shoot3,
    /// The fourth weapon.
    Shoot4,
    /// The second and fifth weapons.
    Shoot5,
    /// The first of four cries of pain.
    Grunt,
    /// The second.
    Grunt2,
    /// The third.
    Grunt3,
    /// The fourth.
    Grunt4,
    /// A pick-up is taken.
    Token,
    /// A wall starts to move.
    Door,
    /// A player's step.
    Footstep,
    /// A monster dies.
    Die,
    /// Gibs land.
    Splat,
    /// A teleport or the exit.
    Teleport,
    /// A ghoul's call.
    Ghoul,
    /// A lizard's call.
    Lizard,
    /// A lizard is hurt.
    LizHit,
    /// A troll's call.
    TrollMad,
    /// A troll is hurt.
    TrollHit,
    /// A terra's call.
    Robot,
    /// A terra dies.
    RoboDie,
    /// The dragon's roar.
    Dragon,
}
