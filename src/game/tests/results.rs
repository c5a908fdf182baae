//! The results, the bests and strict runs, in a campaign of three short corridors.

use super::*;
use crate::data::Files;
use crate::runs::Time;
use crate::{Difficulty, Replay, Skill};

/// Walking straight on takes a pick-up, crosses a line and reaches the exit.
const CORRIDOR: &str = "gloom-map 1\ntextures dock\nwall # 0\nplan\n#####\n#X#m#\n#a###\n#h###\n#2###\n#1###\n#####\nend\n\
                        start\nspawn player1 1 north\nspawn player2 2 north\nspawn health h\nwhen a\nspawn marine m\nexit X\n";
const FIRST_LEVEL: &str = "1995/single/original/level/map1_1";

fn corridors() -> Game {
    let mut data = crate::testing::builtin_data();
    for map in ["maps/map1_1", "maps/map1_2", "maps/map1_3"] {
        data.insert(map, &crate::mapkit::build(CORRIDOR).unwrap());
    }
    let mut game = Game::new(data).unwrap();
    game.abilities_mut().panels = true;
    game.start_autosaving("test");
    game.reach_main_menu();
    game
}

impl Game {
    /// Stands for a while, then walks to the exit. Returns the level's ticks.
    fn walk_out(&mut self, dawdling: u32) -> u32 {
        let level = self.state().level;
        self.wait(dawdling);
        let (mut limit, mut ticks) = (Limit::new(500), 0);
        while self.is_in_level() && self.state().level == level {
            limit.count();
            self.step([Input { forward: 1, ..Input::default() }; 2]);
            let end = self.events().into_iter().find_map(|event| match event {
                Event::LevelEnd { ticks, .. } => Some(ticks),
                _ => None,
            });
            ticks = end.unwrap_or(0);
        }
        ticks
    }

    fn begin_campaign(&mut self) {
        self.start_campaign(Mode::Single, 0);
        self.skip_story();
    }

    fn hurry_through_the_ending(&mut self) {
        self.pick("CONTINUE");
        for _ in 0..20 {
            self.tap("Space");
            self.wait(5);
        }
    }

    fn best_ticks(&self, key: &str) -> Option<u32> {
        self.best(key).map(|best| best.ticks)
    }

    fn begin_strict_run(&mut self, course: &str) {
        self.show_main_menu();
        self.pick("STRICT RUN");
        self.pick(course);
    }
}

#[test]
fn the_results_come_before_the_story_and_compare_with_the_best() {
    let mut game = corridors();
    game.begin_campaign();
    let slow = Time(game.walk_out(25));
    let rest = "KILLS 0 OF 1, BEST 0\nPICK-UPS 1, BEST 1\nDEATHS 0, BEST 0\nACCURACY 0%, BEST 0%";
    assert_eq!(
        game.state().text,
        format!("LEVEL COMPLETE\nTIME {slow}, BEST {slow}\n{rest}\nYOUR FIRST FINISH")
    );
    assert_eq!(game.state().menu, ["CONTINUE", "RACE YOUR BEST", "COPY LINK"]);
    assert_eq!(game.save().unwrap().recordings[0].setup.map, "map1_2");

    game.begin_campaign();
    let quick = Time(game.walk_out(0));
    assert_eq!(quick.0 + 25, slow.0);
    assert_eq!(
        game.state().text,
        format!("LEVEL COMPLETE\nTIME {quick}, BEST {slow}\n{rest}\nNEW BEST: TIME")
    );

    game.begin_campaign();
    game.walk_out(50);
    assert_eq!(game.best_ticks(FIRST_LEVEL), Some(quick.0));
    game.pick("RACE YOUR BEST");
    assert_eq!((game.flow.rival.as_ref().unwrap().ticks(), game.state().tick), (quick.0, 0));

    game.show_main_menu();
    game.pick("ONE PLAYER GAME");
    game.pick("SELECT A LEVEL");
    let state = game.state();
    assert!(state.menu[0].ends_with(&format!(": {quick}")) && !state.menu[1].contains("0:"), "{state:?}");
    assert!(state.text.contains("KILLS 0  PICK UPS 1  DEATHS 0"), "{state:?}");
}

