//! Asks gilrs about the gamepads. What their controls mean is the game's to say.

use std::time::{Duration, Instant};

use gilrs::ff::{BaseEffect, BaseEffectType, Effect, EffectBuilder, Repeat, Replay, Ticks};
use gilrs::{Axis, Button, GamepadId, Gilrs};
use gloom::host::{Devices, Hosting, Pad, Phase, Rumble};

use crate::commands::play::host::Host;
use crate::commands::terminal::say;

/// In the order of the standard layout.
const BUTTONS: [Button; 16] = {
    use Button::*;
    [
        South,
        East,
        West,
        North,
        LeftTrigger,
        RightTrigger,
        LeftTrigger2,
        RightTrigger2,
        Select,
        Start,
        LeftThumb,
        RightThumb,
        DPadUp,
        DPadDown,
        DPadLeft,
        DPadRight,
    ]
};
/// To gilrs up is positive, and to the game down is.
const AXES: [(Axis, f32); 4] =
    [(Axis::LeftStickX, 1.0), (Axis::LeftStickY, -1.0), (Axis::RightStickX, 1.0), (Axis::RightStickY, -1.0)];

pub struct Pads {
    gilrs: Option<Gilrs>,
    /// Each stops if it is dropped.
    shakes: Vec<(GamepadId, Effect, Instant)>,
}

fn port(id: GamepadId) -> u32 {
    usize::from(id) as u32
}

impl Pads {
    pub fn open() -> Self {
        let gilrs = Gilrs::new().inspect_err(|error| say(format_args!("gamepads cannot be used: {error}")));
        Self { gilrs: gilrs.ok(), shakes: Vec::new() }
    }

    /// A gamepad is the window's only while that has the focus.
    pub fn read(&mut self, host: &mut Host, elapsed: Duration, has_focus: bool) {
        let Some(gilrs) = &mut self.gilrs else { return };
        // Read at every event, so that a press within one frame is not missed.
        while let Some(event) = gilrs.next_event() {
            if has_focus && matches!(event.event, gilrs::EventType::ButtonPressed(..)) {
                report(host, event.id, &gilrs.gamepad(event.id), Duration::ZERO);
            }
        }
        for (gone, _) in
            host.plugged.extract_if(.., |(known, _)| gilrs.gamepads().all(|(id, _)| port(id) != *known))
        {
            host.gamepads.unplug(gone).inspect(|&place| host.game.pad(place, Pad::default()));
            if host.game.phase() == Phase::Steering {
                host.game.pause();
            }
        }
        for (id, gamepad) in gilrs.gamepads() {
            let is_new = host.plugged.iter().all(|(known, _)| *known != port(id));
            if is_new && host.gamepads.plug(port(id), gamepad.name(), true).is_some() {
                host.plugged.push((port(id), gamepad.name().to_owned()));
            }
            if has_focus {
                report(host, id, &gamepad, elapsed);
            }
        }
    }

    /// Call it after each frame.
    pub fn shake(&mut self, host: &mut Host) {
        let (Some(gilrs), now) = (&mut self.gilrs, Instant::now()) else { return };
        self.shakes.retain(|(.., end)| now < *end);
        let rumbles = gilrs.gamepads().filter_map(|(id, gamepad)| {
            Some((id, host.gamepads.rumble(&host.game, port(id)).filter(|_| gamepad.is_ff_supported())?))
        });
        for (id, rumble) in rumbles.collect::<Vec<_>>() {
            let end = now + Duration::from_millis(rumble.milliseconds.into());
            if self.shakes.iter().all(|(other, _, later)| *other != id || *later <= end) {
                self.shakes.retain(|(other, ..)| *other != id);
                self.shakes.extend(play(gilrs, id, rumble).ok().map(|effect| (id, effect, end)));
            }
        }
    }
}

fn report(host: &mut Host, id: GamepadId, gamepad: &gilrs::Gamepad, elapsed: Duration) {
    let buttons = BUTTONS.map(|button| gamepad.is_pressed(button));
    let axes = AXES.map(|(axis, sign)| sign * gamepad.value(axis));
    if let Some((place, pad)) = host.gamepads.read(&mut host.game, port(id), &buttons, &axes, elapsed) {
        host.game.pad(place, pad);
    }
}

fn play(gilrs: &mut Gilrs, id: GamepadId, rumble: Rumble) -> Result<Effect, gilrs::ff::Error> {
    let length = Ticks::from_ms(rumble.milliseconds.into());
    let [strong, weak] = [rumble.strong, rumble.weak].map(|strength| (strength * f32::from(u16::MAX)) as u16);
    let mut builder = EffectBuilder::new();
    for kind in [BaseEffectType::Strong { magnitude: strong }, BaseEffectType::Weak { magnitude: weak }] {
        let scheduling = Replay { play_for: length, ..Replay::default() };
        builder.add_effect(BaseEffect { kind, scheduling, ..BaseEffect::default() });
    }
    let effect = builder.repeat(Repeat::For(length)).gamepads(&[id]).finish(gilrs)?;
    effect.play()?;
    Ok(effect)
}
