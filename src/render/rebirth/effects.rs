//! The effects that cost the most, and the presets that limit them.

/// The shaders are compiled for one set of these, so that an effect that is off costs nothing.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub struct Effects {
    /// Whether lamps, bullets and pick-ups light the level.
    pub lights: bool,
    /// Whether walls and objects cast shadows.
    pub shadows: bool,
    /// Whether the distance is hazy.
    pub fog: bool,
    /// Whether bright things glow.
    pub bloom: bool,
    /// Whether the game's own textures are smoothed as they are enlarged.
    pub upscaled_textures: bool,
}

/// How many of the chosen effects the graphics card is given.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Preset {
    /// Only the fog.
    Low,
    /// The lights too.
    Medium,
    /// All of them.
    High,
}

impl Effects {
    /// Those that a preset allows.
    #[must_use]
    pub fn within(self, preset: Preset) -> Self {
        let is_high = preset == Preset::High;
        Self {
            lights: self.lights && preset >= Preset::Medium,
            shadows: self.shadows && is_high,
            fog: self.fog,
            bloom: self.bloom && is_high,
            upscaled_textures: self.upscaled_textures && is_high,
        }
    }

    /// The lines of GLSL that tell a shader of them.
    pub(super) fn defines(self) -> String {
        let names = [
            ("LIT", self.lights),
            ("SHADOWED", self.shadows),
            ("FOGGY", self.fog),
            ("BLOOMING", self.bloom),
            ("UPSCALED", self.upscaled_textures),
        ];
        names
            .iter()
            .flat_map(|&(name, is_on)| ["#define ", name, if is_on { " 1\n" } else { " 0\n" }])
            .collect()
    }
}
