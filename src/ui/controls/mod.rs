//! Keys, mouse, gamepads and touch, on their way to a menu or a player.

mod bindings;
mod carried;
pub mod gamepads;
mod labels;
mod mouse;
mod owner;
mod pad;
mod player;

use std::collections::BTreeMap;
use std::time::Duration;

pub use bindings::{Action, Bindings, Device};
use carried::CarriedInput;
pub use carried::Control;
use mouse::Mouse;
pub use pad::Pad;
use player::{Actions, PlayerControls};

use super::settings::{Setting, Settings};
use super::tracked::Tracked;
use crate::world::{Cheat, Input};

/// Four gamepads, and the touch controls.
pub const PADS: usize = 5;
const TOUCH_PAD: usize = PADS - 1;
const MAX_KEYS_DOWN: usize = 32;
/// At middling sensitivity, in 65536ths of a circle.
const TURN_PER_PIXEL: f32 = 24.0;
const TURN_PER_SECOND: f32 = 36000.0;
const MAX_PITCH: f32 = 0.6;

/// What a key or button means in a menu.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Key {
    Up,
    Down,
    Left,
    Right,
    Confirm,
    Cancel,
}

/// A key or button that has just gone down, with what it means in play and in a menu.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Press(pub Option<Action>, pub Option<Key>);

#[derive(Default)]
pub struct Controls {
    down: Vec<String>,
    pads: [Pad; PADS],
    /// The pad that was used last, unless a key has been pressed since.
    last_pad: Option<usize>,
    players: [PlayerControls; 2],
    /// Whether two players share these devices.
    is_shared: bool,
    /// The cheat key pressed since the last tick.
    cheat: Option<Cheat>,
    pub carried: CarriedInput,
    mouse: Mouse,
    /// What is printed on the player's own keys.
    labels: Tracked<BTreeMap<String, String>>,
}

impl Controls {
    /// Returns the press, unless the key went up or was down already.
    pub fn key(&mut self, settings: &Settings, code: &str, down: bool) -> Option<Press> {
        let place = self.down.iter().position(|held| held == code);
        match (place, down) {
            (None, true) if self.down.len() < MAX_KEYS_DOWN => self.down.push(code.to_owned()),
            (Some(place), false) => _ = self.down.swap_remove(place),
            _ => return None,
        }
        self.update_held(settings);
        if !down {
            return None;
        }
        self.last_pad = None;
        self.cheat = cheat_of(code).or(self.cheat);
        let action = match self.owner_of_key(settings, code) {
            _ if code == "Escape" => Some(Action::Menu),
            Some((_, Action::Map)) => Some(Action::Map),
            // Half of the keyboard may steer with a key that is bound to the map.
            Some((_, own)) if own.steers() => {
                settings.bindings.action(code).filter(|bound| !bound.works_map())
            }
            _ => settings.bindings.action(code),
        };
        Some(Press(action, menu_key(code, action)))
    }

    /// Takes a pad's new state, and returns what has gone down.
    pub fn pad(
        &mut self,
        settings: &Settings,
        number: usize,
        pad: Pad,
    ) -> impl Iterator<Item = (Control, Press)> + use<> {
        let before = self.pads.get_mut(number).map_or(pad, |slot| std::mem::replace(slot, pad));
        if pad != Pad::default() {
            self.last_pad = Some(number);
        }
        self.update_held(settings);
        pad.controls()
            .zip(before.controls())
            .enumerate()
            .filter(|(_, (now, was))| now.0 && !was.0)
            .map(move |(place, (now, _))| (Control::Pad(number, place), Press(now.1, now.2)))
    }

