//! What the game tells the mixer.

/// An order for the [`Mixer`](super::Mixer).
#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Command {
    /// Plays a sound effect, if there is a voice for it (`playsfx`).
    Effect {
        /// The number that it was loaded under.
        sample: u8,
        /// 64 is full.
        volume: u8,
        /// With all four voices busy, it replaces a sound of lower priority.
        priority: i8,
        /// Its tick's time in seconds on the game's clock, which may start anywhere, stall and jump.
        at: f64,
    },
    /// Plays a song from its start, as soon as it is loaded.
    StartSong(u8),
    /// Fades the song out over 128 PAL frames, and stops it.
    FadeSong,
    /// Stops the song.
    StopSong,
    /// Holds everything, or lets it go on.
    Pause(bool),
    /// Stops all effects, and forgets those that are yet to start.
    StopEffects,
    /// Sets the listener's levels, each from 0 to 1.
    Levels {
        /// The gain of the music.
        music: f32,
        /// The gain of the effects.
        effects: f32,
        /// 0 is mono; 1 is the Amiga's hard left and right.
        separation: f32,
    },
}

impl Command {
    /// The length of an encoded command.
    pub const WORDS: usize = 5;

    /// The command as numbers, its kind first. The page knows only that kind 0 is an effect.
    pub fn encode(self) -> [f64; Self::WORDS] {
        match self {
            Self::Effect { sample, volume, priority, at } => {
                [0.0, sample.into(), volume.into(), priority.into(), at]
            }
            Self::StartSong(song) => [1.0, song.into(), 0.0, 0.0, 0.0],
            Self::FadeSong => [2.0, 0.0, 0.0, 0.0, 0.0],
            Self::StopSong => [3.0, 0.0, 0.0, 0.0, 0.0],
            Self::Pause(paused) => [4.0, paused.into(), 0.0, 0.0, 0.0],
            Self::StopEffects => [5.0, 0.0, 0.0, 0.0, 0.0],
            Self::Levels { music, effects, separation } => {
                [6.0, music.into(), effects.into(), separation.into(), 0.0]
            }
        }
    }

    /// The command that these numbers stand for, if any.
    pub fn decode(words: [f64; Self::WORDS]) -> Option<Self> {
        let [kind, first, second, third, at] = words;
        let command = match kind as u8 {
            0 => Self::Effect { sample: first as u8, volume: second as u8, priority: third as i8, at },
            1 => Self::StartSong(first as u8),
            2 => Self::FadeSong,
            3 => Self::StopSong,
            4 => Self::Pause(first != 0.0),
            5 => Self::StopEffects,
            6 => {
                let [music, effects, separation] = [first, second, third].map(|level| level as f32);
                return Some(Self::Levels { music, effects, separation });
            }
            _ => return None,
        };
        (command.encode() == words).then_some(command)
    }
}

#[cfg(test)]
mod tests {
    use super::Command::{self, *};

    #[test]
    fn every_command_survives_encoding() {
        let effect = Effect { sample: 31, volume: 64, priority: -5, at: 86_400.04 };
        let levels = Levels { music: 0.1, effects: 1.0, separation: 0.35 };
        for command in
            [effect, StartSong(1), FadeSong, StopSong, Pause(true), Pause(false), StopEffects, levels]
        {
            assert_eq!(Command::decode(command.encode()), Some(command));
        }
    }

    #[test]
    fn other_numbers_are_no_command() {
        for words in [[7.0; 5], [f64::NAN; 5], [-1.0, 0.0, 0.0, 0.0, 0.0], [1.0, 256.0, 0.0, 0.0, 0.0]] {
            assert_eq!(Command::decode(words), None);
        }
    }
}
