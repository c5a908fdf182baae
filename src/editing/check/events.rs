//! Whether each event can happen and does something, and whether one of them ends the level.

use super::{Report, middle_of, place_of, start_of};
use crate::formats::map::{Action, EVENTS, EXIT, FIRST_REPEATING, Map, Motion};
use crate::route::Reach;

pub fn check(map: &Map, reach: Option<&Reach>, is_arena: bool, report: &mut Report) {
    let line_of = |event| map.trigger_lines().find(|&(_, other)| other == event).map(|(line, _)| line);
    if !is_arena && reach.is_some_and(|reach| !reach.can_finish(map)) {
        match line_of(EXIT) {
            Some(exit) => report.error(middle_of(map, exit), "There is no way from the start to this exit."),
            None => report.error(start_of(map, 0), "There is no exit, and no dragon to reach and kill."),
        }
    }
    if reach.is_some() && start_of(map, 1).is_none() {
        report
            .warn(start_of(map, 0), "There is no start for player 2, which an Amiga needs for two players.");
    }

    for (event, actions) in (1..=EVENTS).zip(&map.events) {
        let first_place = actions.iter().find_map(|action| place_of(map, action));
        match line_of(event).map(|line| middle_of(map, line)) {
            _ if event == 1 => {}
            None if first_place.is_some() => {
                report.warn(first_place, format!("Nothing fires event {event}."))
            }
            None => {}
            Some(_) if event == EXIT => {}
            Some(line) if first_place.is_none() => report.warn(line, format!("Event {event} does nothing.")),
            Some(line) if reach.is_some_and(|reach| !reach.fires(event)) => {
                report.warn(line, format!("Nobody can get to a trigger of event {event}."));
            }
            Some(_) => {}
        }
        for action in actions {
            if let Some(mistake) = mistake_in(map, event, action) {
                report.warn(place_of(map, action), mistake);
            }
        }
    }
}

fn mistake_in(map: &Map, event: usize, action: &Action) -> Option<&'static str> {
    let repeats = (FIRST_REPEATING..EXIT).contains(&event);
    match *action {
        Action::Teleport(_) if event == 1 => Some("Nobody is there to be moved as the level starts."),
        Action::Spawn(..2, _) if event != 1 => Some("A player's start counts only as the level starts."),
        Action::Spawn(..) | Action::OpenDoor(_) | Action::Move(_) if repeats => {
            Some("This happens again on every tick that a player is on its trigger.")
        }
        Action::Move(motion) if !is_ring(map, motion) => {
            Some("These walls do not meet end to end, so they will jump as they start to move.")
        }
        _ => None,
    }
}

fn is_ring(map: &Map, Motion { first, count, .. }: Motion) -> bool {
    let walls = &map.zones[first.into()..][..count.into()];
    walls.iter().zip(walls.iter().cycle().skip(1)).all(|(wall, next)| wall.right == next.left)
}
