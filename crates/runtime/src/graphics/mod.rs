//! The device that draws: keeps one working, and tells the game about it.

mod hardware;
mod log;
mod stats;

use std::cell::OnceCell;

use backbuffer_draw::{Counters, Device, DrawList, Image, ReferenceDevice};
pub(crate) use hardware::ReferenceOnly;
pub use hardware::{Adapter, DeviceChoice, Display, DisplayMode, Hardware, Processor};
pub use log::DeviceLog;
pub use stats::FrameStats;

use crate::{PresentMode, Result};

/// How often a device is rebuilt, with no calm minute between its failures, before the CPU takes over.
const MOST_REBUILDS: u32 = 2;

/// The device that draws, and the machine's adapters and displays.
///
/// What it tells differs between machines and runs, so it is only for show and for an options menu.
pub struct Graphics {
    // No scene may reach it: what it reads back differs between graphics cards.
    pub(crate) device: Box<dyn Device>,
    hardware: Box<dyn Hardware>,
    choice: DeviceChoice,
    is_switching: bool,
    /// Failures that were not followed by `ticks_to_forgive` ticks without one.
    failures: u32,
    calm_ticks: u64,
    ticks_to_forgive: u64,
    log: DeviceLog,
    adapters: OnceCell<Vec<Adapter>>,
    pub(crate) displays: Vec<Display>,
    pub(crate) present_mode: Option<PresentMode>,
    /// The frame in the making.
    pub(crate) tally: FrameStats,
    stats: FrameStats,
}

impl Graphics {
    /// Changes device at the end of this tick. Every image keeps its contents.
    ///
    /// If the new one cannot start, the CPU device draws and the [log](Self::log) says why.
    pub fn switch_to(&mut self, choice: DeviceChoice) {
        let is_met = choice == self.choice && self.failures <= MOST_REBUILDS;
        (self.choice, self.is_switching) = (choice, self.is_switching || !is_met);
    }

    /// The device last asked for. [`Context::device_name`](crate::Context::device_name) tells which one draws.
    pub fn choice(&self) -> DeviceChoice {
        self.choice
    }

    /// Destroys the connection to the graphics card, as a driver's crash would. Other devices ignore it. For tests.
    pub fn lose_device(&mut self) {
        self.hardware.lose(&*self.device);
    }

    /// What the latest frame cost.
    pub fn stats(&self) -> FrameStats {
        self.stats
    }

    /// Which devices were started, passed over and lost, and why: the latest 200 lines, oldest first.
    pub fn log(&self) -> &[String] {
        self.log.lines()
    }

    /// The graphics cards, once for each back end that offers them. The first call starts every driver, which is slow.
    pub fn adapters(&self) -> &[Adapter] {
        self.adapters.get_or_init(|| self.hardware.adapters())
    }

    /// The monitors. There are none without a window, which opens just before the first tick.
    pub fn displays(&self) -> &[Display] {
        &self.displays
    }

    /// How the CPU device runs. There is none in a runner that was given a single device.
    pub fn processor(&self) -> Option<Processor> {
        self.hardware.processor()
    }

    /// How frames really reach the display, if a graphics card shows them.
    pub fn present_mode(&self) -> Option<PresentMode> {
        self.present_mode
    }

    pub(crate) fn new(device: Box<dyn Device>, tick_rate: u32) -> Self {
        Self {
            device,
            hardware: Box::new(ReferenceOnly),
            choice: DeviceChoice::Auto,
            is_switching: false,
            failures: 0,
            calm_ticks: 0,
            ticks_to_forgive: 60 * u64::from(tick_rate),
            log: DeviceLog::default(),
            adapters: OnceCell::new(),
            displays: Vec::new(),
            present_mode: None,
            tally: FrameStats::default(),
            stats: FrameStats::default(),
        }
    }

    pub(crate) fn set_hardware(&mut self, hardware: Box<dyn Hardware>, choice: DeviceChoice) -> Result {
        (self.hardware, self.choice, self.is_switching, self.failures) = (hardware, choice, false, 0);
        self.open(choice)
    }

    /// Draws `list`, and counts it towards the frame in the making.
    pub(crate) fn render(&mut self, list: &DrawList, frame: Option<&Image>) {
        let before = self.device.counters();
        match frame {
            Some(frame) => self.device.render_frame(list, frame),
            None => self.device.render(list),
        }
        let Counters { draw_calls, bytes_uploaded, texture_bytes, .. } = self.device.counters();
        self.tally.draw_calls += draw_calls - before.draw_calls;
        self.tally.bytes_uploaded += bytes_uploaded - before.bytes_uploaded;
        self.tally.texture_bytes = texture_bytes;
        self.tally.sprites += list.sprite_count() as u64;
        self.tally.triangles += list.stages().iter().map(|stage| stage.triangle_count() as u64).sum::<u64>();
    }

    pub(crate) fn end_frame(&mut self) {
        self.stats = std::mem::take(&mut self.tally);
    }

    pub(crate) fn end_tick(&mut self) {
        self.calm_ticks += 1;
        self.settle();
    }

    /// Makes the switch that was asked for, or replaces a device that has failed.
    pub(crate) fn settle(&mut self) {
        if std::mem::take(&mut self.is_switching) {
            self.failures = 0;
            self.open_or_cpu(self.choice);
        } else if let Some(cause) = self.device.failure() {
            self.recover(&cause);
        }
    }

    pub(crate) fn recover(&mut self, cause: &str) {
        let is_forgiven = std::mem::take(&mut self.calm_ticks) >= self.ticks_to_forgive;
        self.failures = if is_forgiven { 1 } else { self.failures + 1 };
        let (choice, next) = match self.failures.saturating_sub(MOST_REBUILDS) {
            0 => (self.choice, "is rebuilt"),
            1 => (DeviceChoice::Cpu, "keeps failing, so the CPU takes over"),
            _ => (DeviceChoice::Reference, "gives way to the reference device"),
        };
        self.log.report(format!("the {} device {next}: {cause}", self.device.name()));
        self.open_or_cpu(choice);
    }

    fn open_or_cpu(&mut self, choice: DeviceChoice) {
        if let Err(cause) = self.open(choice) {
            let cause = cause.to_string();
            self.log.report(format!("the CPU takes over: {}", cause.lines().next().unwrap_or_default()));
            // So that asking for the same choice tries again.
            self.failures = MOST_REBUILDS + 1;
            // If even this fails, the reference device is in place.
            let _ = self.open(DeviceChoice::Cpu);
        }
    }

    fn open(&mut self, choice: DeviceChoice) -> Result {
        // A window takes one swap chain at a time, and the old device's memory may be needed.
        (self.device, self.present_mode) = (Box::new(ReferenceDevice), None);
        self.device = self.hardware.open(choice, &mut self.log)?;
        Ok(())
    }
}
