//! Waits for the pads of every desktop but Linux, and shakes them.

use std::collections::HashMap;
use std::sync::mpsc::{Receiver, Sender, TryRecvError};
use std::time::Duration;

use backbuffer_runtime::Rumble;
use gilrs::ff::{BaseEffect, BaseEffectType, Effect, EffectBuilder, Repeat, Replay, Ticks};
use gilrs::{GamepadId, Gilrs};

use super::standard::Pads;
use super::{DeviceId, Report, motors};

/// The longest that a rumble waits for this thread.
const WAIT: Duration = Duration::from_millis(16);

/// Reports on every pad until the game ends.
pub fn watch(reports: &Sender<Report>, rumbles: &Receiver<(DeviceId, Rumble)>) {
    let Some(mut pads) = Pads::open(reports) else { return };
    // An effect plays only while it is kept.
    let mut effects = HashMap::new();
    loop {
        let event = pads.0.next_event_blocking(Some(WAIT));
        pads.take(event, reports);
        loop {
            match rumbles.try_recv() {
                Ok((device, rumble)) => {
                    let id = pads.0.gamepads().map(|pad| pad.0).find(|&id| usize::from(id) == device);
                    effects.insert(device, id.and_then(|id| shake(&mut pads.0, id, rumble)));
                }
                Err(TryRecvError::Empty) => break,
                Err(TryRecvError::Disconnected) => return,
            }
        }
    }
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
