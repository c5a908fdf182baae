//! Renderers, which draw a scene into a target.

pub mod amiga;
