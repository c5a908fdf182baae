//! Whether a request that came over loopback also started on this machine, rather than behind a proxy.

use std::net::IpAddr;

use tungstenite::handshake::server::Request;
use tungstenite::http::header::{HOST, ORIGIN};
use tungstenite::http::{HeaderName, HeaderValue, Uri};

/// Whether nothing in a request speaks of another machine.
pub fn is_local(request: &Request) -> bool {
    let headers = request.headers();
    let only_loopback = |name| headers.get_all(name).iter().all(names_loopback);
    let is_forwarded = headers.keys().any(is_forwarding_header);
    !is_forwarded && headers.contains_key(HOST) && only_loopback(HOST) && only_loopback(ORIGIN)
}

/// `Forwarded`, `X-Forwarded-For`, `X-Real-IP`, `CF-Connecting-IP` and their like. No browser sends one.
fn is_forwarding_header(name: &HeaderName) -> bool {
    const WORDS: [&str; 9] =
        ["forwarded", "forward", "via", "ip", "proxy", "original", "cdn", "envoy", "tailscale"];
    name.as_str().split(['-', '_']).any(|word| WORDS.contains(&word))
}

/// For a host or an origin. `null` is not loopback: any site can give a frame that origin.
fn names_loopback(value: &HeaderValue) -> bool {
    let Ok(uri) = Uri::try_from(value.as_bytes()) else { return false };
    let host = uri.host().unwrap_or_default().to_ascii_lowercase();
    match host.trim_matches(['[', ']']).parse::<IpAddr>() {
        Ok(address) => address.to_canonical().is_loopback(),
        Err(_) => host == "localhost" || host.ends_with(".localhost"),
    }
}
