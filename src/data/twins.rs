//! Pairs the names of one game's files with another's: `char/troopr` is Zombie Massacre's twin of `objs/marine`.
//!
//! Files are kept under their own game's names. What a file is for is judged by its twin in Gloom.

use strum::VariantArray;

use crate::edition::{EDITIONS, Edition, Figure, GLOOM_1995, Sound};

/// The gun of the later engine. It and the four files after it lie beside the script.
pub const GUN: &str = "gun.bin";
/// What the later engine needs, and the 1995 one does not.
pub const LATER_FILES: [&str; 5] = [GUN, "smallfont2.bin", "bigfont2.bin", "palette_8", "remap_8"];

/// The name of a file in the folder of an edition's script.
pub fn beside_script(edition: &Edition, file: &str) -> String {
    [script_folder(edition), file].concat()
}

fn script_folder(edition: &Edition) -> &'static str {
    edition.files.script.split_inclusive('/').next().unwrap_or_default()
}

/// Whether an edition reads the folder of this name, which is in lower case and has no `/`.
pub fn is_read_by(edition: &Edition, folder: &str) -> bool {
    let files = &edition.files;
    [script_folder(edition), files.maps, files.textures, files.sprites, files.sounds, edition.art.pictures]
        .iter()
        .any(|own| own.strip_suffix('/') == Some(folder))
}

/// The files that an executable names, in the same order for every edition.
fn named_by(edition: &Edition) -> Vec<String> {
    let (files, logo) = (&edition.files, edition.art.logo);
    let mut names = vec![files.script.into(), files.own_name.into(), logo.into(), [logo, ".pal"].concat()];
    names.extend(Figure::VARIANTS.iter().flat_map(|&figure| files.sprite_files(figure)));
    names.extend(Sound::VARIANTS.iter().map(|&sound| files.sound_file(sound)));
    names.extend((0..files.songs.len()).map(|song| files.song_file(song)));
    names.extend(LATER_FILES.map(|file| beside_script(edition, file)));
    names
}

/// What `to` calls the file that `from` calls `name`. A file with no twin keeps its name.
pub fn renamed(name: &str, from: &Edition, to: &Edition) -> String {
    if from.files.script == to.files.script {
        return name.to_owned();
    }
    for (theirs, ours) in [(from.files.maps, to.files.maps), (from.art.pictures, to.art.pictures)] {
        if let Some(file) = name.strip_prefix(theirs).filter(|_| !name.starts_with(from.art.logo)) {
            return [ours, file].concat();
        }
    }
    let twin = named_by(from).into_iter().zip(named_by(to)).find(|(theirs, _)| theirs == name);
    twin.map_or_else(|| name.to_owned(), |(_, ours)| ours)
}

/// What Gloom calls a file of any game's.
pub fn in_gloom(name: &str) -> String {
    let folder = name.split('/').next().unwrap_or_default();
    let owner = EDITIONS.into_iter().find(|edition| is_read_by(edition, folder));
    renamed(name, owner.unwrap_or_default(), &GLOOM_1995)
}

/// Whether a name is that of any game's script.
pub fn is_script(name: &str) -> bool {
    EDITIONS.iter().any(|edition| edition.files.script == name)
}

/// Whether a name is that of one of the [`LATER_FILES`] in any game.
pub fn is_later_file(name: &str) -> bool {
    EDITIONS.iter().any(|edition| {
        name.strip_prefix(script_folder(edition)).is_some_and(|file| LATER_FILES.contains(&file))
    })
}

/// Whether a name is that of an executable from which art is read.
pub fn is_executable(name: &str) -> bool {
    EDITIONS.iter().filter_map(|edition| edition.drawing.indexed).any(|files| files.executable == name)
}
