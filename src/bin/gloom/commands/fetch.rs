//! `gloom fetch`.

use std::fs;
use std::io::Read;
use std::path::{Path, PathBuf};
use std::sync::Mutex;
use std::time::Duration;

use anyhow::{Context, anyhow};
use gloom::GameData;
use gloom::data::Files;
use gloom::data::manifest::{self, Entry};
use gloom::data::mirrors::{AT_A_TIME, Failure, Mirrors, PATIENCE_SECONDS};
use indicatif::{HumanBytes, ProgressBar, ProgressStyle};

use super::output;
use super::terminal::say;

/// Download and verify Gloom's data, which the other commands then use by default
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  gloom fetch
  gloom fetch --into site/data    a copy to host yourself
  gloom fetch --from https://example.org/GloomAmiga")]
pub struct Args {
    /// Save the files here instead of in your cache folder
    #[arg(long, value_name = "DIR")]
    into: Option<PathBuf>,
    /// Download from this folder, laid out like GloomAmiga; repeat it to give more mirrors
    #[arg(long, value_name = "URL", value_parser = web_address)]
    from: Vec<String>,
    /// Also download the files that only this project's tests use
    #[arg(long)]
    tests: bool,
}

pub fn web_address(text: &str) -> Result<String, &'static str> {
    let uri = text.parse::<ureq::http::Uri>().ok();
    let is_web = uri.is_some_and(|uri| matches!(uri.scheme_str(), Some("http" | "https")));
    is_web.then(|| text.to_owned()).ok_or("it must be an address that starts with https:// or http://")
}

pub fn run(args: Args) -> anyhow::Result<()> {
    let folder = args.into.or_else(cache_folder).context("there is no home folder; use --into DIR")?;
    let all: Vec<Entry> = manifest::game().chain(manifest::tests().filter(|_| args.tests)).collect();
    let style = ProgressStyle::with_template("Downloading {wide_bar} {bytes}/{total_bytes}")?;
    download(&all, args.from, &folder, ProgressBar::no_length().with_style(style))
}

/// Saves those of the files that a folder lacks, from these mirrors or else the usual ones.
pub fn download(
    all: &[Entry],
    from: Vec<String>,
    folder: &Path,
    progress: ProgressBar,
) -> anyhow::Result<()> {
    let wanted: Vec<Entry> = all.iter().copied().filter(|entry| saved(folder, entry).is_none()).collect();
    let (count, bytes) = (wanted.len(), wanted.iter().map(|entry| entry.size as u64).sum());
    progress.set_length(bytes);

    let patience = Some(Duration::from_secs(PATIENCE_SECONDS.into()));
    let config = ureq::Agent::config_builder()
        .timeout_connect(patience)
        .timeout_recv_response(patience)
        .timeout_recv_body(Some(Duration::from_secs(120)))
        .max_idle_connections_per_host(AT_A_TIME);
    let download = Download {
        agent: config.build().into(),
        mirrors: Mirrors::new(from),
        queue: Mutex::new(wanted),
        progress,
        folder,
    };
    let result = download.run();
    download.progress.finish_and_clear();
    result?;
    let (total, folder) = (all.len(), folder.display());
    say(format_args!(
        "downloaded {count} files ({}); all {total} are verified in {folder}",
        HumanBytes(bytes)
    ));
    Ok(())
}

/// Gloom's data, if `gloom fetch` has saved all of it intact.
pub fn cached() -> Option<GameData> {
    let folder = cache_folder()?;
    let mut data = GameData::default();
    for entry in manifest::game() {
        data.insert(entry.name(), &saved(&folder, &entry)?);
    }
    Some(data)
}

pub fn cache_folder() -> Option<PathBuf> {
    Some(directories::BaseDirs::new()?.cache_dir().join("gloom").join("GloomAmiga"))
}

fn saved(folder: &Path, entry: &Entry) -> Option<Vec<u8>> {
    fs::read(folder.join(entry.path)).ok().filter(|bytes| entry.matches(bytes))
}

struct Download<'a> {
    agent: ureq::Agent,
    mirrors: Mirrors,
    queue: Mutex<Vec<Entry>>,
    progress: ProgressBar,
    folder: &'a Path,
}

impl Download<'_> {
    fn run(&self) -> anyhow::Result<()> {
        // The first file goes alone, so that a server that is down or busy is asked only once.
        self.work(1)?;
        std::thread::scope(|scope| {
            let workers: Vec<_> = (0..AT_A_TIME).map(|_| scope.spawn(|| self.work(usize::MAX))).collect();
            for worker in workers {
                worker.join().expect("a worker does not panic")?;
            }
            Ok(())
        })
    }

    fn work(&self, most: usize) -> anyhow::Result<()> {
        let queue = || self.queue.lock().expect("a worker does not panic");
        for entry in std::iter::from_fn(|| queue().pop()).take(most) {
            self.save(entry).inspect_err(|_| queue().clear())?;
        }
        Ok(())
    }

    fn save(&self, entry: Entry) -> anyhow::Result<()> {
        let mut search = self.mirrors.search(entry);
        let bytes = loop {
            let address = search.next_address();
            let address =
                address.map_err(|report| anyhow!("{report} What arrived is kept; run it again to go on."))?;
            match self.get(&address, &entry) {
                Ok(bytes) => break bytes,
                Err(failure) => search.failed(&failure),
            }
        };
        let path = self.folder.join(entry.path);
        if let Some(kept) = output::write_and_keep_old(&path, &bytes)? {
            self.progress
                .suspend(|| say(format_args!("{} differed; it is kept as {}", entry.path, kept.display())));
        }
        self.progress.inc(entry.size as u64);
        Ok(())
    }

    fn get(&self, address: &str, entry: &Entry) -> Result<Vec<u8>, Failure> {
        let failure = |error| match error {
            ureq::Error::StatusCode(status) => Failure::of_status(status),
            ureq::Error::Timeout(_) => Failure::Silent,
            other => Failure::Unreachable(other.to_string()),
        };
        let body = self.agent.get(address).call().map_err(failure)?.into_body().into_reader();
        let mut bytes = Vec::new();
        body.take(entry.size as u64 + 1).read_to_end(&mut bytes).map_err(|error| failure(error.into()))?;
        entry.matches(&bytes).then_some(bytes).ok_or(Failure::WrongFile)
    }
}
