//! What every host asks of the game.

use super::host::{Abilities, Event, Hosting, Phase, Situation};
use super::pages::Page;
use super::{Driver, Game, Screen};
use crate::ui::controls::Action;
use crate::ui::settings::{Setting, Settings};

impl Hosting for Game {
    fn next_event(&mut self) -> Option<Event> {
        (!self.events.is_empty()).then(|| self.events.remove(0))
    }

    fn settings(&self) -> &Settings {
        &self.settings
    }

    fn settings_mut(&mut self) -> &mut Settings {
        self.stale = true;
        &mut self.settings
    }

    fn abilities_mut(&mut self) -> &mut Abilities {
        self.stale = true;
        &mut self.abilities
    }

    fn is_rebirth(&self) -> bool {
        self.abilities.rebirth && self.settings.is_on(Setting::Renderer)
    }

    fn phase(&self) -> Phase {
        match (self.menus.last(), &self.screen) {
            (Some((Page::Binding(_), _)), _) => Phase::Binding,
            (Some(_), _) => Phase::Menu,
            (None, Screen::Title(_)) => Phase::Title,
            (None, Screen::Level(_)) if self.watching().is_some() => Phase::Watching,
            (None, Screen::Level(_)) => Phase::Steering,
            (None, _) => Phase::Picture,
        }
    }

    fn screen_number(&self) -> u32 {
        self.controls.carried.screen_number
    }

    fn is_idle(&self) -> bool {
        if self.controls.carried.is_waiting(self.clock) {
            return false;
        }
        !self.menus.is_empty()
            || match &self.screen {
                Screen::Title(_) | Screen::About(_) => true,
                Screen::Story(tale) => tale.story.is_idle(),
                Screen::Level(_) => self.is_paused(),
                Screen::Logo(..) | Screen::Arena(..) => false,
            }
    }

    fn situation(&self) -> Option<Situation> {
        let play = self.play()?;
        let can_rewind = matches!(play.driver, Driver::Players);
        match self.menus.last() {
            Some((page, _)) => (*page == Page::GameOver && can_rewind).then_some(Situation::GameOver),
            None if can_rewind && self.controls.holds(Action::Rewind) => Some(Situation::Rewinding),
            None => {
                play.seats().position(|seat| play.is_waiting_for_fire(seat)).map(Situation::WaitingForFire)
            }
        }
    }

    fn show_title(&mut self) {
        self.autosave();
        self.link = None;
        let picture = self.assets.title().map_err(|error| self.report(error)).ok();
        self.switch(Screen::Title(picture));
    }
}
