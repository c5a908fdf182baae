//! From screen to screen: title, story, level, and what follows each way a level can end.

use std::time::Duration;

use super::flow::{ON_FIRE, Screen, StoryScreen};
use super::host::Hosting;
use super::level_screen::{Driver, LevelScreen};
use super::page::Page;
use super::{Error, Event, Game};
use crate::replay::{Context, Recording, Timeline};
use crate::runs::Score;
use crate::ui::about::AboutPage;
use crate::ui::combat;
use crate::ui::story::Story;
use crate::world::{Kit, Mode, Outcome, Setup};

const LOGO_TIME: Duration = Duration::from_millis(800);

impl Game {
    /// Starts a map by its name in `maps/`, with the floor and ceiling that the script gives it.
    ///
    /// The game goes on from there, but does not count as the campaign.
    pub fn start_level(&mut self, map: &str, mode: Mode) -> Result<(), Error> {
        self.start_alone(self.lone_recording(map, mode))
    }

    pub(super) fn lone_recording(&self, map: &str, mode: Mode) -> Recording {
        let context = if mode == Mode::Combat {
            Context::Combat { seed: self.seed(), round: 0 }
        } else {
            Context::Alone
        };
        self.first_recording(map, mode, Default::default(), context)
    }

    pub(super) fn start_alone(&mut self, recording: Recording) -> Result<(), Error> {
        self.flow.check_unlinked()?;
        let timeline = self.flow.load_level(&self.assets.data, recording)?;
        self.begin_game();
        self.settings.release_difficulty();
        self.play_level(timeline);
        Ok(())
    }

    pub(super) fn show_logo(&mut self) {
        match self.assets.picture(self.assets.edition.art.logo) {
            Ok(logo) => self.show(Screen::Logo(logo, *self.clock + LOGO_TIME)),
            Err(error) => {
                // A game that names itself, as the built-in one does, need have no publisher.
                if !self.assets.is_named() {
                    self.outbox.report(error);
                }
                self.show_title();
            }
        }
    }

    pub(super) fn show_main_menu(&mut self) {
        self.show_title();
        self.open(Page::Main);
    }

    pub(super) fn show_about(&mut self, page: AboutPage) {
        let picture = self.assets.picture_for_text(self.assets.edition.art.title);
        let picture = picture.map_err(|error| self.outbox.report(error)).ok();
        self.show(Screen::About(picture, page));
    }

    /// Changes the screen, and closes the menus.
    pub(super) fn show(&mut self, screen: Screen) {
        self.leave_screen(false);
        self.flow.show(screen);
        self.flow.campaign_results = None;
        self.menus.close_all();
    }

    /// Keeps the current game and leaves it. What comes next is another game, with an entry of its own.
    ///
    /// Returns the key of the entry that holds the game that was left.
    pub(super) fn begin_game(&mut self) -> Option<String> {
        self.autosave();
        self.show(Screen::Title(None));
        self.flow.start_run(Vec::new());
        self.flow.rival = None;
        (self.flow.borrowed_ticks, self.flow.strict) = (0, None);
        let edition = self.edition_for_new_game();
        self.flow.set_edition(edition);
        self.autosaves.begin_game()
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
        let gore = self.flow.link().map_or(self.settings.gore(), |link| link.gore);
        let difficulty = self.difficulty_in(mode);
        let setup =
            Setup { edition: self.flow.edition(), map: map.to_owned(), tile, mode, gore, difficulty, kits };
        Recording { setup, context, ..Recording::default() }
    }

    pub(super) fn play_level(&mut self, timeline: Timeline) {
        self.show_level(timeline, self.flow.players_driver());
    }

    pub(super) fn show_level(&mut self, timeline: Timeline, driver: Driver) {
        let setup = &timeline.recording().setup;
        let level = setup.map.clone();
        self.flow.set_edition(setup.edition);
        self.controls.start_level(setup.mode != Mode::Single && matches!(driver, Driver::Players));
        self.show(Screen::Level(Box::new(LevelScreen::new(timeline, driver, &self.settings))));
        self.painter.start_level();
        self.summon_ghost();
        self.set_pace();
        self.sound.silence();
        self.outbox.emit(Event::LevelStart { level });
    }

    /// Plays a level that the game itself has come to. If that fails there is only the title to go back to.
    pub(super) fn go_on_to(&mut self, recording: Recording) {
        match self.flow.load_level(&self.assets.data, recording) {
            Ok(timeline) => self.play_level(timeline),
            Err(error) => self.fail(error),
        }
    }

