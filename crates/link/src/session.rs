//! One connection: the greeting, any number of games, and chat.

use std::collections::VecDeque;
use std::time::Duration;

use serde::Serialize;

use crate::level_sync::{CheckResult, LevelSync};
use crate::linked_game::{Command, LinkedGame, Phase, Reply};
use crate::rate_limit::RateLimit;
use crate::wire::{self, Channel, Hello, LevelId, Message, Presence, StopReason};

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
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
#[serde(tag = "type", rename_all = "lowercase")]
pub enum SessionEvent {
    /// Versions and data agree, and the host may start a game.
    Greeted,
    Started,
    /// The game is over for this side, and the host may start another.
    Stopped {
        why: StopReason,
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
    BadMessage,
}

/// Why the game is standing still.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
#[serde(rename_all = "lowercase")]
pub enum Wait {
    /// The other player is still on the screen before it.
    Arriving,
    Paused,
    Hidden,
    Silent,
    /// The game is over, and the other player has chosen to try its last level again.
    Retrying,
    /// The game is over, and the other player has left its last screen.
    Left,
    /// The host has started a game, which begins here once this side is no longer busy.
    Busy,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum State {
    AwaitingHello,
    Greeted,
    Closed,
}

pub struct Session<T> {
    pub game: T,
    /// Whether this side's page is out of sight.
    pub hidden: bool,
    /// Whether this side's player is in a dialog, behind which no game may start or run.
    pub busy: bool,
    /// The greeting that this side sent.
    hello: Hello,
    /// The host is player 0.
    seat: usize,
    state: State,
    /// The latest game, and how many of its levels have begun.
    id: LevelId,
    in_game: bool,
    level: Option<LevelSync>,
    /// The number and plan of a game that the host has started, and this side has yet to.
    pending_start: Option<(u32, String)>,
    /// Why the other side has left the game, if this side is still on its last screen.
    their_stop: Option<StopReason>,
    /// As last sent.
    presence: Presence,
    their_presence: Presence,
    their_entry: Option<(LevelId, u32)>,
    our_chat: RateLimit,
    their_chat: RateLimit,
    their_messages: RateLimit,
    outbox: VecDeque<(Channel, Vec<u8>)>,
    events: VecDeque<SessionEvent>,
}

impl<T: LinkedGame> Session<T> {
    /// `data` is what `Game::link_data` gives.
    pub fn new(game: T, data: &str, is_host: bool) -> Self {
        let hello = Hello::new(data);
        Self {
            outbox: [(Channel::Control, hello.write())].into(),
            hello,
            busy: false,
            pending_start: None,
            their_stop: None,
            game,
            hidden: false,
            seat: usize::from(!is_host),
            state: State::AwaitingHello,
            id: LevelId::default(),
            in_game: false,
            level: None,
            presence: Presence::Here,
            their_presence: Presence::Here,
            their_entry: None,
            our_chat: RateLimit::new(CHAT_BURST, CHAT_INTERVAL),
            // Lines that were sent apart may arrive together.
            their_chat: RateLimit::new(2 * CHAT_BURST, CHAT_INTERVAL),
            their_messages: RateLimit::new(MESSAGE_BURST, MESSAGE_INTERVAL),
            events: VecDeque::new(),
        }
    }

    pub fn next_outgoing(&mut self) -> Option<(Channel, Vec<u8>)> {
        self.outbox.pop_front()
    }

    pub fn next_event(&mut self) -> Option<SessionEvent> {
        self.events.pop_front()
    }

