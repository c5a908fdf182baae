//! The cabinet's landers, bullets and dust.

use strum::VariantArray;
use zerocopy::{FromBytes, Immutable, IntoBytes, KnownLayout, Unaligned};

use super::screen::Shape;
use super::{Defender, MIDDLE, PLANET_MASK};
use crate::machine::{Code, Fixed, Linked, Links, Mem, Ptr, Word};
use crate::world::{Fate, Sound, World};

const FORMING_TICKS: i16 = 32;
const GROUND: i16 = 36;
const LANDER_DUST: [Shape; 2] = [Shape::LanderDust, Shape::LanderDustDim];
const SHIP_DUST: [Shape; 2] = [Shape::ShipDust, Shape::ShipDustDim];

/// `de_*`.
#[derive(FromBytes, IntoBytes, KnownLayout, Immutable, Unaligned)]
#[repr(C)]
pub struct Actor {
    pub(in crate::world) links: Links,
    pub x_speed: Fixed,
    pub y_speed: Fixed,
    pub x: Fixed,
    pub y: Fixed,
    pub shape: Word,
    pub delay: Word,
    /// Not zero for a bullet.
    pub deadly: Word,
    pub unused: Word,
    pub role: Code<Role>,
}

impl Linked for Actor {}

#[derive(Debug, Clone, Copy, PartialEq, Eq, VariantArray)]
pub enum Role {
    Bullet,
    FormingLander,
    Lander,
    /// Flies together to form a lander.
    Gathering,
    Debris,
}

impl Actor {
    pub(super) fn shape(&self) -> Shape {
        Shape::VARIANTS[self.shape.index()]
    }

    fn begin(&mut self, role: Role, shape: Shape, delay: i16, [x, y]: [Word; 2]) {
        self.role.set(role);
        (self.shape, self.delay) = (Word::new(shape as i16), delay.into());
        self.deadly = i16::from(role == Role::Bullet).into();
        self.x.set_whole(x);
        self.y.set_whole(y);
    }

    fn move_across(&mut self) {
        self.x += self.x_speed;
        self.x.wrap_whole(PLANET_MASK);
    }

    fn place(&self) -> [Word; 2] {
        [self.x.whole(), self.y.whole()]
    }

    /// Nothing touches across the planet's seam.
    fn touches(&self, [x, y]: [Word; 2]) -> bool {
        (self.x.whole() - x).abs().unsigned() < 6 && (self.y.whole() - y).abs().unsigned() < 4
    }
}

pub fn add_bullet(game: &Defender, mem: &mut Mem) -> Option<()> {
    let bullet = game.actors.push_front(mem)?;
    let (shape, speed) = if game.facing_left { (Shape::BulletLeft, -2) } else { (Shape::BulletRight, 2) };
    mem[bullet].begin(Role::Bullet, shape, 12, [game.x.whole(), game.y + 1]);
    mem[bullet].x_speed = game.speed + Fixed::from_whole(speed);
    Some(())
}

pub fn add_lander(world: &mut World) {
    let (game, random) = (&mut world.state.defender, &mut world.state.random);
    let Some(lander) = game.actors.push_back(&mut world.mem) else { return };
    game.to_add -= 1;
    game.next_lander = game.wave[1].into();
    let place = [random.word() & PLANET_MASK, random.below(32)];
    let lander = &mut world.mem[lander];
    lander.begin(Role::FormingLander, Shape::LanderDust, FORMING_TICKS, place);
    (lander.x_speed, lander.y_speed) = (Fixed::ZERO, Fixed::ZERO);
    scatter(world, Role::Gathering, LANDER_DUST, 8, place);
}

/// Dust that flies from a place, or that will gather there.
fn scatter(world: &mut World, role: Role, shapes: [Shape; 2], count: usize, [x, y]: [Word; 2]) {
    for number in (0..count).rev() {
        let Some(dust) = world.state.defender.actors.push_back(&mut world.mem) else { return };
        let dust = &mut world.mem[dust];
        [dust.x_speed, dust.y_speed] = [(); 2].map(|()| world.state.random.speed(1));
        let mut start = [x, y];
        if role == Role::Gathering {
            let back = |speed: Fixed| (-speed << FORMING_TICKS.ilog2()).whole();
            start = [(x + back(dust.x_speed)) & PLANET_MASK, y + back(dust.y_speed)];
        }
        dust.begin(role, shapes[number % 2], FORMING_TICKS, start);
    }
}

/// Moves and draws each actor (`def_loop`).
pub fn run(world: &mut World) {
    let actors = world.state.defender.actors;
    let mut cursor = actors.first(&world.mem);
    while let Some(actor) = cursor {
        if act(world, actor) == Fate::Goes {
            cursor = actors.remove(&mut world.mem, actor);
            continue;
        }
        let (game, [x, y], shape) =
            (&mut world.state.defender, world.mem[actor].place(), world.mem[actor].shape());
        let from_ship = ((x - game.x.whole()) << 8) >> 8;
        game.screen.draw(&mut world.art, shape, from_ship + MIDDLE[0], y);
        cursor = actors.after(&world.mem, actor);
    }
}

fn act(world: &mut World, actor: Ptr<Actor>) -> Fate {
    let me = &mut world.mem[actor];
    match me.role.get() {
        role @ (Role::Bullet | Role::Gathering) => {
            if me.delay.count_down() {
                return Fate::Goes;
            }
            me.move_across();
            if role == Role::Gathering {
                me.y += me.y_speed;
            }
        }
        Role::Debris => {
            me.y_speed += 0x1000;
            me.y += me.y_speed;
            if me.y.whole() >= GROUND {
                return Fate::Goes;
            }
            me.move_across();
        }
        Role::FormingLander => {
            if me.delay.count_down() {
                me.role.set(Role::Lander);
                me.shape = Word::new(Shape::Lander as i16);
                return hunt(world, actor);
            }
        }
        Role::Lander => return hunt(world, actor),
    }
    Fate::Stays
}

/// `landerlogic`.
fn hunt(world: &mut World, lander: Ptr<Actor>) -> Fate {
    let (game, mem) = (&world.state.defender, &world.mem);
    let ship = [game.x.whole(), game.y];
    if game.wrecked.is_none() {
        if mem[lander].touches(ship) {
            wreck_ship(world, ship);
            return Fate::Stays;
        }
        if game
            .actors
            .iter(mem)
            .any(|other| mem[other].deadly != 0 && mem[lander].touches(mem[other].place()))
        {
            world.play(Sound::Die, 64, 1);
            world.state.defender.to_kill -= 1;
            scatter(world, Role::Debris, LANDER_DUST, 8, world.mem[lander].place());
            return Fate::Goes;
        }
    }
    let me = &mut world.mem[lander];
    let is_right_of_ship = (me.x.whole() - ship[0]) & PLANET_MASK < 128;
    me.x_speed = (me.x_speed + if is_right_of_ship { -0x4000 } else { 0x4000 }).within(0x10000);
    me.move_across();
    me.y_speed = (me.y_speed + if me.y.whole() < ship[1] { 0x2000 } else { -0x2000 }).within(0x8000);
    me.y += me.y_speed;
    Fate::Stays
}

/// `blowupplayer`.
fn wreck_ship(world: &mut World, ship: [Word; 2]) {
    for _ in 0..4 {
        world.play(Sound::RoboDie, 64, 2);
    }
    scatter(world, Role::Debris, SHIP_DUST, 32, ship);
    world.state.defender.wrecked = Some(Word::ZERO);
    world.state.defender.lives -= 1;
}
