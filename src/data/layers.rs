//! Lays a player's files over the download.
//!
//! Sprites are part of the rules, and some files are absent on purpose (`objs/ghoul2`). So a whole game is
//! never patched with another's files, apart from the art that no installed copy has.

use std::sync::Arc;

use strum::VariantArray;

use super::recognise::LENT_GUN;
use super::unused::Unused;
use super::{Check, DataError, Files, GameData, LOOSE_FILES, twins};
use crate::edition::{EDITIONS, Edition, Figure, GLOOM_1995, MASSACRE};
use crate::formats::map::Map;

/// What the 1995 engine writes with, and Zombie Massacre lacks.
const FONTS_OF_1995: [&str; 2] = ["misc/bigfont.bin", "misc/smallfont.bin"];

/// The monsters whose sprites are on Gloom's data disk.
#[rustfmt::skip]
const MONSTERS: [Figure; 9] = [
    Figure::Baldy, Figure::Demon, Figure::Dragon, Figure::Ghoul, Figure::Lizard,
    Figure::Marine, Figure::Phantom, Figure::Terra, Figure::Troll,
];

/// Where the games after Gloom keep the pictures that its executable held.
const OWN_ART: [(&str, &str); 4] = [
    ("title", "pics/title"),
    ("title.pal", "pics/title.pal"),
    ("gloombrush", "pics/gloombrush"),
    ("gloombrush", "pics/gloom"),
];

/// Whether a name in the game is that of one of those pictures.
pub(super) fn is_own_art(name: &str) -> bool {
    OWN_ART.iter().any(|(_, own)| *own == name) || name == twins::in_gloom(MASSACRE.art.title_brush)
}

/// How much of a game some files are.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Kind {
    /// A whole game, even if a file or two has been lost.
    Game,
    /// The first disk: fonts, sounds and the player.
    ProgramDisk,
    /// The second: the script, maps, textures and monsters.
    DataDisk,
    /// Anything less, such as a map or a texture.
    Part,
}

impl Kind {
    /// What to tell someone who has only this.
    pub fn missing_disk(self) -> Option<DataError> {
        match self {
            Self::ProgramDisk => Some(DataError::MissingDisk { given: "program", needed: "data" }),
            Self::DataDisk => Some(DataError::MissingDisk { given: "data", needed: "program" }),
            Self::Game | Self::Part => None,
        }
    }

    /// Goes by most of the files, not all, so that a game with one missing is still taken for a game.
    pub(super) fn of(has: impl Fn(&str) -> bool) -> Self {
        let Edition { files, art, .. } = &GLOOM_1995;
        let sprites = |figures: &[Figure]| {
            figures.iter().filter(|&&figure| has(&files.sprite_files(figure)[0])).count()
        };
        // Every game has these four files of the program disk, and few modifications touch them.
        let fonts = [art.big_font.file, art.small_font.file].into_iter().filter(|font| has(font)).count();
        let program_files = fonts + sprites(&[Figure::Player, Figure::Tokens]);
        let has_music = has(&files.song_file(0));
        match (program_files, has(files.script), sprites(&MONSTERS)) {
            (3.., true, _) | (3.., _, 5..) => Self::Game,
            _ if is_later_game(&has) => Self::Game,
            (4, false, 0) if has_music => Self::ProgramDisk,
            (0, true, 8..) if !has_music => Self::DataDisk,
            _ => Self::Part,
        }
    }
}

/// Whether files have most of what the later engine needs, most of the sprites, and so need not have Gloom's fonts.
fn is_later_game(has: impl Fn(&str) -> bool) -> bool {
    EDITIONS.into_iter().filter(|edition| edition.with_1995_rules.is_some()).any(|edition| {
        let own = twins::LATER_FILES.iter().filter(|file| has(&twins::beside_script(edition, file)));
        let figures = Figure::VARIANTS.iter().filter(|&&figure| has(&edition.files.sprite_files(figure)[0]));
        let has_own_names = edition.files.script != GLOOM_1995.files.script && has(edition.files.script);
        (has_own_names || own.count() >= 3) && figures.count() + 2 >= Figure::VARIANTS.len()
    })
}

impl GameData {
    /// Lays these files over `below`, which is usually Gloom's own data.
    ///
    /// A whole game, such as Gloom 3, takes from `below` only the bullets, sparks and title that Gloom's
    /// executable held, and only if it has none of its own. Zombie Massacre takes Gloom's fonts too, for the 1995
    /// rules. Anything less than a whole game replaces its namesakes there.
    #[must_use]
    pub fn over(mut self, below: &Self) -> Self {
        let is_game = self.kind() == Kind::Game;
        if !is_game {
            self = self.renamed_for(below);
        }
        for (name, own) in OWN_ART {
            if is_game
                && !self.has(name)
                && let Some(bytes) = self.files.get(own).cloned()
            {
                self.files.insert(name.to_owned(), bytes);
            }
        }
        let borrowed = self.borrowed_files();
        for (name, bytes) in &below.files {
            if !self.has(name) && (!is_game || borrowed.contains(&name.as_str())) {
                self.files.insert(name.clone(), bytes.clone());
            }
        }
        self
    }

