//! Every course that a level has taken, so that a program can go back to any moment that it has marked.
//!
//! The courses make a tree of stretches of log, which the marks share. So a mark costs the world and the ticks since
//! the last one, and going to one costs the world and the ticks in which the two courses differ.

use std::sync::Arc;

use super::{Log, Note, Timeline};
use crate::world::{Input, Snapshot};

/// The ticks of a course since the stretch before it, with the notes that come before each.
struct Stretch {
    before: Course,
    last_tick: u32,
    runs: Vec<(u32, [Input; 2])>,
    notes: Vec<(u32, Note)>,
}

/// A long course would overflow the stack if each stretch dropped the one before.
impl Drop for Stretch {
    fn drop(&mut self) {
        let mut next = self.before.take();
        while let Some(mut stretch) = next.and_then(Arc::into_inner) {
            next = stretch.before.take();
        }
    }
}

/// By its last stretch.
type Course = Option<Arc<Stretch>>;

fn length(course: &Course) -> u32 {
    course.as_ref().map_or(0, |stretch| stretch.last_tick)
}

/// One moment of one course.
pub(crate) struct Mark {
    world: Snapshot,
    course: Course,
    /// What is to happen before the next tick.
    notes: Vec<Note>,
}

impl Mark {
    pub fn tick(&self) -> u32 {
        self.world.tick()
    }
}

/// It belongs to one timeline, which must be at its log's end, and must not be rewound by other means.
#[derive(Default)]
pub(crate) struct History {
    /// What the timeline's log starts with.
    course: Course,
}

impl History {
    pub fn mark(&mut self, timeline: &Timeline) -> Mark {
        let (log, now, known) = (&timeline.recording().log, timeline.tick(), length(&self.course));
        if now > known {
            let runs = log.runs[log.runs.partition_point(|&(last, _)| last <= known)..].to_vec();
            let notes = log.notes[log.notes_before(known)..log.notes_before(now)].to_vec();
            self.course = Some(Arc::new(Stretch { before: self.course.take(), last_tick: now, runs, notes }));
        }
        Mark {
            world: timeline.world().snapshot(),
            course: self.course.clone(),
            notes: log.notes_after(now).collect(),
        }
    }

    /// The mark may be another history's, if its level was entered in the same way.
    pub fn go_to(&mut self, mark: &Mark, timeline: &mut Timeline) {
        let (mut ours, mut theirs, mut lacking) = (&self.course, &mark.course, Vec::new());
        loop {
            match (ours, theirs) {
                (Some(our), Some(their)) if Arc::ptr_eq(our, their) => break,
                (Some(our), _) if our.last_tick >= length(theirs) => ours = &our.before,
                (_, Some(their)) => {
                    lacking.push(their);
                    theirs = &their.before;
                }
                _ => break,
            }
        }
        let (shared, log) = (length(ours), timeline.leap(&mark.world));
        log.truncate(shared);
        log.notes.truncate(log.notes_before(shared));
        for stretch in lacking.into_iter().rev() {
            for &(last, inputs) in &stretch.runs {
                log.push(last - log.ticks(), inputs);
            }
            log.notes.extend_from_slice(&stretch.notes);
        }
        for &note in &mark.notes {
            log.note(note);
        }
        self.course = mark.course.clone();
    }
}

impl Log {
    /// How many notes come before a tick has run.
    fn notes_before(&self, tick: u32) -> usize {
        self.notes.partition_point(|&(after, _)| after < tick)
    }
}
