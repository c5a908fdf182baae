//! The host with no window. Every test names the built-in game, and none chooses the download.

use std::fs;
use std::path::Path;

use clap::Parser;
use gloom::host::Devices;
use gloom::{Replay, Skill};
use tempfile::TempDir;

use super::*;

const LEVEL: &str = include_str!(concat!(env!("CARGO_MANIFEST_DIR"), "/tests/builtin/map-v1.txt"));

#[derive(Parser)]
struct Line {
    #[command(flatten)]
    args: Args,
}

fn try_start(home: &TempDir, flags: &str) -> Result<Host> {
    let Line { args } = Line::parse_from(["play"].into_iter().chain(flags.split_whitespace()));
    let mut host = Host::start(Folder(home.path().join("gloom")), &args)?;
    host.settle();
    Ok(host)
}

fn start(home: &TempDir, flags: &str) -> Host {
    try_start(home, &format!("--data builtin {flags}")).unwrap()
}

impl Host {
    fn tap(&mut self, code: &str) {
        self.game.key(code, true);
        self.game.key(code, false);
        self.settle();
    }

    /// Chooses the first item that starts with each of these in turn.
    #[track_caller]
    fn choose(&mut self, labels: &[&str]) {
        for label in labels {
            let state = self.game.state();
            let place = state.menu.iter().position(|item| item.starts_with(label));
            let Some(place) = place else { panic!("there is no {label} in {:?}", state.menu) };
            (0..(place + state.menu.len() - state.chosen.unwrap()) % state.menu.len())
                .for_each(|_| self.tap("ArrowDown"));
            self.tap("Enter");
        }
    }

    fn walk(&mut self, ticks: u32) {
        self.game.resume();
        self.game.key("KeyW", true);
        (0..ticks).for_each(|_| self.game.advance(Game::TICK));
        self.game.key("KeyW", false);
        self.tap("Escape");
    }

    fn open_main_menu(&mut self) {
        self.game.show_title();
        self.tap("Enter");
    }

    fn drop_file(&mut self, home: &TempDir, name: &str, text: impl AsRef<[u8]>) {
        fs::write(home.path().join(name), text).unwrap();
        self.take_files(vec![home.path().join(name)]);
        self.settle();
    }

    fn stored_ticks(&self) -> Vec<u32> {
        self.keeper.flush();
        let entries = self.folder.entries(self.game.data_id().digest);
        let ticks = |path: &Path| Replay::parse(&fs::read_to_string(path).unwrap()).unwrap().ticks();
        let mut ticks: Vec<u32> = entries.iter().map(|entry| ticks(&entry.path)).collect();
        ticks.sort();
        ticks
    }
}

#[test]
fn the_flags_set_the_level_and_are_not_stored() {
    let home = TempDir::new().unwrap();
    let mut host = start(&home, "--map map1_1 --tile 2 --mode coop --skill easy --look sharp");
    let save = host.game.save().unwrap().to_string();
    assert!(save.contains("map map1_1\ntile 2\nmode coop\n") && save.contains("skill easy"), "{save}");
    host.tap("KeyM");
    host.close().unwrap();
    let settings = start(&home, "").game.settings().clone();
    let values = [Setting::Skill, Setting::Resolution, Setting::Mute].map(|setting| settings.get(setting));
    assert_eq!(values, [Skill::default().into(), "320x240", "on"]);
}

#[test]
fn a_wrong_command_line_is_an_error() {
    let home = TempDir::new().unwrap();
    for (flags, words) in [
        ("--level nowhere", "choose from com1_1"),
        ("--level map1_1 --tile 9", "--tile 9"),
        ("--tile 1", "add --level"),
        ("absent.save", "absent.save"),
    ] {
        let error = format!("{:#}", try_start(&home, &format!("--data builtin {flags}")).err().unwrap());
        assert!(error.contains(words), "{flags}: {error}");
    }
}

#[test]
fn two_windows_that_carry_on_one_game_keep_both() {
    let home = TempDir::new().unwrap();
    let mut first = start(&home, "--level map1_1");
    first.walk(20);
    first.keeper.flush();
    let mut second = start(&home, "");
    second.open_main_menu();
    second.choose(&["CARRY ON"]);
    assert_eq!(second.game.state().players, first.game.state().players);
    second.walk(30);
    first.walk(7);
    for host in [&mut first, &mut second] {
        host.close().unwrap();
    }
    assert_eq!(first.stored_ticks(), [27, 50]);
}

#[test]
fn a_game_that_cannot_be_stored_is_told_of_and_carried_on() {
    let home = TempDir::new().unwrap();
    fs::write(home.path().join("gloom"), "in the way").unwrap();
    let mut host = start(&home, "--level map1_1");
    host.walk(20);
    host.keeper.flush();
    host.open_main_menu();
    assert!(
        host.notices.text(std::time::Instant::now() - Duration::from_secs(1)).contains("not being saved")
    );
    host.choose(&["CARRY ON"]);
    assert_eq!(host.game.state().tick, 20);
    let error = host.close().unwrap_err().to_string();
    let refuge = Path::new(error.split("it is in ").nth(1).unwrap().split(';').next().unwrap());
    assert_eq!(Replay::parse(&fs::read_to_string(refuge.join("1.save")).unwrap()).unwrap().ticks(), 20);
    fs::remove_dir_all(refuge).unwrap();
}

