//! The five weapons and their bullets.

use super::art::{SpriteSet, WEAPONS};
use super::behaviour::{Logic, Reaction};
use super::object::{End, group};
use super::walls::Point;
use super::{Fate, Look, Object, Role, Sound, World, aiming, gore};
use crate::machine::{Fixed, Ptr, Word, tables};

pub const BULLET_RADIUS: i16 = 32;
/// How far a player's shot flies unseen, which takes it past the gun.
const HIDDEN_DISTANCE: i16 = 128;
/// How far to each side of the gun the mega weapon's shots start.
const BARREL_OFFSET: i16 = 32;
const FLASH_TICKS: i16 = 5;
/// With this much mega weapon left, a shot goes three ways rather than two (`ok`).
pub const OVERKILL: u16 = 875;

/// A kind of bullet.
#[derive(Clone, Copy)]
pub struct Shot {
    /// The weapon whose bullet and sparks it wears.
    pub looks: u8,
    /// It flies on through monsters until their own damage has used this up.
    pub health: i16,
    pub damage: i16,
    pub speed: i16,
}

/// `wtable`.
const ARSENAL: [(Shot, Sound); WEAPONS] = [
    (Shot { looks: 0, health: 1, damage: 1, speed: 32 }, Sound::Shoot3),
    (Shot { looks: 1, health: 5, damage: 2, speed: 36 }, Sound::Shoot5),
    (Shot { looks: 2, health: 10, damage: 2, speed: 40 }, Sound::Shoot),
    (Shot { looks: 3, health: 15, damage: 3, speed: 40 }, Sound::Shoot4),
    (Shot { looks: 4, health: 20, damage: 5, speed: 24 }, Sound::Shoot5),
];

/// A weapon's bullet and sound. A number past the last, which only a replay can set, gives the last.
pub fn weapon(number: Word) -> (Shot, Sound) {
    ARSENAL[number.index().min(WEAPONS - 1)]
}

/// Fires a player's weapon, if it is ready and the trigger is newly pressed (`checkfire`).
pub fn fire(world: &mut World, player: Ptr<Object>, trigger: bool) {
    let me = &mut world.mem[player];
    if !me.newly_pressed(trigger) || me.reloading != 0 {
        me.reloading = me.reloading.saturating_sub(1);
        return;
    }
    me.reloading = me.reload;
    // It counts as the shot of each player whose shots cannot hurt the one who fired it.
    let is = !me.touches.get() & group::PLAYER_SHOTS;
    let (shot, sound) = weapon(me.weapon);
    let aim = aiming::correction(world, player, is);
    if world.edition.rules.has_gun {
        fire_abreast(world, player, shot, is, aim);
    } else {
        fire_fanned(world, player, shot, is, aim);
    }
    world.play_from(player, sound, 32, 0);
}

/// One, two or three bullets from the player's middle, which spread out.
fn fire_fanned(world: &mut World, player: Ptr<Object>, shot: Shot, is: i16, aim: i16) {
    let spread: &[i16] = match world.mem[player].mega.unsigned() {
        0 => &[0],
        1..OVERKILL => &[4, -4],
        OVERKILL.. => &[8, -8, 0],
    };
    for &aside in spread {
        launch(world, player, End::Front, shot, is, aim + aside);
    }
}

/// One, two or three bullets side by side, the third a little ahead (`shootone`, `shoottwo`, `shootthree`).
fn fire_abreast(world: &mut World, player: Ptr<Object>, shot: Shot, is: i16, aim: i16) {
    world.mem[player].hyper = FLASH_TICKS.into();
    let mega = world.mem[player].mega.unsigned();
    let sides: &[i16] = if mega == 0 { &[0] } else { &[-BARREL_OFFSET, BARREL_OFFSET] };
    for &side in sides {
        launch_hidden(world, player, shot, is, aim, side);
    }
    if mega >= OVERKILL
        && let Some(bullet) = launch_hidden(world, player, shot, is, aim, 0)
    {
        let bullet = &mut world.mem[bullet];
        bullet.set_position(bullet.next_position());
    }
}

