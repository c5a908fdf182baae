//! One WebSocket client.

use std::collections::VecDeque;
use std::io::{self, ErrorKind, Read, Write};
use std::net::TcpStream;
use std::time::{Duration, Instant};

use tungstenite::protocol::frame::coding::CloseCode;
use tungstenite::protocol::{self, CloseFrame};
use tungstenite::{Bytes, Error, Message, WebSocket};

use super::Screen;
use super::access::Role;
use crate::library::stream::keys::{Holder, MAX_MESSAGE_BYTES};
use crate::library::stream::live::Live;

/// Half a second of sound. A client that is further behind loses the oldest.
const MAX_AUDIO_BYTES: usize = 44_100;
/// Room beside a picture for one batch of sound, and for the answers to pings that come meanwhile.
const MAX_UNSENT_BYTES: usize = 512 * 1024;
/// What is read from one client before the next has its turn.
const BYTES_A_TURN: usize = 2048;
/// A client that has neither taken nor sent anything for this long has gone without saying so.
const PATIENCE: Duration = Duration::from_secs(30);

pub struct Client {
    pub holder: Holder,
    role: Role,
    socket: WebSocket<Rationed>,
    audio: VecDeque<Bytes>,
    wants_frame: bool,
    /// Whether it is a watcher whose keys have been reported.
    has_sent_in_vain: bool,
    last_sign: Instant,
}

impl Client {
    pub fn new(socket: TcpStream, received: Vec<u8>, role: Role, holder: Holder) -> Self {
        let config = protocol::WebSocketConfig::default()
            .read_buffer_size(BYTES_A_TURN)
            .max_message_size(Some(MAX_MESSAGE_BYTES))
            .max_frame_size(Some(MAX_MESSAGE_BYTES))
            .max_write_buffer_size(MAX_UNSENT_BYTES);
        let socket = Rationed { socket, ration: 0 };
        let socket = WebSocket::from_partially_read(socket, received, protocol::Role::Server, Some(config));
        Self {
            holder,
            role,
            socket,
            audio: VecDeque::new(),
            wants_frame: true,
            has_sent_in_vain: false,
            last_sign: Instant::now(),
        }
    }

    /// Notes that there is a new frame, and keeps its sound.
    pub fn offer(&mut self, audio: Option<&Bytes>) {
        self.wants_frame = true;
        self.audio.extend(audio.cloned());
        while self.audio.len() > 1 && self.audio.iter().map(Bytes::len).sum::<usize>() > MAX_AUDIO_BYTES {
            self.audio.pop_front();
        }
    }

    /// Obeys what the client has sent, and says whether it is still there.
    pub fn listen(&mut self, live: &Live) -> bool {
        self.socket.get_mut().ration = BYTES_A_TURN;
        loop {
            match self.socket.read() {
                Ok(message @ (Message::Text(_) | Message::Binary(_))) if self.role == Role::Player => {
                    live.message(self.holder, &message.into_data());
                }
                Ok(Message::Text(_) | Message::Binary(_)) if !self.has_sent_in_vain => {
                    self.has_sent_in_vain = true;
                    live.warn("ignored a watcher's keys: to play, its address needs ?token= and the token");
                }
                Ok(_) => {}
                Err(Error::Capacity(_)) => {
                    let reason = format!("a message may have at most {MAX_MESSAGE_BYTES} bytes");
                    live.warn(&format!("disconnected a client: {reason}"));
                    self.close(CloseCode::Size, &reason);
                    return false;
                }
                Err(error) => return is_busy(&error),
            }
            self.last_sign = Instant::now();
        }
    }

    /// Sends what is new, unless the last batch is still on its way, and says whether the client is there.
    pub fn send(&mut self, screen: &mut Screen) -> bool {
        let sent = self.socket.flush().and_then(|()| {
            self.last_sign = Instant::now();
            let frame = std::mem::take(&mut self.wants_frame).then(|| screen.message()).flatten();
            let room = MAX_UNSENT_BYTES + frame.as_ref().map_or(0, Bytes::len);
            self.socket.set_config(|config| config.max_write_buffer_size = room);
            for message in frame.into_iter().chain(self.audio.drain(..)) {
                // A message that cannot be sent yet is buffered all the same.
                self.socket.write(Message::Binary(message)).or_else(unless_busy)?;
            }
            self.socket.flush()
        });
        sent.or_else(unless_busy).is_ok() && self.last_sign.elapsed() < PATIENCE
    }

    pub fn dismiss(mut self) {
        self.close(CloseCode::Away, "the game has stopped");
    }

    fn close(&mut self, code: CloseCode, reason: &str) {
        _ = self.socket.close(Some(CloseFrame { code, reason: reason.into() }));
    }
}

fn is_busy(error: &Error) -> bool {
    matches!(error, Error::Io(error) if error.kind() == ErrorKind::WouldBlock)
}

fn unless_busy(error: Error) -> Result<(), Error> {
    if is_busy(&error) { Ok(()) } else { Err(error) }
}

/// A socket that seems to run dry after its ration, so that a client who floods it holds no one up.
struct Rationed {
    socket: TcpStream,
    ration: usize,
}

impl Read for Rationed {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        if self.ration == 0 {
            return Err(ErrorKind::WouldBlock.into());
        }
        let length = buffer.len().min(self.ration);
        self.socket.read(&mut buffer[..length]).inspect(|length| self.ration -= length)
    }
}

impl Write for Rationed {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.socket.write(bytes)
    }

    fn flush(&mut self) -> io::Result<()> {
        self.socket.flush()
    }
}
