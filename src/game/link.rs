//! The game's side of a remote link. The session in extras/src/link decides which ticks run, and with what.

use std::time::Duration;

use serde::Serialize;

use super::{Driver, Error, Event, Game, Screen};
use crate::machine::digest;
use crate::replay::{Context, Log, Replay, ReplayError, Take};
use crate::shell::combat;
use crate::world::{Gore, Input, Kit, Mode, Sound};

/// Linked games must be of one version.
#[doc(hidden)]
pub const VERSION: &str = env!("CARGO_PKG_VERSION");
/// For how many ticks a sound is remembered. No rollback goes further back.
const EARSHOT: u32 = 25;

/// A game that is shared with another machine.
pub(super) struct Link {
    /// The player at this screen.
    pub seat: usize,
    /// The host's choice, which neither side's options change.
    pub gore: Gore,
}

/// A level of such a game.
#[derive(Default)]
pub(super) struct Linked {
    pub seat: usize,
    /// Whether it is waiting for the other player.
    pub held: bool,
    /// Whether both sides have agreed that it is over.
    concluded: bool,
    /// Whether the scene is from before a rollback.
    corrected: bool,
    /// The furthest tick that has been run.
    furthest: u32,
    heard: Vec<Heard>,
}

struct Heard {
    tick: u32,
    sound: Sound,
    /// Whether a rollback has taken its tick back, so that it is likely to come again.
    undone: bool,
}

/// Where a linked game is.
#[derive(Debug, Clone, Copy, PartialEq, Eq, strum::FromRepr)]
#[repr(u8)]
#[doc(hidden)]
pub enum LinkPhase {
    /// There is none.
    Off,
    /// On a screen that leads to a level.
    Between,
    Playing,
    /// In a level, behind a menu.
    Paused,
    /// Past its last level.
    Finished,
}

/// A game that a host can propose.
#[derive(Debug, Clone, PartialEq, Eq, Serialize)]
#[doc(hidden)]
pub struct Offer {
    pub mode: Mode,
    pub name: String,
    /// A save of its first level's entry, for [`Game::link_begin`] on both sides.
    pub plan: String,
}

impl Linked {
    pub fn new(seat: usize) -> Self {
        Self { seat, held: true, ..Self::default() }
    }

