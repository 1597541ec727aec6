//! The stages of a pass, in order.

use crate::band::{self, BAND_ROWS, Band};
use crate::bin::Bins;
use crate::settings::{Settings, SettingsError};
use crate::stamp::StampCache;
use crate::workers::Workers;
use backbuffer_draw::{Device, DrawList};
use std::fmt;

/// The device that needs nothing but the processor.
pub struct CpuDevice {
    settings: Settings,
    stamps: StampCache,
    bins: Bins,
    workers: Workers,
}

impl CpuDevice {
    /// A device with these settings.
    pub fn new(settings: Settings) -> Self {
        let stamps = StampCache::new(settings.simd.level);
        Self { settings, stamps, bins: Bins::default(), workers: Workers::new(settings.threads) }
    }

    /// A device with [`Settings::from_env`].
    pub fn from_env() -> Result<Self, SettingsError> {
        Settings::from_env().map(Self::new)
    }

    /// Its instruction set and number of threads.
    pub fn settings(&self) -> Settings {
        self.settings
    }

    /// The memory that it holds for prepared images, in bytes.
    pub fn cached_bytes(&self) -> usize {
        self.stamps.bytes()
    }
}

impl Default for CpuDevice {
    fn default() -> Self {
        Self::new(Settings::default())
    }
}

impl fmt::Debug for CpuDevice {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.debug_tuple("CpuDevice").field(&self.settings).finish()
    }
}

impl Device for CpuDevice {
    fn name(&self) -> &'static str {
        "cpu"
    }

    fn render(&mut self, list: &DrawList) {
        self.stamps.start_frame(list);
        for pass in list.passes() {
            self.bins.fill(list, pass, &mut self.stamps);
            self.workers.scratch().for_each(|scratch| scratch.tidy(&self.stamps));
            let (bins, stamps, level) = (&self.bins, &self.stamps, self.settings.simd.level);
            pass.target.modify(|target| {
                let pitch = target.pitch();
                let bands = target.data_mut().chunks_mut(pitch * BAND_ROWS).zip(bins.bands()).enumerate();
                self.workers.run(bins.work, bands, |(number, (pixels, draws)), scratch| {
                    let band = Band { top: number * BAND_ROWS, pitch, draws, commands: pass.commands, list, stamps };
                    band::draw(level, &band, pixels, scratch);
                });
            });
            self.stamps.end_pass();
        }
        self.workers.scratch().for_each(|scratch| scratch.tidy(&self.stamps));
    }
}
