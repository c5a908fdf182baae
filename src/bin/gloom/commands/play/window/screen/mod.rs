//! The window and its picture: with OpenGL where that works, and otherwise with no help from a graphics card.

mod context;
mod layers;
mod opengl;
mod pace;
mod software;

use std::rc::Rc;
use std::time::Duration;

use anyhow::{Context, Result};
use gloom::Game;
use gloom::host::{Display, Drawing, Hosting, MenuPicture, Setting, Windowing};
use gloom::render::rebirth::{Options, Preset};
use winit::dpi::{PhysicalPosition, PhysicalSize};
use winit::event_loop::ActiveEventLoop;
use winit::window::{Fullscreen, Window, WindowAttributes};

use crate::commands::play::Args;
use crate::commands::play::host::Host;
use crate::commands::terminal::say;
use layers::{Layer, Picture, Places};
use opengl::OpenGl;
use pace::Pace;
use software::Software;

const ORIGINAL: [u32; 2] = [Game::WIDTH as u32, Game::HEIGHT as u32];
const USUAL_MILLIHERTZ: u32 = 60_000;
/// Rebirth draws no more pixels than a 4K screen has.
const MOST_PIXELS: f32 = 3840.0 * 2160.0;

enum Surface {
    OpenGl(Box<OpenGl>),
    Software(Software),
}

pub struct Screen {
    // It must be dropped before its window.
    surface: Surface,
    pub window: Rc<Window>,
    size: [u32; 2],
    /// From one of the display's frames to the next.
    refresh: Duration,
    pace: Pace,
    places: Places,
    /// The words over the picture, and their lettering.
    words: (String, Option<MenuPicture>),
}

fn attributes(events: &ActiveEventLoop, args: &Args) -> WindowAttributes {
    let monitor = events.primary_monitor().or_else(|| events.available_monitors().next());
    // The largest whole multiple that leaves some of the screen free.
    let fitting = monitor.map_or(3, |monitor| {
        let PhysicalSize { width, height } = monitor.size();
        (width / ORIGINAL[0]).min(height * 9 / 10 / ORIGINAL[1]).max(1)
    });
    let size = match (args.scale, args.size) {
        (None, Some(size)) => [size.width() as u32, size.height() as u32],
        (scale, _) => ORIGINAL.map(|length| length * scale.unwrap_or(fitting)),
    };
    Window::default_attributes()
        .with_title("Gloom")
        .with_inner_size(PhysicalSize::<u32>::from(size))
        .with_min_inner_size(PhysicalSize::<u32>::from(ORIGINAL))
        .with_fullscreen(args.fullscreen.then_some(Fullscreen::Borderless(None)))
}

impl Screen {
    pub fn open(events: &ActiveEventLoop, args: &Args, host: &mut Host) -> Result<Self> {
        let attributes = attributes(events, args);
        let opengl = (!args.no_opengl).then(|| OpenGl::open(events, attributes.clone())).transpose();
        let opengl = opengl.inspect_err(|error| {
            say(format_args!("OpenGL cannot be used ({error}), so there is no Rebirth"))
        });
        let (surface, window) = match opengl.ok().flatten() {
            Some((opengl, window)) => (Surface::OpenGl(Box::new(opengl)), window),
            None => {
                let window = Rc::new(events.create_window(attributes).context("cannot open a window")?);
                (Surface::Software(Software::open(&window)?), window)
            }
        };
        host.game.abilities_mut().rebirth = matches!(surface, Surface::OpenGl(_));
        if host.game.settings().is_on(Setting::Renderer) && !host.game.is_rebirth() {
            host.notices.warn("Rebirth needs OpenGL 3.3. Playing on in Classic.".to_owned());
        }
        let (pace, places, words) = Default::default();
        let mut screen =
            Self { surface, window, size: ORIGINAL, refresh: Duration::ZERO, pace, places, words };
        screen.measure(&mut host.game);
        Ok(screen)
    }

    /// Call it when the window has another size, or may be on another monitor.
    pub fn measure(&mut self, game: &mut Game) {
        let rate = self.window.current_monitor().and_then(|monitor| monitor.refresh_rate_millihertz());
        self.refresh =
            Duration::from_secs(1000) / rate.filter(|&rate| rate >= 20_000).unwrap_or(USUAL_MILLIHERTZ);
        // A minimised window may have no size at all.
        let size: [u32; 2] = self.window.inner_size().into();
        if !size.contains(&0) {
            self.size = size;
        }
        self.offer(game);
    }

    fn offer(&self, game: &mut Game) {
        let (room, abilities) = (self.size.map(|length| length as usize), game.abilities_mut());
        abilities.display = Some(Display { room, automatic_scale: self.pace.percent() });
        abilities.overlay_width = layers::overlay_width(self.size);
    }

    /// The least time from one frame to the next. A swap that waits for the display must be what sets the pace.
    pub fn period(&self) -> Duration {
        if matches!(self.surface, Surface::OpenGl(_)) { self.refresh * 9 / 10 } else { self.refresh }
    }

