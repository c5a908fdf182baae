//! One connection: the greeting, any number of games, and chat.

use std::collections::VecDeque;
use std::time::Duration;

use serde::Serialize;

use super::allowance::Allowance;
use super::bout::{Bout, Finding};
use super::table::{Phase, Table};
use super::wire::{self, Channel, Hello, LevelId, Message, Presence, Why};

/// The longest line of chat, in characters.
pub const CHAT_LENGTH: usize = 200;
const CHAT_BURST: u32 = 5;
const CHAT_INTERVAL: Duration = Duration::from_secs(1);
/// An honest peer sends about three messages a second.
const MESSAGE_BURST: u32 = 400;
const MESSAGE_INTERVAL: Duration = Duration::from_millis(20);
/// Starting a game loads a level, so it counts as this many messages.
const START_COST: u32 = 50;
/// A shorter wait for inputs is not worth a message.
const SILENCE: Duration = Duration::from_millis(500);

/// Something for the page to show.
#[derive(Debug, Clone, PartialEq, Eq, Serialize)]
#[serde(tag = "type", rename_all = "lowercase")]
pub enum Event {
    /// Versions and data agree, and the host may start a game.
    Greeted,
    Started,
    /// The game is over for this side, and the host may start another.
    Stopped {
        why: Why,
        /// Whether the other side stopped it.
        theirs: bool,
    },
    Repaired {
        tick: u32,
    },
    Chat {
        text: String,
        theirs: bool,
    },
    /// This and the next two end the session.
    OtherVersion {
        ours: String,
        theirs: String,
    },
    OtherData {
        ours: String,
        theirs: String,
    },
    /// The other side has sent what no version of the game sends, or too much.
    Nonsense,
}

/// Why a level is standing still.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Wait {
    /// The other player is still on the screen before it.
    Arriving,
    Paused,
    Hidden,
    Silent,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Standing {
    Strangers,
    Greeted,
    Closed,
}

pub struct Session<T> {
    pub table: T,
    /// Whether this side's page is out of sight.
    pub hidden: bool,
    /// The host is player 0.
    seat: usize,
    standing: Standing,
    /// The latest game, and how many of its levels have begun.
    id: LevelId,
    in_game: bool,
    bout: Option<Bout>,
    /// As last sent.
    presence: Presence,
    their_presence: Presence,
    their_entry: Option<(LevelId, u32)>,
    our_chat: Allowance,
    their_chat: Allowance,
    their_messages: Allowance,
    outbox: VecDeque<(Channel, Vec<u8>)>,
    events: VecDeque<Event>,
}

impl<T: Table> Session<T> {
    pub fn new(table: T, is_host: bool) -> Self {
        Self {
            outbox: [(Channel::Control, Hello::new(&table.data()).write())].into(),
            table,
            hidden: false,
            seat: usize::from(!is_host),
            standing: Standing::Strangers,
            id: LevelId::default(),
            in_game: false,
            bout: None,
            presence: Presence::Here,
            their_presence: Presence::Here,
            their_entry: None,
            our_chat: Allowance::new(CHAT_BURST, CHAT_INTERVAL),
            // Lines that were sent apart may arrive together.
            their_chat: Allowance::new(2 * CHAT_BURST, CHAT_INTERVAL),
            their_messages: Allowance::new(MESSAGE_BURST, MESSAGE_INTERVAL),
            events: VecDeque::new(),
        }
    }

    pub fn next_outgoing(&mut self) -> Option<(Channel, Vec<u8>)> {
        self.outbox.pop_front()
    }

    pub fn next_event(&mut self) -> Option<Event> {
        self.events.pop_front()
    }

    /// Starts a game on both sides. Only a host that has been greeted can.
    pub fn start(&mut self, plan: &str) -> Result<(), String> {
        if self.seat != 0 || self.standing != Standing::Greeted {
            return Err("only a linked host can start a game".to_owned());
        }
        let game = self.id.game + 1;
        self.begin(game, plan)?;
        self.send(Message::Start { game, plan: plan.to_owned() });
        self.advance(Duration::ZERO);
        Ok(())
    }

    /// Sends a line of chat. False if it is too soon after the last few.
    pub fn say(&mut self, text: &str, now: Duration) -> bool {
        let text = wire::plain(text, CHAT_LENGTH);
        if text.is_empty() {
            return true;
        }
        let allowed = self.standing == Standing::Greeted && self.our_chat.spend(1, now);
        if allowed {
            self.send(Message::Chat(text.clone()));
            self.events.push_back(Event::Chat { text, theirs: false });
        }
        allowed
    }

    /// Takes whatever has arrived. `now` is any steady clock.
    pub fn receive(&mut self, channel: Channel, bytes: &[u8], now: Duration) {
        match (self.standing, channel) {
            (Standing::Closed, _) => {}
            _ if bytes.len() > wire::MAX_BYTES => self.close(Event::Nonsense),
            (_, Channel::Inputs) => {
                if let (Some(bout), Some(packet)) = (&mut self.bout, wire::decode(bytes)) {
                    bout.receive_packet(packet);
                }
            }
            (Standing::Strangers, Channel::Control) => self.greet(bytes),
            (Standing::Greeted, Channel::Control) => {
                let message = wire::decode(bytes).filter(|message| match message {
                    Message::Start { .. } => self.seat == 1 && self.their_messages.spend(START_COST, now),
                    _ => self.their_messages.spend(1, now),
                });
                match message {
                    Some(message) => self.obey(message, now),
                    None => self.close(Event::Nonsense),
                }
                self.advance(Duration::ZERO);
            }
        }
    }

