//! A connection up to the answer to its HTTP request: the viewer page, a WebSocket or a refusal.

use std::io::{self, ErrorKind, Read, Write};
use std::net::TcpStream;
use std::time::{Duration, Instant};

use tungstenite::handshake::machine::TryParse;
use tungstenite::handshake::server::{Request, create_response, write_response};
use tungstenite::http::StatusCode;
use tungstenite::http::header::UPGRADE;

use super::MAX_CLIENTS;
use super::access::{Access, Role};

const MAX_REQUEST_BYTES: usize = 16 * 1024;
const PATIENCE: Duration = Duration::from_secs(10);
/// Left to itself, the system would queue megabytes for a slow client, and so put it many seconds behind.
const SEND_BUFFER_BYTES: usize = 128 * 1024;

const PAGE: &str = include_str!("viewer.html");
const SCRIPT: &str = include_str!("viewer.js");
/// No other site may frame the page, which would be a way round the check of origins.
const HEADERS: &str = "Cache-Control: no-store\r\n\
    Connection: close\r\n\
    Content-Security-Policy: default-src 'self'; style-src 'unsafe-inline'; img-src data:; \
    frame-ancestors 'none'\r\n\
    Referrer-Policy: no-referrer\r\n\
    X-Content-Type-Options: nosniff\r\n";

pub struct Visitor {
    socket: TcpStream,
    received: Vec<u8>,
    arrived: Instant,
}

impl Visitor {
    pub fn new(socket: TcpStream) -> io::Result<Self> {
        socket.set_nonblocking(true)?;
        socket.set_nodelay(true)?;
        socket2::SockRef::from(&socket).set_send_buffer_size(SEND_BUFFER_BYTES)?;
        Ok(Self { socket, received: Vec::new(), arrived: Instant::now() })
    }

    /// The request, once it is all here. After an error the connection is of no more use.
    pub fn request(&mut self) -> io::Result<Option<Request>> {
        let room = MAX_REQUEST_BYTES - self.received.len();
        let read = (&self.socket).take(room as u64).read_to_end(&mut self.received);
        let more_may_come = read.is_err_and(|error| error.kind() == ErrorKind::WouldBlock);
        let (status, reason) = match Request::try_parse(&self.received) {
            Ok(Some((length, request))) => {
                self.received.drain(..length);
                return Ok(Some(request));
            }
            Ok(None) if more_may_come && self.arrived.elapsed() < PATIENCE => return Ok(None),
            Ok(None) if more_may_come => return Err(ErrorKind::TimedOut.into()),
            Ok(None) => (StatusCode::BAD_REQUEST, "the request is too long, or cut short"),
            Err(_) => (StatusCode::BAD_REQUEST, "this server takes only GET requests, in plain HTTP/1.1"),
        };
        self.reply(status, "text/plain", reason);
        Err(ErrorKind::InvalidData.into())
    }

    /// Answers. A new client is its socket, what it has sent already, and its role; an error is why not.
    pub fn answer(
        mut self,
        request: &Request,
        access: &Access,
        has_room: impl Fn(Role) -> bool,
    ) -> Result<Option<(TcpStream, Vec<u8>, Role)>, String> {
        let role = access.role(request).map_err(|reason| self.refuse(StatusCode::FORBIDDEN, reason))?;
        if !request.headers().contains_key(UPGRADE) {
            self.serve(request.uri().path(), role);
            return Ok(None);
        }
        let response = create_response(request)
            .map_err(|error| self.refuse(StatusCode::BAD_REQUEST, error.to_string()))?;
        if !has_room(role) {
            let reason = format!("the server is full; it holds at most {MAX_CLIENTS} clients");
            return Err(self.refuse(StatusCode::SERVICE_UNAVAILABLE, reason));
        }
        let mut head = Vec::new();
        let sent = write_response(&mut head, &response).is_ok() && self.socket.write_all(&head).is_ok();
        Ok(sent.then_some((self.socket, self.received, role)))
    }

    fn serve(&mut self, path: &str, role: Role) {
        match path {
            "/" => {
                let role = if role == Role::Player { "player" } else { "watcher" };
                self.reply(StatusCode::OK, "text/html", &PAGE.replace("{role}", role));
            }
            "/viewer.js" => self.reply(StatusCode::OK, "text/javascript", SCRIPT),
            _ => self.reply(StatusCode::NOT_FOUND, "text/plain", "the viewer is at /"),
        }
    }

    fn refuse(&mut self, status: StatusCode, reason: String) -> String {
        self.reply(status, "text/plain", &reason);
        reason
    }

    /// Every reply fits in a new socket's buffer, so it fails only if the visitor has left.
    fn reply(&mut self, status: StatusCode, kind: &str, body: &str) {
        let length = body.len();
        let reply = format!(
            "HTTP/1.1 {status}\r\nContent-Type: {kind}; charset=utf-8\r\nContent-Length: {length}\r\n\
             {HEADERS}\r\n{body}"
        );
        _ = self.socket.write_all(reply.as_bytes());
    }
}
