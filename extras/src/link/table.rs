//! The game, as a session sees it.

use std::time::Duration;

pub use gloom::internal::game::LinkPhase as Phase;

/// `Game`'s `link_*` methods, which say what each means. In the page that game is in another wasm module.
pub trait Table {
    fn data(&self) -> String;
    fn begin(&mut self, plan: &str, seat: usize) -> Result<(), String>;
    fn end(&mut self);
    fn phase(&self) -> Phase;
    fn entry(&self) -> u32;
    fn hands(&mut self) -> u32;
    fn undo(&mut self, tick: u32);
    fn run(&mut self, inputs: [u32; 2]);
    fn digest(&self) -> u32;
    fn has_ended(&self) -> bool;
    fn show(&mut self, lag: Duration, held: bool);
    fn conclude(&mut self);
}
