//! The `gloom` command.

#[cfg(not(target_arch = "wasm32"))]
mod commands;

#[cfg(not(target_arch = "wasm32"))]
fn main() -> std::process::ExitCode {
    commands::run()
}

/// wasm-pack builds every target of the package, but the command needs an operating system.
#[cfg(target_arch = "wasm32")]
fn main() {}
