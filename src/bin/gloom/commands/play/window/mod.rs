//! The event loop, which joins the host to the window and the devices.

mod gamepads;
mod keyboard;
mod mouse;
mod prompts;
mod screen;
mod speaker;

use std::path::PathBuf;
use std::time::{Duration, Instant};

use anyhow::{Context, Result, anyhow};
use gloom::host::{Hosting, Phase, Request};
use winit::application::ApplicationHandler;
use winit::event::{DeviceEvent, DeviceId, WindowEvent};
use winit::event_loop::{ActiveEventLoop, ControlFlow, EventLoop};
use winit::window::WindowId;

use super::Args;
use super::host::Host;
use super::store::free_path;
use crate::commands::picture;
use crate::commands::terminal::say;
use gamepads::Pads;
use keyboard::Keyboard;
use mouse::Mouse;
use prompts::Prompts;
use screen::Screen;
use speaker::Speaker;

/// How often a still picture looks for a new gamepad, the end of a notice or a download's progress.
const IDLE_PERIOD: Duration = Duration::from_millis(100);

/// Ctrl+C, a shutdown or a closed terminal, after which the game is saved as when the window is closed.
#[cfg_attr(not(unix), allow(dead_code))]
struct Signal;

pub fn run(host: Host, args: &Args) -> Result<()> {
    let events = EventLoop::<Signal>::with_user_event().build().map_err(|error| {
        // winit starts its reason with a place in its own source.
        let error = error.to_string();
        let reason = error.split_once(": ").map_or(&*error, |(_, reason)| reason).trim_end_matches('.');
        anyhow!("there is no display to open a window on ({reason}); `gloom stream --websocket 8080` plays in a browser")
    })?;
    #[cfg(unix)]
    watch_signals(events.create_proxy())?;
    let mut app = App { args, state: State::Starting(host) };
    let ended = events.run_app(&mut app);
    app.close();
    match app.state {
        State::Closed(Err(error)) => Err(error),
        _ => ended.context("the display has gone"),
    }
}

#[cfg(unix)]
fn watch_signals(events: winit::event_loop::EventLoopProxy<Signal>) -> Result<()> {
    use std::io::IsTerminal;

    use signal_hook::consts::{SIGHUP, SIGINT, SIGTERM};

    crate::commands::output::leave_signals_alone();
    let mut signals = signal_hook::iterator::Signals::new([SIGINT, SIGTERM])?;
    // Under nohup, which takes stderr off the terminal, a hang-up must stay ignored.
    if std::io::stderr().is_terminal() {
        signals.add_signal(SIGHUP)?;
    }
    std::thread::spawn(move || {
        let mut signals = signals.forever();
        signals.next().inspect(|_| _ = events.send_event(Signal));
        // A second one is for a window that no longer answers. A closing terminal may send two of its own.
        signals.find(|&signal| signal != SIGHUP).map(signal_hook::low_level::emulate_default_handler)
    });
    Ok(())
}

struct App<'a> {
    args: &'a Args,
    state: State,
}

#[allow(clippy::large_enum_variant, reason = "there is only one")]
enum State {
    Starting(Host),
    Open(Desk),
    Closed(Result<()>),
}

impl App<'_> {
    fn close(&mut self) {
        if let State::Open(desk) = &mut self.state {
            self.state = State::Closed(desk.host.close());
        }
    }

    fn with_desk(&mut self, events: &ActiveEventLoop, work: impl FnOnce(&mut Desk) -> Result<()>) {
        let State::Open(desk) = &mut self.state else { return };
        if let Err(error) = work(desk) {
            desk.host.close().unwrap_or_else(|error| say(format_args!("{error:#}")));
            self.state = State::Closed(Err(error));
        } else if desk.is_leaving {
            self.close();
        }
        if matches!(self.state, State::Closed(_)) {
            events.exit();
        }
    }
}

