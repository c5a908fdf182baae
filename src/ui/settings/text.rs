//! The text in which a host keeps the options between visits. A host may merge two texts line by line.

use std::fmt::{self, Write};

use strum::VariantArray;

use super::layers::AsIn1995;
use super::{Setting, Settings};
use crate::ui::controls::Action;
use crate::ui::hints;

const HEADER: &str = "gloom-settings 1";
/// Starts the line that names the options which "As in 1995" has set.
const AS_IN_1995: &str = "as-in-1995";

impl Settings {
    /// Takes what `to_string` wrote. Lines that it does not know, as from a later release, are passed over.
    pub fn restore(&mut self, text: &str) {
        let lines: Vec<Vec<&str>> = text.lines().map(|line| line.split_whitespace().collect()).collect();
        // A merged text has its lines in any order, so there is a pass for each kind that overrides another.
        for line in &lines {
            if let [name, value] = line[..] {
                self.restore_retired(name, value);
            }
        }
        for line in &lines {
            match line[..] {
                ["key", action, ref codes @ ..] => {
                    if let Ok(action) = action.parse() {
                        self.bindings.set(action, codes);
                    }
                }
                [model, ..] if model.starts_with("pad:") => self.pads.push(line.join(" ")),
                [name, hints::SEEN] => self.seen_hints.restore(name),
                [name, value] => _ = Setting::named(name).and_then(|setting| self.choose(setting, value)),
                _ => {}
            }
        }
        for names in lines.iter().filter_map(|line| line.strip_prefix(&[AS_IN_1995])) {
            for setting in names.iter().filter_map(|name| Setting::named(name)) {
                self.layers[setting as usize].as_in_1995 = AsIn1995::OverChoice;
            }
        }
    }

    /// Gives an option of an earlier release to those that have taken its place.
    fn restore_retired(&mut self, name: &str, value: &str) {
        use Setting::{Flashes, MouseSensitivity, StickSensitivity, TouchSensitivity};
        let (heirs, value): (&[Setting], _) = match (name, value) {
            ("sensitivity", _) => (&[MouseSensitivity, StickSensitivity, TouchSensitivity], value),
            ("fewer-flashes", "on") => (&[Flashes], "gentle"),
            ("fewer-flashes", "off") => (&[Flashes], "full"),
            _ => return,
        };
        for &heir in heirs {
            self.choose(heir, value);
        }
    }
}

impl fmt::Display for Settings {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        writeln!(out, "{HEADER}")?;
        let options = || Setting::ALL.iter().zip(&self.layers);
        for (setting, layers) in options() {
            if let Some(place) = layers.chosen {
                writeln!(out, "{} {}", setting.name(), setting.values()[usize::from(place)])?;
            }
        }
        out.write_str(AS_IN_1995)?;
        for (setting, _) in options().filter(|(_, layers)| layers.as_in_1995 != AsIn1995::No) {
            write!(out, " {}", setting.name())?;
        }
        out.write_char('\n')?;
        for &action in Action::VARIANTS {
            write!(out, "key {}", <&str>::from(action))?;
            for code in self.bindings.keys(action) {
                write!(out, " {code}")?;
            }
            out.write_char('\n')?;
        }
        for line in &self.pads {
            writeln!(out, "{line}")?;
        }
        self.seen_hints.fmt(out)
    }
}