/// `shootside`.
fn launch_hidden(
    world: &mut World,
    player: Ptr<Object>,
    shot: Shot,
    is: i16,
    aim: i16,
    side: i16,
) -> Option<Ptr<Object>> {
    let bullet = launch(world, player, End::Front, shot, is, aim)?;
    let Object { x, z, heading, .. } = world.mem[player];
    let (rotation, side) = (tables::rotation(heading.whole()), Word::new(side));
    let me = &mut world.mem[bullet];
    me.set_position([x + side.times(rotation.cos()), z + side.times(rotation.minus_sin())]);
    me.logic.set(Logic::HiddenBullet);
    me.look.set(Look::Hidden);
    me.delay = (HIDDEN_DISTANCE / shot.speed).into();
    Some(bullet)
}

/// Fires a monster's shot straight ahead.
pub fn shoot(world: &mut World, monster: Ptr<Object>, shot: Shot) {
    launch(world, monster, End::Front, shot, group::MONSTER_SHOT, 0);
}

/// `shoot`. The bullet's fractions of position are whatever its slot's last owner left.
pub fn launch(
    world: &mut World,
    from: Ptr<Object>,
    end: End,
    shot: Shot,
    is: i16,
    aside: i16,
) -> Option<Ptr<Object>> {
    let bullet = world.add_object(end, Role::Bullet)?;
    let Object { x, y, z, heading, muzzle_y, bounces, .. } = world.mem[from];
    let me = &mut world.mem[bullet];
    me.x.set_whole(x.whole());
    me.y.set_whole(y.whole() + muzzle_y);
    me.z.set_whole(z.whole());
    me.logic.set(Logic::Bullet);
    me.look.set(Look::Flat);
    me.on_hit.set(Reaction::Nothing);
    me.on_death.set(Reaction::Vanish);
    (me.is, me.touches, me.invisible) = (is.into(), Word::ZERO, Word::ZERO);
    (me.health, me.damage, me.bounces) = (shot.health.into(), shot.damage.into(), bounces);
    me.speed.set_whole(shot.speed);
    me.frame.set_whole(0);
    [me.sprite, me.pieces] = world.object_sprites.get(SpriteSet::Bullet(shot.looks));
    me.set_radius(BULLET_RADIUS.into());
    let rotation = tables::rotation(heading.whole() + aside);
    point(me, Point { x: rotation.minus_sin(), z: rotation.cos() });
    if me.is_players_shot() {
        world.count_shot(bullet, from);
    }
    Some(bullet)
}

/// A bullet's direction has x the wrong way round, as the rotation table gives it.
fn point(bullet: &mut Object, direction: Point) {
    (bullet.lives_or_direction_x, bullet.direction_z) = (direction.x, direction.z);
    let speed = bullet.speed.whole();
    (bullet.x_speed, bullet.z_speed) = (speed.times(-direction.x), speed.times(direction.z));
}

/// Flies clear of the gun, and cannot bounce until then (`hiddenlogic`).
pub fn fly_hidden(world: &mut World, bullet: Ptr<Object>) -> Fate {
    if !world.advance(bullet) {
        return gore::burst(world, bullet);
    }
    let me = &mut world.mem[bullet];
    if !me.delay.count_down() {
        return Fate::Stays;
    }
    me.logic.set(Logic::Bullet);
    me.look.set(Look::Flat);
    fly(world, bullet)
}

/// Flies on, and bounces off walls for as long as it has bounces (`firelogic`).
pub fn fly(world: &mut World, bullet: Ptr<Object>) -> Fate {
    while !world.advance(bullet) {
        let along = world.mem[world.state.nearest_wall].along;
        let me = &mut world.mem[bullet];
        let spent = me.bounces <= 0;
        me.bounces -= 1;
        if spent {
            return gore::burst(world, bullet);
        }
        point(
            me,
            reflect(Point { x: me.lives_or_direction_x, z: me.direction_z }, Point { x: -along.x, ..along }),
        );
    }
    next_frame(world, bullet, Fixed::from_whole(1));
    Fate::Stays
}

/// Mirrors a direction in a line (`calcbounce`).
fn reflect(direction: Point, line: Point) -> Point {
    let agreement = direction.dot(line).whole();
    let mirror = |line: Word, direction: Word| ((line * agreement) << 2) - Fixed::from_whole(direction.get());
    [mirror(line.x, direction.x), mirror(line.z, direction.z)].into()
}

/// Goes round all the frames of its sprite (`putfire`).
pub fn next_frame(world: &mut World, object: Ptr<Object>, step: Fixed) {
    let frames = world.art[world.mem[object].sprite].frames;
    let frame = &mut world.mem[object].frame;
    *frame += step;
    if frame.whole().unsigned() >= frames.unsigned() {
        frame.set_whole(0);
    }
}
