//! The marks and the verdict of a replay's bar.

use gloom::host::{self, Mark, Reviewing};
use tsify::Ts;
use wasm_bindgen::prelude::*;

use crate::game::Game;
use crate::to_js;

#[wasm_bindgen]
pub struct Review(host::Review);

#[wasm_bindgen]
impl Review {
    #[wasm_bindgen(js_name = takeMarks)]
    pub fn take_marks(&mut self) -> Vec<Ts<Mark>> {
        self.0.take_marks().iter().map(to_js).collect()
    }

    /// A sentence.
    pub fn verdict(&self) -> String {
        self.0.verdict().to_string()
    }

    pub fn passes(&self) -> bool {
        self.0.verdict().passes()
    }
}

#[wasm_bindgen]
impl Game {
    #[wasm_bindgen(js_name = reviewReplay)]
    pub fn review_replay(&self) -> Option<Review> {
        self.inner.review_replay().map(Review)
    }

    #[wasm_bindgen(js_name = advanceReview)]
    pub fn advance_review(&self, review: &mut Review, ticks: u32) -> bool {
        self.inner.advance_review(&mut review.0, ticks)
    }
}
