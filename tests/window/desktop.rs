//! An X server of the test's own, and `gloom play` on it.

use std::fs::{self, File};
use std::io::{BufRead, BufReader};
use std::path::{Path, PathBuf};
use std::process::{Child, Command, Stdio};
use std::time::{Duration, Instant};

use gloom::Replay;
use tempfile::TempDir;
use x11rb::connection::Connection;
use x11rb::protocol::Event;
use x11rb::protocol::xproto::*;
use x11rb::rust_connection::RustConnection;
use x11rb::wrapper::ConnectionExt as _;
use x11rb::{CURRENT_TIME, NONE};

/// It is generous, because only a failing test waits it out.
const PATIENCE: Duration = Duration::from_secs(300);

/// A program that a failing test does not leave running.
struct Running(Child);

impl Drop for Running {
    fn drop(&mut self) {
        _ = self.0.kill();
        _ = self.0.wait();
    }
}

pub struct Desktop {
    pub home: TempDir,
    display: String,
    x: RustConnection,
    root: Window,
    server: Child,
}

/// Asked to end, it removes its socket.
impl Drop for Desktop {
    fn drop(&mut self) {
        terminate(&self.server);
        _ = self.server.wait();
    }
}

fn terminate(child: &Child) {
    _ = Command::new("sh").args(["-c", "kill $0", &child.id().to_string()]).status();
}

/// The command, in a home that has no game and no sound device.
pub fn gloom(home: &Path, flags: &str) -> Command {
    if !home.join("alsa.conf").exists() {
        fs::write(home.join("alsa.conf"), "").unwrap();
    }
    let mut command = Command::new(env!("CARGO_BIN_EXE_gloom"));
    command.env_clear().env("HOME", home).env("ALSA_CONFIG_PATH", home.join("alsa.conf")).current_dir(home);
    command.arg("play").args(flags.split_whitespace());
    command
}

impl Desktop {
    /// `None` if the test must be skipped.
    pub fn new(server_flags: &str) -> Option<Self> {
        let mut server = Command::new("Xvfb");
        server.args("-displayfd 1 -screen 0 1600x1200x24 -nolisten tcp -noreset".split(' '));
        server.args(server_flags.split_whitespace()).stdout(Stdio::piped()).stderr(Stdio::null());
        let Ok(mut server) = Command::new("xdotool").arg("version").output().and_then(|_| server.spawn())
        else {
            crate::testing::skip("it needs Xvfb and xdotool on the PATH");
            return None;
        };
        let number = BufReader::new(server.stdout.take().unwrap()).lines().next().unwrap().unwrap();
        let display = format!(":{number}");
        let (x, screen) = RustConnection::connect(Some(&display)).unwrap();
        Some(Self { home: TempDir::new().unwrap(), display, root: x.setup().roots[screen].root, x, server })
    }

    /// Sends real events, as from a keyboard and a mouse.
    pub fn xdotool(&self, words: &str) {
        let status = Command::new("xdotool").env("DISPLAY", &self.display).args(words.split(' ')).status();
        assert!(status.unwrap().success(), "xdotool {words}");
    }

    pub fn play(&self, flags: &str) -> Play<'_> {
        self.start(&mut gloom(self.home.path(), flags))
    }

    /// Waits for the first frame, and gives the window the focus. The pointer is outside it.
    pub fn start(&self, command: &mut Command) -> Play<'_> {
        self.xdotool("mousemove 1599 1199");
        let stderr = File::create(self.home.path().join("stderr")).unwrap();
        let program = Running(command.env("DISPLAY", &self.display).stderr(stderr).spawn().unwrap());
        let id = program.0.id().to_ne_bytes();
        let mut play = Play { desktop: self, program, window: NONE };
        play.until("a window", |play| {
            let windows = self.x.query_tree(self.root).unwrap().reply().unwrap().children;
            let is_its_own = |&window: &Window| self.property(window, "_NET_WM_PID") == id;
            play.window = windows.into_iter().rfind(is_its_own).unwrap_or(NONE);
            play.title().contains(" - ")
        });
        play.focus(play.window);
        play
    }

    fn atom(&self, name: &str) -> Atom {
        self.x.intern_atom(false, name.as_bytes()).unwrap().reply().unwrap().atom
    }

    fn property(&self, window: Window, name: &str) -> Vec<u8> {
        let reply =
            self.x.get_property(false, window, self.atom(name), AtomEnum::ANY, 0, 1024).unwrap().reply();
        reply.map(|reply| reply.value).unwrap_or_default()
    }

    fn blank_window(&self) -> Window {
        let (window, nothing) = (self.x.generate_id().unwrap(), CreateWindowAux::new());
        self.x
            .create_window(0, window, self.root, 1500, 0, 9, 9, 0, WindowClass::INPUT_OUTPUT, 0, &nothing)
            .unwrap();
        self.x.map_window(window).unwrap().check().unwrap();
        window
    }

    /// Every file under the home with an extension.
    pub fn files(&self, extension: &str) -> Vec<PathBuf> {
        let all = walkdir::WalkDir::new(self.home.path().join(".local/share/gloom")).into_iter().flatten();
        all.map(|file| file.into_path())
            .filter(|path| path.extension().is_some_and(|own| own == extension))
            .collect()
    }

    pub fn saves(&self) -> Vec<Replay> {
        // A save may be replaced between the listing and the reading.
        let texts = self.files("save").into_iter().flat_map(fs::read_to_string);
        texts.map(|text| Replay::parse(&text).unwrap()).collect()
    }
}

