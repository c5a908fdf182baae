//! What a game needs outside its levels, loaded once.

use std::sync::OnceLock;

use super::campaign::Campaign;
use super::canvas::{Ink, Typeface};
use super::guide::Cast;
use super::pictures::{Backdrop, Pictures};
use crate::data::{DataError, Files, GameData};
use crate::edition::{Edition, FontFile, FontFormat};
use crate::formats::font::Font;
use crate::formats::script;
use crate::machine::digest;
use crate::replay::DataId;
use crate::words::Words;
use crate::world::digest_sprite_rules;

#[rustfmt::skip]
const NOT_GLOOM: [&str; 6] = [
    "THIS GAME IS NOT GLOOM", "", "IT ONLY PLAYS BY THE RULES OF GLOOM", "", "WHICH IS A BLACK MAGIC GAME", "PROGRAMMED BY MARK SIBLY",
];

pub struct Assets {
    pub data: GameData,
    pub edition: &'static Edition,
    pub id: DataId,
    pub campaign: Campaign,
    pub small: Typeface,
    pub big: Typeface,
    pub words: Words,
    cast: OnceLock<Cast>,
}

impl Assets {
    pub fn load(data: GameData) -> Result<Self, DataError> {
        let edition = data.edition();
        let campaign = Campaign::new(data.load(edition.files.script, script::parse)?);
        let (small, big) = (typeface(&data, edition.art.small_font)?, typeface(&data, edition.art.big_font)?);
        Ok(Self {
            id: identify(&data, edition.under_1995_rules(), &campaign),
            data,
            edition,
            campaign,
            small,
            big,
            words: Words::default(),
            cast: OnceLock::new(),
        })
    }

    /// Whether the data gives itself a name, as the built-in game does.
    pub fn is_named(&self) -> bool {
        self.data.has(self.edition.files.own_name)
    }

    /// What its levels place. The first call reads them all.
    pub fn cast(&self) -> Cast {
        *self.cast.get_or_init(|| Cast::of_game(self))
    }

    /// The lines of the about screen.
    pub fn credits(&self) -> Vec<&str> {
        if self.is_named() {
            NOT_GLOOM.iter().map(|line| self.words.get(line)).collect()
        } else {
            self.edition.texts.credits.to_vec()
        }
    }

    /// What follows "play" for each combat series, with its number.
    pub fn series(&self) -> impl Iterator<Item = (usize, String)> {
        let series = (1..).zip(self.edition.texts.series);
        series.map(|(number, &name)| {
            (
                number,
                if self.is_named() {
                    self.words.fill("SERIES {number}", &[&number])
                } else {
                    self.words.get(name).to_owned()
                },
            )
        })
    }

    fn pictures(&self) -> Pictures<'_> {
        Pictures { data: &self.data, art: &self.edition.art }
    }

    /// A picture in its own colours.
    pub fn picture(&self, name: &str) -> Result<Backdrop, DataError> {
        self.pictures().screen(name, &[])
    }

    /// A picture as it looks once the game has text to print on it.
    pub fn picture_for_text(&self, name: &str) -> Result<Backdrop, DataError> {
        self.pictures().screen(name, self.big.font.screen_colours())
    }

    /// The title picture with the game's name on it.
    pub fn title(&self) -> Result<Backdrop, DataError> {
        self.pictures().title()
    }
}

/// A game's title screen as 320 × 240 pixels of red, green, blue and alpha, if its files have one.
pub fn title_picture(data: &GameData) -> Option<Vec<u8>> {
    let title = Pictures { data, art: &data.edition().art }.title().ok()?;
    Some(bytemuck::cast_slice(&title).to_vec())
}

fn typeface(data: &GameData, font: FontFile) -> Result<Typeface, DataError> {
    let FontFile { file, format, width, height, is_yellow } = font;
    let font = match format {
        FontFormat::Interleaved => data.load(file, Font::parse)?,
        FontFormat::Planar => data.load(file, Font::parse_planar)?,
    };
    let (highlight, subdued) = if is_yellow { (Ink::White, Ink::DarkGrey) } else { (Ink::Gold, Ink::Grey) };
    Ok(Typeface { font, width, height, highlight, subdued })
}

/// Packing, letter case, pictures and sounds make no difference: only the campaign's maps and the sprites' rules do.
///
/// `edition` is the row with the 1995 rules, so that the saves of both rule sets are in one list.
fn identify(data: &GameData, edition: &Edition, campaign: &Campaign) -> DataId {
    let mut digest = digest::new();
    for level in &campaign.levels {
        digest.update(level.map.as_bytes());
        digest.update(&data.read(&[edition.files.maps, &level.map].concat()).unwrap_or_default());
    }
    digest_sprite_rules(data, edition, &mut digest);
    DataId { digest: digest.finalize(), name: data.title() }
}
