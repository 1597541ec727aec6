//! Starts a device in a browser: on WebGPU, or else on WebGL 2.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

use backbuffer_draw::Device;
use backbuffer_geom::UVec2;
use wgpu::Backend;
use wgpu::web_sys::wasm_bindgen::closure::Closure;
use wgpu::web_sys::wasm_bindgen::{JsCast, JsValue};
use wgpu::web_sys::{self, HtmlCanvasElement};

use crate::GpuDevice;
use crate::choose::{Policy, backends_in_order};

/// A browser's graphics. WebGPU answers only between frames, so it is asked once, and all its devices share the answer.
#[derive(Clone, Debug, Default)]
pub struct Browser {
    web_gpu: Option<WebGpu>,
}

#[derive(Clone, Debug)]
struct WebGpu {
    instance: wgpu::Instance,
    adapter: wgpu::Adapter,
    connection: (wgpu::Device, wgpu::Queue),
    is_lost: Arc<AtomicBool>,
}

/// A canvas keeps the first back end that draws on it, so each has its own.
struct Candidate {
    canvas: HtmlCanvasElement,
    surface: wgpu::Surface<'static>,
    adapter: wgpu::Adapter,
}

impl Browser {
    /// Asks for WebGPU. The default value has only WebGL 2.
    pub async fn connect() -> Self {
        Self { web_gpu: WebGpu::connect().await }
    }

    /// Starts a device on the best adapter that works, with a new canvas for the caller to show.
    ///
    /// `backends` names those allowed, as `WGPU_BACKEND` does elsewhere. `passed_over` gets a line for each choice that
    /// was turned down. For `stand_in`, see [`GpuDevice::new`].
    pub fn open(
        &self,
        backends: Option<&str>,
        accepts_software: bool,
        stand_in: impl Fn() -> Box<dyn Device + Send>,
        passed_over: &mut Vec<String>,
    ) -> Option<(GpuDevice, HtmlCanvasElement)> {
        let backends = backends_in_order(wgpu::Instance::enabled_backend_features(), backends);
        let adapters_of = |backend| self.candidate(backend).map(|it| (it.adapter.get_info(), it)).into_iter().collect();
        let start = |Candidate { canvas, surface, adapter }| {
            let connection = match &self.web_gpu {
                Some(web_gpu) if adapter.get_info().backend == Backend::BrowserWebGpu => Ok(web_gpu.connection.clone()),
                // WebGL answers at once.
                _ => pollster::block_on(GpuDevice::connect(&adapter, GpuDevice::limits_for(&adapter))),
            };
            let started = connection.and_then(|connection| GpuDevice::on(&adapter, connection, stand_in()));
            let mut device = started.map_err(|cause| cause.to_string())?;
            device.attach(&adapter, surface, UVec2::ONE)?;
            // wgpu does not listen for this.
            let fail = device.card().failing();
            let on_loss: JsValue = Closure::once_into_js(move || fail("the browser took its WebGL context away"));
            let _ = canvas.add_event_listener_with_callback("webglcontextlost", on_loss.unchecked_ref());
            Ok((device, canvas))
        };
        Policy { backends, accepts_software, saves_power: false }.choose(adapters_of, start, passed_over)
    }

    /// The adapter of each back end, with its limits.
    pub fn adapters(&self) -> Vec<(wgpu::AdapterInfo, wgpu::Limits)> {
        let candidates = [Backend::BrowserWebGpu, Backend::Gl].into_iter().filter_map(|it| self.candidate(it));
        candidates.map(|it| (it.adapter.get_info(), it.adapter.limits())).collect()
    }

    fn candidate(&self, backend: Backend) -> Option<Candidate> {
        let canvas: HtmlCanvasElement = web_sys::window()?.document()?.create_element("canvas").ok()?.unchecked_into();
        let target = wgpu::SurfaceTarget::Canvas(canvas.clone());
        if backend == Backend::BrowserWebGpu {
            let WebGpu { instance, adapter, .. } =
                self.web_gpu.as_ref().filter(|it| !it.is_lost.load(Ordering::Relaxed))?;
            return Some(Candidate {
                canvas,
                surface: instance.create_surface(target).ok()?,
                adapter: adapter.clone(),
            });
        }
        let instance = instance(backend);
        let surface = instance.create_surface(target).ok()?;
        let adapter = pollster::block_on(instance.request_adapter(&wanted(Some(&surface)))).ok()?;
        Some(Candidate { canvas, surface, adapter })
    }
}

impl WebGpu {
    async fn connect() -> Option<Self> {
        let instance = instance(Backend::BrowserWebGpu);
        let adapter = instance.request_adapter(&wanted(None)).await.ok()?;
        let connection = GpuDevice::connect(&adapter, GpuDevice::limits_for(&adapter)).await.ok()?;
        let is_lost = Arc::new(AtomicBool::new(false));
        let on_loss = is_lost.clone();
        // In a browser, a later callback does not replace this one.
        connection.0.set_device_lost_callback(move |_, _| on_loss.store(true, Ordering::Relaxed));
        Some(Self { instance, adapter, connection, is_lost })
    }
}

fn instance(backend: Backend) -> wgpu::Instance {
    let descriptor = wgpu::InstanceDescriptor::new_without_display_handle();
    let flags = wgpu::InstanceFlags::empty();
    wgpu::Instance::new(wgpu::InstanceDescriptor { backends: backend.into(), flags, ..descriptor })
}

fn wanted<'a>(compatible_surface: Option<&'a wgpu::Surface<'static>>) -> wgpu::RequestAdapterOptions<'a, 'static> {
    let power_preference = wgpu::PowerPreference::HighPerformance;
    wgpu::RequestAdapterOptions { power_preference, compatible_surface, ..Default::default() }
}
