//! The simulation: one level, stepped 25 times a second, exactly as its edition's executable does it.

mod aiming;
mod art;
mod behaviour;
mod collision;
mod defender;
mod difficulty;
mod digest;
mod events;
mod gore;
mod input;
mod kinds;
mod landmarks;
pub mod layout;
mod load;
mod monsters;
mod object;
mod object_kind;
mod pickups;
mod placed;
mod play_event;
mod player;
mod snapshot;
mod sound;
mod tally;
mod texture_table;
mod vicinity;
mod walls;
mod weapons;

pub use art::{WEAPONS, digest_sprite_rules};
pub use difficulty::{Adjustment, Difficulty, Skill, Speed};
pub use gore::{Gore, MAX_DECALS, MAX_DROPS};
pub use input::{Cheat, Input};
pub use kinds::NORMAL_SCALE;
pub use load::{Kit, Mode, Setup};
pub use object::{Look, MAX_OBJECTS, Object, Role};
pub use object_kind::ObjectKind;
pub use placed::Placed;
use play_event::Cause;
pub use play_event::PlayEvent;
pub use snapshot::{Part, Snapshot};
pub use sound::{SoundCall, SoundMaker, SoundSource};
pub use tally::{Counts, SINGLE_EVENTS};
pub use walls::{MAX_DOORS, MAX_POLYGONS, Polygon, Zone};

use crate::art::{Art, TextureId};
use crate::edition::{Edition, Messages};
pub use crate::edition::{Message, Sound};
use crate::formats::map::Map;
use crate::machine::{List, Mem, Ptr, Random, Word};

/// How a level ends, with the original's number for it (`finished`).
#[derive(Debug, Clone, Copy, PartialEq, Eq, serde::Serialize)]
#[cfg_attr(all(feature = "web", target_arch = "wasm32"), derive(tsify::Tsify))]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum Outcome {
    /// The last life has been lost.
    GameOver = 2,
    /// A player has reached the exit, or killed the last monster of the game.
    LevelDone = 3,
    /// A player has lost a round of combat.
    RoundOver = 4,
}

/// A level in play.
pub struct World {
    pub edition: &'static Edition,
    pub mem: Mem,
    pub map: Map,
    pub art: Art,
    pub mode: Mode,
    pub objects: List<Object>,
    pub drops: List<gore::Drop>,
    pub decals: List<gore::Decal>,
    pub polygons: List<Polygon>,
    doors: List<walls::Door>,
    zones: Ptr<Zone>,
    walls_near: vicinity::Vicinity,
    triggers_near: vicinity::Vicinity,
    /// Player 1, then player 2 if there is one.
    players: Vec<Ptr<Object>>,
    starts: Vec<crate::formats::map::Pose>,
    object_sprites: art::ObjectSprites,
    texture_table: texture_table::TextureTable,
    /// Where the records start in `mem`, and how many bytes they are.
    records: (Ptr<u8>, usize),
    /// The only art that may change in play.
    cabinet_textures: Vec<TextureId>,
    /// This tick's sounds.
    pub sounds: Vec<SoundCall>,
    /// This tick's events for programs.
    pub play_events: Vec<PlayEvent>,
    /// The later engine scrolls a message once a frame. In play that is every tick; a trace may draw fewer.
    pub ticks_per_frame: u32,
    pub state: State,
}

/// All that changes in play and is no record in [`Mem`].
#[derive(Clone)]
pub struct State {
    /// Ticks run so far.
    pub tick: u32,
    pub random: Random,
    pub gore: Gore,
    pub difficulty: Difficulty,
    leftovers: difficulty::Leftovers,
    pub finished: Option<Outcome>,
    /// How the level will end once the view has broken up (`finished2`).
    leaving: Option<Outcome>,
    /// How it would have ended but for a fault of the original's, and on which tick that began.
    owed: Option<(Outcome, u32)>,
    inputs: [Input; 2],
    /// The number of the latest wall query, with which it marks the zones that it has seen (`frame`).
    query: Word,
    /// The nearest wall that any query has found (`closewall`).
    nearest_wall: Ptr<Zone>,
    last_grunt: Word,
    /// The texture that an event last put on a wall, which a Defender cabinet takes as its screen.
    changed_texture: u8,
    soul_suck: Option<monsters::SoulSuck>,
    defender: defender::Defender,
    /// Counts new objects and drops, so that a view can tell one from its slot's last owner.
    births: Word,
    pub tally: tally::Tally,
}

