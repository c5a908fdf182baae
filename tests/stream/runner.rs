//! The runner's thread.

use std::io::{self, Write};
use std::sync::mpsc;
use std::time::Instant;

use gloom::{Game, RunError, Runner};

use crate::support::*;

fn start() -> Runner {
    Runner::start(config().level("map1_1")).unwrap()
}

#[test]
fn a_pause_holds_one_game_while_another_goes_on() {
    let (runner, clock) = (start(), start());
    runner.key("ArrowLeft", true);
    until(|| keys_now(&runner) == "L");
    runner.pause();
    let held = state(&runner);
    runner.key("Escape", true);
    runner.key("ArrowLeft", false);
    wait_ticks(&clock, 10);
    assert_eq!(state(&runner), held);
    assert!(runner.is_running() && runner.is_paused());

    let resumed = Instant::now();
    runner.resume();
    assert!(!runner.is_paused());
    until(|| state(&runner).tick >= held.tick + 5);
    assert!(resumed.elapsed() >= 3 * Game::TICK, "it raced to make up for the pause");
    assert_eq!(keys_now(&runner), "-");
}

#[test]
fn a_stop_is_final_even_in_a_pause() {
    let (runner, clock) = (start(), start());
    runner.pause();
    runner.stop();
    assert!(!runner.is_running() && !runner.is_paused());
    let last = state(&runner);
    runner.resume();
    wait_ticks(&clock, 3);
    assert_eq!(state(&runner), last);
    runner.join().unwrap();
}

#[test]
fn one_thread_stops_what_another_joins() {
    let runner = start();
    std::thread::scope(|scope| {
        let joining = scope.spawn(|| runner.join());
        wait_ticks(&runner, 2);
        assert!(!joining.is_finished());
        runner.stop();
        joining.join().unwrap().unwrap();
    });
}

#[test]
fn it_ends_with_its_replay() {
    let runner = Runner::start(replaying(REPLAY)).unwrap();
    runner.join().unwrap();
    assert_eq!((runner.is_running(), state(&runner).tick), (false, 20));
}

/// A writer whose every write is this function.
struct Writer<F>(F);

impl<F: FnMut() -> io::Error> Write for Writer<F> {
    fn write(&mut self, _: &[u8]) -> io::Result<usize> {
        Err(self.0())
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

#[test]
fn it_stops_although_its_pipes_are_blocked() {
    let ((keys, _silent), (entered, writing), (_unblock, blocked)) =
        (io::pipe().unwrap(), mpsc::channel(), mpsc::channel::<()>());
    let writer = Writer(move || {
        entered.send(()).unwrap();
        io::Error::other(blocked.recv().unwrap_err())
    });
    let runner = Runner::start(config().pipe(keys, writer)).unwrap();
    writing.recv_timeout(PATIENCE).unwrap();
    runner.stop();
    assert!(!runner.is_running());
    runner.join().unwrap();
}

#[test]
fn a_failed_write_is_an_error_unless_the_reader_has_left() {
    let ending = |kind: io::ErrorKind| {
        Runner::start(config().pipe(io::empty(), Writer(move || kind.into()))).unwrap().join()
    };
    assert!(matches!(ending(io::ErrorKind::StorageFull), Err(RunError::Stream(_))));
    assert!(ending(io::ErrorKind::BrokenPipe).is_ok());
}
