//! `gloom play` under Xvfb, with real events. Its title says which screen and which item it is at.
#![cfg(target_os = "linux")]

mod desktop;
#[path = "../data/server.rs"]
#[allow(dead_code, reason = "shared with the tests of the download")]
mod server;
#[path = "../../src/testing/folders.rs"]
#[allow(dead_code, reason = "shared with the unit tests")]
mod testing;

use std::collections::BTreeSet;
use std::fs;
use std::io::Read;
use std::process::Command;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

use desktop::{Desktop, Picture, Play, gloom};
use gloom::host::{Display, Hosting, Request};
use gloom::{Game, GameData, Mode, Replay, Size};
use server::Server;

const WALK: &str = "gloom-replay 1\nmap map1_1\n30 U\n5 R\n";

/// The library's game as a window has it, paused at the end of a save.
fn paused_at(save: &Replay, size: Size) -> Game {
    let mut game = Game::new(GameData::builtin()).unwrap();
    let abilities = game.abilities_mut();
    (abilities.panels, abilities.is_window, abilities.hidden) = (true, true, vec![Request::CopyLink]);
    abilities.display = Some(Display { room: size.into(), automatic_scale: 100 });
    game.set_size(size);
    game.load(save).unwrap();
    game.pause();
    game
}

/// Waits until the window shows the game's frame, enlarged by a whole number. Blending may round differently.
#[track_caller]
fn expect_frame(play: &mut Play, game: &mut Game, zoom: usize, rounding: u8) {
    let (columns, frame) = (game.size().width(), game.frame().as_chunks::<4>().0);
    play.until("the library's picture", |play| {
        let Picture { width, pixels } = play.picture();
        let is_right = |(at, pixel): (usize, &[u8; 3])| {
            let wanted = frame[at / width / zoom * columns + at % width / zoom];
            pixel.iter().zip(wanted).all(|(level, wanted)| level.abs_diff(wanted) <= rounding)
        };
        pixels.len() == frame.len() * zoom * zoom && pixels.iter().enumerate().all(is_right)
    });
}

/// Whether the log of any save has a tick with this among its keys.
fn has_saved(desktop: &Desktop, key: char) -> bool {
    let is_it = |line: &str| line.starts_with(|first: char| first.is_ascii_digit()) && line.contains(key);
    desktop.saves().iter().any(|save| save.to_string().lines().any(is_it))
}

#[test]
fn a_player_walks_quits_and_carries_on_from_the_same_place() {
    let Some(desktop) = Desktop::new("") else { return };
    let mut play = desktop.play("--data builtin --level map1_1 --look original --scale 1");
    desktop.xdotool("keydown w");
    play.until("a save of the walk", |_| has_saved(&desktop, 'U'));
    desktop.xdotool("keyup w");
    assert!(play.close().contains("there is no sound device"));

    let [save] = &desktop.saves()[..] else { panic!("there should be one save") };
    let mut game = paused_at(save, Size::ORIGINAL);
    let mut fresh = Game::new(GameData::builtin()).unwrap();
    fresh.start_level("map1_1", Mode::Single).unwrap();
    let place = |game: &Game| game.state().players.first().map(|player| (player.x, player.z));
    assert_ne!(place(&game), place(&fresh));

    let mut play = desktop.play("--data builtin --look original --scale 2");
    play.expect_title("title");
    play.press("Return", "CARRY ON");
    play.press("Return", "CONTINUE - map1_1");
    expect_frame(&mut play, &mut game, 2, 0);
    desktop.xdotool("key ctrl+q");
    play.expect_success();
    assert_eq!(desktop.saves(), std::slice::from_ref(save));
}

#[test]
fn the_mouse_turns_fires_and_clicks_and_no_way_of_leaving_loses_the_game() {
    let Some(desktop) = Desktop::new("") else { return };
    // However long it takes, the game is not over.
    let folder = desktop.home.path().join(".local/share/gloom");
    fs::create_dir_all(&folder).unwrap();
    fs::write(folder.join("options.txt"), "gloom-settings 1\nendless-lives on\n").unwrap();
    let mut play = desktop.play("--data builtin --level map1_1 --scale 1 --no-opengl");
    play.until("a turn and a shot", |_| {
        // Neither counts until the window has taken the pointer.
        desktop.xdotool("mouseup 1 mousedown 1 mousemove_relative 20 0");
        has_saved(&desktop, '+') && has_saved(&desktop, 'F')
    });
    desktop.xdotool("mouseup 1");
    play.lose_focus();
    play.expect_title("CONTINUE");
    // It is killed outright.
    drop(play);
    let ticks = desktop.saves().iter().map(Replay::ticks).max().unwrap();

    let mut play = desktop.play("--data builtin --look original --scale 1 --no-opengl");
    play.expect_title("title");
    desktop.xdotool("mousemove 5 235 click 1");
    play.expect_title("CARRY ON");
    play.press("Return", "CONTINUE");
    play.press("Escape", "map1_1");
    // Five pictures span more than a tick.
    let mut pictures = BTreeSet::new();
    desktop.xdotool("keydown Left");
    play.until("play", |play| {
        // If the player has died, this starts the next life.
        desktop.xdotool("key space");
        pictures.insert(play.picture().pixels) && pictures.len() == 5
    });
    play.terminate();
    assert!(matches!(&desktop.saves()[..], [later] if later.ticks() > ticks));
}

