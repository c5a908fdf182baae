//! Copies of a level in play, for rewinding, seeking and rollback. They are never stored.

use zerocopy::IntoBytes;

use super::{State, World, layout};
use crate::formats::texture::TEXTURE_BYTES;
use crate::machine::digest;

/// Good only for a [`World`] that was loaded from the same data and setup.
pub struct Snapshot {
    state: State,
    bytes: Vec<u8>,
}

impl Snapshot {
    pub fn tick(&self) -> u32 {
        self.state.tick
    }
}

impl World {
    pub fn snapshot(&self) -> Snapshot {
        let length = self.records.1 + self.cabinet_textures.len() * TEXTURE_BYTES;
        let mut snapshot = Snapshot { state: self.state.clone(), bytes: Vec::with_capacity(length) };
        self.snapshot_into(&mut snapshot);
        snapshot
    }

    /// Reuses an old snapshot's buffer.
    pub fn snapshot_into(&self, snapshot: &mut Snapshot) {
        snapshot.state = self.state.clone();
        snapshot.bytes.clear();
        let (start, length) = self.records;
        snapshot.bytes.extend_from_slice(self.mem.slice(start, length));
        for &texture in &self.cabinet_textures {
            snapshot.bytes.extend_from_slice(&self.art.walls[texture]);
        }
    }

    pub fn restore(&mut self, snapshot: &Snapshot) {
        self.state = snapshot.state.clone();
        self.sounds.clear();
        let (start, length) = self.records;
        let (records, textures) = snapshot.bytes.split_at(length);
        self.mem.slice_mut(start, length).copy_from_slice(records);
        for (&texture, texels) in self.cabinet_textures.iter().zip(textures.chunks(TEXTURE_BYTES)) {
            self.art.walls[texture].copy_from_slice(texels);
        }
    }

    /// Visits the records of one column of a trace, as the bytes that it digests.
    pub fn visit(&self, part: Part, mut visit: impl FnMut(&[u8])) {
        let mem = &self.mem;
        match part {
            Part::Random => visit(self.state.random.table().as_bytes()),
            Part::Objects => {
                for object in self.objects.iter(mem) {
                    visit(&layout::digested(&mem[object]));
                }
            }
            Part::Gore => {
                for drop in self.drops.iter(mem).map(|drop| &mem[drop]) {
                    visit([drop.x, drop.y, drop.z, drop.x_speed, drop.z_speed].as_bytes());
                }
                for decal in self.decals.iter(mem) {
                    visit([mem[decal].x, mem[decal].z].as_bytes());
                }
            }
            Part::Zones => {
                for zone in self.zones() {
                    visit(&zone.as_bytes()[2..]);
                }
            }
        }
    }

    /// The CRC-32 of the given parts of the state.
    pub fn digest(&self, parts: &[Part]) -> u32 {
        let mut digest = digest::new();
        for &part in parts {
            self.visit(part, |bytes| digest.update(bytes));
        }
        digest.finalize()
    }
}

/// A part of the state, in the order of a trace's columns.
#[derive(Debug, Clone, Copy, PartialEq, Eq, strum::IntoStaticStr, strum::VariantArray)]
#[strum(serialize_all = "lowercase")]
pub enum Part {
    Random,
    Objects,
    Gore,
    Zones,
}
