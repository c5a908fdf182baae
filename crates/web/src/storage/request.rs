//! One file from one address.

use js_sys::{Function, Reflect, Uint8Array};
use wasm_bindgen::prelude::*;
use wasm_bindgen_futures::JsFuture;
use web_sys::{
    AbortController, AbortSignal, ReadableStreamDefaultReader, RequestCache, RequestInit, Response, Window,
};

use gloom::data::manifest::Entry;
use gloom::data::mirrors::{Failure, PATIENCE_SECONDS};

pub fn window() -> Window {
    js_sys::global().unchecked_into()
}

/// A browser does not tell a script why a request failed.
fn connection_failure(_: JsValue) -> Failure {
    Failure::Unreachable("check the connection".into())
}

/// Downloads and verifies a file. `cancel` stops it at once.
pub async fn get(
    address: &str,
    entry: &Entry,
    cache: RequestCache,
    cancel: &AbortSignal,
) -> Result<Vec<u8>, Failure> {
    let mut watchdog = Watchdog::new(cancel).map_err(connection_failure)?;
    match receive(address, entry.size, cache, &mut watchdog).await {
        Ok(bytes) if entry.matches(&bytes) => Ok(bytes),
        Ok(_) => Err(Failure::WrongFile),
        Err(_) if watchdog.signal.aborted() => Err(Failure::Silent),
        Err(failure) => {
            // Browsers keep from scripts which it was, and only the site's owner can mend the second.
            if matches!(failure, Failure::Unreachable(_)) {
                let advice = "failed. Either there is no network, or its host must send Access-Control-Allow-Origin (CORS).";
                web_sys::console::warn_1(&format!("Gloom: {address} {advice}").into());
            }
            Err(failure)
        }
    }
}

/// Reads a body to its end, or until it is longer than `size`.
async fn receive(
    address: &str,
    size: usize,
    cache: RequestCache,
    watchdog: &mut Watchdog<'_>,
) -> Result<Vec<u8>, Failure> {
    let options = RequestInit::new();
    options.set_signal(Some(&watchdog.signal));
    options.set_cache(cache);
    watchdog.restart().map_err(connection_failure)?;
    let response: Response = JsFuture::from(window().fetch_with_str_and_init(address, &options))
        .await
        .map_err(connection_failure)?
        .into();
    if !response.ok() {
        return Err(Failure::of_status(response.status()));
    }
    let body: ReadableStreamDefaultReader =
        response.body().ok_or(Failure::WrongFile)?.get_reader().unchecked_into();
    let mut bytes = Vec::new();
    while bytes.len() <= size {
        watchdog.restart().map_err(connection_failure)?;
        let read = JsFuture::from(body.read()).await.map_err(connection_failure)?;
        let chunk = Reflect::get(&read, &"value".into()).map_err(connection_failure)?;
        if chunk.is_undefined() {
            break;
        }
        bytes.append(&mut chunk.unchecked_into::<Uint8Array>().to_vec());
    }
    Ok(bytes)
}

/// Aborts a request when the server falls silent, when the caller cancels, and when it is dropped.
struct Watchdog<'a> {
    signal: AbortSignal,
    abort: Function,
    cancel: &'a AbortSignal,
    timer: i32,
}

impl<'a> Watchdog<'a> {
    fn new(cancel: &'a AbortSignal) -> Result<Self, JsValue> {
        let controller = AbortController::new()?;
        let abort: Function = Reflect::get(&controller, &"abort".into())?.unchecked_into();
        let abort = abort.bind0(&controller);
        cancel.add_event_listener_with_callback("abort", &abort)?;
        Ok(Self { signal: controller.signal(), abort, cancel, timer: 0 })
    }

    fn restart(&mut self) -> Result<(), JsValue> {
        window().clear_timeout_with_handle(self.timer);
        let delay = 1000 * i32::from(PATIENCE_SECONDS);
        self.timer = window().set_timeout_with_callback_and_timeout_and_arguments_0(&self.abort, delay)?;
        Ok(())
    }
}

impl Drop for Watchdog<'_> {
    fn drop(&mut self) {
        window().clear_timeout_with_handle(self.timer);
        let _ = self.cancel.remove_event_listener_with_callback("abort", &self.abort);
        let _ = self.abort.call0(&JsValue::UNDEFINED);
    }
}
