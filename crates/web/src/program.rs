//! The API for programs. Every export here is late, and www/stage/program checks what goes into them.

use gloom::{Input, LevelCounts, Mode, PlayEvent, SeenObject, SeenWall, State};
use js_sys::Uint8Array;
use serde::Serialize;
use tsify::{Ts, Tsify};
use wasm_bindgen::prelude::*;

use crate::game::Game;
use crate::to_js;

/// [`gloom::Sight`], with its buffers as the bytes of 16-bit numbers.
#[derive(Serialize, Tsify)]
pub struct Sight {
    width: usize,
    height: usize,
    #[serde(with = "serde_wasm_bindgen::preserve")]
    #[tsify(type = "Uint8Array<ArrayBuffer>")]
    depths: Uint8Array,
    #[serde(with = "serde_wasm_bindgen::preserve")]
    #[tsify(type = "Uint8Array<ArrayBuffer>")]
    labels: Uint8Array,
    monsters: Vec<SeenObject>,
    others: Vec<SeenObject>,
    walls: Vec<SeenWall>,
}

/// RGBA.
#[derive(Serialize, Tsify)]
pub struct Picture {
    width: usize,
    #[serde(with = "serde_wasm_bindgen::preserve")]
    #[tsify(type = "Uint8Array<ArrayBuffer>")]
    pixels: Uint8Array,
}

#[derive(Serialize, Tsify)]
pub struct PlayEvents(Vec<PlayEvent>);

#[derive(Serialize, Tsify)]
pub struct Place([i16; 2]);

fn sight_to_js(sight: gloom::Sight) -> Ts<Sight> {
    let gloom::Sight { size, depths, labels, monsters, others, walls, .. } = sight;
    let [depths, labels] = [depths, labels].map(|buffer| {
        Uint8Array::from(&buffer.into_iter().flat_map(u16::to_le_bytes).collect::<Vec<u8>>()[..])
    });
    to_js(&Sight { width: size.width(), height: size.height(), depths, labels, monsters, others, walls })
}

/// Nothing for none, so that a quiet tick makes no garbage.
fn events_to_js(events: Vec<PlayEvent>) -> Option<Ts<PlayEvents>> {
    (!events.is_empty()).then(|| to_js(&PlayEvents(events)))
}

/// From the top: 16 bits of `turn`, then `fire`, then two bits for each axis, which are one more than its value.
fn unpack(packed: i32) -> Input {
    let mut input = Input::default();
    [input.forward, input.steer, input.sidestep] = [0, 2, 4].map(|shift| (packed >> shift & 3) as i8 - 1);
    (input.fire, input.turn) = (packed & 64 != 0, (packed >> 16) as i16);
    input
}

#[wasm_bindgen]
impl Game {
    /// With no `map`, it copies this game. An empty `size` leaves that as it is.
    pub fn simulation(&self, map: &str, mode: &str, size: &str) -> Result<Simulation, JsError> {
        let size = (!size.is_empty()).then(|| size.parse()).transpose()?;
        let mut simulation = match map {
            "" => self.inner.simulation()?,
            map => self.inner.simulation_of(map, mode.parse::<Mode>().unwrap_or_default())?,
        };
        if let Some(size) = size {
            simulation.set_size(size);
        }
        Ok(Simulation(simulation))
    }

    #[wasm_bindgen(js_name = playEvents)]
    pub fn play_events(&mut self) -> Option<Ts<PlayEvents>> {
        events_to_js(self.inner.take_events().collect())
    }

    pub fn sight(&mut self) -> Option<Ts<Sight>> {
        self.inner.sight().map(sight_to_js)
    }

    pub fn counts(&self) -> Option<Ts<LevelCounts>> {
        self.inner.counts().as_ref().map(to_js)
    }
}

#[wasm_bindgen]
pub struct Simulation(gloom::Simulation);

#[wasm_bindgen]
pub struct Snapshot(gloom::Snapshot);

#[wasm_bindgen]
impl Simulation {
    pub fn step(&mut self, first: i32, second: i32) -> Option<Ts<PlayEvents>> {
        events_to_js(self.0.step([first, second].map(unpack)).to_vec())
    }

    #[wasm_bindgen(js_name = nextLevel)]
    pub fn next_level(&mut self) -> Result<bool, JsError> {
        Ok(self.0.next_level()?)
    }

    pub fn snapshot(&mut self) -> Snapshot {
        Snapshot(self.0.snapshot())
    }

    pub fn restore(&mut self, snapshot: &Snapshot) -> Result<(), JsError> {
        Ok(self.0.restore(&snapshot.0)?)
    }

    pub fn state(&self) -> Ts<State> {
        to_js(&self.0.state())
    }

    pub fn counts(&self) -> Ts<LevelCounts> {
        to_js(&self.0.counts())
    }

    pub fn sight(&mut self) -> Ts<Sight> {
        sight_to_js(self.0.sight())
    }

    pub fn way(&mut self, player: usize) -> Option<Ts<Place>> {
        self.0.way(player).map(|place| to_js(&Place(place)))
    }

    pub fn frame(&mut self) -> Ts<Picture> {
        to_js(&Picture { width: self.0.size().width(), pixels: self.0.frame().into() })
    }

    pub fn replay(&self) -> Option<String> {
        self.0.replay().map(|replay| replay.to_string())
    }
}