#[test]
fn two_players_have_a_column_each() {
    let mut game = corridors();
    game.start_level("map1_1", Mode::Coop).unwrap();
    game.walk_out(0);
    assert!(game.state().text.contains("\nPICK-UPS ONE 0, TWO 1, BOTH 1, BEST 1\n"), "{:?}", game.state());
    assert_eq!(game.best_ticks(FIRST_LEVEL), None);
    assert!(game.verify(&game.replay().unwrap()).unwrap().passes());
}

#[test]
fn another_difficulty_has_bests_of_its_own_and_says_so() {
    let mut game = corridors();
    game.begin_campaign();
    game.set_difficulty(Difficulty { skill: Skill::Easy, endless_lives: true, ..Difficulty::default() });
    game.wait(1);
    game.set_difficulty(Difficulty::default());
    let ticks = game.walk_out(0);
    assert!(game.state().text.ends_with("\nEASY. ENDLESS LIVES"), "{:?}", game.state());
    assert_eq!(game.best_ticks(FIRST_LEVEL), None);
    assert_eq!(game.best_ticks("1995/single/original,skill=easy,endless-lives=on/level/map1_1"), Some(ticks));
}

#[test]
fn a_cheat_sets_no_best() {
    let mut game = corridors();
    game.begin_campaign();
    game.step([Input { cheat: Some(crate::Cheat::Health), ..Input::default() }; 2]);
    game.walk_out(0);
    assert!(game.state().text.ends_with("A CHEAT WAS USED"));
    assert_eq!(game.best_ticks(FIRST_LEVEL), None);
}

#[test]
fn a_strangers_play_sets_no_best_even_after_a_reload_but_the_players_own_does() {
    let mut stranger = corridors();
    stranger.begin_campaign();
    stranger.wait(10);
    let save = stranger.save().unwrap();
    stranger.walk_out(0);

    let mut game = corridors();
    game.watch(stranger.replay().unwrap()).unwrap();
    game.wait(500);
    game.pick("PLAY FROM HERE");
    game.wait(1);
    assert!(game.state().text.ends_with("FROM A REPLAY OR A FILE"), "{:?}", game.state());

    game.load(&save).unwrap();
    game.wait(1);
    game.restart();
    game.undo_restart();
    let kept = game.saved_game().unwrap();
    game.load_stored(&kept.text, None, None, kept.borrowed_ticks).unwrap();
    game.walk_out(0);
    assert_eq!(game.best_ticks(FIRST_LEVEL), None);

    game.skip_story();
    game.wait(10);
    let kept = game.saved_game().unwrap();
    game.load_stored(&kept.text, kept.earlier.as_deref(), None, kept.borrowed_ticks).unwrap();
    let second = game.walk_out(0);
    assert_eq!(game.best_ticks("1995/single/original/level/map1_2"), Some(second));
    game.skip_story();
    game.walk_out(0);
    assert_eq!(game.best_ticks("1995/single/original/campaign"), None);

    game.load(&save).unwrap();
    game.restart();
    let first = game.walk_out(0);
    assert_eq!(game.best_ticks(FIRST_LEVEL), Some(first));
}

