//! Gamepads of any layout: their defaults, rebinding, places and rumble.

use std::time::Duration;

use super::*;

// Buttons of the standard layout.
const FIRE: u32 = 1 << 0;
const MAP: u32 = 1 << 1;
const REWIND: u32 = 1 << 2;
const STRAFE: u32 = 1 << 6;
const UP: u32 = 1 << 12;
const DOWN: u32 = 1 << 13;
const LEFT: u32 = 1 << 14;
const RIGHT: u32 = 1 << 15;

const HAT_AT_REST: f32 = 9.0 / 7.0;

/// A hat's report for some eighths of a circle from up.
fn hat(eighths: u8) -> f32 {
    f32::from(eighths) / 3.5 - 1.0
}

/// A game with one gamepad of sixteen buttons, in port 0.
struct Rig {
    game: Game,
    pads: Gamepads,
}

impl Rig {
    fn new(name: &str, is_standard: bool) -> Self {
        let mut pads = Gamepads::default();
        pads.plug(0, name, is_standard);
        Self { game: builtin(), pads }
    }

    fn joystick() -> Self {
        Self::new("Joystick", false)
    }

    fn read(&mut self, down: &[usize], axes: &[f32]) -> Pad {
        let buttons: Vec<bool> = (0..16).map(|number| down.contains(&number)).collect();
        self.pads.read(&mut self.game, 0, &buttons, axes, Game::TICK).unwrap().1
    }

    /// Binds by a movement of the third axis, which then stays where it ended.
    fn bind_axis(&mut self, row: &str, path: &[f32]) -> String {
        self.read(&[], &[0.0, 0.0, path[0]]);
        self.pads.listen(0, row);
        for &value in path.iter().chain([path.last().unwrap(); 10]) {
            self.read(&[], &[0.0, 0.0, value]);
        }
        self.outcome()
    }

    fn bind_button(&mut self, row: &str, button: usize) -> String {
        self.read(&[], &[0.0; 2]);
        self.pads.listen(0, row);
        assert_eq!(
            self.read(&[button], &[0.0; 2]),
            Pad::default(),
            "the press that binds must do nothing else"
        );
        self.read(&[], &[0.0; 2]);
        self.outcome()
    }

    fn outcome(&mut self) -> String {
        let Some(Rebinding { control, before, after, heir }) = self.sheet().outcome else {
            return String::new();
        };
        let heir = heir.map(|heir| format!(" for {heir}")).unwrap_or_default();
        format!("{control}: {} > {}{heir}", before.unwrap_or("none"), after.unwrap_or("none"))
    }

    fn sheet(&mut self) -> PadSheet {
        self.pads.sheet(&self.game, 0).unwrap()
    }
}

#[test]
fn the_standard_layout_passes_unchanged() {
    let mut rig = Rig::new("Pad", true);
    for button in 0..16 {
        assert_eq!(rig.read(&[button], &[0.0; 4]), Pad { buttons: 1 << button, axes: [0.0; 4] });
    }
    for axes in [[0.5, -1.0, -0.25, 1.0], [-0.5, 0.75, 1.0, -0.5]] {
        let pad = rig.read(&[], &axes);
        assert!(pad.buttons == 0 && (0..4).all(|axis| (pad.axes[axis] - axes[axis]).abs() < 1e-6), "{pad:?}");
    }
}

#[test]
fn a_joystick_works_as_on_the_amiga() {
    let mut rig = Rig::joystick();
    assert_eq!(rig.read(&[], &[0.004, 0.004]), Pad::default());
    assert_eq!(rig.read(&[0], &[-1.0, -1.0]), Pad { buttons: FIRE | LEFT, axes: [0.0, -1.0, 0.0, 0.0] });
    assert_eq!(rig.read(&[1], &[1.0, 0.0]), Pad { buttons: STRAFE | RIGHT, axes: [0.0; 4] });
}

