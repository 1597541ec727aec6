//! SDL's environment variables, by which players and Steam give a pad's layout, or hide a pad.

use std::sync::mpsc::Sender;

use backbuffer_runtime::PadAxis::*;
use backbuffer_runtime::PadButton::*;
use evdev::{AbsoluteAxisCode as Abs, KeyCode as Key};

use super::super::Report;
use super::layout;
use super::mapping::{Description, MINUS, Mapping, PLUS, Source, Span, Target, WHOLE};

#[derive(Default)]
pub struct Config {
    /// Lines of `GUID,name,a:b0,...`. The last that fits a pad counts.
    pub layouts: String,
    /// `0xVENDOR/0xPRODUCT`, between commas. Steam hides a pad for which it makes a virtual one.
    pub ignored: String,
}

impl Config {
    pub fn from_environment(reports: &Sender<Report>) -> Self {
        let text = |name| std::env::var(name).unwrap_or_default();
        let path = text("SDL_GAMECONTROLLERCONFIG_FILE");
        let file = if path.is_empty() { Ok(Vec::new()) } else { std::fs::read(&path) };
        let file = file.unwrap_or_else(|cause| {
            let _ = reports
                .send(Report::Warning(format!("{path}: {cause}\n  help: correct SDL_GAMECONTROLLERCONFIG_FILE")));
            Vec::new()
        });
        let layouts = format!("{}\n{}", String::from_utf8_lossy(&file), text("SDL_GAMECONTROLLERCONFIG"));
        Self { layouts, ignored: text("SDL_GAMECONTROLLER_IGNORE_DEVICES") }
    }

    /// `None` for what is no pad, or is hidden.
    pub fn mapping_of(&self, device: &Description) -> Option<Mapping> {
        let model = format!("{:#06x}/{:#06x}", device.vendor, device.product);
        if !layout::is_pad(device) || self.ignored.split(',').any(|it| it.trim().eq_ignore_ascii_case(&model)) {
            return None;
        }
        let lines = self.layouts.lines().map(|line| line.trim_start_matches('\u{feff}').trim().to_ascii_lowercase());
        let fitting = lines.filter_map(|line| Some((fit(&line, device)?, links(&line, device))));
        let best = fitting.filter(|line| !line.1.is_empty()).max_by_key(|line| line.0);
        Some(best.map_or_else(|| layout::guess(device), |line| Mapping::new(device, line.1)))
    }
}

/// Whether a line for this model on Linux is for this version of it too.
fn fit(line: &str, device: &Description) -> Option<bool> {
    // A GUID is eight little-endian words: the bus, a checksum, and the vendor, product and version with zeros after.
    let word = |index: usize| Some(u16::from_str_radix(line.get(4 * index..4 * index + 4)?, 16).ok()?.swap_bytes());
    let platform = line.split(',').find_map(|field| field.trim().strip_prefix("platform:"));
    // Drivers that rearrange a pad's buttons set the top bit of its version.
    let is_model = [word(0)?, word(2)?, word(4)?] == [device.bus, device.vendor, device.product]
        && (word(6)? ^ device.version) & 0x8000 == 0;
    (is_model && platform.is_none_or(|name| name.trim() == "linux")).then_some(word(6)? == device.version)
}

/// Fields that mean nothing here, such as paddles, are passed over.
fn links(line: &str, device: &Description) -> Vec<(Source, Target)> {
    let fields = line.split(',').skip(2).filter_map(|field| field.split_once(':'));
    fields.filter_map(|(name, control)| source(control.trim(), device).zip(target(name.trim()))).collect()
}

fn half(text: &str) -> (Option<Span>, &str) {
    match text.split_at_checked(1) {
        Some(("+", rest)) => (Some(PLUS), rest),
        Some(("-", rest)) => (Some(MINUS), rest),
        _ => (None, text),
    }
}

/// SDL numbers the keys from the joystick's first round to the keyboard's, and the axes with the hats apart.
fn source(text: &str, device: &Description) -> Option<Source> {
    let is_hat = |axis: &u16| (Abs::ABS_HAT0X.0..=Abs::ABS_HAT3Y.0).contains(axis) && device.axes[axis] == [-1, 1];
    let axes = device.axes.keys().copied();
    let (span, text) = half(text);
    match text.split_at_checked(1)? {
        ("b", number) => {
            let mut keys = device.keys.range(Key::BTN_TRIGGER.0..).chain(device.keys.range(..Key::BTN_TRIGGER.0));
            keys.nth(number.parse().ok()?).copied().map(Source::Key)
        }
        ("a", number) => {
            let axis = axes.filter(|axis| !is_hat(axis)).nth(number.trim_end_matches('~').parse().ok()?)?;
            let [from, to] = span.unwrap_or(WHOLE);
            Some(Source::Axis(axis, if number.ends_with('~') { [to, from] } else { [from, to] }))
        }
        ("h", place) => {
            let (number, direction) = place.split_once('.')?;
            let x = axes.filter(|axis| is_hat(axis) && axis % 2 == 0).nth(number.parse().ok()?)?;
            let directions = [("1", x + 1, MINUS), ("2", x, PLUS), ("4", x + 1, PLUS), ("8", x, MINUS)];
            directions.into_iter().find(|it| it.0 == direction).map(|(_, axis, span)| Source::Axis(axis, span))
        }
        _ => None,
    }
}

fn target(text: &str) -> Option<Target> {
    let (span, name) = half(text);
    let axis = |axis| span.map_or(Target::axis(axis), |span| Target::Axis(axis, span));
    Some(match name {
        "a" => Target::Button(South),
        "b" => Target::Button(East),
        "x" => Target::Button(West),
        "y" => Target::Button(North),
        "leftshoulder" => Target::Button(LeftShoulder),
        "rightshoulder" => Target::Button(RightShoulder),
        "back" => Target::Button(Select),
        "start" => Target::Button(Start),
        "guide" => Target::Button(Guide),
        "leftstick" => Target::Button(LeftStick),
        "rightstick" => Target::Button(RightStick),
        "dpup" => Target::Button(Up),
        "dpdown" => Target::Button(Down),
        "dpleft" => Target::Button(Left),
        "dpright" => Target::Button(Right),
        "leftx" => axis(LeftX),
        "lefty" => axis(LeftY),
        "rightx" => axis(RightX),
        "righty" => axis(RightY),
        "lefttrigger" => axis(LeftTrigger),
        "righttrigger" => axis(RightTrigger),
        _ => return None,
    })
}
