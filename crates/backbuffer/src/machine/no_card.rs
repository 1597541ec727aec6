//! What takes the place of `card.rs` without the `gpu` feature.

use backbuffer_draw::{Device, Image};
use backbuffer_geom::{IRect, UVec2};
use backbuffer_runtime::{Adapter, DeviceLog, Error, PresentMode, Result};

use super::{Machine, Presented};

pub fn open(_: &Machine, _: bool, log: &mut DeviceLog) -> Result<Box<dyn Device>> {
    let cause = "this program was built without the GPU device";
    log.record(format!("passed over every back end: {cause}"));
    Err(Error::new(format!("{cause}\n  help: use --device cpu, or build it with the `gpu` feature of `backbuffer`")))
}

pub fn is_card(_: &dyn Device) -> bool {
    false
}

pub fn lose(_: &dyn Device) {}

pub fn adapters(_: &Machine) -> Vec<Adapter> {
    Vec::new()
}

pub fn present(
    _: &mut dyn Device,
    _: &Image,
    _: (UVec2, IRect),
    _: PresentMode,
    _: impl FnOnce(),
) -> Option<Presented> {
    None
}
