use std::io::Write;

use gloom::host::{Hosting, Saving, Setting};
use gloom::saves::{Progress, SavedGame, Store, newest};
use gloom::{Game, GameData, Replay};
use tempfile::TempDir;

use super::games::Record;
use super::*;

/// Gloom's, which the fixtures have.
const DIGEST: u32 = 0xc7f3_4047;

fn fixture(name: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/fixtures").join(name)
}

fn empty() -> (TempDir, Folder) {
    let home = TempDir::new().unwrap();
    let folder = Folder(home.path().join("gloom"));
    (home, folder)
}

fn walk(game: &str, number: u32, ticks: u32) -> Progress {
    let text = format!("gloom-replay 1\nmap map1_1\n{ticks} U\n");
    let earlier = Some("gloom-replay 1\nmap map1_2\n".into());
    let key = format!("{DIGEST:08x}/automatic/{game}/{number:08x}");
    Progress {
        key,
        origin: None,
        game: SavedGame { text, earlier, thumbnail: Vec::new(), borrowed_ticks: 7 },
    }
}

fn keep(folder: &Folder, progress: &Progress) -> Result<()> {
    let mut transaction = folder.begin();
    progress.keep(&mut transaction, 5.0);
    transaction.finish()
}

fn files(folder: &Folder) -> Vec<String> {
    let all = walkdir::WalkDir::new(&folder.0).sort_by_file_name().into_iter().flatten();
    let files = all.filter(|file| file.file_type().is_file() && file.file_name() != "lock");
    files.map(|file| file.file_name().display().to_string()).collect()
}

#[test]
fn the_folder_of_version_1_opens() {
    let folder = Folder(fixture("window-1"));
    let mut game = Game::new(GameData::builtin()).unwrap();
    game.settings_mut().restore(&folder.options().unwrap());
    assert_eq!((game.settings().get(Setting::View), folder.reached(DIGEST)), ("wide", 3));
    assert_eq!(folder.shelf().in_use, [Path::new("/games/Gloom3.lha")]);
    assert_eq!(folder.keys("c7f34047/best/", "best"), ["c7f34047/best/1995/single/original/level/map1_1"]);

    let [kept, recent] = &folder.entries(DIGEST)[..] else { panic!("there should be two saves") };
    assert_eq!([&kept.key, &recent.key], [&None, &Some("c7f34047/automatic/ab-1/00000002".to_owned())]);
    let record = Record::read(&recent.path).unwrap();
    let origin = Some("c7f34047/automatic/cd-1/00000009".to_owned());
    assert_eq!((record.time, record.borrowed_ticks, record.origin), (1_700_000_000_000, 4, origin));
    assert_eq!(Replay::parse(&recent.earlier().unwrap()).unwrap().ticks(), 61);
    // The page reads the file as it is.
    assert_eq!(Replay::parse(&read(&kept.path).unwrap()).unwrap().ticks(), 21);
}

#[test]
fn a_save_replaces_only_what_it_continues() {
    let (_home, folder) = empty();
    for progress in [walk("a-1", 1, 10), walk("b-1", 1, 5), walk("a-1", 2, 20)] {
        keep(&folder, &progress).unwrap();
    }
    assert_eq!(files(&folder), ["00000002.earlier", "00000002.save", "00000001.earlier", "00000001.save"]);
    let record = Record::read(&folder.recent(&walk("a-1", 2, 20).key).path).unwrap();
    assert_eq!(record, Record::of(&walk("a-1", 2, 20).game, 5, None));
}

#[test]
fn a_save_that_cannot_be_written_removes_none() {
    let (_home, folder) = empty();
    let (first, second) = (walk("a-1", 1, 10), walk("a-1", 2, 20));
    keep(&folder, &first).unwrap();
    fs::create_dir(folder.recent(&second.key).path).unwrap();
    assert!(keep(&folder, &second).unwrap_err().to_string().starts_with("cannot write"));
    assert_eq!(newest(&folder.begin(), DIGEST, |_| true).unwrap().0, first.key);
}

#[test]
fn a_save_that_the_disk_has_refused_is_tried_again() {
    let (_home, folder) = empty();
    fs::write(&folder.0, "in the way").unwrap();
    let mut autosaver = autosaver::Autosaver::start(folder.clone());
    autosaver.keep(walk("a-1", 1, 10));
    assert!(autosaver.flush().len() == 1 && autosaver.next_failure().is_some());
    fs::remove_file(&folder.0).unwrap();
    autosaver.keep(walk("a-2", 2, 3));
    drop(autosaver);
    assert_eq!(folder.entries(DIGEST).len(), 2);
}

