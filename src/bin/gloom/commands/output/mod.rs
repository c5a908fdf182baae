//! The one place where commands write files. Each is made in a [draft](draft::Draft), and renamed when it is whole.

mod draft;
mod file;
mod folder;
mod scratch;

use std::path::Path;

#[cfg(all(unix, feature = "window"))]
pub use draft::leave_signals_alone;
pub use draft::{before_a_signal, lock};
pub use file::{OutputFile, write_and_keep_old};
pub use folder::OutputFolder;
pub use scratch::{Program, Scratch};

fn cannot_write(path: &Path) -> String {
    format!("cannot write {}", path.display())
}

/// Unlike [`Path::exists`], this counts a link that leads nowhere.
fn is_taken(path: &Path) -> bool {
    path.symlink_metadata().is_ok()
}

/// Unlike [`Path::parent`], this gives `.` for a bare name.
fn parent(path: &Path) -> &Path {
    path.parent().filter(|parent| !parent.as_os_str().is_empty()).unwrap_or(Path::new("."))
}
