//! Each renderer's options, from the player's settings.

use super::settings::{Setting, Settings};
use crate::render::brightness::Brightness;
use crate::render::{amiga, gun, indexed, scalable};

pub fn classic(settings: &Settings) -> amiga::Options {
    amiga::Options {
        view: settings.view(),
        surfaces: settings.surfaces(),
        fewer_flashes: settings.has_fewer_flashes(),
        smooth_frames: settings.is_on(Setting::SmoothFrames),
    }
}

pub fn indexed(settings: &Settings) -> indexed::Options {
    let amiga::Options { surfaces, fewer_flashes, smooth_frames, .. } = classic(settings);
    indexed::Options { surfaces, fewer_flashes, smooth_frames, hides_panel: settings.hides_hud }
}

/// For the software renderers.
pub fn brightness(settings: &Settings) -> Brightness {
    settings.number(Setting::Brightness).map(Brightness::new).unwrap_or_default()
}

pub fn scalable(settings: &Settings, panel_rows: usize, threads: usize) -> scalable::Options {
    // The option is measured from top to bottom, and the renderer's field across a 4:3 picture.
    let across = |degrees: u8| {
        let (sin, cos) = libm::sincos(f64::from(degrees).to_radians() / 2.0);
        2.0 * libm::atanf((sin / cos * 4.0 / 3.0) as f32).to_degrees()
    };
    let field_of_view =
        settings.number(Setting::FieldOfView).map_or(scalable::ORIGINAL_FIELD_OF_VIEW, across);
    scalable::Options {
        surfaces: settings.surfaces(),
        field_of_view,
        brightness: brightness(settings),
        threads,
        panel_rows,
    }
}

/// For a gun that is laid over a view.
pub fn gun(settings: &Settings) -> gun::Options {
    gun::Options { is_steady: true, fewer_flashes: settings.has_fewer_flashes() }
}

#[cfg(any(feature = "window", all(feature = "web", target_arch = "wasm32")))]
pub fn rebirth(settings: &Settings) -> crate::render::rebirth::Options {
    const DEFAULT_FIELD_OF_VIEW: u8 = 75;
    crate::render::rebirth::Options {
        effects: crate::render::rebirth::Effects {
            lights: settings.is_on(Setting::Lights),
            shadows: settings.is_on(Setting::Shadows),
            fog: settings.is_on(Setting::Fog),
            bloom: settings.is_on(Setting::Bloom),
            upscaled_textures: settings.is_on(Setting::Textures),
        },
        fewer_flashes: settings.has_fewer_flashes(),
        look_up_and_down: settings.is_on(Setting::LookUpAndDown),
        field_of_view: settings.number(Setting::FieldOfView).or(Some(DEFAULT_FIELD_OF_VIEW)),
        brightness: settings.level(Setting::Brightness),
    }
}
