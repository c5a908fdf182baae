//! Finds the game's files in whatever folders they came in.

use super::twins;
use crate::edition::EDITIONS;

/// Whether any of the games reads a folder. Gloom's source has a second one of maps.
fn is_game_folder(folder: &str) -> bool {
    folder == "maps2" || EDITIONS.iter().any(|edition| twins::is_read_by(edition, folder))
}

/// The art that was built into the executable, so that no installed copy of the game has it.
#[rustfmt::skip]
pub const LOOSE_FILES: [&str; 13] = [
    "bullet1.bin", "bullet2.bin", "bullet3.bin", "bullet4.bin", "bullet5.bin",
    "sparks1.bin", "sparks2.bin", "sparks3.bin", "sparks4.bin", "sparks5.bin",
    "title", "title.pal", "gloombrush",
];

/// Where a file belongs in the game.
#[derive(Debug, PartialEq, Eq)]
pub struct Place {
    /// The folders around it, in lower case, each with its `/`.
    pub root: String,
    /// What the game calls it, in lower case: `maps/map1_1`, `bullet1.bin`.
    pub name: String,
}

impl Place {
    /// `None` for a file that the game has no use for.
    pub fn of(path: &str) -> Option<Self> {
        if is_litter(path) {
            return None;
        }
        let path = path.to_ascii_lowercase();
        let mut parts: Vec<&str> =
            path.split(['/', '\\']).filter(|part| !matches!(*part, "" | ".")).collect();
        let file = parts.pop()?;
        let name = match parts.pop_if(|folder| is_game_folder(folder)) {
            Some(folder) => format!("{folder}/{file}"),
            None if LOOSE_FILES.contains(&file) => file.to_owned(),
            None => return None,
        };
        Some(Self { root: parts.iter().flat_map(|part| [part, "/"]).collect(), name })
    }

    /// Whether a game is spoilt without this file, unlike a sound, a picture or someone's notes.
    #[cfg(feature = "archives")]
    pub fn is_essential(&self) -> bool {
        let name = &*twins::in_gloom(&self.name);
        let is_level_data = ["maps/", "objs/", "txts/"].iter().any(|folder| name.starts_with(folder))
            && extension(name).is_empty()
            && !file_name(name).starts_with("read");
        is_level_data || super::manifest::lists(name) && !is_decoration(name)
    }
}

/// Workbench icons, and what macOS and Windows leave in folders and archives.
pub fn is_litter(path: &str) -> bool {
    let path = path.to_ascii_lowercase();
    let file = file_name(&path);
    file.ends_with(".info")
        || file.starts_with('.')
        || matches!(file, "thumbs.db" | "desktop.ini")
        || path.split(['/', '\\']).any(|folder| folder == "__macosx")
}

/// The start of a path that goes into a subfolder of one of the game's folders, where backups lie: `Game/maps/old/`.
pub fn subfolder_around(path: &str) -> Option<&str> {
    let (mut length, mut is_inside) = (0, false);
    for part in path.split_inclusive(['/', '\\']) {
        length += part.len();
        let folder = part.strip_suffix(['/', '\\'])?;
        if is_inside {
            return Some(&path[..length]);
        }
        is_inside = is_game_folder(&folder.to_ascii_lowercase());
    }
    None
}

/// A path's last part.
pub fn file_name(path: &str) -> &str {
    path.rsplit(['/', '\\']).next().unwrap_or_default()
}

/// In lower case, and empty if there is none.
pub fn extension(path: &str) -> String {
    file_name(path).rsplit_once('.').map_or("", |(_, extension)| extension).to_ascii_lowercase()
}

/// Whether a file is named as the game's are, unlike a photograph in some other folder called `pics`.
pub fn has_game_extension(path: &str) -> bool {
    matches!(&*extension(path), "" | "bin" | "pal")
}

/// Whether a file is named as a photograph, a film or a recording, which is not worth opening.
pub fn is_media(path: &str) -> bool {
    matches!(
        &*extension(path),
        "png" | "jpg" | "jpeg" | "gif" | "mp3" | "ogg" | "wav" | "mp4" | "mkv" | "pdf"
    )
}

/// Whether a name in the game is that of a sound or a picture, without which the game still plays.
pub fn is_decoration(name: &str) -> bool {
    ["sfxs/", "pics/", "title", "gloombrush"].iter().any(|start| name.starts_with(start))
}
