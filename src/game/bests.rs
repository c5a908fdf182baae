//! Which best a level or a campaign is compared with, and whether it may become one.

use super::page::Choice;
use super::{Event, Game};
use crate::data::Files;
use crate::edition::Edition;
use crate::formats::letters;
use crate::machine::digest;
use crate::replay::{Recording, Replay};
use crate::runs::{Best, Time, has_cheats};
use crate::ui::menu::Menu;
use crate::words::Words;
use crate::world::{Difficulty, Mode};

/// What tells one set of bests from another, with the same game data.
#[derive(Clone, Copy)]
pub struct Category {
    pub edition: &'static Edition,
    pub mode: Mode,
    pub difficulty: Difficulty,
}

impl Category {
    pub fn of(recording: &Recording) -> Self {
        Self { edition: recording.setup.edition, mode: recording.setup.mode, difficulty: recording.easiest() }
    }

    /// `RULES/MODE/DIFFICULTY/SUBJECT`. This is a stored format.
    fn key(self, subject: &str) -> String {
        let difficulty =
            self.difficulty.changes_from(Difficulty::default()).map(|part| part.spelling().join("="));
        let difficulty = difficulty.fold("original".to_owned(), |key, part| key + "," + &part);
        [self.edition.name, self.mode.into(), &difficulty, subject].join("/")
    }

    pub fn campaign_key(self) -> String {
        self.key("campaign")
    }

    /// Such as "EASY. HALF SPEED", and nothing for the game as it was made.
    pub fn words(self, words: &Words) -> String {
        let mut text = String::new();
        for part in self.difficulty.words() {
            text.extend([if text.is_empty() { "" } else { ". " }, words.get(&part.to_ascii_uppercase())]);
        }
        text
    }
}

impl Game {
    /// The data's digest covers only the campaign's maps, so any other map is known by its own.
    pub(super) fn level_key(&self, category: Category, map: &str) -> String {
        let mut subject = ["level/", map].concat().to_ascii_lowercase();
        if self.assets.campaign.find(map).is_none() {
            let mut digest = digest::new();
            digest.update(&self.assets.data.read(&category.edition.files.map_file(map)).unwrap_or_default());
            subject += &format!("/{:08x}", digest.finalize());
        }
        category.key(&subject)
    }

    pub(super) fn best(&self, key: &str) -> Option<&Best> {
        self.unlocked.bests.get(key)
    }

    pub(super) fn add_best(&mut self, key: &str, best: Best) {
        self.unlocked.bests.add(key, best);
        self.outbox.emit(Event::Best { key: key.to_owned() });
    }

    /// Why the levels that begin so many ticks into the run cannot set a best, if they cannot.
    pub(super) fn bar_to_best(&self, levels: &[Recording], first_tick: u32) -> Option<&'static str> {
        if first_tick < self.flow.borrowed_ticks {
            Some("NOT A BEST: IT WAS PLAYED ON FROM A REPLAY OR A FILE")
        } else {
            levels.iter().any(has_cheats).then_some("NOT A BEST: A CHEAT WAS USED")
        }
    }

    /// That of a game that would begin now.
    pub(super) fn new_category(&self, mode: Mode) -> Category {
        Category { edition: self.edition_for_new_game(), mode, difficulty: self.difficulty_in(mode) }
    }

    /// Adds a row with its best time. Below the menu are the other bests of the row that is highlighted.
    pub(super) fn offer_with_best(&self, menu: &mut Menu<Choice>, label: String, key: &str, choice: Choice) {
        let best = self.best(key);
        if let Some(Best { kills, pickups, deaths, accuracy, .. }) = best
            && self.menus.top().is_some_and(|(_, chosen)| chosen == menu.items.len())
        {
            menu.hint = self.assets.words.fill(
                "KILLS {kills}  PICK UPS {pickups}  DEATHS {deaths}  ACCURACY {accuracy} IN 100",
                &[kills, pickups, deaths, accuracy],
            );
        }
        let time = best.map(|best| Time(best.ticks).to_string()).unwrap_or_default();
        let room = ROW_LETTERS - if time.is_empty() { 0 } else { time.len() + 1 };
        menu.add_option(shorten(&label, room).to_ascii_uppercase(), time, choice);
    }

    /// Adds a row for each level that has been reached.
    pub(super) fn offer_levels(
        &self,
        menu: &mut Menu<Choice>,
        mode: Mode,
        choice: fn(Mode, usize) -> Choice,
    ) {
        let category = self.new_category(mode);
        for (number, level) in self.assets.campaign.levels[..self.unlocked.levels().max(1)].iter().enumerate()
        {
            let label = format!("{:2} {}", number + 1, level.caption);
            self.offer_with_best(menu, label, &self.level_key(category, &level.map), choice(mode, number));
        }
        menu.add("BACK", Choice::Back);
        if menu.items.iter().any(|item| item.value.as_ref().is_some_and(|time| !time.is_empty())) {
            let words = category.words(&self.assets.words);
            // A row with no best has a blank line, so that the rows stay where they are as the choice moves.
            let figures = if menu.hint.is_empty() { " " } else { &menu.hint };
            menu.hint = [
                self.assets.words.get("YOUR BESTS"),
                if words.is_empty() { "" } else { ": " },
                &words,
                "\n",
                figures,
            ]
            .concat();
        }
    }

    /// Starts a level again, with the ghost of its fastest run.
    pub(super) fn race_best(&mut self, key: &str) {
        let Some(best) = self.best(key) else { return };
        let started = Replay::parse(&best.replay).map_err(Into::into).and_then(|replay| self.race(replay));
        if let Err(error) = started {
            self.outbox.report(error);
        }
    }
}

/// The width of a menu's rows.
const ROW_LETTERS: usize = 34;

/// Cuts a caption between words.
fn shorten(caption: &str, letters: usize) -> String {
    if letters::count(caption) <= letters {
        return caption.to_owned();
    }
    let start: String = caption.chars().take(letters - 2).collect();
    let between_words = start.rfind([' ', '.']).filter(|&end| end > "21 ".len());
    let end = between_words.or(start.char_indices().last().map(|(at, _)| at));
    format!("{}...", start[..end.unwrap_or(0)].trim_end_matches([' ', '.']))
}
