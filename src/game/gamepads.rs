//! What a host does with its gamepads: plugs them in, reads them, rebinds them and shakes them.

use std::time::Duration;

use serde::Serialize;

use super::rumble::{Body, Rumble};
use super::{Event, Game};
use crate::ui::controls::Pad;
use crate::ui::controls::gamepads::profile::{DEAD_ZONES, Profile};
use crate::ui::controls::gamepads::{Gamepad, Places, ROLES, Rebinding, Role};

/// Turns what gamepads of any layout report into the [`Pad`]s that [`Devices::pad`](super::host::Devices::pad) takes.
///
/// A host names a gamepad by its `port`, which is any number that no other has at the time. What the player chooses
/// is kept for each model, among the game's settings.
#[derive(Default)]
pub struct Gamepads {
    places: Places,
    bodies: [Option<Body>; 4],
}

/// A gamepad, as a panel for changing its controls shows it.
#[derive(Debug, Clone, PartialEq, Serialize)]
#[cfg_attr(all(feature = "web", target_arch = "wasm32"), derive(tsify::Tsify), tsify(missing_as_null))]
pub struct PadSheet {
    /// Which of the game's four pads it is, counted from 0.
    pub place: usize,
    /// Whether its buttons do what they do in the standard layout.
    pub is_usual: bool,
    /// In percent of a stick's travel.
    pub dead_zone: u8,
    /// The least and the most that this can be.
    pub dead_zones: [u8; 2],
    /// The name of the row that is waiting for a control.
    pub awaited: Option<&'static str>,
    /// What came of the last wait.
    pub outcome: Option<Rebinding>,
    /// All that a control can do.
    pub rows: Vec<PadRow>,
}

/// One thing that a gamepad's controls can do.
#[derive(Debug, Clone, PartialEq, Serialize)]
#[cfg_attr(all(feature = "web", target_arch = "wasm32"), derive(tsify::Tsify))]
pub struct PadRow {
    /// For [`Gamepads::listen`].
    pub name: &'static str,
    /// The controls that do it, named as they are stored: `b3`, `a1-` or `h9.2`.
    pub controls: Vec<String>,
}

fn keep(game: &mut Game, gamepad: &mut Gamepad) {
    gamepad.save(&mut game.settings.pads);
    game.outbox.emit_once(Event::Settings);
}

impl Gamepads {
    /// Returns which of the game's four pads it is: the one that it was before, or else the first that is free.
    pub fn plug(&mut self, port: u32, name: &str, is_standard: bool) -> Option<usize> {
        self.places.plug(Gamepad::new(port, name, is_standard))
    }

    /// Returns which pad it was. The others stay as they are.
    pub fn unplug(&mut self, port: u32) -> Option<usize> {
        self.places.unplug(port)
    }

    /// Makes a gamepad another of the four, and that one takes its place.
    pub fn move_to(&mut self, port: u32, place: usize) {
        if let Some((old, _)) = self.places.at(port).filter(|_| place < self.bodies.len()) {
            self.places.0.swap(old, place);
            self.bodies = Default::default();
        }
    }

    /// Takes what a gamepad reports, `elapsed` after its last report. Returns which pad it is, and that pad's state.
    ///
    /// Axes go from −1 to 1. A hat is two more axes after all the others, or one axis that goes from −1 to 1 in eight
    /// steps, clockwise from up, and rests beyond 1.
    pub fn read(
        &mut self,
        game: &mut Game,
        port: u32,
        buttons: &[bool],
        axes: &[f32],
        elapsed: Duration,
    ) -> Option<(usize, Pad)> {
        let (place, gamepad) = self.places.at(port)?;
        gamepad.load(&game.settings.pads);
        let awaited = gamepad.awaited();
        let pad = gamepad.read(buttons, axes, elapsed);
        if gamepad.awaited() != awaited {
            keep(game, gamepad);
        }
        Some((place, pad))
    }

    /// Binds the next control that is used to the [`PadRow`] of this name. Any other name stops the wait.
    pub fn listen(&mut self, port: u32, row: &str) {
        if let Some((_, gamepad)) = self.places.at(port) {
            gamepad.listen(Role::named(row));
        }
    }

    /// Sets how far its sticks must lean before they count, in percent.
    pub fn set_dead_zone(&mut self, game: &mut Game, port: u32, percent: u8) {
        if let Some((_, gamepad)) = self.places.at(port) {
            gamepad.load(&game.settings.pads);
            gamepad.profile.set_dead_zone(percent);
            keep(game, gamepad);
        }
    }

    /// Forgets all that the player has chosen for its model.
    pub fn reset(&mut self, game: &mut Game, port: u32) {
        if let Some((_, gamepad)) = self.places.at(port) {
            gamepad.listen(None);
            gamepad.profile = Profile::read("");
            keep(game, gamepad);
        }
    }

    /// What its controls do.
    pub fn sheet(&mut self, game: &Game, port: u32) -> Option<PadSheet> {
        let (place, gamepad) = self.places.at(port)?;
        gamepad.load(&game.settings.pads);
        let rows = ROLES.iter().map(|row| {
            let sources = gamepad.sources_of(row.role);
            let controls = sources.iter().map(|source| source.word()).collect();
            PadRow { name: row.name, controls }
        });
        Some(PadSheet {
            place,
            is_usual: gamepad.is_standard && !gamepad.profile.has_choices(),
            dead_zone: gamepad.profile.dead_zone,
            dead_zones: [*DEAD_ZONES.start(), *DEAD_ZONES.end()],
            awaited: gamepad.awaited().map(|role| role.row().name),
            outcome: gamepad.outcome.clone(),
            rows: rows.collect(),
        })
    }

    /// How it should shake for what has happened to its player since the last call. Call it after each frame.
    pub fn rumble(&mut self, game: &Game, port: u32) -> Option<Rumble> {
        let (place, _) = self.places.at(port)?;
        let now = game.body_of_pad(place);
        let before = std::mem::replace(&mut self.bodies[place], now);
        Rumble::between(before?, now?).filter(|_| game.controls.is_in_hand(place))
    }
}
