//! Where the player's own files are, so that a game that was dropped on the window is there on the next visit.

use std::path::PathBuf;

use serde::{Deserialize, Serialize};

use super::{Folder, Transaction, is_newer, read};

const FORMAT: &str = "gloom-shelf";

/// The paths that make up one game, as `--data` takes them. With none it is Gloom itself.
pub type Paths = Vec<PathBuf>;

/// This is a stored format.
#[derive(Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Shelf {
    pub in_use: Paths,
    /// Newest first.
    pub games: Vec<Paths>,
}

impl Shelf {
    fn parse(file: &str) -> Self {
        let json = file.split_once('\n').filter(|_| !is_newer(file, FORMAT));
        json.and_then(|(_, json)| serde_json::from_str(json).ok()).unwrap_or_default()
    }
}

impl Folder {
    pub fn shelf(&self) -> Shelf {
        Shelf::parse(&read(&self.path("shelf", "txt")).unwrap_or_default())
    }
}

impl Transaction<'_> {
    /// A path that is not Unicode cannot be written, and then nothing changes.
    pub fn change_shelf(&mut self, change: impl FnOnce(&mut Shelf)) {
        self.update(&self.folder.path("shelf", "txt"), FORMAT, |old| {
            let mut shelf = Shelf::parse(old.unwrap_or_default());
            change(&mut shelf);
            Some(format!("{FORMAT} 1\n{}\n", serde_json::to_string_pretty(&shelf).ok()?))
        });
    }
}
