//! The WebSocket stream. The rules for origins and tokens have unit tests too.

use std::io::{BufRead, BufReader, Read, Write};
use std::net::{SocketAddr, TcpListener, TcpStream};
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Instant;

use gloom::{RunError, Runner, WebSocketConfig};
use tungstenite::protocol::frame::coding::CloseCode;
use tungstenite::{ClientRequestBuilder, Error, HandshakeError, Message, WebSocket};

use crate::support::*;

type Client = WebSocket<TcpStream>;

fn serve(server: WebSocketConfig) -> (Runner, SocketAddr) {
    let runner = Runner::start(config().level("map1_1").websocket(server)).unwrap();
    let address = runner.address().unwrap();
    (runner, address)
}

fn dial(address: SocketAddr) -> TcpStream {
    let socket = TcpStream::connect(address).unwrap();
    socket.set_read_timeout(Some(PATIENCE)).unwrap();
    socket
}

/// A client, or the status with which it was refused.
fn connect(address: SocketAddr, query: &str, origin: Option<&str>) -> Result<Client, u16> {
    let request = ClientRequestBuilder::new(format!("ws://{address}/{query}").parse().unwrap());
    let request = origin.into_iter().fold(request, |request, origin| request.with_header("Origin", origin));
    match tungstenite::client(request, dial(address)) {
        Ok((client, _)) => Ok(client),
        Err(HandshakeError::Failure(Error::Http(response))) => Err(response.status().as_u16()),
        Err(error) => panic!("{error}"),
    }
}

fn join(address: SocketAddr) -> Client {
    connect(address, "", None).unwrap()
}