    pub(super) fn fail(&mut self, error: Error) {
        self.show_main_menu();
        self.open(Page::Problem(error.to_string()));
        self.outbox.report(error);
    }

    /// Starts the campaign with the story that leads to a level.
    pub(super) fn start_campaign(&mut self, mode: Mode, level: usize) {
        self.begin_game();
        self.show_story(level.checked_sub(1), mode, Default::default(), true);
    }

    /// Shows the story that follows a level, or the first.
    pub(super) fn show_story(&mut self, after: Option<usize>, mode: Mode, kits: [Kit; 2], is_campaign: bool) {
        let story = Story::after(&self.assets, after);
        let next = story.next_level(&self.assets).filter(|_| is_campaign);
        self.show(Screen::Story(Box::new(StoryScreen { story, mode, kits, is_campaign })));
        if let Some(level) = next
            && !self.flow.is_linked()
            && self.unlocked.reach_level(level)
        {
            self.outbox.emit(Event::Reached { levels: self.unlocked.levels() });
        }
        self.autosave();
        self.advance_story(Duration::ZERO);
    }

    /// The entry to a level of the script.
    pub(super) fn recording_after_story(&self, screen: &StoryScreen, level: usize) -> Recording {
        let context = if screen.is_campaign { Context::Campaign(level) } else { Context::Alone };
        self.new_recording(&self.assets.campaign.levels[level].map, screen.mode, screen.kits, context)
    }

    pub(super) fn start_combat(&mut self, series: usize) {
        self.begin_game();
        let kits = [Kit { lives: self.menus.combat_lives(), ..Kit::default() }; 2];
        self.announce_round(combat::arena(&self.assets, series, self.seed(), 0), kits, self.seed(), 0);
    }

    fn announce_round(&mut self, arena: Option<String>, kits: [Kit; 2], seed: u16, round: u16) {
        let next =
            arena.map(|map| self.new_recording(&map, Mode::Combat, kits, Context::Combat { seed, round }));
        let art = &self.assets.edition.art;
        let picture = self.assets.picture(art.combat).map_err(|error| self.outbox.report(error)).ok();
        let due = art.style.pause_before_round.map_or(ON_FIRE, |pause| *self.clock + pause);
        self.show(Screen::Arena(picture, next.map(|recording| (Box::new(recording), due))));
        self.autosave();
    }

    /// Goes on from a level that has ended.
    pub(super) fn conclude(&mut self, outcome: Outcome) {
        let Some(screen) = self.flow.level() else { return };
        let (Recording { setup, context, .. }, kits) = (screen.timeline().recording(), screen.world().kits());
        let (map, mode, context) = (setup.map.clone(), setup.mode, *context);
        let score = Score::of(screen.world());
        self.autosave();
        self.outbox.emit(Event::level_end(&map, score));
        if outcome == Outcome::GameOver {
            self.outbox.emit(Event::GameOver { level: map });
            return self.open(Page::GameOver);
        }
        if mode == Mode::Combat {
            return self.conclude_round(map, kits, context);
        }
        self.judge_level();
        let levels = self.assets.campaign.levels.len();
        let (level, is_campaign) = match context {
            Context::Campaign(level) if level < levels => (Some(level), true),
            _ => (self.place_in_script(&map), false),
        };
        let Some(level) = level else { return self.open(Page::LevelDone) };
        self.show_story(Some(level), mode, kits, is_campaign);
        if level + 1 == levels {
            self.judge_campaign();
        }
        // If the next level has failed to load, that is the news.
        if !self.menus.is_open() {
            self.open(Page::Results);
        }
    }

    /// Goes on to the next round, or names the winner (`combatwon`).
    fn conclude_round(&mut self, map: String, kits: [Kit; 2], context: Context) {
        let (seed, round) = if let Context::Combat { seed, round } = context {
            (seed, round.wrapping_add(1))
        } else {
            (0, 1)
        };
        if let Some(loser) = kits.iter().position(|kit| kit.lives <= 0) {
            self.announce_round(None, kits, seed, round);
            self.outbox.emit(Event::GameOver { level: map });
            return self.open(Page::Winner(1 - loser));
        }
        let next =
            combat::series_of(&map).and_then(|series| combat::arena(&self.assets, series, seed, round));
        self.announce_round(next.or(Some(map)), kits, seed, round);
    }
}
