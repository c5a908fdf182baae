//! `gloom play`: the whole game in a window. docs/desktop.md is its manual.
//!
//! `store` is the files that last, `host` is the game with all that needs no device, and `window` is the devices.

#[cfg(feature = "window")]
mod host;
#[cfg(feature = "window")]
mod store;
#[cfg(feature = "window")]
mod window;

use std::path::PathBuf;

use gloom::{Mode, RuleSet, Size, Skill, View};

use super::fetch::web_address;
use super::options::choice;
use super::source::Source;

/// Play in a window, with sound, mouse, keyboard and gamepads
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  gloom play
  gloom play --level map1_3 --tile 2 --scale 4
  gloom play --look rebirth --fullscreen
  gloom play friend.replay")]
#[cfg_attr(not(feature = "window"), allow(dead_code))]
pub struct Args {
    /// A save to play on from, a replay to watch, or anything else that can be dropped on the window
    #[arg(value_name = "FILE", conflicts_with_all = ["level", "tile", "mode"])]
    file: Option<PathBuf>,
    /// Start in this map, such as map1_1, instead of at the title
    #[arg(long, visible_alias = "map", value_name = "MAP")]
    level: Option<String>,
    /// The number of that map's floor and ceiling [default: the one that the campaign gives it]
    #[arg(long, value_name = "NUMBER")]
    tile: Option<u8>,
    /// Who plays that map [default: single]
    #[arg(long, value_parser = choice::<Mode>())]
    mode: Option<Mode>,
    /// The difficulty of a new game [default: your option]
    #[arg(long, value_parser = choice::<Skill>())]
    skill: Option<Skill>,
    /// The rules for Gloom Deluxe, Gloom 3 or Zombie Massacre [default: your option]
    #[arg(long, value_parser = choice::<RuleSet>())]
    rules: Option<RuleSet>,
    #[command(flatten)]
    source: Source,
    /// If you choose to download Gloom, take it from this folder; repeat it to give more mirrors
    #[arg(long, value_name = "URL", value_parser = web_address)]
    from: Vec<String>,
    /// The look [default: your option]
    #[arg(long, help_heading = "Window")]
    look: Option<Look>,
    /// The window and projection of the original look [default: your option]
    #[arg(long, value_parser = choice::<View>(), help_heading = "Window")]
    view: Option<View>,
    /// Open the window at this many times 320x240, from 1 to 16 [default: to suit the screen]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u32).range(1..=16), help_heading = "Window")]
    scale: Option<u32>,
    /// Draw Classic at this size, up to 3840x2160, and without --scale open the window at it
    #[arg(long, value_name = "WxH", help_heading = "Window")]
    size: Option<Size>,
    /// Start in full screen
    #[arg(long, help_heading = "Window")]
    fullscreen: bool,
    /// Do without OpenGL, and so without Rebirth
    #[arg(long, help_heading = "Window")]
    no_opengl: bool,
    /// Open no sound device
    #[arg(long, help_heading = "Window")]
    no_sound: bool,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum Look {
    Original,
    Sharp,
    Rebirth,
}

#[cfg(feature = "window")]
pub fn run(args: Args) -> anyhow::Result<()> {
    use anyhow::Context;

    let folder = store::Folder::usual().context("there is no home folder to keep the saves in")?;
    window::run(host::Host::start(folder, &args)?, &args)
}

#[cfg(not(feature = "window"))]
pub fn run(_: Args) -> anyhow::Result<()> {
    anyhow::bail!(
        "this gloom was built without its window. In a checkout, run `./build.sh play`, or install it again with \
         `cargo install --locked --path . --features window`, which on Linux needs ALSA's and udev's headers \
         (libasound2-dev and libudev-dev on Debian)"
    )
}
