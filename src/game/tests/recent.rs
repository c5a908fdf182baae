//! The list of recent games, as a host with two tabs keeps it.

use std::collections::HashMap;

use super::*;
use crate::Replay;
use crate::replay::{Context, MAX_TICKS, Recording};
use crate::saves::testing::MemoryStore;
use crate::saves::{self, Progress};

fn tab(name: &str) -> Game {
    let mut game = builtin();
    game.start_autosaving(name);
    game
}

fn keep_all(game: &mut Game, store: &mut MemoryStore) {
    while let Some(progress) = game.next_progress() {
        let now = store.0.values().map(|&(_, time)| time).fold(0.0, f64::max) + 1.0;
        progress.keep(store, now);
    }
}

fn texts(store: &MemoryStore) -> Vec<&str> {
    store.0.values().map(|(progress, _)| progress.game.text.as_str()).collect()
}

fn open(game: &mut Game, Progress { key, game: saved, .. }: &Progress) {
    game.load_stored(&saved.text, saved.earlier.as_deref(), Some(key), saved.borrowed_ticks).unwrap();
}

fn new_campaign(game: &mut Game, mode: Mode, level: usize) {
    game.start_campaign(mode, level);
    game.skip_story();
}

fn skip_level(game: &mut Game) {
    let mut limit = Limit::new(1000);
    while game.is_in_level() {
        limit.count();
        game.step([Input { cheat: Some(crate::Cheat::SkipLevel), ..Input::default() }; 2]);
    }
}

/// Every position that has been played, and which follows from which. It knows nothing of keys or logs.
#[derive(Default)]
struct Model {
    parents: Vec<Option<usize>>,
    /// The position at which each stored save was made.
    saved_at: HashMap<String, usize>,
    store: MemoryStore,
    /// Named saves and friends' files.
    files: Vec<(String, usize)>,
    time: f64,
}

struct Tab {
    game: Game,
    position: Option<usize>,
    /// What a restart has left behind.
    undo: Vec<Option<usize>>,
    /// Writes that have failed, and wait for another try.
    unstored: Vec<Progress>,
}

impl Model {
    fn open_tab(&mut self) -> Tab {
        self.time += 1.0;
        let game = tab(&self.time.to_string());
        saves::tidy(&mut self.store, game.data_id().digest, self.time);
        Tab { game, position: None, undo: Vec::new(), unstored: Vec::new() }
    }

    fn move_on(&mut self, tab: &mut Tab) {
        self.parents.push(tab.position);
        tab.position = Some(self.parents.len() - 1);
    }

    /// Writes fail, and those of a closing tab replace nothing.
    fn store(&mut self, tab: &mut Tab, position: Option<usize>, fails: bool, is_closing: bool) {
        while let Some(progress) = tab.game.next_progress() {
            self.saved_at.insert(progress.key.clone(), position.unwrap());
            tab.unstored.insert(0, progress);
        }
        for progress in tab.unstored.drain(..if fails { 0 } else { tab.unstored.len() }) {
            self.time += 1.0;
            if is_closing {
                saves::Store::put(&mut self.store, &progress, self.time);
            } else {
                progress.keep(&mut self.store, self.time);
            }
        }
    }

