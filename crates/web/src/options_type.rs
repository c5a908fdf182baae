//! Writes TypeScript's `Options` from the table of options, as the crate is compiled.
//!
//! tsify derives the other types. This one comes from values, so it takes `const` code, which has no `for` or `String`.
#![allow(dead_code, reason = "the lint does not see the use in a custom section")]

use gloom::host::Setting;
use wasm_bindgen::prelude::*;

/// The compiler stops with an error if the options outgrow this.
const CAPACITY: usize = 16 * 1024;

struct Text {
    bytes: [u8; CAPACITY],
    length: usize,
}

impl Text {
    const fn push(&mut self, pieces: &[&str]) {
        let mut number = 0;
        while number < pieces.len() {
            let piece = pieces[number].as_bytes();
            self.bytes.split_at_mut(self.length).1.split_at_mut(piece.len()).0.copy_from_slice(piece);
            self.length += piece.len();
            number += 1;
        }
    }

    const fn as_str(&self) -> &str {
        match str::from_utf8(self.bytes.split_at(self.length).0) {
            Ok(text) => text,
            Err(_) => panic!("only whole strings are pushed"),
        }
    }
}

const fn interface_of(mut settings: &[Setting]) -> Text {
    let mut text = Text { bytes: [0; CAPACITY], length: 0 };
    text.push(&["/** The values of each option, by its name. */\nexport interface Options {\n"]);
    while let [setting, later_settings @ ..] = settings {
        text.push(&["  \"", setting.name(), "\":"]);
        let mut values = setting.values();
        while let [value, later_values @ ..] = values {
            text.push(&[" | \"", value, "\""]);
            values = later_values;
        }
        text.push(&[";\n"]);
        settings = later_settings;
    }
    text.push(&["}"]);
    text
}

const INTERFACE: &Text = &interface_of(Setting::ALL);

#[wasm_bindgen(typescript_custom_section)]
const OPTIONS: &str = INTERFACE.as_str();

#[cfg(test)]
mod tests {
    use wasm_bindgen_test::wasm_bindgen_test;

    use super::*;

    #[wasm_bindgen_test]
    fn every_option_has_a_line_with_its_values() {
        let lines: Vec<&str> = INTERFACE.as_str().lines().filter(|line| line.ends_with(';')).collect();
        assert_eq!(lines.len(), Setting::ALL.len());
        assert!(lines.contains(&r#"  "scaling": | "sharp" | "fill" | "crt";"#));
    }
}
