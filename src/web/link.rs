//! The game side of network play, for the page.
