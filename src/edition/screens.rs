//! How an engine lays out the screens between levels.

use std::time::Duration;

/// What the two engines do differently with their pictures and the text on them.
#[derive(Clone, Copy)]
pub struct ScreenStyle {
    /// Whether a small picture lies in the middle of the screen (`makeiff`), and not in its top left corner.
    pub centres_pictures: bool,
    /// Whether a picture's colour 0 is black, whatever its file says.
    pub has_black_background: bool,
    /// Whether the story shows the title picture in place of one that is missing (`scriptdraw`).
    pub title_replaces_missing_picture: bool,
    /// Where the story's text goes.
    pub caption: Caption,
    /// The top row of the about screen's first line.
    pub credits_top: i32,
    /// How long the combat picture stays before a round, unless it waits for fire (`pickcombat`).
    pub pause_before_round: Option<Duration>,
}

/// Where the story's text goes (`scripttext`).
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Caption {
    /// In the small font, on a black band.
    OnBand,
    /// In the big font, on the picture itself.
    OnPicture,
}

impl ScreenStyle {
    /// As `gloom.s` has it.
    pub const OF_1995: Self = Self {
        centres_pictures: true,
        has_black_background: true,
        title_replaces_missing_picture: false,
        caption: Caption::OnBand,
        credits_top: 54,
        pause_before_round: Some(Duration::from_secs(2)),
    };

    /// As Zombie Massacre's executable has it.
    pub const LATER: Self = Self {
        centres_pictures: false,
        has_black_background: false,
        title_replaces_missing_picture: true,
        caption: Caption::OnPicture,
        credits_top: 50,
        pause_before_round: None,
    };
}
