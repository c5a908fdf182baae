//! How a level went, and at the ending how the campaign did, beside the player's best.

use std::sync::Arc;

use super::bests::Category;
use super::host::Hosting;
use super::page::{Choice, Page};
use super::{Event, Game};
use crate::replay::Recording;
use crate::runs::{Best, Score, Time, Verifier};
use crate::ui::menu::Menu;
use crate::ui::table::Table;
use crate::words::Words;
use crate::world::{Counts, Mode};

#[derive(Clone, Default)]
pub struct Results {
    pub table: Table,
    /// The lines below the table.
    pub remarks: String,
    /// The key of the best that it is compared with.
    key: String,
}

impl Results {
    fn remark(&mut self, line: &str) {
        if !line.is_empty() {
            self.remarks.extend([if self.remarks.is_empty() { "" } else { "\n" }, line]);
        }
    }
}

impl Event {
    pub(super) fn level_end(level: &str, score: Score) -> Self {
        let (Score { ticks, monsters, .. }, Counts { kills, deaths, .. }) = (score, score.together());
        Self::LevelEnd { level: level.to_owned(), ticks, kills, monsters, deaths }
    }
}

impl Game {
    /// Call this when the level that is on has been played to its exit.
    pub(super) fn judge_level(&mut self) {
        let Some(screen) = self.flow.level() else { return };
        let (recording, score) = (screen.timeline().recording_so_far(), Score::of(screen.world()));
        let splits = screen.world().state.tally.event_ticks.to_vec();
        let (category, earlier) = (Category::of(&recording), self.flow.run().ticks());
        let bar = self.bar_to_best(std::slice::from_ref(&recording), earlier);
        let (key, split) = (self.level_key(category, &recording.setup.map), self.split_of_run(score.ticks));
        let best = Best::new(score, splits, self.replay_of(vec![recording]).to_string());
        let mut results = self.compare(score, category, key, best, bar);
        results.remark(&split);
        self.flow.results = results;
    }

    /// Call this when the story that follows the last level is on.
    ///
    /// A save holds only the logs of its earlier levels, so they are played again for their counts.
    pub(super) fn judge_campaign(&mut self) {
        let run = Arc::new(self.replay_of(self.flow.run().recordings().to_vec()));
        let Some(first) = run.recordings.first() else { return };
        let category = Category { difficulty: run.easiest(), ..Category::of(first) };
        let verdict = Verifier::new(Arc::clone(&run), &self.assets).finish(&self.assets);
        let (played, levels) = (verdict.levels.len(), self.assets.campaign.levels.len());
        let splits = verdict.levels.iter().map(|level| level.ticks).collect();
        let best = Best::new(verdict.score(), splits, String::new());
        let results = if played == levels && self.is_new_campaign(first) {
            let bar = self.bar_to_best(&run.recordings, 0);
            self.compare(verdict.score(), category, category.campaign_key(), best, bar)
        } else {
            let mut results = Results {
                table: table(verdict.score(), category.mode, None, &self.assets.words),
                ..Results::default()
            };
            results.remark(&category.words(&self.assets.words));
            results.remark(
                &self.assets.words.fill("OVER THE LAST {played} OF ITS {levels} LEVELS", &[&played, &levels]),
            );
            results
        };
        self.flow.campaign_results = Some(results);
    }

    fn is_new_campaign(&self, Recording { setup, .. }: &Recording) -> bool {
        self.assets.campaign.find(&setup.map) == Some(0) && setup.kits == [Default::default(); 2]
    }

