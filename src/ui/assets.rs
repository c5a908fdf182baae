//! What a game needs outside its levels, loaded once.

use super::campaign::Campaign;
use super::canvas::Typeface;
use crate::data::{DataError, Files, GameData};
use crate::edition::{Edition, FontFile};
use crate::formats::font::Font;
use crate::formats::picture::{self, Picture};
use crate::formats::script;
use crate::machine::digest;
use crate::render::amiga::{HEIGHT, WIDTH};
use crate::replay::DataId;
use crate::world::digest_sprite_rules;

/// The row at which the game's name lies over the title picture.
const BRUSH_TOP: usize = 168;
const BLACK: u32 = crate::art::rgba(0);

#[rustfmt::skip]
const NOT_GLOOM: [&str; 6] = [
    "THIS GAME IS NOT GLOOM", "", "IT ONLY PLAYS BY THE RULES OF GLOOM", "", "WHICH IS A BLACK MAGIC GAME", "PROGRAMMED BY MARK SIBLY",
];

/// A whole screen of RGBA pixels.
pub type Backdrop = Vec<u32>;

pub struct Assets {
    pub data: GameData,
    pub edition: &'static Edition,
    pub id: DataId,
    pub campaign: Campaign,
    pub small: Typeface,
    pub big: Typeface,
}

impl Assets {
    pub fn load(data: GameData) -> Result<Self, DataError> {
        let edition = data.edition();
        let campaign = Campaign::new(data.load(edition.files.script, script::parse)?);
        let typeface = |FontFile { file, width, height }| {
            data.load(file, Font::parse).map(|font| Typeface { font, width, height })
        };
        let (small, big) = (typeface(edition.art.small_font)?, typeface(edition.art.big_font)?);
        Ok(Self { id: identify(&data, edition, &campaign), data, edition, campaign, small, big })
    }

    /// Whether the data gives itself a name, as the built-in game does.
    pub fn is_named(&self) -> bool {
        self.data.has(self.edition.files.own_name)
    }

    /// The lines of the about screen.
    pub fn credits(&self) -> &'static [&'static str] {
        if self.is_named() { &NOT_GLOOM } else { self.edition.texts.credits }
    }

    /// A picture in the middle of a black screen, cropped to fit (`makeiff`).
    pub fn picture(&self, name: &str) -> Result<Backdrop, DataError> {
        let mut backdrop = vec![BLACK; WIDTH * HEIGHT];
        let picture = self.data.load(name, Picture::parse)?;
        self.lay(&mut backdrop, &picture, HEIGHT / 2 - picture.height().min(HEIGHT) / 2, name)?;
        Ok(backdrop)
    }

    /// The title picture with the game's name on it.
    pub fn title(&self) -> Result<Backdrop, DataError> {
        let art = &self.edition.art;
        let mut backdrop = self.picture(art.title)?;
        self.lay(&mut backdrop, &self.data.load(art.title_brush, Picture::parse)?, BRUSH_TOP, art.title)?;
        Ok(backdrop)
    }

    fn lay(
        &self,
        backdrop: &mut [u32],
        picture: &Picture,
        top: usize,
        palette: &str,
    ) -> Result<(), DataError> {
        let mut colours = self.data.load(&format!("{palette}.pal"), picture::parse_colours)?;
        colours[0] = [0; 3];
        let (margin, overhang) =
            (WIDTH.saturating_sub(picture.width) / 2, picture.width.saturating_sub(WIDTH) / 2);
        for (row, numbers) in backdrop.chunks_mut(WIDTH).skip(top).zip(picture.pixels.chunks(picture.width)) {
            for (pixel, &number) in row[margin..].iter_mut().zip(&numbers[overhang..]) {
                let [red, green, blue] = colours[usize::from(number)];
                *pixel = u32::from_ne_bytes([red, green, blue, 255]);
            }
        }
        Ok(())
    }
}

/// Packing, letter case, pictures and sounds make no difference: only the campaign's maps and the sprites' rules do.
fn identify(data: &GameData, edition: &Edition, campaign: &Campaign) -> DataId {
    let mut digest = digest::new();
    for level in &campaign.levels {
        digest.update(level.map.as_bytes());
        digest.update(&data.read(&[edition.files.maps, &level.map].concat()).unwrap_or_default());
    }
    digest_sprite_rules(data, edition, &mut digest);

    let own_name = data.read(edition.files.own_name).ok();
    let own_name =
        own_name.and_then(|name| Some(String::from_utf8_lossy(&name).lines().next()?.trim().to_owned()));
    let name = own_name.filter(|name| !name.is_empty()).unwrap_or_else(|| {
        let other = edition.texts.other_titles.iter().find(|(file, _)| data.has(file));
        other.map_or(edition.texts.title, |(_, title)| title).to_owned()
    });
    DataId { digest: digest.finalize(), name }
}
