//! Sets a level up (`scriptplay`).

use strum::{EnumString, IntoStaticStr, VariantArray};

use super::defender::Defender;
use super::kinds::{FULL_HEALTH, SLOWEST_RELOAD};
use super::texture_table::TextureTable;
use super::vicinity::Vicinity;
use super::{Difficulty, Gore, MAX_OBJECTS, State, World, Zone, art, events, gore, walls};
use crate::data::{DataError, GameData};
use crate::edition::Edition;
use crate::formats::map::{Action, Map, Pose};
use crate::machine::{List, Mem, Ptr, Random, Word};

const LOADING_SEED: u16 = 0xa3f7;
const PLAYING_SEED: u16 = 0x1f3a;

/// Who plays (`gametype`).
#[derive(
    Debug, Clone, Copy, Default, PartialEq, Eq, EnumString, IntoStaticStr, VariantArray, serde::Serialize,
)]
#[cfg_attr(all(feature = "web", target_arch = "wasm32"), derive(tsify::Tsify))]
#[strum(serialize_all = "lowercase")]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum Mode {
    /// One player.
    #[default]
    Single,
    /// Two players against the monsters, with their lives shared.
    Coop,
    /// Two players against each other.
    Combat,
}

impl Mode {
    pub(crate) fn players(self) -> usize {
        if self == Self::Single { 1 } else { 2 }
    }
}

/// What a player carries from level to level.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Kit {
    pub lives: i16,
    pub health: i16,
    pub weapon: i16,
    pub reload: u8,
}

impl Default for Kit {
    fn default() -> Self {
        Self { lives: 3, health: FULL_HEALTH, weapon: 0, reload: SLOWEST_RELOAD }
    }
}

/// All that decides a level's first tick.
#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub struct Setup {
    /// The rules that it is played by, and the names of its files.
    pub edition: &'static Edition,
    /// A file in the edition's folder of maps, or a path with a `/` in it.
    pub map: String,
    /// Names the floor and the ceiling.
    pub tile: String,
    pub mode: Mode,
    pub gore: Gore,
    pub difficulty: Difficulty,
    pub kits: [Kit; 2],
}

impl Setup {
    pub fn map_file(&self) -> String {
        self.edition.files.map_file(&self.map)
    }
}

impl World {
    /// Loads a level into `mem`, which a finished level may have used.
    pub fn load(mut mem: Mem, data: &GameData, setup: &Setup) -> Result<Self, DataError> {
        let map = data.load(&setup.map_file(), Map::parse)?;
        mem.clear();
        let first_record = Ptr::at(mem.used());
        let objects = List::new(&mut mem, MAX_OBJECTS);
        let drops = List::new(&mut mem, gore::MAX_DROPS);
        let decals = List::new(&mut mem, gore::MAX_DECALS);
        let doors = List::new(&mut mem, walls::MAX_DOORS);
        let polygons = List::new(&mut mem, walls::MAX_POLYGONS);
        let defender = Defender::new(&mut mem, &setup.tile);
        let zones: Vec<Zone> = map.zones.iter().map(|zone| zerocopy::transmute!(zone.to_bytes())).collect();
        let zones = mem.store(&zones);
        let texture_table = TextureTable::new(&mut mem, &map.animations);
        let records = (first_record, mem.used() - first_record.address());
        let textures = &mut mem[texture_table.shown];
        let (art, object_sprites) = art::load(data, setup.edition, &map, &setup.tile, textures)?;
        let cabinet_textures = cabinet_textures(&map).map(|number| textures[number]).collect();

        let state = State {
            tick: 0,
            random: Random::new(LOADING_SEED),
            gore: setup.gore,
            difficulty: setup.difficulty.in_mode(setup.mode),
            leftovers: Default::default(),
            finished: None,
            leaving: None,
            owed: None,
            inputs: Default::default(),
            query: Word::ZERO,
            nearest_wall: Ptr::NULL,
            last_grunt: Word::ZERO,
            changed_texture: 0,
            soul_suck: None,
            defender,
            births: Word::ZERO,
            tally: Default::default(),
        };
        let (mode, starts, sounds) = (setup.mode, Vec::new(), Vec::with_capacity(MAX_OBJECTS));
        let players = vec![Ptr::NULL; mode.players()];
        let mut world = Self {
            edition: setup.edition,
            walls_near: Vicinity::new(&map.walls),
            triggers_near: Vicinity::new(&map.triggers),
            mem,
            map,
            art,
            mode,
            objects,
            drops,
            decals,
            polygons,
            doors,
            zones,
            players,
            starts,
            object_sprites,
            texture_table,
            records,
            cabinet_textures,
            sounds,
            play_events: Vec::with_capacity(MAX_OBJECTS),
            ticks_per_frame: 1,
            state,
        };
        world.populate(&setup.kits).ok_or_else(|| {
            DataError::unusable(&setup.map_file(), "its objects leave no room for a player")
        })?;
        Ok(world)
    }

    fn populate(&mut self, kits: &[Kit; 2]) -> Option<()> {
        events::run(self, 1, None);
        for (number, kit) in (0..self.mode.players()).zip(kits) {
            // A map made for one player starts the second beside the first.
            if number == 1 && self.players[1] == Ptr::NULL {
                events::spawn(self, 1, self.starts[0]);
            }
            let player = &mut self.mem[self.players[number].get()?];
            *player.lives_mut() = kit.lives.into();
            if self.mode != Mode::Combat {
                player.weapon = kit.weapon.into();
                // Someone who was dead as the partner reached the exit starts whole.
                if kit.health != 0 {
                    (player.health, player.reload) = (kit.health.into(), kit.reload);
                }
            }
            player.drop_powers(&self.edition.rules);
            let [x, z, heading] = [player.x, player.z, player.heading].map(|part| part.whole().get());
            self.starts.push(Pose { x, y: 0, z, heading });
        }
        self.sounds.clear();
        self.state.random = Random::new(PLAYING_SEED);
        Some(())
    }

    /// What the players take to the next level (`levelover`, `combatwon`).
    pub fn kits(&self) -> [Kit; 2] {
        let mut kits = [Kit::default(); 2];
        for (kit, player) in kits.iter_mut().zip(self.players.iter().map(|&player| &self.mem[player])) {
            let [lives, health, weapon] = [player.lives(), player.health, player.weapon].map(Word::get);
            *kit = Kit { lives, health, weapon, reload: player.reload };
        }
        if self.mode == Mode::Coop {
            let shared = kits[0].lives.max(kits[1].lives);
            kits = kits.map(|kit| Kit { lives: shared, ..kit });
        }
        kits
    }
}

/// The textures that a Defender cabinet may draw on: any that an event can put on a wall.
fn cabinet_textures(map: &Map) -> impl Iterator<Item = usize> {
    let mut changed = [false; 256];
    if map.events.iter().flatten().any(|action| matches!(action, Action::Teleport(pose) if pose.y != 0)) {
        for action in map.events.iter().flatten() {
            if let Action::ChangeTexture(_, number) = action {
                changed[usize::from(*number)] = true;
            }
        }
    }
    (0..256).filter(move |&number| changed[number])
}
