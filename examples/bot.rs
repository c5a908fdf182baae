//! A bot that plays the first two levels, and prints its run as a replay.
//!
//! It walks where the game's own arrow points, and shoots at what it sees. It plays each second in several ways, from
//! a snapshot, and goes on from the one that went best.
//!
//! ```sh
//! cargo run --release --example bot > bot.replay                  # the built-in game
//! gloom verify bot.replay --data builtin
//! cargo run --release --example bot -- GloomAmiga > bot.replay    # Gloom
//! gloom verify bot.replay --data GloomAmiga
//! ```

use std::error::Error;
use std::f64::consts::TAU;

use gloom::{Input, PlayEvent, PlayerState, Replay, Simulation};

const TICKS_PER_SECOND: u32 = 25;
const MOST_SECONDS: u32 = 600;
/// It looks for a monster on every so-manyth tick.
const LOOK_TICKS: u32 = 4;

/// How it moves while a monster is in view. With none, it always follows the way.
#[derive(Clone, Copy)]
enum Tactic {
    PressOn,
    /// To the left or the right.
    Dodge(i8),
    BackOff,
}

/// The turn that would make a player face a place, in radians to the right.
fn bearing(me: PlayerState, [x, z]: [i16; 2]) -> f64 {
    let [east, north] = [f64::from(x) - f64::from(me.x), f64::from(z) - f64::from(me.z)];
    east.atan2(north) - f64::from(me.heading) / 256.0 * TAU
}

fn decide(me: PlayerState, way: Option<[i16; 2]>, monster: Option<[i16; 2]>, tactic: Tactic) -> Input {
    let mut input = Input::default();
    let turn = monster.or(way).map_or(0.0, |place| bearing(me, place));
    input.turn = ((turn / TAU * 65536.0) as i32 as i16).max(-i16::MAX);
    match (monster.and(Some(tactic)), way) {
        (Some(Tactic::Dodge(side)), _) => input.sidestep = side,
        (Some(Tactic::BackOff), _) => input.forward = -1,
        (_, Some(way)) => {
            let (right, ahead) = (bearing(me, way) - turn).sin_cos();
            [input.sidestep, input.forward] = [right, ahead].map(|part| (1.3 * part).round() as i8);
        }
        (_, None) => {}
    }
    input
}

/// Plays for a second. Returns how well that went, and whether it met any trouble.
fn play_second(simulation: &mut Simulation, tactic: Tactic) -> (i32, bool) {
    let (mut score, mut monster, mut met_trouble) =
        (i32::from(matches!(tactic, Tactic::PressOn)), None, false);
    for tick in 0..TICKS_PER_SECOND {
        if tick % LOOK_TICKS == 0 {
            monster = simulation.sight().monsters.first().map(|nearest| [nearest.x, nearest.z]);
        }
        let me = simulation.state().players[0];
        let mut input = decide(me, simulation.way(0), monster, tactic);
        // A shot needs a new press, and so does the next life.
        input.fire = (monster.is_some() || me.health <= 0) && tick % 2 == 0;
        met_trouble |= monster.is_some();
        for event in simulation.step([input, Input::default()]) {
            score += match *event {
                PlayEvent::Hit { damage, .. } => 2 * i32::from(damage),
                PlayEvent::Hurt { damage, .. } => -20 * i32::from(damage),
                PlayEvent::Pickup { .. } => 10,
                _ => 0,
            };
        }
    }
    (score, met_trouble)
}

/// Plays until the level has ended.
fn play_level(simulation: &mut Simulation) -> Result<(), Box<dyn Error>> {
    for _ in 0..MOST_SECONDS {
        let start = simulation.snapshot();
        let (mut best_score, met_trouble) = play_second(simulation, Tactic::PressOn);
        if met_trouble && simulation.outcome() != Some(gloom::Outcome::LevelDone) {
            let mut best = simulation.snapshot();
            for tactic in [Tactic::Dodge(-1), Tactic::Dodge(1), Tactic::BackOff] {
                simulation.restore(&start)?;
                let (score, _) = play_second(simulation, tactic);
                if score > best_score {
                    (best_score, best) = (score, simulation.snapshot());
                }
            }
            simulation.restore(&best)?;
        }
        match simulation.outcome() {
            Some(gloom::Outcome::LevelDone) => return Ok(()),
            Some(_) => return Err("the bot has lost its last life".into()),
            None => {}
        }
    }
    Err("the bot has not found the exit".into())
}

/// Plays a level and the one after it.
pub fn play(mut simulation: Simulation) -> Result<Replay, Box<dyn Error>> {
    play_level(&mut simulation)?;
    if simulation.next_level()? {
        play_level(&mut simulation)?;
    }
    Ok(simulation.replay().ok_or("the run is too long for a replay")?)
}

fn main() -> Result<(), Box<dyn Error>> {
    // Files are for native programs.
    #[cfg(not(target_arch = "wasm32"))]
    {
        use gloom::{Config, GameData};

        let data = std::env::args_os().nth(1).map_or_else(|| Ok(GameData::builtin()), GameData::open)?;
        print!("{}", play(Simulation::new(Config::new(data).level("map1_1"))?)?);
    }
    Ok(())
}