    /// The files of Gloom's that this game takes, if it is a whole one and has none of its own.
    pub fn borrowed_files(&self) -> Vec<&'static str> {
        let is_later = is_later_game(|name| self.has(name));
        let fonts = FONTS_OF_1995.into_iter().filter(|font| is_later && !self.has(font));
        LOOSE_FILES.into_iter().chain(fonts).collect()
    }

    /// These files, which have Gloom's names, under the names that `game` asks for.
    fn renamed_for(self, game: &Self) -> Self {
        let naming = game.naming();
        let rename = |(name, bytes): (String, _)| (twins::renamed(&name, &GLOOM_1995, naming), bytes);
        Self { files: self.files.into_iter().map(rename).collect() }
    }

    pub(super) fn has_script(&self) -> bool {
        self.files.keys().any(|name| twins::is_script(name))
    }

    fn add_all(&mut self, above: Self) {
        self.files.extend(above.files);
    }
}

/// What a [`GameData`] amounts to, as one of the [`Layers`].
pub trait Layer {
    /// How much of a game this is.
    fn kind(&self) -> Kind;

    /// Whether it has, in one place or the other, all the art that Gloom's executable held.
    fn has_loose_art(&self) -> bool;

    /// The levels to choose from, if these are maps with no campaign around them.
    fn levels(&self) -> Vec<&str>;
}

impl Layer for GameData {
    fn kind(&self) -> Kind {
        Kind::of(|name| self.has(name))
    }

    fn has_loose_art(&self) -> bool {
        let alone = self.clone().over(&Self::default());
        self.borrowed_files().iter().all(|name| alone.has(name))
    }

    fn levels(&self) -> Vec<&str> {
        let maps = self.files.keys().filter_map(|name| name.strip_prefix("maps/"));
        maps.filter(|_| self.kind() == Kind::Part && !self.has_script()).collect()
    }
}

/// Everything that a player has supplied: the last whole game, and all the parts over it.
#[derive(Debug, Default)]
pub struct Layers {
    game: GameData,
    /// A disk that waits for the other one, and until then is not used.
    disk: Option<GameData>,
    /// Lowest first.
    parts: Vec<GameData>,
    /// The gun of the last game that had one, whether or not that game is played.
    gun: Option<Arc<[u8]>>,
}

impl Layers {
    /// Adds files above those added before.
    pub fn push(&mut self, mut layer: GameData) {
        match layer.kind() {
            Kind::Game => {
                self.borrow_gun(&layer);
                (self.game, self.disk) = (layer, None);
            }
            Kind::Part => self.parts.push(layer),
            disk => match self.disk.take().filter(|other| other.kind() != disk) {
                Some(other) => {
                    layer.add_all(other);
                    self.game = layer;
                }
                None => self.disk = Some(layer),
            },
        }
    }

    /// Takes a later game's gun, if it has a sound one, for a game with none to show under the 1995 rules.
    pub fn borrow_gun(&mut self, lender: &GameData) {
        let mut guns = EDITIONS.into_iter().map(|edition| twins::beside_script(edition, twins::GUN));
        if let Some(name) = guns.find(|name| lender.check_file(name).is_ok()) {
            self.gun = lender.files.get(&name).cloned();
        }
    }

    /// What to say if one disk came without the other.
    pub fn missing_disk(&self) -> Option<DataError> {
        self.disk.as_ref()?.kind().missing_disk()
    }

    /// The layers as one, ready to go [`GameData::over`] the download.
    pub fn merged(&self) -> GameData {
        let mut merged = self.game.clone();
        for part in &self.parts {
            merged.add_all(part.clone().renamed_for(&self.game));
        }
        if let Some(gun) = self.gun.clone().filter(|_| merged.gun_file().is_none()) {
            merged.files.insert(LENT_GUN.to_owned(), gun);
        }
        merged
    }

    /// Takes out of the parts each map with a texture file that neither they nor the game have. Such a map
    /// was made for another game, and under a campaign level's name it would stop this one.
    pub fn remove_unfit_maps(&mut self, below: &GameData) -> Vec<Unused> {
        let game = self.merged().over(below);
        let (files, mut removed) = (&game.edition().files, Vec::new());
        for part in &mut self.parts {
            for (name, _) in part.clone().files().filter(|(name, _)| name.starts_with(files.maps)) {
                let Ok(map) = part.load(name, Map::parse) else { continue };
                let mut needed = map.texture_files.iter().map(|name| files.texture_file(name));
                if let Some(file) = needed.find(|file| !game.has(file)) {
                    let reason = format!(
                        "it needs {file}, which this game lacks; add that with it, or play it over the game \
                         that it was made for, such as the built-in one"
                    );
                    removed.push(Unused { path: name.to_owned(), reason });
                    part.files.remove(name);
                }
            }
        }
        removed
    }
}
