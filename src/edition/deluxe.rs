//! Gloom Deluxe and Gloom 3. Their executables are lost, so they play by the rules of Zombie Massacre's.

use super::{Edition, GLOOM_1995, Rules, Texts};

/// Gloom Deluxe (Black Magic, 1996), whose levels, sprites and sounds have the names of 1995.
pub static DELUXE: Edition = Edition {
    name: "deluxe",
    with_1995_rules: Some(&GLOOM_1995),
    rules: Rules::LATER,
    files: GLOOM_1995.files,
    texts: Texts { title: "Gloom Deluxe", other_titles: &[], ..GLOOM_1995.texts },
    art: GLOOM_1995.art,
};

/// Gloom 3 (Alpha Software, 1997), which has Deluxe's file names.
pub static GLOOM_3: Edition =
    Edition { name: "gloom3", texts: Texts { title: "Gloom 3", ..DELUXE.texts }, ..DELUXE };
