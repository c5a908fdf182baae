//! Writes the automatic saves on a thread of its own, so that no frame waits for the disk.

use std::sync::mpsc::{self, Receiver, Sender};
use std::thread::JoinHandle;

use gloom::saves::Progress;

use super::Folder;

enum Job {
    Keep(Progress, u64),
    /// Answers with the saves that could not be stored.
    Flush(Sender<Vec<Progress>>),
}

pub struct Autosaver {
    jobs: Option<Sender<Job>>,
    failures: Receiver<anyhow::Error>,
    thread: Option<JoinHandle<()>>,
    latest_time: u64,
}

impl Autosaver {
    pub fn start(folder: Folder) -> Self {
        let ((jobs, inbox), (report, failures)) = (mpsc::channel(), mpsc::channel());
        let thread = std::thread::spawn(move || work(&folder, &inbox, &report));
        Self { jobs: Some(jobs), failures, thread: Some(thread), latest_time: 0 }
    }

    fn send(&self, job: Job) {
        self.jobs.iter().zip([job]).for_each(|(jobs, job)| _ = jobs.send(job));
    }

    pub fn keep(&mut self, progress: Progress) {
        self.latest_time = super::games::now().max(self.latest_time + 1);
        self.send(Job::Keep(progress, self.latest_time));
    }

    /// Waits until every save has been tried, and returns those that are still not stored.
    pub fn flush(&self) -> Vec<Progress> {
        let (answer, unstored) = mpsc::channel();
        self.send(Job::Flush(answer));
        unstored.recv().unwrap_or_default()
    }

    pub fn next_failure(&self) -> Option<anyhow::Error> {
        self.failures.try_recv().ok()
    }
}

/// Even a panic waits for the saves that have been made.
impl Drop for Autosaver {
    fn drop(&mut self) {
        self.jobs = None;
        _ = self.thread.take().map(JoinHandle::join);
    }
}

fn work(folder: &Folder, inbox: &Receiver<Job>, report: &Sender<anyhow::Error>) {
    let mut unstored: Vec<(Progress, u64)> = Vec::new();
    for job in inbox {
        let answer = match job {
            Job::Keep(progress, time) => {
                unstored.retain(|(old, _)| old.prefixes().next() != progress.prefixes().next());
                unstored.push((progress, time));
                None
            }
            Job::Flush(answer) => Some(answer),
        };
        unstored.retain(|(progress, time)| {
            let mut transaction = folder.begin();
            progress.keep(&mut transaction, *time as f64);
            transaction.finish().map_err(|error| report.send(error)).is_err()
        });
        if let Some(answer) = answer {
            _ = answer.send(unstored.iter().map(|(progress, _)| progress.clone()).collect());
        }
    }
}
