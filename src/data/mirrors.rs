//! Which server to ask for a file, and what to say when none has it. The page and the command share it.

use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicBool, AtomicU32};

use super::manifest::Entry;

/// GloomAmiga at the pinned commit. GitHub comes second, as it locks out whoever asks in bursts.
pub const DEFAULT: [&str; 2] = [
    "https://cdn.jsdelivr.net/gh/earok/GloomAmiga@179b8762c3754594dde9c40f2b3ef1fcaee028e4",
    "https://raw.githubusercontent.com/earok/GloomAmiga/179b8762c3754594dde9c40f2b3ef1fcaee028e4",
];

/// How many files are under way at once: as many as a browser sends to one HTTP/1.1 host.
pub const AT_A_TIME: usize = 6;

/// A server that is silent for this long has failed.
pub const PATIENCE_SECONDS: u16 = 10;

/// Why one server did not supply one file.
#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
pub enum Failure {
    /// No answer, or half of one.
    #[error("could not be reached ({0})")]
    Unreachable(String),
    /// It was silent for [`PATIENCE_SECONDS`].
    #[error("stopped answering")]
    Silent,
    /// HTTP 429.
    #[error("has had too many requests (HTTP 429), so wait a while before trying again")]
    Busy,
    /// Any other status but success.
    #[error("answered HTTP {0}")]
    Status(u16),
    /// The bytes are not those of the manifest.
    #[error("sent a file that fails its SHA-256 check")]
    WrongFile,
}

impl Failure {
    /// The failure that an HTTP status stands for.
    pub fn of_status(status: u16) -> Self {
        if status == 429 { Self::Busy } else { Self::Status(status) }
    }
}

struct Mirror {
    folder: String,
    failures: AtomicU32,
    busy: AtomicBool,
}

/// The servers of one attempt at a download, and how each has fared.
pub struct Mirrors(Vec<Mirror>);

impl Mirrors {
    /// The given folders, or the default ones if there are none.
    pub fn new(mut folders: Vec<String>) -> Self {
        if folders.is_empty() {
            folders.extend(DEFAULT.map(String::from));
        }
        let mirror = |folder| Mirror { folder, failures: 0.into(), busy: false.into() };
        Self(folders.into_iter().map(mirror).collect())
    }

    /// Starts the search for one file.
    pub fn search(&self, entry: Entry) -> Search<'_> {
        Search { entry, untried: self.0.iter().collect(), asked: None, report: String::new() }
    }
}

/// One file's way through the mirrors.
pub struct Search<'a> {
    entry: Entry,
    untried: Vec<&'a Mirror>,
    asked: Option<&'a Mirror>,
    report: String,
}

impl Search<'_> {
    /// The next address to try, at the mirror that has failed least; or, when none is left, what went wrong.
    pub fn next_address(&mut self) -> Result<String, String> {
        while let Some(best) =
            (0..self.untried.len()).min_by_key(|&at| self.untried[at].failures.load(Relaxed))
        {
            let mirror = self.untried.remove(best);
            self.asked = Some(mirror);
            if !mirror.busy.load(Relaxed) {
                return Ok(format!("{}/{}", mirror.folder.trim_end_matches('/'), self.entry.path));
            }
            self.failed(&Failure::Busy);
        }
        Err(format!("Could not download {}.{}", self.entry.path, self.report))
    }

    /// Records that the last address did not work.
    pub fn failed(&mut self, failure: &Failure) {
        let Some(mirror) = self.asked.take() else { return };
        // One absent or altered file says nothing about the server's others.
        if !matches!(failure, Failure::Status(403 | 404) | Failure::WrongFile) {
            mirror.failures.fetch_add(1, Relaxed);
        }
        mirror.busy.fetch_or(*failure == Failure::Busy, Relaxed);
        let is_default = DEFAULT.contains(&mirror.folder.as_str());
        let name = mirror.folder.split('/').nth(2).filter(|_| is_default).unwrap_or(&mirror.folder);
        self.report += &format!(" {name} {failure}.");
    }
}