#[test]
fn a_joystick_pauses_with_both_buttons_held_for_a_second() {
    let is_paused_by = |is_standard, down: &[usize], axes: [f32; 2], ticks| {
        let mut rig = Rig { game: in_level(Mode::Single), ..Rig::new("Joystick", is_standard) };
        rig.read(&[], &[0.0; 2]);
        for _ in 0..ticks {
            let pad = rig.read(down, &axes);
            rig.game.pad(0, pad);
            rig.game.wait(1);
        }
        let pad = rig.read(&[], &[0.0; 2]);
        rig.game.pad(0, pad);
        rig.game.is_paused()
    };
    let second = Duration::from_secs(1).div_duration_f32(Game::TICK) as u32;
    // Holding on neither closes the menu nor chooses from it.
    for ticks in [second + 2, 3 * second] {
        assert!(is_paused_by(false, &[0, 1], [0.0; 2], ticks));
    }
    assert!(!is_paused_by(false, &[0, 1], [0.0; 2], second - 2));
    assert!(!is_paused_by(false, &[0, 1], [1.0, 0.0], 2 * second));
    assert!(!is_paused_by(false, &[0], [0.0; 2], 2 * second));
    assert!(!is_paused_by(true, &[0, 6], [0.0; 2], 2 * second));
}

#[test]
fn reading_allocates_nothing_and_still_follows_the_options() {
    let mut rig = Rig::joystick();
    for (role, buttons) in [("map", MAP), ("rewind", REWIND)] {
        rig.game.settings_mut().restore(&format!("pad:other:Joystick b1={role}"));
        let mut read = |down| {
            rig.pads.read(&mut rig.game, 0, &[false, down], &[0.0, 0.0, HAT_AT_REST], Game::TICK).unwrap().1
        };
        assert_eq!([false, true].map(|down| read(down).buttons), [0, buttons]);
        assert_eq!(allocation_counter::measure(|| _ = [false, true].map(&mut read)).count_total, 0);
    }
}

#[test]
fn what_an_unknown_gamepad_does_at_rest_or_with_its_triggers_is_not_read() {
    let mut rig = Rig::joystick();
    // A switch that is on, an axis that is stuck, and two triggers that report 0 until they are touched.
    for trigger in [0.0, 0.0, 1.0, -1.0, 1.0, -1.0, -0.4, 0.0, 1.0, 0.0, -1.0] {
        assert_eq!(rig.read(&[1, 13], &[-1.0, 0.0, 1.0, f32::NAN, trigger, trigger]), Pad::default());
    }
}

#[test]
fn a_hat_is_a_d_pad_once_it_has_shown_itself() {
    let mut rig = Rig::joystick();
    assert_eq!(rig.read(&[], &[0.0, 0.0, 0.0]), Pad::default());
    let around = [UP, UP | RIGHT, RIGHT, RIGHT | DOWN, DOWN, DOWN | LEFT, LEFT, LEFT | UP];
    for (eighths, buttons) in (0..).zip(around) {
        assert_eq!(rig.read(&[], &[0.0, 0.0, 23.0 / 7.0]), Pad::default());
        assert_eq!(rig.read(&[], &[0.0, 0.0, hat(eighths)]), Pad { buttons, axes: [0.0; 4] });
    }
    assert_eq!(rig.read(&[], &[0.0, 0.0, 0.0]), Pad::default());

    // As Linux reports one.
    let mut rig = Rig::joystick();
    let read = [0.0, 1.0, 0.0, 1.0, -1.0].map(|x| rig.read(&[], &[0.0, 0.0, -1.0, -1.0, x, 0.0]).buttons);
    assert_eq!(read, [0, 0, 0, RIGHT, LEFT]);
}