    /// Whether a sound is yet to be played. A correction may move one by some ticks, or pick another grunt.
    fn is_news(&mut self, tick: u32, sound: Sound) -> bool {
        let is_grunt = matches!(sound, Sound::Grunt2 | Sound::Grunt3 | Sound::Grunt4);
        let news = Heard { tick, sound: if is_grunt { Sound::Grunt } else { sound }, undone: false };
        if let Some(heard) = self.heard.iter_mut().find(|heard| heard.undone && heard.sound == news.sound) {
            *heard = news;
            return false;
        }
        self.heard.push(news);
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

/// Setting a link up.
#[doc(hidden)]
impl Game {
    /// What both sides must have alike: a digest of the rules' data and the arenas, then the data's name.
    pub fn link_data(&self) -> String {
        let data = &self.assets.data;
        let mut digest = digest::new();
        digest.update(&self.assets.id.digest.to_be_bytes());
        for arena in (1..=combat::SERIES.len()).flat_map(|series| combat::arenas(data, series)) {
            digest.update(&data.read(&format!("maps/{arena}")).unwrap_or_default());
        }
        format!("{:08x} {}", digest.finalize(), self.assets.id.name)
    }

    /// The two-player game in hand, the map `named`, each level that has been reached, and the combat series.
    pub fn link_offers(&self, named: Option<(&str, Mode)>, lives: i16) -> Vec<Offer> {
        let mut offers = Vec::new();
        let mut offer = |name: String, take: Take| {
            let mode = take.setup.mode;
            offers.push(Offer { mode, name, plan: self.recording(vec![take]).to_string() });
        };
        let (fighters, seed) = ([Kit { lives, ..Kit::default() }; 2], self.seed());
        let bout = |map: &str| self.new_take(map, Mode::Combat, fighters, Context::Combat { seed, round: 0 });
        let coop = |map: &str, context| self.new_take(map, Mode::Coop, Default::default(), context);

        let in_hand = self.save().and_then(|mut save| save.takes.pop()).filter(|take| {
            take.setup.mode != Mode::Single && named.is_none_or(|(map, _)| map != take.setup.map)
        });
        if let Some(take) = in_hand {
            let context = if take.setup.mode == Mode::Combat { take.context } else { Context::Alone };
            offer(
                format!("This game, from the start of {}", take.setup.map),
                Take { context, log: Log::default(), ..take },
            );
        }
        match named {
            Some((map, Mode::Combat)) => offer(format!("Start in {map}"), bout(map)),
            Some((map, _)) => offer(format!("Start in {map}"), coop(map, Context::Alone)),
            None => {}
        }
        for (number, level) in self.assets.campaign.levels.iter().enumerate().take(self.reached.max(1)) {
            let name = if number == 0 { "New game".to_owned() } else { format!("Level {}", number + 1) };
            offer(name, coop(&level.map, Context::Campaign(number)));
        }
        for (series, name) in (1..).zip(combat::SERIES) {
            if let Some(map) = combat::arena(&self.assets.data, series, seed, 0) {
                let name = if self.assets.is_named() {
                    format!("Series {series}")
                } else {
                    format!("{}{} series", &name[..1], name[1..].to_ascii_lowercase())
                };
                offer(name, bout(&map));
            }
        }
        offers
    }

    /// Starts a linked game as player `seat`, from 0. The plan may be the other side's, and so anything.
    pub fn link_begin(&mut self, plan: &str, seat: usize) -> Result<(), Error> {
        let take = Replay::parse(plan)?.takes.pop().filter(|take| take.setup.mode != Mode::Single);
        let take = Take { log: Log::default(), ..take.ok_or(ReplayError::NotAReplay)? };
        let link = Some(Link { seat: seat.min(1), gore: take.setup.gore });
        match take.context {
            Context::Campaign(level) if level >= self.assets.campaign.levels.len() => {
                return Err(ReplayError::NotAReplay.into());
            }
            Context::Campaign(level) => {
                self.link = link;
                self.tell(level.checked_sub(1), Mode::Coop, Default::default(), false);
            }
            _ => {
                let timeline = self.load_level(take)?;
                self.link = link;
                self.enter(timeline, Driver::Players);
            }
        }
        self.run.clear();
        // It was asked for by the game before, and would be answered with this one.
        self.events.retain(|event| *event != Event::Autosave);
        Ok(())
    }

    /// Leaves the game paused, for two players at this screen.
    pub fn link_end(&mut self) {
        if self.link.take().is_none() {
            return;
        }
        if let Screen::Level(play) = &mut self.screen {
            (play.driver, play.lag) = (Driver::Players, Duration::ZERO);
            self.controls.shared = true;
        }
        self.open_pause_menu();
        self.stale = true;
    }

    pub fn link_phase(&self) -> LinkPhase {
        match (&self.screen, self.linked()) {
            _ if self.link.is_none() => LinkPhase::Off,
            (_, Some(linked)) if linked.concluded => LinkPhase::Finished,
            (_, Some(_)) if self.menus.is_empty() => LinkPhase::Playing,
            (_, Some(_)) => LinkPhase::Paused,
            (Screen::Story(tale), _) if tale.story.next_level(&self.assets).is_some() => LinkPhase::Between,
            (Screen::Arena(_, Some(_)), _) => LinkPhase::Between,
            _ => LinkPhase::Finished,
        }
    }

    pub(super) fn linked(&self) -> Option<&Linked> {
        if let Driver::Link(linked) = &self.play()?.driver { Some(linked) } else { None }
    }

    /// Refuses what would change the game on one side only.
    pub(super) fn check_unlinked(&self) -> Result<(), Error> {
        if self.link.is_some() { Err(Error::Linked) } else { Ok(()) }
    }
}

/// Running a linked level. Outside one, these do nothing.
#[doc(hidden)]
impl Game {
    /// A digest of the level's map and of all that was carried into it, before its first tick.
    pub fn link_entry(&self) -> u32 {
        let Some(play) = self.play() else { return 0 };
        let take = play.level.timeline.take_so_far();
        let mut digest = digest::new();
        digest.update(&self.assets.data.read(&take.setup.map_file()).unwrap_or_default());
        digest.update(Replay { takes: vec![take], ..Replay::default() }.to_string().as_bytes());
        digest.finalize()
    }

    /// The input of the player at this screen, for the next tick.
    pub fn link_hands(&mut self) -> u32 {
        let Some(&Linked { seat, .. }) = self.linked() else { return 0 };
        pack(self.read_hands(0, seat))
    }

    /// Takes back the ticks after this one.
    pub fn link_undo(&mut self, tick: u32) {
        let Screen::Level(play) = &mut self.screen else { return };
        let Driver::Link(linked) = &mut play.driver else { return };
        play.level.timeline.seek(tick);
        linked.corrected = true;
        linked.heard.iter_mut().for_each(|heard| heard.undone |= heard.tick > tick);
    }

    /// Runs a tick, for the first time or again. After the level's end it stands still.
    pub fn link_run(&mut self, inputs: [u32; 2]) {
        let Screen::Level(play) = &mut self.screen else { return };
        let (level, Driver::Link(linked)) = (&mut play.level, &mut play.driver) else { return };
        if level.timeline.world().outcome().is_some() {
            return;
        }
        let (inputs, tick) = (inputs.map(unpack), level.timeline.tick() + 1);
        if tick > linked.furthest {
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
            linked.heard.retain(|heard| heard.tick + EARSHOT > tick);
        } else {
            level.timeline.record(inputs);
            linked.corrected = true;
        }
        if tick + EARSHOT > linked.furthest {
            let due = self.clock + Self::TICK.saturating_sub(play.lag);
            for call in level.timeline.world().sounds.iter().filter(|call| linked.is_news(tick, call.sound)) {
                self.audio.play(std::slice::from_ref(call), due);
            }
        }
    }

    pub fn link_digest(&self) -> u32 {
        self.play().map_or(0, |play| play.level.timeline.digest())
    }

    /// Whether the level has ended, as far as this side can tell.
    pub fn link_has_ended(&self) -> bool {
        self.play().is_some_and(|play| play.level.timeline.world().outcome().is_some())
    }

    /// Says how long ago the last tick fell, and whether the level is waiting for the other player.
    pub fn link_show(&mut self, lag: Duration, held: bool) {
        let lag = if self.link_has_ended() { Self::TICK } else { lag.min(Self::TICK) };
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

    /// Goes on from the level's end, now that both sides agree on it.
    pub fn link_conclude(&mut self) {
        let Screen::Level(play) = &mut self.screen else { return };
        if let (Driver::Link(linked), Some(outcome)) =
            (&mut play.driver, play.level.timeline.world().outcome())
        {
            linked.concluded = true;
            self.menus.clear();
            self.conclude(outcome);
        }
    }

    pub(super) fn advance_link(&mut self, elapsed: Duration) {
        if self.is_paused() {
            self.controls.settle();
        } else {
            self.controls.advance(&self.settings, elapsed);
            self.stale = true;
        }
    }
}
