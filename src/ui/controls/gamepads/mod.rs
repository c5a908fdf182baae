//! Gamepads as a system reports them: what each button and axis does, and which of the game's four pads each one is.

mod chord;
mod gamepad;
mod listener;
pub mod profile;
mod role;
mod sensor;
mod source;

pub use gamepad::{Gamepad, Rebinding};
pub use role::{ROLES, Role};

/// The game's four pads. One that has been unplugged keeps its place until another needs it.
#[derive(Default)]
pub struct Places(pub [Option<Gamepad>; 4]);

impl Places {
    /// Returns its place, unless all are taken.
    pub fn plug(&mut self, gamepad: Gamepad) -> Option<usize> {
        self.unplug(gamepad.port);
        // Two of one model can be told apart only by their ports.
        let strangeness = |place: &Option<Gamepad>| match place {
            Some(old) if old.is_plugged => None,
            Some(old) if old.name == gamepad.name => Some(u8::from(old.port != gamepad.port)),
            _ => Some(2),
        };
        let free =
            self.0.iter().enumerate().filter_map(|(number, place)| Some((strangeness(place)?, number)));
        let (_, number) = free.min()?;
        self.0[number] = Some(gamepad);
        Some(number)
    }

    /// Returns the place that it had.
    pub fn unplug(&mut self, port: u32) -> Option<usize> {
        let (number, gamepad) = self.at(port)?;
        gamepad.is_plugged = false;
        Some(number)
    }

    /// The gamepad in a port, with its place.
    pub fn at(&mut self, port: u32) -> Option<(usize, &mut Gamepad)> {
        let mut all =
            self.0.iter_mut().enumerate().filter_map(|(number, place)| Some((number, place.as_mut()?)));
        all.find(|(_, gamepad)| gamepad.is_plugged && gamepad.port == port)
    }
}
