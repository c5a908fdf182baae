//! Paula's voices, the MED player and the mixer.
