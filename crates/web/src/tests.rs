//! What the page is handed, read as a script reads it.

use js_sys::{Function, JSON, Reflect, Uint8Array};
use wasm_bindgen::prelude::*;
use wasm_bindgen_test::{wasm_bindgen_test, wasm_bindgen_test_configure};

use crate::game::Game;
use crate::options::is_option_value;
use crate::saves::GameStore;
use crate::storage::Data;

wasm_bindgen_test_configure!(run_in_browser);

const TICK_MICROSECONDS: u32 = gloom::Game::TICK.as_micros() as u32;

fn game() -> Game {
    Game::new(&Data(gloom::builtin::game())).unwrap()
}

fn game_in_level() -> Game {
    let mut game = game();
    game.start_level("map1_1", "single").unwrap();
    game.advance(TICK_MICROSECONDS);
    game
}

fn json(value: impl Into<JsValue>) -> String {
    JSON::stringify(&value.into()).unwrap().into()
}

fn field(object: &JsValue, name: &str) -> JsValue {
    Reflect::get(object, &name.into()).unwrap()
}

fn message(error: JsError) -> String {
    field(&error.into(), "message").as_string().unwrap()
}

#[wasm_bindgen_test]
fn the_state_has_null_for_what_is_absent() {
    assert!(field(&game().state().into(), "level").is_null());
    assert!(game().scene().is_null());
    let state = game_in_level().state().into();
    assert_eq!(field(&state, "level"), "map1_1");
    assert_eq!(field(&state, "mode"), "single");
}

#[wasm_bindgen_test]
fn events_and_phases_cross_in_lower_case() {
    let mut game = game_in_level();
    let events: Vec<String> = std::iter::from_fn(|| game.next_event()).take(100).map(json).collect();
    assert!(events.contains(&r#"{"type":"levelstart","level":"map1_1"}"#.to_owned()), "{events:?}");
    assert_eq!(json(game.phase()), r#""steering""#);
    let number = game.phase_number();
    game.pause();
    assert_eq!(json(game.phase()), r#""menu""#);
    assert_ne!(game.phase_number(), number);
}

#[wasm_bindgen_test]
fn a_wrong_name_is_refused_and_changes_nothing() {
    let mut game = game();
    game.impose("scaling", "crt").unwrap();
    assert_eq!(
        message(game.impose("scaling", "huge").unwrap_err()),
        r#"the option "scaling" cannot be "huge""#
    );
    assert_eq!(game.option("scaling").unwrap(), "crt");
    assert_eq!(message(game.option("size").unwrap_err()), r#"there is no option "size""#);
    assert!(is_option_value("view", "wide").unwrap() && !is_option_value("view", "rebirth").unwrap());
    assert!(message(game.start_level("map1_1", "solo").unwrap_err()).contains("single, coop or combat"));
}

#[wasm_bindgen_test]
fn the_frame_widens_over_rebirth() {
    let mut game = game_in_level();
    game.draw();
    assert_eq!([game.frame_width(), game.frame_height()], [game.picture_width(), gloom::Game::HEIGHT]);
    game.impose("renderer", "rebirth").unwrap();
    for (aspect, width) in [(0.5, 320), (16.0 / 9.0, 426), (10.0, 854)] {
        game.offer_rebirth(true, aspect);
        game.draw();
        assert_eq!((game.frame_width(), game.frame_height()), (width, 240));
    }
}

#[wasm_bindgen_test]
fn a_game_that_was_kept_in_a_scripts_store_is_offered_again() {
    let script = "const records = new Map();
        return {
          keys: (prefix) => [...records.keys()].filter((key) => key.startsWith(prefix)),
          get: (key) => records.get(key),
          put: (key, game, time, origin) => records.set(key, { ...game, time, origin }),
          remove: (key) => records.delete(key),
        };";
    let records = Function::new_no_args(script).call0(&JsValue::NULL).unwrap();
    let store = || records.clone().unchecked_into::<GameStore>();
    assert_eq!(game().offer_newest_game(store()), None);

    let mut played = game();
    played.start_autosaving("tab");
    played.start_level("map1_1", "single").unwrap();
    played.key("KeyW", true);
    for _ in 0..50 {
        played.advance(TICK_MICROSECONDS);
    }
    played.pause();
    for (time, progress) in (1..100).zip(std::iter::from_fn(|| played.next_progress())) {
        progress.keep(store(), time.into());
    }

    let key = game().offer_newest_game(store()).unwrap();
    let record = field(&records, "get").unchecked_into::<Function>().call1(&records, &key.into()).unwrap();
    assert_eq!(field(&record, "text").as_string(), played.save());
    assert_eq!(field(&record, "thumbnail").dyn_into::<Uint8Array>().unwrap().length(), 4 * 160 * 120);
}
