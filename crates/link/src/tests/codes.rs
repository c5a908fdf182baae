//! Invitations and replies.

use base64::prelude::{BASE64_STANDARD_NO_PAD, Engine};

use crate::code::{Code, CodeError};

const HIDDEN: &str = "0a1b2c3d-4e5f-4071-8293-a4b5c6d7e8f9.local";
/// `offer()` in version 1 of the format.
const VERSION_1: &str = "AQAEQWIrLxgwMTIzNDU2Nzg5YWJjZGVmZ2hpamtsbW4AAQIDBAUGBwgJCgsMDQ4PEBESExQVFhcYGRobHB0e\
    HwIAAQobLD1OX0BxgpOktcbX6Pn7UMMBAADLAHEH+0CcpnA";

fn description(first: u8, user: &str, password: &str, candidates: &[String]) -> String {
    let fingerprint: Vec<String> = (first..first + 32).map(|byte| format!("{byte:02X}")).collect();
    let candidates: String = candidates.iter().map(|line| format!("a=candidate:{line}\r\n")).collect();
    let fingerprint = fingerprint.join(":");
    format!(
        "v=0\r\n{candidates}a=ice-ufrag:{user}\r\na=ice-pwd:{password}\r\na=fingerprint:sha-256 {fingerprint}\r\n"
    )
}

fn offer() -> Code {
    let candidates = [
        format!("1 1 udp 2113937151 {HIDDEN} 50000 typ host generation 0 network-cost 999"),
        "2 1 tcp 1518280447 192.0.2.1 9 typ host tcptype active".to_owned(),
        "3 1 UDP 1677729535 203.0.113.7 40000 typ srflx raddr 0.0.0.0 rport 0".to_owned(),
    ];
    Code::from_sdp(&description(0, "Ab+/", "0123456789abcdefghijklmn", &candidates), None).unwrap()
}

#[test]
fn version_1_is_written_and_read() {
    assert_eq!(offer().write(), VERSION_1);
    let code = Code::read(VERSION_1, None).unwrap();
    assert_eq!(
        code.candidates(),
        [
            format!("candidate:1 1 udp 2130706431 {HIDDEN} 50000 typ host"),
            "candidate:2 1 udp 1694498559 203.0.113.7 40000 typ srflx raddr 0.0.0.0 rport 0".to_owned(),
        ]
    );
    for line in ["a=ice-ufrag:Ab+/\r\n", "a=ice-pwd:0123456789abcdefghijklmn\r\n", "sha-256 00:01:02:"] {
        assert!(code.sdp().contains(line), "{line}");
    }
}

#[test]
fn a_reply_from_a_machine_with_many_addresses_is_short_and_has_every_kind() {
    let kinds = ["host", "srflx", "relay"];
    let addresses = |kind| {
        (1..9).flat_map(move |n| {
            [format!("2001:db8::{n}"), format!("192.0.2.{n}")]
                .map(|at| format!("0 1 UDP 1 {at} 60000 typ {kind}"))
        })
    };
    let candidates: Vec<String> = kinds.into_iter().flat_map(addresses).collect();
    let answer = description(100, "01234567", &"f".repeat(32), &candidates);
    let text = Code::from_sdp(&answer, Some(&offer())).unwrap().write();
    assert!(text.len() < 300, "{}", text.len());
    let lines = Code::read(&text, Some(&offer())).unwrap().candidates().join("\n");
    for kind in kinds {
        for address in ["2001:db8::1", "192.0.2.1"] {
            assert!(lines.contains(&format!("{address} 60000 typ {kind}")), "{lines}");
        }
    }
}

fn reply_to(invitation: &Code) -> Code {
    let here = ["0 1 udp 1 127.0.0.1 5000 typ host".to_owned()];
    Code::from_sdp(&description(9, "user", "password", &here), Some(invitation)).unwrap()
}

#[test]
fn a_code_is_found_in_any_text() {
    for (code, invitation) in [(offer(), None), (reply_to(&offer()), Some(offer()))] {
        let plain = code.write();
        let (start, end) = plain.split_at(72);
        let escaped = plain.replace('+', "%2B").replace('/', "%2f");
        for text in [
            format!("\u{feff} \"{start}\r\n> {end}\".\n"),
            format!("https://example.org/?data=builtin#link={plain}"),
            format!("Here is my code: {plain} See you at 8, AQA"),
            format!("[21:04] Zoë: “{start}\u{200b}\u{ad}{end}”\n\nSent from my phone"),
            format!("code{plain}thanks"),
            format!("Join me <https://example.org/#link={start}=\r\n{end}> 100% fun"),
            format!("https://safe.example/?url=https%3A%2F%2Fexample.org%2F%23link%3D{escaped}&data=05"),
            format!("First try: {start} Sorry, all of it: `{plain}`"),
        ] {
            assert_eq!(Code::read(&text, invitation.as_ref()), Ok(code.clone()), "{text}");
        }
    }
}

#[test]
fn the_code_that_fits_is_taken_from_among_others() {
    let reply = reply_to(&offer());
    let stale = reply_to(&reply).write();
    let thread = format!("> {VERSION_1}\nOld: {stale}\nNew: {}\n> {VERSION_1}", reply.write());
    assert_eq!(Code::read(&thread, Some(&offer())), Ok(reply));
    assert_eq!(Code::read(&thread, None), Ok(offer()));
    assert_eq!(Code::read(&format!("{stale} {VERSION_1}"), Some(&offer())), Err(CodeError::OtherInvitation));
}

#[test]
fn a_later_versions_code_is_known_by_its_checksum() {
    let mut bytes = vec![2; 60];
    bytes.extend((crc32fast::hash(&bytes) as u16).to_be_bytes());
    let code = BASE64_STANDARD_NO_PAD.encode(bytes);
    assert_eq!(Code::read(&format!("Try {code} now"), None), Err(CodeError::Newer));
    assert_eq!(Code::read(&code[4..], None), Err(CodeError::Damaged));
}

#[test]
fn the_wrong_code_is_refused_with_the_reason() {
    let here = ["0 1 udp 1 127.0.0.1 5000 typ host".to_owned()];
    let other = Code::from_sdp(&description(50, "user", "password", &here), None).unwrap();
    let reply = Code::from_sdp(&description(9, "user", "password", &here), Some(&other)).unwrap().write();
    assert_eq!(Code::read(&reply, Some(&offer())), Err(CodeError::OtherInvitation));
    assert_eq!(Code::read(&reply, None), Err(CodeError::NotAnInvitation));
    assert_eq!(Code::read(VERSION_1, Some(&offer())), Err(CodeError::NotAReply));
    assert_eq!(Code::from_sdp(&description(0, "user", "password", &[]), None), Err(CodeError::NoAddress));

    let smuggler = Code::from_sdp(&description(0, "user\ra=more", "password", &here), None).unwrap().write();
    assert_eq!(Code::read(&smuggler, None), Err(CodeError::Damaged));
    for length in 0..VERSION_1.len() {
        assert_eq!(Code::read(&VERSION_1[..length], None), Err(CodeError::Damaged), "{length}");
    }
}
