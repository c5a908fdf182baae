//! What the game takes from the Amiga: its memory, its arithmetic, its tables and its random numbers.

pub mod digest;
mod list;
mod mem;
mod number;
mod pages;
mod random;
pub mod tables;

pub use list::{Linked, Links, List};
pub use mem::{Code, Mem, Ptr, Record};
pub use number::{Fixed, Word, divide, divide_or_keep};
pub use random::Random;
