//! The built-in game and the map compiler.
