//! What the menus of the options offer.

use strum::VariantArray;

use super::page::{Choice, Page};
use super::{Game, Request};
use crate::ui::controls::Action;
use crate::ui::menu::Menu;
use crate::ui::settings::{Needs, OptionsPage, Setting};

const AS_IN_1995_HELP: &str =
    "Sets every option as in the original game and lifts the flash limit. Off gives you yours back.";

/// The stored name of an action or of an option's value, as the fonts can show it.
fn label(name: &str) -> String {
    name.replace('-', " ").to_ascii_uppercase()
}

/// An action's name, which must not be taken for the way out of the menu.
pub(super) fn action_label(action: Action) -> String {
    label(if action == Action::Back { "backward" } else { action.into() })
}

impl Game {
    fn in_one_line(&self, name: &str, value: &str) -> String {
        [self.assets.words.get(name), ": ", self.assets.words.get(value)].concat()
    }

    /// What a key is called in the menus.
    pub(super) fn key_label(&self, code: &str) -> String {
        self.assets.words.get(&self.controls.label(code)).to_owned()
    }

    pub(super) fn offer(&self, menu: &mut Menu<Choice>, setting: Setting) {
        let (row, value) = (setting.row(), self.settings.get(setting));
        let is_possible = match row.needs {
            Needs::Nothing => true,
            Needs::Panels => self.abilities.panels,
            Needs::Rebirth => self.abilities.rebirth,
            Needs::Display => self.abilities.display.is_some(),
            Needs::LaterGame => self.has_own_rules(),
            Needs::Gun => self.assets.data.gun_file().is_some(),
        };
        match (setting, self.settings.size) {
            (Setting::View, _) if self.layout().is_some() => return self.offer(menu, Setting::FieldOfView),
            (Setting::Resolution, Some(size)) if is_possible => {
                menu.add_option(row.label, label(&size.to_string()), Choice::Change(setting));
                return menu.explain(row.help);
            }
            (Setting::Shape, Some(_)) => return,
            _ => {}
        }
        // The later rasteriser has one window and one lens.
        let edition = self.flow.level().map_or(self.edition_for_new_game(), |level| level.world().edition);
        if !is_possible || (setting == Setting::View && edition.drawing.indexed.is_some()) {
            return;
        }
        let words = &self.assets.edition.texts.menu;
        let (name, value_labels) = if setting == Setting::Gore {
            (words.gore, words.gore_values)
        } else {
            (row.label, row.value_labels)
        };
        let own_words = value_labels.iter().find(|(labelled, _)| *labelled == value);
        let value = own_words.map_or_else(|| label(value), |&(_, words)| words.to_owned());
        if matches!(self.menus.page(), Some(Page::Main | Page::Options(OptionsPage::Main))) {
            // The items around it are centred, and not in columns.
            menu.add(self.in_one_line(name, &value), Choice::Change(setting));
        } else {
            menu.add_option(name, value, Choice::Change(setting));
        }
        menu.explain(row.help);
    }

    pub(super) fn options(&self, menu: &mut Menu<Choice>, page: OptionsPage) {
        if page == OptionsPage::Main {
            for page in OptionsPage::LISTED {
                if page != OptionsPage::Rebirth || self.abilities.rebirth {
                    menu.add(page.heading(), Choice::Open(Page::Options(page)));
                }
            }
        }
        if page == OptionsPage::Picture && self.abilities.display.is_some() {
            menu.add(Page::Looks.heading(), Choice::Open(Page::Looks));
            menu.explain("Shows the looks side by side.");
        }
        for setting in Setting::on_page(page) {
            self.offer(menu, setting);
        }
        match page {
            OptionsPage::Main => {
                menu.add(self.in_one_line("AS IN 1995", self.settings.as_in_1995().into()), Choice::AsIn1995);
                menu.explain(AS_IN_1995_HELP);
                self.ask(menu, "FULL SCREEN", Request::Fullscreen);
                self.ask(menu, "DIAGNOSTICS", Request::Diagnostics);
            }
            OptionsPage::Difficulty if self.flow.is_linked() => {
                menu.hint = "A LINKED GAME KEEPS THOSE THAT IT BEGAN WITH".to_owned();
            }
            OptionsPage::Rebirth => self.ask(menu, "HD TEXTURE PACK", Request::Textures),
            OptionsPage::Controls => {
                menu.add("CHANGE KEYS", Choice::Open(Page::Keys));
                self.ask(menu, "GAMEPADS", Request::Gamepads);
            }
            _ => {}
        }
        menu.add("BACK", Choice::Back);
    }

    pub(super) fn keys(&self, menu: &mut Menu<Choice>) {
        for &action in Action::VARIANTS {
            let keys: Vec<String> =
                self.settings.bindings.keys_and_click(action).map(|code| self.key_label(code)).collect();
            let keys = if keys.is_empty() {
                "NONE".to_owned()
            } else {
                keys.join(&[" ", self.assets.words.get("OR"), " "].concat())
            };
            menu.add_option(action_label(action), keys, Choice::Open(Page::Binding(action)));
        }
        menu.add("RESET KEYS", Choice::ResetKeys);
        menu.add("BACK", Choice::Back);
    }
}
