//! The `gloom` command.
// They panic on a closed stream, and pass escape codes on; commands/terminal.rs does neither.
#![warn(clippy::print_stdout, clippy::print_stderr)]

#[cfg(not(target_arch = "wasm32"))]
mod commands;

#[cfg(not(target_arch = "wasm32"))]
fn main() -> std::process::ExitCode {
    commands::run()
}

/// wasm-pack builds every target of the package, but the command needs an operating system.
#[cfg(target_arch = "wasm32")]
fn main() {}