    /// Starts a game on both sides. Only a host that has been greeted can.
    pub fn start(&mut self, plan: &str) -> Result<(), String> {
        if self.seat != 0 || self.state != State::Greeted {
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
        let allowed = self.state == State::Greeted && self.our_chat.spend(1, now);
        if allowed {
            self.send(Message::Chat(text.clone()));
            self.events.push_back(SessionEvent::Chat { text, theirs: false });
        }
        allowed
    }

    /// Takes whatever has arrived. `now` is any steady clock.
    pub fn receive(&mut self, channel: Channel, bytes: &[u8], now: Duration) {
        match (self.state, channel) {
            (State::Closed, _) => {}
            _ if bytes.len() > wire::MAX_BYTES => self.close(SessionEvent::BadMessage),
            (_, Channel::Inputs) => {
                if let (Some(level), Some(packet)) = (&mut self.level, wire::decode(bytes)) {
                    level.receive_packet(packet);
                }
            }
            (State::AwaitingHello, Channel::Control) => self.greet(bytes),
            (State::Greeted, Channel::Control) => {
                let message = wire::decode(bytes).filter(|message| match message {
                    Message::Start { .. } => self.seat == 1 && self.their_messages.spend(START_COST, now),
                    _ => self.their_messages.spend(1, now),
                });
                match message {
                    Some(message) => self.handle(message, now),
                    None => self.close(SessionEvent::BadMessage),
                }
                self.advance(Duration::ZERO);
            }
        }
    }

    /// Lets time pass, just before it passes in the game, and catches up with what the player has done there.
    pub fn advance(&mut self, elapsed: Duration) {
        if self.state != State::Greeted {
            return;
        }
        if let Some((game, plan)) = self.pending_start.take_if(|_| !self.busy)
            && self.begin(game, &plan).is_err()
        {
            self.id.game = game;
            self.stop(StopReason::Unplayable);
        }
        let phase = self.game.phase();
        self.announce(match phase {
            _ if self.hidden => Presence::Hidden,
            Phase::Paused => Presence::Paused,
            Phase::Playing if self.busy => Presence::Paused,
            _ => Presence::Here,
        });
        match (phase, self.their_stop) {
            // Each player leaves the last screen of a game in their own time.
            (Phase::Finished, _) => {}
            (Phase::Off, _) if self.in_game => self.stop(StopReason::Quit),
            (_, Some(why)) => self.leave_game(SessionEvent::Stopped { why, theirs: true }),
            (Phase::Playing | Phase::Paused, None) => self.play(elapsed),
            _ => {}
        }
    }

    pub fn wait(&mut self) -> Option<Wait> {
        if self.pending_start.is_some() {
            return Some(Wait::Busy);
        }
        if self.their_stop.is_some() {
            return Some(Wait::Left);
        }
        let Some(level) = &self.level else {
            let next = LevelId { level: self.id.level + 1, ..self.id };
            let is_ahead = self.their_entry.is_some_and(|(id, _)| id == next);
            return (is_ahead && self.game.phase() == Phase::Finished).then_some(Wait::Retrying);
        };
        match self.their_presence {
            Presence::Hidden => Some(Wait::Hidden),
            _ if self.their_entry != Some((level.id, level.entry)) => Some(Wait::Arriving),
            Presence::Paused => Some(Wait::Paused),
            Presence::Here => (level.waited >= SILENCE).then_some(Wait::Silent),
        }
    }

    fn greet(&mut self, bytes: &[u8]) {
        let ours = self.hello.clone();
        match Hello::read(bytes) {
            None => self.close(SessionEvent::BadMessage),
            Some(theirs) if theirs.version != ours.version => {
                self.close(SessionEvent::OtherVersion { ours: ours.version, theirs: theirs.version })
            }
            Some(theirs) if !theirs.has_same_data(&ours) => {
                self.close(SessionEvent::OtherData { ours: ours.data, theirs: theirs.data })
            }
            Some(_) => {
                self.state = State::Greeted;
                self.events.push_back(SessionEvent::Greeted);
                self.advance(Duration::ZERO);
            }
        }
    }

    fn handle(&mut self, message: Message, now: Duration) {
        match message {
            Message::Start { game, plan } => self.pending_start = Some((game, plan)),
            Message::Ready { id, entry } => self.their_entry = Some((id, entry)),
            Message::Check { id, repairs, check } => {
                if let Some(level) = self.level.as_mut().filter(|level| level.id == id) {
                    level.receive_check(repairs, check);
                }
            }
            Message::Stop { game, why } => {
                self.pending_start.take_if(|(pending, _)| *pending == game);
                if self.in_game && game == self.id.game {
                    self.their_stop = Some(why);
                }
            }
            Message::Presence(presence) => self.their_presence = presence,
            Message::Chat(text) => {
                let text = wire::plain(&text, CHAT_LENGTH);
                if !text.is_empty() && self.their_chat.spend(1, now) {
                    self.events.push_back(SessionEvent::Chat { text, theirs: true });
                }
            }
        }
    }

    fn begin(&mut self, game: u32, plan: &str) -> Result<(), String> {
        if let Some(refusal) = self.game.command(Command::Begin(plan.to_owned(), self.seat)).refusal {
            return Err(refusal);
        }
        self.their_stop = None;
        (self.id, self.in_game, self.level) = (LevelId { game, level: 0 }, true, None);
        self.events.push_back(SessionEvent::Started);
        Ok(())
    }

    fn play(&mut self, elapsed: Duration) {
        if self.level.is_none() {
            self.id.level += 1;
            let Reply { value: entry, speed, .. } = self.game.command(Command::DigestEntry);
            self.send(Message::Ready { id: self.id, entry });
            self.level = Some(LevelSync::new(self.id, entry, speed, self.seat));
        }
        let held = self.presence != Presence::Here || self.wait().is_some_and(|wait| wait != Wait::Silent);
        let Self { level: Some(level), game, outbox, .. } = self else { return };
        if self.their_entry.is_some_and(|(id, entry)| id == level.id && entry != level.entry) {
            return self.stop(StopReason::OtherMap);
        }
        if !held && let Some(packet) = level.advance(game, elapsed) {
            outbox.push_back((Channel::Inputs, wire::encode(&packet)));
        }
        let result = level.compare(game, |check| outbox.push_back((Channel::Control, wire::encode(&check))));
        game.command(Command::Show(level.lag().as_micros() as u32, held));
        match result {
            None => {}
            Some(CheckResult::Repaired(tick)) => self.events.push_back(SessionEvent::Repaired { tick }),
            Some(CheckResult::BeyondRepair) => self.stop(StopReason::Diverged),
            Some(CheckResult::Ended) => {
                self.level = None;
                self.game.command(Command::Conclude);
            }
        }
    }

    fn announce(&mut self, presence: Presence) {
        if std::mem::replace(&mut self.presence, presence) != presence {
            self.send(Message::Presence(presence));
        }
    }

    fn stop(&mut self, why: StopReason) {
        self.send(Message::Stop { game: self.id.game, why });
        self.leave_game(SessionEvent::Stopped { why, theirs: false });
    }

    fn close(&mut self, event: SessionEvent) {
        (self.state, self.pending_start) = (State::Closed, None);
        self.leave_game(event);
    }

    fn leave_game(&mut self, event: SessionEvent) {
        (self.in_game, self.level, self.their_stop) = (false, None, None);
        self.game.command(Command::End);
        self.events.push_back(event);
    }

    fn send(&mut self, message: Message) {
        self.outbox.push_back((Channel::Control, wire::encode(&message)));
    }
}