impl ApplicationHandler<Signal> for App<'_> {
    fn resumed(&mut self, events: &ActiveEventLoop) {
        self.state = match std::mem::replace(&mut self.state, State::Closed(Ok(()))) {
            State::Starting(host) => Desk::open(events, host, self.args)
                .map_or_else(|error| State::Closed(Err(error)), State::Open),
            state => state,
        };
        if matches!(self.state, State::Closed(_)) {
            events.exit();
        }
    }

    fn window_event(&mut self, events: &ActiveEventLoop, window: WindowId, event: WindowEvent) {
        // A window that OpenGL could not use has been closed, but may still be heard from.
        self.with_desk(
            events,
            |desk| if window == desk.screen.window.id() { desk.hear(event) } else { Ok(()) },
        );
    }

    fn device_event(&mut self, _: &ActiveEventLoop, _: DeviceId, event: DeviceEvent) {
        if let (State::Open(desk), DeviceEvent::MouseMotion { delta }) = (&mut self.state, event) {
            desk.mouse.turn(&mut desk.host.game, delta);
        }
    }

    fn user_event(&mut self, events: &ActiveEventLoop, _: Signal) {
        events.exit();
    }

    fn about_to_wait(&mut self, events: &ActiveEventLoop) {
        self.with_desk(events, |desk| {
            events.set_control_flow(ControlFlow::WaitUntil(desk.look_around()));
            Ok(())
        });
    }

    /// On macOS, Quit ends the process straight after this.
    fn exiting(&mut self, _: &ActiveEventLoop) {
        self.close();
    }
}

/// The open window, and all that is attached to it.
struct Desk {
    host: Host,
    screen: Screen,
    speaker: Speaker,
    keyboard: Keyboard,
    mouse: Mouse,
    pads: Pads,
    prompts: Prompts,
    /// The files of a drop, which arrive one by one.
    dropped: Vec<PathBuf>,
    has_focus: bool,
    is_leaving: bool,
    /// Whether there has been input since the last frame.
    is_stale: bool,
    /// When the last frame began, unless the game has stood still since.
    last_frame: Option<Instant>,
    last_look: Instant,
    title: String,
    /// The screen that the title was made for.
    titled_screen: Option<(u32, u32)>,
}

impl Desk {
    fn open(events: &ActiveEventLoop, mut host: Host, args: &Args) -> Result<Self> {
        let screen = Screen::open(events, args, &mut host)?;
        Ok(Self {
            // X11 says that a new window lacks the focus, which is no reason to pause.
            has_focus: screen.window.has_focus(),
            screen,
            speaker: Speaker::new(!args.no_sound),
            pads: Pads::open(),
            host,
            keyboard: Keyboard::default(),
            mouse: Mouse::default(),
            prompts: Prompts::default(),
            dropped: Vec::new(),
            is_leaving: false,
            is_stale: true,
            last_frame: None,
            last_look: Instant::now(),
            title: String::new(),
            titled_screen: None,
        })
    }

    fn hear(&mut self, event: WindowEvent) -> Result<()> {
        let Self { host, screen, keyboard, mouse, .. } = self;
        match event {
            WindowEvent::RedrawRequested => return self.run_frame(),
            WindowEvent::CloseRequested | WindowEvent::Destroyed => self.is_leaving = true,
            WindowEvent::Resized(_) | WindowEvent::Moved(_) => screen.measure(&mut host.game),
            WindowEvent::DroppedFile(path) => self.dropped.push(path),
            WindowEvent::Focused(has_focus) => self.set_focus(has_focus),
            WindowEvent::Occluded(true) => host.game.pause(),
            WindowEvent::ModifiersChanged(modifiers) => keyboard.modifiers = modifiers.state(),
            WindowEvent::KeyboardInput { event, is_synthetic, .. } => {
                host.requests.extend(keyboard.hear(&mut host.game, &event, is_synthetic));
            }
            event => mouse.hear(&mut host.game, screen, &event),
        }
        self.is_stale = true;
        self.settle();
        Ok(())
    }

