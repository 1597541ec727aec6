//! Every system but Linux, through gilrs, which knows each pad's layout from SDL's database.

use std::collections::HashMap;
use std::sync::mpsc::{Receiver, Sender, TryRecvError};
use std::time::Duration;

use backbuffer_runtime::{PadButton, Rumble};
use gilrs::ev::filter::{Filter, axis_dpad_to_button};
use gilrs::ff::{BaseEffect, BaseEffectType, Effect, EffectBuilder, Repeat, Replay, Ticks};
use gilrs::{Axis, Button, Gamepad, GamepadId, Gilrs, GilrsBuilder};

use super::{DeviceId, Report, State, motors};

/// The longest that a rumble waits for this thread.
const WAIT: Duration = Duration::from_millis(16);

const BUTTONS: [(Button, PadButton); 15] = [
    (Button::South, PadButton::South),
    (Button::East, PadButton::East),
    (Button::West, PadButton::West),
    (Button::North, PadButton::North),
    (Button::LeftTrigger, PadButton::LeftShoulder),
    (Button::RightTrigger, PadButton::RightShoulder),
    (Button::Select, PadButton::Select),
    (Button::Start, PadButton::Start),
    (Button::Mode, PadButton::Guide),
    (Button::LeftThumb, PadButton::LeftStick),
    (Button::RightThumb, PadButton::RightStick),
    (Button::DPadUp, PadButton::Up),
    (Button::DPadDown, PadButton::Down),
    (Button::DPadLeft, PadButton::Left),
    (Button::DPadRight, PadButton::Right),
];

/// Reports on every pad until the game ends.
pub fn watch(reports: &Sender<Report>, rumbles: &Receiver<(DeviceId, Rumble)>) {
    // Its default filters include a dead zone, and the game has its own.
    let mut gilrs = match GilrsBuilder::new().with_default_filters(false).set_update_state(false).build() {
        Ok(gilrs) => gilrs,
        Err(cause) => return drop(reports.send(Report::unavailable(cause))),
    };
    gilrs.gamepads().for_each(|(_, pad)| drop(reports.send(report(pad))));
    // An effect plays only while it is kept.
    let mut effects: HashMap<DeviceId, Option<Effect>> = HashMap::new();
    loop {
        if let Some(event) = gilrs.next_event_blocking(Some(WAIT)).filter_ev(&axis_dpad_to_button, &mut gilrs) {
            gilrs.update(&event);
            let _ = reports.send(report(gilrs.gamepad(event.id)));
        }
        loop {
            match rumbles.try_recv() {
                Ok((device, rumble)) => {
                    let id = gilrs.gamepads().map(|pad| pad.0).find(|&id| usize::from(id) == device);
                    effects.insert(device, id.and_then(|id| shake(&mut gilrs, id, rumble)));
                }
                Err(TryRecvError::Empty) => break,
                Err(TryRecvError::Disconnected) => return,
            }
        }
    }
}

fn report(pad: Gamepad) -> Report {
    if !pad.is_connected() {
        return Report::Gone(pad.id().into());
    }
    let trigger = |button| pad.button_data(button).map_or(0.0, |data| data.value());
    let axes = [
        pad.value(Axis::LeftStickX),
        0.0 - pad.value(Axis::LeftStickY),
        pad.value(Axis::RightStickX),
        0.0 - pad.value(Axis::RightStickY),
        trigger(Button::LeftTrigger2),
        trigger(Button::RightTrigger2),
    ];
    let mut state = State { buttons: 0, axes };
    BUTTONS.iter().filter(|pair| pad.is_pressed(pair.0)).for_each(|pair| state.press(pair.1));
    Report::State(pad.id().into(), state)
}

/// `None` for a pad with no motors.
fn shake(gilrs: &mut Gilrs, id: GamepadId, rumble: Rumble) -> Option<Effect> {
    let [strong, weak, milliseconds] = motors(rumble)?;
    let length = Ticks::from_ms(milliseconds.into());
    let scheduling = Replay { play_for: length, ..Replay::default() };
    let motor = |kind| BaseEffect { kind, scheduling, ..BaseEffect::default() };
    let effect = EffectBuilder::new()
        .add_effect(motor(BaseEffectType::Strong { magnitude: strong }))
        .add_effect(motor(BaseEffectType::Weak { magnitude: weak }))
        .repeat(Repeat::For(length))
        .gamepads(&[id])
        .finish(gilrs)
        .ok()?;
    effect.play().ok().map(|()| effect)
}
