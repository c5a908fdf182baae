//! A bot that roams a level with its trigger finger busy, and prints its game as a replay.
//!
//! ```sh
//! cargo run --example bot > bot.replay
//! gloom render bot.replay --data builtin
//! ```

/// Plays for so many seconds.
#[cfg(not(target_arch = "wasm32"))]
pub fn play(seconds: u32) -> Result<gloom::Replay, gloom::Error> {
    use gloom::{Config, GameData, Input, Session};

    let mut session = Session::new(Config::new(GameData::builtin()).level("map1_1").sound(false))?;
    let (mut last_place, mut turning) = (None, 0);
    for tick in 0..seconds * 25 {
        let mut input = Input::default();
        input.forward = 1;
        input.steer = i8::from(turning > 0);
        // A shot needs a new press.
        input.fire = tick % 2 == 0;

        let state = session.step([input, Input::default()]).state;
        let Some(me) = state.players.first().filter(|_| !state.paused) else { break };
        let stuck = last_place.replace((me.x, me.z)) == Some((me.x, me.z));
        turning = if stuck { 12 } else { turning - 1 };
    }
    Ok(session.game().replay().expect("a level has been played"))
}

fn main() -> Result<(), gloom::Error> {
    // A session is for native programs.
    #[cfg(not(target_arch = "wasm32"))]
    print!("{}", play(30)?);
    Ok(())
}
