//! The two sides and the network between them.

use std::collections::BTreeMap;
use std::sync::LazyLock;
use std::time::Duration;

use fastrand::Rng;
use gloom::data::Files;
use gloom::host::{Linking, Sounding};
use gloom::{Game, GameData};
use gloom::{audio, builtin, mapkit};

use crate::linked_game::{Command, LinkedGame, Phase, Reply};
use crate::session::{Session, SessionEvent};
use crate::wire::Channel;

pub const HOST: usize = 0;
pub const GUEST: usize = 1;

/// Both players face an exit that is a few steps away.
pub const PORCH: &str = "gloom-map 1\ntextures dock\nwall # 0\nplan\n###\n#X#\n#.#\n#1#\n#2#\n###\nend\n\
    start\nspawn player1 1 north\nspawn player2 2 north\nexit X\n";
/// They are back to back, so that neither's shots touch the other.
const RANGE: &str = "gloom-map 1\ntextures dock\nwall # 0\nplan\n#######\n#.1.2.#\n#######\nend\n\
    start\nspawn player1 1 west\nspawn player2 2 east\n";

/// The built-in game, with `porch` as its first level and with `range`.
pub fn data() -> GameData {
    static DATA: LazyLock<GameData> = LazyLock::new(|| {
        let mut data = builtin::game();
        data.insert("maps/map1_1", &mapkit::build(PORCH).unwrap());
        data.insert("maps/range", &mapkit::build(RANGE).unwrap());
        data
    });
    DATA.clone()
}

/// A game, and a record of what the session has done to it.
pub struct Side {
    pub engine: Game,
    /// The digest after each tick of the level, as last run.
    pub digests: Vec<u32>,
    /// Those of the levels that are over, with their maps.
    pub finished: Vec<(String, Vec<u32>)>,
    pub rollbacks: u32,
    /// Runs this tick with a wrong input, until this many repairs have been made.
    pub fault: Option<(usize, u32)>,
}

impl Side {
    pub fn session(data: GameData, is_host: bool) -> Session<Self> {
        let engine = Game::new(data).unwrap();
        let data = engine.link_data();
        Session::new(
            Self { engine, digests: vec![], finished: vec![], rollbacks: 0, fault: None },
            &data,
            is_host,
        )
    }
}

impl LinkedGame for Side {
    fn command(&mut self, mut command: Command) -> Reply {
        let is_tick =
            matches!(command, Command::Run(_)) && !self.engine.link_command(Command::Report).has_ended;
        match &mut command {
            Command::Begin(..) => self.digests.clear(),
            Command::Undo(tick) => {
                self.rollbacks += 1;
                if let (0, Some((at, repairs))) = (*tick, &mut self.fault) {
                    *repairs = repairs.saturating_sub(u32::from(self.digests.len() > *at));
                }
                self.digests.truncate(*tick as usize);
            }
            Command::Run(inputs)
                if self.fault.is_some_and(|(at, repairs)| at == self.digests.len() && repairs > 0) =>
            {
                inputs[0] ^= 0x4000 << 16;
            }
            Command::Conclude => {
                self.finished.push((self.engine.state().level.unwrap(), std::mem::take(&mut self.digests)));
            }
            _ => {}
        }
        let reply = self.engine.link_command(command);
        if is_tick {
            self.digests.push(self.engine.link_command(Command::DigestState).value);
        }
        reply
    }
}

#[derive(Clone, Copy, Default)]
pub struct Network {
    /// One way, in milliseconds.
    pub delay: u64,
    /// Added at random. More than a tick of it reorders packets.
    pub jitter: u64,
    pub loss: f32,
    pub duplication: f32,
}

impl Network {
    /// 150 ms there and back on average, with 5% loss.
    pub const POOR: Self = Self { delay: 40, jitter: 70, loss: 0.05, duplication: 0.01 };
}

pub struct Pair {
    pub sides: [Session<Side>; 2],
    pub events: [Vec<SessionEvent>; 2],
    /// The samples that each side has played.
    pub sounds: [Vec<u8>; 2],
    pub network: Network,
    pub now: Duration,
    /// How long a frame seems to each side: no two clocks agree.
    pub frames: [Duration; 2],
    pub random: Rng,
    /// How many packets have arrived after a later one.
    pub reordered: u32,
    /// By time of arrival, then by order of sending.
    flying: BTreeMap<(Duration, u64), (usize, Channel, Vec<u8>)>,
    sent: u64,
    latest_packet: [u64; 2],
    control_free: [Duration; 2],
}

impl Pair {
    pub const FRAME: Duration = Duration::from_millis(20);