impl World {
    /// Runs one tick (`vbhandler`).
    pub fn tick(&mut self, inputs: [Input; 2]) {
        self.state.tick += 1;
        self.sounds.clear();
        self.play_events.clear();
        if self.state.finished.is_none() && self.is_reading_input() {
            self.state.inputs = inputs;
        }
        self.texture_table.animate(&mut self.mem, &self.map.animations);
        walls::move_polygons(self);
        walls::slide_doors(self);
        gore::move_drops(self);
        behaviour::run_objects(self);
        let is_scrolled = self.edition.rules.messages == Messages::Scrolled;
        if is_scrolled && self.state.tick.is_multiple_of(self.ticks_per_frame) {
            player::message::scroll(self);
        }
        self.report(Cause::TickOver, Ptr::NULL);
    }

    /// How the level has ended, for a game in play.
    ///
    /// The original waits for ever if whoever was to fade the view out dies first, or if the gibs of the
    /// dragon or of a player find no free slot.
    /// The traces do too, so [`State::finished`] stays empty, but this gives up waiting.
    pub fn outcome(&self) -> Option<Outcome> {
        const PATIENCE: u32 = 127;
        let overdue = self.state.owed.filter(|&(_, since)| self.state.tick - since >= PATIENCE);
        self.state.finished.or(overdue.map(|(outcome, _)| outcome))
    }

    pub fn players(&self) -> &[Ptr<Object>] {
        &self.players
    }

    pub fn zones(&self) -> &[Zone] {
        self.mem.slice(self.zones, self.map.zones.len())
    }

    /// What each texture number shows now.
    pub fn textures(&self) -> &[TextureId; 256] {
        &self.mem[self.texture_table.shown]
    }

    /// The number of a zone, as the map has it.
    pub fn zone_number(&self, zone: Ptr<Zone>) -> usize {
        (zone.address() - self.zones.address()) / size_of::<Zone>()
    }

    /// Whether analogue turning would turn this player on the next tick.
    pub fn can_turn(&self, player: usize) -> bool {
        self.is_reading_input() && self.players.get(player).is_some_and(|&at| self.mem[at].is_walking())
    }

    /// The whole heading that a player would have after an analogue turn.
    pub fn heading_after(&self, player: usize, turn: i16) -> Word {
        player::walk::turned_exactly(self.mem[self.players[player]].heading, turn).whole()
    }

    /// Whether a press of fire would do anything on the next tick.
    pub fn is_ready_to_fire(&self, player: usize) -> bool {
        self.players.get(player).is_some_and(|&at| self.mem[at].reloading == 0 || !self.mem[at].is_walking())
    }

    /// The texture that the Defender cabinet draws on, once someone has walked up to it.
    pub fn cabinet_texture(&self) -> Option<TextureId> {
        self.state.defender.texture()
    }

    /// In 1995 the joysticks stay as they were once the level has begun to end.
    fn is_reading_input(&self) -> bool {
        self.state.leaving.is_none() || self.edition.rules.reads_input_while_leaving
    }

    fn leave(&mut self, outcome: Outcome) {
        self.state.leaving = Some(outcome);
        self.owe(outcome);
    }

    fn owe(&mut self, outcome: Outcome) {
        self.state.owed.get_or_insert((outcome, self.state.tick));
    }

    /// The other player; for a lone player, none (`getother`).
    fn other_player(&self, player: Ptr<Object>) -> Option<Ptr<Object>> {
        self.players.iter().copied().find(|&other| other != player)
    }

    fn input(&self, player: Ptr<Object>) -> Input {
        self.state.inputs[self.mem[player].player_number.index()]
    }

    fn next_birth(&mut self) -> Word {
        self.state.births += 1;
        self.state.births
    }
}

/// Whether an object is still there after its routine. The original unwinds the stack (`killobject`).
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[must_use]
enum Fate {
    Stays,
    Goes,
}

#[cfg(all(test, not(target_arch = "wasm32")))]
mod tests;
