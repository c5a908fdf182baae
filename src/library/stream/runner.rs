//! The game in real time, on a thread of its own.

use std::io;
use std::net::SocketAddr;
use std::ops::ControlFlow;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, Mutex, PoisonError};
use std::thread::{self, JoinHandle};
use std::time::{Duration, Instant};

use super::keys::{Holder, KeyEvent};
use super::live::{Live, Phase};
use super::lockstep::Lockstep;
use super::pipe::Pipe;
use super::websocket::Server;
use super::{Frame, Kind, PipeOptions, RunError, Stream, spawn};
use crate::Game;
use crate::library::config::SAMPLE_RATE;
use crate::library::{Config, Session};

/// The game catches up after a shorter delay than this, and after a longer one goes on from where it was.
const STALL: Duration = Duration::from_millis(250);

/// The game in real time, on a thread of its own. Dropping the runner stops it.
///
/// It ends by itself when a pipe's reader leaves, and at the end of a replay unless it has a WebSocket
/// server, whose clients may want to watch again. In [lockstep](Config::lockstep) it keeps no time, and outlasts
/// a replay, but ends with its input.
///
/// All its methods take `&self`, so any thread may call them. If the game is delayed by more than a quarter of a
/// second, it continues from where it was, and does not speed up to catch up.
pub struct Runner {
    live: Arc<Live>,
    running: Arc<AtomicBool>,
    ending: Mutex<Ending>,
    server: Option<(SocketAddr, String)>,
}

#[derive(Default)]
struct Ending {
    thread: Option<JoinHandle<io::Result<()>>>,
    /// Kept for [`Runner::join`].
    outcome: Option<thread::Result<io::Result<()>>>,
}

impl Runner {
    /// Loads the game and opens its stream, and then returns while it runs.
    pub fn start(mut config: Config) -> Result<Self, RunError> {
        let (kind, warn) = (config.stream.take(), config.warn.clone());
        let PipeOptions { is_lockstep, has_json } = config.pipe_options;
        if (is_lockstep || has_json) && !matches!(kind, Some(Kind::Pipe(..))) {
            return Err(RunError::Config("lockstep and JSON packets need a pipe or stdout".to_owned()));
        }
        let live = Arc::new(Live::new(Session::new(config.sample_rate(SAMPLE_RATE))?, warn));
        let (pace, server) = match kind {
            None => (Pace::Clock(Box::new(Unwatched)), None),
            Some(Kind::Pipe(lines, packets)) if is_lockstep => {
                (Pace::Input(Lockstep::open(lines, packets, has_json, &live)?), None)
            }
            Some(Kind::Pipe(keys, packets)) => {
                (Pace::Clock(Box::new(Pipe::open(keys, packets, &live)?)), None)
            }
            Some(Kind::WebSocket(config)) => {
                let server = Server::open(config, &live)?;
                let place = (server.address, server.viewer_url.clone());
                (Pace::Clock(Box::new(server)), Some(place))
            }
        };
        let running = Arc::new(AtomicBool::new(true));
        let shift = Shift { live: live.clone(), running: running.clone() };
        let thread = Some(spawn("game", move || match pace {
            Pace::Clock(stream) => shift.work(stream, has_json),
            Pace::Input(lockstep) => lockstep.wait(&shift.live),
        })?);
        Ok(Self { live, running, ending: Ending { thread, outcome: None }.into(), server })
    }

    /// Holds the game, its picture and its sound. No tick runs after this returns. Clients stay connected.
    ///
    /// Until [`Self::resume`], key presses are ignored, but releases still take effect.
    pub fn pause(&self) {
        self.live.set_phase(Phase::Paused);
    }

    /// Goes on from a pause.
    pub fn resume(&self) {
        self.live.set_phase(Phase::Running);
    }

    /// Ends the game for good, even if it is paused or its pipe is full. When this returns, its thread has
    /// ended, its clients are disconnected and its port is free.
    pub fn stop(&self) {
        self.live.set_phase(Phase::Stopped);
        self.wait(|_| {});
    }

    /// Whether the game has yet to end. A paused game is running.
    pub fn is_running(&self) -> bool {
        self.running.load(Ordering::Acquire)
    }

    /// Whether [`Self::pause`] holds the game. The game's own pause menu is in [`State`](crate::State).
    pub fn is_paused(&self) -> bool {
        self.live.phase() == Phase::Paused
    }

    /// Waits for the game to end. If its stream failed, the first call says why.
    pub fn join(&self) -> Result<(), RunError> {
        match self.wait(Option::take) {
            Some(Err(panic)) => std::panic::resume_unwind(panic),
            Some(Ok(result)) => Ok(result?),
            None => Ok(()),
        }
    }

    /// Presses or releases a key, by any name that a stream takes.
    pub fn key(&self, name: &str, down: bool) {
        self.live.key(Holder::Program, &KeyEvent { name: name.to_owned(), down });
    }

    /// Uses the game between two frames, or after it has ended: for its state, its picture or a save.
    ///
    /// The game waits meanwhile, so `visit` should be quick, and must not call the runner.
    pub fn with_game<T>(&self, visit: impl FnOnce(&mut Game) -> T) -> T {
        visit(self.live.lock().session.game())
    }

    /// Where the WebSocket server listens.
    pub fn address(&self) -> Option<SocketAddr> {
        self.server.as_ref().map(|(address, _)| *address)
    }

    /// The address of the server's viewer page, with the token.
    pub fn viewer_url(&self) -> Option<&str> {
        self.server.as_ref().map(|(_, url)| url.as_str())
    }

    fn wait<T>(&self, then: impl FnOnce(&mut Option<thread::Result<io::Result<()>>>) -> T) -> T {
        let mut ending = self.ending.lock().unwrap_or_else(PoisonError::into_inner);
        if let Some(thread) = ending.thread.take() {
            ending.outcome = Some(thread.join());
        }
        then(&mut ending.outcome)
    }
}

impl Drop for Runner {
    fn drop(&mut self) {
        self.stop();
    }
}

/// What decides when a frame is made.
enum Pace {
    Clock(Box<dyn Stream>),
    Input(Lockstep),
}

/// The thread's side of the runner. However the thread ends, the runner learns of it.
struct Shift {
    live: Arc<Live>,
    running: Arc<AtomicBool>,
}

impl Shift {
    fn work(self, mut stream: Box<dyn Stream>, has_json: bool) -> io::Result<()> {
        let mut due = Instant::now();
        while let Some(mut inner) = self.live.wait_for(due) {
            if due.elapsed() > STALL {
                due = Instant::now();
            }
            due += inner.session.frame_time();
            let mut frame = Frame::default();
            frame.take_next(&mut inner.session, has_json)?;
            drop(inner);
            if stream.send(frame)?.is_break() {
                break;
            }
        }
        Ok(())
    }
}

impl Drop for Shift {
    fn drop(&mut self) {
        self.live.set_phase(Phase::Stopped);
        self.running.store(false, Ordering::Release);
    }
}

/// No stream at all.
struct Unwatched;

impl Stream for Unwatched {
    fn send(&mut self, frame: Frame) -> io::Result<ControlFlow<()>> {
        Ok(if frame.replay_over { ControlFlow::Break(()) } else { ControlFlow::Continue(()) })
    }
}
