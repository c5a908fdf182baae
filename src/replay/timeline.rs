//! A level together with its log, which can be recorded, played and sought in.

use strum::VariantArray;

use super::limits::CHECK_TICKS;
use super::survey::Survey;
use super::{Log, Note, Recording};
use crate::data::{DataError, GameData};
use crate::deferred;
use crate::machine::Mem;
use crate::world::layout::Field;
use crate::world::{Difficulty, Input, Part, Snapshot, World};

/// Snapshots are this many ticks apart, and cover the last minute. Any earlier tick is replayed from the start.
const SNAPSHOT_TICKS: u32 = 64;
const SNAPSHOTS: u32 = 24;

pub(crate) struct Timeline {
    world: World,
    recording: Recording,
    start: Snapshot,
    /// A ring, in which a snapshot counts only if it is marked as part of the log's present course.
    recent: Vec<(bool, Snapshot)>,
    diverged: Option<u32>,
    /// `None` until the automap is wanted, so that until then it costs a tick nothing.
    survey: Option<Survey>,
}

impl Timeline {
    /// Loads the level, and stops before its first tick.
    pub fn new(mem: Mem, data: &GameData, mut recording: Recording) -> Result<Self, DataError> {
        let world = World::load(mem, data, &recording.setup)?;
        recording.log.reserve();
        let recent = (0..SNAPSHOTS).map(|_| (false, world.snapshot())).collect();
        Ok(Self { start: world.snapshot(), world, recording, recent, diverged: None, survey: None })
    }

    /// Gives up the level's memory, for the next to use, and its recording.
    pub fn finish(self) -> (Mem, Recording) {
        let recording = self.recording_so_far();
        (self.world.mem, recording)
    }

    pub fn world(&self) -> &World {
        &self.world
    }

    /// What is done to the world through this is not recorded.
    #[cfg(any(feature = "bench", not(target_arch = "wasm32")))]
    pub fn world_mut(&mut self) -> &mut World {
        &mut self.world
    }

    /// Says how seldom frames are drawn, which sets the pace of the later engine's messages and nothing else.
    pub fn set_ticks_per_frame(&mut self, ticks: u32) {
        self.world.ticks_per_frame = ticks;
    }

    pub fn recording(&self) -> &Recording {
        &self.recording
    }

    /// Ticks run so far.
    pub fn tick(&self) -> u32 {
        self.world.state.tick
    }

    /// The first tick at which the game was found to differ from the one that was recorded.
    pub fn diverged(&self) -> Option<u32> {
        self.diverged
    }

    /// The digest of what a trace covers, which is also what a `check` line holds.
    pub fn digest(&self) -> u32 {
        self.world.digest(Part::VARIANTS)
    }

    /// The recording up to now, ending with a check.
    pub fn recording_so_far(&self) -> Recording {
        let mut recording = self.recording.clone();
        recording.log.truncate(self.tick());
        let check = Note::Check(self.digest());
        if recording.log.notes_after(self.tick()).all(|note| note != check) {
            recording.log.note(check);
        }
        recording
    }

    /// Forgets the log from here on, so that play can take another course.
    pub fn branch(&mut self) {
        let now = self.tick();
        if self.recording.log.ticks() > now {
            self.recording.log.truncate(now);
            if let Some(survey) = &mut self.survey {
                survey.forget_after(now);
            }
            for (valid, snapshot) in &mut self.recent {
                *valid &= snapshot.tick() <= now;
            }
        }
    }

    /// Goes to a moment of any course of this level. The caller must make the log that of the moment.
    pub(super) fn leap(&mut self, to: &Snapshot) -> &mut Log {
        self.world.restore(to);
        self.survey = None;
        for (valid, _) in &mut self.recent {
            *valid = false;
        }
        &mut self.recording.log
    }

    /// Records something that will happen just before the next tick.
    pub fn note(&mut self, note: Note) {
        self.branch();
        self.recording.log.note(note);
    }

    /// Has the ticks from the next on use this difficulty.
    pub fn set_difficulty(&mut self, difficulty: Difficulty) {
        self.branch();
        self.recording.log.adjust(self.world.state.difficulty, difficulty);
    }

