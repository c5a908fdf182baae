//! Every option, one row each.
//!
//! To add an option, add its row, and read it where it matters with `settings.is_on`, `get`, `number` or `level`.
//! The menu, the stored text and the page's TypeScript types follow from the row. [`Row`] describes the columns; those
//! after `default` may be left out. A page lists its options in the order of their rows.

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
        needs: Needs::Rebirth,
    }
    /// Classic's window size and projection.
    View {
        name: "view", label: "VIEW", page: Picture,
        values: &["deluxe", "wide", "amiga", "amiga-full"], default: "deluxe",
        value_labels: &[("amiga", "1995 WINDOW"), ("amiga-full", "1995 FULL SCREEN")],
    }
    /// How the floor is drawn.
    Floor {
        name: "floor", label: "FLOOR", page: Picture, values: SURFACES, default: "textured",
    }
    /// How the ceiling is drawn.
    Ceiling {
        name: "ceiling", label: "CEILING", page: Picture, values: SURFACES, default: "textured",
    }
    /// How the host enlarges the picture.
    Scaling {
        name: "scaling", label: "SCALING", page: Picture,
        values: &["sharp", "fill", "crt"], default: "sharp",
        needs: Needs::Panels, is_listed_last: true,
    }
    /// Whether frames between two ticks are blended.
    SmoothFrames {
        name: "smooth-frames", label: "SMOOTH FRAMES", page: Picture, values: SWITCH, default: "on",
    }
    /// Whether the damage flash is softened, and stray pixels are left out.
    FewerFlashes {
        name: "fewer-flashes", label: "FEWER FLASHES", page: Picture, values: SWITCH, default: "off",
    }
    /// Whether the rate at which the picture flashes is limited.
    FlashLimit {
        name: "flash-limit", label: "FLASH LIMIT", page: Picture, values: SWITCH, default: "on",
    }
    /// Whether a level with the 1995 rules shows a later game's gun.
    Gun {
        name: "gun", label: "GUN WITH 1995 RULES", page: Picture, values: SWITCH, default: "off",
        needs: Needs::Gun,
    }
    /// Whether a new game has the rules that its data was made for, or those of 1995.
    Rules {
        name: "rules", label: "RULES", page: Main, values: &["own", "1995"], default: "own",
        needs: Needs::LaterGame, value_labels: &[("own", "THIS GAME'S OWN")],
    }
    /// The original's violence model.
    Gore {
        name: "gore", label: "VIOLENCE MODEL", page: Main, values: &["meaty", "messy"], default: "meaty",
    }
    /// Whether holding fire shoots again whenever the weapon is ready.
    HoldToFire {
        name: "hold-to-fire", label: "HOLD TO FIRE", page: Controls, values: SWITCH, default: "on",
    }
    /// How fast the mouse, a stick or a finger turns the player.
    Sensitivity {
        name: "sensitivity", label: "SENSITIVITY", page: Controls, values: TENTHS, default: "5",
    }
    /// What the first of two players at one screen uses.
    PlayerOne {
        name: "player-one", label: "PLAYER ONE", page: Controls, values: DEVICES, default: "wasd",
    }
    /// What the second uses.
    PlayerTwo {
        name: "player-two", label: "PLAYER TWO", page: Controls, values: DEVICES, default: "arrows",
    }
    /// How loud the sound effects are.
    EffectsVolume {
        name: "effects-volume", label: "EFFECTS VOLUME", page: Sound, values: TENTHS, default: "10",
    }
    /// How loud the music is.
    MusicVolume {
        name: "music-volume", label: "MUSIC VOLUME", page: Sound, values: TENTHS, default: "8",
    }
    /// Whether all sound is off.
    Mute {
        name: "mute", label: "MUTE", page: Sound, values: SWITCH, default: "off",
    }
    /// How far apart the left and right voices are.
    Stereo {
        name: "stereo", label: "STEREO", page: Sound, values: TENTHS, default: "4",
    }
    /// Whether the story's song plays on in a level.
    MusicInLevels {
        name: "music-in-levels", label: "MUSIC IN LEVELS", page: Sound, values: SWITCH, default: "off",
    }
    /// Rebirth's field of view, in degrees.
    FieldOfView {
        name: "field-of-view", label: "FIELD OF VIEW", page: Rebirth,
        values: &["60", "65", "70", "75", "80", "86", "95", "105"], default: "75",
    }
    /// How bright Rebirth is.
    Brightness {
        name: "brightness", label: "BRIGHTNESS", page: Rebirth, values: TENTHS, default: "5",
    }
    /// Rebirth's resolution, in percent of the display's.
    RenderScale {
        name: "render-scale", label: "RENDER SCALE", page: Rebirth,
        values: &["auto", "100", "75", "50", "35"], default: "auto",
    }
    /// Whether Rebirth has lights.
    Lights {
        name: "lights", label: "LIGHTS", page: Rebirth, values: SWITCH, default: "on",
    }
    /// Whether its lights cast shadows.
    Shadows {
        name: "shadows", label: "SHADOWS", page: Rebirth, values: SWITCH, default: "on",
    }
    /// Whether what is bright in Rebirth glows.
    Bloom {
        name: "bloom", label: "BLOOM", page: Rebirth, values: SWITCH, default: "on",
    }
    /// Whether Rebirth has fog.
    Fog {
        name: "fog", label: "FOG", page: Rebirth, values: SWITCH, default: "on",
    }
    /// Whether Rebirth smooths the textures' pixels.
    Textures {
        name: "textures", label: "TEXTURES", page: Rebirth,
        values: &["original", "smooth"], default: "original",
    }
    /// Whether the player can tilt Rebirth's camera.
    LookUpAndDown {
        name: "look-up-and-down", label: "LOOK UP AND DOWN", page: Rebirth, values: SWITCH, default: "off",
    }
}
