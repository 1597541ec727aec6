//! What a machine can draw with and show on.

use backbuffer_draw::{Device, ReferenceDevice};
use backbuffer_geom::{IVec2, UVec2};

use crate::{DeviceLog, Error, Result};

/// Which device turns draw lists into pixels.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum DeviceChoice {
    /// A graphics card if one works, and otherwise the CPU device.
    #[default]
    Auto,
    /// A graphics card, or a driver that imitates one in software.
    Gpu,
    /// The fast software renderer.
    Cpu,
    /// The plain, slow renderer that defines the right picture.
    Reference,
}

impl DeviceChoice {
    /// Each choice, with its name on the command line.
    pub const NAMED: &[(&str, Self)] =
        &[("auto", Self::Auto), ("gpu", Self::Gpu), ("cpu", Self::Cpu), ("reference", Self::Reference)];

    /// The choice of this name, in any capitals.
    pub fn named(name: &str) -> Option<Self> {
        Self::NAMED.iter().find(|named| named.0.eq_ignore_ascii_case(name)).map(|named| named.1)
    }
}

/// Where a [`Runner`](crate::Runner) gets its devices.
pub trait Hardware {
    /// Starts a device, and tells `log` what it passed over. The one before it has been dropped.
    fn open(&self, choice: DeviceChoice, log: &mut DeviceLog) -> Result<Box<dyn Device>>;

    /// Makes a device from [`Self::open`] fail, if it is of a kind that can.
    fn lose(&self, device: &dyn Device) {
        let _ = device;
    }

    /// Every adapter that the drivers offer.
    fn adapters(&self) -> Vec<Adapter> {
        Vec::new()
    }

    /// How the CPU device runs, if there is one.
    fn processor(&self) -> Option<Processor> {
        None
    }
}

/// All that this crate can draw with by itself.
pub(crate) struct ReferenceOnly;

impl Hardware for ReferenceOnly {
    fn open(&self, choice: DeviceChoice, _: &mut DeviceLog) -> Result<Box<dyn Device>> {
        match choice {
            DeviceChoice::Gpu => Err(Error::new("this runner has no graphics card\n  help: start it from `Game`")),
            _ => Ok(Box::new(ReferenceDevice)),
        }
    }
}

/// A graphics card, as one back end offers it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Adapter {
    /// What the driver calls it.
    pub name: String,
    /// The name that `WGPU_BACKEND` takes, such as `vulkan`.
    pub backend: &'static str,
    /// `discrete`, `integrated`, `virtual`, `software` or `other`.
    pub kind: &'static str,
    /// The driver's name and version.
    pub driver: String,
    /// The longest side of a texture, in pixels.
    pub max_texture_side: u32,
    /// The most layers of a texture array.
    pub max_texture_layers: u32,
    /// The size of the largest buffer.
    pub max_buffer_bytes: u64,
}

/// How the CPU device runs.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Processor {
    /// The instruction set, as `BACKBUFFER_SIMD` names it.
    pub simd: String,
    /// The most threads that draw.
    pub threads: usize,
}

/// A monitor.
#[derive(Clone, Debug, PartialEq)]
pub struct Display {
    /// What the system calls it.
    pub name: String,
    /// Whether it is the system's main one. Wayland has none.
    pub is_primary: bool,
    /// Its corner on the desktop, in physical pixels.
    pub position: IVec2,
    /// Physical pixels to a logical one.
    pub scale_factor: f64,
    /// The mode that it is in.
    pub mode: DisplayMode,
    /// The modes that it can take, largest and fastest first.
    pub modes: Vec<DisplayMode>,
}

/// A resolution and a refresh rate.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct DisplayMode {
    /// In physical pixels.
    pub size: UVec2,
    /// Refreshes in 1,000 seconds, or 0 if that is unknown or does not matter.
    pub millihertz: u32,
}

impl std::fmt::Display for DisplayMode {
    fn fmt(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
        write!(f, "{}x{}", self.size.x, self.size.y)?;
        if self.millihertz > 0 { write!(f, " at {} Hz", f64::from(self.millihertz) / 1000.0) } else { Ok(()) }
    }
}
