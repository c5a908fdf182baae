//! Finds the game's files in whatever folders they came in.

/// The folders that the game reads.
const FOLDERS: [&str; 7] = ["maps", "maps2", "misc", "objs", "pics", "sfxs", "txts"];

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
        let name = match parts.pop_if(|folder| FOLDERS.contains(folder)) {
            Some(folder) => format!("{folder}/{file}"),
            None if LOOSE_FILES.contains(&file) => file.to_owned(),
            None => return None,
        };
        Some(Self { root: parts.iter().flat_map(|part| [part, "/"]).collect(), name })
    }
}

/// Workbench icons, and what macOS and Windows leave in folders and archives.
pub fn is_litter(path: &str) -> bool {
    let path = path.to_ascii_lowercase();
    let file = path.rsplit(['/', '\\']).next().unwrap_or_default();
    file.ends_with(".info")
        || file.starts_with('.')
        || matches!(file, "thumbs.db" | "desktop.ini")
        || path.split(['/', '\\']).any(|folder| folder == "__macosx")
}

fn extension(path: &str) -> String {
    let file = path.rsplit(['/', '\\']).next().unwrap_or_default();
    file.rsplit_once('.').map_or("", |(_, extension)| extension).to_ascii_lowercase()
}

/// Whether a file is named as the game's are, unlike a photograph in some other folder called `pics`.
pub fn has_game_extension(path: &str) -> bool {
    matches!(&*extension(path), "" | "bin" | "pal")
}

/// Whether a file is named as a container.
pub fn is_archive(path: &str) -> bool {
    matches!(&*extension(path), "zip" | "lha" | "lzh" | "adf")
}

/// A kind of container.
#[derive(Debug, Clone, Copy)]
pub enum Archive {
    Zip,
    Lha,
    Adf,
}

impl Archive {
    /// Goes by a file's first bytes.
    pub fn of(file: &[u8]) -> Option<Self> {
        match file {
            [b'P', b'K', 3, 4, ..] | [b'P', b'K', 5, 6, ..] => Some(Self::Zip),
            [_, _, b'-', b'l', _, _, b'-', ..] => Some(Self::Lha),
            [b'D', b'O', b'S', 0..=7, ..] => Some(Self::Adf),
            _ => None,
        }
    }
}
