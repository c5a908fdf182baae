//! Reads the files that were found in the game's folders, to say which of them the game will not use.

use super::collect::Found;
use super::identify::{self, SCRIPT};
use super::layers::{self, Kind, Layer};
use super::unused::Unused;
use super::{Check, DataError, Files, GameData, manifest, names, twins};
use crate::edition::GLOOM_1995;
use crate::formats::script::{self, Step};

/// The folders, by Gloom's names, in which a script or a map may name any file.
const OPEN_FOLDERS: [&str; 5] = ["", "maps", "maps2", "pics", "txts"];

const INCOMPLETE: &str =
    "the game's own rules need its gun, panel, font and palette; without one it has those of 1995";

enum Verdict {
    Used,
    /// It is sound, and nothing asks for it.
    Idle(&'static str),
    /// No script or map could ask for it, so it is not kept.
    Foreign,
    Faulty(String),
}

impl Found {
    /// Adds to the unused files those that are damaged, and those that the game would never ask for.
    pub fn review(mut self) -> Result<Self, DataError> {
        let steps = self.data.load(self.data.naming().files.script, script::parse).ok();
        let is_part = self.data.kind() == Kind::Part;
        let (mut is_any_used, mut first_fault) = (false, None);
        for (name, path) in std::mem::take(&mut self.paths) {
            let twin = twins::in_gloom(&name);
            let reason = match verdict(&self.data, &name, steps.as_deref()) {
                Verdict::Used => {
                    is_any_used = true;
                    if twin == SCRIPT {
                        self.unused.extend(lines_left_out(&self.data, &name, &path));
                    }
                    continue;
                }
                Verdict::Idle(reason) => reason.to_owned(),
                Verdict::Foreign => {
                    self.data.files.remove(&name);
                    identify::purpose(&name).to_owned()
                }
                Verdict::Faulty(fault) => {
                    first_fault.get_or_insert_with(|| DataError::unusable(&path, &fault));
                    fault
                }
            };
            // What the rules depend on stays even when it is damaged, so that nothing else takes its place.
            let is_needed =
                manifest::lists(&twin) && !names::is_decoration(&twin) || is_played(&twin, steps.as_deref());
            let is_faulty = self.data.check_file(&name).is_err();
            if is_faulty && !is_needed && (is_part || twin.starts_with("maps/")) {
                self.data.files.remove(&name);
            }
            self.unused.push(Unused::new(&path, reason));
        }
        if !is_any_used {
            self.data.check()?;
            return Err(first_fault.unwrap_or_else(|| self.nothing_usable()));
        }
        Ok(self)
    }
}

fn verdict(data: &GameData, name: &str, script: Option<&[Step]>) -> Verdict {
    let twin = &*twins::in_gloom(name);
    let (folder, file) = twin.split_once('/').unwrap_or(("", twin));
    let is_known = manifest::lists(twin) || layers::is_own_art(twin) || twins::is_later_file(name);
    // Any sprite may have its gibs in a second file.
    let is_gibs = folder == "objs" && twin.strip_suffix('2').is_some_and(manifest::lists);
    if twin == "misc/name" || twins::is_executable(name) {
        return Verdict::Used;
    }
    if !OPEN_FOLDERS.contains(&folder) && !is_known && !is_gibs {
        return Verdict::Foreign;
    }
    if let Err(error) = data.check_file(name) {
        let is_map = data.read(name).is_ok_and(|file| identify::starts_like_a_map(&file));
        let is_meant = is_known || is_gibs || is_map || is_played(twin, script) || data.read(name).is_err();
        return match error {
            DataError::Unusable { fault, .. } if twins::is_later_file(name) => {
                Verdict::Faulty(format!("{fault}; without it the game has the 1995 rules"))
            }
            DataError::Unusable { fault, .. } if is_meant => Verdict::Faulty(fault),
            _ => Verdict::Idle(identify::purpose(name)),
        };
    }
    if twins::is_later_file(name) && data.kind() == Kind::Game && data.edition() == data.naming() {
        // Gloom's source has some of them too, from an unfinished Deluxe.
        let is_later_game = data.naming() != &GLOOM_1995
            || GLOOM_1995.texts.other_titles.iter().any(|(file, _)| data.has(file));
        return Verdict::Idle(if is_later_game { INCOMPLETE } else { identify::NO_USE });
    }
    let Some(steps) = script else { return Verdict::Used };
    let picture = Step::Picture(file.strip_suffix(".pal").unwrap_or(file).to_owned());
    let is_arena = is_known && file.starts_with("com");
    match folder {
        "maps" if !is_arena && !is_played(twin, script) => {
            Verdict::Idle("the script has no play_ line for it")
        }
        "pics" if !is_known && !steps.contains(&picture) => {
            Verdict::Idle("the script has no pict_ line for it")
        }
        _ => Verdict::Used,
    }
}

fn is_played(name: &str, script: Option<&[Step]>) -> bool {
    let play = name.strip_prefix("maps/").map(|map| Step::Play(map.to_owned()));
    play.zip(script).is_some_and(|(play, steps)| steps.contains(&play))
}

fn lines_left_out(data: &GameData, name: &str, path: &str) -> Vec<Unused> {
    let script = data.read(name).unwrap_or_default();
    let mut unused = Vec::new();
    for (number, line) in script::commands(&script) {
        if script::is_song(&line) {
            unused.push(Unused::new(
                &format!("line {number} of {path}"),
                "song_ is ZGloom's, and the game's own music plays",
            ));
        } else if line.contains(char::REPLACEMENT_CHARACTER) {
            let reason = "its accented letters are not UTF-8 and show as spaces; save the script as UTF-8";
            unused.push(Unused::new(&format!("part of line {number} of {path}"), reason));
        }
    }
    unused
}
