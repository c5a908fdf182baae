//! A scene between two ticks, for displays faster than 25 Hz.

use super::{Camera, MAX_OBJECTS, Scene};
use crate::machine::Fixed;

/// All the way from one tick to the next.
pub const WHOLE: u32 = 1 << 16;

impl Scene {
    /// Becomes the moment `part` of the way from `before` to `after`.
    ///
    /// Only places are blended. Whatever is new, or has jumped, is simply where it is after.
    pub fn blend(&mut self, before: &Self, after: &Self, part: u32) {
        self.copy(after);
        let mix = |now: [&mut Fixed; 3], was: [Fixed; 3]| {
            for (now, was) in now.into_iter().zip(was) {
                *now = was.towards(*now, part);
            }
        };
        for (now, was) in
            self.cameras.iter_mut().zip(&before.cameras).filter(|(now, was)| now.jumps == was.jumps)
        {
            mix([&mut now.x, &mut now.y, &mut now.z], [was.x, was.y, was.z]);
            now.steady_y = was.steady_y.towards(now.steady_y, part);
            if let (Some(now), Some(was)) = (&mut now.gun, was.gun) {
                now.sway = [0, 1].map(|axis| was.sway[axis].towards(now.sway[axis], part));
            }
            // With a whole turn filling all 32 bits, the difference is the short way round.
            now.heading =
                Fixed::new(((was.heading << 8).towards(now.heading << 8, part).unsigned() >> 8) as i32);
        }
        for (now, was) in self.zones.iter_mut().zip(&before.zones) {
            if was.visible && (now.left != was.left || now.right != was.right) {
                for (now, was) in
                    now.left.iter_mut().chain(&mut now.right).zip(was.left.into_iter().chain(was.right))
                {
                    *now = was.towards(*now, part);
                }
                now.open =
                    Fixed::new(was.open.into()).towards(Fixed::new(now.open.into()), part).get() as u16;
                now.visible = now.open < 0x8000;
            }
        }

        let places = places_by_slot(before.objects.iter().map(|thing| thing.slot));
        for now in &mut self.objects {
            let was = before.objects.get(usize::from(places[usize::from(now.slot)]));
            if let Some(was) = was.filter(|was| was.id == now.id && was.jumps == now.jumps) {
                mix([&mut now.x, &mut now.y, &mut now.z], [was.x, was.y, was.z]);
            }
        }
        let places = places_by_slot(before.drops.iter().map(|drop| drop.slot));
        for now in &mut self.drops {
            if let Some(was) =
                before.drops.get(usize::from(places[usize::from(now.slot)])).filter(|was| was.id == now.id)
            {
                mix([&mut now.x, &mut now.y, &mut now.z], [was.x, was.y, was.z]);
            }
        }
    }

    /// Like `clone_from`, but sure to keep its buffers.
    pub fn copy(&mut self, other: &Self) {
        (self.tick, self.cabinet) = (other.tick, other.cabinet);
        self.cameras.clone_from(&other.cameras);
        self.huds.clone_from(&other.huds);
        self.wall_grid.clone_from(&other.wall_grid);
        self.zones.clone_from(&other.zones);
        self.objects.clone_from(&other.objects);
        self.decals.clone_from(&other.decals);
        self.drops.clone_from(&other.drops);
        self.moving.clone_from(&other.moving);
        self.textures.clone_from(&other.textures);
    }
}

impl Camera {
    /// Turns right by this many 65536ths of a circle.
    pub fn turn(&mut self, amount: i32) {
        self.heading = Fixed::new((self.heading + (amount << 8)).get() & 0xff_ffff);
    }
}

fn places_by_slot(slots: impl Iterator<Item = u8>) -> [u8; MAX_OBJECTS] {
    let mut places = [0; MAX_OBJECTS];
    for (place, slot) in (0..=u8::MAX).zip(slots) {
        places[usize::from(slot)] = place;
    }
    places
}
