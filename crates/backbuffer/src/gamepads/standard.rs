//! Every system but Linux, through gilrs, which knows each pad's layout from SDL's database.

use std::sync::mpsc::Sender;

use backbuffer_runtime::PadButton;
use gilrs::ev::filter::{Filter, axis_dpad_to_button};
use gilrs::{Axis, Button, Gamepad, Gilrs, GilrsBuilder};

use super::{Report, State};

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

pub struct Pads(pub Gilrs);

impl Pads {
    pub fn open(reports: &Sender<Report>) -> Option<Self> {
        // Its default filters include a dead zone, and the game has its own.
        let gilrs = GilrsBuilder::new().with_default_filters(false).set_update_state(false).build();
        let gilrs = gilrs.map_err(|cause| reports.send(Report::unavailable(cause))).ok()?;
        gilrs.gamepads().for_each(|(_, pad)| drop(reports.send(report(pad))));
        Some(Self(gilrs))
    }

    /// Reports what has changed, for a browser, which has no thread to wait on.
    #[cfg(target_family = "wasm")]
    pub fn poll(&mut self, reports: &Sender<Report>) {
        while let event @ Some(_) = self.0.next_event() {
            self.take(event, reports);
        }
    }

    pub fn take(&mut self, event: Option<gilrs::Event>, reports: &Sender<Report>) {
        if let Some(event) = event.filter_ev(&axis_dpad_to_button, &mut self.0) {
            self.0.update(&event);
            let _ = reports.send(report(self.0.gamepad(event.id)));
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
