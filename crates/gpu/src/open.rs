//! Finds the machine's adapters, and starts a device on the best one that works.

use std::sync::Arc;

use backbuffer_draw::Device;
use backbuffer_geom::UVec2;
use pollster::block_on;
use wgpu::rwh::{HasDisplayHandle, HasWindowHandle};

use crate::GpuDevice;
use crate::choose::{Policy, backends_in_order, guarded};

/// A window that a device can show frames in.
pub trait Window: HasWindowHandle + HasDisplayHandle + std::fmt::Debug + Send + Sync + 'static {}

impl<T: HasWindowHandle + HasDisplayHandle + std::fmt::Debug + Send + Sync + 'static> Window for T {}

/// What [`GpuDevice::open`] looks for.
#[derive(Clone, Debug, Default)]
pub struct Request {
    /// Whether a software adapter, such as llvmpipe or WARP, will do when no hardware works.
    pub accepts_software: bool,
    /// The window that it must be able to show frames in, with its size in physical pixels.
    pub window: Option<(Arc<dyn Window>, UVec2)>,
}

impl GpuDevice {
    /// Starts a device on the best adapter that works, among the back ends that `WGPU_BACKEND` allows.
    ///
    /// `passed_over` gets a line for each choice that was turned down. For `stand_in`, see [`Self::new`].
    pub fn open(
        request: &Request,
        stand_in: impl Fn() -> Box<dyn Device + Send>,
        passed_over: &mut Vec<String>,
    ) -> Option<Self> {
        let saves_power = wgpu::PowerPreference::from_env() == Some(wgpu::PowerPreference::LowPower);
        let policy = Policy { backends: backends(), accepts_software: request.accepts_software, saves_power };
        let adapters_of = |backend| {
            let instance = instance(backend, request.window.as_ref().map(|(window, _)| window));
            let adapters = block_on(instance.enumerate_adapters(backend.into()));
            adapters.into_iter().map(|adapter| (adapter.get_info(), (instance.clone(), adapter))).collect()
        };
        let start = |(instance, adapter): (wgpu::Instance, wgpu::Adapter)| {
            let started = block_on(Self::new(&adapter, Self::limits_for(&adapter), stand_in()));
            let mut device = started.map_err(|cause| cause.to_string())?;
            if let Some((window, size)) = &request.window {
                let surface = instance.create_surface(window.clone()).map_err(|cause| cause.to_string())?;
                device.attach(&adapter, surface, *size)?;
            }
            Ok(device)
        };
        let device = policy.choose(adapters_of, start, passed_over);
        let left_out = backends_left_out().join(", ");
        if policy.backends.is_empty() {
            passed_over.push(format!("every back end: WGPU_BACKEND names none of {left_out}"));
        } else if device.is_none() && !left_out.is_empty() {
            passed_over.push(format!("{left_out}: left out by WGPU_BACKEND"));
        }
        device
    }
}

/// Every adapter of the back ends that `WGPU_BACKEND` allows, with its limits.
pub fn adapters() -> Vec<(wgpu::AdapterInfo, wgpu::Limits)> {
    let of = |backend: wgpu::Backend| {
        let adapters = block_on(instance(backend, None).enumerate_adapters(backend.into()));
        Ok(adapters.iter().map(|adapter| (adapter.get_info(), adapter.limits())).collect::<Vec<_>>())
    };
    backends().into_iter().flat_map(|backend| guarded(|| of(backend)).unwrap_or_default()).collect()
}

/// The names of this system's back ends that `WGPU_BACKEND` does not allow.
pub fn backends_left_out() -> Vec<&'static str> {
    let (built, allowed) = (backends_in_order(wgpu::Instance::enabled_backend_features(), None), backends());
    built.into_iter().filter(|backend| !allowed.contains(backend)).map(wgpu::Backend::to_str).collect()
}

fn backends() -> Vec<wgpu::Backend> {
    backends_in_order(wgpu::Instance::enabled_backend_features(), std::env::var("WGPU_BACKEND").ok().as_deref())
}

/// Starts one back end alone, since each takes its time.
fn instance(backend: wgpu::Backend, window: Option<&Arc<dyn Window>>) -> wgpu::Instance {
    let mut descriptor = wgpu::InstanceDescriptor::new_without_display_handle();
    // wgpu would load the drivers' slow validation layers into a game's debug build.
    descriptor.flags = wgpu::InstanceFlags::empty();
    // GDI, which shows the CPU device's frames, cannot be mixed with a swap chain made straight from the window.
    descriptor.backend_options.dx12.presentation_system = wgpu::Dx12SwapchainKind::DxgiFromVisual;
    // OpenGL must know the display before it can offer adapters that draw on it.
    descriptor.display = window.map(|window| Box::new(window.clone()) as _);
    wgpu::Instance::new(wgpu::InstanceDescriptor { backends: backend.into(), ..descriptor.with_env() })
}
