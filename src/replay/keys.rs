//! One player's input as a word of a replay, such as `ULF` or `U>F+120`.

use std::fmt::{self, Write};

use crate::world::{Cheat, Input};

/// `None` if it is no such word. The word is in lower case.
pub fn parse(word: &str) -> Option<Input> {
    if word == "-" {
        return Some(Input::default());
    }
    let (keys, turn) = word.split_at(word.find(['+', '-']).unwrap_or(word.len()));
    let (keys, cheat) = keys.split_once('!').map_or((keys, None), |(keys, cheat)| (keys, Some(cheat)));
    if !keys.chars().all(|key| "udlrfs<>".contains(key)) {
        return None;
    }
    // As on the joystick's wiring, left wins over right and up over down.
    let axis =
        |first: char, second: char| if keys.contains(first) { -1 } else { i8::from(keys.contains(second)) };
    let (steer, sidestep) =
        if keys.contains('s') { (0, axis('l', 'r')) } else { (axis('l', 'r'), axis('<', '>')) };
    let cheat = match cheat {
        None => None,
        Some("x") => Some(Cheat::SkipLevel),
        Some("0") => Some(Cheat::Health),
        Some(key) => Some(Cheat::Weapon(key.parse::<u8>().ok().filter(|key| (1..=5).contains(key))? - 1)),
    };
    let turn = if turn.is_empty() { 0 } else { turn.parse().ok()? };
    Some(Input { forward: -axis('u', 'd'), steer, sidestep, fire: keys.contains('f'), turn, cheat })
}

/// Uses the joystick's keys wherever they can say it.
pub fn write(out: &mut impl Write, input: Input) -> fmt::Result {
    if input == Input::default() {
        return out.write_char('-');
    }
    let pick = |axis: i8, keys: [&'static str; 2]| [keys[0], "", keys[1]][(axis.signum() + 1) as usize];
    out.write_str(pick(input.forward, ["D", "U"]))?;
    out.write_str(pick(input.steer, ["L", "R"]))?;
    out.write_str(pick(input.sidestep, if input.steer == 0 { ["LS", "RS"] } else { ["<", ">"] }))?;
    out.write_str(if input.fire { "F" } else { "" })?;
    match input.cheat {
        None => {}
        Some(Cheat::SkipLevel) => out.write_str("!X")?,
        Some(Cheat::Health) => out.write_str("!0")?,
        Some(Cheat::Weapon(number)) => write!(out, "!{}", number.min(4) + 1)?,
    }
    if input.turn == 0 { Ok(()) } else { write!(out, "{:+}", input.turn) }
}
