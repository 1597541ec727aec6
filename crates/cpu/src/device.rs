//! The stages of a pass, in order.

use crate::band::{self, BAND_ROWS, Band};
use crate::bin::Bins;
use crate::direct::Direct;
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
    direct: Direct,
    workers: Workers,
    spelled_out: DrawList,
}

impl CpuDevice {
    /// A device with these settings.
    pub fn new(settings: Settings) -> Self {
        let stamps = StampCache::new(settings.simd.level);
        Self {
            settings,
            stamps,
            bins: Bins::default(),
            direct: Direct::default(),
            workers: Workers::new(settings.threads),
            spelled_out: DrawList::new(),
        }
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
        let Self { settings, stamps, bins, direct, workers, spelled_out } = self;
        list.with_turns_spelled_out(spelled_out, |list| {
            let level = settings.simd.level;
            stamps.start_frame(list);
            workers.tidy(stamps);
            for pass in list.passes() {
                // Images are opened before the target is locked, since it may be one of them.
                let light = direct.accepts(list, pass, stamps);
                if !light {
                    bins.fill(list, pass, stamps);
                }
                workers.tidy(stamps);
                pass.target.modify(|target| {
                    if light {
                        return direct.paint(level, pass, stamps, workers.own_shelf(), target);
                    }
                    let pitch = target.pitch();
                    let bands = target.data_mut().chunks_mut(pitch * BAND_ROWS).zip(bins.bands()).enumerate();
                    workers.run(bins.work, bands, |(number, (pixels, draws)), scratch| {
                        let band =
                            Band { top: number * BAND_ROWS, pitch, draws, commands: pass.commands, list, stamps };
                        band::draw(level, &band, pixels, scratch);
                    });
                });
                stamps.end_pass();
            }
        });
    }
}
