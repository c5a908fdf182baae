//! Tells the page of a panic.

use wasm_bindgen::prelude::*;

#[wasm_bindgen]
extern "C" {
    /// Hears of a panic, after which the instance is of no more use.
    #[wasm_bindgen(typescript_type = "(message: string) => void")]
    pub type PanicListener;

    #[wasm_bindgen(method)]
    fn call(this: &PanicListener, context: JsValue, message: &str);
}

thread_local! {
    static PANIC_LISTENER: std::cell::RefCell<Option<PanicListener>> = const { std::cell::RefCell::new(None) };
}

/// Sends this instance's panics to the console and to `listener`.
#[wasm_bindgen(js_name = onPanic)]
pub fn on_panic(listener: PanicListener) {
    PANIC_LISTENER.set(Some(listener));
    std::panic::set_hook(Box::new(|info| {
        console_error_panic_hook::hook(info);
        PANIC_LISTENER.with_borrow(|listener| {
            if let Some(listener) = listener {
                listener.call(JsValue::NULL, &info.to_string());
            }
        });
    }));
}
