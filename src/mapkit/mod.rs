//! Compiles the text format of docs/maps.md into a Gloom map, and draws any map from above.
//!
//! [`compile`] turns a text into a [`Map`], [`build`] goes on to the bytes of its file, and [`draw()`] pictures a
//! map. This module uses only `formats`. The built-in game's sources share its syntax and its lettering.

mod cells;
mod draw;
mod events;
pub(crate) mod lettering;
mod plan;
pub(crate) mod source;

pub use draw::{Overview, draw};
pub use events::OBJECTS;

use crate::formats::map::{Animation, MAX_TEXTURE_FILES, Map, ZoneKind};
use crate::formats::texture::TEXTURES_PER_FILE;
use events::Events;
use plan::{Legend, Line, Plan};
pub use source::SourceError;
use source::{Result, Statement, fail, statements};

/// The longest source that [`build`] reads.
pub const MAX_SOURCE_BYTES: usize = 1 << 16;

/// Whether a text is meant as a map's source, whatever its mistakes.
pub fn is_source(text: &str) -> bool {
    let first_word = statements(text).next().and_then(|mut words| words.next());
    first_word.is_some_and(|word| word.eq_ignore_ascii_case("gloom-map"))
}

/// The map that a text describes. The game would load it.
pub fn compile(source: &str) -> Result<Map> {
    compile_and_write(source).map(|(map, _)| map)
}

/// The file of the map that a text describes.
pub fn build(source: &str) -> Result<Vec<u8>> {
    compile_and_write(source).map(|(_, file)| file)
}

fn compile_and_write(source: &str) -> Result<(Map, Vec<u8>)> {
    if source.len() > MAX_SOURCE_BYTES {
        fail!(1, "the source is longer than {MAX_SOURCE_BYTES} bytes");
    }
    let mut lines = statements(source);
    match lines.next().map(|mut words| (words.line, words.phrase().to_ascii_lowercase())) {
        Some((_, first)) if first == "gloom-map 1" => {}
        other => fail!(other.map_or(1, |(line, _)| line), "a map's source starts with `gloom-map 1`"),
    }

    let (mut textures, mut legend) = (Textures::default(), Legend::default());
    let (mut rows, mut script) = (None, Vec::new());
    while let Some(mut words) = lines.next() {
        let whole = words.clone();
        match words.keyword()?.as_str() {
            "textures" => textures.read_files(&mut words)?,
            "animate" => textures.read_animation(&mut words)?,
            verb @ ("wall" | "panel" | "closet" | "pillar" | "beam") => {
                legend.read(verb, &mut words, &textures)?
            }
            "plan" if rows.is_some() => fail!(words.line, "there is a plan already"),
            "plan" => rows = Some((words.line, read_rows(words.line, &mut lines)?)),
            verb if events::VERBS.contains(&verb) => {
                script.push(whole);
                continue;
            }
            verb => fail!(words.line, "`{verb:.40}` is not a statement"),
        }
        words.end()?;
    }
    let last_line = statements(source).last().map_or(1, |statement| statement.line);
    let Some((plan_line, rows)) = rows else { fail!(last_line, "there is no `plan`") };
    let mut plan = Plan::new(&rows, legend)?;
    let events = Events::read(script, &mut plan, &textures, last_line)?;
    let mut map = Map {
        zones: plan.lines.iter().map(Line::zone).collect(),
        animations: textures.animations,
        texture_files: textures.files,
        events: events.0,
        ..Map::default()
    };
    [map.walls, map.triggers] = [ZoneKind::Wall, ZoneKind::Trigger].map(|kind| cells::grid(&map.zones, kind));
    // The format has limits of its own, such as the number of walls in one cell.
    match map.to_bytes() {
        Ok(file) => Ok((map, file)),
        Err(fault) => fail!(plan_line, "the game would refuse this map: {fault}"),
    }
}

fn read_rows<'a>(
    plan_line: usize,
    lines: &mut impl Iterator<Item = Statement<'a>>,
) -> Result<Vec<Statement<'a>>> {
    let mut rows = Vec::new();
    for row in lines {
        if row.text.trim_start().eq_ignore_ascii_case("end") {
            return Ok(rows);
        }
        rows.push(row);
    }
    fail!(plan_line, "this plan has no `end`")
}

impl Statement<'_> {
    /// A word of the language, whose case does not matter.
    fn keyword(&mut self) -> Result<String> {
        Ok(self.word("a statement")?.to_ascii_lowercase())
    }

    fn number_in(&mut self, what: &str, range: std::ops::RangeInclusive<i16>) -> Result<i16> {
        let what = format!("{what} from {} to {}", range.start(), range.end());
        self.read(&what, |word| word.parse().ok().filter(|number| range.contains(number)))
    }

    /// The place of the next word in a list of names.
    fn one_of(&mut self, names: &[&str]) -> Result<usize> {
        self.read(&format!("one of {}", names.join(", ")), |word| {
            names.iter().position(|name| name.eq_ignore_ascii_case(word))
        })
    }

    fn mark(&mut self) -> Result<char> {
        self.parse("a mark of one character")
    }
}

/// A map's texture files and animations.
#[derive(Default)]
struct Textures {
    files: Vec<String>,
    animations: Vec<Animation>,
}

impl Textures {
    fn read_files(&mut self, words: &mut Statement) -> Result<()> {
        loop {
            // The original copies the name to a buffer of 64 bytes.
            let fits = |name: &&str| name.len() < 64 && name.bytes().all(|byte| byte.is_ascii_graphic());
            self.files
                .push(words.read("the name of a file in txts/", |name| Some(name).filter(fits))?.to_owned());
            if self.files.len() > MAX_TEXTURE_FILES {
                fail!(words.line, "a map has at most {MAX_TEXTURE_FILES} texture files");
            }
            if !words.has_more() {
                return Ok(());
            }
        }
    }

    fn read_number(&self, words: &mut Statement) -> Result<u8> {
        if self.files.is_empty() {
            fail!(words.line, "a `textures` line must come before this one");
        }
        Ok(words.number_in("a texture", 0..=(self.files.len() * TEXTURES_PER_FILE - 1) as i16)? as u8)
    }

    fn read_animation(&mut self, words: &mut Statement) -> Result<()> {
        let (first, last) = (usize::from(self.read_number(words)?), usize::from(self.read_number(words)?));
        if last <= first {
            fail!(words.line, "an animation's last texture must come after its first");
        }
        if self.animations.iter().any(|other| other.textures.start <= last && first < other.textures.end) {
            fail!(words.line, "some of these textures are animated already");
        }
        let period = words.number_in("a number of ticks", 1..=i16::MAX)?;
        self.animations.push(Animation { textures: first..last + 1, period, countdown: period });
        Ok(())
    }
}
