//! Many files for one folder, which gets all of them or none.

use std::fs::{self, File};
use std::io::{self, BufWriter, ErrorKind, Write};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};

use super::draft::{Draft, is_draft};
use super::{cannot_write, is_taken, parent};

/// A folder to add files to. Nothing that is in it already is ever replaced.
pub struct OutputFolder {
    path: PathBuf,
    draft: Draft,
}

impl OutputFolder {
    /// If the folder is not there, it is made only by [`Self::finish`].
    pub fn create(path: &Path) -> Result<Self> {
        let start = || {
            // A rename cannot cross from one file system to another.
            let nearest = path.ancestors().find(|folder| is_taken(folder)).unwrap_or(Path::new("."));
            let draft = Draft::new(nearest)?;
            draft.uninterrupted(|content| fs::create_dir(content))?;
            io::Result::Ok(draft)
        };
        let draft = start().with_context(|| format!("cannot use {} as a folder", path.display()))?;
        // Nothing can be renamed to `new/.`.
        Ok(Self { path: path.components().collect(), draft })
    }

    /// Whether it held nothing before this command.
    pub fn was_empty(&self) -> bool {
        self.path.read_dir().into_iter().flatten().flatten().all(|entry| is_draft(&entry.file_name()))
    }

    /// Whether a file of this name was there, or has been added.
    pub fn has(&self, name: &str) -> bool {
        is_taken(&self.path.join(name)) || is_taken(&self.draft.content().join(name))
    }

    /// Adds a file that the caller fills and flushes.
    pub fn create_file(&self, name: &str) -> Result<BufWriter<File>> {
        let file = self.draft.uninterrupted(|content| File::create_new(content.join(name)));
        file.map(BufWriter::new).with_context(|| self.cannot_write(name))
    }

    pub fn write(&self, name: &str, bytes: &[u8]) -> Result<()> {
        let mut file = self.create_file(name)?;
        file.write_all(bytes).and_then(|()| file.flush()).with_context(|| self.cannot_write(name))
    }

    /// The context for an error in one of its files.
    pub fn cannot_write(&self, name: &str) -> String {
        cannot_write(&self.path.join(name))
    }

    pub fn finish(self) -> Result<()> {
        let renamed = self.draft.uninterrupted(|content| {
            fs::create_dir_all(parent(&self.path))?;
            if is_taken(&self.path) {
                move_files(content, &self.path)
            } else {
                fs::rename(content, &self.path)
            }
        });
        renamed.with_context(|| cannot_write(&self.path))
    }
}

/// A folder that exists is filled, not replaced: it may be a link, a mount point or a shell's working folder.
fn move_files(from: &Path, to: &Path) -> io::Result<()> {
    let names = from.read_dir()?.map(|entry| Ok(entry?.file_name())).collect::<io::Result<Vec<_>>>()?;
    if let Some(name) = names.iter().find(|name| is_taken(&to.join(name))) {
        let reason = format!("something else has put {} there meanwhile", name.display());
        return Err(io::Error::new(ErrorKind::AlreadyExists, reason));
    }
    for (moved, name) in names.iter().enumerate() {
        if let Err(error) = fs::rename(from.join(name), to.join(name)) {
            for name in &names[..moved] {
                _ = fs::remove_file(to.join(name));
            }
            return Err(error);
        }
    }
    Ok(())
}
