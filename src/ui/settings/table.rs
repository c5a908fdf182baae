//! Every option, one row each.
//!
//! To add an option, add its row, and read it where it matters with `settings.is_on`, `get`, `number` or `level`.
//! The menu, the stored text and the page's TypeScript types follow from the row. [`Row`] describes the columns; those
//! after `help` may be left out. A page lists its options in the order of their rows.

use super::row::{Needs, OptionsPage, Row, options};

const SWITCH: &[&str] = &["off", "on"];
const TENTHS: &[&str] = &["0", "1", "2", "3", "4", "5", "6", "7", "8", "9", "10"];
const SURFACES: &[&str] = &["textured", "shaded", "off"];
/// In the order of [`crate::ui::controls::Device`].
const DEVICES: &[&str] = &["wasd", "arrows", "keys-and-mouse", "gamepad-1", "gamepad-2"];

options! {
    /// Which view draws a level.
    Renderer {
        name: "renderer", label: "RENDERER", page: Picture,
        values: &["classic", "rebirth"], default: "classic",
        in_1995: Some("classic"),
        help: "Classic is the Amiga's picture. Rebirth is the same game as a lit 3D scene.",
        needs: Needs::Rebirth,
    }
    /// How many pixels Classic draws.
    Resolution {
        name: "resolution", label: "RESOLUTION", page: Picture,
        values: &["320x240", "2x", "3x", "display", "auto"], default: "320x240",
        in_1995: Some("320x240"),
        help: "How sharp Classic is. Automatic is as sharp as this machine can keep up with.",
        needs: Needs::Display, value_labels: &[("display", "THE DISPLAY'S OWN"), ("auto", "AUTOMATIC")],
    }
    /// Whether Classic has the Amiga's shape, or the display's.
    Shape {
        name: "shape", label: "SHAPE", page: Picture, values: &["4:3", "fill"], default: "4:3",
        in_1995: Some("4:3"),
        help: "A picture that fills a wide screen shows more to the sides. Nothing is stretched.",
        needs: Needs::Display, value_labels: &[("fill", "FILL THE SCREEN")],
    }
    /// Classic's window size and projection.
    View {
        name: "view", label: "VIEW", page: Picture,
        values: &["deluxe", "wide", "amiga", "amiga-full"], default: "deluxe",
        in_1995: Some("amiga"),
        help: "Deluxe and wide fill the screen. The 1995 views have the Amiga's large pixels.",
        value_labels: &[("amiga", "1995 WINDOW"), ("amiga-full", "1995 FULL SCREEN")],
    }
    /// How the floor is drawn.
    Floor {
        name: "floor", label: "FLOOR", page: Picture, values: SURFACES, default: "textured",
        in_1995: Some("textured"),
        help: "Draws the floor with its pattern or plain or not at all.",
    }
    /// How the ceiling is drawn.
    Ceiling {
        name: "ceiling", label: "CEILING", page: Picture, values: SURFACES, default: "textured",
        in_1995: Some("textured"),
        help: "Draws the ceiling with its pattern or plain or not at all.",
    }
    /// How the host enlarges the picture.
    Scaling {
        name: "scaling", label: "SCALING", page: Picture,
        values: &["sharp", "fill", "crt"], default: "sharp",
        in_1995: None,
        help: "Sharp keeps the pixels even. Fill uses all the room. CRT adds the lines of a television.",
        needs: Needs::Panels, is_listed_last: true,
    }
    /// How bright a level is.
    Brightness {
        name: "brightness", label: "BRIGHTNESS", page: Picture, values: TENTHS, default: "5",
        in_1995: Some("5"),
        help: "Makes the levels lighter or darker.",
    }
    /// Whether frames between two ticks are blended.
    SmoothFrames {
        name: "smooth-frames", label: "SMOOTH FRAMES", page: Picture, values: SWITCH, default: "on",
        in_1995: Some("off"),
        help: "Draws extra frames between the game's 25 steps a second.",
    }
    /// Whether the eye rises and falls in walking.
    ViewBob {
        name: "view-bob", label: "VIEW BOB", page: Comfort, values: SWITCH, default: "on",
        in_1995: Some("on"),
        help: "Moves the view up and down as you walk. Turn it off if that makes you feel sick.",
    }
    /// Whether blood flies, and splashes on the view.
    Blood {
        name: "blood", label: "BLOOD ON THE SCREEN", page: Comfort, values: SWITCH, default: "on",
        in_1995: Some("on"),
        help: "Shows the blood that flies from a wound and splashes on your view.",
    }
    /// Whether the middle of the view is marked.
    Crosshair {
        name: "crosshair", label: "CROSSHAIR", page: Comfort, values: SWITCH, default: "off",
        in_1995: Some("off"),
        help: "Marks where your shots go.",
    }
    /// Whether the time left on power-ups is shown.
    PowerUpTimers {
        name: "power-up-timers", label: "POWERUP TIMERS", page: Comfort, values: SWITCH, default: "on",
        in_1995: Some("off"),
        help: "Counts down the seconds that are left of each powerup.",
    }
    /// How strong the damage flash is. Below full, muzzle flashes and stray sprites are left out too.
    Flashes {
        name: "flashes", label: "FLASHES", page: Comfort, values: &["full", "gentle", "off"], default: "full",
        in_1995: Some("full"),
        help: "How strongly the screen flashes when you are hit. Gentle and off also hide the gun's flash.",
    }
    /// Whether the rate at which the picture flashes is limited.
    FlashLimit {
        name: "flash-limit", label: "FLASH LIMIT", page: Comfort, values: SWITCH, default: "on",
        in_1995: Some("off"),
        help: "Keeps the red flash to three times a second.",
    }
    /// Whether the sounds that warn are put into words.
    Captions {
        name: "captions", label: "CAPTIONS", page: Comfort, values: SWITCH, default: "off",
        in_1995: Some("off"),
        help: "Names the sounds of monsters and doors and says where they come from.",
    }
    /// Whether a pick-up is explained the first time that it is taken.
    Hints {
        name: "hints", label: "HINTS", page: Guidance, values: SWITCH, default: "on",
        in_1995: Some("off"),
        help: "Says what a pickup does the first time that you take it.",
    }
    /// Whether the title plays a demo when it is left alone.
    Demo {
        name: "demo", label: "TITLE DEMO", page: Guidance, values: SWITCH, default: "on",
        in_1995: Some("off"),
        help: "Plays a recorded game when the title screen is left alone.",
        needs: Needs::Panels, is_listed_last: true,
    }
    /// Whether a level with the 1995 rules shows a later game's gun.
    Gun {
        name: "gun", label: "GUN WITH 1995 RULES", page: Picture, values: SWITCH, default: "off",
        in_1995: Some("off"),
        help: "Shows a later game's gun in your hands. It changes only the picture.",
        needs: Needs::Gun,
    }
    /// Whether a new game has the rules that its data was made for, or those of 1995.
    Rules {
        name: "rules", label: "RULES", page: Main, values: &["own", "1995"], default: "own",
        in_1995: Some("own"),
        help: "The rules of a new game. A game that has begun keeps its own.",
        needs: Needs::LaterGame, value_labels: &[("own", "THIS GAME'S OWN")],
    }
    /// The original's violence model.
    Gore {
        name: "gore", label: "VIOLENCE MODEL", page: Main, values: &["meaty", "messy"], default: "meaty",
        in_1995: Some("meaty"),
        help: "Whether the pieces of dead monsters vanish or stay on the floor.",
    }
    /// Whether the automap fills the view, or lies in a corner of it.
    MapSize {
        name: "map-size", label: "MAP", page: Guidance, values: &["full-screen", "corner"], default: "full-screen",
        in_1995: None,
        help: "Where the map opens. In the corner it can stay open as you play.",
    }
    /// Whether the automap turns with the player, or has north at the top.
    MapTurns {
        name: "map-turns", label: "MAP TURNS WITH YOU", page: Guidance, values: SWITCH, default: "on",
        in_1995: None,
        help: "Keeps what is ahead of you at the top of the map. When it is off north is at the top.",
    }
    /// Whether a player who makes no progress is told that the menu can show the way.
    OfferWay {
        name: "offer-way", label: "OFFER THE WAY", page: Guidance, values: SWITCH, default: "on",
        in_1995: Some("off"),
        help: "After two minutes without progress it reminds you that the pause menu can show the way.",
    }
    /// How hard the monsters are.
    Skill {
        name: "skill", label: "DIFFICULTY", page: Difficulty,
        values: &["easiest", "easy", "original", "hard"], default: "original",
        in_1995: Some("original"),
        help: "How hard the monsters hit and how soon they fall.",
    }
    /// How fast the ticks come.
    Speed {
        name: "speed", label: "GAME SPEED", page: Difficulty,
        values: &["full", "three-quarters", "half"], default: "full",
        in_1995: Some("full"),
        help: "Slows the whole game down to give you time to react.",
    }
    /// Whether a shot that would just miss is turned towards its target.
    AimHelp {
        name: "aim-help", label: "HELP WITH AIMING", page: Difficulty, values: SWITCH, default: "off",
        in_1995: Some("off"),
        help: "Turns a shot that would just miss towards its target.",
    }
    /// Whether dying costs no life.
    EndlessLives {
        name: "endless-lives", label: "ENDLESS LIVES", page: Difficulty, values: SWITCH, default: "off",
        in_1995: Some("off"),
        help: "Dying sends you back to the level's start but costs no life. It does not apply to combat.",
    }
    /// Whether holding fire shoots again whenever the weapon is ready.
    HoldToFire {
        name: "hold-to-fire", label: "HOLD TO FIRE", page: Controls, values: SWITCH, default: "on",
        in_1995: Some("off"),
        help: "Keeps shooting while you hold fire. When it is off each shot needs a press.",
    }
    /// How fast the mouse turns the player.
    MouseSensitivity {
        name: "mouse-sensitivity", label: "MOUSE SENSITIVITY", page: Controls, values: TENTHS, default: "5",
        in_1995: None,
        help: "How fast the mouse turns you.",
    }
    /// How fast a gamepad's right stick turns the player.
    StickSensitivity {
        name: "stick-sensitivity", label: "STICK SENSITIVITY", page: Controls, values: TENTHS, default: "5",
        in_1995: None,
        help: "How fast a gamepad's right stick turns you.",
    }
    /// How fast a finger's drag turns the player.
    TouchSensitivity {
        name: "touch-sensitivity", label: "TOUCH SENSITIVITY", page: Controls, values: TENTHS, default: "5",
        in_1995: None,
        help: "How fast a drag of your finger turns you.",
    }
    /// Whether a gamepad shakes.
    Rumble {
        name: "rumble", label: "RUMBLE", page: Controls, values: SWITCH, default: "on",
        in_1995: Some("off"),
        help: "Shakes your gamepad when you fire or are hit or die.",
        needs: Needs::Panels,
    }
    /// What the first of two players at one screen uses.
    PlayerOne {
        name: "player-one", label: "PLAYER ONE", page: Controls, values: DEVICES, default: "wasd",
        in_1995: None,
        help: "What the first of two players at this screen uses.",
    }
    /// What the second uses.
    PlayerTwo {
        name: "player-two", label: "PLAYER TWO", page: Controls, values: DEVICES, default: "arrows",
        in_1995: None,
        help: "What the second of two players at this screen uses.",
    }
    /// How loud the sound effects are.
    EffectsVolume {
        name: "effects-volume", label: "EFFECTS VOLUME", page: Sound, values: TENTHS, default: "10",
        in_1995: None,
        help: "How loud shots and monsters and doors are.",
    }
    /// How loud the music is.
    MusicVolume {
        name: "music-volume", label: "MUSIC VOLUME", page: Sound, values: TENTHS, default: "8",
        in_1995: None,
        help: "How loud the music is.",
    }
    /// Whether all sound is off.
    Mute {
        name: "mute", label: "MUTE", page: Sound, values: SWITCH, default: "off",
        in_1995: None,
        help: "Turns all sound off.",
    }
    /// How far apart the left and right voices are.
    Stereo {
        name: "stereo", label: "STEREO", page: Sound, values: TENTHS, default: "4",
        in_1995: Some("10"),
        help: "How far apart left and right are. The Amiga had 10. Less suits headphones.",
    }
    /// Whether the story's song plays on in a level.
    MusicInLevels {
        name: "music-in-levels", label: "MUSIC IN LEVELS", page: Sound, values: SWITCH, default: "off",
        in_1995: Some("off"),
        help: "Lets the story's music play on in a level.",
    }
    /// The field of view of Rebirth and of the sharp picture, in degrees from top to bottom.
    FieldOfView {
        name: "field-of-view", label: "FIELD OF VIEW", page: Rebirth,
        values: &["auto", "60", "65", "70", "75", "80", "86", "95", "105"], default: "auto",
        in_1995: None,
        help: "How much Rebirth and the sharp picture show. It is in degrees from top to bottom.",
        value_labels: &[("auto", "DEFAULT")],
    }
    /// How many of Rebirth's effects are drawn.
    Quality {
        name: "quality", label: "QUALITY", page: Rebirth,
        values: &["auto", "low", "medium", "high"], default: "auto",
        in_1995: None,
        help: "Low has only fog. Medium adds lights. High has all. Auto keeps the game smooth.",
    }
    /// Rebirth's resolution, in percent of the display's.
    RenderScale {
        name: "render-scale", label: "RENDER SCALE", page: Rebirth,
        values: &["auto", "100", "75", "50", "35"], default: "auto",
        in_1995: None,
        help: "The percentage of full resolution. Less is faster. Auto keeps the game smooth.",
    }
    /// Whether Rebirth has lights.
    Lights {
        name: "lights", label: "LIGHTS", page: Rebirth, values: SWITCH, default: "on",
        in_1995: None,
        help: "Lets shots and lamps light up their surroundings.",
    }
    /// Whether its lights cast shadows.
    Shadows {
        name: "shadows", label: "SHADOWS", page: Rebirth, values: SWITCH, default: "on",
        in_1995: None,
        help: "Lets the lights cast shadows.",
    }
    /// Whether what is bright in Rebirth glows.
    Bloom {
        name: "bloom", label: "BLOOM", page: Rebirth, values: SWITCH, default: "on",
        in_1995: None,
        help: "Gives bright things a glow.",
    }
    /// Whether Rebirth has fog.
    Fog {
        name: "fog", label: "FOG", page: Rebirth, values: SWITCH, default: "on",
        in_1995: None,
        help: "Fills the distance with haze.",
    }
    /// Whether Rebirth smooths the textures' pixels.
    Textures {
        name: "textures", label: "TEXTURES", page: Rebirth,
        values: &["original", "smooth"], default: "original",
        in_1995: None,
        help: "Keeps the square pixels of the walls or smooths them.",
    }
    /// Whether the player can tilt Rebirth's camera.
    LookUpAndDown {
        name: "look-up-and-down", label: "LOOK UP AND DOWN", page: Rebirth, values: SWITCH, default: "off",
        in_1995: Some("off"),
        help: "Lets you tilt the view. Your shots still fly level.",
    }
}
