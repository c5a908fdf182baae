//! The menus that change what a gamepad's controls do.

use gloom::host::{PadRow, Rebinding};

use super::{Host, Panel, Sheet};

#[rustfmt::skip]
const BUTTONS: [&str; 16] =
    ["A", "B", "X", "Y", "LB", "RB", "LT", "RT", "BACK", "START", "L3", "R3", "UP", "DOWN", "LEFT", "RIGHT"];
const STICKS: [&str; 8] = ["L.LEFT", "L.RIGHT", "L.UP", "L.DOWN", "R.LEFT", "R.RIGHT", "R.UP", "R.DOWN"];
const DEAD_ZONE_STEP: u8 = 5;
/// The room for a row's controls.
const VALUE_LETTERS: usize = 20;

/// `control` is as it is stored: `b3` or `a1-`.
fn label(control: &str) -> &str {
    let number = control.trim_matches(|letter: char| !letter.is_ascii_digit()).parse::<usize>().ok();
    let label = number.and_then(|number| match control.starts_with('b') {
        true => BUTTONS.get(number),
        false => STICKS.get(2 * number + usize::from(control.ends_with('+'))),
    });
    label.copied().unwrap_or(control)
}

pub fn list(host: &Host) -> Sheet {
    let mut sheet = Sheet::new("GAMEPADS", if host.plugged.is_empty() { "None is plugged in." } else { "" });
    for (port, name) in &host.plugged {
        sheet.lead(name, None, Panel::Gamepad(*port));
    }
    sheet
}

pub fn one(host: &mut Host, port: u32) -> Sheet {
    let Some(pad) = host.gamepads.sheet(&host.game, port) else {
        return Sheet::new("GAMEPAD", "It has been unplugged.");
    };
    let hint = match (pad.awaited, &pad.outcome) {
        (Some(row), _) => format!("Use the control for {row}."),
        (_, Some(Rebinding { control, after: Some(row), .. })) => format!("{} is {row}.", label(control)),
        (_, Some(Rebinding { control, .. })) => format!("{} does nothing now.", label(control)),
        _ => "Choose a row and then use a control.".to_owned(),
    };
    let mut sheet = Sheet::new("GAMEPAD", &hint);
    let (place, dead_zone) = (pad.place, pad.dead_zone);
    let number = sheet.add_option("NUMBER", Some((place + 1).to_string()), move |host, forwards| {
        host.gamepads.move_to(port, (place + if forwards { 1 } else { 3 }) % 4);
        Ok(())
    });
    number.is_adjustable = true;
    let zone = sheet.add_option("DEAD ZONE", Some(dead_zone.to_string()), move |host, forwards| {
        let percent =
            if forwards { dead_zone + DEAD_ZONE_STEP } else { dead_zone.saturating_sub(DEAD_ZONE_STEP) };
        host.gamepads.set_dead_zone(&mut host.game, port, percent);
        Ok(())
    });
    zone.is_adjustable = true;
    for PadRow { name, controls } in &pad.rows {
        let mut controls = controls.iter().map(|control| label(control)).collect::<Vec<_>>().join(" ");
        controls.truncate(VALUE_LETTERS);
        let (name, label) = (*name, if *name == "back" { "backward" } else { name });
        sheet.add_option(&label.replace('-', " "), Some(controls), move |host, _| {
            host.gamepads.listen(port, name);
            Ok(())
        });
    }
    let reset = sheet.add("RESET", move |host| {
        host.gamepads.reset(&mut host.game, port);
        Ok(())
    });
    reset.destroys = true;
    sheet
}
