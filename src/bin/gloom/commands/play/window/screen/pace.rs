//! Lowers the resolution, and then Rebirth's preset, until frames keep up with the display; and raises them again.

use std::time::Duration;

use gloom::render::rebirth::Preset;

const PRESETS: [Preset; 3] = [Preset::Low, Preset::Medium, Preset::High];
const SMALLEST: f32 = 0.3;
/// Frames are judged for this long at a time, and never fewer than so many.
const SPELL: (Duration, u32) = (Duration::from_millis(500), 4);
/// Frames this many times as long as the display's are still keeping up.
const TOLERANCE: f32 = 1.15;
/// Fewer than 25 frames a second, in seconds. Only that is worth an effect.
const SLOW: f32 = 0.042;
const MOST_PATIENCE: u32 = 120;

pub struct Pace {
    scale: f32,
    preset: usize,
    time: Duration,
    longest: Duration,
    frames: u32,
    /// Good spells in a row, and how many earn a step up. One that fails makes the next wait longer.
    good: u32,
    patience: u32,
    has_just_risen: bool,
}

impl Default for Pace {
    fn default() -> Self {
        let (time, longest, frames, good, has_just_risen) = Default::default();
        Self {
            scale: 1.0,
            preset: PRESETS.len() - 1,
            patience: 4,
            time,
            longest,
            frames,
            good,
            has_just_risen,
        }
    }
}

impl Pace {
    /// Of the window's width and height.
    pub fn percent(&self) -> u8 {
        (100.0 * self.scale).round() as u8
    }

    pub fn preset(&self) -> Preset {
        PRESETS[self.preset]
    }

    /// Takes a frame's length and the display's, and whether the scale and the preset are left to it.
    pub fn count(&mut self, elapsed: Duration, refresh: Duration, is_automatic: [bool; 2]) {
        (self.time, self.longest, self.frames) =
            (self.time + elapsed, self.longest.max(elapsed), self.frames + 1);
        if self.time >= SPELL.0 && self.frames >= SPELL.1 {
            // One hitch, such as a level's loading, says nothing.
            let mean = (self.time - self.longest) / (self.frames - 1);
            (self.time, self.longest, self.frames) = Default::default();
            self.judge(mean.as_secs_f32(), refresh.as_secs_f32(), is_automatic);
        }
    }

    fn judge(&mut self, mean: f32, refresh: f32, [has_scale, has_preset]: [bool; 2]) {
        let has_risen = std::mem::take(&mut self.has_just_risen);
        if mean < TOLERANCE * refresh {
            self.good += 1;
            if self.good < self.patience {
                return;
            }
            if has_scale && self.scale < 1.0 {
                (self.scale, self.has_just_risen) = ((self.scale * 1.1).min(1.0), true);
            } else if has_preset && self.preset + 1 < PRESETS.len() {
                (self.preset, self.has_just_risen) = (self.preset + 1, true);
            }
        } else {
            if has_risen {
                self.patience = (2 * self.patience).min(MOST_PATIENCE);
            }
            if has_scale && self.scale > SMALLEST {
                // The cost goes with the number of pixels.
                let step = if has_risen { 1.0 / 1.1 } else { (refresh / mean).sqrt().max(0.6) };
                self.scale = (self.scale * step).max(SMALLEST);
            } else if has_preset && mean > SLOW {
                self.preset = self.preset.saturating_sub(1);
            }
        }
        self.good = 0;
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const REFRESH: Duration = Duration::from_micros(16_667);

    /// Runs frames that take so many milliseconds at the full scale.
    fn run(pace: &mut Pace, cost: f32, is_automatic: [bool; 2]) {
        for _ in 0..6000 {
            let elapsed = Duration::from_secs_f32(cost / 1000.0 * pace.scale * pace.scale);
            pace.count(elapsed.max(REFRESH), REFRESH, is_automatic);
        }
    }

    #[test]
    fn the_scale_gives_way_before_the_preset_and_both_come_back() {
        let mut pace = Pace::default();
        run(&mut pace, 60.0, [true; 2]);
        assert!((48..=62).contains(&pace.percent()) && pace.preset() == Preset::High, "{}", pace.percent());
        run(&mut pace, 900.0, [true; 2]);
        assert_eq!((pace.percent(), pace.preset()), (30, Preset::Low));
        (0..12).for_each(|_| run(&mut pace, 5.0, [true; 2]));
        assert_eq!((pace.percent(), pace.preset()), (100, Preset::High));
    }

    #[test]
    fn what_the_player_has_chosen_is_left_alone() {
        let mut pace = Pace::default();
        run(&mut pace, 60.0, [false, true]);
        assert_eq!((pace.percent(), pace.preset()), (100, Preset::Low));
    }
}
