//! `gloom bench --programs`: the simulation's figures, and those of this command's own lockstep pipe.

use std::io::{Read, Write};
use std::process::{Command, Stdio};
use std::time::Instant;

use anyhow::{Context, Result, ensure};
use gloom::bench::ProgramReport;
use gloom::{Config, GameData, Session};
use serde::Serialize;

use crate::commands::source::Source;
use crate::commands::terminal::print;

const LEVEL: &str = "map1_1";
/// It keeps every frame new.
const KEY: &str = "ArrowLeft";
const PASSES: usize = 8;
const FRAMES: usize = 500;

#[derive(Serialize)]
struct Figures {
    #[serde(flatten)]
    simulation: ProgramReport,
    /// With sound and the JSON packet, and waiting for each frame before asking for the next.
    lockstep_fps: f64,
    /// The same frames from a session, with no pipe.
    session_fps: f64,
}

pub fn report(simulation: ProgramReport, data: &GameData, source: &Source, as_json: bool) -> Result<()> {
    let [lockstep_fps, session_fps] = frame_rates(data, source).context("cannot time the lockstep pipe")?;
    if as_json {
        return print(serde_json::to_string(&Figures { simulation, lockstep_fps, session_fps })?);
    }
    let ProgramReport { tick_us, step_us, worst_step_ratio, snapshot_us, restore_us } = simulation;
    print(format_args!("{:16}{tick_us:9.3} µs", "tick alone"))?;
    let ratio = step_us / tick_us;
    print(format_args!(
        "{:16}{step_us:9.3} µs {ratio:6.2} × the tick, and at worst {worst_step_ratio:.2}",
        "step"
    ))?;
    for (name, time) in [("snapshot", snapshot_us), ("restore", restore_us)] {
        print(format_args!("{name:16}{time:9.3} µs in the slowest replay"))?;
    }
    let ratio = lockstep_fps / session_fps;
    print(format_args!("{:16}{lockstep_fps:9.0} frames a second, {ratio:.2} × a session's", "lockstep"))
}

/// The best pass through the pipe, and the best of a session that makes the same frames.
fn frame_rates(data: &GameData, source: &Source) -> Result<[f64; 2]> {
    let mut command = Command::new(std::env::current_exe()?);
    command.args(["stream", "--stdout", "--lockstep", "--json", "--level", LEVEL]).args(source.arguments());
    let mut child = command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::null()).spawn()?;
    let (mut lines, mut packets) = child.stdin.take().zip(child.stdout.take()).context("it has no pipes")?;
    let mut session = Session::new(Config::new(data.clone()).level(LEVEL))?;
    session.game().key(KEY, true);
    writeln!(lines, "d {KEY}")?;

    let (mut best, mut bodies) = ([0.0_f64; 2], [const { Vec::new() }; 3]);
    for _ in 0..PASSES {
        let start = Instant::now();
        for _ in 0..FRAMES {
            lines.write_all(b"step\n")?;
            bodies.iter_mut().try_for_each(|body| read_packet(&mut packets, body))?;
        }
        let piped = start.elapsed();
        (0..FRAMES).for_each(|_| _ = session.advance());
        for (best, time) in best.iter_mut().zip([piped, start.elapsed() - piped]) {
            *best = best.max(FRAMES as f64 / time.as_secs_f64());
        }
        ensure!(bodies[0] == session.game().frame(), "its frames differ from a session's");
        ensure!(!session.game().is_paused(), "its game has ended");
    }
    drop(lines);
    ensure!(child.wait()?.success(), "it failed");
    Ok(best)
}

fn read_packet(packets: &mut impl Read, body: &mut Vec<u8>) -> Result<()> {
    let mut header = [0; 24];
    packets.read_exact(&mut header[..12])?;
    let length = match &header[..4] {
        b"DOOM" => 16,
        b"DOOA" => 24,
        _ => 12,
    };
    packets.read_exact(&mut header[12..length])?;
    let field = |place: usize| u32::from_le_bytes(header.as_chunks().0[place]) as usize;
    body.resize(if header.starts_with(b"DOOM") { 4 * field(2) * field(3) } else { field(length / 4 - 1) }, 0);
    Ok(packets.read_exact(body)?)
}
