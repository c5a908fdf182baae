//! Levels in order, with their story, as a zip of the files that a game reads.

use std::collections::BTreeMap;
use std::io::{Cursor, Write};

use color_quant::NeuQuant;
use gloom::GameData;
use gloom::data::Files;
use gloom::editing::{Situation, check};
use gloom::formats::picture::Picture;
use gloom::formats::script::{self, Step};
use serde::Deserialize;
use zip::write::SimpleFileOptions;

use crate::Result;
use crate::catalogue::{Catalogue, is_built_in};
use crate::draft::Draft;
use crate::to_map::to_map;

pub const PICTURE_WIDTH: usize = 320;
/// On an Amiga, the font takes a picture's first colours for its own (`makeiff`).
const FONT_COLOURS: usize = 16;

const READ_ME: &str = "\
A campaign for Gloom's engine.

In a browser, drop this zip on the game.
On an Amiga, make a copy of the installed game, and unpack this over the copy.
";

#[derive(Deserialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
pub struct Campaign {
    pub chapters: Vec<Chapter>,
    pub ending: Story,
}

/// A level, and the story that leads to it.
#[derive(Deserialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
pub struct Chapter {
    pub story: Story,
    /// For saying which level is at fault.
    pub name: String,
    pub draft: Draft,
    pub tile: String,
}

#[derive(Deserialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
pub struct Story {
    pub text: String,
    /// The name of one of the game's pictures, or the RGBA bytes of the maker's own. Without either, the last one stays.
    pub picture: Option<String>,
    pub pixels: Option<Vec<u8>>,
}

struct Packer<'a> {
    data: &'a GameData,
    files: BTreeMap<String, Vec<u8>>,
    steps: Vec<Step>,
}

/// It fails if a level could not be finished.
pub fn to_zip(data: &GameData, Campaign { chapters, ending }: &Campaign) -> Result<Vec<u8>> {
    if chapters.is_empty() {
        return Err("it has no levels".into());
    }
    let mut packer = Packer { data, files: BTreeMap::new(), steps: Vec::new() };
    for (number, chapter) in (1..).zip(chapters) {
        packer.add_chapter(number, chapter).map_err(|fault| format!("“{}”: {fault}", chapter.name))?;
    }
    packer.add_story("end", ending)?;
    packer.steps.push(Step::Done);

    let Packer { mut files, steps, .. } = packer;
    files.insert(data.edition().files.script.to_owned(), script::write(&steps).into_bytes());
    // An Amiga keeps its checkpoints there, as places in the script that this one replaces.
    files.insert("gloomgame".to_owned(), b"game".repeat(8));
    files.insert("ReadMe.txt".to_owned(), READ_ME.into());
    let mut zip = zip::ZipWriter::new(Cursor::new(Vec::new()));
    for (name, bytes) in files {
        zip.start_file(name, SimpleFileOptions::default())?;
        zip.write_all(&bytes)?;
    }
    Ok(zip.finish()?.into_inner())
}

impl Packer<'_> {
    fn add_chapter(&mut self, number: usize, Chapter { story, draft, tile, .. }: &Chapter) -> Result<()> {
        let (map, files) = (to_map(draft)?, &self.data.edition().files);
        let report = check(&map, &Situation { data: Some(self.data), tile: Some(tile), is_arena: false });
        if !report.passes() {
            return Err(report.problems[0].message.clone().into());
        }
        for name in &map.texture_files {
            self.bring(&files.texture_file(name), &files.texture_file(name))?;
        }
        let own_tile = self.own_name(tile);
        for (file, name) in files.flat_files(tile).iter().zip(files.flat_files(&own_tile)) {
            self.bring(file, &name)?;
        }
        self.steps.push(Step::Tile(own_tile));
        let name = format!("own{number}");
        self.add_story(&name, story)?;
        self.files.insert(files.map_file(&name), map.to_bytes()?);
        self.steps.push(Step::Play(name));
        Ok(())
    }

    /// The built-in game's art goes into the zip, under names that leave Gloom's alone.
    fn own_name(&self, name: &str) -> String {
        if is_built_in(self.data) { format!("{name}g") } else { name.to_owned() }
    }

    fn bring(&mut self, file: &str, name: &str) -> Result<()> {
        if is_built_in(self.data) {
            self.files.insert(name.to_owned(), self.data.read(file)?.into_owned());
        }
        Ok(())
    }

    fn add_story(&mut self, name: &str, story: &Story) -> Result<()> {
        let lines = script::text_lines(&story.text);
        let has_picture = self.steps.iter().any(|step| matches!(step, Step::Picture(_)));
        let folder = self.data.edition().art.pictures;
        let files_of = |name: &str| ["", ".pal"].map(|suffix| [folder, name, suffix].concat());
        // An Amiga cannot draw its text on nothing.
        let needed = || Catalogue::of(self.data).pictures.into_iter().next();
        let named =
            || story.picture.clone().or_else(|| (!has_picture && !lines.is_empty()).then(needed).flatten());
        if let Some(pixels) = &story.pixels {
            self.files.extend(files_of(name).into_iter().zip(quantise(pixels)?));
            self.steps.push(Step::Picture(name.to_owned()));
        } else if let Some(name) = named() {
            let own_name = self.own_name(&name);
            for (file, name) in files_of(&name).iter().zip(files_of(&own_name)) {
                self.data.read(file)?;
                self.bring(file, &name)?;
            }
            self.steps.push(Step::Picture(own_name));
        } else if lines.is_empty() {
            return Ok(());
        }
        if lines.is_empty() {
            self.steps.extend([Step::Draw, Step::Show, Step::Wait]);
        }
        for line in lines {
            self.steps.extend([Step::Draw, Step::Show, Step::Text(line), Step::Wait]);
        }
        self.steps.push(Step::Dark);
        Ok(())
    }
}

/// A picture's file and its palette's.
fn quantise(rgba: &[u8]) -> Result<[Vec<u8>; 2]> {
    const SAMPLE_EVERY: i32 = 3;
    let rows = rgba.len() / (4 * PICTURE_WIDTH);
    if !(1..=256).contains(&rows) || rgba.len() != 4 * PICTURE_WIDTH * rows {
        return Err("its picture is damaged".into());
    }
    let mut colours = [[0; 3]; 128];
    let quantiser = NeuQuant::new(SAMPLE_EVERY, colours.len() - FONT_COLOURS, rgba);
    colours[FONT_COLOURS..].copy_from_slice(quantiser.color_map_rgb().as_chunks().0);
    let pixels = rgba.chunks(4).map(|pixel| (FONT_COLOURS + quantiser.index_of(pixel)) as u8).collect();
    Ok(Picture { width: PICTURE_WIDTH, pixels }.to_files(&colours)?)
}
