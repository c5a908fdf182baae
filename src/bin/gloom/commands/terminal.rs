//! All text for stdout and stderr. Nothing here panics if they are closed or full.

use std::fmt::Display;
use std::io::{self, ErrorKind, Write};

use anyhow::Context;

pub const CANNOT_PRINT: &str = "cannot write to stdout";

/// Writes one line to stderr, after `gloom: `. If that fails, there is nowhere to say so.
pub fn say(message: impl Display) {
    _ = io::stderr().write_all(format!("gloom: {}\n", printable(message)).as_bytes());
}

/// Writes one line of a result to stdout.
pub fn print(line: impl Display) -> anyhow::Result<()> {
    writeln!(io::stdout(), "{}", printable(line)).context(CANNOT_PRINT)
}

/// Spells out, as `\u{1b}` or `\n`, each character that a terminal would obey instead of showing.
pub fn printable(text: impl Display) -> String {
    let mut shown = String::new();
    for character in text.to_string().chars() {
        let separates_or_reorders = matches!(character, '\u{2028}'..='\u{202e}' | '\u{2066}'..='\u{2069}');
        if character.is_control() || separates_or_reorders {
            shown.extend(character.escape_default());
        } else {
            shown.push(character);
        }
    }
    shown
}

/// A reader that has seen enough, as `head` has, is no failure.
pub fn is_closed_pipe(error: &anyhow::Error) -> bool {
    let mut causes = error.chain().filter_map(|cause| cause.downcast_ref::<io::Error>());
    causes.any(|cause| matches!(cause.kind(), ErrorKind::BrokenPipe | ErrorKind::ConnectionReset))
}
