//! Room for the files that an output is made from, and the other programs that write them.

use std::fs::{self, File};
use std::io::{self, BufRead, BufReader};
use std::path::{Path, PathBuf};
use std::process::{Child, ChildStdin, Command, ExitStatus, Stdio};
use std::sync::{Arc, Mutex};
use std::thread::{self, JoinHandle};

use super::draft::{Draft, kill, lock};

/// A program's first complaints name the cause, and the rest follow from it.
const MAX_COMPLAINTS: usize = 3;

/// A hidden folder that is removed however the command ends.
pub struct Scratch(Draft);

impl Scratch {
    pub(super) fn new(place: &Path) -> io::Result<Self> {
        let draft = Draft::new(place)?;
        draft.uninterrupted(|content| fs::create_dir(content))?;
        Ok(Self(draft))
    }

    /// The whole path of one of its files.
    pub fn path(&self, name: &str) -> PathBuf {
        self.0.content().join(name)
    }

    pub fn create_file(&self, name: &str) -> io::Result<File> {
        self.0.uninterrupted(|content| File::create_new(content.join(name)))
    }

    /// Starts a program that writes here. It does not outlive the [`Program`], or a signal to this command.
    pub fn start(&self, command: &mut Command) -> io::Result<Program> {
        command.stdin(Stdio::piped()).stdout(Stdio::null()).stderr(Stdio::piped());
        // Ctrl+C is for this command, which would otherwise take the program's end for a failure.
        #[cfg(unix)]
        std::os::unix::process::CommandExt::process_group(command, 0);
        let child = self.0.start(command)?;
        let input = lock(&child).stdin.take();
        let errors = lock(&child).stderr.take();
        let complaints = thread::spawn(move || {
            let lines = errors.into_iter().flat_map(|pipe| BufReader::new(pipe).split(b'\n'));
            let mut lines =
                lines.map_while(Result::ok).map(|line| String::from_utf8_lossy(&line).trim().into());
            let first = lines.by_ref().take(MAX_COMPLAINTS).collect();
            // A full pipe would stop the program.
            lines.for_each(drop);
            first
        });
        Ok(Program { child, input, complaints: Some(complaints) })
    }
}

/// A running program. Dropping this kills it.
pub struct Program {
    child: Arc<Mutex<Child>>,
    /// Its stdin, until it is told to finish.
    pub input: Option<ChildStdin>,
    complaints: Option<JoinHandle<Vec<String>>>,
}

impl Program {
    /// Ends its input and waits for it. Returns how it ended, and the first lines that it wrote to stderr.
    pub fn finish(&mut self) -> io::Result<(ExitStatus, Vec<String>)> {
        self.input = None;
        // This is where the waiting is done, so that a signal is not kept from the child.
        let complaints = self.complaints.take().and_then(|reader| reader.join().ok()).unwrap_or_default();
        Ok((lock(&self.child).wait()?, complaints))
    }
}

impl Drop for Program {
    fn drop(&mut self) {
        kill(&self.child);
    }
}
