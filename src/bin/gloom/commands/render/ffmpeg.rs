//! What ffmpeg is asked to do. It sees only the files of a [`Scratch`], and never a name that the user gave.

use std::ffi::OsString;
use std::io::{ErrorKind, Write};
use std::path::Path;
use std::process::Command;

use anyhow::{Context, Result, bail, ensure};
use gloom::Size;

use crate::commands::output::{Program, Scratch};

pub const SAMPLE_RATE: u32 = 48_000;

/// The frames alone, encoded.
pub const PICTURE: &str = "picture";
/// 16-bit little-endian stereo samples.
pub const SOUND: &str = "sound";
/// The two joined.
pub const WHOLE: &str = "whole";

const MISSING: &str = "a video needs ffmpeg, which is not on the PATH; install it, \
                       or give --output a folder's name to get PNG frames and a WAV file";

const H264: &str = "-c:v h264 -preset veryfast -crf 18";
const VP9: &str = "-c:v vp9 -deadline good -cpu-used 5 -row-mt 1 -crf 28 -b:v 0";
/// With the index first, a video plays while it downloads.
const AAC_WITH_INDEX_FIRST: &str = "-c:a aac -b:a 192k -movflags +faststart";

/// A kind of video file.
pub struct Format {
    extension: &'static str,
    muxer: &'static str,
    picture_options: &'static str,
    joining_options: &'static str,
}

#[rustfmt::skip]
const FORMATS: [Format; 4] = [
    Format { extension: "mp4", muxer: "mp4", picture_options: H264, joining_options: AAC_WITH_INDEX_FIRST },
    Format { extension: "mov", muxer: "mov", picture_options: H264, joining_options: AAC_WITH_INDEX_FIRST },
    Format { extension: "mkv", muxer: "matroska", picture_options: H264, joining_options: "-c:a flac" },
    Format { extension: "webm", muxer: "webm", picture_options: VP9, joining_options: "-c:a libopus -b:a 128k" },
];

impl Format {
    /// The one that a file's name asks for.
    pub fn of(path: &Path) -> Option<&'static Self> {
        FORMATS
            .iter()
            .find(|format| path.extension().is_some_and(|it| it.eq_ignore_ascii_case(format.extension)))
    }
}

/// The frames that go in, and the picture that comes out.
#[derive(Clone, Copy)]
pub struct Picture {
    pub frame: Size,
    /// How many of the video's pixels lie along one of the frame's.
    pub zoom: usize,
    pub fps: u32,
}

impl Picture {
    /// Ordinary players take only even lengths, so an odd one gains a black line.
    pub fn size(self) -> [usize; 2] {
        <[usize; 2]>::from(self.frame).map(|length| (length * self.zoom).next_multiple_of(2))
    }

    fn filters(self) -> String {
        let ([width, height], zoom) = (self.size(), self.zoom);
        // Unless they are told, players guess the colours' encoding from the size.
        format!(
            "scale=iw*{zoom}:ih*{zoom}:flags=neighbor,format=rgb24,pad={width}:{height},\
             scale=out_color_matrix=bt709:out_range=tv,format=yuv420p,setsar=1,\
             setparams=colorspace=bt709:color_primaries=bt709:color_trc=bt709:range=tv"
        )
    }
}

/// One run of ffmpeg.
pub struct Ffmpeg(Program);

impl Ffmpeg {
    /// Starts making [`PICTURE`] from the frames that are sent.
    pub fn encode(scratch: &Scratch, format: &Format, picture: Picture) -> Result<Self> {
        let mut command = command();
        let input =
            format!("-f rawvideo -pix_fmt rgba -s {} -framerate {} -i pipe:0", picture.frame, picture.fps);
        command
            .args(input.split(' '))
            .args(["-vf", &picture.filters()])
            .args(format.picture_options.split(' '));
        Self::start(scratch, command.args(["-f", format.muxer]).arg(file(scratch, PICTURE)))
    }

    /// Makes [`WHOLE`] from [`PICTURE`] and, if there is one, [`SOUND`].
    pub fn join(scratch: &Scratch, format: &Format, has_sound: bool) -> Result<()> {
        let mut command = command();
        command.arg("-i").arg(file(scratch, PICTURE));
        if has_sound {
            command.args(format!("-f s16le -ar {SAMPLE_RATE} -ac 2 -i").split(' ')).arg(file(scratch, SOUND));
        }
        command.args(["-c:v", "copy"]).args(format.joining_options.split(' '));
        Self::start(scratch, command.args(["-f", format.muxer]).arg(file(scratch, WHOLE)))?.finish()
    }

    fn start(scratch: &Scratch, command: &mut Command) -> Result<Self> {
        match scratch.start(command) {
            Err(error) if error.kind() == ErrorKind::NotFound => bail!(MISSING),
            started => started.map(Self).context("cannot run ffmpeg"),
        }
    }

    pub fn send(&mut self, frame: &[u8]) -> Result<()> {
        if self.0.input.as_mut().is_some_and(|input| input.write_all(frame).is_ok()) {
            return Ok(());
        }
        // The closed pipe is not passed on, as it would be taken for a reader that has seen enough.
        self.finish()?;
        bail!("ffmpeg stopped before the last frame")
    }

    pub fn finish(&mut self) -> Result<()> {
        let (status, mut complaints) = self.0.finish()?;
        complaints.insert(0, format!("ffmpeg failed ({status})"));
        ensure!(status.success(), complaints.join(": "));
        Ok(())
    }
}

fn command() -> Command {
    let mut command = Command::new("ffmpeg");
    // Without -xerror, a full disk can pass for success.
    command.args(["-nostdin", "-loglevel", "error", "-xerror"]);
    command
}

/// With its protocol, no path can be taken for an option, an address or a pattern.
fn file(scratch: &Scratch, name: &str) -> OsString {
    let mut address = OsString::from("file:");
    address.push(scratch.path(name));
    address
}
