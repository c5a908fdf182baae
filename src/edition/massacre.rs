//! Zombie Massacre, as its executable `stuf/g4.bak` has it.

use super::{
    ArtNames, DELUXE, Drawing, Edition, Figure, FileNames, FontFile, GLOOM_1995, MenuWords, Message, Rules,
    Sound, Texts,
};

/// Zombie Massacre (Alpha Software, 1998): Deluxe's engine with other names and texts typed over its own.
pub static MASSACRE: Edition = Edition {
    name: "massacre",
    with_1995_rules: Some(&MASSACRE_1995),
    rules: Rules::LATER,
    drawing: Drawing::later(["stuf/palette_8", "stuf/remap_8", "stuf/smallfont2.bin", "stuf/gun.bin"]),
    ..OWN
};

/// Zombie Massacre's files, played and drawn by the 1995 engine.
pub static MASSACRE_1995: Edition = Edition {
    art: ArtNames { shots: GLOOM_1995.art.shots, big_font: GLOOM_1995.art.big_font, ..OWN.art },
    ..OWN
};

/// What the game has under either rules.
const OWN: Edition = Edition {
    name: "massacre-1995",
    with_1995_rules: None,
    rules: Rules::OF_1995,
    drawing: Drawing::OF_1995,
    files: FileNames {
        script: "stuf/stages",
        own_name: "stuf/name",
        maps: "lvls/",
        textures: "txts/",
        sprites: "char/",
        sprite,
        sounds: "musi/",
        sound,
        songs: ["meda", "medb"],
    },
    texts: Texts {
        title: "Zombie Massacre",
        credits: &CREDITS,
        menu: MenuWords {
            about: "ABOUT ALPHA",
            gore: "BLOOD OPTIONS!",
            gore_values: &[("meaty", "NASTY"), ("messy", "DIRTY")],
        },
        series: &["EASY RANDOM ONES", "HARDER RANDOM ONES", "SILLY ONES!"],
        message,
        ..DELUXE.texts
    },
    art: ArtNames {
        logo: "pixs/alphasoftw",
        title: "pixs/title",
        title_brush: "pixs/g3-dc",
        combat: "pixs/combat",
        pictures: "pixs/",
        big_font: FontFile { file: "stuf/bigfont2.bin", ..DELUXE.art.big_font },
        ..DELUXE.art
    },
};

/// The spaces are the executable's, and move the lines off centre.
#[rustfmt::skip]
const CREDITS: [&str; 13] = [
    "   ALPHA SOFTWARE    ", "Quality Amiga Software ", "", "Founded By Gareth Murfin ", "",
    "  Thanks to Epic Marketing", "", "", "", "", "  Thanks to Black Magic", "", "Read the docs for credits",
];

fn sprite(figure: Figure) -> &'static str {
    match figure {
        Figure::Player => "kforee",
        Figure::Tokens => "pwrups",
        Figure::Marine => "troopr",
        Figure::Baldy => "zombi",
        Figure::Terra => "fatzo",
        Figure::Ghoul => "ghost",
        Figure::Phantom => "zomboid",
        Figure::Demon => "zocom",
        Figure::Lizard => "skinny",
        Figure::Deathhead => "dows-head",
        Figure::Dragon => "zombie",
        Figure::Troll => "james",
    }
}

fn sound(sound: Sound) -> &'static str {
    match sound {
        Sound::Grunt => "groan",
        Sound::Grunt2 => "groan2",
        Sound::Grunt3 => "groan3",
        Sound::Grunt4 => "groan4",
        Sound::Token => "pwrup",
        Sound::Ghoul => "ghost",
        Sound::Lizard => "skinny",
        Sound::LizHit => "skihit",
        Sound::TrollMad => "jamesmad",
        Sound::TrollHit => "jameshit",
        Sound::Robot => "fatzo",
        Sound::RoboDie => "fatzdie",
        Sound::Dragon => "zombie",
        unchanged => unchanged.into(),
    }
}

fn message(message: Message) -> &'static str {
    match message {
        Message::Health => "energy gained",
        Message::NewWeapon => "new blaster",
        Message::Boost => "blaster boost",
        Message::FullBoost => "blaster at full power!!",
        Message::Mega => "mega blaster bonus",
        Message::Overkill => "Super mega blastergun!",
        Message::MegaOut => "big blaster out...",
        Message::Thermo => "got infra red glasses!!",
        Message::ThermoOut => "infra red glasses out",
        Message::InvisibilityOut => "invisibility over..",
        Message::GameOver => "unlucky..",
        unchanged => (GLOOM_1995.texts.message)(unchanged),
    }
}
