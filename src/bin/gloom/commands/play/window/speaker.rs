//! Plays the game's mixer on the default sound device. With none, the game goes on in silence.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::sync::mpsc::{self, Receiver, SyncSender};
use std::time::{Duration, Instant};

use anyhow::{Context, Result, bail};
use cpal::traits::{DeviceTrait, HostTrait, StreamTrait};
use cpal::{BufferSize, ErrorKind, FromSample, SampleFormat, SizedSample, StreamConfig, SupportedBufferSize};
use gloom::Game;
use gloom::audio::{Command, Mixer};
use gloom::host::{SoundFile, Sounding};

use crate::commands::play::host::Host;

/// The frames that the device asks for at a time.
const BLOCK: usize = 512;
/// Effects stay even if they reach the mixer up to this many seconds late: a display frame and a block.
const SLACK: f64 = 0.03;
const MOST_COMMANDS: usize = 1024;
/// A device that fails sooner than this after it was opened is not opened again.
const SHORTEST_LIFE: Duration = Duration::from_secs(2);

pub struct Speaker {
    is_wanted: bool,
    output: Option<Output>,
    /// The [`Host::generation`] whose sounds the mixer has.
    generation: Option<u32>,
    /// The last levels, pause and song, which a new mixer must be told.
    standing: [Option<Command>; 3],
}

struct Output {
    _stream: cpal::Stream,
    commands: SyncSender<Command>,
    has_failed: Arc<AtomicBool>,
    opened_at: Instant,
}

impl Speaker {
    pub fn new(is_wanted: bool) -> Self {
        Self { is_wanted, output: None, generation: None, standing: [None; 3] }
    }

    /// Passes on the game's commands. It moves to the default device when its own has gone, as headphones do.
    pub fn follow(&mut self, host: &mut Host) {
        if self.generation.replace(host.generation) != Some(host.generation) {
            self.standing = [None; 3];
            self.open(host);
        } else if let Some(failed) = self.output.take_if(|output| output.has_failed.load(Relaxed)) {
            let is_hopeless = failed.opened_at.elapsed() < SHORTEST_LIFE;
            drop(failed);
            if is_hopeless {
                host.notices
                    .warn("the sound device has stopped working. Playing on without sound.".to_owned());
            } else {
                self.open(host);
            }
        }
        for command in host.game.audio_commands() {
            match command {
                Command::Levels { .. } => self.standing[0] = Some(command),
                Command::Pause(_) => self.standing[1] = Some(command),
                Command::StartSong(_) => self.standing[2] = Some(command),
                Command::FadeSong | Command::StopSong => self.standing[2] = None,
                Command::Effect { .. } | Command::StopEffects => {}
            }
            self.send(command);
        }
    }

    fn send(&self, command: Command) {
        self.output.as_ref().inspect(|output| _ = output.commands.try_send(command));
    }

    fn open(&mut self, host: &mut Host) {
        self.output = None;
        if !self.is_wanted {
            return;
        }
        match Output::open(&mut host.game) {
            Ok(output) => self.output = Some(output),
            Err(error) => {
                crate::commands::terminal::say(format_args!(
                    "there is no sound device ({error:#}); playing on without sound"
                ));
                host.notices.show("There is no sound device. Playing on without sound.".to_owned());
            }
        }
        self.standing.into_iter().flatten().for_each(|command| self.send(command));
    }
}

impl Output {
    fn open(game: &mut Game) -> Result<Self> {
        let device = cpal::default_host().default_output_device().context("the system has none")?;
        let usual = device.default_output_config()?;
        let mut config = usual.config();
        if let SupportedBufferSize::Range { min, max } = *usual.buffer_size() {
            config.buffer_size = BufferSize::Fixed((BLOCK as u32).max(min).min(max));
        }
        let mut mixer = Mixer::new(config.sample_rate).with_slack(SLACK);
        for number in 0..Game::SOUND_FILES {
            match game.sound_file(number) {
                Some(SoundFile::Sample(id, bytes)) => mixer.load_sample(id, &bytes)?,
                Some(SoundFile::Song(id, bytes)) => mixer.load_song(id, &bytes)?,
                None => {}
            }
        }
        let ((commands, inbox), has_failed) = (mpsc::sync_channel(MOST_COMMANDS), Arc::default());
        let start = match usual.sample_format() {
            SampleFormat::F32 => start::<f32>,
            SampleFormat::F64 => start::<f64>,
            SampleFormat::I16 => start::<i16>,
            SampleFormat::I24 => start::<cpal::I24>,
            SampleFormat::I32 => start::<i32>,
            SampleFormat::U16 => start::<u16>,
            SampleFormat::U8 => start::<u8>,
            other => bail!("it takes only {other} samples"),
        };
        let stream = start(&device, config, mixer, inbox, Arc::clone(&has_failed))?;
        stream.play()?;
        Ok(Self { _stream: stream, commands, has_failed, opened_at: Instant::now() })
    }
}

fn start<Sample: SizedSample + FromSample<f32>>(
    device: &cpal::Device,
    config: StreamConfig,
    mut mixer: Mixer,
    inbox: Receiver<Command>,
    has_failed: Arc<AtomicBool>,
) -> Result<cpal::Stream, cpal::Error> {
    let channels = usize::from(config.channels).max(1);
    let fill = move |samples: &mut [Sample], _: &_| {
        inbox.try_iter().for_each(|command| mixer.command(command));
        let [mut left, mut right] = [[0.0; BLOCK]; 2];
        for block in samples.chunks_mut(BLOCK * channels) {
            let length = block.len() / channels;
            mixer.render(&mut left[..length], &mut right[..length]);
            for (frame, (&left, &right)) in block.chunks_exact_mut(channels).zip(left.iter().zip(&right)) {
                frame.fill(Sample::EQUILIBRIUM);
                let ears = if channels == 1 { [(left + right) / 2.0; 2] } else { [left, right] };
                frame.iter_mut().zip(ears).for_each(|(sample, ear)| *sample = Sample::from_sample(ear));
            }
        }
    };
    let note_failure = move |error: cpal::Error| {
        if matches!(error.kind(), ErrorKind::DeviceNotAvailable | ErrorKind::StreamInvalidated) {
            has_failed.store(true, Relaxed);
        }
    };
    device.build_output_stream(config, fill, note_failure, None)
}
