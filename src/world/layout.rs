//! The original's names for an object's fields, which replays and dumps use.

use std::mem::offset_of;

use zerocopy::IntoBytes;

use super::{Object, World};

macro_rules! offsets {
    ($record:ty: $($name:ident = $($field:ident).+),+) => {
        &[$((stringify!($name), offset_of!($record, $($field).+))),+]
    };
}

/// The fields that the traces digest, without `ob_`. Where two names share a word, both are here.
#[rustfmt::skip]
pub const DIGESTED: &[(&str, usize)] = offsets!(Object:
    x = x, y = y, z = z, rot = heading, rotspeed = turn_speed, movspeed = speed, eyey = eye_y,
    firey = muzzle_y, gutsy = guts_y, mega = mega, othery = mega, colltype = is, collwith = touches,
    damage = damage, hitpoints = health, think = unused, frame = frame, framespeed = frame_speed,
    base = delay_base, range = delay_range, weapon = weapon, reload = reload, reloadcnt = reloading,
    hurtpause = flinch_ticks, firerate = attack_period, punchrate = attack_period, bouncecnt = bounces,
    firecnt = burst, something = burst, scale = scale, lastbut = trigger_held, blood = blood, ypad = padding,
    oldrot = previous_heading, newrot = unused_heading, yvec = y_speed, xvec = x_speed, zvec = z_speed,
    radsq = radius_squared, rad = radius, delay = delay, delay2 = bob_or_shots, bounce = bob_or_shots,
    hurtwait = flinching, nxvec = lives_or_direction_x, lives = lives_or_direction_x, nzvec = direction_z,
    infra = direction_z, thermo = thermo, invisible = invisible, hyper = hyper, messlen = message_length,
    paltimer = tint_timer, pixsize = pixelation, pixsizeadd = pixelation_speed, telex = destination_x,
    telez = destination_z, telerot = destination_heading
);

/// Longs that hold addresses in the original.
#[rustfmt::skip]
const ADDRESSES: &[(&str, usize)] = offsets!(Object:
    next = links.next, prev = links.previous, shape = sprite, logic = logic, render = look, hit = on_hit,
    die = on_death, oldlogic = logic_after_attack, oldlogic2 = logic_after_flinch, oldhit = on_hit_after_flinch,
    olddie = role, washit = touching, window = birth, mess = message, palette = tint, chunks = pieces
);

/// Words for the input device and the HUD.
const PERIPHERALS: &[(&str, usize)] =
    offsets!(Object: cntrl = player_number, update = has_hit, messtimer = message_timer);

/// An object as the traces digest it.
pub fn digested(object: &Object) -> [u8; size_of::<Object>()] {
    let mut bytes: [u8; size_of::<Object>()] = object.as_bytes().try_into().expect("the sizes are equal");
    for (fields, size) in [(ADDRESSES, 4), (PERIPHERALS, 2)] {
        for &(_, offset) in fields {
            bytes[offset..offset + size].fill(0);
        }
    }
    bytes
}

/// A word of a player's that a replay's `set` line may write.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Field(u8);

impl Field {
    /// The others could turn a player into something that the rules do not expect.
    #[rustfmt::skip]
    pub const NAMES: [&str; 15] = [
        "x", "z", "rot", "hitpoints", "lives", "weapon", "reload", "bouncecnt", "hyper", "invisible", "mega",
        "thermo", "damage", "movspeed", "bounce",
    ];

    pub fn named(name: &str) -> Option<Self> {
        Self::NAMES.iter().position(|&known| known == name).map(|index| Self(index as u8))
    }

    pub fn name(self) -> &'static str {
        Self::NAMES[usize::from(self.0)]
    }
}

impl World {
    pub fn set_field(&mut self, player: usize, field: Field, value: i16) {
        let offset =
            DIGESTED.iter().find(|(name, _)| *name == field.name()).expect("it is a digested field").1;
        let player = &mut self.mem[self.players[player]];
        player.as_mut_bytes()[offset..offset + 2].copy_from_slice(&value.to_be_bytes());
        if matches!(field.name(), "x" | "z" | "rot") {
            player.jumps += 1;
        }
    }
}

#[cfg(test)]
mod tests {
    use std::collections::BTreeMap;

    use super::super::defender::Actor;
    use super::super::gore::{Decal, Drop};
    use super::super::walls::{Corner, Door, Polygon, Zone};
    use super::*;

    #[test]
    fn every_offset_is_the_originals() {
        let mut ours = BTreeMap::new();
        let mut add = |prefix: &str, base: usize, fields: &[(&str, usize)]| {
            ours.extend(fields.iter().map(|(name, offset)| (format!("{prefix}_{name}"), base + offset)));
        };
        add("ob", 0, &[DIGESTED, ADDRESSES, PERIPHERALS, offsets!(Object: info = turn_speed)].concat());
        add(
            "bl",
            0,
            offsets!(Drop: next = links.next, prev = links.previous, x = x, y = y, z = z,
            xvec = x_speed, yvec = y_speed_or_sucker, dest = y_speed_or_sucker, zvec = z_speed, color = colour),
        );
        add("go", 0, offsets!(Decal: next = links.next, prev = links.previous, x = x, z = z, shape = image));
        add(
            "zo",
            0,
            offsets!(Zone: done = query, lx = left.x, lz = left.z, rx = right.x, rz = right.z,
            a = normal.x, b = normal.z, na = along.x, nb = along.z, ln = length, t = textures, sc = repeats,
            open = open_or_event, ev = open_or_event),
        );
        add(
            "do",
            0,
            offsets!(Door: next = links.next, prev = links.previous, poly = wall, lx = left.x,
            lz = left.z, rx = right.x, rz = right.z, frac = progress, fracadd = speed),
        );
        add(
            "rp",
            0,
            offsets!(Polygon: next = links.next, prev = links.previous, speed = speed, rot = progress,
            flags = flags, cx = centre.x, cz = centre.z, first = first, num = count),
        );
        let corners = offset_of!(Polygon, corners);
        add(
            "rp",
            corners,
            offsets!(Corner: vx = offset.x, lx = offset.x, vz = offset.z, lz = offset.z,
            ox = base.x, na = base.x, oz = base.z, nb = base.z),
        );
        add("rp", corners, &[("more", size_of::<Corner>())]);
        add(
            "de",
            0,
            offsets!(Actor: next = links.next, prev = links.previous, xa = x_speed, ya = y_speed, x = x,
            y = y, shape = shape, delay = delay, colltype = deadly, collwith = unused, logic = role),
        );
        let sizes = [
            ("ob", size_of::<Object>()),
            ("bl", size_of::<Drop>()),
            ("go", size_of::<Decal>()),
            ("zo", size_of::<Zone>()),
            ("do", size_of::<Door>()),
            ("rp", size_of::<Polygon>()),
            ("de", size_of::<Actor>()),
        ];
        for (prefix, size) in sizes {
            add(prefix, 0, &[("size", size)]);
        }

        let symbols: serde_json::Value =
            serde_json::from_str(include_str!("../../tests/oracle/symbols.json")).unwrap();
        let mut theirs: BTreeMap<String, usize> = serde_json::from_value(symbols["fields"].clone()).unwrap();
        // A window is bitplanes and copper lists, which have no counterpart here.
        theirs.retain(|name, _| !name.starts_with("wi_"));
        assert_eq!(ours, theirs);
    }
}
