//! Keeps input that was meant for one screen from acting on the next.
//!
//! A held key makes no new press, so what is left to stop is mashing and double clicks. Only what the player was
//! playing with is held back: Enter and the arrows otherwise work at once, and so does going from menu to menu.

use std::time::Duration;

/// A control that was used this shortly before a screen appeared is carried over to it.
const LATELY: Duration = Duration::from_secs(2);
/// It works again once it has been left alone for this long.
const REST: Duration = Duration::from_millis(500);
/// Going on from a picture loses nothing, so after this long even mashed fire does it.
const PICTURE_TIME: Duration = Duration::from_secs(3);
/// And so does a run of clicks, once it is more than a triple click.
const PICTURE_CLICKS: u8 = 2;

/// Something that can be pressed.
#[derive(Debug, Clone, PartialEq, Eq)]
pub enum Control {
    Key(String),
    /// A pad's number, and the place of a button or a stick's direction among its controls.
    Pad(usize, usize),
    /// The mouse, or a finger on the picture.
    Pointer,
}

impl Control {
    pub fn of_key(code: &str) -> Self {
        if code == "Mouse0" { Self::Pointer } else { Self::Key(code.to_owned()) }
    }
}

struct Use {
    control: Control,
    is_fire: bool,
    time: Duration,
}

#[derive(Default)]
pub struct CarriedInput {
    /// The last use of each control in the level that is on.
    in_play: Vec<Use>,
    /// The last press of each control that has not rested since that level stopped.
    carried: Vec<Use>,
    stopped_at: Duration,
    was_paused: bool,
    /// How many clicks have repeated one that was made on an earlier screen; `None` if it was made on this one.
    stray_clicks: Option<u8>,
    screen_number: u32,
}

impl CarriedInput {
    pub fn note_use_in_play(&mut self, control: Control, is_fire: bool, now: Duration) {
        self.in_play.retain(|used| used.control != control);
        self.in_play.push(Use { control, is_fire, time: now });
    }

    /// A control that was pressed in play is in use until it is let go of.
    pub(super) fn note_held(&mut self, is_held: impl Fn(&Control) -> bool, now: Duration) {
        let carried = self.carried.iter_mut().filter(|_| !self.was_paused);
        for used in self.in_play.iter_mut().chain(carried).filter(|used| is_held(&used.control)) {
            used.time = now;
        }
    }

    /// A level has given way to another screen. A player who `paused` it expects the menu, and only fire is carried.
    pub fn stop_play(&mut self, paused: bool, now: Duration) {
        let is_carried = |used: &Use| {
            let is_expected = paused && (!used.is_fire || used.control == Control::Pointer);
            now < used.time + LATELY && !is_expected
        };
        self.carried =
            self.in_play.drain(..).filter(is_carried).map(|used| Use { time: now, ..used }).collect();
        (self.stopped_at, self.was_paused) = (now, paused);
    }

    /// Something else now lies under the pointer.
    pub fn change_screen(&mut self) {
        self.stray_clicks = Some(0);
        self.screen_number = self.screen_number.wrapping_add(1);
    }

    /// How many times the screen has changed.
    pub fn screen_number(&self) -> u32 {
        self.screen_number
    }

    pub fn is_carried(&self, control: &Control, now: Duration) -> bool {
        self.carried.iter().any(|used| used.control == *control && now < used.time + REST)
    }

    /// Whether time must pass before every control works again.
    pub fn is_waiting(&self, now: Duration) -> bool {
        self.carried.iter().any(|used| now < used.time + REST)
    }

    /// A player whose hands have not rested since a menu stopped the level is still playing, with this control too.
    /// Reaching for an arrow key that was not in use is turning to the menu.
    pub fn carry_while_playing(&mut self, control: &Control, now: Duration) {
        let is_arrow = matches!(control, Control::Key(code) if code.starts_with("Arrow"));
        let is_playing = !self.was_paused && self.is_waiting(now);
        if is_playing && !is_arrow && !self.is_carried(control, now) {
            self.carried.push(Use { control: control.clone(), is_fire: false, time: now });
        }
    }

    /// Whether a press may act on a menu or a picture. One that may not starts its control's rest anew.
    pub fn admit(&mut self, control: &Control, in_menu: bool, now: Duration) -> bool {
        let has_been_seen = !in_menu && now >= self.stopped_at + PICTURE_TIME;
        self.carried.retain(|used| now < used.time + REST && !has_been_seen);
        if let Some(used) = self.carried.iter_mut().find(|used| used.control == *control) {
            used.time = now;
            return false;
        }
        if self.was_paused {
            // The player has turned to the menu.
            self.carried.clear();
        }
        true
    }

    /// As [`Self::admit`], for a click that may be the second or a later one of a double click.
    pub fn admit_click(&mut self, is_repeat: bool, in_menu: bool, now: Duration) -> bool {
        if !self.admit(&Control::Pointer, in_menu, now) {
            return false;
        }
        match &mut self.stray_clicks {
            Some(count) if is_repeat && (in_menu || *count < PICTURE_CLICKS) => {
                *count = count.saturating_add(1)
            }
            stray_clicks => *stray_clicks = None,
        }
        self.stray_clicks.is_none()
    }
}
