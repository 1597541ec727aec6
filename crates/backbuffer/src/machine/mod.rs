//! The devices of this computer.

#[cfg_attr(not(feature = "gpu"), path = "no_card.rs")]
mod card;
#[cfg(feature = "gpu")]
#[cfg_attr(not(target_family = "wasm"), path = "desktop.rs")]
#[cfg_attr(target_family = "wasm", path = "browser.rs")]
mod drivers;

use std::sync::Arc;

use backbuffer_cpu::{CpuDevice, Settings};
use backbuffer_draw::{Device, ReferenceDevice};
use backbuffer_runtime::{Adapter, DeviceChoice, DeviceLog, Display, Hardware, Processor, Result};
pub(crate) use card::{is_card, present};
use winit::window::Window;

use crate::{NoWindow, shell};

/// This computer's devices, for a program that draws without a [`Game`](crate::Game).
#[derive(Clone, Debug)]
pub struct Machine {
    cpu: Settings,
    #[cfg_attr(not(feature = "gpu"), expect(dead_code))]
    window: Option<Arc<Window>>,
    #[cfg(all(target_family = "wasm", feature = "gpu"))]
    answer: drivers::Answer,
}

/// What became of a frame that was offered to a graphics card.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(not(feature = "gpu"), expect(dead_code))]
pub(crate) enum Presented {
    Shown(backbuffer_runtime::PresentMode),
    Skipped,
    /// The card cannot fill a window with a side longer than this.
    TooLarge(u32),
}

impl Machine {
    /// It fails if `BACKBUFFER_SIMD` or `BACKBUFFER_THREADS` holds a mistake.
    pub fn new() -> Result<Self> {
        Ok(Self {
            cpu: Settings::from_env()?,
            window: None,
            #[cfg(all(target_family = "wasm", feature = "gpu"))]
            answer: drivers::Answer::ask(),
        })
    }

    /// Starts a device that needs no window. What it passed over is printed.
    pub fn device(&self, choice: DeviceChoice) -> Result<Box<dyn Device>> {
        self.open(choice, &mut DeviceLog::default())
    }

    /// The monitors, for a program that opens no window. Call it on the main thread.
    ///
    /// A process can connect to the display only once, so a game asks `ctx.graphics.displays()` instead.
    pub fn displays(&self) -> Result<Vec<Display>, NoWindow> {
        shell::displays_without_window()
    }

    /// The same machine, whose graphics cards must show frames in `window`.
    pub(crate) fn with_window(&self, window: Arc<Window>) -> Self {
        Self { window: Some(window), ..self.clone() }
    }

    /// Whether starting `choice` now would find all that the machine has.
    pub(crate) fn is_ready(&self, choice: DeviceChoice) -> bool {
        match choice {
            #[cfg(all(target_family = "wasm", feature = "gpu"))]
            DeviceChoice::Auto | DeviceChoice::Gpu => self.answer.is_settled(),
            _ => true,
        }
    }
}

/// The machine of a game whose window has yet to open. A graphics card needs it, so the CPU draws whatever the choice.
pub(crate) struct BeforeWindow(pub Machine);

impl Hardware for BeforeWindow {
    fn open(&self, choice: DeviceChoice, _: &mut DeviceLog) -> Result<Box<dyn Device>> {
        self.0.device(if choice == DeviceChoice::Reference { choice } else { DeviceChoice::Cpu })
    }

    fn adapters(&self) -> Vec<Adapter> {
        self.0.adapters()
    }

    fn processor(&self) -> Option<Processor> {
        self.0.processor()
    }
}

impl Hardware for Machine {
    fn open(&self, choice: DeviceChoice, log: &mut DeviceLog) -> Result<Box<dyn Device>> {
        match choice {
            DeviceChoice::Gpu => return card::open(self, true, log),
            DeviceChoice::Reference => {
                log.record("drawing on the reference device".into());
                return Ok(Box::new(ReferenceDevice));
            }
            // The log has the reasons for a failure.
            DeviceChoice::Auto if let Ok(device) = card::open(self, false, log) => return Ok(device),
            _ => {}
        }
        log.record(format!("drawing on the CPU, SIMD level {}, threads {}", self.cpu.simd, self.cpu.threads));
        Ok(Box::new(CpuDevice::new(self.cpu)))
    }

    fn lose(&self, device: &dyn Device) {
        card::lose(device);
    }

    fn adapters(&self) -> Vec<Adapter> {
        card::adapters(self)
    }

    fn processor(&self) -> Option<Processor> {
        Some(Processor { simd: self.cpu.simd.to_string(), threads: self.cpu.threads.get() })
    }
}
