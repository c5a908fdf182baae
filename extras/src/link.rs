//! Network play.
