//! "Underkill", the Defender cabinet that some levels have on a wall. Winning it is worth a life.

mod actors;
pub mod cabinet;
mod screen;

pub use actors::Actor;
use screen::{Screen, Shape};
use zerocopy::IntoBytes;

use super::digest::add_list;
use super::{Input, Sound, World};
use crate::art::{Art, TextureId};
use crate::machine::digest::Digest;
use crate::machine::{Fixed, List, Mem, Word};

const MAX_ACTORS: usize = 128;
/// The planet is this wide, less one, and goes round.
const PLANET_MASK: i16 = 255;
/// The ship's column on the screen, and the middle row.
const MIDDLE: [i16; 2] = [22, 18];
const TOP_SPEED: i32 = 0x30000;
const WRECK_TICKS: i16 = 96;

/// The game in the cabinet. There is one, even if two players stand at it.
#[derive(Clone)]
pub struct Defender {
    actors: List<Actor>,
    screen: Screen,
    /// How many landers there are to kill, and the ticks between them.
    wave: [i16; 2],
    to_add: Word,
    /// After the win it runs on below zero, to blink the message.
    to_kill: Word,
    next_lander: Word,
    lives: Word,
    x: Fixed,
    speed: Fixed,
    y: Word,
    facing_left: bool,
    /// Ticks since the ship blew up.
    wrecked: Option<Word>,
    trigger_held: bool,
}

impl Defender {
    /// Each episode's floor brings a harder wave; the original reads past its table after the third.
    pub fn new(mem: &mut Mem, tile: &str) -> Self {
        let wave = match tile.chars().next() {
            Some('2') => [35, 20],
            Some('3'..='9') => [50, 15],
            _ => [20, 25],
        };
        Self {
            actors: List::new(mem, MAX_ACTORS),
            screen: Screen::default(),
            wave,
            to_add: Word::ZERO,
            to_kill: Word::ZERO,
            next_lander: Word::ZERO,
            lives: Word::ZERO,
            x: Fixed::ZERO,
            speed: Fixed::ZERO,
            y: Word::ZERO,
            facing_left: false,
            wrecked: None,
            trigger_held: false,
        }
    }

    pub fn texture(&self) -> Option<TextureId> {
        self.screen.texture
    }

    /// Adds all but the screen, which is a picture.
    pub fn add_to(&self, digest: &mut Digest, mem: &Mem) {
        let Self {
            actors,
            screen: _,
            wave,
            to_add,
            to_kill,
            next_lander,
            lives,
            x,
            speed,
            y,
            facing_left,
            wrecked,
            trigger_held,
        } = *self;
        add_list(digest, mem, actors, |_| {});
        digest.update(wave.as_bytes());
        digest.update([to_add, to_kill, next_lander, lives, y, wrecked.unwrap_or_default()].as_bytes());
        digest.update([x, speed].as_bytes());
        digest.update([facing_left, wrecked.is_some(), trigger_held].as_bytes());
    }

    pub(super) fn start(&mut self, mem: &mut Mem) {
        (self.to_kill, self.lives) = (self.wave[0].into(), Word::new(3));
        self.launch_ship(mem);
    }

    /// `initnewdef`.
    fn launch_ship(&mut self, mem: &mut Mem) {
        self.actors.retain(mem, |_, _| false);
        (self.next_lander, self.to_add) = (self.wave[1].into(), self.to_kill);
        (self.x, self.speed, self.y) = (Fixed::ZERO, Fixed::ZERO, MIDDLE[1].into());
        (self.facing_left, self.wrecked) = (false, None);
    }

    fn thrust(&mut self, direction: i32) {
        const DRAG: i32 = 0x1000;
        if direction == 0 {
            self.speed -= self.speed.within(DRAG);
        } else {
            self.facing_left = direction < 0;
            self.speed += direction * 0x8000;
            let braking = self.speed.get() * direction <= 0;
            self.speed = if braking { self.speed + direction * 0x4000 } else { self.speed.within(TOP_SPEED) };
        }
        self.x += self.speed;
        self.x.wrap_whole(PLANET_MASK);
    }
}

/// Runs the cabinet for a tick, and draws its screen (`defender`).
fn tick(world: &mut World, input: Input) {
    if world.state.defender.to_add != 0 && world.state.defender.next_lander.count_down() {
        actors::add_lander(world);
    }
    if world.state.defender.wrecked.is_none() {
        fly(world, input);
    }
    draw_backdrop(&mut world.state.defender, &world.mem, &mut world.art);
    actors::run(world);
    finish_frame(&mut world.state.defender, &mut world.mem, &mut world.art);
}

/// `movedefplayer`.
fn fly(world: &mut World, input: Input) {
    let game = &mut world.state.defender;
    game.thrust(input.sideways().into());
    game.y = (game.y - i16::from(input.forward.signum())).get().clamp(1, 34).into();
    let held = std::mem::replace(&mut game.trigger_held, input.fire);
    if input.fire && !held && actors::add_bullet(game, &mut world.mem).is_some() {
        world.play(Sound::Shoot3, 32, 0);
    }
}

/// The mountains and the scanner.
fn draw_backdrop(game: &mut Defender, mem: &Mem, art: &mut Art) {
    let eighth = |value: Word| Word::new((value.unsigned() >> 3).cast_signed());
    game.screen.draw_mountains(art, game.x.whole() - MIDDLE[0]);
    game.screen.draw(art, Shape::ScannerLeft, 5, 3);
    game.screen.draw(art, Shape::ScannerRight, 39, 3);
    game.screen.draw(art, Shape::ShipDust, MIDDLE[0], eighth(game.y) + 1);
    let mut cursor = game.actors.first(mem);
    while let Some(actor) = cursor {
        let Actor { x, y, .. } = mem[actor];
        if mem[actor].shape() == Shape::Lander {
            let column = ((eighth(x.whole() - game.x.whole()) + 16) & 31) + 6;
            game.screen.draw(art, Shape::LanderDust, column, eighth(y.whole()) + 1);
        }
        cursor = game.actors.after(mem, actor);
    }
}

/// The ship, the messages and the lives.
fn finish_frame(game: &mut Defender, mem: &mut Mem, art: &mut Art) {
    let [x, y] = MIDDLE;
    match &mut game.wrecked {
        None => {
            if game.to_kill <= 0 {
                game.to_kill -= 1;
                if game.to_kill & 16 != 0 {
                    game.screen.draw(art, Shape::Won, x, y);
                }
            }
            game.screen.draw(
                art,
                if game.facing_left { Shape::ShipLeft } else { Shape::ShipRight },
                x,
                game.y,
            );
        }
        // The original meant this to blink on a timer, but tests a register that drawing has overwritten.
        Some(_) if game.lives == 0 => {
            if game.screen.last_left_edge & 16 != 0 {
                game.screen.draw(art, Shape::GameOver, x, y);
            }
        }
        Some(ticks) if *ticks + 1 < WRECK_TICKS => *ticks += 1,
        Some(_) => game.launch_ship(mem),
    }
    for life in 0..game.lives.get() {
        game.screen.draw(art, Shape::Life, 2, 1 + 2 * life);
    }
}
