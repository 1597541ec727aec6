//! `backbuffer devices`.

use std::io::Write;

use backbuffer::runtime::{Adapter, Display, DisplayMode, Hardware};
use backbuffer::{Machine, Result};
use serde_json::{Value, json};

use crate::printable;

pub fn devices(as_json: bool) -> Result {
    let machine = Machine::new()?;
    let (adapters, processor) = (machine.adapters(), machine.processor().expect("a machine has a CPU device"));
    let (displays, no_display) = match machine.displays() {
        Ok(displays) => (displays, None),
        Err(error) => (Vec::new(), Some(error.cause)),
    };
    let out = &mut std::io::stdout().lock();
    if as_json {
        let all = json!({
            "gpu_feature": cfg!(feature = "gpu"),
            "adapters": adapters.iter().map(adapter_json).collect::<Value>(),
            "displays": displays.iter().map(display_json).collect::<Value>(),
            "display_error": no_display,
            "cpu": { "simd": processor.simd, "threads": processor.threads },
        });
        return Ok(writeln!(out, "{all:#}")?);
    }
    section(out, "Adapters", adapters.iter().map(adapter_text).collect(), &why_no_adapter())?;
    let no_display = no_display.as_deref().unwrap_or("the system lists no monitor");
    section(out, "Displays", displays.iter().enumerate().map(display_text).collect(), no_display)?;
    Ok(writeln!(out, "CPU\n  SIMD level {}, threads {}", processor.simd, processor.threads)?)
}

#[cfg(feature = "gpu")]
fn why_no_adapter() -> String {
    match backbuffer::gpu::backends_left_out().join(", ") {
        names if names.is_empty() => "no driver offers one".into(),
        names => format!("WGPU_BACKEND leaves out {names}, and no other driver offers one"),
    }
}

#[cfg(not(feature = "gpu"))]
fn why_no_adapter() -> String {
    "built without the `gpu` feature".into()
}

fn section(out: &mut impl Write, title: &str, entries: Vec<String>, why_none: &str) -> std::io::Result<()> {
    let body = if entries.is_empty() { format!("  none: {why_none}") } else { entries.join("\n") };
    writeln!(out, "{title}\n{}", printable(&body))
}

fn adapter_text(adapter: &Adapter) -> String {
    let Adapter { name, backend, kind, driver, max_texture_side, max_texture_layers, max_buffer_bytes } = adapter;
    format!(
        "  {backend}: {name} ({kind})\n    driver: {driver}\n    \
         limits: textures of {max_texture_side} pixels a side and {max_texture_layers} layers, buffers of {} MiB",
        max_buffer_bytes >> 20
    )
}

fn display_text((number, display): (usize, &Display)) -> String {
    let Display { name, is_primary, position, scale_factor, mode, modes } = display;
    let primary = if *is_primary { " (primary)" } else { "" };
    let modes: String = modes.iter().map(|mode| format!("\n    mode {mode}")).collect();
    format!("  {number}: {name}{primary}, {mode}, scale {scale_factor}, corner {position}{modes}")
}

fn adapter_json(adapter: &Adapter) -> Value {
    json!({
        "name": adapter.name,
        "backend": adapter.backend,
        "kind": adapter.kind,
        "driver": adapter.driver,
        "max_texture_side": adapter.max_texture_side,
        "max_texture_layers": adapter.max_texture_layers,
        "max_buffer_bytes": adapter.max_buffer_bytes,
    })
}

fn display_json(display: &Display) -> Value {
    let mode =
        |mode: &DisplayMode| json!({ "width": mode.size.x, "height": mode.size.y, "millihertz": mode.millihertz });
    json!({
        "name": display.name,
        "primary": display.is_primary,
        "x": display.position.x,
        "y": display.position.y,
        "scale_factor": display.scale_factor,
        "mode": mode(&display.mode),
        "modes": display.modes.iter().map(mode).collect::<Value>(),
    })
}
