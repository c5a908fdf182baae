//! The proof as wasm, in a browser: every reference replay against its trace. tests/reference is its native twin.
#![cfg(all(target_arch = "wasm32", feature = "web"))]

#[path = "../testing/traces.rs"]
mod traces;

use wasm_bindgen::JsCast;
use wasm_bindgen_futures::JsFuture;
use wasm_bindgen_test::{console_log, wasm_bindgen_test, wasm_bindgen_test_configure};

use super::Tracer;
use super::games::{EXECUTABLE, as_in_the_oracle, folder_of};
use crate::data::Files;
use crate::machine::Mem;
use crate::world::{Setup, World};
use crate::{GameData, Replay};

wasm_bindgen_test_configure!(run_in_browser);

/// The test runner serves the checkout, and build.sh copies the data to target/test-data.
async fn fetch(path: &str) -> Option<Vec<u8>> {
    let response = JsFuture::from(web_sys::window().unwrap().fetch_with_str(path)).await.unwrap();
    let response: web_sys::Response = Some(response.unchecked_into()).filter(web_sys::Response::ok)?;
    Some(js_sys::Uint8Array::new(&JsFuture::from(response.array_buffer().unwrap()).await.unwrap()).to_vec())
}

async fn text(path: &str) -> Option<String> {
    Some(String::from_utf8(fetch(path).await?).unwrap())
}

/// One of the folders that build.sh has copied, each with a list of its files.
async fn game_data(game: &str) -> Option<GameData> {
    let Some(paths) = text(&format!("/target/test-data/{game}.files")).await else {
        assert!(option_env!("GLOOM_REQUIRE_DATA").is_none(), "the data of {game} is required");
        console_log!("SKIPPED: it needs the data of {game}; set GLOOM_DATA and GLOOM_GAMES");
        return None;
    };
    let mut files = Vec::new();
    for path in paths.lines() {
        files.push((path.to_owned(), fetch(&format!("/target/test-data/{game}/{path}")).await.unwrap()));
    }
    Some(GameData::from_files(files).unwrap())
}

/// Traces the replays of one later game, or of 1995 for `None`, and returns how many there were.
async fn match_traces(game: Option<&str>, data: &GameData) -> usize {
    let mut count = 0;
    for path in text("/target/test-data/replays").await.unwrap().lines() {
        let replay = Replay::parse(&text(&format!("/{path}")).await.unwrap()).unwrap();
        if folder_of(replay.edition()) != game {
            continue;
        }
        let trace = text(&format!("/{}", path.replace(".replay", ".trace"))).await.unwrap();
        if let Err(difference) = traces::compare(&Tracer::trace(data, &replay).unwrap(), &trace) {
            panic!("{path}: {difference}");
        }
        count += 1;
    }
    count
}

#[wasm_bindgen_test]
async fn every_replay_of_1995_matches_its_trace_on_every_line() {
    let Some(data) = game_data("gloom").await else { return };
    assert!(match_traces(None, &data).await >= 41);
}

#[wasm_bindgen_test]
async fn every_replay_of_the_later_engine_matches_its_trace_on_every_line() {
    let Some(gloom) = game_data("gloom").await else { return };
    let mut count = 0;
    for game in ["massacre", "deluxe", "gloom3"] {
        let Some(data) = game_data(game).await else { return };
        let executable = fetch(&format!("/target/test-data/massacre/{EXECUTABLE}")).await.unwrap();
        count += match_traces(Some(game), &as_in_the_oracle(data, &gloom, &executable)).await;
    }
    assert!(count >= 32);
}

#[wasm_bindgen_test]
fn a_dropped_mem_is_reused_and_comes_back_clean() {
    let data = crate::builtin::game();
    let map = data.files().map(|(name, _)| name).find(|name| name.starts_with("maps/")).unwrap().to_owned();
    let setup = Setup { map, tile: "1".to_owned(), ..Setup::default() };
    let used = World::load(Mem::new(), &data, &setup).unwrap().mem.used();
    let pages = core::arch::wasm32::memory_size::<0>();
    for _ in 0..20 {
        World::load(Mem::new(), &data, &setup).unwrap();
    }
    assert_eq!(core::arch::wasm32::memory_size::<0>(), pages);
    assert!(Mem::new().slice(crate::machine::Ptr::<u8>::NULL, used).iter().all(|&byte| byte == 0));
}
