//! What every host asks of the game.

use super::Game;
use super::flow::{ON_FIRE, Screen};
use super::host::{Abilities, Event, Hosting, Phase, Situation};
use super::page::Page;
use crate::ui::settings::{Setting, Settings};
use crate::words::Words;

impl Hosting for Game {
    fn next_event(&mut self) -> Option<Event> {
        self.outbox.take()
    }

    fn settings(&self) -> &Settings {
        &self.settings
    }

    fn settings_mut(&mut self) -> &mut Settings {
        &mut self.settings
    }

    fn abilities_mut(&mut self) -> &mut Abilities {
        &mut self.abilities
    }

    fn words(&self) -> &Words {
        &self.assets.words
    }

    fn set_words(&mut self, words: Words) {
        self.assets.words = words;
        // The assets do not note their own changes.
        self.abilities_mut();
    }

    fn is_rebirth(&self) -> bool {
        self.abilities.rebirth && self.settings.is_on(Setting::Renderer)
    }

    fn phase(&self) -> Phase {
        match (self.menus.page(), self.flow.screen()) {
            (Some(Page::Binding(_)), _) => Phase::Binding,
            (Some(_), _) => Phase::Menu,
            (None, Screen::Title(_)) => Phase::Title,
            (None, Screen::Level(_)) if self.flow.watched().is_some() => Phase::Watching,
            (None, Screen::Level(_)) => Phase::Steering,
            (None, _) => Phase::Picture,
        }
    }

    fn screen_number(&self) -> u32 {
        self.controls.carried.screen_number()
    }

    fn is_idle(&self) -> bool {
        if self.controls.carried.is_waiting(*self.clock) || self.flow.has_demo() {
            return false;
        }
        self.menus.is_open()
            || match self.flow.screen() {
                Screen::Title(_) | Screen::About(..) | Screen::Arena(_, Some((_, ON_FIRE))) => true,
                Screen::Story(screen) => screen.story.is_idle(),
                Screen::Level(_) => self.is_paused(),
                Screen::Logo(..) | Screen::Arena(..) => false,
            }
    }

    fn situation(&self) -> Option<Situation> {
        let screen = self.flow.level()?;
        let can_rewind = screen.is_local() && self.flow.strict.is_none();
        match self.menus.page() {
            Some(page) => (*page == Page::GameOver && can_rewind).then_some(Situation::GameOver),
            None if can_rewind && self.holds_rewind() => Some(Situation::Rewinding),
            None => screen
                .seats()
                .position(|seat| screen.is_waiting_for_fire(seat))
                .map(Situation::WaitingForFire),
        }
    }

    fn show_title(&mut self) {
        self.autosave();
        self.flow.end_link();
        self.flow.strict = None;
        *self.automap = Default::default();
        self.settings.release_difficulty();
        let picture = self.assets.title().map_err(|error| self.outbox.report(error)).ok();
        self.show(Screen::Title(picture));
    }
}
