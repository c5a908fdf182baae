//! The benchmark, for tests/bench/run.mjs. The page's own module is built without it.

use serde::Serialize;
use wasm_bindgen::prelude::*;

use crate::storage::Data;
use gloom::bench::Bench;

#[wasm_bindgen]
extern "C" {
    #[wasm_bindgen(js_namespace = performance)]
    fn now() -> f64;
}

/// The figures of `gloom bench --json`.
#[wasm_bindgen]
pub fn bench(data: &Data, size: &str, turns_only: bool) -> Result<JsValue, JsError> {
    let report = Bench { data: &data.0, deluxe: None, size: size.parse()?, threads: 1, now: &now }
        .run(turns_only, |_| {})?;
    Ok(report.serialize(&serde_wasm_bindgen::Serializer::json_compatible())?)
}

/// How many times Rust allocates while a script's function runs.
#[wasm_bindgen(js_name = countAllocations)]
pub fn count_allocations(work: &js_sys::Function) -> Result<f64, JsValue> {
    let mut outcome = Ok(JsValue::NULL);
    let counted = allocation_counter::measure(|| outcome = work.call0(&JsValue::NULL));
    outcome.map(|_| counted.count_total as f64)
}
