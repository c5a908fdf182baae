//! A strict run: a level or the campaign against the clock, with no rewind and no loading.

use std::cmp::Ordering;
use std::fmt::Write;

use super::Game;
use super::bests::Category;
use super::page::{Choice, Page};
use crate::formats::letters;
use crate::render::Window;
use crate::replay::{Context, TICKS_PER_SECOND};
use crate::runs::Time;
use crate::ui::canvas::Ink;
use crate::ui::controls::Action;
use crate::ui::menu::Menu;
use crate::words::Words;
use crate::world::{Mode, SINGLE_EVENTS, World};

/// For how long a split is shown.
const SPLIT_TICKS: u32 = 3 * TICKS_PER_SECOND;
const TIMER_TOP: usize = 2;

/// What is run.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Course {
    pub mode: Mode,
    /// One level of the script, or with `None` all of them.
    pub level: Option<usize>,
}

pub struct StrictRun {
    pub course: Course,
    pace: Pace,
    /// Kept so that drawing the timer allocates nothing.
    words: String,
}

/// What the level that is on is timed against.
#[derive(Default)]
struct Pace {
    /// The time of the levels before it.
    earlier: u32,
    /// The player's best for those levels, and for those with this one.
    best_earlier: Option<u32>,
    best_so_far: Option<u32>,
    /// When the level's fastest run set off each event, or 0.
    event_ticks: [u32; SINGLE_EVENTS],
}

/// A time, and the best's at the same point.
struct Lead(u32, u32);

impl Lead {
    fn write(self, words: &Words, out: &mut String) {
        let Self(ours, best) = self;
        let text = match ours.cmp(&best) {
            Ordering::Less => "{time} AHEAD",
            Ordering::Equal => "EVEN",
            Ordering::Greater => "{time} BEHIND",
        };
        words.write(out, text, &[&Time(ours.abs_diff(best))]);
    }
}

impl Pace {
    /// The time, and on a second line a fresh split or else the time to beat.
    fn write(&self, world: &World, words: &Words, out: &mut String) {
        let (now, before) = (world.state.tick, self.best_earlier.unwrap_or(self.earlier));
        let events = world.state.tally.event_ticks.into_iter().zip(self.event_ticks);
        let at_entry = self.best_earlier.filter(|_| self.earlier > 0).map(|_| (0, 0));
        let latest = events.filter(|&(ours, best)| ours > 0 && best > 0).max().or(at_entry);
        _ = writeln!(out, "{}", Time(self.earlier + now));
        match (latest, self.best_so_far) {
            (Some((ours, best)), _) if now < ours + SPLIT_TICKS => {
                Lead(self.earlier + ours, before.saturating_add(best)).write(words, out)
            }
            (_, Some(best)) => words.write(out, "BEST {time}", &[&Time(best)]),
            (_, None) => {}
        }
    }
}

impl Game {
    /// It is a game of its own beside the campaign, so Carry on and the levels that are open stay as they were.
    pub(super) fn start_strict_run(&mut self, course: Course) {
        self.begin_game();
        self.settings.release_difficulty();
        self.flow.strict =
            Some(StrictRun { course, pace: Pace::default(), words: String::with_capacity(64) });
        let map = &self.assets.campaign.levels[course.level.unwrap_or(0)].map;
        self.go_on_to(self.new_recording(map, course.mode, Default::default(), Context::Alone));
    }

    pub(super) fn course(&self) -> Option<Course> {
        self.flow.strict.as_ref().map(|run| run.course)
    }

    /// Whether the rewind key starts the run again just now. In the other menus it may mean "back".
    pub(super) fn restarts_on_rewind(&self) -> bool {
        let is_over = |page: &Page| matches!(page, Page::GameOver | Page::LevelDone);
        self.flow.strict.is_some() && self.flow.level().is_some() && self.menus.page().is_none_or(is_over)
    }

    /// Whether the player is taking ticks back.
    pub(super) fn holds_rewind(&self) -> bool {
        self.flow.strict.is_none() && self.controls.holds(Action::Rewind)
    }

    /// The place in the script of a level that was started by name, if the script goes on from it.
    pub(super) fn place_in_script(&self, map: &str) -> Option<usize> {
        match self.course() {
            None => self.assets.campaign.find(map),
            Some(Course { level: Some(_), .. }) => None,
            Some(_) => Some(self.flow.run().recordings().len() % self.assets.campaign.levels.len()),
        }
    }

