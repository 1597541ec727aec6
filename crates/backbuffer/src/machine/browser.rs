//! A browser's graphics: WebGPU, which takes some frames to answer, and WebGL 2.

use std::cell::OnceCell;
use std::rc::Rc;
use std::time::Duration;

use backbuffer_draw::Device;
use backbuffer_gpu::{Browser, GpuDevice, wgpu};
use web_time::Instant;

use super::Machine;
use crate::host::page;

/// How long a game waits for WebGPU before it starts without.
const PATIENCE: Duration = Duration::from_secs(5);

#[derive(Clone, Debug)]
pub struct Answer {
    browser: Rc<OnceCell<Browser>>,
    /// The browser can answer only once the game has loaded and lets it run, so this is the first frame's time.
    awaited_since: OnceCell<Instant>,
}

impl Answer {
    pub fn ask() -> Self {
        let browser = Rc::new(OnceCell::new());
        let answer = browser.clone();
        wasm_bindgen_futures::spawn_local(async move { _ = answer.set(Browser::connect().await) });
        Self { browser, awaited_since: OnceCell::new() }
    }

    pub fn is_settled(&self) -> bool {
        self.browser.get().is_some() || self.awaited_since.get_or_init(Instant::now).elapsed() > PATIENCE
    }

    fn browser(&self) -> Browser {
        self.browser.get().cloned().unwrap_or_default()
    }
}

pub fn open(
    machine: &Machine,
    accepts_software: bool,
    stand_in: impl Fn() -> Box<dyn Device + Send>,
    passed_over: &mut Vec<String>,
) -> Option<GpuDevice> {
    if machine.window.is_none() {
        passed_over.push("every back end: a browser gives no picture back without a window".into());
        return None;
    }
    let backends = page::parameter("backend");
    let (device, canvas) =
        machine.answer.browser().open(backends.as_deref(), accepts_software, stand_in, passed_over)?;
    page::show_picture(&canvas);
    let _ = canvas.set_attribute("data-backend", device.adapter().backend.to_str());
    Some(device)
}

pub fn adapters(machine: &Machine) -> Vec<(wgpu::AdapterInfo, wgpu::Limits)> {
    machine.answer.browser().adapters()
}

/// What to do if no adapter works.
pub fn mend() -> String {
    "turn on the browser's hardware acceleration, or use ?device=auto or cpu".into()
}
