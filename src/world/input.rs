//! What a player does in one tick.

/// One player's controls for one tick. The default is hands off.
///
/// The original's joystick can turn or side-step but not both; `sidestep` and `turn` lift that limit.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Input {
    /// Positive walks forward, negative back.
    pub forward: i8,
    /// The joystick's turn, which speeds up over two ticks: positive is right.
    pub steer: i8,
    /// Positive steps to the right.
    pub sidestep: i8,
    /// The trigger. A shot needs a new press.
    pub fire: bool,
    /// An exact turn to the right, in 65536ths of a circle, as a mouse or a stick gives.
    pub turn: i16,
    /// A cheat key that is down.
    pub cheat: Option<Cheat>,
}

/// The original's cheat keys.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[non_exhaustive]
pub enum Cheat {
    /// Help: finish the level.
    SkipLevel,
    /// 0: five points of health.
    Health,
    /// 1 to 5: pick up weapon 0 to 4.
    Weapon(u8),
}

impl Input {
    /// The joystick's left and right, with or without the strafe button (`joyx`).
    pub(crate) fn sideways(self) -> i16 {
        i16::from(if self.steer == 0 { self.sidestep } else { self.steer }).signum()
    }
}
