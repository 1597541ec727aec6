//! The stages of a pass, in order.

use crate::band::{self, Band};
use crate::bin::Bins;
use crate::settings::{Settings, SettingsError};
use crate::shaded::{self, Sources};
use crate::space::{Showing, Spaces};
use crate::stamp::StampCache;
use crate::survey::Survey;
use crate::workers::Workers;
use backbuffer_draw::list::{Command, Kind, Pass};
use backbuffer_draw::{Blend, Device, DrawList};
use std::fmt;
use std::time::Duration;

/// The device that needs nothing but the processor.
pub struct CpuDevice {
    settings: Settings,
    stamps: StampCache,
    bins: Bins,
    spaces: Spaces,
    workers: Workers,
}

impl CpuDevice {
    /// A device with these settings.
    pub fn new(settings: Settings) -> Self {
        let stamps = StampCache::new(settings.simd.level);
        Self {
            settings,
            stamps,
            bins: Bins::default(),
            spaces: Spaces::default(),
            workers: Workers::new(settings.threads),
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

    /// How long it has drawn on more than one thread so far. More cores shorten only this part of a frame.
    pub fn shared_time(&self) -> Duration {
        self.workers.shared_time
    }

    /// The memory that it holds for prepared images, in bytes.
    pub fn cached_bytes(&self) -> usize {
        self.stamps.bytes() + self.spaces.bytes()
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
        self.workers.start_frame();
        self.stamps.start_frame(list);
        self.spaces.forget_dropped();
        self.workers.tidy(&self.stamps);
        for pass in list.passes() {
            if list.stages().is_empty() && !list.has_shaded() {
                self.draw_flat(list, pass);
            } else {
                self.draw_mixed(list, pass);
            }
            self.stamps.end_pass();
        }
        self.workers.end_frame();
    }
}

impl CpuDevice {
    /// Draws commands of which none is a space or shaded.
    fn draw_flat(&mut self, list: &DrawList, pass: Pass) {
        let (level, Self { stamps, bins, workers, .. }) = (self.settings.simd.level, self);
        // Images are opened before the target is locked, since it may be one of them.
        let survey = Survey::of(list, pass, stamps);
        workers.tidy(stamps);
        pass.target.modify(|target| {
            let (threads, height, pitch) = (workers.threads_for(survey.work), target.height(), target.pitch());
            let (rows, commands, is_light) = (survey.band_rows(height, pitch, threads), pass.commands, survey.is_light);
            let runs = bins.fill(workers, list, commands, survey.turned, [height.div_ceil(rows), rows]);
            let bands = target.data_mut().chunks_mut(pitch * rows).enumerate();
            workers.run(survey.work, bands, |(number, pixels), scratch| {
                let (top, bottom, bin) = (number * rows, height.min((number + 1) * rows), runs.zip(Some(number)));
                band::draw(level, &Band { top, bottom, pitch, is_light, bin, commands, list, stamps }, pixels, scratch);
            });
        });
    }

    /// Draws a pass one space or run of like commands at a time.
    fn draw_mixed(&mut self, list: &DrawList, pass: Pass) {
        // All read the target as it was before the pass. A survey opens the images of the flat commands.
        Survey::of(list, pass, &mut self.stamps);
        let mut sources = Sources::default();
        for command in pass.commands {
            match command.kind {
                Kind::Shaded => sources.open_for(list, command),
                Kind::Space => {
                    self.spaces.prepare(list.stage(command), list.images());
                    sources.open_for_stage(list, list.stage(command));
                }
                _ => {}
            }
        }
        for run in pass.commands.split_inclusive(|command| command.kind == Kind::Space) {
            let space = run.last().filter(|last| last.kind == Kind::Space);
            let commands = &run[..run.len() - usize::from(space.is_some())];
            let background = match (commands, space) {
                ([Command { kind: Kind::Rect, blend: Blend::Opaque, bounds, color, .. }], Some(space)) => {
                    (*bounds == space.bounds).then_some(*color)
                }
                _ => None,
            };
            let is_shaded = |command: &Command| command.kind == Kind::Shaded;
            for commands in commands.chunk_by(|a, b| is_shaded(a) == is_shaded(b)).filter(|_| background.is_none()) {
                if is_shaded(&commands[0]) {
                    let (level, workers) = (self.settings.simd.level, &mut self.workers);
                    pass.target.modify(|target| shaded::draw(level, workers, list, commands, &sources, target));
                } else {
                    self.draw_flat(list, Pass { commands, ..pass });
                }
            }
            if let Some(space) = space {
                let showing = Showing {
                    stage: list.stage(space),
                    images: list.images(),
                    sources: &sources,
                    bounds: space.bounds,
                    background,
                };
                let level = self.settings.simd.level;
                pass.target.modify(|target| self.spaces.draw(level, &mut self.workers, showing, target));
            }
        }
    }
}
