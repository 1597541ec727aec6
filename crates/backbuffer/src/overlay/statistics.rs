//! What the latest frames cost, in words and as a graph.

use std::collections::VecDeque;
use std::time::Duration;

use backbuffer_draw::{Canvas, Color};
use backbuffer_geom::{Rect, rect, vec2};
use backbuffer_kit::DrawText;
use backbuffer_runtime::{Context, FrameStats};
use web_time::Instant;

use super::pen::{DIM, MARGIN, Panel, SHADE, TEXT};

const PARTS: [(&str, Color); 4] = [
    ("update", Color::hex(0x6ee06e)),
    ("draw", Color::hex(0x5ab4ff)),
    ("present", Color::hex(0xffaa46)),
    ("overlay", Color::hex(0x9696a0)),
];
const MOST_FRAMES: usize = 240;
/// The figures are over this many, so that they can be read.
const AVERAGED: usize = 60;

#[derive(Default)]
pub struct Statistics {
    /// When each frame ended, and the milliseconds of its parts. The latest is first.
    frames: VecDeque<(Instant, [f32; PARTS.len()])>,
}

impl Statistics {
    pub fn clear(&mut self) {
        self.frames.clear();
    }

    pub fn add(&mut self, stats: FrameStats, own: Duration) {
        let parts = [stats.update_time, stats.draw_time + stats.render_time, stats.present_time, own];
        self.frames.truncate(MOST_FRAMES - 1);
        self.frames.push_front((Instant::now(), parts.map(|part| part.as_secs_f32() * 1e3)));
    }

    pub fn describe(&self, ctx: &Context, panel: &mut Panel) {
        let count = self.frames.len().min(AVERAGED);
        let recent = || self.frames.iter().take(count);
        let span = recent().next().zip(recent().next_back()).map(|(last, first)| (last.0 - first.0).as_secs_f32());
        let fps = span.filter(|&span| span > 0.0).map_or(0.0, |span| (count - 1) as f32 / span);
        panel.line([(format!("{fps:>3.0} fps "), TEXT), ("ms mean worst".into(), DIM)]);
        for (place, (name, color)) in PARTS.into_iter().enumerate() {
            let times = || recent().map(|frame| frame.1[place]);
            let (mean, worst) = (times().fold(0.0, |a, b| a + b) / count.max(1) as f32, times().fold(0.0, f32::max));
            panel.line([(format!("{name:<8}"), color), (format!("{mean:>7.2}{worst:>6.1}"), TEXT)]);
        }

        let (graphics, stats) = (&ctx.graphics, ctx.graphics.stats());
        let is_card = ctx.device_name() == "gpu";
        let detail = match (graphics.present_mode(), graphics.processor()) {
            (Some(mode), _) if is_card => format!("{mode:?}"),
            (_, Some(cpu)) if ctx.device_name() == "cpu" => format!("{} x{}", cpu.simd, cpu.threads),
            _ => String::new(),
        };
        let mut row =
            |name: &str, value: String| panel.line([(format!("{name:<10}"), DIM), (format!("{value:>11}"), TEXT)]);
        row(ctx.device_name(), detail);
        row("sprites", stats.sprites.to_string());
        if stats.triangles > 0 {
            row("triangles", stats.triangles.to_string());
        }
        if is_card {
            row("draw calls", stats.draw_calls.to_string());
            row("uploaded", format!("{:.1} kB", stats.bytes_uploaded as f64 / 1e3));
            row("textures", format!("{:.1} MB", stats.texture_bytes as f64 / 1e6));
        }
    }

    /// One column for each frame, with the latest at the right.
    pub fn draw(&self, canvas: &mut Canvas, place: Rect) {
        let plot = Rect { y: place.y, h: place.h - MARGIN, ..place.grown(-MARGIN) };
        if plot.h < 10.0 {
            return;
        }
        let shown = || self.frames.iter().take(plot.w as usize).map(|frame| frame.1);
        let mut totals: Vec<f32> = shown().map(|parts| parts.iter().sum()).collect();
        totals.sort_by(f32::total_cmp);
        // One stall must not flatten the rest.
        let usual = totals.get(totals.len() * 19 / 20).copied().unwrap_or(0.0);
        let top = ((usual * 1.3).min(1e6) as u32 + 1).next_power_of_two() as f32;
        canvas.rect(place, SHADE);
        for (age, parts) in shown().enumerate() {
            let mut floor = plot.bottom();
            for (time, (_, color)) in parts.into_iter().zip(PARTS) {
                let height = (time / top * plot.h).min(floor - plot.y);
                floor -= height;
                canvas.rect(rect(plot.right() - 1.0 - age as f32, floor, 1.0, height), color);
            }
        }
        canvas.rect(Rect { h: 1.0, ..plot }, DIM.with_alpha(0.5));
        canvas.text(&format!("{top} ms"), plot.min() + vec2(0.0, 2.0)).color(DIM).shadow(Color::BLACK);
    }
}