    /// Looks up the bests for the level that has just been loaded.
    pub(super) fn set_pace(&mut self) {
        let (Some(course), Some(screen)) = (self.course(), self.flow.level()) else { return };
        let recording = screen.timeline().recording();
        let (category, done) = (Category::of(recording), self.flow.run().recordings().len());
        let level_best = self.best(&self.level_key(category, &recording.setup.map));
        let mut pace = Pace { earlier: self.flow.run().ticks(), ..Pace::default() };
        if course.level.is_some() {
            pace.best_so_far = level_best.map(|best| best.ticks);
        } else {
            [pace.best_earlier, pace.best_so_far] =
                [done, done + 1].map(|count| self.best_of_first(category, count));
        }
        for (tick, &best) in pace.event_ticks.iter_mut().zip(level_best.iter().flat_map(|best| &best.splits))
        {
            *tick = best;
        }
        if let Some(run) = &mut self.flow.strict {
            run.pace = pace;
        }
    }

    /// The time of the campaign's first levels: in its best run, or until it has one, the sum of their own bests.
    fn best_of_first(&self, category: Category, count: usize) -> Option<u32> {
        let campaign = self.best(&category.campaign_key());
        (0..count).try_fold(0, |sum: u32, level| {
            let ticks = match campaign {
                Some(best) => *best.splits.get(level)?,
                None => {
                    self.best(&self.level_key(category, &self.assets.campaign.levels.get(level)?.map))?.ticks
                }
            };
            sum.checked_add(ticks)
        })
    }

    /// What the results say of a strict run, at the end of a level that took so long.
    pub(super) fn split_of_run(&self, ticks: u32) -> String {
        let Some(StrictRun { pace, .. }) = &self.flow.strict else { return String::new() };
        let time = pace.earlier + ticks;
        let mut text = self.assets.words.fill("STRICT RUN: {time}", &[&Time(time)]);
        if let Some(best) = pace.best_so_far {
            text += ". ";
            Lead(time, best).write(&self.assets.words, &mut text);
        }
        text
    }

    pub(super) fn timer_text(&self) -> Option<String> {
        let (run, mut words) = (self.flow.strict.as_ref()?, String::new());
        match self.flow.level() {
            Some(screen) => run.pace.write(screen.world(), &self.assets.words, &mut words),
            None => words = Time(self.flow.run().ticks()).to_string(),
        }
        Some(words.trim_end().to_owned())
    }

    pub(super) fn draw_timer(&mut self) {
        let Some(mut run) = self.flow.strict.take() else { return };
        if let Some(screen) = self.flow.level() {
            run.words.clear();
            run.pace.write(screen.world(), &self.assets.words, &mut run.words);
            let (canvas, mut top) = (&mut self.painter.canvas, TIMER_TOP);
            for (line, face) in run.words.lines().zip([&self.assets.big, &self.assets.small]) {
                let (width, height) = (
                    canvas.width.min(letters::count(line) * face.width as usize + 4),
                    face.height as usize + 1,
                );
                canvas.shade_window(
                    Window { left: (canvas.width - width) / 2, top: top - 1, width, height },
                    150,
                );
                canvas.centre(face, line, top as i32, Ink::White);
                top += height;
            }
        }
        self.flow.strict = Some(run);
    }

    pub(super) fn strict_menu(&self, menu: &mut Menu<Choice>, mode: Mode) {
        let (label, key) =
            (self.assets.words.get("THE WHOLE CAMPAIGN").to_owned(), self.new_category(mode).campaign_key());
        self.offer_with_best(menu, label, &key, Choice::Strict(Course { mode, level: None }));
        self.offer_levels(menu, mode, |mode, level| Choice::Strict(Course { mode, level: Some(level) }));
        let key = self.settings.bindings.keys(Action::Rewind).first().map(|code| self.key_label(code));
        let words = &self.assets.words;
        let restart = if key.is_some() {
            "{key} OR THE REWIND BUTTON STARTS IT AGAIN."
        } else {
            "THE REWIND BUTTON STARTS IT AGAIN."
        };
        let lines = [
            words.get("AGAINST THE CLOCK WITH NO REWIND AND NO LOADING."),
            &words.fill(restart, &[&key.unwrap_or_default()]),
            words
                .get("A REPLAY PROVES THE TIME. IT CANNOT PROVE\nWHO PLAYED OR THAT NOTHING WAS TAKEN BACK."),
            &menu.hint,
        ];
        menu.hint = lines.join("\n");
    }
}
