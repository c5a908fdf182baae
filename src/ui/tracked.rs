//! A value that knows when it may have changed, so that no code has to remember to ask for a redraw.

use std::ops::{Deref, DerefMut};

/// Every mutable borrow counts as a change. Code that runs on each frame of a still picture therefore looks before it
/// borrows, which the tests of a paused game check.
pub struct Tracked<T> {
    value: T,
    has_changed: bool,
}

impl<T> Tracked<T> {
    pub fn new(value: T) -> Self {
        Self { value, has_changed: true }
    }

    /// Whether it is new, or has been borrowed mutably since the last call.
    pub fn take_change(&mut self) -> bool {
        std::mem::take(&mut self.has_changed)
    }
}

impl<T: Default> Default for Tracked<T> {
    fn default() -> Self {
        Self::new(T::default())
    }
}

impl<T> Deref for Tracked<T> {
    type Target = T;

    fn deref(&self) -> &T {
        &self.value
    }
}

impl<T> DerefMut for Tracked<T> {
    fn deref_mut(&mut self) -> &mut T {
        self.has_changed = true;
        &mut self.value
    }
}
