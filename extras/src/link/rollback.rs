//! ggrs, kept at arm's length from the other side.
//!
//! ggrs trusts its peer: a packet can make it allocate gigabytes or fail an assertion. So it hears only
//! messages that are put together here, from a [`Packet`] that has been checked. Its handshake is answered
//! here too, and its keep-alives are dropped, as the data channel does both jobs.

use std::cell::RefCell;
use std::rc::Rc;
use std::time::Duration;

use ggrs::{GgrsRequest, P2PSession, PlayerType, SessionBuilder, SessionState};
use serde::{Deserialize, Serialize};

use super::wire::{LevelId, Packet};

/// How many ticks a side runs on guesses before it waits: nearly half a second.
pub const WINDOW: u32 = 12;
/// An input's size as ggrs packs it, with its length.
const PACKED_BYTES: u32 = 6;

struct Config;

impl ggrs::Config for Config {
    type Input = u32;
    type InputPredictor = ggrs::PredictRepeatLast;
    /// The game goes back to a tick by itself.
    type State = ();
    type Address = ();
}

/// The first variants of the body of a [`ggrs::Message`], whose fields are open only to serde.
#[derive(Serialize, Deserialize)]
enum Body {
    SyncRequest(u32),
    SyncReply(u32),
    Input { players: Vec<(bool, i32)>, leaving: bool, start: i32, last_received: i32, inputs: Vec<u8> },
    InputAck { last_received: i32 },
}

impl Body {
    fn of(message: &ggrs::Message) -> Option<Self> {
        let (_magic, body): (u16, Self) = bincode::deserialize(&bincode::serialize(message).ok()?).ok()?;
        Some(body)
    }

    fn into_message(self) -> Option<ggrs::Message> {
        bincode::deserialize(&bincode::serialize(&(1_u16, self)).ok()?).ok()
    }
}

#[derive(Default)]
struct Post {
    incoming: Option<Body>,
    outgoing: Packet,
}

struct Socket(Rc<RefCell<Post>>);

impl ggrs::NonBlockingSocket<()> for Socket {
    fn send_to(&mut self, message: &ggrs::Message, (): &()) {
        let Post { incoming, outgoing } = &mut *self.0.borrow_mut();
        match Body::of(message) {
            Some(Body::SyncRequest(number)) => *incoming = Some(Body::SyncReply(number)),
            Some(Body::Input { start, inputs, .. }) => {
                (outgoing.start, outgoing.inputs) = (start as u32, inputs)
            }
            Some(Body::InputAck { last_received }) => outgoing.received = (last_received + 1) as u32,
            _ => {}
        }
    }

    fn receive_all_messages(&mut self) -> Vec<((), ggrs::Message)> {
        let body = self.0.borrow_mut().incoming.take();
        body.and_then(Body::into_message).map(|message| ((), message)).into_iter().collect()
    }
}

/// What the game must do.
pub enum Step {
    /// Take back the ticks after this one.
    Undo(u32),
    Run([u32; 2]),
}

pub struct Rollback {
    session: P2PSession<Config>,
    post: Rc<RefCell<Post>>,
    seat: usize,
    /// Whether the last tick had to wait. ggrs has its input already.
    waiting: bool,
    /// Where the other side's inputs end, in the latest of its packets.
    their_end: u32,
    their_lead: i8,
}

impl Rollback {
    pub fn new(id: LevelId, seat: usize) -> Self {
        const NEVER: Duration = Duration::from_secs(365 * 24 * 60 * 60);
        let post =
            Rc::new(RefCell::new(Post { incoming: None, outgoing: Packet { id, ..Packet::default() } }));
        let mut session = SessionBuilder::new()
            .with_max_prediction_window(WINDOW as usize)
            .with_disconnect_timeout(NEVER)
            .with_disconnect_notify_delay(NEVER)
            .add_player(PlayerType::Local, seat)
            .and_then(|builder| builder.add_player(PlayerType::Remote(()), 1 - seat))
            .and_then(|builder| builder.start_p2p_session(Socket(post.clone())))
            .expect("two players in seats 0 and 1");
        while session.current_state() != SessionState::Running {
            session.poll_remote_clients();
        }
        Self { session, post, seat, waiting: false, their_end: 0, their_lead: 0 }
    }

    /// Keeps a packet for the next tick, unless it is out of date or no honest peer could have sent it.
    pub fn receive(&mut self, packet: Packet) {
        let Some(count) = count_inputs(&packet.inputs) else { return };
        let post = &mut *self.post.borrow_mut();
        let end = packet.start.saturating_add(count);
        let is_possible = packet.start <= post.outgoing.received
            && packet.received <= self.ticks() + 1
            && end <= packet.received + WINDOW + 1;
        if packet.id == post.outgoing.id && is_possible && end >= self.their_end {
            (self.their_end, self.their_lead) = (end, packet.lead);
            post.incoming = Some(Body::Input {
                players: vec![(false, ggrs::NULL_FRAME); 2],
                leaving: false,
                start: packet.start as i32,
                last_received: packet.received as i32 - 1,
                inputs: packet.inputs,
            });
        }
    }

    /// Corrects the guesses that were wrong, and runs a new tick unless that would be a guess too many.
    pub fn tick(&mut self, hands: impl FnOnce() -> u32) -> Vec<Step> {
        if !self.waiting {
            self.session.add_local_input(self.seat, hands()).expect("this seat is the local one");
        }
        let before = self.ticks();
        let requests = self.session.advance_frame().expect("it is running, and has its input");
        self.waiting = self.ticks() == before;
        self.session.events().for_each(drop);
        let step = |request| match request {
            GgrsRequest::<Config>::SaveGameState { cell, frame } => {
                cell.save(frame, None, None);
                None
            }
            GgrsRequest::LoadGameState { frame, .. } => Some(Step::Undo(frame as u32)),
            GgrsRequest::AdvanceFrame { inputs } => Some(Step::Run([inputs[0].0, inputs[1].0])),
        };
        requests.into_iter().filter_map(step).collect()
    }

    pub fn packet(&self) -> Packet {
        Packet { lead: self.lead(), ..self.post.borrow().outgoing.clone() }
    }

    pub fn is_waiting(&self) -> bool {
        self.waiting
    }

    /// How many ticks have run with no guess in them.
    pub fn confirmed(&self) -> u32 {
        self.ticks().min((self.session.confirmed_frame() + 1) as u32)
    }

    /// How many ticks this side is ahead of the other. The time on the wire is in both leads, and cancels.
    pub fn ahead(&self) -> f32 {
        (f32::from(self.lead()) - f32::from(self.their_lead)) / 2.0
    }

    fn ticks(&self) -> u32 {
        self.session.current_frame() as u32
    }

    fn lead(&self) -> i8 {
        self.ticks().wrapping_sub(self.their_end) as i8
    }
}

/// The most inputs that ggrs could unpack from these run-length-coded bytes. `None` if they are malformed.
fn count_inputs(mut bytes: &[u8]) -> Option<u32> {
    let mut length = 0;
    while !bytes.is_empty() {
        // A run starts with a varint, and no honest one needs a third byte.
        let (header, rest) = match *bytes {
            [low @ ..0x80, ref rest @ ..] => (u32::from(low), rest),
            [low, high @ ..0x80, ref rest @ ..] => (u32::from(low & 0x7f) | u32::from(high) << 7, rest),
            _ => return None,
        };
        let (run, literals) = if header & 1 == 1 { (header >> 2, 0) } else { (header >> 1, header >> 1) };
        length += run;
        bytes = rest.get(literals as usize..)?;
    }
    Some(length / PACKED_BYTES)
}
