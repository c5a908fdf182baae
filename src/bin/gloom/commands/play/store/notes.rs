//! The small records: the options, the levels reached and the bests. Each is merged with what another window has stored.

use gloom::Game;
use gloom::host::Saving;

use super::{Folder, Transaction, is_newer, read};

const OPTIONS: &str = "gloom-settings";
const REACHED: &str = "gloom-reached";
const BEST: &str = "gloom-best";

/// What a line of the options sets: `view`, or `key fire`.
pub fn subject(line: &str) -> Vec<&str> {
    line.split_whitespace().take(if line.starts_with("key ") { 2 } else { 1 }).collect()
}

fn levels_in(text: &str) -> usize {
    text.lines().nth(1).and_then(|levels| levels.trim().parse().ok()).unwrap_or(0)
}

impl Folder {
    pub fn options(&self) -> Option<String> {
        read(&self.path("options", "txt")).ok()
    }

    /// How many levels have been reached with the data of this digest.
    pub fn reached(&self, digest: u32) -> usize {
        let text = read(&self.path(&format!("{digest:08x}/reached"), "txt")).unwrap_or_default();
        if is_newer(&text, REACHED) { 0 } else { levels_in(&text) }
    }

    pub fn restore_bests(&self, game: &mut Game) {
        let prefix = format!("{:08x}/best/", game.data_id().digest);
        for key in self.keys(&prefix, "best") {
            game.merge_best(&key[prefix.len()..], read(&self.path(&key, "best")).ok().as_deref());
        }
    }
}

impl Transaction<'_> {
    /// Puts these lines in place of those with the same subjects.
    pub fn set_options(&mut self, changed: &[&str]) {
        self.update(&self.folder.path("options", "txt"), OPTIONS, |old| {
            let is_changed = |line: &&str| changed.iter().any(|new| subject(new) == subject(line));
            let lines = old
                .unwrap_or_default()
                .lines()
                .filter(|line| !is_changed(line))
                .chain(changed.iter().copied());
            let lines = lines.filter(|line| !line.starts_with(OPTIONS)).flat_map(|line| [line, "\n"]);
            Some([OPTIONS, " 1\n"].into_iter().chain(lines).collect())
        });
    }

    pub fn reach(&mut self, digest: u32, levels: usize) {
        self.update(&self.folder.path(&format!("{digest:08x}/reached"), "txt"), REACHED, |old| {
            Some(format!("{REACHED} 1\n{}\n", old.map_or(0, levels_in).max(levels)))
        });
    }

    /// Stores the better of the record under `DATA/best/KEY` and what the game knows under `name`.
    pub fn merge_best(&mut self, digest: u32, key: &str, game: &mut Game, name: &str) {
        let path = self.folder.path(&format!("{digest:08x}/best/{key}"), "best");
        self.update(&path, BEST, |old| game.merge_best(name, old));
    }
}