    /// Sets a score beside the best so far, and then keeps what is better in it, unless something bars that.
    fn compare(
        &mut self,
        score: Score,
        category: Category,
        key: String,
        new: Best,
        bar: Option<&str>,
    ) -> Results {
        let (old, words) = (self.best(&key), &self.assets.words);
        let mut table = table(score, category.mode, old.or(Some(&new).filter(|_| bar.is_none())), words);
        let mut news = words.get(bar.unwrap_or("YOUR FIRST FINISH")).to_owned();
        if let (Some(old), None) = (old, bar) {
            let is_better = [
                new.ticks < old.ticks,
                new.kills > old.kills,
                new.pickups > old.pickups,
                new.deaths < old.deaths,
                new.accuracy > old.accuracy,
            ];
            let column = table.rows[0].len() - 2;
            table.marks = (1..).zip(is_better).filter(|&(_, is)| is).map(|(row, _)| (row, column)).collect();
            news = table.marks.iter().fold(String::new(), |news, &(row, _)| {
                let start = if news.is_empty() { [words.get("NEW BEST"), ": "] } else { [&news, ". "] };
                [start[0], start[1], &table.rows[row][0]].concat()
            });
        }
        if bar.is_none() {
            self.add_best(&key, new);
        }
        let mut results = Results { table, remarks: news, key };
        results.remark(&category.words(&self.assets.words));
        results
    }

    /// It lies over the story that follows, or over a level that nothing follows.
    pub(super) fn results_menu(&self, menu: &mut Menu<Choice>, page: &Page) {
        let Results { table, remarks, key } = self.flow.results.clone();
        (menu.table, menu.hint) = (table, remarks);
        let is_linked = self.flow.is_linked();
        if *page == Page::Results {
            menu.add("CONTINUE", Choice::Back);
        } else if self.flow.strict.is_some() {
            menu.add("RUN IT AGAIN", Choice::Restart);
        } else if !is_linked {
            menu.add("PLAY IT AGAIN", Choice::Restart);
        }
        if *page == Page::LevelDone {
            menu.add("MAIN MENU", Choice::Quit);
        }
        let is_in_strict_run = *page == Page::Results && self.flow.strict.is_some();
        if self.best(&key).is_some() && !is_linked && !is_in_strict_run {
            menu.add("RACE YOUR BEST", Choice::RaceBest(key));
        }
        self.offer_link(menu);
        if *page == Page::LevelDone {
            self.ask(menu, "SAVES AND REPLAYS", super::Request::Saves);
        }
    }

    /// Shows the campaign's results if the story has led to its end, and after them the title.
    pub(super) fn end_story(&mut self) {
        let Some(results) = self.flow.campaign_results.take() else { return self.show_title() };
        self.flow.results = results;
        self.controls.carried.stop_play(false, *self.clock);
        self.open(Page::Ending);
    }

    pub(super) fn ending_results_menu(&self, menu: &mut Menu<Choice>) {
        (menu.table, menu.hint) = (self.flow.results.table.clone(), self.flow.results.remarks.clone());
        menu.add("CONTINUE", Choice::Back);
        self.offer_link(menu);
    }
}

/// Two players have a column each, before that of both together.
fn table(score: Score, mode: Mode, best: Option<&Best>, words: &Words) -> Table {
    let column = |name: &str, ticks: Option<u32>, kills: String, [pickups, deaths, accuracy]: [u32; 3]| {
        let time = ticks.map(|ticks| Time(ticks).to_string()).unwrap_or_default();
        [
            words.get(name).to_owned(),
            time,
            kills,
            pickups.to_string(),
            deaths.to_string(),
            format!("{accuracy}%"),
        ]
    };
    let figures = |counts: Counts| [counts.pickups, counts.deaths, counts.accuracy()];
    let mut columns =
        vec![["", "TIME", "KILLS", "PICK-UPS", "DEATHS", "ACCURACY"].map(|name| words.get(name).to_owned())];
    let is_shared = mode != Mode::Single;
    for (name, counts) in ["ONE", "TWO"].into_iter().zip(score.players).filter(|_| is_shared) {
        columns.push(column(name, None, counts.kills.to_string(), figures(counts)));
    }
    let kills = words.fill("{kills} OF {monsters}", &[&score.together().kills, &score.monsters]);
    columns.push(column(
        if is_shared { "BOTH" } else { "" },
        Some(score.ticks),
        kills,
        figures(score.together()),
    ));
    if let Some(&Best { ticks, kills, pickups, deaths, accuracy, .. }) = best {
        columns.push(column("BEST", Some(ticks), kills.to_string(), [pickups, deaths, accuracy]));
    }
    let row = |row: usize| columns.iter().map(|column| column[row].clone()).collect();
    Table { rows: (0..columns[0].len()).map(row).collect(), marks: Vec::new() }
}
