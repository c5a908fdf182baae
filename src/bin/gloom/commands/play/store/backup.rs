//! Adds the records of one of the page's backups to the folder, and takes nothing away. docs/saves.md has the format.

use std::io::Read;
use std::path::Path;

use anyhow::{Context, Result, bail, ensure};
use gloom::Game;
use gloom::host::{Hosting, Saving};
use gloom::saves::recent_prefix;
use serde_json::Value;

use super::games::{Record, now};
use super::notes::subject;
use super::{Folder, Transaction};
use crate::commands::files::read_past;

pub const FORMAT: &str = "gloom-backup";
/// Both for the file and for what it unpacks to.
const MAX_BYTES: usize = 128 << 20;
const MAX_RECORDS: usize = 10_000;
const TOO_LARGE: &str = "it is larger than the limit of 128 MiB for a backup";
const DAMAGED: &str = "it is damaged or cut short";

/// Reads all of it before anything is changed.
fn records(path: &Path) -> Result<Vec<(String, Value)>> {
    let file = read_past(path, MAX_BYTES)?;
    ensure!(file.len() <= MAX_BYTES, TOO_LARGE);
    let Some(packed) = file.strip_prefix(format!("{FORMAT} 1\n").as_bytes()) else {
        ensure!(file.starts_with(FORMAT.as_bytes()), "it is not a backup of this game");
        bail!("it comes from a newer version of the game; update to open it");
    };
    let mut text = Vec::new();
    flate2::read::GzDecoder::new(packed)
        .take(MAX_BYTES as u64 + 1)
        .read_to_end(&mut text)
        .ok()
        .context(DAMAGED)?;
    ensure!(text.len() <= MAX_BYTES, TOO_LARGE);
    let lines = || text.split(|&byte| byte == b'\n').filter(|line| !line.is_empty());
    ensure!(
        lines().nth(MAX_RECORDS).is_none(),
        "it has more than the limit of {MAX_RECORDS} records for a backup"
    );
    lines().map(|line| serde_json::from_slice(line).ok().context(DAMAGED)).collect()
}

/// Returns how many saves were new.
pub fn restore(path: &Path, folder: &Folder, game: &mut Game) -> Result<usize> {
    let records = records(path)?;
    let mut merge = Merge { transaction: folder.begin(), known: Default::default(), saves: 0 };
    for (key, record) in records.iter().filter(|(_, record)| record["version"] == 1) {
        merge.add(key, record, game);
    }
    merge.transaction.finish()?;
    Ok(merge.saves)
}

struct Merge<'a> {
    transaction: Transaction<'a>,
    /// For each data's digest, the saves that are there, and whether each is a recent game.
    known: std::collections::HashMap<u32, Vec<(bool, String)>>,
    saves: usize,
}

impl Merge<'_> {
    /// It passes over a record that is damaged, or of use only to the page.
    fn add(&mut self, key: &str, record: &Value, game: &mut Game) -> Option<()> {
        if key == "options" {
            self.add_options(record["text"].as_str()?, game);
            return Some(());
        }
        let (digest, rest) = key.split_once('/')?;
        let digest = u32::from_str_radix(digest, 16).ok()?;
        if rest == "reached" {
            self.transaction.reach(digest, record["levels"].as_u64()? as usize);
        } else if let Some(best) = rest.strip_prefix("best/") {
            // The game compares the two under a name that no level has, since they may be of other data.
            game.merge_best(key, record["text"].as_str())?;
            self.transaction.merge_best(digest, best, game, key);
        } else if rest.starts_with("automatic") || rest.starts_with("slot/") {
            self.add_save(digest, rest.starts_with("automatic"), record)?;
        }
        Some(())
    }

    /// An option that the player has set here stays.
    fn add_options(&mut self, text: &str, game: &mut Game) {
        let own = self.transaction.folder.options().unwrap_or_default();
        let is_new = |line: &&str| own.lines().all(|own| subject(own) != subject(line));
        let added: Vec<&str> = text.lines().filter(is_new).collect();
        self.transaction.set_options(&added);
        game.settings_mut().restore(&added.join("\n"));
    }

    fn add_save(&mut self, digest: u32, is_recent: bool, record: &Value) -> Option<()> {
        let (folder, earlier) = (self.transaction.folder, record["earlier"].as_str());
        let save = Record {
            text: record["text"].as_str()?.to_owned(),
            time: (record["time"].as_f64().unwrap_or(0.0) as u64).min(now()),
            borrowed_ticks: record["borrowed"]
                .as_u64()
                .map_or(0, |ticks| ticks.try_into().unwrap_or(u32::MAX)),
            origin: None,
        };
        let known = self.known.entry(digest).or_insert_with(|| {
            let entries = folder.entries(digest).into_iter();
            entries
                .filter_map(|entry| Some((entry.key.is_some(), Record::read(&entry.path).ok()?.text)))
                .collect()
        });
        let identity = (is_recent, save.text.clone());
        if known.contains(&identity) {
            return None;
        }
        known.push(identity);
        self.saves += 1;
        if is_recent {
            // As a game of its own, it can replace none that is here.
            let key = format!("{}/{}-0/00000001", recent_prefix(digest), super::unique_name());
            self.transaction.write_save(&folder.recent(&key).path, &save, earlier);
        } else {
            let name = record["name"].as_str().filter(|name| !name.is_empty()).unwrap_or("Save");
            self.transaction.keep_save(digest, name, &save, earlier);
        }
        Some(())
    }
}
