//! Downloads the game data and keeps it in IndexedDB.
