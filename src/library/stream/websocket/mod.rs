//! The WebSocket stream. One thread serves every connection, and never waits for any of them.

mod access;
mod client;
mod locality;
mod visitor;

use std::collections::VecDeque;
use std::io;
use std::net::{IpAddr, Ipv4Addr, SocketAddr, TcpListener};
use std::ops::ControlFlow;
use std::sync::Arc;
use std::sync::mpsc::{self, Receiver, RecvTimeoutError, SyncSender};
use std::thread::JoinHandle;
use std::time::Duration;

use access::{Access, Role};
use client::Client;
use jpeg_encoder::{ColorType, Encoder};
use tungstenite::Bytes;
use visitor::Visitor;

use super::keys::Holder;
use super::live::Live;
use super::{Frame, RunError, Stream, spawn};
use crate::Size;

const MAX_CLIENTS: usize = 64;
/// Watchers cannot take these last places from those who may play.
const PLAYERS_PLACES: usize = 4;
/// Connections that have yet to say what they want. One more turns the oldest away.
const MAX_VISITORS: usize = 128;
/// How long a key or a new connection may go unnoticed.
const POLL: Duration = Duration::from_millis(8);
/// Frames that the server may be behind the game, before it misses their sound too.
const BACKLOG: usize = 8;
const JPEG_QUALITY: u8 = 90;
const VIDEO: u8 = 1;
const AUDIO: u8 = 2;

/// Where a WebSocket server listens, and whom it serves.
///
/// There is always a token, which [`Runner::viewer_url`](crate::Runner::viewer_url) shows. A client needs it to
/// play if its request has a forwarding header, or a `Host` or an `Origin` that is not loopback.
#[derive(Clone)]
#[must_use]
pub struct WebSocketConfig {
    address: SocketAddr,
    origins: Vec<String>,
    token: Option<String>,
}

impl WebSocketConfig {
    /// Listens on 127.0.0.1. Port 0 is any free port.
    pub fn new(port: u16) -> Self {
        Self { address: (Ipv4Addr::LOCALHOST, port).into(), origins: Vec::new(), token: None }
    }

    /// Listens on another address. Beyond loopback, every client needs the token to play.
    pub fn listen(self, address: IpAddr) -> Self {
        Self { address: (address, self.address.port()).into(), ..self }
    }

    /// Lets the pages of another origin connect: `https://example.org`, `null` for files, or `*` for all.
    pub fn allow_origin(mut self, origin: impl Into<String>) -> Self {
        self.origins.push(origin.into());
        self
    }

    /// Takes keys only from clients whose address has `?token=` and this, even local ones. Others may watch.
    pub fn token(self, token: impl Into<String>) -> Self {
        Self { token: Some(token.into()), ..self }
    }
}

/// The runner's end of the server. Dropping it closes every connection, and the port.
pub struct Server {
    pub address: SocketAddr,
    pub viewer_url: String,
    link: Option<(SyncSender<Frame>, JoinHandle<()>)>,
}

impl Server {
    pub fn open(config: WebSocketConfig, live: &Arc<Live>) -> Result<Self, RunError> {
        let access = Access::new(&config)?;
        let listener = TcpListener::bind(config.address)
            .map_err(|source| RunError::Listen { address: config.address, source })?;
        listener.set_nonblocking(true)?;
        let address = listener.local_addr()?;
        let viewer_url = access.viewer_url(address);
        let room = Room {
            live: live.clone(),
            listener,
            access,
            visitors: VecDeque::new(),
            clients: Vec::new(),
            admitted: 0,
            screen: Screen::default(),
        };
        let (frames, received) = mpsc::sync_channel(BACKLOG);
        let thread = spawn("server", move || room.serve(&received))?;
        Ok(Self { address, viewer_url, link: Some((frames, thread)) })
    }
}

impl Stream for Server {
    fn send(&mut self, frame: Frame) -> io::Result<ControlFlow<()>> {
        let (frames, _) = self
            .link
            .as_ref()
            .filter(|(_, thread)| !thread.is_finished())
            .ok_or(io::ErrorKind::NotConnected)?;
        _ = frames.try_send(frame);
        Ok(ControlFlow::Continue(()))
    }
}

impl Drop for Server {
    fn drop(&mut self) {
        if let Some((frames, thread)) = self.link.take() {
            drop(frames);
            _ = thread.join();
        }
    }
}

/// The server's thread, and everyone connected.
struct Room {
    live: Arc<Live>,
    listener: TcpListener,
    access: Access,
    visitors: VecDeque<Visitor>,
    clients: Vec<Client>,
    admitted: u64,
    screen: Screen,
}

impl Room {
    fn serve(mut self, frames: &Receiver<Frame>) {
        loop {
            match frames.recv_timeout(POLL) {
                Ok(first) => {
                    for frame in [first].into_iter().chain(frames.try_iter()) {
                        self.offer(frame);
                    }
                }
                Err(RecvTimeoutError::Timeout) => {}
                Err(RecvTimeoutError::Disconnected) => break,
            }
            self.clients.retain_mut(|client| {
                let stays = client.listen(&self.live) && client.send(&mut self.screen);
                if !stays {
                    self.live.leave(client.holder);
                }
                stays
            });
            self.greet();
        }
        for client in self.clients {
            client.dismiss();
        }
    }

    fn offer(&mut self, Frame { rgba, size, pcm, .. }: Frame) {
        self.screen.show(rgba, size);
        let audio = (!pcm.is_empty()).then(|| Bytes::from([&[AUDIO], &*pcm].concat()));
        for client in &mut self.clients {
            client.offer(audio.as_ref());
        }
    }

    fn greet(&mut self) {
        for socket in self.listener.incoming().take(MAX_VISITORS / 2).map_while(Result::ok) {
            self.visitors.extend(Visitor::new(socket));
        }
        self.visitors.drain(..self.visitors.len().saturating_sub(MAX_VISITORS));
        for mut visitor in std::mem::take(&mut self.visitors) {
            let request = match visitor.request() {
                Ok(Some(request)) => request,
                Ok(None) => {
                    self.visitors.push_back(visitor);
                    continue;
                }
                Err(_) => continue,
            };
            let has_room = |role| {
                self.clients.len() < MAX_CLIENTS - if role == Role::Watcher { PLAYERS_PLACES } else { 0 }
            };
            match visitor.answer(&request, &self.access, has_room) {
                Ok(Some((socket, early, role))) => {
                    self.admitted += 1;
                    self.clients.push(Client::new(socket, early, role, Holder::Client(self.admitted)));
                }
                Ok(None) => {}
                Err(reason) => self.live.warn(&format!("refused a client: {reason}")),
            }
        }
    }
}

/// The latest picture. It is encoded when it is first wanted, and so once for all clients.
#[derive(Default)]
struct Screen {
    rgba: Vec<u8>,
    size: Size,
    message: Option<Bytes>,
}

impl Screen {
    fn show(&mut self, rgba: Vec<u8>, size: Size) {
        if size != self.size || rgba != self.rgba {
            *self = Self { rgba, size, message: None };
        }
    }

    /// `None` before the first frame.
    fn message(&mut self) -> Option<Bytes> {
        if self.message.is_none() {
            let mut message = vec![VIDEO];
            let encoder = Encoder::new(&mut message, JPEG_QUALITY);
            encoder
                .encode(&self.rgba, self.size.width() as u16, self.size.height() as u16, ColorType::Rgba)
                .ok()?;
            self.message = Some(message.into());
        }
        self.message.clone()
    }
}
