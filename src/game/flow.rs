//! From screen to screen: title, story, level, and what follows each way a level can end.

use std::time::Duration;

use super::link::Linked;
use super::pages::Page;
use super::{Driver, Error, Event, Game, Play, Screen, Tale};
use crate::game::host::{Hosting, Saving};
use crate::replay::{Context, Recording, Timeline};
use crate::ui::assets::Backdrop;
use crate::ui::combat;
use crate::ui::level::Level;
use crate::ui::story::Story;
use crate::world::{Kit, Mode, Outcome, Setup};

const LOGO_TIME: Duration = Duration::from_millis(800);
const BETWEEN_ROUNDS: Duration = Duration::from_secs(2);

impl Game {
    /// Starts a map by its name in `maps/`, with the floor and ceiling that the script gives it.
    ///
    /// The game goes on from there, but does not count as the campaign.
    pub fn start_level(&mut self, map: &str, mode: Mode) -> Result<(), Error> {
        self.check_unlinked()?;
        let context = if mode == Mode::Combat {
            Context::Combat { seed: self.seed(), round: 0 }
        } else {
            Context::Alone
        };
        let recording = self.new_recording(map, mode, Default::default(), context);
        let timeline = self.load_level(recording)?;
        self.begin_game();
        self.enter(timeline, Driver::Players);
        Ok(())
    }

    pub(super) fn show_logo(&mut self) {
        match self.assets.picture(self.assets.edition.art.logo) {
            Ok(logo) => self.switch(Screen::Logo(logo, self.clock + LOGO_TIME)),
            Err(_) => self.show_title(),
        }
    }

    pub(super) fn show_main_menu(&mut self) {
        self.show_title();
        self.open(Page::Main);
    }

    pub(super) fn picture(&mut self, name: &str) -> Option<Backdrop> {
        self.assets.picture(name).map_err(|error| self.report(error)).ok()
    }

    /// Changes the screen. A level that was being played joins the run.
    pub(super) fn switch(&mut self, screen: Screen) {
        self.leave_screen(false);
        if let Screen::Level(play) = std::mem::replace(&mut self.screen, screen) {
            let (mem, recording) = play.level.timeline.finish();
            self.spare = Some(mem);
            if !matches!(play.driver, Driver::Replay(_)) {
                self.run.push(recording);
            }
        }
        self.menus.clear();
    }

    /// The moment of a key press is as good a source of chance as the original's beam position.
    pub(super) fn seed(&self) -> u16 {
        self.clock.as_micros() as u16 ^ self.clock.as_secs() as u16
    }

    pub(super) fn new_recording(&self, map: &str, mode: Mode, kits: [Kit; 2], context: Context) -> Recording {
        let campaign = &self.assets.campaign;
        let tile = if let Context::Campaign(level) = context {
            campaign.levels[level].tile.clone()
        } else {
            campaign.tile_for(map)
        };
        let gore = self.link.as_ref().map_or(self.settings.gore(), |link| link.gore);
        let setup = Setup { edition: self.assets.edition, map: map.to_owned(), tile, mode, gore, kits };
        Recording { setup, context, ..Recording::default() }
    }

    /// Loads a level beside whatever is on, so that a failure loses nothing.
    pub(super) fn load_level(&mut self, recording: Recording) -> Result<Timeline, Error> {
        Ok(Timeline::new(self.spare.take().unwrap_or_default(), &self.assets.data, recording)?)
    }

    pub(super) fn enter(&mut self, timeline: Timeline, driver: Driver) {
        let driver = self.link.as_ref().map_or(driver, |link| Driver::Link(Linked::new(link.seat)));
        let setup = &timeline.recording().setup;
        let level = setup.map.clone();
        self.controls.shared = setup.mode != Mode::Single && matches!(driver, Driver::Players);
        self.controls.hands.iter_mut().for_each(|hands| hands.pitch = 0.0);
        self.switch(Screen::Level(Box::new(Play {
            level: Level::new(timeline, &self.settings),
            driver,
            lag: Duration::ZERO,
            attempts: Vec::new(),
        })));
        self.painter.start_level();
        self.audio.silence();
        self.emit(Event::LevelStart { level });
    }

