//! What the automap, the way and the ghost ask of a level. None of it changes anything.

use super::behaviour::Logic;
use super::kinds::PLAYER;
use super::{Object, World};
use crate::art::SpriteId;
use crate::formats::map::{Action, FIRST_REPEATING, Motion};
use crate::machine::Ptr;
use crate::route::{Events, Line, place};

impl World {
    /// The events that have happened. One that repeats is never spent, and counts once its walls have moved.
    pub fn fired_events(&self) -> Events {
        let (zones, mut fired) = (self.zones(), Events::AT_START);
        let has_moved = |action: &Action| match *action {
            Action::OpenDoor(wall) => Some(zones[usize::from(wall)].open_or_event != 0),
            Action::Move(motion) => Some(self.moving_walls().any(|wall| wall == usize::from(motion.first))),
            _ => None,
        };
        for (number, event) in self.map.trigger_lines() {
            let moves = self.map.events[event - 1].iter().filter_map(has_moved);
            if zones[number].open_or_event < 0 || (event >= FIRST_REPEATING && moves.min() == Some(true)) {
                fired = fired.with(event);
            }
        }
        fired
    }

    /// Where a wall or a trigger line is now.
    pub fn zone_line(&self, number: usize) -> Line {
        let zone = &self.zones()[number];
        let [start, end] = [zone.left, zone.right].map(|end| place(end.x.get(), end.z.get()));
        Line { start, end }
    }

    /// The zones of the polygons that have been set turning or morphing.
    pub fn moving_walls(&self) -> impl Iterator<Item = usize> {
        self.polygons.iter(&self.mem).map(|polygon| &self.mem[polygon]).flat_map(|polygon| {
            let first = self.zone_number(polygon.first);
            first..first + polygon.count.index()
        })
    }

    /// Whether a polygon that morphs once has yet to come to rest.
    pub fn is_wall_settling(&self) -> bool {
        let mut polygons = self.polygons.iter(&self.mem).map(|polygon| &self.mem[polygon]);
        polygons.any(|polygon| polygon.flags == Motion::MORPHS && polygon.speed != 0)
    }

    /// The living monster whose death ends the level.
    pub fn boss(&self) -> Option<&Object> {
        self.objects
            .iter(&self.mem)
            .map(|at| &self.mem[at])
            .find(|object| object.logic.get() == Logic::Dragon)
    }

    /// Whether the level has begun to end.
    pub fn is_ending(&self) -> bool {
        let is_dead_boss = |at: Ptr<Object>| self.mem[at].logic.get() == Logic::DragonDead;
        self.state.owed.is_some() || self.objects.iter(&self.mem).any(is_dead_boss)
    }

    /// Whether a player is fading out on their way through a teleport.
    pub fn is_teleporting(&self, player: &Object) -> bool {
        player.pixelation_speed > 0 && self.state.leaving.is_none()
    }

    /// The sprite of a living player.
    pub fn player_sprite(&self) -> SpriteId {
        self.object_sprites.get(PLAYER.sprites)[0]
    }
}
