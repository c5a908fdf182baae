//! `gloom fetch`, against servers on loopback.

use gloom::data::manifest;
use tempfile::TempDir;

use crate::server::Server;
use crate::support::*;
use crate::testing;

fn fetch(home: &TempDir, servers: &[&Server], flags: &[&str]) -> (bool, String) {
    let from = servers.iter().flat_map(|server| ["--from", &server.url]);
    run(gloom(home.path()).args(["fetch", "--into", "copy"]).args(from).args(flags))
}

#[test]
fn it_downloads_once_and_repairs_what_has_changed() {
    let Some(folder) = testing::gloom_folder() else { return };
    let (home, server) = (TempDir::new().unwrap(), Server::of(&folder));
    let copy = home.path().join("copy");
    assert!(fetch(&home, &[&server], &[]).0);
    assert_eq!(server.take_requests().len(), manifest::game().count());

    std::fs::write(copy.join("data/maps/map1_1"), "my work").unwrap();
    assert!(fetch(&home, &[&server], &[]).0);
    assert_eq!(server.take_requests(), ["data/maps/map1_1"]);
    assert_eq!(std::fs::read(copy.join("data/maps/map1_1.replaced")).unwrap(), b"my work");

    assert!(fetch(&home, &[&server], &["--tests"]).0);
    assert_eq!(server.take_requests().len(), manifest::tests().count());
    for entry in manifest::game().chain(manifest::tests()) {
        assert!(entry.matches(&std::fs::read(copy.join(entry.path)).unwrap()));
    }
}

#[test]
fn a_wrong_file_is_named_and_not_saved_and_the_next_mirror_supplies_it() {
    let Some(folder) = testing::gloom_folder() else { return };
    let (home, good) = (TempDir::new().unwrap(), Server::of(&folder));
    let altered = Server::start(move |path| {
        let mut bytes = std::fs::read(folder.join(path)).unwrap();
        bytes[20] ^= u8::from(path == "data/objs/troll");
        Ok(bytes)
    });
    let (succeeded, message) = fetch(&home, &[&altered], &[]);
    assert!(!succeeded);
    assert_mentions(&message, &["data/objs/troll", "SHA-256", "run it again"]);
    assert!(!home.path().join("copy/data/objs/troll").exists());

    let first = altered.take_requests();
    assert!(fetch(&home, &[&altered, &good], &[]).0);
    assert_eq!(first.len() + altered.take_requests().len(), manifest::game().count() + 1);
    assert_eq!(good.take_requests(), ["data/objs/troll"]);
}

#[test]
fn a_busy_mirror_is_asked_once() {
    let Some(folder) = testing::gloom_folder() else { return };
    let (home, busy) = (TempDir::new().unwrap(), Server::start(|_| Err(429)));
    assert!(fetch(&home, &[&busy, &Server::of(&folder)], &[]).0);
    assert_eq!(busy.take_requests().len(), 1);
}

#[test]
fn a_failure_names_every_mirror_and_what_it_did() {
    let home = TempDir::new().unwrap();
    let servers =
        [Server::start(|_| Err(429)), Server::start(|_| Err(404)), Server::start(|_| Ok(vec![0; 1 << 20]))];
    let (succeeded, message) = fetch(&home, &servers.each_ref(), &[]);
    assert!(!succeeded);
    assert_mentions(&message, &[&servers[0].url, "429", &servers[1].url, "404", &servers[2].url, "SHA-256"]);
    assert!(servers.iter().all(|server| server.take_requests().len() == 1));
}
