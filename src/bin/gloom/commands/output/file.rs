//! One file, written whole or not at all.

use std::fs::{self, File};
use std::io::{self, BufWriter, ErrorKind, Write};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use same_file::Handle;

use super::draft::Draft;
use super::{Scratch, cannot_write, is_taken, parent};

/// Linux's own limit.
const MAX_LINKS: usize = 40;

/// A file that the user named, and so one that may be replaced.
pub struct OutputFile {
    path: PathBuf,
    file: BufWriter<File>,
    /// With the path to rename it to. A device, a pipe or stdout has none: it is written to, and never replaced.
    draft: Option<(Draft, PathBuf)>,
}

impl OutputFile {
    /// Fails, before any work is done, if the path cannot be written or is any name of the command's input.
    pub fn create(path: &Path, input: &Path) -> Result<Self> {
        let is_input =
            path.is_file() && input.is_file() && same_file::is_same_file(path, input).unwrap_or(false);
        ensure!(!is_input, "{} would be overwritten by what is made from it", input.display());
        Self::open(path).with_context(|| cannot_write(path))
    }

    fn open(path: &Path) -> io::Result<Self> {
        // A rename would replace even a file that is protected from writing, so it is opened first.
        let old = match File::options().write(true).open(path) {
            Ok(old) => Some((old.metadata()?, old)),
            Err(error) if error.kind() == ErrorKind::NotFound => None,
            Err(error) => return Err(error),
        };
        let permissions = match old {
            Some((old, device)) if !old.is_file() || is_stdout(path) => {
                return Ok(Self { path: path.into(), file: BufWriter::new(device), draft: None });
            }
            old => old.map(|(old, _)| old.permissions()),
        };
        let target = follow_links(path);
        let draft = Draft::new(parent(&target))?;
        let file = draft.uninterrupted(|content| File::create_new(content))?;
        if let Some(permissions) = permissions {
            // Some file systems have none to set.
            _ = file.set_permissions(permissions);
        }
        Ok(Self { path: path.into(), file: BufWriter::new(file), draft: Some((draft, target)) })
    }

    /// Room for what it is made from, on the disk that must hold it anyway.
    pub fn scratch(&self) -> Result<Scratch> {
        let place = self.draft.as_ref().map_or_else(std::env::temp_dir, |(_, target)| parent(target).into());
        Scratch::new(&place).with_context(|| cannot_write(&self.path))
    }

    /// Fills the file, and only then gives it its name.
    pub fn write(self, fill: impl FnOnce(&mut BufWriter<File>) -> Result<()>) -> Result<()> {
        let Self { path, mut file, draft } = self;
        let write = || {
            fill(&mut file)?;
            file.flush()?;
            if let Some((draft, target)) = draft {
                file.get_ref().sync_all()?;
                draft.uninterrupted(|content| fs::rename(content, target))?;
            }
            anyhow::Ok(())
        };
        write().with_context(|| cannot_write(&path))
    }
}

/// Whoever sent stdout to a file holds that open, and would not see one that took its name.
fn is_stdout(path: &Path) -> bool {
    let is_link = path.is_symlink();
    is_link && matches!((Handle::stdout(), Handle::from_path(path)), (Ok(stdout), Ok(file)) if stdout == file)
}

/// The file that a link stands for, whether or not that exists yet.
fn follow_links(path: &Path) -> PathBuf {
    let mut path = path.to_owned();
    for _ in 0..MAX_LINKS {
        let Ok(target) = path.read_link() else { break };
        path = parent(&path).join(target);
    }
    path
}

/// Writes a file that the user did not name. Anything else that has its name may be someone's work, and
/// becomes the first of `NAME.replaced`, `NAME.replaced.2` and so on that is free. Returns that path.
pub fn write_and_keep_old(path: &Path, bytes: &[u8]) -> Result<Option<PathBuf>> {
    let write = || {
        fs::create_dir_all(parent(path))?;
        let draft = Draft::new(parent(path))?;
        draft.uninterrupted(|content| {
            fs::write(content, bytes)?;
            let differs = is_taken(path) && !fs::read(path).is_ok_and(|old| old == bytes);
            let kept = differs.then(|| name_for_replaced(path));
            if let Some(kept) = &kept {
                fs::rename(path, kept)?;
            }
            fs::rename(content, path)?;
            Ok(kept)
        })
    };
    write().with_context(|| cannot_write(path))
}

fn name_for_replaced(path: &Path) -> PathBuf {
    let (mut name, mut number) = (path.with_added_extension("replaced"), 1);
    while is_taken(&name) {
        number += 1;
        name = path.with_added_extension(format!("replaced.{number}"));
    }
    name
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_file_that_was_set_aside_is_kept() {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("map");
        for text in ["first", "second", "third", "third"] {
            write_and_keep_old(&path, text.as_bytes()).unwrap();
        }
        let read = |name| fs::read_to_string(folder.path().join(name)).unwrap();
        assert_eq!(["map.replaced", "map.replaced.2", "map"].map(read), ["first", "second", "third"]);
        assert_eq!(folder.path().read_dir().unwrap().count(), 3);
    }
}
