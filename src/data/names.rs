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
        let path = path.to_ascii_lowercase();
        let mut parts: Vec<&str> =
            path.split(['/', '\\']).filter(|part| !matches!(*part, "" | ".")).collect();
        let file = parts.pop()?;
        // Workbench icons, and what macOS leaves in folders and archives.
        if file.ends_with(".info") || file.starts_with('.') || parts.contains(&"__macosx") {
            return None;
        }
        let name = match parts.pop_if(|folder| FOLDERS.contains(folder)) {
            Some(folder) => format!("{folder}/{file}"),
            None if LOOSE_FILES.contains(&file) => file.to_owned(),
            None => return None,
        };
        Some(Self { root: parts.iter().flat_map(|part| [part, "/"]).collect(), name })
    }
}
