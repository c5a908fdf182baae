//! The mouse: held and turning in play, a pointer in the menus. A finger taps, and drags to turn.

use std::time::{Duration, Instant};

use gloom::Game;
use gloom::host::{Click, Devices, Hosting, Phase, Pointing};
use winit::dpi::PhysicalPosition;
use winit::event::{MouseButton, MouseScrollDelta, Touch, TouchPhase, WindowEvent};
use winit::window::{CursorGrabMode, Window};

use super::screen::Screen;

type Place = PhysicalPosition<f64>;

/// Scrolling this many pixels moves by one item.
const WHEEL_STEP: f64 = 40.0;
/// A pointer that has moved less than this has not been aimed at anything.
const NUDGE: f64 = 16.0;
/// A press this soon after the window has got the focus is the one that gave it.
const REFOCUS: Duration = Duration::from_millis(250);
const DOUBLE_CLICK: Duration = Duration::from_millis(500);

#[derive(Default)]
pub struct Mouse {
    is_held: bool,
    place: Place,
    /// Where the pointer lay when a menu came up under it. Until it leaves, it is not aimed at any item.
    resting: Option<Place>,
    focused_at: Option<Instant>,
    last_press: Option<(Instant, Place)>,
    /// The click that the left button will make when it comes up.
    choosing: Option<Click>,
    scrolled: f64,
}

fn is_near(one: Place, other: Place) -> bool {
    (one.x - other.x).hypot(one.y - other.y) < NUDGE
}

impl Mouse {
    /// Takes the pointer while a player steers, and gives it back afterwards.
    pub fn hold(&mut self, window: &Window, is_wanted: bool) {
        if self.is_held == is_wanted {
            return;
        }
        if is_wanted {
            // Each system has at least one of the two. X11 refuses while the window is hidden, so it is asked again.
            let grab = |mode| window.set_cursor_grab(mode).is_ok();
            if !grab(CursorGrabMode::Locked) && !grab(CursorGrabMode::Confined) {
                return;
            }
        } else {
            _ = window.set_cursor_grab(CursorGrabMode::None);
            self.resting = Some(self.place);
        }
        self.is_held = is_wanted;
        window.set_cursor_visible(!is_wanted);
    }

    pub fn note_focus(&mut self) {
        self.focused_at = Some(Instant::now());
    }

    /// Takes the mouse's own movement, which no edge of the screen stops.
    pub fn turn(&self, game: &mut Game, (right, down): (f64, f64)) {
        if self.is_held {
            game.mouse(right as f32, down as f32);
        }
    }

    pub fn hear(&mut self, game: &mut Game, screen: &Screen, event: &WindowEvent) {
        match *event {
            WindowEvent::CursorMoved { position, .. } => {
                self.place = position;
                self.resting.take_if(|resting| !is_near(*resting, position));
                if self.resting.is_none() && game.phase() == Phase::Menu {
                    let [x, y] = screen.canvas_pixel(position);
                    game.point(x, y, false);
                }
            }
            WindowEvent::MouseInput { state, button, .. } if state.is_pressed() => self.press(game, button),
            WindowEvent::MouseInput { button, .. } => self.release(game, screen, button),
            WindowEvent::MouseWheel { delta, .. } if game.phase() == Phase::Menu => self.scroll(game, delta),
            WindowEvent::Touch(Touch { phase, location, .. }) => {
                let before = std::mem::replace(&mut self.place, location);
                self.resting = None;
                match phase {
                    TouchPhase::Started if game.phase() != Phase::Steering => {
                        self.press(game, MouseButton::Left)
                    }
                    TouchPhase::Moved => {
                        game.drag((location.x - before.x) as f32, (location.y - before.y) as f32)
                    }
                    TouchPhase::Ended => self.release(game, screen, MouseButton::Left),
                    _ => self.choosing = None,
                }
            }
            _ => {}
        }
    }

    fn press(&mut self, game: &mut Game, button: MouseButton) {
        let (phase, now, is_left) = (game.phase(), Instant::now(), button == MouseButton::Left);
        if phase == Phase::Steering || (phase == Phase::Binding && !is_left) {
            name(button).inspect(|code| game.key(code, true));
        } else if is_left {
            let brings_focus = self.focused_at.is_some_and(|time| now - time < REFOCUS);
            let is_repeat = self
                .last_press
                .is_some_and(|(time, place)| now - time < DOUBLE_CLICK && is_near(place, self.place));
            self.choosing = Some(Click { is_repeat, is_aimed: self.resting.is_none() && !brings_focus });
        }
        if is_left {
            self.last_press = Some((now, self.place));
        }
    }

    fn release(&mut self, game: &mut Game, screen: &Screen, button: MouseButton) {
        name(button).inspect(|code| game.key(code, false));
        if let Some(click) = self.choosing.take_if(|_| button == MouseButton::Left) {
            let [x, y] = screen.canvas_pixel(self.place);
            game.click(x, y, click);
        }
    }

    fn scroll(&mut self, game: &mut Game, delta: MouseScrollDelta) {
        self.scrolled += match delta {
            MouseScrollDelta::LineDelta(_, lines) => f64::from(lines) * WHEEL_STEP,
            MouseScrollDelta::PixelDelta(pixels) => pixels.y,
        };
        if self.scrolled.abs() >= WHEEL_STEP {
            let key = if std::mem::take(&mut self.scrolled) > 0.0 { "ArrowUp" } else { "ArrowDown" };
            game.key(key, true);
            game.key(key, false);
        }
    }
}

fn name(button: MouseButton) -> Option<&'static str> {
    match button {
        MouseButton::Left => Some("Mouse0"),
        MouseButton::Middle => Some("Mouse1"),
        MouseButton::Right => Some("Mouse2"),
        MouseButton::Back => Some("Mouse3"),
        MouseButton::Forward => Some("Mouse4"),
        MouseButton::Other(_) => None,
    }
}
