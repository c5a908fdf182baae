//! A digest of all that the rules read and change, by which a remote link knows that two games are the same.
//!
//! It is never stored. A save's `check` line and a trace hold [`World::digest`], which covers less.

use zerocopy::IntoBytes;

use super::gore::Decal;
use super::{Difficulty, Input, State, World};
use crate::art::ImageId;
use crate::machine::digest::{self, Digest};
use crate::machine::{Linked, List, Mem};

impl World {
    /// Two players' art may differ, so no picture is in it and no address of one. The records' own addresses
    /// are, since every level has them in the same place.
    pub fn whole_digest(&self) -> u32 {
        let (mem, mut digest) = (&self.mem, digest::new());
        add_list(&mut digest, mem, self.objects, |_| {});
        add_list(&mut digest, mem, self.decals, |decal: &mut Decal| decal.image = ImageId::default());
        add_list(&mut digest, mem, self.drops, |_| {});
        add_list(&mut digest, mem, self.doors, |_| {});
        add_list(&mut digest, mem, self.polygons, |_| {});
        digest.update(self.zones().as_bytes());
        self.state.add_to(&mut digest, mem);
        digest.finalize()
    }
}

/// Adds the freed records too, because the game uses what is left in them.
pub(super) fn add_list<T: Linked>(
    digest: &mut Digest,
    mem: &Mem,
    list: List<T>,
    forget_art: impl Fn(&mut T),
) {
    for at in list.iter(mem).chain(list.freed(mem)) {
        let Ok(mut record) = T::read_from_bytes(mem[at].as_bytes()) else {
            unreachable!("the sizes are equal")
        };
        forget_art(&mut record);
        digest.update(at.as_bytes());
        digest.update(record.as_bytes());
    }
}

impl State {
    fn add_to(&self, digest: &mut Digest, mem: &Mem) {
        // Every field is named, so that a new one cannot be forgotten.
        let Self {
            tick,
            random,
            gore,
            difficulty: Difficulty { skill, speed, aim_help, endless_lives },
            leftovers,
            finished,
            leaving,
            owed,
            inputs,
            query,
            nearest_wall,
            last_grunt,
            changed_texture,
            soul_suck,
            defender,
            births,
            // The rules never read it.
            tally: _,
        } = self;
        let (owed, owed_since) = owed.unzip();
        let outcomes = [*finished, *leaving, owed].map(|outcome| outcome.map_or(0, |outcome| outcome as u8));
        digest.update(&outcomes);
        digest.update([*tick, owed_since.unwrap_or(0)].as_bytes());
        digest.update(&[*gore as u8, *changed_texture, random.place() as u8]);
        digest.update(&[*skill as u8, *speed as u8, (*aim_help).into(), (*endless_lives).into()]);
        digest.update(leftovers);
        digest.update(random.table().as_bytes());
        digest.update([*query, *last_grunt, *births].as_bytes());
        digest.update(nearest_wall.as_bytes());
        // A link carries no cheats.
        for &Input { forward, steer, sidestep, fire, turn, cheat: _ } in inputs {
            digest.update([forward.into(), steer.into(), sidestep.into(), fire.into(), turn].as_bytes());
        }
        if let Some(suck) = soul_suck {
            digest.update([suck.sucker, suck.victim].as_bytes());
            digest.update(suck.heading.as_bytes());
        }
        defender.add_to(digest, mem);
    }
}

#[cfg(all(test, not(target_arch = "wasm32")))]
mod tests {
    use strum::VariantArray;

    use super::*;
    use crate::data::{Files, GameData};
    use crate::formats::texture::TEXTURE_BYTES;
    use crate::machine::Word;
    use crate::world::{Mode, Part, Setup};

    fn world(data: &GameData) -> World {
        let setup = Setup { map: "map1_1".into(), tile: "1".into(), mode: Mode::Coop, ..Setup::default() };
        World::load(Mem::new(), data, &setup).unwrap()
    }

    #[test]
    fn it_covers_what_a_saves_check_leaves_out() {
        type Change = fn(&mut World);
        let changes: [(&str, Change); 7] = [
            ("a door", |world| _ = world.doors.push_back(&mut world.mem)),
            ("a polygon", |world| _ = world.polygons.push_back(&mut world.mem)),
            ("Defender", |world| world.state.defender.start(&mut world.mem)),
            ("a timer", |world| world.mem[world.players[0]].message_timer += 1),
            ("an outcome", |world| world.leave(crate::world::Outcome::LevelDone)),
            ("the last grunt", |world| world.state.last_grunt += 1),
            ("a freed record", |world| {
                let drop = world.drops.push_back(&mut world.mem).unwrap();
                world.mem[drop].colour = Word::new(1);
                world.drops.remove(&mut world.mem, drop);
            }),
        ];
        let mut world = world(&crate::builtin::game());
        let (start, check, whole) = (world.snapshot(), world.digest(Part::VARIANTS), world.whole_digest());
        for (name, change) in changes {
            change(&mut world);
            assert_eq!(world.digest(Part::VARIANTS), check, "{name}");
            assert_ne!(world.whole_digest(), whole, "{name}");
            world.restore(&start);
            assert_eq!(world.whole_digest(), whole, "{name}");
        }
    }

    #[test]
    fn it_is_the_same_wherever_the_art_lies() {
        let (data, mut repainted) = (crate::builtin::game(), crate::builtin::game());
        let ours = world(&data);
        let walls = format!("txts/{}", ours.map.texture_files[0]);
        repainted.insert(&walls, &other_walls(&data, &walls));
        let mut worlds = [ours, world(&repainted)];
        let [our_count, their_count] = worlds.each_ref().map(|world| world.art.walls.origins().len());
        assert_ne!(our_count, their_count, "the art is the same");
        for tick in 0..1000 {
            let input =
                Input { forward: 1, steer: (tick / 40 % 2) as i8, fire: tick % 2 == 0, ..Input::default() };
            for world in &mut worlds {
                world.tick([input; 2]);
            }
            assert_eq!(worlds[0].whole_digest(), worlds[1].whole_digest(), "tick {tick}");
        }
    }

    /// A file of wall textures that is longer than this one.
    fn other_walls(data: &GameData, name: &str) -> Vec<u8> {
        let walls = data.read(name).unwrap();
        let (header, rest) = walls.split_first_chunk::<4>().unwrap();
        let palette_offset = u32::from_be_bytes(*header) + TEXTURE_BYTES as u32;
        [&palette_offset.to_be_bytes()[..], &rest[..TEXTURE_BYTES], rest].concat()
    }
}
