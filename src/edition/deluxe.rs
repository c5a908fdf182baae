//! Gloom Deluxe and Gloom 3. Their executables are lost, so they play by the rules of Zombie Massacre's.

use super::{
    ArtNames, Drawing, Edition, FontFile, FontFormat, GLOOM_1995, MenuWords, Rules, ScreenStyle, Texts,
};

/// Gloom Deluxe (Black Magic, 1996), whose levels, sprites and sounds have the names of 1995.
pub static DELUXE: Edition = Edition {
    name: "deluxe",
    with_1995_rules: Some(&GLOOM_1995),
    rules: Rules::LATER,
    drawing: Drawing::later(["misc/palette_8", "misc/remap_8", "misc/smallfont2.bin", "misc/gun.bin"]),
    files: GLOOM_1995.files,
    texts: Texts { title: "Gloom Deluxe", other_titles: &[], ..GLOOM_1995.texts },
    art: ArtNames {
        title: "pics/title",
        title_brush: "pics/gloom",
        style: ScreenStyle::LATER,
        big_font: FontFile {
            file: "misc/bigfont2.bin",
            format: FontFormat::Planar,
            width: 8,
            height: 10,
            is_yellow: true,
        },
        ..GLOOM_1995.art
    },
};

/// Gloom 3 (Alpha Software, 1997), which has Deluxe's file names.
pub static GLOOM_3: Edition = Edition {
    name: "gloom3",
    texts: Texts {
        title: "Gloom 3",
        credits: &GLOOM_3_CREDITS,
        menu: MenuWords { about: "ABOUT GLOOM 3", ..DELUXE.texts.menu },
        ..DELUXE.texts
    },
    ..DELUXE
};

/// Its own were lost with its executable. These are from the head of its script.
#[rustfmt::skip]
const GLOOM_3_CREDITS: [&str; 10] = [
    "", "", "GLOOM 3: ZOMBIE EDITION", "", "BY GARETH MURFIN", "", "",
    "ON THE ENGINE OF GLOOM", "A BLACK MAGIC GAME", "PROGRAMMED BY MARK SIBLY",
];
