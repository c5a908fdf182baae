//! The way on through a level, for a player who asks for it, and the offer to one who seems lost.

use super::assets::Assets;
use super::canvas::{Canvas, Ink, Typeface};
use super::pen::{self, Pen};
use super::subtitles::shade_middle;
use crate::deferred;
use crate::render::Window;
use crate::replay::{TICKS_PER_SECOND, place_of};
use crate::route::{Events, Goal, Line, Router, Vec2};
use crate::scene::Camera;
use crate::world::{Mode, World};

pub const COLOUR: u16 = 0x4ef;
pub const OFFER: &str = "IF YOU ARE LOST THE MENU CAN SHOW THE WAY";
/// The offer comes each time that this long has passed with no new event, and stays for a while.
const PATIENCE_TICKS: u32 = 120 * TICKS_PER_SECOND;
const OFFER_TICKS: u32 = 12 * TICKS_PER_SECOND;
/// How often a route is planned again while it leads to something that moves, or nowhere.
const RETRY_TICKS: u32 = TICKS_PER_SECOND;
const ARROW_LENGTH: f32 = 11.0;
/// From the top of a window to the middle of the arrow, and to the words under it.
const ARROW_TOP: usize = 22;
const WORDS_TOP: usize = 37;
const WORDS_MARGIN: i32 = 2;
/// From the middle of the arrow to the edge of the shade behind it.
const ARROW_REACH: i32 = 15;

fn say(canvas: &mut Canvas, face: &Typeface, window: Window, words: &str) {
    let (left, top) = (canvas.centred(face, words) - WORDS_MARGIN, (window.top + WORDS_TOP) as i32);
    shade_middle(canvas, left, top - WORDS_MARGIN..top + face.height + 1);
    canvas.centre(face, words, top, Ink::White);
}

/// One player's route.
pub struct Route {
    router: Router,
    /// The goal, with the events that had happened and the tick when it was chosen.
    plan: Option<(Goal, Events, u32)>,
}

pub struct Way {
    is_shown: bool,
    /// One for each player once the way has been shown and updated, and otherwise none.
    routes: Vec<Route>,
    /// The events that have happened, and since which tick of play no other has.
    progress: (Events, u32),
}

/// Whether a player is on their way out of the level, through a teleport or to their next life.
fn is_in_transit(world: &World, player: usize) -> bool {
    let me = &world.mem[world.players()[player]];
    world.is_ending() || world.is_teleporting(me) || me.health <= 0
}

impl Route {
    pub fn new(world: &World) -> Self {
        Self { router: Router::new(&world.map, world.art[world.player_sprite()].radius.get()), plan: None }
    }

    /// Plans again if the world has changed, or the player has come to where the route does not lead from.
    pub fn update(&mut self, world: &World, player: usize) {
        let (fired, tick) = (world.fired_events(), world.state.tick);
        let here = place_of(&world.mem[world.players()[player]]);
        let known = self.plan.filter(|&(_, events, _)| events == fired);
        let is_stale = |(goal, _, since): (Goal, Events, u32)| {
            tick.abs_diff(since) >= RETRY_TICKS
                && (goal == Goal::Boss || self.legs(world, here).next().is_none())
        };
        if known.is_some_and(|plan| !is_stale(plan)) {
            return;
        }
        let goal = match known {
            Some((Goal::Boss, ..)) => Goal::Boss,
            _ => self.router.plan(&world.map, fired, here),
        };
        if let Some(boss) = world.boss().filter(|_| goal == Goal::Boss) {
            self.router.chase(&world.map, place_of(boss));
        }
        self.plan = Some((goal, fired, tick));
    }

    pub fn goal(&self) -> Goal {
        self.plan.map_or(Goal::Nothing, |(goal, ..)| goal)
    }

    pub fn legs(&self, world: &World, from: Vec2) -> impl Iterator<Item = Line> {
        self.router.legs(&world.map, from)
    }

