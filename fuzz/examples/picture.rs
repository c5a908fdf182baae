//! A picture that loads has whole rows.

#![no_main]

use gloom::formats::picture::Picture;

libfuzzer_sys::fuzz_target!(|file: &[u8]| {
    if let Ok(picture) = Picture::parse(file) {
        assert_eq!(picture.pixels.len(), picture.width * picture.height());
    }
});