    pub fn toggle_fullscreen(&self) {
        self.window
            .set_fullscreen(self.window.fullscreen().is_none().then_some(Fullscreen::Borderless(None)));
    }

    /// The canvas's pixel under a point of the window.
    pub fn canvas_pixel(&self, point: PhysicalPosition<f64>) -> [i32; 2] {
        self.places.canvas_pixel(point.into())
    }

    /// Lets the options that are automatic follow how long a frame has taken.
    pub fn count_frame(&mut self, game: &mut Game, elapsed: Duration) {
        let (settings, before) = (game.settings(), self.pace.percent());
        let is_automatic = |setting| settings.get(setting) == "auto";
        let [scale, preset] = match shows_rebirth(game) {
            true => [Setting::RenderScale, Setting::Quality].map(is_automatic),
            false => [
                game.sharp_view().is_some() && settings.size.is_none() && is_automatic(Setting::Resolution),
                false,
            ],
        };
        if scale || preset {
            self.pace.count(elapsed, self.refresh, [scale, preset]);
        }
        if self.pace.percent() != before {
            self.offer(game);
        }
    }

    fn rebirth_options(&self, game: &Game) -> Options {
        let preset = match game.settings().get(Setting::Quality) {
            "low" => Preset::Low,
            "medium" => Preset::Medium,
            "high" => Preset::High,
            _ => self.pace.preset(),
        };
        let options = game.rebirth_options();
        Options { effects: options.effects.within(preset), ..options }
    }

    /// Has the game draw its layers, and says whether they or the words over them have changed.
    pub fn draw(&mut self, host: &mut Host, words: &str) -> bool {
        let options = shows_rebirth(&host.game).then(|| self.rebirth_options(&host.game));
        if let (Surface::OpenGl(opengl), Some(options)) = (&mut self.surface, options)
            && let Err(log) = opengl.prepare_rebirth(options)
        {
            say(log);
            host.notices.warn("Rebirth cannot run on this graphics card. Playing on in Classic.".to_owned());
            host.game.abilities_mut().rebirth = false;
        }
        let has_new_words = self.words.0 != words;
        if has_new_words {
            self.words = (words.to_owned(), (!words.is_empty()).then(|| host.game.lettering(words)));
        }
        host.game.draw() || has_new_words
    }

    /// Shows the layers as they were last drawn.
    pub fn present(&mut self, host: &Host) -> Result<()> {
        self.paint(host, true)?;
        if let Surface::OpenGl(opengl) = &self.surface {
            self.window.pre_present_notify();
            opengl.swap()?;
        }
        Ok(())
    }

    fn paint(&mut self, Host { game, generation, .. }: &Host, has_words: bool) -> Result<()> {
        self.places = Places::of(game, self.size);
        let (places, (canvas, width)) = (&self.places, game.canvas());
        let view = game.sharp_view().map(|(pixels, layout)| (pixels, layout.view.width(), places.picture));
        let words = self.words.1.as_ref().filter(|_| has_words).map(|MenuPicture { pixels, width }| {
            (&pixels[..], *width, places.for_words([*width, pixels.len() / width], game.shown().is_some()))
        });
        let layers = [view, Some((canvas, width, places.canvas)), words];
        let layers = layers.map(|layer| layer.map(|(pixels, width, place)| Layer { pixels, width, place }));
        let picture = Picture { size: self.size, layers, places };
        match &mut self.surface {
            Surface::Software(software) => software.present(&picture),
            Surface::OpenGl(opengl) => {
                let level = game.shown().filter(|_| game.is_rebirth()).map(|mut level| {
                    // Each game counts its levels from the start.
                    level.level = level.level.wrapping_add(generation << 20);
                    let percent = game.settings().number(Setting::RenderScale).unwrap_or(self.pace.percent());
                    let [width, height] = places.picture.size.map(|length| length as f32);
                    let scale = f32::from(percent) / 100.0 * (MOST_PIXELS / (width * height)).sqrt().min(1.0);
                    (level, [width, height].map(|length| (length * scale).ceil() as usize))
                });
                opengl.paint(&picture, level);
                Ok(())
            }
        }
    }

    /// The picture that is showing, as RGBA, and its width.
    pub fn screenshot(&mut self, host: &mut Host) -> Result<(Vec<u8>, usize)> {
        self.draw(host, "");
        if shows_rebirth(&host.game) {
            self.paint(host, false)?;
        }
        if let (Surface::OpenGl(opengl), true) = (&self.surface, shows_rebirth(&host.game)) {
            return Ok((opengl.read(), self.size[0] as usize));
        }
        let picture = (host.game.frame().to_vec(), host.game.size().width());
        // The sharp view no longer shows the level alone, so the next frame must draw it again.
        host.game.abilities_mut();
        Ok(picture)
    }
}

fn shows_rebirth(game: &Game) -> bool {
    game.is_rebirth() && game.shown().is_some()
}
