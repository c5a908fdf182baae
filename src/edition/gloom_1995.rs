//! The 1995 game, as `gloom.s` has it.

use super::{
    ArtNames, Drawing, Edition, FileNames, FontFile, FontFormat, MenuWords, Message, Rules, ScreenStyle,
    Texts,
};

/// Gloom (Black Magic, 1995). The built-in game, Gloom Deluxe and Gloom 3 have its file names, and can play as it.
pub static GLOOM_1995: Edition = Edition {
    name: "1995",
    with_1995_rules: None,
    rules: Rules::OF_1995,
    drawing: Drawing::OF_1995,
    files: FileNames {
        script: "misc/script",
        own_name: "misc/name",
        maps: "maps/",
        textures: "txts/",
        sprites: "objs/",
        sprite: Into::into,
        sounds: "sfxs/",
        sound: Into::into,
        songs: ["med1", "med2"],
    },
    texts: Texts {
        title: "Gloom",
        other_titles: &[("maps/map1a", "Gloom 3"), ("objs/player2", "Gloom Deluxe")],
        credits: &CREDITS,
        menu: MenuWords { about: "ABOUT GLOOM", gore: "VIOLENCE MODEL", gore_values: &[] },
        series: &["SPACEHULK SERIES", "GOTHIC TOMB SERIES", "HELL SERIES"],
        message,
    },
    art: ArtNames {
        logo: "pics/blackmagic",
        title: "title",
        title_brush: "gloombrush",
        combat: "pics/combat",
        pictures: "pics/",
        style: ScreenStyle::OF_1995,
        small_font: FontFile {
            file: "misc/smallfont.bin",
            format: FontFormat::Interleaved,
            width: 6,
            height: 8,
            is_yellow: false,
        },
        big_font: FontFile {
            file: "misc/bigfont.bin",
            format: FontFormat::Interleaved,
            width: 8,
            height: 10,
            is_yellow: false,
        },
        shots: [
            ["bullet1.bin", "sparks1.bin"],
            ["bullet2.bin", "sparks2.bin"],
            ["bullet3.bin", "sparks3.bin"],
            ["bullet4.bin", "sparks4.bin"],
            ["bullet5.bin", "sparks5.bin"],
        ],
    },
};

#[rustfmt::skip]
const CREDITS: [&str; 14] = [
    "GLOOM", "", "A BLACK MAGIC GAME", "",
    "PROGRAMMED BY MARK SIBLY", "GRAPHICS BY THE BUTLER BROTHERS", "MUSIC BY KEV STANNARD",
    "AUDIO BY US", "PRODUCED BY US", "DESIGNED BY US",
    "GAME CODED IN DEVPAC2", "UTILITIES CODED IN BLITZ BASIC 2", "RENDERED IN DPAINT3 AND DPAINT4",
    "DECRUNCHING CODE BY THOMAS SCHWARZ",
];

fn message(message: Message) -> &'static str {
    match message {
        Message::Health => "health bonus!",
        Message::NewWeapon => "new weapon!",
        Message::Boost => "weapon boost!",
        Message::FullBoost => "weapon boosted to full!",
        Message::Mega => "mega weapon boost!",
        Message::Overkill => "ultra mega overkill!!!",
        Message::MegaOut => "mega weapon out...",
        Message::Thermo => "got the thermo glasses!",
        Message::ThermoOut => "thermo glasses out...",
        Message::Invisibility => "invisibility!",
        Message::InvisibilityOut => "invisibility out...",
        Message::Hyper => "hyper!",
        Message::HyperOut => "hyper out...",
        Message::Bouncy => "bouncy bullets!",
        Message::Winner => "winner!",
        Message::Loser => "loser!",
        Message::GameOver => "game over",
    }
}
