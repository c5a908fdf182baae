//! Runs and shows a level's hints and captions.

use std::time::Duration;

use super::host::{Hosting, Phase, Situation};
use super::{Event, Game};
use crate::render::Window;
use crate::render::indexed::PANEL_HEIGHT;
use crate::ui::guide::Topic;
use crate::ui::settings::Setting;
use crate::ui::subtitles;

/// What a lone player's window keeps free at its foot, for a later game's panel and for what a host lays there.
const FOOT: usize = 26;

impl Game {
    /// Only a player's own play brings a hint up: no replay, demo or rewind does.
    pub(super) fn advance_hints(&mut self, elapsed: Duration) {
        let is_playing = self.phase() == Phase::Steering && self.situation() != Some(Situation::Rewinding);
        if !is_playing || self.is_paused() || !self.settings.is_on(Setting::Hints) {
            return;
        }
        let Some(screen) = self.flow.level_mut() else { return };
        let mut seen = self.settings.seen_hints;
        for seat in screen.seats() {
            let world = screen.level.timeline.world();
            screen.level.hints[seat].advance(elapsed, &world.mem[world.players()[seat]], &mut seen);
        }
        if seen != self.settings.seen_hints {
            self.settings.seen_hints = seen;
            self.outbox.emit_once(Event::Settings);
        }
    }

    fn shows(&self, setting: Setting) -> bool {
        self.settings.is_on(setting) && !self.menus.is_open()
    }

    fn hint_of(&self, seat: usize) -> Option<Topic> {
        self.flow.level()?.level.hints[seat].showing().filter(|_| self.shows(Setting::Hints))
    }

    /// The hints that are showing, a line for each player who has one.
    pub(super) fn hint_text(&self) -> String {
        let words = (0..2).filter_map(|seat| self.hint_of(seat)).map(|topic| topic.words(&self.assets));
        words.map(|words| [words.name, words.brief].join(": ")).collect::<Vec<_>>().join("\n")
    }

    /// The captions in each player's window.
    pub(super) fn caption_texts(&self) -> Vec<Vec<String>> {
        let Some(screen) = self.flow.level() else { return Vec::new() };
        let (level, mut texts) = (&screen.level, vec![Vec::new(); screen.world().players().len()]);
        for seat in screen.seats().filter(|_| self.shows(Setting::Captions)) {
            let captions = level.captions[seat].showing(level.timeline.tick());
            texts[seat].extend(
                captions.map(|(_, caption)| caption.words(screen.world(), seat, &self.assets).concat()),
            );
        }
        texts
    }

    pub(super) fn draw_subtitles(&mut self) {
        let Some(screen) = self.flow.level() else { return };
        let (level, world, count) = (&screen.level, screen.world(), screen.seats().len());
        let panel = if world.art.indexed.is_some() { PANEL_HEIGHT } else { 0 };
        for (number, seat) in screen.seats().enumerate() {
            let (hint, has_captions) = (self.hint_of(seat), self.shows(Setting::Captions));
            let (canvas, assets) = (&mut self.painter.canvas, &self.assets);
            let window = Window::band(number, count, canvas.size());
            let mut bottom = (window.top + window.height - if count == 1 { FOOT } else { panel + 2 }) as i32;
            if let Some(topic) = hint {
                bottom = subtitles::draw_hint(canvas, assets, topic, bottom);
            }
            for (line, caption) in
                level.captions[seat].showing(level.timeline.tick()).filter(|_| has_captions)
            {
                let (words, eighth) = (caption.words(world, seat, assets), caption.direction(world, seat));
                subtitles::draw_caption(canvas, &assets.small, words, eighth, line, bottom);
            }
        }
    }
}
