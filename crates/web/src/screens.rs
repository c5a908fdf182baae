//! What the page needs in order to point at menus, and to say what to press.

use wasm_bindgen::prelude::*;

use crate::game::Game;
use crate::to_js;
use gloom::host::{self, Click, Hosting, MenuRows, Pointing, Request, Words};
use tsify::Ts;

/// [`host::Situation`] as a number, which the page can ask for on every frame.
#[wasm_bindgen]
pub enum Situation {
    None,
    Rewinding,
    FirstWaitsForFire,
    SecondWaitsForFire,
    GameOver,
}

#[wasm_bindgen]
impl Game {
    pub fn situation(&self) -> Situation {
        match self.inner.situation() {
            None => Situation::None,
            Some(host::Situation::Rewinding) => Situation::Rewinding,
            Some(host::Situation::WaitingForFire(0)) => Situation::FirstWaitsForFire,
            Some(host::Situation::WaitingForFire(_)) => Situation::SecondWaitsForFire,
            Some(host::Situation::GameOver) => Situation::GameOver,
        }
    }

    /// A number that changes with each screen and menu.
    #[wasm_bindgen(js_name = screenNumber)]
    pub fn screen_number(&self) -> u32 {
        self.inner.screen_number()
    }

    pub fn hover(&mut self, x: i32, y: i32) {
        self.inner.point(x, y, false);
    }

    pub fn click(&mut self, x: i32, y: i32, is_repeat: bool, is_aimed: bool) {
        self.inner.click(x, y, Click { is_repeat, is_aimed });
    }

    /// Says whether the page shows the menus, or the frame does.
    #[wasm_bindgen(js_name = showMenusInRows)]
    pub fn show_menus_in_rows(&mut self, in_rows: bool) {
        self.inner.abilities_mut().shows_menus = in_rows;
    }

    /// Says that the player has several games to choose from.
    #[wasm_bindgen(js_name = offerGames)]
    pub fn offer_games(&mut self) {
        self.inner.abilities_mut().games = true;
    }

    /// Takes each English text of the game's own screens, followed by its translation.
    #[wasm_bindgen(js_name = setWords)]
    pub fn set_words(&mut self, texts: Vec<String>) {
        let (mut texts, mut pairs) = (texts.into_iter(), Vec::new());
        while let (Some(english), Some(translation)) = (texts.next(), texts.next()) {
            pairs.push([english, translation]);
        }
        self.inner.set_words(Words::new(pairs));
    }

    /// Takes what leads to a request out of the menus. False if no such request can be hidden.
    pub fn hide(&mut self, name: &str) -> bool {
        self.inner.abilities_mut().hidden.push(match name {
            "saves" => Request::Saves,
            "files" => Request::Files,
            "editor" => Request::Editor,
            "link" => Request::Link,
            "textures" => Request::Textures,
            "copylink" => Request::CopyLink,
            "fullscreen" => Request::Fullscreen,
            "video" => Request::Video,
            "diagnostics" => Request::Diagnostics,
            "screenshot" => Request::Screenshot,
            _ => return false,
        });
        true
    }

    #[wasm_bindgen(js_name = menuRows)]
    pub fn menu_rows(&self) -> Option<Ts<MenuRows>> {
        self.inner.menu_rows().as_ref().map(to_js)
    }

    #[wasm_bindgen(js_name = tapRow)]
    pub fn tap_row(&mut self, row: Option<usize>, forwards: bool, is_repeat: bool) {
        self.inner.tap_row(row, forwards, is_repeat);
    }
}
