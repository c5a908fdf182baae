//! `gloom host`: reads files as the page's `files` setting will, and lists each folder for it.

use std::collections::BTreeSet;
use std::fs;
use std::io::Write;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail, ensure};
use gloom::builtin;
use gloom::data::collect::{Collector, Found, MAX_TOTAL_BYTES, is_archive};
use gloom::data::layers::{Kind, Layer, Layers};
use gloom::data::{Check, Files, manifest};
use serde_json::json;
use walkdir::WalkDir;

use super::output::OutputFile;
use super::source::report;
use super::terminal::{print, say};

/// A web server does not say what a folder holds, so this file does. `www/data/hosted/list.ts` reads it.
const LIST: &str = "gloom-files.json";

/// Check a game, a mod or a map that your site is to host, and list a folder's files for the page
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  gloom host site/Gloom3.lha
  gloom host site/disk1.adf site/disk2.adf
  gloom host site/mymod            writes site/mymod/gloom-files.json
  gloom host --check site/mymod    fails if that list is out of date")]
pub struct Args {
    /// The folders and files that `files` is to name, in the same order
    #[arg(required = true, value_name = "PATH")]
    paths: Vec<PathBuf>,
    /// They are maps for the built-in game, and the page has data="builtin"
    #[arg(long)]
    builtin: bool,
    /// Write nothing, and fail if a folder's list is missing or out of date
    #[arg(long)]
    check: bool,
}

/// A file on the disk, and the path by which the collector knows it.
#[derive(Clone)]
struct Hosted {
    name: String,
    file: PathBuf,
}

pub fn run(args: Args) -> Result<()> {
    let (mut found, mut loose, mut lists, mut served) = (Vec::new(), Vec::new(), Vec::new(), Vec::new());
    for path in &args.paths {
        let name = name_of(path)?;
        if path.is_dir() {
            let whole = Found::open(path)?;
            let files = needed_files(path, &name, &whole)?;
            lists.push((path, list_text(&name, &files)?));
            served.extend(files);
            found.push(whole);
            continue;
        }
        let file = Hosted { name, file: path.clone() };
        served.push(file.clone());
        if is_archive(&file.name) { found.push(collect(&[file])?) } else { loose.push(file) }
    }
    if !loose.is_empty() {
        found.push(collect(&loose)?);
    }
    let bytes = served.iter().map(size_of).sum::<Result<u64>>()?;
    ensure!(bytes <= MAX_TOTAL_BYTES, "together they are larger than {} MiB", MAX_TOTAL_BYTES >> 20);
    let summary = describe(found, args.builtin)?;

    for (folder, text) in lists {
        keep_list(folder, &text, args.check)?;
    }
    print(summary)?;
    let count = if served.len() == 1 { "1 file".to_owned() } else { format!("{} files", served.len()) };
    print(format_args!("A visitor downloads {count}, {} KB.", bytes.div_ceil(1000)))
}

fn name_of(path: &Path) -> Result<String> {
    let whole = path.canonicalize().with_context(|| path.display().to_string())?;
    Ok(path.file_name().or(whole.file_name()).unwrap_or_default().to_string_lossy().into_owned())
}

fn size_of(Hosted { file, .. }: &Hosted) -> Result<u64> {
    Ok(file.metadata().with_context(|| file.display().to_string())?.len())
}

fn read(Hosted { file, .. }: &Hosted) -> Result<Vec<u8>> {
    fs::read(file).with_context(|| file.display().to_string())
}

fn collect(files: &[Hosted]) -> Result<Found> {
    let mut collector = Collector::default();
    for archives in [false, true] {
        for file in files.iter().filter(|file| is_archive(&file.name) == archives) {
            if collector.wants(&file.name, size_of(file)?)? {
                collector.add(&file.name, read(file)?)?;
            }
        }
    }
    Ok(collector.finish(files.first().map_or("", |file| &file.name))?)
}

