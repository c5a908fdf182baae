//! Racing the ghost of a run.

use std::sync::Arc;

use super::host::Racing;
use super::page::{Choice, Page};
use super::{Error, Game};
use crate::replay::{Context, Log, Recording, Replay, ReplayError};
use crate::ui::ghost::Ghost;
use crate::ui::menu::Menu;
use crate::world::Mode;

impl Game {
    /// Starts a new game at a replay's first level, as the replay entered it, with its players as ghosts.
    ///
    /// The ghosts go on into each later level that the replay has. They cannot affect the game, and no save has them.
    pub fn race(&mut self, replay: Replay) -> Result<(), Error> {
        self.race_from(replay, 0)
    }

    fn race_from(&mut self, mut rival: Replay, level: usize) -> Result<(), Error> {
        self.flow.check_unlinked()?;
        self.check_data(&rival)?;
        rival.recordings.drain(..level);
        let first = rival.recordings.first().ok_or(ReplayError::NotAReplay)?;
        // Someone else's run must not unlock this player's campaign.
        let start = Recording { context: Context::Alone, log: Log::default(), ..first.clone() };
        let timeline = self.flow.load_level(&self.assets.data, start)?;
        self.begin_game();
        self.settings.hold_difficulty(first.setup.difficulty);
        self.play_level(timeline);
        self.keep_nothing_until_played();
        self.set_rival(Some(Arc::new(rival)));
        Ok(())
    }

    pub(super) fn offer_race(&self, menu: &mut Menu<Choice>) {
        if self.can_race() {
            menu.add("RACE THIS RUN", Choice::Race);
        }
    }

    /// Makes a run the one that this game races, from the level that is on.
    pub(super) fn set_rival(&mut self, rival: Option<Arc<Replay>>) {
        self.flow.rival = rival;
        self.summon_ghost();
    }

    /// Gives the level that is on its ghost, if the run that is being raced has that level.
    pub(super) fn summon_ghost(&mut self) {
        let (Some(rival), Some(screen)) = (&self.flow.rival, self.flow.level()) else { return };
        let map = &screen.timeline().recording().setup.map;
        let same_level =
            rival.recordings.iter().find(|recording| recording.setup.map.eq_ignore_ascii_case(map));
        let Some(recording) = same_level.cloned() else { return };
        match (self.flow.track(&self.assets.data, recording), self.flow.level_mut()) {
            (Ok(track), Some(screen)) => screen.level.ghost = Some(Ghost::new(track)),
            (Err(error), _) => self.outbox.report(error),
            (Ok(_), None) => {}
        }
    }

    /// What the HUD says about the race to the first player at this screen.
    pub(super) fn race_words(&self) -> Option<String> {
        let (screen, mut words) = (self.flow.level()?, String::new());
        screen.level.ghost.as_ref()?.standing(
            screen.world(),
            screen.seats().start,
            &self.assets.words,
            &mut words,
        );
        Some(words)
    }
}

impl Racing for Game {
    fn can_race(&self) -> bool {
        self.flow
            .level()
            .is_some_and(|screen| screen.watched().is_some() && screen.world().mode != Mode::Combat)
    }

    fn race_watched(&mut self) {
        let Some(watched) = self.flow.watched().filter(|_| self.can_race()) else { return };
        let level = if self.menus.page() == Some(&Page::ReplayOver) { 0 } else { watched.earlier().len() };
        if let Err(error) = self.race_from(Replay::clone(watched.replay()), level) {
            self.fail(error);
        }
    }
}
