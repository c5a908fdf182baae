//! The invitation and the reply: all of a WebRTC session description that differs from one link to the next.
//!
//! A code is Base64 of a version byte, a [`Code`] and two bytes of CRC-32.

use std::net::IpAddr;

use base64::Engine;
use base64::prelude::BASE64_STANDARD_NO_PAD as BASE64;
use percent_encoding::percent_decode_str;
use serde::{Deserialize, Serialize};

use crate::wire;

const VERSION: u8 = 1;
const FINGERPRINT_BYTES: usize = 32;
/// In characters.
pub const MAX_LENGTH: usize = 299;

#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
pub enum CodeError {
    #[error("That is not a whole code. Have it sent again, and paste all of it.")]
    Damaged,
    #[error("That code comes from a newer version of the game. Reload this page to update it.")]
    Newer,
    #[error("That is an invitation. Paste the reply code that your friend got by opening yours.")]
    NotAReply,
    #[error("That is a reply code, which is for the host. Paste the host's invitation here.")]
    NotAnInvitation,
    #[error("That reply is for an earlier invitation. Send your friend the one above.")]
    OtherInvitation,
    #[error("This browser offers no way to connect. It may be offline, or have WebRTC switched off.")]
    NoAddress,
}

#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct Code {
    /// In a reply, the start of the invitation's fingerprint.
    answers: Option<[u8; 2]>,
    user: String,
    password: String,
    /// The SHA-256 of the certificate, by which the other side is known.
    fingerprint: [u8; FINGERPRINT_BYTES],
    candidates: Vec<Candidate>,
}

/// A UDP address at which this side may be reached.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
struct Candidate {
    kind: Kind,
    address: Address,
    port: u16,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
enum Kind {
    Local,
    /// As a STUN server saw it.
    Public,
    Relay,
}

#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
enum Address {
    Ip(IpAddr),
    /// The UUID of the `.local` name behind which a browser hides a local address.
    Hidden([u8; 16]),
}

impl Code {
    /// Takes as many of a description's addresses as fit, and some of each kind.
    pub fn from_sdp(sdp: &str, invitation: Option<&Self>) -> Result<Self, CodeError> {
        let values = |name| sdp.lines().filter_map(move |line| line.strip_prefix(name));
        let value = |name| values(name).next().ok_or(CodeError::NoAddress);
        let mut found: Vec<(usize, Candidate)> = Vec::new();
        for candidate in values("a=candidate:").filter_map(Candidate::parse) {
            let alike = found.iter().filter(|(_, other)| other.family() == candidate.family()).count();
            if found.iter().all(|(_, other)| *other != candidate) {
                found.push((alike, candidate));
            }
        }
        found.sort_by_key(|&(alike, _)| alike);
        let mut code = Self {
            answers: invitation.map(Self::mark),
            user: value("a=ice-ufrag:")?.to_owned(),
            password: value("a=ice-pwd:")?.to_owned(),
            fingerprint: from_hex(value("a=fingerprint:sha-256 ")?).ok_or(CodeError::NoAddress)?,
            candidates: found.into_iter().map(|(_, candidate)| candidate).collect(),
        };
        while code.write().len() > MAX_LENGTH && code.candidates.pop().is_some() {}
        if code.candidates.is_empty() { Err(CodeError::NoAddress) } else { Ok(code) }
    }

    pub fn write(&self) -> String {
        let mut bytes = [vec![VERSION], wire::encode(self)].concat();
        bytes.extend(checksum(&bytes));
        BASE64.encode(bytes)
    }

    /// Finds an invitation, or the reply to one, in any text. It may be wrapped, quoted or escaped there.
    pub fn read(text: &str, invitation: Option<&Self>) -> Result<Self, CodeError> {
        let text: Vec<u8> = percent_decode_str(text).collect();
        let letters: Vec<u8> = text.iter().copied().filter(|&letter| is_base64(letter)).collect();
        let mut problem = None;
        // A reply often comes with the invitation quoted under it.
        for code in (0..letters.len()).filter_map(|start| Self::at_start_of(&letters[start..])) {
            match (code.answers, invitation.map(Self::mark)) {
                (theirs, ours) if theirs == ours => return Ok(code),
                (None, _) => problem = problem.or(Some(CodeError::NotAReply)),
                (_, None) => problem = Some(CodeError::NotAnInvitation),
                _ => problem = Some(CodeError::OtherInvitation),
            }
        }
        let mut words = text.split(|&letter| !is_base64(letter)).chain([&letters[..]]);
        Err(problem
            .unwrap_or_else(|| if words.any(is_newer_code) { CodeError::Newer } else { CodeError::Damaged }))
    }

