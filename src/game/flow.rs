//! Where the game is: the screen that is on, and the levels that led to it.

use std::sync::Arc;
use std::time::Duration;

use super::Error;
use super::difficulty::Untried;
use super::level_screen::{Driver, LevelScreen, LinkedLevel, WatchedReplay};
use super::results::Results;
use super::run::Run;
use super::strict::StrictRun;
use crate::data::GameData;
use crate::edition::Edition;
use crate::machine::Mem;
use crate::replay::{Log, Recording, Replay, Timeline, Track};
use crate::ui::about::AboutPage;
use crate::ui::pictures::Backdrop;
use crate::ui::story::Story;
use crate::world::{Difficulty, Gore, Kit, Mode};

/// When a round is due that only fire starts.
pub const ON_FIRE: Duration = Duration::MAX;

pub enum Screen {
    /// Until that time.
    Logo(Backdrop, Duration),
    /// With the main menu over it, or waiting for fire.
    Title(Option<Backdrop>),
    /// The about screen, whose picture has no name on it.
    About(Option<Backdrop>, AboutPage),
    Story(Box<StoryScreen>),
    /// The combat picture: between rounds, with the next and its time, or at the end.
    Arena(Option<Backdrop>, Option<(Box<Recording>, Duration)>),
    Level(Box<LevelScreen>),
}

/// The story between two levels, and what is carried across it.
pub struct StoryScreen {
    pub story: Story,
    pub mode: Mode,
    pub kits: [Kit; 2],
    /// False for a game that began at a level started by name, which leaves the campaign's progress alone.
    pub is_campaign: bool,
}

/// What holds for the whole of a game that is shared with another machine.
#[derive(Clone, Copy)]
pub struct LinkTerms {
    /// The player at this screen.
    pub seat: usize,
    /// The choice of the side that proposed the game, which neither side's options change.
    pub gore: Gore,
    /// That side's too.
    pub difficulty: Difficulty,
}

pub struct Flow {
    screen: Screen,
    run: Run,
    /// The rules of the game in progress, which hold to its end.
    edition: &'static Edition,
    link: Option<LinkTerms>,
    /// The run that the game in progress races.
    pub rival: Option<Arc<Replay>>,
    pub untried: Untried,
    /// How many of the run's first ticks came from a replay or a file, and so may be someone else's.
    pub borrowed_ticks: u32,
    pub strict: Option<StrictRun>,
    /// Those of the level that was finished last.
    pub results: Results,
    /// For the ending.
    pub campaign_results: Option<Results>,
    /// A finished level's memory, for the next.
    spare: Option<Mem>,
    /// What the title shows in place of its picture.
    demo: Option<Box<LevelScreen>>,
}

impl Default for Flow {
    fn default() -> Self {
        Self {
            screen: Screen::Title(None),
            run: Run::default(),
            edition: Default::default(),
            link: None,
            rival: None,
            untried: Untried::default(),
            borrowed_ticks: 0,
            strict: None,
            results: Results::default(),
            campaign_results: None,
            spare: None,
            demo: None,
        }
    }
}

impl Flow {
    pub fn screen(&self) -> &Screen {
        &self.screen
    }

    /// Changes the screen. A level that was being played joins the run.
    pub fn show(&mut self, screen: Screen) {
        if let Screen::Level(left) = std::mem::replace(&mut self.screen, screen) {
            let was_played = left.watched().is_none();
            let (mem, recording) = left.level.timeline.finish();
            self.spare = Some(mem);
            if was_played {
                self.run.push(recording);
            }
        }
    }

    pub fn story(&self) -> Option<&StoryScreen> {
        if let Screen::Story(screen) = &self.screen { Some(screen) } else { None }
    }

    pub fn story_mut(&mut self) -> Option<&mut Story> {
        if let Screen::Story(screen) = &mut self.screen { Some(&mut screen.story) } else { None }
    }

    pub fn level(&self) -> Option<&LevelScreen> {
        if let Screen::Level(screen) = &self.screen { Some(screen) } else { None }
    }

