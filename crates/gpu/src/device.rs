//! The device, and the stages of a list in order.

use std::fmt;

use backbuffer_draw::{Counters, Device, DrawList, Image, Journal};

use crate::atlas::Atlas;
use crate::card::{Card, bytes_of};
use crate::encode::Encoder;
use crate::pipelines::{Geometry, Mixing, Repertoire};
use crate::plan::Planner;
use crate::present::SwapChain;
use crate::read_back::read_back;
use crate::residents::Storage;
use crate::table::Table;
use crate::targets::Targets;

/// Why a graphics card cannot be used.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{0}")]
pub struct GpuError(pub(crate) String);

/// The device that draws on a graphics card.
pub struct GpuDevice {
    info: wgpu::AdapterInfo,
    pub(crate) swap_chain: Option<SwapChain>,
    pub(crate) planner: Planner,
    pub(crate) encoder: Encoder,
    journal: Journal,
}

impl GpuDevice {
    /// What the device asks of `adapter`: the limits of WebGL 2, with the adapter's own largest texture.
    pub fn limits_for(adapter: &wgpu::Adapter) -> wgpu::Limits {
        wgpu::Limits::downlevel_webgl2_defaults().using_resolution(adapter.limits())
    }

    /// Refuses an adapter that is known to draw wrongly.
    pub fn check(adapter: &wgpu::Adapter) -> Result<(), GpuError> {
        // wgpu takes compute shaders as a sign that a shader can number its own bindings, which needs OpenGL 4.2,
        // and then leaves them all at 0. NVIDIA's driver on Linux gives it just such a context.
        let (info, flags) = (adapter.get_info(), adapter.get_downlevel_capabilities().flags);
        let is_early = ["3.", "4.0", "4.1"].iter().any(|version| info.driver_info.starts_with(version));
        if info.backend == wgpu::Backend::Gl && is_early && flags.contains(wgpu::DownlevelFlags::COMPUTE_SHADERS) {
            return Err(GpuError("wgpu binds the wrong textures on OpenGL before 4.2 with compute shaders".into()));
        }
        Ok(())
    }

    /// Starts a device that keeps within `limits`, which are usually [`Self::limits_for`].
    ///
    /// `stand_in` works in main memory, and gives surfaces their pixels when they are read: see [`Journal`].
    pub async fn new(
        adapter: &wgpu::Adapter,
        limits: wgpu::Limits,
        stand_in: Box<dyn Device + Send>,
    ) -> Result<Self, GpuError> {
        Self::on(adapter, Self::connect(adapter, limits).await?, stand_in)
    }

    pub(crate) async fn connect(
        adapter: &wgpu::Adapter,
        limits: wgpu::Limits,
    ) -> Result<(wgpu::Device, wgpu::Queue), GpuError> {
        Self::check(adapter)?;
        let descriptor =
            wgpu::DeviceDescriptor { label: Some("Backbuffer"), required_limits: limits, ..Default::default() };
        adapter.request_device(&descriptor).await.map_err(|cause| GpuError(cause.to_string()))
    }

    pub(crate) fn on(
        adapter: &wgpu::Adapter,
        (device, queue): (wgpu::Device, wgpu::Queue),
        stand_in: Box<dyn Device + Send>,
    ) -> Result<Self, GpuError> {
        let card = Card::new(device, queue);
        let mut encoder = Encoder::new(&card);
        // A driver that cannot compile the shaders should be passed over now, and not in mid-game.
        encoder.pipelines.get(&card, Geometry::Quads, Mixing::Over, Repertoire::All, &[]);
        let storage = Storage { atlas: Atlas::new(&card), table: Table::new(&card), targets: Targets::default(), card };
        let gpu = Self {
            info: adapter.get_info(),
            swap_chain: None,
            planner: Planner::new(storage),
            encoder,
            journal: Journal::new(stand_in),
        };
        gpu.failure().map_or(Ok(gpu), |cause| Err(GpuError(cause)))
    }

    /// The adapter that it draws on.
    pub fn adapter(&self) -> &wgpu::AdapterInfo {
        &self.info
    }

    /// Destroys the connection to the card, as a driver's crash would. For tests.
    pub fn lose(&self) {
        self.card().device.destroy();
        self.card().wait_for(None);
    }

    pub(crate) fn card(&self) -> &Card {
        &self.planner.storage.card
    }

    fn draw(&mut self, list: &DrawList, frame: Option<&Image>) {
        self.journal.start_list();
        self.planner.start_list(list);
        let mut planned = Vec::new();
        for pass in list.passes() {
            if self.card().failure().is_none() {
                planned.push(self.planner.plan(list, pass, &self.encoder.pipelines.piece_layout));
            }
            let is_frame = frame == Some(pass.target);
            let version = if is_frame { self.journal.skip(pass.target) } else { self.journal.keep(list, pass) };
            self.planner.storage.targets.drawn(pass.target, version);
        }
        if self.card().failure().is_none() {
            self.encoder.submit(&mut self.planner, &planned);
        }
    }
}

impl Device for GpuDevice {
    fn name(&self) -> &'static str {
        "gpu"
    }

    fn render(&mut self, list: &DrawList) {
        self.draw(list, None);
    }

    fn render_frame(&mut self, list: &DrawList, frame: &Image) {
        self.draw(list, Some(frame));
    }

    fn read_back(&mut self, image: &Image) -> Option<Image> {
        let Storage { card, targets, .. } = &self.planner.storage;
        match targets.current(image) {
            _ if card.failure().is_some() => None,
            Some(pieces) => read_back(card, image.bounds(), pieces),
            None => Some(image.clone()),
        }
    }

    fn failure(&self) -> Option<String> {
        self.card().failure().map(str::to_owned)
    }

    fn counters(&self) -> Counters {
        let (Storage { card, atlas, table, targets }, mut counters) = (&self.planner.storage, Counters::default());
        (counters.draw_calls, counters.bytes_uploaded) = (card.draw_calls.get(), card.bytes_uploaded.get());
        let shared = bytes_of(atlas.view.texture()) + bytes_of(table.view.texture()) + self.encoder.texture_bytes();
        let of_spaces = self.planner.spaces.as_ref().map_or(0, |spaces| spaces.texture_bytes());
        counters.texture_bytes = shared + targets.bytes() + of_spaces;
        counters
    }
}

impl fmt::Debug for GpuDevice {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.debug_tuple("GpuDevice").field(&self.info.name).field(&self.info.backend).finish()
    }
}
