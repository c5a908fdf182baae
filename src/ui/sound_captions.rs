//! Captions for the sounds that warn, each with the direction that it came from.

use super::assets::Assets;
use super::guide::monster_name;
use crate::edition::{Figure, Sound};
use crate::machine::{Word, tables};
use crate::replay::TICKS_PER_SECOND;
use crate::world::{Mode, SoundMaker, SoundSource, World};

const MOST_AT_ONCE: usize = 3;
const SHOWN_TICKS: u32 = 5 * TICKS_PER_SECOND / 2;
/// For this long a caption keeps to the nearest of those who make the same sound.
const STEADY_TICKS: u32 = TICKS_PER_SECOND;
/// Clockwise.
const DIRECTIONS: [&str; 8] =
    ["AHEAD", "AHEAD RIGHT", "RIGHT", "BEHIND RIGHT", "BEHIND", "BEHIND LEFT", "LEFT", "AHEAD LEFT"];

/// What a sound tells of, the least urgent first.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Deed {
    IsHurt,
    Dies,
    Moans,
    Walks,
    Opens,
    Moves,
    Roars,
    Charges,
    Fires,
}

impl Deed {
    fn of(sound: Sound, maker: SoundMaker) -> Option<Self> {
        use Sound::*;
        Some(match sound {
            Grunt | Grunt2 | Grunt3 | Grunt4 | LizHit | TrollHit | Shoot2 => Self::IsHurt,
            Die | RoboDie => Self::Dies,
            Ghoul => Self::Moans,
            Robot => Self::Walks,
            Door if maker == SoundMaker::Door => Self::Opens,
            Door => Self::Moves,
            Dragon => Self::Roars,
            Lizard | TrollMad => Self::Charges,
            Shoot | Shoot3 | Shoot4 | Shoot5 => Self::Fires,
            Token | Footstep | Splat | Teleport => return None,
        })
    }

    fn words(self) -> &'static str {
        match self {
            Self::IsHurt => "{monster} IS HURT",
            Self::Dies => "{monster} DIES",
            Self::Moans => "{monster} MOANS",
            Self::Walks => "{monster} WALKS",
            Self::Opens => "DOOR OPENS",
            Self::Moves => "WALLS MOVE",
            Self::Roars => "{monster} ROARS",
            Self::Charges => "{monster} CHARGES",
            Self::Fires => "{monster} FIRES",
        }
    }
}

/// A sound that has been heard lately.
#[derive(Clone, Copy)]
pub struct Caption {
    deed: Deed,
    figure: Option<Figure>,
    place: [Word; 2],
    /// From the player, at the time.
    distance: u32,
    tick: u32,
}

impl Caption {
    /// Where it came from, in eighths of a turn to the right of where a player faces now.
    pub fn direction(&self, world: &World, seat: usize) -> usize {
        let ([x, z], player) = (self.place, &world.mem[world.players()[seat]]);
        let heading = tables::heading_of(x - player.x.whole(), z - player.z.whole());
        ((heading - player.heading.whole() + 16) & 255).index() / 32
    }

    /// Its words, in parts that need not be joined to be drawn.
    pub fn words<'a>(&self, world: &World, seat: usize, assets: &'a Assets) -> [&'a str; 5] {
        let words = &assets.words;
        let maker = self.figure.map_or("", |figure| words.get(monster_name(figure, assets)));
        let deed = words.get(self.deed.words());
        let (before, after) = deed.split_once("{monster}").unwrap_or(("", deed));
        [before, maker, after, ": ", words.get(DIRECTIONS[self.direction(world, seat)])]
    }

    /// After a rewind or a seek it may lie in the future.
    fn is_showing(&self, tick: u32) -> bool {
        (self.tick..self.tick + SHOWN_TICKS).contains(&tick)
    }
}

/// The captions in one player's window. Each keeps its line for as long as it shows.
#[derive(Default)]
pub struct Captions([Option<Caption>; MOST_AT_ONCE]);

impl Captions {
    /// Takes the sounds of the tick that has just run.
    pub fn hear(&mut self, world: &World, seat: usize) {
        let (tick, player) = (world.state.tick, &world.mem[world.players()[seat]]);
        for line in &mut self.0 {
            line.take_if(|caption| !caption.is_showing(tick));
        }
        for call in &world.sounds {
            let Some(SoundSource { maker, place }) = call.source else { continue };
            let offsets = [place[0] - player.x.whole(), place[1] - player.z.whole()];
            let distance = offsets.iter().map(|offset| u32::from(offset.abs().unsigned())).sum();
            let figure = match maker {
                SoundMaker::Player(other) if other == seat || world.mode != Mode::Combat => continue,
                SoundMaker::Player(_) => Some(Figure::Player),
                SoundMaker::Monster(figure) => Some(figure),
                SoundMaker::Door | SoundMaker::Walls => None,
            };
            if let Some(deed) = Deed::of(call.sound, maker) {
                self.add(Caption { deed, figure, place, distance, tick });
            }
        }
    }

    fn add(&mut self, new: Caption) {
        let mut shown = self.0.iter_mut().flatten();
        if let Some(same) = shown.find(|old| (old.deed, old.figure) == (new.deed, new.figure)) {
            if new.distance <= same.distance || new.tick >= same.tick + STEADY_TICKS {
                *same = new;
            }
        } else if let Some(line) = self.0.iter_mut().min_by_key(|line| line.map(|old| (old.deed, old.tick)))
            && line.is_none_or(|old| old.deed <= new.deed || new.tick >= old.tick + STEADY_TICKS)
        {
            *line = Some(new);
        }
    }

    /// Those that show at a tick, each with its line, counted upwards.
    pub fn showing(&self, tick: u32) -> impl Iterator<Item = (usize, &Caption)> {
        let lines = self.0.iter().enumerate();
        lines.filter_map(move |(line, caption)| {
            Some((line, caption.as_ref().filter(|it| it.is_showing(tick))?))
        })
    }
}
