//! The options of comfort that change the scene, and so hold for every renderer and never reach the world.

use super::settings::{Setting, Settings};
use crate::art::Tint;
use crate::scene::Scene;

/// Softens or removes the damage flash, the head's bob and the blood, as the player has asked.
pub fn apply(scene: &mut Scene, settings: &Settings) {
    let flash = match settings.get(Setting::Flashes) {
        "gentle" => Tint::Blush,
        "off" => Tint::Normal,
        _ => Tint::Red,
    };
    for camera in &mut scene.cameras {
        if camera.tint == Tint::Red {
            camera.tint = flash;
        }
        if !settings.is_on(Setting::ViewBob) {
            camera.y = camera.steady_y;
        }
    }
    // With no drops in flight, none can splash on the view.
    if !settings.is_on(Setting::Blood) {
        scene.drops.retain(|drop| drop.wisp);
    }
}
