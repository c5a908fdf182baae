//! Moving through the menus, and doing what is chosen.

use super::pages::{Choice, Page};
use super::{Event, Game, Screen};
use crate::game::host::{Hosting, Watching};
use crate::ui::combat;
use crate::ui::controls::{Action, Bindings, Key};
use crate::ui::hud::Hud;
use crate::ui::settings::Setting;

const TEN_SECONDS: u32 = 250;

impl Game {
    /// Opens the pause menu over a level.
    pub fn pause(&mut self) {
        if self.play().is_some() {
            self.open_pause_menu();
        }
        self.autosave();
    }

    /// Closes the pause menu, and any that were opened from it.
    pub fn resume(&mut self) {
        while matches!(self.menus.first(), Some((Page::Pause, _))) {
            self.close();
        }
        self.hold_replay(false);
    }

    /// Whether a level is standing still behind a menu.
    pub fn is_paused(&self) -> bool {
        let held =
            self.watching().is_some_and(|watch| watch.held) || self.linked().is_some_and(|link| link.held);
        self.play().is_some() && (!self.menus.is_empty() || held)
    }

    pub(super) fn open_pause_menu(&mut self) {
        if self.menus.is_empty() {
            self.open(Page::Pause);
            self.autosave();
        }
    }

    pub(super) fn open(&mut self, page: Page) {
        self.leave_screen(page == Page::Pause);
        self.menus.push((page, 0));
        self.play_mut().into_iter().flat_map(|play| &mut play.level.huds).for_each(Hud::wipe);
    }

    pub(super) fn close(&mut self) {
        self.leave_screen(false);
        self.menus.pop();
    }

    pub(super) fn navigate(&mut self, key: Key) {
        let Some((page, chosen)) = self.menus.last().cloned() else { return };
        let mut items = self.menu(&page).items;
        let (count, chosen) = (items.len(), chosen.min(items.len() - 1));
        let choice = items.swap_remove(chosen).action;
        match key {
            Key::Up => self.highlight((chosen + count - 1) % count),
            Key::Down => self.highlight((chosen + 1) % count),
            Key::Left | Key::Right if !choice.is_adjustable() => {}
            Key::Left => self.choose(choice, false),
            Key::Right | Key::Confirm => self.choose(choice, true),
            // There is nothing behind these to go back to.
            Key::Cancel
                if matches!(
                    page,
                    Page::GameOver | Page::Full | Page::LevelDone | Page::ReplayOver | Page::Winner(_)
                ) => {}
            Key::Cancel => self.close(),
        }
    }

    pub(super) fn highlight(&mut self, item: usize) {
        if let Some((_, chosen)) = self.menus.last_mut() {
            self.stale |= std::mem::replace(chosen, item) != item;
        }
    }

    pub(super) fn change(&mut self, setting: Setting, forwards: bool) {
        self.settings_mut().step(setting, forwards);
        self.emit(Event::Settings);
    }

    pub(super) fn finish_binding(&mut self, action: Action, code: &str) {
        if code != "Escape" {
            self.settings.bindings.bind(action, code);
            self.emit(Event::Settings);
        }
        self.close();
    }

    pub(super) fn choose(&mut self, choice: Choice, forwards: bool) {
        self.stale = true;
        match choice {
            Choice::Open(page) => self.open(page),
            Choice::Back => self.close(),
            Choice::Ask(request) => self.emit(Event::Request { request }),
            Choice::Change(setting) => self.change(setting, forwards),
            Choice::Launch { rebirth } => {
                self.settings.choose(Setting::Renderer, if rebirth { "rebirth" } else { "classic" });
                self.emit(Event::Settings);
                self.open(Page::Main);
            }
            Choice::Campaign(mode, level) => self.start_campaign(mode, level),
            Choice::Series(series) => self.start_combat(series),
            Choice::CombatLives => {
                let lives = self.combat_lives + if forwards { 1 } else { -1 };
                self.combat_lives = lives.clamp(*combat::LIVES.start(), *combat::LIVES.end());
            }
            Choice::ResetKeys => {
                self.settings.bindings = Bindings::default();
                self.emit(Event::Settings);
            }
            Choice::About => {
                let picture = self.picture(self.assets.edition.art.title);
                self.switch(Screen::About(picture));
            }
            Choice::Rewind => {
                self.rewind(TEN_SECONDS);
                self.close();
            }
            Choice::Restart => self.restart(),
            Choice::UndoRestart => self.undo_restart(),
            Choice::WatchAgain => self.seek_replay(0),
            Choice::TakeOver => self.take_over(),
            Choice::Quit => self.show_main_menu(),
        }
    }
}
