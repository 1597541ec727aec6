//! Tells a pad from other devices, and its layout from the keys and axes that its driver gives it.
//!
//! Drivers that know a pad follow the kernel's gamepad specification, more or less. The generic HID driver only
//! numbers the buttons, from `BTN_SOUTH` or from `BTN_TRIGGER`, so there the order is a matter of convention.

use backbuffer_runtime::PadAxis::{self, *};
use backbuffer_runtime::PadButton::{self, *};
use evdev::{AbsoluteAxisCode as Abs, KeyCode as Key};

use super::mapping::{Description, MINUS, Mapping, PLUS, Source, Target, WHOLE};

const MICROSOFT: u16 = 0x045e;
const LOGITECH: u16 = 0x046d;
const SONY: u16 = 0x054c;
const NINTENDO: u16 = 0x057e;
const EIGHT_BIT_DO: u16 = 0x2dc8;
const BUFFALO_SNES: (u16, u16) = (0x0583, 0x2060);
const DRAGONRISE_TWO_STICKS: (u16, u16) = (0x0079, 0x0006);
const PLAYSTATION_ADAPTERS: [(u16, u16); 2] = [(0x0810, 0x0001), (0x0810, 0x0003)];
/// A motherboard's lights, which claim to be a joystick.
const ASROCK_LEDS: (u16, u16) = (0x26ce, 0x01a2);

const DIRECTIONS: [PadButton; 4] = [Left, Right, Up, Down];
const TRIGGERS: [PadAxis; 2] = [LeftTrigger, RightTrigger];

pub fn is_pad(device: &Description) -> bool {
    let has_any = |keys: &[Key]| keys.iter().any(|key| device.has_key(*key));
    let is_named = |ending| device.name.trim_end().ends_with(ending);
    // Bluetooth Xbox pads claim a keyboard's keys too, so letters rule out only what calls itself a joystick.
    let has_buttons =
        device.has_key(Key::BTN_SOUTH) || (device.has_key(Key::BTN_TRIGGER) && !device.has_key(Key::KEY_Q));
    let has_directions = device.has_axes([Abs::ABS_X, Abs::ABS_Y])
        || device.has_hat()
        || has_any(&[Key::BTN_DPAD_UP, Key::BTN_TRIGGER_HAPPY1]);
    let is_other = device.is_sensor
        || has_any(&[Key::BTN_LEFT, Key::BTN_TOUCH, Key::BTN_TOOL_PEN, Key::BTN_STYLUS])
        || [" System Control", " Consumer Control", " Mouse"].into_iter().any(is_named)
        || device.model() == ASROCK_LEDS;
    has_buttons && has_directions && !is_other
}

pub fn guess(device: &Description) -> Mapping {
    let mut links = Links { device, list: Vec::new(), trigger_keys: None };
    let is_numbered = [Key::BTN_C, Key::BTN_Z, Key::BTN_TL].into_iter().all(|key| device.has_key(key));
    if !device.has_key(Key::BTN_SOUTH) {
        links.joystick();
    } else if is_numbered && !device.has_key(Key::BTN_THUMBR) {
        links.numbered_gamepad();
    } else {
        // With fifteen numbered buttons, it is made for Android, whose order matches the kernel's names.
        links.named_gamepad(is_numbered);
    }
    links.directions();
    links.right_stick_and_triggers();
    Mapping::new(device, links.list)
}

impl Description {
    fn model(&self) -> (u16, u16) {
        (self.vendor, self.product)
    }

    fn has_key(&self, key: Key) -> bool {
        self.keys.contains(&key.0)
    }

    fn has_axes(&self, axes: [Abs; 2]) -> bool {
        axes.iter().all(|axis| self.axes.contains_key(&axis.0))
    }

    /// Valve's pads have a touchpad on the same axes.
    fn has_hat(&self) -> bool {
        self.axes.get(&Abs::ABS_HAT0X.0) == Some(&[-1, 1])
    }

