//! `--record`: keeps a stream's game as a replay, however the stream ends.

use std::io::Write;
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex};

use gloom::Runner;

use super::files;
use super::games::Games;
use super::output::{OutputFile, before_a_signal, lock};
use super::source::Source;
use super::terminal::say;

/// The command and its signal handler share it, and whichever comes first writes the file.
#[derive(Clone)]
pub struct Recorder(Arc<Mutex<Job>>);

struct Job {
    path: PathBuf,
    file: Option<OutputFile>,
    runner: Option<Arc<Runner>>,
}

impl Recorder {
    /// Fails, before anyone has played, if the file cannot be written or is one that the stream reads.
    pub fn create(path: &Path, replay: Option<&Path>, source: &Source) -> anyhow::Result<Self> {
        // The game's data has no replays, so one that lies among it may be replaced.
        let is_replay = || files::read_past(path, 64).is_ok_and(|start| start.starts_with(b"gloom-replay"));
        if path.is_file() && !is_replay() {
            files::check_not_data(path, source, &Games::default())?;
        }
        let file = Some(OutputFile::create(path, replay.unwrap_or(Path::new("")))?);
        Ok(Self(Arc::new(Mutex::new(Job { path: path.into(), file, runner: None }))))
    }

    /// Starts the runner. A signal waits until that is done, so that none can come between a tick and the recorder.
    pub fn follow(&self, start: impl FnOnce() -> anyhow::Result<Arc<Runner>>) -> anyhow::Result<Arc<Runner>> {
        let (mut job, shared) = (lock(&self.0), Arc::downgrade(&self.0));
        before_a_signal(move || {
            if let Some(Err(error)) = shared.upgrade().map(|job| Self(job).finish()) {
                say(format_args!("{error:#}"));
            }
        })?;
        Ok(job.runner.insert(start()?).clone())
    }

    /// Writes the game as it is now. With no game, a file that is already there stays as it is.
    pub fn finish(&self) -> anyhow::Result<()> {
        let mut job = lock(&self.0);
        let (Some(file), Some(runner)) = (job.file.take(), &job.runner) else { return Ok(()) };
        let Some(replay) = runner.with_game(|game| game.replay()) else {
            say(format_args!("no level was played, so {} was not written", job.path.display()));
            return Ok(());
        };
        file.write(|out| Ok(write!(out, "{replay}")?))
    }
}
