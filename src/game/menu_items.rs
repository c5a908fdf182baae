//! What each menu offers, except for those of the options.

use super::level_screen::LevelScreen;
use super::option_items::action_label;
use super::page::{Choice, Page};
use super::{Game, Request};
use crate::ui::combat;
use crate::ui::menu::Menu;
use crate::ui::settings::{OptionsPage, Setting};
use crate::world::Mode;

/// The top of the game's name on the title picture, which the first menus keep above.
const ABOVE_NAME: i32 = 168;
const ROW_HEIGHT: i32 = 16;

impl Game {
    /// The menu that is showing, and the place of its highlighted item.
    pub(super) fn open_menu(&self) -> Option<(Menu<Choice>, usize)> {
        let (page, highlighted) = self.menus.top()?;
        let menu = self.menu(page);
        // A menu can lose items while it is open, as when Rebirth stops working.
        let highlighted = highlighted.min(menu.items.len() - 1);
        Some((menu, highlighted))
    }

    fn menu(&self, page: &Page) -> Menu<Choice> {
        let mut menu = Menu::new(page.heading());
        match *page {
            Page::Looks => self.looks_menu(&mut menu),
            Page::Main => self.main_menu(&mut menu),
            Page::Start(mode) => self.start_menu(&mut menu, mode),
            Page::Levels(mode) => self.offer_levels(&mut menu, mode, Choice::Campaign),
            Page::Ending => self.ending_results_menu(&mut menu),
            Page::Strict(mode) => self.strict_menu(&mut menu, mode),
            Page::Results | Page::LevelDone => self.results_menu(&mut menu, page),
            Page::Combat => self.combat_menu(&mut menu),
            Page::Pause => self.pause_menu(&mut menu),
            Page::Options(page) => self.options(&mut menu, page),
            Page::Guide => self.guide_menu(&mut menu),
            Page::Card(section, place) => self.card_menu(&mut menu, section, place),
            Page::Keys => self.keys(&mut menu),
            Page::Binding(action) => {
                menu.heading.push(action_label(action));
                menu.add("CANCEL", Choice::Back);
                menu.hint = "OR ESC TO CANCEL".to_owned();
            }
            Page::GameOver | Page::Full | Page::Winner(_) | Page::ReplayOver | Page::Diverged => {
                self.ending_menu(&mut menu, page)
            }
            #[cfg(feature = "window")]
            Page::Own(ref own) => own.fill(&mut menu),
            Page::Problem(ref message) => {
                menu.add("OK", Choice::Back);
                menu.hint.clone_from(message);
            }
        }
        menu.translate(&self.assets.words);
        menu
    }

    pub(super) fn ask(&self, menu: &mut Menu<Choice>, label: &str, request: Request) {
        if self.abilities.offers(request) {
            menu.add(label, Choice::Ask(request));
        }
    }

    fn main_menu(&self, menu: &mut Menu<Choice>) {
        if let Some(place) = self.unlocked.carry_on() {
            let level = place.level.or_else(|| self.assets.campaign.find(&place.map));
            let label = if level.is_some() { "CARRY ON IN LEVEL {number}" } else { "CARRY ON" };
            menu.add(
                self.assets.words.fill(label, &[&(level.unwrap_or(0) + 1)]),
                Choice::Ask(Request::CarryOn),
            );
        }
        let one_player = if self.unlocked.levels() > 1 {
            Choice::Open(Page::Start(Mode::Single))
        } else {
            Choice::Campaign(Mode::Single, 0)
        };
        menu.add("ONE PLAYER GAME", one_player);
        menu.add("TWO PLAYER GAME", Choice::Open(Page::Start(Mode::Coop)));
        menu.add("TWO PLAYER COMBAT", Choice::Open(Page::Combat));
        menu.add("STRICT RUN", Choice::Open(Page::Strict(Mode::Single)));
        self.offer(menu, Setting::Skill);
        self.ask(menu, "REMOTE LINK", Request::Link);
        self.ask(menu, "SAVES AND REPLAYS", Request::Saves);
        menu.add("OPTIONS", Choice::Open(Page::Options(OptionsPage::Main)));
        menu.add("GUIDE", Choice::Open(Page::Guide));
        let has_games = self.abilities.games && self.abilities.offers(Request::Files);
        if has_games {
            self.ask(menu, "CHOOSE A GAME", Request::Files);
        }
        self.ask(menu, "YOUR OWN FILES", Request::Files);
        self.ask(menu, "LEVEL EDITOR", Request::Editor);
        menu.add(
            if self.assets.is_named() { "ABOUT THIS GAME" } else { self.assets.edition.texts.menu.about },
            Choice::About,
        );
        #[cfg(feature = "window")]
        if self.abilities.is_window {
            menu.add("EXIT", Choice::Ask(Request::Exit));
        }
        menu.hint = if self.unlocked.has_cheats() { "CHEAT KEYS ON: 0 TO 5 AND H" } else { "" }.to_owned();
        // The extra items go downwards, as there is no room above.
        let extras = i32::from(has_games) + i32::from(self.unlocked.carry_on().is_some());
        menu.bottom = Some(ABOVE_NAME + extras * ROW_HEIGHT);
    }

