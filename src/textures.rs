//! HD packs: the name of each picture that one can replace, and the originals to paint over.

use crate::art::rgba;
use crate::data::{DataError, Files, GameData};
use crate::edition::Edition;
use crate::formats::palette::FilePalette;
use crate::formats::sprite::Sprite;
use crate::formats::texture::{self, COLUMN_BYTES, FLAT_SIDE, TEXTURE_BYTES, TEXTURE_SIDE};

/// A wall texture, a floor, a ceiling or one image of a sprite.
pub struct Original {
    /// Its file in a pack.
    pub name: String,
    /// Its width and height.
    pub size: [usize; 2],
    /// Red, green, blue and alpha, row by row.
    pub pixels: Vec<u8>,
}

/// What a pack calls a game file's picture, or the one with this number if it has several.
pub fn name(file: &str, number: Option<usize>) -> String {
    let stem = file.rsplit('/').next().unwrap_or(file).trim_end_matches(".bin").to_ascii_lowercase();
    match number {
        Some(number) => format!("{stem}-{number:03}.png"),
        None => format!("{stem}.png"),
    }
}

/// What a pack calls every picture that it can replace.
pub fn all_names(data: &GameData) -> Vec<String> {
    let mut all = Vec::new();
    for (file, _) in data.files() {
        let count = match Source::of(data, file) {
            Some(Source::Flat) => {
                all.push(name(file, None));
                continue;
            }
            Some(Source::Walls) => {
                data.load(file, |bytes| Ok(texture::parse_walls(bytes)?.bytes.len() / TEXTURE_BYTES))
            }
            Some(Source::Sprite) => data.load(file, |bytes| Ok(Sprite::parse(bytes)?.images.len())),
            None => continue,
        };
        for number in 0..count.unwrap_or(0) {
            all.push(name(file, Some(number)));
        }
    }
    all
}

/// The kinds of file whose pictures a pack can replace.
enum Source {
    Flat,
    Walls,
    Sprite,
}

impl Source {
    fn of(data: &GameData, file: &str) -> Option<Self> {
        let Edition { files, art, .. } = data.edition();
        if files.flat_files("").iter().any(|start| file.starts_with(start)) {
            Some(Self::Flat)
        } else if file.starts_with(files.textures) {
            Some(Self::Walls)
        } else {
            let is_sprite = file.starts_with(files.sprites) || art.shots.as_flattened().contains(&file);
            is_sprite.then_some(Self::Sprite)
        }
    }
}

/// The pictures in one of a game's files; none if it is not the kind that a pack can replace.
pub fn originals(data: &GameData, file: &str) -> Result<Vec<Original>, DataError> {
    match Source::of(data, file) {
        Some(Source::Flat) => data.load(file, |bytes| {
            let flat = texture::parse_flat(bytes)?;
            let texel = |x, y| Some(flat.bytes[x * FLAT_SIDE + y]);
            Ok(vec![paint(name(file, None), [FLAT_SIDE; 2], &flat.palette, texel)])
        }),
        Some(Source::Walls) => data.load(file, |bytes| {
            let walls = texture::parse_walls(bytes)?;
            let pictures = walls.bytes.chunks(TEXTURE_BYTES).enumerate().map(|(number, texture)| {
                paint(name(file, Some(number)), [TEXTURE_SIDE; 2], &walls.palette, |x, y| {
                    wall_texel(texture, x, y)
                })
            });
            Ok(pictures.collect())
        }),
        Some(Source::Sprite) => data.load(file, |bytes| {
            let sprite = Sprite::parse(bytes)?;
            let drawn = sprite.images.iter().enumerate().filter(|(_, image)| !image.texels.is_empty());
            let pictures = drawn.map(|(number, image)| {
                let size = [image.width, image.height].map(usize::from);
                paint(name(file, Some(number)), size, &sprite.palette, |x, y| {
                    Some(image.texels[x * size[1] + y]).filter(|&texel| texel != 0)
                })
            });
            Ok(pictures.collect())
        }),
        None => Ok(Vec::new()),
    }
}

/// A wall texture's colour number at a column and row; `None` where it can be seen through.
pub(crate) fn wall_texel(texture: &[u8], x: usize, y: usize) -> Option<u8> {
    let (flag, texel) = (texture[x * COLUMN_BYTES], texture[x * COLUMN_BYTES + 1 + y]);
    (flag == 0 || texel != 0).then_some(texel)
}

fn paint(
    name: String,
    [width, height]: [usize; 2],
    palette: &FilePalette,
    texel: impl Fn(usize, usize) -> Option<u8>,
) -> Original {
    // A colour that the file lacks is white in the game too.
    let mut colours = [rgba(0xfff); 256];
    for (number, colour) in palette.used() {
        colours[usize::from(number)] = rgba(colour);
    }
    let pixel = |place| texel(place % width, place / width).map_or(0, |texel| colours[usize::from(texel)]);
    let pixels = (0..width * height).flat_map(|place| pixel(place).to_ne_bytes()).collect();
    Original { name, size: [width, height], pixels }
}
