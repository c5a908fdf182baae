//! Whether the walls keep a player in.

use std::f32::consts::TAU;

use super::{PLAYER_RADIUS, Report, walls_of};
use crate::formats::map::{MAX_ZONES, Map};
use crate::route::{Line, Reach, Vec2, moved_by};

/// Ends that are this close count as joined.
const JOINT: f32 = 2.0;
/// From a wall to floor that a player who is up against it surely stands on.
const STEP_BACK: f32 = PLAYER_RADIUS + 16.0;

pub fn check(map: &Map, reach: &Reach, report: &mut Report) {
    let mut moves = [false; MAX_ZONES];
    for action in map.events.iter().flatten() {
        moves[moved_by(action)].fill(true);
    }
    let all: Vec<(Line, bool)> =
        walls_of(map).into_iter().map(|wall| (Line::from(&map.zones[wall]), moves[wall])).collect();
    let fixed: Vec<Line> = all.iter().filter(|(_, moves)| !moves).map(|&(wall, _)| wall).collect();

    let way_out = reach.way_out();
    if let Some(&last) = way_out.last() {
        return match way_out.iter().position(|&place| !is_indoors(&fixed, place)) {
            Some(0) => report.warn(Some(way_out[0]), "A player starts or arrives here, outside every room."),
            gap => report.warn(Some(gap.map_or(last, |gap| way_out[gap])), "The room leaks here."),
        };
    }
    for &wall in &fixed {
        let others = || all.iter().map(|&(other, _)| other).filter(move |&other| other != wall);
        let (middle, back) = (wall.at(0.5), (wall.end - wall.start).normalize_or_zero().perp());
        let probe = Line { start: middle - back * JOINT, end: middle + back * STEP_BACK };
        let shields = |other: Line| other.faces(probe.end) && probe.crossing(other).is_some();
        if reach.contains(probe.end) && !others().any(shields) {
            report.warn(Some(middle), "A player can get behind this wall, and from there it is not seen.");
            continue;
        }
        for end in [wall.start, wall.end] {
            let nearby = end.move_towards(middle, STEP_BACK) - back * STEP_BACK;
            if reach.contains(nearby) && others().all(|other| other.distance(end) > JOINT) {
                report.warn(Some(end), "This wall's end meets no other, so there is a crack.");
            }
        }
    }
}

/// The walls of a room go once round a place in it, clockwise. A gap takes away only its share of that turn.
fn is_indoors(walls: &[Line], place: Vec2) -> bool {
    let angle = |wall: &Line| {
        let [from, to] = [wall.start - place, wall.end - place];
        libm::atan2f(to.perp_dot(from), from.dot(to))
    };
    walls.iter().map(angle).sum::<f32>() > TAU / 2.0
}
