//! The run that is being raced: its players in the view, and the lead on the HUD.

use super::assets::Assets;
use super::canvas::{Canvas, Ink};
use super::pen::place_of;
use crate::machine::Fixed;
use crate::render::Window;
use crate::replay::{Footprint, TICKS_PER_SECOND, Track};
use crate::scene::{Scene, WHOLE};
use crate::words::Words;
use crate::world::World;

/// A ghost that is closer to a camera than this would only fill its view.
const TOO_CLOSE: f32 = 56.0;
/// No player walks this far in a tick.
const JUMP: f32 = 64.0;
/// The lead is in the middle of the top row, but no further left than the end of the health bar.
const LEAD_CORNER: [i32; 2] = [100, 2];

pub struct Ghost {
    track: Track,
    /// Each of its living players, as last shown.
    pub shown: [Option<Footprint>; 2],
    /// What each player's HUD says, and the tick for which it does.
    words: [(String, Option<u32>); 2],
}

impl Ghost {
    pub fn new(track: Track) -> Self {
        Self { track, shown: [None; 2], words: [(); 2].map(|()| (String::with_capacity(64), None)) }
    }

    /// Adds its players to a scene that is `part` of the way to its tick.
    pub fn haunt(&mut self, scene: &mut Scene, world: &World, part: u32) {
        let [before, after] = [scene.tick.saturating_sub(1), scene.tick].map(|tick| self.track.at(tick));
        self.shown = [None; 2];
        for ((was, &now), shown) in before.iter().zip(after).zip(&mut self.shown) {
            let Some(frame) = now.frame else { continue };
            let part = if was.place.distance(now.place) < JUMP { part } else { WHOLE };
            let place = was.place.lerp(now.place, part as f32 / WHOLE as f32);
            shown.insert(now).place = place;
            if scene.cameras.iter().all(|camera| place_of(camera).distance(place) > TOO_CLOSE) {
                let place = place.to_array().map(|part| Fixed::new((part * 65536.0) as i32));
                scene.add_ghost(world.player_sprite(), place, now.heading, frame.into());
            }
        }
    }

    /// By how many seconds a player leads it, in words.
    pub fn standing(&self, world: &World, player: usize, words: &Words, out: &mut String) {
        let is_over = self.track.at(world.state.tick).is_empty();
        match self.track.lead(world, player).map(|ticks| ticks * 10 / TICKS_PER_SECOND as i32) {
            Some(0) => out.push_str(words.get("LEVEL WITH THE GHOST")),
            Some(tenths) => {
                let text =
                    if tenths > 0 { "{seconds} AHEAD OF THE GHOST" } else { "{seconds} BEHIND THE GHOST" };
                words.write(out, text, &[&format_args!("{}.{}", tenths.abs() / 10, tenths.abs() % 10)]);
            }
            None if is_over && self.track.is_finished => out.push_str(words.get("THE GHOST HAS FINISHED")),
            None if is_over => out.push_str(words.get("THE GHOST HAS STOPPED")),
            None => out.push_str(words.get("AWAY FROM THE GHOST")),
        }
    }

    pub fn draw_lead(
        &mut self,
        canvas: &mut Canvas,
        assets: &Assets,
        window: Window,
        world: &World,
        player: usize,
    ) {
        let (mut words, tick) = std::mem::take(&mut self.words[player]);
        if tick != Some(world.state.tick) {
            words.clear();
            self.standing(world, player, &assets.words, &mut words);
        }
        let face = &assets.small;
        let left = canvas.centred(face, &words).max(LEAD_CORNER[0]);
        canvas.text(face, words.chars(), left, window.top as i32 + LEAD_CORNER[1], Ink::White);
        self.words[player] = (words, Some(world.state.tick));
    }
}
