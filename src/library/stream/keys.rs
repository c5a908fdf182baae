//! Key events from the wire, and who holds which key.

use serde::Deserialize;

use crate::Game;
use crate::host::Hosting;
use crate::ui::controls::Action;

/// The longest key line or WebSocket message.
pub const MAX_MESSAGE_BYTES: usize = 1024;
const MAX_NAME_BYTES: usize = 32;
const MAX_HELD_EACH: usize = 16;

#[derive(Debug, PartialEq, Eq)]
pub struct KeyEvent {
    pub name: String,
    pub down: bool,
}

impl KeyEvent {
    /// Reads `{"t":"d","k":"KeyW"}`, or `d KeyW`. `u` for `d` is a release.
    pub fn parse(message: &[u8]) -> Option<Self> {
        #[derive(Deserialize)]
        struct Json {
            t: String,
            k: String,
        }

        let text = str::from_utf8(message).ok()?.trim_start_matches('\u{feff}').trim();
        let Json { t: kind, k: name } = match *text.split_whitespace().collect::<Vec<_>>() {
            _ if text.starts_with('{') => serde_json::from_str(text).ok()?,
            [kind, name] => Json { t: kind.to_owned(), k: name.to_owned() },
            _ => return None,
        };
        let down = match &*kind {
            "d" | "D" => true,
            "u" | "U" => false,
            _ => return None,
        };
        (1..=MAX_NAME_BYTES).contains(&name.len()).then_some(Self { name, down })
    }
}

/// The `KeyboardEvent.code` for one of MochaDoom's names, which are those of `KeyboardEvent.key`.
fn code_of(name: &str) -> String {
    match name.as_bytes() {
        [letter] if letter.is_ascii_alphabetic() => format!("Key{}", name.to_ascii_uppercase()),
        [digit] if digit.is_ascii_digit() => format!("Digit{name}"),
        b" " => "Space".to_owned(),
        b"," => "Comma".to_owned(),
        b"." => "Period".to_owned(),
        b"/" => "Slash".to_owned(),
        b"Shift" | b"Control" | b"Alt" => format!("{name}Left"),
        _ => name.to_owned(),
    }
}

/// What Doom does with a key. The game leaves these free, because in a page they make shortcuts.
fn doom_action(code: &str) -> Option<Action> {
    match code {
        "ControlLeft" | "ControlRight" => Some(Action::Fire),
        "AltLeft" | "AltRight" => Some(Action::Strafe),
        _ => None,
    }
}

/// Someone with keys of their own.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Holder {
    Program,
    Pipe,
    Client(u64),
}

struct Held {
    holder: Holder,
    code: String,
    /// The key that the game was told of.
    pressed: String,
}

/// A key is down for as long as anyone holds it.
#[derive(Default)]
pub struct Keys(Vec<Held>);

impl Keys {
    pub fn apply(&mut self, game: &mut Game, holder: Holder, event: &KeyEvent) {
        let code = code_of(&event.name);
        if !event.down {
            return self.release(game, |held| held.holder == holder && held.code == code);
        }
        let mut own = self.0.iter().filter(|held| held.holder == holder);
        if own.clone().count() == MAX_HELD_EACH || own.any(|held| held.code == code) {
            return;
        }
        let bound = doom_action(&code).and_then(|action| game.settings().bindings.keys(action).first());
        let pressed = bound.unwrap_or(&code).clone();
        game.key(&pressed, true);
        self.0.push(Held { holder, code, pressed });
    }

    pub fn leave(&mut self, game: &mut Game, holder: Holder) {
        self.release(game, |held| held.holder == holder);
    }

    fn release(&mut self, game: &mut Game, which: impl Fn(&Held) -> bool) {
        let released: Vec<Held> = self.0.extract_if(.., |held| which(held)).collect();
        for Held { pressed, .. } in released {
            if self.0.iter().all(|held| held.pressed != pressed) {
                game.key(&pressed, false);
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{GameData, Mode};

    fn event(name: &str, down: bool) -> KeyEvent {
        KeyEvent { name: name.to_owned(), down }
    }

    fn game() -> Game {
        let mut game = Game::new(GameData::builtin()).unwrap();
        game.start_level("map1_1", Mode::Single).unwrap();
        game
    }

    /// The keys, as a replay writes them, of a tick after these events. A tap counts for a tick of its own.
    fn keys_after(game: &mut Game, keys: &mut Keys, events: &[(Holder, &str, bool)]) -> String {
        for &(holder, name, down) in events {
            keys.apply(game, holder, &event(name, down));
        }
        game.advance(Game::TICK);
        let text = game.replay().unwrap().to_string();
        let last_run = text.lines().rfind(|line| line.starts_with(|first: char| first.is_ascii_digit()));
        last_run.unwrap().split_once(' ').unwrap().1.to_owned()
    }

    #[test]
    fn both_forms_are_read_however_they_are_spaced() {
        for line in
            [r#"{"t":"d","k":"KeyW"}"#, r#" { "k": "KeyW", "t": "d", "x": 1 } "#, "\u{feff}d\tKeyW\r\n"]
        {
            assert_eq!(KeyEvent::parse(line.as_bytes()), Some(event("KeyW", true)), "{line}");
        }
        assert_eq!(KeyEvent::parse(br#"{"t":"u","k":" "}"#), Some(event(" ", false)));
    }

    #[test]
    fn anything_else_is_no_event() {
        let long = format!("d {}", "x".repeat(33));
        for line in ["", "d", "x KeyW", "d KeyW KeyA", r#"{"t":"d"}"#, r#"{"t":"d","k":7}"#, "{", &long] {
            assert_eq!(KeyEvent::parse(line.as_bytes()), None, "{line}");
        }
        assert_eq!(KeyEvent::parse(b"d \xff"), None);
    }

    #[test]
    fn mochadooms_names_do_what_they_do_in_doom() {
        let press = |names: &[&str]| {
            let events: Vec<_> = names.iter().map(|&name| (Holder::Pipe, name, true)).collect();
            keys_after(&mut game(), &mut Keys::default(), &events)
        };
        let (fire, sidestep) = (press(&["Space"]), press(&["KeyA"]));
        assert_eq!((&*fire, &*press(&["w"])), ("F", "U"));
        assert_ne!(sidestep, press(&["ArrowLeft"]));
        for name in ["Control", "ControlRight", " "] {
            assert_eq!(press(&[name]), fire, "{name}");
        }
        for name in ["Alt", "AltLeft", "Shift"] {
            assert_eq!(press(&[name, "ArrowLeft"]), sidestep, "{name}");
        }
        assert_eq!(code_of("1"), "Digit1");
    }

    #[test]
    fn a_key_is_down_while_anyone_holds_it_under_any_name() {
        let (game, keys) = (&mut game(), &mut Keys::default());
        let [one, two] = [1, 2].map(Holder::Client);
        assert_eq!(keys_after(game, keys, &[(one, "w", true), (two, "KeyW", true)]), "U");
        assert_eq!(keys_after(game, keys, &[(one, "W", false)]), "U");
        keys.leave(game, two);
        assert_eq!(keys_after(game, keys, &[]), "-");
    }

    #[test]
    fn one_holder_cannot_take_up_the_whole_keyboard() {
        let (game, keys) = (&mut game(), &mut Keys::default());
        for number in 0..1000 {
            keys.apply(game, Holder::Pipe, &event(&format!("F{number}"), true));
        }
        assert_eq!(keys_after(game, keys, &[(Holder::Program, "KeyW", true)]), "U");
    }
}