    fn is_flight_stick(&self) -> bool {
        [Abs::ABS_THROTTLE, Abs::ABS_RUDDER].iter().any(|axis| self.axes.contains_key(&axis.0))
    }
}

struct Links<'a> {
    device: &'a Description,
    list: Vec<(Source, Target)>,
    /// The first of two keys that are the triggers, unless axes are.
    trigger_keys: Option<u16>,
}

impl Links<'_> {
    fn named_gamepad(&mut self, is_numbered: bool) {
        let device = self.device;
        let has_nintendo_labels = device.vendor == EIGHT_BIT_DO
            && (matches!(device.product >> 8, 0x28 | 0x32 | 0x38 | 0x51 | 0x60 | 0x61) || device.product == 0x9020);
        // `BTN_X` is another name for `BTN_NORTH`, but most drivers give it to the X of an Xbox pad, which is west.
        let [a, b, x, y] = match device.vendor {
            _ if is_numbered && has_nintendo_labels => [East, South, North, West],
            SONY | NINTENDO => [South, East, North, West],
            _ => [South, East, West, North],
        };
        self.run(Key::BTN_SOUTH.0, &[a, b]);
        self.run(Key::BTN_NORTH.0, &[x, y]);
        if device.has_key(Key::BTN_TL) {
            self.run(Key::BTN_TL.0, &[LeftShoulder, RightShoulder]);
        } else {
            // The first Xbox pad's white and black buttons.
            self.run(Key::BTN_Z.0, &[LeftShoulder]);
            self.run(Key::BTN_C.0, &[RightShoulder]);
        }
        self.run(Key::BTN_SELECT.0, &[Select, Start, Guide, LeftStick, RightStick]);
        self.run(Key::KEY_BACK.0, &[Select]);
        self.run(Key::KEY_HOMEPAGE.0, &[Guide]);
        self.trigger_keys = Some(Key::BTN_TL2.0);
    }

    fn numbered_gamepad(&mut self) {
        if self.device.vendor == MICROSOFT {
            self.run(Key::BTN_SOUTH.0, &[South, East, West, North, LeftShoulder, RightShoulder]);
            self.run(Key::BTN_SOUTH.0 + 6, &[Select, Start, LeftStick, RightStick]);
            self.run(Key::KEY_MENU.0, &[Guide]);
        } else {
            self.playstation_order(Key::BTN_SOUTH.0, [West, South, East, North]);
        }
    }

    fn joystick(&mut self) {
        let (device, first) = (self.device, Key::BTN_TRIGGER.0);
        match device.model() {
            BUFFALO_SNES => self.run(first, &[East, South, North, West, LeftShoulder, RightShoulder, Select, Start]),
            _ if device.is_flight_stick() || !device.keys.contains(&(first + 9)) => {
                self.run(first, &[South, East, West, North, LeftShoulder, RightShoulder, Select, Start]);
            }
            model if PLAYSTATION_ADAPTERS.contains(&model) => {
                self.run(first, &[North, East, South, West]);
                self.run(first + 6, &[LeftShoulder, RightShoulder, Select, Start, LeftStick, RightStick]);
                self.trigger_keys = Some(first + 4);
            }
            (LOGITECH, _) => self.playstation_order(first, [West, South, East, North]),
            // Most unbranded pads, and copies of the SNES's.
            _ => self.playstation_order(first, [North, East, South, West]),
        }
    }

    fn playstation_order(&mut self, first: u16, face: [PadButton; 4]) {
        self.run(first, &face);
        self.run(first + 4, &[LeftShoulder, RightShoulder]);
        self.run(first + 8, &[Select, Start, LeftStick, RightStick, Guide]);
        self.trigger_keys = Some(first + 6);
    }

    /// The direction pad and the left stick.
    fn directions(&mut self) {
        let device = self.device;
        let is_coarse = device.axes.get(&Abs::ABS_X.0).is_some_and(|range| range[1].abs_diff(range[0]) <= 255);
        if device.has_hat() {
            self.axes_as_directions([Abs::ABS_HAT0X, Abs::ABS_HAT0Y]);
        } else if device.has_key(Key::BTN_DPAD_UP) {
            self.run(Key::BTN_DPAD_UP.0, &[Up, Down, Left, Right]);
        } else if device.has_key(Key::BTN_SOUTH) && device.has_key(Key::BTN_TRIGGER_HAPPY4) {
            self.run(Key::BTN_TRIGGER_HAPPY1.0, &DIRECTIONS);
        } else if is_coarse && !device.is_flight_stick() {
            // A pad with no other directions has no stick.
            return self.axes_as_directions([Abs::ABS_X, Abs::ABS_Y]);
        }
        self.axes([Abs::ABS_X, Abs::ABS_Y], [LeftX, LeftY]);
    }

    fn right_stick_and_triggers(&mut self) {
        let device = self.device;
        let (rx_ry, z_rz) = ([Abs::ABS_RX, Abs::ABS_RY], [Abs::ABS_Z, Abs::ABS_RZ]);
        let (pedals, hat) = ([Abs::ABS_BRAKE, Abs::ABS_GAS], [Abs::ABS_HAT2Y, Abs::ABS_HAT2X]);
        let is_numbered = [Key::BTN_C, Key::BTN_TL].into_iter().all(|key| device.has_key(key));
        let (stick, triggers) = match device.model() {
            DRAGONRISE_TWO_STICKS if device.axes.contains_key(&Abs::ABS_RX.0) => ([Abs::ABS_RX, Abs::ABS_RZ], None),
            model if PLAYSTATION_ADAPTERS.contains(&model) => ([Abs::ABS_RZ, Abs::ABS_Z], None),
            // A throttle rests anywhere.
            _ if device.is_flight_stick() => (rx_ry, None),
            _ if !device.has_key(Key::BTN_SOUTH) => (z_rz, None),
            _ if device.has_axes(pedals) => (z_rz, Some(pedals)),
            (vendor, _) if is_numbered && vendor != MICROSOFT && device.has_axes(z_rz) => (z_rz, Some(rx_ry)),
            _ if !device.has_axes(rx_ry) && device.has_key(Key::BTN_TL2) => (z_rz, None),
            _ if device.has_axes(z_rz) => (rx_ry, Some(z_rz)),
            _ => (rx_ry, Some(hat)),
        };
        if device.has_axes(stick) {
            self.axes(stick, [RightX, RightY]);
        }
        // An axis that has a negative half rests in its middle, and would be a trigger held half down.
        let is_trigger = |axis: &Abs| device.axes.get(&axis.0).is_some_and(|range| range[0] >= 0);
        if let Some(axes) = triggers.filter(|axes| axes.iter().all(is_trigger)) {
            self.axes(axes, TRIGGERS);
        } else if let Some(first) = self.trigger_keys {
            self.list.extend((first..).map(Source::Key).zip(TRIGGERS.map(Target::axis)));
        }
    }

    /// Gives these buttons to the keys from `first` on.
    fn run(&mut self, first: u16, buttons: &[PadButton]) {
        self.list.extend((first..).map(Source::Key).zip(buttons.iter().copied().map(Target::Button)));
    }

    fn axes(&mut self, sources: [Abs; 2], targets: [PadAxis; 2]) {
        self.list.extend(sources.map(|axis| Source::Axis(axis.0, WHOLE)).into_iter().zip(targets.map(Target::axis)));
    }

    fn axes_as_directions(&mut self, axes: [Abs; 2]) {
        let halves = axes.into_iter().flat_map(|axis| [MINUS, PLUS].map(|half| Source::Axis(axis.0, half)));
        self.list.extend(halves.zip(DIRECTIONS.map(Target::Button)));
    }
}
