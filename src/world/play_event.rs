//! What happened in a tick, for programs. The rules never read it, and no trace holds it.

use serde::Serialize;

use super::{Object, ObjectKind, Outcome, Role, World};
use crate::deferred;
use crate::machine::{Ptr, Word};

/// Something that happened in a level. Players count from 0, and an `id` is that of a [`SeenObject`](crate::SeenObject).
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize)]
#[cfg_attr(all(feature = "web", target_arch = "wasm32"), derive(tsify::Tsify))]
#[serde(tag = "type", rename_all = "lowercase")]
#[non_exhaustive]
pub enum PlayEvent {
    /// A player fired a bullet. The mega weapon fires two or three at once.
    Shot {
        /// Who fired it.
        player: u8,
    },
    /// A player's bullet struck a monster, a missile or the rival, or a player ran into a monster.
    Hit {
        /// Who dealt the blow.
        player: u8,
        /// What was struck.
        id: u16,
        /// What that is.
        kind: ObjectKind,
        /// The points of health that the blow was worth.
        damage: i16,
    },
    /// A hit was a monster's last.
    Kill {
        /// Who dealt it.
        player: u8,
        /// The monster.
        id: u16,
        /// What that was.
        kind: ObjectKind,
    },
    /// A player lost health.
    Hurt {
        /// Who did.
        player: u8,
        /// The points of health that the blow was worth.
        damage: i16,
    },
    /// A player took a pick-up.
    Pickup {
        /// Who did.
        player: u8,
        /// The pick-up.
        id: u16,
        /// What that was.
        kind: ObjectKind,
    },
    /// A wall began to slide open. A door in two halves has an event for each.
    Door {
        /// Its number in the map.
        wall: u16,
    },
    /// A player died.
    Death {
        /// Who did.
        player: u8,
    },
    /// The level ended. This is its last event.
    Outcome {
        /// How it ended.
        outcome: Outcome,
    },
}

/// What the rules say of an object. Deferred code works out the events, to keep them out of the page's first load.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Cause {
    Fired,
    Struck,
    StruckDown,
    /// It has left the level on touching another.
    Gone,
    Died,
    /// These two concern no object.
    DoorOpened,
    TickOver,
}

impl World {
    /// Says what became of an object alone.
    #[inline]
    pub(super) fn report(&mut self, cause: Cause, me: Ptr<Object>) {
        self.report_with(cause, me, me, Word::ZERO);
    }

    /// `number` is the damage of a blow, or the wall of a door.
    #[inline(never)]
    pub(super) fn report_with(&mut self, cause: Cause, me: Ptr<Object>, by: Ptr<Object>, number: Word) {
        deferred::if_here(|| self.add_events(cause, me, by, number));
    }

    fn add_events(&mut self, cause: Cause, me: Ptr<Object>, by: Ptr<Object>, number: Word) {
        let event = match cause {
            Cause::Struck | Cause::StruckDown => {
                return self.add_blow(me, by, number.get(), cause == Cause::StruckDown);
            }
            Cause::Fired => Some(PlayEvent::Shot { player: self.mem[me].seat() }),
            Cause::Gone => {
                let (taken, player) = (&self.mem[me], self.mem[by].seat());
                matches!(taken.role.get(), Role::Pickup | Role::Weapon).then(|| PlayEvent::Pickup {
                    player,
                    id: taken.id(),
                    kind: self.kind_of(taken),
                })
            }
            Cause::Died => Some(PlayEvent::Death { player: self.mem[me].seat() }),
            Cause::DoorOpened => Some(PlayEvent::Door { wall: number.unsigned() }),
            Cause::TickOver => self.outcome().map(|outcome| PlayEvent::Outcome { outcome }),
        };
        self.play_events.extend(event);
    }

    fn add_blow(&mut self, me: Ptr<Object>, by: Ptr<Object>, damage: i16, is_fatal: bool) {
        let (me, by) = (&self.mem[me], &self.mem[by]);
        let (is_monster, is_player) = (me.role.get() == Role::Monster, me.role.get() == Role::Player);
        if is_monster || by.is_players_shot() {
            let (player, id, kind) = (by.seat(), me.id(), self.kind_of(me));
            self.play_events.push(PlayEvent::Hit { player, id, kind, damage });
            self.play_events.extend((is_monster && is_fatal).then_some(PlayEvent::Kill { player, id, kind }));
        }
        if is_player && damage > 0 {
            self.play_events.push(PlayEvent::Hurt { player: me.seat(), damage });
        }
    }
}

impl Object {
    /// The number of a player, or of the one who fired a shot.
    fn seat(&self) -> u8 {
        self.player_number.get() as u8
    }

    /// Tells it from the level's other objects.
    pub fn id(&self) -> u16 {
        self.birth.unsigned()
    }
}
