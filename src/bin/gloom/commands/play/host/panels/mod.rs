//! The window's own menus, which stand in for the page's dialogs. The game draws them and works them.

mod gamepads;
mod games;
mod saves;

use anyhow::Result;
use gloom::host::{OwnMenu, OwnRow, Windowing};

use super::Host;
use crate::commands::play::store::games::Entry;
use crate::commands::terminal::say;

/// The width of a menu's rows.
const ROW_LETTERS: usize = 34;

#[derive(Clone)]
pub enum Panel {
    /// Gloom or the built-in game, for a player who has no data.
    Offer,
    Download,
    Games,
    /// Maps that came with no script.
    Levels(Vec<String>),
    Saves,
    Save(Entry),
    Delete(Entry),
    Gamepads,
    /// By its port.
    Gamepad(u32),
    Problem(String),
}

/// What a row does. Its flag is false for a step to the left.
type Deed = std::rc::Rc<dyn Fn(&mut Host, bool) -> Result<()>>;

pub struct OpenPanel {
    panel: Panel,
    deeds: Vec<Deed>,
}

/// A menu in the making.
struct Sheet {
    menu: OwnMenu,
    deeds: Vec<Deed>,
}

impl Sheet {
    fn new(heading: &str, hint: &str) -> Self {
        let heading = heading.chars().take(ROW_LETTERS).collect();
        Self {
            menu: OwnMenu { heading, rows: Vec::new(), way_out: "BACK", hint: hint.to_owned() },
            deeds: Vec::new(),
        }
    }

    fn add(&mut self, label: &str, deed: impl Fn(&mut Host) -> Result<()> + 'static) -> &mut OwnRow {
        self.add_option(label, None, move |host, _| deed(host))
    }

    fn add_option(
        &mut self,
        label: &str,
        value: Option<String>,
        deed: impl Fn(&mut Host, bool) -> Result<()> + 'static,
    ) -> &mut OwnRow {
        let room = ROW_LETTERS - value.as_ref().map_or(0, |value| value.len() + 1);
        let label = label.chars().take(room).collect::<String>().to_ascii_uppercase();
        self.deeds.push(std::rc::Rc::new(deed));
        self.menu.rows.push_mut(OwnRow { label, value, ..OwnRow::default() })
    }

    /// Adds a row that leads to another panel.
    fn lead(&mut self, label: &str, value: Option<String>, panel: Panel) {
        self.add_option(label, value, move |host, _| {
            host.open_panel(panel.clone());
            Ok(())
        });
    }
}

impl Host {
    fn sheet(&mut self, panel: &Panel) -> Sheet {
        match panel {
            Panel::Offer => games::offer(),
            Panel::Download => games::download(self),
            Panel::Games => games::list(self),
            Panel::Levels(maps) => games::levels(maps),
            Panel::Saves => saves::list(self),
            Panel::Save(entry) => saves::one(self, entry),
            Panel::Delete(entry) => saves::deletion(self, entry),
            Panel::Gamepads => gamepads::list(self),
            Panel::Gamepad(port) => gamepads::one(self, *port),
            Panel::Problem(message) => {
                let mut sheet = Sheet::new("SORRY...", message);
                sheet.menu.way_out = "OK";
                sheet
            }
        }
    }

    pub(super) fn open_panel(&mut self, panel: Panel) {
        self.panels.truncate(self.game.own_menus());
        let Sheet { menu, deeds } = self.sheet(&panel);
        self.game.open_own_menu(menu);
        self.panels.push(OpenPanel { panel, deeds });
    }

    pub(super) fn close_panel(&mut self) {
        self.game.close_own_menu();
        self.forget_closed_panels();
    }

    pub(super) fn top_panel(&self) -> Option<&Panel> {
        self.panels.last().map(|open| &open.panel)
    }

    /// Follows the game, which closes a menu on Escape and on any change of screen.
    pub(super) fn forget_closed_panels(&mut self) {
        if self.panels.len() > self.game.own_menus() {
            self.panels.truncate(self.game.own_menus());
            self.refresh_panel();
            if self.panels.is_empty() {
                self.waiting = None;
            }
        }
        if !matches!(self.top_panel(), Some(Panel::Gamepad(_))) {
            self.plugged.iter().for_each(|&(port, _)| self.gamepads.listen(port, ""));
        }
    }

    pub(super) fn refresh_panel(&mut self) {
        if let Some(OpenPanel { panel, .. }) = self.panels.pop() {
            let Sheet { menu, deeds } = self.sheet(&panel);
            self.game.update_own_menu(menu);
            self.panels.push(OpenPanel { panel, deeds });
        }
    }

    /// These change without the player's doing anything in them.
    pub(super) fn refresh_live_panel(&mut self) {
        if matches!(self.top_panel(), Some(Panel::Download | Panel::Gamepads | Panel::Gamepad(_))) {
            self.refresh_panel();
        }
    }

    pub(super) fn pick(&mut self, depth: usize, row: usize, forwards: bool) -> Result<()> {
        let open = self.panels.last().filter(|_| self.panels.len() == depth);
        let Some(deed) = open.and_then(|open| open.deeds.get(row)).cloned() else { return Ok(()) };
        let outcome = deed(self, forwards);
        self.forget_closed_panels();
        self.refresh_panel();
        outcome
    }

    /// Says why something could not be done, until the player has read it.
    pub(super) fn apologise(&mut self, error: &anyhow::Error) {
        say(format_args!("{error:#}"));
        self.open_panel(Panel::Problem(format!("{error:#}")));
    }
}
