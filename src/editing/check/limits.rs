//! The sizes of the original's tables.

use super::{Meter, Report, Severity, middle_of, place_of};
use crate::formats::map::{
    Action, CELL_SIDE, EXIT, FIRST_REPEATING, GRID_SIDE, MAX_POLYGON_WALLS, MAX_TEXTURE_FILES, MAX_ZONES,
    Map, Pose,
};
use crate::route::{Line, Vec2};
use crate::world::{MAX_DOORS, MAX_OBJECTS, MAX_POLYGONS};

/// The original keeps a wall's ends in eighths of a unit from the eye, in a word.
const LONGEST_WALL: usize = 2048;

impl Report {
    /// Adds a meter, and a problem if it is past its end.
    pub(super) fn measure(
        &mut self,
        meter: Meter,
        place: Option<Vec2>,
        (severity, result): (Severity, &str),
    ) {
        let Meter { name, used, most } = meter;
        if used > most {
            self.add(severity, place, format!("{name}: {used}, and the most is {most}. {result}"));
        }
        self.meters.push(meter);
    }
}

/// False if the map cannot be written, even with a start.
pub fn check(map: &Map, report: &mut Report) -> bool {
    let errors = report.problems.len();
    let actions = || map.events.iter().flatten();
    let meter = |name, used, most| Meter { name, used, most };
    let refused = (Severity::Error, "The game would refuse the level.");
    let warn = |result| (Severity::Warning, result);

    report.measure(
        meter("Walls and triggers", map.zones.len(), MAX_ZONES),
        middle_of(map, MAX_ZONES),
        refused,
    );
    report.measure(meter("Texture files", map.texture_files.len(), MAX_TEXTURE_FILES), None, refused);
    let polygons = || actions().filter(|action| matches!(action, Action::Move(_)));
    let size = |action: &Action| if let Action::Move(motion) = action { motion.count.into() } else { 0 };
    let largest = polygons().max_by_key(|action| size(action));
    let walls = meter("Walls in one polygon", largest.map_or(0, size), MAX_POLYGON_WALLS);
    report.measure(walls, largest.and_then(|action| place_of(map, action)), refused);
    let is_within_format = report.problems.len() == errors;

    let past = |action: Option<&Action>| action.and_then(|action| place_of(map, action));
    let objects = || actions().filter(|action| matches!(action, Action::Spawn(..)));
    let crowded = warn("Bullets count too, and what finds no room does not appear.");
    report.measure(
        meter("Objects", objects().count(), MAX_OBJECTS),
        past(objects().nth(MAX_OBJECTS)),
        crowded,
    );
    let moving = meter("Moving polygons", polygons().count(), MAX_POLYGONS);
    report.measure(moving, past(polygons().nth(MAX_POLYGONS)), warn("The rest stand still."));
    let doors =
        map.events.iter().map(|event| event.iter().filter(|action| matches!(action, Action::OpenDoor(_))));
    let most_doors: Vec<&Action> =
        doors.max_by_key(|doors| doors.clone().count()).into_iter().flatten().collect();
    let opening = meter("Doors that open at once", most_doors.len(), MAX_DOORS);
    report.measure(opening, past(most_doors.last().copied()), warn("An Amiga would crash."));

    let longest = map.zones.iter().map(Line::from).max_by_key(|line| line.length() as usize);
    let length = meter("Longest wall", longest.map_or(0, |line| line.length() as usize), LONGEST_WALL);
    report.measure(length, longest.map(|line| line.at(0.5)), warn("Split it, or it is drawn wrongly."));
    for (name, events) in
        [("Events that happen once", 2..FIRST_REPEATING), ("Events that repeat", FIRST_REPEATING..EXIT)]
    {
        let has_line = |event| map.trigger_lines().any(|(_, other)| other == event);
        let used =
            events.clone().filter(|&event| !map.events[event - 1].is_empty() || has_line(event)).count();
        report.meters.push(meter(name, used, events.len()));
    }

    let side = GRID_SIDE as f32 * CELL_SIDE as f32;
    let ends = map.zones.iter().map(Line::from).flat_map(|line| [line.start, line.end]);
    for outside in ends.filter(|end| end.min_element() < 0.0 || end.max_element() > side) {
        report.warn(Some(outside), "This is off the edge of the map, where walls are neither seen nor felt.");
    }
    is_within_format && is_writable(map, report)
}

fn is_writable(map: &Map, report: &mut Report) -> bool {
    let mut with_start = map.clone();
    with_start.events[0].push(Action::Spawn(0, Pose::default()));
    let refusal = with_start.to_bytes().err();
    if let Some(fault) = &refusal {
        report.error(None, format!("The game would refuse the level: {fault}."));
    }
    refusal.is_none()
}