    fn act(&mut self, tab: &mut Tab, random: &mut fastrand::Rng) {
        let (left, fails) = (tab.position, random.u8(..5) == 0);
        let leaving = tab.game.save().map(|save| save.to_string());
        let (game, action) = (&mut tab.game, random.u8(..16));
        let mode = if random.bool() { Mode::Single } else { Mode::Coop };
        let mut undo = Vec::new();
        match action {
            0..6 if game.flow.level().is_some() => {
                game.menus.close_all();
                if action == 0 {
                    game.rewind(random.u32(..200));
                }
                game.set(0, "hitpoints", 25);
                wander(game, random.u64(..), random.u32(1..150));
                if action == 1 && game.save().unwrap().recordings[0].context == Context::Campaign(0) {
                    skip_level(game);
                    game.skip_story();
                    tab.undo.clear();
                }
                self.move_on(tab);
                return self.store(tab, tab.position, fails, false);
            }
            6 if game.flow.level().is_some() && game.state().tick > 0 => {
                game.restart();
                undo = [std::mem::take(&mut tab.undo), vec![tab.position.take()]].concat();
            }
            7 if game.can_undo_restart() => {
                game.undo_restart();
                tab.position = tab.undo.pop().unwrap();
                undo = std::mem::take(&mut tab.undo);
            }
            8 if left.is_some() => {
                return self.files.extend(game.save().map(|save| (save.to_string(), left.unwrap())));
            }
            9 | 10 if !self.files.is_empty() => {
                let (text, position) = &self.files[random.usize(..self.files.len())];
                game.load_stored(text, None, None, 0).unwrap();
                tab.position = Some(*position);
            }
            11 | 12 if !self.store.0.is_empty() => {
                let (progress, _) = random.choice(self.store.0.values()).unwrap();
                open(game, progress);
                tab.position = Some(self.saved_at[&progress.key]);
            }
            13 => {
                game.pause();
                self.store(tab, left, false, true);
                return *tab = self.open_tab();
            }
            14 => {
                game.show_main_menu();
                tab.position = None;
            }
            _ => {
                new_campaign(game, mode, random.usize(..2));
                tab.position = None;
            }
        }
        tab.undo = undo;
        // The game that was left is saved, and then one that was loaded.
        while let Some(progress) = tab.game.next_progress() {
            let is_left = Some(&progress.game.text) == leaving.as_ref();
            self.saved_at.insert(
                progress.key.clone(),
                if is_left { left.or(tab.position) } else { tab.position }.unwrap(),
            );
            tab.unstored.insert(0, progress);
        }
        self.store(tab, left, fails, false);
    }

    /// The positions that no stored game has come through.
    fn lost(&self) -> Vec<usize> {
        let mut is_kept = vec![false; self.parents.len()];
        for key in self.store.0.keys() {
            for position in std::iter::successors(Some(self.saved_at[key]), |&at| self.parents[at]) {
                is_kept[position] = true;
            }
        }
        (0..is_kept.len()).filter(|&position| !is_kept[position]).collect()
    }
}

#[test]
fn after_random_play_in_two_tabs_every_game_can_still_be_reached() {
    for seed in 0..3 {
        let (mut model, mut random) = (Model::default(), fastrand::Rng::with_seed(seed));
        let mut tabs = [model.open_tab(), model.open_tab()];
        for _ in 0..150 {
            model.act(&mut tabs[random.usize(..2)], &mut random);
        }
        for tab in &mut tabs {
            tab.game.pause();
            model.store(tab, tab.position, false, true);
        }
        let mut visitor = model.open_tab().game;
        assert_eq!(model.lost(), [0; 0], "seed {seed}");
        assert!(model.store.0.len() < model.saved_at.len(), "seed {seed}: nothing was ever replaced");
        for (progress, _) in model.store.0.values() {
            open(&mut visitor, progress);
            assert_eq!(
                visitor.save().unwrap().recordings[0].log.ticks(),
                Replay::parse(&progress.game.text).unwrap().ticks()
            );
        }
    }
}

#[test]
fn one_game_has_one_entry_which_holds_its_whole_run() {
    let (mut game, mut store) = (tab("a"), MemoryStore::default());
    new_campaign(&mut game, Mode::Single, 0);
    wander(&mut game, 1, 300);
    game.rewind(100);
    skip_level(&mut game);
    game.skip_story();
    wander(&mut game, 2, 50);
    game.pause();
    keep_all(&mut game, &mut store);
    assert_eq!(texts(&store), [game.save().unwrap().to_string()]);

    let mut again = tab("b");
    open(&mut again, &store.0.values().next().unwrap().0);
    assert_eq!((again.replay(), again.replay().unwrap().recordings.len()), (game.replay(), 2));
    keep_all(&mut again, &mut store);
    assert_eq!(texts(&store), [game.save().unwrap().to_string()]);
    again.pause();
    assert_eq!(again.next_progress(), None);
    again.resume();
    wander(&mut again, 3, 10);
    again.pause();
    keep_all(&mut again, &mut store);
    assert_eq!(texts(&store), [again.save().unwrap().to_string()]);
}

