//! What surrounds a level: pictures, menus, the story, the HUD, the options and the controls.

pub mod assets;
pub mod automap;
pub mod campaign;
pub mod canvas;
pub mod caption;
pub mod combat;
pub mod comfort;
pub mod controls;
pub mod flash;
pub mod gauges;
pub mod ghost;
pub mod hud;
pub mod level;
pub mod menu;
pub mod painter;
pub mod pen;
pub mod pictures;
pub mod render_options;
pub mod settings;
pub mod sharp;
pub mod story;
pub mod tracked;
pub mod way;
