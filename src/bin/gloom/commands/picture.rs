//! PNG files.

use std::io::Read;
use std::path::Path;

use png::{ColorType, Compression, Encoder, EncodingError};

const SIGNATURE: [u8; 8] = *b"\x89PNG\r\n\x1a\n";

pub fn encode(width: usize, colours: ColorType, pixels: &[u8]) -> Result<Vec<u8>, EncodingError> {
    let height = pixels.len() / colours.samples() / width.max(1);
    let mut file = Vec::new();
    let mut encoder = Encoder::new(&mut file, width as u32, height as u32);
    encoder.set_color(colours);
    encoder.set_compression(Compression::Fast);
    let mut writer = encoder.write_header()?;
    writer.write_image_data(pixels)?;
    writer.finish()?;
    Ok(file)
}

pub fn is_png(path: &Path) -> bool {
    let mut start = [0; SIGNATURE.len()];
    std::fs::File::open(path).and_then(|mut file| file.read_exact(&mut start)).is_ok() && start == SIGNATURE
}
