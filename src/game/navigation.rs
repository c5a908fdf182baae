//! What helps a player to find their way, over any view: the automap, the way on and the ghost's lead.

use super::Game;
use super::host::Mapping;
use super::page::Choice;
use crate::deferred;
use crate::render::Window;
use crate::render::indexed::above_panel;
use crate::replay::place_of;
use crate::ui::automap::Chart;
use crate::ui::controls::{Action, Control};
use crate::ui::level::Level;
use crate::ui::menu::Menu;
use crate::ui::settings::Setting;
use crate::ui::way::{self, Way};

/// How far down the way's arrow goes, to clear the timer of a strict run.
const TIMER_ROWS: usize = 14;

impl Game {
    /// Opens, closes or zooms the map of whoever pressed a control, or everyone's if it is nobody's own.
    pub(super) fn control_map(&mut self, control: &Control, action: Action) {
        let Some(windows) = self.flow.level().map(|screen| screen.seats().len()) else { return };
        let owner = self.controls.owner_of_control(&self.settings, control);
        self.automap.control(action, owner.map_or(0..windows, |window| window..window + 1));
    }

    pub(super) fn offer_way(&self, menu: &mut Menu<Choice>) {
        let played = self.flow.level().filter(|screen| screen.watched().is_none());
        if let Some(screen) = played.filter(|screen| Way::exists(screen.world())) {
            menu.add(
                if screen.level.way.is_shown() { "HIDE THE WAY" } else { "SHOW THE WAY" },
                Choice::ToggleWay,
            );
        }
    }

    pub(super) fn toggle_way(&mut self) {
        let Some(screen) = self.flow.level_mut() else { return };
        screen.level.way.toggle(screen.level.timeline.world());
        self.update_way();
        self.resume();
    }

    /// Call this whenever the level has moved on or back.
    pub(super) fn update_way(&mut self) {
        let Some(screen) = self.flow.level_mut() else { return };
        let seats = screen.seats();
        screen.level.way.update(screen.level.timeline.world(), seats);
    }

    fn is_way_offered(&self) -> bool {
        let played = self.flow.level().filter(|screen| screen.watched().is_none());
        self.settings.is_on(Setting::OfferWay)
            && played.is_some_and(|screen| screen.level.way.is_due(screen.world()))
    }

    /// What the screen says about the way to the first player at it.
    pub(super) fn way_words(&self) -> Option<&'static str> {
        let screen = self.flow.level()?;
        let (world, player) = (screen.world(), screen.seats().start);
        let route = screen.level.way.route(world, player);
        let here = place_of(&world.mem[world.players()[player]]);
        route
            .and_then(|route| deferred::with(|| route.words(world, here)))
            .or(self.is_way_offered().then_some(way::OFFER))
    }

    pub(super) fn draw_navigation(&mut self) {
        self.update_way();
        let (has_map, is_offered) = (self.is_map_open(), self.is_way_offered());
        let drop = if self.flow.strict.is_some() { TIMER_ROWS } else { 0 };
        let Some(screen) = self.flow.level_mut() else { return };
        let (seats, canvas, assets) = (screen.seats(), &mut self.painter.canvas, &self.assets);
        let Level { timeline, shown: scene, way, ghost, .. } = &mut screen.level;
        if has_map {
            deferred::with(|| timeline.update_survey());
        }
        let world = timeline.world();
        for (number, player) in seats.clone().enumerate() {
            let band = Window::band(number, seats.len(), canvas.size());
            let window = if world.art.indexed.is_some() { above_panel(band) } else { band };
            let route = way.route(world, player);
            if let Some(survey) = timeline.survey().filter(|_| self.automap.is_open(number)) {
                let chart = Chart { world, scene, survey, player, route, ghost: ghost.as_ref() };
                deferred::with(|| {
                    self.automap.draw(canvas, assets, &self.settings, (number, window), &chart)
                });
            }
            if let Some(route) = route.filter(|_| !self.automap.fills(number, &self.settings)) {
                let window = Window { top: window.top + drop, height: window.height - drop, ..window };
                deferred::with(|| route.draw(canvas, assets, window, world, &scene.cameras[player]));
            } else if is_offered {
                Way::draw_offer(canvas, assets, window);
            }
            if let Some(ghost) = ghost {
                ghost.draw_lead(canvas, assets, window, world, player);
            }
        }
    }
}

impl Mapping for Game {
    fn is_map_open(&self) -> bool {
        let windows = self.flow.level().map_or(0, |screen| screen.seats().len());
        (0..windows).any(|window| self.automap.is_open(window))
    }
}
