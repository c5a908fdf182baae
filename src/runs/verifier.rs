//! Plays a run again, a tick at a time, and looks for whatever the game itself would not have recorded.

use std::sync::Arc;

use super::{Fault, LevelReport, Objection, Score, Verdict};
use crate::formats::script::Step;
use crate::machine::Mem;
use crate::replay::{Context, Note, Recording, Replay, Timeline};
use crate::ui::assets::Assets;
use crate::ui::campaign::Campaign;
use crate::world::{Input, Kit, Mode, Outcome, Skill, World};

/// It goes on to the end after a fault, so that every level is reported.
pub struct Verifier {
    replay: Arc<Replay>,
    verdict: Verdict,
    /// The level in play or the next to load, by its place in the replay.
    level: usize,
    timeline: Option<Timeline>,
    spare: Option<Mem>,
    /// That level's place in the script.
    place: Option<usize>,
    /// What the level before it left.
    kits: [Kit; 2],
    /// That of the run's first tick.
    skill: Option<Skill>,
    earlier_ticks: u32,
}

impl Verifier {
    /// The replay must have been made with this data.
    pub fn new(replay: Arc<Replay>, assets: &Assets) -> Self {
        let verdict = Verdict {
            game: assets.id.name.clone(),
            rules: if replay.edition().with_1995_rules.is_some() { "later" } else { "1995" },
            mode: replay.recordings.first().map(|first| first.setup.mode).unwrap_or_default(),
            difficulty: replay.recordings.first().map(Recording::easiest).unwrap_or_default(),
            levels: Vec::new(),
            objection: None,
        };
        Self {
            replay,
            verdict,
            level: 0,
            timeline: None,
            spare: None,
            place: None,
            kits: Default::default(),
            skill: None,
            earlier_ticks: 0,
        }
    }

    /// Plays all that is left.
    pub fn finish(mut self, assets: &Assets) -> Verdict {
        while self.step(assets) {}
        self.verdict
    }

    /// Loads a level, runs one of its ticks, or leaves it. False once the whole run has been played.
    pub fn step(&mut self, assets: &Assets) -> bool {
        if self.level == self.replay.recordings.len() {
            return false;
        }
        match self.timeline.as_mut().map(|timeline| play_tick(timeline, &mut self.skill)) {
            None => self.enter_level(assets),
            Some(Tick::Sound) => {}
            Some(Tick::Faulty(fault)) => self.object(fault, self.world().map_or(0, |world| world.state.tick)),
            Some(Tick::None) => self.leave_level(),
        }
        true
    }

    /// The level that is being played.
    pub fn world(&self) -> Option<&World> {
        self.timeline.as_ref().map(Timeline::world)
    }

    /// Its place in the replay, from 0.
    pub fn level(&self) -> usize {
        self.level
    }

    /// It is final once [`Self::step`] has returned false.
    pub fn verdict(&self) -> &Verdict {
        &self.verdict
    }

    /// Only a graver fault takes the place of an earlier one.
    fn object(&mut self, fault: Fault, level_tick: u32) {
        if self.verdict.passes() || (self.verdict.is_honest() && !fault.is_innocent()) {
            let map = self.replay.recordings[self.level].setup.map.clone();
            let tick = self.earlier_ticks + level_tick;
            self.verdict.objection = Some(Objection { fault, map, tick, level_tick });
        }
    }

    fn enter_level(&mut self, assets: &Assets) {
        let recording = self.replay.recordings[self.level].clone();
        let next = self.place.and_then(|place| level_after(&assets.campaign, place));
        self.place = place_of(&recording, &assets.campaign, next);
        if let Some(fault) = self.fault_of_entry(&recording, assets, next) {
            self.object(fault, 0);
        }
        match Timeline::new(self.spare.take().unwrap_or_default(), &assets.data, recording) {
            Ok(timeline) => {
                // A timeline compares only the checks that follow a tick.
                let is_wrong = |note| matches!(note, Note::Check(digest) if digest != timeline.digest());
                if timeline.recording().log.notes_after(0).any(is_wrong) {
                    self.object(Fault::WrongCheck, 0);
                }
                self.timeline = Some(timeline);
            }
            Err(error) => {
                self.object(Fault::Unplayable(error.to_string()), 0);
                self.level = self.replay.recordings.len();
            }
        }
    }

    fn fault_of_entry(&self, recording: &Recording, assets: &Assets, next: Option<usize>) -> Option<Fault> {
        let (setup, is_first) = (&recording.setup, self.level == 0);
        let scripted = self.place.map(|place| &assets.campaign.levels[place]);
        let is_as_scripted = match recording.context {
            Context::Alone => true,
            Context::Campaign(level) => self.place == Some(level),
            Context::Combat { .. } => false,
        } && scripted.is_none_or(|level| level.tile.eq_ignore_ascii_case(&setup.tile));
        let players = ..setup.mode.players();
        Some(if setup.edition != self.replay.edition() {
            Fault::RulesChanged
        } else if setup.edition != assets.edition && setup.edition != assets.edition.under_1995_rules() {
            Fault::OtherGame
        } else if setup.mode != self.verdict.mode {
            Fault::ModeChanged
        } else if setup.mode == Mode::Combat {
            Fault::Combat
        } else if !is_first && (next.is_none() || self.place != next) {
            Fault::NotNext
        } else if !is_as_scripted {
            Fault::WrongEntry
        } else if setup.kits[players] != self.kits[players] {
            if is_first { Fault::FirstKit } else { Fault::CarriedKit }
        } else {
            return None;
        })
    }

