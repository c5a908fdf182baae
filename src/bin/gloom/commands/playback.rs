//! Plays a replay with no rate limit, for `timedemo` and `render`.

use std::path::Path;
use std::sync::mpsc::{self, Receiver};
use std::time::Duration;

use anyhow::{Context, bail};
use gloom::replay::TICKS_PER_SECOND;
use gloom::{Config, Output, Replay, Session, Size};
use indicatif::{ProgressBar, ProgressStyle};

use super::files;
use super::games::Games;
use super::options::Presentation;
use super::part::Part;
use super::source::Source;
use super::terminal::say;

pub struct Playback {
    session: Session,
    warnings: Receiver<String>,
    replay: Replay,
    part: Part,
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
        let (warn, warnings) = mpsc::channel();
        let config = presentation.apply(Config::new(data).replay(replay.clone())).sample_rate(rate);
        let session = Session::new(config.on_warning(move |warning| _ = warn.send(warning.to_owned())));
        let session = session.with_context(|| format!("cannot play {}", path.display()))?;
        // So far they can only be of sounds and options that the game does without.
        for warning in warnings.try_iter() {
            say(warning);
        }
        Ok(Self { session, warnings, replay, part: Part::default() })
    }

    /// Hands over only the frames of a part. What comes before is still played, as its sounds and splats last.
    pub fn only(self, part: Part) -> anyhow::Result<Self> {
        part.check(self.replay.ticks())?;
        Ok(Self { part, ..self })
    }

    /// How long what is handed over lasts, at the speed at which it was played.
    pub fn duration(&self) -> Duration {
        let (start, end) = (self.part.start(), self.part.end(self.replay.ticks()));
        self.replay.duration_until(end) - self.replay.duration_until(start)
    }

    /// Hands over each frame, and returns how many there were. A replay that goes astray is an error.
    pub fn play(
        mut self,
        doing: &'static str,
        mut take: impl FnMut(u32, &Output) -> anyhow::Result<()>,
    ) -> anyhow::Result<u32> {
        let style = ProgressStyle::with_template("{msg} {wide_bar} tick {pos}/{len}, {eta} left")?;
        let last = self.part.end(self.replay.ticks());
        let progress = ProgressBar::new(last.into()).with_style(style).with_message(doing);
        let (mut frames, mut tick, size) = (0, 0, self.session.game().size());
        loop {
            // What no one will see is drawn small. A frame lasts at most a second.
            let is_far_off = self.part.starts_after(tick + TICKS_PER_SECOND);
            self.session.game().set_size(if is_far_off { Size::ORIGINAL } else { size });
            let output = self.session.advance();
            if let Ok(warning) = self.warnings.try_recv() {
                bail!("stopped after {frames} frames: {warning}");
            }
            let Some(place) = output.state.replay.filter(|_| !output.replay_over) else { return Ok(frames) };
            tick = place.tick;
            if tick > last {
                return Ok(frames);
            }
            if !self.part.starts_after(tick) {
                frames += 1;
                take(frames, &output)?;
            }
            progress.set_position(tick.into());
        }
    }
}
