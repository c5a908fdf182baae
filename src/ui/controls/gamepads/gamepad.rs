//! One gamepad of any layout, read as one of the standard layout.

use std::time::Duration;

use super::super::Pad;
use super::chord::Chord;
use super::listener::Listener;
use super::profile::{Line, Profile};
use super::role::Role;
use super::sensor::{PRESSED, Sensor};
use super::source::Source;

/// What came of using a control for a row of [`PadSheet`](crate::host::PadSheet). A control is named as it is stored.
#[derive(Debug, Clone, PartialEq, serde::Serialize)]
#[cfg_attr(all(feature = "web", target_arch = "wasm32"), derive(tsify::Tsify), tsify(missing_as_null))]
pub struct Rebinding {
    /// The control that was used.
    pub control: String,
    /// The row that it was in.
    pub before: Option<&'static str>,
    /// The row that it is in now. It is the same if that row could not spare it.
    pub after: Option<&'static str>,
    /// The control that has taken its place.
    pub heir: Option<String>,
}

pub struct Gamepad {
    /// The host's number for it.
    pub port: u32,
    pub name: String,
    pub is_standard: bool,
    pub is_plugged: bool,
    pub profile: Profile,
    line: Line,
    sensor: Sensor,
    chord: Chord,
    listening: Option<(Role, Listener)>,
    /// What has just been bound, and does nothing until it is let go of.
    muted: Option<Source>,
    /// What came of the last listening.
    pub outcome: Option<Rebinding>,
}

impl Gamepad {
    pub fn new(port: u32, name: &str, is_standard: bool) -> Self {
        Self {
            port,
            name: name.to_owned(),
            is_standard,
            is_plugged: true,
            profile: Profile::read(""),
            line: Line::new(name, is_standard),
            sensor: Sensor::default(),
            chord: Chord::default(),
            listening: None,
            muted: None,
            outcome: None,
        }
    }

    /// Has the next control that is used bound to a role, or with `None` stops waiting for one.
    pub fn listen(&mut self, role: Option<Role>) {
        self.listening = role.map(|role| (role, Listener::new(&self.sensor)));
        self.outcome = None;
    }

    pub fn awaited(&self) -> Option<Role> {
        self.listening.as_ref().map(|listening| listening.0)
    }

    /// Brings its profile up to date with the options' lines.
    pub fn load(&mut self, lines: &[String]) {
        if let Some(profile) = self.line.news(lines) {
            self.profile = profile;
        }
    }

    pub fn save(&mut self, lines: &mut Vec<String>) {
        self.line.write(lines, &self.profile);
    }

    pub fn read(&mut self, buttons: &[bool], axes: &[f32], elapsed: Duration) -> Pad {
        self.sensor.read(buttons, axes);
        if let Some((role, listener)) = &mut self.listening {
            let (role, heard) = (*role, listener.hear(&self.sensor, elapsed));
            let Some(source) = heard else { return Pad::default() };
            self.outcome = Some(self.bind(source, role));
            (self.listening, self.muted) = (None, Some(source));
        }
        let mut pad = Pad::default();
        for source in self.sensor.sources() {
            let lean = self.profile.past_dead_zone(self.sensor.lean(source));
            if self.muted == Some(source) {
                self.muted = self.muted.filter(|_| lean > PRESSED);
            } else if lean > 0.0
                && (self.is_standard || self.sensor.has_rested(source))
                && let Some(role) = self.role_of(source)
            {
                press(&mut pad, source, role, lean);
            }
        }
        pad.axes = pad.axes.map(|lean| lean.clamp(-1.0, 1.0));
        if !self.is_standard {
            self.chord.follow(&mut pad, elapsed);
        }
        pad
    }

    fn role_of(&self, source: Source) -> Option<Role> {
        self.profile.choice(source).unwrap_or_else(|| {
            if self.is_standard {
                Role::in_standard_layout(source)
            } else {
                Role::in_unknown_layout(source, self.sensor.cross())
            }
        })
    }

    pub fn sources_of(&self, role: Role) -> Vec<Source> {
        self.sensor.sources().filter(|&source| self.role_of(source) == Some(role)).collect()
    }

    /// Adds a control to a role, or takes it away if it is there already.
    ///
    /// A role that works the menus never loses the last control that is known to exist, but it may swap it.
    fn bind(&mut self, source: Source, role: Role) -> Rebinding {
        let others_of = |role| {
            let mut sources = self.sources_of(role);
            sources.retain(|&other| other != source && (self.is_standard || self.sensor.has_used(other)));
            sources.first().copied()
        };
        let before = self.role_of(source);
        let is_needed = before.is_some_and(|old| old.works_menus() && others_of(old).is_none());
        let heir = others_of(role).filter(|_| is_needed);
        let after =
            if is_needed && heir.is_none() { before } else { Some(role).filter(|_| before != Some(role)) };
        if let Some(heir) = heir {
            self.profile.choose(heir, before);
        }
        if after != before {
            self.profile.choose(source, after);
        }
        let [before, after] = [before, after].map(|role| role.map(|role| role.row().name));
        Rebinding { control: source.word(), before, after, heir: heir.map(Source::word) }
    }
}

/// An axis stays an axis, and a button a button, where the standard layout has both for the role.
fn press(pad: &mut Pad, source: Source, role: Role, lean: f32) {
    let row = role.row();
    let button = match source {
        Source::Button(number) if row.buttons.contains(&number) => Some(number),
        Source::Axis(..) if row.axis.is_some() => None,
        _ => row.buttons.first().copied(),
    };
    if let Some(number) = button {
        pad.buttons |= u32::from(lean > PRESSED) << number;
    } else if let Some(Source::Axis(number, is_positive)) = row.axis {
        pad.axes[usize::from(number)] += if is_positive { lean } else { -lean };
    }
}