#[test]
fn the_ending_has_the_whole_campaign_though_it_was_loaded_on_the_way() {
    let mut game = corridors();
    game.begin_campaign();
    let mut ticks = 0;
    for level in 0..3 {
        game.skip_story();
        let kept = game.saved_game().unwrap();
        game.load_stored(&kept.text, kept.earlier.as_deref(), None, kept.borrowed_ticks).unwrap();
        ticks += game.walk_out(level);
    }
    game.hurry_through_the_ending();
    let (text, time) = (game.state().text, Time(ticks));
    assert!(
        text.contains(&format!(
            "CAMPAIGN COMPLETE\nTIME {time}, BEST {time}\nKILLS 0 OF 3, BEST 0\nPICK-UPS 3"
        )),
        "{text}"
    );
    assert_eq!(game.best("1995/single/original/campaign").unwrap().splits.len(), 3);
    game.pick("CONTINUE");
    game.wait(1);
    assert_eq!(game.state().screen, "title");

    game.start_campaign(Mode::Single, 2);
    game.skip_story();
    game.walk_out(0);
    game.hurry_through_the_ending();
    assert!(game.state().text.ends_with("OVER THE LAST 1 OF ITS 3 LEVELS"));
    assert_eq!(game.best_ticks("1995/single/original/campaign"), Some(ticks));
}

#[test]
fn a_strict_run_cannot_go_back_and_restarts_on_one_key() {
    let mut game = corridors();
    game.begin_campaign();
    game.walk_out(0);
    let carry_on = game.unlocked.carry_on().cloned();
    game.unlocked.unlock_cheats();
    game.begin_strict_run(" 1");
    game.tap("KeyH");
    game.wait(30);
    assert!(game.state().timer.unwrap().starts_with("0:01.20\nBEST 0:0"));

    game.tap("Escape");
    let goes_back = |item: &String| ["REWIND", "SAVES", "UNDO"].iter().any(|word| item.starts_with(word));
    assert!(!game.state().menu.iter().any(goes_back), "{:?}", game.state());
    game.pick("CONTINUE");
    game.key("KeyR", true);
    assert_eq!(game.state().tick, 0);
    game.wait(5);
    assert_eq!((game.state().tick, game.situation()), (5, None));
    game.key("KeyR", false);

    game.walk_out(0);
    assert!(game.state().text.ends_with(". 0:00.20 BEHIND"), "{:?}", game.state());
    assert!(game.verify(&game.replay().unwrap()).unwrap().passes());
    game.tap("KeyR");
    assert_eq!((game.state().tick, game.state().paused), (0, false));
    assert_eq!(game.unlocked.carry_on().cloned(), carry_on);

    game.load(&Replay::parse("gloom-replay 1\nmap map1_1\n9 U").unwrap()).unwrap();
    assert_eq!(game.state().timer, None);
}

#[test]
fn a_strict_campaign_has_splits_at_each_line_and_each_level() {
    let mut game = corridors();
    game.begin_strict_run("THE WHOLE CAMPAIGN");
    let mut ticks = Vec::new();
    for _ in 0..3 {
        game.skip_story();
        ticks.push(game.walk_out(10));
    }
    assert!(game.verify(&game.replay().unwrap()).unwrap().passes());

    game.begin_strict_run("THE WHOLE CAMPAIGN");
    game.walk_out(0);
    assert!(game.state().text.ends_with(&format!("STRICT RUN: {}. 0:00.40 AHEAD", Time(ticks[0] - 10))));
    game.skip_story();
    assert_eq!(game.state().timer, Some(format!("{}\n0:00.40 AHEAD", Time(ticks[0] - 10))));
    game.wait(100);
    assert!(game.state().timer.unwrap().ends_with(&format!("\nBEST {}", Time(ticks[0] + ticks[1]))));
    let mut limit = Limit::new(200);
    while game.world().state.tally.event_ticks == [0; 18] {
        limit.count();
        game.step([Input { forward: 1, ..Input::default() }; 2]);
    }
    assert!(game.state().timer.unwrap().ends_with("\n0:03.20 BEHIND"), "{:?}", game.state());
    game.frame();
    assert_eq!(allocation_counter::measure(|| game.draw_timer()).count_total, 0);

    game.tap("KeyR");
    assert_eq!((game.state().level.unwrap(), game.replay().unwrap().ticks()), ("map1_1".to_owned(), 0));
}