#[test]
fn an_axis_is_bound_as_what_it_proves_to_be() {
    let cases: [(&[f32], &str, f32); 8] = [
        (&[0.0, -0.5, -1.0, 0.3, 0.0], "a2-", -1.0),
        (&[-1.0, 0.0, 1.0, 0.0, -1.0], "a2+", 1.0),
        // A trigger that has not been touched before, and a pedal.
        (&[0.0, -0.9, 0.0, 1.0, 0.0, -1.0], "a2+", 1.0),
        (&[1.0, 0.0, -1.0, 1.0], "a2-", -1.0),
        // A stick that was still held at the start.
        (&[[-1.0; 1].as_slice(), &[0.0; 10], &[1.0, 0.0]].concat(), "a2+", 1.0),
        (&[HAT_AT_REST, hat(1), hat(2), HAT_AT_REST], "h2.1", hat(2)),
        (&[0.0, hat(0), HAT_AT_REST], "h2.0", hat(0)),
        (&[[0.0; 1].as_slice(), &[hat(4); 10], &[HAT_AT_REST]].concat(), "h2.2", hat(4)),
    ];
    for (path, label, pressed) in cases {
        let before =
            [("h2.0", "forward"), ("h2.1", "turn-right"), ("h2.2", "back")].iter().find(|its| its.0 == label);
        let before = before.map_or("none", |its| its.1);
        let mut rig = Rig::joystick();
        for y in [0.0, -1.0, 1.0] {
            rig.read(&[], &[0.0, y, path[0]]);
        }
        assert_eq!(rig.bind_axis("rewind", path), format!("{label}: {before} > rewind"), "{path:?}");
        assert_eq!(rig.read(&[], &[0.0, 0.0, *path.last().unwrap()]), Pad::default(), "{path:?}");
        assert_eq!(rig.read(&[], &[0.0, 0.0, pressed]).buttons, REWIND, "{path:?}");
    }
    assert_eq!(Rig::joystick().bind_axis("rewind", &[0.0, 0.4, -0.4, 0.1]), "", "a tremor is no choice");
}

#[test]
fn a_gamepad_cannot_lose_the_means_to_work_a_menu() {
    let mut rig = Rig::joystick();
    // Button 8 fires too, but this joystick may not really have it.
    for row in ["map", "fire"] {
        assert_eq!(rig.bind_button(row, 0), "b0: fire > fire");
    }
    assert_eq!(rig.bind_button("map", 1), "b1: strafe > map");
    assert_eq!(rig.bind_button("map", 0), "b0: fire > map for b1");
    assert_eq!([0, 1].map(|button| rig.read(&[button], &[0.0; 2]).buttons), [MAP, FIRE]);
    assert_eq!(rig.bind_button("map", 0), "b0: map > none");
    assert_eq!(rig.read(&[0], &[0.0; 2]), Pad::default());
    rig.pads.reset(&mut rig.game, 0);
    assert_eq!(rig.read(&[0], &[0.0; 2]).buttons, FIRE);
}

#[test]
fn choices_are_stored_for_each_model_and_version_1_still_opens() {
    const STORED: &str = include_str!("../../../tests/fixtures/version-1-gamepads.settings");
    let mut rig = Rig::joystick();
    rig.game.settings_mut().restore(STORED);
    assert_eq!(rig.read(&[], &[0.0, 0.35, -1.0, HAT_AT_REST]), Pad::default());
    assert_eq!(rig.read(&[0], &[0.0, 0.0, -1.0, HAT_AT_REST]), Pad::default());
    assert_eq!(rig.read(&[1], &[0.0, 0.0, 1.0, hat(2)]).buttons, FIRE | REWIND | 1 << 5);

    rig.game.events();
    rig.pads.set_dead_zone(&mut rig.game, 0, 200);
    assert_eq!(rig.game.events(), [Event::Settings]);
    let text = rig.game.settings().to_string();
    assert!(STORED.replace("=40", "=60").lines().all(|line| text.lines().any(|its| its == line)), "{text}");

    rig.pads.plug(0, "Pad", true);
    assert_eq!(rig.read(&[0], &[0.0, 0.0, -1.0, 0.0]), Pad { buttons: FIRE, axes: [-1.0, 0.0, 0.0, 0.0] });
}

