//! Two real games, joined by the page's session code over a simulated network.

mod codes;
mod endings;
mod hostile;
mod pair;
mod play;