#[test]
fn a_restart_can_be_undone_and_both_goes_are_kept() {
    let (mut game, mut store) = (tab("a"), MemoryStore::default());
    new_campaign(&mut game, Mode::Single, 0);
    wander(&mut game, 1, 130);
    let first = game.save().unwrap();
    for _ in 0..2 {
        game.pause();
        game.pick("RESTART LEVEL");
    }
    wander(&mut game, 2, 200);
    let second = game.save().unwrap();
    game.pause();
    game.pick("UNDO RESTART");
    assert_eq!(
        (game.save().unwrap(), game.is_paused(), game.can_undo_restart()),
        (first.clone(), true, false)
    );
    keep_all(&mut game, &mut store);
    assert_eq!(texts(&store), [second.to_string(), first.to_string()]);
    let (newest, _) = saves::newest(&store, game.data_id().digest, |_| true).unwrap();
    assert_eq!(store.0[&newest].0.game.text, first.to_string());

    game.rewind(30);
    assert_eq!(game.state().tick, 100);
}

#[test]
fn a_game_that_is_saved_between_levels_has_a_picture_of_play() {
    let mut game = tab("a");
    new_campaign(&mut game, Mode::Single, 0);
    wander(&mut game, 1, 100);
    let in_play = game.next_progress().unwrap().game.thumbnail;
    skip_level(&mut game);
    assert_eq!(std::iter::from_fn(|| game.next_progress()).last().unwrap().game.thumbnail, in_play);
}

#[test]
fn a_save_from_game_over_opens_there_and_no_control_of_play_works_it_until_the_hands_rest() {
    let mut game = tab("a");
    game.load_stored("gloom-replay 1\nmap map1_1\nkit 1 1 1 0 5\n61 U", None, None, 0).unwrap();
    game.key("KeyW", true);
    for _ in 0..2000 {
        if game.is_in_level() {
            game.wait(1);
        }
    }
    let over = game.state();
    assert!(over.text.starts_with("GAME OVER"), "{over:?}");
    game.wait(25);
    game.tap("KeyS");
    assert_eq!(game.state().chosen, over.chosen);
    game.key("KeyW", false);
    game.wait(25);
    game.tap("KeyS");
    assert_ne!(game.state().chosen, over.chosen);

    let mut again = tab("b");
    again.load(&game.save().unwrap()).unwrap();
    again.pause();
    assert_eq!(again.state().text, over.text);
}

#[test]
fn a_friends_save_opens_no_levels() {
    let mut friend = builtin();
    new_campaign(&mut friend, Mode::Single, 1);
    let mut game = tab("a");
    game.load(&friend.save().unwrap()).unwrap();
    skip_level(&mut game);
    assert_eq!((game.state().screen, game.unlocked.levels()), ("story", 0));
    new_campaign(&mut game, Mode::Single, 0);
    skip_level(&mut game);
    assert_eq!(game.unlocked.levels(), 2);
}

#[test]
fn a_replay_is_not_kept_until_it_is_played_on_from_and_then_stays_in_the_campaign() {
    let mut friend = builtin();
    new_campaign(&mut friend, Mode::Single, 0);
    wander(&mut friend, 1, 300);
    let mut game = tab("a");
    game.watch(friend.replay().unwrap()).unwrap();
    game.wait(150);
    game.pause();
    assert_eq!(game.next_progress(), None);
    game.pick("PLAY FROM HERE");
    let kept = Replay::parse(&game.next_progress().unwrap().game.text).unwrap();
    assert_eq!((kept.ticks(), kept.recordings[0].context), (150, Context::Campaign(0)));
}

#[test]
fn a_level_stands_still_when_a_save_could_hold_no_more() {
    let mut game = in_level(Mode::Single);
    let mut recording: Recording = game.save().unwrap().recordings.remove(0);
    let mut limit = Limit::new(10_000_000);
    while !recording.is_full() {
        limit.count();
        let turn = i16::MIN + (recording.log.ticks() % 2) as i16;
        let input =
            Input { forward: 1, steer: 1, sidestep: 1, fire: true, turn, cheat: Some(crate::Cheat::Health) };
        recording.log.push(1, [input; 2]);
    }
    assert!(recording.log.ticks() < MAX_TICKS);
    let longest = game.replay_of(vec![recording]);
    assert_eq!(Replay::parse(&longest.to_string()).map(|save| save.ticks()), Ok(longest.ticks()));

    game.watch(longest).unwrap();
    game.seek_replay(u32::MAX);
    game.take_over();
    game.wait(2);
    assert!(game.state().text.starts_with("THIS LEVEL HAS LASTED TOO LONG"), "{:?}", game.state());
}