    fn leave_level(&mut self) {
        let Some(timeline) = self.timeline.take() else { return };
        let (world, recording) = (timeline.world(), timeline.recording());
        let (score, is_last) = (Score::of(world), self.level + 1 == self.replay.recordings.len());
        let is_finished = world.outcome() == Some(Outcome::LevelDone);
        if has_set_line(&timeline) {
            self.object(Fault::SetLine, score.ticks);
        }
        // A game that is saved in the story has the entry to a level that has not begun.
        let has_begun = !is_last || self.level == 0 || recording.log.ticks() > 0;
        match world.outcome() {
            _ if recording.log.ticks() > score.ticks => self.object(Fault::PastTheEnd, score.ticks + 1),
            _ if is_finished || !has_begun || world.mode == Mode::Combat => {}
            _ if !is_last => self.object(Fault::LevelSkipped, score.ticks),
            Some(_) => self.object(Fault::GameOver, score.ticks),
            None => self.object(Fault::Unfinished, score.ticks),
        }
        if has_begun {
            self.verdict.difficulty = self.verdict.difficulty.easiest_of(recording.easiest());
            self.verdict.levels.push(LevelReport {
                map: recording.setup.map.clone(),
                number: self.place.map(|place| place + 1),
                ticks: score.ticks,
                kills: score.together().kills,
                monsters: score.monsters,
                deaths: score.together().deaths,
                is_finished,
                score,
            });
        }
        self.kits = world.kits();
        self.earlier_ticks += recording.log.ticks();
        self.level += 1;
        self.spare = Some(timeline.finish().0);
    }
}

enum Tick {
    Sound,
    Faulty(Fault),
    /// The level or its log has ended.
    None,
}

fn play_tick(timeline: &mut Timeline, skill: &mut Option<Skill>) -> Tick {
    let inputs = timeline.recording().log.inputs(timeline.tick() + 1);
    let Some(inputs) = inputs.filter(|_| timeline.world().outcome().is_none()) else { return Tick::None };
    let is_set = has_set_line(timeline);
    timeline.step();
    let (world, difficulty) = (timeline.world(), timeline.world().state.difficulty);
    let has_absent_player = world.players().len() == 1 && inputs[1] != Input::default();
    // The log of a level that ends early has checks that are never reached, which is another fault.
    let ends_early = world.outcome().is_some() && timeline.recording().log.ticks() > timeline.tick();
    Tick::Faulty(if is_set {
        Fault::SetLine
    } else if inputs.iter().any(|input| input.cheat.is_some()) {
        Fault::CheatKey
    } else if has_absent_player || inputs.iter().any(|input| input.turn == i16::MIN) {
        Fault::ImpossibleInput
    } else if difficulty.is_assisted() {
        Fault::Assist
    } else if *skill.get_or_insert(difficulty.skill) != difficulty.skill {
        Fault::SkillChanged
    } else if timeline.diverged() == Some(timeline.tick()) && !ends_early {
        Fault::WrongCheck
    } else {
        return Tick::Sound;
    })
}

/// Whether a `set` line comes next, other than the one by which the game frees a player who is stuck at the cabinet.
fn has_set_line(timeline: &Timeline) -> bool {
    timeline.recording().log.notes_after(timeline.tick()).any(|note| match note {
        Note::Set { player, field, value } => {
            (field.name(), value) != ("bounce", 0) || !timeline.world().is_stuck_at_cabinet(player)
        }
        _ => false,
    })
}

/// Which level of the script a recording is. A script may play one map twice, so the map alone does not say.
fn place_of(recording: &Recording, campaign: &Campaign, next: Option<usize>) -> Option<usize> {
    let claimed = if let Context::Campaign(level) = recording.context { Some(level) } else { next };
    let map = &recording.setup.map;
    let has_its_map =
        |&level: &usize| campaign.levels.get(level).is_some_and(|level| level.map.eq_ignore_ascii_case(map));
    claimed.filter(has_its_map).or_else(|| campaign.find(map))
}

/// The level that the script plays after this one.
fn level_after(campaign: &Campaign, level: usize) -> Option<usize> {
    let mut later = campaign.steps[campaign.levels[level].step + 1..].iter();
    match later.find(|step| matches!(step, Step::Play(_) | Step::Loop | Step::Done))? {
        Step::Play(_) => Some(level + 1),
        Step::Loop => Some(0),
        _ => None,
    }
}