fn press(client: &mut Client, name: &str) {
    client.send(Message::text(format!(r#"{{"t":"d","k":"{name}"}}"#))).unwrap();
}

/// What the server sends, until a test would have waited too long.
fn messages(client: &mut Client) -> impl Iterator<Item = Message> {
    let start = Instant::now();
    std::iter::repeat_with(move || {
        assert!(start.elapsed() < PATIENCE, "gave up waiting");
        client.read().unwrap()
    })
}

/// The payload of the next message of this kind.
fn next(client: &mut Client, kind: u8) -> Vec<u8> {
    let payload = messages(client).find_map(|message| {
        let Message::Binary(message) = message else { panic!("a message is not binary") };
        assert!(matches!(message[0], 1 | 2));
        (message[0] == kind).then(|| message[1..].to_vec())
    });
    payload.unwrap()
}

/// Waits until the server has obeyed all that was sent, and counts the frames that come before that.
fn synchronise(client: &mut Client) -> usize {
    client.send(Message::Ping("".into())).unwrap();
    messages(client)
        .take_while(|message| !message.is_pong())
        .filter(|message| message.clone().into_data()[0] == 1)
        .count()
}

fn close_code(client: &mut Client) -> CloseCode {
    let frame = messages(client)
        .find_map(|message| if let Message::Close(frame) = message { Some(frame) } else { None });
    frame.flatten().unwrap().code
}

fn http(address: SocketAddr, request: &str) -> String {
    let (mut socket, mut reply) = (dial(address), String::new());
    socket.write_all(request.as_bytes()).unwrap();
    socket.read_to_string(&mut reply).unwrap();
    reply
}

#[test]
fn a_picture_of_the_largest_size_reaches_a_client() {
    let config = config().level("map1_1").size(gloom::Size::LARGEST).fps(1);
    let runner = Runner::start(config.websocket(WebSocketConfig::new(0))).unwrap();
    let jpeg = next(&mut join(runner.address().unwrap()), 1);
    // The frame's header: eight bits a sample, then the height and the width.
    let header = [[0xff, 0xc0], [0, 17]].as_flattened().iter().copied().chain([8]);
    let header: Vec<u8> = header.chain([2160, 3840].into_iter().flat_map(u16::to_be_bytes)).collect();
    assert!(jpeg.windows(header.len()).any(|bytes| bytes == header));
    assert!(jpeg.len() > 512 * 1024, "it is too small to fill a client's buffer: {}", jpeg.len());
}

#[test]
fn every_client_gets_picture_and_sound_and_any_may_play() {
    let (_runner, address) = serve(WebSocketConfig::new(0));
    assert!(address.ip().is_loopback());
    let mut clients = [join(address), join(address)];
    press(&mut clients[0], "Control");
    for client in &mut clients {
        let jpeg = next(client, 1);
        assert!(jpeg.starts_with(b"\xff\xd8") && jpeg.ends_with(b"\xff\xd9"));
        assert_eq!(next(client, 2).len(), 882 * 4);
        until(|| is_audible(&samples(&next(client, 2))));
    }
}

#[test]
fn a_client_that_leaves_releases_its_own_keys() {
    let (runner, address) = serve(WebSocketConfig::new(0));
    let (mut polite, mut abrupt) = (join(address), join(address));
    press(&mut polite, "s");
    press(&mut polite, "ArrowLeft");
    press(&mut abrupt, "ArrowLeft");
    synchronise(&mut abrupt);
    until(|| keys_now(&runner) == "DL");
    polite.close(None).unwrap();
    until(|| keys_now(&runner) == "L");
    drop(abrupt);
    until(|| keys_now(&runner) == "-");
}

#[test]
fn pages_of_other_origins_are_refused_unless_allowed() {
    let (_runner, address) = serve(WebSocketConfig::new(0).allow_origin("https://friend.test"));
    let refusal = |origin: &str| connect(address, "", Some(origin)).err();
    assert_eq!(["https://friend.test", &format!("http://{address}")].map(refusal), [None; 2]);
    assert_eq!(["https://stranger.test", "null"].map(refusal), [Some(403); 2]);
}

#[test]
fn behind_a_proxy_only_the_printed_token_plays() {
    let (warn, warnings) = std::sync::mpsc::channel();
    let config = config().level("map1_1").on_warning(move |warning| _ = warn.send(warning.to_owned()));
    let runner = Runner::start(config.websocket(WebSocketConfig::new(0))).unwrap();
    let (address, printed) = (runner.address().unwrap(), runner.viewer_url().unwrap());
    let forwarded = |url: String| {
        let request =
            ClientRequestBuilder::new(url.parse().unwrap()).with_header("X-Forwarded-For", "192.0.2.1");
        tungstenite::client(request, dial(address)).unwrap().0
    };
    let (mut stranger, mut friend) =
        (forwarded(format!("ws://{address}/")), forwarded(printed.replace("http", "ws")));
    press(&mut stranger, "ArrowLeft");
    press(&mut stranger, "ArrowDown");
    synchronise(&mut stranger);
    press(&mut friend, "ArrowUp");
    until(|| keys_now(&runner) != "-");
    assert_eq!(keys_now(&runner), "U");
    let [warning] = &warnings.try_iter().collect::<Vec<_>>()[..] else {
        panic!("there should be one warning")
    };
    assert_mentions(warning, &["?token="]);
}

#[test]
fn without_the_token_a_client_only_watches() {
    let (runner, address) = serve(WebSocketConfig::new(0).token("sesame"));
    assert_eq!(runner.viewer_url(), Some(&*format!("http://{address}/?token=sesame")));
    assert_eq!(connect(address, "?token=barley", None).err(), Some(403));
    let (mut watcher, mut player) = (join(address), connect(address, "?token=sesame", None).unwrap());
    next(&mut watcher, 1);
    press(&mut watcher, "KeyS");
    synchronise(&mut watcher);
    press(&mut player, "ArrowLeft");
    until(|| keys_now(&runner) == "L");

    let page = http(address, "GET / HTTP/1.1\r\n\r\n");
    assert!(page.contains(r#"<html lang="en" data-role="watcher">"#) && !page.contains("sesame"));
}

#[test]
fn a_message_past_the_limit_ends_only_its_own_connection() {
    let (runner, address) = serve(WebSocketConfig::new(0));
    let (mut wordy, mut other) = (join(address), join(address));
    wordy.send(Message::text("nonsense")).unwrap();
    wordy.send(Message::text(format!("{:1024}", "d ArrowLeft"))).unwrap();
    until(|| keys_now(&runner) == "L");
    wordy.send(Message::text(format!("{:1025}", "d ArrowDown"))).unwrap();
    assert_eq!(close_code(&mut wordy), CloseCode::Size);
    until(|| keys_now(&runner) == "-");
    synchronise(&mut other);
}

#[test]
fn it_holds_64_clients_of_whom_60_may_be_watchers() {
    let (runner, address) = serve(WebSocketConfig::new(0).token("sesame"));
    runner.pause();
    let fill = |query| std::iter::from_fn(|| connect(address, query, None).ok()).take(99).collect::<Vec<_>>();
    let (_watchers, mut players) = (fill(""), fill("?token=sesame"));
    assert_eq!((_watchers.len(), players.len()), (60, 4));
    assert_eq!(connect(address, "?token=sesame", None).err(), Some(503));
    players.pop();
    until(|| connect(address, "?token=sesame", None).is_ok());
}

#[test]
fn a_client_that_does_not_read_loses_frames_and_holds_no_one_up() {
    const FRAMES: usize = 300;
    let runner = Runner::start(config().level("map1_1").fps(100).websocket(WebSocketConfig::new(0))).unwrap();
    let (mut slow, mut quick) = (join(runner.address().unwrap()), join(runner.address().unwrap()));
    for _ in 0..FRAMES {
        next(&mut quick, 1);
        // Or a loaded machine could take so long that it is thought to have gone.
        press(&mut slow, "F1");
    }
    let kept = synchronise(&mut slow);
    assert!(kept < FRAMES / 4, "{kept} frames were kept for it");
    (0..5).for_each(|_| _ = next(&mut slow, 1));
}

#[test]
fn silent_connections_and_a_flood_of_keys_hold_no_one_up() {
    let (runner, address) = serve(WebSocketConfig::new(0));
    let _silent: Vec<_> = (0..140).map(|_| dial(address)).collect();
    let (mut flooder, done) = (join(address), Arc::new(AtomicBool::new(false)));
    let flooding = std::thread::spawn({
        let done = done.clone();
        move || while !done.load(Ordering::Relaxed) && flooder.send(Message::text("u KeyZ")).is_ok() {}
    });
    let mut player = join(address);
    press(&mut player, "ArrowLeft");
    until(|| keys_now(&runner) == "L");
    (0..10).for_each(|_| _ = next(&mut player, 1));
    done.store(true, Ordering::Relaxed);
    runner.stop();
    flooding.join().unwrap();
}

#[test]
fn it_serves_the_viewer_and_nothing_else() {
    let (_runner, address) = serve(WebSocketConfig::new(0));
    let get = |path| http(address, &format!("GET {path} HTTP/1.1\r\nHost: {address}\r\n\r\n"));
    assert_mentions(&get("/"), &["200 OK", "text/html", "frame-ancestors 'none'", "<canvas"]);
    assert_mentions(&get("/viewer.js"), &["200 OK", "text/javascript"]);
    assert_mentions(&get("/../Cargo.toml"), &["404"]);
    assert_mentions(&http(address, "POST / HTTP/1.1\r\n\r\n"), &["400", "GET"]);
    assert_mentions(&http(address, &format!("{:x<16384}", "GET / HTTP/1.1\r\nLong: ")), &["400", "too long"]);
}

#[test]
fn a_paused_game_shows_its_picture_and_a_stopped_one_frees_its_port() {
    let (runner, address) = serve(WebSocketConfig::new(0));
    wait_ticks(&runner, 2);
    runner.pause();
    let mut client = join(address);
    next(&mut client, 1);
    let second = Runner::start(config().websocket(WebSocketConfig::new(address.port())));
    assert!(matches!(second, Err(RunError::Listen { .. })));
    runner.stop();
    assert_eq!(close_code(&mut client), CloseCode::Away);
    // A command that another test is just starting has a copy of the socket for a moment.
    until(|| TcpListener::bind(address).is_ok());
}

#[test]
fn the_command_says_where_to_play_and_how_to_let_a_page_in() {
    let home = tempfile::TempDir::new().unwrap();
    let mut command = gloom(home.path(), "stream --websocket 0 --allow-origin null --data builtin");
    let Running(child) = &mut Running(command.env("GLOOM_TOKEN", "sesame").spawn().unwrap());
    let mut log = BufReader::new(child.stderr.take().unwrap()).lines().map(Result::unwrap);
    let url = log.find_map(|line| Some(line.split_once("play at http://")?.1.to_owned())).unwrap();
    let address: SocketAddr = url.split_once("/?token=sesame").unwrap().0.parse().unwrap();
    let mut client = connect(address, "?token=sesame", Some("null")).unwrap();
    next(&mut client, 1);
    assert_eq!(connect(address, "", Some("http://a.test")).err(), Some(403));
    assert_mentions(&log.next().unwrap(), &["--allow-origin http://a.test"]);

    let taken = gloom(home.path(), &format!("stream --websocket {}", address.port())).output().unwrap();
    assert_eq!(taken.status.code(), Some(1));
    assert_mentions(&String::from_utf8_lossy(&taken.stderr), &[&address.to_string(), "another port"]);
}