#[test]
fn words_that_are_damaged_or_from_a_later_release_are_passed_over() {
    let mut rig = Rig::joystick();
    let line =
        "pad:other:Joystick = é=é b0=jump b255=fire a200+=fire h0.9=fire h1.1=fire dead-zone=900 b1=map";
    rig.game.settings_mut().restore(line);
    assert_eq!(rig.read(&[], &[0.0; 300]), Pad::default());
    assert_eq!(rig.read(&[0, 1], &[0.0; 2]).buttons, FIRE | MAP);
    assert_eq!(rig.sheet().dead_zone, 15);
}

#[test]
fn a_gamepad_keeps_its_place_and_gets_it_back() {
    let mut pads = Gamepads::default();
    assert_eq!([(0, "A"), (1, "B")].map(|(port, name)| pads.plug(port, name, true)), [Some(0), Some(1)]);
    assert_eq!([0, 1].map(|port| pads.unplug(port)), [Some(0), Some(1)]);
    assert_eq!([(0, "B"), (1, "A")].map(|(port, name)| pads.plug(port, name, true)), [Some(1), Some(0)]);
    // Another model stands in for one that has gone, and twins go by their ports.
    pads.unplug(1);
    assert_eq!(pads.plug(5, "B", true), Some(0));
    assert_eq!([0, 5].map(|port| pads.unplug(port)), [Some(1), Some(0)]);
    assert_eq!(
        [0, 5, 6, 7, 8].map(|port| pads.plug(port, "B", true)),
        [Some(1), Some(0), Some(2), Some(3), None]
    );
    pads.move_to(7, 0);
    assert_eq!([7, 5].map(|port| pads.unplug(port)), [Some(0), Some(3)]);
}

/// What the gamepads in ports 0 and 1 feel in some ticks.
fn felt(game: &mut Game, pads: &mut Gamepads, ticks: u32) -> [Vec<Rumble>; 2] {
    let mut felt = [vec![], vec![]];
    for _ in 0..ticks {
        game.wait(1);
        for (port, felt) in (0..).zip(&mut felt) {
            felt.extend(pads.rumble(game, port));
        }
    }
    felt
}

fn two_pads() -> Gamepads {
    let mut pads = Gamepads::default();
    for port in 0..2 {
        pads.plug(port, "Pad", true);
    }
    pads
}

fn fire(game: &mut Game, number: usize) {
    game.pad(number, Pad { buttons: FIRE, ..Pad::default() });
    game.pad(number, Pad::default());
}

#[test]
fn each_player_feels_their_own_shots_wounds_and_death() {
    let (mut game, mut pads) = (duel(), two_pads());
    game.settings.choose(Setting::PlayerOne, "gamepad-2");
    game.settings.choose(Setting::PlayerTwo, "gamepad-1");
    game.set(1, "hitpoints", 2);
    game.set(0, "rot", 64);
    assert_eq!(felt(&mut game, &mut pads, 30), [[]; 2]);
    for blow in [Rumble::HIT, Rumble::DEATH] {
        fire(&mut game, 1);
        assert_eq!(felt(&mut game, &mut pads, 25), [[blow], [Rumble::SHOT]]);
    }
}

#[test]
fn only_a_gamepad_in_use_shakes_and_only_if_that_is_wanted() {
    let (mut game, mut pads) = (in_level(Mode::Single), two_pads());
    felt(&mut game, &mut pads, 30);
    fire(&mut game, 1);
    assert_eq!(felt(&mut game, &mut pads, 10), [vec![], vec![Rumble::SHOT]]);
    game.pad(1, Pad { buttons: REWIND, ..Pad::default() });
    assert_eq!(felt(&mut game, &mut pads, 6), [[]; 2]);
    game.pad(1, Pad::default());
    game.tap("Space");
    assert_eq!(felt(&mut game, &mut pads, 10), [[]; 2]);
    game.settings.choose(Setting::Rumble, "off");
    fire(&mut game, 1);
    assert_eq!(felt(&mut game, &mut pads, 10), [[]; 2]);
}
