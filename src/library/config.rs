//! What to play, and how.

use std::sync::Arc;

use crate::replay::TICKS_PER_SECOND;
use crate::{Difficulty, GameData, Mode, Replay, RuleSet, Size, View};

/// The streams' sample rate, which is MochaDoom's.
pub(super) const SAMPLE_RATE: u32 = 22_050;

pub(super) type Warn = Arc<dyn Fn(&str) + Send + Sync>;

/// What a [`Session`](super::Session) or a `Runner` plays, and how.
///
/// ```
/// use gloom::{Config, GameData, Session, View};
///
/// let config = Config::new(GameData::builtin()).level("map1_2").view(View::Amiga).music(false);
/// let state = Session::new(config)?.game().state();
/// assert_eq!((state.level.as_deref(), state.view), (Some("map1_2"), "amiga"));
/// # Ok::<(), gloom::Error>(())
/// ```
#[must_use]
pub struct Config {
    pub(super) data: GameData,
    pub(super) opening: Opening,
    pub(super) mode: Mode,
    pub(super) rules: RuleSet,
    pub(super) difficulty: Difficulty,
    pub(super) view: Option<View>,
    pub(super) size: Size,
    pub(super) hud: bool,
    pub(super) fps: u32,
    pub(super) sample_rate: u32,
    pub(super) sound: bool,
    pub(super) music: bool,
    pub(super) effects: bool,
    pub(super) warn: Warn,
    #[cfg(feature = "stream")]
    pub(super) stream: Option<super::stream::Kind>,
    #[cfg(feature = "stream")]
    pub(super) pipe_options: super::stream::PipeOptions,
}

pub(super) enum Opening {
    Logo,
    Level(String),
    Replay(Replay),
}

impl Config {
    /// The most frames a second.
    pub const MAX_FPS: u32 = 100;

    /// The whole game from its logo, with music and effects, at 25 frames a second, and with no stream.
    pub fn new(data: GameData) -> Self {
        Self {
            data,
            opening: Opening::Logo,
            mode: Mode::default(),
            rules: RuleSet::default(),
            difficulty: Difficulty::default(),
            view: None,
            size: Size::ORIGINAL,
            hud: true,
            fps: TICKS_PER_SECOND,
            sample_rate: SAMPLE_RATE,
            sound: true,
            music: true,
            effects: true,
            warn: Arc::new(|_| {}),
            #[cfg(feature = "stream")]
            stream: None,
            #[cfg(feature = "stream")]
            pipe_options: Default::default(),
        }
    }

    /// Starts in this map, such as `map1_1`, instead of at the logo or in a replay.
    pub fn level(self, map: impl Into<String>) -> Self {
        Self { opening: Opening::Level(map.into()), ..self }
    }

    /// Who plays the [`level`](Self::level). The default is one player.
    pub fn mode(self, mode: Mode) -> Self {
        Self { mode, ..self }
    }

    /// Plays this replay instead of starting at the logo or in a level.
    pub fn replay(self, replay: Replay) -> Self {
        Self { opening: Opening::Replay(replay), ..self }
    }

    /// The rules for a later game, such as Gloom 3. The default is its own. A replay keeps those that it names.
    pub fn rules(self, rules: RuleSet) -> Self {
        Self { rules, ..self }
    }

    /// The skill and the assists. The default is the original game. A replay keeps its own.
    ///
    /// ```
    /// use gloom::{Config, Difficulty, GameData, Session, Skill};
    ///
    /// let gentle = Difficulty { skill: Skill::Easy, endless_lives: true, ..Difficulty::default() };
    /// let config = Config::new(GameData::builtin()).level("map1_1").difficulty(gentle);
    /// assert_eq!(Session::new(config)?.game().state().difficulty, gentle);
    /// # Ok::<(), gloom::Error>(())
    /// ```
    pub fn difficulty(self, difficulty: Difficulty) -> Self {
        Self { difficulty, ..self }
    }

    /// The window size and projection. The default is the one that a replay names, or else Deluxe.
    pub fn view(self, view: View) -> Self {
        Self { view: Some(view), ..self }
    }

    /// The frames' width and height. The default is 320×240, the only size at which [`Self::view`] counts.
    ///
    /// ```
    /// use gloom::{Config, GameData, Session, Size};
    ///
    /// let config = Config::new(GameData::builtin()).level("map1_1").size(Size::new(1280, 720)?);
    /// let mut session = Session::new(config)?;
    /// let output = session.advance();
    /// assert_eq!((output.size.width(), output.size.height()), (1280, 720));
    /// assert_eq!(output.frame.len(), 1280 * 720 * 4);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn size(self, size: Size) -> Self {
        Self { size, ..self }
    }

    /// With this off a level has no HUD, messages or splats, and the view takes the place of a later game's panel.
    pub fn hud(self, on: bool) -> Self {
        Self { hud: on, ..self }
    }

    /// Frames a second, kept within 1 and [`Self::MAX_FPS`].
    ///
    /// The game always runs at 25 ticks a second. At 1, 5 and 25, each frame is exactly a tick's picture; at
    /// other rates, frames are drawn between the ticks.
    pub fn fps(self, fps: u32) -> Self {
        Self { fps: fps.clamp(1, Self::MAX_FPS), ..self }
    }

    /// The rate of a session's audio, kept within 8,000 and 192,000 Hz. The default is 22,050, which is
    /// the only rate of a stream.
    pub fn sample_rate(self, hertz: u32) -> Self {
        Self { sample_rate: hertz.clamp(8000, 192_000), ..self }
    }

    /// With this off there is no audio at all, not even silence.
    pub fn sound(self, on: bool) -> Self {
        Self { sound: on, ..self }
    }

    /// Whether the audio has the music.
    pub fn music(self, on: bool) -> Self {
        Self { music: on, ..self }
    }

    /// Whether the audio has the sound effects.
    pub fn effects(self, on: bool) -> Self {
        Self { effects: on, ..self }
    }

    /// Calls `warn` for each problem that does not stop the game: a damaged sound, a replay that no longer plays
    /// as it was recorded, a refused client. By default these are ignored, as the library itself prints nothing.
    pub fn on_warning(self, warn: impl Fn(&str) + Send + Sync + 'static) -> Self {
        Self { warn: Arc::new(warn), ..self }
    }
}
