//! Sends each key and button to the menu, the screen or the players.

use super::flow::Screen;
use super::host::{Demonstrating, Devices, Hosting};
use super::page::Page;
use super::situation::Situation;
use super::watching::REPLAY_KEYS;
use super::{Event, Game, Request, State};
use crate::ui::about::AboutPage;
use crate::ui::controls::{Action, Control, HELP_KEYS, Key, Pad, Press};
use crate::ui::settings::Setting;

/// How many ticks are taken back at a time, in search of one before a death.
const REWIND_STEP: u32 = 10;

/// What input goes to, which decides what a host shows around the picture.
#[derive(Debug, Clone, Copy, PartialEq, Eq, serde::Serialize)]
#[cfg_attr(all(feature = "web", target_arch = "wasm32"), derive(tsify::Tsify))]
#[serde(rename_all = "lowercase")]
pub enum Phase {
    /// The logo, the story or another picture that fire dismisses.
    Picture,
    /// The title, which any key dismisses.
    Title,
    /// A menu.
    Menu,
    /// The menu that waits for any key.
    Binding,
    /// A level that is being played.
    Steering,
    /// A replay.
    Watching,
}

impl Game {
    /// Presses or releases a key, named as `KeyboardEvent.code` names it, or `Mouse0` to `Mouse4`.
    ///
    /// When a level stops, a key that was moving or firing in it does nothing on the next screen until it has been
    /// left alone for half a second, and until then the other keys of play do not work a menu. Enter and the arrows,
    /// if they were not in use, work at once.
    pub fn key(&mut self, code: &str, down: bool) {
        if down {
            self.stop_demo();
        }
        self.controls.note_held_in_play(*self.clock);
        let Some(press) = self.controls.key(&self.settings, code, down) else { return };
        if let Some(&Page::Binding(action)) = self.menus.page() {
            self.finish_binding(action, code);
        } else {
            self.press(Control::of_key(code), press);
        }
    }

    /// Releases every key and button.
    pub fn release_keys(&mut self) {
        self.controls.release(&self.settings);
    }

    /// Call this before the screen or the menu changes. `is_pause` says that it changes to the pause menu.
    pub(super) fn leave_screen(&mut self, is_pause: bool) {
        self.stop_demo();
        if matches!(self.phase(), Phase::Steering | Phase::Watching) {
            self.controls.note_held_in_play(*self.clock);
            self.controls.carried.stop_play(is_pause, *self.clock);
        }
        self.controls.carried.change_screen();
        self.controls.discard_pending();
    }

    fn press(&mut self, control: Control, Press(action, key): Press) {
        match action {
            Some(Action::Mute) if key.is_none() => return self.change(Setting::Mute, true),
            Some(Action::SwitchView) if key.is_none() => return self.switch_view(),
            Some(Action::Screenshot)
                if self.abilities.offers(Request::Screenshot) && (key.is_none() || !self.menus.is_open()) =>
            {
                return self.outbox.emit_once(Event::Request { request: Request::Screenshot });
            }
            Some(action)
                if action.works_map() && matches!(self.phase(), Phase::Steering | Phase::Watching) =>
            {
                return self.control_map(&control, action);
            }
            Some(Action::Rewind) if self.restarts_on_rewind() => return self.restart(),
            Some(Action::Rewind) if self.situation() == Some(Situation::GameOver) => {
                return self.rewind_from_game_over();
            }
            _ => {}
        }
        let (phase, controls) = (self.phase(), &mut self.controls);
        if phase == Phase::Menu && action.is_some_and(Action::steers) {
            controls.carried.carry_while_playing(&control, *self.clock);
        }
        // Fire that hurries through the ending must not go on through the campaign's results.
        if phase == Phase::Picture && action == Some(Action::Fire) && self.flow.campaign_results.is_some() {
            controls.carried.note_use_in_play(control.clone(), true, *self.clock);
        }
        match phase {
            Phase::Steering => controls.note_press_in_play(&self.settings, control, *self.clock),
            Phase::Watching if key.is_none() => self.inspect_replay(&control, action),
            Phase::Watching if key == Some(Key::Cancel) => {}
            Phase::Watching => controls.carried.note_use_in_play(control, false, *self.clock),
            _ if controls.carried.admit(&control, phase == Phase::Menu, *self.clock) => {}
            _ => return,
        }
        match (self.flow.screen(), key) {
            (_, Some(key)) if self.menus.is_open() => self.navigate(key),
            (Screen::Level(_) | Screen::Story(_) | Screen::Arena(..), _) if action == Some(Action::Menu) => {
                self.open_pause_menu()
            }
            (Screen::Level(_), Some(key)) => self.control_replay(key),
            (Screen::About(..), Some(Key::Cancel)) => self.leave_about(false),
            (Screen::Title(_), _) | (_, Some(Key::Confirm | Key::Cancel)) => self.dismiss(),
            _ => {}
        }
    }

