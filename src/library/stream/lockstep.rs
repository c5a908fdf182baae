//! A pipe with no clock: a frame for each `step` line.
//!
//! One thread reads, plays and writes, so that a step waits for no other thread to wake.

use std::io::{self, Read, Write};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError};
use std::sync::{Arc, Weak};
use std::time::Instant;

use super::keys::Holder;
use super::live::{Live, Phase};
use super::pipe::{GRACE, is_closed, read_lines, write_packets};
use super::{Frame, spawn};

pub struct Lockstep {
    ending: Receiver<io::Result<()>>,
}

/// However the thread ends, the runner stops.
struct Stopper(Weak<Live>);

impl Drop for Stopper {
    fn drop(&mut self) {
        self.0.upgrade().inspect(|live| live.set_phase(Phase::Stopped));
    }
}

fn is_step(line: &[u8]) -> bool {
    line.strip_prefix("\u{feff}".as_bytes()).unwrap_or(line).trim_ascii() == b"step"
}

impl Lockstep {
    pub fn open(
        lines: Box<dyn Read + Send>,
        mut packets: Box<dyn Write + Send>,
        has_json: bool,
        live: &Arc<Live>,
    ) -> io::Result<Self> {
        let (stopper, (report, ending)) = (Stopper(Arc::downgrade(live)), mpsc::channel());
        spawn("lockstep", move || {
            let (mut frame, mut number) = (Frame::default(), 0u32);
            let obey = |live: &Live, line: &[u8]| {
                // A pause holds the keys back too, so that each still comes before the same frame.
                let Some(mut inner) = live.wait_for(Instant::now()) else { return Ok(()) };
                if !is_step(line) {
                    drop(inner);
                    live.message(Holder::Pipe, line);
                    return Ok(());
                }
                frame.take_next(&mut inner.session, has_json)?;
                drop(inner);
                write_packets(&mut packets, number, &frame)?;
                number = number.wrapping_add(1);
                Ok(())
            };
            _ = report.send(read_lines(lines, &stopper.0, obey));
            drop(stopper);
        })?;
        Ok(Self { ending })
    }

    /// Returns when the input or its reader has gone, or soon after a stop, whatever the thread is blocked in.
    pub fn wait(self, live: &Live) -> io::Result<()> {
        live.wait_until_stopped();
        match self.ending.recv_timeout(GRACE) {
            Ok(Err(error)) if !is_closed(&error) => Err(error),
            Ok(_) | Err(RecvTimeoutError::Timeout) => Ok(()),
            Err(RecvTimeoutError::Disconnected) => Err(io::Error::other("its thread panicked")),
        }
    }
}
