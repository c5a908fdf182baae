//! A copy of a game for a program to play as fast as it can, and to take back.

use std::fmt;
use std::sync::Arc;

use super::level_screen::LevelScreen;
use super::{Error, Game, LevelCounts, Sight, State};
use crate::data::{Files, GameData};
use crate::replay::{Context, DataId, History, Log, Mark, Recording, Replay, ReplayError, place_of};
use crate::ui::settings::Setting;
use crate::ui::story::Story;
use crate::ui::way::Route;
use crate::view::Size;
use crate::world::{Input, Mode, Outcome, PlayEvent, World};

/// A level that runs as fast as it is stepped, with no menus, story or sound. It draws only when it is asked to.
///
/// It shares nothing with the game that it was copied from, and stores nothing. However often it is restored,
/// [`Self::replay`] has the course that led to where it is.
///
/// ```
/// use gloom::{Config, GameData, Input, PlayEvent, Simulation};
///
/// let mut simulation = Simulation::new(Config::new(GameData::builtin()).level("map1_1"))?;
/// let start = simulation.snapshot();
///
/// let mut fire = Input::default();
/// fire.fire = true;
/// assert_eq!(simulation.step([fire, Input::default()]), [PlayEvent::Shot { player: 0 }]);
/// assert_eq!(simulation.counts().players[0].shots, 1);
///
/// simulation.restore(&start)?;
/// assert_eq!(simulation.counts().players[0].shots, 0);
/// # Ok::<(), gloom::Error>(())
/// ```
pub struct Simulation {
    /// Always in a level, which only this moves on.
    game: Game,
    entry: Arc<Entry>,
    history: History,
    /// The steps and restores since the picture was last brought up to date.
    unseen: u32,
    /// For each player, made when the way is first asked for.
    routes: [Option<Route>; 2],
}

/// How a level was come to, which all its snapshots share.
struct Entry {
    data: GameData,
    data_id: DataId,
    earlier: Vec<Recording>,
    /// With an empty log.
    start: Recording,
}

/// One moment of a [`Simulation`], with the run that led to it. It is never stored: for that, keep a [`Replay`].
pub struct Snapshot {
    entry: Arc<Entry>,
    mark: Mark,
}

impl Snapshot {
    /// The ticks that its level had run.
    pub fn tick(&self) -> u32 {
        self.mark.tick()
    }
}

impl fmt::Debug for Snapshot {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        out.debug_struct("Snapshot")
            .field("level", &self.entry.start.setup.map)
            .field("tick", &self.tick())
            .finish()
    }
}

const IN_LEVEL: &str = "a simulation is always in a level";

impl Entry {
    fn of(game: &Game) -> Arc<Self> {
        let Recording { setup, context, .. } = game.flow.level().expect(IN_LEVEL).timeline().recording();
        Arc::new(Self {
            data: game.assets.data.clone(),
            data_id: game.assets.id.clone(),
            earlier: game.flow.run().recordings().to_vec(),
            start: Recording { setup: setup.clone(), context: *context, log: Log::default() },
        })
    }
}

impl Game {
    /// A copy of the level that is being played or watched, at this tick, with the same options.
    ///
    /// Between two levels it starts the next, and outside a game the first. This game is left as it is.
    pub fn simulation(&self) -> Result<Simulation, Error> {
        let mut copy = self.blank_copy()?;
        if let Some(mut run) = self.save() {
            let earlier =
                self.flow.watched().map_or(self.flow.run().recordings(), |watched| watched.earlier());
            run.recordings = earlier.iter().cloned().chain(run.recordings).collect();
            if !copy.enter_save(&run)? {
                let fault = "it no longer plays as it was recorded".to_owned();
                return Err(ReplayError::Damaged { line: 1, fault }.into());
            }
        } else {
            let first = self.assets.campaign.levels.first().map_or("map1_1", |level| &level.map);
            copy.start_level(first, Mode::Single)?;
        }
        Ok(Simulation::around(copy))
    }

    /// A simulation that starts a map afresh, with this game's data and options.
    pub fn simulation_of(&self, map: &str, mode: Mode) -> Result<Simulation, Error> {
        let mut copy = self.blank_copy()?;
        copy.start_level(map, mode)?;
        Ok(Simulation::around(copy))
    }

    fn blank_copy(&self) -> Result<Self, Error> {
        let mut copy = Self::new(self.assets.data.clone())?;
        *copy.settings = self.settings.clone();
        // Each frame is a tick's own, and there is no menu to be pointed to.
        for setting in [Setting::SmoothFrames, Setting::OfferWay] {
            copy.settings.impose(setting, "off");
        }
        Ok(copy)
    }
}

impl Simulation {
    fn around(game: Game) -> Self {
        Self { entry: Entry::of(&game), game, history: History::default(), unseen: 0, routes: [None, None] }
    }

    fn screen(&mut self) -> &mut LevelScreen {
        self.game.flow.level_mut().expect(IN_LEVEL)
    }

    fn world(&self) -> &World {
        self.game.flow.level().expect(IN_LEVEL).world()
    }

    /// Runs one tick with these inputs for players 1 and 2, and returns what happened in it.
    ///
    /// Once the level has an [`outcome`](Self::outcome), it stands still.
    pub fn step(&mut self, mut inputs: [Input; 2]) -> &[PlayEvent] {
        self.unseen = self.unseen.saturating_add(1);
        let timeline = &mut self.screen().level.timeline;
        if timeline.world().outcome().is_some() {
            return &[];
        }
        inputs[timeline.world().players().len()..].fill(Input::default());
        timeline.record(inputs);
        &timeline.world().play_events
    }

