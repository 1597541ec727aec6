//! A desktop's graphics drivers. On the web, `browser.rs` takes its place.

use backbuffer_draw::Device;
use backbuffer_geom::uvec2;
use backbuffer_gpu::{self as gpu, GpuDevice, Request, wgpu};

use super::Machine;

pub fn open(
    machine: &Machine,
    accepts_software: bool,
    stand_in: impl Fn() -> Box<dyn Device + Send>,
    passed_over: &mut Vec<String>,
) -> Option<GpuDevice> {
    let window = machine.window.clone().map(|window| {
        let size = window.inner_size();
        (window as _, uvec2(size.width, size.height))
    });
    GpuDevice::open(&Request { accepts_software, window }, stand_in, passed_over)
}

pub fn adapters(_: &Machine) -> Vec<(wgpu::AdapterInfo, wgpu::Limits)> {
    gpu::adapters()
}

/// What to do if no adapter works.
pub fn mend() -> String {
    let first = if gpu::backends_left_out().is_empty() { "install a graphics driver" } else { "unset WGPU_BACKEND" };
    format!("{first}, or use --device auto or cpu")
}
