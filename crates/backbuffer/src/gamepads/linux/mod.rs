//! Linux: the kernel's event devices, with no library between. One thread finds pads, and each has one that reads it.

mod layout;
mod mapping;
mod nodes;
mod reader;
mod sdl;
#[cfg(test)]
mod tests;

use std::path::Path;
use std::sync::mpsc::{Receiver, RecvTimeoutError, Sender};
use std::thread::JoinHandle;
use std::time::{Duration, Instant};

use backbuffer_runtime::Rumble;
use evdev::raw_stream::RawDevice;
use evdev::{FFEffect, FFEffectCode, FFEffectData, FFEffectKind, FFReplay, FFTrigger, PropType};
use mapping::Description;
use nodes::{Node, Nodes};

use super::{DeviceId, Report, motors};

/// How often it looks for new pads. Looking needs neither udev nor inotify, which sandboxes often lack.
const LOOK: Duration = Duration::from_millis(500);

struct Connected {
    id: DeviceId,
    node: Node,
    reader: JoinHandle<()>,
    motors: Option<FFEffect>,
}

/// Reports on every pad until the game ends.
pub fn watch(reports: &Sender<Report>, rumbles: &Receiver<(DeviceId, Rumble)>) {
    let (config, mut nodes) = (sdl::Config::from_environment(reports), Nodes::default());
    let (mut pads, mut next_id) = (Vec::<Connected>::new(), 0);
    loop {
        pads.retain(|pad| !pad.reader.is_finished());
        for node in nodes.changed_in(Path::new("/dev/input")) {
            if pads.iter().all(|pad| pad.node != node) {
                pads.extend(connect(node, next_id, &config, reports));
                next_id += 1;
            }
        }
        let next_look = Instant::now() + LOOK;
        while let Some(wait) = next_look.checked_duration_since(Instant::now()) {
            match rumbles.recv_timeout(wait) {
                Ok((id, rumble)) => {
                    let effect = pads.iter_mut().find(|pad| pad.id == id).and_then(|pad| pad.motors.as_mut());
                    // A pad that fails here has gone, as its reader will report.
                    let _ = effect.map(|effect| match motors(rumble) {
                        Some(motors) => effect.update(effect_of(motors)).and_then(|()| effect.play(1)),
                        None => effect.stop(),
                    });
                }
                Err(RecvTimeoutError::Timeout) => break,
                Err(RecvTimeoutError::Disconnected) => return,
            }
        }
    }
}

/// `None` for what is no pad, or may not be opened, as keyboards may not.
fn connect(node: Node, id: DeviceId, config: &sdl::Config, reports: &Sender<Report>) -> Option<Connected> {
    let mut device = RawDevice::open(&node.path).ok()?;
    let mapping = config.mapping_of(&describe(&device)?)?;
    let has_motors = device.supported_ff().is_some_and(|effects| effects.contains(FFEffectCode::FF_RUMBLE));
    let motors = has_motors.then(|| device.upload_ff_effect(effect_of([0, 0, 1])).ok()).flatten();
    let reports = reports.clone();
    let read = move || reader::read(device, id, &mapping, &reports);
    let reader = std::thread::Builder::new().name("gamepad".into()).spawn(read).ok()?;
    Some(Connected { id, node, reader, motors })
}

fn describe(device: &RawDevice) -> Option<Description> {
    let id = device.input_id();
    Some(Description {
        name: device.name().unwrap_or_default().into(),
        bus: id.bus_type().0,
        vendor: id.vendor(),
        product: id.product(),
        version: id.version(),
        is_sensor: device.properties().contains(PropType::ACCELEROMETER),
        keys: device.supported_keys()?.iter().map(|key| key.0).collect(),
        axes: device.get_absinfo().ok()?.map(|(axis, info)| (axis.0, [info.minimum(), info.maximum()])).collect(),
    })
}

fn effect_of([strong_magnitude, weak_magnitude, length]: [u16; 3]) -> FFEffectData {
    let kind = FFEffectKind::Rumble { strong_magnitude, weak_magnitude };
    FFEffectData { direction: 0, trigger: FFTrigger::default(), replay: FFReplay { length, delay: 0 }, kind }
}