    /// Runs a new tick.
    pub fn record(&mut self, inputs: [Input; 2]) {
        self.branch();
        self.free_stuck_players();
        self.recording.log.push(1, inputs);
        self.step();
        if self.tick().is_multiple_of(CHECK_TICKS) {
            self.recording.log.note(Note::Check(self.digest()));
        }
    }

    /// Mends a hang of the later engine's through the log, so that the original would still play the log the same.
    fn free_stuck_players(&mut self) {
        for player in (0..self.world.players().len()).filter(|&player| self.world.is_stuck_at_cabinet(player))
        {
            let field = Field::named("bounce").expect("a replay may set it");
            self.recording.log.note(Note::Set { player, field, value: 0 });
        }
    }

    /// Runs the log's next tick. False at the log's end.
    pub fn step(&mut self) -> bool {
        let ran = self.run_tick();
        if ran && self.tick().is_multiple_of(SNAPSHOT_TICKS) {
            let (valid, snapshot) =
                &mut self.recent[(self.world.state.tick / SNAPSHOT_TICKS % SNAPSHOTS) as usize];
            self.world.snapshot_into(snapshot);
            *valid = true;
        }
        ran
    }

    /// Goes to a tick, or to the end of the log or the level if that comes first.
    pub fn seek(&mut self, tick: u32) {
        self.seek_while(tick, |_| true);
    }

    /// Goes to the log's end. False if the game differs from the one that was recorded, and then it stops there.
    pub fn play_to_end(&mut self) -> bool {
        self.seek_while(u32::MAX, |timeline| timeline.diverged.is_none());
        self.diverged.is_none()
    }

    /// What the players have seen, as of the last [`Self::update_survey`] at least.
    pub fn survey(&self) -> Option<&Survey> {
        self.survey.as_ref()
    }

    /// Plays again whatever ticks up to now the survey has missed. It then keeps up with the ticks that follow.
    pub fn update_survey(&mut self) {
        let (now, missed) = (self.tick(), self.survey.as_ref().map_or(0, Survey::next_tick));
        if missed <= now {
            self.seek(missed.saturating_sub(1));
            self.survey.get_or_insert_with(|| Survey::new(&self.world)).look(&self.world);
            while self.tick() < now && self.run_tick() {}
        }
    }

    fn seek_while(&mut self, tick: u32, goes_on: fn(&Self) -> bool) {
        let usable = self.recent.iter().filter(|(valid, snapshot)| *valid && snapshot.tick() <= tick);
        let nearest = usable
            .map(|(_, snapshot)| snapshot)
            .max_by_key(|snapshot| snapshot.tick())
            .unwrap_or(&self.start);
        if !(nearest.tick()..=tick).contains(&self.tick()) {
            self.world.restore(nearest);
        }
        let snapshots_from = tick.min(self.recording.log.ticks()).saturating_sub(SNAPSHOTS * SNAPSHOT_TICKS);
        while self.tick() < tick && self.world.outcome().is_none() && goes_on(self) {
            let ran = if self.tick() < snapshots_from { self.run_tick() } else { self.step() };
            if !ran {
                break;
            }
        }
    }

    fn run_tick(&mut self) -> bool {
        let log = &self.recording.log;
        let Some(inputs) = log.inputs(self.tick() + 1) else { return false };
        let mut difficulty = self.world.state.difficulty;
        for note in log.notes_after(self.tick()) {
            match note {
                Note::Set { player, field, value } => self.world.set_field(player, field, value),
                Note::ChangeGore(gore) => self.world.state.gore = gore,
                Note::Adjust(part) => difficulty = difficulty.with(part),
                Note::Check(_) => {}
            }
        }
        // Only what holds for a tick has any effect, as only that is reported in a verdict or a best.
        if difficulty != self.world.state.difficulty {
            self.world.set_difficulty(difficulty);
        }
        self.world.tick(inputs);
        if let Some(survey) = &mut self.survey {
            deferred::with(|| survey.look(&self.world));
        }
        let differs = |note| matches!(note, Note::Check(digest) if digest != self.digest());
        let ends_early = self.world.outcome().is_some() && log.is_checked_after(self.tick());
        if ends_early || log.notes_after(self.tick()).any(differs) {
            self.diverged.get_or_insert(self.world.state.tick);
        }
        true
    }
}