    fn set_focus(&mut self, has_focus: bool) {
        if std::mem::replace(&mut self.has_focus, has_focus) == has_focus {
            return;
        }
        if has_focus {
            self.mouse.note_focus();
            return self.host.review();
        }
        self.host.game.release_keys();
        // A replay may be watched from afar.
        if self.host.game.phase() == Phase::Steering {
            self.host.game.pause();
        }
    }

    /// Passes on what has happened in the game. A hidden window, which gets no frames, cannot wait for one.
    fn settle(&mut self) {
        self.host.settle();
        for request in std::mem::take(&mut self.host.requests) {
            match request {
                Request::Exit => self.is_leaving = true,
                Request::Fullscreen => self.screen.toggle_fullscreen(),
                Request::Screenshot => {
                    let news = self.save_screenshot().unwrap_or_else(|error| format!("{error:#}"));
                    self.host.notices.show(news);
                }
                _ => {}
            }
        }
        self.speaker.follow(&mut self.host);
        self.mouse.hold(&self.screen.window, self.has_focus && self.host.game.phase() == Phase::Steering);
    }

    fn save_screenshot(&mut self) -> Result<String> {
        let (pixels, width) = self.screen.screenshot(&mut self.host)?;
        let file = picture::encode(width, png::ColorType::Rgba, &pixels)?;
        let mut transaction = self.host.folder.begin();
        let name = self.host.game.state().level.unwrap_or_else(|| "gloom".to_owned());
        let path = free_path(&self.host.folder.0.join("screenshots"), &name, "png");
        transaction.write(&path, file);
        transaction.finish()?;
        say(format_args!("saved {}", path.display()));
        Ok("The picture is saved in the screenshots folder.".to_owned())
    }

    /// Sees to what makes no event of its own, asks for a frame if one is due, and says when to come back.
    fn look_around(&mut self) -> Instant {
        let now = Instant::now();
        let elapsed = now - std::mem::replace(&mut self.last_look, now);
        if !self.dropped.is_empty() {
            self.host.take_files(std::mem::take(&mut self.dropped));
            self.screen.window.focus_window();
        }
        self.pads.read(&mut self.host, elapsed, self.has_focus);
        if self.has_focus {
            self.host.leave_alone(elapsed);
        }
        self.settle();
        let period = self.screen.period();
        let due = self.last_frame.map(|last| last + period);
        if due.is_some_and(|due| now < due) {
            return due.unwrap_or(now);
        }
        if due.is_some() || self.is_stale || !self.host.game.is_idle() || self.draw(now) {
            self.screen.window.request_redraw();
        }
        now + if self.host.plugged.is_empty() { IDLE_PERIOD } else { period }
    }

    /// Brings the picture's layers up to date, and says whether they were behind.
    fn draw(&mut self, now: Instant) -> bool {
        let words = self.prompts.words(&mut self.host, now);
        self.screen.draw(&mut self.host, &words)
    }

    fn run_frame(&mut self) -> Result<()> {
        let now = Instant::now();
        let elapsed = self.last_frame.map(|last| now - last);
        self.host.game.advance(elapsed.unwrap_or_default());
        self.settle();
        self.pads.shake(&mut self.host);
        elapsed.inspect(|&elapsed| self.screen.count_frame(&mut self.host.game, elapsed));
        self.draw(now);
        self.screen.present(&self.host)?;
        self.last_frame = (!self.host.game.is_idle()).then_some(now);
        self.is_stale = false;
        self.name_window();
        Ok(())
    }

    fn name_window(&mut self) {
        let screen = Some((self.host.generation, self.host.game.screen_number()));
        if std::mem::replace(&mut self.titled_screen, screen) != screen
            || self.host.game.phase() == Phase::Menu
        {
            let title = self.host.title();
            if title != self.title {
                self.screen.window.set_title(&title);
                self.title = title;
            }
        }
    }
}
