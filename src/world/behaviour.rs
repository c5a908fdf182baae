//! Runs each object's routine, then settles what it touches (`obj_loop`).

use strum::VariantArray;

use super::monsters::{brawler, deathhead, dragon, ghoul, gunner, hurt};
use super::player::{death, walk};
use super::{Cause, Fate, Object, World, defender, gore, pickups, weapons};
use crate::machine::{Ptr, Word};

/// What an object does each tick (`ob_logic`).
#[derive(Debug, Clone, Copy, PartialEq, Eq, VariantArray)]
pub enum Logic {
    Nothing,
    Player,
    PlayerShielded,
    PlayerFalling,
    PlayerDead,
    PlayerWaiting,
    ApproachingCabinet,
    PlayingCabinet,
    LeavingCabinet,
    Bullet,
    Missile,
    Spark,
    Gib,
    WeaponPickup,
    BouncyPickup,
    Flinching,
    AfterShot,
    Marine,
    Phantom,
    Demon,
    DemonVolley,
    Terra,
    TerraBurst,
    Baldy,
    Lizard,
    NewTroll,
    Troll,
    Charging,
    Punching,
    Ghoul,
    Deathhead,
    DeathheadCharging,
    DeathheadSucking,
    Dragon,
    DragonDead,
    HiddenBullet,
}

/// What an object does when it is hit or killed (`ob_hit`, `ob_die`).
#[derive(Debug, Clone, Copy, PartialEq, Eq, VariantArray)]
pub enum Reaction {
    Nothing,
    Vanish,
    Sparkle,
    Burst,
    PlayerHurt,
    PlayerKilled,
    Grunt,
    TerraHurt,
    LizardHurt,
    TrollHurt,
    GhoulHurt,
    DeathheadHurt,
    Killed,
    TerraKilled,
    DeathheadKilled,
    DragonKilled,
    GiveHealth,
    GiveWeapon,
    GiveThermo,
    GiveInvisibility,
    GiveHyper,
    GiveBounce,
}

pub fn run_objects(world: &mut World) {
    let mut cursor = world.objects.first(&world.mem);
    // Players and shots come early in the list. From this object to the cursor, there is nothing to touch.
    let mut intangible_from = None;
    while let Some(me) = cursor {
        let search_end = intangible_from.unwrap_or(me);
        let stays = think(world, me) == Fate::Stays && collide(world, me, search_end) == Fate::Stays;
        cursor = if stays {
            intangible_from = (world.mem[me].is == 0).then_some(search_end);
            world.objects.after(&world.mem, me)
        } else {
            world.objects.remove(&mut world.mem, me)
        };
    }
}

fn think(world: &mut World, me: Ptr<Object>) -> Fate {
    match world.mem[me].logic.get() {
        Logic::Bullet => return weapons::fly(world, me),
        Logic::HiddenBullet => return weapons::fly_hidden(world, me),
        Logic::Missile => return dragon::home_in(world, me),
        Logic::Spark => return gore::drift(&mut world.mem[me]),
        Logic::Gib => return gore::tumble(world, me),
        Logic::Player => return walk::act(world, me),
        Logic::PlayerShielded => return death::act_shielded(world, me),
        Logic::Nothing => {}
        Logic::PlayerFalling => death::fall(world, me),
        Logic::PlayerDead => death::lie(world, me),
        Logic::PlayerWaiting => death::wait_to_restart(world, me),
        Logic::ApproachingCabinet => defender::cabinet::approach(world, me),
        Logic::PlayingCabinet => defender::cabinet::play(world, me),
        Logic::LeavingCabinet => defender::cabinet::leave(world, me),
        Logic::WeaponPickup => pickups::hop(world, me),
        Logic::BouncyPickup => pickups::wobble(&mut world.mem[me]),
        Logic::Flinching => hurt::recover(&mut world.mem[me]),
        Logic::AfterShot => gunner::pause(world, me),
        Logic::Marine => gunner::marine(world, me),
        Logic::Phantom => gunner::phantom(world, me),
        Logic::Demon => gunner::demon(world, me),
        Logic::DemonVolley => gunner::demon_volley(world, me),
        Logic::Terra => gunner::terra(world, me),
        Logic::TerraBurst => gunner::terra_burst(world, me),
        Logic::Baldy => brawler::prowl(world, me, None),
        Logic::Lizard => brawler::prowl(world, me, Some(brawler::LIZARD_CRY)),
        Logic::NewTroll => brawler::slim_troll(world, me),
        Logic::Troll => brawler::prowl(world, me, Some(brawler::TROLL_CRY)),
        Logic::Charging => brawler::charge(world, me),
        Logic::Punching => brawler::punch(world, me),
        Logic::Ghoul => ghoul::haunt(world, me),
        Logic::Deathhead => deathhead::cruise(world, me),
        Logic::DeathheadCharging => deathhead::charge(world, me),
        Logic::DeathheadSucking => deathhead::suck(world, me),
        Logic::Dragon => dragon::circle(world, me),
        Logic::DragonDead => dragon::linger(world, me),
    }
    Fate::Stays
}

