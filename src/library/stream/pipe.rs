//! `DOOM`, `DOOA` and `DOOJ` packets out, and key lines in.

use std::io::{self, BufRead, BufReader, ErrorKind, Read, Write};
use std::ops::ControlFlow;
use std::sync::mpsc::{self, Receiver, RecvTimeoutError, Sender};
use std::sync::{Arc, Weak};
use std::time::Duration;

use super::keys::{Holder, MAX_MESSAGE_BYTES};
use super::live::{Live, Phase};
use super::{Frame, Stream, spawn};
use crate::library::config::SAMPLE_RATE;

/// How long a stop waits for a frame to be written, so that a working reader gets no half packet.
pub const GRACE: Duration = Duration::from_millis(500);
const CHANNELS: u32 = 2;
const SAMPLE_BITS: u32 = 16;

/// The game waits for a slow reader, which may be an encoder that needs every frame.
pub struct Pipe {
    live: Arc<Live>,
    frames: Sender<Frame>,
    written: Receiver<io::Result<()>>,
}

impl Pipe {
    pub fn open(
        keys: Box<dyn Read + Send>,
        mut packets: Box<dyn Write + Send>,
        live: &Arc<Live>,
    ) -> io::Result<Self> {
        let ((frames, to_write), (report, written)) = (mpsc::channel(), mpsc::channel());
        spawn("packets", move || {
            let mut number = 0u32;
            for frame in to_write {
                _ = report.send(write_packets(&mut packets, number, &frame));
                number = number.wrapping_add(1);
            }
        })?;
        let weak = Arc::downgrade(live);
        // The end of the input leaves the game running, and the keys as they are.
        spawn("keys", move || {
            read_lines(keys, &weak, |live, line| {
                live.message(Holder::Pipe, line);
                Ok(())
            })
        })?;
        Ok(Self { live: live.clone(), frames, written })
    }
}

impl Stream for Pipe {
    fn send(&mut self, frame: Frame) -> io::Result<ControlFlow<()>> {
        if frame.replay_over {
            return Ok(ControlFlow::Break(()));
        }
        _ = self.frames.send(frame);
        loop {
            return match self.written.recv_timeout(GRACE) {
                Ok(Ok(())) => Ok(ControlFlow::Continue(())),
                Ok(Err(error)) if is_closed(&error) => Ok(ControlFlow::Break(())),
                Ok(Err(error)) => Err(error),
                Err(RecvTimeoutError::Timeout) if self.live.phase() != Phase::Stopped => continue,
                Err(RecvTimeoutError::Timeout) => Ok(ControlFlow::Break(())),
                Err(RecvTimeoutError::Disconnected) => Err(io::Error::other("its writer panicked")),
            };
        }
    }
}

/// Node gives a child a socket for a pipe, and a socket that is closed with bytes unread is reset.
pub fn is_closed(error: &io::Error) -> bool {
    matches!(error.kind(), ErrorKind::BrokenPipe | ErrorKind::ConnectionReset)
}

pub fn write_packets(out: &mut impl Write, number: u32, frame: &Frame) -> io::Result<()> {
    let Frame { rgba, size, pcm, json, .. } = frame;
    let mut packet = |magic: &[u8; 4], fields: &[u32], body: &[u8]| {
        let fields: Vec<u8> = fields.iter().flat_map(|field| field.to_le_bytes()).collect();
        out.write_all(&[magic, &*fields].concat())?;
        out.write_all(body)
    };
    packet(b"DOOM", &[number, size.width() as u32, size.height() as u32], rgba)?;
    if !pcm.is_empty() {
        packet(b"DOOA", &[number, SAMPLE_RATE, CHANNELS, SAMPLE_BITS, pcm.len() as u32], pcm)?;
    }
    if !json.is_empty() {
        packet(b"DOOJ", &[number, json.len() as u32], json)?;
    }
    out.flush()
}

/// Passes on each line that is within the limit, until the input ends or the runner has stopped.
pub fn read_lines(
    input: impl Read,
    live: &Weak<Live>,
    mut obey: impl FnMut(&Live, &[u8]) -> io::Result<()>,
) -> io::Result<()> {
    let (mut input, mut line) = (BufReader::new(input), Vec::new());
    while input.by_ref().take(MAX_MESSAGE_BYTES as u64 + 1).read_until(b'\n', &mut line)? > 0 {
        let Some(live) = live.upgrade().filter(|live| live.phase() != Phase::Stopped) else { break };
        if line.ends_with(b"\n") || line.len() <= MAX_MESSAGE_BYTES {
            obey(&live, &line)?;
        } else {
            live.warn(&format!("ignored a key line of more than {MAX_MESSAGE_BYTES} bytes"));
            drop(live);
            input.skip_until(b'\n')?;
        }
        line.clear();
    }
    Ok(())
}
