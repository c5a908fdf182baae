//! A game and its mixer, stepped together.

use std::time::Duration;

use super::config::{Config, Opening, Warn};
use crate::audio::Mixer;
use crate::host::{Event, Hosting, SoundFile, Sounding};
use crate::replay::Picture;
use crate::replay::TICKS_PER_SECOND;
use crate::ui::settings::Setting;
use crate::{Error, Game, Input, PlayEvent, Simulation, Size, State, View};

/// A game that moves only when it is told to: input in; frame, audio and state out.
///
/// The same configuration and input always give the same output. A session has no clock, and shares nothing
/// with other sessions, so many can run at once. It uses threads only to draw frames larger than 320×240.
pub struct Session {
    game: Game,
    speaker: Option<Speaker>,
    /// A frame's length, rounded up so that no tick falls just after its frame.
    frame_time: Duration,
    warn: Warn,
    level_end: Option<LevelEnd>,
    events: Vec<PlayEvent>,
}

/// What one step of a [`Session`] made.
#[derive(Debug)]
#[non_exhaustive]
pub struct Output<'a> {
    /// Pixels of red, green, blue and alpha, from the top left.
    pub frame: &'a [u8],
    /// The frame's width and height: [`Game::WIDTH`] × [`Game::HEIGHT`], unless another size was chosen.
    pub size: Size,
    /// The sound of the time that passed, left and right by turns.
    pub audio: &'a [i16],
    /// What the game is doing now.
    pub state: State,
    /// Whether this step found a replay to have no tick left. The frame then shows the menu that follows it.
    pub replay_over: bool,
    /// The level that ended in this step, in any way.
    pub level_end: Option<LevelEnd>,
    /// What happened in this step's ticks, in order.
    pub events: &'a [PlayEvent],
}

/// How a level went. The counts are those of both players together.
#[derive(Debug, Clone, PartialEq, Eq)]
#[non_exhaustive]
pub struct LevelEnd {
    /// Its map.
    pub level: String,
    /// How long it lasted, at 25 ticks a second.
    pub ticks: u32,
    /// Monsters that the players killed.
    pub kills: u32,
    /// The level's total, which the kills never exceed.
    pub monsters: u32,
    /// How often a player died.
    pub deaths: u32,
}

impl Session {
    /// Loads the game. A stream in the configuration is for a `Runner`, and is ignored.
    pub fn new(config: Config) -> Result<Self, Error> {
        let mut game = Game::new(config.data.clone())?;
        let speaker = config.sound.then(|| Speaker::new(&mut game, &config));

        let picture = match &config.opening {
            Opening::Replay(replay) => replay.picture,
            _ => Picture::default(),
        };
        game.set_view(config.view.unwrap_or(picture.view));
        game.set_size(config.size);
        if config.size != Size::ORIGINAL && config.view.is_some_and(|view| view != View::Deluxe) {
            (config.warn)("the view has no effect at a size other than 320x240");
        }
        game.set_rules(config.rules);
        game.set_difficulty(config.difficulty);
        let settings = game.settings_mut();
        settings.hides_hud = !config.hud;
        settings.impose(Setting::Floor, picture.surfaces[0].into());
        settings.impose(Setting::Ceiling, picture.surfaces[1].into());
        // A session's frames are the original's until someone asks for more.
        settings.suggest(Setting::PowerUpTimers, "off");
        let between_ticks = !TICKS_PER_SECOND.is_multiple_of(config.fps);
        settings.impose(Setting::SmoothFrames, if between_ticks { "on" } else { "off" });

        match config.opening {
            Opening::Logo => {}
            Opening::Level(map) => game.start_level(&map, config.mode)?,
            Opening::Replay(replay) => game.watch(replay)?,
        }
        let frame_time = Duration::from_nanos(1_000_000_000_u64.div_ceil(config.fps.into()));
        let mut session =
            Self { game, speaker, frame_time, warn: config.warn, level_end: None, events: Vec::new() };
        session.take_news();
        Ok(session)
    }

    /// The game, for its keys, state, saves and replays.
    pub fn game(&mut self) -> &mut Game {
        &mut self.game
    }

