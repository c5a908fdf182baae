//! Writes a save or a replay as text.

use std::fmt::{self, Write};

use super::parse::{checksum, escape};
use super::{Context, FORMAT, Note, Picture, RULES, Recording, Replay, keys};
use crate::edition::Edition;
use crate::world::Difficulty;

fn name(value: impl Into<&'static str>) -> &'static str {
    value.into()
}

impl fmt::Display for Replay {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        let mut out = format!("gloom-replay {FORMAT}\nrules {RULES}\n");
        if let Some(data) = &self.data {
            writeln!(out, "data {:08x} {}", data.digest, escape(&data.name))?;
        }
        if self.picture != Picture::default() {
            let (Picture { view, framing, every, .. }, [floor, ceiling]) =
                (self.picture, self.picture.surfaces.map(name));
            let view = if self.edition().with_1995_rules.is_some() { name(framing) } else { name(view) };
            writeln!(out, "view {view}\ndraw {every}\nfloor {floor}\nceiling {ceiling}")?;
        }
        for (number, recording) in self.recordings.iter().enumerate() {
            out += if number == 0 { "" } else { "next\n" };
            write_entry(&mut out, recording)?;
            write_log(&mut out, recording)?;
        }
        writeln!(formatter, "{out}end {:08x}", checksum(&out))
    }
}

fn write_entry(out: &mut String, Recording { setup, context, .. }: &Recording) -> fmt::Result {
    // With no line for the default, what is saved with it opens in the releases that had no editions.
    if setup.edition != <&Edition>::default() {
        writeln!(out, "game {}", setup.edition.name)?;
    }
    writeln!(out, "map {}\ntile {}", escape(&setup.map), escape(&setup.tile))?;
    writeln!(out, "mode {}\ngore {}", name(setup.mode), name(setup.gore))?;
    for [name, value] in setup.difficulty.changes_from(Difficulty::default()).map(|part| part.spelling()) {
        writeln!(out, "{name} {value}")?;
    }
    for (player, kit) in (1..=setup.mode.players()).zip(setup.kits) {
        writeln!(out, "kit {player} {} {} {} {}", kit.lives, kit.health, kit.weapon, kit.reload)?;
    }
    match context {
        Context::Alone => Ok(()),
        Context::Campaign(level) => writeln!(out, "campaign {level}"),
        Context::Combat { seed, round } => writeln!(out, "arenas {seed} {round}"),
    }
}

fn write_log(out: &mut String, Recording { setup, log, .. }: &Recording) -> fmt::Result {
    let (mut notes, mut runs) = (log.notes.iter().peekable(), log.runs.iter().peekable());
    let mut tick = 0;
    loop {
        while let Some((_, note)) = notes.next_if(|&&(after, _)| after == tick) {
            match *note {
                Note::Set { player, field, value } => {
                    writeln!(out, "set {} {} {value}", player + 1, field.name())?
                }
                Note::ChangeGore(gore) => writeln!(out, "change gore {}", name(gore))?,
                Note::Adjust(part) => writeln!(out, "change {}", part.spelling().join(" "))?,
                Note::Check(digest) => writeln!(out, "check {digest:08x}")?,
            }
        }
        let Some(&&(last, inputs)) = runs.peek() else { return Ok(()) };
        let until = notes.peek().map_or(last, |&&(after, _)| after.min(last));
        write!(out, "{}", until - tick)?;
        for &input in &inputs[..setup.mode.players()] {
            out.push(' ');
            keys::write(out, input)?;
        }
        out.push('\n');
        tick = until;
        runs.next_if(|_| until == last);
    }
}