    /// Notes a press during play, if it moves a player or fires.
    pub fn note_press_in_play(&mut self, settings: &Settings, control: Control, now: Duration) {
        let action = match &control {
            Control::Key(code) => self.owner_of_key(settings, code).map(|(_, action)| action),
            &Control::Pad(_, place) => Pad::default().controls().nth(place).and_then(|(_, action, _)| action),
            Control::Pointer => Some(Action::Fire),
        };
        let Some(action) = action.filter(|action| action.steers()) else { return };
        // A thumb that misses its button taps whatever lies beside it.
        if matches!(control, Control::Pad(TOUCH_PAD, _)) {
            self.carried.note_use_in_play(Control::Pointer, false, now);
        }
        self.carried.note_use_in_play(control, action == Action::Fire, now);
    }

    pub fn note_held_in_play(&mut self, now: Duration) {
        let is_held = |control: &Control| match control {
            &Control::Pad(number, place) => {
                self.pads[number].controls().nth(place).is_some_and(|(down, ..)| down)
            }
            _ => self.down.iter().any(|code| Control::of_key(code) == *control),
        };
        self.carried.note_held(is_held, now);
    }

    /// Lets go of everything, as when the focus leaves.
    pub fn release(&mut self, settings: &Settings) {
        self.down.clear();
        self.pads = Default::default();
        self.update_held(settings);
    }

    /// Forgets what was meant for a menu, or for a tick that will not come.
    pub fn discard_pending(&mut self) {
        for player in &mut self.players {
            player.discard_pending();
        }
        self.cheat = None;
    }

    /// Levels each player's view, and says whether two players share these devices.
    pub fn start_level(&mut self, is_shared: bool) {
        self.is_shared = is_shared;
        for player in &mut self.players {
            player.pitch = 0.0;
        }
    }

    /// Divides the devices between two players, in a level that is under way.
    pub fn share(&mut self) {
        self.is_shared = true;
    }

    pub fn is_shared(&self) -> bool {
        self.is_shared
    }

    /// What a player at this screen gives the next tick. `is_ready` says that their weapon can fire.
    pub fn next_input(&mut self, settings: &Settings, player: usize, is_ready: bool) -> Input {
        self.players[player].next_input(settings.is_on(Setting::HoldToFire), is_ready)
    }

    pub fn take_cheat(&mut self) -> Option<Cheat> {
        self.cheat.take()
    }

    /// The turn that each player's next tick will take.
    pub fn pending_turns(&self) -> [i16; 2] {
        self.players.each_ref().map(PlayerControls::pending_turn)
    }

    /// How far each player looks up, in radians.
    pub fn pitches(&self) -> [f32; 2] {
        self.players.each_ref().map(|player| player.pitch)
    }

    pub fn is_down(&self, code: &str) -> bool {
        self.down.iter().any(|held| held == code)
    }

    /// Whether anyone holds an action's key or button.
    pub fn holds(&self, action: Action) -> bool {
        self.players.iter().any(|player| player.held.has(action))
    }

    /// Whether the game has a use for a key, so that the browser should not.
    pub fn uses(&self, settings: &Settings, code: &str) -> bool {
        self.owner_of_key(settings, code).is_some() || menu_key(code, None).is_some()
    }

    fn owner_of_key(&self, settings: &Settings, code: &str) -> Option<(usize, Action)> {
        let bound = settings.bindings.action(code);
        if !self.is_shared {
            return Some((0, bound?));
        }
        let on_a_half = (0..)
            .zip(settings.devices())
            .find_map(|(player, device)| Some((player, device.half_action(code)?)));
        on_a_half.or_else(|| match bound? {
            Action::Rewind => Some((0, Action::Rewind)),
            action => Some((self.owner_of(settings, Device::KeysAndMouse)?, action)),
        })
    }

    fn owner_of(&self, settings: &Settings, device: Device) -> Option<usize> {
        if self.is_shared { settings.devices().iter().position(|&chosen| chosen == device) } else { Some(0) }
    }

    /// Touch always belongs to player 1.
    pub fn owner_of_pad(&self, settings: &Settings, number: usize) -> Option<usize> {
        match number {
            0 => self.owner_of(settings, Device::FirstPad),
            1 => self.owner_of(settings, Device::SecondPad),
            _ => (number == TOUCH_PAD || !self.is_shared).then_some(0),
        }
    }

