//! Unpacking never panics, and never makes more than the largest file allowed.

#![no_main]

use gloom::formats::crunch::{MAX_FILE_BYTES, unpack};

libfuzzer_sys::fuzz_target!(|file: &[u8]| {
    if let Ok(plain) = unpack(file) {
        assert!(plain.len() <= MAX_FILE_BYTES);
    }
});
