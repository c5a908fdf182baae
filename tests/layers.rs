//! A part of the crate imports only from those listed before it. docs/architecture.md has the picture.
#![cfg(not(target_arch = "wasm32"))]

use std::fs;
use std::path::Path;

/// Lowest first.
#[rustfmt::skip]
const LAYERS: [&str; 25] = [
    "deferred", "machine", "view", "words", "formats", "mapkit", "route", "edition", "data", "builtin", "art", "textures", "world", "scene", "audio", "replay",
    "render", "editing", "trace", "saves", "ui", "runs", "game", "library", "bench",
];

/// A file without its comments, and without the tests at its end.
fn code_of(source: &str) -> String {
    let mut lines = source.lines().map(|line| line.split("//").next().unwrap_or_default()).peekable();
    let mut code = String::new();
    while let Some(line) = lines.next() {
        let is_for_tests = line.starts_with("#[cfg(") && line.contains("(test");
        if is_for_tests && lines.peek().is_some_and(|next| next.starts_with("mod ") && next.ends_with('{')) {
            break;
        }
        code += line;
    }
    code
}

fn first_word(text: &str) -> &str {
    text.trim_start()
        .split(|letter: char| !letter.is_alphanumeric() && letter != '_')
        .next()
        .unwrap_or_default()
}

/// The first name of each path after `prefix`, as in `prefix::a::b` or `prefix::{a::{b, c}, d}`.
fn names_after<'a>(prefix: &str, code: &'a str) -> Vec<&'a str> {
    let mut names = Vec::new();
    for path in code.split(prefix).skip(1) {
        let mut depth = 0;
        names.push(first_word(path));
        for (at, letter) in path.char_indices() {
            depth += i32::from(letter == '{') - i32::from(letter == '}');
            match (depth, letter) {
                (0, _) => break,
                (1, '{' | ',') => names.push(first_word(&path[at + 1..])),
                _ => {}
            }
        }
    }
    names.retain(|name| !name.is_empty());
    names
}

/// The layer that a name at the crate's root is, or is exported from.
fn rank(name: &str, root: &str) -> Option<usize> {
    let exports = |layer: &str| {
        let start = format!("pub use {layer}::");
        let lines = root.split(&start).skip(1).filter_map(|rest| rest.split(';').next());
        lines.flat_map(|line| line.split([':', '{', ','])).any(|word| first_word(word) == name)
    };
    LAYERS.iter().position(|&layer| layer == name).or_else(|| LAYERS.iter().position(|layer| exports(layer)))
}

/// The names that a file of a layer takes from above it. `depth` is the number of modules in its path.
fn upward_imports(layer: &str, depth: usize, source: &str, root: &str) -> Vec<String> {
    let own = rank(layer, "").unwrap_or_else(|| panic!("add `{layer}` to LAYERS"));
    let code = code_of(source);
    let names = [names_after("crate::", &code), names_after(&"super::".repeat(depth), &code)].concat();
    // What the root exports with a `*` is the library's.
    let is_above = |name: &&str| *name != "testing" && rank(name, root).or(rank("library", "")) > Some(own);
    names.into_iter().filter(is_above).map(str::to_owned).collect()
}

#[test]
fn no_part_imports_from_one_above_it() {
    let sources = Path::new(env!("CARGO_MANIFEST_DIR")).join("src");
    let root = code_of(&fs::read_to_string(sources.join("lib.rs")).unwrap());
    let (mut checked, mut faults) = (0, Vec::new());
    for file in walkdir::WalkDir::new(&sources) {
        let path = file.unwrap().into_path();
        let name = path.strip_prefix(&sources).unwrap().to_str().unwrap().to_owned();
        let Some(module) = name.strip_suffix(".rs") else { continue };
        let modules: Vec<&str> = module.split(['/', '\\']).filter(|&module| module != "mod").collect();
        let is_test = modules.iter().any(|module| ["tests", "testing", "proof"].contains(module));
        if is_test || ["lib", "bin"].contains(&modules[0]) {
            continue;
        }
        checked += 1;
        for import in upward_imports(modules[0], modules.len(), &fs::read_to_string(&path).unwrap(), &root) {
            faults.push(format!("src/{name} imports crate::{import}"));
        }
    }
    assert!(checked > 100);
    assert!(faults.is_empty(), "{faults:#?}");
}

#[test]
fn every_way_of_writing_an_upward_import_is_seen() {
    let root = "pub use game::{Game, State};pub use data::GameData;pub use library::*;";
    let source = "use crate::{machine::{Mem, Ptr}, Game, GameData, ui}; // crate::trace\n\
                  fn draw(_: super::scene::Scene, _: crate::Session) {}\n#[cfg(test)]\nmod tests {\nuse crate::saves;";
    assert_eq!(upward_imports("world", 1, source, root), ["Game", "ui", "Session", "scene"]);
}
