//! A hidden folder for unfinished output, which is removed however the command ends.

use std::ffi::OsStr;
use std::fs::{self, File};
use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::process::{Child, Command};
#[cfg(unix)]
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

const PREFIX: &str = ".gloom-draft-";
/// Locked for as long as the draft's command runs, and empty until it is locked.
const LOCK: &str = "lock";
const CONTENT: &str = "content";

/// This command's drafts.
static OPEN: Mutex<Vec<PathBuf>> = Mutex::new(Vec::new());
/// The programs that were started to write in them.
static WRITERS: Mutex<Vec<Arc<Mutex<Child>>>> = Mutex::new(Vec::new());
/// Whether signals are seen to.
#[cfg(unix)]
static WATCHING: AtomicBool = AtomicBool::new(false);
/// What is to be finished before a signal ends the command.
static LAST_WORK: Mutex<Option<Box<dyn FnOnce() + Send>>> = Mutex::new(None);

pub struct Draft {
    folder: PathBuf,
    _lock: File,
}

impl Draft {
    /// Starts a draft in a folder, and removes any that a killed command left there.
    pub fn new(place: &Path) -> io::Result<Self> {
        #[cfg(unix)]
        remove_drafts_on_a_signal()?;
        let mut open = lock(&OPEN);
        let place = place.canonicalize()?;
        for entry in place.read_dir().into_iter().flatten().flatten() {
            let path = entry.path();
            if is_draft(&entry.file_name()) && !open.contains(&path) && is_abandoned(&path) {
                _ = fs::remove_dir_all(path);
            }
        }
        // The library's own message would name the draft, which means nothing to the user.
        let folder =
            tempfile::Builder::new().prefix(PREFIX).tempdir_in(place).map_err(|error| error.kind())?;
        let mut lock = File::create_new(folder.path().join(LOCK))?;
        if lock.lock().is_ok() {
            write!(lock, "{}", std::process::id())?;
        }
        let folder = folder.keep();
        open.push(folder.clone());
        Ok(Self { folder, _lock: lock })
    }

    /// Where to make the file or the folder that will be renamed.
    pub fn content(&self) -> PathBuf {
        self.folder.join(CONTENT)
    }

    /// Adds to the draft or renames from it. A signal waits until that is done.
    pub fn uninterrupted<T>(&self, work: impl FnOnce(&Path) -> io::Result<T>) -> io::Result<T> {
        let _open = lock(&OPEN);
        work(&self.content())
    }

    /// Starts a program that writes in the draft. A signal kills it before the draft is removed.
    pub fn start(&self, command: &mut Command) -> io::Result<Arc<Mutex<Child>>> {
        self.uninterrupted(|_| {
            let child = Arc::new(Mutex::new(command.spawn()?));
            lock(&WRITERS).push(child.clone());
            Ok(child)
        })
    }
}

impl Drop for Draft {
    fn drop(&mut self) {
        let mut open = lock(&OPEN);
        _ = fs::remove_dir_all(&self.folder);
        open.retain(|folder| *folder != self.folder);
    }
}

/// Has a signal that would remove the drafts do some work first, such as finishing one of them.
pub fn before_a_signal(work: impl FnOnce() + Send + 'static) -> io::Result<()> {
    #[cfg(unix)]
    remove_drafts_on_a_signal()?;
    *lock(&LAST_WORK) = Some(Box::new(work));
    Ok(())
}

/// It is harmless if the program has ended.
pub fn kill(child: &Mutex<Child>) {
    let mut child = lock(child);
    _ = child.kill();
    _ = child.wait();
}

pub fn is_draft(name: &OsStr) -> bool {
    name.as_encoded_bytes().starts_with(PREFIX.as_bytes())
}

fn is_abandoned(draft: &Path) -> bool {
    let lock = draft.join(LOCK);
    let was_locked = lock.metadata().is_ok_and(|lock| lock.len() > 0);
    was_locked && File::open(lock).is_ok_and(|lock| lock.try_lock_shared().is_ok())
}

pub fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

/// For a command that must do more on a signal than end. The next command removes any draft that it leaves.
#[cfg(all(unix, feature = "window"))]
pub fn leave_signals_alone() {
    WATCHING.store(true, Ordering::Relaxed);
}

#[cfg(unix)]
fn remove_drafts_on_a_signal() -> io::Result<()> {
    use std::io::IsTerminal;

    use signal_hook::consts::{SIGHUP, SIGINT, SIGQUIT, SIGTERM, SIGXFSZ};

    if WATCHING.swap(true, Ordering::Relaxed) {
        return Ok(());
    }
    let mut signals = signal_hook::iterator::Signals::new([SIGINT, SIGQUIT, SIGTERM, SIGXFSZ])?;
    // Under nohup, which takes stderr off the terminal, a hang-up must stay ignored.
    if io::stderr().is_terminal() {
        signals.add_signal(SIGHUP)?;
    }
    std::thread::Builder::new().spawn(move || {
        // Once caught, SIGXFSZ leaves the write that passed the size limit to fail like any other.
        for signal in signals.forever().filter(|&signal| signal != SIGXFSZ) {
            lock(&LAST_WORK).take().into_iter().for_each(|work| work());
            let open = lock(&OPEN);
            lock(&WRITERS).iter().for_each(|child| kill(child));
            for folder in open.iter() {
                _ = fs::remove_dir_all(folder);
            }
            _ = signal_hook::low_level::emulate_default_handler(signal);
        }
    })?;
    Ok(())
}