    /// Lets one tick pass with these inputs for players 1 and 2. Outside a level they are ignored.
    pub fn step(&mut self, inputs: [Input; 2]) -> Output<'_> {
        self.pass(Game::TICK, |game, _| game.step(inputs))
    }

    /// Lets one frame's time pass, with the keys that [`Game::key`] holds down. Unlike [`Self::step`], this
    /// also works the menus.
    pub fn advance(&mut self) -> Output<'_> {
        self.pass(self.frame_time, Game::advance)
    }

    #[cfg(feature = "stream")]
    pub(super) fn frame_time(&self) -> Duration {
        self.frame_time
    }

    /// Goes a tick at a time, so that each sound starts at its own.
    fn pass(&mut self, mut time: Duration, run: impl Fn(&mut Game, Duration)) -> Output<'_> {
        let (watching, mut replay_over) = (self.game.state().replay.is_some(), false);
        if let Some(speaker) = &mut self.speaker {
            speaker.samples.clear();
        }
        while !time.is_zero() {
            let slice = time.min(Game::TICK);
            time -= slice;
            run(&mut self.game, slice);
            // Going from one level of a replay to the next takes no frame of its own.
            while let Some(goes_on) = self.take_news().filter(|_| watching) {
                replay_over = !goes_on;
                if goes_on {
                    run(&mut self.game, Game::TICK);
                }
            }
            if let Some(speaker) = &mut self.speaker {
                speaker.play(&mut self.game, slice);
            }
        }
        self.events.clear();
        self.events.extend(self.game.take_events());
        Output {
            state: self.game.state(),
            size: self.game.size(),
            frame: self.game.frame(),
            audio: self.speaker.as_ref().map_or(&[], |speaker| &speaker.samples),
            replay_over,
            level_end: self.level_end.take(),
            events: &self.events,
        }
    }

    /// Passes on any warnings. If a level has ended, says whether another has started.
    fn take_news(&mut self) -> Option<bool> {
        let mut goes_on = None;
        while let Some(event) = self.game.next_event() {
            match event {
                Event::Notice { message } => (self.warn)(&message),
                Event::LevelEnd { level, ticks, kills, monsters, deaths } => {
                    self.level_end = Some(LevelEnd { level, ticks, kills, monsters, deaths });
                    goes_on = Some(false);
                }
                Event::LevelStart { .. } => goes_on = goes_on.and(Some(true)),
                _ => {}
            }
        }
        goes_on
    }
}

impl Simulation {
    /// Starts where a [`Session`] would, or in the campaign's first level if that is the logo.
    pub fn new(config: Config) -> Result<Self, Error> {
        Session::new(config.sound(false))?.game.simulation()
    }
}

/// The mixer, and what it made in this step.
struct Speaker {
    mixer: Mixer,
    rate: u32,
    /// The part of a sample that the last slice left over, in billionths.
    owed: u64,
    channels: [Vec<f32>; 2],
    samples: Vec<i16>,
}

impl Speaker {
    /// What is turned off is never loaded, so that the game's own options cannot bring it back.
    fn new(game: &mut Game, config: &Config) -> Self {
        let mut mixer = Mixer::new(config.sample_rate);
        for file in (0..Game::SOUND_FILES).filter_map(|number| game.sound_file(number)) {
            let loaded = match file {
                SoundFile::Song(id, bytes) if config.music => mixer.load_song(id, &bytes),
                SoundFile::Sample(id, bytes) if config.effects => mixer.load_sample(id, &bytes),
                _ => Ok(()),
            };
            loaded.unwrap_or_else(|fault| (config.warn)(&fault.to_string()));
        }
        Self { mixer, rate: config.sample_rate, owed: 0, channels: Default::default(), samples: Vec::new() }
    }

    fn play(&mut self, game: &mut Game, time: Duration) {
        const BILLION: u64 = 1_000_000_000;
        for command in game.audio_commands() {
            self.mixer.command(command);
        }
        let due = self.owed + time.as_nanos() as u64 * u64::from(self.rate);
        self.owed = due % BILLION;
        for channel in &mut self.channels {
            channel.resize((due / BILLION) as usize, 0.0);
        }
        let [left, right] = &mut self.channels;
        self.mixer.render(left, right);
        let interleaved = left.iter().zip(right.iter()).flat_map(|(left, right)| [left, right]);
        self.samples.extend(interleaved.map(|sample| (sample * f32::from(i16::MAX)).round() as i16));
    }
}
