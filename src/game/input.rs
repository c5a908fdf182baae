//! Sends each key, button and click to the menu, the screen or the players.

use super::pages::Page;
use super::{Game, Screen};
use crate::shell::controls::{Action, HELP_KEYS, Key, Pad, Press};
use crate::shell::settings::Setting;

/// How far the arrow keys skip in a replay.
const SKIP_TICKS: i32 = 5 * 25;
/// From the middle of the screen to a little past the pause menu's longest item.
const PAUSE_MENU_REACH: u32 = 84;

/// What input goes to, which decides what a host shows around the picture.
#[derive(Debug, Clone, Copy, PartialEq, Eq, strum::IntoStaticStr)]
#[strum(serialize_all = "lowercase")]
pub enum Phase {
    /// The logo, the story or another picture that fire dismisses.
    Picture,
    Title,
    Menu,
    /// The menu that waits for any key.
    Binding,
    Steering,
    Watching,
}

impl Game {
    /// Presses or releases a key, named as `KeyboardEvent.code` names it, or `Mouse0` to `Mouse4`.
    pub fn key(&mut self, code: &str, down: bool) {
        let Some(press) = self.controls.key(&self.settings, code, down) else { return };
        if let Some(&(Page::Binding(action), _)) = self.menus.last() {
            self.finish_binding(action, code);
        } else {
            self.press(press);
        }
    }

    /// Releases every key and button.
    pub fn release_keys(&mut self) {
        self.controls.release(&self.settings);
    }

    fn press(&mut self, Press(action, key): Press) {
        match action {
            Some(Action::Mute) if key.is_none() => return self.change(Setting::Mute, true),
            Some(Action::SwitchView) if key.is_none() => {
                return self
                    .change(if self.abilities.rebirth { Setting::Renderer } else { Setting::View }, true);
            }
            _ => {}
        }
        match (&self.screen, key) {
            (_, Some(key)) if !self.menus.is_empty() => self.navigate(key),
            (Screen::Level(_) | Screen::Story(_) | Screen::Arena(..), _) if action == Some(Action::Menu) => {
                self.open_pause_menu()
            }
            (Screen::Level(_), Some(key)) => self.control_replay(key),
            (Screen::Title(_), _) | (_, Some(Key::Confirm | Key::Cancel)) => self.dismiss(),
            _ => {}
        }
    }

    fn control_replay(&mut self, key: Key) {
        let Some(watch) = self.watching() else { return };
        match key {
            Key::Confirm => self.hold_replay(!watch.held),
            Key::Up | Key::Down => self.change_speed(key == Key::Up),
            Key::Left => self.skip_replay(-SKIP_TICKS),
            Key::Right => self.skip_replay(SKIP_TICKS),
            Key::Cancel => {}
        }
    }

    /// Fire, on a screen that waits for it.
    fn dismiss(&mut self) {
        match &mut self.screen {
            Screen::Logo(..) => self.show_title(),
            Screen::Title(_) => self.open(if self.abilities.rebirth { Page::Launcher } else { Page::Main }),
            Screen::About(_) => {
                // The original's cheat: hold Help while leaving this screen.
                self.cheats |= HELP_KEYS.iter().any(|code| self.controls.is_down(code));
                self.show_main_menu();
            }
            Screen::Story(tale) => {
                tale.story.skip();
                self.advance_story(std::time::Duration::ZERO);
            }
            Screen::Arena(_, Some((_, until))) => *until = self.clock,
            Screen::Arena(_, None) => self.show_main_menu(),
            Screen::Level(_) => {}
        }
    }

    /// Whether a player at this screen is steering, so that the mouse should be held.
    fn is_steering(&self) -> bool {
        self.phase() == Phase::Steering
    }
}

#[doc(hidden)]
impl Game {
    pub fn phase(&self) -> Phase {
        match (self.menus.last(), &self.screen) {
            (Some((Page::Binding(_), _)), _) => Phase::Binding,
            (Some(_), _) => Phase::Menu,
            (None, Screen::Title(_)) => Phase::Title,
            (None, Screen::Level(_)) if self.watching().is_some() => Phase::Watching,
            (None, Screen::Level(_)) => Phase::Steering,
            (None, _) => Phase::Picture,
        }
    }

    /// What is printed on the keys that give a player an action.
    pub fn key_labels(&self, player: usize, action: Action) -> Vec<String> {
        self.controls.labels_for(&self.settings, player, action)
    }

    /// Whether the game has a use for a key just now, so that the browser should not.
    pub fn uses_key(&self, code: &str) -> bool {
        self.phase() == Phase::Binding || self.controls.uses(&self.settings, code)
    }

    /// Notes what is printed on a key, for the controls screen.
    pub fn learn_key_label(&mut self, code: &str, label: &str) {
        self.controls.learn_label(code, label);
    }

    /// Takes the state of one of four gamepads, or of the touch controls, which are number 4.
    pub fn pad(&mut self, number: usize, pad: Pad) {
        for press in self.controls.pad(&self.settings, number, pad) {
            self.press(press);
        }
    }

    /// A movement of the locked mouse, in pixels.
    pub fn mouse(&mut self, right: f32, down: f32) {
        if self.is_steering() {
            self.controls.mouse(&self.settings, [right, down]);
        }
    }

    /// A drag of a finger, in the pixels of a mouse.
    pub fn drag(&mut self, right: f32, down: f32) {
        if self.is_steering() {
            self.controls.drag(&self.settings, [right, down]);
        }
    }

    /// The pointer is over a pixel of the frame, and may have clicked there.
    pub fn point(&mut self, x: i32, y: i32, click: bool) {
        match (self.menus.last(), click) {
            (Some((Page::Binding(_), _)), false) | (None, false) => {}
            (Some(&(Page::Binding(action), _)), true) => {
                let menu = self.menu(&Page::Binding(action));
                let on_cancel = menu.item_at([&self.assets.big, &self.assets.small], 0, y).is_some();
                self.finish_binding(action, if on_cancel { "Escape" } else { "Mouse0" })
            }
            // A click beside the pause menu, like one above or below it, goes back to the game.
            (Some((Page::Pause, _)), _) if x.abs_diff(self.canvas.width as i32 / 2) > PAUSE_MENU_REACH => {
                self.point_at_menu(x, 0, click)
            }
            (Some(_), _) => self.point_at_menu(x, y, click),
            (None, true) if self.watching().is_some() => self.control_replay(Key::Confirm),
            (None, true) => self.dismiss(),
        }
    }
}