/// A folder's files without the backups, the source and the rest that would only slow a visitor down.
fn needed_files(folder: &Path, name: &str, whole: &Found) -> Result<Vec<Hosted>> {
    let walk = WalkDir::new(folder).follow_links(true).sort_by_file_name().into_iter();
    let mut all = Vec::new();
    // `Found::open` has dealt with what cannot be read.
    for entry in walk.filter_entry(|entry| entry.file_name() != ".git").flatten() {
        if entry.file_type().is_file() && entry.file_name() != LIST {
            let below = entry.path().strip_prefix(folder)?.iter().map(|part| part.to_string_lossy());
            let name = [name.into()].into_iter().chain(below).collect::<Vec<_>>().join("/");
            all.push(Hosted { name, file: entry.into_path() });
        }
    }
    let unused: BTreeSet<&str> = whole.unused.iter().map(|file| &*file.path).collect();
    let used: Vec<Hosted> = all.iter().filter(|file| !unused.contains(&*file.name)).cloned().collect();
    // A file can decide how the others are read without being used itself.
    let is_enough = collect(&used).is_ok_and(|found| found.data.files().eq(whole.data.files()));
    Ok(if is_enough { used } else { all })
}

fn list_text(name: &str, files: &[Hosted]) -> Result<String> {
    let mut entries = Vec::new();
    for file in files {
        ensure!(
            file.file.to_str().is_some(),
            "{}: rename it, as an address needs a name in UTF-8",
            file.name
        );
        let (path, bytes) = (&file.name[name.len() + 1..], read(file)?);
        entries.push(json!({ "path": path, "size": bytes.len(), "sha256": manifest::sha256(&bytes) }));
    }
    Ok(format!("{:#}\n", json!({ "version": 1, "name": name, "files": entries })))
}

fn keep_list(folder: &Path, text: &str, only_check: bool) -> Result<()> {
    let path = folder.join(LIST);
    if fs::read(&path).is_ok_and(|old| old == text.as_bytes()) {
        return Ok(());
    }
    ensure!(!only_check, "{} is missing or out of date; run this without --check", path.display());
    OutputFile::create(&path, folder)?.write(|file| Ok(file.write_all(text.as_bytes())?))?;
    say(format!("wrote {}; upload it with the folder", path.display()));
    Ok(())
}

/// What a visitor will get. It fails where the page would.
fn describe(found: Vec<Found>, is_builtin: bool) -> Result<String> {
    let (mut layers, mut levels) = (Layers::default(), Vec::new());
    for found in found {
        let Found { data, mut unused, .. } = found.review()?;
        data.check()?;
        unused.retain(|file| !file.path.ends_with(LIST));
        report(&unused);
        if !data.levels().is_empty() {
            levels = data.levels().into_iter().map(String::from).collect();
        }
        layers.push(data);
    }
    if let Some(missing) = layers.missing_disk() {
        bail!(missing);
    }
    let is_game = layers.merged().kind() == Kind::Game;
    ensure!(!is_builtin || !(is_game || levels.is_empty()), "only maps can lie over the built-in game");
    let below = if is_builtin { builtin::game() } else { manifest::outline() };
    let unfit = layers.remove_unfit_maps(&below);
    let data = layers.merged().over(&below);
    let had_levels = !levels.is_empty();
    levels.retain(|level| !unfit.iter().any(|map| map.path == format!("maps/{level}")));
    if let Some(map) = unfit.first().filter(|_| had_levels && levels.is_empty()) {
        bail!("{} cannot be used: {}", map.path, map.reason);
    }
    report(&unfit);

    let game = if is_builtin { "the built-in game" } else { data.edition().texts.title };
    Ok(match &*levels {
        [] if is_game => format!("A whole game: {game}."),
        [] => format!("Files that lie over {game}."),
        [level] => format!("One map for {game}, which starts at once: {level}."),
        _ => format!("Maps for {game}, which the visitor chooses among: {}.", levels.join(", ")),
    })
}
