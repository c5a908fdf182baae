//! The guide's menus: its sections, and the cards of one of them.

use strum::VariantArray;

use super::Game;
use super::page::{Choice, Page};
use crate::deferred;
use crate::edition::Edition;
use crate::ui::canvas::Canvas;
use crate::ui::controls::Action;
use crate::ui::guide::{self, Section, Topic, words};
use crate::ui::menu::Menu;

impl Game {
    /// The rules of the level that is on, or else of a new game.
    fn described_edition(&self) -> &'static Edition {
        self.flow.level().map_or(self.edition_for_new_game(), |level| level.world().edition)
    }

    fn topics(&self, section: Section) -> Vec<Topic> {
        // A player's own map may have what the campaign lacks.
        let cast = self.assets.cast();
        let cast = self.flow.level().map_or(cast, |level| cast.with(&level.world().map));
        section.topics(cast, self.described_edition())
    }

    pub(super) fn guide_menu(&self, menu: &mut Menu<Choice>) {
        for &section in Section::VARIANTS.iter().filter(|&&section| !self.topics(section).is_empty()) {
            menu.add(section.name(), Choice::Open(Page::Card(section, 0)));
        }
        menu.add("BACK", Choice::Back);
        menu.hint = words::SECTIONS_HINT.to_owned();
    }

    pub(super) fn card_menu(&self, menu: &mut Menu<Choice>, section: Section, place: usize) {
        let topics = self.topics(section);
        if let Some(topic) = topics.get(place) {
            (menu.heading, menu.hint) =
                (vec![topic.words(&self.assets).name.to_owned()], topic.text(&self.assets));
        }
        let map_key = self.settings.bindings.keys(Action::Map).first().map(|code| self.key_label(code));
        menu.hint =
            menu.hint.replace(words::MAP_KEY, map_key.as_deref().unwrap_or(self.assets.words.get("map")));
        menu.is_card = true;
        menu.add(
            self.assets.words.fill("NEXT: {number} OF {count}", &[&(place + 1), &topics.len()]),
            Choice::TurnCard,
        );
        menu.add("BACK", Choice::Back);
    }

    /// Goes to the next card or the one before, and round.
    pub(super) fn turn_card(&mut self, forwards: bool) {
        let Some(&Page::Card(section, place)) = self.menus.page() else { return };
        let count = self.topics(section).len().max(1);
        self.menus.pop();
        self.menus.push(Page::Card(section, (place + if forwards { 1 } else { count - 1 }) % count));
    }

    /// The picture of the card that is open.
    pub(super) fn card_picture(&self) -> Option<Canvas> {
        let &Page::Card(section, place) = self.menus.page()? else { return None };
        let topic = *self.topics(section).get(place)?;
        deferred::with(|| guide::picture(topic, &self.assets, self.described_edition()))?
    }
}
