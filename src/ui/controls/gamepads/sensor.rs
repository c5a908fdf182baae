//! Learns what a gamepad's buttons and axes are, from what they report.

use super::source::{MAX_AXES, MAX_BUTTONS, Source};

/// How far an axis must lean to count as a press.
pub const PRESSED: f32 = 0.5;
/// Only a hat reports more than this, and it does so at rest.
const BEYOND_RANGE: f32 = 1.1;

#[derive(Clone, Copy, Default)]
pub struct Axis {
    pub value: f32,
    pub is_hat: bool,
    /// Whether it has been anywhere but at its ends and in the middle.
    is_analogue: bool,
    has_leant: bool,
    /// Whether it has come back to the middle, as no trigger does.
    has_returned: bool,
}

impl Axis {
    fn read(&mut self, value: f32) {
        self.value = if value.is_finite() { value } else { 0.0 };
        let (is_centred, is_at_end) = (self.value.abs() < 0.02, self.value.abs() > 0.98);
        self.is_hat |= self.value > BEYOND_RANGE;
        self.is_analogue |= !is_centred && !is_at_end;
        self.has_returned |= self.has_leant && is_centred;
        self.has_leant |= is_at_end;
    }

    /// As a hat: in eighths of a circle, clockwise from up. They are spread evenly from −1 to 1.
    pub fn eighth(self) -> Option<u8> {
        let place = (self.value + 1.0) * 3.5;
        let eighth = (place + 0.5) as u8;
        (eighth < 8 && (place - f32::from(eighth)).abs() < 0.1).then_some(eighth)
    }
}

#[derive(Default)]
pub struct Sensor {
    pub buttons: Vec<bool>,
    pub axes: Vec<Axis>,
    /// What has been seen at rest. The others may be switches, or triggers that rest at one end.
    rested: Vec<Source>,
    /// What has been pressed since. A joystick often reports more buttons than it has.
    used: Vec<Source>,
}

impl Sensor {
    pub fn read(&mut self, buttons: &[bool], axes: &[f32]) {
        self.buttons.clear();
        self.buttons.extend(buttons.iter().take(MAX_BUTTONS));
        self.axes.resize(axes.len().min(MAX_AXES), Axis::default());
        for (axis, &value) in self.axes.iter_mut().zip(axes) {
            axis.read(value);
        }
        for source in self.sources() {
            let (is_pressed, has_rested) = (self.lean(source) > PRESSED, self.has_rested(source));
            if !is_pressed && !has_rested {
                self.rested.push(source);
            } else if is_pressed && has_rested && !self.has_used(source) {
                self.used.push(source);
            }
        }
    }

    /// All that the gamepad has, as far as is known.
    pub fn sources(&self) -> impl Iterator<Item = Source> + use<> {
        let hats: [bool; MAX_AXES] =
            std::array::from_fn(|number| self.axes.get(number).is_some_and(|axis| axis.is_hat));
        let parts = (0..self.axes.len() as u8).zip(hats).flat_map(|(number, is_hat)| {
            (0..if is_hat { 4 } else { 2 }).map(move |part| {
                if is_hat { Source::Hat(number, part) } else { Source::Axis(number, part == 1) }
            })
        });
        parts.chain((0..self.buttons.len() as u8).map(Source::Button))
    }

    /// How far one of [`Self::sources`] is pressed, from 0 to 1.
    pub fn lean(&self, source: Source) -> f32 {
        let axis = |number: u8| self.axes[usize::from(number)];
        match source {
            Source::Button(number) => self.buttons[usize::from(number)].into(),
            Source::Axis(number, true) => axis(number).value.clamp(0.0, 1.0),
            Source::Axis(number, false) => (-axis(number).value).clamp(0.0, 1.0),
            // A diagonal presses both of its neighbours.
            Source::Hat(number, direction) => {
                axis(number).eighth().is_some_and(|eighth| (eighth + 9 - 2 * direction) % 8 < 3).into()
            }
        }
    }

    pub fn has_rested(&self, source: Source) -> bool {
        self.rested.contains(&source)
    }

    pub fn has_used(&self, source: Source) -> bool {
        self.used.contains(&source)
    }

    /// The first of the last two axes, once they have behaved as a D-pad. Linux reports a hat in this way.
    pub fn cross(&self) -> Option<u8> {
        let [_, _, .., x, y] = self.axes[..] else { return None };
        let is_digital = |axis: Axis| !axis.is_analogue && !axis.is_hat;
        (is_digital(x) && is_digital(y) && (x.has_returned || y.has_returned))
            .then_some(self.axes.len() as u8 - 2)
    }
}
