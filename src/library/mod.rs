//! The game without a browser: stepped by hand, or run on a thread with its streams.