    pub fn with(data: [GameData; 2], network: Network) -> Self {
        let [host, guest] = data;
        let sides = [Side::session(host, true), Side::session(guest, false)];
        let mut pair = Self {
            sides,
            events: Default::default(),
            sounds: Default::default(),
            network,
            now: Duration::ZERO,
            frames: [Self::FRAME; 2],
            random: Rng::with_seed(1995),
            reordered: 0,
            flying: BTreeMap::new(),
            sent: 0,
            latest_packet: [0; 2],
            control_free: Default::default(),
        };
        pair.until(|pair| pair.events.iter().all(|events| !events.is_empty()));
        pair
    }

    /// Both sides in the first level of the offer of this name.
    pub fn playing(offer: &str, named: Option<(&str, gloom::Mode)>, network: Network) -> Self {
        let mut pair = Self::with([data(), data()], network);
        pair.start(offer, named);
        pair.until(|pair| pair.read_on() && pair.ticks().iter().all(|&tick| tick > 0));
        pair
    }

    pub fn start(&mut self, offer: &str, named: Option<(&str, gloom::Mode)>) {
        let offers = self.game(HOST).link_offers(named, 2);
        let offer = offers.iter().find(|known| known.name.starts_with(offer)).unwrap();
        self.sides[HOST].start(&offer.plan).unwrap();
    }

    pub fn game(&mut self, side: usize) -> &mut Game {
        &mut self.sides[side].game.engine
    }

    pub fn phases(&self) -> [Phase; 2] {
        self.sides.each_ref().map(|side| side.game.engine.link_phase())
    }

    pub fn ticks(&self) -> [u32; 2] {
        self.sides.each_ref().map(|side| side.game.engine.state().tick)
    }

    pub fn tap(&mut self, side: usize, code: &str) {
        self.game(side).key(code, true);
        self.game(side).key(code, false);
    }

    /// Has each side press on through a story at its own pace. True if neither is in one.
    pub fn read_on(&mut self) -> bool {
        let reading = self.phases().map(|phase| phase == Phase::Between);
        for side in [HOST, GUEST] {
            if reading[side] && self.random.u8(..10) == 0 {
                self.tap(side, "Enter");
            }
        }
        reading == [false; 2]
    }

    /// One display frame on both sides, in the page's order.
    pub fn frame(&mut self) {
        self.now += Self::FRAME;
        while let Some(first) = self.flying.first_entry().filter(|first| first.key().0 <= self.now) {
            let ((_, number), (to, channel, bytes)) = first.remove_entry();
            if channel == Channel::Inputs {
                self.reordered += u32::from(number < self.latest_packet[to]);
                self.latest_packet[to] = self.latest_packet[to].max(number);
            }
            self.sides[to].receive(channel, &bytes, self.now);
        }
        for side in [HOST, GUEST] {
            let session = &mut self.sides[side];
            session.advance(self.frames[side]);
            session.game.engine.advance(self.frames[side]);
            self.events[side].extend(std::iter::from_fn(|| session.next_event()));
            self.sounds[side].extend(session.game.engine.audio_commands().filter_map(|command| {
                if let audio::Command::Effect { sample, .. } = command { Some(sample) } else { None }
            }));
            while let Some((channel, bytes)) = self.sides[side].next_outgoing() {
                self.carry(1 - side, channel, bytes);
            }
        }
    }

    pub fn pass(&mut self, seconds: u32) {
        for _ in 0..seconds * 50 {
            self.frame();
        }
    }

    #[track_caller]
    pub fn until(&mut self, mut done: impl FnMut(&mut Self) -> bool) {
        let deadline = self.now + Duration::from_secs(120);
        while !done(self) {
            assert!(self.now < deadline, "gave up at ticks {:?}, after {:?}", self.ticks(), self.events);
            self.frame();
        }
    }

    fn carry(&mut self, to: usize, channel: Channel, bytes: Vec<u8>) {
        let Network { delay, jitter, loss, duplication } = self.network;
        let is_lost = self.random.f32() < loss;
        let copies = match channel {
            Channel::Control => 1,
            Channel::Inputs => u8::from(!is_lost) + u8::from(!is_lost && self.random.f32() < duplication),
        };
        for _ in 0..copies {
            let mut arrival = self.now + Duration::from_millis(delay + self.random.u64(..=jitter));
            if channel == Channel::Control {
                // A lost message is sent again, and holds up those behind it.
                arrival =
                    self.control_free[to].max(arrival + Duration::from_millis(400) * u32::from(is_lost));
                self.control_free[to] = arrival;
            }
            self.sent += 1;
            self.flying.insert((arrival, self.sent), (to, channel, bytes.clone()));
        }
    }
}
