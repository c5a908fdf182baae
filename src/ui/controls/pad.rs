//! A gamepad in the standard layout. The touch controls are one more.

use super::player::Actions;
use super::{Action, Key};

/// How far a stick must lean to walk.
const WALK_LEAN: f32 = 0.38;
const DEAD_ZONE: f32 = 0.15;

/// By button number: A, B, X, Y, the shoulders, the triggers, Back, Start, the sticks, and from 12 the cross.
#[rustfmt::skip]
const BUTTONS: [(u32, Option<Action>, Option<Key>); 16] = [
    (0, Some(Action::Fire), Some(Key::Confirm)), (1, Some(Action::Map), Some(Key::Cancel)),
    (2, Some(Action::Rewind), None), (3, Some(Action::SwitchView), None),
    (4, Some(Action::StepLeft), None), (5, Some(Action::StepRight), None),
    (6, Some(Action::Strafe), None), (7, Some(Action::Fire), Some(Key::Confirm)),
    (8, Some(Action::Menu), Some(Key::Cancel)), (9, Some(Action::Menu), Some(Key::Confirm)),
    (10, Some(Action::ZoomOut), None), (11, Some(Action::ZoomIn), None),
    (12, Some(Action::Forward), Some(Key::Up)), (13, Some(Action::Back), Some(Key::Down)),
    (14, Some(Action::TurnLeft), Some(Key::Left)), (15, Some(Action::TurnRight), Some(Key::Right)),
];

/// The state of a gamepad in the standard layout.
#[derive(Debug, Clone, Copy, Default, PartialEq)]
pub struct Pad {
    /// A bit for each button that is down.
    pub buttons: u32,
    /// The left stick's x and y, then the right's, from −1 to 1; down is positive.
    pub axes: [f32; 4],
}

impl Pad {
    /// Each control that can be down or up: whether it is down, and what it means in play and in a menu.
    pub(super) fn controls(self) -> impl Iterator<Item = (bool, Option<Action>, Option<Key>)> {
        let [x, y, ..] = self.axes;
        let leans = [
            (-y, x, Action::Forward, Key::Up),
            (y, x, Action::Back, Key::Down),
            (-x, y, Action::StepLeft, Key::Left),
            (x, y, Action::StepRight, Key::Right),
        ];
        // A stick pushed a little askew must not change an option on its way down a menu.
        let leans = leans.map(|(lean, across, action, key)| {
            (lean > WALK_LEAN, Some(action), (lean > across.abs()).then_some(key))
        });
        BUTTONS
            .map(|(number, action, key)| (self.buttons >> number & 1 != 0, action, key))
            .into_iter()
            .chain(leans)
    }

    pub(super) fn add_held(self, held: &mut Actions) {
        for action in self.controls().filter_map(|(down, action, _)| action.filter(|_| down)) {
            held.add(action);
        }
    }

    /// The right stick, squared so that small movements are fine.
    pub(super) fn look(self) -> [f32; 2] {
        [self.axes[2], self.axes[3]].map(|lean| {
            let past = (lean.abs().min(1.0) - DEAD_ZONE).max(0.0) / (1.0 - DEAD_ZONE);
            if past > 0.0 { (past * past).copysign(lean) } else { 0.0 }
        })
    }
}
