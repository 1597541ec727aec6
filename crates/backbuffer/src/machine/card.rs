//! All that this crate asks of a graphics card. `no_card.rs` takes its place without the `gpu` feature.

use std::any::Any;

use backbuffer_cpu::CpuDevice;
use backbuffer_draw::{Device, Image};
use backbuffer_geom::{IRect, UVec2};
use backbuffer_gpu::{self as gpu, GpuDevice, Showing, wgpu};
use backbuffer_runtime::{Adapter, DeviceLog, Error, PresentMode, Result};

use super::{Machine, Presented, drivers};

const PRESENT_MODES: [(PresentMode, wgpu::PresentMode); 4] = [
    (PresentMode::Fifo, wgpu::PresentMode::Fifo),
    (PresentMode::FifoRelaxed, wgpu::PresentMode::FifoRelaxed),
    (PresentMode::Mailbox, wgpu::PresentMode::Mailbox),
    (PresentMode::Immediate, wgpu::PresentMode::Immediate),
];

pub fn open(machine: &Machine, accepts_software: bool, log: &mut DeviceLog) -> Result<Box<dyn Device>> {
    let mut passed_over = Vec::new();
    let stand_in = || Box::new(CpuDevice::new(machine.cpu)) as _;
    let device = drivers::open(machine, accepts_software, stand_in, &mut passed_over);
    let Some(device) = device else {
        // With a card demanded, the error tells the player.
        let tell = if accepts_software { DeviceLog::record } else { DeviceLog::report };
        passed_over.iter().for_each(|line| tell(log, format!("passed over {line}")));
        let mend = drivers::mend();
        return Err(Error::new(format!("no graphics adapter works ({})\n  help: {mend}", passed_over.join("; "))));
    };
    passed_over.iter().for_each(|line| log.report(format!("passed over {line}")));
    log.record(format!("drawing on {}, through {}", device.adapter().name, device.adapter().backend));
    Ok(Box::new(device))
}

pub fn is_card(device: &dyn Device) -> bool {
    (device as &dyn Any).is::<GpuDevice>()
}

pub fn lose(device: &dyn Device) {
    if let Some(device) = (device as &dyn Any).downcast_ref::<GpuDevice>() {
        device.lose();
    }
}

pub fn adapters(machine: &Machine) -> Vec<Adapter> {
    let describe = |(info, limits): (wgpu::AdapterInfo, wgpu::Limits)| Adapter {
        backend: info.backend.to_str(),
        kind: match info.device_type {
            wgpu::DeviceType::DiscreteGpu => "discrete",
            wgpu::DeviceType::IntegratedGpu => "integrated",
            wgpu::DeviceType::VirtualGpu => "virtual",
            wgpu::DeviceType::Cpu => "software",
            wgpu::DeviceType::Other => "other",
        },
        driver: format!("{} {}", info.driver, info.driver_info).trim().to_owned(),
        name: info.name,
        max_texture_side: limits.max_texture_dimension_2d,
        max_texture_layers: limits.max_texture_array_layers,
        max_buffer_bytes: limits.max_buffer_size,
    };
    drivers::adapters(machine).into_iter().map(describe).collect()
}

/// Shows `frame` over `place` in a window of size `window`. It gives nothing if `device` is no graphics card.
pub fn present(
    device: &mut dyn Device,
    frame: &Image,
    (window, place): (UVec2, IRect),
    mode: PresentMode,
    before_showing: impl FnOnce(),
) -> Option<Presented> {
    let device = (device as &mut dyn Any).downcast_mut::<GpuDevice>()?;
    let mode = PRESENT_MODES.iter().find(|pair| pair.0 == mode).unwrap_or(&PRESENT_MODES[0]).1;
    Some(match device.present(frame, Showing { window, place, mode }, before_showing) {
        gpu::Presented::Shown(mode) => {
            Presented::Shown(PRESENT_MODES.iter().find(|pair| pair.1 == mode).unwrap_or(&PRESENT_MODES[0]).0)
        }
        gpu::Presented::Skipped => Presented::Skipped,
        gpu::Presented::TooLarge(longest) => Presented::TooLarge(longest),
    })
}