#[test]
fn the_sharp_picture_is_the_same_with_opengl_and_on_a_machine_without() {
    let Some(desktop) = Desktop::new("") else { return };
    let mut game = paused_at(&Replay::parse(WALK).unwrap(), Size::new(854, 480).unwrap());
    for has_opengl in [true, false] {
        let bare = (!has_opengl).then(|| Desktop::new("-extension GLX").unwrap());
        let desktop = bare.as_ref().unwrap_or(&desktop);
        fs::write(desktop.home.path().join("walk.save"), WALK).unwrap();
        let mut command = gloom(desktop.home.path(), "--data builtin --size 854x480 --no-sound walk.save");
        command.envs(bare.as_ref().map(|_| ("__EGL_VENDOR_LIBRARY_FILENAMES", "")));
        let mut play = desktop.start(&mut command);
        expect_frame(&mut play, &mut game, 1, 3);
        assert_eq!(play.close().contains("OpenGL cannot be used"), !has_opengl);
    }
}

#[test]
fn rebirth_fills_a_resized_window_and_its_screenshot() {
    let Some(desktop) = Desktop::new("") else { return };
    fs::write(desktop.home.path().join("walk.save"), WALK).unwrap();
    let mut play = desktop.play("--data builtin --look rebirth --scale 1 --no-sound walk.save");
    play.resize(600, 300);
    // Classic would leave black bars, and has only sixteen greys.
    play.until("Rebirth at the window's edges", |play| {
        let Picture { width, pixels } = play.picture();
        let edges = pixels.chunks(width).flat_map(|row| row[..50].iter().chain(&row[width - 50..]));
        width == 600 && edges.collect::<BTreeSet<_>>().len() > 20
    });
    desktop.xdotool("key i");
    play.until("a screenshot", |play| play.stderr().contains("map1_1.png"));
    let file = fs::File::open(&desktop.files("png")[0]).unwrap();
    let mut reader = png::Decoder::new(std::io::BufReader::new(file)).read_info().unwrap();
    let mut saved = vec![0; 4 * 600 * 300];
    assert_eq!(reader.next_frame(&mut saved).unwrap().width, 600);
    let saved: Vec<_> = saved.as_chunks().0.iter().map(|&[red, green, blue, _]| [red, green, blue]).collect();
    play.until("the same picture", |play| play.picture().pixels == saved);
    assert!(!play.close().contains("cannot"));
}

#[test]
fn a_dropped_file_is_opened_or_refused() {
    let Some(desktop) = Desktop::new("") else { return };
    let mut play = desktop.play("--data builtin --scale 1 --no-opengl");
    for (name, text, title) in
        [("walk.save", WALK, "CONTINUE - map1_1"), ("cut.replay", "gloom-replay 2\n", "OK - map1_1")]
    {
        fs::write(desktop.home.path().join(name), text).unwrap();
        play.drop_file(&desktop.home.path().join(name));
        play.expect_title(title);
    }
    assert!(play.close().contains("cut.replay: this save or replay is damaged"));
}

#[test]
fn with_no_data_it_offers_the_built_in_game_or_the_download() {
    let (Some(desktop), Some(folder)) = (Desktop::new(""), testing::gloom_folder()) else { return };
    let is_up = Arc::new(AtomicBool::new(false));
    let has_files = is_up.clone();
    let server = Server::start(move |path| {
        fs::read(folder.join(path)).ok().filter(|_| has_files.load(Relaxed)).ok_or(404)
    });
    let flags = format!("--from {} --level map1_2 --scale 1 --no-opengl", server.url);

    let mut play = desktop.play(&flags);
    play.expect_title("DOWNLOAD GLOOM");
    play.press("Down", "PLAY THE BUILT IN GAME");
    play.press("Return", "map1_2");
    assert!(!play.title().ends_with(" - Gloom") && server.take_requests().is_empty());
    play.close();

    let mut play = desktop.play(&flags);
    play.expect_title("DOWNLOAD GLOOM");
    play.press("Return", "OK");
    is_up.store(true, Relaxed);
    play.press("Return", "DOWNLOAD GLOOM");
    play.press("Return", "map1_2 - Gloom");
    play.close();
    assert_eq!(desktop.play(&flags).title(), "map1_2 - Gloom");
}

#[test]
fn the_titles_music_reaches_the_sound_device() {
    let Some(desktop) = Desktop::new("") else { return };
    let (home, pipe) = (desktop.home.path(), desktop.home.path().join("sound"));
    assert!(Command::new("mkfifo").arg(&pipe).status().unwrap().success());
    let device = format!("pcm.default {{ type file; file {pipe:?}; format raw; slave.pcm {{ type null }} }}");
    fs::write(home.join("alsa.conf"), device).unwrap();
    // Open for writing too, it neither waits for the game nor ends.
    let mut pipe = fs::File::options().read(true).write(true).open(pipe).unwrap();
    let listener = std::thread::spawn(move || {
        let mut block = [0; 4096];
        while block.iter().collect::<BTreeSet<_>>().len() < 100 {
            pipe.read_exact(&mut block).unwrap();
        }
        pipe
    });
    let mut play = desktop.play("--data builtin --scale 1 --no-opengl");
    play.until("music", |play| {
        assert!(!play.stderr().contains("no sound device"), "{}", play.stderr());
        listener.is_finished()
    });
}

#[test]
fn with_no_display_it_says_so() {
    let home = tempfile::TempDir::new().unwrap();
    let output = gloom(home.path(), "--data builtin").output().unwrap();
    let said = String::from_utf8(output.stderr).unwrap();
    assert!(output.status.code() == Some(1) && said.contains("there is no display"), "{said}");
    assert!(!said.contains(".rs"), "{said}");
}
