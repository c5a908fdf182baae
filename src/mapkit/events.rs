//! What happens as a level starts, and when a player steps on a mark.

use glam::IVec2;

use super::Textures;
use super::plan::{COMPASS, Fitting, Plan, middle};
use super::source::{Result, Statement, fail};
use crate::formats::map::{Action, EVENTS, Motion, OBJECT_TYPES, Pose};

/// The names of the object types, in the order of `objinfo`. The game has two pairs of twins, `weapon` with `weapon2` and
/// `infra` with `thermo`.
#[rustfmt::skip]
pub const OBJECTS: [&str; OBJECT_TYPES as usize] = [
    "player1", "player2", "health", "weapon", "thermo", "infra", "invisibility", "hyper", "dragon", "bouncy",
    "marine", "baldy", "terra", "ghoul", "phantom", "demon",
    "weapon1", "weapon2", "weapon3", "weapon4", "weapon5", "lizard", "deathhead", "troll",
];

/// The statements that are read here, once the plan is known.
pub const VERBS: [&str; 9] =
    ["start", "when", "whenever", "exit", "spawn", "teleport", "open", "change", "turn"];

/// The game disarms the triggers of these events once they have fired (`checkevent`)…
const ONCE: std::ops::Range<u8> = 2..19;
/// …but not of these.
const REPEATING: std::ops::Range<u8> = 19..EVENTS as u8;
/// The sizes of the game's pools.
const MAX_OBJECTS: usize = 256;
const MAX_OPENING_DOORS: usize = 16;
const MAX_TURNING: usize = 32;
const MAX_ACTIONS: usize = 512;

/// The actions of events 1 to 24.
pub struct Events(pub [Vec<Action>; EVENTS]);

impl Events {
    pub(super) fn read(
        script: Vec<Statement>,
        plan: &mut Plan,
        textures: &Textures,
        last_line: usize,
    ) -> Result<Self> {
        let mut events = Self(Default::default());
        let (mut once, mut repeating, mut current) = (ONCE, REPEATING, None);
        for mut words in script {
            match words.keyword()?.as_str() {
                "start" => current = Some(1),
                verb @ ("when" | "whenever" | "exit") => {
                    let (number, most) = match verb {
                        "when" => (once.next(), ONCE.len()),
                        "whenever" => (repeating.next(), REPEATING.len()),
                        _ => (Some(EVENTS as u8), 1),
                    };
                    let Some(number) = number else {
                        fail!(words.line, "a map has at most {most} `{verb}` events")
                    };
                    for cell in plan.read_floor(&mut words)? {
                        plan.add_trigger(cell, number)?;
                    }
                    current = Some(number);
                }
                verb => {
                    let actions = read_actions(verb, &mut words, plan, textures)?;
                    let Some(number) = current else {
                        fail!(words.line, "`{verb}` belongs under `start`, `when` or `whenever`")
                    };
                    events.add(number, actions, words.line)?;
                }
            }
            words.end()?;
        }
        for player in 0..2 {
            if !events.0[0].iter().any(|action| matches!(action, Action::Spawn(kind, _) if *kind == player)) {
                fail!(last_line, "`start` must spawn {}", OBJECTS[usize::from(player)]);
            }
        }
        events.load_sprites();
        Ok(events)
    }