pub struct Picture {
    pub width: usize,
    /// Red, green and blue.
    pub pixels: Vec<[u8; 3]>,
}

pub struct Play<'a> {
    desktop: &'a Desktop,
    program: Running,
    window: Window,
}

impl Play<'_> {
    #[track_caller]
    pub fn until(&mut self, what: &str, mut condition: impl FnMut(&mut Self) -> bool) {
        let start = Instant::now();
        loop {
            let has_ended = self.program.0.try_wait().unwrap().is_some();
            if condition(self) {
                return;
            }
            let is_hopeless = has_ended || start.elapsed() > PATIENCE;
            assert!(!is_hopeless, "gave up waiting for {what}, at {:?}:\n{}", self.title(), self.stderr());
            std::thread::sleep(Duration::from_millis(50));
        }
    }

    pub fn stderr(&self) -> String {
        fs::read_to_string(self.desktop.home.path().join("stderr")).unwrap()
    }

    pub fn title(&self) -> String {
        String::from_utf8(self.desktop.property(self.window, "_NET_WM_NAME")).unwrap()
    }

    #[track_caller]
    pub fn expect_title(&mut self, start: &str) {
        self.until(start, |play| play.title().starts_with(start));
    }

    /// Presses a key once, and waits for the title that it leads to.
    #[track_caller]
    pub fn press(&mut self, key: &str, title: &str) {
        self.desktop.xdotool(&format!("key {key}"));
        self.expect_title(title);
    }

    pub fn picture(&self) -> Picture {
        let x = &self.desktop.x;
        let GetGeometryReply { width, height, .. } = x.get_geometry(self.window).unwrap().reply().unwrap();
        let image = x
            .get_image(ImageFormat::Z_PIXMAP, self.window, 0, 0, width, height, !0)
            .unwrap()
            .reply()
            .unwrap();
        let pixels = image.data.as_chunks().0.iter().map(|&[blue, green, red, _]| [red, green, blue]);
        Picture { width: width.into(), pixels: pixels.collect() }
    }

    pub fn resize(&self, width: u32, height: u32) {
        let size = ConfigureWindowAux::new().width(width).height(height);
        self.desktop.x.configure_window(self.window, &size).unwrap().check().unwrap();
    }

    fn focus(&self, window: Window) {
        self.desktop.x.set_input_focus(InputFocus::PARENT, window, CURRENT_TIME).unwrap().check().unwrap();
    }

    pub fn lose_focus(&self) {
        self.focus(self.desktop.blank_window());
    }

    fn tell(&self, kind: &str, data: [u32; 5]) {
        let message = ClientMessageEvent::new(32, self.window, self.desktop.atom(kind), data);
        self.desktop.x.send_event(false, self.window, EventMask::NO_EVENT, message).unwrap().check().unwrap();
    }

    /// Drops a file, as a file manager does.
    pub fn drop_file(&mut self, path: &Path) {
        let (desktop, source) = (self.desktop, self.desktop.blank_window());
        let (x, list) = (&desktop.x, desktop.atom("text/uri-list"));
        x.set_selection_owner(source, desktop.atom("XdndSelection"), CURRENT_TIME).unwrap();
        self.tell("XdndEnter", [source, 5 << 24, list, NONE, NONE]);
        self.tell("XdndPosition", [source, 0, 0, CURRENT_TIME, desktop.atom("XdndActionCopy")]);
        self.until("a request for the file", |_| {
            let Some(Event::SelectionRequest(request)) = x.poll_for_event().unwrap() else { return false };
            let SelectionRequestEvent { time, requestor, selection, target, property, .. } = request;
            let address = format!("file://{}\r\n", path.display());
            x.change_property8(PropMode::REPLACE, requestor, property, list, address.as_bytes()).unwrap();
            let (response_type, sequence) = (SELECTION_NOTIFY_EVENT, 0);
            let answer = SelectionNotifyEvent {
                response_type,
                sequence,
                time,
                requestor,
                selection,
                target,
                property,
            };
            x.send_event(false, requestor, EventMask::NO_EVENT, answer).is_ok()
        });
        self.tell("XdndDrop", [source, 0, CURRENT_TIME, 0, 0]);
    }

    /// Clicks the window's close button.
    pub fn close(self) -> String {
        self.tell("WM_PROTOCOLS", [self.desktop.atom("WM_DELETE_WINDOW"), CURRENT_TIME, 0, 0, 0]);
        self.expect_success()
    }

    pub fn terminate(self) -> String {
        terminate(&self.program.0);
        self.expect_success()
    }

    /// Waits for it to end, and returns what it has said.
    pub fn expect_success(mut self) -> String {
        self.until("the end", |play| play.program.0.try_wait().unwrap().is_some());
        assert!(self.program.0.wait().unwrap().success(), "{}", self.stderr());
        self.stderr()
    }
}
