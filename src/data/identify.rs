//! Works out what a file is when its folder does not say.

use super::check::check_file;
use super::names::{extension, file_name};
use super::{container, manifest, twins};
use crate::edition::GLOOM_1995;
use crate::formats::crunch::{self, MAX_FILE_BYTES};
use crate::formats::map::Map;
use crate::formats::picture::Picture;
use crate::formats::{script, text, texture};
use crate::mapkit;

pub const NO_USE: &str = "the game has no use for it";
pub const SCRIPT: &str = GLOOM_1995.files.script;
/// Zombie Massacre has a damaged picture of this name, which it never opens.
const NOT_A_SCRIPT: &str = "stuf/script";

/// What a file turned out to be.
pub enum Identity {
    /// One of the game's files, with its name there.
    GameFile(String),
    /// A level's text, with the name and the bytes of the map that it makes.
    Compiled(String, Vec<u8>),
    /// It was meant for the game, and has this fault.
    Faulty(String),
    /// It is something else, and is left out for this reason.
    Other(&'static str),
}

/// Goes by a file's contents, and then by its name. One that the player chose by itself is taken at its name.
pub fn identify(path: &str, bytes: &[u8], is_chosen: bool) -> Identity {
    let name = file_name(path).to_ascii_lowercase();
    let unknown =
        || container::unread_format(path, bytes).map_or(Identity::Other(purpose(path)), Identity::Faulty);
    if bytes.len() > MAX_FILE_BYTES {
        return unknown();
    }
    let file = match crunch::unpack(bytes) {
        Ok(file) => file,
        Err(fault) => return Identity::Faulty(fault.to_string()),
    };
    match Map::parse(&file) {
        Ok(_) => return Identity::GameFile(format!("maps/{name}")),
        Err(fault) if starts_like_a_map(&file) => return Identity::Faulty(fault.to_string()),
        Err(_) => {}
    }
    if let Some(identity) = identify_text(&name, &text::decode(&file)) {
        return identity;
    }
    if let Some(home) = manifest::home_of(&name) {
        return match check_file(home, &file) {
            Err(fault) if !is_chosen || home.starts_with("maps/") => Identity::Faulty(fault.to_string()),
            _ => Identity::GameFile(home.to_owned()),
        };
    }
    let is_flat = ["floor", "roof"].iter().any(|flat| name.starts_with(flat));
    let texels = if is_flat { texture::parse_flat(&file) } else { texture::parse_walls(&file) };
    if texels.is_ok() {
        Identity::GameFile(format!("txts/{name}"))
    } else if extension(&name) == "pal" || (extension(&name).is_empty() && Picture::parse(&file).is_ok()) {
        Identity::GameFile(format!("pics/{name}"))
    } else {
        unknown()
    }
}

fn identify_text(name: &str, text: &str) -> Option<Identity> {
    if mapkit::is_source(text) {
        let map = format!("maps/{}", name.strip_suffix(".txt").unwrap_or(name));
        return Some(match mapkit::build(text) {
            Ok(bytes) => Identity::Compiled(map, bytes),
            Err(error) => Identity::Faulty(error.to_string()),
        });
    }
    if text.trim_start().starts_with("gloom-replay") {
        return Some(Identity::Other(RECORDING));
    }
    match script::parse(text.as_bytes()) {
        Ok(_) => Some(Identity::GameFile(SCRIPT.to_owned())),
        Err(fault) => is_named_as_script(name).then(|| Identity::Faulty(fault.to_string())),
    }
}

pub fn is_named_as_script(path: &str) -> bool {
    ["script", "script.txt"].iter().any(|name| file_name(path).eq_ignore_ascii_case(name))
}

/// Whether a file in one of the game's folders may be a script or a level's text, which belong elsewhere.
pub fn is_misplaced_text(name: &str, bytes: &[u8]) -> bool {
    let is_level_text =
        || twins::in_gloom(name).starts_with("maps/") && mapkit::is_source(&text::decode(bytes));
    let is_script = is_named_as_script(name) && name != NOT_A_SCRIPT;
    !twins::is_script(name) && (extension(name) == "txt" || is_script || is_level_text())
}

/// A map starts with the offset of its grid, which follows a header of 29 or a few more offsets.
pub fn starts_like_a_map(file: &[u8]) -> bool {
    matches!(file, [0, 0, 0, 116..=255, 0, 0, 32, ..])
}

const RECORDING: &str = "it is a save or a replay, and is opened by itself";

/// Why the game does not take a file of this name.
pub fn purpose(path: &str) -> &'static str {
    match &*extension(path) {
        "png" => "the game has no use for it; an HD pack goes in Options, Rebirth, HD texture pack",
        "save" | "replay" => RECORDING,
        _ => NO_USE,
    }
}