    fn start_menu(&self, menu: &mut Menu<Choice>, mode: Mode) {
        menu.add("START NEW GAME", Choice::Campaign(mode, 0));
        for (number, level) in self.assets.campaign.levels[..self.unlocked.levels()].iter().enumerate() {
            if let Some(name) = &level.checkpoint {
                menu.add(
                    self.assets
                        .words
                        .fill("CONTINUE FROM {place}", &[&format!("{name:.26}").to_ascii_uppercase()]),
                    Choice::Campaign(mode, number),
                );
            }
        }
        if self.unlocked.levels() > 1 {
            menu.add("SELECT A LEVEL", Choice::Open(Page::Levels(mode)));
        }
        if mode == Mode::Coop {
            menu.add("STRICT RUN", Choice::Open(Page::Strict(mode)));
            self.devices(menu);
        }
        menu.add("BACK", Choice::Back);
    }

    fn combat_menu(&self, menu: &mut Menu<Choice>) {
        for (series, name) in self.assets.series() {
            if !combat::arenas(&self.assets, series).is_empty() {
                menu.add(self.assets.words.fill("PLAY {series}", &[&name]), Choice::Series(series));
            }
        }
        menu.add(
            self.assets.words.fill("START WITH {count} LIVES", &[&self.menus.combat_lives()]),
            Choice::CombatLives,
        );
        self.devices(menu);
        menu.add("BACK", Choice::Back);
    }

    fn devices(&self, menu: &mut Menu<Choice>) {
        self.offer(menu, Setting::PlayerOne);
        self.offer(menu, Setting::PlayerTwo);
        let [w, a, s, d, q, e] =
            ["KeyW", "KeyA", "KeyS", "KeyD", "KeyQ", "KeyE"].map(|code| self.key_label(code));
        menu.hint = self.assets.words.fill("{keys}: SPACE FIRES. {left} AND {right} SIDESTEP\nARROWS: ENTER FIRES. COMMA AND PERIOD SIDESTEP", &[&[w, a, s, d].concat(), &q, &e]);
    }

    fn pause_menu(&self, menu: &mut Menu<Choice>) {
        menu.starts_in_middle = true;
        menu.add("CONTINUE", Choice::Back);
        if self.flow.watched().is_some() {
            menu.add("PLAY FROM HERE", Choice::TakeOver);
            self.ask(menu, "MAKE A VIDEO", Request::Video);
        }
        self.offer_race(menu);
        self.offer_way(menu);
        if self.controls.is_shared() && self.flow.level().is_some() {
            self.ask(menu, "REMOTE LINK", Request::Link);
        }
        if self.flow.strict.is_none() {
            self.ask(menu, "SAVES AND REPLAYS", Request::Saves);
        }
        self.offer_link(menu);
        menu.add("OPTIONS", Choice::Open(Page::Options(OptionsPage::Main)));
        menu.add("GUIDE", Choice::Open(Page::Guide));
        self.ask(menu, "FULL SCREEN", Request::Fullscreen);
        // What destroys lies furthest from a click to resume.
        if self.flow.level().is_some_and(LevelScreen::is_local) {
            self.offer_going_back(menu);
        }
        menu.add("QUIT GAME", Choice::Quit);
    }

    pub(super) fn offer_link(&self, menu: &mut Menu<Choice>) {
        if self.has_run() {
            self.ask(menu, "COPY LINK", Request::CopyLink);
        }
    }

    fn offer_going_back(&self, menu: &mut Menu<Choice>) {
        if self.flow.strict.is_some() {
            return menu.add("RESTART THE RUN", Choice::Restart);
        }
        menu.add("REWIND TEN SECONDS", Choice::Rewind);
        menu.add("RESTART LEVEL", Choice::Restart);
        if self.flow.level().is_some_and(LevelScreen::has_attempts) {
            menu.add("UNDO RESTART", Choice::UndoRestart);
        }
    }

    fn ending_menu(&self, menu: &mut Menu<Choice>, page: &Page) {
        menu.starts_in_middle = true;
        match page {
            Page::GameOver if self.flow.is_linked() => {
                menu.add("TRY AGAIN", Choice::Restart);
                menu.hint = "THE LEVEL STARTS WHEN YOU HAVE BOTH CHOSEN IT".to_owned();
            }
            _ if self.flow.is_linked() => {}
            Page::GameOver => {
                self.offer_going_back(menu);
                menu.add("MAKE IT EASIER", Choice::Open(Page::Options(OptionsPage::Difficulty)));
            }
            Page::Full => {
                self.offer_going_back(menu);
                menu.hint = "A SAVE CAN HOLD NO MORE OF IT".to_owned();
            }
            Page::ReplayOver => {
                menu.add("WATCH AGAIN", Choice::WatchAgain);
                menu.add("PLAY FROM HERE", Choice::TakeOver);
                self.offer_race(menu);
                self.ask(menu, "MAKE A VIDEO", Request::Video);
            }
            Page::Diverged => {
                menu.add("PLAY ITS LEVEL FROM THE START", Choice::Back);
                menu.hint = "IT NO LONGER PLAYS AS IT WAS RECORDED".to_owned();
            }
            _ => {}
        }
        menu.add("MAIN MENU", Choice::Quit);
        self.ask(menu, "SAVES AND REPLAYS", Request::Saves);
        if *page != Page::Diverged {
            self.offer_link(menu);
        }
    }
}