/// Trades damage with the first object before this one that it touches, once for each meeting.
fn collide(world: &mut World, me: Ptr<Object>, search_end: Ptr<Object>) -> Fate {
    let (mem, this) = (&world.mem, &world.mem[me]);
    if this.touches == 0 {
        return Fate::Stays;
    }
    let is_touched = |&other: &Ptr<Object>| mem[other].is & this.touches != 0 && this.overlaps(&mem[other]);
    let found = world.objects.iter(mem).take_while(|&other| other != search_end).find(is_touched);
    let before = std::mem::replace(&mut world.mem[me].touching, found.unwrap_or_default());
    let Some(other) = found.filter(|&other| other != before && world.state.leaving.is_none()) else {
        return Fate::Stays;
    };
    if strike(world, other, me) == Fate::Goes {
        // Its record stays readable until something takes the slot, and the second blow relies on that.
        world.objects.remove(&mut world.mem, other);
    }
    let fate = strike(world, me, other);
    if fate == Fate::Goes {
        world.report_with(Cause::Gone, me, other, Word::ZERO);
    }
    fate
}

fn strike(world: &mut World, me: Ptr<Object>, by: Ptr<Object>) -> Fate {
    let damage = world.mem[by].damage;
    let taken = world.soften(damage, me);
    let is_fatal = world.mem[me].health.spend(taken);
    world.count_blow(me, by, is_fatal);
    world.report_with(if is_fatal { Cause::StruckDown } else { Cause::Struck }, me, by, taken);
    let this = &mut world.mem[me];
    let reaction = if is_fatal { this.on_death } else { this.on_hit };
    match reaction.get() {
        Reaction::Vanish => return Fate::Goes,
        Reaction::Burst => return gore::burst(world, me),
        Reaction::PlayerKilled => return death::die(world, me),
        Reaction::Killed => return hurt::die(world, me),
        Reaction::TerraKilled => return hurt::terra_dies(world, me),
        Reaction::DeathheadKilled => return deathhead::die(world, me),
        Reaction::DragonKilled => return dragon::die(world, me),
        Reaction::GiveHealth => return pickups::give(world, by, pickups::health),
        Reaction::GiveThermo => return pickups::give(world, by, pickups::thermo),
        Reaction::GiveInvisibility => return pickups::give(world, by, pickups::invisibility),
        Reaction::GiveHyper if world.edition.rules.has_gun => {}
        Reaction::GiveHyper => return pickups::give(world, by, pickups::hyper),
        Reaction::GiveBounce => return pickups::give(world, by, pickups::bounce),
        Reaction::GiveWeapon => {
            let weapon = this.weapon;
            return pickups::give(world, by, |player, edition| pickups::weapon(player, weapon, edition));
        }
        Reaction::Nothing => {}
        Reaction::Sparkle => gore::throw_sparks(world, me),
        Reaction::PlayerHurt if damage == 0 => {}
        Reaction::PlayerHurt => this.flash_red(),
        Reaction::Grunt => hurt::grunt(world, me, by),
        Reaction::TerraHurt => hurt::cry(world, me, by, super::Sound::Shoot2, 2),
        Reaction::LizardHurt => hurt::cry(world, me, by, super::Sound::LizHit, 1),
        Reaction::TrollHurt => hurt::cry(world, me, by, super::Sound::TrollHit, 1),
        Reaction::GhoulHurt => gore::bleed(world, me, 32, gore::WOUND),
        Reaction::DeathheadHurt => deathhead::start_sucking(world, me),
    }
    Fate::Stays
}
