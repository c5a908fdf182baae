//! The mouse and fingers, on menus and pictures.

use serde::Serialize;

use super::Game;
use super::input::Phase;
use super::page::{Choice, Page};
use crate::formats::letters;
use crate::game::host::{Demonstrating, Hosting, Pointing};
use crate::ui::controls::{Control, Key};
use crate::ui::menu::Item;

/// From the middle of the screen to a little past the pause menu's longest item.
const PAUSE_MENU_REACH: u32 = 84;

/// How a click or a tap came about.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Click {
    /// Whether it is the second or a later one of a double click.
    pub is_repeat: bool,
    /// False if the menu has appeared under the pointer, or the click is the one that brings back the focus.
    pub is_aimed: bool,
}

/// The open menu, for a host that shows it in rows of its own.
#[derive(Debug, Clone, PartialEq, Eq, Serialize)]
#[cfg_attr(all(feature = "web", target_arch = "wasm32"), derive(tsify::Tsify))]
pub struct MenuRows {
    /// The words above the rows.
    pub heading: String,
    /// Figures below the heading, row by row. The first row names the columns.
    pub table: Vec<Vec<String>>,
    /// Its items, from the top.
    pub rows: Vec<Row>,
    /// The place of the highlighted row.
    pub chosen: usize,
    /// The words below the rows.
    pub hint: String,
    /// What a card of the guide shows. Its words then go above the rows.
    pub picture: Option<MenuPicture>,
}

/// The picture of [`MenuRows`].
#[derive(Debug, Clone, PartialEq, Eq, Serialize)]
#[cfg_attr(all(feature = "web", target_arch = "wasm32"), derive(tsify::Tsify))]
pub struct MenuPicture {
    /// Pixels in a row.
    pub width: usize,
    /// Row by row. In memory, each is red, green, blue and alpha.
    pub pixels: Vec<u32>,
}

/// An item of [`MenuRows`].
#[derive(Debug, Clone, PartialEq, Eq, Serialize)]
#[cfg_attr(all(feature = "web", target_arch = "wasm32"), derive(tsify::Tsify))]
pub struct Row {
    /// What the item is called.
    pub label: String,
    /// What an option is set to.
    pub value: Option<String>,
    /// What it does.
    pub help: String,
    /// Whether left and right change it.
    pub adjustable: bool,
    /// Whether it ends or takes back something that the player has done.
    pub destroys: bool,
}

impl Pointing for Game {
    fn point(&mut self, x: i32, y: i32, click: bool) {
        if click {
            return self.click(x, y, Click { is_repeat: false, is_aimed: true });
        }
        let [x, y] = self.aim(x, y);
        self.stop_demo();
        // A hand that was turning the player does not stop at once.
        let is_still_playing = self.controls.carried.is_carried(&Control::Pointer, *self.clock);
        if let Some(item) = self.item_at(x, y).filter(|_| !is_still_playing) {
            self.highlight(item);
        }
    }

    fn click(&mut self, x: i32, y: i32, click: Click) {
        if !self.admit_click(click.is_repeat) {
            return;
        }
        let Some(page) = self.menus.page().cloned() else {
            return if self.flow.watched().is_some() {
                self.control_replay(Key::Confirm)
            } else {
                self.dismiss()
            };
        };
        let [x, y] = self.aim(x, y);
        self.stop_demo();
        let is_on_right = x >= self.painter.canvas.width as i32 / 2;
        match (&page, self.item_at(x, y)) {
            (&Page::Binding(action), item) => {
                self.finish_binding(action, if item.is_some() { "Escape" } else { "Mouse0" })
            }
            (Page::Pause, item) if item.is_none() || !click.is_aimed => self.close(),
            (_, Some(item)) => {
                if click.is_aimed || !self.would_destroy_unasked(item) {
                    self.click_item(item, is_on_right);
                }
            }
            (_, None) => {
                if let Some((menu, chosen)) = self.open_menu()
                    && let Some(item) =
                        menu.more_at(&self.painter.canvas, [&self.assets.big, &self.assets.small], chosen, y)
                {
                    self.highlight(item);
                    self.controls.carried.change_screen();
                }
            }
        }
    }

    fn menu_rows(&self) -> Option<MenuRows> {
        let (menu, chosen) = self.open_menu()?;
        let row = |Item { label, value, help, action }: Item<Choice>| Row {
            label,
            value,
            help,
            adjustable: action.is_adjustable(),
            destroys: action.destroys(),
        };
        Some(MenuRows {
            heading: menu.heading.join(" "),
            table: menu.table.rows,
            chosen,
            rows: menu.items.into_iter().map(row).collect(),
            hint: menu.hint,
            picture: self
                .card_picture()
                .map(|canvas| MenuPicture { width: canvas.width, pixels: canvas.pixels }),
        })
    }

    fn tap_row(&mut self, row: Option<usize>, forwards: bool, is_repeat: bool) {
        self.stop_demo();
        if !self.admit_click(is_repeat) {
            return;
        }
        match (row, self.menus.page()) {
            // A finger shows no sign of where it will land, so its first tap only highlights.
            (Some(row), _) if self.would_destroy_unasked(row) => {
                self.highlight(row);
                self.controls.carried.change_screen();
            }
            (Some(row), _) => self.click_item(row, forwards),
            (None, Some(Page::Pause)) => self.close(),
            _ => {}
        }
    }
}

impl Game {
    fn admit_click(&mut self, is_repeat: bool) -> bool {
        if self.phase() == Phase::Watching {
            self.controls.carried.note_use_in_play(Control::Pointer, false, *self.clock);
        }
        self.controls.carried.admit_click(is_repeat, self.menus.is_open(), *self.clock)
    }

    fn item_at(&self, x: i32, y: i32) -> Option<usize> {
        let (menu, chosen) = self.open_menu()?;
        // Other words than the English ones may reach further.
        let letters = menu.items.iter().fold(0, |most, item| letters::count(&item.label).max(most));
        let reach = PAUSE_MENU_REACH.max(letters as u32 * self.assets.big.width as u32 / 2);
        let is_beside = self.menus.page() == Some(&Page::Pause)
            && x.abs_diff(self.painter.canvas.width as i32 / 2) > reach;
        menu.item_at(&self.painter.canvas, [&self.assets.big, &self.assets.small], chosen, y)
            .filter(|_| !is_beside)
    }

    fn choice_of(&self, item: usize) -> Option<Choice> {
        let (menu, _) = self.open_menu()?;
        menu.items.into_iter().nth(item).map(|item| item.action)
    }

    /// Whether an item destroys, and is not the highlighted one.
    fn would_destroy_unasked(&self, item: usize) -> bool {
        let is_highlighted = self.menus.top().is_some_and(|(_, chosen)| chosen == item);
        !is_highlighted && self.choice_of(item).is_some_and(|choice| choice.destroys())
    }

    fn click_item(&mut self, item: usize, forwards: bool) {
        if let Some(choice) = self.choice_of(item) {
            self.highlight(item);
            self.choose(choice, forwards);
        }
    }
}
