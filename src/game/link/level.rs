//! Carries out the link's commands that concern a level. [`super::LinkCommand`] says what each is for.

use std::time::Duration;

use crate::data::Files;
use crate::game::Game;
use crate::game::host::Linking;
use crate::game::level_screen::{LevelScreen, LinkedLevel};
use crate::machine::digest;
use crate::replay::Replay;
use crate::world::Input;

/// An input as it travels, with no room for a cheat.
///
/// ```text
/// 31      16     6    5 4      3 2   1 0
/// |  turn  | … | fire | sidestep | steer | forward |
/// ```
fn pack(input: Input) -> u32 {
    let [forward, steer, sidestep] = [input.forward, input.steer, input.sidestep].map(|axis| axis as u32 & 3);
    forward | steer << 2 | sidestep << 4 | u32::from(input.fire) << 6 | (input.turn as u32) << 16
}

fn unpack(bits: u32) -> Input {
    let [forward, steer, sidestep] = [0, 2, 4].map(|shift| [0, 1, 0, -1][(bits >> shift & 3) as usize]);
    Input { forward, steer, sidestep, fire: bits & 1 << 6 != 0, turn: (bits >> 16) as i16, cheat: None }
}

impl Game {
    pub(super) fn linked_level(&self) -> Option<&LinkedLevel> {
        self.flow.level()?.linked()
    }

    pub(super) fn entry_digest(&self) -> u32 {
        let Some(screen) = self.flow.level() else { return 0 };
        let recording = screen.timeline().recording_so_far();
        let mut digest = digest::new();
        digest.update(&self.assets.data.read(&recording.setup.map_file()).unwrap_or_default());
        digest.update(Replay::new(None, vec![recording]).to_string().as_bytes());
        digest.finalize()
    }

    pub(super) fn state_digest(&self) -> u32 {
        self.flow.level().map_or(0, |screen| screen.world().whole_digest())
    }

    pub(super) fn has_level_ended(&self) -> bool {
        self.flow.level().and_then(LevelScreen::outcome).is_some()
    }

    pub(super) fn read_linked_input(&mut self) -> u32 {
        let Some(seat) = self.linked_level().map(LinkedLevel::seat) else { return 0 };
        pack(self.read_controls(0, seat))
    }

    pub(super) fn undo_linked_ticks(&mut self, tick: u32) {
        if let Some(screen) = self.flow.level_mut() {
            screen.undo_linked_ticks(tick);
        }
    }

    pub(super) fn run_linked_tick(&mut self, inputs: [u32; 2]) {
        let Some(screen) = self.flow.level_mut().filter(|screen| screen.linked().is_some()) else { return };
        if screen.is_full() {
            return self.link_end();
        }
        let is_new = screen.run_linked_tick(inputs.map(unpack), &mut self.sound, *self.clock);
        if is_new {
            self.autosave_if_due();
        }
    }

    pub(super) fn show_linked_level(&mut self, lag: Duration, is_held: bool) {
        if self.linked_level().is_some_and(|linked| linked.is_held() != is_held) {
            self.controls.discard_pending();
        }
        if self.flow.level().is_some_and(|screen| screen.is_behind_link(lag, is_held))
            && let Some(screen) = self.flow.level_mut()
        {
            screen.show_linked(lag, is_held);
        }
    }

    pub(super) fn conclude_linked_level(&mut self) {
        let Some(screen) = self.flow.level_mut().filter(|screen| screen.linked().is_some()) else { return };
        let Some(outcome) = screen.outcome() else { return };
        screen.conclude_linked();
        self.menus.close_all();
        self.conclude(outcome);
    }
}
