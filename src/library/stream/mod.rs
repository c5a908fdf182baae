//! The runner, and its two streams. docs/streaming.md has the wire formats, which are MochaDoom's.
//!
//! The runner's thread keeps time and makes frames. Each stream has threads of its own for its input and
//! output, so that nothing outside can keep the runner from stopping.

mod keys;
mod live;
mod lockstep;
mod pipe;
mod runner;
mod websocket;

use std::io::{self, Read, Write};
use std::net::SocketAddr;
use std::ops::ControlFlow;

pub use runner::Runner;
pub use websocket::WebSocketConfig;

use super::{Config, Session};

/// Why a [`Runner`] could not start, or ended before it was stopped.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum RunError {
    /// The game, the level or the replay cannot be loaded.
    #[error(transparent)]
    Game(#[from] crate::Error),
    /// A token or an origin is malformed, or an option does not go with the stream.
    #[error("{0}")]
    Config(String),
    /// The address is in use, or is not this machine's.
    #[error("cannot listen on {address}")]
    Listen {
        /// The address.
        address: SocketAddr,
        /// The system's reason.
        source: io::Error,
    },
    /// The stream cannot be written, for a reason other than its reader's having left.
    #[error("the stream failed")]
    Stream(#[from] io::Error),
}

pub(super) enum Kind {
    Pipe(Box<dyn Read + Send>, Box<dyn Write + Send>),
    WebSocket(WebSocketConfig),
}

#[derive(Clone, Copy, Default)]
pub(super) struct PipeOptions {
    is_lockstep: bool,
    has_json: bool,
}

/// A [`Runner`] has one stream or none: the last of these that is called.
impl Config {
    /// Streams `DOOM` and `DOOA` packets to stdout, and reads key lines from stdin.
    ///
    /// A read of stdin cannot be interrupted. After the runner stops, the thread that reads it ends with the next
    /// line, which it discards. That thread does not keep the program from exiting.
    pub fn stdout(self) -> Self {
        self.pipe(io::stdin(), io::stdout())
    }

    /// Streams as [`Self::stdout`] does, through a reader and a writer of your own.
    ///
    /// A read or a write that is blocked when the runner stops is left to return in its own time. Its
    /// reader or writer is then dropped.
    pub fn pipe(self, keys: impl Read + Send + 'static, packets: impl Write + Send + 'static) -> Self {
        Self { stream: Some(Kind::Pipe(Box::new(keys), Box::new(packets))), ..self }
    }

    /// Streams JPEG frames and PCM to WebSocket clients, takes their keys, and serves a viewer page.
    pub fn websocket(self, server: WebSocketConfig) -> Self {
        Self { stream: Some(Kind::WebSocket(server)), ..self }
    }
}

/// These are for [`Self::stdout`] and [`Self::pipe`]. A runner with any other stream refuses them.
impl Config {
    /// With this on there is no clock: each `step` line of the input makes one frame, and the game ends with its input.
    pub fn lockstep(mut self, on: bool) -> Self {
        self.pipe_options.is_lockstep = on;
        self
    }

    /// With this on, each frame ends with a `DOOJ` packet, which has the state, the counts and the events as JSON.
    pub fn json(mut self, on: bool) -> Self {
        self.pipe_options.has_json = on;
        self
    }
}

/// One frame's output, on its way to a stream.
#[derive(Default)]
struct Frame {
    rgba: Vec<u8>,
    size: crate::Size,
    /// Signed 16-bit big-endian stereo; empty without sound.
    pcm: Vec<u8>,
    /// Empty unless it was asked for.
    json: Vec<u8>,
    replay_over: bool,
}

impl Frame {
    /// Lets a frame's time pass, and becomes what that made.
    fn take_next(&mut self, session: &mut Session, has_json: bool) -> io::Result<()> {
        #[derive(serde::Serialize)]
        struct Report {
            state: crate::State,
            counts: Option<crate::LevelCounts>,
            events: Vec<crate::PlayEvent>,
        }

        let output = session.advance();
        (self.size, self.replay_over) = (output.size, output.replay_over);
        output.frame.clone_into(&mut self.rgba);
        self.pcm.clear();
        self.pcm.extend(output.audio.iter().flat_map(|sample| sample.to_be_bytes()));
        self.json.clear();
        if has_json {
            let (state, events) = (output.state, output.events.to_vec());
            serde_json::to_writer(
                &mut self.json,
                &Report { state, counts: session.game().counts(), events },
            )?;
        }
        Ok(())
    }
}

trait Stream: Send {
    /// Takes a frame, and says whether the game should go on.
    fn send(&mut self, frame: Frame) -> io::Result<ControlFlow<()>>;
}

/// Does `work` on a thread with a name, by which a debugger or a panic tells it from the host's own.
fn spawn<T: Send + 'static>(
    name: &str,
    work: impl FnOnce() -> T + Send + 'static,
) -> io::Result<std::thread::JoinHandle<T>> {
    std::thread::Builder::new().name(format!("gloom {name}")).spawn(work)
}
