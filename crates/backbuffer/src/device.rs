//! The choice of what draws.

use backbuffer_cpu::CpuDevice;
use backbuffer_draw::{Device, ReferenceDevice};
use backbuffer_runtime::Result;

/// Which device turns draw lists into pixels.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum DeviceChoice {
    /// The best one that works here.
    #[default]
    Auto,
    /// The fast software renderer.
    Cpu,
    /// The plain, slow renderer that defines the right picture.
    Reference,
}

impl DeviceChoice {
    /// Each choice, with its name on the command line.
    pub const NAMED: &[(&str, Self)] = &[("auto", Self::Auto), ("cpu", Self::Cpu), ("reference", Self::Reference)];

    /// Starts the device.
    pub fn open(self) -> Result<Box<dyn Device>> {
        Ok(match self {
            Self::Auto | Self::Cpu => Box::new(CpuDevice::from_env()?),
            Self::Reference => Box::new(ReferenceDevice),
        })
    }
}