    fn switch_view(&mut self) {
        if self.abilities.rebirth {
            return self.change(Setting::Renderer, true);
        }
        self.outbox.report("Rebirth cannot run here, so the view stays Classic");
        if self.settings.is_on(Setting::Renderer) {
            self.settings.choose(Setting::Renderer, "classic");
            self.outbox.emit(Event::Settings);
        }
    }

    /// Goes back to just before the last death, from where the key rewinds on for as long as it is held.
    fn rewind_from_game_over(&mut self) {
        let is_anyone_alive = |state: &State| state.players.iter().any(|player| player.health > 0);
        self.close();
        loop {
            self.rewind(REWIND_STEP);
            let state = self.state();
            if state.tick == 0 || is_anyone_alive(&state) {
                return;
            }
        }
    }

    /// Fire, on a screen that waits for it.
    pub(super) fn dismiss(&mut self) {
        match self.flow.screen() {
            Screen::Logo(..) => self.show_title(),
            Screen::Title(_) => self.open(if self.must_choose_look() { Page::Looks } else { Page::Main }),
            Screen::About(_, page) => self.leave_about(*page == AboutPage::History),
            Screen::Story(_) => {
                if let Some(story) = self.flow.story_mut() {
                    story.skip();
                }
                self.advance_story(std::time::Duration::ZERO);
            }
            Screen::Arena(_, Some(_)) => self.flow.move_next_round(*self.clock),
            Screen::Arena(_, None) => self.show_main_menu(),
            Screen::Level(_) => {}
        }
    }

    fn leave_about(&mut self, is_for_credits: bool) {
        // The original's cheat: hold Help while leaving this screen.
        if HELP_KEYS.iter().any(|code| self.controls.is_down(code)) {
            self.unlocked.unlock_cheats();
        }
        if is_for_credits { self.show_about(AboutPage::Credits) } else { self.show_main_menu() }
    }

    /// Whether a player at this screen is steering, so that the mouse should be held.
    fn is_steering(&self) -> bool {
        self.phase() == Phase::Steering
    }
}

impl Devices for Game {
    fn key_labels(&self, player: usize, action: Action) -> Vec<String> {
        self.controls.labels_for(&self.settings, player, action)
    }

    fn uses_key(&self, code: &str) -> bool {
        self.phase() == Phase::Binding
            || (self.phase() == Phase::Watching && REPLAY_KEYS.contains(&code))
            || self.controls.uses(&self.settings, code)
    }

    fn learn_key_label(&mut self, code: &str, label: &str) {
        self.controls.learn_label(code, label);
    }

    fn pad(&mut self, number: usize, pad: Pad) {
        self.controls.note_held_in_play(*self.clock);
        for (control, press) in self.controls.pad(&self.settings, number, pad) {
            self.stop_demo();
            self.press(control, press);
        }
    }

    fn mouse(&mut self, right: f32, down: f32) {
        if self.is_steering() {
            self.controls.carried.note_use_in_play(Control::Pointer, false, *self.clock);
            self.controls.mouse(&self.settings, [right, down]);
        }
    }

    fn drag(&mut self, right: f32, down: f32) {
        if self.is_steering() {
            self.controls.carried.note_use_in_play(Control::Pointer, false, *self.clock);
            self.controls.drag(&self.settings, [right, down]);
        }
    }
}