    pub fn level_mut(&mut self) -> Option<&mut LevelScreen> {
        if let Screen::Level(screen) = &mut self.screen { Some(screen) } else { None }
    }

    /// The level that is drawn, which may be the title's demo.
    pub fn shown_level(&self) -> Option<&LevelScreen> {
        self.demo.as_deref().or(self.level())
    }

    pub fn shown_level_mut(&mut self) -> Option<&mut LevelScreen> {
        if self.demo.is_some() { self.demo.as_deref_mut() } else { self.level_mut() }
    }

    pub fn has_demo(&self) -> bool {
        self.demo.is_some()
    }

    pub fn start_demo(&mut self, demo: LevelScreen) {
        self.demo = Some(Box::new(demo));
    }

    pub fn end_demo(&mut self) {
        if let Some(demo) = self.demo.take() {
            self.spare = Some(demo.level.timeline.finish().0);
        }
    }

    pub fn watched(&self) -> Option<&WatchedReplay> {
        self.level()?.watched()
    }

    pub fn watched_mut(&mut self) -> Option<&mut WatchedReplay> {
        self.level_mut()?.watched_mut()
    }

    /// Takes the combat round that the screen has announced.
    pub fn take_next_round(&mut self) -> Option<Recording> {
        let Screen::Arena(_, next) = &mut self.screen else { return None };
        next.take().map(|(recording, _)| *recording)
    }

    /// Makes the announced round due at another time.
    pub fn move_next_round(&mut self, time: Duration) {
        if let Screen::Arena(_, Some((_, due))) = &mut self.screen {
            *due = time;
        }
    }

    /// The levels of this game that are over.
    pub fn run(&self) -> &Run {
        &self.run
    }

    /// Starts another run, with the levels that came before.
    pub fn start_run(&mut self, earlier: Vec<Recording>) {
        self.run = Run::new(earlier);
    }

    pub fn edition(&self) -> &'static Edition {
        self.edition
    }

    pub fn set_edition(&mut self, edition: &'static Edition) {
        self.edition = edition;
    }

    /// Loads a level beside whatever is on, so that a failure loses nothing.
    pub fn load_level(&mut self, data: &GameData, recording: Recording) -> Result<Timeline, Error> {
        Ok(Timeline::new(self.spare.take().unwrap_or_default(), data, recording)?)
    }

    /// Plays a level in a second world, which only borrows the spare memory, and keeps where its players went.
    pub fn track(&mut self, data: &GameData, recording: Recording) -> Result<Track, Error> {
        let mut timeline = self.load_level(data, recording)?;
        let track = Track::of(&mut timeline);
        self.spare = Some(timeline.finish().0);
        Ok(track)
    }

    /// Loads a level and plays its log. If that does not reproduce, it returns the level's start, and false.
    pub fn load_level_to_end(
        &mut self,
        data: &GameData,
        recording: &Recording,
    ) -> Result<(Timeline, bool), Error> {
        let mut timeline = self.load_level(data, recording.clone())?;
        if timeline.play_to_end() {
            return Ok((timeline, true));
        }
        self.spare = Some(timeline.finish().0);
        Ok((self.load_level(data, Recording { log: Log::default(), ..recording.clone() })?, false))
    }

    pub fn link(&self) -> Option<LinkTerms> {
        self.link
    }

    pub fn is_linked(&self) -> bool {
        self.link.is_some()
    }

    /// Refuses what would change a linked game on one side only.
    pub fn check_unlinked(&self) -> Result<(), Error> {
        if self.is_linked() { Err(Error::Linked) } else { Ok(()) }
    }

    pub fn start_link(&mut self, terms: LinkTerms) {
        self.link = Some(terms);
    }

    /// Leaves a linked level to the players at this screen.
    pub fn end_link(&mut self) {
        self.link = None;
        if let Some(screen) = self.level_mut() {
            screen.unlink();
        }
    }

    /// What drives a level that is played and not watched.
    pub fn players_driver(&self) -> Driver {
        self.link.map_or(Driver::Players, |link| Driver::Link(LinkedLevel::new(link.seat)))
    }
}
