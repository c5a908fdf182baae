//! The words that a host puts in place of the game's English ones. The English text is the key.

use std::fmt::{Display, Write};
use std::sync::Arc;

/// A table of translations. Whatever it lacks stays English, so the default is English throughout.
///
/// ```
/// let words = gloom::host::Words::new([["{kills} OF {monsters}", "{kills} VON {monsters}"].map(String::from)]);
/// assert_eq!(words.fill("{kills} OF {monsters}", &[&3, &20]), "3 VON 20");
/// assert_eq!(words.get("BACK"), "BACK");
/// ```
#[derive(Debug, Clone, Default)]
pub struct Words(Option<Arc<Vec<[String; 2]>>>);

impl Words {
    /// Takes each English text with its translation.
    pub fn new(pairs: impl Into<Vec<[String; 2]>>) -> Self {
        Self(Some(Arc::new(pairs.into())))
    }

    /// The translation of a whole text.
    #[inline(never)]
    pub fn get<'a>(&'a self, english: &'a str) -> &'a str {
        let pairs = self.0.as_deref().map_or(&[][..], Vec::as_slice);
        pairs.iter().find(|[key, _]| key == english).map_or(english, |[_, translation]| translation)
    }

    /// The translation of a text with `{placeholders}`. The values come in the order of the English ones.
    #[inline(never)]
    pub fn fill(&self, english: &str, values: &[&dyn Display]) -> String {
        let mut text = String::new();
        self.write(&mut text, english, values);
        text
    }

    /// As `fill`, but onto the end of a text, so that a frame need not allocate.
    pub(crate) fn write(&self, out: &mut String, english: &str, values: &[&dyn Display]) {
        let mut rest = self.get(english);
        while let Some((before, name, after)) = next_placeholder(rest) {
            out.push_str(before);
            let (mut names, mut values) = (english, values.iter());
            while let (Some((_, known, later)), Some(value)) = (next_placeholder(names), values.next()) {
                if known == name {
                    _ = write!(out, "{value}");
                }
                names = later;
            }
            rest = after;
        }
        out.push_str(rest);
    }

    /// Puts a text's translation in its place.
    #[inline(never)]
    pub(crate) fn replace(&self, text: &mut String) {
        *text = self.get(text).to_owned();
    }
}

/// The text before the first placeholder, its name, and the text after it.
#[inline(never)]
fn next_placeholder(text: &str) -> Option<(&str, &str, &str)> {
    let (before, rest) = text.split_once('{')?;
    let (name, after) = rest.split_once('}')?;
    Some((before, name, after))
}

#[cfg(test)]
mod tests {
    use super::Words;

    fn filled(translation: &str) -> String {
        Words::new([["{a} OF {b}", translation].map(String::from)]).fill("{a} OF {b}", &[&"{b}", &2])
    }

    #[test]
    fn a_translation_may_reorder_its_placeholders_and_a_value_is_only_text() {
        assert_eq!(filled("VON {b}: {a}"), "VON 2: {b}");
    }

    #[test]
    fn a_faulty_translation_loses_only_its_own_placeholders() {
        assert_eq!(filled("{c}{b} } {"), "2 } {");
    }
}