    /// How the level has ended, if it has.
    pub fn outcome(&self) -> Option<Outcome> {
        self.world().outcome()
    }

    /// Goes on from a level's exit to the campaign's next level. False, with no change, if there is no such step.
    pub fn next_level(&mut self) -> Result<bool, Error> {
        let (game, Recording { setup, context, .. }, world) = (&self.game, &self.entry.start, self.world());
        let levels = &game.assets.campaign.levels;
        let (place, is_campaign) = match *context {
            Context::Campaign(level) if level < levels.len() => (Some(level), true),
            _ => (game.place_in_script(&setup.map), false),
        };
        let finished =
            place.filter(|_| world.outcome() == Some(Outcome::LevelDone) && setup.mode != Mode::Combat);
        let next =
            finished.and_then(|level| Story::after(&game.assets, Some(level)).next_level(&game.assets));
        let Some(next) = next else { return Ok(false) };

        let context = if is_campaign { Context::Campaign(next) } else { Context::Alone };
        let mut start = game.new_recording(&levels[next].map, setup.mode, world.kits(), context);
        // The level may have come from another simulation's snapshot.
        (start.setup.difficulty, start.setup.gore) = (world.state.difficulty, world.state.gore);
        self.enter(start)?;
        self.entry = Entry::of(&self.game);
        Ok(true)
    }

    fn enter(&mut self, start: Recording) -> Result<(), Error> {
        let timeline = self.game.flow.load_level(&self.game.assets.data, start)?;
        self.game.play_level(timeline);
        (self.history, self.routes) = Default::default();
        Ok(())
    }

    /// Keeps this moment, for [`Self::restore`].
    pub fn snapshot(&mut self) -> Snapshot {
        let timeline = self.game.flow.level().expect(IN_LEVEL).timeline();
        Snapshot { entry: Arc::clone(&self.entry), mark: self.history.mark(timeline) }
    }

    /// Goes to any moment that was kept: earlier, later, or on a course that has since been left.
    ///
    /// A snapshot of another level or another simulation has its level loaded first, which takes milliseconds. One
    /// that was made with other game data is refused.
    pub fn restore(&mut self, snapshot: &Snapshot) -> Result<(), Error> {
        let entry = &snapshot.entry;
        if !Arc::ptr_eq(entry, &self.entry) {
            if !entry.data.files().eq(self.entry.data.files()) {
                let [theirs, ours] = [entry, &self.entry].map(|entry| entry.data_id.to_string());
                return Err(ReplayError::OtherData { theirs, ours }.into());
            }
            self.enter(entry.start.clone())?;
            self.game.flow.start_run(entry.earlier.clone());
            self.entry = Arc::clone(entry);
        }
        let screen = self.game.flow.level_mut().expect(IN_LEVEL);
        self.history.go_to(&snapshot.mark, &mut screen.level.timeline);
        screen.wipe_huds();
        self.unseen = self.unseen.saturating_add(1);
        Ok(())
    }

    /// The level, its tick and its players.
    pub fn state(&self) -> State {
        State { difficulty: self.world().state.difficulty, ..self.game.state() }
    }

    /// The level's counts so far.
    pub fn counts(&self) -> LevelCounts {
        LevelCounts::of(self.world())
    }

    /// The `[x, z]` that a player should walk straight to, on the way to the exit or to whatever opens that way.
    ///
    /// It is where the game's own arrow points. `None` if there is no way from here, or no such player. The route is
    /// planned again, in some milliseconds, whenever the set of triggers that have been crossed is another.
    pub fn way(&mut self, player: usize) -> Option<[i16; 2]> {
        let world = self.game.flow.level().expect(IN_LEVEL).world();
        let here = place_of(&world.mem[*world.players().get(player)?]);
        let route = self.routes[player].get_or_insert_with(|| Route::new(world));
        route.update(world, player);
        Some(route.legs(world, here).next()?.end.to_array().map(|part| part as i16))
    }

    /// Chooses the size of [`Self::frame`] and [`Self::sight`].
    pub fn set_size(&mut self, size: Size) {
        self.game.set_size(size);
    }

    /// The size of [`Self::frame`].
    pub fn size(&self) -> Size {
        self.game.size()
    }

    /// Draws the picture, as [`Game::frame`] does.
    pub fn frame(&mut self) -> &[u8] {
        self.catch_up();
        self.game.frame()
    }

    /// What the picture shows.
    pub fn sight(&mut self) -> Sight {
        self.catch_up();
        self.game.sight().expect(IN_LEVEL)
    }

    fn catch_up(&mut self) {
        if self.unseen > 0 {
            *self.game.clock += Game::TICK * std::mem::take(&mut self.unseen);
            self.screen().level.cut();
        }
    }

    /// The run up to this tick, with its earlier levels. [`Game::load`] carries on from it, and [`Game::watch`] shows it.
    ///
    /// `None` if the level has become longer than a replay may be, which takes at least six hours of the game's time.
    pub fn replay(&self) -> Option<Replay> {
        let is_full = self.game.flow.level()?.timeline().recording().is_full();
        self.game.replay().filter(|_| !is_full)
    }
}
