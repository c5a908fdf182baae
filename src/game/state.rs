//! What the game is doing, for scripts, bots and screen readers.

use serde::Serialize;

use super::Game;
use super::flow::Screen;
use super::host::Mapping;
use super::host::{Hosting, Watching};
use super::level_screen::LevelScreen;
use super::looks::Look;
use crate::world::{Difficulty, Mode, Object};

/// What the game is doing.
#[derive(Debug, Clone, PartialEq, Serialize)]
#[cfg_attr(all(feature = "web", target_arch = "wasm32"), derive(tsify::Tsify), tsify(missing_as_null))]
#[non_exhaustive]
pub struct State {
    /// `logo`, `title`, `menu`, `about`, `story`, `arena` (between combat rounds) or `level`.
    pub screen: &'static str,
    /// The map being played.
    pub level: Option<String>,
    /// Who plays it.
    pub mode: Option<Mode>,
    /// The skill and the assists: those of the level, or outside one those that the next will have.
    pub difficulty: Difficulty,
    /// The level's ticks so far.
    pub tick: u32,
    /// The view that is showing: `rebirth`, `sharp` at a size other than 320×240, or the name of a [`crate::View`].
    pub view: &'static str,
    /// Whether a level is standing still.
    pub paused: bool,
    /// Empty outside a level.
    pub players: Vec<PlayerState>,
    /// The words on the screen: a menu's heading, hint and help, the story's line, or the HUD's message.
    pub text: String,
    /// The items of the open menu.
    pub menu: Vec<String>,
    /// The place of the chosen one.
    pub chosen: Option<usize>,
    /// What the chosen option does. `text` ends with it.
    pub help: String,
    /// Whether the automap is open.
    pub map: bool,
    /// What the HUD says about the lead, in a level that has a ghost.
    pub race: Option<String>,
    /// In a strict run, the timer, and on a second line a split or the time to beat.
    pub timer: Option<String>,
    /// The first-time hint that is showing, or nothing.
    pub hint: String,
    /// For each player, the captions in their window.
    pub captions: Vec<Vec<String>>,
    /// Whether the title is showing its demo. The other fields are those of the title.
    pub demo: bool,
    /// Where a watched replay is.
    pub replay: Option<Playback>,
}

/// A player's place in the level, in world units, 256 to the height of a wall.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize)]
#[cfg_attr(all(feature = "web", target_arch = "wasm32"), derive(tsify::Tsify))]
#[non_exhaustive]
pub struct PlayerState {
    /// East.
    pub x: i16,
    /// North.
    pub z: i16,
    /// In 256ths of a turn, clockwise from north.
    pub heading: u8,
    /// Out of 25.
    pub health: i16,
    /// Counting the one in use.
    pub lives: i16,
    /// From 0 to 4.
    pub weapon: i16,
}

/// Where a watched replay is.
#[derive(Debug, Clone, Copy, PartialEq, Serialize)]
#[cfg_attr(all(feature = "web", target_arch = "wasm32"), derive(tsify::Tsify))]
pub struct Playback {
    /// Counted through all its levels.
    pub tick: u32,
    /// In ticks.
    pub length: u32,
    /// 1 is as it was played.
    pub speed: f32,
}

impl PlayerState {
    fn of(player: &Object) -> Self {
        let [x, z, heading] = [player.x, player.z, player.heading].map(|part| part.whole().get());
        Self {
            x,
            z,
            heading: heading as u8,
            health: player.health.get(),
            lives: player.lives().get(),
            weapon: player.weapon.get(),
        }
    }
}

impl Game {
    /// What the game is doing.
    pub fn state(&self) -> State {
        let timeline = self.flow.level().map(LevelScreen::timeline);
        let players = || {
            timeline.iter().flat_map(|timeline| {
                timeline.world().players().iter().map(|&player| &timeline.world().mem[player])
            })
        };
        let tick = timeline.map_or(0, |timeline| timeline.tick());
        let (screen, mut text) = match self.flow.screen() {
            Screen::Logo(..) => ("logo", String::new()),
            Screen::Title(_) => {
                (if self.menus.is_open() { "menu" } else { "title" }, self.assets.id.name.clone())
            }
            Screen::About(_, page) => ("about", page.text(&self.assets)),
            Screen::Story(screen) => ("story", screen.story.text().to_owned()),
            Screen::Arena(..) => ("arena", String::new()),
            Screen::Level(_) => (
                "level",
                self.assets
                    .words
                    .get(match self.situation() {
                        Some(situation) => situation.text(),
                        None => players()
                            .find_map(Object::current_message)
                            .map(self.assets.edition.texts.message)
                            .or_else(|| self.way_words())
                            .unwrap_or_default(),
                    })
                    .to_owned(),
            ),
        };
        let (mut items, mut chosen, mut help) = (Vec::new(), None, String::new());
        if let Some((mut menu, place)) = self.open_menu() {
            help = std::mem::take(&mut menu.items[place].help);
            let words = format!("{}{}\n{}", menu.heading.join(" "), menu.table.text(), menu.hint);
            text = format!("{}\n{help}", words.trim()).trim().to_owned();
            chosen = Some(place);
            items.extend(menu.items.into_iter().map(
                |item| match item.value.filter(|value| !value.is_empty()) {
                    Some(value) => format!("{}: {value}", item.label),
                    None => item.label,
                },
            ));
        }
        State {
            screen,
            level: timeline.map(|timeline| timeline.recording().setup.map.clone()),
            mode: timeline.map(|timeline| timeline.world().mode),
            difficulty: self.difficulty(),
            tick,
            view: match self.look() {
                Look::Original => self.settings.view().into(),
                Look::Sharp => "sharp",
                Look::Rebirth => "rebirth",
            },
            paused: self.is_paused(),
            players: players().map(PlayerState::of).collect(),
            text,
            menu: items,
            chosen,
            help,
            map: self.is_map_open(),
            race: self.race_words(),
            timer: self.timer_text(),
            hint: self.hint_text(),
            captions: self.caption_texts(),
            demo: self.flow.has_demo(),
            replay: self.playback(),
        }
    }
}
