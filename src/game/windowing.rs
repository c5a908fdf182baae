//! What a window needs where the page has HTML: menus and lines of its own, in the game's lettering.

use super::host::MenuPicture;
use super::page::{Choice, Page};
use super::{Error, Event, Game};
use crate::ui::canvas::{Canvas, Ink};
use crate::ui::menu::Menu;
use crate::world::Mode;

/// The most lines of [`Windowing::lettering`].
const MOST_LINES: usize = 6;
/// Around its words.
const MARGIN: usize = 2;

/// A menu that the host has made. It looks and works like the game's own, and reports with [`Event::Picked`].
#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub struct OwnMenu {
    /// The words above the rows.
    pub heading: String,
    /// Its items, from the top.
    pub rows: Vec<OwnRow>,
    /// A last item, which closes it as Escape does. A menu that has rows may leave this empty.
    pub way_out: &'static str,
    /// The words below the rows.
    pub hint: String,
}

/// An item of an [`OwnMenu`].
#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub struct OwnRow {
    /// What it is called.
    pub label: String,
    /// What stands to the right of that.
    pub value: Option<String>,
    /// Whether left and right change it.
    pub is_adjustable: bool,
    /// Whether a click that was not aimed at it must not choose it.
    pub destroys: bool,
}

impl OwnMenu {
    pub(super) fn fill(&self, menu: &mut Menu<Choice>) {
        menu.heading = self.heading.lines().map(str::to_owned).collect();
        menu.hint.clone_from(&self.hint);
        for (row, OwnRow { label, value, is_adjustable, destroys }) in self.rows.iter().cloned().enumerate() {
            let choice = Choice::Own { row, is_adjustable, destroys };
            match value {
                Some(value) => menu.add_option(label, value, choice),
                None => menu.add(label, choice),
            }
        }
        if self.rows.is_empty() || !self.way_out.is_empty() {
            menu.add(self.way_out, Choice::Back);
        }
    }
}

/// For a host that has nothing to show but the game's picture.
pub trait Windowing {
    /// Opens a menu over whatever is showing. A level is paused first.
    fn open_own_menu(&mut self, menu: OwnMenu);

    /// Puts a menu in place of the host's own that is showing, with the same row highlighted.
    fn update_own_menu(&mut self, menu: OwnMenu);

    /// Closes the host's own menu, if one is showing.
    fn close_own_menu(&mut self);

    /// How many of the host's own menus are open. The player and the game close them without a word.
    fn own_menus(&self) -> usize;

    /// Lines in the small font on a dark ground, as wide as the original's screen.
    fn lettering(&self, text: &str) -> MenuPicture;

    /// As [`Game::start_level`], with the floor and the ceiling of this number.
    fn start_level_with_tile(&mut self, map: &str, mode: Mode, tile: &str) -> Result<(), Error>;
}

impl Windowing for Game {
    fn open_own_menu(&mut self, menu: OwnMenu) {
        self.pause();
        self.open(Page::Own(menu));
    }

    fn update_own_menu(&mut self, menu: OwnMenu) {
        if let Some((Page::Own(old), highlighted)) = self.menus.top()
            && *old != menu
        {
            self.menus.pop();
            self.menus.push(Page::Own(menu));
            self.menus.highlight(highlighted);
        }
    }

    fn close_own_menu(&mut self) {
        if matches!(self.menus.page(), Some(Page::Own(_))) {
            self.close();
        }
    }

    fn own_menus(&self) -> usize {
        self.menus.pages().filter(|page| matches!(page, Page::Own(_))).count()
    }

    fn lettering(&self, text: &str) -> MenuPicture {
        let (mut canvas, face) = (Canvas::default(), &self.assets.small);
        let lines: Vec<&str> =
            text.lines().flat_map(|line| canvas.wrap(face, line)).take(MOST_LINES).collect();
        let pitch = face.height as usize + 1;
        canvas.resize([Self::WIDTH, lines.len() * pitch + 2 * MARGIN]);
        canvas.pixels.fill(0);
        canvas.shade(0..canvas.height, 215);
        for (number, line) in lines.iter().enumerate() {
            canvas.centre(face, line, (MARGIN + number * pitch) as i32, Ink::Plain);
        }
        MenuPicture { width: canvas.width, pixels: canvas.pixels }
    }

    fn start_level_with_tile(&mut self, map: &str, mode: Mode, tile: &str) -> Result<(), Error> {
        let mut recording = self.lone_recording(map, mode);
        recording.setup.tile = tile.to_owned();
        self.start_alone(recording)
    }
}

impl Game {
    pub(super) fn pick_own_row(&mut self, row: usize, forwards: bool) {
        self.outbox.emit(Event::Picked { depth: self.own_menus(), row, forwards });
    }
}
