//! The keyboard, by physical key.

use gloom::Game;
use gloom::host::{Devices, Hosting, Phase, Request};
use winit::event::KeyEvent;
use winit::keyboard::{KeyCode, ModifiersState, PhysicalKey};

#[derive(Default)]
pub struct Keyboard {
    pub modifiers: ModifiersState,
    /// A key that is held runs through a menu, or through a replay, but only on the screen that it was pressed on.
    repeatable: Option<(KeyCode, u32)>,
}

/// winit names its keys as `KeyboardEvent.code` does, but for these two.
fn name(key: KeyCode) -> String {
    format!("{key:?}").replace("Super", "Meta")
}

fn can_repeat(game: &Game, key: KeyCode) -> bool {
    use KeyCode::{ArrowDown, ArrowLeft, ArrowRight, ArrowUp, Comma, Period};
    match game.phase() {
        Phase::Watching => matches!(key, ArrowLeft | ArrowRight | Comma | Period),
        Phase::Menu => matches!(key, ArrowLeft | ArrowRight | ArrowUp | ArrowDown),
        _ => false,
    }
}

impl Keyboard {
    /// Returns what a shortcut asks of the window. `is_synthetic` is for a key that was down when the focus came.
    pub fn hear(&mut self, game: &mut Game, event: &KeyEvent, is_synthetic: bool) -> Option<Request> {
        let PhysicalKey::Code(key) = event.physical_key else { return None };
        let code = name(key);
        if !event.state.is_pressed() {
            // A Mac does not report the keys that go up while Command is down.
            if code.starts_with("Meta") {
                game.release_keys();
            }
            game.key(&code, false);
            return None;
        }
        // Ctrl and Alt are the desktop's, unless the player has bound them.
        let is_free =
            |name: &str| ["Left", "Right"].iter().all(|side| !game.uses_key(&[name, side].concat()));
        let control = self.modifiers.control_key() && is_free("Control");
        let alt = self.modifiers.alt_key() && is_free("Alt");
        let is_new = !event.repeat && !is_synthetic;
        if control || alt || self.modifiers.super_key() || matches!(key, KeyCode::F11 | KeyCode::Tab) {
            return match key {
                _ if !is_new => None,
                KeyCode::F11 => Some(Request::Fullscreen),
                KeyCode::Enter if alt => Some(Request::Fullscreen),
                _ => (control && event.logical_key == "q").then_some(Request::Exit),
            };
        }
        if is_new {
            self.repeatable = can_repeat(game, key).then(|| (key, game.screen_number()));
        } else if event.repeat && self.repeatable == Some((key, game.screen_number())) {
            game.key(&code, false);
        } else if game.phase() != Phase::Steering {
            // It may walk on, but must not choose from a menu.
            return None;
        }
        if let Some(label) = event.logical_key.to_text().filter(|_| self.modifiers.is_empty()) {
            game.learn_key_label(&code, label);
        }
        game.key(&code, true);
        None
    }
}

#[cfg(test)]
mod tests {
    use gloom::host::{Action, Settings};
    use strum::VariantArray;

    use super::*;

    #[test]
    fn the_default_keys_have_the_names_that_the_game_knows() {
        use KeyCode::*;
        #[rustfmt::skip]
        let names = [
            KeyW, KeyS, KeyA, KeyD, KeyQ, KeyE, KeyR, KeyV, KeyM, KeyP, KeyN, KeyI, ArrowUp, ArrowDown, ArrowLeft,
            ArrowRight, ShiftLeft, Space, Backspace, Equal, Minus, NumpadAdd, NumpadSubtract,
        ].map(name);
        let settings = Settings::default();
        for code in Action::VARIANTS.iter().flat_map(|&action| settings.bindings.keys(action)) {
            assert!(code.starts_with("Mouse") || names.iter().any(|name| name == code), "{code}");
        }
        assert_eq!(name(SuperLeft), "MetaLeft");
    }
}
