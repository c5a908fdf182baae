//! Moving through the menus, and doing what is chosen.

use super::host::Racing;
use super::host::{Demonstrating, Looks, Watching};
use super::level_screen::LevelScreen;
use super::page::{Choice, Page};
use super::{Event, Game};
use crate::replay::TICKS_PER_SECOND;
use crate::ui::about::AboutPage;
use crate::ui::controls::{Action, Bindings, Key};
use crate::ui::settings::{Setting, Settings};
use crate::world::Outcome;

const TEN_SECONDS: u32 = 10 * TICKS_PER_SECOND;

impl Game {
    /// Opens the pause menu over a level.
    pub fn pause(&mut self) {
        self.stop_demo();
        let is_lost =
            |screen: &LevelScreen| screen.is_local() && screen.world().outcome() == Some(Outcome::GameOver);
        match self.flow.level() {
            // A save that was made at Game over opens there.
            Some(screen) if is_lost(screen) && !self.menus.is_open() => self.conclude(Outcome::GameOver),
            Some(_) => self.open_pause_menu(),
            None => {}
        }
        self.autosave();
    }

    /// Closes the pause menu, and any that were opened from it.
    pub fn resume(&mut self) {
        while self.menus.has_pause_menu() {
            self.close();
        }
        self.hold_replay(false);
    }

    /// Whether a level is standing still behind a menu.
    pub fn is_paused(&self) -> bool {
        self.flow.level().is_some_and(|screen| self.menus.is_open() || screen.is_held())
    }

    pub(super) fn open_pause_menu(&mut self) {
        if !self.menus.is_open() {
            self.open(Page::Pause);
            self.autosave();
        }
    }

    pub(super) fn open(&mut self, page: Page) {
        self.leave_screen(page == Page::Pause);
        self.menus.push(page);
        if self.is_choosing_look() {
            self.highlight(self.look() as usize);
        }
        if let Some(screen) = self.flow.level_mut() {
            screen.wipe_huds();
        }
    }

    pub(super) fn close(&mut self) {
        self.leave_screen(false);
        self.menus.pop();
    }

    pub(super) fn navigate(&mut self, key: Key) {
        let Some((mut menu, chosen)) = self.open_menu() else { return };
        let count = menu.items.len();
        let choice = menu.items.swap_remove(chosen).action;
        match key {
            Key::Up => self.highlight((chosen + count - 1) % count),
            Key::Down => self.highlight((chosen + 1) % count),
            // The looks lie side by side.
            Key::Left if self.is_choosing_look() => self.navigate(Key::Up),
            Key::Right if self.is_choosing_look() => self.navigate(Key::Down),
            Key::Left | Key::Right if !choice.is_adjustable() => {}
            Key::Left => self.choose(choice, false),
            Key::Right | Key::Confirm => self.choose(choice, true),
            Key::Cancel if self.menus.page().is_some_and(Page::is_final) => {}
            Key::Cancel => self.close(),
        }
    }

    pub(super) fn highlight(&mut self, item: usize) {
        if self.menus.top().is_some_and(|(_, highlighted)| highlighted != item) {
            self.menus.highlight(item);
        }
    }

    pub(super) fn change(&mut self, setting: Setting, forwards: bool) {
        self.change_settings(|settings| {
            // A size that the host has fixed gives way to the option that it stood for.
            if setting != Setting::Resolution || settings.size.take().is_none() {
                settings.step(setting, forwards);
            }
        });
    }

    fn change_settings(&mut self, change: impl FnOnce(&mut Settings)) {
        let before = self.settings.difficulty();
        change(&mut self.settings);
        self.flow.untried.note(before, self.settings.difficulty());
        self.outbox.emit(Event::Settings);
    }

    pub(super) fn finish_binding(&mut self, action: Action, code: &str) {
        if code != "Escape" {
            self.settings.bindings.bind(action, code);
            self.outbox.emit(Event::Settings);
        }
        self.close();
    }

    pub(super) fn choose(&mut self, choice: Choice, forwards: bool) {
        match choice {
            Choice::Open(page) => self.open(page),
            Choice::Back => self.close(),
            Choice::Ask(request) => self.outbox.emit(Event::Request { request }),
            Choice::Change(setting) => self.change(setting, forwards),
            Choice::AsIn1995 => {
                // A stream's size is not the player's to change.
                self.settings.size.take_if(|_| self.abilities.display.is_some());
                self.change_settings(|settings| settings.step_as_in_1995(forwards));
            }
            Choice::Look(look) => self.choose_look(look),
            Choice::Campaign(mode, level) => self.start_campaign(mode, level),
            Choice::Series(series) => self.start_combat(series),
            Choice::Strict(course) => self.start_strict_run(course),
            Choice::RaceBest(key) => self.race_best(&key),
            Choice::CombatLives => self.menus.step_combat_lives(forwards),
            Choice::ResetKeys => {
                self.settings.bindings = Bindings::default();
                self.outbox.emit(Event::Settings);
            }
            Choice::About => self.show_about(AboutPage::History),
            Choice::TurnCard => self.turn_card(forwards),
            Choice::Rewind => {
                self.rewind(TEN_SECONDS);
                self.close();
            }
            Choice::Restart => self.restart(),
            Choice::UndoRestart => self.undo_restart(),
            Choice::WatchAgain => self.seek_replay(0),
            Choice::TakeOver => self.take_over(),
            Choice::Race => self.race_watched(),
            Choice::ToggleWay => self.toggle_way(),
            #[cfg(feature = "window")]
            Choice::Own { row, .. } => self.pick_own_row(row, forwards),
            Choice::Quit => self.show_main_menu(),
        }
    }
}
