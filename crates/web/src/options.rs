//! The options, by the names and values in their table.

use gloom::host::{Hosting, Setting};
use wasm_bindgen::prelude::*;

use crate::game::Game;

/// wasm-bindgen cannot write a signature in which one argument's type depends on another's.
#[wasm_bindgen(typescript_custom_section)]
const SIGNATURES: &str = r#"
export interface Game {
  option<Name extends keyof Options>(name: Name): Options[Name];
  /** Sets an option for this visit only. */
  impose<Name extends keyof Options>(name: Name, value: Options[Name]): void;
  /** Changes an option's default. */
  suggest<Name extends keyof Options>(name: Name, value: Options[Name]): void;
}
/** Whether an option can be set to some text. */
export function isOptionValue<Name extends keyof Options>(name: Name, text: string): text is Options[Name];
"#;

fn setting(name: &str) -> Result<Setting, JsError> {
    Setting::named(name).ok_or_else(|| JsError::new(&format!("there is no option \"{name}\"")))
}

fn no_such_value(name: &str, value: &str) -> JsError {
    JsError::new(&format!("the option \"{name}\" cannot be \"{value}\""))
}

#[wasm_bindgen(js_name = isOptionValue, skip_typescript)]
pub fn is_option_value(name: &str, text: &str) -> Result<bool, JsError> {
    Ok(setting(name)?.values().contains(&text))
}

#[wasm_bindgen]
impl Game {
    /// The options and the keys, as they are stored.
    pub fn settings(&self) -> String {
        self.inner.settings().to_string()
    }

    #[wasm_bindgen(js_name = restoreSettings)]
    pub fn restore_settings(&mut self, text: &str) {
        self.inner.settings_mut().restore(text);
    }

    #[wasm_bindgen(skip_typescript)]
    pub fn option(&self, name: &str) -> Result<String, JsError> {
        Ok(self.inner.settings().get(setting(name)?).to_owned())
    }

    #[wasm_bindgen(skip_typescript)]
    pub fn impose(&mut self, name: &str, value: &str) -> Result<(), JsError> {
        self.inner.settings_mut().impose(setting(name)?, value).ok_or_else(|| no_such_value(name, value))
    }

    #[wasm_bindgen(skip_typescript)]
    pub fn suggest(&mut self, name: &str, value: &str) -> Result<(), JsError> {
        self.inner.settings_mut().suggest(setting(name)?, value).ok_or_else(|| no_such_value(name, value))
    }
}
