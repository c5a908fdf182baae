//! The menus that are open.

use super::page::Page;
use crate::ui::combat;

pub struct MenuStack {
    /// Innermost last, each with the place of its highlighted item.
    open: Vec<(Page, usize)>,
    /// What the combat menu is set to. It is no option, because it is not stored.
    combat_lives: i16,
}

impl Default for MenuStack {
    fn default() -> Self {
        Self { open: Vec::new(), combat_lives: 3 }
    }
}

impl MenuStack {
    pub fn is_open(&self) -> bool {
        !self.open.is_empty()
    }

    /// The page that is showing.
    pub fn page(&self) -> Option<&Page> {
        self.open.last().map(|(page, _)| page)
    }

    /// The page that is showing, and the place of its highlighted item.
    pub fn top(&self) -> Option<(&Page, usize)> {
        self.open.last().map(|(page, item)| (page, *item))
    }

    /// How many are open.
    pub fn depth(&self) -> usize {
        self.open.len()
    }

    /// The pages, innermost last.
    #[cfg(feature = "window")]
    pub fn pages(&self) -> impl Iterator<Item = &Page> {
        self.open.iter().map(|(page, _)| page)
    }

    /// Whether the pause menu is open, perhaps under others.
    pub fn has_pause_menu(&self) -> bool {
        matches!(self.open.first(), Some((Page::Pause, _)))
    }

    pub fn push(&mut self, page: Page) {
        self.open.push((page, 0));
    }

    pub fn pop(&mut self) {
        self.open.pop();
    }

    pub fn close_all(&mut self) {
        self.open.clear();
    }

    pub fn highlight(&mut self, item: usize) {
        if let Some((_, highlighted)) = self.open.last_mut() {
            *highlighted = item;
        }
    }

    /// How many lives a combat game starts with.
    pub fn combat_lives(&self) -> i16 {
        self.combat_lives
    }

    pub fn step_combat_lives(&mut self, forwards: bool) {
        let lives = self.combat_lives + if forwards { 1 } else { -1 };
        self.combat_lives = lives.clamp(*combat::LIVES.start(), *combat::LIVES.end());
    }
}