#[test]
fn a_best_and_the_levels_reached_outlast_the_window() {
    let home = TempDir::new().unwrap();
    let mut host = start(&home, "");
    let digest = host.game.data_id().digest;
    let best = include_str!(concat!(env!("CARGO_MANIFEST_DIR"), "/tests/fixtures/version-1.best"));
    let stored = host.game.merge_best("some/key", Some(best));
    host.keeper.hear(&Event::Best { key: "some/key".to_owned() }, &mut host.game);
    host.keeper.hear(&Event::Reached { levels: 2 }, &mut host.game);
    assert!(stored.is_some() && host.folder.reached(digest) == 2);
    assert_eq!(start(&home, "").game.merge_best("some/key", None), stored);
}

#[test]
fn saves_are_kept_played_watched_and_deleted() {
    let home = TempDir::new().unwrap();
    let mut host = start(&home, "--level map1_1");
    host.walk(20);
    host.choose(&["SAVES", "KEEP A SAVE", "KEEP A REPLAY", "BACK"]);
    host.walk(10);
    assert_eq!(host.stored_ticks(), [20, 20, 30]);

    let row = |host: &Host, value: &str| {
        host.game.state().menu.into_iter().find(|row| row.ends_with(value)).unwrap()
    };
    host.choose(&["SAVES"]);
    host.choose(&[&row(&host, "KEPT"), "PLAY ON"]);
    assert_eq!((host.game.state().tick, host.stored_ticks()), (20, vec![20, 20, 20, 30]));
    host.choose(&["SAVES"]);
    host.choose(&[&row(&host, "KEPT"), "DELETE"]);
    host.tap("Enter");
    assert_eq!(host.stored_ticks().len(), 4, "a second press of Enter is no consent");
    host.choose(&["DELETE", "YES"]);
    assert_eq!(host.stored_ticks().len(), 3);
    host.choose(&[&row(&host, "REPLAY"), "WATCH"]);
    assert_eq!(host.game.state().replay.unwrap().length, 20);
}

#[test]
fn a_drop_is_taken_by_what_it_is_and_loses_no_game() {
    let home = TempDir::new().unwrap();
    let mut host = start(&home, "--level map1_1");
    host.walk(20);
    let save = host.game.save().unwrap().to_string();
    host.drop_file(&home, "notes.txt", "nothing");
    assert!(host.game.state().text.contains("notes.txt") && host.game.state().tick == 20);
    host.drop_file(&home, "other.save", "gloom-replay 2\ndata 12345678 Other\nmap map1_1\nend\n");
    assert!(host.game.state().text.contains("other game data") && host.game.state().tick == 20);

    host.drop_file(&home, "mail", format!("# From a friend\n{save}"));
    assert_eq!(host.game.state().replay.unwrap().length, 20);
    host.drop_file(&home, "mine.SAVE (1).txt", &save);
    assert_eq!((host.game.state().tick, host.game.state().replay), (20, None));

    host.drop_file(&home, "hall.txt", LEVEL);
    assert_eq!((host.game.state().level.as_deref(), host.stored_ticks()), (Some("hall"), vec![20, 20]));
    let later = try_start(&home, "--level hall").unwrap();
    assert_eq!(later.paths, ["builtin".into(), home.path().join("hall.txt")]);
}

#[test]
fn every_item_that_asks_the_host_is_served() {
    let home = TempDir::new().unwrap();
    let mut host = start(&home, "--level map1_1");
    host.walk(5);
    let items = host.game.state().menu.join("\n");
    assert!(!items.contains("LINK") && !items.contains("VIDEO"), "{items}");
    host.choose(&["FULL SCREEN"]);
    host.open_main_menu();
    host.choose(&["YOUR OWN FILES", "THE BUILT IN GAME"]);
    assert_eq!(host.generation, 1);
    host.open_main_menu();
    host.choose(&["EXIT"]);
    assert_eq!(host.requests, [Request::Fullscreen, Request::Exit]);
}

#[test]
fn a_gamepads_button_is_rebound_and_that_is_stored() {
    let home = TempDir::new().unwrap();
    let mut host = start(&home, "");
    host.gamepads.plug(3, "Pad", true);
    host.plugged.push((3, "Pad".to_owned()));
    let report = |host: &mut Host, is_y_down| {
        let buttons: [bool; 16] = std::array::from_fn(|number| number == 3 && is_y_down);
        let (place, pad) = host.gamepads.read(&mut host.game, 3, &buttons, &[0.0; 4], Game::TICK).unwrap();
        host.game.pad(place, pad);
        host.settle();
    };
    report(&mut host, false);
    host.open_main_menu();
    host.choose(&["OPTIONS", "CONTROLS", "GAMEPADS", "PAD", "MAP"]);
    report(&mut host, true);
    assert!(host.game.state().menu.contains(&"MAP: B Y".to_owned()), "{:?}", host.game.state().menu);
    assert!(host.folder.options().unwrap().contains(" b3=map"));
}
