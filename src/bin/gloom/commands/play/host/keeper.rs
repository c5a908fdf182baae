//! Stores what the game asks to have stored, and gives it back. Which save replaces which is `gloom::saves`'s rule.

use std::collections::BTreeSet;

use anyhow::{Context, Result, bail};
use gloom::Game;
use gloom::data::Files;
use gloom::host::{Event, Hosting, Saving};
use gloom::saves::{newest, tidy};

use crate::commands::play::store::autosaver::Autosaver;
use crate::commands::play::store::games::{Entry, Record, now};
use crate::commands::play::store::{Folder, unique_name};

pub struct Keeper {
    folder: Folder,
    autosaver: Autosaver,
    /// The options as they were last stored or read. Only the lines that differ from them are written.
    options: String,
    /// What is still to be stored. After a failure it is tried again with each save.
    reached: Option<usize>,
    bests: BTreeSet<String>,
    failure: Option<anyhow::Error>,
}

impl Keeper {
    /// Restores the options and the player's progress.
    pub fn start(folder: &Folder, game: &mut Game) -> Self {
        if let Some(options) = folder.options() {
            game.settings_mut().restore(&options);
            // The logo is for the first visit.
            game.show_title();
        }
        let mut keeper = Self {
            folder: folder.clone(),
            autosaver: Autosaver::start(folder.clone()),
            options: game.settings().to_string(),
            reached: None,
            bests: BTreeSet::new(),
            failure: None,
        };
        keeper.attach(game);
        keeper
    }

    /// Keeps the progress of this game from now on, in place of the last one's.
    pub fn attach(&mut self, game: &mut Game) {
        (self.reached, self.bests) = (None, BTreeSet::new());
        game.start_autosaving(&unique_name());
        tidy(&mut self.folder.begin(), game.data_id().digest, now() as f64);
        self.review(game);
    }

    /// Tells the menus what is stored, and returns the game that Carry on opens.
    pub fn review(&mut self, game: &mut Game) -> Option<Entry> {
        self.flush();
        let digest = game.data_id().digest;
        game.set_reached(self.folder.reached(digest));
        self.folder.restore_bests(game);
        let (key, place) = newest(&self.folder.begin(), digest, |file| game.data().has(file)).unzip();
        game.offer_carry_on(place);
        Some(self.folder.recent(&key?))
    }

    /// Waits for the saves that have been made.
    pub fn flush(&self) {
        self.autosaver.flush();
    }

    pub fn carry_on(&mut self, game: &mut Game) -> Result<()> {
        // A game that the disk has refused is newer than any that it holds.
        let ours = gloom::saves::recent_prefix(game.data_id().digest);
        if let Some(last) = self.autosaver.flush().into_iter().rfind(|save| save.key.starts_with(&ours)) {
            let save = &last.game;
            game.load_stored(&save.text, save.earlier.as_deref(), Some(&last.key), save.borrowed_ticks)?;
            game.pause();
            return Ok(());
        }
        let entry = self.review(game).context("that game has been deleted")?;
        play_on(&entry, game)
    }

    pub fn hear(&mut self, event: &Event, game: &mut Game) {
        match event {
            Event::Settings | Event::Autosave => {}
            Event::Reached { levels } => self.reached = Some(*levels),
            Event::Best { key } => _ = self.bests.insert(key.clone()),
            _ => return,
        }
        self.store(game);
    }

    fn store(&mut self, game: &mut Game) {
        let options = game.settings().to_string();
        if options != self.options || self.reached.is_some() || !self.bests.is_empty() {
            match self.store_notes(game, &options) {
                Ok(()) => (self.options, self.reached, self.bests) = (options, None, BTreeSet::new()),
                Err(error) => self.failure = Some(error),
            }
        }
        while let Some(progress) = game.next_progress() {
            self.autosaver.keep(progress);
        }
    }

    fn store_notes(&self, game: &mut Game, options: &str) -> Result<()> {
        let (mut transaction, digest) = (self.folder.begin(), game.data_id().digest);
        let is_changed = |line: &&str| self.options.lines().all(|known| known != *line);
        transaction.set_options(&options.lines().filter(is_changed).collect::<Vec<_>>());
        self.reached.inspect(|&levels| transaction.reach(digest, levels));
        for key in &self.bests {
            transaction.merge_best(digest, key, game, key);
        }
        transaction.finish()
    }

    pub fn next_failure(&mut self) -> Option<anyhow::Error> {
        self.failure.take().or_else(|| self.autosaver.next_failure())
    }

    /// Stores all that the game has left to say, before it gives way to another.
    pub fn drain(&mut self, game: &mut Game) {
        while let Some(event) = game.next_event() {
            self.hear(&event, game);
        }
        self.store(game);
    }

    /// A save that the folder will not take goes among the temporary files, and the error says where.
    pub fn close(&mut self, game: &mut Game) -> Result<()> {
        self.drain(game);
        let unstored = self.autosaver.flush();
        if unstored.is_empty() {
            return self.failure.take().map_or(Ok(()), Err);
        }
        let refuge = Folder(tempfile::Builder::new().prefix("gloom-saves-").tempdir()?.keep());
        let mut transaction = refuge.begin();
        for (number, progress) in (1..).zip(&unstored) {
            let record = Record::of(&progress.game, now(), None);
            transaction.write_save(
                &refuge.0.join(format!("{number}.save")),
                &record,
                progress.game.earlier.as_deref(),
            );
        }
        transaction.finish().context("your game could not be saved anywhere")?;
        let (usual, refuge) = (self.folder.0.display(), refuge.0.display());
        bail!("your game could not be saved in {usual}, so it is in {refuge}; open it with `gloom play FILE`")
    }
}

/// Plays a stored game, paused.
pub fn play_on(entry: &Entry, game: &mut Game) -> Result<()> {
    let record = Record::read(&entry.path)?;
    game.load_stored(&record.text, entry.earlier().as_deref(), entry.key.as_deref(), record.borrowed_ticks)?;
    game.pause();
    Ok(())
}
