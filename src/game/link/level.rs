//! Runs, undoes and sounds the ticks of a linked level.

use std::time::Duration;

use crate::game::host::Linking;
use crate::game::{Driver, Game, Screen};
use crate::machine::digest;
use crate::replay::Replay;
use crate::world::{Input, Sound};

/// For how many ticks a sound is remembered. No rollback goes further back.
const SOUND_MEMORY_TICKS: u32 = 25;

/// A level of a linked game.
#[derive(Default)]
pub struct Linked {
    pub seat: usize,
    /// Whether it is waiting for the other player.
    pub held: bool,
    /// Whether both sides have agreed that it is over.
    pub concluded: bool,
    /// Whether the scene is from before a rollback.
    corrected: bool,
    /// The furthest tick that has been run.
    furthest: u32,
    played: Vec<PlayedSound>,
}

struct PlayedSound {
    tick: u32,
    sound: Sound,
    /// Whether a rollback has taken its tick back, so that it is likely to come again.
    undone: bool,
}

impl Linked {
    pub fn new(seat: usize) -> Self {
        Self { seat, held: true, ..Self::default() }
    }

    /// Whether a sound is yet to be played. A correction may move one by some ticks, or pick another grunt.
    fn is_unplayed(&mut self, tick: u32, sound: Sound) -> bool {
        let is_grunt = matches!(sound, Sound::Grunt2 | Sound::Grunt3 | Sound::Grunt4);
        let latest = PlayedSound { tick, sound: if is_grunt { Sound::Grunt } else { sound }, undone: false };
        if let Some(played) =
            self.played.iter_mut().find(|played| played.undone && played.sound == latest.sound)
        {
            *played = latest;
            return false;
        }
        self.played.push(latest);
        true
    }
}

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

/// [`super::LinkCommand`] says what each of these is for.
impl Game {
    pub(super) fn entry_digest(&self) -> u32 {
        let Some(play) = self.play() else { return 0 };
        let recording = play.level.timeline.recording_so_far();
        let mut digest = digest::new();
        digest.update(&self.assets.data.read(&recording.setup.map_file()).unwrap_or_default());
        digest.update(Replay::new(None, vec![recording]).to_string().as_bytes());
        digest.finalize()
    }

    pub(super) fn read_linked_input(&mut self) -> u32 {
        let Some(&Linked { seat, .. }) = self.linked() else { return 0 };
        pack(self.read_hands(0, seat))
    }

    pub(super) fn undo_linked_ticks(&mut self, tick: u32) {
        let Screen::Level(play) = &mut self.screen else { return };
        let Driver::Link(linked) = &mut play.driver else { return };
        play.level.timeline.seek(tick);
        linked.corrected = true;
        for played in &mut linked.played {
            played.undone |= played.tick > tick;
        }
    }

    /// After the level's end it stands still.
    pub(super) fn run_linked_tick(&mut self, inputs: [u32; 2]) {
        if self.linked().is_some() && self.is_level_full() {
            return self.link_end();
        }
        let Screen::Level(play) = &mut self.screen else { return };
        let (level, Driver::Link(linked)) = (&mut play.level, &mut play.driver) else { return };
        if level.timeline.world().outcome().is_some() {
            return;
        }
        let (inputs, tick) = (inputs.map(unpack), level.timeline.tick() + 1);
        let is_new = tick > linked.furthest;
        if is_new {
            if std::mem::take(&mut linked.corrected) {
                level.recapture();
            }
            let mut shown_already = [0; 2];
            if level.timeline.world().can_turn(linked.seat) {
                shown_already[linked.seat] = inputs[linked.seat].turn;
            }
            level.timeline.record(inputs);
            level.capture(shown_already);
            linked.furthest = tick;
            linked.played.retain(|played| played.tick + SOUND_MEMORY_TICKS > tick);
        } else {
            level.timeline.record(inputs);
            linked.corrected = true;
        }
        if tick + SOUND_MEMORY_TICKS > linked.furthest {
            let due = self.clock + Self::TICK.saturating_sub(play.lag);
            for call in
                level.timeline.world().sounds.iter().filter(|call| linked.is_unplayed(tick, call.sound))
            {
                self.audio.play(std::slice::from_ref(call), due);
            }
        }
        if is_new {
            self.autosave_if_due(tick);
        }
    }

    pub(super) fn state_digest(&self) -> u32 {
        self.play().map_or(0, |play| play.level.timeline.world().whole_digest())
    }

    pub(super) fn has_level_ended(&self) -> bool {
        self.play().is_some_and(|play| play.level.timeline.world().outcome().is_some())
    }

    pub(super) fn show_linked_level(&mut self, lag: Duration, held: bool) {
        let lag = if self.has_level_ended() { Self::TICK } else { lag.min(Self::TICK) };
        let Screen::Level(play) = &mut self.screen else { return };
        let Driver::Link(linked) = &mut play.driver else { return };
        if std::mem::take(&mut linked.corrected) {
            play.level.recapture();
        }
        play.lag = lag;
        if std::mem::replace(&mut linked.held, held) != held {
            self.controls.settle();
            self.stale = true;
        }
    }

    pub(super) fn conclude_linked_level(&mut self) {
        let Screen::Level(play) = &mut self.screen else { return };
        if let (Driver::Link(linked), Some(outcome)) =
            (&mut play.driver, play.level.timeline.world().outcome())
        {
            linked.concluded = true;
            self.menus.clear();
            self.conclude(outcome);
        }
    }

    pub(in crate::game) fn advance_link(&mut self, elapsed: Duration) {
        if self.is_paused() {
            self.controls.settle();
        } else {
            self.controls.advance(&self.settings, elapsed);
            self.stale = true;
        }
    }
}
