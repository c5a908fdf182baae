//! What a gamepad's button, axis or hat can be made to do.

use super::source::Source;

/// Each is carried out as a control of the standard layout.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Role {
    Forward,
    Back,
    TurnLeft,
    TurnRight,
    Fire,
    Strafe,
    StepLeft,
    StepRight,
    Menu,
    Map,
    Rewind,
    SwitchView,
    ZoomIn,
    ZoomOut,
    LookLeft,
    LookRight,
    LookUp,
    LookDown,
}

pub struct Row {
    pub role: Role,
    /// As it is stored.
    pub name: &'static str,
    /// The buttons that have it in the standard layout.
    pub buttons: &'static [u8],
    /// And the half of an axis.
    pub axis: Option<Source>,
}

const fn row(role: Role, name: &'static str, buttons: &'static [u8], axis: Option<Source>) -> Row {
    Row { role, name, buttons, axis }
}

/// In the order of [`Role`].
pub static ROLES: [Row; 18] = [
    row(Role::Forward, "forward", &[12], Some(Source::Axis(1, false))),
    row(Role::Back, "back", &[13], Some(Source::Axis(1, true))),
    row(Role::TurnLeft, "turn-left", &[14], None),
    row(Role::TurnRight, "turn-right", &[15], None),
    row(Role::Fire, "fire", &[0, 7], None),
    row(Role::Strafe, "strafe", &[6], None),
    row(Role::StepLeft, "step-left", &[4], Some(Source::Axis(0, false))),
    row(Role::StepRight, "step-right", &[5], Some(Source::Axis(0, true))),
    row(Role::Menu, "menu", &[8, 9], None),
    row(Role::Map, "map", &[1], None),
    row(Role::Rewind, "rewind", &[2], None),
    row(Role::SwitchView, "switch-view", &[3], None),
    row(Role::ZoomIn, "zoom-in", &[11], None),
    row(Role::ZoomOut, "zoom-out", &[10], None),
    row(Role::LookLeft, "look-left", &[], Some(Source::Axis(2, false))),
    row(Role::LookRight, "look-right", &[], Some(Source::Axis(2, true))),
    row(Role::LookUp, "look-up", &[], Some(Source::Axis(3, false))),
    row(Role::LookDown, "look-down", &[], Some(Source::Axis(3, true))),
];

impl Role {
    pub fn row(self) -> &'static Row {
        &ROLES[self as usize]
    }

    pub fn named(name: &str) -> Option<Self> {
        ROLES.iter().find(|row| row.name == name).map(|row| row.role)
    }

    /// Whether a gamepad without it could not get back to where its controls are changed.
    pub fn works_menus(self) -> bool {
        matches!(self, Self::Forward | Self::Back | Self::Fire)
    }

    pub fn in_standard_layout(source: Source) -> Option<Self> {
        let has_it = |row: &&Row| match source {
            Source::Button(number) => row.buttons.contains(&number),
            _ => row.axis == Some(source),
        };
        ROLES.iter().find(has_it).map(|row| row.role)
    }

    /// As an Amiga's joystick works. `cross` is the first of two axes that have proved to be a D-pad.
    ///
    /// Any other axis may be a trigger, a throttle or a motion sensor, so it does nothing.
    pub fn in_unknown_layout(source: Source, cross: Option<u8>) -> Option<Self> {
        use Role::*;
        const BUTTONS: [Role; 10] = [Fire, Strafe, Menu, Map, StepLeft, StepRight, Rewind, Fire, Menu, Menu];
        match source {
            Source::Button(number) => BUTTONS.get(usize::from(number)).copied(),
            Source::Hat(_, direction) => Some([Forward, TurnRight, Back, TurnLeft][usize::from(direction)]),
            Source::Axis(number, is_positive) => {
                let number = cross.and_then(|first| number.checked_sub(first)).unwrap_or(number);
                let halves = [[TurnLeft, TurnRight], [Forward, Back]].get(usize::from(number)).copied()?;
                Some(halves[usize::from(is_positive)])
            }
        }
    }
}