    fn update_held(&mut self, settings: &Settings) {
        let mut held = [Actions::default(); 2];
        for (player, action) in self.down.iter().filter_map(|code| self.owner_of_key(settings, code)) {
            held[player].add(action);
        }
        for (number, pad) in self.pads.iter().enumerate() {
            if let Some(player) = self.owner_of_pad(settings, number) {
                pad.add_held(&mut held[player]);
            }
        }
        for (player, held) in self.players.iter_mut().zip(held) {
            player.hold(held);
        }
    }

    /// A movement of the mouse, in pixels.
    pub fn mouse(&mut self, settings: &Settings, movement: [f32; 2]) {
        let movement = self.mouse.filter(movement);
        if let Some(player) = self.owner_of(settings, Device::KeysAndMouse) {
            self.look(
                settings,
                Setting::MouseSensitivity,
                player,
                movement.map(|pixels| pixels * TURN_PER_PIXEL),
            );
        }
    }

    /// A drag of a finger, in the pixels of a mouse.
    pub fn drag(&mut self, settings: &Settings, movement: [f32; 2]) {
        self.look(settings, Setting::TouchSensitivity, 0, movement.map(|pixels| pixels * TURN_PER_PIXEL));
    }

    /// Turns by the right sticks.
    pub fn advance(&mut self, settings: &Settings, elapsed: Duration) {
        for number in 0..PADS {
            if let Some(player) = self.owner_of_pad(settings, number) {
                let look =
                    self.pads[number].look().map(|lean| lean * TURN_PER_SECOND * elapsed.as_secs_f32());
                self.look(settings, Setting::StickSensitivity, player, look);
            }
        }
    }

    fn look(&mut self, settings: &Settings, sensitivity: Setting, player: usize, [right, down]: [f32; 2]) {
        if !(right + down).is_finite() {
            return;
        }
        // From a third of the middling rate to three times it.
        let gain = (1.0 + 2.0 * settings.level(sensitivity)).powi(2) / 4.0;
        let player = &mut self.players[player];
        player.turn = (player.turn + right * gain).clamp(-32767.0, 32767.0);
        let pitch =
            (player.pitch - down * gain * std::f32::consts::TAU / 65536.0).clamp(-MAX_PITCH, MAX_PITCH);
        player.pitch = if settings.is_on(Setting::LookUpAndDown) { pitch } else { 0.0 };
    }
}

fn menu_key(code: &str, action: Option<Action>) -> Option<Key> {
    Some(match (code, action) {
        ("Escape" | "Backspace", _) => Key::Cancel,
        ("Enter" | "NumpadEnter" | "Space", _) => Key::Confirm,
        ("ArrowUp", _) => Key::Up,
        ("ArrowDown", _) => Key::Down,
        ("ArrowLeft", _) => Key::Left,
        ("ArrowRight", _) => Key::Right,
        (_, Some(Action::Forward)) => Key::Up,
        (_, Some(Action::Back)) => Key::Down,
        (_, Some(Action::StepLeft | Action::TurnLeft)) => Key::Left,
        (_, Some(Action::StepRight | Action::TurnRight)) => Key::Right,
        (_, Some(Action::Fire)) => Key::Confirm,
        (_, Some(Action::Menu)) => Key::Cancel,
        _ => return None,
    })
}

/// The keys that stand in for the Amiga's Help.
pub const HELP_KEYS: [&str; 3] = ["KeyH", "Insert", "Help"];

fn cheat_of(code: &str) -> Option<Cheat> {
    match code.strip_prefix("Digit").map(str::parse::<u8>) {
        Some(Ok(0)) => Some(Cheat::Health),
        Some(Ok(key @ 1..=5)) => Some(Cheat::Weapon(key - 1)),
        _ => HELP_KEYS.contains(&code).then_some(Cheat::SkipLevel),
    }
}
