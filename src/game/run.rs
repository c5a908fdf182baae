//! The levels of a game that are over.

use std::sync::{Arc, OnceLock};

use crate::replay::{DataId, Replay, Take};

#[derive(Default)]
pub struct Run {
    takes: Vec<Take>,
    /// Written once a level, and not for every automatic save.
    text: OnceLock<Arc<str>>,
}

impl Run {
    pub fn new(takes: Vec<Take>) -> Self {
        Self { takes, text: OnceLock::new() }
    }

    pub fn takes(&self) -> &[Take] {
        &self.takes
    }

    pub fn push(&mut self, take: Take) {
        self.takes.push(take);
        self.takes.drain(..Replay::levels_too_many(&self.takes));
        self.text.take();
    }

    /// The levels as a replay, if there are any.
    pub fn text(&self, data: &DataId) -> Option<Arc<str>> {
        let write = || Replay::new(Some(data.clone()), self.takes.clone()).to_string().into();
        (!self.takes.is_empty()).then(|| Arc::clone(self.text.get_or_init(write)))
    }
}
