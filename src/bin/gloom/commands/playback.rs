//! Plays a replay with no rate limit, for `timedemo` and `render`.

use std::path::Path;
use std::sync::mpsc::{self, Receiver};

use anyhow::{Context, bail};
use gloom::{Config, Output, Session};
use indicatif::{ProgressBar, ProgressStyle};

use super::files;
use super::games::Games;
use super::options::Presentation;
use super::source::Source;
use super::terminal::say;

pub struct Playback {
    session: Session,
    warnings: Receiver<String>,
    /// The replay's length.
    pub ticks: u32,
}

impl Playback {
    pub fn open(
        path: &Path,
        source: &Source,
        games: &Games,
        presentation: &Presentation,
        rate: u32,
    ) -> anyhow::Result<Self> {
        let (replay, data) = files::open_replay(path, source, games)?;
        let (ticks, (warn, warnings)) = (replay.ticks(), mpsc::channel());
        let config = presentation.apply(Config::new(data).replay(replay)).sample_rate(rate);
        let session = Session::new(config.on_warning(move |warning| _ = warn.send(warning.to_owned())));
        let session = session.with_context(|| format!("cannot play {}", path.display()))?;
        // So far they can only be of sounds and options that the game does without.
        for warning in warnings.try_iter() {
            say(warning);
        }
        Ok(Self { session, warnings, ticks })
    }

    /// Hands over each frame, and returns how many there were. A replay that goes astray is an error.
    pub fn play(
        mut self,
        doing: &'static str,
        mut take: impl FnMut(u32, &Output) -> anyhow::Result<()>,
    ) -> anyhow::Result<u32> {
        let style = ProgressStyle::with_template("{msg} {wide_bar} tick {pos}/{len}, {eta} left")?;
        let progress = ProgressBar::new(self.ticks.into()).with_style(style).with_message(doing);
        let mut frames = 0;
        loop {
            let output = self.session.advance();
            if let Ok(warning) = self.warnings.try_recv() {
                bail!("stopped after {frames} frames: {warning}");
            }
            let Some(place) = output.state.replay.filter(|_| !output.replay_over) else { return Ok(frames) };
            frames += 1;
            take(frames, &output)?;
            progress.set_position(place.tick.into());
        }
    }
}
