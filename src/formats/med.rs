//! MED modules (MMD0 and MMD1).
