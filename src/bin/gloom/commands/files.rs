//! The files that several commands read and write.

use std::fs::File;
use std::io::{BufWriter, Read};
use std::path::Path;

use anyhow::Context;
use gloom::internal::replay::MAX_BYTES;
use gloom::{GameData, Replay};

use super::source::Source;

/// A replay, and the data to play it with.
pub fn open_replay(path: &Path, source: &Source) -> anyhow::Result<(Replay, GameData)> {
    let read = || -> anyhow::Result<Replay> {
        let mut bytes = Vec::new();
        File::open(path)?.take(MAX_BYTES as u64 + 1).read_to_end(&mut bytes)?;
        Ok(Replay::parse(&String::from_utf8_lossy(&bytes))?)
    };
    let replay = read().with_context(|| path.display().to_string())?;
    let data = source.load()?.data;
    Ok((replay, data))
}

/// Saves RGBA pixels.
pub fn write_png(path: &Path, width: usize, pixels: &[u8]) -> anyhow::Result<()> {
    let write = || -> anyhow::Result<()> {
        let height = pixels.len() / 4 / width;
        let mut encoder = png::Encoder::new(BufWriter::new(File::create(path)?), width as u32, height as u32);
        encoder.set_color(png::ColorType::Rgba);
        encoder.set_compression(png::Compression::Fast);
        let mut writer = encoder.write_header()?;
        writer.write_image_data(pixels)?;
        Ok(writer.finish()?)
    };
    write().with_context(|| format!("cannot write {}", path.display()))
}
