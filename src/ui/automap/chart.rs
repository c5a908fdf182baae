//! What is on the automap.

use crate::formats::map::{Action, EXIT, MAX_ZONES, Motion};
use crate::replay::Survey;
use crate::route::{Line, Vec2, place};
use crate::scene::{Scene, Style};
use crate::ui::ghost::Ghost;
use crate::ui::pen::{self, Pen};
use crate::ui::way::{self, Route};
use crate::world::{Mode, World};

pub mod colour {
    pub const WALL: u16 = 0xbbb;
    pub const DOOR: u16 = 0xfc2;
    pub const TELEPORT: u16 = 0xe5f;
    pub const EXIT: u16 = 0x3f4;
    pub const SELF: u16 = 0xfff;
    pub const OTHER_PLAYER: u16 = 0xf63;
    pub const GHOST: u16 = 0x88f;
}

const ARROW_LENGTH: f32 = 5.0;

/// All that one player's map is drawn from.
pub struct Chart<'a> {
    pub world: &'a World,
    pub scene: &'a Scene,
    pub survey: &'a Survey,
    pub player: usize,
    pub route: Option<&'a Route>,
    pub ghost: Option<&'a Ghost>,
}

/// From the map to the screen.
struct Projection {
    /// The player's place on each.
    centre: Vec2,
    middle: Vec2,
    up: Vec2,
    zoom: f32,
}

impl Projection {
    fn point(&self, place: Vec2) -> Vec2 {
        self.middle + pen::turned(place - self.centre, self.up) / self.zoom
    }

    fn line(&self, line: Line) -> Line {
        Line { start: self.point(line.start), end: self.point(line.end) }
    }

    /// Keeps what is beyond the window at its edge, so that its direction can be seen.
    fn pinned(&self, place: Vec2, pen: &Pen) -> Vec2 {
        let (offset, room) = (self.point(place) - self.middle, self.middle - pen.corners()[0] - ARROW_LENGTH);
        self.middle + offset / (offset.abs() / room).max_element().max(1.0)
    }

    fn draw_player(&self, pen: &mut Pen, place: Vec2, heading: f32, colour: u16) {
        let tip = pen::turned(pen::direction(heading), self.up) * ARROW_LENGTH;
        pen.arrow(self.pinned(place, pen), tip, colour);
    }
}

impl Chart<'_> {
    /// `zoom` is in units to a pixel. If it `turns`, the player faces up; otherwise north is up.
    pub(super) fn draw(&self, pen: &mut Pen, zoom: f32, turns: bool) {
        let (camera, [first, last]) = (&self.scene.cameras[self.player], pen.corners());
        let up = if turns { pen::direction(camera.heading.to_f32()) } else { Vec2::Y };
        let view = Projection {
            centre: pen::place_of(camera),
            middle: first.midpoint(last).floor() + 0.5,
            up,
            zoom,
        };
        self.draw_walls(pen, &view);
        self.draw_lines(pen, &view);
        if let Some(route) = self.route {
            let mut end = None;
            for leg in route.legs(self.world, view.centre) {
                pen.line(view.line(leg), way::COLOUR, 2);
                end = Some(leg.end);
            }
            if let Some(end) = end {
                pen.diamond(view.pinned(end, pen), 2.0, way::COLOUR);
            }
        }
        for ghost in self.ghost.iter().flat_map(|ghost| ghost.shown.iter().flatten()) {
            view.draw_player(pen, ghost.place, ghost.heading.into(), colour::GHOST);
        }
        // The map does not give away a rival who is invisible.
        let other = self.scene.cameras.get(self.player ^ 1).filter(|other| {
            self.world.mode != Mode::Combat || other.gun.is_none_or(|gun| gun.style == Style::Solid)
        });
        if let Some(other) = other {
            view.draw_player(pen, pen::place_of(other), other.heading.to_f32(), colour::OTHER_PLAYER);
        }
        view.draw_player(pen, view.centre, camera.heading.to_f32(), colour::SELF);
    }

    fn is_found(&self, zone: usize) -> bool {
        self.survey.is_found(zone, self.world.state.tick)
    }

    fn draw_walls(&self, pen: &mut Pen, view: &Projection) {
        let (map, mut is_door) = (&self.world.map, [false; MAX_ZONES]);
        for action in map.events.iter().flatten() {
            match *action {
                Action::OpenDoor(wall) => is_door[usize::from(wall)] = true,
                // A polygon that changes its shape once does a door's job.
                Action::Move(Motion { first, count, flags: Motion::MORPHS, .. }) => {
                    is_door[first.into()..][..count.into()].fill(true)
                }
                _ => {}
            }
        }
        // Doors go over the walls that they meet.
        for doors in [false, true] {
            for (number, wall) in self.scene.zones.iter().enumerate() {
                if is_door[number] != doors || !self.is_found(number) {
                    continue;
                }
                let [start, end] = [wall.left, wall.right].map(|[x, z]| Vec2::new(x.to_f32(), z.to_f32()));
                let mut line = Line { start, end };
                if doors && wall.open != 0 {
                    let doorway = Line::from(&map.zones[number]);
                    pen.line(view.line(doorway), colour::DOOR, 3);
                    line.start = doorway.start;
                }
                if wall.visible {
                    pen.line(view.line(line), if doors { colour::DOOR } else { colour::WALL }, 1);
                }
            }
        }
    }

    /// The exit, and both ends of each teleport.
    fn draw_lines(&self, pen: &mut Pen, view: &Projection) {
        let map = &self.world.map;
        for (number, event) in map.trigger_lines().filter(|&(number, _)| self.is_found(number)) {
            let line = Line::from(&map.zones[number]);
            if let Some(to) = map.teleport(event) {
                pen.line(view.line(line), colour::TELEPORT, 1);
                pen.diamond(view.point(place(to.x, to.z)), 1.0, colour::TELEPORT);
            } else if event == EXIT {
                pen.line(view.line(line), colour::EXIT, 1);
                pen.diamond(view.pinned(line.at(0.5), pen), 2.0, colour::EXIT);
            }
        }
    }
}
