//! How an edition's levels are drawn.

/// All of it changes only the picture.
#[derive(Clone, Copy)]
pub struct Drawing {
    /// How the eye rises and falls in walking.
    pub head_bob: Wave,
    /// The files of the later rasteriser, if that draws the levels. Otherwise the 1995 one does.
    pub indexed: Option<IndexedFiles>,
}

/// A movement that follows a player's steps (`calccamera`).
#[derive(Clone, Copy)]
pub struct Wave {
    /// Its cycles in 256 of `ob_bounce`.
    pub rate: i16,
    /// Where in its cycle it is at rest, of 256.
    pub phase: i16,
    /// From its lowest to its highest.
    pub span: i16,
}

/// What the later rasteriser reads besides a level's own art.
#[derive(Clone, Copy)]
pub struct IndexedFiles {
    /// The screen's colours.
    pub palette: &'static str,
    /// Which of them stands for each 12-bit colour.
    pub remap: &'static str,
    /// The panel's shapes.
    pub panel: &'static str,
    /// The gun's shapes.
    pub gun: &'static str,
    /// The executable that holds the bullets' pictures. Data without it has the bullets of 1995.
    pub executable: &'static str,
    /// Where in it each weapon's bullet starts.
    pub bullets: [usize; 5],
}

impl Drawing {
    /// As `gloom.s` draws.
    pub const OF_1995: Self = Self { head_bob: Wave { rate: 1, phase: 0, span: 20 }, indexed: None };

    /// As the later engine draws, from its palette, remap table, panel and gun.
    pub const fn later([palette, remap, panel, gun]: [&'static str; 4]) -> Self {
        let (executable, bullets) = ("stuf/g4.bak", [0x104b6, 0x108c6, 0x10e6a, 0x11bec, 0x128d4]);
        Self {
            head_bob: Wave { rate: 2, phase: 32, span: 17 },
            indexed: Some(IndexedFiles { palette, remap, panel, gun, executable, bullets }),
        }
    }
}