    /// Whether a wall that turns or slides is across the route's first leg just now.
    pub fn is_barred(&self, world: &World, from: Vec2) -> bool {
        let bars = |leg: Line| world.moving_walls().any(|wall| leg.crossing(world.zone_line(wall)).is_some());
        self.legs(world, from).next().is_some_and(bars)
    }

    /// What a player at a place should do.
    pub fn words(&self, world: &World, from: Vec2) -> &'static str {
        match self.goal() {
            Goal::Nothing if world.is_wall_settling() => "GET CLEAR OF THE MOVING WALL",
            _ if self.is_barred(world, from) => "MIND THE MOVING WALL",
            Goal::Exit => "TO THE EXIT",
            Goal::Switch => "TO WHAT OPENS THE WAY",
            Goal::Lair => "TO THE BOSS",
            Goal::Boss => "KILL THE BOSS",
            Goal::Nothing => "NO WAY ON. REWIND OR RESTART",
        }
    }

    /// Draws an arrow that points along it, with straight ahead as up, and says where it leads.
    pub fn draw(&self, canvas: &mut Canvas, assets: &Assets, window: Window, world: &World, camera: &Camera) {
        say(canvas, &assets.small, window, assets.words.get(self.words(world, pen::place_of(camera))));
        let leg = self.legs(world, pen::place_of(camera)).next();
        if let Some(ahead) = leg.and_then(|leg| (leg.end - leg.start).try_normalize()) {
            let middle = Vec2::new((window.left + window.width / 2) as f32, (window.top + ARROW_TOP) as f32);
            let tip = pen::turned(ahead, pen::direction(camera.heading.to_f32())) * ARROW_LENGTH;
            // The first episode's ceiling lights have the arrow's own colour.
            let (left, top) = (middle.x as i32 - ARROW_REACH, middle.y as i32 - ARROW_REACH);
            shade_middle(canvas, left, top..(window.top + WORDS_TOP) as i32 - WORDS_MARGIN);
            Pen { canvas, window }.arrow(middle, tip, COLOUR);
        }
    }
}

impl Way {
    pub fn new(world: &World) -> Self {
        Self { is_shown: false, routes: Vec::new(), progress: (world.fired_events(), world.state.tick) }
    }

    /// An arena has no way out.
    pub fn exists(world: &World) -> bool {
        world.mode != Mode::Combat
    }

    pub fn is_shown(&self) -> bool {
        self.is_shown
    }

    /// Shows it or hides it. Whoever hides it is not offered it again at once.
    pub fn toggle(&mut self, world: &World) {
        *self = Self { is_shown: !self.is_shown, ..Self::new(world) };
    }

    /// Call this when the world has changed, for the players who have a window.
    pub fn update(&mut self, world: &World, seats: std::ops::Range<usize>) {
        let (fired, tick) = (world.fired_events(), world.state.tick);
        if fired != self.progress.0 || tick < self.progress.1 {
            self.progress = (fired, tick);
        }
        if self.is_shown {
            deferred::with(|| {
                self.routes.resize_with(world.players().len(), || Route::new(world));
                for player in seats.filter(|&player| !is_in_transit(world, player)) {
                    self.routes[player].update(world, player);
                }
            });
        }
    }

    /// A player's route, while it is shown and there is anything left to do.
    pub fn route(&self, world: &World, player: usize) -> Option<&Route> {
        self.routes.get(player).filter(|route| route.plan.is_some() && !is_in_transit(world, player))
    }

    /// Whether the players have gone so long without progress that it is time to offer it.
    pub fn is_due(&self, world: &World) -> bool {
        let waited = world.state.tick.saturating_sub(self.progress.1);
        Self::exists(world)
            && world.fired_events() == self.progress.0
            && !self.is_shown()
            && waited >= PATIENCE_TICKS
            && waited % PATIENCE_TICKS < OFFER_TICKS
    }

    pub fn draw_offer(canvas: &mut Canvas, assets: &Assets, window: Window) {
        say(canvas, &assets.small, window, assets.words.get(OFFER));
    }
}