    /// Levels open one by one, so that playing on from a friend's save skips none. A linked game opens none.
    fn reach(&mut self, level: usize) {
        let is_next = (self.reached..=self.reached.max(1)).contains(&level);
        if is_next && self.link.is_none() {
            self.set_reached(level + 1);
            self.emit(Event::Reached { levels: self.reached });
        }
    }

    /// Plays a level that the game itself has come to. If that fails there is only the title to go back to.
    pub(super) fn go_on_to(&mut self, recording: Recording) {
        match self.load_level(recording) {
            Ok(timeline) => self.enter(timeline, Driver::Players),
            Err(error) => self.fail(error),
        }
    }

    pub(super) fn fail(&mut self, error: Error) {
        self.show_main_menu();
        self.open(Page::Problem(error.to_string()));
        self.report(error);
    }

    /// Starts the campaign with the story that leads to a level.
    pub(super) fn start_campaign(&mut self, mode: Mode, level: usize) {
        self.begin_game();
        self.tell(level.checked_sub(1), mode, Default::default(), true);
    }

    pub(super) fn tell(&mut self, after: Option<usize>, mode: Mode, kits: [Kit; 2], is_campaign: bool) {
        let story = Story::after(&self.assets, after);
        let next = story.next_level(&self.assets).filter(|_| is_campaign);
        self.switch(Screen::Story(Box::new(Tale { story, mode, kits, is_campaign })));
        if let Some(level) = next {
            self.reach(level);
        }
        self.autosave();
        self.advance_story(Duration::ZERO);
    }

    /// The entry to a level of the script.
    pub(super) fn chapter(&self, tale: &Tale, level: usize) -> Recording {
        let context = if tale.is_campaign { Context::Campaign(level) } else { Context::Alone };
        self.new_recording(&self.assets.campaign.levels[level].map, tale.mode, tale.kits, context)
    }

    pub(super) fn start_combat(&mut self, series: usize) {
        self.begin_game();
        let kits = [Kit { lives: self.combat_lives, ..Kit::default() }; 2];
        self.announce_round(combat::arena(&self.assets, series, self.seed(), 0), kits, self.seed(), 0);
    }

    fn announce_round(&mut self, arena: Option<String>, kits: [Kit; 2], seed: u16, round: u16) {
        let next =
            arena.map(|map| self.new_recording(&map, Mode::Combat, kits, Context::Combat { seed, round }));
        let picture = self.picture(self.assets.edition.art.combat);
        self.switch(Screen::Arena(
            picture,
            next.map(|recording| (Box::new(recording), self.clock + BETWEEN_ROUNDS)),
        ));
        self.autosave();
    }

    /// Goes on from a level that has ended.
    pub(super) fn conclude(&mut self, outcome: Outcome) {
        let Some(Play { level, .. }) = self.play() else { return };
        let (Recording { setup, context, .. }, kits) =
            (level.timeline.recording(), level.timeline.world().kits());
        let (map, mode, context) = (setup.map.clone(), setup.mode, *context);
        self.autosave();
        self.emit(Event::LevelEnd { level: map.clone() });
        if outcome == Outcome::GameOver {
            self.emit(Event::GameOver { level: map });
            return self.open(Page::GameOver);
        }
        if mode == Mode::Combat {
            return self.conclude_round(map, kits, context);
        }
        let campaign = &self.assets.campaign;
        match context {
            Context::Campaign(level) if level < campaign.levels.len() => {
                self.tell(Some(level), mode, kits, true)
            }
            _ => match campaign.find(&map) {
                Some(level) => self.tell(Some(level), mode, kits, false),
                None => self.open(Page::LevelDone),
            },
        }
    }

    /// `combatwon`.
    fn conclude_round(&mut self, map: String, kits: [Kit; 2], context: Context) {
        let (seed, round) = if let Context::Combat { seed, round } = context {
            (seed, round.wrapping_add(1))
        } else {
            (0, 1)
        };
        if let Some(loser) = kits.iter().position(|kit| kit.lives <= 0) {
            self.announce_round(None, kits, seed, round);
            self.emit(Event::GameOver { level: map });
            return self.open(Page::Winner(1 - loser));
        }
        let next =
            combat::series_of(&map).and_then(|series| combat::arena(&self.assets, series, seed, round));
        self.announce_round(next.or(Some(map)), kits, seed, round);
    }
}
