//! One thing on a gamepad that can be pressed or pushed.

/// A gamepad's buttons and axes beyond these are not read.
pub const MAX_BUTTONS: usize = 128;
pub const MAX_AXES: usize = 32;

/// Buttons and axes are counted from 0.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Source {
    Button(u8),
    /// One half of an axis: the positive one, or the other.
    Axis(u8, bool),
    /// An axis that reports eight directions, and one of the main four, clockwise from up.
    Hat(u8, u8),
}

impl Source {
    /// As it is stored: `b3`, `a1+`, `a1-` or `h9.2`.
    pub fn word(self) -> String {
        match self {
            Self::Button(number) => format!("b{number}"),
            Self::Axis(number, is_positive) => format!("a{number}{}", if is_positive { "+" } else { "-" }),
            Self::Hat(number, direction) => format!("h{number}.{direction}"),
        }
    }

    pub fn of_word(word: &str) -> Option<Self> {
        let below =
            |limit: usize, text: &str| text.parse().ok().filter(|&number| usize::from(number) < limit);
        match word.split_at_checked(1)? {
            ("b", number) => below(MAX_BUTTONS, number).map(Self::Button),
            ("a", rest) => match rest.strip_suffix('+') {
                Some(number) => Some(Self::Axis(below(MAX_AXES, number)?, true)),
                None => Some(Self::Axis(below(MAX_AXES, rest.strip_suffix('-')?)?, false)),
            },
            ("h", rest) => {
                let (number, direction) = rest.split_once('.')?;
                Some(Self::Hat(below(MAX_AXES, number)?, below(4, direction)?))
            }
            _ => None,
        }
    }
}