    /// Lets time pass, just before it passes in the game, and catches up with what the player has done there.
    pub fn advance(&mut self, elapsed: Duration) {
        if self.standing != Standing::Greeted {
            return;
        }
        let phase = self.table.phase();
        self.announce(match phase {
            _ if self.hidden => Presence::Hidden,
            Phase::Paused => Presence::Paused,
            _ => Presence::Here,
        });
        match phase {
            Phase::Off if self.in_game => self.stop(Why::Quit),
            Phase::Playing | Phase::Paused => self.play(elapsed),
            _ => {}
        }
    }

    pub fn wait(&self) -> Option<Wait> {
        let bout = self.bout.as_ref()?;
        match self.their_presence {
            Presence::Hidden => Some(Wait::Hidden),
            _ if self.their_entry != Some((bout.id, bout.entry)) => Some(Wait::Arriving),
            Presence::Paused => Some(Wait::Paused),
            Presence::Here => (bout.starved >= SILENCE).then_some(Wait::Silent),
        }
    }

    fn greet(&mut self, bytes: &[u8]) {
        let ours = Hello::new(&self.table.data());
        match Hello::read(bytes) {
            None => self.close(Event::Nonsense),
            Some(theirs) if theirs.version != ours.version => {
                self.close(Event::OtherVersion { ours: ours.version, theirs: theirs.version })
            }
            Some(theirs) if !theirs.has_same_data(&ours) => {
                self.close(Event::OtherData { ours: ours.data, theirs: theirs.data })
            }
            Some(_) => {
                self.standing = Standing::Greeted;
                self.events.push_back(Event::Greeted);
                self.advance(Duration::ZERO);
            }
        }
    }

    fn obey(&mut self, message: Message, now: Duration) {
        match message {
            Message::Start { game, plan } => {
                if self.begin(game, &plan).is_err() {
                    self.id.game = game;
                    self.stop(Why::Unplayable);
                }
            }
            Message::Ready { id, entry } => self.their_entry = Some((id, entry)),
            Message::Check { id, repairs, check } => {
                if let Some(bout) = self.bout.as_mut().filter(|bout| bout.id == id) {
                    bout.receive_check(repairs, check);
                }
            }
            Message::Stop { game, why } => {
                // Each player leaves the last screen of a game in their own time.
                if self.in_game && game == self.id.game && self.table.phase() != Phase::Finished {
                    self.leave_game(Event::Stopped { why, theirs: true });
                }
            }
            Message::Presence(presence) => self.their_presence = presence,
            Message::Chat(text) => {
                let text = wire::plain(&text, CHAT_LENGTH);
                if !text.is_empty() && self.their_chat.spend(1, now) {
                    self.events.push_back(Event::Chat { text, theirs: true });
                }
            }
        }
    }

    fn begin(&mut self, game: u32, plan: &str) -> Result<(), String> {
        self.table.begin(plan, self.seat)?;
        (self.id, self.in_game, self.bout) = (LevelId { game, level: 0 }, true, None);
        self.events.push_back(Event::Started);
        Ok(())
    }

    fn play(&mut self, elapsed: Duration) {
        if self.bout.is_none() {
            self.id.level += 1;
            let entry = self.table.entry();
            self.send(Message::Ready { id: self.id, entry });
            self.bout = Some(Bout::new(self.id, entry, self.seat));
        }
        let held = self.presence != Presence::Here || self.wait().is_some_and(|wait| wait != Wait::Silent);
        let Self { bout: Some(bout), table, outbox, .. } = self else { return };
        if self.their_entry.is_some_and(|(id, entry)| id == bout.id && entry != bout.entry) {
            return self.stop(Why::OtherMap);
        }
        if !held && let Some(packet) = bout.advance(table, elapsed) {
            outbox.push_back((Channel::Inputs, wire::encode(&packet)));
        }
        let finding = bout.compare(table, |check| outbox.push_back((Channel::Control, wire::encode(&check))));
        table.show(bout.lag(), held);
        match finding {
            None => {}
            Some(Finding::Repaired(tick)) => self.events.push_back(Event::Repaired { tick }),
            Some(Finding::BeyondRepair) => self.stop(Why::Diverged),
            Some(Finding::Ended) => {
                self.bout = None;
                self.table.conclude();
            }
        }
    }

    fn announce(&mut self, presence: Presence) {
        if std::mem::replace(&mut self.presence, presence) != presence {
            self.send(Message::Presence(presence));
        }
    }

    fn stop(&mut self, why: Why) {
        self.send(Message::Stop { game: self.id.game, why });
        self.leave_game(Event::Stopped { why, theirs: false });
    }

    fn close(&mut self, event: Event) {
        self.standing = Standing::Closed;
        self.leave_game(event);
    }

    fn leave_game(&mut self, event: Event) {
        (self.in_game, self.bout) = (false, None);
        self.table.end();
        self.events.push_back(event);
    }

    fn send(&mut self, message: Message) {
        self.outbox.push_back((Channel::Control, wire::encode(&message)));
    }
}