#[test]
fn what_a_later_release_wrote_is_left_alone() {
    let (_home, folder) = empty();
    let later = [
        (folder.path("options", "txt"), "gloom-settings 2\n"),
        (folder.path("c7f34047/reached", "txt"), "gloom-reached 2\n9\n"),
        (folder.path("shelf", "txt"), "gloom-shelf 2\n"),
        (
            folder.recent(&walk("a-1", 1, 1).key).path,
            "# gloom-record 2 time 1 borrowed 0\ngloom-replay 1\nmap map1_1\n",
        ),
    ];
    let mut transaction = folder.begin();
    later.iter().for_each(|(path, text)| transaction.write(path, text));
    transaction.set_options(&["view wide"]);
    transaction.reach(DIGEST, 2);
    transaction.change_shelf(|shelf| shelf.in_use.push("x".into()));
    walk("a-1", 2, 20).keep(&mut transaction, 5.0);
    assert_eq!(transaction.keys("c7f34047/automatic").len(), 2);
    transaction.finish().unwrap();
    later.iter().for_each(|(path, text)| assert_eq!(read(path).unwrap(), *text));
}

#[test]
fn two_windows_keep_each_others_options_and_progress() {
    let (_home, folder) = empty();
    let mut transaction = folder.begin();
    transaction.set_options(&["view wide", "key fire KeyF", "key map KeyG"]);
    transaction.set_options(&["key fire KeyX", "mute on"]);
    transaction.reach(DIGEST, 5);
    transaction.reach(DIGEST, 2);
    assert_eq!(
        folder.options().unwrap(),
        "gloom-settings 1\nview wide\nkey map KeyG\nkey fire KeyX\nmute on\n"
    );
    assert_eq!(folder.reached(DIGEST), 5);
}

#[test]
fn no_key_or_name_leads_out_of_the_folder() {
    let (_home, folder) = empty();
    let key = "1/best/../../a b.c\\d:e";
    let path = folder.path(key, "best");
    assert_eq!(path, folder.0.join("1/best/%2E%2E/%2E%2E/a%20b%2Ec%5Cd%3Ae.best"));
    folder.begin().write(&path, "");
    assert_eq!(folder.keys("1/best/", "best"), [key]);
    assert_eq!(free_path(&folder.0, "../a at 1:05", "save"), folder.0.join("___a at 1.05.save"));
}

#[test]
fn a_backup_of_the_page_is_restored_once() {
    let ((_home, folder), mut game) = (empty(), Game::new(GameData::builtin()).unwrap());
    let restore = |game: &mut Game| backup::restore(&fixture("version-1.backup"), &folder, game).unwrap();
    assert_eq!([restore(&mut game), restore(&mut game)], [2, 0]);
    assert_eq!(
        files(&folder),
        ["00000001.save", "map1_1.best", "The first hall.save", "reached.txt", "options.txt"]
    );
    assert_eq!((game.settings().get(Setting::View), folder.reached(DIGEST)), ("wide", 3));
    assert_eq!(game.merge_best("1995/single/normal/level/map1_1", None), None, "that best is of other data");
}

#[test]
fn a_bad_backup_changes_nothing() {
    let ((home, folder), mut game) = (empty(), Game::new(GameData::builtin()).unwrap());
    let packed = |text: &str| {
        let mut packer =
            flate2::write::GzEncoder::new(b"gloom-backup 1\n".to_vec(), flate2::Compression::fast());
        packer.write_all(text.as_bytes()).unwrap();
        packer.finish().unwrap()
    };
    let (good, whole) =
        ("[\"1/reached\",{\"version\":1,\"levels\":3}]\n", fs::read(fixture("version-1.backup")).unwrap());
    for (bytes, reason) in [
        (whole[..whole.len() - 9].to_vec(), "damaged"),
        (packed(&format!("{good}[")), "damaged"),
        (packed(&good.repeat(10_001)), "limit of 10000"),
        (b"gloom-backup 2\n".to_vec(), "newer version"),
        (Vec::new(), "not a backup"),
    ] {
        let path = home.path().join("bad.backup");
        fs::write(&path, bytes).unwrap();
        let error = backup::restore(&path, &folder, &mut game).unwrap_err().to_string();
        assert!(error.contains(reason) && files(&folder).is_empty(), "{error}");
    }
}
