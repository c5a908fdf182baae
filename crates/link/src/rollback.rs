//! Exchanges inputs with the other side, and has ggrs guess those that are late and correct its guesses.
//!
//! ggrs trusts its peer: one of its messages can make it allocate gigabytes or fail an assertion. So none of
//! them crosses the network. Its peer is a stand-in on this machine, which is given the other side's inputs
//! once their [`Packet`] has been checked.

use std::collections::VecDeque;
use std::sync::mpsc::{Receiver, Sender, channel};
use std::time::Duration;

use ggrs::{GgrsRequest, P2PSession, PlayerType, SessionBuilder, SessionState};

use crate::wire::{LevelId, Packet};

/// How many ticks a side runs on guesses before it waits: nearly half a second.
pub const WINDOW: u32 = 12;

struct Config;

impl ggrs::Config for Config {
    type Input = u32;
    type InputPredictor = ggrs::PredictRepeatLast;
    /// The game goes back to a tick by itself.
    type State = ();
    type Address = ();
}

/// Joins two ggrs sessions in memory.
struct Socket(Sender<ggrs::Message>, Receiver<ggrs::Message>);

impl ggrs::NonBlockingSocket<()> for Socket {
    fn send_to(&mut self, message: &ggrs::Message, (): &()) {
        self.0.send(message.clone()).expect("the two sessions are dropped together");
    }

    fn receive_all_messages(&mut self) -> Vec<((), ggrs::Message)> {
        self.1.try_iter().map(|message| ((), message)).collect()
    }
}

/// What the game must do.
pub enum Step {
    /// Take back the ticks after this one.
    Undo(u32),
    Run([u32; 2]),
}

pub struct Rollback {
    id: LevelId,
    seat: usize,
    session: P2PSession<Config>,
    stand_in: P2PSession<Config>,
    /// Whether the last tick had to wait. ggrs has its input already.
    waiting: bool,
    /// How many of this side's inputs the other has, and those that follow them.
    acknowledged: u32,
    unacknowledged: VecDeque<u32>,
    /// How many of the other side's inputs have arrived, and those that ggrs has yet to hear of.
    received: u32,
    arrived: Vec<u32>,
    their_lead: i8,
}

impl Rollback {
    pub fn new(id: LevelId, seat: usize) -> Self {
        let ((to_stand_in, from_session), (to_session, from_stand_in)) = (channel(), channel());
        let mut session = start_session(seat, WINDOW, Socket(to_stand_in, from_stand_in));
        // Its window is so wide that it never waits.
        let mut stand_in = start_session(1 - seat, 2 * WINDOW, Socket(to_session, from_session));
        while [&session, &stand_in].iter().any(|side| side.current_state() != SessionState::Running) {
            session.poll_remote_clients();
            stand_in.poll_remote_clients();
        }
        Self {
            id,
            seat,
            session,
            stand_in,
            waiting: false,
            acknowledged: 0,
            unacknowledged: VecDeque::new(),
            received: 0,
            arrived: Vec::new(),
            their_lead: 0,
        }
    }

    /// Keeps a packet's inputs for the next tick, unless it is out of date or no honest peer could have sent it.
    pub fn receive(&mut self, packet: Packet) {
        let end = packet.start.saturating_add(packet.inputs.len() as u32);
        let sent = self.acknowledged + self.unacknowledged.len() as u32;
        let is_possible =
            packet.start <= self.received && packet.received <= sent && end <= packet.received + WINDOW + 1;
        if packet.id != self.id || !is_possible || end < self.received {
            return;
        }
        self.arrived.extend(&packet.inputs[(self.received - packet.start) as usize..]);
        (self.received, self.their_lead) = (end, packet.lead);
        self.unacknowledged.drain(..packet.received.saturating_sub(self.acknowledged) as usize);
        self.acknowledged = self.acknowledged.max(packet.received);
    }

    /// Corrects the guesses that were wrong, and runs a new tick unless that would be a guess too many.
    pub fn tick(&mut self, read_input: impl FnOnce() -> u32) -> Vec<Step> {
        for input in self.arrived.drain(..) {
            self.stand_in.add_local_input(1 - self.seat, input).expect("that seat is the stand-in's");
            advance(&mut self.stand_in);
            self.session.poll_remote_clients();
        }
        if !self.waiting {
            let input = read_input();
            self.session.add_local_input(self.seat, input).expect("this seat is the local one");
            self.unacknowledged.push_back(input);
        }
        let before = self.ticks();
        let steps = advance(&mut self.session);
        self.stand_in.poll_remote_clients();
        self.waiting = self.ticks() == before;
        steps
    }

    pub fn packet(&self) -> Packet {
        Packet {
            id: self.id,
            lead: self.lead(),
            received: self.received,
            start: self.acknowledged,
            inputs: self.unacknowledged.iter().copied().collect(),
        }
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
        self.ticks().wrapping_sub(self.received) as i8
    }
}

fn start_session(seat: usize, window: u32, socket: Socket) -> P2PSession<Config> {
    const NEVER: Duration = Duration::from_secs(365 * 24 * 60 * 60);
    SessionBuilder::new()
        .with_max_prediction_window(window as usize)
        .with_disconnect_timeout(NEVER)
        .with_disconnect_notify_delay(NEVER)
        .add_player(PlayerType::Local, seat)
        .and_then(|builder| builder.add_player(PlayerType::Remote(()), 1 - seat))
        .and_then(|builder| builder.start_p2p_session(socket))
        .expect("two players in seats 0 and 1")
}

fn advance(session: &mut P2PSession<Config>) -> Vec<Step> {
    let mut steps = Vec::new();
    for request in session.advance_frame().expect("it is running, and has its input") {
        match request {
            GgrsRequest::SaveGameState { cell, frame } => cell.save(frame, None, None),
            GgrsRequest::LoadGameState { frame, .. } => steps.push(Step::Undo(frame as u32)),
            GgrsRequest::AdvanceFrame { inputs } => steps.push(Step::Run([inputs[0].0, inputs[1].0])),
        }
    }
    // Dropping the drain discards them. The data channel says when the other side has gone.
    drop(session.events());
    steps
}
