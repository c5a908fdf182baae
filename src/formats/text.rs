//! Text files as people's editors save them.

use std::borrow::Cow;

/// The text in a file: UTF-8, or UTF-16 with a byte order mark. What is neither becomes U+FFFD.
///
/// The page's first module must not call this, as it brings the tables of every other encoding with it.
pub fn decode(file: &[u8]) -> Cow<'_, str> {
    encoding_rs::UTF_8.decode(file).0
}

#[cfg(test)]
mod tests {
    use super::decode;

    #[test]
    fn every_encoding_with_a_mark_gives_the_same_text() {
        let text = "café don’t\r\n";
        let marked = format!("\u{feff}{text}");
        let little: Vec<u8> = marked.encode_utf16().flat_map(u16::to_le_bytes).collect();
        let big: Vec<u8> = marked.encode_utf16().flat_map(u16::to_be_bytes).collect();
        for file in [text.as_bytes(), marked.as_bytes(), &little, &big] {
            assert_eq!(decode(file), text);
        }
        assert_eq!(decode(b"caf\xe9"), "caf\u{fffd}");
    }
}
