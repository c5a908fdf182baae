//! The syntax that every text source shares: one statement a line, words between spaces, `;` for comments.

use std::str::{FromStr, SplitWhitespace};

/// What is wrong with a text source, and where.
#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
#[error("line {line}: {reason}")]
pub struct SourceError {
    /// Counted from 1.
    pub line: usize,
    /// What is wrong there.
    pub reason: String,
}

pub type Result<T> = std::result::Result<T, SourceError>;

/// Fails at a line with a formatted reason.
macro_rules! fail {
    ($line:expr, $($reason:tt)+) => {
        return Err($crate::mapkit::SourceError { line: $line, reason: format!($($reason)+) })
    };
}
pub(crate) use fail;

/// The words of one line that are yet to be read.
#[derive(Clone)]
pub struct Statement<'a> {
    pub line: usize,
    /// The whole line less its comment, for what is drawn rather than written.
    pub text: &'a str,
    words: SplitWhitespace<'a>,
}

/// A statement at the margin, and the indented ones under it.
pub struct Block<'a> {
    pub head: Statement<'a>,
    pub body: Vec<Statement<'a>>,
}

/// Every line that says something.
pub fn statements(source: &str) -> impl Iterator<Item = Statement<'_>> {
    let lines = source.trim_start_matches('\u{feff}').lines().flat_map(|line| line.split('\r'));
    (1..).zip(lines).filter_map(|(line, text)| {
        let text = text.split(';').next()?.trim_end();
        (!text.is_empty()).then(|| Statement { line, text, words: text.split_whitespace() })
    })
}

/// Groups statements by their indentation.
pub fn blocks(source: &str) -> Vec<Block<'_>> {
    let mut blocks: Vec<Block> = Vec::new();
    for statement in statements(source) {
        match blocks.last_mut() {
            Some(block) if statement.text.starts_with(' ') => block.body.push(statement),
            _ => blocks.push(Block { head: statement, body: Vec::new() }),
        }
    }
    blocks
}

impl<'a> Iterator for Statement<'a> {
    type Item = &'a str;

    fn next(&mut self) -> Option<&'a str> {
        self.words.next()
    }
}

impl<'a> Statement<'a> {
    /// The next word, where `what` says what belongs there.
    pub fn word(&mut self, what: &str) -> Result<&'a str> {
        let Some(word) = self.next() else { fail!(self.line, "expected {what} at the end of the line") };
        Ok(word)
    }

    /// The next word, as `meaning` understands it.
    pub fn read<T>(&mut self, what: &str, meaning: impl FnOnce(&'a str) -> Option<T>) -> Result<T> {
        let word = self.word(what)?;
        let Some(value) = meaning(word) else { fail!(self.line, "expected {what}, not `{word:.40}`") };
        Ok(value)
    }

    pub fn parse<T: FromStr>(&mut self, what: &str) -> Result<T> {
        self.read(what, |word| word.parse().ok())
    }

    pub fn number(&mut self) -> Result<f32> {
        self.parse("a number")
    }

    pub fn numbers<const N: usize>(&mut self) -> Result<[f32; N]> {
        let mut numbers = [0.0; N];
        for number in &mut numbers {
            *number = self.number()?;
        }
        Ok(numbers)
    }

    /// The words that are left, as a phrase.
    pub fn phrase(&mut self) -> String {
        self.collect::<Vec<_>>().join(" ")
    }

    pub fn has_more(&self) -> bool {
        self.clone().next().is_some()
    }

    /// Checks that nothing is left.
    pub fn end(&mut self) -> Result<()> {
        let Some(word) = self.next() else { return Ok(()) };
        fail!(self.line, "`{word:.40}` is one word too many")
    }
}
