//! Every desktop but Linux, through cpal.

use std::sync::atomic::Ordering;
use std::time::Duration;

use cpal::Host;
use cpal::traits::{DeviceTrait, HostTrait};

use super::driver::Line;
use super::stream::Output;

/// How often it looks for a failure, or for another default device.
const WATCH: Duration = Duration::from_millis(250);

pub struct System(Host);

impl System {
    /// It cannot fail here: the system's own library is always there.
    pub fn load() -> Result<Self, String> {
        Ok(Self(cpal::default_host()))
    }

    /// Plays until the device fails, another becomes the default, or the game ends. An error says why none opened.
    pub fn play(&self, line: &Line) -> Result<(), String> {
        let output = Output::open(&self.0, line.feed.clone())?;
        let id = output.device.id().ok();
        let is_default = || self.0.default_output_device().is_some_and(|default| default.id().ok() == id);
        while line.wait(WATCH) && !output.has_failed.load(Ordering::Relaxed) && is_default() {}
        Ok(())
    }
}
