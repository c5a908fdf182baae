//! Downloads Gloom while the window stays alive.

use std::thread::JoinHandle;

use anyhow::{Context, Result, anyhow};
use gloom::data::manifest;
use indicatif::ProgressBar;

use super::{Host, Panel};
use crate::commands::fetch;

pub struct Download {
    progress: ProgressBar,
    thread: JoinHandle<Result<()>>,
}

impl Download {
    pub fn percent(&self) -> u64 {
        100 * self.progress.position() / self.progress.length().unwrap_or(0).max(1)
    }
}

impl Host {
    pub(super) fn start_download(&mut self) -> Result<()> {
        if self.download.is_none() {
            let folder = fetch::cache_folder().context("there is no home folder to download into")?;
            let (progress, mirrors) = (ProgressBar::hidden(), self.mirrors.clone());
            let (files, shared) = (manifest::game().collect::<Vec<_>>(), progress.clone());
            let thread = std::thread::spawn(move || fetch::download(&files, mirrors, &folder, shared));
            self.download = Some(Download { progress, thread });
        }
        self.open_panel(Panel::Download);
        Ok(())
    }

    /// A player who has gone on to something else is only told how it has ended.
    pub(super) fn follow_download(&mut self) {
        let Some(download) = self.download.take_if(|download| download.thread.is_finished()) else { return };
        let outcome = download.thread.join().unwrap_or_else(|_| Err(anyhow!("the download has stopped")));
        if matches!(self.top_panel(), Some(Panel::Download)) {
            self.close_panel();
            outcome
                .and_then(|()| self.choose_game(Vec::new()))
                .unwrap_or_else(|error| self.apologise(&error));
        } else {
            self.notices.warn(match outcome {
                Ok(()) => "Gloom has arrived. It is under YOUR OWN FILES in the main menu.".to_owned(),
                Err(error) => format!("{error:#}"),
            });
        }
    }
}
