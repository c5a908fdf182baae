//! What a runner's threads share.

use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::{Condvar, Mutex, MutexGuard, PoisonError};
use std::time::Instant;

use super::keys::{Holder, KeyEvent, Keys};
use crate::library::Session;
use crate::library::config::Warn;

/// Strangers must not be able to fill a log.
const MAX_WARNINGS: usize = 20;

pub struct Live {
    inner: Mutex<Inner>,
    changed: Condvar,
    warn: Warn,
    warnings: AtomicUsize,
}

pub struct Inner {
    pub session: Session,
    pub phase: Phase,
    keys: Keys,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Phase {
    Running,
    Paused,
    Stopped,
}

impl Live {
    pub fn new(session: Session, warn: Warn) -> Self {
        let inner = Inner { session, phase: Phase::Running, keys: Keys::default() };
        Self { inner: inner.into(), changed: Condvar::new(), warn, warnings: AtomicUsize::new(0) }
    }

    /// A panic in a caller's closure does not keep the runner from being stopped.
    pub fn lock(&self) -> MutexGuard<'_, Inner> {
        self.inner.lock().unwrap_or_else(PoisonError::into_inner)
    }

    pub fn phase(&self) -> Phase {
        self.lock().phase
    }

    /// A stop is final.
    pub fn set_phase(&self, phase: Phase) {
        let mut inner = self.lock();
        if inner.phase != Phase::Stopped {
            inner.phase = phase;
        }
        self.changed.notify_all();
    }

    /// Waits for the moment `due`, and for the end of any pause. `None` as soon as the runner is stopped.
    pub fn wait_for(&self, due: Instant) -> Option<MutexGuard<'_, Inner>> {
        let time = due.saturating_duration_since(Instant::now());
        let waited =
            self.changed.wait_timeout_while(self.lock(), time, |inner| inner.phase != Phase::Stopped);
        let (inner, _) = waited.unwrap_or_else(PoisonError::into_inner);
        let waited = self.changed.wait_while(inner, |inner| inner.phase == Phase::Paused);
        Some(waited.unwrap_or_else(PoisonError::into_inner)).filter(|inner| inner.phase == Phase::Running)
    }

    pub fn wait_until_stopped(&self) {
        drop(self.changed.wait_while(self.lock(), |inner| inner.phase != Phase::Stopped));
    }

    /// A paused game takes only releases: a press would work its menus unseen.
    pub fn key(&self, holder: Holder, event: &KeyEvent) {
        let Inner { session, phase, keys } = &mut *self.lock();
        if *phase == Phase::Running || !event.down {
            keys.apply(session.game(), holder, event);
        }
    }

    /// Obeys a key line or message.
    pub fn message(&self, holder: Holder, message: &[u8]) {
        match KeyEvent::parse(message) {
            Some(event) => self.key(holder, &event),
            None if message.trim_ascii().is_empty() => {}
            None => {
                let start = String::from_utf8_lossy(&message[..message.len().min(40)]);
                let start = start.trim_end();
                self.warn(&format!(r#"ignored {start:?}: send {{"t":"d","k":"KeyW"}} or "d KeyW""#));
            }
        }
    }

    pub fn leave(&self, holder: Holder) {
        let Inner { session, keys, .. } = &mut *self.lock();
        keys.leave(session.game(), holder);
    }

    /// Reports something that a client did.
    pub fn warn(&self, message: &str) {
        match self.warnings.fetch_add(1, Ordering::Relaxed) {
            ..MAX_WARNINGS => (self.warn)(message),
            MAX_WARNINGS => (self.warn)("further warnings about the stream's input are left out"),
            _ => {}
        }
    }
}
