//! The script, seen as a list of levels.

use crate::formats::script::{LINE_BREAK, Step};

pub struct Campaign {
    pub steps: Vec<Step>,
    /// Never empty.
    pub levels: Vec<CampaignLevel>,
}

/// One `play_` line, with what the lines before it have set up.
pub struct CampaignLevel {
    pub map: String,
    pub tile: String,
    /// The story's last words before it.
    pub caption: String,
    /// The name of the checkpoint that leads to it, if one does.
    pub checkpoint: Option<String>,
    /// Its place in the script.
    pub step: usize,
}

impl Campaign {
    pub fn new(steps: Vec<Step>) -> Self {
        let (mut tile, mut caption, mut checkpoint) = ("1", None, None);
        let mut levels = Vec::new();
        for (step, line) in steps.iter().enumerate() {
            match line {
                Step::Tile(name) => tile = name,
                Step::Text(text) => caption = Some(text.replace(LINE_BREAK, " ")),
                Step::Checkpoint(name) => checkpoint = Some(name.clone()),
                Step::Play(map) => levels.push(CampaignLevel {
                    map: map.clone(),
                    tile: tile.to_owned(),
                    caption: caption.take().unwrap_or_else(|| map.clone()),
                    checkpoint: checkpoint.take(),
                    step,
                }),
                _ => {}
            }
        }
        Self { steps, levels }
    }

    /// The number of the level that plays a map.
    pub fn find(&self, map: &str) -> Option<usize> {
        self.levels.iter().position(|level| level.map.eq_ignore_ascii_case(map))
    }

    /// The floor and ceiling for a map that is started by name: the script's, or an arena's series.
    pub fn tile_for(&self, map: &str) -> String {
        let name = map.rsplit('/').next().unwrap_or(map);
        match (self.find(name), super::combat::series_of(name)) {
            (None, Some(series)) => series.to_string(),
            (level, _) => self.levels[level.unwrap_or(0)].tile.clone(),
        }
    }
}