    /// The code with which these letters begin, if they do.
    fn at_start_of(letters: &[u8]) -> Option<Self> {
        if BASE64.decode(letters.get(..4)?).ok()?[0] != VERSION {
            return None;
        }
        let letters = &letters[..letters.len().min(MAX_LENGTH)];
        // Base64 is decoded four letters at a time.
        let mut padded = [b'A'; MAX_LENGTH.next_multiple_of(4)];
        padded[..letters.len()].copy_from_slice(letters);
        let code: Self = wire::decode_prefix(&BASE64.decode(padded).ok()?[1..])?;
        // These two go into the description as they are.
        let is_sound = code.user.bytes().chain(code.password.bytes()).all(is_base64);
        // Writing it again compares the checksum too.
        (is_sound && letters.starts_with(code.write().as_bytes())).then_some(code)
    }

    /// The description, without its candidates.
    ///
    /// The guest is the passive end of DTLS, so that no handshake begins, and times out, before the host has
    /// the reply.
    pub fn sdp(&self) -> String {
        let Self { user, password, .. } = self;
        let fingerprint = self.fingerprint.map(|byte| format!("{byte:02X}")).join(":");
        let setup = if self.answers.is_some() { "passive" } else { "active" };
        format!(
            "v=0\r\no=- 1 1 IN IP4 0.0.0.0\r\ns=-\r\nt=0 0\r\na=group:BUNDLE 0\r\na=ice-options:trickle\r\n\
             m=application 9 UDP/DTLS/SCTP webrtc-datachannel\r\nc=IN IP4 0.0.0.0\r\na=mid:0\r\n\
             a=ice-ufrag:{user}\r\na=ice-pwd:{password}\r\na=fingerprint:sha-256 {fingerprint}\r\n\
             a=setup:{setup}\r\na=sctp-port:5000\r\n"
        )
    }

    /// Each as `addIceCandidate` takes it.
    pub fn candidates(&self) -> Vec<String> {
        (0..).zip(&self.candidates).map(|(number, candidate)| candidate.line(number)).collect()
    }

    fn mark(&self) -> [u8; 2] {
        [self.fingerprint[0], self.fingerprint[1]]
    }
}

impl Candidate {
    fn parse(line: &str) -> Option<Self> {
        let words: Vec<&str> = line.split(' ').collect();
        let [_, "1", "udp" | "UDP", _, address, port, "typ", kind, ..] = words[..] else { return None };
        let kind = match kind {
            "host" => Kind::Local,
            "relay" => Kind::Relay,
            _ => Kind::Public,
        };
        let address = match address.strip_suffix(".local") {
            Some(name) => Address::Hidden(from_hex(name)?),
            None => Address::Ip(address.parse().ok()?),
        };
        Some(Self { kind, address, port: port.parse().ok()? })
    }

    fn family(&self) -> (Kind, bool) {
        (self.kind, matches!(self.address, Address::Ip(IpAddr::V6(_))))
    }

    /// The priority is RFC 8445's, with the code's order as the local preference.
    fn line(&self, number: u32) -> String {
        let (preference, kind) = match self.kind {
            Kind::Local => (126, "host"),
            Kind::Public => (100, "srflx raddr 0.0.0.0 rport 0"),
            Kind::Relay => (0, "relay raddr 0.0.0.0 rport 0"),
        };
        let priority = preference << 24 | (0xffff - number) << 8 | 255;
        let address = match self.address {
            Address::Ip(address) => address.to_string(),
            Address::Hidden(uuid) => {
                let hex = format!("{:032x}", u128::from_be_bytes(uuid));
                [&hex[..8], &hex[8..12], &hex[12..16], &hex[16..20], &hex[20..]].join("-") + ".local"
            }
        };
        format!("candidate:{} 1 udp {priority} {address} {} typ {kind}", number + 1, self.port)
    }
}

fn is_base64(letter: u8) -> bool {
    letter.is_ascii_alphanumeric() || b"+/".contains(&letter)
}

/// Whether a word has a later version's byte and a good checksum. No code is shorter than its fingerprint.
fn is_newer_code(word: &[u8]) -> bool {
    let bytes = BASE64.decode(word).unwrap_or_default();
    let Some((body, sum)) = bytes.split_last_chunk() else { return false };
    body.len() > FINGERPRINT_BYTES && body[0] > VERSION && *sum == checksum(body)
}

fn checksum(bytes: &[u8]) -> [u8; 2] {
    (crc32fast::hash(bytes) as u16).to_be_bytes()
}

/// Skips the colons of a fingerprint and the hyphens of a UUID.
fn from_hex<const N: usize>(text: &str) -> Option<[u8; N]> {
    let digits = text.replace([':', '-'], "");
    let pairs = (0..digits.len()).step_by(2).map(|at| u8::from_str_radix(digits.get(at..at + 2)?, 16).ok());
    pairs.collect::<Option<Vec<u8>>>()?.try_into().ok()
}
