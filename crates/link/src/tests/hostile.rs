//! A peer that sends what it likes.

use std::time::Duration;

use fastrand::Rng;
use gloom::data::Files;
use gloom::host::{Linking, Saving};
use gloom::{Game, Mode};

use super::pair::{GUEST, HOST, Network, Pair, Side, data};
use crate::linked_game::{Command, LinkedGame, Phase};
use crate::session::{CHAT_LENGTH, SessionEvent};
use crate::wire::{self, Channel, Check, Hello, LevelId, Message, Packet, Presence, StopReason};

const FIRST: LevelId = LevelId { game: 1, level: 1 };

fn in_range() -> Pair {
    Pair::playing("Start in", Some(("range", Mode::Coop)), Network::default())
}

fn tell(pair: &mut Pair, side: usize, message: &Message) {
    pair.sides[side].receive(Channel::Control, &wire::encode(message), pair.now);
}

fn heard(pair: &mut Pair) -> Vec<String> {
    pair.frame();
    let line = |event| if let SessionEvent::Chat { text, theirs: true } = event { Some(text) } else { None };
    pair.events[GUEST].drain(..).filter_map(line).collect()
}

#[test]
fn protocol_2_is_these_bytes() {
    let check = Message::Check { id: FIRST, repairs: 0, check: Check { digest: 0x1234_5678, ended: true } };
    let known: [(Message, &[u8]); 6] = [
        (Message::Start { game: 1, plan: "p".into() }, b"\0\x01\x01p"),
        (Message::Ready { id: FIRST, entry: 7 }, b"\x01\x01\x01\x07"),
        (check, b"\x02\x01\x01\0\xfc\x78\x56\x34\x12\x01"),
        (Message::Stop { game: 1, why: StopReason::Diverged }, b"\x03\x01\x03"),
        (Message::Presence(Presence::Hidden), b"\x04\x02"),
        (Message::Chat("hi".into()), b"\x05\x02hi"),
    ];
    for (message, bytes) in known {
        assert_eq!(wire::encode(&message), bytes);
    }
    let packet = Packet { id: FIRST, lead: -1, received: 300, start: 2, inputs: vec![9] };
    assert_eq!(wire::encode(&packet), b"\x01\x01\xff\xfb\x2c\x01\x02\x01\x09");
}

#[test]
fn another_version_is_named() {
    let mut session = Side::session(data(), true);
    session.receive(Channel::Control, b"gloom-link\n9.0 (protocol 7)\n0 Doom\nmore to come", Duration::ZERO);
    let ours = Hello::new("").version;
    assert_eq!(
        session.next_event(),
        Some(SessionEvent::OtherVersion { ours, theirs: "9.0 (protocol 7)".into() })
    );
}

#[test]
fn chat_is_one_short_line_at_a_limited_rate() {
    let mut pair = in_range();
    let said = (0..9).filter(|_| pair.sides[HOST].say(" héllo\n\u{202e}<b> ", pair.now)).count();
    pair.frame();
    assert_eq!((said, heard(&mut pair)), (5, vec!["héllo <b>".to_owned(); 5]));
    pair.pass(10);
    assert!(pair.sides[HOST].say(&"💥".repeat(999), pair.now));
    pair.frame();
    assert_eq!(heard(&mut pair), ["💥".repeat(CHAT_LENGTH)]);

    pair.pass(10);
    (0..100).for_each(|_| tell(&mut pair, GUEST, &Message::Chat("x".repeat(1500))));
    assert_eq!(heard(&mut pair), vec!["x".repeat(CHAT_LENGTH); 10]);
}

#[test]
fn a_bad_message_or_a_flood_ends_the_link_and_keeps_the_game() {
    let start = wire::encode(&Message::Start { game: 2, plan: String::new() });
    let flood = wire::encode(&Message::Presence(Presence::Here));
    let endless_text = b"\x05\xfd\xff\xff\xff\xff\xff\xff\xff\x7f".to_vec();
    for (side, bytes, times) in [
        (GUEST, vec![], 1),
        (GUEST, endless_text, 1),
        (GUEST, vec![5; wire::MAX_BYTES + 1], 1),
        (GUEST, flood, 500),
        (GUEST, start.clone(), 10),
        (HOST, start, 1),
    ] {
        let mut pair = in_range();
        (0..times).for_each(|_| pair.sides[side].receive(Channel::Control, &bytes, pair.now));
        pair.frame();
        assert_eq!(pair.events[side].last(), Some(&SessionEvent::BadMessage), "{bytes:?}");
        assert!(pair.game(side).is_paused() && pair.game(side).save().is_some());
    }
}

#[test]
fn a_plan_brings_no_log_no_lone_player_and_no_missing_level() {
    let begin = |game: &mut Game, plan| game.link_command(Command::Begin(plan, 1)).refusal;
    let mut game = Game::new(data()).unwrap();
    game.start_level("range", Mode::Single).unwrap();
    let alone = game.save().unwrap().to_string();
    assert!(begin(&mut game, alone).is_some() && game.link_phase() == Phase::Off);

    game.start_level("range", Mode::Coop).unwrap();
    (0..50).for_each(|_| game.step(Default::default()));
    let played = game.save().unwrap().to_string();
    assert_eq!(begin(&mut game, played), None);
    assert_eq!(game.replay().unwrap().ticks(), 0);

    let mut longer = data();
    longer.insert("misc/script", "play_range\n".repeat(9).as_bytes());
    let mut other = Game::new(longer).unwrap();
    other.set_reached(9);
    let beyond = other.link_offers(None, 2).into_iter().find(|offer| offer.name == "Level 9").unwrap().plan;
    assert!(begin(&mut game, beyond).is_some());
}

/// A near miss, or anything at all.
fn spoil(random: &mut Rng, number: u32) -> u32 {
    match random.u8(..8) {
        0 => random.u32(..),
        1 => [0, i32::MAX as u32, u32::MAX][random.usize(..3)],
        2 | 3 => number.wrapping_add_signed(random.i32(-15..15)),
        _ => number,
    }
}

/// ggrs asserts that its tick numbers make sense, and that its queues do not overflow.
#[test]
fn no_packet_makes_a_panic() {
    let mut random = Rng::with_seed(68020);
    let mut pair = in_range();
    let mut ticks = 0;
    for game in 2..150 {
        pair.start("Start in", Some(("range", Mode::Coop)));
        let id = LevelId { game, level: 1 };
        let entry = pair.sides[HOST].game.command(Command::DigestEntry).value;
        tell(&mut pair, HOST, &Message::Ready { id, entry });
        let (mut ours, never_acknowledges) = (Packet::default(), random.u8(..8) == 0);
        for _ in 0..200 {
            let count = if random.u8(..12) == 0 { random.usize(..400) } else { random.usize(..6) };
            let inputs = (0..count).map(|_| random.u32(..)).collect();
            let received = if never_acknowledges { 0 } else { spoil(&mut random, pair.ticks()[HOST]) };
            let packet = Packet {
                id,
                lead: random.i8(..),
                received,
                start: spoil(&mut random, ours.received),
                inputs,
            };
            let host = &mut pair.sides[HOST];
            host.receive(Channel::Inputs, &wire::encode(&packet), pair.now);
            host.advance(Game::TICK);
            while let Some((channel, bytes)) = host.next_outgoing() {
                ours = wire::decode(&bytes).filter(|_| channel == Channel::Inputs).unwrap_or(ours);
            }
        }
        ticks += pair.ticks()[HOST];
        pair.now += Duration::from_secs(8);
    }
    assert!(ticks > 5000, "only {ticks} ticks ran, so ggrs saw too few of the packets");
}
