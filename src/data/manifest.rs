//! The files to download, with their hashes.