    fn add(&mut self, number: u8, actions: Vec<Action>, line: usize) -> Result<()> {
        for action in &actions {
            match action {
                Action::Teleport(_) if number == 1 => fail!(line, "there is nobody to teleport at the start"),
                Action::Spawn(..2, _) if number != 1 => fail!(line, "players are spawned only at the start"),
                Action::OpenDoor(_) | Action::Move(_) if REPEATING.contains(&number) => {
                    fail!(line, "a wall can be set moving only once, so this belongs under `when`")
                }
                Action::OpenDoor(_) if self.0.iter().flatten().any(|other| other == action) => {
                    fail!(line, "this is opened already; opened again, it would slide on into the next cell")
                }
                _ => {}
            }
        }
        let event = &mut self.0[usize::from(number) - 1];
        event.extend(actions);
        let count = |wanted: fn(&&Action) -> bool| event.iter().filter(wanted).count();
        for (count, most, what) in [
            (count(|action| matches!(action, Action::Spawn(..))), MAX_OBJECTS, "spawn"),
            (count(|action| matches!(action, Action::OpenDoor(_))), MAX_OPENING_DOORS, "open"),
            (count(|action| matches!(action, Action::Move(_))), MAX_TURNING, "turn"),
            (event.len(), MAX_ACTIONS, "affect"),
        ] {
            if count > most {
                fail!(line, "one event can {what} at most {most} things, and this makes {count}");
            }
        }
        Ok(())
    }

    /// The game reads files only while a level loads, so event 1 must ask for every sprite.
    fn load_sprites(&mut self) {
        let spawned = |kind: &u16| {
            self.0.iter().flatten().any(|action| matches!(action, Action::Spawn(other, _) if other == kind))
        };
        let loads: Vec<Action> =
            (0..OBJECT_TYPES).filter(spawned).map(|kind| Action::Load(vec![kind])).collect();
        self.0[0].splice(..0, loads);
    }
}

/// Reads a mark and a direction, which is south if there is none.
fn read_poses(words: &mut Statement, plan: &Plan) -> Result<Vec<Pose>> {
    let cells = plan.read_floor(words)?;
    let heading = 64 * if words.has_more() { words.one_of(&COMPASS)? } else { 2 } as i16;
    let pose = |place: IVec2| Pose { x: place.x as i16, y: 0, z: place.y as i16, heading };
    Ok(cells.into_iter().map(middle).map(pose).collect())
}

fn read_actions(verb: &str, words: &mut Statement, plan: &Plan, textures: &Textures) -> Result<Vec<Action>> {
    Ok(match verb {
        "spawn" => {
            let (kind, poses) = (words.one_of(&OBJECTS)? as u16, read_poses(words, plan)?);
            if kind < 2 && poses.len() > 1 {
                fail!(words.line, "a player needs a mark that is in the plan only once");
            }
            poses.into_iter().map(|pose| Action::Spawn(kind, pose)).collect()
        }
        "teleport" => match read_poses(words, plan)?[..] {
            [pose] => vec![Action::Teleport(pose)],
            _ => fail!(words.line, "a teleport needs a mark that is in the plan only once"),
        },
        "open" => {
            let (mark, cells) = plan.read_cells(words)?;
            if !matches!(plan.fitting(mark), Some(Fitting::Panel(_) | Fitting::Closet)) {
                fail!(words.line, "`{mark}` is neither a panel nor a closet");
            }
            let doors = cells.into_iter().flat_map(|cell| plan.walls(cell));
            doors
                .map(|door| plan.check_slide(door).map(|()| Action::OpenDoor(door)))
                .collect::<Result<_>>()?
        }
        "change" => {
            let ((mark, cells), texture) = (plan.read_cells(words)?, textures.read_number(words)?);
            if plan.fitting(mark).is_none() {
                fail!(words.line, "`{mark}` has no texture to change");
            }
            cells
                .into_iter()
                .flat_map(|cell| plan.walls(cell))
                .map(|wall| Action::ChangeTexture(wall, texture))
                .collect()
        }
        "turn" => {
            let ((mark, cells), speed) = (plan.read_cells(words)?, words.number_in("a speed", -64..=64)?);
            if !matches!(plan.fitting(mark), Some(Fitting::Ring(_))) {
                fail!(words.line, "`{mark}` is neither a pillar nor a beam");
            }
            let rings = cells.into_iter().map(|cell| plan.ring(cell));
            rings
                .map(|ring| {
                    Action::Move(Motion { first: ring.start, count: ring.len() as u16, speed, flags: 0 })
                })
                .collect()
        }
        _ => unreachable!("`{verb}` is in VERBS, so it has an arm"),
    })
}
