//! Who may connect, and who may play.

use std::net::{IpAddr, Ipv4Addr, Ipv6Addr, SocketAddr};

use sha2::{Digest, Sha256};
use tungstenite::handshake::server::Request;
use tungstenite::http::Uri;
use tungstenite::http::header::{HOST, ORIGIN};

use super::locality::is_local;
use super::{RunError, WebSocketConfig};

const MAX_TOKEN_BYTES: usize = 128;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Role {
    Player,
    Watcher,
}

pub struct Access {
    origins: Vec<String>,
    token: String,
    /// Whether a request from this machine may play without the token.
    trusts_local: bool,
}

impl Access {
    pub fn new(config: &WebSocketConfig) -> Result<Self, RunError> {
        let token = match &config.token {
            Some(token) => checked_token(token)?,
            None => {
                let mut bytes = [0; 16];
                getrandom::fill(&mut bytes).map_err(std::io::Error::other)?;
                format!("{:032x}", u128::from_le_bytes(bytes))
            }
        };
        let origins = config.origins.iter().map(|origin| {
            canonical_origin(origin).ok_or_else(|| {
                RunError::Config(format!(
                    "{origin:?} is not an origin; give one such as https://example.org or \
                     http://localhost:3000, null for pages opened from files, or * for all"
                ))
            })
        });
        let trusts_local = config.token.is_none() && config.address.ip().is_loopback();
        Ok(Self { origins: origins.collect::<Result<_, _>>()?, token, trusts_local })
    }

    pub fn viewer_url(&self, mut address: SocketAddr) -> String {
        match address.ip() {
            IpAddr::V4(Ipv4Addr::UNSPECIFIED) => address.set_ip(Ipv4Addr::LOCALHOST.into()),
            IpAddr::V6(Ipv6Addr::UNSPECIFIED) => address.set_ip(Ipv6Addr::LOCALHOST.into()),
            _ => {}
        }
        format!("http://{address}/?token={}", self.token)
    }

    /// What a request may do, or why it may do nothing.
    pub fn role(&self, request: &Request) -> Result<Role, String> {
        let mut query = request.uri().query().unwrap_or_default().split('&');
        let token = query.find_map(|pair| pair.strip_prefix("token="));
        // The time that it takes to compare digests says nothing of the token.
        let has_token = token.is_some_and(|token| Sha256::digest(token) == Sha256::digest(&self.token));
        // A local viewer may have the token of the run before this one.
        let role = if has_token || (self.trusts_local && is_local(request)) {
            Role::Player
        } else if token.is_none() {
            Role::Watcher
        } else {
            return Err("the token is wrong; leave it out to watch".to_owned());
        };
        // Browsers always name the origin. Any other program could name whichever it liked.
        let Some(named) = request.headers().get(ORIGIN) else { return Ok(role) };
        let named = String::from_utf8_lossy(named.as_bytes());
        let origin = canonical_origin(&named).unwrap_or_default();
        let allowed = self.origins.iter().any(|allowed| allowed == "*" || *allowed == origin);
        if allowed || is_viewer(request, &origin, has_token) {
            return Ok(role);
        }
        let named: String = named.escape_debug().take(100).collect();
        Err(format!("pages from {named} are not allowed; to let them in, add --allow-origin {named}"))
    }
}

/// Whether the origin is this server's own. Any site can point its name at this machine (DNS rebinding), so
/// a name proves that only together with the token.
fn is_viewer(request: &Request, origin: &str, has_token: bool) -> bool {
    let host = request.headers().get(HOST).and_then(|host| host.to_str().ok()).unwrap_or_default();
    let Ok(own) = format!("http://{host}").parse::<Uri>() else { return false };
    let name = own.host().unwrap_or_default();
    let is_no_sites = name == "localhost" || name.trim_matches(['[', ']']).parse::<IpAddr>().is_ok();
    canonical_origin(&own.to_string()).is_some_and(|own| own == origin) && (is_no_sites || has_token)
}

/// An origin as a browser writes it, from the way a person might.
fn canonical_origin(text: &str) -> Option<String> {
    let text = text.trim().to_ascii_lowercase();
    match &*text {
        "*" => return Some(text),
        // Browsers differ in what they call the origin of a file.
        "null" | "file://" => return Some("null".to_owned()),
        _ => {}
    }
    let uri = text.parse::<Uri>().ok().filter(|uri| uri.path() == "/" && uri.query().is_none())?;
    let (scheme, host) = (uri.scheme_str()?, uri.host()?);
    Some(match (scheme, uri.port_u16()) {
        (_, None) | ("http", Some(80)) | ("https", Some(443)) => format!("{scheme}://{host}"),
        (_, Some(port)) => format!("{scheme}://{host}:{port}"),
    })
}

/// A token goes in an address as it is.
fn checked_token(token: &str) -> Result<String, RunError> {
    let is_plain = token.bytes().all(|byte| byte.is_ascii_alphanumeric() || b"-._~".contains(&byte));
    if is_plain && (1..=MAX_TOKEN_BYTES).contains(&token.len()) {
        return Ok(token.to_owned());
    }
    Err(RunError::Config(format!("a token must be 1 to {MAX_TOKEN_BYTES} letters, digits or any of - . _ ~")))
}

#[cfg(test)]
mod tests {
    use super::Role::*;
    use super::*;

    fn role(config: &WebSocketConfig, host: &str, path: &str, origin: Option<&str>) -> Option<Role> {
        let request = Request::get(path).header(HOST, host);
        let request = origin.into_iter().fold(request, |request, origin| request.header(ORIGIN, origin));
        Access::new(config).unwrap().role(&request.body(()).unwrap()).ok()
    }

