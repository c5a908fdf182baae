//! The options that several commands take.

use clap::builder::{PossibleValuesParser, TypedValueParser};
use gloom::{Config, Size, View};
use strum::VariantArray;

#[derive(clap::Args)]
pub struct Presentation {
    /// The window and projection at 320x240 [default: the replay's, or deluxe]
    #[arg(long, value_parser = choice::<View>())]
    view: Option<View>,
    /// The frames' width and height, up to 3840x2160, or 2160x3840 upright [default: 320x240]
    #[arg(long, value_name = "WxH")]
    pub size: Option<Size>,
    /// Frames a second of play, from 1 to 100; the game itself always runs at 25
    #[arg(long, default_value_t = gloom::replay::TICKS_PER_SECOND, value_parser = clap::value_parser!(u32).range(1..=Config::MAX_FPS.into()))]
    pub fps: u32,
    /// Leave out the HUD and its messages, or a later game's panel
    #[arg(long)]
    no_hud: bool,
    /// Make no audio at all
    #[arg(long)]
    pub no_sound: bool,
    /// Leave the music out of the audio
    #[arg(long)]
    no_music: bool,
    /// Leave the sound effects out of the audio
    #[arg(long)]
    no_sfx: bool,
}

impl Presentation {
    pub fn apply(&self, config: Config) -> Config {
        let config = self.view.into_iter().fold(config, Config::view);
        let config = config.size(self.size.unwrap_or_default()).hud(!self.no_hud);
        config.fps(self.fps).sound(!self.no_sound).music(!self.no_music).effects(!self.no_sfx)
    }
}

/// Reads one of an enum's names, and lists them all in the help.
pub fn choice<T>() -> impl TypedValueParser<Value = T>
where
    T: VariantArray + Copy + Into<&'static str> + std::str::FromStr<Err = strum::ParseError> + Send + Sync,
{
    PossibleValuesParser::new(T::VARIANTS.iter().map(|&variant| variant.into())).try_map(|name| name.parse())
}
