//! The code that few players need, which the page downloads on demand.
//!
//! The page's build moves whatever can be reached only through a door into a second wasm module. Every other build
//! has all its code from the start. The state here is global because the code that it speaks of is.

use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

static IS_LACKING: AtomicBool = AtomicBool::new(false);
static WAS_MISSED: AtomicBool = AtomicBool::new(false);

/// Says whether the deferred code has yet to arrive.
pub fn set_lacking(is_lacking: bool) {
    IS_LACKING.store(is_lacking, Relaxed);
}

/// Whether anything has had to do without it since the last call.
pub fn take_miss() -> bool {
    WAS_MISSED.swap(false, Relaxed)
}

/// Whether it is here. If not, the page will hear that it is wanted.
pub(crate) fn ask() -> bool {
    let is_lacking = cfg!(target_arch = "wasm32") && IS_LACKING.load(Relaxed);
    if is_lacking {
        WAS_MISSED.store(true, Relaxed);
    }
    !is_lacking
}

/// Does work whose code is deferred, if that is here. The picture is drawn again when it arrives.
pub(crate) fn with<Outcome>(work: impl FnOnce() -> Outcome) -> Option<Outcome> {
    ask().then(|| door(work))
}

/// Does work that only a user of the deferred code can want. If that is not here, nobody has missed it.
#[inline]
pub(crate) fn if_here(work: impl FnOnce()) {
    if !(cfg!(target_arch = "wasm32") && IS_LACKING.load(Relaxed)) {
        door(work);
    }
}

/// scripts/split.mjs finds this by its name.
#[cfg_attr(target_arch = "wasm32", inline(never))]
fn door<Outcome>(work: impl FnOnce() -> Outcome) -> Outcome {
    work()
}