    #[test]
    fn only_the_viewers_origin_is_allowed_at_first() {
        let config = WebSocketConfig::new(80);
        for host in ["127.0.0.1:8080", "localhost:8080", "[::1]:8080", "localhost"] {
            assert_eq!(role(&config, host, "/", Some(&format!("http://{host}"))), Some(Player), "{host}");
        }
        assert_eq!(role(&config, "localhost:8080", "/", None), Some(Player));
        for other in ["http://localhost:8081", "https://localhost:8080", "null", "", "*", "http://a.test"] {
            assert_eq!(role(&config, "localhost:8080", "/", Some(other)), None, "{other}");
        }
    }

    #[test]
    fn a_name_that_points_here_needs_the_token() {
        let (open, guarded) = (WebSocketConfig::new(80), WebSocketConfig::new(80).token("sesame"));
        let by_name = |config, path| role(config, "a.test:8080", path, Some("http://a.test:8080"));
        assert_eq!([by_name(&open, "/"), by_name(&open, "/?token=x"), by_name(&guarded, "/")], [None; 3]);
        assert_eq!(by_name(&guarded, "/?token=sesame"), Some(Player));
    }

    #[test]
    fn an_allowed_origin_is_matched_whole_however_it_was_written() {
        let config = WebSocketConfig::new(80).allow_origin("HTTPS://A.test:443/").allow_origin("null");
        let from = |origin| role(&config, "localhost", "/", Some(origin));
        assert_eq!(["https://a.test", "null", "file://"].map(from), [Some(Watcher); 3]);
        assert_eq!(["http://a.test", "https://a.test.b.test", "https://a.test:444"].map(from), [None; 3]);
        assert_eq!(
            role(&config.clone().allow_origin("*"), "localhost", "/", Some("http://b.test")),
            Some(Watcher)
        );
    }

    /// The roles of a request to a loopback server: with no token, with the made-up one, and with a wrong one.
    fn roles(headers: &[(&str, &str)]) -> [Option<Role>; 3] {
        let access = Access::new(&WebSocketConfig::new(80).allow_origin("*")).unwrap();
        ["/", &format!("/?token={}", access.token), "/?token=stale"].map(|path| {
            let mut request = Request::get(path);
            for &(name, value) in headers {
                request = request.header(name, value);
            }
            access.role(&request.body(()).unwrap()).ok()
        })
    }

    const NEEDS_TOKEN: [Option<Role>; 3] = [Some(Watcher), Some(Player), None];

    #[test]
    fn a_request_from_this_machine_needs_no_token() {
        for host in ["localhost", "LocalHost:80", "app.localhost:3000", "127.0.0.2:8080", "[::1]:8080"] {
            let origin = format!("http://{host}");
            assert_eq!(roles(&[("Host", host)]), [Some(Player); 3], "{host}");
            assert_eq!(roles(&[("Host", "127.0.0.1"), ("Origin", &origin)]), [Some(Player); 3], "{host}");
        }
    }

    #[test]
    fn a_forwarded_request_needs_the_token() {
        let names = "Forwarded X-Forwarded-For X-Forwarded-Host x-forwarded-proto Via X-Real-IP X_Real_IP \
            CF-Connecting-IP True-Client-IP X-Original-Host CDN-Loop Tailscale-User-Login";
        for name in names.split(' ') {
            assert_eq!(roles(&[("Host", "127.0.0.1:8080"), (name, "127.0.0.1")]), NEEDS_TOKEN, "{name}");
        }
    }

    #[test]
    fn a_host_or_an_origin_that_is_not_loopback_needs_the_token() {
        for host in ["a.test", "192.0.2.1:8080", "[2001:db8::1]", "localhost.a.test", "127.0.0.1.a.test", ""]
        {
            let origin = format!("https://{host}");
            assert_eq!(roles(&[("Host", host)]), NEEDS_TOKEN, "{host}");
            assert_eq!(roles(&[("Host", "localhost"), ("Host", host)]), NEEDS_TOKEN, "{host}");
            assert_eq!(roles(&[("Host", "localhost"), ("Origin", &origin)]), NEEDS_TOKEN, "{host}");
        }
        assert_eq!(roles(&[]), NEEDS_TOKEN);
    }

    #[test]
    fn beyond_loopback_a_token_is_made_up_and_needed_to_play() {
        let config = WebSocketConfig::new(80).listen(Ipv4Addr::UNSPECIFIED.into());
        assert_eq!(role(&config, "localhost", "/", None), Some(Watcher));
        assert_eq!(role(&config, "localhost", "/?token=", None), None);
        let [access, another] = [(); 2].map(|()| Access::new(&config).unwrap());
        assert_ne!(access.token, another.token);
        let url = access.viewer_url(config.address);
        assert!(url.starts_with("http://127.0.0.1:80/?token="), "{url}");
        assert_eq!(access.role(&Request::get(url).body(()).unwrap()), Ok(Player));
    }

    #[test]
    fn malformed_tokens_and_origins_are_refused_at_the_start() {
        let config = || WebSocketConfig::new(80);
        let origins = ["a.test", "https://a.test/play", ""].map(|origin| config().allow_origin(origin));
        for config in origins.into_iter().chain(["", "a&b"].map(|token| config().token(token))) {
            assert!(matches!(Access::new(&config), Err(RunError::Config(_))));
        }
    }
}
