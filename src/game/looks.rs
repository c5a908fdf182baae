//! The three looks, which set the picture's options in one step.

use super::host::{Hosting, Looks};
use super::page::{Choice, Page};
use super::{Event, Game};
use crate::ui::controls::Action;
use crate::ui::menu::Menu;
use crate::ui::settings::Setting;
use crate::world::Mode;

/// Long enough for a level's opening effect to pass.
const SAMPLE_TICKS: u32 = 30;

/// In the menu's order.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Look {
    Original,
    Sharp,
    Rebirth,
}

impl Look {
    /// Its name, and what it is.
    fn words(self) -> [&'static str; 2] {
        match self {
            Self::Original => ["ORIGINAL", "THE AMIGA PICTURE, PIXEL FOR PIXEL"],
            Self::Sharp => ["SHARP", "THE SAME ART, FILLING YOUR SCREEN"],
            Self::Rebirth => ["REBIRTH", "THE SAME GAME AS A LIT 3D SCENE"],
        }
    }

    fn options(self) -> &'static [(Setting, &'static str)] {
        use Setting::{Renderer, Resolution, Shape};
        match self {
            Self::Original => &[(Renderer, "classic"), (Resolution, "320x240"), (Shape, "4:3")],
            Self::Sharp => &[(Renderer, "classic"), (Resolution, "auto"), (Shape, "fill")],
            Self::Rebirth => &[(Renderer, "rebirth")],
        }
    }
}

impl Game {
    /// Whether the title leads to the looks: only until the player or the host has decided on the picture.
    pub(super) fn must_choose_look(&self) -> bool {
        let is_decided =
            [Setting::Renderer, Setting::Resolution].map(|option| self.settings.is_decided(option));
        self.abilities.display.is_some() && self.settings.size.is_none() && !is_decided.contains(&true)
    }

    fn looks(&self) -> &'static [Look] {
        &[Look::Original, Look::Sharp, Look::Rebirth][..if self.abilities.rebirth { 3 } else { 2 }]
    }

    pub(super) fn look(&self) -> Look {
        match self.layout() {
            _ if self.is_rebirth() => Look::Rebirth,
            Some(_) => Look::Sharp,
            None => Look::Original,
        }
    }

    pub(super) fn looks_menu(&self, menu: &mut Menu<Choice>) {
        let words = &self.assets.words;
        for &look in self.looks() {
            let [name, description] = look.words();
            menu.add(name, Choice::Look(look));
            menu.hint.extend([words.get(name), ": ", words.get(description), "\n"]);
        }
        menu.hint += words.get("YOU CAN CHANGE IT LATER IN OPTIONS, PICTURE");
        if let Some(code) = self.settings.bindings.keys(Action::SwitchView).first()
            && self.abilities.rebirth
            && !self.abilities.shows_menus
        {
            menu.hint += "\n";
            words.write(
                &mut menu.hint,
                "{key} TURNS REBIRTH ON AND OFF AT ANY TIME",
                &[&self.key_label(code)],
            );
        }
    }

    /// Goes on from the title, or back to the options.
    pub(super) fn choose_look(&mut self, look: Look) {
        for &(setting, value) in look.options() {
            self.settings.choose(setting, value);
        }
        if look != Look::Rebirth {
            self.settings.size = None;
        }
        self.outbox.emit(Event::Settings);
        if self.menus.depth() > 1 { self.close() } else { self.open(Page::Main) }
    }
}

impl Looks for Game {
    fn is_choosing_look(&self) -> bool {
        self.menus.page() == Some(&Page::Looks)
    }

    fn point_at_look(&mut self, place: usize) {
        if self.is_choosing_look() {
            self.highlight(place);
        }
    }

    fn sample_game(&self) -> Option<Game> {
        let mut sample = Game::new(self.assets.data.clone()).ok()?;
        sample.start_level(&self.assets.campaign.levels.first()?.map, Mode::Single).ok()?;
        for _ in 0..SAMPLE_TICKS {
            sample.advance(Game::TICK);
        }
        Some(sample)
    }
}
