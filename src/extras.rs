//! The code that few players need, which the page downloads on demand.
//!
//! The page's build moves whatever can be reached only through [`with`] into a second wasm module. Every other build
//! has all its code from the start. The state here is global because the code that it speaks of is.

use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

static ARE_LACKING: AtomicBool = AtomicBool::new(false);
static WERE_MISSED: AtomicBool = AtomicBool::new(false);

/// Says whether the extras have yet to arrive.
pub fn set_lacking(are_lacking: bool) {
    ARE_LACKING.store(are_lacking, Relaxed);
}

/// Whether anything has had to do without them since the last call.
pub fn take_miss() -> bool {
    WERE_MISSED.swap(false, Relaxed)
}

/// Whether they are here. If not, the page will hear that they are wanted.
pub(crate) fn ask() -> bool {
    let are_lacking = cfg!(target_arch = "wasm32") && ARE_LACKING.load(Relaxed);
    if are_lacking {
        WERE_MISSED.store(true, Relaxed);
    }
    !are_lacking
}

/// Does work that is among the extras, if they are here. The picture is drawn again when they arrive.
pub(crate) fn with<Outcome>(work: impl FnOnce() -> Outcome) -> Option<Outcome> {
    ask().then(|| door(work))
}

/// scripts/split.mjs finds this by its name.
#[cfg_attr(target_arch = "wasm32", inline(never))]
fn door<Outcome>(work: impl FnOnce() -> Outcome) -> Outcome {
    work()
}
